//! Compiling a sum: which of its variables to add up first, and the quantities that it then needs.

use super::compile::{Compiler, ranks, total};
use super::program::{Among, Linear, Quantity, Scope};
use super::rows::Mask;
use crate::bits::subsets;
use crate::constraint::Sum;
use crate::constraint::network::Lists;
use crate::constraint::sum::Unknown;
use std::collections::BTreeMap;

/// No sum may be larger than this, with all its terms taken as positive, so that it fits a lane with room to spare.
const LARGEST: i64 = 1 << 13;

/// The most sets of one total, and of all. A sweep tries every set, so the sums that are stated first get totals,
/// and the rest make do with their variables' own bounds.
const MOST_SETS: u64 = 90;
const SETS_IN_ALL: u64 = 1200;

/// In a sum with more terms than this, the variables' own bounds are so loose that totals are worth far more.
const SHORT: usize = 9;
const MOST_SETS_IF_LONG: u64 = 600;

impl Compiler {
    /// Variables with the same factor that all differ are added up first, since their total has tighter bounds.
    pub fn comparison(
        &mut self,
        sum: &Sum,
        is_equal: bool,
        conditions: Vec<Among>,
        scope: Scope,
    ) -> Option<()> {
        let (mut factors, mut terms, mut limit) = (BTreeMap::new(), Vec::new(), -sum.constant);
        for &(factor, unknown) in &sum.terms {
            match unknown {
                Unknown::Var(var) => *factors.entry(var.index()).or_insert(0) += factor,
                Unknown::Lit(lit) => terms.push((factor, self.lit(self.program.among(lit)))),
            }
        }
        factors.iter().for_each(|(&var, factor)| limit -= factor * self.program.bases[var]);
        let mut left = Vec::from_iter(factors);
        while let Some((vars, factor)) = self.largest_group(&left) {
            left.retain(|term| !vars.contains(&term.0));
            let is_whole =
                self.totals.contains_key(&vars) || self.can_afford(&vars, sum.terms.len() > SHORT);
            for part in vars.chunks(if is_whole { vars.len() } else { 1 }) {
                terms.push((factor, self.quantity(part)?));
            }
        }
        self.linear(terms, [if is_equal { limit } else { i64::MIN }, limit], conditions, scope)
    }

    /// Whether a total of some variables has few enough sets. If so, they are counted.
    fn can_afford(&mut self, vars: &[usize], is_needed: bool) -> bool {
        let values = ranks(self.values(vars)).count() as u64;
        let sets = (0..vars.len() as u64)
            .fold(1, |sets, taken| sets * values.saturating_sub(taken) / (taken + 1));
        let most = if is_needed {
            MOST_SETS_IF_LONG
        } else {
            MOST_SETS.min(SETS_IN_ALL.saturating_sub(self.sets))
        };
        let is_cheap = vars.len() > 1 && (1..=most).contains(&sets);
        self.sets += if is_cheap { sets } else { 0 };
        is_cheap
    }

    /// A large group among some terms, which are in order. It is grown greedily from each of the first few or, in a
    /// long sum, is the part of them in one of the model's lists.
    fn largest_group(&self, terms: &[(usize, i64)]) -> Option<(Vec<usize>, i64)> {
        let grown = |order: &mut dyn Iterator<Item = &(usize, i64)>| {
            let &(first, factor) = order.next()?;
            let mut vars = vec![first];
            for &(var, _) in order.filter(|term| term.1 == factor) {
                vars.extend(vars.iter().all(|&it| self.differ(it, var)).then_some(var));
            }
            vars.sort_unstable();
            Some((vars, factor))
        };
        let from = |first: usize| grown(&mut terms[first..].iter().chain(&terms[..first]));
        let within =
            |list: &Vec<usize>| grown(&mut terms.iter().filter(|term| list.contains(&term.0)));
        let listed = self.lists.iter().filter(|_| terms.len() > SHORT).filter_map(within);
        (0..terms.len().min(16))
            .rev()
            .filter_map(from)
            .chain(listed)
            .max_by_key(|group| group.0.len())
    }

    pub fn lit(&mut self, lit: Among) -> usize {
        *self.lits.entry(lit).or_insert_with(|| {
            self.program.quantities.push(Quantity::Lit(lit));
            self.program.quantities.len() - 1
        })
    }

    /// One variable, or the total of several that all differ.
    pub fn quantity(&mut self, vars: &[usize]) -> Option<usize> {
        if let Some(&number) = self.totals.get(vars) {
            return Some(number);
        }
        let scope = self.scope(vars.iter().copied())?;
        let quantity = if let [var] = *vars {
            Quantity::Var(var, scope)
        } else {
            let mut terms = vars
                .iter()
                .map(|&var| Some((1, self.quantity(&[var])?)))
                .collect::<Option<Vec<_>>>()?;
            terms.push((-1, self.program.quantities.len()));
            self.ties.push((Linear { terms, least: 0, most: 0, conditions: Vec::new() }, scope));
            let sets = subsets(self.values(vars).cast_unsigned().into(), vars.len());
            let mut sets = Vec::from_iter(sets.map(|set| (total(set as Mask), set as Mask)));
            sets.sort_unstable();
            let (least, mut by_sum) = (sets.first()?.0, Lists::default());
            for same in sets.chunk_by(|one, other| one.0 == other.0) {
                (by_sum.len() as i64..same[0].0 - least).for_each(|_| by_sum.push(&[]));
                by_sum.push(&Vec::from_iter(same.iter().map(|set| set.1)));
            }
            Quantity::Total(self.group(vars.into()), least as i16, by_sum, scope)
        };
        self.totals.insert(vars.into(), self.program.quantities.len());
        self.program.quantities.push(quantity);
        Some(self.program.quantities.len() - 1)
    }

    pub fn linear(
        &mut self,
        mut terms: Vec<(i64, usize)>,
        range: [i64; 2],
        conditions: Vec<Among>,
        scope: Scope,
    ) -> Option<()> {
        terms.retain(|term| term.0 != 0);
        let greatest = |&(factor, quantity): &(i64, usize)| match &self.program.quantities[quantity]
        {
            Quantity::Total(group, ..) => factor.abs().min(LARGEST) * 16 * group.vars.len() as i64,
            _ => factor.abs().min(LARGEST) * 16,
        };
        (terms.iter().map(greatest).sum::<i64>() < LARGEST).then_some(())?;
        let [least, most] = range.map(|limit| limit.clamp(-LARGEST, LARGEST) as i16);
        let terms = terms.into_iter().map(|(factor, quantity)| (factor as i16, quantity)).collect();
        self.program.sums.push((Linear { terms, least, most, conditions }, scope));
        Some(())
    }
}
