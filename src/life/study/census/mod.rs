//! Running soups by the million, and counting what they leave.
//!
//! ```text
//! soups ── quick: on a dish, in Conway's Life ─────────┬── tally ── file ── merge
//!            └── patient: on tiles, in any rule ───────┤
//!                  └── linear: codes for what grows ───┘
//! ```
//!
//! The [`surveyor`] runs that on threads, and has the [`lifespan`] of the longest-lived soups worked out.

mod file;
mod flight;
mod lifespan;
mod linear;
mod merge;
mod patient;
mod quick;
mod soups;
mod surveyor;
mod tally;
#[cfg(test)]
mod tests;

pub use file::{CensusFile, CensusFileError};
pub use merge::{MergeError, Merger};
pub use soups::Soups;
pub use surveyor::{CensusError, Surveyor};
pub use tally::{Census, Lifespan, Sightings};
