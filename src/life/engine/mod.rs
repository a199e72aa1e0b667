//! Running a pattern: several engines behind one interface.
//!
//! | Folder | Is | Suits |
//! |---|---|---|
//! | [`kernel`] | The rule as vector instructions | The four below |
//! | [`bounded`] | An array of bits | A bounded grid |
//! | [`tiles`] | Small squares that sleep while nothing near them changes | Chaos on the plane |
//! | [`hashlife`] | A quadtree that remembers what each square becomes | Whatever repeats |
//! | [`dish`] | A small array, with windows that follow what is changing | The census, in Life |
//!
//! A [`Universe`] keeps the cells in its [`storage`], asks the [`policy`] which engine to use, and gives
//! that engine a [`task`]. All are tested against the [`reference`](mod@reference).

mod bounded;
mod dish;
mod hashlife;
mod kernel;
mod policy;
mod reference;
mod storage;
mod task;
mod tiles;
mod universe;

pub(super) use dish::{Dish, Piece, Spilt};
pub(super) use kernel::Kernel;
pub(super) use tiles::Tiles;
pub use universe::Universe;

use super::cells::Cells;
use super::{Rect, Topology};
use crate::Natural;
use std::fmt;

/// A way of running a pattern. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever of the others is faster, and it may change in the middle of a run.
    #[default]
    Auto,
    /// `torus.extend(rule)`: slow, and plainly right.
    Reference,
    /// Many cells in each vector instruction: for bounded grids, and for chaos on the plane.
    Dense,
    /// Remembers what every square becomes: for patterns that repeat, to any generation.
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Reference => "reference",
            Self::Dense => "dense",
            Self::HashLife => "hashlife",
        })
    }
}

impl std::str::FromStr for Engine {
    type Err = crate::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        crate::text::named(name, &[Self::Auto, Self::Reference, Self::Dense, Self::HashLife])
    }
}

/// As much of the grid as the cells can use in some generations: all of a side that is bounded.
/// `None` if there are no cells.
fn window(cells: &Cells, topology: Topology, generations: i128) -> Option<Rect> {
    let (mut window, grid) = (cells.rect()?.grown(generations), topology.extent());
    let [has_sides, has_ends] = topology.is_bounded();
    if has_sides {
        (window.left, window.right) = (grid.left, grid.right);
    }
    if has_ends {
        (window.top, window.bottom) = (grid.top, grid.bottom);
    }
    Some(window)
}

/// A number of equal steps, no more than `most`, that cover about this many generations, and the
/// length of each. That is a power of two, which suits HashLife.
///
/// ```
/// let (steps, length) = quandary::life::equal_steps(&1000.into(), 300);
/// assert!(steps == 250 && length == 4);
/// ```
pub fn equal_steps(generations: &Natural, most: u64) -> (u64, Natural) {
    let (mut count, mut length) = (generations.clone(), Natural::from(1));
    while count > most.into() {
        (count, length) = (count.divided_by(2), &length + &length);
    }
    (count.to_u64().unwrap_or(most), length)
}
