//! One lane's board, and its conversion from and to the cells of a grid.

use crate::sudoku::Grid;
use crate::sudoku::lanes::word::FIELD;

/// A board outside the vectors: a puzzle to load, or a branch waiting on a stack.
#[derive(Clone, Copy, Default)]
pub(in crate::sudoku::lanes) struct Board {
    pub(super) cells: [u32; 27],
    pub(super) placed: [u32; 3],
}

impl Board {
    /// Nothing is placed yet: the first sweep finds the givens.
    #[inline(always)]
    pub(super) fn new(grid: &Grid, values: &[u8; 81]) -> Self {
        if grid.has_marks() {
            return Self::with_marks(grid);
        }
        let candidates = |value: u8| if value == 0 { FIELD } else { 1 << (value & 15) >> 1 };
        let mut board = Self::default();
        for (at, word) in board.cells.iter_mut().enumerate() {
            *word = candidates(values[at])
                | candidates(values[27 + at]) << 10
                | candidates(values[54 + at]) << 20;
        }
        board
    }

    #[cold]
    fn with_marks(grid: &Grid) -> Self {
        let mut board = Self::default();
        (0..81).for_each(|cell| board.cells[cell % 27] |= grid.allowed(cell) << (cell / 27 * 10));
        board
    }

    /// Without a digit, counted from 0, in a cell.
    #[inline(always)]
    pub(super) fn without(mut self, candidate: Option<(usize, usize)>) -> Self {
        if let Some((cell, digit)) = candidate {
            self.cells[cell % 27] &= !(1 << (cell / 27 * 10 + digit));
        }
        self
    }

    /// Writes the values of a solved board.
    #[inline(always)]
    pub(super) fn write_values(&self, values: &mut [u8; 81]) {
        for (band, values) in values.as_chunks_mut::<27>().0.iter_mut().enumerate() {
            for (value, word) in values.iter_mut().zip(self.cells) {
                // Vectors can make a float of a power of two, where most cannot count its zeros.
                let power = (word >> (10 * band) & FIELD) as i32 as f32;
                *value = ((power.to_bits() >> 23) as u8).wrapping_sub(126);
            }
        }
    }
}
