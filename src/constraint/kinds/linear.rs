//! Sums over ladders, and the plainest way to say that one is within a limit.

use super::inequality::Inequality;
use crate::constraint::network::{Bit, Encoder, Known, Ladder};
use crate::constraint::sum::Unknown;
use crate::constraint::{ModelError, Sum};
use num_integer::Integer;
use std::cmp::Reverse;
use std::sync::Arc;

/// A sum of two ladders with no more rungs than this is quicker as a clause for each rung.
const SHORT: u32 = 32;

/// A constant, and terms that each run from 0 up.
#[derive(Clone, Default)]
pub struct Linear {
    pub terms: Vec<Term>,
    constant: i64,
}

/// A ladder, each rung of which adds to a sum.
#[derive(Clone)]
pub struct Term {
    pub ladder: Ladder,
    step: i64,
    /// If the rungs are not evenly spaced, the values that they stand for, of which `step` is a factor.
    uneven: Option<Arc<[i64]>>,
}

impl Term {
    /// What it adds when its ladder has this number.
    #[inline]
    pub fn height(&self, number: u32) -> i64 {
        let (number, top) = (number as usize, self.ladder.rungs as usize);
        self.step
            * match &self.uneven {
                None => number as i64,
                Some(values) if self.ladder.first.is_negated() => {
                    values[top] - values[top - number]
                }
                Some(values) => values[number] - values[0],
            }
    }

    /// The greatest number at which it adds no more than a limit, which is not negative.
    #[inline]
    pub fn highest_within(&self, limit: i64) -> u32 {
        match (&self.uneven, self.step) {
            (None, 1) => limit.min(self.ladder.rungs.into()) as u32,
            (None, step) => (limit / step).min(self.ladder.rungs.into()) as u32,
            _ => self.ladder.last_where(|number| self.height(number) <= limit),
        }
    }

    #[inline]
    pub fn span(&self) -> i64 {
        self.height(self.ladder.rungs)
    }
}

impl Linear {
    pub fn count(bits: &[Bit]) -> Self {
        let mut linear = Self::default();
        bits.iter().for_each(|&bit| linear.add(Ladder::of_one(bit), 1, None));
        linear.tidied()
    }

    /// Until the sum is tidied, every ladder points up, and a step may be negative.
    fn add(&mut self, ladder: Ladder, step: i64, uneven: Option<Arc<[i64]>>) {
        let term = Term { ladder, step, uneven };
        let term = if ladder.first.is_negated() { self.turned(term) } else { term };
        match term.ladder.first {
            Bit::TRUE => self.constant += term.step,
            _ => self.terms.push(term),
        }
    }

    /// The same term counted from the other end of its ladder.
    fn turned(&mut self, term: Term) -> Term {
        self.constant += term.span();
        Term { ladder: term.ladder.reversed(), step: -term.step, ..term }
    }

    /// Joins the terms of each ladder, makes every step positive, and puts the widest terms first.
    fn tidied(self) -> Self {
        let mut upright = Self { terms: Vec::new(), constant: self.constant };
        self.terms.into_iter().for_each(|term| upright.add(term.ladder, term.step, term.uneven));
        let mut terms = std::mem::take(&mut upright.terms);
        terms.sort_by_key(|term| term.ladder);
        terms.dedup_by(|later, kept| {
            kept.step += if later.ladder == kept.ladder { later.step } else { 0 };
            later.ladder == kept.ladder
        });
        for term in terms.into_iter().filter(|term| term.step != 0) {
            let term = if term.step < 0 { upright.turned(term) } else { term };
            upright.terms.push(term);
        }
        upright.terms.sort_by_key(|term| Reverse(term.span()));
        upright
    }

    pub fn negated(mut self) -> Self {
        self.constant = -self.extremes().1;
        self.terms.iter_mut().for_each(|term| term.ladder = term.ladder.reversed());
        self
    }

    /// The least and the most that it can be, if its terms are independent.
    pub fn extremes(&self) -> (i64, i64) {
        (self.constant, self.constant + self.terms.iter().map(Term::span).sum::<i64>())
    }

    /// The least that it can still be.
    pub fn least(&self, known: Known) -> i64 {
        self.terms
            .iter()
            .fold(self.constant, |sum, term| sum + term.height(term.ladder.least(known)))
    }
}

impl Encoder {
    pub(in crate::constraint) fn linear(&mut self, sum: &Sum) -> Result<Linear, ModelError> {
        let mut linear = Linear { terms: Vec::new(), constant: sum.constant };
        for &(factor, unknown) in &sum.terms {
            match unknown {
                Unknown::Lit(lit) => linear.add(Ladder::of_one(self.bit(lit)?), factor, None),
                Unknown::Var(var) => self.add_multiple(&mut linear, factor, var.index())?,
            }
        }
        Ok(linear.tidied())
    }

    pub(in crate::constraint) fn add_multiple(
        &mut self,
        linear: &mut Linear,
        factor: i64,
        variable: usize,
    ) -> Result<(), ModelError> {
        let (digits, domain) = (self.digits(variable)?, self.domain(variable));
        linear.constant += factor * domain.min;
        for digit in digits {
            match domain.size() {
                2 => linear.add(digit.ladder, factor * (domain.max - domain.min), None),
                _ => linear.add(digit.ladder, factor << digit.shift, domain.listed.clone()),
            }
        }
        Ok(())
    }

    pub(in crate::constraint) fn require_zero(&mut self, linear: Linear, condition: Bit) {
        let linear = linear.tidied();
        // Bounds alone would try every `x` before they gave up on `2x + 2y = 7`.
        let unit = linear.terms.iter().fold(0, |unit, term| term.step.gcd(&unit));
        if unit > 1 && linear.constant % unit != 0 {
            return self.network.clause([!condition]);
        }
        self.require_at_most(linear.clone().negated(), 0, condition);
        self.require_at_most(linear, 0, condition);
    }

    pub(in crate::constraint) fn require_at_most(
        &mut self,
        linear: Linear,
        limit: i64,
        condition: Bit,
    ) {
        let (least, most) = linear.extremes();
        if most <= limit {
            return;
        } else if least > limit {
            return self.network.clause([!condition]);
        }
        let (terms, room) = (linear.terms, limit - least);
        let firsts = terms.iter().map(|term| term.ladder.first);
        let are_bits = terms.iter().all(|term| term.ladder.rungs == 1);
        match &terms[..] {
            [term] => {
                let highest = term.highest_within(room);
                self.network.clause([!condition, !term.ladder.at_least(highest + 1)]);
            }
            [.., smallest] if are_bits && most - smallest.step <= limit => {
                self.network.clause(firsts.chain([condition]).map(|bit| !bit));
            }
            [one, other] if one.ladder.rungs.max(other.ladder.rungs) <= SHORT => {
                for number in 0..=one.ladder.rungs {
                    let left = room - one.height(number);
                    let too_high = if left < 0 { 0 } else { other.highest_within(left) + 1 };
                    let too_high = other.ladder.at_least(too_high);
                    self.network.clause([!condition, !one.ladder.at_least(number), !too_high]);
                }
            }
            [largest, .., next, smallest]
                if are_bits
                    && condition == Bit::TRUE
                    && (largest.step..next.step + smallest.step).contains(&room) =>
            {
                self.network.group(firsts);
            }
            _ => {
                let inequality = Inequality { terms, room, condition };
                self.network.propagators.push(Arc::new(inequality));
            }
        }
    }
}
