//! Values that are one of some sets, in any order.
//!
//! Each value has a bit for "some place has it", and each set a bit for "these are the values". Clauses tie the
//! two, so that propagation finds the values that every remaining set needs and those that none has, and learnt
//! clauses can speak of a set without saying how it is arranged.

use crate::constraint::network::{Bit, Encoder};
use crate::constraint::{ModelError, Sum};
use std::collections::BTreeMap;

impl Encoder {
    /// Each row is sorted, and has no value twice.
    pub(super) fn require_combination(
        &mut self,
        sums: &[Sum],
        rows: &[Vec<i64>],
        condition: Bit,
    ) -> Result<(), ModelError> {
        let (mut places, mut holders) = (Vec::new(), BTreeMap::<i64, Vec<Bit>>::new());
        for sum in sums {
            let view = self.view(sum)?;
            places.push(self.options(view)?);
            places[places.len() - 1]
                .iter()
                .for_each(|&(value, bit)| holders.entry(value).or_default().push(bit));
        }
        let mut is_used = BTreeMap::new();
        for (value, bits) in holders {
            self.require_count(&bits, 0..2, condition);
            is_used.insert(value, !self.all(bits.into_iter().map(|bit| !bit).collect())?);
        }
        let mut sets = Vec::new();
        for row in rows {
            let has = |value: &i64| row.binary_search(value).is_ok();
            let used = row.iter().map(|value| is_used.get(value).copied().unwrap_or(Bit::FALSE));
            let set = self.all(used.collect())?;
            is_used
                .iter()
                .filter(|it| !has(it.0))
                .for_each(|(_, &used)| self.network.clause([!set, !used]));
            for options in &places {
                self.network
                    .clause(options.iter().filter(|it| has(&it.0)).map(|it| it.1).chain([!set]));
            }
            sets.push(set);
        }
        self.network.clause(sets.iter().copied().chain([!condition]));
        for (value, used) in is_used {
            for is_in in [true, false] {
                let agreeing = rows.iter().zip(&sets).filter(|it| it.0.contains(&value) == is_in);
                self.network
                    .clause(agreeing.map(|it| *it.1).chain([!condition, used.negated_if(is_in)]));
            }
        }
        Ok(())
    }
}
