//! Alphametics: arithmetic in which each letter stands for a different digit.
//!
//! A [`Puzzle`] is parsed under some [`Rules`]. [`Puzzle::choices`] states it as a plain search;
//! [`Solver`] gives the same solutions far faster; a [`Finder`] makes new puzzles from words.
//!
//! ```
//! use quandary::alphametic::{Puzzle, Solver};
//!
//! let puzzle: Puzzle = "SEND + MORE = MONEY".parse()?;
//! let mut solutions = Vec::new();
//! Solver::new().solve(&puzzle, 2, &mut solutions)?;
//! assert_eq!(solutions.len(), 1);
//! assert_eq!(puzzle.spell(&solutions[0]), "9567 + 1085 = 10652");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod evaluate;
mod expression;
mod find;
mod form;
mod general;
mod halt;
mod interval;
mod lex;
mod multiplication;
mod pair;
mod parse;
mod puzzle;
mod residue;
mod shorthand;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod sum;
mod words;

pub use find::Finder;
pub use halt::SolveError;
pub use puzzle::{Puzzle, Rules, Solution};
pub use solver::Solver;
pub use words::WordList;

/// Digits as bits: bit 0 stands for 0.
type DigitSet = u64;

const MAX_BASE: usize = 36;
/// The most letters and wildcards in a puzzle that can be solved, so that a set of them fits a `u64`.
const MOST_UNKNOWNS: usize = 64;
