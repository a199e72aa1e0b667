//! A way through a space.

use super::Cost;

/// The moves from the start of a space to one of its states, and the states passed on the way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path<State, Move> {
    /// One more than there are moves.
    pub(super) states: Vec<State>,
    pub(super) moves: Vec<Move>,
    pub(super) cost: Cost,
}

impl<State, Move> Path<State, Move> {
    /// Every state from the start to the end, both included.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// The moves, in order. There are none if the path ends where the space starts.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The sum of the moves' costs, or `Cost::MAX` if it is more than that.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// The last state.
    pub fn end(&self) -> &State {
        &self.states[self.moves.len()]
    }

    /// The last state, by value.
    pub fn into_end(mut self) -> State {
        self.states.swap_remove(self.moves.len())
    }
}
