//! The commands of the genetic Sudoku solver.

pub mod evolve;
pub mod experiments;
mod history;
mod recipe;
pub mod tune;
