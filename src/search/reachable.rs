//! A walk over every state of a space.

use super::explored::Explored;
use super::store::Id;
use super::{Cost, Graph, Measure, Path, Space, Stats};
use crate::budget::Meter;
use crate::opaque::opaque;
use crate::{Budget, Stop};
use std::hash::Hash;

/// Every state that can be reached from a space's start, once each, nearest first. It goes on past
/// goals, and can be paused and resumed.
///
/// ```
/// use quandary::Budget;
/// use quandary::search::{self, Reachable};
///
/// let mut walk = Reachable::new(search::from_fn(1, |&n, next| next.push(n * 2 % 7)));
/// let states: Result<Vec<_>, _> = walk.states(&Budget::unlimited()).collect();
/// assert_eq!(states, Ok(vec![1, 2, 4]));
/// ```
pub struct Reachable<S: Space<C>, C: Measure = Cost> {
    explored: Explored<S, Graph, C>,
    to_expand: usize,
    /// The depth of the states being generated, and the first state at that depth.
    depth: usize,
    level_start: usize,
}

opaque!([S: Space<C>, C: Measure] Reachable<S, C>);

impl<S: Space<C, State: Hash + Eq>, C: Measure> Reachable<S, C> {
    /// A walk that has not begun.
    pub fn new(space: S) -> Self {
        Self { explored: Explored::new(space, false), to_expand: 0, depth: 0, level_start: 0 }
    }

    /// The states not yet given, under one budget. If that runs out, the last item says so.
    pub fn states(
        &mut self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<S::State, Stop>> + use<'_, S, C> {
        let mut meter = Some(budget.meter());
        std::iter::from_fn(move || {
            let next = self.advance(meter.as_mut()?).inspect_err(|_| meter = None);
            next.map(|id| Some(self.explored.states.get(id?).clone())).transpose()
        })
    }

    /// Walks to the end, and gives the number of all the states.
    ///
    /// # Errors
    /// If the budget runs out. Call again to go on.
    pub fn count(&mut self, budget: &Budget) -> Result<u64, Stop> {
        let meter = &mut budget.meter();
        while self.advance(meter)?.is_some() {}
        Ok(self.explored.stats.visited)
    }

    /// A way of the fewest moves to the state given last.
    pub fn focus(&self) -> Path<S::State, S::Move, C> {
        self.explored.path().unwrap_or_else(|part| part)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.explored.stats
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<Option<Id>, Stop> {
        let explored = &mut self.explored;
        let next = explored.stats.visited as usize;
        while next == explored.states.len() {
            if self.to_expand == next {
                return Ok(None);
            }
            meter.poll(|| explored.bytes())?;
            explored.check_room()?;
            if self.to_expand == self.level_start {
                (self.depth, self.level_start) = (self.depth + 1, next);
            }
            explored.queue_children(self.to_expand as Id);
            explored.add_queued();
            self.to_expand += 1;
        }
        meter.spend(|| explored.bytes())?;
        explored.visit(next as Id, self.depth);
        Ok(Some(next as Id))
    }
}
