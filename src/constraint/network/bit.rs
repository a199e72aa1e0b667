//! Boolean unknowns, and what is known of them.

use std::ops::Not;

/// An unknown of a network, or its negation: twice the unknown's number, plus one if negated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Bit(pub u32);

impl Bit {
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    #[inline]
    pub fn of(unknown: usize) -> Self {
        Self(2 * unknown as u32)
    }

    #[inline]
    pub fn unknown(self) -> usize {
        self.index() / 2
    }

    /// Its place in a table that has both bits of every unknown.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }

    /// The bit that many unknowns later, or earlier for a negated one.
    #[inline]
    pub fn onward(self, steps: u32) -> Self {
        Self(if self.is_negated() { self.0 - 2 * steps } else { self.0 + 2 * steps })
    }
}

impl Not for Bit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Truth {
    Open,
    True,
    False,
}

/// The bits that are true now, or that were at some earlier time.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    truths: &'a [Truth],
    past: Option<Past<'a>>,
}

#[derive(Clone, Copy)]
struct Past<'a> {
    /// By unknown: the time at which it was settled.
    times: &'a [u32],
    before: u32,
    first_guess: u32,
}

impl<'a> Known<'a> {
    /// `truths` is by bit.
    pub fn now(truths: &'a [Truth]) -> Self {
        Self { truths, past: None }
    }

    /// Forgets all that was settled at `before` or later.
    pub fn as_it_was(self, times: &'a [u32], before: u32, first_guess: u32) -> Self {
        Self { past: Some(Past { times, before, first_guess }), ..self }
    }

    #[inline]
    pub fn is_true(self, bit: Bit) -> bool {
        self.truths[bit.index()] == Truth::True
            && self.past.is_none_or(|past| past.times[bit.unknown()] < past.before)
    }

    #[inline]
    pub fn is_false(self, bit: Bit) -> bool {
        self.is_true(!bit)
    }

    /// Whether a true bit rests on no guess, so that a reason can leave it out.
    #[inline]
    pub fn is_certain(self, bit: Bit) -> bool {
        self.past.is_some_and(|past| past.times[bit.unknown()] < past.first_guess)
    }
}
