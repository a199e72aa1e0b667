//! Running a program on every list of decisions, depth first.

use super::decision::Decision;
use super::record::{Halt, Record};
use super::steering::Listener;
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
    pub(super) fn next<T, C: Copy>(
        &mut self,
        program: impl Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
        mut listener: Listener<C>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<T>, ChoiceError> {
        let stage = std::mem::replace(&mut self.stage, Stage::Ended);
        if stage == Stage::Fresh {
            self.record.limits = Some(meter.clone());
        }
        let mut more = stage == Stage::Fresh
            || stage == Stage::Running && self.record.advance(self.prefix_len);
        while more {
            meter.spend(|| held + listener.bytes() + size_of_val(self.decisions()))?;
            if let Listener::Bounds(bounds) = listener.lend() {
                bounds.retry(0, self.decisions().len());
            }
            match self.record.run(listener.lend(), &program) {
                Ok(result) => {
                    self.stage = Stage::Running;
                    return Ok(Some(result));
                }
                Err(Halt::Error(error)) => return Err(error),
                Err(Halt::Failed | Halt::Asks(_)) => more = self.record.advance(self.prefix_len),
            }
        }
        Ok(None)
    }
}
