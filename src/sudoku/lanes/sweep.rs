//! One round of deductions, in every lane at once.
//!
//! The strong step is the same for rows and for columns. In a band, a digit takes one *triad* (the
//! three cells where a row crosses a box) from each row and each box, so its triads form a
//! permutation of a 3×3 matrix; a triad that belongs to no such permutation can go. That one rule
//! covers hidden singles and locked candidates. A word has room for three of these matrices, so
//! each digit needs it only twice: once for its three bands and once for its three stacks.

use super::board::{Bands, Board, CELLS, GUARDS, ROW, ROW_STARTS};
use crate::vector::gate::gate;
use fearless_simd::prelude::*;

/// A vector of board words.
pub(super) trait Words<S: Simd>: SimdInt<S, Element = u32> {}
impl<S: Simd, V: SimdInt<S, Element = u32>> Words<S> for V {}

/// The first cell of each triad in a word.
const TRIAD_STARTS: u32 = 0b001_001_001 * ROW_STARTS;

/// The boards of all the lanes.
pub(super) struct Lanes<V> {
    pub(super) places: [Bands<V>; 9],
    /// For each digit, the cells where it is the only place left in the row.
    pub(super) fixed: [Bands<V>; 9],
    /// The cells fixed for any digit. Other digits lose them in the next sweep.
    pub(super) taken: Bands<V>,
    /// Cells with one candidate, and cells with two.
    pub(super) singles: Bands<V>,
    pub(super) pairs: Bands<V>,
}

/// What a sweep found, as a bit for each lane. A lane that is dead may also seem solved or stalled.
pub(super) struct Verdict {
    pub(super) dead: u64,
    pub(super) solved: u64,
    pub(super) stalled: u64,
}

impl<V> Lanes<V> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S) -> Self
    where
        V: Words<S>,
    {
        let none = [V::splat(simd, 0); 3];
        Self { places: [none; 9], fixed: [none; 9], taken: none, singles: none, pairs: none }
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, lane: usize, board: &Board)
    where
        V: Words<S>,
    {
        for band in 0..3 {
            for digit in 0..9 {
                self.places[digit][band][lane] = board.places[digit][band];
            }
            self.singles[band][lane] = board.singles[band];
            self.taken[band][lane] = 0;
        }
    }

    #[inline(always)]
    pub(super) fn places_in<S: Simd>(&self, lane: usize) -> [Bands<u32>; 9]
    where
        V: Words<S>,
    {
        let mut places = [[0; 3]; 9];
        for (words, vectors) in places.iter_mut().zip(&self.places) {
            *words = in_lane(vectors, lane);
        }
        places
    }

    #[inline(always)]
    pub(super) fn sweep<S: Simd>(&mut self, simd: S) -> Verdict
    where
        V: Words<S>,
    {
        let zero = V::splat(simd, 0);
        let (mut taken, mut broken) = ([zero; 3], zero);
        let mut rows_left = V::splat(simd, GUARDS);
        // Digits go in threes: each profits from those before it, but alone would leave the processor
        // waiting on one long chain of steps.
        let (places, fixed) = (self.places.as_chunks_mut().0, self.fixed.as_chunks_mut::<3>().0);
        for (places, fixed) in places.iter_mut().zip(fixed) {
            let mut digits: [Bands<V>; 3] = *places;
            for (words, fixed) in digits.iter_mut().zip(&*fixed) {
                for band in 0..3 {
                    let (word, own, before) = (words[band], fixed[band], self.taken[band]);
                    let word = gate!(word, before, own => word & (own | !before));
                    words[band] = place_singles(word, taken[band], self.singles[band]);
                }
            }
            let [a, b, c] = digits;
            let [a, b, c] =
                [keep_row_permutations(a), keep_row_permutations(b), keep_row_permutations(c)];
            *places = [
                keep_column_permutations(a),
                keep_column_permutations(b),
                keep_column_permutations(c),
            ];
            for band in 0..3 {
                for digit in 0..3 {
                    fixed[digit][band] = alone_in_row(places[digit][band]);
                    rows_left &= places[digit][band] + CELLS;
                }
                let [a, b, c] = [fixed[0][band], fixed[1][band], fixed[2][band]];
                broken |= gate!(a, b, c => a & b | (a | b) & c);
                taken[band] |= any(a, b, c);
            }
        }

        let (mut open, mut news) = (zero, zero);
        for (band, taken) in taken.into_iter().enumerate() {
            let (mut once, mut twice, mut thrice) = (zero, zero, zero);
            for places in &self.places {
                thrice |= twice & places[band];
                twice |= once & places[band];
                once |= places[band];
            }
            // Besides two digits fixed in one cell: no candidate, or a single that cannot be placed.
            broken |= once ^ CELLS | self.singles[band] & !taken;
            open |= taken ^ CELLS;
            self.singles[band] = once & !twice;
            self.pairs[band] = twice & !thrice;
            news |= (self.singles[band] | taken) & !self.taken[band];
            self.taken[band] = taken;
        }
        Verdict {
            dead: (!(broken | rows_left ^ GUARDS).simd_eq(zero)).to_bitmask(),
            solved: open.simd_eq(zero).to_bitmask(),
            stalled: news.simd_eq(zero).to_bitmask(),
        }
    }
}

#[inline(always)]
pub(super) fn in_lane<S: Simd, V: Words<S>>(bands: &Bands<V>, lane: usize) -> Bands<u32> {
    [bands[0][lane], bands[1][lane], bands[2][lane]]
}

/// Every cell of each row that has any cell in `word`.
#[inline(always)]
fn whole_rows<S: Simd, V: Words<S>>(word: V) -> V {
    let carries = (word + CELLS) & GUARDS;
    carries - (carries >> 9)
}

/// Drops the cells that are `taken`. Where the digit is a cell's only candidate, it leaves the rest of
/// that row.
#[inline(always)]
pub(super) fn place_singles<S: Simd, V: Words<S>>(word: V, taken: V, singles: V) -> V {
    let rows = whole_rows(word & singles);
    gate!(word, rows, singles => word & (singles | !rows)) & !taken
}

/// Bits of `chosen` where `mask` has them, and of `other` elsewhere.
#[inline(always)]
fn blend<S: Simd, V: Words<S>>(mask: u32, chosen: V, other: V) -> V {
    let mask = V::splat(chosen.token(), mask);
    gate!(mask, chosen, other => mask & chosen | !mask & other)
}

/// The cells that are the only one in their row. An empty row borrows from the next, which can hide
/// a lone cell there but never invents one; and such a board is dead anyway.
#[inline(always)]
pub(super) fn alone_in_row<S: Simd, V: Words<S>>(word: V) -> V {
    word & !whole_rows(word & (word - ROW_STARTS))
}

#[inline(always)]
pub(super) fn keep_permutations<S: Simd, V: Words<S>>(words: Bands<V>) -> Bands<V> {
    keep_column_permutations(keep_row_permutations(words))
}

/// Keeps the row triads that belong to some permutation within their band.
#[inline(always)]
fn keep_row_permutations<S: Simd, V: Words<S>>(words: Bands<V>) -> Bands<V> {
    // Band b's matrix goes to bit b of each triad.
    let matrices =
        occupied_triads(words[0]) >> 2 | occupied_triads(words[1]) >> 1 | occupied_triads(words[2]);
    let kept = permutable::<S, V, 3, { 0b000_111_111 * ROW_STARTS }>(matrices);
    [
        words[0] & whole_triads(kept),
        words[1] & whole_triads(kept >> 1),
        words[2] & whole_triads(kept >> 2),
    ]
}

/// The last cell of each triad that has any cell in `word`.
#[inline(always)]
fn occupied_triads<S: Simd, V: Words<S>>(word: V) -> V {
    const FIRST_TWO: u32 = 0b011 * TRIAD_STARTS;
    (((word & FIRST_TWO) + FIRST_TWO) | word) & (TRIAD_STARTS << 2)
}

/// Every cell of each triad whose first cell is in `word`.
#[inline(always)]
fn whole_triads<S: Simd, V: Words<S>>(word: V) -> V {
    let starts = word & TRIAD_STARTS;
    (starts << 3) - starts
}

/// Keeps the column triads that belong to some permutation within their stack.
#[inline(always)]
fn keep_column_permutations<S: Simd, V: Words<S>>(words: Bands<V>) -> Bands<V> {
    // Row b holds band b's occupied columns, so each stack's matrix is a box of this word.
    let [top, middle, bottom] = words;
    let matrices = blend(
        !(ROW << 10 | ROW << 20),
        any(top, top >> 10, top >> 20),
        blend(
            ROW << 10,
            any(middle << 10, middle, middle >> 10),
            any(bottom << 20, bottom << 10, bottom),
        ),
    );
    let kept = permutable::<S, V, 1, { 0b011 * TRIAD_STARTS }>(matrices);
    [
        top & whole_columns(kept),
        middle & whole_columns(kept >> 10),
        bottom & whole_columns(kept >> 20),
    ]
}

#[inline(always)]
fn any<S: Simd, V: Words<S>>(a: V, b: V, c: V) -> V {
    gate!(a, b, c => a | b | c)
}

/// Every cell of each column that has its cell of the first row in `word`.
#[inline(always)]
fn whole_columns<S: Simd, V: Words<S>>(word: V) -> V {
    (word & ROW) * ROW_STARTS
}

/// For each entry of three interleaved 3×3 matrices, whether the other two rows and columns hold a
/// permutation to go with it. A matrix's rows are the word's rows, and its columns are `STEP` bits
/// apart; `LEADING` marks the first two. The top two bits must be clear, and in the result
/// all bits outside the matrices are meaningless.
#[inline(always)]
fn permutable<S: Simd, V: Words<S>, const STEP: u32, const LEADING: u32>(here: V) -> V {
    let right = next_column::<S, V, STEP, LEADING>(here);
    // Whether the 2×2 block that starts at each entry has a full diagonal.
    let (falling, below) = (and_next_row(here, right), next_row(here));
    let blocks = gate!(falling, right, below => falling | right & below);
    next_row(next_column::<S, V, STEP, LEADING>(blocks))
}

#[inline(always)]
fn and_next_row<S: Simd, V: Words<S>>(here: V, matrices: V) -> V {
    let (up, round) = (matrices >> 10, matrices << 20);
    gate!(here, up, round => here & (up | round))
}

#[inline(always)]
fn next_row<S: Simd, V: Words<S>>(matrices: V) -> V {
    matrices >> 10 | matrices << 20
}

#[inline(always)]
fn next_column<S: Simd, V: Words<S>, const STEP: u32, const LEADING: u32>(matrices: V) -> V {
    blend(LEADING | !CELLS, matrices >> STEP, matrices << (2 * STEP))
}
