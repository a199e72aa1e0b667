//! Finding every cheapest solution.
//!
//! This is A*, with two changes. It records every move that ties for the cheapest way to a state, and
//! it goes on after the first goal until every open node's cost plus estimate exceeds that goal's
//! cost.

use super::best_first::{BestFirst, Order};
use super::explored::Explored;
use super::routes::Routes;
use super::store::Id;
use super::{Cost, Graph, Measure, Outcome, Progress, Space, Stats};
use crate::Budget;
use crate::opaque::opaque;
use std::hash::Hash;

/// A resumable search for all the solutions of least cost. The space's estimate must never be too
/// high.
///
/// ```
/// use quandary::Budget;
/// use quandary::search::{self, AllOptimal};
///
/// // Across a 50 by 50 lattice, going only east or south.
/// let lattice = search::from_fn((0, 0), |&(x, y), next| next.extend([(x + 1, y), (x, y + 1)]))
///     .goal(|&corner| corner == (50, 50));
/// let mut search = AllOptimal::new(lattice);
/// let routes = search.run(&Budget::unlimited()).into_result()?.expect("there is a way");
/// assert_eq!(routes.count(&Budget::unlimited())?.to_string(), "100891344545564193334812497256");
/// assert_eq!(routes.paths().next().unwrap().cost(), 100);
/// # Ok::<(), search::GaveUp>(())
/// ```
pub struct AllOptimal<S: Space<C>, C: Measure = Cost> {
    explored: Explored<S, Graph, C>,
    frontier: BestFirst<C>,
    goals: Vec<Id>,
}

opaque!([S: Space<C>, C: Measure] AllOptimal<S, C>);

impl<S: Space<C, State: Hash + Eq>, C: Measure> AllOptimal<S, C> {
    /// A search that has not begun.
    pub fn new(space: S) -> Self {
        let explored = Explored::new(space, true);
        let frontier = BestFirst::new(Order::CostAndEstimate, explored.roots()).noting_ties();
        Self { explored, frontier, goals: Vec::new() }
    }

    /// Goes on until all the cheapest solutions are known, there is proved to be none, or the budget
    /// ends. Once it has found them, it gives the same again.
    pub fn run(&mut self, budget: &Budget) -> Outcome<Routes<'_, S, C>> {
        let meter = &mut budget.meter();
        loop {
            match self.frontier.run(&mut self.explored, meter) {
                Ok(Progress::AtGoal) => {
                    self.goals.push(self.explored.focus);
                    self.frontier.stop_above(self.frontier.cost(self.explored.focus));
                }
                Ok(Progress::Ended { complete: true }) if self.goals.is_empty() => {
                    return Outcome::Exhausted;
                }
                Ok(Progress::Ended { .. }) if self.goals.is_empty() => return Outcome::Incomplete,
                Ok(Progress::Ended { .. }) => {
                    return Outcome::Found(Routes::new(
                        &self.explored,
                        &self.frontier,
                        &self.goals,
                    ));
                }
                Err(stop) => return Outcome::Paused(stop),
            }
        }
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.explored.stats
    }
}
