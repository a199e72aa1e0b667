//! Keeping the clauses few and short: forgetting the least useful, and applying what is certain.

use super::clauses::{Clauses, Kind, Place};
use super::engine::Engine;
use super::trail::Reason;
use crate::constraint::network::{Bit, Truth};

/// The conflicts before clauses are first forgotten. The gap then grows with the root of their number, and
/// with the work of copying the clauses.
const FIRST_GAP: u64 = 500;

/// A clause with no more glue than this is never forgotten.
const KEPT_GLUE: u32 = 2;

pub(super) struct Upkeep {
    /// What a use adds to a clause's activity. It grows, so that old uses fade.
    pub raise: f32,
    /// The number of conflicts at which clauses are next forgotten.
    next: u64,
    /// How many certain bits have been applied to the clauses.
    applied: usize,
    /// The number of propagations before which it would not pay to apply more.
    not_before: u64,
}

impl Default for Upkeep {
    fn default() -> Self {
        Self { raise: 1.0, next: FIRST_GAP, applied: 1, not_before: 0 }
    }
}

impl Upkeep {
    pub fn fade(&mut self, slowly: bool) {
        self.raise *= if slowly { 1.0003 } else { 1.001 };
    }

    #[inline]
    pub fn note_use(&self, clauses: &mut Clauses, place: Place) {
        clauses.set_activity(place, clauses.activity(place) + self.raise);
    }
}

impl Engine {
    /// Does whatever is due. All that follows from the trail must be on it.
    pub(super) fn tidy(&mut self) {
        let Upkeep { next, applied, not_before, raise } = self.upkeep;
        let has_news = self.trail.level() == 0 && self.trail.bits().len() > applied;
        if self.effort.conflicts >= next || raise > 1e30 {
            self.forget();
            self.compact();
        } else if has_news && self.effort.propagations >= not_before
            || self.clauses.is_mostly_waste()
        {
            self.compact();
        }
    }

    fn is_a_reason(&self, clauses: &Clauses, place: Place) -> bool {
        let first = clauses.bits(place)[0];
        self.trail.truth(first) == Truth::True
            && self.trail.cause(first).reason == Reason::Clause(place)
    }

    /// Marks half of the learnt clauses for dropping: those with the least recent use for their length or glue.
    fn forget(&mut self) {
        let clauses = &self.clauses;
        let is_spare = |&place: &Place| {
            matches!(clauses.kind(place), Kind::Learnt { glue } if glue > KEPT_GLUE)
                && !self.is_a_reason(clauses, place)
        };
        let cost = |place| match clauses.kind(place) {
            Kind::Learnt { glue } if self.is_only_clauses() => (glue as f32).powi(2),
            _ => clauses.bits(place).len() as f32,
        };
        let worth = |place| (clauses.activity(place) / cost(place), place);
        let mut spare = Vec::from_iter(clauses.places().filter(is_spare).map(worth));
        spare.sort_by(|one, other| one.0.total_cmp(&other.0));
        for &(_, place) in &spare[..spare.len() / 2] {
            self.proof.forget(self.clauses.bits(place));
            self.clauses.set_kind(place, Kind::Passing);
        }
        let conflicts = self.effort.conflicts;
        let growth = if self.is_only_clauses() { 50 } else { 2 };
        self.upkeep.next =
            conflicts + FIRST_GAP + growth * conflicts.isqrt() + self.clauses.words() as u64 / 4096;
    }

    /// Copies the clauses that are still wanted to a new array, and watches them afresh.
    fn compact(&mut self) {
        let at_root = self.trail.level() == 0;
        if at_root {
            self.apply_to_pairs();
        }
        let (old, mut open) = (std::mem::take(&mut self.clauses), Vec::new());
        let mut moved = Vec::new();
        (0..self.watches.clauses.len()).for_each(|bit| self.watches.clauses.edit(bit, |_| 0));
        for place in old.places() {
            let (bits, kind) = (old.bits(place), old.kind(place));
            let is_a_reason = self.is_a_reason(&old, place);
            let activity = old.activity(place) / self.upkeep.raise;
            if kind == Kind::Passing && !is_a_reason {
            } else if !at_root {
                let new = self.clauses.push(bits, kind, activity);
                moved.extend(is_a_reason.then_some((bits[0], new)));
                if kind != Kind::Passing {
                    self.watches.add_clause(bits, new);
                }
            } else if self.open_bits(bits, &mut open) {
                if open.len() < bits.len() {
                    self.proof.learn(&open);
                    self.proof.forget(bits);
                }
                self.store(&open, kind, activity);
            }
        }
        for (bit, place) in moved {
            self.trail.causes[bit.unknown()].reason = Reason::Clause(place);
        }
        self.upkeep.raise = 1.0;
    }

    /// Drops the implications that are met for good, and the reasons of certain bits, which are never asked for.
    fn apply_to_pairs(&mut self) {
        for time in self.upkeep.applied..self.trail.bits().len() {
            let bit = self.trail.bits()[time];
            self.proof.learn(&[bit]);
            self.trail.causes[bit.unknown()].reason = Reason::None;
        }
        self.calls.clear();
        let keep_open = |implied: &mut [Bit]| {
            (0..implied.len()).fold(0, |kept, index| {
                implied[kept] = implied[index];
                kept + usize::from(self.trail.truth(implied[kept]) == Truth::Open)
            })
        };
        (0..self.watches.implied.len()).for_each(|bit| self.watches.implied.edit(bit, keep_open));
        self.upkeep.applied = self.trail.bits().len();
        self.upkeep.not_before =
            self.effort.propagations + (self.clauses.words() + self.watches.bytes() / 16) as u64;
    }
}
