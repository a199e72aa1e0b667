//! Learning from a conflict.
//!
//! The conflict is a clause of false bits. Its latest bit is replaced by that bit's reason, again and
//! again, until only one is left from the conflict's level. Had the clause been known, it would have
//! forced that one at a lower level. Then the clause is shortened, in two ways:
//!
//! - a bit goes if it follows, by reasons, from the others;
//! - several bits that one *placement* made false give way to it. A placement is a member of a group,
//!   such as a digit in a Sudoku's cell, which removes candidates from its peers.

use super::branching::Branching;
use super::clauses::Kind;
use super::engine::Engine;
use super::propagate::Conflict;
use super::trail::{Reason, Trail};
use crate::constraint::network::Bit;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    None,
    /// It is in the clause, or follows from bits that are.
    Covered,
    /// It does not follow from them.
    Needed,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The clause being learnt. In the end its first bit is the one that it forces, and its second is
    /// from the highest level among the rest.
    pub clause: Vec<Bit>,
    /// By unknown.
    marks: Vec<Mark>,
    marked: Vec<Bit>,
    /// By level: the last stamp that it was given.
    stamps: Vec<u64>,
    stamp: u64,
    /// By unknown: how many bits of the clause it made false by itself.
    removals: Vec<u32>,
    placements: Vec<Bit>,
}

impl Analysis {
    pub fn grow(&mut self, unknowns: usize) {
        self.marks.resize(unknowns, Mark::None);
        self.removals.resize(unknowns, 0);
    }

    #[inline]
    fn mark(&mut self, bit: Bit, mark: Mark) {
        self.marks[bit.unknown()] = mark;
        self.marked.push(bit);
    }

    fn clear_marks(&mut self) {
        self.marked.drain(..).for_each(|bit| self.marks[bit.unknown()] = Mark::None);
    }
}

impl Engine {
    /// The reason for a true bit, which is not a call.
    #[inline]
    fn reason(&mut self, bit: Bit) -> Reason {
        if let Reason::Call(call) = self.trail.cause(bit).reason {
            self.trail.causes[bit.unknown()].reason = Reason::Clause(self.explain(bit, call));
        }
        self.trail.cause(bit).reason
    }

    /// Works out the clause to learn, and returns its glue, or `None` if the conflict rests on no guess.
    pub(super) fn analyse(&mut self, Conflict(bit, reason): Conflict) -> Option<u32> {
        let reason = match reason {
            Reason::Call(call) => Reason::Clause(self.explain(bit, call)),
            stated => stated,
        };
        // An audit can find a conflict some levels after it arose.
        let level_of = |bit: &Bit| self.trail.cause(*bit).level;
        let level = match reason {
            Reason::Clause(place) if self.clauses.kind(place) == Kind::Passing => {
                self.clauses.bits(place).iter().map(level_of).max()?
            }
            _ => self.trail.level(),
        };
        if level == 0 {
            return None;
        }
        self.branching.reached(&self.trail.bits()[..self.trail.end_of(level - 1)]);
        self.analysis.clause.clear();
        self.analysis.clause.push(bit);
        let mut unresolved = self.include(bit, level) + self.include_reason(reason, level);
        let mut time = self.trail.end_of(level);
        loop {
            time -= 1;
            let latest = self.trail.bits()[time];
            if self.analysis.marks[latest.unknown()] == Mark::None {
                continue;
            } else if unresolved == 1 {
                self.analysis.clause[0] = !latest;
                break;
            }
            let reason = self.reason(latest);
            unresolved += self.include_reason(reason, level);
            unresolved -= 1;
        }
        if self.is_only_clauses() {
            self.bump_reasons();
        }
        self.bump_marked();
        self.drop_implied();
        self.gather_removals();
        self.analysis.clear_marks();
        let Self { analysis: Analysis { clause, .. }, trail, .. } = self;
        if let Some(second) =
            (1..clause.len()).max_by_key(|&place| trail.cause(clause[place]).level)
        {
            clause.swap(1, second);
        }
        Some(self.stamp_levels())
    }

    /// Includes the false bits of a reason, and counts those that are new and of this level.
    #[inline]
    fn include_reason(&mut self, reason: Reason, level: u32) -> usize {
        match reason {
            Reason::Bit(cause) => self.include(!cause, level),
            Reason::Clause(place) => {
                self.upkeep.note_use(&mut self.clauses, place);
                let Self { analysis, trail, clauses, .. } = self;
                clauses.bits(place)[1..]
                    .iter()
                    .map(|&bit| include(analysis, trail, bit, level))
                    .sum()
            }
            Reason::None | Reason::Call(_) => {
                unreachable!("only a level's first bit has no reason")
            }
        }
    }

    #[inline]
    fn include(&mut self, bit: Bit, level: u32) -> usize {
        include(&mut self.analysis, &self.trail, bit, level)
    }

    /// A removed candidate says little by itself, so the placement that removed it is made active too.
    fn bump_marked(&mut self) {
        for &bit in &self.analysis.marked {
            self.branching.bump(bit);
            if let Some(placement) = placement_against(bit, &self.trail, &self.branching) {
                self.branching.bump(placement);
            }
        }
        self.branching.fade();
    }

    /// The bits that forced those of the clause are near the conflict too.
    fn bump_reasons(&mut self) {
        for &bit in &self.analysis.clause[1..] {
            let Reason::Clause(place) = self.trail.cause(bit).reason else { continue };
            for &cause in &self.clauses.bits(place)[1..] {
                if self.analysis.marks[cause.unknown()] == Mark::None
                    && self.trail.cause(cause).level > 0
                {
                    self.branching.bump(cause);
                }
            }
        }
    }

    /// Stamps the levels of the clause, and counts them. Those of the assumptions count as one.
    fn stamp_levels(&mut self) -> u32 {
        let Analysis { clause, stamps, stamp, .. } = &mut self.analysis;
        stamps.resize(stamps.len().max(self.trail.level() as usize + 1), 0);
        *stamp += 1;
        let (mut assumed, mut guessed) = (0, 0);
        for &bit in &*clause {
            let level = self.trail.cause(bit).level as usize;
            if std::mem::replace(&mut stamps[level], *stamp) != *stamp {
                *(if level <= self.assumptions.len() { &mut assumed } else { &mut guessed }) += 1;
            }
        }
        guessed + assumed.min(1)
    }

    fn drop_implied(&mut self) {
        self.stamp_levels();
        let mut clause = std::mem::take(&mut self.analysis.clause);
        let first = clause[0];
        clause.retain(|&bit| bit == first || !self.has_covered_reason(!bit, 0));
        self.analysis.clause = clause;
    }

    fn has_covered_reason(&mut self, bit: Bit, depth: u32) -> bool {
        match self.reason(bit) {
            Reason::Bit(cause) => self.is_covered(cause, depth),
            Reason::Clause(place) => (1..self.clauses.bits(place).len())
                .all(|index| self.is_covered(!self.clauses.bits(place)[index], depth)),
            Reason::None | Reason::Call(_) => false,
        }
    }

    /// Whether a true bit follows from the clause's being false. One from a level that the clause does not
    /// touch leads back to that level's guess, and so cannot.
    #[inline]
    fn is_covered(&mut self, bit: Bit, depth: u32) -> bool {
        const DEEPEST: u32 = 200;
        let level = self.trail.cause(bit).level as usize;
        match self.analysis.marks[bit.unknown()] {
            Mark::Covered => true,
            Mark::Needed => false,
            Mark::None if level == 0 => true,
            Mark::None
                if self.analysis.stamps[level] != self.analysis.stamp || depth == DEEPEST =>
            {
                false
            }
            Mark::None => {
                let is_covered = self.has_covered_reason(bit, depth + 1);
                self.analysis.mark(bit, if is_covered { Mark::Covered } else { Mark::Needed });
                is_covered
            }
        }
    }

    fn gather_removals(&mut self) {
        let Analysis { clause, removals, placements, .. } = &mut self.analysis;
        let placement = |bit| placement_against(bit, &self.trail, &self.branching);
        for placement in clause[1..].iter().filter_map(|&bit| placement(bit)) {
            placements.extend((removals[placement.unknown()] == 0).then_some(placement));
            removals[placement.unknown()] += 1;
        }
        let first = clause[0];
        clause.retain(|&bit| {
            bit == first || placement(bit).is_none_or(|it| removals[it.unknown()] == 1)
        });
        for placement in placements.drain(..) {
            if std::mem::take(&mut removals[placement.unknown()]) > 1 {
                clause.push(!placement);
            }
        }
    }

    /// The assumptions that made one of them false, and that one.
    pub(super) fn assumptions_against(&mut self, failed: Bit) -> Vec<Bit> {
        let mut blamed = vec![failed];
        self.analysis.mark(failed, Mark::Covered);
        for time in (self.trail.end_of(0)..self.trail.bits().len()).rev() {
            let bit = self.trail.bits()[time];
            if self.analysis.marks[bit.unknown()] == Mark::Covered {
                match self.reason(bit) {
                    Reason::Bit(cause) => self.analysis.mark(cause, Mark::Covered),
                    Reason::Clause(place) => {
                        let causes = self.clauses.bits(place)[1..].iter();
                        causes.for_each(|&cause| self.analysis.mark(cause, Mark::Covered));
                    }
                    Reason::None | Reason::Call(_) => blamed.push(bit),
                }
            }
        }
        self.analysis.clear_marks();
        blamed
    }
}

/// The placement that made a bit false by itself, if one did.
#[inline]
fn placement_against(bit: Bit, trail: &Trail, branching: &Branching) -> Option<Bit> {
    match trail.cause(bit).reason {
        Reason::Bit(cause) if branching.is_placement(cause) => Some(cause),
        _ => None,
    }
}

/// Adds a false bit to the clause. One of the conflict's level is only marked, and counts 1.
#[inline]
fn include(analysis: &mut Analysis, trail: &Trail, bit: Bit, level: u32) -> usize {
    let its_level = trail.cause(bit).level;
    if analysis.marks[bit.unknown()] != Mark::None || its_level == 0 {
        return 0;
    }
    analysis.mark(bit, Mark::Covered);
    if its_level < level {
        analysis.clause.push(bit);
    }
    usize::from(its_level == level)
}
