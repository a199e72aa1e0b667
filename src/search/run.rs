//! A search as a value: one interface to all the strategies.

use super::beam::Beam;
use super::best_first::{BestFirst, Order};
use super::breadth_first::BreadthFirst;
use super::depth_first::{Bound, DepthFirst};
use super::explored::Explored;
use super::{GaveUp, Graph, Outcome, Path, Repeats, Space, Stats, Strategy, Tree};
use crate::budget::{Budget, Meter, Stop};
use crate::opaque::opaque;
use std::hash::Hash;

/// How far a strategy got without being stopped.
pub(super) enum Progress {
    AtGoal,
    Ended { complete: bool },
}

/// A search that can be run, paused and run again. See the [module's example](super).
pub struct Search<S: Space, R = Tree> {
    engine: Engine<S, R>,
}

opaque!([S: Space, R] Search<S, R>);

enum Engine<S: Space, R> {
    Zipper(DepthFirst<S, R>),
    Frontier(Explored<S, R>, Frontier<S::State, S::Move>),
}

enum Frontier<State, Move> {
    Queue(BreadthFirst),
    Heap(BestFirst),
    Beam(Beam<State, Move>),
}

impl<S: Space> Search<S, Tree> {
    /// A search that follows every path, and so finds a goal once for each way to it.
    pub fn tree(space: S, strategy: Strategy) -> Self {
        Self::new(space, strategy)
    }
}

impl<S: Space<State: Hash + Eq>> Search<S, Graph> {
    /// A search that recognises states met before, for spaces with loops or many ways to a state.
    pub fn graph(space: S, strategy: Strategy) -> Self {
        Self::new(space, strategy)
    }
}

impl<S: Space, R: Repeats<S::State>> Search<S, R> {
    fn new(space: S, strategy: Strategy) -> Self {
        let walk = |space, bound| Engine::Zipper(DepthFirst::new(space, bound));
        let by_cost = !matches!(strategy, Strategy::BreadthFirst | Strategy::BestFirst);
        let spread = |space, frontier| Engine::Frontier(Explored::new(space, by_cost), frontier);
        let heap = |order| Frontier::Heap(BestFirst::new(order));
        let engine = match strategy {
            Strategy::DepthFirst => walk(space, Bound::None),
            Strategy::DepthLimited(depth) => walk(space, Bound::Depth(depth)),
            Strategy::IterativeDeepening => walk(space, Bound::RisingDepth),
            Strategy::IdaStar => walk(space, Bound::RisingCost),
            Strategy::BreadthFirst => spread(space, Frontier::Queue(BreadthFirst::default())),
            Strategy::BestFirst => spread(space, heap(Order::Estimate)),
            Strategy::UniformCost => spread(space, heap(Order::Cost)),
            Strategy::AStar => spread(space, heap(Order::CostAndEstimate)),
            Strategy::Beam(width) => spread(space, Frontier::Beam(Beam::new(width))),
        };
        Self { engine }
    }

    /// Goes on until the next solution, the end of the search, or the end of the budget.
    pub fn run(&mut self, budget: &Budget) -> Outcome<Path<S::State, S::Move>> {
        self.resume(&mut budget.meter())
    }

    /// The remaining solutions, all found under one budget.
    ///
    /// If the search gives up, the last item says why: the iterator ends quietly only when there
    /// are no more solutions. A search that paused can be run again afterwards. To count them, use
    /// [`count`](Self::count): the iterator's own would count that error too.
    pub fn solutions(
        &mut self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Path<S::State, S::Move>, GaveUp>> + use<'_, S, R> {
        let mut meter = Some(budget.meter());
        std::iter::from_fn(move || {
            let item = self.resume(meter.as_mut()?).into_result().transpose();
            if !matches!(item, Some(Ok(_))) {
                meter = None;
            }
            item
        })
    }

    /// The number of the remaining solutions, all found under one budget.
    ///
    /// # Errors
    /// If the search gives up.
    pub fn count(&mut self, budget: &Budget) -> Result<u64, GaveUp> {
        self.solutions(budget).try_fold(0, |count, found| found.map(|_| count + 1))
    }

    /// The way to the node visited last. With a budget of one node, this shows the walk.
    pub fn focus(&self) -> Path<S::State, S::Move> {
        match &self.engine {
            Engine::Zipper(walk) => walk.zipper.path(),
            Engine::Frontier(explored, _) => explored.path().unwrap_or_else(|part| part),
        }
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        match &self.engine {
            Engine::Zipper(walk) => walk.stats,
            Engine::Frontier(explored, _) => explored.stats,
        }
    }

    pub(crate) fn resume(&mut self, meter: &mut Meter) -> Outcome<Path<S::State, S::Move>> {
        let progress = match &mut self.engine {
            Engine::Zipper(walk) => walk.run(meter),
            Engine::Frontier(explored, Frontier::Queue(queue)) => queue.run(explored, meter),
            Engine::Frontier(explored, Frontier::Heap(heap)) => heap.run(explored, meter),
            Engine::Frontier(explored, Frontier::Beam(beam)) => beam.run(explored, meter),
        };
        match progress {
            Ok(Progress::AtGoal) => match &self.engine {
                Engine::Zipper(walk) => Outcome::Found(walk.zipper.path()),
                Engine::Frontier(explored, _) => {
                    explored.path().map_or(Outcome::Paused(Stop::Diverged), Outcome::Found)
                }
            },
            Ok(Progress::Ended { complete: true }) => Outcome::Exhausted,
            Ok(Progress::Ended { complete: false }) => Outcome::Incomplete,
            Err(stop) => Outcome::Paused(stop),
        }
    }
}
