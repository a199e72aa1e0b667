//! The propagator for a sum with a limit.
//!
//! The *slack* is the room left when every term is as low as it can still be. No term can rise by more
//! than the slack. The reason is the other terms' lower bounds, each made as weak as it can be while the
//! sum would still be too high: a weaker reason holds in more places, so more is learnt from it.

use super::linear::Term;
use crate::constraint::network::{Bit, Known, Propagate};

pub(super) struct Inequality {
    /// The widest first.
    pub terms: Vec<Term>,
    pub room: i64,
    pub condition: Bit,
}

/// A rung that a term cannot reach.
struct TooHigh {
    term: usize,
    rung: Bit,
    /// How far past its limit the sum would be there.
    excess: i64,
}

impl Inequality {
    fn slack(&self, known: Known) -> i64 {
        let low = |term: &Term| term.height(term.ladder.least(known));
        self.room - self.terms.iter().map(low).sum::<i64>()
    }

    fn too_high(&self, known: Known, slack: i64) -> impl Iterator<Item = TooHigh> {
        let wide = self.terms.iter().take_while(move |term| term.span() > slack);
        wide.enumerate().filter_map(move |(index, term)| {
            let reach = term.height(term.ladder.least(known)) + slack;
            let number = term.highest_within(reach) + 1;
            let rung = term.ladder.at_least(number);
            (!known.is_false(rung)).then(|| TooHigh {
                term: index,
                rung,
                excess: term.height(number) - reach,
            })
        })
    }
}

impl Propagate for Inequality {
    fn triggers(&self) -> Vec<Bit> {
        self.terms.iter().map(|term| term.ladder.first).chain([self.condition]).collect()
    }

    fn propagate(&self, known: Known, implied: &mut Vec<Bit>) {
        if known.is_false(self.condition) {
            return;
        }
        let slack = self.slack(known);
        if slack < 0 {
            implied.push(!self.condition);
        } else if known.is_true(self.condition) {
            implied.extend(self.too_high(known, slack).map(|found| !found.rung));
        }
    }

    fn explain(&self, known: Known, implied: Bit, reason: &mut Vec<Bit>) {
        let slack = self.slack(known);
        let (pruned, excess) = if slack < 0 {
            (None, -slack)
        } else {
            reason.push(self.condition);
            let found = self.too_high(known, slack).find(|found| found.rung == !implied);
            found.map(|found| (Some(found.term), found.excess)).expect("this bit was implied")
        };
        let mut spare = excess - 1;
        for (index, term) in self.terms.iter().enumerate().rev() {
            let (ladder, least) = (term.ladder, term.ladder.least(known));
            if least == 0 || Some(index) == pruned || known.is_certain(ladder.at_least(least)) {
                continue;
            }
            let needed = term.height(least) - spare;
            if needed <= 0 {
                spare = -needed;
            } else {
                let enough = term.highest_within(needed - 1) + 1;
                spare = term.height(enough) - needed;
                reason.push(ladder.at_least(enough));
            }
        }
    }
}
