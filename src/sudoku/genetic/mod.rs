//! Sudoku as a problem for the [genetic engine](crate::evolve).
//!
//! A [`Chromosome`] fills each row with a permutation of the digits that the row lacks, so rows are always
//! valid and only columns and boxes can be wrong. Nothing here searches a tree, or deduces more than
//! which digits the givens themselves rule out of each cell.

mod local_search;
mod parameter;
mod preset;
mod recipe;
mod rows;
#[cfg(feature = "serde")]
mod stored;
mod tuner;

pub use parameter::Parameter;
pub use preset::Preset;
pub use recipe::Recipe;
pub use rows::{Chromosome, RowCrossover, RowEvolution, RowGenes};
pub use tuner::{TuneError, Tuned, Tuner};
