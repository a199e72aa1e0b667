//! How the tuned searches hand over their solutions, and why they end early.

use crate::Stop;

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The answer depends on a number too large to calculate.
    #[error("this puzzle runs away: it needs a number of more than 39,000 digits")]
    TooLarge,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Why a search unwinds early.
pub(super) enum Halt {
    Enough,
    Failed(SolveError),
}

impl<E: Into<SolveError>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Receives each solution's digits, by letter.
pub(super) type Visit<'a> = &'a mut dyn FnMut(&[u8]) -> Result<(), Halt>;
