//! The names of rows and columns, which may look just like cells.

use super::row::Row;
use super::symbols::{is_bar, is_separator, split};
use crate::sudoku::Shape;

/// Whether some symbols count up, as 1, 2, 3 and A, B, C do. Rows lettered to J leave out I.
fn counts_up<'a>(symbols: impl Iterator<Item = &'a str>) -> bool {
    let value = |symbol: &str| match symbol.parse::<u8>() {
        Ok(number) => Some(number),
        Err(_) => u8::from_str_radix(symbol, 36).ok().filter(|_| symbol.len() == 1),
    };
    let values: Option<Vec<u8>> = symbols.map(value).collect();
    let follows = |pair: &[u8]| pair[0].checked_add(1) == Some(pair[1]) || pair == [17, 19];
    values.is_some_and(|values| values.len() > 1 && values.windows(2).all(follows))
}

/// Whether a row could be the labels of the columns.
pub(super) fn is_heading(row: &Row) -> bool {
    counts_up(row.symbols())
}

/// Whether a row could be the column labels of a grid with row labels, perhaps after a corner cell.
fn is_wide_heading(row: &Row, size: usize) -> bool {
    let skipping = |corner| {
        row.cells.len() >= size + corner && counts_up(row.symbols().skip(corner).take(size))
    };
    skipping(0) || skipping(1)
}

/// If every row of the grid at `first` has a label, removes those labels and any column labels.
pub(super) fn remove(rows: &mut Vec<Row>, first: usize) {
    let at = |start: usize, (left, right): (usize, usize)| {
        let width = rows.get(start)?.cells.len();
        let size =
            width.checked_sub(left + right).filter(|&size| Shape::of_size(size).is_some())?;
        let grid = rows
            .get(start..start + size)
            .filter(|grid| grid.iter().all(|row| row.cells.len() == width))?;
        let labels = |column| grid.iter().map(move |row| row.symbol(column));
        let has_labels = |column| {
            ["0", "1", "A", "a"].contains(&grid[0].symbol(column)) && counts_up(labels(column))
        };
        // On the right there may be the same labels again, or the empty field after a last separator.
        let column = if left == 1 { 0 } else { width - 1 };
        let is_labelled = has_labels(column)
            && (right == 0 || has_labels(width - 1) || labels(width - 1).all(str::is_empty));
        // The labels must stop where the grid does. Otherwise these rows may be part of a larger grid
        // whose first column happens to count up.
        let next = rows.get(start + size).filter(|next| next.cells.len() == width);
        let is_bounded = if start > first {
            let goes_on = |next: &Row| {
                counts_up([&grid[size - 1], next].map(|row| row.symbol(column)).into_iter())
            };
            is_wide_heading(&rows[first], size)
                && !next.is_some_and(goes_on)
                && (left == 1 || rows[first].cells.len() < width)
        } else {
            next.is_none_or(|next| {
                next.symbol(column) == grid[0].symbol(column)
                    || next.after_gap && !grid[size - 1].after_gap
            })
        };
        (is_labelled && is_bounded).then_some((start, size, left))
    };
    let sides = [(1, 1), (1, 0), (0, 1)];
    let mut found =
        [first + 1, first].into_iter().flat_map(|start| sides.map(|sides| at(start, sides)));
    let Some((start, size, left)) = found.find_map(|found| found) else { return };
    for row in &mut rows[start..start + size] {
        row.cells = row.cells[left..left + size].to_vec();
    }
    let is_footer = |row: &Row| row.cells.len() == size && is_heading(row);
    if rows.get(start + size).is_some_and(is_footer) {
        rows.remove(start + size);
    }
    if let Some(next) = rows.get_mut(start + size) {
        next.after_gap = true;
    }
    rows.drain(first..start);
}

/// The length of a prefix that cannot be a cell: `r1`, `Row 1:`, `board = `, `array(`, a forum's `>`
/// or `[code]`, or a short label left of a frame, such as the `A` of `A | 1 2 3 | 4 5 6 | 7 8 9 |`.
pub(super) fn prefix(text: &str) -> usize {
    let start = text.trim_start();
    let numbered = ["row", "r"].iter().find_map(|word| {
        let (name, rest) = start.split_at_checked(word.len())?;
        let rest = if word.len() > 1 { rest.trim_start() } else { rest };
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_label =
            name.eq_ignore_ascii_case(word) && (1..=2).contains(&(rest.len() - after.len()));
        (is_label && after.starts_with(is_separator))
            .then(|| after.strip_prefix([':', ',', ';', '\t']).unwrap_or(after))
    });
    let assigned = || {
        let (name, value) = text.split_once('=')?;
        (name.contains(char::is_alphabetic) && !name.contains(',')).then_some(())?;
        // A string that goes on to the next line.
        let continued =
            || value.find("\"\"\"").or(value.find('"').filter(|_| value.ends_with('+')));
        value.find(['[', '{']).or_else(continued).map(|at| &value[at..])
    };
    let called = || {
        let rest = start.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
        rest.strip_prefix('(').filter(|rest| rest.starts_with("[["))
    };
    let framed = || {
        let parts: Vec<_> = split(text, is_bar).collect();
        let [label, inner @ .., last] = &parts[..] else { return None };
        let is_framed = inner.len() > 1
            && inner.iter().all(|part| part.len() > 4)
            && text[last.clone()].trim().is_empty();
        (is_framed && (1..=2).contains(&text[label.clone()].trim().len()))
            .then(|| &text[label.end..])
    };
    let quoted = || {
        start
            .strip_prefix("[code]")
            .or(start.strip_prefix('>').map(|rest| rest.trim_start_matches(['>', ' '])))
    };
    numbered
        .or_else(quoted)
        .or_else(called)
        .or_else(assigned)
        .or_else(framed)
        .map_or(0, |rest| text.len() - rest.len())
}

/// Where a line's cells must end: at a comment, a forum's `[/code]`, or NumPy's `dtype`.
pub(super) fn suffix(text: &str) -> usize {
    let starts = |&at: &usize| {
        let rest = &text.as_bytes()[at..];
        [&b"#"[..], b"//", b"[/", b"dtype"].iter().any(|mark| rest.starts_with(mark))
    };
    let is_initial = |&at: &usize| matches!(text.as_bytes()[at], b'#' | b'/' | b'[' | b'd');
    (0..text.len()).filter(is_initial).find(starts).unwrap_or(text.len())
}

/// Whether a line is `c1 c2 c3` or `col0,col1,col2` and so on, perhaps after a name for the corner.
pub(super) fn names_columns(text: &str) -> bool {
    let names = text.split(is_separator).filter(|name| !name.is_empty());
    let numbers = names.map(|name| {
        let number = name.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
        if number.len() < name.len() && name.starts_with(['c', 'C']) { number } else { "" }
    });
    let numbers = Vec::from_iter(numbers);
    numbers.len() >= 4 && counts_up(numbers[1..].iter().copied())
}
