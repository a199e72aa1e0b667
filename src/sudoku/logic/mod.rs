//! Solving as a person would: by the easiest step that there is, again and again.
//!
//! A [`board::Board`] holds the candidates. Each family in [`techniques`] examines the board and
//! returns a [`finding::Finding`]; [`steps`] applies the easiest finding, and explains it or rates
//! it.
//!
//! A cell *sees* the other cells of its units. A pattern's *victims* are the candidates that it
//! eliminates.

mod board;
mod finding;
mod graph;
mod implications;
mod rating;
mod steps;
#[cfg(feature = "serde")]
mod stored;
mod technique;
mod techniques;

pub use rating::{Difficulty, Rating};
pub(super) use steps::grade;
pub use steps::{Grade, RateError, Step, Steps};
pub use technique::Technique;
