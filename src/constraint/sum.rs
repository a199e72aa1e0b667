//! Linear sums, written with the ordinary operators.

use super::{Lit, Var};
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

/// Multiples of variables and of literals, and a number, added up: `3 * x - y + 5`.
///
/// A [`Var`], a [`Lit`] and an `i64` each convert into one, and an iterator of any of these has a
/// `sum::<Sum>()`. Nothing wraps or panics: a model with a sum that is too large is
/// [refused](super::ModelError::Overflow).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Sum {
    pub(super) terms: Vec<(i64, Unknown)>,
    pub(super) constant: i64,
    pub(super) overflowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unknown {
    Var(Var),
    Lit(Lit),
}

impl Unknown {
    pub fn var(self) -> Var {
        match self {
            Self::Var(var) | Self::Lit(Lit { var, .. }) => var,
        }
    }
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Self {
        Self { constant, ..Self::default() }
    }
}

impl From<Var> for Sum {
    fn from(var: Var) -> Self {
        Self { terms: vec![(1, Unknown::Var(var))], ..Self::default() }
    }
}

impl From<Lit> for Sum {
    fn from(lit: Lit) -> Self {
        Self { terms: vec![(1, Unknown::Lit(lit))], ..Self::default() }
    }
}

impl<T: Into<Sum>> AddAssign<T> for Sum {
    fn add_assign(&mut self, other: T) {
        let other = other.into();
        let (constant, overflowed) = self.constant.overflowing_add(other.constant);
        self.terms.extend(other.terms);
        self.constant = constant;
        self.overflowed |= overflowed || other.overflowed;
    }
}

impl<T: Into<Sum>> std::iter::Sum<T> for Sum {
    fn sum<I: Iterator<Item = T>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

impl Sum {
    fn scaled(mut self, factor: i64) -> Self {
        for number in self.terms.iter_mut().map(|term| &mut term.0).chain([&mut self.constant]) {
            let (product, overflowed) = number.overflowing_mul(factor);
            *number = product;
            self.overflowed |= overflowed;
        }
        self
    }
}

macro_rules! arithmetic {
    ($($name:ident)*) => {$(
        impl From<&$name> for Sum {
            fn from(part: &$name) -> Self {
                part.to_owned().into()
            }
        }

        impl<T: Into<Sum>> Add<T> for $name {
            type Output = Sum;
            fn add(self, other: T) -> Sum {
                let mut sum = Sum::from(self);
                sum += other;
                sum
            }
        }

        impl<T: Into<Sum>> Sub<T> for $name {
            type Output = Sum;
            fn sub(self, other: T) -> Sum {
                self.add(other.into().scaled(-1))
            }
        }

        impl Mul<i64> for $name {
            type Output = Sum;
            fn mul(self, factor: i64) -> Sum {
                Sum::from(self).scaled(factor)
            }
        }

        impl Neg for $name {
            type Output = Sum;
            fn neg(self) -> Sum {
                self * -1
            }
        }

        impl Add<$name> for i64 {
            type Output = Sum;
            fn add(self, other: $name) -> Sum {
                other + self
            }
        }

        impl Sub<$name> for i64 {
            type Output = Sum;
            fn sub(self, other: $name) -> Sum {
                Sum::from(self) - other
            }
        }

        impl Mul<$name> for i64 {
            type Output = Sum;
            fn mul(self, other: $name) -> Sum {
                other * self
            }
        }
    )*};
}

arithmetic!(Var Lit Sum);
