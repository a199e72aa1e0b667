//! The least cost to every state: uniform-cost search that goes on past goals.

use super::best_first::{BestFirst, Order};
use super::explored::Explored;
use super::measure::order;
use super::store::Id;
use super::{Cost, GaveUp, Graph, Measure, Path, Progress, Space, Stats};
use crate::Budget;
use crate::opaque::opaque;
use std::hash::Hash;

/// The least cost from a space's starts to each of its states, by Dijkstra's algorithm. Goals and
/// estimates play no part.
///
/// It tells only of states whose cost is final, so what it knows after a pause is right, though
/// not everything.
///
/// ```
/// use quandary::Budget;
/// use quandary::search::{self, Distances};
///
/// let stairs = search::from_edges(0, |&n, next| next.extend([(n + 1, 2), (n + 2, 3)]));
/// let mut distances = Distances::new(stairs).within(6);
/// distances.run(&Budget::unlimited())?;
/// assert_eq!(distances.cost_to(&3), Some(5));
/// assert_eq!(distances.path_to(&4).unwrap().states(), [0, 2, 4]);
/// assert_eq!(distances.iter().count(), 5);
/// # Ok::<(), search::GaveUp>(())
/// ```
pub struct Distances<S: Space<C>, C: Measure = Cost> {
    explored: Explored<S, Graph, C>,
    frontier: BestFirst<C>,
}

opaque!([S: Space<C>, C: Measure] Distances<S, C>);

impl<S: Space<C, State: Hash + Eq>, C: Measure> Distances<S, C> {
    /// A search that has not begun.
    pub fn new(space: S) -> Self {
        let explored = Explored::new(space, true);
        let frontier = BestFirst::new(Order::Cost, explored.roots()).passing_goals();
        Self { explored, frontier }
    }

    /// Goes no further than the states that cost at most this much.
    #[must_use]
    pub fn within(mut self, cost: C) -> Self {
        self.frontier.stop_above(cost);
        self
    }

    /// Goes on until every state's cost is known.
    ///
    /// # Errors
    /// If the budget runs out, when it can be run again; if a cost is negative or NaN; or if a
    /// state may lie beyond the greatest cost that the type can hold.
    pub fn run(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        match self.frontier.run(&mut self.explored, &mut budget.meter())? {
            Progress::Ended { complete: false } if !self.frontier.has_ceiling() => {
                Err(GaveUp::Incomplete)
            }
            _ => Ok(()),
        }
    }

    /// The least cost to a state. After a run that ended well, `None` means that it is out of reach.
    pub fn cost_to(&self, state: &S::State) -> Option<C> {
        self.frontier.settled_cost(self.explored.states.find(state)?)
    }

    /// A cheapest way to a state, if its cost is known and the space still offers its moves.
    pub fn path_to(&self, state: &S::State) -> Option<Path<S::State, S::Move, C>> {
        let id = self.explored.states.find(state)?;
        self.frontier.settled_cost(id).and_then(|_| self.explored.path_to(id).ok())
    }

    /// Each state whose cost is known, with that cost, cheapest first.
    pub fn iter(&self) -> impl Iterator<Item = (&S::State, C)> {
        let states = &self.explored.states;
        let settled = |id| Some((states.get(id), self.frontier.settled_cost(id)?));
        let mut known: Vec<_> = (0..states.len() as Id).filter_map(settled).collect();
        known.sort_by(|a, b| order(&a.1, &b.1));
        known.into_iter()
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.explored.stats
    }
}
