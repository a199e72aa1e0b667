//! The rule as vector instructions, which all the tuned engines share.
//!
//! Each bit of a word is a cell, and a generation is worked out for all of them at once by logic gates.
//! This is *bit slicing*: counting neighbours with full adders is the usual way to run Life on words.
//!
//! ```text
//! for each row:                                    (Row::new)
//!     west, centre, east = the row moved by one cell, by none, and by one the other way
//!     triple = west + centre + east      a two-bit sum for each cell, in two words
//! for each two rows:                               (Logic::next)
//!     six = the sum of their triples
//!     for each of the two:
//!         nine = six + the triple of the row on its other side
//!         next = nine is 3, or nine is 4 and centre is alive
//! ```
//!
//! That is Life's own circuit. Any other rule is compiled to a decision diagram; both are in [`logic`].
//!
//! Tiles and HashLife need one operation built on it. Given a *square* of four 16×16 *leaves*, it
//! gives the middle 16×16 some generations later:
//!
//! ```text
//! repeat up to 8 times:
//!     replace each row with its next generation     one more cell at each edge is now wrong
//! return the middle leaf                            which is 8 cells from every edge
//! ```
//!
//! [`square`] does this for one square and [`batch`] for many. The bounded engine runs the same logic
//! over whole rows.
//!
//! **Invariant:** a square never runs for more than [`REACH`] generations.

mod batch;
pub(super) mod logic;
mod square;

use crate::VectorLevel;
use crate::life::Rule;
use fearless_simd::Level;
use logic::Circuit;

/// The most generations that a square can run: the distance from its middle leaf to its edge.
pub(super) const REACH: u32 = 8;

/// A rule, compiled, and the vector level at which to run it.
#[derive(Clone)]
pub(in crate::life) struct Kernel {
    circuit: Circuit,
    /// With rows and columns exchanged, for a loop that lines up a column as its [`Row`](logic::Row).
    pub(super) transposed: Circuit,
    /// Whether odd generations have a rule of their own, as in the emulation of most rules with B0.
    pub(super) strobes: bool,
    pub(super) level: Level,
}

impl Kernel {
    pub(in crate::life) fn new(rule: Rule) -> Self {
        let [even, odd] = rule.phases();
        Self {
            circuit: Circuit::new(rule),
            transposed: Circuit::new(rule.transposed()),
            strobes: even != odd,
            level: VectorLevel::current().proof(),
        }
    }
}
