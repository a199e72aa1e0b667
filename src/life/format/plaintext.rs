//! Pictures of cells: plaintext; dblife, which may count a run, as `10.3O`; and Life 1.05 and Xlife,
//! which place each picture with a `#P` line.

use super::draft::add_run;
use super::{Draft, Line, Lines, too_large};
use crate::ParseError;
use crate::life::canvas::Canvas;
use crate::life::cells::Cells;
use crate::life::{Pattern, Rect};
use std::io::{self, Write};

const LIVE: &str = "O*oXx#@█■";

/// How a file draws a dead cell: as `.`, `0` or a space. A space counts only if the others are not used.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Dotted,
    Binary,
    Spaced,
}

impl Style {
    fn of<'a>(rows: impl Iterator<Item = &'a Line<'a>> + Clone) -> Self {
        let has = |symbol: char| rows.clone().any(|row| row.text.contains(symbol));
        let is_spaced =
            rows.clone().all(|row| !row.text.contains(|c: char| c.is_ascii_digit() && c != '1'));
        if has('.') {
            Self::Dotted
        } else if has('0') && !LIVE.chars().any(has) {
            Self::Binary
        } else if is_spaced {
            Self::Spaced
        } else {
            Self::Dotted
        }
    }

    fn is_alive(self, symbol: char) -> Option<bool> {
        match (self, symbol) {
            (Self::Dotted, '.') | (Self::Binary, '0') | (Self::Spaced, ' ') => Some(false),
            (_, '1') => Some(true),
            _ => LIVE.contains(symbol).then_some(true),
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::Dotted => "`.` for a dead cell of plaintext, or `O` or `*` for a live one",
            Self::Binary => "`0` or `1` for each cell of plaintext, with nothing between them",
            Self::Spaced => "a space for a dead cell of plaintext, or `O` or `*` for a live one",
        }
    }
}

fn is_symbol(c: char) -> bool {
    ". 01".contains(c) || LIVE.contains(c)
}

/// Whether a line is `#`s alone: a rule across a comment, unless the picture is drawn with them.
pub(super) fn is_hashes(text: &str) -> bool {
    text.contains('#') && text.chars().all(|c| c == '#' || c == ' ')
}

pub(super) fn is_row(text: &str) -> bool {
    let is_comment = text.starts_with("# ") || is_hashes(text);
    !text.is_empty() && !is_comment && (text.chars().all(is_symbol) || has_counts(text))
}

fn has_counts(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && text.ends_with(['O', '*'])
        && text.chars().all(|c| c.is_ascii_digit() || ".O*".contains(c))
}

/// Whether a line is a row that could not be a title or a comment.
pub(super) fn is_drawn(text: &str) -> bool {
    is_row(text) && (text.contains('.') || text.contains(['O', '*']) && !text.starts_with('#'))
}

/// The symbols in the lines that are certainly rows (see [`is_drawn`]). They show whether lines such
/// as `1` and `#X` are more rows, or a title and a comment.
struct Symbols(String);

impl Symbols {
    fn of(lines: &[Line]) -> Self {
        let mut used = String::new();
        let rows = lines.iter().map(|line| line.text.trim()).filter(|text| is_drawn(text));
        for symbol in rows.flat_map(str::chars).filter(|&c| c != '.') {
            if !used.contains(symbol) {
                used.push(symbol);
            }
        }
        Self(used)
    }

    fn is_row(&self, text: &str) -> bool {
        let is_foreign = |c: char| "#01".contains(c) && !self.0.contains(c);
        is_row(text) && (self.0.is_empty() || !text.contains(is_foreign))
    }

    /// Whether a line above a picture looks like a row with a typo, and not like a title.
    fn is_nearly_a_row(&self, text: &str) -> bool {
        let symbols = text.chars().filter(|&c| ".O*o".contains(c) || self.0.contains(c)).count();
        text.starts_with(['.', '*']) || 3 * symbols >= 2 * text.chars().count()
    }
}

pub(super) fn include(line: Line) -> ParseError {
    line.error(
        "Xlife's `#I` and `#B`, which put one pattern inside another, are not supported",
        0..usize::MAX,
    )
    .with_help("save the whole pattern as RLE")
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let lines: Vec<Line> = lines.collect();
    let symbols = Symbols::of(&lines);
    let rows = || lines.iter().filter(|line| symbols.is_row(line.text.trim()));
    let draws_with_hashes = rows().any(|row| row.text.contains('#'))
        || lines.iter().all(|line| line.is_blank() || is_hashes(line.text));
    // Each picture's corner, if it has one, and its rows.
    let mut pictures: Vec<(Option<[i128; 2]>, Vec<Line>)> = vec![(None, Vec::new())];
    for &line in &lines {
        let (text, last) = (line.text.trim(), pictures.len() - 1);
        let is_above = last == 0 && pictures[0].1.is_empty();
        match text.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            ["#P"] => pictures.push((Some([0, 0]), Vec::new())),
            ["#P", x, y] => {
                pictures.push((Some([line.coordinate(x)?, line.coordinate(y)?]), Vec::new()))
            }
            ["#P", ..] => return Err(line.expected("`#P x y`", text)),
            ["#R" | "#U", _, ..] => draft.read_world(line, &text[2..])?,
            ["#I", _, _, _] | ["#B", _] => return Err(include(line)),
            ["#N"] | ["#Life" | "#LIFE" | "#life", ..] => {}
            [] if is_above => {}
            _ if symbols.is_row(text) || draws_with_hashes && is_hashes(text) => {
                pictures[last].1.push(line)
            }
            _ if text.starts_with(['!', '#']) || is_above && !symbols.is_nearly_a_row(text) => {
                draft.comments.add_line(line.bytes, Some(b'!'))
            }
            _ => pictures[last].1.push(line),
        }
    }
    let style = Style::of(pictures.iter().flat_map(|picture| &picture.1));
    let is_counted = style == Style::Dotted
        && rows().any(|row| has_counts(row.text.trim()))
        && lines
            .iter()
            .find(|line| !line.is_blank())
            .is_some_and(|line| line.text.starts_with('!'));
    let is_life_105 = lines.iter().any(|line| line.after("#Life").is_some());
    let mut canvas = Canvas::default();
    for (corner, mut rows) in pictures {
        while rows.pop_if(|row| row.is_blank()).is_some() {}
        let indent = |row: &Line| row.text.len() - row.text.trim_start().len();
        let margin = rows.iter().filter(|row| !row.is_blank()).map(indent).min().unwrap_or(0);
        let runs = |row| runs(row, margin, style, is_counted);
        let mut width = 0;
        for &row in &rows {
            width = width.max(runs(row).map(|run| Ok(run?.0)).sum::<Result<i128, ParseError>>()?);
        }
        let unplaced = if is_life_105 && draft.is_in_own_world() {
            [0; 2]
        } else {
            draft.corner([width, rows.len() as i128])
        };
        let [left, top] = corner.unwrap_or(unplaced);
        for (row, y) in rows.into_iter().zip(top..) {
            let mut x = left;
            for (length, is_alive) in runs(row).flatten() {
                if is_alive {
                    add_run(&mut canvas, x, y, length).map_err(|error| row.too_large(error))?;
                }
                x += length;
            }
        }
    }
    Ok(canvas.finish())
}

/// The length of each run of a row, and whether it is alive.
fn runs(
    row: Line,
    margin: usize,
    style: Style,
    is_counted: bool,
) -> impl Iterator<Item = Result<(i128, bool), ParseError>> {
    let mut count = 0_u32;
    let symbols = row.text.trim_end().char_indices().skip_while(move |&(at, _)| at < margin);
    symbols.filter_map(move |(at, symbol)| {
        let digit = symbol.to_digit(10).filter(|_| is_counted);
        if let Some(longer) = digit.and_then(|digit| count.checked_mul(10)?.checked_add(digit)) {
            count = longer;
            return None;
        }
        let is_alive = style.is_alive(symbol).filter(|_| digit.is_none());
        let length = std::mem::take(&mut count).max(1).into();
        Some(
            is_alive
                .map(|is_alive| (length, is_alive))
                .ok_or_else(|| row.unexpected(style.describe(), at)),
        )
    })
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    const MOST_CELLS: i128 = 1 << 28;
    let rect = pattern.cells.rect().unwrap_or(Rect::new(0, 0, 1, 1));
    if rect.area() > MOST_CELLS {
        return Err(too_large(
            "the pattern is too large for plaintext: the limit is 2^28 cells, dead or alive",
        ));
    }
    let mut cells = pattern.cells().map_err(too_large)?.peekable();
    pattern.comments.write_as_plaintext(out)?;
    for y in rect.top..rect.bottom {
        let row = (rect.left..rect.right)
            .map(|x| if cells.next_if_eq(&(x, y)).is_some() { b'O' } else { b'.' });
        out.write_all(&row.chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(())
}
