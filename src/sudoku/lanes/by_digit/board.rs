//! One lane's board, and its conversion from and to the cells of a grid.

use crate::sudoku::Grid;
use crate::sudoku::lanes::word::{FIELD, FIELDS};
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};

/// Which of a band's cells each bit of its word stands for. The entries for guard bits are not used.
const CELL_OF_BIT: [u8; 32] = {
    let mut cells = [0; 32];
    let mut cell = 0;
    while cell < 27 {
        cells[cell + cell / 9] = cell as u8;
        cell += 1;
    }
    cells
};

/// A set of cells: a word for each band.
pub(super) type Bands<T> = [T; 3];

/// A board outside the vectors: a puzzle to load, or a branch waiting on a stack.
#[derive(Clone, Copy, Default)]
pub(in crate::sudoku::lanes) struct Board {
    pub(super) places: [Bands<u32>; 9],
    /// Cells known to have one candidate.
    pub(super) singles: Bands<u32>,
}

impl Board {
    #[inline(always)]
    pub(in crate::sudoku::lanes) fn new<S: Simd>(simd: S, grid: &Grid, values: &[u8; 81]) -> Self {
        if grid.has_marks() {
            return Self::with_marks(grid);
        }
        let mut board = Self::default();
        let guards = mask8x32::from_bitmask(simd, (!FIELDS).into());
        // The last band is read from five cells early, so that the load stays inside the grid.
        for (band, (start, early)) in [(0, 0), (27, 0), (49, 5)].into_iter().enumerate() {
            let cells = u8x32::from_slice(simd, &values[start..start + 32]);
            // Each cell moves to its place in a word, and the guards get a value that is no digit.
            let cells = cells.swizzle_dyn(u8x32::simd_from(simd, CELL_OF_BIT) + early);
            let cells = guards.select(u8x32::splat(simd, u8::MAX), cells);
            let blanks = cells.simd_eq(0).to_bitmask() as u32;
            for (places, value) in board.places.iter_mut().zip(1..10) {
                places[band] = cells.simd_eq(value).to_bitmask() as u32 | blanks;
            }
            board.singles[band] = FIELDS ^ blanks;
        }
        board
    }

    /// Without a digit, counted from 0, in a cell.
    #[inline(always)]
    pub(super) fn without(mut self, candidate: Option<(usize, usize)>) -> Self {
        if let Some((cell, digit)) = candidate {
            self.places[digit][cell / 27] &= !add_guards(1 << (cell % 27));
        }
        self
    }

    #[cold]
    fn with_marks(grid: &Grid) -> Self {
        let mut board = Self::default();
        for cell in 0..81 {
            for (digit, places) in board.places.iter_mut().enumerate() {
                places[cell / 27] |= add_guards((grid.allowed(cell) >> digit & 1) << (cell % 27));
            }
        }
        board
    }
}

/// A solved board as bit planes: plane *k* has the cells whose digit, from 1 to 9, has bit *k* set. Here
/// there are no guards between the rows.
type Planes = [Bands<u32>; 4];

#[inline(always)]
fn planes(places: &[Bands<u32>; 9]) -> Planes {
    let mut planes = [places[0]; 4];
    for band in 0..3 {
        let digit = |value: usize| places[value - 1][band];
        let words = [
            digit(1) | digit(3) | digit(5) | digit(7) | digit(9),
            digit(2) | digit(3) | digit(6) | digit(7),
            digit(4) | digit(5) | digit(6) | digit(7),
            digit(8) | digit(9),
        ];
        for (plane, word) in planes.iter_mut().zip(words) {
            plane[band] = word & FIELD | word >> 1 & FIELD << 9 | word >> 2 & FIELD << 18;
        }
    }
    planes
}

/// Writes the values of a solved board. Returning them would copy them straight after overlapping
/// stores, which stalls the processor.
#[inline(always)]
pub(super) fn write_values<S: Simd>(simd: S, places: &[Bands<u32>; 9], values: &mut [u8; 81]) {
    // A vector has room for more than a band, so the last one starts with five cells of the second.
    let runs =
        planes(places).map(|[top, middle, bottom]| [top, middle, middle >> 22 | bottom << 5]);
    for (band, start) in [0, 27, 49].into_iter().enumerate() {
        let mut cells = u8x32::splat(simd, 0);
        for (bit, run) in runs.iter().enumerate() {
            cells = mask8x32::from_bitmask(simd, run[band].into()).select(cells | 1 << bit, cells);
        }
        cells.store_slice(&mut values[start..start + 32]);
    }
}

#[inline(always)]
fn add_guards(cells: u32) -> u32 {
    cells & FIELD | (cells & FIELD << 9) << 1 | (cells & FIELD << 18) << 2
}
