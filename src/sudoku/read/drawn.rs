//! Rows that are laid out for people to read: with spaces for blanks, or with highlighted pencilmarks.

use super::symbols::{characters, is_bar, is_blank, is_marks, split, tokens};
use crate::sudoku::Shape;
use std::ops::Range;

/// The cells of a row whose boxes are parted by bars and whose blanks are spaces, as in
/// `| 6 2   |       |     1 |`. Each symbol's column shows which cell it is in.
pub(super) fn spaced(text: &str) -> Option<Vec<Range<usize>>> {
    let mut boxes: Vec<_> = split(text, is_bar).collect();
    let is_framed = boxes.len() > 3
        && text[boxes[0].clone()].trim().is_empty()
        && text.trim_end().ends_with(is_bar);
    let fits = |c: char| {
        c == ' '
            || is_bar(c)
            || c != '0' && (c.is_ascii_digit() || c.is_ascii_uppercase() && c != 'X')
    };
    (boxes.len() >= 3 && text.trim_end().chars().all(fits)).then_some(())?;
    let width = boxes[1].len();
    if is_framed {
        boxes = boxes[1..boxes.len() - 1].to_vec();
    }
    let (count, last) = (boxes.len(), boxes.len() - 1);
    let is_even = |(at, part): (usize, &Range<usize>)| {
        part.len() == width || !is_framed && (at == 0 || at == last)
    };
    (count <= 5 && boxes.iter().enumerate().all(is_even)).then_some(())?;
    let across =
        [count, 3, 2, 4].into_iter().filter(|across| Shape::of_size(across * count).is_some());
    // A layout is three numbers: the cells across a box, the characters from one cell to the next,
    // and the offset of a box's first cell.
    let layouts = across.flat_map(|across| {
        let widths = [
            (2 * across + 1, 2, 1),
            (2 * across - 1, 2, 0),
            (2 * across, 2, 0),
            (2 * across, 2, 1),
            (3 * across, 3, 1),
            (across, 1, 0),
            (across + 2, 1, 1),
        ];
        widths
            .into_iter()
            .filter(move |layout| layout.0 == width)
            .map(move |(_, pitch, first)| (across, pitch, first))
    });
    let symbols = text.chars().filter(char::is_ascii_alphanumeric).count();
    let laid_out = |(across, pitch, first): (usize, usize, usize)| {
        let cell = |at: usize, part: &Range<usize>, column: usize| {
            // An unframed row's first box is measured from its bar.
            let start = if at == 0 {
                (part.end + column).checked_sub(width)
            } else {
                Some(part.start + column)
            };
            let start = start.unwrap_or(0).clamp(part.start, part.end);
            let is_filled = start < part.end && text.as_bytes()[start].is_ascii_alphanumeric();
            start..start + usize::from(is_filled)
        };
        let cells = boxes
            .iter()
            .enumerate()
            .flat_map(|(at, part)| (0..across).map(move |n| cell(at, part, first + n * pitch)));
        let cells: Vec<_> = cells.collect();
        (cells.iter().filter(|cell| !cell.is_empty()).count() == symbols).then_some(cells)
    };
    let fitting: Vec<_> = layouts.filter_map(laid_out).collect();
    let has_blank = |cells: &Vec<Range<usize>>| cells.iter().any(Range::is_empty);
    fitting.iter().all(has_blank).then(|| fitting.into_iter().next())?
}

/// The cells of a line of 81 digits and spaces.
pub(super) fn spaced_line(text: &str) -> Option<Vec<Range<usize>>> {
    let fits = text.len() == 81
        && text.contains("  ")
        && text.chars().all(|c| matches!(c, '1'..='9' | ' '));
    let cell = |at: Range<usize>| if &text[at.clone()] == " " { at.start..at.start } else { at };
    (fits && text.matches(char::is_numeric).count() > 9)
        .then(|| characters(text, 0..81).map(cell).collect())
}

/// The cells of a row of pencilmarks with some highlighted by signs, as forums and `explain` write
/// them: `| *125 3-4 [9] |`. The signs are all ignored: the 4 of `3-4` still counts as a pencilmark.
pub(super) fn annotated(text: &str, from: usize) -> Option<Vec<Range<usize>>> {
    const SIGNS: &str = "#*-+^@~%&$'?<>[](){}";
    let body = &text[from..];
    let cells = tokens(body, |c| c.is_whitespace() || is_bar(c));
    let (size, words) = (cells.len(), || cells.iter().map(|cell| &body[cell.clone()]));
    // Forums also label the cells of a chain with letters, as in `a12`.
    let is_sign = |c: char| {
        SIGNS.contains(c) || c.is_ascii_alphabetic() && size == 9 && body.contains(is_bar)
    };
    let is_cell = |word: &str| {
        let digits = word.replace(is_sign, "");
        !digits.is_empty()
            && is_marks(&digits, size)
            && word.matches(char::is_alphabetic).count() <= 2
    };
    let are_rows = words().all(|word| word.len() == size) && body.contains(is_blank);
    let has_marks = words().any(|word| word.matches(char::is_numeric).count() > 1);
    let is_pointed = words().any(|word| word.len() > 1 && word.contains(['*', '-', '#', '^', '@']));
    let fits = size <= 9
        && Shape::of_size(size).is_some()
        && !are_rows
        && (has_marks || is_pointed && body.contains(is_bar));
    (fits && body.contains(is_sign) && words().all(is_cell))
        .then(|| cells.iter().map(|cell| from + cell.start..from + cell.end).collect())
}
