//! Pictures of cells: plaintext, and Life 1.05, which places each picture with a `#P` line.

use super::{Draft, Line, Lines, add_run, too_large};
use crate::ParseError;
use crate::life::canvas::Canvas;
use crate::life::cells::Cells;
use crate::life::{Pattern, Rect};
use std::io::{self, Write};

const LIVE: &str = "O*oX#█";

pub(super) fn is_row(text: &str) -> bool {
    text.contains(['.', 'O', '*', 'o']) && text.chars().all(|c| c == '.' || LIVE.contains(c))
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    // Each picture's corner, if it has one, and its rows.
    let mut pictures: Vec<(Option<[i128; 2]>, Vec<Line>)> = vec![(None, Vec::new())];
    for line in lines {
        let (text, last) = (line.text.trim(), pictures.len() - 1);
        let has_begun = !pictures[last].1.is_empty();
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["#P"] => pictures.push((Some([0, 0]), Vec::new())),
            ["#P", x, y] => {
                pictures.push((Some([line.coordinate(x)?, line.coordinate(y)?]), Vec::new()))
            }
            ["#P", ..] => return Err(line.expected("`#P x y`", text)),
            ["#R", rule] => draft.read_world(line, rule)?,
            ["#N"] | ["#Life" | "#LIFE" | "#life", ..] => {}
            [] if !has_begun && last == 0 => {}
            _ if is_row(text) => pictures[last].1.push(line),
            _ if text.starts_with(['!', '#'])
                || !has_begun && last == 0 && !text.starts_with(['.', '*']) =>
            {
                draft.comment(text)
            }
            _ => pictures[last].1.push(line),
        }
    }
    let mut canvas = Canvas::default();
    for (corner, mut rows) in pictures {
        while rows.pop_if(|row| row.text.trim().is_empty()).is_some() {}
        let width = rows.iter().map(|row| row.text.trim().chars().count()).max().unwrap_or(0);
        let [left, top] = corner.unwrap_or(draft.corner([width as i128, rows.len() as i128]));
        let indent = |row: &Line| row.text.len() - row.text.trim_start().len();
        let margin =
            rows.iter().filter(|row| !row.text.trim().is_empty()).map(indent).min().unwrap_or(0);
        for (row, y) in rows.into_iter().zip(top..) {
            for ((at, c), x) in
                row.text.trim_end().char_indices().skip_while(|&(at, _)| at < margin).zip(left..)
            {
                if LIVE.contains(c) {
                    add_run(&mut canvas, x, y, 1).map_err(|error| row.too_large(error))?;
                } else if c != '.' {
                    return Err(
                        row.unexpected("`.` for a dead cell, or `O` or `*` for a live one", at)
                    );
                }
            }
        }
    }
    Ok(canvas.finish())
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
    for comment in &pattern.comments {
        let labelled = |mark, label| Some(format!("{label}: {}", comment.strip_prefix(mark)?));
        writeln!(
            out,
            "!{}",
            labelled("#N ", "Name").or(labelled("#O ", "Author")).as_ref().unwrap_or(comment)
        )?;
    }
    for y in rect.top..rect.bottom {
        let row = (rect.left..rect.right)
            .map(|x| if cells.next_if_eq(&(x, y)).is_some() { b'O' } else { b'.' });
        out.write_all(&row.chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(())
}
