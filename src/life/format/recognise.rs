//! Telling a file's format by its first lines.

use super::{Draft, Line, Lines, coordinates, macrocell, mcell, plaintext, rle};
use crate::ParseError;
use crate::life::canvas::Canvas;
use crate::life::cells::Cells;
use crate::life::study;
use std::iter::Peekable;

type FormatReader = fn(Lines, &mut Draft) -> Result<Cells, ParseError>;

pub(super) fn recognise<'a>(
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<FormatReader, ParseError> {
    let mut lines = lines.filter(|line| !line.is_blank()).take(100_000).peekable();
    let reader = by_first_lines(&mut lines)?;
    // A comment or a title, such as `#O` or `#Lifeline`, can look like the start of another format.
    Ok(reader.filter(|_| !lines.any(|line| rle::is_header(line.text.trim()))).unwrap_or(rle::read))
}

/// `None` is for RLE.
fn by_first_lines<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<Option<FormatReader>, ParseError> {
    let (mut title, mut is_plaintext, mut is_listed) = (None, false, false);
    while let Some(line) = lines.next() {
        let text = line.text.trim();
        let starts = |keyword| line.after(keyword).is_some();
        let is_include = starts("#I ")
            && text.split_whitespace().nth(3).is_some_and(|y| y.parse::<i64>().is_ok());
        // Two numbers may instead be a row of cells, or the size of the picture below them.
        let is_cell = coordinates::is_cell(text)
            && (is_listed || !plaintext::is_row(text) || text.contains('0'))
            && !lines.peek().is_some_and(|next| plaintext::is_drawn(next.text.trim()));
        return Ok(Some(if starts("[M2]") {
            macrocell::read
        } else if starts("#MCell") {
            mcell::read
        } else if study::decode(text).is_some() {
            read_apgcode
        } else if starts("#Life 1.06") || is_cell {
            coordinates::read
        } else if starts("#Life 1.05")
            || is_include
            || plaintext::is_row(text) && (title.is_none() || text.contains('.'))
        {
            plaintext::read
        } else if rle::is_header(text) || title.is_none() && rle::is_bare(text) && text != "!" {
            return Ok(None);
        } else {
            is_listed |= coordinates::starts_list(text);
            is_plaintext |= text.starts_with('!') || starts("#Life") || plaintext::is_hashes(text);
            title = title.or(Some(line).filter(|_| !text.starts_with(['#', '!'])));
            continue;
        }));
    }
    let what = "a pattern in RLE, macrocell, plaintext, MCell, or Life 1.05 or 1.06";
    match title {
        Some(line) => Err(line.expected(what, line.text.trim())),
        None if is_plaintext => Ok(Some(plaintext::read)),
        None => Err(ParseError::new(format!("expected {what}, found nothing"))),
    }
}

fn read_apgcode(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let mut found = None;
    for line in lines.filter(|line| !line.is_blank()) {
        match study::decode(line.text.trim()) {
            None => draft.comment(line),
            Some(cells) if found.is_none() => found = Some((line, cells)),
            Some(_) => return Err(line.expected("only one apgcode", line.text.trim())),
        }
    }
    let Some((line, cells)) = found else { return Ok(Cells::new()) };
    let mut canvas = Canvas::default();
    let drawn = cells.into_iter().try_for_each(|(x, y)| canvas.add_bits(x, y, 1));
    drawn.and_then(|()| draft.place(canvas.finish())).map_err(|error| line.too_large(error))
}
