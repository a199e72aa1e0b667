//! What each constraint means, for variables that all have values. This is the definition that the
//! searches are tested against, so it uses none of their code.

use super::model::{Constraint, Relation, Rule};
use super::sum::Unknown;
use super::variable::Test;
use super::{Lit, Model, Solution, Sum};
use std::collections::BTreeSet;

impl Model {
    /// Whether every variable has one of its values, and every constraint holds. Nothing satisfies
    /// a model that has a [`ModelError`](super::ModelError) in it.
    pub fn check(&self, solution: &Solution) -> bool {
        let values = solution.values();
        self.fault.is_none()
            && values.len() == self.domains.len()
            && self.domains.iter().zip(values).all(|(domain, value)| match &domain.listed {
                Some(listed) => listed.contains(value),
                None => (domain.min..=domain.max).contains(value),
            })
            && self.constraints.iter().all(|constraint| is_met(constraint, values))
    }
}

#[inline]
pub(super) fn holds(lit: Lit, values: &[i64]) -> bool {
    let value = values[lit.var.index()];
    let passes = match lit.test {
        Test::Is => value == lit.value,
        Test::AtMost => value <= lit.value,
    };
    passes != lit.negated
}

pub(super) fn total(sum: &Sum, values: &[i64]) -> Option<i128> {
    let start = (!sum.overflowed).then_some(i128::from(sum.constant))?;
    sum.terms.iter().try_fold(start, |total, &(factor, unknown)| {
        let value = match unknown {
            Unknown::Var(var) => values[var.index()],
            Unknown::Lit(lit) => holds(lit, values).into(),
        };
        total.checked_add(i128::from(factor) * i128::from(value))
    })
}

pub(super) fn is_met(constraint: &Constraint, values: &[i64]) -> bool {
    let holds = |lit: &Lit| holds(*lit, values);
    let value = |sum: &Sum| total(sum, values).expect("a model's sums fit an i64") as i64;
    let row = |sums: &[Sum]| Vec::from_iter(sums.iter().map(value));
    if !constraint.conditions.iter().all(holds) {
        return true;
    }
    match &constraint.rule {
        Rule::Clause(lits) => lits.iter().any(holds),
        Rule::Count(lits, allowed) => allowed.contains(&lits.iter().filter(|l| holds(l)).count()),
        Rule::Compare(sum, Relation::Equal) => value(sum) == 0,
        Rule::Compare(sum, Relation::NotEqual) => value(sum) != 0,
        Rule::Compare(sum, Relation::AtMost) => value(sum) <= 0,
        Rule::AllDifferent(sums) => BTreeSet::from_iter(row(sums)).len() == sums.len(),
        Rule::Table(sums, rows) => rows.binary_search(&row(sums)).is_ok(),
        Rule::Combination(sums, rows) => {
            rows.binary_search(&BTreeSet::from_iter(row(sums)).into_iter().collect()).is_ok()
        }
        Rule::Sequence(sums, diagram) => {
            let end = diagram.layers.iter().zip(row(sums)).try_fold(0, |state, (edges, value)| {
                Some(edges.iter().find(|edge| (edge.from, edge.value) == (state, value))?.to)
            });
            end.is_some_and(|state| diagram.accepting[state])
        }
        Rule::Custom(sums, propagator) => propagator.check(&row(sums)),
    }
}
