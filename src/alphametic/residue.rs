//! Pruning column by column: an equation must hold in its last few columns, that is, modulo a
//! power of the base, and only the letters in those columns bear on that.

use super::expression::{Letter, Operator};
use super::form::{self, Linear, Step};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// A fraction's numerator and denominator, neither reduced to lowest terms. Where an equation
/// holds, the numerator of left minus right is zero, and so is zero to any modulus.
pub(super) type Pair = (u64, u64);

struct Weights {
    terms: Vec<(Letter, u64)>,
    constant: u64,
    /// The true value if this is a constant, for use as an exponent.
    exact: u64,
}

pub(super) struct Columns {
    steps: Vec<Step<Weights>>,
    modulus: u64,
    /// The letters that bear on these columns, as bits.
    pub(super) letters: u64,
}

impl Columns {
    /// The tests on the last column, the last two, and so on, of an equation whose left minus right
    /// takes these steps. There are none if it has a remainder, a root, or an exponent that is not a literal.
    pub(super) fn all(steps: &[Step<Linear>], base: u8) -> Vec<Self> {
        let is_modular = steps.windows(2).all(|pair| match pair {
            [Step::Push(exponent), Step::Apply(Operator::Power)] => {
                exponent.as_constant().is_some_and(|n| n.to_u32().is_some())
            }
            [_, Step::Apply(Operator::Power | Operator::Remainder | Operator::Root)] => false,
            _ => true,
        });
        let moduli =
            std::iter::successors(Some(u64::from(base)), |modulus| Some(modulus * u64::from(base)));
        let mut tests: Vec<_> = moduli
            .take_while(|&modulus| is_modular && modulus < 1 << 31)
            .map(|modulus| Self::new(steps, modulus))
            .collect();
        // Of tests on the same letters, the one with the largest modulus implies the others.
        tests.reverse();
        tests.dedup_by_key(|test| test.letters);
        tests.reverse();
        tests
    }

    fn new(steps: &[Step<Linear>], modulus: u64) -> Self {
        let reduce = |value: &BigInt| match value.to_i64() {
            Some(small) => small.rem_euclid(modulus as i64) as u64,
            None => value.mod_floor(&modulus.into()).to_u64().unwrap_or(0),
        };
        let steps = form::convert(steps, |linear| Weights {
            terms: linear
                .terms()
                .map(|(letter, weight)| (letter, reduce(weight)))
                .filter(|term| term.1 != 0)
                .collect(),
            constant: reduce(&linear.constant),
            exact: linear.constant.to_u64().unwrap_or(0),
        });
        let terms = steps
            .iter()
            .flat_map(|step| if let Step::Push(weights) = step { &weights.terms[..] } else { &[] });
        Self { letters: terms.fold(0, |letters, term| letters | 1 << term.0), steps, modulus }
    }

    /// The numerator of left minus right, to this modulus.
    #[inline]
    pub(super) fn residue(&self, digits: &[u8], stack: &mut Vec<(Pair, u64)>) -> u64 {
        let m = self.modulus;
        let reduce = |value: u64| if value < m { value } else { value % m };
        let sum = |weights: &Weights| {
            let terms =
                weights.terms.iter().map(|&(letter, weight)| weight * u64::from(digits[letter]));
            ((reduce(terms.sum::<u64>() + weights.constant), 1), weights.exact)
        };
        let power = |base: u64, exponent: u64| {
            let bits = (0..u64::BITS - exponent.leading_zeros()).rev();
            bits.fold(1, |power, bit| {
                reduce(reduce(power * power) * if exponent >> bit & 1 == 1 { base } else { 1 })
            })
        };
        let apply = |((a, b), _): (Pair, u64), operator, ((c, d), exponent): (Pair, u64)| {
            let pair = match operator {
                Operator::Add => (reduce(a * d + c * b), reduce(b * d)),
                Operator::Subtract => (reduce(a * d + (m - c) * b), reduce(b * d)),
                Operator::Multiply => (reduce(a * c), reduce(b * d)),
                Operator::Divide => (reduce(a * d), reduce(b * c)),
                Operator::Power | Operator::Remainder | Operator::Root => {
                    (power(a, exponent), power(b, exponent))
                }
            };
            (pair, 0)
        };
        form::calculate(&self.steps, stack, sum, apply).0.0
    }

    /// Whether the residue is a linear function of a letter's digit. It is if the letter has one term
    /// and there is no power, or if any two of its weights multiply to 0 modulo the modulus, as
    /// 100·100 does modulo 1000.
    pub(super) fn is_linear_in(&self, letter: Letter) -> bool {
        let terms = self
            .steps
            .iter()
            .flat_map(|step| if let Step::Push(weights) = step { &weights.terms[..] } else { &[] });
        let weights: Vec<u64> = terms.filter(|term| term.0 == letter).map(|term| term.1).collect();
        let has_power = self.steps.iter().any(|step| matches!(step, Step::Apply(Operator::Power)));
        let common = weights.iter().fold(0, |common, weight| weight.gcd(&common));
        weights.len() <= 1 && !has_power || (common * common).is_multiple_of(self.modulus)
    }

    /// The candidate digits for a letter that make the residue 0. The residue must be linear in that
    /// letter.
    #[inline]
    pub(super) fn solve_for(
        &self,
        letter: Letter,
        candidates: u64,
        digits: &mut [u8],
        stack: &mut Vec<(Pair, u64)>,
    ) -> u64 {
        let [mut residue, at_one] = [0, 1].map(|digit| {
            digits[letter] = digit;
            self.residue(digits, stack)
        });
        let wrap = |value: u64| value.min(value.wrapping_sub(self.modulus));
        let (slope, mut passing) = (wrap(at_one + self.modulus - residue), 0);
        for digit in 0..u64::BITS - candidates.leading_zeros() {
            passing |= u64::from(residue == 0) << digit;
            residue = wrap(residue + slope);
        }
        candidates & passing
    }
}
