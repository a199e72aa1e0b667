//! How each kind of constraint becomes part of a network.
//!
//! Each is given its *condition*, the bit under which it is in force. That is [`Bit::TRUE`] for most.
//! A constraint that cannot be met implies that its condition is false, so a contradiction needs no
//! case of its own.

mod combination;
mod count;
mod custom;
mod diagram;
mod different;
mod inequality;
mod linear;
mod matching;
#[cfg(test)]
mod tests;

pub(super) use custom::Predicate;
pub use custom::Propagator;
pub(super) use diagram::Diagram;
pub(super) use linear::Linear;

use super::ModelError;
use super::model::{Constraint, Relation, Rule};
use super::network::{Bit, Encoder};

impl Encoder {
    pub(super) fn constrain(&mut self, constraint: &Constraint) -> Result<(), ModelError> {
        let conditions = self.bits(&constraint.conditions)?;
        if let Rule::Clause(lits) = &constraint.rule {
            let bits = self.bits(lits)?;
            self.network.clause(bits.into_iter().chain(conditions.into_iter().map(|bit| !bit)));
            return Ok(());
        }
        let condition: Bit = self.all(conditions)?;
        match &constraint.rule {
            Rule::Clause(_) => {}
            Rule::Count(lits, allowed) => {
                let bits = self.bits(lits)?;
                self.require_count(&bits, allowed.clone(), condition);
            }
            Rule::Compare(sum, Relation::AtMost) => {
                let linear = self.linear(sum)?;
                self.require_at_most(linear, 0, condition);
            }
            Rule::Compare(sum, Relation::Equal) => self.require_equal(sum, condition)?,
            Rule::Compare(sum, Relation::NotEqual) => self.require_unequal(sum, condition)?,
            Rule::AllDifferent(sums) => self.require_different(sums, condition)?,
            Rule::Table(sums, rows) => {
                self.require_path(sums, &Diagram::of_rows(rows, sums.len()), condition)?;
            }
            Rule::Combination(sums, rows) => self.require_combination(sums, rows, condition)?,
            Rule::Sequence(sums, diagram) => self.require_path(sums, diagram, condition)?,
            Rule::Custom(sums, propagator) => self.require_custom(sums, propagator, condition)?,
        }
        Ok(())
    }
}
