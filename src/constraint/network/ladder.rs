//! A number as a row of bits for its bounds, each of which implies the one below.
//!
//! ```text
//! bit       ≥1  ≥2  ≥3  ≥4  ≥5
//! known      T   T   ?   ?   F      the number is from 2 to 4
//! ```

use super::{Bit, Known};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ladder {
    pub first: Bit,
    /// The number of rungs, which is the greatest value. It is at least 1.
    pub rungs: u32,
}

impl Ladder {
    pub fn of_one(bit: Bit) -> Self {
        Self { first: bit, rungs: 1 }
    }

    /// The bit that says that the number is at least this.
    #[inline]
    pub fn at_least(self, number: u32) -> Bit {
        match number {
            0 => Bit::TRUE,
            _ if number > self.rungs => Bit::FALSE,
            _ => self.first.onward(number - 1),
        }
    }

    /// The ladder of the greatest value less this number.
    pub fn reversed(self) -> Self {
        Self { first: !self.at_least(self.rungs), ..self }
    }

    /// The least that the number can be.
    #[inline]
    pub fn least(self, known: Known) -> u32 {
        match self.rungs {
            1 => known.is_true(self.first).into(),
            _ => self.last_where(|number| known.is_true(self.first.onward(number - 1))),
        }
    }

    pub fn most(self, known: Known) -> u32 {
        self.rungs - self.reversed().least(known)
    }

    /// The greatest value that passes a test, which 0 is taken to pass, and none after one that fails.
    #[inline]
    pub fn last_where(self, passes: impl Fn(u32) -> bool) -> u32 {
        // The answer is among `count` values from `low`. How they halve does not depend on the test, so the
        // processor has no branch to guess.
        let (mut low, mut count) = (0, self.rungs + 1);
        while count > 1 {
            let half = count / 2;
            low = std::hint::select_unpredictable(passes(low + half), low + half, low);
            count -= half;
        }
        low
    }
}
