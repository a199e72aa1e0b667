//! Life 1.06: the coordinates of a live cell on each line.

use super::{Draft, Lines, add_run, too_large};
use crate::ParseError;
use crate::life::Pattern;
use crate::life::canvas::Canvas;
use crate::life::cells::Cells;
use std::io::{self, Write};

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let mut canvas = Canvas::default();
    for line in lines.skip_while(|line| !line.text.to_lowercase().contains("#life")).skip(1) {
        let mut words = line
            .text
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .filter(|word| !word.is_empty());
        match [words.next(), words.next(), words.next()] {
            [None, ..] | [Some("#N"), None, _] => {}
            [Some("#R"), ..] => draft.read_world(line, &line.text.trim()[2..])?,
            [Some(first), ..] if first.starts_with('#') => draft.comment(line.text),
            [Some(x), Some(y), None] => {
                add_run(&mut canvas, line.coordinate(x)?, line.coordinate(y)?, 1)
                    .map_err(|error| line.too_large(error))?
            }
            _ => return Err(line.expected("a cell's two coordinates", line.text.trim())),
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
