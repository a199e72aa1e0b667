//! The bits that stand for a model's variables and literals.
//!
//! A variable with two values is one bit. A larger one has up to two forms, each made when it is first
//! needed, and tied to the other:
//!
//! - its *values*: a bit for each, of which exactly one holds;
//! - its *digits*: its rank on a [ladder](Ladder), for sums and bounds. A ladder for a wide range would
//!   be too long, so that has a ladder for its leading ten binary places, and one for every four more.

use super::{Bit, Known, Ladder, Network};
use crate::constraint::model::MOST_LISTED;
use crate::constraint::sum::Unknown;
use crate::constraint::variable::{Domain, Test};
use crate::constraint::{Lit, Model, ModelError, Solution, Sum};
use rustc_hash::FxHashMap;

/// With more values than this, a variable does not get a bit for each just because one is mentioned.
pub const FEW_VALUES: u64 = 256;

const LEADING_PLACES: u32 = 10;
const LATER_PLACES: u32 = 4;

#[derive(Clone)]
pub struct Encoder {
    pub network: Network,
    /// The model's variables, and then any that stand for its sums.
    variables: Vec<Variable>,
    of_model: usize,
    conjunctions: FxHashMap<Vec<Bit>, Bit>,
}

#[derive(Clone)]
struct Variable {
    domain: Domain,
    values: Option<Values>,
    /// The most significant first.
    digits: Vec<Digit>,
}

#[derive(Clone, Copy)]
enum Values {
    /// The bit of the second value. If there is only one value, it is false.
    Second(Bit),
    /// The bit of the first value, which the others follow.
    From(Bit),
}

/// A part of a rank: the ladder's number, shifted left.
#[derive(Clone, Copy)]
pub struct Digit {
    pub ladder: Ladder,
    pub shift: u32,
}

/// `scale * variable + offset`, where the scale is not 0.
#[derive(Clone, Copy)]
pub struct View {
    pub variable: usize,
    scale: i64,
    offset: i64,
}

impl View {
    pub fn of(variable: usize) -> Self {
        Self { variable, scale: 1, offset: 0 }
    }
}

impl Encoder {
    /// The model's Booleans are the unknowns from 1, in order.
    pub fn new(model: &Model) -> Result<Self, ModelError> {
        model.fault.map_or(Ok(()), Err)?;
        let mut encoder = Self {
            network: Network::new(),
            variables: Vec::with_capacity(model.domains.len()),
            of_model: model.domains.len(),
            conjunctions: FxHashMap::default(),
        };
        for domain in model.domains.iter() {
            encoder.variable(domain.clone())?;
        }
        for constraint in model.constraints.iter() {
            encoder.constrain(constraint)?;
        }
        encoder.linear(&model.cost)?;
        for variable in 0..encoder.variables.len() {
            if encoder.variables[variable].digits.is_empty() {
                encoder.has_rank(variable, 0)?;
            }
        }
        Ok(encoder)
    }

    fn variable(&mut self, domain: Domain) -> Result<usize, ModelError> {
        let second = match domain.size() {
            1 => Some(Bit::FALSE),
            2 => Some(self.network.fresh(1)?),
            _ => None,
        };
        Ok(self.push(domain, second))
    }

    fn push(&mut self, domain: Domain, second: Option<Bit>) -> usize {
        self.variables.push(Variable {
            domain,
            values: second.map(Values::Second),
            digits: Vec::new(),
        });
        self.variables.len() - 1
    }

    pub fn domain(&self, variable: usize) -> &Domain {
        &self.variables[variable].domain
    }

    pub fn bit(&mut self, lit: Lit) -> Result<Bit, ModelError> {
        let (variable, domain) = (lit.var.index(), self.domain(lit.var.index()));
        let bit = match lit.test {
            Test::Is => self.has_value(View::of(variable), lit.value)?,
            Test::AtMost => !self.reaches_rank(variable, domain.up_to(lit.value))?,
        };
        Ok(bit.negated_if(lit.negated))
    }

    pub fn bits(&mut self, lits: &[Lit]) -> Result<Vec<Bit>, ModelError> {
        lits.iter().map(|&lit| self.bit(lit)).collect()
    }

    /// A bit that holds exactly when all of these do.
    pub fn all(&mut self, mut parts: Vec<Bit>) -> Result<Bit, ModelError> {
        parts.retain(|&part| part != Bit::TRUE);
        match parts[..] {
            [] => Ok(Bit::TRUE),
            [part] => Ok(part),
            _ if parts.contains(&Bit::FALSE) => Ok(Bit::FALSE),
            _ if self.conjunctions.contains_key(&parts) => Ok(self.conjunctions[&parts]),
            _ => {
                let all = self.network.fresh(1)?;
                self.network.conjoin(all, &parts);
                self.conjunctions.insert(parts, all);
                Ok(all)
            }
        }
    }

    /// A sum as one variable, which is a new one if the sum has several terms.
    pub fn view(&mut self, sum: &Sum) -> Result<View, ModelError> {
        let offset = sum.constant;
        match sum.terms[..] {
            [(scale, Unknown::Var(var))] if scale != 0 => {
                Ok(View { variable: var.index(), scale, offset })
            }
            [(scale, Unknown::Lit(lit))] if scale != 0 => {
                let bit = self.bit(lit)?;
                Ok(View { variable: self.push(Domain::range(0, 1), Some(bit)), scale, offset })
            }
            _ => {
                let mut linear = self.linear(sum)?;
                let (least, most) = linear.extremes();
                let total = self.variable(Domain::range(least, most))?;
                self.add_multiple(&mut linear, -1, total)?;
                self.require_zero(linear, Bit::TRUE);
                Ok(View::of(total))
            }
        }
    }

    pub fn size(&self, view: View) -> u64 {
        self.domain(view.variable).size()
    }

    pub fn has_value(&mut self, view: View, value: i64) -> Result<Bit, ModelError> {
        let shifted = value.checked_sub(view.offset);
        let unscaled = shifted.filter(|shifted| shifted.checked_rem(view.scale) == Some(0));
        match unscaled.and_then(|it| self.domain(view.variable).rank(it / view.scale)) {
            Some(rank) => self.has_rank(view.variable, rank),
            None => Ok(Bit::FALSE),
        }
    }

    /// Each value of a view with its bit, in ascending order.
    pub fn options(&mut self, view: View) -> Result<Vec<(i64, Bit)>, ModelError> {
        if self.size(view) > MOST_LISTED {
            return Err(ModelError::TooManyValues);
        }
        let values = self.values(view.variable)?;
        let domain = self.domain(view.variable).values();
        let option = |(value, rank)| (view.scale * value + view.offset, values.bit(rank));
        let mut options = Vec::from_iter(domain.zip(0..).map(option));
        if view.scale < 0 {
            options.reverse();
        }
        Ok(options)
    }

    fn has_rank(&mut self, variable: usize, rank: u64) -> Result<Bit, ModelError> {
        if self.variables[variable].values.is_some() || self.domain(variable).size() <= FEW_VALUES {
            return Ok(self.values(variable)?.bit(rank));
        }
        let bounds = bounds_on_digits(&self.digits(variable)?, rank);
        self.all(bounds)
    }

    fn reaches_rank(&mut self, variable: usize, rank: u64) -> Result<Bit, ModelError> {
        if rank == 0 || rank >= self.domain(variable).size() {
            return Ok(Bit::TRUE.negated_if(rank != 0));
        }
        let digits = self.digits(variable)?;
        self.digits_reach(&digits, rank)
    }

    /// Compares from the least significant digit up: a digit decides unless it is equal.
    fn digits_reach(&mut self, digits: &[Digit], rank: u64) -> Result<Bit, ModelError> {
        let mut reaches = Bit::TRUE;
        for (ladder, part) in split(digits, rank).into_iter().rev() {
            reaches = if reaches == Bit::TRUE {
                ladder.at_least(part)
            } else {
                let by_the_rest = self.all(vec![ladder.at_least(part), reaches])?;
                !self.all(vec![!ladder.at_least(part + 1), !by_the_rest])?
            };
        }
        Ok(reaches)
    }

    fn values(&mut self, variable: usize) -> Result<Values, ModelError> {
        if let Some(values) = self.variables[variable].values {
            return Ok(values);
        }
        let size = self.domain(variable).size();
        let values = Values::From(self.network.fresh(size)?);
        let bits = (0..size).map(|rank| values.bit(rank));
        self.network.clause(bits.clone());
        self.network.group(bits);
        self.variables[variable].values = Some(values);
        self.tie_forms(variable);
        Ok(values)
    }

    pub fn digits(&mut self, variable: usize) -> Result<Vec<Digit>, ModelError> {
        let Variable { domain, values, digits } = &self.variables[variable];
        match values {
            Some(Values::Second(bit)) if domain.size() == 2 => {
                return Ok(vec![Digit { ladder: Ladder::of_one(*bit), shift: 0 }]);
            }
            _ if domain.size() == 1 || !digits.is_empty() => return Ok(digits.clone()),
            _ => {}
        }
        let greatest = domain.size() - 1;
        let mut shift = match domain.listed {
            Some(_) => 0,
            None => (greatest.ilog2() + 1).saturating_sub(LEADING_PLACES),
        };
        let mut digits = vec![Digit { ladder: self.ladder(greatest >> shift)?, shift }];
        while shift > 0 {
            let places = shift.min(LATER_PLACES);
            shift -= places;
            digits.push(Digit { ladder: self.ladder((1 << places) - 1)?, shift });
        }
        let is_past_the_end = self.digits_reach(&digits, greatest + 1)?;
        self.network.clause([!is_past_the_end]);
        self.variables[variable].digits.clone_from(&digits);
        self.tie_forms(variable);
        Ok(digits)
    }

    fn ladder(&mut self, rungs: u64) -> Result<Ladder, ModelError> {
        let ladder = Ladder { first: self.network.fresh(rungs)?, rungs: rungs as u32 };
        for number in 1..ladder.rungs {
            self.network.clause([!ladder.at_least(number + 1), ladder.at_least(number)]);
        }
        self.network.ladders.push(ladder);
        Ok(ladder)
    }

    fn tie_forms(&mut self, variable: usize) {
        let Variable { domain, values, digits } = &self.variables[variable];
        if let Some(values) = values.filter(|_| !digits.is_empty()) {
            for rank in 0..domain.size() {
                self.network.conjoin(values.bit(rank), &bounds_on_digits(digits, rank));
            }
        }
    }

    /// For each of the model's variables: each value with its bit, if it has those.
    #[cfg(all(feature = "draw", feature = "sudoku"))]
    pub fn listed(&self) -> impl Iterator<Item = Vec<(i64, Bit)>> {
        self.variables[..self.of_model].iter().map(|Variable { domain, values, .. }| {
            let option = |(value, rank)| Some((value, (*values)?.bit(rank)));
            domain.values().zip(0..).map_while(option).collect()
        })
    }

    /// The least value of each of the model's variables, which is its only one once every bit is known.
    pub fn solution(&self, known: Known) -> Solution {
        let value = |variable: &Variable| {
            let rank = match variable.values {
                Some(Values::Second(bit)) => known.is_true(bit).into(),
                Some(values) => {
                    (0..).take_while(|&rank| known.is_false(values.bit(rank))).count() as u64
                }
                None => least_rank(&variable.digits, known),
            };
            variable.domain.value(rank)
        };
        Vec::from_iter(self.variables[..self.of_model].iter().map(value)).into()
    }
}

impl Values {
    fn bit(self, rank: u64) -> Bit {
        match self {
            Self::Second(bit) => bit.negated_if(rank == 0),
            Self::From(first) => first.onward(rank as u32),
        }
    }
}

fn least_rank(digits: &[Digit], known: Known) -> u64 {
    digits.iter().map(|digit| u64::from(digit.ladder.least(known)) << digit.shift).sum()
}

/// Each digit's ladder, with its part of a rank.
fn split(digits: &[Digit], mut rank: u64) -> Vec<(Ladder, u32)> {
    let take = |digit: &Digit| {
        let part = rank >> digit.shift;
        rank -= part << digit.shift;
        (digit.ladder, part as u32)
    };
    digits.iter().map(take).collect()
}

/// The bits that all hold exactly when the digits spell a rank.
fn bounds_on_digits(digits: &[Digit], rank: u64) -> Vec<Bit> {
    let bounds =
        |(ladder, part): (Ladder, u32)| [ladder.at_least(part), !ladder.at_least(part + 1)];
    split(digits, rank).into_iter().flat_map(bounds).collect()
}
