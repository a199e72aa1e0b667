//! Golly's macrocell format: a line for each square of a quadtree, the root last.
//!
//! A line is an 8×8 square drawn with `.`, `*` and `$`, or a level and the line numbers of four
//! quarters, 0 for an empty one. A file of many states starts instead from level 1, whose quarters
//! are states.

use super::{Draft, Line, Lines};
use crate::ParseError;
use crate::life::Pattern;
use crate::life::cells::Cells;
use crate::life::leaf::{LEAF_LEVEL, Leaf};
use crate::life::store::{EMPTY, Id};
use rustc_hash::FxHashMap;
use std::io::{self, Write};

const HIGHEST_LEVEL: u64 = 1024;

#[derive(Clone, Copy, Default)]
struct Square {
    level: u32,
    /// Below a leaf's level, the cells as bits with a byte for each row. From that level up, an [`Id`].
    value: u64,
    is_used: bool,
}

pub(super) fn read(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let (mut cells, mut squares, mut last) = (Cells::new(), vec![Square::default()], None);
    let title = lines.take_while(|line| line.after("[M2]").is_none());
    title.filter(|line| !line.is_blank()).for_each(|line| draft.comment(line));
    for line in lines {
        let text = line.text.trim();
        match text.as_bytes() {
            [] => {}
            [b'#', b'R', ..] => draft.read_world(line, &text[2..])?,
            [b'#', b'G', ..] => draft.read_generation(line, text[2..].trim())?,
            _ if text.starts_with("#FRAME") => {
                return Err(
                    line.error("a timeline of several frames is not supported", 0..usize::MAX)
                );
            }
            [b'#', ..] => draft.comments.add_line(line.bytes, Some(b'#')),
            [first, ..] => {
                let square = if first.is_ascii_digit() {
                    node(line, &mut squares, &mut cells, draft)?
                } else {
                    drawing(line)?
                };
                squares.push(square);
                last = Some(line);
            }
        }
    }
    let (Some(root), Some(line)) = (squares.pop(), last) else { return Ok(cells) };
    let unused = squares[1..].iter().filter(|square| !square.is_used).count();
    if unused > 0 {
        let message = format!(
            "the last square leaves out {unused} of those before it, so the file was probably cut short"
        );
        draft.warnings.push(line.error(message, 0..usize::MAX));
    }
    if root.level > LEAF_LEVEL {
        (cells.root, cells.level) = (root.value as Id, root.level);
    } else {
        let leaf = if root.level == LEAF_LEVEL {
            cells.store.leaf(root.value as Id)
        } else {
            leaf_of([root.value, 0, 0, 0])
        };
        let half = 1 << (root.level - 1);
        leaf.cells().for_each(|(x, y)| cells.set(x as i128 - half, y as i128 - half + 1, true));
    }
    cells.shrink();
    Ok(cells)
}

fn drawing(line: Line) -> Result<Square, ParseError> {
    let (mut x, mut y, mut value) = (0, 0, 0);
    for (at, byte) in line.text.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace())
    {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                (value, x) = (value | u64::from(byte == b'*') << (8 * y + x), x + 1)
            }
            _ => {
                return Err(
                    line.unexpected("at most 8 rows of 8 cells, drawn with `.`, `*` and `$`", at)
                );
            }
        }
    }
    Ok(Square { level: 3, value, is_used: false })
}

fn leaf_of(quarters: [u64; 4]) -> Leaf {
    let bytes = quarters.map(u64::to_le_bytes);
    Leaf::from_rows(|y| u16::from_le_bytes([bytes[y / 8 * 2][y % 8], bytes[y / 8 * 2 + 1][y % 8]]))
}

fn node(
    line: Line,
    squares: &mut [Square],
    cells: &mut Cells,
    draft: &mut Draft,
) -> Result<Square, ParseError> {
    let mut words =
        line.text.split_ascii_whitespace().chain(std::iter::repeat(&line.text[line.text.len()..]));
    let word = words.next().unwrap_or("");
    let level = word.parse().ok().filter(|level| (1..=HIGHEST_LEVEL).contains(level));
    let level = level.ok_or_else(|| line.expected("a level from 1 to 1024", word))? as u32;
    let mut quarters = [0; 4];
    for (quarter, word) in quarters.iter_mut().zip(&mut words) {
        let number: usize =
            word.parse().map_err(|_| line.expected("the numbers of four squares", word))?;
        *quarter = match squares.get_mut(number) {
            _ if level == 1 => {
                draft.is_alive(number as u64, line, line.place_of(word).span())?.into()
            }
            _ if number == 0 => 0,
            None => return Err(line.expected("the number of an earlier square", word)),
            Some(square) if square.level + 1 != level => {
                return Err(line.expected(
                    &format!("a square of level {}, not {}", level - 1, square.level),
                    word,
                ));
            }
            Some(square) => {
                square.is_used = true;
                square.value
            }
        };
    }
    if let Some(extra) = words.next().filter(|extra| !extra.is_empty()) {
        return Err(line.expected("the end of the line", extra));
    }
    let value = match (level, quarters) {
        (LEAF_LEVEL, _) => cells.store.add_leaf(leaf_of(quarters)).into(),
        (..LEAF_LEVEL, [nw, ne, sw, se]) => {
            let half = 1 << (level - 1);
            nw | ne << half | (sw | se << half) << (8 * half)
        }
        _ => cells.store.join(quarters.map(|id| id as Id)).into(),
    };
    Ok(Square { level, value, is_used: false })
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "[M2] (quandary)\n#R {}", pattern.world)?;
    if pattern.generation != 0 {
        writeln!(out, "#G {}", pattern.generation)?;
    }
    pattern.comments.write_hashed(&["#R", "#G", "#FRAME"], out)?;
    let mut writer = Writer {
        out,
        cells: &pattern.cells,
        lines: 0,
        squares: FxHashMap::default(),
        drawings: FxHashMap::default(),
    };
    writer.square(pattern.cells.root, pattern.cells.level).map(drop)
}

/// Each method writes a square if it is new, and gives its line number.
struct Writer<'a, W> {
    out: &'a mut W,
    cells: &'a Cells,
    lines: u64,
    squares: FxHashMap<Id, u64>,
    drawings: FxHashMap<[u8; 8], u64>,
}

impl<W: Write> Writer<'_, W> {
    fn square(&mut self, id: Id, level: u32) -> io::Result<u64> {
        if id == EMPTY || self.squares.contains_key(&id) {
            return Ok(self.squares.get(&id).copied().unwrap_or(0));
        }
        let mut numbers = [0; 4];
        for (index, number) in numbers.iter_mut().enumerate() {
            *number = match level {
                LEAF_LEVEL => self.drawing(std::array::from_fn(|y| {
                    self.cells.store.leaf(id).row(index / 2 * 8 + y).to_le_bytes()[index % 2]
                }))?,
                _ => self.square(self.cells.store.quarters(id)[index], level - 1)?,
            };
        }
        let [nw, ne, sw, se] = numbers;
        writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        self.lines += 1;
        self.squares.insert(id, self.lines);
        Ok(self.lines)
    }

    fn drawing(&mut self, rows: [u8; 8]) -> io::Result<u64> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        if !self.drawings.contains_key(&rows) {
            let row = |&row: &u8| {
                (0..8 - row.leading_zeros())
                    .map(move |x| if row >> x & 1 == 1 { '*' } else { '.' })
                    .chain(['$'])
            };
            writeln!(self.out, "{}", rows[..=last].iter().flat_map(row).collect::<String>())?;
            self.lines += 1;
            self.drawings.insert(rows, self.lines);
        }
        Ok(self.drawings[&rows])
    }
}
