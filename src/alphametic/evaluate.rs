//! Exact arithmetic: the definition of what a puzzle means.

use super::SolveError;
use super::expression::{Comparison, Expression, Operator, Symbol};
use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_traits::{CheckedAdd, CheckedMul, CheckedSub, Signed, ToPrimitive};
use std::cmp::Ordering;

/// The most bits that a numerator or a denominator may have: about 39,000 decimal digits.
pub(super) const MOST_BITS: u64 = 1 << 17;

enum Fault {
    /// The arithmetic has no value, which rejects the assignment.
    Undefined,
    Overflow,
}

/// An integer type, and the range within which it is used.
trait Whole:
    Integer + Roots + Signed + Clone + CheckedAdd + CheckedSub + CheckedMul + ToPrimitive + From<u8>
{
    fn is_in_range(&self) -> bool;

    /// Whether the number is small enough for a GCD to be cheap.
    fn is_short(&self) -> bool {
        true
    }
}

impl Whole for i64 {
    fn is_in_range(&self) -> bool {
        self.unsigned_abs() < 1 << 62
    }
}

impl Whole for BigInt {
    fn is_in_range(&self) -> bool {
        self.bits() <= MOST_BITS
    }

    fn is_short(&self) -> bool {
        self.bits() <= 1024
    }
}

/// A fraction whose `bottom` is positive, and is 1 if the value is whole. It is in lowest terms only
/// while that is cheap: for the longest numbers, reducing costs a thousand times more than all else.
struct Value<N> {
    top: N,
    bottom: N,
}

impl<N: Whole> Value<N> {
    fn whole(top: N) -> Self {
        Self { top, bottom: N::one() }
    }

    /// `bottom` is not zero.
    fn new(top: N, bottom: N) -> Option<Self> {
        let sign = bottom.signum();
        let (top, bottom) = (top.checked_mul(&sign)?, bottom.checked_mul(&sign)?);
        let common = match top.mod_floor(&bottom) {
            rest if rest.is_zero() => bottom.clone(),
            rest if bottom.is_short() => bottom.gcd(&rest),
            _ => N::one(),
        };
        Some(Self { top: top / common.clone(), bottom: bottom / common })
    }

    /// The two numerators, once both fractions are put over the product of their denominators.
    fn crossed(&self, other: &Self) -> Option<(N, N)> {
        self.top.checked_mul(&other.bottom).zip(other.top.checked_mul(&self.bottom))
    }
}

impl Comparison {
    /// Whether the comparison holds with these digits for the letters.
    pub(super) fn holds(&self, digits: &[u8], base: u8) -> Result<bool, SolveError> {
        let order = match self.order::<i64>(digits, base) {
            Err(Fault::Overflow) => self.order::<BigInt>(digits, base),
            order => order,
        };
        match order {
            Ok(Ordering::Less) => Ok(self.relation.less),
            Ok(Ordering::Equal) => Ok(self.relation.equal),
            Ok(Ordering::Greater) => Ok(self.relation.greater),
            Err(Fault::Undefined) => Ok(false),
            Err(Fault::Overflow) => Err(SolveError::TooLarge),
        }
    }

    fn order<N: Whole>(&self, digits: &[u8], base: u8) -> Result<Ordering, Fault> {
        let left = value::<N>(&self.left, digits, base)?;
        let tops = left.crossed(&value(&self.right, digits, base)?);
        tops.map(|(left, right)| left.cmp(&right)).ok_or(Fault::Overflow)
    }
}

fn value<N: Whole>(expression: &Expression, digits: &[u8], base: u8) -> Result<Value<N>, Fault> {
    match expression {
        Expression::Word(symbols) => {
            let digit = |symbol: &Symbol| match *symbol {
                Symbol::Letter(letter) => digits[letter],
                Symbol::Digit(digit) => digit,
            };
            let append = |word: N, symbol| {
                word.checked_mul(&base.into())?.checked_add(&digit(symbol).into())
            };
            in_range(symbols.iter().try_fold(N::zero(), append).map(Value::whole))
        }
        Expression::Chain(first, rest) => {
            rest.iter().try_fold(value(first, digits, base)?, |left, (operator, right)| {
                apply(&left, *operator, &value(right, digits, base)?)
            })
        }
    }
}

fn apply<N: Whole>(
    left: &Value<N>,
    operator: Operator,
    right: &Value<N>,
) -> Result<Value<N>, Fault> {
    let (a, b, whole) = (&left.top, &right.top, left.bottom.is_one() && right.bottom.is_one());
    let over_both = |top: Option<N>| Value::new(top?, left.bottom.checked_mul(&right.bottom)?);
    let crossed = || left.crossed(right);
    in_range(match operator {
        Operator::Add if whole => a.checked_add(b).map(Value::whole),
        Operator::Subtract if whole => a.checked_sub(b).map(Value::whole),
        Operator::Multiply if whole => a.checked_mul(b).map(Value::whole),
        Operator::Add => over_both(crossed().and_then(|(a, b)| a.checked_add(&b))),
        Operator::Subtract => over_both(crossed().and_then(|(a, b)| a.checked_sub(&b))),
        Operator::Multiply => over_both(a.checked_mul(b)),
        Operator::Divide if !b.is_zero() => crossed().and_then(|(a, b)| Value::new(a, b)),
        Operator::Remainder if whole && !b.is_zero() => Some(Value::whole(a.mod_floor(&b.abs()))),
        Operator::Power if whole && !b.is_negative() => power(a, b).map(Value::whole),
        Operator::Power if whole && !a.is_zero() => {
            power(a, &b.abs()).and_then(|power| Value::new(N::one(), power))
        }
        Operator::Root => {
            let (common, which) = (a.gcd(&left.bottom), b.to_u32().ok_or(Fault::Undefined)?);
            let [top, bottom] =
                [a, &left.bottom].map(|part| root(&(part.clone() / common.clone()), which));
            Some(
                top.zip(bottom)
                    .map(|(top, bottom)| Value { top, bottom })
                    .ok_or(Fault::Undefined)?,
            )
        }
        _ => return Err(Fault::Undefined),
    })
}

/// A root, if it is whole.
fn root<N: Whole>(value: &N, which: u32) -> Option<N> {
    (which % 2 == 1 || !value.is_negative())
        .then(|| value.nth_root(which))
        .filter(|root| num_traits::pow(root.clone(), which as usize) == *value)
}

/// A power by repeated squaring, so that a huge result gives `None` within a few steps.
fn power<N: Whole>(base: &N, exponent: &N) -> Option<N> {
    if base.abs() <= N::one() && !exponent.is_zero() {
        return Some(if exponent.is_even() { base.abs() } else { base.clone() });
    }
    let exponent = exponent.to_u64()?;
    (0..u64::BITS - exponent.leading_zeros()).rev().try_fold(N::one(), |power, bit| {
        let square = power.checked_mul(&power).filter(N::is_in_range)?;
        if exponent >> bit & 1 == 1 {
            square.checked_mul(base).filter(N::is_in_range)
        } else {
            Some(square)
        }
    })
}

fn in_range<N: Whole>(value: Option<Value<N>>) -> Result<Value<N>, Fault> {
    value
        .filter(|value| value.top.is_in_range() && value.bottom.is_in_range())
        .ok_or(Fault::Overflow)
}
