//! The forms in which a variant is kept. A [`Reader`](crate::sudoku::Reader) finds them in a stream.

mod extras;
pub(in crate::sudoku) mod json;
pub(in crate::sudoku) mod link;
pub(in crate::sudoku) mod toml;

pub(super) use extras::Extras;

use super::Variant;
use super::puzzle::SIZES;

/// A way to write a [`Variant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Form {
    /// A classic puzzle's line, which has no room for a title.
    Line,
    /// The JSON of f-puzzles, on one line.
    Json,
    /// A link that opens it in f-puzzles.
    Link,
    /// A link that opens it in SudokuPad.
    SudokuPad,
    /// Our TOML, which a person can edit.
    Toml,
}

/// Why a puzzle cannot be written in some form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// It is a variant, and a line would lose its rules.
    #[error("a line holds only a classic puzzle, and would lose this one's rules")]
    NotClassic,
    /// It is larger than 16×16, and so can only be a line.
    #[error("a puzzle larger than 16×16 can be written only as a line")]
    TooLarge,
}

impl Variant {
    /// The puzzle as text, with no final line break. Every form but a line keeps the drawings, the notes and the
    /// unknown fields that it was read with.
    ///
    /// # Errors
    /// If the form cannot hold it.
    pub fn write(&self, form: Form) -> Result<String, WriteError> {
        let payload = || link::pack(&json::write(self, self.missing_drawings()));
        Ok(match form {
            Form::Line => self.to_grid().ok_or(WriteError::NotClassic)?.to_string(),
            _ if !SIZES.contains(&self.size()) => return Err(WriteError::TooLarge),
            Form::Json => json::write(self, Vec::new()),
            Form::Link => format!("https://www.f-puzzles.com/?load={}", payload()),
            Form::SudokuPad => format!("https://sudokupad.app/fpuzzles{}", payload()),
            Form::Toml => toml::write(self),
        })
    }
}
