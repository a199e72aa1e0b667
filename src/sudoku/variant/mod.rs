//! Killers, jigsaws, thermometers and the rest, and a setter's tools for any Sudoku.
//!
//! A [`Variant`] is data: regions, givens and [`Clue`]s of each [`Kind`]. A [`Workbench`] states it as a
//! [`Model`](crate::constraint::Model) and answers questions about it, and a [`Generator`] makes new ones.
//!
//! ```
//! use quandary::sudoku::variant::{Answer, Variant, Workbench};
//!
//! let puzzle: Variant = r#"
//!     size = 4
//!     thermometer = ["r1c1 r1c2 r1c3 r1c4", "r3c2 r4c2"]
//!     killer = ["5: r2c1 r3c1", "5: r2c3 r3c3"]
//! "#.parse()?;
//! let Answer::Unique(solution) = Workbench::new().solve(&puzzle)? else { panic!("it is a proper puzzle") };
//! assert!(puzzle.is_solution(solution.values()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod clue;
pub(super) mod forms;
mod generate;
pub(super) mod kind;
mod puzzle;
pub(super) mod rules;
mod square;
mod stroke;
mod words;
mod workbench;

pub use clue::Clue;
pub use forms::{Form, WriteError};
pub use generate::{Generator, Style};
pub use kind::Kind;
pub use puzzle::Variant;
pub use rules::Board;
pub use square::Square;
pub use workbench::{Answer, Diagnosis, Part, Solutions, Suggestion, Workbench};
