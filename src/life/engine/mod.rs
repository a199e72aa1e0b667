//! Running a pattern: three engines behind one interface.

mod bands;
mod edges;
mod field;
mod hashlife;
mod layout;
mod logic;
mod race;
mod reference;
mod square;
mod squares;
mod tiles;
mod universe;
mod weave;

pub(super) use square::Kernel;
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
    /// Whichever of the others pays, and it may change in the middle of a run.
    #[default]
    Auto,
    /// `torus.extend(rule)`: slow, and plainly right.
    Reference,
    /// Many cells in each vector instruction: for bounded grids, and for chaos on the plane.
    Dense,
    /// Remembers the future of every square: for patterns that repeat, to any generation.
    HashLife,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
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
