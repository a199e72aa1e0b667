//! The little that a method must do for a [`Solver`](super::Solver) to ask it every question, and how
//! the two plain methods do it.

use super::enumeration::Enumeration;
use super::model::{Relation, Rule};
use super::{Lit, Model, ModelError, Propagation, Solution};
use crate::Stop;
use crate::budget::Meter;
use crate::search::{Outcome, Search, Space, Strategy};
use std::sync::Arc;

/// The work that a [`Solver`](super::Solver) has done, over all its questions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Effort {
    /// Guesses made, or under a plain method nodes visited. A node budget counts these.
    pub guesses: u64,
    /// Contradictions met. This and the rest are not counted by the plain methods.
    pub conflicts: u64,
    /// Booleans whose consequences were followed, and sweeps of the vector lanes.
    pub propagations: u64,
    /// The times that the guesses were undone to start again.
    pub restarts: u64,
}

impl Effort {
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            guesses: self.guesses + other.guesses,
            conflicts: self.conflicts + other.conflicts,
            propagations: self.propagations + other.propagations,
            restarts: self.restarts + other.restarts,
        }
    }
}

pub(super) trait Backend: Send {
    /// Starts to list the solutions in which some literals hold.
    fn begin(&mut self, assumptions: &[Lit]) -> Result<(), ModelError>;

    /// Goes on to the next of them, and says whether there is one.
    fn next(&mut self, meter: &mut Meter) -> Result<bool, Stop>;

    /// The one just found.
    fn solution(&self) -> Solution;

    /// Rules out, for good, every solution that is no better than the one just found, and starts again.
    fn improve(&mut self) -> Result<(), ModelError>;

    /// When there was none at all: some of the assumptions that are enough to cause that.
    fn blamed(&mut self) -> Vec<Lit>;

    fn effort(&self) -> Effort;

    fn take_proof(&mut self) -> String {
        String::new()
    }

    /// Where it stands, if it is the learning search.
    #[cfg(all(feature = "draw", feature = "sudoku"))]
    fn glimpse(&self) -> Glimpse {
        Glimpse::default()
    }
}

/// Where the learning search stands, for someone who is watching. Each possible guess has a number of its own.
#[cfg(all(feature = "draw", feature = "sudoku"))]
#[derive(Default)]
pub(crate) struct Glimpse {
    /// The guesses that are in force.
    pub guesses: Vec<u32>,
    /// The latest guess, which may have been undone.
    pub latest: u32,
    /// By variable: its value if that is settled, and whether a guess is about it.
    pub variables: Vec<(Option<i64>, bool)>,
}

/// A model as a space.
pub(super) trait Modelled: Space<State: Send, Move: Send> + Send + Sync + Sized {
    fn of(model: &Model) -> Result<Self, ModelError>;
    fn read(&self, goal: Self::State) -> Option<Solution>;
}

impl Modelled for Enumeration {
    fn of(model: &Model) -> Result<Self, ModelError> {
        Self::new(model)
    }
    fn read(&self, goal: Self::State) -> Option<Solution> {
        goal.map(Solution::from)
    }
}

impl Modelled for Propagation {
    fn of(model: &Model) -> Result<Self, ModelError> {
        Self::new(model)
    }
    fn read(&self, goal: Self::State) -> Option<Solution> {
        self.solution(&goal)
    }
}

/// Depth-first search, begun afresh on a copy of the model whenever more is required.
pub(super) struct Plain<S: Space> {
    model: Model,
    assumptions: Vec<Lit>,
    space: S,
    search: Search<S>,
    found: Option<Solution>,
    /// By the searches before this one.
    visited: u64,
    is_bounded: bool,
}

impl<S: Modelled + Clone> Plain<S> {
    pub fn new(model: &Model) -> Result<Self, ModelError> {
        let space = S::of(model)?;
        let search = Search::tree(space.clone(), Strategy::DepthFirst);
        Ok(Self {
            model: model.clone(),
            assumptions: Vec::new(),
            space,
            search,
            found: None,
            visited: 0,
            is_bounded: false,
        })
    }
}

impl<S: Modelled + Clone> Backend for Plain<S> {
    fn begin(&mut self, assumptions: &[Lit]) -> Result<(), ModelError> {
        let mut narrowed = self.model.clone();
        assumptions.iter().for_each(|&lit| narrowed.push(Rule::Clause(vec![lit])));
        self.space = S::of(&narrowed)?;
        self.visited = self.effort().guesses;
        self.search = Search::tree(self.space.clone(), Strategy::DepthFirst);
        self.assumptions = assumptions.into();
        Ok(())
    }

    fn next(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        self.found = match self.search.resume(meter) {
            Outcome::Found(path) => self.space.read(path.into_end()),
            Outcome::Paused(stop) => return Err(stop),
            Outcome::Exhausted | Outcome::Incomplete => None,
        };
        Ok(self.found.is_some())
    }

    fn solution(&self) -> Solution {
        self.found.clone().expect("a solution was just found")
    }

    fn improve(&mut self) -> Result<(), ModelError> {
        let cost = self.solution().total(&self.model.cost).ok_or(ModelError::Overflow)?;
        // The bound that it replaces, if any, is the last constraint.
        if std::mem::replace(&mut self.is_bounded, true) {
            Arc::make_mut(&mut self.model.constraints).pop();
        }
        self.model.push(Rule::Compare(self.model.cost.clone() - (cost - 1), Relation::AtMost));
        self.begin(&self.assumptions.clone())
    }

    fn blamed(&mut self) -> Vec<Lit> {
        self.assumptions.clone()
    }

    fn effort(&self) -> Effort {
        Effort { guesses: self.visited + self.search.stats().visited, ..Effort::default() }
    }
}
