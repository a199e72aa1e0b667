//! A way through a space.

use super::Cost;

/// The moves from the start of a space to one of its states, and the states passed on the way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Path<State, Move, C = Cost> {
    /// One more than there are moves.
    pub(super) states: Vec<State>,
    pub(super) moves: Vec<Move>,
    pub(super) cost: C,
}

impl<State, Move, C: Copy> Path<State, Move, C> {
    /// Every state from the start to the end, both included.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// Every state, by value.
    pub fn into_states(self) -> Vec<State> {
        self.states
    }

    /// The moves, in order. There are none if the path ends where the space starts.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The sum of the moves' costs, or [`Measure::MAX`](super::Measure::MAX) if it is more than that.
    pub fn cost(&self) -> C {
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

#[cfg(feature = "serde")]
impl<'de, State, Move, C> serde::Deserialize<'de> for Path<State, Move, C>
where
    State: serde::Deserialize<'de>,
    Move: serde::Deserialize<'de>,
    C: serde::Deserialize<'de>,
{
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Path")]
        struct Unchecked<State, Move, C> {
            states: Vec<State>,
            moves: Vec<Move>,
            cost: C,
        }
        let Unchecked { states, moves, cost } = Unchecked::deserialize(deserializer)?;
        if states.len() != moves.len() + 1 {
            return Err(serde::de::Error::custom("a path has one more state than it has moves"));
        }
        Ok(Self { states, moves, cost })
    }
}
