//! One lane's board, and its conversion from and to the cells of a grid.

use crate::sudoku::Grid;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, u8x32};
use std::ops::{BitAnd, BitOr, Shr};

/// The cells of a word's first row.
pub(super) const ROW: u32 = 0x1ff;
/// The first cell of each row. Multiplying by it copies a row into all three.
pub(super) const ROW_STARTS: u32 = 1 | 1 << 10 | 1 << 20;
pub(super) const CELLS: u32 = ROW * ROW_STARTS;
pub(super) const GUARDS: u32 = ROW_STARTS << 9;

/// A set of cells: a word for each band.
pub(super) type Bands<T> = [T; 3];

/// A board outside the vectors: a puzzle to load, or a branch waiting on a stack.
#[derive(Clone, Copy)]
pub(super) struct Board {
    pub(super) places: [Bands<u32>; 9],
    /// Cells known to have one candidate.
    pub(super) singles: Bands<u32>,
}

impl Board {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, grid: &Grid, values: &[u8; 81]) -> Self {
        if grid.has_marks() {
            return Self::with_marks(grid);
        }
        let mut board = Self { places: [[0; 3]; 9], singles: [0; 3] };
        // The last band is read from five cells early, so that the load stays inside the grid.
        for (band, (start, early)) in [(0, 0), (27, 0), (49, 5)].into_iter().enumerate() {
            let cells = u8x32::from_slice(simd, &values[start..start + 32]);
            let mut planes = [0; 4];
            for (bit, plane) in planes.iter_mut().enumerate() {
                let set = (cells & (1 << bit)).simd_eq(1 << bit).to_bitmask() as u32;
                *plane = add_guards(set >> early);
            }
            let givens = planes[0] | planes[1] | planes[2] | planes[3];
            for (places, value) in board.places.iter_mut().zip(1..) {
                let agrees =
                    |bit: usize| if value >> bit & 1 == 1 { planes[bit] } else { !planes[bit] };
                places[band] = agrees(0) & agrees(1) & agrees(2) & agrees(3) | CELLS ^ givens;
            }
            board.singles[band] = givens;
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
        let mut board = Self { places: [[0; 3]; 9], singles: [0; 3] };
        for cell in 0..81 {
            for (digit, places) in board.places.iter_mut().enumerate() {
                places[cell / 27] |= add_guards((grid.allowed(cell) >> digit & 1) << (cell % 27));
            }
        }
        board
    }
}

/// For each bit of a value, the cells of a solved board that have it, with no guards between the rows.
pub(super) type Planes<T> = [Bands<T>; 4];

/// `T` is one word, or a vector of them.
#[inline(always)]
pub(super) fn planes<T>(places: &[Bands<T>; 9]) -> Planes<T>
where
    T: Copy + BitOr<Output = T> + BitAnd<u32, Output = T> + Shr<u32, Output = T>,
{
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
            plane[band] = word & ROW | word >> 1 & ROW << 9 | word >> 2 & ROW << 18;
        }
    }
    planes
}

/// The values of a solved board.
#[inline(always)]
pub(super) fn values<S: Simd>(simd: S, planes: &Planes<u32>) -> [u8; 81] {
    let mut padded = [0; 96];
    let planes = planes.map(|[a, b, c]| u128::from(a) | u128::from(b) << 27 | u128::from(c) << 54);
    for (third, values) in padded.chunks_exact_mut(32).enumerate() {
        let mut cells = u8x32::splat(simd, 0);
        for (bit, plane) in planes.iter().enumerate() {
            let mask = mask8x32::from_bitmask(simd, ((plane >> (32 * third)) as u32).into());
            cells = mask.select(cells | (1 << bit), cells);
        }
        cells.store_slice(values);
    }
    std::array::from_fn(|cell| padded[cell])
}

#[inline(always)]
fn add_guards(cells: u32) -> u32 {
    cells & ROW | (cells & ROW << 9) << 1 | (cells & ROW << 18) << 2
}
