//! What a character or a word of a file may be.

use crate::sudoku::Shape;
use crate::text::UNDECODED;
use std::ops::Range;

/// The symbols for a blank in any alphabet. `0` and `x` are blanks only where they are not values.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*' | '?' | '·' | '•' | '–' | '—' | '□')
}

/// How programs write a cell with nothing in it.
pub(super) fn is_blank_word(word: &str) -> bool {
    ["null", "none", "nil", "nan", "na", "undefined"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a character looks like a cell whatever the alphabet: a digit, a blank, `x` or an undecoded
/// byte.
pub(super) fn is_symbol(c: char) -> bool {
    c.is_numeric() || is_blank(c) || matches!(c, 'x' | 'X' | UNDECODED)
}

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || ",;:\"'“”[](){}+=/\u{feff}\u{200b}\u{1a}".contains(c)
}

pub(super) fn split(text: &str, at: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ends =
        text.match_indices(at).map(|(end, found)| (end, found.len())).chain([(text.len(), 0)]);
    ends.map(move |(end, skip)| std::mem::replace(&mut start, end + skip)..end)
}

pub(super) fn characters(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    text[span.clone()]
        .char_indices()
        .map(move |(at, c)| span.start + at..span.start + at + c.len_utf8())
}

pub(super) fn is_mostly_symbols(cells: impl Iterator<Item = char> + Clone) -> bool {
    cells.clone().filter(|&c| is_symbol(c)).count() * 5 >= cells.count() * 3
}

/// The size of the grid that has this many cells.
pub(super) fn size_with_area(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|size| size * size == cells && Shape::of_size(*size).is_some())
}

/// Whether every character could be a cell of a grid of this size that is written with letters.
pub(super) fn fits_letters(mut cells: impl Iterator<Item = char>, size: usize) -> bool {
    cells.all(|c| is_symbol(c) || c.to_digit(36).is_some_and(|value| (value as usize) < size + 10))
}

/// Whether a token could be the pencilmarks of one cell in a grid of this size.
pub(super) fn is_marks(token: &str, size: usize) -> bool {
    let marks = token.as_bytes();
    let in_range = |&mark: &u8| (b'1'..=b'9').contains(&mark) && usize::from(mark - b'0') <= size;
    marks.iter().all(in_range) && (1..marks.len()).all(|at| !marks[..at].contains(&marks[at]))
}

/// The stretches between separators that have something in them.
pub(super) fn tokens(text: &str, at: impl Fn(char) -> bool) -> Vec<Range<usize>> {
    split(text, at).filter(|token| !token.is_empty()).collect()
}

/// The length of the shortest field that is taken for a whole puzzle even if its length is wrong.
pub(super) const LONG: usize = 32;
