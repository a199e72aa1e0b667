//! A puzzle of either sort, and parsing a text that holds just one.

use super::{ReadError, Reader};
use crate::ParseError;
use crate::sudoku::Grid;
use crate::sudoku::variant::Variant;
use std::str::FromStr;

/// What [`Reader::next_puzzle`] finds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Puzzle {
    /// A grid, in any of its forms.
    Classic(Grid),
    /// A puzzle in f-puzzles' JSON, in a link or in TOML. It may yet [be classic](Variant::to_grid).
    Variant(Box<Variant>),
}

impl From<Puzzle> for Variant {
    fn from(puzzle: Puzzle) -> Self {
        match puzzle {
            Puzzle::Classic(grid) => Self::from(&grid),
            Puzzle::Variant(variant) => *variant,
        }
    }
}

/// A grid has no room for rules, nor for warnings that there may be some.
pub(super) fn classic(puzzle: Puzzle) -> Result<Grid, ParseError> {
    match puzzle {
        Puzzle::Classic(grid) => Ok(grid),
        Puzzle::Variant(variant) => match variant.warnings().into_iter().next() {
            Some(warning) => Err(ParseError::new(warning)),
            None => variant
                .to_grid()
                .ok_or(ParseError::new("expected a classic puzzle, found a variant")),
        },
    }
}

/// The puzzle of a text that holds exactly one.
fn only(text: &str) -> Result<Puzzle, ParseError> {
    let mut reader = Reader::new(text.as_bytes());
    match (reader.next_puzzle(), reader.next_puzzle()) {
        (Some(Ok(puzzle)), None) => Ok(puzzle),
        (Some(Err(ReadError::Invalid(error) | ReadError::Refused(error))), _)
        | (_, Some(Err(ReadError::Invalid(error) | ReadError::Refused(error)))) => Err(error),
        _ => Err(ParseError::new("expected one puzzle, found several")),
    }
}

impl FromStr for Grid {
    type Err = ParseError;

    /// Reads text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        classic(only(text)?)
    }
}

impl FromStr for Variant {
    type Err = ParseError;

    /// Reads text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        only(text).map(Self::from)
    }
}
