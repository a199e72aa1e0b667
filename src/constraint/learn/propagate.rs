//! Making true all that follows, the cheapest first: pairs and groups, then longer clauses, then
//! propagators.
//!
//! A clause can force nothing while two of its bits are not false, so only two are *watched*, and the
//! clause is looked at only when one of those becomes false. Undoing a guess changes no watch.

use super::clauses::{Kind, Place};
use super::engine::Engine;
use super::trail::{Reason, Trail};
use super::watches::Watch;
use crate::constraint::network::{Bit, Propagate, Truth};

/// A bit that is false, and the reason why it should be true.
pub(super) struct Conflict(pub Bit, pub Reason);

/// A call of a propagator or an audit that implied something.
#[derive(Clone, Copy)]
pub(super) struct Call {
    number: usize,
    is_audit: bool,
    /// The length of the trail then.
    pub time: u32,
}

/// How far along the trail each stage has looked.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pairs: usize,
    clauses: usize,
    propagators: usize,
}

impl Progress {
    pub fn has_seen(&self, trail: &Trail) -> bool {
        self.pairs == trail.bits().len()
    }

    pub fn back_to(&mut self, length: usize) {
        for stage in [&mut self.pairs, &mut self.clauses, &mut self.propagators] {
            *stage = length.min(*stage);
        }
    }
}

#[inline(always)]
fn imply(trail: &mut Trail, bit: Bit, reason: Reason) -> Result<(), Conflict> {
    match trail.truth(bit) {
        Truth::True => {}
        Truth::Open => trail.push(bit, reason),
        Truth::False => return Err(Conflict(bit, reason)),
    }
    Ok(())
}

/// Keeps the watches whose blockers are true at the start of a list, and counts them. The others go to the
/// start of `unblocked`. Which is which cannot be predicted, so this is done without a branch.
#[inline(always)]
fn sift(watches: &mut [Watch], truths: &[Truth], unblocked: &mut [Watch]) -> usize {
    let mut kept = 0;
    for index in 0..watches.len() {
        let watch = watches[index];
        (watches[kept], unblocked[index - kept]) = (watch, watch);
        kept += usize::from(truths[watch.blocker.index()] == Truth::True);
    }
    kept
}

impl Engine {
    pub(super) fn propagate(&mut self) -> Result<(), Conflict> {
        loop {
            self.follow_clauses()?;
            if self.agenda.propagators.is_empty() {
                return Ok(());
            }
            for &bit in &self.trail.bits()[self.progress.propagators..] {
                self.agenda.wake(bit, &mut self.waiting);
            }
            self.progress.propagators = self.trail.bits().len();
            while self.progress.propagators == self.trail.bits().len() {
                let Some(number) = self.waiting.pop() else { return Ok(()) };
                self.call(number, false)?;
            }
        }
    }

    #[inline(never)]
    fn follow_clauses(&mut self) -> Result<(), Conflict> {
        loop {
            while let Some(&bit) = self.trail.bits().get(self.progress.pairs) {
                self.progress.pairs += 1;
                self.follow_pairs(bit)?;
            }
            let Some(&bit) = self.trail.bits().get(self.progress.clauses) else { return Ok(()) };
            self.progress.clauses += 1;
            self.effort.propagations += 1;
            if !self.watches.clauses.is_empty(bit.index()) {
                self.follow_watches(bit)?;
            }
        }
    }

    #[inline]
    fn follow_pairs(&mut self, bit: Bit) -> Result<(), Conflict> {
        let Self { trail, watches, .. } = self;
        let conflict = |failed| Err(Conflict(failed, Reason::Bit(bit)));
        if !watches.implied.is_empty(bit.index()) {
            let implied = watches.implied.get(bit.index());
            trail.push_all(implied.iter().copied(), bit).map_or(Ok(()), conflict)?;
        }
        if watches.groups.len() == 0 {
            return Ok(());
        }
        for &group in watches.groups_of.get(bit.index()) {
            let others = watches.groups.get(group as usize).iter().filter(|&&member| member != bit);
            trail.push_all(others.map(|&other| !other), bit).map_or(Ok(()), conflict)?;
        }
        Ok(())
    }

    /// Finds each clause that watches `!bit` another bit to watch, or else forces its other watched bit.
    #[inline]
    fn follow_watches(&mut self, bit: Bit) -> Result<(), Conflict> {
        let Self { trail, clauses, watches, unblocked, .. } = self;
        let listed = watches.clauses.get(bit.index()).len();
        if unblocked.len() < listed {
            unblocked.resize(listed, Watch::default());
        }
        watches.clauses.edit(bit.index(), |list| sift(list, &trail.truths, unblocked));
        let mut unblocked = unblocked[..listed - watches.clauses.get(bit.index()).len()].iter();
        while let Some(&Watch { place, .. }) = unblocked.next() {
            let (truths, (bits, resume)) = (&trail.truths[..], clauses.open(place));
            let other = Bit(bits[0].0 ^ bits[1].0 ^ (!bit).0);
            let (watch, mut watched) = (Watch { blocker: other, place }, !bit);
            if truths[other.index()] != Truth::True {
                let is_live = |&index: &usize| truths[bits[index].index()] != Truth::False;
                let start = *resume as usize;
                match (start..bits.len()).find(is_live).or_else(|| (2..start).find(is_live)) {
                    Some(live) => {
                        *resume = live as u32;
                        watched = std::mem::replace(&mut bits[live], !bit);
                        (bits[0], bits[1]) = (other, watched);
                    }
                    None => {
                        (bits[0], bits[1]) = (other, !bit);
                        if let Err(conflict) = imply(trail, other, Reason::Clause(place)) {
                            let rest = [&watch].into_iter().chain(unblocked);
                            rest.for_each(|&watch| watches.clauses.push(bit.index(), watch));
                            return Err(conflict);
                        }
                    }
                }
            }
            watches.clauses.push((!watched).index(), watch);
        }
        Ok(())
    }

    /// Runs a propagator or an audit.
    pub(super) fn call(&mut self, number: usize, is_audit: bool) -> Result<(), Conflict> {
        let call = Call { number, is_audit, time: self.trail.bits().len() as u32 };
        let mut implied = std::mem::take(&mut self.scratch);
        self.callee(call).propagate(self.trail.known(), &mut implied);
        let reason = Reason::Call(self.calls.len() as u32);
        if !implied.is_empty() {
            self.calls.push(call);
        }
        let result = implied.drain(..).try_for_each(|bit| imply(&mut self.trail, bit, reason));
        self.scratch = implied;
        result
    }

    fn callee(&self, call: Call) -> &dyn Propagate {
        &*(if call.is_audit { &self.audits.list } else { &self.agenda.propagators })[call.number]
    }

    /// Asks a propagator why it implied a bit, and keeps the answer as a clause.
    #[inline(never)]
    pub(super) fn explain(&mut self, bit: Bit, call: u32) -> Place {
        let (call, mut bits) = (self.calls[call as usize], std::mem::take(&mut self.scratch));
        let known = self.trail.known_at(call.time);
        bits.push(!bit);
        self.callee(call).explain(known, bit, &mut bits);
        debug_assert!(bits[1..].iter().all(|&bit| known.is_true(bit)));
        bits.iter_mut().for_each(|bit| *bit = !*bit);
        let place = self.clauses.push(&bits, Kind::Passing, 0.0);
        bits.clear();
        self.scratch = bits;
        place
    }
}
