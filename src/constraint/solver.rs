//! The questions that can be asked of a model, under any method.

use super::backend::{Backend, Plain};
use super::enumeration::Enumeration;
use super::learn::Learner;
use super::model::Rule;
use super::questions::{Clash, Possible};
use super::{Effort, Lit, Model, ModelError, Propagation, Solution, Var};
use crate::budget::Meter;
use crate::opaque::opaque;
use crate::search::Outcome;
use crate::{Budget, Stop};

/// How a [`Solver`] searches. All give the same answers, though where any of several solutions would do,
/// they may give different ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Method {
    /// Tries the values of each variable in turn, and checks a constraint once all its variables have one.
    Enumeration,
    /// After each guess, removes the values that the constraints rule out. It is depth-first search of
    /// [`Propagation`].
    Propagation,
    /// Propagates, and learns from each dead end a new constraint that keeps it out of many others.
    #[default]
    Learning,
    /// Learning, in turns with backtracking in every lane of a vector. It is meant for puzzles of sums over
    /// digits. The lanes need the feature `vectors`, values from 0 to 16 and no objective; a model that does not
    /// suit them gets learning alone.
    Adaptive,
}

/// Whether a model has one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Uniqueness {
    /// It has none.
    None,
    /// It has exactly this one.
    Unique(Solution),
    /// It has these two, and perhaps more.
    Multiple([Solution; 2]),
}

/// Answers questions about a model. See the [module's example](super).
///
/// Each question takes a budget, whose nodes are guesses, and gives the [`Stop`] as its error if that runs
/// out. **Ask the same question again to go on from there:** the answer is the same however often the search
/// was paused. A different question starts from the beginning, helped by what has been learnt. All the
/// work is done on the calling thread.
pub struct Solver {
    model: Model,
    method: Method,
    backend: Box<dyn Backend>,
    assumptions: Vec<Lit>,
    question: Question,
    /// Whether the backend has ruled out solutions for their cost, and so is good for no other question.
    is_spent: bool,
    /// By the backends before this one.
    effort: Effort,
}

opaque!([] Solver);

/// The question in hand, with as much of its answer as is known.
enum Question {
    None,
    First,
    Solutions,
    Count(u64),
    Unique(Option<Solution>),
    Best(Option<Solution>),
    Possible(Possible),
    Clash(Clash),
}

impl Solver {
    /// Prepares to search a model as it now stands.
    ///
    /// # Errors
    /// If the model has a mistake in it, or is too large.
    pub fn new(model: &Model, method: Method) -> Result<Self, ModelError> {
        Ok(Self::with(model, method, backend(model, method)?))
    }

    /// A learning search that writes down its reasoning, for [`take_proof`](Self::take_proof).
    ///
    /// # Errors
    /// Also if the model has anything but Booleans and clauses.
    pub fn proving(model: &Model) -> Result<Self, ModelError> {
        let is_clauses = model.domains.iter().all(|domain| (domain.min, domain.max) == (0, 1))
            && model.constraints.iter().all(|it| matches!(it.rule, Rule::Clause(_)))
            && model.cost.terms.is_empty();
        is_clauses.then_some(()).ok_or(ModelError::NotClauses)?;
        Ok(Self::with(model, Method::Learning, Box::new(Learner::new(model, true)?)))
    }

    fn with(model: &Model, method: Method, backend: Box<dyn Backend>) -> Self {
        let (assumptions, is_spent, effort) = Default::default();
        Self {
            model: model.clone(),
            method,
            backend,
            assumptions,
            question: Question::None,
            is_spent,
            effort,
        }
    }

    /// From now on, asks only about solutions in which these literals hold. They replace any assumed before,
    /// and the question in hand is dropped.
    ///
    /// # Errors
    /// If one belongs to another model.
    pub fn assume(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<(), ModelError> {
        let lits = Vec::from_iter(lits);
        self.model.admit_lits(&lits)?;
        (self.assumptions, self.question) = (lits, Question::None);
        Ok(())
    }

    /// One solution, or `None` if there is proved to be none.
    pub fn first(&mut self, budget: &Budget) -> Result<Option<Solution>, Stop> {
        self.ask(Question::First)?;
        let found = self.next(&mut budget.meter())?;
        self.answered(found)
    }

    /// The next solution. Run again for the one after, as with a [`Search`](crate::search::Search).
    pub fn run(&mut self, budget: &Budget) -> Outcome<Solution> {
        match self.resume(&mut budget.meter()) {
            Ok(found) => found.map_or(Outcome::Exhausted, Outcome::Found),
            Err(stop) => Outcome::Paused(stop),
        }
    }

    /// The solutions that [`run`](Self::run) has yet to give, all under one budget. If that runs out, the last
    /// item says so.
    pub fn solutions(
        &mut self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Solution, Stop>> + use<'_> {
        until_the_end(budget, |meter| self.resume(meter))
    }

    /// The number of solutions.
    pub fn count(&mut self, budget: &Budget) -> Result<u64, Stop> {
        self.count_up_to(u64::MAX, budget)
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count_up_to(&mut self, limit: u64, budget: &Budget) -> Result<u64, Stop> {
        self.ask(Question::Count(0))?;
        let Question::Count(count) = &mut self.question else { unreachable!("that was asked") };
        let meter = &mut budget.meter();
        while *count < limit && self.backend.next(meter)? {
            *count += 1;
        }
        let count = limit.min(*count);
        self.answered(count)
    }

    /// Whether there is exactly one solution.
    pub fn unique(&mut self, budget: &Budget) -> Result<Uniqueness, Stop> {
        self.ask(Question::Unique(None))?;
        let meter = &mut budget.meter();
        loop {
            let found = self.next(meter)?;
            let Question::Unique(first) = &mut self.question else {
                unreachable!("that was asked")
            };
            match (first.take(), found) {
                (None, None) => return self.answered(Uniqueness::None),
                (None, found) => *first = found,
                (Some(first), None) => return self.answered(Uniqueness::Unique(first)),
                (Some(first), Some(second)) => {
                    return self.answered(Uniqueness::Multiple([first, second]));
                }
            }
        }
    }

    /// A solution that no other beats by the model's [objective](Model::minimise). Without an objective, that
    /// is any. To have the best so far when a budget runs out, use [`improvements`](Self::improvements).
    pub fn best(&mut self, budget: &Budget) -> Result<Option<Solution>, Stop> {
        self.improvements(budget).try_for_each(|found| found.map(drop))?;
        let Question::Best(best) = &self.question else { unreachable!("that was asked") };
        Ok(best.clone())
    }

    /// Ever better solutions, as they are found. If it ends without an error, the last one found is the best.
    /// It is the same question as [`best`](Self::best), so each goes on from the other.
    pub fn improvements(
        &mut self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Solution, Stop>> + use<'_> {
        until_the_end(budget, |meter| {
            if self.model.cost.terms.is_empty() && matches!(self.question, Question::Best(Some(_)))
            {
                return Ok(None);
            }
            self.ask(Question::Best(None))?;
            let Some(better) = self.next(meter)? else { return Ok(None) };
            self.question = Question::Best(Some(better.clone()));
            if !self.model.cost.terms.is_empty() {
                self.is_spent = true;
                self.backend.improve().map_err(too_large)?;
            }
            Ok(Some(better))
        })
    }

    /// For each of some variables, the values that it has in some solution, in ascending order. For a Boolean,
    /// pass its [`var`](Lit::var).
    ///
    /// # Panics
    /// If the model has no such variable.
    pub fn possible(&mut self, vars: &[Var], budget: &Budget) -> Result<Vec<Vec<i64>>, Stop> {
        if matches!(&self.question, Question::Possible(asked) if asked.vars != vars) {
            self.question = Question::None;
        }
        self.ask(Question::Possible(Possible::new(vars)))?;
        let Question::Possible(possible) = &mut self.question else {
            unreachable!("that was asked")
        };
        let values = possible.run(
            &mut *self.backend,
            &self.model,
            &self.assumptions,
            &mut budget.meter(),
        )?;
        self.answered(values)
    }

    /// Some of the [assumptions](Self::assume) that cannot all hold, though they could without any one of them.
    /// It is `None` if there is a solution, and empty if there is none even without assumptions.
    pub fn clash(&mut self, budget: &Budget) -> Result<Option<Vec<Lit>>, Stop> {
        self.ask(Question::Clash(Clash::default()))?;
        let Question::Clash(clash) = &mut self.question else { unreachable!("that was asked") };
        let lits = clash.run(&mut *self.backend, &mut budget.meter())?;
        self.answered(lits)
    }

    /// The work done so far.
    pub fn effort(&self) -> Effort {
        self.effort.plus(self.backend.effort())
    }

    /// What a [`proving`](Self::proving) solver has written since this was last called. Once the model is shown
    /// to have no solution, the pieces together are a DRAT proof of that, in text. Its variables are the model's
    /// Booleans, numbered from 1 in the order in which they were made.
    pub fn take_proof(&mut self) -> String {
        self.backend.take_proof()
    }

    /// Goes on to the next solution without reading it, and says whether there is one.
    #[cfg(feature = "sudoku")]
    pub(crate) fn advance(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        self.ask(Question::Solutions)?;
        self.backend.next(meter)
    }

    #[cfg(all(feature = "draw", feature = "sudoku"))]
    pub(crate) fn glimpse(&self) -> super::Glimpse {
        self.backend.glimpse()
    }

    /// The solution that the backend has just reached.
    pub(crate) fn latest(&self) -> Solution {
        let solution = self.backend.solution();
        debug_assert!(self.model.check(&solution));
        solution
    }

    /// The next solution, under a meter that the caller keeps.
    pub(crate) fn resume(&mut self, meter: &mut Meter) -> Result<Option<Solution>, Stop> {
        self.ask(Question::Solutions)?;
        self.next(meter)
    }

    /// Takes up a question, unless one of its kind is in hand.
    fn ask(&mut self, question: Question) -> Result<(), Stop> {
        if std::mem::discriminant(&question) == std::mem::discriminant(&self.question) {
            return Ok(());
        }
        self.question = Question::None;
        if self.is_spent {
            let fresh = backend(&self.model, self.method).map_err(too_large)?;
            (self.effort, self.backend, self.is_spent) = (self.effort(), fresh, false);
        }
        self.backend.begin(&self.assumptions).map_err(too_large)?;
        self.question = question;
        Ok(())
    }

    fn answered<T>(&mut self, answer: T) -> Result<T, Stop> {
        self.question = Question::None;
        Ok(answer)
    }

    fn next(&mut self, meter: &mut Meter) -> Result<Option<Solution>, Stop> {
        Ok(self.backend.next(meter)?.then(|| self.latest()))
    }
}

fn backend(model: &Model, method: Method) -> Result<Box<dyn Backend>, ModelError> {
    Ok(match method {
        Method::Enumeration => Box::new(Plain::<Enumeration>::new(model)?),
        Method::Propagation => Box::new(Plain::<Propagation>::new(model)?),
        Method::Learning => Box::new(Learner::new(model, false)?),
        Method::Adaptive => {
            #[cfg(feature = "_vector")]
            if let Some(both) = super::adaptive::Adaptive::new(model, crate::VectorLevel::current())
            {
                return Ok(Box::new(both));
            }
            Box::new(Learner::new(model, false)?)
        }
    })
}

/// A model that was admitted can go wrong later only by needing too many more bits.
pub(super) fn too_large(_: ModelError) -> Stop {
    Stop::Memory
}

/// The results of a step, under one budget, until it gives none or is stopped.
fn until_the_end<T, F: FnMut(&mut Meter) -> Result<Option<T>, Stop>>(
    budget: &Budget,
    mut step: F,
) -> impl Iterator<Item = Result<T, Stop>> + use<T, F> {
    let mut meter = Some(budget.meter());
    std::iter::from_fn(move || {
        let item = step(meter.as_mut()?).transpose();
        if !matches!(item, Some(Ok(_))) {
            meter = None;
        }
        item
    })
}
