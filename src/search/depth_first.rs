//! The strategies that move one zipper: depth-first search, with or without a limit, iterative
//! deepening and IDA*.
//!
//! All four walk the tree in preorder. A node is *admitted* if the walk visits it, and *refused* if
//! it repeats a state or lies past the bound on depth or cost. The deepening strategies then walk
//! again, with the least bound that admits another node.

use super::store::{Met, Store};
use super::trail::Trail;
use super::{Cost, Progress, Repeats, Space, Stats, Stop, Zipper};
use crate::budget::Meter;

/// What limits a walk.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bound {
    None,
    Depth(usize),
    RisingDepth,
    RisingCost,
}

/// What is known of an admitted node on the zipper's path.
#[derive(Clone, Copy)]
struct Level {
    cost: Cost,
    /// The least bound that admits this node and all above it.
    needs: Cost,
}

pub(super) struct DepthFirst<S: Space, R> {
    pub(super) zipper: Zipper<S>,
    pub(super) stats: Stats,
    bound: Bound,
    limit: Cost,
    /// The least bound that would admit a node refused in this walk.
    next_limit: Option<Cost>,
    levels: Vec<Level>,
    /// An unbounded walk remembers every state. A bounded one may need a state again by a shorter
    /// way, so it refuses only the states on its own path.
    seen: Store<S::State, R>,
    trail: Trail,
    next: Next,
    complete: bool,
}

/// Where the walk goes from the focus.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Stay,
    Down,
    Across,
    Nowhere,
}

impl<S: Space, R: Repeats<S::State>> DepthFirst<S, R> {
    pub(super) fn new(space: S, bound: Bound) -> Self {
        let zipper = Zipper::new(space);
        let limit = match bound {
            Bound::None => Cost::MAX,
            Bound::Depth(depth) => depth as Cost,
            Bound::RisingDepth => 0,
            Bound::RisingCost => zipper.space().estimate(zipper.focus()),
        };
        Self {
            zipper,
            stats: Stats::default(),
            bound,
            limit,
            next_limit: None,
            levels: Vec::new(),
            seen: Store::new(),
            trail: Trail::new(),
            next: Next::Stay,
            complete: true,
        }
    }

    pub(super) fn run(&mut self, meter: &mut Meter) -> Result<Progress, Stop> {
        while self.next != Next::Nowhere {
            meter.spend(|| self.bytes())?;
            if self.seen.is_full() {
                return Err(Stop::Memory);
            }
            let Some(needs) = self.advance() else { break };
            let depth = self.zipper.depth();
            self.stats.visit(depth, self.seen.len().max(depth + 1));
            let is_goal = self.zipper.space().is_goal(self.zipper.focus());
            self.next = if is_goal { Next::Across } else { Next::Down };
            // A goal that a lower bound admits was reported by an earlier walk.
            let rising = matches!(self.bound, Bound::RisingDepth | Bound::RisingCost);
            if is_goal && (!rising || needs == self.limit) {
                return Ok(Progress::AtGoal);
            }
        }
        Ok(Progress::Ended { complete: self.complete })
    }

    /// Moves to the next node that is admitted, and returns the bound that it needs.
    #[inline]
    fn advance(&mut self) -> Option<Cost> {
        let mut arrived = self.next == Next::Stay;
        if self.next == Next::Down && self.zipper.first_child() {
            self.stats.generated += 1;
            arrived = true;
        }
        loop {
            if arrived && let Some(level) = self.admit() {
                self.levels.truncate(self.zipper.depth());
                self.levels.push(level);
                return Some(level.needs);
            }
            arrived = self.zipper.next_sibling();
            self.stats.generated += u64::from(arrived);
            if !arrived && !self.zipper.parent() {
                self.raise_limit()?;
                arrived = true;
            }
        }
    }

    #[inline]
    fn admit(&mut self) -> Option<Level> {
        let (space, state, depth) = (self.zipper.space(), self.zipper.focus(), self.zipper.depth());
        if self.bound == Bound::None {
            let repeated =
                R::MERGES && matches!(self.seen.meet(space, state.clone()), Met::Again(_));
            return (!repeated).then_some(Level { cost: 0, needs: 0 });
        }
        // Undoing the last move is by far the commonest loop, so it is looked for first.
        let above = &self.zipper.states()[..depth];
        if R::MERGES && depth >= 2 && R::same(state, &above[depth - 2]) {
            return None;
        }
        let level = if self.bound != Bound::RisingCost {
            Some(Level { cost: 0, needs: depth as Cost })
        } else if depth == 0 {
            Some(Level { cost: 0, needs: space.estimate(state) })
        } else {
            let parent = self.levels[depth - 1];
            parent.cost.checked_add(self.zipper.cost_below(depth - 1)).map(|cost| Level {
                cost,
                needs: cost.saturating_add(space.estimate(state)).max(parent.needs),
            })
        };
        let needs = level.map_or(Cost::MAX, |level| level.needs);
        if needs > self.limit
            && self.next_limit.is_some_and(|next| needs >= next)
            && level.is_some()
        {
            return None;
        }
        let hash = R::hash(state);
        self.trail.truncate(depth);
        if R::MERGES && self.trail.contains(hash, |depth| R::same(state, &above[depth])) {
            return None;
        }
        self.complete &= level.is_some();
        if level?.needs > self.limit {
            self.next_limit = Some(needs);
            return None;
        }
        if R::MERGES {
            self.trail.push(hash);
        }
        level
    }

    /// Prepares another walk, if one could find more.
    #[cold]
    fn raise_limit(&mut self) -> Option<()> {
        match (self.bound, self.next_limit.take()) {
            (Bound::RisingDepth | Bound::RisingCost, Some(limit)) => {
                self.limit = limit;
                Some(())
            }
            (_, refused) => {
                self.complete &= refused.is_none();
                self.next = Next::Nowhere;
                None
            }
        }
    }

    fn bytes(&self) -> usize {
        self.zipper.bytes() + self.seen.bytes() + size_of_val(&self.levels[..])
    }
}
