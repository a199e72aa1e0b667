//! What one line of a file is, and where its cells are.

use crate::Place;
use crate::sudoku::Shape;
use std::ops::Range;

pub(super) enum Line {
    /// A blank line, a comment or a drawn rule: it may lie between grids or inside one.
    Gap,
    /// Words. They end a grid.
    Title,
    /// Cells, few enough to be one row.
    Row(Row),
    /// More cells than a row has: a whole puzzle, or a failed attempt at one.
    Whole(Row),
}

/// A line split into cells.
pub(super) struct Row {
    number: usize,
    text: String,
    /// In bytes of the text. A spreadsheet's empty cell has an empty span.
    pub(super) cells: Vec<Range<usize>>,
    /// What separates the cells, if it is a spreadsheet's separator.
    pub(super) delimiter: Option<char>,
    pub(super) after_gap: bool,
}

impl Row {
    pub(super) fn symbol(&self, cell: usize) -> &str {
        &self.text[self.cells[cell].clone()]
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.cells.len()).map(|cell| self.symbol(cell))
    }

    pub(super) fn place_of(&self, cell: usize) -> Place {
        Place::new(self.number, &self.text, self.cells[cell].clone())
    }

    /// From the first cell to the last.
    pub(super) fn place(&self) -> Place {
        let end = self.cells.last().map_or(0, |cell| cell.end);
        Place::new(self.number, &self.text, self.cells.first().map_or(0, |cell| cell.start)..end)
    }

    /// Adds empty cells up to `width`.
    pub(super) fn pad(&mut self, width: usize) {
        self.cells.resize(width.max(self.cells.len()), self.text.len()..self.text.len());
    }

    /// The width of the boxes, if bars divide the row evenly.
    pub(super) fn drawn_box_width(&self) -> Option<usize> {
        let barred = |&cell: &usize| {
            self.text[self.cells[cell - 1].end..self.cells[cell].start].contains(is_bar)
        };
        let bars: Vec<usize> = (1..self.cells.len()).filter(barred).collect();
        let width = *bars.first()?;
        (1..).map(|n| n * width).take_while(|&at| at < self.cells.len()).eq(bars).then_some(width)
    }
}

/// The symbols for a blank in any alphabet. `0` and `x` are blanks only where they are not values.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, '.' | '-' | '_' | '*' | '?' | '·' | '•' | '–' | '—' | '□')
}

fn is_symbol(c: char) -> bool {
    c.is_ascii_digit() || is_blank(c) || matches!(c, 'x' | 'X')
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '\u{2500}'..='\u{257f}')
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || is_bar(c) || ",;:\"'“”[](){}+=/\u{feff}\u{200b}\u{1a}".contains(c)
}

/// The length of the shortest field that is taken for a whole puzzle even if its length is wrong.
const LONG: usize = 32;

pub(super) fn classify(number: usize, text: &str) -> Line {
    let row = |cells, delimiter| Row {
        number,
        text: text.to_owned(),
        cells,
        delimiter,
        after_gap: false,
    };
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if start.starts_with('#') || start.starts_with("//") || is_rule(text) {
        return Line::Gap;
    }
    if let Some(field) = whole_puzzle_field(text) {
        return Line::Whole(row(characters(text, field).collect(), None));
    }
    let comment = [text.find('#'), text.find("//")].into_iter().flatten().min();
    let body = &text[..comment.unwrap_or(text.len())];
    let row = match ['\t', ';', ',', '|'].into_iter().find_map(|d| Some((delimited(body, d)?, d))) {
        Some((cells, delimiter)) => row(cells, Some(delimiter)),
        None => {
            let tokens: Vec<_> =
                split(body, is_separator).filter(|token| !token.is_empty()).collect();
            if tokens.is_empty() {
                return Line::Gap;
            } else if let [lone] = &tokens[..]
                && lone.len() == 1
                && body[lone.clone()].starts_with(is_symbol)
            {
                // All that is left of a spreadsheet's row, if its last tabs were stripped.
                row(tokens, Some('\t'))
            } else if is_cell_a_token(body, &tokens) {
                row(tokens, None)
            } else if is_run_of_cells(body, &tokens) {
                row(tokens.into_iter().flat_map(|token| characters(body, token)).collect(), None)
            } else {
                return Line::Title;
            }
        }
    };
    if row.cells.len() > Shape::MAX_SIZE + 5 { Line::Whole(row) } else { Line::Row(row) }
}

/// Whether a line is part of a drawing's frame. A short line of dashes alone may instead be a row
/// of blanks, which only the rows around it can tell.
fn is_rule(text: &str) -> bool {
    let dashes = text.matches(['-', '_', '*', '–', '—']).count();
    let corners =
        text.contains(['+', '=']) || text.contains("--") && text.contains(['.', '*', ':']);
    !text.contains(char::is_alphanumeric) && (corners || dashes > Shape::MAX_SIZE)
}

fn split(text: &str, at: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ends =
        text.match_indices(at).map(|(end, found)| (end, found.len())).chain([(text.len(), 0)]);
    ends.map(move |(end, skip)| std::mem::replace(&mut start, end + skip)..end)
}

fn characters(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    text[span.clone()]
        .char_indices()
        .map(move |(at, c)| span.start + at..span.start + at + c.len_utf8())
}

fn is_mostly_symbols(cells: impl Iterator<Item = char> + Clone) -> bool {
    cells.clone().filter(|&c| is_symbol(c)).count() * 5 >= cells.count() * 3
}

/// The size of the grid that has this many cells.
pub(super) fn size_with_area(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|size| size * size == cells && Shape::of_size(*size).is_some())
}

/// Whether every character could be a cell of a grid of this size that is written with letters.
fn fits_letters(mut cells: impl Iterator<Item = char>, size: usize) -> bool {
    cells.all(|c| is_symbol(c) || c.to_digit(36).is_some_and(|value| (value as usize) < size + 10))
}

/// The column that holds a whole puzzle, among identifiers, ratings and solutions.
fn whole_puzzle_field(text: &str) -> Option<Range<usize>> {
    let fields: Vec<_> =
        split(text, |c| is_separator(c) || c == '#').filter(|f| !f.is_empty()).collect();
    let cells = |field: &Range<usize>| text[field.clone()].chars();
    let is_long = |field: &&Range<usize>| {
        let length = cells(field).count();
        let lettered = || fits_letters(cells(field), (length + 8).isqrt());
        length >= LONG && (is_mostly_symbols(cells(field)) || length >= 2 * LONG && lettered())
    };
    let is_tiny = |field: &&Range<usize>| {
        fields.len() > 1
            && cells(field).count() == 16
            && cells(field).all(|c| is_symbol(c) && !('5'..='9').contains(&c))
    };
    let candidates: Vec<_> =
        fields.iter().filter(|field| is_long(field) || is_tiny(field)).collect();
    let longest = candidates.iter().map(|field| cells(field).count()).max()?;
    let mut rivals =
        candidates.into_iter().filter(|field| cells(field).count() * 10 >= longest * 9);
    let with_blank =
        rivals.clone().find(|field| cells(field).any(|c| is_blank(c) || "0xX".contains(c)));
    with_blank.or(rivals.next()).cloned()
}

/// Whether a token could be the pencilmarks of one cell in a grid of this size.
fn is_marks(token: &str, size: usize) -> bool {
    let marks = token.as_bytes();
    let in_range = |&mark: &u8| (b'1'..=b'9').contains(&mark) && usize::from(mark - b'0') <= size;
    marks.iter().all(in_range) && (1..marks.len()).all(|at| !marks[..at].contains(&marks[at]))
}

fn is_number(token: &str) -> bool {
    token.len() <= 2 && (token.chars().all(|c| c.is_ascii_digit()) || token.chars().all(is_blank))
}

/// The fields of a spreadsheet's row, in which a blank may be nothing at all.
fn delimited(body: &str, delimiter: char) -> Option<Vec<Range<usize>>> {
    // In `[5, 3, 0],` the last comma parts rows, not cells.
    let body = body.trim_end().strip_suffix("],").unwrap_or(body);
    let is_delimiter = |c| c == delimiter || delimiter == '|' && is_bar(c);
    let mut fields: Vec<_> = split(body, is_delimiter).collect();
    if delimiter == '|' {
        // Bars also frame the row, and are doubled between boxes.
        let (last, mut index) = (fields.len(), 0);
        fields.retain(|field| {
            index += 1;
            !(field.is_empty()
                || (index == 1 || index == last) && body[field.clone()].trim().is_empty())
        });
    }
    fields.retain(|field| body[field.clone()].trim() != "|");
    for field in &mut fields {
        let inner = body[field.clone()].trim_start_matches(is_separator);
        field.start = field.end - inner.len();
        let inner = inner.trim_end_matches(is_separator);
        field.end =
            field.start + inner.strip_suffix(".0").filter(|n| !n.is_empty()).unwrap_or(inner).len();
    }
    let filled: Vec<&str> =
        fields.iter().map(|field| &body[field.clone()]).filter(|f| !f.is_empty()).collect();
    let is_cell = |field: &&&str| {
        let alone = field.chars().count() == 1;
        alone
            || delimiter != '|' && is_marks(field, fields.len())
            || is_number(field) && (delimiter != '|' || fields.len() > 9)
    };
    let cells = filled.iter().filter(is_cell).count();
    // Editors strip the tabs from the end of a row.
    let enough = fields.len() >= if delimiter == '\t' { 2 } else { 4 };
    (enough && (filled.is_empty() || cells * 3 > filled.len() * 2)).then_some(fields)
}

/// Whether each token is one cell though some have several characters: numbers, or pencilmarks.
fn is_cell_a_token(body: &str, tokens: &[Range<usize>]) -> bool {
    let mut texts = tokens.iter().map(|token| &body[token.clone()]);
    let size = if tokens.len() > Shape::MAX_SIZE { tokens.len().isqrt() } else { tokens.len() };
    if texts.clone().all(|token| token.chars().count() == 1) || size < 4 {
        return false;
    }
    // Groups as long as there are groups are a whole grid's rows, unless they are in order.
    let as_rows = texts.clone().all(|token| token.len() == size)
        && !texts.clone().all(|t| t.as_bytes().is_sorted());
    size <= 9 && !as_rows && texts.clone().all(|token| is_marks(token, size))
        || tokens.len() >= 9 && texts.all(is_number)
}

/// Whether the characters are cells, and not words.
fn is_run_of_cells(body: &str, tokens: &[Range<usize>]) -> bool {
    let texts = tokens.iter().map(|token| &body[token.clone()]);
    let cells = texts.clone().flat_map(str::chars);
    let count = cells.clone().count();
    let is_dated =
        texts.clone().any(is_date) || tokens.len() == 3 && is_date(&body.trim().replace('/', "-"));
    if count < 4 || count < LONG && is_dated {
        return false;
    }
    let size = if count > Shape::MAX_SIZE { count.isqrt() } else { count };
    let evenly_grouped = tokens.iter().all(|token| token.len() == tokens[0].len());
    let repeats_no_letter = || {
        let letters: Vec<_> = cells.clone().filter(char::is_ascii_alphanumeric).collect();
        (1..letters.len()).all(|at| !letters[..at].contains(&letters[at]))
    };
    let is_lettered = evenly_grouped
        && fits_letters(cells.clone(), size)
        && (count > Shape::MAX_SIZE || cells.clone().any(is_symbol) || repeats_no_letter());
    // "No. 12345" is mostly symbols, but a word sets it apart from a row with a slip in it.
    let is_word = |token: &str| {
        token.chars().take(2).filter(|&c| c.is_alphabetic() && !is_symbol(c)).count() == 2
    };
    let has_word = count < LONG && !evenly_grouped && texts.clone().any(is_word);
    is_lettered || is_mostly_symbols(cells.clone()) && !has_word
}

fn is_date(token: &str) -> bool {
    let parts: Vec<_> = token
        .split(['-', '.'])
        .map(|part| part.parse::<u32>().ok().map(|n| (n, part.len())))
        .collect();
    matches!(
        parts[..],
        [Some((1900..2200, 4)), Some((1..=12, 2)), Some((1..=31, 2))]
            | [Some((1..=31, 2)), Some((1..=31, 2)), Some((1900..2200, 4))]
    )
}
