//! The layout for counting and for proving uniqueness: a [field](super::word) for each cell.
//!
//! A field's bits are its cell's candidates, so each operation works on all nine digits. A word's three
//! fields are the same place in the three bands, and a board is 27 words:
//!
//! ```text
//!            stack 0      stack 1      stack 2
//! row 0     0   1   2 │  3   4   5 │  6   7   8        of the top band in field 0,
//! row 1     9  10  11 │ 12  13  14 │ 15  16  17        of the middle band in field 1,
//! row 2    18  19  20 │ 21  22  23 │ 24  25  26        and of the bottom band in field 2
//! ```
//!
//! Cells of one row or box then meet with no shift at all, so a [`sweep`] takes about two thirds of the
//! instructions that it takes [by digit](super::by_digit).

mod board;
mod guess;
mod sweep;

use super::word::{Words, in_lane};
use super::{Layout, Question, Verdict};
use board::Board;
use fearless_simd::Simd;

/// The boards of all the lanes. The arrays of three have a word for each stack, and in it a field for
/// each box.
pub(super) struct Lanes<V> {
    cells: [V; 27],
    /// The digits that are *placed*: each is a cell's one candidate, and in no other cell of its box.
    placed: [V; 3],
    /// The cells that have several candidates, and those that have two, in reading order within a box.
    /// They are for choosing a guess, and are right only in a lane that has stalled.
    open: [V; 3],
    pairs: [V; 3],
}

impl<S: Simd, V: Words<S>> Layout<S> for Lanes<V> {
    type Board = Board;

    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = V::splat(simd, 0);
        Self { cells: [none; 27], placed: [none; 3], open: [none; 3], pairs: [none; 3] }
    }

    #[inline(always)]
    fn board(_: S, question: Question, values: &[u8; 81]) -> Board {
        Board::new(question.grid, values).without(question.known)
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, board: &Board) {
        for (cells, &word) in self.cells.iter_mut().zip(&board.cells) {
            cells[lane] = word;
        }
        for (placed, &word) in self.placed.iter_mut().zip(&board.placed) {
            placed[lane] = word;
        }
    }

    #[inline(always)]
    fn sweep(&mut self, simd: S) -> Verdict {
        sweep::sweep(simd, self)
    }

    /// A row, column or box that has an open cell has two. So four open cells are the corners of a
    /// rectangle in two boxes, with the same two candidates, which fit either way round.
    #[inline(always)]
    fn has_two_solutions(&self, lane: usize) -> bool {
        let [a, b, c] = in_lane(&self.open, lane);
        a.count_ones() + b.count_ones() + c.count_ones() == 4
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, other: &mut Board) {
        self.copy_out(lane, other);
        guess::guess(self, lane, other);
    }

    #[inline(always)]
    fn write_solution(&self, _: S, lane: usize, values: &mut [u8; 81]) {
        let mut board = Board::default();
        self.copy_out(lane, &mut board);
        board.write_values(values);
    }
}

impl<V> Lanes<V> {
    #[inline(always)]
    fn copy_out<S: Simd>(&self, lane: usize, board: &mut Board)
    where
        V: Words<S>,
    {
        for (word, cells) in board.cells.iter_mut().zip(&self.cells) {
            *word = cells[lane];
        }
        board.placed = in_lane(&self.placed, lane);
    }
}

/// The word of a stack's cell, counted in reading order within its box.
#[inline(always)]
const fn word_of(stack: usize, cell: usize) -> usize {
    3 * stack + [0, 1, 2, 9, 10, 11, 18, 19, 20][cell]
}
