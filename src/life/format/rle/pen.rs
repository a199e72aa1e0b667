//! Drawing the runs of RLE.

use super::short_runs;
use crate::ParseError;
use crate::life::Rect;
use crate::life::canvas::{Canvas, TooLarge};
use crate::life::cells::Cells;
use crate::life::format::draft::add_run;
use crate::life::format::{Draft, Line};
use crate::life::rect::FAR;

/// A cursor that draws runs on a canvas. It buffers short runs in `bits`, of which `used` are filled.
pub(super) struct Pen {
    canvas: Canvas,
    left: i128,
    /// The cell of the buffer's bit 0.
    x: i128,
    y: i128,
    bits: u64,
    used: u32,
    /// A run's length so far, which may be broken over two lines.
    count: i128,
    /// Whether there has been an `A`, which shows that capitals are numbered states.
    has_states: bool,
    /// Before any `A`, `B` and `O` are read as `b` and `o`. This is the error to give if an `A` follows.
    capital: Option<ParseError>,
}

impl Pen {
    pub(super) fn at([left, top]: [i128; 2]) -> Self {
        let canvas = Canvas::default();
        Self {
            canvas,
            left,
            x: left,
            y: top,
            bits: 0,
            used: 0,
            count: 0,
            has_states: false,
            capital: None,
        }
    }

    pub(super) fn finish(mut self) -> Result<Cells, TooLarge> {
        self.flush().map(|()| self.canvas.finish())
    }

    /// Draws a line's runs from byte `next` on. If it meets the closing `!`, it returns the byte
    /// after that.
    pub(super) fn draw(
        &mut self,
        line: Line,
        mut next: usize,
        draft: &mut Draft,
    ) -> Result<Option<usize>, ParseError> {
        let too_large = |error| line.too_large(error);
        loop {
            let at = next + self.short_runs(&line.text.as_bytes()[next..]).map_err(too_large)?;
            let Some(&byte) = line.text.as_bytes().get(at) else { return Ok(None) };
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
                        return Ok(Some(next));
                    }
                }
                b'B' | b'O' if !draft.has_marking_states && !self.has_states => {
                    self.capital.get_or_insert_with(|| {
                        line.unexpected("two states, as `b` and `o` or as `.` and `A`", at)
                    });
                    self.run(byte == b'O').map_err(too_large)?
                }
                b'.' | b'A'..=b'X' | b'p'..=b'z' => {
                    let state = match line.text.as_bytes()[at..] {
                        [b'.', ..] => 0,
                        [b'A'..=b'X', ..] => u64::from(byte - b'@'),
                        [b'p'..=b'y', low @ b'A'..=b'X', ..] => {
                            next += 1;
                            24 * u64::from(byte - b'o') + u64::from(low - b'@')
                        }
                        // Old collections mark some live cells with other small letters.
                        _ => 1,
                    };
                    self.has_states |= byte == b'A';
                    if let Some(error) = self.capital.take_if(|_| self.has_states) {
                        return Err(error);
                    }
                    let is_alive = draft.is_alive(state, line, at..next)?;
                    self.run(is_alive).map_err(too_large)?
                }
                b' ' | b'\t' => {}
                _ => return Err(line.unexpected("`b`, `o`, `$`, `!` or a count", at)),
            }
        }
    }

    /// The fast path: consumes leading runs that are [short](short_runs), and returns the bytes consumed.
    #[inline]
    fn short_runs(&mut self, bytes: &[u8]) -> Result<usize, TooLarge> {
        let Ok(mut count @ ..10) = u8::try_from(self.count) else { return Ok(0) };
        let (mut taken, mut goes_on) = (0, true);
        while goes_on {
            let read;
            (read, goes_on) = short_runs::read(&mut count, &bytes[taken..], |bits, cells| {
                (self.bits, self.used) = (self.bits | bits << self.used, self.used + cells);
                if self.used < 64 - short_runs::MOST_CELLS { Ok(()) } else { self.flush() }
            })?;
            taken += read;
        }
        self.count = count.into();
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
