//! The whole puzzles on one line, among identifiers, ratings and solutions.

use super::row::Row;
use super::symbols::{
    LONG, characters, fits_letters, is_blank, is_mostly_symbols, is_separator, is_symbol,
    size_with_area, tokens,
};
use super::{Found, Hints, cells};
use crate::sudoku::shape::DigitSet;
use crate::sudoku::{Grid, Shape};
use std::ops::Range;

/// The puzzles on a line, if any field is as long as one.
pub(super) fn read(number: usize, text: &str, hints: Hints) -> Option<Found> {
    let row = |cells| Row::new(number, text, cells);
    (text.len() > 16).then_some(())?;
    if let Some((cells, hints)) = tagged(text, hints) {
        return Some(vec![cells::whole(&row(cells), hints)]);
    } else if let Some((cells, erased)) = hodoku(text) {
        return Some(vec![cells::whole(&row(cells), hints).map(|grid| without(grid, &erased))]);
    }
    let hashed = || {
        let is_hashed = |field: &Range<usize>| {
            let field = &text[field.clone()];
            field.len() == 81 && field.trim_matches('#').contains('#') && has_strange_blanks(field)
        };
        text.contains("##").then_some(())?;
        tokens(text, is_separator).into_iter().find(is_hashed).map(|field| vec![field])
    };
    let fields = puzzle_fields(text).or_else(hashed)?;
    Some(
        fields
            .into_iter()
            .map(|field| cells::whole(&row(characters(text, field).collect()), hints))
            .collect(),
    )
}

/// Whether a comment is the tag that [`Grid`]'s `Display` adds when the cells alone would be misread.
pub(super) fn is_tag(comment: &[u8]) -> bool {
    comment.starts_with(b" # box=") || comment.starts_with(b" # alphabet=")
}

fn tagged(text: &str, mut hints: Hints) -> Option<(Vec<Range<usize>>, Hints)> {
    let (body, tag) = text.split_at(text.find(" # ")?);
    is_tag(tag.as_bytes()).then_some(())?;
    for (key, value) in tag.split_whitespace().filter_map(|word| word.split_once('=')) {
        match key {
            "box" => hints.shape = Some(value.parse().ok()?),
            "alphabet" => hints.alphabet = Some(value.parse().ok()?),
            _ => {}
        }
    }
    hints.size = hints.size.or(hints.shape.map(Shape::size));
    let words = tokens(body, char::is_whitespace);
    let is_spaced = size_with_area(words.len()).is_some();
    Some((
        if is_spaced {
            words
        } else {
            words.into_iter().flat_map(|word| characters(body, word)).collect()
        },
        hints,
    ))
}

/// A cell's index, and a candidate that has been struck out of it.
type Erasure = (usize, DigitSet);

/// HoDoKu's line for a game in progress. A `+` comes before each digit that was placed, and after a
/// colon come the candidates struck out, each as digit, row and column.
fn hodoku(text: &str) -> Option<(Vec<Range<usize>>, Vec<Erasure>)> {
    text.contains([':', '+']).then_some(())?;
    let is_grid = |field: &Range<usize>| {
        let symbols = text[field.clone()].chars().filter(|&c| c != '+');
        symbols.clone().count() == 81 && symbols.into_iter().all(is_symbol)
    };
    let field = tokens(text, |c| c != '+' && is_separator(c)).into_iter().find(is_grid)?;
    let erasure = |word: &str| match *word.as_bytes() {
        [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] => {
            Some((usize::from(9 * (row - b'1') + column - b'1'), 1 << (digit - b'1')))
        }
        _ => None,
    };
    let list = text[field.end..].strip_prefix(':').and_then(|rest| rest.split(':').next());
    let erased: Option<Vec<_>> = list.unwrap_or("").split_whitespace().map(erasure).collect();
    let erased = erased.unwrap_or_default();
    // One number after a plain puzzle is more likely its name.
    let is_hodokus = text[field.clone()].contains('+') || text.starts_with(':') || erased.len() > 1;
    let cells = characters(text, field).filter(|cell| &text[cell.clone()] != "+");
    is_hodokus.then(|| (cells.collect(), erased))
}

fn without(grid: Grid, erased: &[Erasure]) -> Grid {
    let mut marks = Vec::from_iter((0..81).map(|cell| grid.allowed(cell)));
    for &(cell, digit) in erased.iter().filter(|erasure| grid.values()[erasure.0] == 0) {
        marks[cell] &= !digit;
    }
    Grid::from_marks(grid.shape(), marks).with_alphabet(grid.alphabet())
}

/// Whether a field has a puzzle's length, and only digits and one other symbol, which may mean a blank.
fn has_strange_blanks(field: &str) -> bool {
    let mut others = field.chars().filter(|c| !c.is_ascii_digit());
    let blank = others.next();
    size_with_area(field.chars().count()).is_some()
        && field.contains(|c: char| c.is_ascii_digit())
        && others.all(|c| Some(c) == blank)
}

fn puzzle_fields(text: &str) -> Option<Vec<Range<usize>>> {
    let fields = tokens(text, |c| is_separator(c) || c == '#');
    let cells = |field: &Range<usize>| text[field.clone()].chars();
    let is_long = |field: &&Range<usize>| {
        let length = cells(field).count();
        let lettered = || fits_letters(cells(field), (length + 8).isqrt());
        length >= LONG
            && (is_mostly_symbols(cells(field))
                || length >= 2 * LONG
                    && (lettered() || has_strange_blanks(&text[(*field).clone()])))
    };
    let could_be_4x4 = |field: &&Range<usize>| {
        fields.len() > 1
            && cells(field).count() == 16
            && cells(field).all(|c| is_symbol(c) && !('5'..='9').contains(&c))
    };
    let mut candidates: Vec<_> =
        fields.iter().filter(|field| is_long(field) || could_be_4x4(field)).cloned().collect();
    let longest = candidates.iter().map(|field| cells(field).count()).max()?;
    candidates.retain(|field| cells(field).count() * 10 >= longest * 9);
    // A comment may quote another puzzle.
    let after_first = candidates[0].end;
    let comment = ["#", "//"].iter().filter_map(|mark| text[after_first..].find(mark)).min();
    let has_blank = |field: &Range<usize>| {
        let has_others = cells(field).any(|c| is_blank(c) || !c.is_ascii_alphanumeric());
        // Above 9×9 a `0` may be a value, and then is in each row once.
        let zeros = cells(field).filter(|&c| "0xX".contains(c)).count();
        has_others
            || zeros > 0
                && (longest <= 81 || zeros != longest.isqrt() && zeros != 2 * longest.isqrt())
    };
    let is_mask = |field: &Range<usize>| cells(field).all(|c| "01xX".contains(c) || is_blank(c));
    for is_better in [&has_blank as &dyn Fn(&Range<usize>) -> bool, &|field| !is_mask(field)] {
        if candidates.iter().any(is_better) {
            candidates.retain(is_better);
        }
    }
    let end = comment.map_or(text.len(), |at| after_first + at).max(candidates[0].end);
    candidates.retain(|field| field.end <= end);
    candidates.dedup_by_key(|field| &text[field.clone()]);
    Some(candidates)
}
