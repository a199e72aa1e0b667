//! The tuned search for one linear equation whose weights fit a machine word.
//!
//! A letter's *weight* is the sum of its place values, negative on the right-hand side: in
//! SEND + MORE = MONEY, E weighs 100 + 1 − 10. The weighted digits and a constant must sum to zero.
//!
//! ```text
//! sort the letters, heaviest first
//! search(letter, total, unused digits):
//!     if no letter is left:  the digits are a solution
//!     least, most = bounds on what the lighter letters can add, with different unused digits
//!     for each unused digit d of the letter with  least ≤ −(total + weight·d) ≤ most:
//!         search(next letter, total + weight·d, unused digits without d)
//! ```
//!
//! The digits that pass are a short run, found by two divisions: usually one digit or none. This is
//! branch and bound, with the bounds reasoning of a constraint solver's linear sums.
//!
//! **Invariants:** the weights are small enough that no total overflows. The last letter's bounds are
//! both 0, so a total that gets past it is 0.

use super::expression::Letter;
use super::halt::{Halt, Visit};
use super::{DigitSet, MAX_BASE};
use crate::bits;
use crate::budget::Meter;

/// The most that the sizes of the weights and the constant may add up to.
pub(super) const HEAVIEST: i64 = 1 << 56;

#[derive(Clone, Copy, Default)]
pub(super) struct Term {
    pub(super) weight: i64,
    pub(super) domain: DigitSet,
    pub(super) letter: Letter,
}

/// A bound on some terms. Their positive weights sum to `positive` and their negative ones to
/// `-negative`. Their digits all differ, so they cannot all be the highest or the lowest, and that
/// narrows each bound by at least `distinctness`.
#[derive(Clone, Copy, Default)]
struct Bounds {
    positive: i64,
    negative: i64,
    distinctness: i64,
}

impl Bounds {
    /// Adds a term at least as heavy as those already here.
    #[inline]
    fn include(&mut self, weight: i64) {
        // It takes the best digit, and pushes each lighter one of its sign a step further in.
        self.distinctness += if weight > 0 { self.positive } else { self.negative };
        self.positive += weight.max(0);
        self.negative -= weight.min(0);
    }

    /// The least and the most that the terms can add, with digits from `low` to `high`.
    #[inline]
    fn between(self, low: i64, high: i64) -> (i64, i64) {
        let Self { positive, negative, distinctness } = self;
        (
            positive * low - negative * high + distinctness,
            positive * high - negative * low - distinctness,
        )
    }
}

struct Search<'a> {
    terms: &'a [Term],
    /// For each term, what those after it can add.
    after: [Bounds; MAX_BASE],
    digits: [u8; MAX_BASE],
    meter: &'a mut Meter,
    visit: Visit<'a>,
}

/// Visits the digits for which the terms and the constant sum to zero. There is a term for each
/// letter, heaviest first, and at least one.
pub(super) fn search(
    terms: &[Term],
    constant: i64,
    all_digits: DigitSet,
    meter: &mut Meter,
    visit: Visit,
) -> Result<(), Halt> {
    debug_assert!(terms.is_sorted_by_key(|term| -term.weight.abs()));
    debug_assert!(terms.iter().map(|term| term.weight.abs()).sum::<i64>() <= HEAVIEST);
    let mut after = [Bounds::default(); MAX_BASE];
    for at in (1..terms.len()).rev() {
        after[at - 1] = after[at];
        after[at - 1].include(terms[at].weight);
    }
    Search { terms, after, digits: [0; MAX_BASE], meter, visit }.descend(0, constant, all_digits)
}

impl Search<'_> {
    /// The digits of a term from which the lighter terms could bring the total to zero.
    fn candidates(&self, at: usize, total: i64, unused: DigitSet) -> DigitSet {
        let Term { weight, domain, .. } = self.terms[at];
        let high = unused.ilog2().into();
        let (least, most) = self.after[at].between(unused.trailing_zeros().into(), high);
        let (least, most) = (total + least, total + most);
        // Now least + weight·digit ≤ 0 ≤ most + weight·digit, that is, from ≤ size·digit ≤ to.
        let (from, to, size) =
            if weight > 0 { (-most, -least, weight) } else { (least, most, -weight) };
        if to < 0 || from > size * high {
            0
        } else if size == 0 {
            domain & unused
        } else {
            let (first, last) =
                ((from.max(0) as u64).div_ceil(size as u64), to as u64 / size as u64);
            domain
                & unused
                & !bits::lowest(first as usize)
                & bits::lowest(last.min(63) as usize + 1)
        }
    }

    /// Recurses once for each letter, so at most 36 deep.
    fn descend(&mut self, at: usize, total: i64, unused: DigitSet) -> Result<(), Halt> {
        let Some(&Term { weight, letter, .. }) = self.terms.get(at) else {
            debug_assert_eq!(total, 0);
            return (self.visit)(&self.digits[..at]);
        };
        self.meter.spend(|| 0)?;
        for digit in bits::ones(self.candidates(at, total, unused)) {
            self.digits[letter] = digit as u8;
            self.descend(at + 1, total + weight * digit as i64, unused ^ 1 << digit)?;
        }
        Ok(())
    }
}
