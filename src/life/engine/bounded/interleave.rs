//! A row of cells, interleaved so that a cell's neighbours are the same bit of the words on either side.
//!
//! In a row of *n* words, cell *x* is bit *x* / *n* of word *x* mod *n*. Lining cells up with their
//! neighbours then takes no shifts at all. One more word on each side continues the sequence:
//!
//! ```text
//!           before │ the row, for n = 3 │ after
//! bit 0       −1   │    0     1     2   │   3          cell −1, and the one after
//! bit 1        2   │    3     4     5   │   6          the last, are ghosts
//! bit 2        5   │    6     7     8   │   9
//! ```

use crate::bits;
use std::ops::{BitAnd, BitOr, Shl, Shr};

#[derive(Clone, Copy)]
pub(super) struct Interleaving {
    /// Not counting the two at the sides.
    pub(super) words: usize,
    /// The last cell's word, counted from the one before the row, and its bit.
    last: (usize, usize),
}

impl Interleaving {
    pub(super) fn new(width: usize) -> Self {
        let words = width.div_ceil(64);
        Self { words, last: (1 + (width - 1) % words, (width - 1) / words) }
    }

    /// The words and bits that hold a cell or a ghost: its own first, and then any copies at the sides.
    pub(super) fn places(self, x: isize) -> impl Iterator<Item = (usize, usize)> {
        let words = self.words as isize;
        let place = move |bit: isize| {
            let word = x - bit * words + 1;
            ((0..64).contains(&bit) && (0..words + 2).contains(&word))
                .then_some((word as usize, bit as usize))
        };
        [0, -1, 1].into_iter().filter_map(move |step| place(x.div_euclid(words) + step))
    }

    /// For each word of a row, the bits that are cells in their own place.
    pub(super) fn masks(self) -> impl Iterator<Item = u64> {
        let (last, bit) = self.last;
        let cells = move |word: usize| bits::lowest(bit + usize::from(word <= last));
        (0..).map(move |word| if (1..=self.words).contains(&word) { cells(word) } else { 0 })
    }

    /// What to store in a row, in this order, to set the words at its sides and its two ghosts: to the
    /// row's other ends, or to dead. `T` is one word, or a vector of them.
    #[inline(always)]
    pub(super) fn edge_words<T>(self, row: impl Fn(usize) -> T, wraps: bool) -> [(usize, T); 3]
    where
        T: Copy + BitOr<Output = T> + BitAnd<u64, Output = T>,
        T: Shl<u32, Output = T> + Shr<u32, Output = T>,
    {
        let (word, bit, wraps) = (self.last.0, self.last.1 as u32, u64::from(wraps));
        let first = row(1);
        let with_ghost = if word == self.words { first >> 1 } else { row(word + 1) };
        [
            (0, row(self.words) << 1 | row(word) >> bit & wraps),
            (self.words + 1, first >> 1),
            (word + 1, with_ghost & !(1 << bit) | (first & wraps) << bit),
        ]
    }

    /// From a plain row to an interleaved one. Both start a word before their cells.
    pub(super) fn interleave(self, plain: &[u64], interleaved: &mut [u64]) {
        for (group, interleaved) in interleaved[1..=self.words].chunks_mut(64).enumerate() {
            let mut square = std::array::from_fn(|bit| {
                let at = 64 + bit * self.words + 64 * group;
                let after = plain.get(at / 64 + 1).map_or(0, |&word| u128::from(word) << 64);
                ((u128::from(plain[at / 64]) | after) >> (at % 64)) as u64
            });
            transpose(&mut square);
            interleaved.copy_from_slice(&square[..interleaved.len()]);
        }
    }

    /// From an interleaved row to a plain one.
    pub(super) fn deinterleave(self, interleaved: &[u64], plain: &mut [u64]) {
        plain.fill(0);
        for (group, interleaved) in interleaved[1..=self.words].chunks(64).enumerate() {
            let mut square = [0; 64];
            square[..interleaved.len()].copy_from_slice(interleaved);
            transpose(&mut square);
            for (bit, &cells) in square.iter().enumerate() {
                let at = 64 + bit * self.words + 64 * group;
                let spread = u128::from(cells) << (at % 64);
                plain[at / 64] |= spread as u64;
                plain[at / 64 + 1] |= (spread >> 64) as u64;
            }
        }
    }
}

/// Exchanges the two off-diagonal quarters of the square, then those of each quarter, and so on.
fn transpose(square: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for block in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = block.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> side ^ *lower) & low_halves;
                *upper ^= differences << side;
                *lower ^= differences;
            }
        }
    }
}
