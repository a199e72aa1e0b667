//! Variables, the values that they may take, and statements about them.

use std::ops::Not;
use std::sync::Arc;

/// An unknown integer of a [`Model`](super::Model).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub(super) u32);

/// A *literal*: a statement about one variable, such as `x.is(3)`, or a Boolean unknown. `!` negates it.
/// In a [`Sum`](super::Sum) it counts 1 if it holds, and 0 if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Lit {
    pub(super) var: Var,
    pub(super) test: Test,
    pub(super) value: i64,
    pub(super) negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Test {
    Is,
    AtMost,
}

impl Var {
    /// The variable has this value.
    #[inline]
    pub fn is(self, value: i64) -> Lit {
        Lit { var: self, test: Test::Is, value, negated: false }
    }

    /// The variable has this value or a lower one.
    #[inline]
    pub fn at_most(self, value: i64) -> Lit {
        Lit { var: self, test: Test::AtMost, value, negated: false }
    }

    /// The variable has this value or a higher one.
    #[inline]
    pub fn at_least(self, value: i64) -> Lit {
        !self.at_most(value.saturating_sub(1))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Lit {
    /// The variable that it speaks of. That of a [Boolean](super::Model::bool) is 1 for true and 0 for false.
    pub fn var(self) -> Var {
        self.var
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

/// The values of a variable, of which there is at least one. A value's *rank* is its place among them,
/// from 0.
#[derive(Clone, Debug)]
pub(super) struct Domain {
    pub min: i64,
    pub max: i64,
    /// The values in ascending order, unless they are all those from `min` to `max`.
    pub listed: Option<Arc<[i64]>>,
}

impl Domain {
    pub fn range(min: i64, max: i64) -> Self {
        Self { min, max, listed: None }
    }

    pub fn size(&self) -> u64 {
        self.listed.as_ref().map_or(self.max.abs_diff(self.min) + 1, |listed| listed.len() as u64)
    }

    pub fn value(&self, rank: u64) -> i64 {
        self.listed.as_ref().map_or(self.min + rank as i64, |listed| listed[rank as usize])
    }

    pub fn values(&self) -> impl Iterator<Item = i64> {
        (0..self.size()).map(|rank| self.value(rank))
    }

    /// How many of the values are at most this one.
    pub fn up_to(&self, value: i64) -> u64 {
        match &self.listed {
            Some(listed) => listed.partition_point(|&listed| listed <= value) as u64,
            None if value < self.min => 0,
            None => value.min(self.max).abs_diff(self.min) + 1,
        }
    }

    pub fn rank(&self, value: i64) -> Option<u64> {
        self.up_to(value).checked_sub(1).filter(|&rank| self.value(rank) == value)
    }
}
