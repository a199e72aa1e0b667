//! A cursor in the lazy tree of a space.
//!
//! The tree is never built. The zipper keeps the states from the root to its focus and, for each
//! step down, the moves that were on offer and the one that it took:
//!
//! ```text
//! states[0]          root
//!    forks[0]        a [b] c
//! states[1]             |
//!    forks[1]        d  e [f]
//! states[2]               focus
//! ```

use super::measure::extend;
use super::pruned::Pruned;
use super::{Cost, Measure, Path, Space};
use crate::opaque::opaque;

/// A place in the tree whose root is a space's start and whose edges are its legal moves.
///
/// Each way of moving returns whether it could; if not, the focus stays where it was.
///
/// ```
/// use quandary::search::{self, Zipper};
///
/// let words = search::from_fn(String::new(), |_, letters| letters.extend(['a', 'b']))
///     .apply(|word, letter| Some(format!("{word}{letter}")))
///     .goal(|_| false);
/// let mut zipper = Zipper::new(words);
/// zipper.first_child();
/// zipper.first_child();
/// assert_eq!(zipper.focus(), "aa");
/// zipper.prune();
/// assert_eq!(zipper.focus(), "ab");
/// zipper.prune();
/// assert_eq!(zipper.focus(), "a");
/// assert!(!zipper.first_child());
/// ```
#[derive(Clone)]
pub struct Zipper<S: Space<C>, C: Measure = Cost> {
    space: S,
    /// Never empty.
    states: Vec<S::State>,
    /// One for each depth. Forks at and below the focus are stale, and kept only to reuse their buffers.
    forks: Vec<Fork<S::Move>>,
    pruned: Pruned,
}

opaque!([S: Space<C>, C: Measure] Zipper<S, C>);

#[derive(Clone)]
struct Fork<Move> {
    moves: Vec<Move>,
    taken: usize,
}

impl<S: Space<C>, C: Measure> Zipper<S, C> {
    /// A zipper at the root, which is the space's first start.
    pub fn new(space: S) -> Self {
        Self { states: vec![space.start()], space, forks: Vec::new(), pruned: Pruned::default() }
    }

    /// The state in focus.
    #[inline]
    pub fn focus(&self) -> &S::State {
        &self.states[self.depth()]
    }

    /// The number of moves from the root to the focus.
    #[inline]
    pub fn depth(&self) -> usize {
        self.states.len() - 1
    }

    /// The way from the root to the focus.
    pub fn path(&self) -> Path<S::State, S::Move, C> {
        let depths = 0..self.depth();
        let taken = |fork: &Fork<S::Move>| fork.moves[fork.taken].clone();
        Path {
            states: self.states.clone(),
            moves: self.forks[depths.clone()].iter().map(taken).collect(),
            cost: depths.map(|depth| self.cost_below(depth)).fold(C::ZERO, extend),
        }
    }

    /// Moves down by the first legal move.
    #[inline]
    pub fn first_child(&mut self) -> bool {
        let depth = self.depth();
        if self.forks.len() == depth {
            self.forks.push(Fork { moves: Vec::new(), taken: 0 });
        }
        let moves = &mut self.forks[depth].moves;
        moves.clear();
        self.space.moves(&self.states[depth], moves);
        let positions = 0..moves.len();
        self.take(depth, positions).map(|child| self.states.push(child)).is_some()
    }

    /// Moves across to the parent's next legal move.
    #[inline]
    pub fn next_sibling(&mut self) -> bool {
        let Some(above) = self.depth().checked_sub(1) else { return false };
        self.cross(self.forks[above].taken + 1..self.forks[above].moves.len())
    }

    /// Moves across to the parent's legal move before this one.
    pub fn previous_sibling(&mut self) -> bool {
        let Some(above) = self.depth().checked_sub(1) else { return false };
        self.cross((0..self.forks[above].taken).rev())
    }

    /// Moves up.
    #[inline]
    pub fn parent(&mut self) -> bool {
        let Some(above) = self.depth().checked_sub(1) else { return false };
        self.states.pop();
        self.pruned.leave_to(above);
        true
    }

    /// Cuts the focus and all below it out of the tree for good, and moves to the next sibling or
    /// else to the parent. The root cannot be pruned. A cut is remembered by the position of its
    /// move, so it needs a space that lists its moves in the same order each time.
    pub fn prune(&mut self) -> bool {
        let Some(above) = self.depth().checked_sub(1) else { return false };
        self.pruned.cut(above, |depth| self.forks[depth].taken);
        self.next_sibling() || self.parent()
    }

    #[inline]
    fn cross(&mut self, positions: impl Iterator<Item = usize>) -> bool {
        let depth = self.depth();
        self.take(depth - 1, positions).map(|sibling| self.states[depth] = sibling).is_some()
    }

    /// Takes the first of these moves from the state at `depth` that is legal and not pruned.
    #[inline(always)]
    fn take(&mut self, depth: usize, positions: impl Iterator<Item = usize>) -> Option<S::State> {
        let (state, fork) = (&self.states[depth], &mut self.forks[depth]);
        for position in positions {
            if !self.pruned.is_cut(depth, position)
                && let Some(child) = self.space.apply(state, &fork.moves[position])
            {
                fork.taken = position;
                self.pruned.enter(depth, position);
                return Some(child);
            }
        }
        None
    }

    /// The cost of the move taken from the state at `depth`.
    #[inline]
    pub(super) fn cost_below(&self, depth: usize) -> C {
        let fork = &self.forks[depth];
        self.space.cost(&self.states[depth], &fork.moves[fork.taken])
    }

    /// Moves from the root to the root of another tree.
    pub(super) fn replant(&mut self, root: S::State) {
        debug_assert_eq!(self.depth(), 0);
        self.states[0] = root;
    }

    pub(super) fn space(&self) -> &S {
        &self.space
    }

    /// The states from the root to the focus.
    #[inline]
    pub(super) fn states(&self) -> &[S::State] {
        &self.states
    }

    /// The memory in use, taking every level to be like the deepest.
    pub(super) fn bytes(&self) -> usize {
        let moves = self.forks.last().map_or(0, |fork| fork.moves.capacity());
        let fork = size_of::<Fork<S::Move>>() + moves * size_of::<S::Move>();
        self.states.len() * (size_of::<S::State>() + self.space.heap_bytes(self.focus()) + fork)
    }
}
