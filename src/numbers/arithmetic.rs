//! The operators of a [`Fraction`], each for values and for references.

use super::Fraction;
use num_traits::Zero;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

impl Fraction {
    /// The quotient, unless `divisor` is 0.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (!divisor.0.is_zero()).then(|| self / divisor)
    }
}

macro_rules! operator {
    ($Operator:ident $operate:ident, $Assign:ident $assign:ident) => {
        operator!($Operator $operate, $Assign $assign, Fraction);
        operator!($Operator $operate, $Assign $assign, &Fraction);
    };
    ($Operator:ident $operate:ident, $Assign:ident $assign:ident, $Right:ty) => {
        impl $Operator<$Right> for &Fraction {
            type Output = Fraction;

            fn $operate(self, right: $Right) -> Fraction {
                Fraction((&self.0).$operate(&right.0))
            }
        }

        impl $Operator<$Right> for Fraction {
            type Output = Fraction;

            fn $operate(self, right: $Right) -> Fraction {
                (&self).$operate(right)
            }
        }

        impl $Assign<$Right> for Fraction {
            fn $assign(&mut self, right: $Right) {
                *self = (&*self).$operate(right);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign);
operator!(Sub sub, SubAssign sub_assign);
operator!(Mul mul, MulAssign mul_assign);
operator!(Div div, DivAssign div_assign);

macro_rules! negation_and_totals {
    ($Operand:ty $(, $lifetime:lifetime)?) => {
        impl<$($lifetime)?> Neg for $Operand {
            type Output = Fraction;

            fn neg(self) -> Fraction {
                Fraction(-&self.0)
            }
        }

        impl<$($lifetime)?> Sum<$Operand> for Fraction {
            fn sum<I: Iterator<Item = $Operand>>(terms: I) -> Self {
                terms.fold(Self::from(0), Add::add)
            }
        }

        impl<$($lifetime)?> Product<$Operand> for Fraction {
            fn product<I: Iterator<Item = $Operand>>(factors: I) -> Self {
                factors.fold(Self::from(1), Mul::mul)
            }
        }
    };
}

negation_and_totals!(Fraction);
negation_and_totals!(&'a Fraction, 'a);
