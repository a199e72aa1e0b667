//! The strategies that move one zipper: depth-first search, with or without a limit, iterative
//! deepening and IDA*.
//!
//! All four walk the tree in preorder. A node is *admitted* if the walk visits it, and *refused* if
//! it repeats a state or lies past the bound on depth or cost. The deepening strategies then walk
//! again, with the least bound that admits another node. With several starts, a walk takes their
//! trees in turn.

use super::measure::{is_sound, order, saturating_sum};
use super::store::{Met, Store};
use super::trail::Trail;
use super::{Measure, Progress, Repeats, Space, Stats, Stop, Zipper};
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
struct Level<C> {
    cost: C,
    /// The least bound on cost that admits this node and all above it.
    needs: C,
}

pub(super) struct DepthFirst<S: Space<C>, R, C: Measure> {
    pub(super) zipper: Zipper<S, C>,
    pub(super) stats: Stats,
    bound: Bound,
    /// The bounds of this walk, on depth and on cost. At most one of them is in force.
    deepest: usize,
    limit: C,
    /// If this walk has refused a node, the least bound on cost that would admit one.
    next_limit: Option<C>,
    /// All the starts if there are several, and the position of the one being walked.
    starts: Vec<S::State>,
    start: usize,
    levels: Vec<Level<C>>,
    /// An unbounded walk remembers every state. A bounded one may need a state again by a shorter
    /// way, so it refuses only the states on its own path.
    seen: Store<S::State, R>,
    trail: Trail,
    next: Next,
    complete: bool,
    sound: bool,
}

/// Where the walk goes from the focus.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Stay,
    Down,
    Across,
    Nowhere,
}

impl<S: Space<C>, R: Repeats<S::State>, C: Measure> DepthFirst<S, R, C> {
    pub(super) fn new(space: S, bound: Bound) -> Self {
        let zipper = Zipper::new(space);
        let starts = Self::several_starts(&zipper);
        let deepest = match bound {
            Bound::None | Bound::RisingCost => usize::MAX,
            Bound::Depth(depth) => depth,
            Bound::RisingDepth => 0,
        };
        let roots = if starts.is_empty() { zipper.states() } else { &starts };
        let estimates = roots.iter().map(|root| zipper.space().estimate(root));
        let limit = (bound == Bound::RisingCost).then(|| estimates.min_by(order)).flatten();
        Self {
            zipper,
            stats: Stats::default(),
            bound,
            deepest,
            limit: limit.unwrap_or(C::MAX),
            next_limit: None,
            starts,
            start: 0,
            levels: Vec::new(),
            seen: Store::new(),
            trail: Trail::new(),
            next: Next::Stay,
            complete: true,
            sound: true,
        }
    }

    fn several_starts(zipper: &Zipper<S, C>) -> Vec<S::State> {
        let mut starts = zipper.space().other_starts();
        if !starts.is_empty() {
            starts.insert(0, zipper.focus().clone());
            let mut seen = Store::<_, R>::new();
            starts
                .retain(|start| matches!(seen.meet(zipper.space(), start.clone()), Met::First(_)));
        }
        starts
    }

    pub(super) fn run(&mut self, meter: &mut Meter) -> Result<Progress, Stop> {
        while self.next != Next::Nowhere {
            meter.spend(|| self.bytes())?;
            if self.seen.is_full() {
                return Err(Stop::Memory);
            }
            let Some(needs) = self.advance().filter(|_| self.sound) else { break };
            let depth = self.zipper.depth();
            self.stats.visit(depth, self.seen.len().max(depth + 1));
            let is_goal = self.zipper.space().is_goal(self.zipper.focus());
            self.next = if is_goal { Next::Across } else { Next::Down };
            // A goal that a lower bound admits was reported by an earlier walk.
            let is_new = || match self.bound {
                Bound::RisingDepth => depth == self.deepest,
                Bound::RisingCost => needs == self.limit,
                _ => true,
            };
            if is_goal && is_new() {
                return Ok(Progress::AtGoal);
            }
        }
        if self.sound {
            Ok(Progress::Ended { complete: self.complete })
        } else {
            Err(Stop::BadCost)
        }
    }

    /// Moves to the next node that is admitted, and returns the bound that it needs.
    #[inline]
    fn advance(&mut self) -> Option<C> {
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
                self.next_tree()?;
                arrived = true;
            }
        }
    }

    #[inline]
    fn admit(&mut self) -> Option<Level<C>> {
        let (space, state, depth) = (self.zipper.space(), self.zipper.focus(), self.zipper.depth());
        if self.bound == Bound::None {
            let repeated =
                R::MERGES && matches!(self.seen.meet(space, state.clone()), Met::Again(_));
            return (!repeated).then_some(Level { cost: C::ZERO, needs: C::ZERO });
        }
        // Undoing the last move is by far the commonest loop, so it is looked for first.
        let above = &self.zipper.states()[..depth];
        if R::MERGES && depth >= 2 && R::same(state, &above[depth - 2]) {
            return None;
        }
        let mut level = Some(Level { cost: C::ZERO, needs: C::ZERO });
        if self.bound == Bound::RisingCost {
            let (parent, step) = match depth.checked_sub(1) {
                Some(up) => (self.levels[up], self.zipper.cost_below(up)),
                None => (Level { cost: C::ZERO, needs: C::ZERO }, C::ZERO),
            };
            let cost = parent.cost.plus(step);
            let estimate = cost.map_or(C::ZERO, |_| space.estimate(state));
            if !is_sound(step) || !is_sound(estimate) {
                self.sound = false;
                return None;
            }
            level = cost.map(|cost| {
                let needs = saturating_sum(cost, estimate);
                Level { cost, needs: if needs > parent.needs { needs } else { parent.needs } }
            });
        }
        let needs = level.map_or(C::MAX, |level| level.needs);
        let is_past = needs > self.limit || depth > self.deepest;
        if is_past && self.next_limit.is_some_and(|next| needs >= next) && level.is_some() {
            return None;
        }
        let hash = R::hash(state);
        self.trail.truncate(depth);
        if R::MERGES && self.trail.contains(hash, |depth| R::same(state, &above[depth])) {
            return None;
        }
        self.complete &= level.is_some();
        let level = level?;
        if is_past {
            self.next_limit = Some(needs);
            return None;
        }
        if R::MERGES {
            self.trail.push(hash);
        }
        Some(level)
    }

    /// Moves to the next start, or after the last to the first of another walk.
    #[cold]
    fn next_tree(&mut self) -> Option<()> {
        self.start += 1;
        if self.start >= self.starts.len() {
            self.start = 0;
            self.raise_limit()?;
        }
        if let Some(start) = self.starts.get(self.start) {
            self.zipper.replant(start.clone());
        }
        Some(())
    }

    /// Prepares another walk, if one could find more.
    fn raise_limit(&mut self) -> Option<()> {
        match (self.bound, self.next_limit.take()) {
            (Bound::RisingDepth, Some(_)) => {
                self.deepest += 1;
                Some(())
            }
            (Bound::RisingCost, Some(limit)) => {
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
