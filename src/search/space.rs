//! The description of a problem that every strategy works from.

use super::Measure;

/// The usual cost of a move or of a path. A path that costs more than `Cost::MAX` is dropped, and the
/// search then ends as [incomplete](super::Outcome::Incomplete): costs never wrap.
pub type Cost = u64;

/// A problem as states and the moves between them.
///
/// The same state must give the same moves each time, though they may come in any order. A graph
/// search that finds a move of its solution gone says so, with
/// [`Stop::Diverged`](crate::Stop::Diverged).
///
/// Costs are `u64`s, unless the space names another [`Measure`], as in `impl Space<f64> for Roads`.
///
/// ```
/// use quandary::search::Space;
///
/// /// Reach a number from 1 by adding one or doubling.
/// struct Reach(u32);
///
/// impl Space for Reach {
///     type State = u32;
///     type Move = char;
///
///     fn start(&self) -> u32 { 1 }
///     fn moves(&self, _: &u32, moves: &mut Vec<char>) { moves.extend(['+', '*']) }
///     fn apply(&self, n: &u32, step: &char) -> Option<u32> {
///         Some(if *step == '+' { n + 1 } else { n * 2 }).filter(|&n| n <= self.0)
///     }
///     fn is_goal(&self, n: &u32) -> bool { *n == self.0 }
/// }
/// ```
pub trait Space<C: Measure = Cost> {
    /// A position.
    type State: Clone;
    /// A way from one position to the next.
    type Move: Clone;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// More states where a search may begin, at no cost: none by default. A path's first state
    /// says which it took.
    fn other_starts(&self) -> Vec<Self::State> {
        Vec::new()
    }

    /// Pushes the moves worth trying from `state`. The buffer arrives empty, and is reused.
    fn moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>);

    /// The state that a move leads to, or `None` if the move turns out to be illegal.
    fn apply(&self, state: &Self::State, step: &Self::Move) -> Option<Self::State>;

    /// Whether `state` is a solution. A search does not go on past one.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The cost of making a legal move from `state`: 1 by default.
    fn cost(&self, _state: &Self::State, _step: &Self::Move) -> C {
        C::ONE
    }

    /// A guess at the cost from `state` to a goal: 0 by default.
    fn estimate(&self, _state: &Self::State) -> C {
        C::ZERO
    }

    /// The bytes that `state` owns on the heap, so that a memory budget can count them.
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// Whether equal states may differ in what they remember of the way to them. A graph search
    /// stores the first that it meets, so it must then make a path's states again from its moves.
    #[doc(hidden)]
    fn states_remember(&self) -> bool {
        false
    }
}

impl<S: Space<C> + ?Sized, C: Measure> Space<C> for &S {
    type State = S::State;
    type Move = S::Move;

    #[inline]
    fn start(&self) -> S::State {
        (**self).start()
    }
    #[inline]
    fn other_starts(&self) -> Vec<S::State> {
        (**self).other_starts()
    }
    #[inline]
    fn moves(&self, state: &S::State, moves: &mut Vec<S::Move>) {
        (**self).moves(state, moves);
    }
    #[inline]
    fn apply(&self, state: &S::State, step: &S::Move) -> Option<S::State> {
        (**self).apply(state, step)
    }
    #[inline]
    fn is_goal(&self, state: &S::State) -> bool {
        (**self).is_goal(state)
    }
    #[inline]
    fn cost(&self, state: &S::State, step: &S::Move) -> C {
        (**self).cost(state, step)
    }
    #[inline]
    fn estimate(&self, state: &S::State) -> C {
        (**self).estimate(state)
    }
    #[inline]
    fn heap_bytes(&self, state: &S::State) -> usize {
        (**self).heap_bytes(state)
    }
    #[inline]
    fn states_remember(&self) -> bool {
        (**self).states_remember()
    }
}
