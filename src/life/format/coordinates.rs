//! Life 1.06, and Xlife's lists: the coordinates of a live cell on each line.

use super::draft::add_run;
use super::{Draft, Lines, too_large};
use crate::ParseError;
use crate::life::Pattern;
use crate::life::canvas::Canvas;
use crate::life::cells::Cells;
use std::io::{self, Write};

/// The first four words of a line.
fn words(text: &str) -> [Option<&str>; 4] {
    let mut words = text
        .split(|c: char| c.is_whitespace() || ",;()".contains(c))
        .filter(|word| !word.is_empty());
    [(); 4].map(|()| words.next())
}

fn are_numbers(x: &str, y: &str) -> bool {
    x.parse::<i128>().is_ok() && y.parse::<i128>().is_ok()
}

pub(super) fn is_cell(text: &str) -> bool {
    matches!(words(text), [Some(x), Some(y), None, _] if are_numbers(x, y))
}

/// Whether a line is Xlife's heading for relative or absolute coordinates.
pub(super) fn starts_list(text: &str) -> bool {
    match words(text) {
        [Some("#R" | "#A"), None, ..] => true,
        [Some("#R"), Some(x), Some(y), None] => are_numbers(x, y),
        _ => false,
    }
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let (mut canvas, mut origin, mut has_begun) = (Canvas::default(), [0; 2], false);
    for line in lines {
        let text = line.text.trim();
        match words(text) {
            [None, ..] | [Some("#N"), None, ..] => {}
            [Some("#R" | "#A"), None, ..] => origin = [0; 2],
            [Some("#R"), Some(x), Some(y), None] if are_numbers(x, y) => {
                origin = [line.coordinate(x)?, line.coordinate(y)?]
            }
            [Some("#R" | "#U"), ..] => draft.read_world(line, text.get(2..).unwrap_or(text))?,
            [Some("#I" | "#B"), ..] => return Err(super::plaintext::include(line)),
            _ if line.after("#Life").is_some() => has_begun = true,
            [Some(first), ..] if first.starts_with('#') => draft.comment(line),
            [Some(x), Some(y), None, _] if has_begun || are_numbers(x, y) => {
                let (x, y) = (origin[0] + line.coordinate(x)?, origin[1] + line.coordinate(y)?);
                add_run(&mut canvas, x, y, 1).map_err(|error| line.too_large(error))?;
                has_begun = true;
            }
            _ if !has_begun => draft.comment(line),
            _ => return Err(line.expected("a cell's two coordinates", text)),
        }
    }
    Ok(canvas.finish())
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    const MOST_CELLS: u64 = 1 << 26;
    if pattern.population() > MOST_CELLS.into() {
        return Err(too_large(
            "the pattern is too large for Life 1.06: the limit is 2^26 live cells",
        ));
    }
    let mut cells = pattern.cells().map_err(too_large)?;
    writeln!(out, "#Life 1.06")?;
    cells.try_for_each(|(x, y)| writeln!(out, "{x} {y}"))
}
