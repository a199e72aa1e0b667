//! State what must hold, as a [`Model`]; then pick the [`Method`], and ask a [`Solver`].
//!
//! ```
//! use quandary::Budget;
//! use quandary::constraint::{Method, Model, Solver};
//!
//! // Eight queens: the column of the queen in each row.
//! let mut model = Model::new();
//! let queens = model.ints(8, 0..8);
//! for slope in [-1, 0, 1] {
//!     model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row));
//! }
//! assert_eq!(Solver::new(&model, Method::Learning)?.count(&Budget::unlimited())?, 92);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A model is data, and knows no search. What each of its constraints means is defined by
//! [`Model::check`], which shares no code with the rest:
//!
//! ```text
//! Model ──┬── check ───────────────── Method::Enumeration
//!         ├── network of Booleans ─┬─ Method::Propagation, which is also a search::Space
//!         │                        └─ Method::Learning ─┐
//!         └── masks in vector lanes ────────────────────┴─ Method::Adaptive
//! ```

#[cfg(feature = "_vector")]
mod adaptive;
mod backend;
mod check;
mod enumeration;
mod kinds;
#[cfg(feature = "_vector")]
mod lanes;
mod learn;

mod model;
#[cfg(feature = "sudoku")]
mod narrowing;
mod network;
mod propagation;
mod questions;
mod solution;
mod solver;
mod sum;
mod variable;

pub use backend::Effort;
#[cfg(all(feature = "draw", feature = "sudoku"))]
pub(crate) use backend::Glimpse;
pub use kinds::Propagator;
pub use model::{Added, Model, ModelError};
#[cfg(feature = "sudoku")]
pub(crate) use narrowing::Narrowing;
pub use propagation::{Guess, Partial, Propagation};
pub use solution::Solution;
pub use solver::{Method, Solver, Uniqueness};
pub use sum::Sum;
pub use variable::{Lit, Var};
