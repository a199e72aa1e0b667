//! When to run the audits: after every guess while they find things, and ever more seldom while they do not.

use super::engine::Engine;
use super::propagate::Conflict;
use crate::constraint::network::Propagate;
use std::sync::Arc;

/// Gaps are in sixteenths of the work of running every audit, so at the longest that is under 1% of the search.
const LONGEST_GAP: u64 = 16 * 256;

#[derive(Default)]
pub(super) struct Audits {
    pub list: Vec<Arc<dyn Propagate>>,
    /// The work of running them all, in propagations.
    work: u64,
    gap: u64,
    /// The number of propagations at which they are next run.
    next: u64,
}

impl Audits {
    pub fn extend(&mut self, audits: &[Arc<dyn Propagate>]) {
        self.list.extend_from_slice(audits);
        self.work += audits.iter().map(|audit| audit.triggers().len() as u64).sum::<u64>();
    }
}

impl Engine {
    pub(super) fn audit(&mut self) -> Result<(), Conflict> {
        if self.effort.propagations < self.audits.next {
            return Ok(());
        }
        // An audit may be called only when the clauses have nothing to add, so the first find ends the round.
        let length = self.trail.bits().len();
        let found = (0..self.audits.list.len()).find_map(|number| {
            let result = self.call(number, true);
            (result.is_err() || self.trail.bits().len() > length).then_some(result)
        });
        let Audits { work, gap, next, .. } = &mut self.audits;
        *gap = if found.is_some() { *gap / 16 } else { (4 * *gap + 16).min(LONGEST_GAP) };
        *next = self.effort.propagations + 1 + *gap * *work / 16;
        found.unwrap_or(Ok(()))
    }
}
