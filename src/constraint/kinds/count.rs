//! Counts of bits. "At least one" is a clause and "at most one" a group; the rest are sums.

use super::Linear;
use crate::constraint::network::{Bit, Encoder};
use std::ops::Range;

impl Encoder {
    pub(super) fn require_count(&mut self, bits: &[Bit], allowed: Range<usize>, condition: Bit) {
        let each = || bits.iter().copied();
        match allowed.start {
            0 => {}
            1 => self.network.clause(each().chain([!condition])),
            least => {
                self.require_at_most(Linear::count(bits).negated(), -(least as i64), condition)
            }
        }
        match allowed.end {
            end if end > bits.len() => {}
            2 if condition == Bit::TRUE => self.network.group(each()),
            end => self.require_at_most(Linear::count(bits), end as i64 - 1, condition),
        }
    }
}
