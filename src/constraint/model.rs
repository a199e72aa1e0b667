//! Variables and the constraints on them, as data.

use super::kinds::{Diagram, Predicate};
use super::sum::Unknown;
use super::variable::Domain;
use super::{Lit, Propagator, Sum, Var};
use crate::opaque::opaque;
use std::hash::Hash;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

/// No value of a variable is further from 0 than this, and nor is a sum with all its terms taken as
/// positive. That leaves the searches room to rearrange a sum within an `i64`.
const LARGEST: u64 = 1 << 60;

/// The most values of one variable that are ever listed.
pub(super) const MOST_LISTED: u64 = 1 << 16;

/// Why a model cannot be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// A variable, or a sum with all its terms taken as positive, can pass 2^60.
    #[error("a variable or a sum can be larger than 2^60")]
    Overflow,
    /// A variable with more than 65,536 values is where each would have to be tried: in a sequence,
    /// in a constraint of your own, or under enumeration.
    #[error("a variable has more than 65,536 values, and each would have to be tried")]
    TooManyValues,
    /// The model would take more than 2^24 Booleans, or a sequence more than 2^24 steps.
    #[error("the model is too large: it needs more than 2^24 Booleans or steps of a sequence")]
    TooLarge,
    /// A row of a table is not as long as its list of variables.
    #[error("a row of a table has {found} values, for {expected} variables")]
    #[non_exhaustive]
    RowLength {
        /// The number of variables.
        expected: usize,
        /// The length of the row.
        found: usize,
    },
    /// A variable was made by a different model.
    #[error("a variable belongs to another model")]
    ForeignVariable,
    /// A proof was asked for, and the model has more in it than Booleans and clauses.
    #[error("a proof needs a model of nothing but Booleans and clauses")]
    NotClauses,
}

/// A problem: variables, constraints on them, and perhaps an objective. See the
/// [module's example](super).
///
/// Wherever a constraint takes values, each may be a variable, a literal, a number or a [`Sum`].
/// Building never fails: the first mistake is kept, and reported when the model is searched.
#[derive(Clone, Default)]
pub struct Model {
    pub(super) domains: Arc<Vec<Domain>>,
    pub(super) constraints: Arc<Vec<Constraint>>,
    /// What is to be made least.
    pub(super) cost: Sum,
    pub(super) fault: Option<ModelError>,
}

opaque!([] Model);

#[derive(Clone)]
pub(super) struct Constraint {
    pub rule: Rule,
    /// The rule is in force where all of these hold.
    pub conditions: Vec<Lit>,
}

#[derive(Clone)]
pub(super) enum Rule {
    Clause(Vec<Lit>),
    Count(Vec<Lit>, Range<usize>),
    /// A sum compared with 0.
    Compare(Sum, Relation),
    AllDifferent(Vec<Sum>),
    /// The rows are sorted, and all different.
    Table(Vec<Sum>, Vec<Vec<i64>>),
    /// The rows are as those of a table, and each of them is sorted and has no value twice.
    Combination(Vec<Sum>, Vec<Vec<i64>>),
    Sequence(Vec<Sum>, Diagram),
    Custom(Vec<Sum>, Arc<dyn Propagator>),
}

#[derive(Clone, Copy)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    AtMost,
}

impl Rule {
    /// The literals and the sums that it speaks of.
    pub fn scope(&self) -> (&[Lit], &[Sum]) {
        match self {
            Self::Clause(lits) | Self::Count(lits, _) => (lits, &[]),
            Self::Compare(sum, _) => (&[], std::slice::from_ref(sum)),
            Self::AllDifferent(sums)
            | Self::Table(sums, _)
            | Self::Combination(sums, _)
            | Self::Sequence(sums, _)
            | Self::Custom(sums, _) => (&[], sums),
        }
    }
}

/// The constraint that was just added to a model.
#[derive(Debug)]
pub struct Added<'model>(&'model mut Model);

impl Added<'_> {
    /// Makes it apply only where a literal holds. With several conditions, all must hold.
    pub fn only_if(self, condition: Lit) -> Self {
        self.0.note(self.0.admit_lits(&[condition]));
        if let Some(last) = Arc::make_mut(&mut self.0.constraints).last_mut() {
            last.conditions.push(condition);
        }
        self
    }
}

/// Variables.
impl Model {
    /// A model with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new Boolean.
    pub fn bool(&mut self) -> Lit {
        self.int(0..=1).is(1)
    }

    /// Some new Booleans.
    pub fn bools(&mut self, count: usize) -> Vec<Lit> {
        (0..count).map(|_| self.bool()).collect()
    }

    /// A new Boolean that holds exactly when all of some literals do.
    #[cfg(feature = "sudoku")]
    pub(crate) fn all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let (all, lits) = (self.bool(), Vec::from_iter(lits));
        lits.iter().for_each(|&lit| _ = self.clause([!all, lit]));
        self.clause(lits.into_iter().map(|lit| !lit).chain([all]));
        all
    }

    /// A new variable with the values of a range. If that is empty, the model has no solution.
    pub fn int(&mut self, values: impl RangeBounds<i64>) -> Var {
        let Range { start, end } = half_open(values, i64::MIN.into()..i64::MAX.into(), i128::from);
        self.variable((start < end).then(|| Domain::range(start as i64, (end - 1) as i64)))
    }

    /// Some new variables, each with the values of a range.
    pub fn ints(&mut self, count: usize, values: impl RangeBounds<i64> + Clone) -> Vec<Var> {
        (0..count).map(|_| self.int(values.clone())).collect()
    }

    /// A new variable with these values. If there are none, the model has no solution.
    pub fn one_of(&mut self, values: impl IntoIterator<Item = i64>) -> Var {
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        values.dedup();
        let domain = values.first().zip(values.last()).map(|(&min, &max)| {
            let has_gaps = max.abs_diff(min) >= values.len() as u64;
            Domain { min, max, listed: has_gaps.then(|| values[..].into()) }
        });
        self.variable(domain)
    }

    fn variable(&mut self, domain: Option<Domain>) -> Var {
        if domain.is_none() {
            self.clause([]);
        }
        let mut domain = domain.unwrap_or(Domain::range(0, 0));
        if magnitude(&domain) > LARGEST {
            self.note(Err(ModelError::Overflow));
            domain = Domain::range(0, 0);
        }
        Arc::make_mut(&mut self.domains).push(domain);
        Var(self.domains.len() as u32 - 1)
    }
}

/// Constraints. Each can be made conditional, with [`only_if`](Added::only_if).
impl Model {
    /// At least one of the literals holds.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Added<'_> {
        self.add(Rule::Clause(lits.into_iter().collect()))
    }

    /// Exactly one of the literals holds.
    pub fn exactly_one(&mut self, lits: impl IntoIterator<Item = Lit>) -> Added<'_> {
        self.count(lits, 1..=1)
    }

    /// No two of the literals hold.
    pub fn at_most_one(&mut self, lits: impl IntoIterator<Item = Lit>) -> Added<'_> {
        self.count(lits, ..=1)
    }

    /// The number of the literals that hold is in a range, such as `2..=2`, `3..` or `..=5`.
    pub fn count(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        allowed: impl RangeBounds<usize>,
    ) -> Added<'_> {
        let lits = Vec::from_iter(lits);
        let past_all = lits.len() as i128 + 1;
        let Range { start, end } = half_open(allowed, 0..past_all, |count| count as i128);
        self.add(Rule::Count(lits, start.min(past_all) as usize..end.min(past_all) as usize))
    }

    /// `left == right`.
    pub fn equal(&mut self, left: impl Into<Sum>, right: impl Into<Sum>) -> Added<'_> {
        self.add(Rule::Compare(left.into() - right, Relation::Equal))
    }

    /// `left != right`.
    pub fn not_equal(&mut self, left: impl Into<Sum>, right: impl Into<Sum>) -> Added<'_> {
        self.add(Rule::Compare(left.into() - right, Relation::NotEqual))
    }

    /// `left <= right`.
    pub fn at_most(&mut self, left: impl Into<Sum>, right: impl Into<Sum>) -> Added<'_> {
        self.add(Rule::Compare(left.into() - right, Relation::AtMost))
    }

    /// `left >= right`.
    pub fn at_least(&mut self, left: impl Into<Sum>, right: impl Into<Sum>) -> Added<'_> {
        self.at_most(right, left)
    }

    /// No two of the values are equal.
    pub fn all_different(&mut self, values: impl IntoIterator<Item: Into<Sum>>) -> Added<'_> {
        self.add(Rule::AllDifferent(sums(values)))
    }

    /// The values, in order, are one of the rows.
    pub fn table(
        &mut self,
        values: impl IntoIterator<Item: Into<Sum>>,
        rows: impl IntoIterator<Item: AsRef<[i64]>>,
    ) -> Added<'_> {
        let values = sums(values);
        let rows = self
            .admit_rows(rows.into_iter().map(|row| row.as_ref().to_vec()).collect(), values.len());
        self.add(Rule::Table(values, rows))
    }

    /// The values all differ, and in some order are one of the rows. A killer's cage is one of these, with a
    /// row for each set of digits that makes its sum.
    pub fn combination(
        &mut self,
        values: impl IntoIterator<Item: Into<Sum>>,
        rows: impl IntoIterator<Item: AsRef<[i64]>>,
    ) -> Added<'_> {
        let (values, mut rows) =
            (sums(values), Vec::from_iter(rows.into_iter().map(|row| row.as_ref().to_vec())));
        rows.iter_mut().for_each(|row| row.sort_unstable());
        let mut rows = self.admit_rows(rows, values.len());
        rows.retain(|row| row.is_sorted_by(|a, b| a < b));
        self.add(Rule::Combination(values, rows))
    }

    /// An automaton accepts the values, in order. From `start`, `step` gives the state after each
    /// value, or `None` to reject it, and `accepts` judges the last state. Both are called now, on
    /// every state that can be reached, and are not kept.
    ///
    /// ```
    /// # let mut model = quandary::constraint::Model::new();
    /// // Never three nights running.
    /// let nights = model.bools(7);
    /// let step = |&run: &i64, night| Some(night * (run + 1)).filter(|&run| run < 3);
    /// model.sequence(&nights, 0, step, |_| true);
    /// ```
    pub fn sequence<State: Hash + Eq>(
        &mut self,
        values: impl IntoIterator<Item: Into<Sum>>,
        start: State,
        step: impl Fn(&State, i64) -> Option<State>,
        accepts: impl Fn(&State) -> bool,
    ) -> Added<'_> {
        let values = sums(values);
        let alphabets = values.iter().map(|sum| self.candidates(sum));
        let diagram = Diagram::unroll(alphabets, start, step, accepts).unwrap_or_else(|fault| {
            self.note(Err(fault));
            Diagram::default()
        });
        self.add(Rule::Sequence(values, diagram))
    }

    /// A function of the values is true. Two values with few options each are tried in every
    /// combination beforehand. Otherwise it is tried once all but one of them are known, so it suits a few
    /// values; for many, write a [`Propagator`].
    pub fn predicate(
        &mut self,
        values: impl IntoIterator<Item: Into<Sum>>,
        holds: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) -> Added<'_> {
        self.propagator(values, Predicate(holds))
    }

    /// The values satisfy a constraint of your own.
    pub fn propagator(
        &mut self,
        values: impl IntoIterator<Item: Into<Sum>>,
        propagator: impl Propagator + 'static,
    ) -> Added<'_> {
        self.add(Rule::Custom(sums(values), Arc::new(propagator)))
    }

    /// The [best](super::Solver::best) solution makes this sum least. It replaces any other objective.
    pub fn minimise(&mut self, cost: impl Into<Sum>) {
        self.cost = cost.into();
        self.note(self.admit_sum(&self.cost));
    }

    /// The [best](super::Solver::best) solution makes this sum greatest. It replaces any other
    /// objective.
    pub fn maximise(&mut self, worth: impl Into<Sum>) {
        self.minimise(-worth.into());
    }
}

/// Admitting what is added.
impl Model {
    pub(super) fn add(&mut self, rule: Rule) -> Added<'_> {
        let (lits, sums) = rule.scope();
        self.note(self.admit_lits(lits).and(sums.iter().try_for_each(|sum| self.admit_sum(sum))));
        self.push(rule);
        Added(self)
    }

    pub(super) fn push(&mut self, rule: Rule) {
        Arc::make_mut(&mut self.constraints).push(Constraint { rule, conditions: Vec::new() });
    }

    fn note(&mut self, admitted: Result<(), ModelError>) {
        self.fault = self.fault.or(admitted.err());
    }

    pub(super) fn domain(&self, var: Var) -> Result<&Domain, ModelError> {
        self.domains.get(var.index()).ok_or(ModelError::ForeignVariable)
    }

    pub(super) fn admit_lits(&self, lits: &[Lit]) -> Result<(), ModelError> {
        lits.iter().try_for_each(|lit| self.domain(lit.var).map(drop))
    }

    fn admit_rows(&mut self, mut rows: Vec<Vec<i64>>, expected: usize) -> Vec<Vec<i64>> {
        if let Some(row) = rows.iter().find(|row| row.len() != expected) {
            self.note(Err(ModelError::RowLength { expected, found: row.len() }));
        }
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    fn admit_sum(&self, sum: &Sum) -> Result<(), ModelError> {
        let mut size = sum.constant.unsigned_abs();
        for &(factor, unknown) in &sum.terms {
            let largest = magnitude(&self.values_of(unknown)?).max(1);
            size = size.saturating_add(factor.unsigned_abs().saturating_mul(largest));
        }
        if sum.overflowed || size > LARGEST { Err(ModelError::Overflow) } else { Ok(()) }
    }

    fn values_of(&self, unknown: Unknown) -> Result<Domain, ModelError> {
        let domain = self.domain(unknown.var())?;
        Ok(if let Unknown::Var(_) = unknown { domain.clone() } else { Domain::range(0, 1) })
    }

    /// The values that a sum can take, in ascending order, if its terms are independent.
    fn candidates(&self, sum: &Sum) -> Result<Vec<i64>, ModelError> {
        self.admit_sum(sum)?;
        sum.terms.iter().try_fold(vec![sum.constant], |totals, &(factor, unknown)| {
            let domain = self.values_of(unknown)?;
            if domain.size().saturating_mul(totals.len() as u64) > MOST_LISTED {
                return Err(ModelError::TooManyValues);
            }
            let add = |value| totals.iter().map(move |total| total + factor * value);
            let mut totals = Vec::from_iter(domain.values().flat_map(add));
            totals.sort_unstable();
            totals.dedup();
            Ok(totals)
        })
    }
}

fn magnitude(domain: &Domain) -> u64 {
    domain.min.unsigned_abs().max(domain.max.unsigned_abs())
}

fn sums(values: impl IntoIterator<Item: Into<Sum>>) -> Vec<Sum> {
    values.into_iter().map(Into::into).collect()
}

/// A range of any kind as one that leaves out its end. An end that is missing is that of `whole`.
fn half_open<T: Copy>(
    range: impl RangeBounds<T>,
    whole: Range<i128>,
    widen: impl Fn(T) -> i128,
) -> Range<i128> {
    let start = match range.start_bound() {
        Bound::Included(&start) => widen(start),
        Bound::Excluded(&before) => widen(before) + 1,
        Bound::Unbounded => whole.start,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => widen(last) + 1,
        Bound::Excluded(&end) => widen(end),
        Bound::Unbounded => whole.end,
    };
    start..end
}
