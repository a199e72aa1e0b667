//! Puzzles and search: describe the choices once, then pick the strategy.
//!
//! The core is [`search`], for moves and choices, and [`constraint`], for rules that an answer must
//! keep. Each puzzle is a module behind a feature of the same name, stated first in plain code on the
//! core and then, where speed matters, by a tuned engine that tests hold equal to it. Without default
//! features only the core is built. The `draw` feature adds booklets, pictures and plots. `vectors` lets a model be
//! searched in vector lanes. The `serde` feature lets the data types be stored, and checks them as they are read.
//!
//! ```
//! use quandary::search::Choices;
//!
//! // Every right triangle with whole sides up to 13.
//! let triangles = Choices::new(|choices| {
//!     let c = choices.choose(1..=13)?;
//!     let b = choices.choose(1..c)?;
//!     let a = choices.choose(1..b)?;
//!     choices.guard(a * a + b * b == c * c)?;
//!     Ok([a, b, c])
//! });
//! assert_eq!(triangles.collect()?, [[3, 4, 5], [6, 8, 10], [5, 12, 13]]);
//! # Ok::<(), quandary::search::ChoiceError>(())
//! ```
//!
//! The library never prints, exits or installs a signal handler. Anything that can run long takes
//! a [`Budget`]: a value that can be resumed is given one for each run, and a solver or a generator
//! keeps one for all its calls.

#![warn(missing_debug_implementations)]

#[cfg(feature = "alphametic")]
pub mod alphametic;
mod bits;
mod budget;
mod clock;
pub mod comonad;
pub mod constraint;
mod draft;
pub mod evolve;
#[cfg(feature = "life")]
pub mod life;
mod numbers;
mod opaque;
pub mod parallel;
#[cfg(feature = "draw")]
pub mod plot;
#[cfg(feature = "river")]
pub mod river;
pub mod search;
mod split_mix;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "sudoku")]
pub mod sudoku;
#[cfg(all(feature = "draw", any(feature = "river", feature = "sudoku")))]
mod svg;
#[cfg(feature = "_text")]
#[cfg_attr(
    not(any(feature = "alphametic", feature = "life", feature = "river", feature = "sudoku")),
    allow(dead_code, reason = "`vectors` alone parses only the name of a level")
)]
mod text;
#[cfg(feature = "_vector")]
mod vector;

pub use budget::{Budget, Stop};
pub use draft::Draft;
pub use numbers::{Fraction, Natural, ParseFractionError, ParseNaturalError};
#[cfg(feature = "_text")]
pub use text::{ParseError, Place, decode};
#[cfg(feature = "_vector")]
pub use vector::VectorLevel;

/// Runs the Rust shown in the manual.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/books.md")]
#[doc = include_str!("../docs/choices.md")]
#[doc = include_str!("../docs/comonads.md")]
#[doc = include_str!("../docs/constraints.md")]
#[doc = include_str!("../docs/evolve.md")]
#[doc = include_str!("../docs/life.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../docs/serde.md")]
#[doc = include_str!("../docs/setting.md")]
#[doc = include_str!("../docs/sudoku.md")]
#[doc = include_str!("../docs/teaching.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/variants.md")]
struct Manual;
