//! Sudoku from 4×4 to 25×25: reading, solving, explaining, rating and generating.
//!
//! A [`Reader`] turns text into [`Grid`]s. [`Sudoku`] states the puzzle as a search, for any
//! strategy; [`Solver`] gives the same answers as fast as it can, and also [explains](Solver::explain) and
//! [rates](Solver::rate) as a person would. A [`Generator`] makes new puzzles. Killers and the
//! like, and a setter's tools for any puzzle, are in [`variant`].
//!
//! ```
//! use quandary::sudoku::{self, Answer, Grid};
//!
//! let puzzle: Grid =
//!     "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..".parse()?;
//! let Answer::Unique(solution) = sudoku::solve(&puzzle) else { panic!("it is a proper puzzle") };
//! assert!(solution.to_string().starts_with("812753649"));
//! # Ok::<(), quandary::ParseError>(())
//! ```

mod alphabet;
mod arrays;
mod canonical;
mod check;
mod count;
mod game;
mod generate;
mod genetic;
mod geometry;
mod grid;
#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")),
    expect(unused, reason = "a puzzle is solved alone only with vectors")
)]
mod lanes;
mod learn;
mod logic;
#[cfg(feature = "draw")]
mod print;
mod propagate;
#[cfg(feature = "draw")]
mod race;
mod read;
mod shape;
mod solver;
mod space;
#[cfg(feature = "serde")]
mod stored;
pub mod variant;

pub use alphabet::Alphabet;
pub use arrays::ArrayError;
pub use check::{Clash, Diagnosis};
pub use game::Game;
pub use generate::{GenerateError, Generator, Pattern, Symmetry};
pub use genetic::{
    Chromosome, Parameter, Preset, Recipe, RowCrossover, RowEvolution, RowGenes, TuneError, Tuned,
    Tuner,
};
pub use grid::Grid;
pub use logic::{
    Difficulty, Grade, Lesson, Link, RateError, Rating, Step, Steps, Technique, Tutor,
};
#[cfg(feature = "draw")]
pub use print::{
    Book, Booklet, Figure, Font, Handout, Length, Manuscript, Order, Paper, PrintError, Section,
};
#[cfg(feature = "draw")]
pub use race::{Race, Runner, Standing};
pub use read::{Puzzle, ReadError, Reader};
pub use shape::{Cell, Digit, Shape, Unit};
pub use solver::{Answer, Solver, solve};
pub use space::{Candidates, Sudoku};
