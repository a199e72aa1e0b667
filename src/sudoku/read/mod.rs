//! Reading puzzles from text as people keep it.
//!
//! A line that starts with 81 digits and dots is a puzzle at once. Any other goes through three
//! steps: [`line`] says what kind of line it is and finds its cells, [`block`] gathers rows into
//! grids, and [`cells`] works out what the symbols mean.

mod block;
mod cells;
mod line;

use super::{Alphabet, Grid, Shape};
use crate::opaque::opaque;
use crate::{ParseError, Place};
use block::Block;
use line::Line;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

/// Why a [`Reader`] has no puzzle to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Something stands where a puzzle should, and is not one. Reading goes on after it.
    #[error(transparent)]
    Invalid(ParseError),
    /// The input as a whole is not a file of puzzles. Reading ends.
    #[error(transparent)]
    Refused(ParseError),
    /// The input could not be read. Reading ends.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What the user has said about the puzzles, where the text may not.
#[derive(Clone, Copy, Default)]
struct Hints {
    size: Option<usize>,
    shape: Option<Shape>,
    alphabet: Option<Alphabet>,
}

/// The puzzles in a stream of UTF-8, in constant memory.
///
/// It takes a puzzle a line, with comments and other columns; grids of rows, with or without
/// borders, spaces or a spreadsheet's separators; and pencilmark grids. Other text is skipped as
/// titles. For gzip and UTF-16, wrap the stream in [`decode`](crate::decode).
///
/// ```
/// use quandary::sudoku::Reader;
///
/// let text = "Monday\n1.|..\n..|2.\n--+--\n.3|..\n..|.4\n";
/// let puzzles = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(puzzles[0].to_string(), "1.....2..3.....4");
/// # Ok::<(), quandary::sudoku::ReadError>(())
/// ```
pub struct Reader<R> {
    input: BufReader<R>,
    hints: Hints,
    lines_read: usize,
    /// Whether the last line ended with a carriage return, which a line feed may complete.
    after_return: bool,
    /// Whether these rows are a saved game's progress, which is not another puzzle.
    in_saved_state: bool,
    block: Block,
    ready: VecDeque<Result<Grid, ReadError>>,
    any_given: bool,
    ended: bool,
}

opaque!([R] Reader<R>);

impl<R: Read> Reader<R> {
    const LONGEST_LINE: usize = 1 << 20;

    /// Reads from `input`, which need not be buffered.
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(1 << 16, input),
            hints: Hints::default(),
            lines_read: 0,
            after_return: false,
            in_saved_state: false,
            block: Block::default(),
            ready: VecDeque::new(),
            any_given: false,
            ended: false,
        }
    }

    /// Takes only puzzles of this size. It decides between sixteen 4×4 lines and one 16×16 grid.
    #[must_use]
    pub fn size(mut self, size: usize) -> Self {
        self.hints.size = Some(size);
        self
    }

    /// Takes only puzzles of this shape. Otherwise boxes are as drawn, or else
    /// [the usual ones](Shape::of_size).
    #[must_use]
    pub fn shape(mut self, shape: Shape) -> Self {
        self.hints.shape = Some(shape);
        self.size(shape.size())
    }

    /// Reads symbols in this alphabet. Otherwise each puzzle's own symbols must show which it is.
    #[must_use]
    pub fn alphabet(mut self, alphabet: Alphabet) -> Self {
        self.hints.alphabet = Some(alphabet);
        self
    }

    /// Whether everything received so far has been used, so that asking for another puzzle may
    /// wait for input. A program that works in batches should deal with what it has first.
    #[inline]
    pub fn is_drained(&self) -> bool {
        self.ready.is_empty() && matches!(self.input.buffer(), [] | [b'\n'])
    }

    /// Whether a plain 9×9 puzzle would be read as it stands.
    #[inline]
    fn takes_plain_lines(&self) -> bool {
        matches!(self.hints, Hints { size: None | Some(9), alphabet: None, .. })
            && self.block.is_empty()
    }

    /// The next line, if it is wholly in the buffer and starts with a plain 9×9 puzzle.
    #[inline]
    fn plain_line(&mut self) -> Option<Grid> {
        let (symbols, rest) = self.input.buffer().split_first_chunk()?;
        let values = plain_values(symbols)?;
        let length = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            // Without a blank, this column may be the solution to a puzzle further on.
            [b',' | b';' | b' ' | b'\t', ..] if values.contains(&0) => {
                let end = memchr::memchr2(b'\n', b'\r', rest)?;
                end + if rest[end] == b'\r' && *rest.get(end + 1)? == b'\n' { 2 } else { 1 }
            }
            _ => return None,
        };
        self.input.consume(81 + length);
        self.lines_read += 1;
        (self.any_given, self.after_return) = (true, false);
        Some(Grid::classic(values))
    }

    /// The next line, whichever way it ends.
    fn read_line(&mut self) -> Result<Option<String>, ReadError> {
        let mut line = Vec::new();
        self.lines_read += 1;
        loop {
            let buffer = self.input.fill_buf()?;
            if std::mem::take(&mut self.after_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            line.extend(&buffer[..end.unwrap_or(buffer.len())]);
            if line.len() > Self::LONGEST_LINE {
                let place =
                    Place::new(self.lines_read, &String::from_utf8_lossy(&line[..60]), 0..60);
                let error = ParseError::new("this line is longer than the limit of 1 MiB");
                return Err(ReadError::Refused(
                    error.at(place).with_help("put each puzzle on its own line"),
                ));
            }
            let used = match end {
                None if buffer.is_empty() && line.is_empty() => return Ok(None),
                None => buffer.len(),
                Some(end) if buffer[end..].starts_with(b"\r\n") => end + 2,
                Some(end) => {
                    self.after_return = buffer[end] == b'\r';
                    end + 1
                }
            };
            self.input.consume(used);
            if end.is_some() || used == 0 {
                return Ok(Some(String::from_utf8_lossy(&line).into_owned()));
            }
        }
    }

    /// Reads a line by the general route, which may make some results ready.
    fn advance(&mut self) -> Result<(), ReadError> {
        let Some(text) = self.read_line()? else { return self.finish() };
        // One line in every buffer is cut in two, and it would cost as much as dozens of the rest.
        if self.takes_plain_lines()
            && let Some(values) = text.as_bytes().try_into().ok().and_then(plain_values)
        {
            self.ready.push_back(Ok(Grid::classic(values)));
            return Ok(());
        }
        if text.trim().eq_ignore_ascii_case("[state]") {
            self.in_saved_state = true;
        }
        let found = match line::classify(self.lines_read, &text) {
            Line::Row(_) if self.in_saved_state => Vec::new(),
            Line::Row(row) => self.block.push(row, self.hints),
            Line::Gap => self.block.gap(self.hints),
            Line::Title => {
                self.in_saved_state &= text.trim().eq_ignore_ascii_case("[state]");
                self.block.end(self.hints)
            }
            Line::Whole(row) => {
                let mut found = self.block.end(self.hints);
                found.push(cells::whole(&row, self.hints));
                found
            }
        };
        self.ready.extend(found.into_iter().map(|grid| grid.map_err(ReadError::Invalid)));
        Ok(())
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        self.ended = true;
        let found = self.block.end(self.hints);
        match &found[..] {
            [] if !self.any_given => {
                Err(ReadError::Refused(ParseError::new("no Sudoku was found").with_help(
                    "expected 81 cells on a line, or 9 rows of 9, with `.` or `0` for a blank",
                )))
            }
            [Err(only)] if !self.any_given => Err(ReadError::Refused(only.clone())),
            _ => {
                self.ready.extend(found.into_iter().map(|grid| grid.map_err(ReadError::Invalid)));
                Ok(())
            }
        }
    }
}

/// The values, if every symbol is a digit or a dot.
#[inline]
fn plain_values(symbols: &[u8; 81]) -> Option<[u8; 81]> {
    let (mut values, mut highest) = ([0; 81], 0);
    for (value, &symbol) in values.iter_mut().zip(symbols) {
        *value = if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
        highest = highest.max(*value);
    }
    (highest <= 9).then_some(values)
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Grid, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(item) = self.ready.pop_front() {
                self.any_given = true;
                return Some(item);
            }
            if self.ended {
                return None;
            }
            if self.takes_plain_lines()
                && let Some(grid) = self.plain_line()
            {
                return Some(Ok(grid));
            }
            if let Err(error) = self.advance() {
                self.ended = true;
                return Some(Err(error));
            }
        }
    }
}

impl FromStr for Grid {
    type Err = ParseError;

    /// Reads text that holds exactly one puzzle.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text.as_bytes());
        match (reader.next(), reader.next()) {
            (Some(Ok(grid)), None) => Ok(grid),
            (Some(Err(ReadError::Invalid(error) | ReadError::Refused(error))), _)
            | (_, Some(Err(ReadError::Invalid(error) | ReadError::Refused(error)))) => Err(error),
            _ => Err(ParseError::new("expected one puzzle, found several")),
        }
    }
}
