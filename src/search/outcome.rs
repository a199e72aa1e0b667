//! What a run of a search reports.

use super::Stop;
use crate::budget::{Budget, Meter};

/// How a run ended. Only [`Exhausted`](Self::Exhausted) says that there are no more solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub enum Outcome<T> {
    /// A solution. Run again for the next.
    Found(T),
    /// The budget ran out. Run again to go on from the same place.
    Paused(Stop),
    /// Everything has been searched.
    Exhausted,
    /// The search has ended, but a beam, a depth limit or the top of the type of cost made it
    /// drop nodes that may lead to solutions.
    Incomplete,
}

impl<T> Outcome<T> {
    /// The solution, or `None` where there is proved to be no other.
    ///
    /// # Errors
    /// If the search ended without knowing.
    pub fn into_result(self) -> Result<Option<T>, GaveUp> {
        match self {
            Self::Found(solution) => Ok(Some(solution)),
            Self::Exhausted => Ok(None),
            Self::Paused(stop) => Err(GaveUp::Paused(stop)),
            Self::Incomplete => Err(GaveUp::Incomplete),
        }
    }

    /// The solution, for a caller to whom the lack of one is an error too.
    ///
    /// # Errors
    /// If there is proved to be no other, or the search ended without knowing.
    pub fn found(self) -> Result<T, Unsolved> {
        self.into_result()?.ok_or(Unsolved::NoSolution)
    }
}

/// What a search finds as it is resumed under one budget, and last why it gave up, if it did.
pub(super) fn each_found<T, F: FnMut(&mut Meter) -> Outcome<T>>(
    budget: &Budget,
    mut resume: F,
) -> impl Iterator<Item = Result<T, GaveUp>> + use<T, F> {
    let mut meter = Some(budget.meter());
    std::iter::from_fn(move || {
        let item = resume(meter.as_mut()?).into_result().transpose();
        if !matches!(item, Some(Ok(_))) {
            meter = None;
        }
        item
    })
}

/// Why a search cannot say whether there is another solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum GaveUp {
    /// See [`Outcome::Paused`].
    #[error(transparent)]
    Paused(#[from] Stop),
    /// See [`Outcome::Incomplete`].
    #[error("the search left out part of the space, so it may have missed a solution")]
    Incomplete,
}

/// Why a search has no solution to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Unsolved {
    /// Everything has been searched.
    #[error("there is no solution")]
    NoSolution,
    /// There may be one.
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
}

/// The work that a search has done, over all its runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// Nodes visited, that is, tested for being a goal. A node budget counts these.
    pub visited: u64,
    /// Legal moves applied.
    pub generated: u64,
    /// The greatest depth visited.
    pub max_depth: usize,
    /// The most states held at once.
    pub max_stored: usize,
}

impl Stats {
    #[inline]
    pub(super) fn visit(&mut self, depth: usize, stored: usize) {
        self.visited += 1;
        self.max_depth = self.max_depth.max(depth);
        self.max_stored = self.max_stored.max(stored);
    }
}
