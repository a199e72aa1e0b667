//! Exact numbers of any size, for results that outgrow the machine's own.

mod arithmetic;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use std::fmt;
use std::ops::{Add, Mul};
use std::str::FromStr;

/// Reading a number takes time in proportion to the square of its length.
const MOST_DIGITS: usize = 100_000;

/// A whole number from zero up, of any size: a count of solutions, a generation, a population.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Natural(pub(crate) BigUint);

impl Natural {
    /// Two to this power.
    pub fn power_of_two(exponent: u32) -> Self {
        Self(BigUint::from(1_u8) << exponent)
    }

    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The nearest float, which may be infinite.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::INFINITY)
    }

    /// The quotient, rounded down, or 0 if `divisor` is.
    #[must_use]
    pub fn divided_by(&self, divisor: u64) -> Self {
        if divisor == 0 { Self::default() } else { Self(&self.0 / divisor) }
    }

    /// The difference, or 0 if `other` is the greater.
    #[must_use]
    pub fn saturating_sub(&self, other: &Self) -> Self {
        if self > other { Self(&self.0 - &other.0) } else { Self::default() }
    }
}

impl Add for &Natural {
    type Output = Natural;

    fn add(self, other: Self) -> Natural {
        Natural(&self.0 + &other.0)
    }
}

impl Mul for &Natural {
    type Output = Natural;

    fn mul(self, other: Self) -> Natural {
        Natural(&self.0 * &other.0)
    }
}

/// Some text is not a [`Natural`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a whole number up to 2^1024, such as 1000, 1e9 or 2^100")]
#[non_exhaustive]
pub struct ParseNaturalError;

impl FromStr for Natural {
    type Err = ParseNaturalError;

    /// Reads `1000`, `1,000`, `1_000`, `1e9`, `2.5e9` or `2^100`, up to 2^1024; and plain digits,
    /// as it is shown, up to a hundred thousand of them.
    fn from_str(text: &str) -> Result<Self, ParseNaturalError> {
        const MOST_BITS: u32 = 1024;
        if text.len() <= MOST_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.parse().map(Self).map_err(|_| ParseNaturalError);
        }
        let whole = |text: &str| {
            let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
            (is_grouped && text.len() <= MOST_BITS as usize)
                .then(|| text.trim().replace(',', "").parse::<BigUint>().ok())?
        };
        let exponent =
            |text: &str| text.trim().parse::<u32>().ok().filter(|&exponent| exponent <= MOST_BITS);
        let value = || match (text.split_once('^'), text.split_once(['e', 'E'])) {
            (Some((base, power)), _) => Some(whole(base)?.pow(exponent(power)?)),
            (_, Some((digits, power))) => {
                let (units, decimals) = digits.split_once('.').unwrap_or((digits, ""));
                let zeros = exponent(power)?.checked_sub(decimals.len() as u32)?;
                Some(whole(&format!("{units}{decimals}"))? * BigUint::from(10_u8).pow(zeros))
            }
            _ => whole(text),
        };
        value()
            .filter(|value| *value <= BigUint::from(1_u8) << MOST_BITS)
            .map(Self)
            .ok_or(ParseNaturalError)
    }
}

impl From<u64> for Natural {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl PartialEq<u64> for Natural {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl fmt::Display for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Natural {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An exact fraction in lowest terms. It is shown as `15869/1296`, or as `3` if it is whole. The default
/// is 0.
///
/// The operators take fractions or references to them. As with integers, `/` panics if the divisor is 0;
/// [`checked_div`](Self::checked_div) does not.
///
/// ```
/// use quandary::Fraction;
///
/// let six = Fraction::new(1, 6).unwrap();
/// let no_six = Fraction::from(1) - &six;
/// assert_eq!((&six + no_six * &six).to_string(), "11/36");
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(pub(crate) BigRational);

impl Fraction {
    /// This fraction in lowest terms, unless the denominator is 0.
    pub fn new(numerator: i64, denominator: i64) -> Option<Self> {
        Self::from(numerator).checked_div(&denominator.into())
    }

    /// The numerator, without its sign.
    pub fn numerator(&self) -> Natural {
        Natural(self.0.numer().magnitude().clone())
    }

    /// The denominator.
    pub fn denominator(&self) -> Natural {
        Natural(self.0.denom().magnitude().clone())
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }
}

impl From<i64> for Fraction {
    fn from(whole: i64) -> Self {
        Self(BigRational::from_integer(whole.into()))
    }
}

impl From<Natural> for Fraction {
    fn from(whole: Natural) -> Self {
        Self(BigRational::from_integer(whole.0.into()))
    }
}

/// Some text is not a [`Fraction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a fraction such as 3, 1/6 or -5/2")]
#[non_exhaustive]
pub struct ParseFractionError;

impl FromStr for Fraction {
    type Err = ParseFractionError;

    fn from_str(text: &str) -> Result<Self, ParseFractionError> {
        let fraction = (text.len() <= MOST_DIGITS).then(|| text.trim().parse().ok());
        fraction.flatten().map(Self).ok_or(ParseFractionError)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
