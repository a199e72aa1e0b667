//! The layout for finding solutions in order: a [field](super::word) for each digit in each row.
//!
//! It is JCZSolve's layout. Which solution comes first depends on exactly what a [`sweep`] deduces and
//! on each [`guess`], and users rely on that order, so neither may change. A puzzle that comes [`alone`]
//! uses the same words, with a digit in each lane.

pub(super) mod alone;
mod board;
mod guess;
mod sweep;

use super::word::{Words, in_lane};
use super::{Layout, Question, Verdict};
use board::Bands;
pub(super) use board::Board;
use fearless_simd::Simd;

/// The boards of all the lanes.
pub(super) struct Lanes<V> {
    /// For each digit, the cells where it may go.
    places: [Bands<V>; 9],
    /// For each digit, the cells where it is the only place left in the row.
    fixed: [Bands<V>; 9],
    /// The cells fixed for any digit. Other digits have lost them by the end of the next sweep.
    taken: Bands<V>,
    /// Cells with one candidate, and cells with two. The pairs are only for choosing a guess.
    singles: Bands<V>,
    pairs: Bands<V>,
}

impl<S: Simd, V: Words<S>> Layout<S> for Lanes<V> {
    type Board = Board;

    #[inline(always)]
    fn new(simd: S) -> Self {
        let none = [V::splat(simd, 0); 3];
        Self { places: [none; 9], fixed: [none; 9], taken: none, singles: none, pairs: none }
    }

    #[inline(always)]
    fn board(simd: S, question: Question, values: &[u8; 81]) -> Board {
        Board::new(simd, question.grid, values).without(question.known)
    }

    /// With nothing taken, the lane's old `fixed` has no effect.
    #[inline(always)]
    fn load(&mut self, lane: usize, board: &Board) {
        for band in 0..3 {
            for digit in 0..9 {
                self.places[digit][band][lane] = board.places[digit][band];
            }
            self.singles[band][lane] = board.singles[band];
            self.taken[band][lane] = 0;
        }
    }

    #[inline(always)]
    fn sweep(&mut self, simd: S) -> Verdict {
        self.deduce(simd)
    }

    /// Each solution must be found in its turn.
    #[inline(always)]
    fn has_two_solutions(&self, _: usize) -> bool {
        false
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize, other: &mut Board) {
        *other = Board { places: self.places_in(lane), singles: in_lane(&self.singles, lane) };
        guess::guess(self, lane, other);
    }

    #[inline(always)]
    fn write_solution(&self, simd: S, lane: usize, values: &mut [u8; 81]) {
        board::write_values(simd, &self.places_in(lane), values);
    }
}

impl<V> Lanes<V> {
    #[inline(always)]
    fn places_in<S: Simd>(&self, lane: usize) -> [Bands<u32>; 9]
    where
        V: Words<S>,
    {
        let mut places = [[0; 3]; 9];
        for (words, vectors) in places.iter_mut().zip(&self.places) {
            *words = in_lane(vectors, lane);
        }
        places
    }
}
