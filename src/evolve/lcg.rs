//! The textbook generator, for seeing what a poor one does to a run.

use super::Generator;

/// A linear congruential generator: each value is `multiplier × last + increment`, modulo `modulus`.
///
/// ```
/// use quandary::evolve::{Generator, Lcg};
///
/// let mut lcg = Lcg::new(171, 71, 100, 5).unwrap();
/// assert_eq!([lcg.next_value(), lcg.next_value()], [26, 17]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lcg {
    pub(super) multiplier: u64,
    pub(super) increment: u64,
    pub(super) modulus: u64,
    pub(super) last: u64,
}

impl Lcg {
    /// A generator that goes on from `seed`, unless the modulus is 0.
    pub fn new(multiplier: u64, increment: u64, modulus: u64, seed: u64) -> Option<Self> {
        Some(Self { multiplier, increment, modulus, last: seed.checked_rem(modulus)? })
    }

    /// The multiplier, the increment and the modulus.
    #[cfg(feature = "sudoku")]
    pub(crate) fn constants(&self) -> [u64; 3] {
        [self.multiplier, self.increment, self.modulus]
    }
}

impl Generator for Lcg {
    fn next_value(&mut self) -> u64 {
        let next = u128::from(self.multiplier) * u128::from(self.last) + u128::from(self.increment);
        self.last = (next % u128::from(self.modulus)) as u64;
        self.last
    }

    fn largest(&self) -> u64 {
        self.modulus - 1
    }

    fn seeded(&self, seed: u64) -> Box<dyn Generator> {
        Box::new(Self { last: seed % self.modulus, ..*self })
    }
}
