//! The patterns that givens can make.

use crate::ParseError;
use crate::evolve::Random;
use crate::text::named;
use std::fmt;
use std::str::FromStr;

/// A motion that takes the givens' cells onto one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// Givens may be anywhere.
    #[default]
    None,
    /// A quarter turn.
    Rotate90,
    /// A half turn, as in most newspapers.
    Rotate180,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// Across the diagonal from the top left.
    Diagonal,
    /// Across the diagonal from the top right.
    AntiDiagonal,
    /// For each puzzle, any of the others but `None`.
    Random,
}

impl Symmetry {
    const ALL: [Self; 8] = {
        use Symmetry::*;
        [None, Rotate90, Rotate180, Mirror, Flip, Diagonal, AntiDiagonal, Random]
    };

    /// The symmetry for one puzzle: `Random` picks one, and the others stay as they are.
    pub(in crate::sudoku) fn settle(self, random: &mut Random) -> Self {
        if self == Self::Random { Self::ALL[1 + random.below(6)] } else { self }
    }

    /// The most cells in an orbit.
    pub(super) fn order(self) -> usize {
        match self {
            Self::None => 1,
            Self::Rotate90 | Self::Random => 4,
            _ => 2,
        }
    }

    /// A cell, followed by its images under the symmetry.
    pub(in crate::sudoku) fn orbit(
        self,
        size: usize,
        cell: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(cell), move |&from| {
            let (row, column, last) = (from / size, from % size, size - 1);
            let (row, column) = match self {
                Self::None | Self::Random => return None,
                Self::Rotate90 => (column, last - row),
                Self::Rotate180 => (last - row, last - column),
                Self::Mirror => (row, last - column),
                Self::Flip => (last - row, column),
                Self::Diagonal => (column, row),
                Self::AntiDiagonal => (last - column, last - row),
            };
            Some(row * size + column).filter(|&next| next != cell)
        })
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Symmetry {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        named(name, &Self::ALL)
    }
}
