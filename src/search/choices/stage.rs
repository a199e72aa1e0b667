//! A steered or step-wise program as a search space.
//!
//! A state is the program paused at a choice. What a move costs is known only by running on to the
//! next choice, so a move is the state that it leads to. Two states are equal if their last keys are,
//! and so are the options that they have taken since.

use super::decision::Decision;
use super::key::Key;
use super::record::{Halt, MOST_LISTED, Record};
use super::steering::{Listener, Notes};
use super::{Backtrack, ChoiceError, Choices, Chooser, Steps};
use crate::opaque::opaque;
use crate::search::{Measure, Space};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A steered or step-wise program part-way through, as a state of a search. A graph search merges
/// states by their [keys](Chooser::key).
///
/// A program that misbehaves reaches a goal at that point, whose [`result`](Self::result) is the
/// error: no strategy can pass over it.
pub struct Stage<T, C = ()>(Arc<Paused<T, C>>);

opaque!([T, C] Stage<T, C>);

struct Paused<T, C> {
    place: Place<T>,
    /// What was stated since the last choice, but with the last key however old it is.
    notes: Notes<C>,
    since_key: Vec<u64>,
}

/// Where a run stopped, and how to get there again.
struct Place<T> {
    /// The state that the current step started from, in a step-wise program.
    saved: Option<T>,
    decisions: Vec<Decision>,
    next: Next<T>,
}

enum Next<T> {
    Choice(Decision),
    /// A pause with no choice, and so with one move.
    Onward,
    End(Result<T, ChoiceError>),
}

/// Either form of program.
trait Program<T: Clone, C> {
    /// Runs on to the first choice beyond these decisions, or gives `None` if the run fails.
    fn run_on(
        &self,
        saved: Option<&T>,
        decisions: Vec<Decision>,
        notes: &mut Notes<C>,
    ) -> Option<Place<T>>;

    fn stage_after(&self, from: &Stage<T, C>, decision: Option<Decision>) -> Option<Stage<T, C>> {
        let (from, mut notes) = (&*from.0, Notes::NONE);
        let decisions = [&from.place.decisions[..], decision.as_slice()].concat();
        let place = self.run_on(from.place.saved.as_ref(), decisions, &mut notes)?;
        match place.next {
            // Other ways to the same key would pause elsewhere, so they could not be compared here.
            Next::Onward => notes.key = None,
            // An overflow keeps its cost, the greatest, since it matters only if nothing is cheaper.
            Next::End(Err(ChoiceError::Overflow)) => (notes.key, notes.estimate) = (None, None),
            Next::End(Err(_)) => notes = Notes::NONE,
            Next::End(Ok(_)) => notes.estimate = None,
            Next::Choice(_) => {}
        }
        let mut since_key = Vec::new();
        if notes.key.is_none() {
            notes.key.clone_from(&from.notes.key);
            since_key = [&from.since_key[..], &[decision.map_or(0, |made| made.taken)]].concat();
        }
        Some(Stage(Arc::new(Paused { place, notes, since_key })))
    }

    /// The first choice, unless something must be paid on the way: only a move can have a cost.
    fn first_stage(&self) -> Stage<T, C> {
        let place = Place { saved: None, decisions: Vec::new(), next: Next::Onward };
        let before = Stage(Arc::new(Paused { place, notes: Notes::NONE, since_key: Vec::new() }));
        self.stage_after(&before, None)
            .filter(|first| first.0.notes.cost.is_none())
            .unwrap_or(before)
    }

    fn next_stages(&self, from: &Stage<T, C>, stages: &mut Vec<Stage<T, C>>) {
        match from.0.place.next {
            Next::Choice(choice) => {
                let after = |taken| self.stage_after(from, Some(Decision { taken, ..choice }));
                stages.extend(choice.offer.positions().filter_map(after));
            }
            Next::Onward => stages.extend(self.stage_after(from, None)),
            Next::End(_) => {}
        }
    }
}

impl<T> Next<T> {
    fn after(result: Result<T, Halt>) -> Option<Self> {
        Some(match result {
            Ok(result) => Self::End(Ok(result)),
            Err(Halt::Asks(choice)) if choice.offer.len() > MOST_LISTED as u64 => {
                Self::End(Err(ChoiceError::TooManyOptions))
            }
            Err(Halt::Asks(choice)) => Self::Choice(choice),
            Err(Halt::Error(error)) => Self::End(Err(error)),
            Err(Halt::Failed) => return None,
        })
    }
}

impl<T: Clone, C, F: Fn(&mut Chooser<C>) -> Result<T, Backtrack>> Program<T, C> for Choices<F, C> {
    fn run_on(
        &self,
        _: Option<&T>,
        decisions: Vec<Decision>,
        notes: &mut Notes<C>,
    ) -> Option<Place<T>> {
        let (decisions, result) = Record::probe(decisions, Listener::Notes(notes), &self.program);
        Some(Place { saved: None, decisions, next: Next::after(result)? })
    }
}

impl<S: Clone, G, F, C> Program<S, C> for Steps<S, G, F, C>
where
    G: Fn(&S) -> bool,
    F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack>,
{
    fn run_on(
        &self,
        saved: Option<&S>,
        mut decisions: Vec<Decision>,
        notes: &mut Notes<C>,
    ) -> Option<Place<S>> {
        /// Steps that make no choice may never end, so they pause now and then for the budget.
        const MOST_STEPS: usize = 1024;
        let mut state = saved.unwrap_or(&self.start).clone();
        for _ in 0..MOST_STEPS {
            if (self.is_goal)(&state) {
                return Some(Place { saved: None, decisions, next: Next::End(Ok(state)) });
            }
            let result;
            (decisions, result) =
                Record::probe(decisions, Listener::Notes(notes), |c| (self.step)(&state, c));
            let Ok(next) = result else {
                return Some(Place { saved: Some(state), decisions, next: Next::after(result)? });
            };
            state = next;
            decisions.clear();
        }
        Some(Place { saved: Some(state), decisions, next: Next::Onward })
    }
}

impl<T, C> Stage<T, C> {
    /// What the program returned. It is `Some` at every goal, and only there.
    pub fn result(&self) -> Option<Result<T, ChoiceError>>
    where
        T: Clone,
    {
        if let Next::End(result) = &self.0.place.next { Some(result.clone()) } else { None }
    }

    fn bytes(&self) -> usize {
        let Paused { place, notes, since_key } = &*self.0;
        size_of::<Paused<T, C>>()
            + size_of_val(&place.decisions[..])
            + size_of_val(&since_key[..])
            + notes.key.as_ref().map_or(0, Key::bytes)
    }

    fn identity(&self) -> (&Option<Key>, &[u64]) {
        (&self.0.notes.key, &self.0.since_key)
    }
}

impl<T, C> Clone for Stage<T, C> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T, C> PartialEq for Stage<T, C> {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl<T, C> Eq for Stage<T, C> {}

impl<T, C> Hash for Stage<T, C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

/// The items that the three spaces below share.
macro_rules! stages {
    ($stage:ty) => {
        type State = $stage;
        /// The state that the move leads to.
        type Move = $stage;

        fn start(&self) -> $stage {
            self.first_stage()
        }
        fn moves(&self, stage: &$stage, moves: &mut Vec<$stage>) {
            self.next_stages(stage, moves);
        }
        fn apply(&self, _: &$stage, next: &$stage) -> Option<$stage> {
            Some(next.clone())
        }
        fn is_goal(&self, stage: &$stage) -> bool {
            matches!(stage.0.place.next, Next::End(_))
        }
        fn heap_bytes(&self, stage: &$stage) -> usize {
            stage.bytes()
        }
    };
    ($stage:ty, $cost:ty) => {
        stages!($stage);

        fn cost(&self, _: &$stage, next: &$stage) -> $cost {
            next.0.notes.cost.unwrap_or(<$cost>::ZERO)
        }
        fn estimate(&self, stage: &$stage) -> $cost {
            stage.0.notes.estimate.unwrap_or(<$cost>::ZERO)
        }
        fn states_remember(&self) -> bool {
            true
        }
    };
}

/// A move costs what the program states, and otherwise nothing.
impl<T: Clone, C: Measure, F> Space<C> for Choices<F, C>
where
    F: Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
{
    stages!(Stage<T, C>, C);
}

/// A move costs what the program states, and otherwise nothing.
impl<S: Clone, G, F, C: Measure> Space<C> for Steps<S, G, F, C>
where
    G: Fn(&S) -> bool,
    F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack>,
{
    stages!(Stage<S, C>, C);
}

/// Each choice costs 1.
impl<S: Clone, G, F> Space for Steps<S, G, F>
where
    G: Fn(&S) -> bool,
    F: Fn(&S, &mut Chooser) -> Result<S, Backtrack>,
{
    stages!(Stage<S>);
}
