//! Random choices, over a generator that can be swapped.
//!
//! No choice ever rejects a draw and tries again, so even a generator that is stuck cannot hang a run.

use crate::split_mix::SplitMix;
use std::fmt;

/// A source of random numbers, to use in place of the built-in SplitMix64.
pub trait Generator: Send + Sync + 'static {
    /// The next value, which is at most [`largest`](Self::largest).
    fn next_value(&mut self) -> u64;

    /// The largest value that it could give.
    fn largest(&self) -> u64 {
        u64::MAX
    }

    /// A generator of the same design, whose values depend on `seed` alone.
    fn seeded(&self, seed: u64) -> Box<dyn Generator>;
}

/// The randomness that [`Genes`](super::Genes) draw on. The same seed gives the same choices on every
/// machine and in every release.
pub struct Random {
    built_in: SplitMix,
    swapped: Option<Box<dyn Generator>>,
}

impl Random {
    /// Choices from the built-in generator.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self { built_in: SplitMix(seed), swapped: None }
    }

    /// One of many unrelated streams from a seed.
    #[inline]
    pub(super) fn stream(generator: Option<&dyn Generator>, seed: u64, number: u64) -> Self {
        let built_in = SplitMix::stream(seed, number);
        Self { swapped: generator.map(|generator| generator.seeded(built_in.0)), built_in }
    }

    /// A fraction of 2^64. Only its high bits can be trusted.
    #[inline]
    fn word(&mut self) -> u64 {
        match &mut self.swapped {
            None => self.built_in.next(),
            Some(generator) => stretched(generator.as_mut()),
        }
    }

    /// Sixty-four tosses of a coin.
    #[inline]
    pub fn coins(&mut self) -> u64 {
        if self.swapped.as_ref().is_none_or(|generator| generator.largest() == u64::MAX) {
            return self.word();
        }
        (0..64).fold(0, |coins, _| coins << 1 | self.word() >> 63)
    }

    /// A number below `bound`, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// Two different numbers below `bound`, the lower first; or `None` if there are not two.
    #[inline]
    pub fn pair_below(&mut self, bound: usize) -> Option<(usize, usize)> {
        let (a, b) = (self.below(bound), self.below(bound.checked_sub(2)? + 1));
        Some(if b < a { (b, a) } else { (a, b + 1) })
    }

    /// A number from 0 up to, but never, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.word() >> 11) as i64 as f64 / (1_u64 << 53) as f64
    }

    /// `true` with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.fraction() < probability
    }

    /// A normal deviate, of mean 0 and deviation 1. It is a sum of twelve fractions, and so within ±6:
    /// the exact methods need a logarithm, whose last digit differs between machines.
    pub fn gaussian(&mut self) -> f64 {
        (0..12).map(|_| self.fraction()).sum::<f64>() - 6.0
    }

    /// Puts items in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

#[cold]
fn stretched(generator: &mut dyn Generator) -> u64 {
    let largest = generator.largest();
    (u128::from(generator.next_value().min(largest)) << 64).div_ceil(u128::from(largest) + 1) as u64
}

impl fmt::Debug for Random {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Random").finish_non_exhaustive()
    }
}
