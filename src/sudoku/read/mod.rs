//! Reading puzzles from text as people keep it.
//!
//! A line that starts with 81 digits and dots is a puzzle at once. JSON, XML and quoted CSV are parsed
//! whole, and searched as a [`document`]. Any other line goes through three steps: [`line`] says what
//! kind of line it is and finds its cells, [`block`] gathers rows into grids, and [`cells`] works out
//! what the symbols mean. The forms of [`variants`] are tried before those steps.

mod block;
mod cells;
mod document;
mod drawn;
mod fields;
mod json;
mod labels;
mod line;
mod puzzle;
mod record;
mod row;
mod source;
mod symbols;
mod titles;
mod variants;
mod xml;

use super::variant::forms::toml;
use super::{Alphabet, Grid, Shape};
use crate::ParseError;
use crate::opaque::opaque;
use block::Block;
use document::Contents;
use line::Line;
pub use puzzle::Puzzle;
use puzzle::classic;
use source::Source;
use std::collections::VecDeque;
use std::io::{self, Read};
use titles::Titles;

/// Puzzles, and things that stand in their places.
type Found = Vec<Result<Grid, ParseError>>;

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
    /// The number of documents that this text is inside.
    depth: u8,
}

/// The puzzles in a stream of UTF-8, in constant memory unless it is JSON or XML.
///
/// It takes a puzzle a line, with comments and other columns; grids of rows, with or without
/// borders, spaces or a spreadsheet's separators; pencilmark grids; JSON and XML. Other text is
/// skipped as titles. For gzip and UTF-16, wrap the stream in [`decode`](crate::decode). A variant is an
/// error to the iterator, which gives grids; to take those too, call [`next_puzzle`](Self::next_puzzle).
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
    source: Source<R>,
    hints: Hints,
    titles: Titles,
    /// The last puzzle that had words beside it, whose solution the next such line may give.
    labelled: Option<Grid>,
    /// Whether these rows are a saved game's progress, which is not another puzzle.
    in_saved_state: bool,
    block: Block,
    ready: VecDeque<Result<Puzzle, ReadError>>,
    /// Links that hold no puzzle. Among classic puzzles they are titles, and anywhere else errors. It is `None`
    /// once a variant has shown which.
    short_links: Option<Vec<ParseError>>,
    /// Whether the last puzzle was a plain line, so that nothing is waiting and the next may be too.
    is_quick: bool,
    has_tried_toml: bool,
    any_given: bool,
    ended: bool,
}

opaque!([R] Reader<R>);

impl<'a> Reader<&'a [u8]> {
    /// Reads a string of a document.
    fn nested(text: &'a str, hints: Hints) -> Self {
        let source = Source::new(text.as_bytes(), text.len().min(1 << 16));
        Self::from_source(source, Hints { depth: hints.depth + 1, ..hints })
    }
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, which need not be buffered.
    pub fn new(input: R) -> Self {
        Self::from_source(Source::new(input, 1 << 16), Hints::default())
    }

    fn from_source(source: Source<R>, hints: Hints) -> Self {
        Self {
            source,
            hints,
            titles: Titles::default(),
            labelled: None,
            in_saved_state: false,
            block: Block::default(),
            ready: VecDeque::new(),
            short_links: Some(Vec::new()),
            is_quick: false,
            has_tried_toml: false,
            any_given: false,
            ended: false,
        }
    }

    /// Takes only puzzles of this size. It decides between sixteen 4×4 lines and one 16×16 grid.
    #[must_use]
    pub fn size(mut self, size: usize) -> Self {
        (self.hints.size, self.is_quick) = (Some(size), false);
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
        (self.hints.alphabet, self.is_quick) = (Some(alphabet), false);
        self
    }

    /// Whether everything received so far has been used, so that asking for another puzzle may
    /// wait for input. A program that works in batches should deal with what it has first.
    #[inline]
    pub fn is_drained(&self) -> bool {
        matches!(self.source.buffer(), [] | [b'\n'])
            && self.ready.is_empty()
            && !self.source.is_repeating()
    }

    /// Whether a plain 9×9 puzzle would be read as it stands.
    #[inline]
    fn takes_plain_lines(&self) -> bool {
        matches!(self.hints, Hints { size: None | Some(9), alphabet: None, .. })
            && self.block.is_empty()
    }

    /// The next line, if it is wholly in the buffer and starts with a plain 9×9 puzzle.
    #[inline(always)]
    fn plain_line(&mut self) -> Option<Grid> {
        let (symbols, rest) = self.source.buffer().split_first_chunk()?;
        let values = plain_values(symbols)?;
        let length = match rest {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            // Without a blank, this column may be the solution to a puzzle further on.
            [b',' | b';' | b' ' | b'\t', ..] if values.contains(&0) => {
                let end = memchr::memchr2(b'\n', b'\r', rest)?;
                is_decoration(&rest[..end]).then_some(())?;
                end + if rest[end] == b'\r' && *rest.get(end + 1)? == b'\n' { 2 } else { 1 }
            }
            _ => return None,
        };
        self.source.skip_line(81 + length);
        self.any_given = true;
        Some(Grid::classic(values))
    }

    /// Reads a line by the general route, which may make some results ready.
    fn advance(&mut self) -> Result<(), ReadError> {
        let may_start_document = !self.source.is_in_failed_document() && self.hints.depth < 2;
        let Some(text) = self.source.line()? else { return self.finish() };
        // One line in every buffer is cut in two, and it would cost as much as dozens of the rest.
        if self.takes_plain_lines()
            && let Some(values) = text.as_bytes().try_into().ok().and_then(plain_values)
        {
            self.ready.push_back(Ok(Puzzle::Classic(Grid::classic(values))));
            return Ok(());
        }
        if text.trim().eq_ignore_ascii_case("[state]") {
            self.in_saved_state = true;
        }
        let is_first = self.hints.depth == 0 && !self.any_given && self.block.is_empty();
        let mut contents = None;
        if may_start_document
            && is_first
            && toml::key(&text).is_some()
            && !std::mem::replace(&mut self.has_tried_toml, true)
        {
            contents = variants::in_toml(&text, &mut self.source)?.map(Contents::Variants);
        }
        if may_start_document && contents.is_none() {
            contents = document::read(&text, &mut self.source, self.hints)?;
        }
        let document = match contents.or_else(|| self.links(&text)) {
            Some(Contents::Variants(found)) => {
                self.take_variants(found);
                return Ok(());
            }
            Some(Contents::Classic(found)) => Some(found),
            None => None,
        };
        let (number, is_document) = (self.source.number, document.is_some());
        let line = document.map_or_else(|| line::classify(number, &text, self.hints), Line::Whole);
        // A grid with `#` for its blanks would pass for comments.
        let has_hashes = !is_document && text.matches('#').nth(1).is_some();
        let unknown_blanks = match line {
            Line::Row(_) | Line::Whole(_) if !has_hashes => {
                self.titles = Titles::default();
                None
            }
            Line::Gap if !has_hashes => None,
            _ => self.titles.push(number, &text),
        };
        let found = match line {
            Line::Row(_) if self.in_saved_state => Vec::new(),
            Line::Row(row) => self.block.push(row, self.hints),
            Line::Gap => self.block.gap(self.hints),
            Line::Title => {
                self.in_saved_state &= text.trim().eq_ignore_ascii_case("[state]");
                self.block.end(self.hints)
            }
            Line::Whole(found) if !is_document && self.is_solution(&text, &found) => Vec::new(),
            Line::Whole(found) => [self.block.end(self.hints), found].concat(),
        };
        self.take_grids(found.into_iter().chain(unknown_blanks.map(Err)));
        Ok(())
    }

    fn take_grids(&mut self, found: impl IntoIterator<Item = Result<Grid, ParseError>>) {
        self.ready.extend(
            found.into_iter().map(|it| it.map(Puzzle::Classic).map_err(ReadError::Invalid)),
        );
    }

    /// Whether a line says that it is the solution of the puzzle before it, and is.
    fn is_solution(&mut self, text: &str, found: &Found) -> bool {
        let [Ok(grid)] = &found[..] else { return false };
        let puzzle = self.labelled.replace(grid.clone());
        puzzle.is_some_and(|puzzle| document::fills(grid, &puzzle))
            && text.to_lowercase().contains("solution")
    }

    fn finish(&mut self) -> Result<(), ReadError> {
        self.ended = true;
        let mut found = self.block.end(self.hints);
        if !self.any_given && found.is_empty() {
            found.extend(self.short_links.take().into_iter().flatten().map(Err));
        }
        match &found[..] {
            [] if !self.any_given => {
                Err(ReadError::Refused(ParseError::new("no Sudoku was found").with_help(
                    "expected 81 cells on a line, or 9 rows of 9, with `.` or `0` for a blank",
                )))
            }
            [Err(only)] if !self.any_given => Err(ReadError::Refused(only.clone())),
            _ => {
                self.take_grids(found);
                Ok(())
            }
        }
    }
}

/// Whether what follows a plain puzzle on its line is surely neither another nor a tag.
#[inline]
fn is_decoration(rest: &[u8]) -> bool {
    // A puzzle of 81 cells would cover one of these windows, in each of which a few bytes are tried.
    const WINDOW: usize = 64;
    const STRIDE: usize = 16;
    let is_solution =
        |symbols: &[u8; 81]| symbols.iter().fold(0, |top, c| c.wrapping_sub(b'1').max(top)) < 9;
    let solution = rest[1..].split_first_chunk().filter(|(symbols, _)| is_solution(symbols));
    let others = solution.map_or(rest, |(_, others)| others);
    let is_prose =
        |byte: &u8| matches!(byte, b' ' | b',' | b';' | b'\t' | b'a'..=b'w' | b'A'..=b'W');
    let has_no_puzzle = |part: &[u8]| part.iter().step_by(7).any(is_prose);
    !fields::is_tag(rest) && others.windows(WINDOW).step_by(STRIDE).all(has_no_puzzle)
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
        if self.is_quick
            && let Some(grid) = self.plain_line()
        {
            return Some(Ok(grid));
        }
        Some(self.next_puzzle()?.and_then(|puzzle| classic(puzzle).map_err(ReadError::Invalid)))
    }
}

impl<R: Read> Reader<R> {
    /// Appends up to `most` of the next puzzles, for as long as they are plain 9×9 lines that have already been
    /// received, and says how many that was. Between calls of [`next_puzzle`](Self::next_puzzle), it is the fastest
    /// way through a long file.
    pub fn append_plain(&mut self, grids: &mut Vec<Grid>, most: usize) -> usize {
        let mut count = 0;
        while count < most
            && self.is_quick
            && let Some(grid) = self.plain_line()
        {
            grids.push(grid);
            count += 1;
        }
        count
    }

    /// The next puzzle, classic or variant.
    #[inline(never)]
    pub fn next_puzzle(&mut self) -> Option<Result<Puzzle, ReadError>> {
        loop {
            if let Some(item) = self.ready.pop_front() {
                self.any_given = true;
                return Some(item);
            }
            if self.ended {
                return None;
            }
            self.is_quick = self.takes_plain_lines() && !self.source.is_repeating();
            if self.is_quick
                && let Some(grid) = self.plain_line()
            {
                return Some(Ok(Puzzle::Classic(grid)));
            }
            self.is_quick = false;
            if let Err(error) = self.advance() {
                self.ended = true;
                return Some(Err(error));
            }
        }
    }
}
