//! Pruning by magnitude: bounds on a comparison while some of its letters are still unknown.
//!
//! The bounds are floats, widened after each step by far more than its rounding error. They only
//! ever rule digits out; a solution is always confirmed exactly.

use super::expression::{Letter, Operator, Relation};
use super::form::{self, Linear, Step};
use num_traits::ToPrimitive;

/// The values from `low` to `high`. An infinite end stands for any finite number beyond the floats.
#[derive(Clone, Copy, Default)]
pub(super) struct Interval {
    pub(super) low: f64,
    pub(super) high: f64,
}

const EVERYTHING: Interval = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };
const SLACK: f64 = 1e-13;

impl Interval {
    /// An interval that covers some computed values, widened to allow for their rounding errors.
    #[inline]
    fn around<const N: usize>(values: [f64; N]) -> Self {
        if values.iter().any(|value| value.is_nan()) {
            return EVERYTHING;
        }
        let low = values.into_iter().fold(f64::MAX, |a, b| if b < a { b } else { a });
        let high = values.into_iter().fold(f64::MIN, |a, b| if b > a { b } else { a });
        // 1e-100 covers a result that underflowed to 0, and is itself far too large to underflow.
        Self { low: low - low.abs() * SLACK - 1e-100, high: high + high.abs() * SLACK + 1e-100 }
    }

    #[inline]
    fn apply(self, operator: Operator, other: Self) -> Self {
        let (Self { low: a, high: b }, Self { low: c, high: d }) = (self, other);
        match operator {
            Operator::Add => Self::around([a + c, b + d]),
            Operator::Subtract => Self::around([a - d, b - c]),
            Operator::Multiply => Self::around([a * c, a * d, b * c, b * d]),
            Operator::Divide if c > 0.0 || d < 0.0 => Self::around([a / c, a / d, b / c, b / d]),
            Operator::Divide => EVERYTHING,
            Operator::Remainder => Self { low: 0.0, high: c.abs().max(d.abs()) },
            Operator::Root => {
                // The reciprocal's own rounding is magnified by the logarithm of the value.
                let root = |value: f64| value.abs().powf(c.round().recip()).copysign(value);
                let (low, high) = (root(a), root(b));
                Self::around([low - low.abs() * 10.0 * SLACK, high + high.abs() * 10.0 * SLACK])
            }
            Operator::Power => {
                // Both operands are whole wherever a power has a value.
                let (a, b, c, d) = (a.ceil(), b.floor(), c.ceil(), d.floor());
                if a >= 0.0 {
                    // From 1 up a power is monotonic in each operand; a power of 0 is 0 or 1.
                    let of_zero = if a == 0.0 {
                        [0.0, if c <= 0.0 { 1.0 } else { 0.0 }]
                    } else {
                        [a.powf(c); 2]
                    };
                    let (a, b) = (a.max(1.0), b.max(1.0));
                    Self::around([
                        a.powf(c),
                        a.powf(d),
                        b.powf(c),
                        b.powf(d),
                        of_zero[0],
                        of_zero[1],
                    ])
                } else {
                    let most = a.abs().max(b.abs()).powf(d.max(0.0));
                    Self::around([-most, most])
                }
            }
        }
    }
}

struct Weights {
    terms: Vec<(Letter, f64)>,
    constant: f64,
    /// The most that rounding can move the sum.
    error: f64,
}

pub(super) struct Magnitude {
    steps: Vec<Step<Weights>>,
    relation: Relation,
}

impl Magnitude {
    pub(super) fn new(steps: &[Step<Linear>], relation: Relation, base: u8) -> Self {
        let hold = |linear: &Linear| {
            // Scaling does not change how a lone sum compares with zero, and keeps it finite.
            let bits =
                linear.terms().map(|term| term.1.bits()).fold(linear.constant.bits(), u64::max);
            let shift = if steps.len() == 1 { bits.saturating_sub(500) } else { 0 };
            let float =
                |weight: &num_bigint::BigInt| (weight >> shift).to_f64().unwrap_or(f64::NAN);
            let terms: Vec<_> =
                linear.terms().map(|(letter, weight)| (letter, float(weight))).collect();
            let constant = float(&linear.constant);
            let size = terms.iter().map(|term| term.1.abs() * f64::from(base)).sum::<f64>()
                + constant.abs();
            Weights {
                terms,
                constant,
                error: if size < 2_f64.powi(53) { 0.0 } else { size * SLACK },
            }
        };
        Self { steps: form::convert(steps, hold), relation }
    }

    /// Whether the comparison could hold with each letter somewhere in its range.
    #[inline]
    pub(super) fn is_possible(&self, ranges: &[Interval], stack: &mut Vec<Interval>) -> bool {
        let sum = |weights: &Weights| {
            let (mut low, mut high) =
                (weights.constant - weights.error, weights.constant + weights.error);
            for &(letter, weight) in &weights.terms {
                let (a, b) = (weight * ranges[letter].low, weight * ranges[letter].high);
                low += if a < b { a } else { b };
                high += if a < b { b } else { a };
            }
            if weights.error.is_finite() { Interval { low, high } } else { EVERYTHING }
        };
        let Interval { low, high } = form::calculate(&self.steps, stack, sum, Interval::apply);
        let Relation { less, equal, greater } = self.relation;
        less && low < 0.0 || greater && high > 0.0 || equal && low <= 0.0 && high >= 0.0
    }
}
