//! River crossings: one model for wolf, goat and cabbage and all their relatives.
//!
//! A [`Puzzle`] says who is to cross, what the boat carries and who may not be together. It is read
//! from TOML, or made from your own type and a "who eats whom" relation. Its [`River`] is a
//! [`Space`](crate::search::Space), which any strategy can search.
//!
//! ```
//! use quandary::Budget;
//! use quandary::river::Puzzle;
//! use quandary::search::AllOptimal;
//!
//! #[derive(Debug, PartialEq)]
//! enum Who { Farmer, Fox, Goose, Beans }
//! use Who::*;
//!
//! let eats = |a: &Who, b: &Who| matches!((a, b), (Fox, Goose) | (Goose, Beans));
//! let puzzle = Puzzle::ferry(Farmer, [Fox, Goose, Beans], eats);
//! let river = puzzle.river()?;
//! let mut search = AllOptimal::new(&river);
//! let routes = search.run(&Budget::unlimited()).into_result()?.expect("it can be done");
//! assert_eq!((routes.cost(), routes.paths().count()), (7, 2));
//!
//! let first_crossing = routes.paths().next().unwrap().moves()[0];
//! assert!(river.load(first_crossing).eq([(&Farmer, 1), (&Goose, 1)]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod built_in;
mod check;
mod crowd;
mod game;
mod moves;
#[cfg(feature = "draw")]
mod picture;
mod puzzle;
mod read;
mod space;
#[cfg(feature = "serde")]
mod stored;

pub use built_in::built_in;
pub use check::Verdict;
pub use game::Game;
pub use puzzle::Puzzle;
pub use space::{Crossing, Position, River, RiverError};
