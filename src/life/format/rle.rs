//! Run-length encoding: `b` is dead, `o` alive, `$` ends a row and `!` the pattern.

use super::{Draft, Line, Lines, add_run, too_large, write_comments};
use crate::ParseError;
use crate::life::canvas::{Canvas, TooLarge};
use crate::life::cells::Cells;
use crate::life::rect::FAR;
use crate::life::{Pattern, Rect};
use std::io::{self, Write};

pub(super) fn is_header(text: &str) -> bool {
    text.strip_prefix(['x', 'X']).is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether a line is RLE with no header.
pub(super) fn is_bare(text: &str) -> bool {
    let body = text.split('!').next().unwrap_or("");
    let has_end = text.contains(['!', '$']) || text.contains(|c: char| c.is_ascii_digit());
    body.contains(['o', 'b', 'O', '$'])
        && has_end
        && body.chars().all(|c| c.is_ascii_digit() || "boBO$ ".contains(c))
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let (mut position, mut size, mut is_history, mut has_title) = (None, [0; 2], false, false);
    let mut body = None;
    for line in &mut *lines {
        let text = line.text.trim();
        if let Some(fields) = text.strip_prefix("#CXRLE") {
            for field in fields.split_whitespace() {
                if let Some((x, y)) =
                    field.strip_prefix("Pos=").and_then(|pair| pair.split_once(','))
                {
                    position = Some([line.coordinate(x)?, line.coordinate(y)?]);
                } else if let Some(generation) = field.strip_prefix("Gen=") {
                    draft.read_generation(line, generation)?;
                } else {
                    return Err(line.expected("`Pos=x,y` or `Gen=n`", field));
                }
            }
        } else if let Some(rule) = text.strip_prefix("#r ") {
            draft.read_world(line, rule)?;
        } else if is_header(text) {
            (size, is_history) = (header(line, draft)?, text.to_lowercase().contains("history"));
            break;
        } else if is_bare(text) && !has_title {
            body = Some(line);
            break;
        } else if !text.is_empty() {
            has_title |= !text.starts_with(['#', '!']);
            draft.comment(text);
        }
    }

    let unplaced = body.filter(|_| position.is_none());
    let [left, top] =
        if unplaced.is_some() { [0; 2] } else { position.unwrap_or(draft.corner(size)) };
    let mut pen =
        Pen { canvas: Canvas::default(), left, x: left, y: top, bits: 0, used: 0, count: 0 };
    let mut last = None;
    for line in body.into_iter().chain(&mut *lines) {
        last = Some(line).filter(|line| !line.text.trim().is_empty()).or(last);
        if line.text.trim_start().starts_with('#') {
            draft.comment(line.text);
        } else if pen.draw(line, is_history)? {
            last = None;
            break;
        }
    }
    if let Some(line) = last {
        pen.flush().map_err(|error| line.too_large(error))?;
        draft.warnings.push(line.error(
            "the pattern does not end with `!`, so its file may have been cut short",
            line.text.len()..line.text.len(),
        ));
    }
    lines
        .filter(|line| !line.text.trim().is_empty())
        .take(10_000)
        .for_each(|line| draft.comment(line.text));
    match unplaced {
        Some(line) => draft.place(pen.canvas.finish()).map_err(|error| line.too_large(error)),
        None => Ok(pen.canvas.finish()),
    }
}

/// Reads `x = 3, y = 3, rule = B3/S23`, and gives the size.
fn header(line: Line, draft: &mut Draft) -> Result<[i128; 2], ParseError> {
    let (sizes, rule) =
        line.text.split_at(line.text.to_ascii_lowercase().find("rule").unwrap_or(line.text.len()));
    if !rule.is_empty() {
        draft.read_world(
            line,
            rule.split_once('=')
                .ok_or_else(|| line.expected("`rule = …`", rule))?
                .1
                .trim()
                .trim_end_matches([',', ';']),
        )?;
    }
    let words: Vec<&str> = sizes
        .split(|c: char| c.is_whitespace() || ",;=".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    match words[..] {
        [_, width, "y" | "Y", height] => Ok([line.coordinate(width)?, line.coordinate(height)?]),
        _ => Err(line.expected("`x = width, y = height`", sizes.trim())),
    }
}

/// For each byte: whether it is a digit, its value, whether it is `o`, and whether it is any of these or `b`.
static CLASSES: [[u8; 4]; 256] = {
    let (mut classes, mut digit) = ([[0; 4]; 256], 0);
    while digit < 10 {
        classes[(b'0' + digit) as usize] = [1, digit, 0, 1];
        digit += 1;
    }
    (classes[b'b' as usize], classes[b'o' as usize]) = ([0, 0, 0, 1], [0, 0, 1, 1]);
    classes
};

/// Gathers short runs into a word before it draws them.
struct Pen {
    canvas: Canvas,
    left: i128,
    /// Where the word starts.
    x: i128,
    y: i128,
    bits: u64,
    used: u32,
    /// A run's length so far, which may be broken over two lines.
    count: i128,
}

impl Pen {
    /// Draws a line's runs, and says whether the pattern has ended.
    fn draw(&mut self, line: Line, is_history: bool) -> Result<bool, ParseError> {
        let too_large = |error| line.too_large(error);
        let mut next = 0;
        loop {
            let at = next + self.short_runs(&line.text.as_bytes()[next..]).map_err(too_large)?;
            let Some(&byte) = line.text.as_bytes().get(at) else { return Ok(false) };
            next = at + 1;
            match byte {
                b'b' | b'o' => self.run(byte == b'o').map_err(too_large)?,
                b'0'..=b'9' if self.count < FAR / 8 => {
                    self.count = 10 * self.count + i128::from(byte - b'0')
                }
                b'0'..=b'9' => {
                    return Err(
                        line.error("this run is longer than the limit of 2^124", at..at + 1)
                    );
                }
                b'$' | b'!' => {
                    self.flush().map_err(too_large)?;
                    (self.x, self.y) =
                        (self.left, (self.y + std::mem::take(&mut self.count).max(1)).min(FAR));
                    if byte == b'!' {
                        return Ok(true);
                    }
                }
                // LifeHistory's odd states are its live ones.
                b'A'..=b'F' if is_history => self.run(byte % 2 == 1).map_err(too_large)?,
                b'.' | b'B' if byte == b'.' || !line.text.contains('A') => {
                    self.run(false).map_err(too_large)?
                }
                b'A' | b'O' | b'x' | b'y' | b'z' => self.run(true).map_err(too_large)?,
                b' ' | b'\t' => {}
                _ => return Err(line.unexpected("`b`, `o`, `$`, `!` or a count", at)),
            }
        }
    }

    /// Takes as many bytes as are plain, short runs, and says how many. In a soup nothing about the
    /// next byte can be predicted, so this does not branch on it.
    #[inline]
    fn short_runs(&mut self, bytes: &[u8]) -> Result<usize, TooLarge> {
        const SHORT: u32 = 32;
        if self.count >= SHORT.into() || self.used >= SHORT {
            return Ok(0);
        }
        let (mut count, mut bits, mut used, mut taken) =
            (self.count as u32, self.bits, self.used, 0);
        for &byte in bytes {
            let [is_digit, digit, alive, is_plain] = CLASSES[usize::from(byte)].map(u32::from);
            if is_plain == 0 || count >= SHORT {
                break;
            }
            let length = count.max(1) * (1 - is_digit);
            bits |= ((u64::from(alive) << length) - u64::from(alive)) << used;
            (count, used, taken) = ((10 * count + digit) * is_digit, used + length, taken + 1);
            if used >= SHORT {
                (self.bits, self.used, bits, used) = (bits, used, 0, 0);
                self.flush()?;
            }
        }
        (self.count, self.bits, self.used) = (count.into(), bits, used);
        Ok(taken)
    }

    #[inline]
    fn run(&mut self, alive: bool) -> Result<(), TooLarge> {
        let length = std::mem::take(&mut self.count).max(1);
        if length >= i128::from(64 - self.used) {
            self.flush()?;
        }
        if length < 64 {
            self.bits |= ((u64::from(alive) << length) - u64::from(alive)) << self.used;
            self.used += length as u32;
            self.flush()?;
        } else {
            if alive {
                add_run(&mut self.canvas, self.x, self.y, length)?;
            }
            self.x = (self.x + length).min(FAR);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), TooLarge> {
        if self.bits != 0 {
            Rect::EVERYWHERE.contains(self.x + 64, self.y).then_some(()).ok_or(TooLarge)?;
            self.canvas.add_bits(self.x, self.y, std::mem::take(&mut self.bits))?;
        }
        self.x += i128::from(std::mem::take(&mut self.used));
        Ok(())
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    let rows = pattern.rows().map_err(too_large)?;
    let rect = pattern.cells.rect().unwrap_or(Rect::new(0, 0, 0, 0));
    let generation = if pattern.generation == 0 {
        String::new()
    } else {
        format!(" Gen={}", pattern.generation)
    };
    writeln!(out, "#CXRLE Pos={},{}{generation}", rect.left, rect.top)?;
    write_comments(pattern, out)?;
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
