//! A program as a search space: a state is the decisions so far, and a move is one more.

use super::decision::Decision;
use super::record::{Halt, MOST_LISTED, Record};
use super::steering::Listener;
use super::{Backtrack, ChoiceError, Choices, Chooser};
use crate::search::Space;

/// A [`Choices`] program part-way through, as a state of a search.
///
/// A program that misbehaves reaches a goal at that point, whose [`result`](Self::result) is the
/// error: no strategy can pass over it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Replay<T> {
    decisions: Vec<Decision>,
    next: Next<T>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Next<T> {
    Choice(Decision),
    End(Result<T, ChoiceError>),
    Nothing,
}

impl<T> Replay<T> {
    /// What the program returned. It is `Some` at every goal, and only there.
    pub fn result(self) -> Option<Result<T, ChoiceError>> {
        if let Next::End(result) = self.next { Some(result) } else { None }
    }
}

impl<T, F: Fn(&mut Chooser) -> Result<T, Backtrack>> Choices<F> {
    fn replay(&self, decisions: Vec<Decision>) -> Replay<T> {
        let (decisions, result) = Record::probe(decisions, Listener::Nobody, &self.program);
        let next = match result {
            Ok(result) => Next::End(Ok(result)),
            Err(Halt::Asks(choice)) if choice.offer.len() > MOST_LISTED as u64 => {
                Next::End(Err(ChoiceError::TooManyOptions))
            }
            Err(Halt::Asks(choice)) => Next::Choice(choice),
            Err(Halt::Error(error)) => Next::End(Err(error)),
            Err(Halt::Failed) => Next::Nothing,
        };
        Replay { decisions, next }
    }
}

impl<T: Clone, F: Fn(&mut Chooser) -> Result<T, Backtrack>> Space for Choices<F> {
    type State = Replay<T>;
    /// The position of the option taken.
    type Move = u64;

    fn start(&self) -> Replay<T> {
        self.replay(Vec::new())
    }

    fn moves(&self, state: &Replay<T>, moves: &mut Vec<u64>) {
        if let Next::Choice(choice) = state.next {
            moves.extend(choice.offer.positions());
        }
    }

    fn apply(&self, state: &Replay<T>, &taken: &u64) -> Option<Replay<T>> {
        let Next::Choice(choice) = state.next else { return None };
        choice.offer.contains(taken).then_some(())?;
        let child = self.replay([&state.decisions[..], &[Decision { taken, ..choice }]].concat());
        (!matches!(child.next, Next::Nothing)).then_some(child)
    }

    fn is_goal(&self, state: &Replay<T>) -> bool {
        matches!(state.next, Next::End(_))
    }

    fn heap_bytes(&self, state: &Replay<T>) -> usize {
        size_of_val(&state.decisions[..])
    }
}
