//! A *sweep*: one round of deductions, with a field for each digit in each row.
//!
//! # Terms
//!
//! - A [word](crate::sudoku::lanes::word) is a set of cells in one band, with a field for each row. Column 0
//!   is a field's lowest bit.
//! - A digit's *places* are the cells where it may still go: three words. A
//!   cell's *candidates* are the digits that have it as a place.
//! - A cell is *fixed* for a digit if it is that digit's only place in its row, and *taken* if it is
//!   fixed for any digit. A *single* is a cell with one candidate.
//!
//! # One sweep
//!
//! ```text
//! for each digit, in groups of three:
//!     remove its places in cells that other digits have taken
//!     where it is a single's one candidate, remove its other places in that row
//!     apply the permutation rule to its three bands, and then to its three stacks
//!     fixed = its places that are alone in their rows;  add them to taken
//! count each cell's candidates, to find the singles for the next sweep
//! dead    = a digit has no place in some row, or a cell has no candidate,
//!           or two digits are fixed in one cell, or one of the last sweep's singles is not taken
//! solved  = every cell is taken
//! stalled = every taken cell and every single was taken before this sweep
//! ```
//!
//! A sweep that stalls may still have removed places, so another might find more. The search guesses
//! instead, which is sound at any point.
//!
//! # Invariants
//!
//! - A sweep only removes places, and never one that a solution uses.
//! - Guard bits, and the top two bits of a word, are clear.
//! - After a sweep, a digit's fixed cells are among its places, and `taken` is their union.

use super::Lanes;
use super::board::Bands;
use crate::sudoku::lanes::Verdict;
use crate::sudoku::lanes::word::{
    FIELD, FIELDS, GUARDS, STARTS, Words, any, next_field, several, whole_fields,
};
use crate::vector::gate::gate;
use fearless_simd::prelude::*;

/// The first cell of each triad in a word.
const TRIAD_STARTS: u32 = 0b001_001_001 * STARTS;
const FIRST_TWO_OF_TRIADS: u32 = 0b011 * TRIAD_STARTS;
const FIRST_TWO_BOXES: u32 = 0b000_111_111 * STARTS;

impl<V> Lanes<V> {
    #[inline(always)]
    pub(super) fn deduce<S: Simd>(&mut self, simd: S) -> Verdict
    where
        V: Words<S>,
    {
        let zero = V::splat(simd, 0);
        // `taken` gathers this sweep's fixed cells; `self.taken` has the last sweep's. Any bit in
        // `faults` is a contradiction, and so is a guard bit that `rows_with_place` loses.
        let (mut taken, mut faults) = ([zero; 3], zero);
        let mut rows_with_place = V::splat(simd, GUARDS);
        // Each group of digits sees the cells that earlier groups have just taken. One digit at a time
        // would see more, but the processor can overlap the steps of three that do not depend on each other.
        let (places, fixed) = (self.places.as_chunks_mut().0, self.fixed.as_chunks_mut::<3>().0);
        for (places, fixed) in places.iter_mut().zip(fixed) {
            let mut digits: [Bands<V>; 3] = *places;
            for (words, fixed) in digits.iter_mut().zip(&*fixed) {
                for band in 0..3 {
                    let (word, own, before) = (words[band], fixed[band], self.taken[band]);
                    // The last sweep's taken cells include this digit's own, which it keeps; this sweep's
                    // do not yet. `gate!` is the expression after its arrow, in one instruction on AVX-512.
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
                    // Adding a row of ones carries into the guard exactly if the row is not empty.
                    rows_with_place &= places[digit][band] + FIELDS;
                }
                let [a, b, c] = [fixed[0][band], fixed[1][band], fixed[2][band]];
                // Two of this group fixed in one cell. The cells of earlier groups were removed above.
                faults |= several(a, b, c);
                taken[band] |= any(a, b, c);
            }
        }

        let (mut open, mut newly_known) = (zero, zero);
        for (band, taken) in taken.into_iter().enumerate() {
            // The cells that have at least one candidate, at least two and at least three.
            let (mut once, mut twice, mut thrice) = (zero, zero, zero);
            for places in &self.places {
                thrice |= twice & places[band];
                twice |= once & places[band];
                once |= places[band];
            }
            let without_candidate = once ^ FIELDS;
            // An old single is now taken, unless its digit has lost the cell or is needed twice in the row.
            let unplaced_singles = self.singles[band] & !taken;
            faults |= without_candidate | unplaced_singles;
            open |= taken ^ FIELDS;
            self.singles[band] = once & !twice;
            self.pairs[band] = twice & !thrice;
            newly_known |= (self.singles[band] | taken) & !self.taken[band];
            self.taken[band] = taken;
        }
        debug_assert!(self.holds_invariants(simd));
        Verdict {
            dead: (!(faults | (rows_with_place ^ GUARDS)).simd_eq(zero)).to_bitmask(),
            solved: open.simd_eq(zero).to_bitmask(),
            stalled: newly_known.simd_eq(zero).to_bitmask(),
        }
    }

    #[inline(always)]
    fn holds_invariants<S: Simd>(&self, simd: S) -> bool
    where
        V: Words<S>,
    {
        let mut wrong = V::splat(simd, 0);
        for band in 0..3 {
            let mut all_fixed = V::splat(simd, 0);
            for (places, fixed) in self.places.iter().zip(&self.fixed) {
                wrong |= (places[band] & !FIELDS) | (fixed[band] & !places[band]);
                all_fixed |= fixed[band];
            }
            wrong |= all_fixed ^ self.taken[band];
        }
        wrong.simd_eq(V::splat(simd, 0)).all_true()
    }
}

/// One digit's places without the cells that are `taken` by others. In a row where one of its places is
/// a single, only the singles are kept.
#[inline(always)]
pub(super) fn place_singles<S: Simd, V: Words<S>>(word: V, taken: V, singles: V) -> V {
    let rows = whole_fields(word & singles);
    gate!(word, rows, singles => word & (singles | !rows)) & !taken
}

/// Bits of `chosen` where `mask` has them, and of `other` elsewhere.
#[inline(always)]
fn blend<S: Simd, V: Words<S>>(mask: u32, chosen: V, other: V) -> V {
    let mask = V::splat(chosen.token(), mask);
    gate!(mask, chosen, other => mask & chosen | !mask & other)
}

/// The cells that are the only one in their row: `row & (row - 1)` is empty for such a row. If a row is
/// empty, the subtraction borrows from the next one and may miss a lone cell there, but that board is
/// dead anyway.
#[inline(always)]
pub(super) fn alone_in_row<S: Simd, V: Words<S>>(word: V) -> V {
    word & !whole_fields(word & (word - STARTS))
}

/// The permutation rule for both bands and stacks, for a puzzle that is solved [alone](super::alone).
#[inline(always)]
pub(super) fn keep_permutations<S: Simd, V: Words<S>>(words: Bands<V>) -> Bands<V> {
    keep_column_permutations(keep_row_permutations(words))
}

/// Keeps the row triads that belong to some permutation within their band.
#[inline(always)]
fn keep_row_permutations<S: Simd, V: Words<S>>(words: Bands<V>) -> Bands<V> {
    // A matrix needs only one bit of each triad, so one word has room for all three bands' matrices.
    // With a, b and c for the entries of the three bands, a row of that word is:  cba cba cba
    let matrices =
        occupied_triads(words[0]) >> 2 | occupied_triads(words[1]) >> 1 | occupied_triads(words[2]);
    let kept = permutable::<S, V, 3, FIRST_TWO_BOXES>(matrices);
    [
        words[0] & whole_triads(kept),
        words[1] & whole_triads(kept >> 1),
        words[2] & whole_triads(kept >> 2),
    ]
}

/// The last cell of each triad that has any cell in `word`.
#[inline(always)]
fn occupied_triads<S: Simd, V: Words<S>>(word: V) -> V {
    // Adding 0b011 to a triad's first two bits carries into its third if either is set.
    (((word & FIRST_TWO_OF_TRIADS) + FIRST_TWO_OF_TRIADS) | word) & (TRIAD_STARTS << 2)
}

/// Every cell of each triad whose first cell is in `word`.
#[inline(always)]
fn whole_triads<S: Simd, V: Words<S>>(word: V) -> V {
    let starts = word & TRIAD_STARTS;
    // Times 0b111.
    (starts << 3) - starts
}

/// Keeps the column triads that belong to some permutation within their stack.
#[inline(always)]
fn keep_column_permutations<S: Simd, V: Words<S>>(words: Bands<V>) -> Bands<V> {
    // Fold the top band's three rows together into row 0, the middle's into row 1 and the bottom's into
    // row 2. With a, b and c for the entries of the three stacks, a row of that word is:  ccc bbb aaa
    // The bits outside the rows come from `top`, which keeps the top two clear.
    let [top, middle, bottom] = words;
    let matrices = blend(
        !(FIELD << 10 | FIELD << 20),
        any(top, top >> 10, top >> 20),
        blend(
            FIELD << 10,
            any(middle << 10, middle, middle >> 10),
            any(bottom << 20, bottom << 10, bottom),
        ),
    );
    let kept = permutable::<S, V, 1, FIRST_TWO_OF_TRIADS>(matrices);
    [
        top & whole_columns(kept),
        middle & whole_columns(kept >> 10),
        bottom & whole_columns(kept >> 20),
    ]
}

/// Copies row 0 into all three rows.
#[inline(always)]
fn whole_columns<S: Simd, V: Words<S>>(word: V) -> V {
    (word & FIELD) * STARTS
}

/// For each entry of three 3×3 matrices in one word, whether it could be part of a permutation: that
/// is, whether the 2×2 block left by deleting its row and column has 1s along at least one diagonal.
/// With rows and columns wrapping round, that block starts one row down and one column right of the
/// entry. The entry itself is not tested; the caller masks its own places with the answer.
///
/// A matrix's rows are the word's rows. Its columns are `STEP` bits apart, and `LEADING` marks the
/// first two of them. The top two bits must be clear, and in the result all bits outside the matrices
/// are meaningless.
#[inline(always)]
fn permutable<S: Simd, V: Words<S>, const STEP: u32, const LEADING: u32>(here: V) -> V {
    let right = next_column::<S, V, STEP, LEADING>(here);
    // For the block that starts at each entry:  here   right    `falling` is the diagonal from `here`,
    //                                           below  ·        and `right & below` is the other.
    let (falling, below) = (and_next_row(here, right), next_field(here));
    let blocks = gate!(falling, right, below => falling | right & below);
    next_field(next_column::<S, V, STEP, LEADING>(blocks))
}

/// `here & next_field(matrices)`, as one gate.
#[inline(always)]
fn and_next_row<S: Simd, V: Words<S>>(here: V, matrices: V) -> V {
    let (lower_rows, wrapped) = (matrices >> 10, matrices << 20);
    gate!(here, lower_rows, wrapped => here & (lower_rows | wrapped))
}

/// Each entry becomes the one to its right, wrapping round.
#[inline(always)]
fn next_column<S: Simd, V: Words<S>, const STEP: u32, const LEADING: u32>(matrices: V) -> V {
    // The bits outside the rows come from the shift to the right, which keeps the top two clear.
    blend(LEADING | !FIELDS, matrices >> STEP, matrices << (2 * STEP))
}
