//! The [lanes](super::lanes) and the learning search, taking turns.
//!
//! Each is a thousand times faster than the other on some puzzles. The model's make-up says which is likely to
//! win, and that one gets most of the time. Time is reckoned from counts of steps and not from the clock, so
//! the search is the same on every machine, and however it is paused.
//!
//! Both list all the solutions. One that either has found is not given again, and the list ends when either's does.

use super::backend::Backend;
use super::lanes::{Lanes, Work};
use super::learn::Learner;
use super::solver::too_large;
use super::{Effort, Lit, Model, ModelError, Solution};
use crate::budget::Meter;
use crate::{Stop, VectorLevel};
use rustc_hash::FxHashSet;

/// A propagation of the learning search takes as long as this much [`Work`].
const PROPAGATION: u64 = 300;

/// Setting it up takes as long as this many sweeps. That is not held against it where it is the favourite.
const SETTING_UP: u64 = 150;

/// The length of a turn, in sweeps or in conflicts.
const TURN: u64 = 16;

/// After this many solutions, the search that has found more goes on alone, so that no more need be kept.
const MOST_KEPT: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Lanes,
    Learning,
}

pub(super) struct Adaptive {
    model: Model,
    lanes: Lanes,
    /// It is set up at its first turn.
    learner: Option<Learner>,
    /// By side: its share of the time, and the solutions that it has found.
    shares: [u64; 2],
    found: [usize; 2],
    assumptions: Vec<Lit>,
    given: FxHashSet<Box<[u8]>>,
    /// Whose turn it is, and the count of its steps at which that ends.
    side: Side,
    until: u64,
}

impl Adaptive {
    /// It is `None` unless the model suits the lanes.
    pub fn new(model: &Model, level: VectorLevel) -> Option<Self> {
        if !model.cost.terms.is_empty() {
            return None;
        }
        let lanes = Lanes::new(model, level)?;
        let Work { all, sums, logic } = lanes.work();
        let shares = if 3 * logic > all {
            [1, 8]
        } else if 4 * sums > all {
            [8, 1]
        } else {
            [1, 1]
        };
        let (learner, found, assumptions, given) = Default::default();
        Some(Self {
            model: model.clone(),
            lanes,
            learner,
            shares,
            found,
            assumptions,
            given,
            side: Side::Lanes,
            until: 0,
        })
    }

    fn learning_effort(&self) -> Effort {
        self.learner.as_ref().map(Learner::effort).unwrap_or_default()
    }

    fn is_decided(&self) -> bool {
        self.found[0].max(self.found[1]) >= MOST_KEPT
    }

    /// Gives the turn to the side that is further behind its share.
    fn pass(&mut self) {
        let (sweep, sweeps, learnt) =
            (self.lanes.work().all, self.lanes.effort.propagations, self.learning_effort());
        let setting_up = if self.shares[1] > self.shares[0] { 0 } else { SETTING_UP * sweep };
        let learning = setting_up + PROPAGATION * learnt.propagations;
        (self.side, self.until) =
            match (sweeps + TURN) * sweep / self.shares[0] <= learning / self.shares[1] {
                true => (Side::Lanes, sweeps + TURN),
                false => (Side::Learning, learnt.conflicts + TURN),
            };
    }

    /// Whether there is another solution, unless the turn ends first.
    fn play(&mut self, meter: &mut Meter) -> Result<Option<bool>, Stop> {
        let until = if self.is_decided() { u64::MAX } else { self.until };
        if self.side == Side::Lanes {
            return self.lanes.next(meter, until);
        }
        let learner = match &mut self.learner {
            Some(learner) => learner,
            None => {
                let learner =
                    self.learner.insert(Learner::new(&self.model, false).map_err(too_large)?);
                learner.begin(&self.assumptions).map_err(too_large)?;
                learner
            }
        };
        learner.next_before(meter, until)
    }

    fn is_new(&mut self) -> bool {
        self.found[self.side as usize] += 1;
        let key = || Box::from_iter(self.solution().values().iter().map(|&value| value as u8));
        match self.is_decided() {
            false => self.given.insert(key()),
            true => !self.given.contains(&key()),
        }
    }
}

impl Backend for Adaptive {
    fn begin(&mut self, assumptions: &[Lit]) -> Result<(), ModelError> {
        self.lanes.begin(assumptions);
        self.learner.iter_mut().try_for_each(|learner| learner.begin(assumptions))?;
        (self.assumptions, self.found, self.given) =
            (assumptions.into(), [0; 2], FxHashSet::default());
        self.pass();
        Ok(())
    }

    fn next(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        loop {
            match self.play(meter)? {
                None => self.pass(),
                Some(true) if !self.is_new() => {}
                Some(is_found) => return Ok(is_found),
            }
        }
    }

    fn solution(&self) -> Solution {
        match (&self.learner, self.side) {
            (Some(learner), Side::Learning) => learner.solution(),
            _ => self.lanes.solution(),
        }
    }

    fn improve(&mut self) -> Result<(), ModelError> {
        unreachable!("the model has no objective")
    }

    fn blamed(&mut self) -> Vec<Lit> {
        match (&mut self.learner, self.side) {
            (Some(learner), Side::Learning) => learner.blamed(),
            _ => self.assumptions.clone(),
        }
    }

    fn effort(&self) -> Effort {
        self.learning_effort().plus(self.lanes.effort)
    }
}
