//! Writing RLE.

use crate::life::format::too_large;
use crate::life::{Pattern, Rect};
use std::io::{self, Write};

pub(in crate::life::format) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let rows = pattern.rows().map_err(too_large)?;
    let rect = pattern.cells.rect().unwrap_or(Rect::new(0, 0, 0, 0));
    let generation = if pattern.generation == 0 {
        String::new()
    } else {
        format!(" Gen={}", pattern.generation)
    };
    writeln!(out, "#CXRLE Pos={},{}{generation}", rect.left, rect.top)?;
    pattern.comments.write_hashed(&["#CXRLE", "#r"], out)?;
    writeln!(out, "x = {}, y = {}, rule = {}", rect.width(), rect.height(), pattern.world)?;

    let mut text = Wrapped { out, line: Vec::new() };
    // The live run that has yet to be written ends at `x`.
    let (mut x, mut y, mut live) = (rect.left, rect.top, 0);
    for (left, row, mut bits) in rows {
        while bits != 0 {
            let skip = bits.trailing_zeros();
            let (start, length) = (left + i128::from(skip), (bits >> skip).trailing_ones());
            if (start, row) != (x, y) {
                text.run(std::mem::take(&mut live), b'o')?;
                text.run(row - y, b'$')?;
                text.run(start - if row == y { x } else { rect.left }, b'b')?;
            }
            (x, y, live) = (start + i128::from(length), row, live + i128::from(length));
            bits &= u16::MAX.unbounded_shl(skip + length);
        }
    }
    text.run(live, b'o')?;
    text.run(1, b'!')?;
    text.end_line(text.line.len())
}

struct Wrapped<'a, W> {
    out: &'a mut W,
    line: Vec<u8>,
}

impl<W: Write> Wrapped<'_, W> {
    const WIDTH: usize = 70;

    fn run(&mut self, length: i128, symbol: u8) -> io::Result<()> {
        let before = self.line.len();
        match length {
            0 => return Ok(()),
            1 => {}
            2..=9 => self.line.push(b'0' + length as u8),
            _ => write!(self.line, "{length}")?,
        }
        self.line.push(symbol);
        if self.line.len() > Self::WIDTH { self.end_line(before) } else { Ok(()) }
    }

    fn end_line(&mut self, at: usize) -> io::Result<()> {
        self.out.write_all(self.line.drain(..at).as_slice())?;
        self.out.write_all(b"\n")
    }
}
