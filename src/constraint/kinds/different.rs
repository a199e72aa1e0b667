//! Equal, unequal and all different. Where variables have few values, these go value by value, which
//! finds far more than bounds do.

use super::matching::Matching;
use crate::constraint::model::MOST_LISTED;
use crate::constraint::network::{Bit, Encoder, FEW_VALUES, Lists, Network, View};
use crate::constraint::sum::Unknown;
use crate::constraint::{ModelError, Sum};
use rustc_hash::FxHashMap;
use std::sync::Arc;

impl Encoder {
    pub(super) fn require_equal(&mut self, sum: &Sum, condition: Bit) -> Result<(), ModelError> {
        let Some([left, right]) = self.sides(sum)? else {
            let linear = self.linear(sum)?;
            self.require_zero(linear, condition);
            return Ok(());
        };
        for (one, other) in [(left, right), (right, left)] {
            for (value, bit) in self.options(one)? {
                let same = self.has_value(other, value)?;
                self.network.clause([!condition, !bit, same]);
            }
        }
        Ok(())
    }

    pub(super) fn require_unequal(&mut self, sum: &Sum, condition: Bit) -> Result<(), ModelError> {
        if let Some([left, right]) = self.sides(sum)? {
            for (value, bit) in self.options(left)? {
                let same = self.has_value(right, value)?;
                self.network.clause([!condition, !bit, !same]);
            }
            return Ok(());
        }
        let (linear, below) = (self.linear(sum)?, self.network.fresh(1)?);
        let above = self.all(vec![condition, !below])?;
        self.network.clause([!below, condition]);
        self.require_at_most(linear.clone().negated(), -1, above);
        self.require_at_most(linear, -1, below);
        Ok(())
    }

    /// A sum of one or two terms with few values, as the difference of two views.
    fn sides(&mut self, sum: &Sum) -> Result<Option<[View; 2]>, ModelError> {
        let is_small = |term: &(_, Unknown)| self.domain(term.1.var().index()).size() <= FEW_VALUES;
        if !matches!(sum.terms.len(), 1 | 2) || !sum.terms.iter().all(is_small) {
            return Ok(None);
        }
        let left = Sum { terms: sum.terms[..1].to_vec(), ..*sum };
        let right = -Sum { terms: sum.terms[1..].to_vec(), ..Sum::default() };
        Ok(Some([self.view(&left)?, self.view(&right)?]))
    }

    pub(super) fn require_different(
        &mut self,
        sums: &[Sum],
        condition: Bit,
    ) -> Result<(), ModelError> {
        let views = sums.iter().map(|sum| self.view(sum)).collect::<Result<Vec<_>, _>>()?;
        // A bit for each value is then no more than about the cost of a comparison for each pair.
        let most_values = (FEW_VALUES * views.len() as u64).min(MOST_LISTED);
        if views.iter().any(|&view| self.size(view) > most_values) {
            return self.require_pairs_unequal(sums, condition);
        }
        // Values are numbered as they are met.
        let (mut numbers, mut options, mut uses) =
            (FxHashMap::default(), Lists::default(), Vec::new());
        for &view in &views {
            let before = uses.len();
            for (value, bit) in self.options(view)? {
                let next = numbers.len() as u32;
                uses.push((*numbers.entry(value).or_insert(next), bit));
            }
            options.push(&uses[before..]);
            if uses.len() as u64 > Network::MOST_UNKNOWNS {
                return Err(ModelError::TooLarge);
            }
        }
        uses.sort_unstable_by_key(|&(number, bit)| u64::from(number) << 32 | u64::from(bit.0));
        let (every_value_is_used, mut bits) = (numbers.len() == views.len(), Vec::new());
        for same in uses.chunk_by(|one, other| one.0 == other.0) {
            bits.clear();
            bits.extend(same.iter().map(|&(_, bit)| bit));
            self.require_count(&bits, usize::from(every_value_is_used)..2, condition);
        }
        if views.len() > 3 {
            self.network.audits.push(Arc::new(Matching {
                options,
                values: numbers.len(),
                condition,
            }));
        }
        Ok(())
    }

    fn require_pairs_unequal(&mut self, sums: &[Sum], condition: Bit) -> Result<(), ModelError> {
        const MOST_PAIRED: usize = 1000;
        if sums.len() > MOST_PAIRED {
            return Err(ModelError::TooLarge);
        }
        for (index, one) in sums.iter().enumerate() {
            for other in &sums[..index] {
                self.require_unequal(&(one.clone() - other), condition)?;
            }
        }
        Ok(())
    }
}
