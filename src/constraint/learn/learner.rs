//! The engine as a [`Backend`]: listing solutions, and improving on them.
//!
//! Solutions are listed by backtracking. After one, its last guess is turned round and the guesses are
//! assumed; when that has no more, the last one not yet turned is. No clause rules out a solution that
//! has been seen, so the millionth comes as quickly as the first (Gebser and others, 2007).

use super::engine::{Engine, Verdict};
use crate::Stop;
use crate::budget::Meter;
use crate::constraint::backend::Backend;
use crate::constraint::kinds::Linear;
use crate::constraint::network::{Bit, Encoder};
use crate::constraint::{Effort, Lit, Model, ModelError, Solution};

pub struct Learner {
    encoder: Encoder,
    engine: Engine,
    cost: Linear,
    /// The caller's assumptions, and their bits.
    assumed: Vec<(Lit, Bit)>,
    /// Those bits, and then the guesses that lead to the solutions now being sought.
    path: Vec<Bit>,
    /// For each of those guesses, whether its negation has been searched.
    turned: Vec<bool>,
    stage: Stage,
    descent: Option<Descent>,
}

#[derive(Clone, Copy)]
enum Stage {
    Searching,
    AtSolution,
    Ended { by: Option<Bit> },
}

/// Asking only for something better than the last solution can creep down a wide range by ones. So while
/// that comes easily, the search first makes a short *leap*: a try for a gain of `stride`, which doubles.
struct Descent {
    /// The number of the model's own propagators. Those after them are bounds on the cost.
    propagators: usize,
    stride: i64,
    /// The number of conflicts at the last solution.
    conflicts: u64,
    /// The bit under which the leap's bound holds.
    leap: Option<Bit>,
}

/// What comes within this many conflicts has come easily.
const EASY: u64 = 50;

impl Learner {
    pub fn new(model: &Model, is_proving: bool) -> Result<Self, ModelError> {
        let (mut encoder, mut engine) = (Encoder::new(model)?, Engine::default());
        if is_proving {
            engine.proof.start();
        }
        let cost = encoder.linear(&model.cost)?;
        engine.load(&encoder.network.take());
        for ladder in cost.terms.iter().map(|term| term.ladder) {
            (1..=ladder.rungs).for_each(|number| engine.branching.favour(!ladder.at_least(number)));
        }
        let (assumed, path, turned) = Default::default();
        Ok(Self {
            encoder,
            engine,
            cost,
            assumed,
            path,
            turned,
            stage: Stage::Searching,
            descent: None,
        })
    }

    /// Whether there is another solution, unless there have been so many conflicts in all first.
    pub fn next_before(&mut self, meter: &mut Meter, conflicts: u64) -> Result<Option<bool>, Stop> {
        if let Stage::AtSolution = self.stage {
            self.path.extend(self.engine.trail.guesses_above(self.path.len()));
            self.turned.resize(self.path.len() - self.assumed.len(), false);
            self.engine.assumptions.clone_from(&self.path);
            self.stage = if self.turn() { Stage::Searching } else { Stage::Ended { by: None } };
        }
        while let Stage::Searching = self.stage {
            let leaping = self.descent.as_mut().filter(|descent| descent.leap.is_some());
            let allowance = leaping.as_ref().map_or(conflicts, |descent| descent.conflicts + EASY);
            let verdict = self.engine.search(meter, allowance)?;
            if let Verdict::Solved = verdict {
                self.stage = Stage::AtSolution;
            } else if let Some(descent) = leaping {
                descent.stride = 0;
                self.encoder.network.clause(descent.leap.take().map(|leap| !leap));
                self.start_over();
            } else if let Verdict::Unknown = verdict {
                return Ok(None);
            } else if let Verdict::Refuted(by) = verdict
                && !self.turn()
            {
                self.stage = Stage::Ended { by };
            }
        }
        Ok(Some(matches!(self.stage, Stage::AtSolution)))
    }

    /// Goes back to the caller's assumptions alone.
    fn start_over(&mut self) {
        self.path.clear();
        self.path.extend(self.assumed.iter().map(|&(_, bit)| bit));
        self.turned.clear();
        self.stage = Stage::Searching;
        self.engine.load(&self.encoder.network.take());
        self.engine.assume(&self.path);
    }

    /// Turns the last guess that has not been turned, and says whether there was one.
    fn turn(&mut self) -> bool {
        let Some(last) = self.turned.iter().rposition(|&turned| !turned) else { return false };
        self.turned.truncate(last);
        self.turned.push(true);
        self.path.truncate(self.assumed.len() + last + 1);
        self.path[self.assumed.len() + last] = !self.path[self.assumed.len() + last];
        self.engine.assume(&self.path);
        true
    }
}

impl Backend for Learner {
    fn begin(&mut self, assumptions: &[Lit]) -> Result<(), ModelError> {
        self.assumed = assumptions.iter().copied().zip(self.encoder.bits(assumptions)?).collect();
        self.engine.branching.lower_sights();
        self.start_over();
        Ok(())
    }

    fn next(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        Ok(self.next_before(meter, u64::MAX)? == Some(true))
    }

    fn solution(&self) -> Solution {
        self.encoder.solution(self.engine.trail.known())
    }

    fn improve(&mut self) -> Result<(), ModelError> {
        let (conflicts, engine) = (self.engine.effort.conflicts, &mut self.engine);
        let cost = self.cost.least(engine.trail.known());
        engine.branching.lower_sights();
        engine.branching.reached(engine.trail.bits());
        engine.undo_to(0);
        let propagators = engine.agenda.propagators.len();
        let descent =
            self.descent.get_or_insert(Descent { propagators, stride: 0, conflicts, leap: None });
        engine.agenda.truncate(descent.propagators);
        if let Some(leap) = descent.leap.take() {
            self.encoder.network.clause([leap]);
        }
        self.encoder.require_at_most(self.cost.clone(), cost - 1, Bit::TRUE);
        let came_easily = conflicts - std::mem::replace(&mut descent.conflicts, conflicts) < EASY;
        let room = cost - self.cost.extremes().0;
        descent.stride =
            if came_easily { descent.stride.saturating_mul(2).max(1).min(room) } else { 0 };
        if descent.stride > 1 {
            let leap = *descent.leap.insert(self.encoder.network.fresh(1)?);
            self.encoder.require_at_most(self.cost.clone(), cost - descent.stride, leap);
        }
        let leap = descent.leap;
        self.start_over();
        self.engine.assumptions.extend(leap);
        Ok(())
    }

    fn blamed(&mut self) -> Vec<Lit> {
        let Stage::Ended { by: Some(failed) } = self.stage else { return Vec::new() };
        let mut bits = self.engine.assumptions_against(failed);
        bits.sort_unstable();
        self.assumed
            .iter()
            .filter(|(_, bit)| bits.binary_search(bit).is_ok())
            .map(|it| it.0)
            .collect()
    }

    fn effort(&self) -> Effort {
        self.engine.effort
    }

    fn take_proof(&mut self) -> String {
        self.engine.proof.take()
    }

    #[cfg(all(feature = "draw", feature = "sudoku"))]
    fn glimpse(&self) -> crate::constraint::Glimpse {
        let trail = &self.engine.trail;
        let guesses = Vec::from_iter(trail.guesses_above(0).map(|bit| bit.0));
        let variables = self.encoder.listed().map(|options| {
            let value = options.iter().find(|option| trail.known().is_true(option.1));
            let is_guessed = |option: &(_, Bit)| {
                guesses.contains(&option.1.0) || guesses.contains(&(!option.1).0)
            };
            (value.map(|option| option.0), options.iter().any(is_guessed))
        });
        let (variables, latest) = (variables.collect(), self.engine.latest_guess.0);
        crate::constraint::Glimpse { guesses, latest, variables }
    }
}
