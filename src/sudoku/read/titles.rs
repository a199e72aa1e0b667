//! Noticing a grid that was taken for titles, because its blanks are written in some unknown way.

use super::symbols::{is_separator, tokens};
use crate::sudoku::Shape;
use crate::{ParseError, Place};

/// The current run of equally wide title lines, each made of digits and one other symbol.
#[derive(Default)]
pub(super) struct Titles {
    first: Option<Place>,
    width: usize,
    lines: usize,
    digits: usize,
}

impl Titles {
    /// Takes the next title line, and gives an error if the run has become a square with four or more
    /// digits.
    pub(super) fn push(&mut self, number: usize, text: &str) -> Option<ParseError> {
        let words = tokens(text, is_separator);
        let mut cells = Vec::from_iter(words.iter().map(|word| &text[word.clone()]));
        if cells.len() < 4 {
            cells = cells.iter().flat_map(|word| word.matches(|_| true)).collect();
        }
        let is_digit =
            |cell: &&str| cell.len() == 1 && cell.starts_with(|c: char| c.is_ascii_digit());
        let mut others = cells.iter().filter(|cell| !is_digit(cell));
        let blank = others.next();
        if !others.all(|other| Some(other) == blank) {
            *self = Self::default();
            return None;
        } else if cells.len() != self.width || self.first.is_none() {
            let first = Some(Place::new(number, text, 0..text.len()));
            *self = Self { first, width: cells.len(), lines: 0, digits: 0 };
        }
        self.lines += 1;
        self.digits += cells.iter().filter(|cell| is_digit(cell)).count();
        let is_grid =
            self.lines == self.width && self.digits >= 4 && Shape::of_size(self.width).is_some();
        let place = self.first.take_if(|_| is_grid)?;
        let message = format!(
            "this looks like a grid, but `{:.20}` is not a digit or a blank",
            blank.unwrap_or(&"")
        );
        Some(ParseError::new(message).at(place).with_help("write each blank as `.` or `0`"))
    }
}
