//! Puzzles on paper and on screen: a [`Booklet`], one grid as a [`Figure`], or a lesson as a [`Handout`].
//!
//! Each puts grids and words on [`sheet`]s, which know no file format. [`write`] makes PDF, PNG or SVG of those.

mod book;
mod canvas;
mod clues;
mod figure;
mod game;
mod grid;
mod paper;
mod prose;
mod sheet;
mod steps;
mod write;

pub use book::{Book, Booklet, Manuscript, Order, Section};
pub use figure::Figure;
pub use paper::{Length, Paper};
pub use steps::Handout;
pub use write::Font;

use super::variant::{Square, Variant, Workbench};
use super::{GenerateError, RateError};
use crate::{Budget, Stop};

const LONGEST_TITLE: usize = 100;

/// Why something cannot be printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// A text has a character that cannot be shown.
    #[error(
        "`{}` has `{}` (U+{:04X}), which the font cannot show",
        prose::tidy(text), prose::tidy(&character.to_string()), u32::from(*character)
    )]
    Character {
        /// The character.
        character: char,
        /// The text.
        text: String,
    },
    /// A title or a name is too long.
    #[error("a title may have at most {LONGEST_TITLE} characters")]
    LongTitle,
    /// A font cannot be read or embedded, for this reason.
    #[error("the font cannot be used: {0}")]
    Font(String),
    /// The pages are too small or too large.
    #[error(
        "each side of a page must be from 75 to 1,200 mm, and a gutter must leave 65 mm of its width"
    )]
    Paper,
    /// A booklet was given no puzzles.
    #[error("a booklet needs at least one puzzle")]
    NoPuzzles,
    /// These puzzles, numbered from 1 as they were given, have no solution or several.
    #[error("{}", improper(.0))]
    Improper(Vec<(usize, RateError)>),
    /// The puzzles that a section of a [`Book`] asks for could not be made. It is numbered from 1.
    #[error("section {0}: {1}")]
    Section(usize, GenerateError),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

fn improper(faults: &[(usize, RateError)]) -> String {
    const NAMED: usize = 20;
    let named =
        faults.iter().take(NAMED).map(|(number, reason)| format!("number {number}: {reason}"));
    let rest = (faults.len() > NAMED).then(|| format!("and {} more", faults.len() - NAMED));
    Vec::from_iter(named.chain(rest)).join("; ")
}

fn only_solution(puzzle: &Variant, budget: &Budget) -> Result<Result<Square, RateError>, Stop> {
    Workbench::new().budget(budget.clone()).only_solution(puzzle)
}
