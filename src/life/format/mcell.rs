//! Mirek's Cellebration: keywords such as `#RULE` and `#BOARD`, and runs of cells after each `#L`.

use super::draft::{add_run, moved};
use super::{Draft, Line, Lines};
use crate::ParseError;
use crate::life::canvas::Canvas;
use crate::life::cells::Cells;

/// These say only how MCell shows a pattern.
const APPEARANCE: [&str; 5] = ["#MCELL", "#SPEED", "#CCOLORS", "#COLORING", "#PALETTE"];
/// The families whose rules are spelt in a way that is read here.
const GAMES: [&str; 3] = ["life", "generations", "special rules"];

#[derive(Default)]
struct Pen {
    canvas: Canvas,
    x: i128,
    y: i128,
    /// A run's length so far, which may be broken over two lines.
    count: u32,
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let (mut pen, mut board, mut wraps, mut has_rule) = (Pen::default(), None, false, false);
    for line in lines.filter(|line| !line.is_blank()) {
        let text = line.text.trim();
        let (keyword, value) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
        let value = value.trim_start();
        match &*keyword.to_uppercase() {
            "#L" => pen.draw(line, value, draft)?,
            "#GAME" if !GAMES.contains(&&*value.to_lowercase()) => {
                let error = format!(
                    "this is a rule of MCell's family `{value:.80}`, which is not supported"
                );
                draft.refuse_rule(ParseError::new(error).at(line.place_of(value)))?;
            }
            "#RULE" | "#GOLLY" if !std::mem::replace(&mut has_rule, true) => {
                draft.read_world(line, value)?
            }
            "#GAME" | "#RULE" | "#GOLLY" => {}
            "#BOARD" => board = Some((line, value)),
            "#WRAP" if ["0", "1"].contains(&value) => wraps = value == "1",
            "#WRAP" => return Err(line.expected("0 or 1", value)),
            "#DIV" if value.to_lowercase().contains("act=1") => {
                let error = "MCell's diversities, such as noise and black holes, are not supported";
                draft.refuse_rule(line.error(error, 0..usize::MAX))?;
            }
            keyword if keyword == "#DIV" || APPEARANCE.contains(&keyword) => {}
            _ if text.starts_with('#') => draft.comment(line),
            _ => return Err(line.expected("a line of MCell's, which starts with `#`", text)),
        }
    }
    if let Some((line, size)) = board {
        let grid = format!("{}{size}", if wraps { 'T' } else { 'P' }).parse();
        draft.stated.topology = grid.map_err(|_| line.expected("a size such as 100x100", size))?;
    }
    let (cells, topology) = (pen.canvas.finish(), draft.world().topology);
    let Some(rect) = cells.rect().filter(|_| topology.is_bounded() != [false; 2]) else {
        return Ok(cells);
    };
    // Golly rounds the margins down, and so does not centre quite as it centres RLE.
    let grid = topology.extent();
    let shift = [
        grid.left + (grid.width() - rect.width()) / 2,
        grid.top + (grid.height() - rect.height()) / 2,
    ];
    moved(cells, shift)
        .map_err(|error| ParseError::new(crate::life::PatternError::from(error).to_string()))
}

impl Pen {
    fn draw(&mut self, line: Line, runs: &str, draft: &mut Draft) -> Result<(), ParseError> {
        for (at, symbol) in runs.char_indices().map(|(at, c)| (line.offset_of(runs) + at, c)) {
            let longer = symbol
                .to_digit(10)
                .and_then(|digit| self.count.checked_mul(10)?.checked_add(digit));
            let length = i128::from(self.count.max(1));
            match (symbol, longer) {
                (_, Some(count)) => self.count = count,
                // A small letter starts a state above 24.
                (' ' | 'a'..='j', _) => {}
                ('$', _) => (self.x, self.y, self.count) = (0, self.y + length, 0),
                ('.' | 'A'..='X', _) => {
                    // In a two-state rule, MCell's other states are the ages of live cells.
                    let state = u64::from(symbol).saturating_sub(u64::from('@'));
                    let state = if draft.has_marking_states { state } else { state.min(1) };
                    if draft.is_alive(state, line, at..at + 1)? {
                        add_run(&mut self.canvas, self.x, self.y, length)
                            .map_err(|error| line.too_large(error))?;
                    }
                    (self.x, self.count) = (self.x + length, 0);
                }
                _ => return Err(line.unexpected("`.`, a capital letter, `$` or a count", at)),
            }
        }
        Ok(())
    }
}
