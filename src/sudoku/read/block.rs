//! Gathering rows into grids.
//!
//! A *gap* is a blank line, a comment or a *rule*, which is a drawn line such as `---+---`. A
//! *paragraph* is the rows between two gaps. A *void* row has only empty fields, or dashes and the
//! like.
//!
//! A gap may separate two grids or two bands of one grid, and a void row may be a gap or a row of
//! blank cells. So rows wait here until enough of what follows them is known. A grid must end where a
//! paragraph does, or else be followed by whole grids: a grid that lacks a row never takes one from
//! the next grid.

use super::labels::{self, is_heading};
use super::row::Row;
use super::symbols::{is_blank, is_blank_word};
use super::{Found, Hints, cells};
use crate::ParseError;
use crate::sudoku::Shape;
use crate::text::UNDECODED;

#[derive(Default)]
pub(super) struct Block {
    rows: Vec<Row>,
    gap: bool,
}

impl Block {
    /// With this many rows waiting, the first grid among them can be judged.
    const LOOKAHEAD: usize = 4 * Shape::MAX_SIZE;

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn push(&mut self, mut row: Row, hints: Hints) -> Found {
        row.after_gap = std::mem::take(&mut self.gap);
        self.rows.push(row);
        self.settle(Self::LOOKAHEAD, hints)
    }

    /// A gap after exactly one grid ends it, so that a typed puzzle is answered at once.
    pub(super) fn gap(&mut self, hints: Hints) -> Found {
        self.gap = true;
        let is_full = |row: &Row| row.cells.len() == self.rows.len() && !is_void(row);
        if self.rows.iter().all(is_full) { self.end(hints) } else { Vec::new() }
    }

    pub(super) fn end(&mut self, hints: Hints) -> Found {
        self.settle(0, hints)
    }

    fn settle(&mut self, keep: usize, hints: Hints) -> Found {
        let mut found = Vec::new();
        if self.rows.len() > keep {
            self.drop_rules();
        }
        while self.rows.len() > keep {
            let used = self.take_front(keep == 0, hints, &mut found);
            self.rows.drain(..used);
        }
        found
    }

    /// Turns the lines that only looked like rows into gaps. These are:
    /// - dashes, or spaces between bars, unless another row as wide uses that symbol for a blank;
    /// - a lone symbol, unless the tab-separated rows differ in width, as when trailing tabs are
    ///   stripped;
    /// - a line that is not UTF-8, unless at least two rows of its width have digits.
    fn drop_rules(&mut self) {
        let tabbed =
            self.rows.iter().filter(|row| row.delimiter == Some('\t') && row.cells.len() > 1);
        let is_ragged =
            tabbed.clone().zip(tabbed.skip(1)).any(|(a, b)| a.cells.len() != b.cells.len());
        let is_rule = |row: &Row| {
            let dash = row.symbol(0);
            let shares_it = |other: &Row| {
                !is_void(other)
                    && other.cells.len() == row.cells.len()
                    && other.symbols().any(|s| s == dash)
            };
            let is_drawn = !dash.is_empty() || row.delimiter == Some('|');
            let alike = || self.rows.iter().filter(|other| other.cells.len() == row.cells.len());
            let has_digits = |row: &Row| row.text().contains(|c: char| c.is_ascii_digit());
            row.cells.len() == 1 && !is_ragged
                || !row.text().is_ascii()
                    && row.text().contains(UNDECODED)
                    && alike().filter(|row| has_digits(row)).count() < 2
                || is_void(row) && is_drawn && !self.rows.iter().any(shares_it)
        };
        let rules: Vec<bool> = self.rows.iter().map(is_rule).collect();
        let (mut rules, mut gap) = (rules.into_iter(), false);
        self.rows.retain_mut(|row| {
            row.after_gap |= gap;
            gap = rules.next() == Some(true);
            !gap
        });
    }

    /// Reads the first rows as a grid, one-line puzzles, a heading or an error, and returns how many
    /// it used.
    fn take_front(&mut self, ended: bool, hints: Hints, found: &mut Found) -> usize {
        let Some(first) = self.rows.iter().position(|row| !is_void(row)) else {
            return self.rows.len();
        };
        labels::remove(&mut self.rows, first);
        let paragraph = self.paragraph_end(first);
        square_up(&mut self.rows[..paragraph], first);
        let rows = &self.rows[..];
        let size = usual_width(&rows[first..]);

        if size == 16 && hints.size != Some(16) {
            let lines = &rows
                [first..first + rows[first..].iter().take_while(|row| could_be_4x4(row)).count()];
            if lines.len() == 16
                && hints.size.is_none()
                && lines.iter().all(|row| row.cells.len() == 16)
            {
                let error =
                    ParseError::new("these 16 lines could be sixteen 4×4 puzzles, or one 16×16");
                found.push(Err(error
                    .at(lines[0].place())
                    .with_help("say which with `--size 4` or `--size 16`")));
                return first + 16;
            }
            let in_large_grid = lines.len() < 16
                && rows[first..].iter().take(16).filter(|row| !could_be_4x4(row)).count() > 3;
            if hints.size == Some(4) || !lines.is_empty() && !in_large_grid {
                let lines = if lines.is_empty() { &rows[first..=first] } else { lines };
                // Leaves enough lines waiting that the last 16 of a long file are not taken for one
                // 16×16.
                let count = if ended { lines.len() } else { lines.len().min(Shape::MAX_SIZE) };
                found.extend(lines[..count].iter().map(|line| cells::whole(line, hints)));
                return first + count;
            }
        }
        if first == 0
            && is_heading(&rows[0])
            && self.grid_rows(0, size, ended).is_err()
            && self.grid_rows(1, size, ended).is_ok()
        {
            return 1;
        }
        match self.grid_rows(0, size, ended) {
            Ok((used, grid)) => {
                found.push(cells::rows(&grid, hints));
                used
            }
            Err((used, error)) => {
                found.push(Err(error));
                used
            }
        }
    }

    /// The index of the first row after `row` that follows a gap.
    fn paragraph_end(&self, row: usize) -> usize {
        (row + 1..self.rows.len()).find(|&at| self.rows[at].after_gap).unwrap_or(self.rows.len())
    }

    /// The rows of the grid that starts at `from`, or an error; each with the index of the next
    /// unused row.
    fn grid_rows(
        &self,
        from: usize,
        size: usize,
        ended: bool,
    ) -> Result<(usize, Vec<&Row>), (usize, ParseError)> {
        let rows = &self.rows[..];
        let non_void = || (from..rows.len()).filter(|&at| !is_void(&rows[at]));
        let first = non_void().next().unwrap_or(0);
        let is_edge = |at: usize| rows.get(at).is_none_or(|row| row.after_gap || is_void(row));
        let is_end = |at: usize| {
            let paragraph = self.paragraph_end(at - 1);
            let whole_grids_follow =
                (paragraph - at).is_multiple_of(size) || !ended && paragraph == rows.len();
            is_edge(at)
                || whole_grids_follow && !(first..at).any(|at| is_void(&rows[at]) && from < first)
        };
        let last_non_void = non_void().nth(size - 1);
        let starts: Vec<usize> = if last_non_void == Some(first + size - 1) {
            vec![first]
        } else {
            (from.max((first + 1).saturating_sub(size))..=first).collect()
        };
        let mut fits =
            starts.into_iter().filter(|start| start + size <= rows.len() && is_end(start + size));
        match (fits.next(), fits.next(), last_non_void) {
            (Some(start), None, _) => {
                Ok((start + size, rows[start..start + size].iter().collect()))
            }
            (Some(_), Some(start), _) => {
                let error =
                    ParseError::new("it is not clear which of the empty rows belong to this grid");
                let help = "remove the empty rows around it, or put a `.` in each that is its own";
                Err((start + size, error.at(rows[first].place()).with_help(help)))
            }
            (None, _, Some(last)) if is_edge(last + 1) => {
                Ok((last + 1, non_void().take(size).map(|at| &rows[at]).collect()))
            }
            (None, ..) => {
                // The error covers the paragraphs that together have too few rows, or the one with
                // too many.
                let mut end = self.paragraph_end(first);
                while end < rows.len() && self.paragraph_end(end) - first < size {
                    end = self.paragraph_end(end);
                }
                let count = non_void().take_while(|&at| at < end).count();
                Err((end, wrong_height(&rows[first], count, size)))
            }
        }
    }
}

fn wrong_height(first: &Row, rows: usize, width: usize) -> ParseError {
    let error = if rows == 1 {
        ParseError::new(format!(
            "this line has {width} cells: too few for a puzzle, and no more rows follow it"
        ))
    } else {
        ParseError::new(format!(
            "this grid has {rows} rows of {width} cells; expected as many rows as cells in a row"
        ))
    };
    error.at(first.place()).with_help("write each blank as `.` or `0`, and leave out any labels")
}

/// Whether a row has only empty fields and blanks other than `.`, so that it might be a rule or a gap.
fn is_void(row: &Row) -> bool {
    row.symbols().all(|symbol| symbol.chars().all(|c| is_blank(c) && c != '.'))
}

/// Whether a line's symbols suit a 4×4 puzzle: no digit above 4, no letter but `x`. Stray punctuation
/// is allowed.
fn could_be_4x4(row: &Row) -> bool {
    let is_large = |symbol: &str| {
        !is_blank_word(symbol)
            && (symbol.len() > 1
                || symbol.contains(|c: char| c.is_alphanumeric() && !"01234xX".contains(c)))
    };
    !row.symbols().any(is_large)
}

/// The width that at least two of the first three rows have, or else the first row's.
fn usual_width(rows: &[Row]) -> usize {
    match rows {
        [_, second, third, ..] if !second.after_gap && second.cells.len() == third.cells.len() => {
            second.cells.len()
        }
        _ => rows[0].cells.len(),
    }
}

/// Restores the tabs stripped from the ends of a spreadsheet's rows, and removes the empty columns
/// beside its grid where the number of rows shows which they are.
fn square_up(rows: &mut [Row], first: usize) {
    let Some(delimiter) = rows[first].delimiter else { return };
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let height = rows.iter().rposition(|row| !is_void(row)).unwrap_or(first) + 1 - first;
    if delimiter == '\t' {
        rows.iter_mut().filter(|row| row.delimiter.is_some()).for_each(|row| row.pad(width));
    }
    if Shape::of_size(width).is_some()
        && rows.len() >= width
        && (height <= width || height.is_multiple_of(width))
        && !(height < width && (rows.len() > width || height == 9))
        || rows.iter().any(|row| row.cells.len() != width)
    {
        return;
    }
    let is_used = |&column: &usize| rows.iter().any(|row| !row.symbol(column).is_empty());
    let (Some(left), Some(right)) = ((0..width).find(is_used), (0..width).rfind(is_used)) else {
        return;
    };
    let span = right + 1 - left;
    let columns = if Shape::of_size(span).is_some() && (height == span || height > width) {
        left..left + span
    } else if left == 0 && Shape::of_size(height).is_some() && (span..width).contains(&height) {
        0..height
    } else {
        return;
    };
    for row in rows {
        row.cells = row.cells[columns.clone()].to_vec();
    }
}
