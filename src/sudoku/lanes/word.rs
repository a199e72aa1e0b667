//! A *word*: three *fields* of nine bits, each with a clear *guard* bit above it. A carry out of a field
//! stops in its guard, so one addition asks a question of all three.
//!
//! ```text
//! bit   29  28      20  19  18      10   9  8       0
//!      [ g | field 2  | g | field 1   | g | field 0  ]
//! ```
//!
//! Each 32-bit lane of a vector holds a word of a separate search, and nothing here crosses lanes. So
//! code on [`Words`] can be read as if a vector were one `u32`.

use crate::vector::gate::gate;
use fearless_simd::prelude::*;
use std::hint::select_unpredictable;

/// A vector of words.
pub(super) trait Words<S: Simd>: SimdInt<S, Element = u32> {}
impl<S: Simd, V: SimdInt<S, Element = u32>> Words<S> for V {}

/// The first field.
pub(super) const FIELD: u32 = 0x1ff;
/// The lowest bit of each field. Multiplying by it copies the first field into all three.
pub(super) const STARTS: u32 = 1 | 1 << 10 | 1 << 20;
pub(super) const FIELDS: u32 = FIELD * STARTS;
pub(super) const GUARDS: u32 = STARTS << 9;

/// The guard of each field that is not empty.
#[inline(always)]
pub(super) fn occupied<S: Simd, V: Words<S>>(word: V) -> V {
    (word + FIELDS) & GUARDS
}

/// Every bit of each field that is not empty.
#[inline(always)]
pub(super) fn whole_fields<S: Simd, V: Words<S>>(word: V) -> V {
    // 0b1_000000000 − 1 is 0b111111111.
    let guards = occupied(word);
    guards - (guards >> 9)
}

/// Each field becomes the one above it, wrapping round. The top two bits must be clear, and in the
/// result they are meaningless.
#[inline(always)]
pub(super) fn next_field<S: Simd, V: Words<S>>(word: V) -> V {
    word >> 10 | word << 20
}

#[inline(always)]
pub(super) fn any<S: Simd, V: Words<S>>(a: V, b: V, c: V) -> V {
    gate!(a, b, c => a | b | c)
}

/// The bits that are in two of the words, or in all three.
#[inline(always)]
pub(super) fn several<S: Simd, V: Words<S>>(a: V, b: V, c: V) -> V {
    gate!(a, b, c => a & b | (a | b) & c)
}

#[inline(always)]
pub(super) fn in_lane<S: Simd, V: Words<S>>(words: &[V; 3], lane: usize) -> [u32; 3] {
    [words[0][lane], words[1][lane], words[2][lane]]
}

/// The row, column and box of each cell, where three words hold a bit for every cell. In either layout,
/// the peers in a cell's own word and those in the other two depend only on its bit.
pub(super) struct Peers {
    /// Bit 32 stands for no cell, and has none.
    own: [u32; 33],
    /// For two words side by side.
    others: [u64; 33],
}

impl Peers {
    pub(super) const NONE: Self = Self { own: [0; 33], others: [0; 33] };

    pub(super) const fn set(&mut self, bit: usize, own: u32, in_each_other: u32) {
        (self.own[bit], self.others[bit]) = (own, in_each_other as u64 * (1 | 1 << 32));
    }

    /// Of the first few `cells` in each word, the word and the bit of the one that has the most `open` peers.
    /// Looking at a fixed number costs a few more guesses than looking at all, and saves a mispredicted
    /// branch in each.
    #[inline(always)]
    pub(super) fn most_connected(&self, cells: [u32; 3], open: [u32; 3]) -> (usize, usize) {
        const FEW: usize = 3;
        let mut best = 0;
        for word in 0..3 {
            let others = u64::from(open[(word + 1) % 3]) | u64::from(open[(word + 2) % 3]) << 32;
            let mut cells = cells[word];
            for _ in 0..FEW {
                let bit = cells.trailing_zeros() as usize;
                cells &= cells.wrapping_sub(1);
                let peers = (self.own[bit] & open[word]).count_ones()
                    + (self.others[bit] & others).count_ones();
                let score = ((peers as usize) << 8) + 32 * word + bit;
                best = select_unpredictable(score > best, score, best);
            }
        }
        (best >> 5 & 3, best & 31)
    }
}
