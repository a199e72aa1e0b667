//! A model in the form that a sweep runs.

use super::rows::Mask;
use crate::constraint::Lit;
use crate::constraint::network::Lists;
use crate::constraint::variable::Test;

/// A value's rank is how far it is above its variable's *base*, which is 0 or 1.
#[derive(Default)]
pub(super) struct Program {
    /// By variable.
    pub bases: Vec<i64>,
    pub start: Vec<Mask>,
    /// The filters on masks, which a sweep runs first.
    pub filters: Vec<(Filter, Scope)>,
    pub quantities: Vec<Quantity>,
    /// In the order in which they are run.
    pub sums: Vec<(Linear, Scope)>,
    /// The variables of each constraint, to be blamed if it fails.
    pub scopes: Lists<u32>,
}

/// A place in [`Program::scopes`].
pub(super) type Scope = i16;

/// A literal: the variable has one of these values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Among {
    pub var: usize,
    pub values: Mask,
}

pub(super) enum Filter {
    Clause(Vec<Among>),
    /// For each of two variables: some of its values, and those of the other that suit each of them.
    Pair([(usize, Vec<[Mask; 2]>); 2]),
    /// The variables all differ, and each of the values is in one of them.
    Different(Vec<usize>, Mask),
    Combination(Group, Vec<Mask>),
    /// For each variable the edges of a diagram, whose states are numbered through all its layers. State 0 is the
    /// start, and the range has those at the end.
    Path(Vec<(usize, Vec<Edge>)>, std::ops::Range<usize>),
}

pub(super) struct Edge {
    pub from: usize,
    pub value: Mask,
    pub to: usize,
}

/// Variables that all differ.
pub(super) struct Group {
    pub vars: Vec<usize>,
    pub shadows: Vec<Shadow>,
}

/// Variables outside a group that differ from the same part of it. They cannot have a value that the group needs,
/// unless one of the `rest` of the group can have it too.
pub(super) struct Shadow {
    pub rest: Vec<usize>,
    pub vars: Vec<usize>,
}

pub(super) enum Quantity {
    Var(usize, Scope),
    Lit(Among),
    /// The total of a group, with each set of values that it may hold, by their sums from the one given.
    Total(Group, i16, Lists<Mask>, Scope),
}

/// Multiples of quantities, whose sum is in a range wherever a condition holds.
#[derive(Clone)]
pub(super) struct Linear {
    pub terms: Vec<(i16, usize)>,
    pub least: i16,
    pub most: i16,
    pub conditions: Vec<Among>,
}

/// About how many vector instructions a sweep takes: in all, for sums of three or more, and for clauses, diagrams
/// and conditions.
#[derive(Clone, Copy)]
pub struct Work {
    pub all: u64,
    pub sums: u64,
    pub logic: u64,
}

impl Program {
    pub fn work(&self) -> Work {
        let (mut other, mut sums, mut logic) = (1 + 25 * self.start.len(), 0, 0);
        for (filter, _) in &self.filters {
            match filter {
                Filter::Clause(lits) => logic += 20 + 10 * lits.len(),
                Filter::Pair([one, two]) => other += 20 + 4 * (one.1.len() + two.1.len()),
                Filter::Different(vars, _) => other += 20 + 16 * vars.len(),
                Filter::Combination(group, sets) => {
                    sums += (30 + 14 * sets.len()) * group.vars.len()
                }
                Filter::Path(layers, _) => {
                    logic += layers.iter().map(|it| 20 * it.1.len()).sum::<usize>()
                }
            }
        }
        for quantity in &self.quantities {
            match quantity {
                Quantity::Total(_, _, sets, _) => {
                    sums += sets.iter().map(|it| 15 + 5 * it.len()).sum::<usize>()
                }
                _ => other += 30,
            }
        }
        for (Linear { terms, conditions, .. }, _) in &self.sums {
            let share = if !conditions.is_empty() {
                &mut logic
            } else if terms.len() > 2 {
                &mut sums
            } else {
                &mut other
            };
            *share += 20 + 12 * terms.len();
        }
        Work { all: (other + sums + logic) as u64, sums: sums as u64, logic: logic as u64 }
    }

    /// Those of a variable's possible values that are in a range.
    pub fn between(&self, var: usize, least: i64, most: i64) -> Mask {
        let below = |value: i64| {
            ((1_u32 << value.saturating_sub(self.bases[var]).clamp(0, 16)) - 1) as Mask
        };
        below(most.saturating_add(1)) & !below(least)
    }

    pub fn among(&self, lit: Lit) -> Among {
        let (var, least) = (lit.var.index(), if lit.test == Test::Is { lit.value } else { 0 });
        let values = self.between(var, least, lit.value);
        Among { var, values: if lit.negated { !values } else { values } }
    }
}
