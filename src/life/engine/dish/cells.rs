//! Putting cells on a dish, looking at them, and taking them off. A *box* is its left, top, right and bottom,
//! all included.

use super::{Blocks, Dish, MARGIN, PITCH, STOREYS, STRIP_WIDTH, STRIPS, Spilt};
use crate::bits::{lowest, ones};
use crate::vector::with_simd;
use fearless_simd::prelude::*;

type Point = (i32, i32);

/// Where the cell (0, 0) is: near the middle, and so that a soup of 16×16 fills one window.
const ORIGIN: Point = (32 * 24 + 4, 7 * 128);
/// How far from there cells may be added.
const FARTHEST: i32 = 600;

/// The word and the bit of a cell, whose place is measured from the corner of the dish.
#[inline(always)]
fn locate(x: usize, y: usize) -> (usize, usize) {
    ((x / STRIP_WIDTH * 4 + y % 4) * PITCH + y / 4, MARGIN + x % STRIP_WIDTH)
}

fn from_corner((x, y): Point) -> (usize, usize) {
    ((x + ORIGIN.0) as usize, (y + ORIGIN.1) as usize)
}

fn from_origin(x: usize, y: usize) -> Point {
    (x as i32 - ORIGIN.0, y as i32 - ORIGIN.1)
}

/// A cluster that has been taken off a dish.
pub(in crate::life) enum Piece<'a> {
    Small(Patch),
    Large(&'a mut [Point]),
}

/// A small cluster: eight rows of sixteen cells, and the place of the first.
#[derive(Clone, Copy)]
pub(in crate::life) struct Patch {
    pub bits: u128,
    pub corner: Point,
}

impl Patch {
    /// The cells at least two from its edge, whose neighbours are therefore all in it.
    const INSIDE: u128 = 0x3ffc_3ffc_3ffc_3ffc << 32;

    pub fn cells(self) -> impl Iterator<Item = Point> {
        let (x, y) = self.corner;
        ones((self.bits >> 32) as u64).map(move |at| (x + at as i32 % 16, y + 2 + at as i32 / 16))
    }
}

impl Dish {
    /// The cells of a row from some column on: at least 25, since they may lie in two strips.
    #[inline(always)]
    fn row_from(&self, x: usize, y: usize) -> u64 {
        let (word, bit) = locate(x, y);
        (u64::from(self.cells[word]) | u64::from(self.cells[word + 4 * PITCH]) << STRIP_WIDTH)
            >> bit
    }

    /// Takes out the cluster of a live cell in one piece, if it is small and starts in that cell's row.
    #[inline(always)]
    fn take_patch(&mut self, x: usize, y: usize) -> Option<Patch> {
        let (left, top) = (x - 7, y - 2);
        let row = |row: usize| u128::from(self.row_from(left, top + row) as u16) << (16 * row);
        let live = (0..8).fold(0, |live, at| live | row(at));
        let spread = |cells: u128, step: u32| cells | cells << step | cells >> step;
        let (mut bits, mut before) = (1 << (2 * 16 + 7), 0);
        while bits != before {
            (before, bits) = (bits, live & [1, 1, 16, 16].into_iter().fold(bits, spread));
            (bits & !Patch::INSIDE == 0).then_some(())?;
        }
        for row in 2..6 {
            let (word, bit) = locate(left, top + row);
            let cells = u64::from((bits >> (16 * row)) as u16) << bit;
            self.cells[word] &= !(cells as u32);
            self.cells[word + 4 * PITCH] &= !((cells >> STRIP_WIDTH) as u32);
        }
        Some(Patch { bits, corner: from_origin(left, top) })
    }

    /// Adds some cells, and wakes the box that holds them.
    pub(in crate::life) fn add(
        &mut self,
        cells: impl IntoIterator<Item = Point>,
        [left, top, right, bottom]: [i32; 4],
    ) -> Result<(), Spilt> {
        if left.min(top) < -FARTHEST || right.max(bottom) > FARTHEST {
            return Err(Spilt);
        }
        self.put_back(cells);
        let ((left, top), (right, bottom)) =
            (from_corner((left - 4, top - 4)), from_corner((right + 4, bottom + 4)));
        for strip in left / STRIP_WIDTH..=right / STRIP_WIDTH {
            for block in top / 4..=bottom / 4 {
                self.awake.add(strip, block);
                self.seen.add(strip, block);
                self.seen_rows[block / 64] |= 1 << (block % 64);
            }
        }
        Ok(())
    }

    /// Restores cells that have been taken since the last step.
    pub(in crate::life) fn put_back(&mut self, cells: impl IntoIterator<Item = Point>) {
        for (x, y) in cells.into_iter().map(from_corner) {
            let (word, bit) = locate(x, y);
            self.cells[word] |= 1 << bit;
        }
    }

    /// Takes out a cell, if it is alive, and those joined to it by gaps of at most one cell, and adds them to
    /// `taken`. It stops once it has more than `most`.
    pub(in crate::life) fn take_cluster(
        &mut self,
        cell: Point,
        most: usize,
        taken: &mut Vec<Point>,
    ) {
        let (x, y) = from_corner(cell);
        let ((word, bit), first) = (locate(x, y), taken.len());
        if self.cells[word] >> bit & 1 == 0 {
            return;
        }
        self.cells[word] ^= 1 << bit;
        taken.push(cell);
        let mut next = first;
        while let Some(&cell) = taken.get(next).filter(|_| taken.len() - first <= most) {
            next += 1;
            let (x, y) = from_corner((cell.0 - 2, cell.1 - 2));
            // The 5×5 cells round it, a byte for each row.
            let near = (0..5)
                .fold(0, |near, row| near | (self.row_from(x, y + row) & 0b11111) << (8 * row));
            for (x, y) in ones(near).map(|at| (x + at % 8, y + at / 8)) {
                let (word, bit) = locate(x, y);
                self.cells[word] ^= 1 << bit;
                taken.push(from_origin(x, y));
            }
        }
    }

    /// Empties the dish, and shows `see` each cluster.
    pub(in crate::life) fn drain(&mut self, mut see: impl FnMut(Piece)) {
        self.awake.drain(|_, _| {});
        let (mut seen, mut cluster) = (self.seen.clone(), Vec::new());
        (*self.seen, self.seen_rows) = (Blocks::NONE, [0; STOREYS]);
        seen.drain(|strip, block| {
            let first = strip * 4 * PITCH + block;
            if (0..4).fold(0, |all, plane| all | self.cells[first + plane * PITCH]) == 0 {
                return;
            }
            for plane in 0..4 {
                while let word @ 1.. = self.cells[first + plane * PITCH] {
                    let x = strip * STRIP_WIDTH + word.trailing_zeros() as usize - MARGIN;
                    let y = 4 * block + plane;
                    if let Some(patch) = self.take_patch(x, y) {
                        see(Piece::Small(patch));
                    } else {
                        cluster.clear();
                        self.take_cluster(from_origin(x, y), usize::MAX, &mut cluster);
                        see(Piece::Large(&mut cluster));
                    }
                }
            }
        });
    }

    /// Lists the live cells of each window of the last step that is `wanted`, by its population and the
    /// width of its cells.
    pub(in crate::life) fn list_windows(
        &self,
        wanted: impl Fn(u32, u32) -> bool,
        cells: &mut Vec<Point>,
    ) {
        with_simd!(self.level, simd => for window in &self.windows {
            let [a, b, c, d] = window.read(simd, &self.cells);
            let counts = a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones();
            let columns = (a | b | c | d).as_slice().iter().fold(0, |all, rows| all | rows);
            let width = 32_u32.saturating_sub(columns.leading_zeros() + columns.trailing_zeros());
            if !wanted(counts.as_slice().iter().sum(), width) {
                continue;
            }
            let left = usize::from(window.strip) * STRIP_WIDTH - MARGIN;
            for (plane, rows) in [a, b, c, d].into_iter().enumerate() {
                for block in ones(!rows.simd_eq(0).to_bitmask() & 0xff) {
                    let y = 4 * (usize::from(window.top) + block) + plane;
                    cells.extend(ones(rows[block].into()).map(|x| from_origin(left + x, y)));
                }
            }
        });
    }

    /// Whether a box has no live cells. A few rows above and below it count too.
    pub(in crate::life) fn is_clear(&self, area: [i32; 4]) -> bool {
        self.has_none_in(&self.seen, area)
    }

    /// Whether all the live cells in a box are asleep, so that nothing there will change of its own accord.
    pub(in crate::life) fn is_quiet(&self, area: [i32; 4]) -> bool {
        self.has_none_in(&self.awake, area)
    }

    fn has_none_in(&self, set: &Blocks, [left, top, right, bottom]: [i32; 4]) -> bool {
        let within =
            |at: i32, origin: i32, end: usize| (at + origin).clamp(0, end as i32 - 1) as usize;
        let [left, right] = [left, right].map(|x| within(x, ORIGIN.0, STRIPS * STRIP_WIDTH));
        let [top, bottom] = [top, bottom].map(|y| within(y, ORIGIN.1, 256 * STOREYS) / 4);
        let strips = lowest(right / STRIP_WIDTH + 1) & !lowest(left / STRIP_WIDTH);
        (top / 64..=bottom / 64).all(|storey| {
            let first = 64 * storey;
            let blocks = lowest(bottom + 1 - first) & !lowest(top.saturating_sub(first));
            ones(strips & set.strips[storey]).all(|strip| {
                let edge = strip * STRIP_WIDTH;
                let columns = lowest(right + 1 - edge) & !lowest(left.saturating_sub(edge));
                let words = &self.cells[strip * 4 * PITCH + first..][..3 * PITCH + 64];
                let rows = |block| (0..4).fold(0, |all, plane| all | words[plane * PITCH + block]);
                let live = ones(blocks & set.words[storey][strip]).map(rows);
                u64::from(live.fold(0, |all, rows| all | rows)) >> MARGIN & columns == 0
            })
        })
    }

    /// A box that holds every cell that has been alive.
    pub(in crate::life) fn bounds(&self) -> [i32; 4] {
        let (mut strips, mut top, mut bottom) = (0, usize::MAX / 8, 0);
        for (storey, &blocks) in self.seen_rows.iter().enumerate() {
            if blocks != 0 {
                strips |= self.seen.strips[storey];
                top = top.min(64 * storey + blocks.trailing_zeros() as usize);
                bottom = 64 * (storey + 1) - blocks.leading_zeros() as usize;
            }
        }
        let [left, right] = [strips.trailing_zeros(), 64 - strips.leading_zeros()];
        let (left, top) = from_origin(left as usize * STRIP_WIDTH, 4 * top);
        let (right, bottom) = from_origin(right as usize * STRIP_WIDTH, 4 * bottom);
        [left, top, right, bottom]
    }
}
