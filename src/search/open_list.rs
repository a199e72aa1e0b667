//! The nodes that a best-first search has yet to visit, most promising first.

use super::Cost;
use super::store::Id;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The bits that a packed entry has for its priority, and as many for its estimate.
const FIELD: u32 = (u128::BITS - Id::BITS) / 2;

/// A queue in order of priority, then estimate, then age.
#[derive(Default)]
pub(super) struct OpenList {
    /// The entries whose priority fits in [`FIELD`] bits, packed so that one comparison orders them.
    packed: BinaryHeap<Reverse<u128>>,
    /// The entries with larger priorities, which therefore come after all the packed ones.
    unpacked: BinaryHeap<Reverse<(Cost, Cost, Id)>>,
}

impl OpenList {
    #[inline]
    pub(super) fn push(&mut self, priority: Cost, estimate: Cost, id: Id) {
        debug_assert!(estimate <= priority);
        if priority >> FIELD == 0 {
            let rank = u128::from(priority) << FIELD | u128::from(estimate);
            self.packed.push(Reverse(rank << Id::BITS | u128::from(id)));
        } else {
            self.unpacked.push(Reverse((priority, estimate, id)));
        }
    }

    /// The priority and the id of the first node.
    #[inline]
    pub(super) fn peek(&self) -> Option<(Cost, Id)> {
        match self.packed.peek() {
            Some(&Reverse(entry)) => Some(((entry >> (FIELD + Id::BITS)) as Cost, entry as Id)),
            None => self.unpacked.peek().map(|&Reverse((priority, _, id))| (priority, id)),
        }
    }

    #[inline]
    pub(super) fn remove_first(&mut self) {
        if self.packed.pop().is_none() {
            self.unpacked.pop();
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.packed.as_slice()) + size_of_val(self.unpacked.as_slice())
    }
}
