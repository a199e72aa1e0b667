//! What one line of a file is, and where its cells are.

use super::row::Row;
use super::symbols::{
    LONG, characters, fits_letters, is_bar, is_blank, is_blank_word, is_marks, is_mostly_symbols,
    is_separator, is_symbol, split, tokens,
};
use super::{Found, Hints, cells, drawn, fields, labels};
use crate::sudoku::Shape;
use crate::text::UNDECODED;
use std::ops::Range;

pub(super) enum Line {
    /// A blank line, a comment or a drawn rule: it may lie between grids or inside one.
    Gap,
    /// Words. They end a grid.
    Title,
    /// Cells, few enough to be one row.
    Row(Row),
    /// More cells than a row has: whole puzzles, or failed attempts at them.
    Whole(Found),
}

pub(super) fn classify(number: usize, text: &str, hints: Hints) -> Line {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let is_comment = start.starts_with('#') || start.starts_with("//");
    if is_comment && let Some(row) = framed_in_hashes(number, text, hints) {
        return Line::Row(row);
    }
    if !is_comment && is_rule(text) {
        return Line::Gap;
    } else if (!is_comment || start.trim_end().len() == 81 && !start.contains(['.', '0']))
        && let Some(found) = fields::read(number, text, hints)
    {
        return Line::Whole(found);
    }
    let from = labels::prefix(text);
    if let Some(cells) =
        drawn::annotated(text, from).filter(|cells| !is_comment || cells.len() == 9)
    {
        let mut row = Row::new(number, text, cells);
        row.is_annotated = true;
        return Line::Row(row);
    }
    let rest = &text[from..];
    let body = &rest[..labels::suffix(rest)];
    if is_comment || labels::names_columns(body) {
        return Line::Gap;
    }
    let Some((cells, delimiter)) = cells_of(body) else {
        return if body.chars().all(is_separator) { Line::Gap } else { Line::Title };
    };
    let mut row = Row::new(
        number,
        text,
        cells.into_iter().map(|cell| from + cell.start..from + cell.end).collect(),
    );
    row.delimiter = delimiter;
    if row.cells.len() <= Shape::MAX_SIZE + 5 {
        Line::Row(row)
    } else if text.contains(UNDECODED) && !text.contains(|c: char| c.is_ascii_digit()) {
        Line::Title
    } else {
        Line::Whole(vec![cells::whole(&row, hints)])
    }
}

/// A row such as `# 5 3 . # . 7 . # . . . #`, which is drawn with `#` for bars and is no comment.
fn framed_in_hashes(number: usize, text: &str, hints: Hints) -> Option<Row> {
    let boxes: Vec<_> = text.trim().strip_prefix('#')?.strip_suffix('#')?.split('#').collect();
    let is_even = boxes.len() > 1 && boxes.iter().all(|part| part.len() == boxes[0].len());
    let is_drawing = |c: char| "#-=+*~_".contains(c) || is_bar(c);
    (is_even && !text.trim().chars().all(is_drawing)).then_some(())?;
    let Line::Row(row) = classify(number, &text.replace('#', "|"), hints) else { return None };
    let size = row.cells.len();
    (Shape::of_size(size).is_some() && size.is_multiple_of(boxes.len())).then_some(row)
}

/// The cells of a line, and its delimiter if it is in a format where an empty field is a blank.
fn cells_of(body: &str) -> Option<(Vec<Range<usize>>, Option<char>)> {
    let spreadsheet =
        ['\t', ';', ',', '|'].into_iter().find_map(|d| Some((delimited(body, d)?, Some(d))));
    if let Some(found) = spreadsheet.or_else(|| Some((drawn::spaced(body)?, Some('|')))) {
        return Some(found);
    }
    let tokens = tokens(body, is_separator);
    let is_float =
        |token: &Range<usize>| matches!(body[token.clone()].as_bytes(), [b'0'..=b'9', b'.']);
    if tokens.len() >= 4 && tokens.iter().all(is_float) && body.contains('[') {
        Some((tokens.into_iter().map(|token| token.start..token.end - 1).collect(), None))
    } else if let [lone] = &tokens[..]
        && lone.len() == 1
        && body[lone.clone()].starts_with(is_symbol)
    {
        // All that is left of a spreadsheet's row, if its last tabs were stripped.
        Some((tokens, Some('\t')))
    } else if tokens.is_empty() || is_cell_a_token(body, &tokens) {
        (!tokens.is_empty()).then_some((tokens, None))
    } else if let Some(cells) = drawn::spaced_line(body) {
        Some((cells, None))
    } else {
        is_run_of_cells(body, &tokens)
            .then(|| (tokens.into_iter().flat_map(|token| characters(body, token)).collect(), None))
    }
}

/// Whether a line is part of a drawing's frame. A short line of dashes alone may instead be a row
/// of blanks, which only the rows around it can tell.
fn is_rule(text: &str) -> bool {
    let dashes = text.matches(['-', '_', '*', '–', '—']).count();
    let corners =
        text.contains(['+', '=']) || text.contains("--") && text.contains(['.', '*', ':']);
    !text.contains(char::is_alphanumeric) && (corners || dashes > Shape::MAX_SIZE)
}

fn is_number(token: &str) -> bool {
    token.len() <= 2 && (token.chars().all(|c| c.is_ascii_digit()) || token.chars().all(is_blank))
        || is_blank_word(token)
}

/// The spans of the fields of a line of CSV that has quotes in it, or `None` if a field's text is not
/// in the line verbatim, as with an escaped quote.
fn quoted(body: &str, delimiter: char) -> Option<Vec<Range<usize>>> {
    let mut end = 0;
    let find = |field: &str| {
        let start = end + body[end..].find(field)?;
        end = start + field.len();
        Some(start..end)
    };
    super::record::fields(body, delimiter)?.iter().map(find).collect()
}

/// The fields of a spreadsheet's row, in which a blank may be nothing at all.
fn delimited(body: &str, delimiter: char) -> Option<Vec<Range<usize>>> {
    let is_delimiter = |c| c == delimiter || delimiter == '|' && is_bar(c);
    body.contains(is_delimiter).then_some(())?;
    // In `[5, 3, 0],` the last comma parts rows, not cells.
    let closed = body.trim_end().strip_suffix(',').filter(|row| row.ends_with([']', '}', ')']));
    let body = closed.unwrap_or(body);
    // A CSV parser is costly to set up, and is needed only if a delimiter is inside quotes.
    let mut quotations = body.split('"').skip(1).step_by(2);
    let mut fields = match delimiter != '|' && quotations.any(|text| text.contains(delimiter)) {
        true => quoted(body, delimiter)?,
        false => split(body, is_delimiter).collect(),
    };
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
    // n tokens of n characters each are a whole grid's rows, unless each is sorted, as pencilmarks are.
    let as_rows = texts.clone().all(|token| token.len() == size)
        && !texts.clone().all(|t| t.as_bytes().is_sorted());
    size <= 9 && !as_rows && texts.clone().all(|token| is_marks(token, size))
        || (tokens.len() >= 9 || texts.clone().any(is_blank_word)) && texts.all(is_number)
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
    // "No. 12345" is mostly symbols, but its word shows it to be a title, and not a row with a typo.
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
