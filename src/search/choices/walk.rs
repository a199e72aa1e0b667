//! Running a program on every list of decisions, depth first.

use super::chooser::{Halt, Record};
use super::decision::Decision;
use super::{Backtrack, ChoiceError, Chooser};
use crate::budget::Meter;

pub(super) struct Walk {
    record: Record,
    /// The length of the prefix of decisions, which is never advanced.
    prefix_len: usize,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    Fresh,
    Running,
    Ended,
}

impl Walk {
    /// The runs that start with these decisions.
    pub(super) fn below(prefix: &[Decision]) -> Self {
        let mut record = Record::default();
        record.decisions.extend(prefix);
        Self { record, prefix_len: prefix.len(), stage: Stage::Fresh }
    }

    /// The decisions that gave the last result.
    pub(super) fn decisions(&self) -> &[Decision] {
        &self.record.decisions
    }

    /// The next result. `held` is the memory that the caller's results take.
    #[inline]
    pub(super) fn next<T>(
        &mut self,
        program: impl Fn(&mut Chooser) -> Result<T, Backtrack>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<T>, ChoiceError> {
        let stage = std::mem::replace(&mut self.stage, Stage::Ended);
        if stage == Stage::Fresh {
            self.record.limits = Some(meter.clone());
        }
        let mut more = stage == Stage::Fresh || stage == Stage::Running && self.advance();
        while more {
            meter.spend(|| held + size_of_val(self.decisions()))?;
            match self.record.run(&program) {
                Ok(result) => {
                    self.stage = Stage::Running;
                    return Ok(Some(result));
                }
                Err(Halt::Error(error)) => return Err(error),
                Err(Halt::Failed | Halt::Asks(_)) => more = self.advance(),
            }
        }
        Ok(None)
    }

    /// Finds the last decision with an untried option, takes that option, and drops the later
    /// decisions. Returns `false` if there is no such decision.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        while let Some([.., last]) = self.record.decisions.get_mut(self.prefix_len..) {
            if let Some(next) = last.offer.after(last.taken) {
                last.taken = next;
                return true;
            }
            self.record.decisions.pop();
        }
        false
    }
}
