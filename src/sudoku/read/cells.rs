//! What the symbols in a grid's cells mean.

use super::Hints;
use super::row::Row;
use super::symbols::{is_blank, is_blank_word, size_with_area};
use crate::ParseError;
use crate::sudoku::shape::DigitSet;
use crate::sudoku::{Alphabet, Digit, Grid, Shape};

/// A cell as it was written: its row, and its index in that row.
#[derive(Clone, Copy)]
struct Written<'a>(&'a Row, usize);

impl Written<'_> {
    fn symbol(&self) -> &str {
        self.0.symbol(self.1)
    }

    /// Whether the cell is a blank in every alphabet of this size. From size 24, X may be a value.
    fn is_blank(&self, size: usize) -> bool {
        self.symbol().chars().all(|c| is_blank(c) || size < 24 && c.eq_ignore_ascii_case(&'x'))
            || is_blank_word(self.symbol())
    }

    fn error(&self, expected: &str) -> ParseError {
        ParseError::new(format!("expected {expected}, found `{}`", self.symbol()))
            .at(self.0.place_of(self.1))
    }
}

fn written(row: &Row) -> impl Iterator<Item = Written<'_>> {
    (0..row.cells.len()).map(move |cell| Written(row, cell))
}

/// The puzzle on one line.
pub(super) fn whole(line: &Row, hints: Hints) -> Result<Grid, ParseError> {
    let cells: Vec<_> = written(line).collect();
    let marked = hints.shape.or(Shape::of_size(hints.size.unwrap_or(9)));
    if let Some(shape) = marked.filter(|shape| {
        shape.size() <= 9
            && cells.len() == shape.size().pow(3)
            && (hints.shape.is_some() || shape.size() == 9)
    }) {
        return Ok(every_mark(&cells, shape)?.with_alphabet(hints.alphabet.unwrap_or_default()));
    }
    let Some(size) = size_with_area(cells.len()) else {
        let sizes = (4..=Shape::MAX_SIZE).filter(|&size| Shape::of_size(size).is_some());
        let distance =
            |&size: &usize| (size * size).abs_diff(cells.len()) * if size == 9 { 1 } else { 8 };
        let size = hints.size.or(sizes.min_by_key(distance)).unwrap_or(9);
        let message = format!(
            "this line has {} cells; a {size}×{size} puzzle has {}",
            cells.len(),
            size * size
        );
        return Err(ParseError::new(message).at(line.place()));
    };
    grid(&cells, shape(size, line, None, hints)?, hints)
}

/// The puzzle in these rows.
pub(super) fn rows(rows: &[&Row], hints: Hints) -> Result<Grid, ParseError> {
    if let Some(odd) = rows.iter().find(|row| row.cells.len() != rows.len()) {
        let message = format!("this row has {} cells; expected {}", odd.cells.len(), rows.len());
        return Err(ParseError::new(message)
            .at(odd.place())
            .with_help("write each blank as `.` or `0`"));
    }
    let drawn = rows[0].drawn_box_width().filter(|width| rows.len().is_multiple_of(*width));
    let drawn = drawn.and_then(|width| Shape::with_boxes(rows.len() / width, width));
    let cells: Vec<_> = rows.iter().flat_map(|row| written(row)).collect();
    grid(&cells, shape(rows.len(), rows[0], drawn, hints)?, hints)
}

fn shape(
    size: usize,
    first: &Row,
    drawn: Option<Shape>,
    hints: Hints,
) -> Result<Shape, ParseError> {
    let message = match (hints.size, hints.shape.or(drawn).or(Shape::of_size(size))) {
        (Some(wanted), _) if wanted != size => {
            format!("this puzzle is {size}×{size}; expected {wanted}×{wanted}")
        }
        (_, Some(shape)) => return Ok(shape),
        (_, None) => {
            format!("no Sudoku is {size}×{size}: the size must be from 4 to 25, and not prime")
        }
    };
    Err(ParseError::new(message).at(first.place()))
}

fn grid(cells: &[Written], shape: Shape, hints: Hints) -> Result<Grid, ParseError> {
    let size = shape.size();
    if let Some(grid) = in_plain_digits(cells, shape).filter(|_| hints.alphabet.is_none()) {
        if cells[0].0.delimiter.is_some()
            && !grid.values().contains(&(size as u8))
            && zero_may_be_a_value(cells, size)
        {
            let error = format!("these digits seem to run from 0; expected 1 to {size}");
            let help = "say `--alphabet 0-F` if they do, or `--alphabet numbers` if 0 is a blank";
            return Err(ParseError::new(error).at(cells[0].0.place()).with_help(help));
        }
        return Ok(grid);
    }
    let is_digits = |cell: &Written| !cell.is_blank(size) && cell.symbol() != "0";
    if size <= 9 && cells.iter().all(is_digits) && cells.iter().any(|cell| cell.symbol().len() > 1)
    {
        let marks = cells.iter().map(|cell| pencilmarks(cell, size)).collect::<Result<_, _>>()?;
        return Ok(Grid::from_marks(shape, marks));
    }
    let alphabet = hints.alphabet.map_or_else(|| alphabet(cells, size), Ok)?;
    let mut grid = Grid::empty(shape).with_alphabet(alphabet);
    for (value, cell) in
        grid.values_mut().iter_mut().zip(cells).filter(|(_, cell)| !cell.is_blank(size))
    {
        *value = alphabet
            .value(cell.symbol())
            .filter(|&value| usize::from(value) <= size)
            .ok_or_else(|| {
                let [first, last] = [1, size as u8]
                    .map(|value| Digit::new(value).map(|d| alphabet.symbol(d)).unwrap_or_default());
                cell.error(&format!("{first} to {last}, or a blank"))
            })?;
    }
    Ok(grid)
}

/// The grid, if it is at most 9×9 and every cell is empty, a `.` or a digit in range.
fn in_plain_digits(cells: &[Written], shape: Shape) -> Option<Grid> {
    let mut grid = (shape.size() <= 9).then(|| Grid::empty(shape))?;
    for (value, cell) in grid.values_mut().iter_mut().zip(cells) {
        *value = match *cell.symbol().as_bytes() {
            [] | [b'.'] => 0,
            [digit @ b'0'..=b'9'] if usize::from(digit - b'0') <= shape.size() => digit - b'0',
            _ => return None,
        };
    }
    Some(grid)
}

/// Whether `0` appears, at most once in any row, and some other symbol is used for blanks.
fn zero_may_be_a_value(cells: &[Written], size: usize) -> bool {
    let zeros = |row: &[Written]| row.iter().filter(|cell| cell.symbol() == "0").count();
    cells.chunks(size).map(zeros).max() == Some(1) && cells.iter().any(|cell| cell.is_blank(size))
}

fn pencilmarks(cell: &Written, size: usize) -> Result<DigitSet, ParseError> {
    let mark = |c: char| Digit::new(c.to_digit(10).filter(|&value| value as usize <= size)? as u8);
    let mut digits = cell.symbol().chars().filter(|c| c.is_ascii_digit() || !cell.0.is_annotated);
    let marks = digits.try_fold(0, |set, c| Some(set | mark(c)?.bit()));
    marks.ok_or_else(|| cell.error(&format!("pencilmarks from 1 to {size}")))
}

/// A symbol for each digit of each cell, as in Sukaku's line of 729: `1.3.....9` is a cell with three marks.
fn every_mark(cells: &[Written], shape: Shape) -> Result<Grid, ParseError> {
    let marks = |cell: &[Written]| {
        let mut set = cell.iter().filter(|mark| !mark.is_blank(9) && mark.symbol() != "0");
        set.try_fold(0, |set, mark| Ok(set | pencilmarks(mark, shape.size())?))
    };
    Ok(Grid::from_marks(shape, cells.chunks(shape.size()).map(marks).collect::<Result<_, _>>()?))
}

/// Infers the alphabet from the symbols used, or fails if they are ambiguous.
fn alphabet(cells: &[Written], size: usize) -> Result<Alphabet, ParseError> {
    let filled = || cells.iter().filter(|cell| !cell.is_blank(size));
    let values =
        || filled().filter_map(|cell| Alphabet::FromOne.value(cell.symbol())).map(usize::from);
    let (digits, letters) =
        (values().filter(|v| (1..=9).contains(v)).count(), values().filter(|&v| v > 9).count());
    let highest = values().max().unwrap_or(0);
    let is_zero = |cell: &&Written| cell.symbol() == "0";
    let zeros_fill_rows = cells.chunks(size).any(|row| row.iter().filter(is_zero).count() > 1);
    let zero_is_value = filled().any(|cell| is_zero(&cell)) && !zeros_fill_rows;
    let has_top_number = || filled().any(|cell| cell.symbol().parse() == Ok(size));

    let alternatives = if size > 9
        && filled().any(|cell| cell.symbol().len() > 1 && cell.symbol().parse::<u8>().is_ok())
    {
        if !zero_is_value || has_top_number() {
            return Ok(Alphabet::Numbers);
        }
        let error =
            ParseError::new(format!("these numbers seem to run from 0; expected 1 to {size}"));
        return Err(error
            .at(cells[0].0.place())
            .with_help("if 0 is a blank, say `--alphabet numbers`"));
    } else if letters > digits * 8 && highest > size {
        return Ok(Alphabet::Letters);
    } else if size <= 9 || highest >= size && !zero_is_value || filled().next().is_none() {
        return Ok(Alphabet::FromOne);
    } else if digits == 0 && letters > 0 {
        "A-P` or `--alphabet 1-9A-G"
    } else if zeros_fill_rows {
        return Ok(Alphabet::FromOne);
    } else if zero_is_value && highest < size {
        return Ok(Alphabet::FromZero);
    } else {
        "1-9A-G` or `--alphabet 0-F"
    };
    let error = ParseError::new(format!(
        "the symbols of this {size}×{size} puzzle do not show which alphabet it uses"
    ));
    Err(error
        .at(cells[0].0.place())
        .with_help(format!("say which with `--alphabet {alternatives}`")))
}
