//! Solving as a person would: by the easiest step that there is, again and again.
//!
//! A [`board::Board`] holds the candidates. Each family in [`techniques`] looks at one and offers a
//! [`finding::Finding`]; [`steps`] takes the easiest, and words it or grades it.

mod board;
mod finding;
mod graph;
mod implications;
mod rating;
mod steps;
mod technique;
mod techniques;

pub use rating::{Difficulty, Rating};
pub(super) use steps::grade;
pub use steps::{Grade, RateError, Step, Steps};
pub use technique::Technique;
