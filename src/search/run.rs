//! A search as a value: one interface to all the strategies.

use super::beam::Beam;
use super::best_first::{BestFirst, Order};
use super::breadth_first::BreadthFirst;
use super::depth_first::{Bound, DepthFirst};
use super::explored::Explored;
use super::measure::is_sound;
use super::store::Id;
use super::{
    Cost, GaveUp, Graph, Measure, Outcome, Path, Repeats, Space, Stats, Strategy, Tree, Unsolved,
};
use crate::budget::{Budget, Meter, Stop};
use crate::opaque::opaque;
use std::hash::Hash;
use std::ops::Range;

/// How far a strategy got without being stopped.
pub(super) enum Progress {
    AtGoal,
    Ended { complete: bool },
}

/// A search that can be run, paused and run again. See the [module's example](super).
pub struct Search<S: Space<C>, R = Tree, C: Measure = Cost> {
    engine: Engine<S, R, C>,
    /// Whether the space has given an unsound cost, which ends the search for good.
    spoilt: bool,
}

opaque!([S: Space<C>, R, C: Measure] Search<S, R, C>);

enum Engine<S: Space<C>, R, C: Measure> {
    Zipper(DepthFirst<S, R, C>),
    Frontier(Explored<S, R, C>, Frontier<S::State, S::Move, C>),
}

enum Frontier<State, Move, C> {
    Queue(BreadthFirst),
    Heap(Box<BestFirst<C>>),
    Beam(Beam<State, Move, C>),
}

impl<S: Space<C>, C: Measure> Search<S, Tree, C> {
    /// A search that follows every path, and so finds a goal once for each way to it.
    pub fn tree(space: S, strategy: Strategy) -> Self {
        Self::new(space, strategy)
    }
}

impl<S: Space<C, State: Hash + Eq>, C: Measure> Search<S, Graph, C> {
    /// A search that recognises states met before, for spaces with loops or many ways to a state.
    pub fn graph(space: S, strategy: Strategy) -> Self {
        Self::new(space, strategy)
    }
}

impl<S: Space<C>, R: Repeats<S::State>, C: Measure> Search<S, R, C> {
    fn new(space: S, strategy: Strategy) -> Self {
        let walk = |space, bound| Engine::Zipper(DepthFirst::new(space, bound));
        let by_cost = !matches!(strategy, Strategy::BreadthFirst | Strategy::BestFirst);
        let spread = |space, frontier: &dyn Fn(Range<Id>) -> _| {
            let explored = Explored::new(space, by_cost);
            let frontier = frontier(explored.roots());
            Engine::Frontier(explored, frontier)
        };
        let heap = |order| move |roots| Frontier::Heap(Box::new(BestFirst::new(order, roots)));
        let engine = match strategy {
            Strategy::DepthFirst => walk(space, Bound::None),
            Strategy::DepthLimited(depth) => walk(space, Bound::Depth(depth)),
            Strategy::IterativeDeepening => walk(space, Bound::RisingDepth),
            Strategy::IdaStar => walk(space, Bound::RisingCost),
            Strategy::BreadthFirst => spread(space, &|_| Frontier::Queue(BreadthFirst::default())),
            Strategy::BestFirst => spread(space, &heap(Order::Estimate)),
            Strategy::UniformCost => spread(space, &heap(Order::Cost)),
            Strategy::AStar => spread(space, &heap(Order::CostAndEstimate)),
            Strategy::Beam(width) => {
                spread(space, &|roots| Frontier::Beam(Beam::new(width, roots)))
            }
        };
        Self { engine, spoilt: false }
    }

    /// Goes on until the next solution, the end of the search, or the end of the budget.
    pub fn run(&mut self, budget: &Budget) -> Outcome<Path<S::State, S::Move, C>> {
        self.resume(&mut budget.meter())
    }

    /// The next solution: [`run`](Self::run), for a caller who expects one.
    ///
    /// # Errors
    /// If there is proved to be no other, or the search gives up.
    pub fn solve(&mut self, budget: &Budget) -> Result<Path<S::State, S::Move, C>, Unsolved> {
        self.run(budget).found()
    }

    /// The remaining solutions, all found under one budget.
    ///
    /// If the search gives up, the last item says why: the iterator ends quietly only when there
    /// are no more solutions. A search that paused can be run again afterwards. To count them, use
    /// [`count`](Self::count): the iterator's own would count that error too.
    pub fn solutions(
        &mut self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Path<S::State, S::Move, C>, GaveUp>> + use<'_, S, R, C> {
        super::outcome::each_found(budget, |meter| self.resume(meter))
    }

    /// The number of the remaining solutions, all found under one budget.
    ///
    /// # Errors
    /// If the search gives up.
    pub fn count(&mut self, budget: &Budget) -> Result<u64, GaveUp> {
        self.solutions(budget).try_fold(0, |count, found| found.map(|_| count + 1))
    }

    /// The way to the node visited last. With a budget of one node, this shows the walk.
    pub fn focus(&self) -> Path<S::State, S::Move, C> {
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

    pub(crate) fn resume(&mut self, meter: &mut Meter) -> Outcome<Path<S::State, S::Move, C>> {
        if !self.spoilt {
            match self.advance(meter) {
                Outcome::Found(path) if !is_sound(path.cost) => self.spoilt = true,
                Outcome::Paused(Stop::BadCost) => self.spoilt = true,
                outcome => return outcome,
            }
        }
        Outcome::Paused(Stop::BadCost)
    }

    fn advance(&mut self, meter: &mut Meter) -> Outcome<Path<S::State, S::Move, C>> {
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
