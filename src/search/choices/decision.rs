//! The record of one choice.

use std::num::NonZeroU32;

#[inline]
fn lowest(set: u64) -> Option<u64> {
    (set != 0).then(|| set.trailing_zeros().into())
}

/// The positions that a choice offers: those below a count, or those whose bits are set. With a
/// set, a draw from a pool replays in a few instructions, because the record names the item itself
/// and not its rank among those left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    /// A set as bits, or a count XORed with `COUNT_TAG` so that it is most unlikely to equal a set.
    /// Replay compares only this field.
    pub(super) key: u64,
    pub(super) is_set: bool,
    /// A hash of the options in order, if it has been computed.
    pub(super) fingerprint: Option<NonZeroU32>,
}

impl Offer {
    const COUNT_TAG: u64 = 0x9e37_79b9_7f4a_7c15;

    #[inline]
    pub(super) fn count(count: usize) -> Self {
        Self { key: count as u64 ^ Self::COUNT_TAG, is_set: false, fingerprint: None }
    }

    #[inline]
    pub(super) fn set(set: u64) -> Self {
        Self { key: set, is_set: true, fingerprint: None }
    }

    #[inline]
    pub(super) fn len(self) -> u64 {
        if self.is_set { self.key.count_ones().into() } else { self.key ^ Self::COUNT_TAG }
    }

    #[inline]
    pub(super) fn first(self) -> Option<u64> {
        if self.is_set { lowest(self.key) } else { (self.len() > 0).then_some(0) }
    }

    #[inline]
    pub(super) fn after(self, position: u64) -> Option<u64> {
        if self.is_set {
            lowest(self.key & !1 << position)
        } else {
            Some(position + 1).filter(|&next| next < self.len())
        }
    }

    /// Up to 63 of the positions that follow one, as an origin and a bit for each distance from it.
    #[inline]
    pub(super) fn streak_after(self, position: u64) -> (u64, u64) {
        if self.is_set {
            (0, self.key & !1 << position)
        } else {
            (position + 1, (1 << (self.len() - position - 1).min(63)) - 1)
        }
    }

    pub(super) fn contains(self, position: u64) -> bool {
        if self.is_set {
            position < 64 && self.key >> position & 1 == 1
        } else {
            position < self.len()
        }
    }

    pub(super) fn positions(self) -> impl Iterator<Item = u64> {
        std::iter::successors(self.first(), move |&position| self.after(position))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Decision {
    pub(super) offer: Offer,
    pub(super) taken: u64,
    pub(super) chance: Chance,
}

/// How a decision bears on the odds of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Chance {
    /// If not 0, the decision draws the first item of a hand of `size` from a pool of this many, and
    /// all such hands are equally likely.
    pub(super) from: u32,
    pub(super) size: u32,
}

impl Chance {
    /// The options are equally likely.
    pub(super) const UNIFORM: Self = Self { from: 0, size: 0 };
    /// The decision draws a later item of a hand, whose whole chance was counted at its first item.
    pub(super) const COUNTED: Self = Self { from: 1, size: 1 };
}
