//! The work of [`square`](super::square) for many squares at once: one in each lane of a vector.
//!
//! A vector then holds the same row of every square. No row has to cross lanes, and the rows too far
//! away to reach the middle in time are left out, so this is several times quicker than one square at
//! a time.

use super::logic::{Conway, Logic, Row};
use super::{Kernel, REACH};
use crate::life::leaf::Leaf;
use crate::vector::with_simd;
use fearless_simd::prelude::*;

/// The lanes of the widest vector.
const MOST_LANES: usize = 16;

impl Kernel {
    /// Sets each of `middles` as [`Kernel::run`] would from the square of the same index.
    #[inline]
    pub(in crate::life::engine) fn run_all(
        &self,
        square: impl Fn(usize) -> [Leaf; 4],
        middles: &mut [Leaf],
        generations: u32,
        is_odd: bool,
    ) {
        debug_assert!(generations <= REACH);
        let batch = Batch { kernel: self, generations, is_odd };
        if self.circuit.is_life {
            with_simd!(self.level, simd => batch.run(simd, &mut Conway, square, middles));
        } else {
            batch.run_any_rule(&square, middles);
        }
    }
}

#[derive(Clone, Copy)]
struct Batch<'k> {
    kernel: &'k Kernel,
    generations: u32,
    is_odd: bool,
}

impl Batch<'_> {
    /// A diagram is slow enough that one copy of this can serve every caller.
    fn run_any_rule(self, square: &dyn Fn(usize) -> [Leaf; 4], middles: &mut [Leaf]) {
        #[inline(always)]
        fn zero<S: Simd>(simd: S) -> S::u32s {
            S::u32s::splat(simd, 0)
        }
        with_simd!(self.kernel.level, simd => {
            self.run(simd, &mut self.kernel.circuit.evaluator(zero(simd)), square, middles)
        });
    }

    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        logic: &mut impl Logic<S, S::u32s>,
        square: impl Fn(usize) -> [Leaf; 4],
        middles: &mut [Leaf],
    ) {
        let lanes = S::u32s::LEN;
        let (mut corners, mut rows) = ([[[0; 8]; MOST_LANES]; 4], [S::u32s::splat(simd, 0); 32]);
        for (index, middles) in middles.chunks_mut(lanes).enumerate() {
            // With so few squares, most lanes would be idle.
            if middles.len() <= lanes / 4 {
                for (lane, middle) in middles.iter_mut().enumerate() {
                    *middle = self.kernel.run(
                        square(index * lanes + lane).each_ref(),
                        self.generations,
                        self.is_odd,
                    );
                }
                continue;
            }
            for lane in 0..middles.len() {
                for (corner, leaf) in corners.iter_mut().zip(&square(index * lanes + lane)) {
                    corner[lane] = leaf.pairs();
                }
            }
            put_rows(simd, [&corners[0], &corners[1]], &mut rows[..16]);
            put_rows(simd, [&corners[2], &corners[3]], &mut rows[16..]);
            self.advance(logic, &mut rows);
            take_middles(simd, &rows, middles);
        }
    }

    /// Leaves the middle sixteen rows first. Each generation moves the rows up by one, and drops the two
    /// outermost, which have become wrong.
    #[inline(always)]
    fn advance<S: Simd>(self, logic: &mut impl Logic<S, S::u32s>, rows: &mut [S::u32s; 32]) {
        let (generations, mut is_odd) = (self.generations.min(REACH) as usize, self.is_odd);
        if generations < 8 {
            rows.copy_within(8 - generations.., 0);
        }
        let pairs = rows.as_chunks_mut::<2>().0;
        for count in (8..8 + generations).rev() {
            let (mut above, mut row) = (Row::of_words(pairs[0][0]), Row::of_words(pairs[0][1]));
            for at in 0..count.min(15) {
                let (below, beyond) =
                    (Row::of_words(pairs[at + 1][0]), Row::of_words(pairs[at + 1][1]));
                pairs[at] = logic.next(is_odd, [&above, &row, &below, &beyond]);
                (above, row) = (below, beyond);
            }
            is_odd = !is_odd;
        }
    }
}

/// A perfect shuffle: interleaves the first half of all the lanes with the second. That rotates the bits
/// of each lane's overall index one place to the left, so a few of these transpose a matrix.
#[inline(always)]
fn shuffle<S: Simd>([a, b, c, d, e, f, g, h]: [S::u32s; 8]) -> [S::u32s; 8] {
    let ((a, e), (b, f), (c, g), (d, h)) =
        (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [a, e, b, f, c, g, d, h]
}

/// From eight words of each lane's leaf to eight vectors, each of one word from every leaf.
#[inline(always)]
fn by_word<S: Simd>(simd: S, leaves: &[[u32; 8]; MOST_LANES]) -> [S::u32s; 8] {
    let lanes = S::u32s::LEN;
    let mut pairs = [S::u32s::splat(simd, 0); 8];
    for (at, pair) in pairs.iter_mut().enumerate() {
        *pair = S::u32s::from_slice(simd, &leaves.as_flattened()[at * lanes..][..lanes]);
    }
    for _ in 0..lanes.ilog2() {
        pairs = shuffle::<S>(pairs);
    }
    pairs
}

/// Sets sixteen rows from the leaves that lie side by side in them.
#[inline(always)]
fn put_rows<S: Simd>(simd: S, [west, east]: [&[[u32; 8]; MOST_LANES]; 2], rows: &mut [S::u32s]) {
    let (west, east) = (by_word(simd, west), by_word(simd, east));
    for (pair, (&west, &east)) in west.iter().zip(&east).enumerate() {
        let y = Leaf::first_row_of(pair);
        rows[y] = west & 0xffff | east << 16;
        rows[y + 4] = west >> 16 | east & 0xffff_0000;
    }
}

#[inline(always)]
fn take_middles<S: Simd>(simd: S, rows: &[S::u32s; 32], middles: &mut [Leaf]) {
    let lanes = S::u32s::LEN;
    let mut pairs = [S::u32s::splat(simd, 0); 8];
    for (at, pair) in pairs.iter_mut().enumerate() {
        let y = Leaf::first_row_of(at);
        *pair = rows[y] >> 8 & 0xffff | rows[y + 4] << 8 & 0xffff_0000;
    }
    let mut words = [[0; 8]; MOST_LANES];
    for (at, vector) in shuffle::<S>(shuffle::<S>(shuffle::<S>(pairs))).iter().enumerate() {
        vector.store_slice(&mut words.as_flattened_mut()[at * lanes..][..lanes]);
    }
    for (middle, words) in middles.iter_mut().zip(&words) {
        *middle = Leaf::from_pairs(words);
    }
}
