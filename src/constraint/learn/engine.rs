//! The main loop of the learning search, and the state that its parts share.

use super::analysis::Analysis;
use super::audits::Audits;
use super::branching::Branching;
use super::clauses::{Clauses, Kind};
use super::proof::Proof;
use super::propagate::{Call, Conflict, Progress};
use super::restarts;
use super::trail::{Reason, Trail};
use super::upkeep::Upkeep;
use super::watches::{Watch, Watches};
use crate::Stop;
use crate::budget::Meter;
use crate::constraint::Effort;
use crate::constraint::network::{Agenda, Bit, Network, Truth, Waiting};

/// Below this, every place in an array of clauses or watches fits 32 bits.
const MOST_BYTES: u64 = 1 << 33;

/// The conflicts in the first spell of heeding the target, or not. Each spell is longer than the last.
const FIRST_SPELL: u64 = 2000;

#[derive(Default)]
pub(super) struct Engine {
    pub trail: Trail,
    pub progress: Progress,
    pub clauses: Clauses,
    pub watches: Watches,
    pub agenda: Agenda,
    pub waiting: Waiting,
    pub audits: Audits,
    /// The calls that bits on the trail may have as their reasons, in order.
    pub calls: Vec<Call>,
    pub assumptions: Vec<Bit>,
    pub analysis: Analysis,
    pub branching: Branching,
    pub upkeep: Upkeep,
    pub proof: Proof,
    pub effort: Effort,
    /// Buffers, which mean nothing between uses. The first is left empty.
    pub scratch: Vec<Bit>,
    pub unblocked: Vec<Watch>,
    pub latest_guess: Bit,
    /// The number of conflicts at the last restart.
    last_restart: u64,
    has_no_solution: bool,
}

pub(super) enum Verdict {
    /// The trail is a solution.
    Solved,
    /// There is none: whatever is assumed, or because this assumption goes against those before it.
    Refuted(Option<Bit>),
    /// The allowance of conflicts is spent.
    Unknown,
}

impl Engine {
    /// Adds more of a network.
    pub fn load(&mut self, network: &Network) {
        if network.is_empty() && network.unknowns == self.trail.causes.len() {
            return;
        }
        self.undo_to(0);
        self.trail.grow(network.unknowns);
        self.watches.grow(network.unknowns);
        self.analysis.grow(network.unknowns);
        self.branching.grow(network.unknowns);
        if network.groups.len() > 0 {
            self.watches.expect(&network.groups);
        }
        let mut open = Vec::new();
        self.add_given(&[Bit::TRUE], &mut open);
        let (units, longer) = (|it: &&[Bit]| it.len() < 2, |it: &&[Bit]| it.len() >= 2);
        for clause in
            network.clauses.iter().filter(units).chain(network.clauses.iter().filter(longer))
        {
            self.add_given(clause, &mut open);
        }
        network.groups.iter().for_each(|group| self.add_group(group, &mut open));
        let before = self.agenda.propagators.len();
        self.agenda.extend(network);
        (before..self.agenda.propagators.len()).for_each(|number| self.waiting.push(number));
        self.audits.extend(&network.audits);
    }

    fn add_given(&mut self, clause: &[Bit], open: &mut Vec<Bit>) {
        if self.open_bits(clause, open) {
            if open.len() < clause.len() {
                self.proof.learn(open);
            }
            self.branching.note_clause(open);
            self.store(open, Kind::Given, 0.0);
        }
    }

    fn add_group(&mut self, members: &[Bit], open: &mut Vec<Bit>) {
        if let Some(&winner) = members.iter().find(|&&it| self.trail.truth(it) == Truth::True) {
            members
                .iter()
                .filter(|&&it| it != winner)
                .for_each(|&loser| self.add_given(&[!loser], open));
        } else {
            self.open_bits(members, open);
            self.watches.add_group(open);
            self.branching.note_group(open);
        }
    }

    /// Lists the bits of a clause that are open, and says whether none is true.
    pub fn open_bits(&self, clause: &[Bit], open: &mut Vec<Bit>) -> bool {
        open.clear();
        open.extend(clause.iter().filter(|&&bit| self.trail.truth(bit) == Truth::Open));
        clause.iter().all(|&bit| self.trail.truth(bit) != Truth::True)
    }

    /// Keeps a clause whose first bit is open, and returns it as a reason for that bit. A clause of one
    /// bit makes that true.
    pub fn store(&mut self, clause: &[Bit], kind: Kind, activity: f32) -> Reason {
        match *clause {
            [] => self.refute(),
            [only] => self.trail.push(only, Reason::None),
            [first, second] => {
                self.watches.add_pair(first, second);
                return Reason::Bit(!second);
            }
            _ => {
                let place = self.clauses.push(clause, kind, activity);
                self.watches.add_clause(clause, place);
                return Reason::Clause(place);
            }
        }
        Reason::None
    }

    fn refute(&mut self) {
        if !std::mem::replace(&mut self.has_no_solution, true) {
            self.proof.learn(&[]);
        }
    }

    /// Sets the assumptions. What follows from any that stay the same, from the first on, is kept.
    pub fn assume(&mut self, assumptions: &[Bit]) {
        let same =
            self.assumptions.iter().zip(assumptions).take_while(|(old, new)| old == new).count();
        self.undo_to(same as u32);
        self.assumptions.truncate(same);
        self.assumptions.extend(&assumptions[same..]);
    }

    pub fn undo_to(&mut self, level: u32) {
        if level >= self.trail.level() {
            return;
        }
        self.trail.undo_to(level, |bit| self.branching.release(bit));
        let length = self.trail.bits().len();
        self.progress.back_to(length);
        self.waiting.clear();
        self.calls.truncate(self.calls.partition_point(|call| (call.time as usize) < length));
    }

    /// Goes on until it knows, or until there have been this many conflicts in all.
    pub fn search(&mut self, meter: &mut Meter, conflicts: u64) -> Result<Verdict, Stop> {
        while !self.has_no_solution {
            if let Err(conflict) = self.propagate().and_then(|()| self.audit()) {
                self.learn(conflict);
                continue;
            } else if !self.progress.has_seen(&self.trail) {
                continue;
            }
            if self.effort.conflicts - self.last_restart
                >= restarts::gap_after(self.effort.restarts) << u32::from(self.is_only_clauses())
            {
                self.restart();
            }
            self.tidy();
            if let Some(&assumption) = self.assumptions.get(self.trail.level() as usize) {
                meter.poll(|| self.bytes())?;
                match self.trail.truth(assumption) {
                    Truth::False => return Ok(Verdict::Refuted(Some(assumption))),
                    Truth::True => self.trail.open_level(),
                    Truth::Open => self.guess(assumption),
                }
            } else if self.trail.is_full() {
                return Ok(Verdict::Solved);
            } else if self.effort.conflicts >= conflicts {
                return Ok(Verdict::Unknown);
            } else if self.bytes() as u64 > MOST_BYTES {
                return Err(Stop::Memory);
            } else {
                meter.spend(|| self.bytes())?;
                self.effort.guesses += 1;
                self.latest_guess = self.branching.guess(&self.trail);
                self.guess(self.latest_guess);
            }
        }
        Ok(Verdict::Refuted(None))
    }

    fn guess(&mut self, bit: Bit) {
        self.trail.open_level();
        self.trail.push(bit, Reason::None);
    }

    fn learn(&mut self, conflict: Conflict) {
        self.effort.conflicts += 1;
        let Some(glue) = self.analyse(conflict) else { return self.refute() };
        let clause = std::mem::take(&mut self.analysis.clause);
        self.undo_to(clause.get(1).map_or(0, |&second| self.trail.cause(second).level));
        self.proof.learn(&clause);
        let reason = self.store(&clause, Kind::Learnt { glue }, self.upkeep.raise);
        if clause.len() > 1 {
            self.trail.push(clause[0], reason);
        }
        self.upkeep.fade(self.is_only_clauses());
        self.analysis.clause = clause;
    }

    /// Whether there is nothing but clauses. All the reasoning about such a model is then in what is
    /// learnt, so the search keeps more of that, for longer, and looks more widely for its guesses.
    pub fn is_only_clauses(&self) -> bool {
        self.watches.groups.len() == 0 && self.agenda.propagators.is_empty()
    }

    fn restart(&mut self) {
        self.effort.restarts += 1;
        self.last_restart = self.effort.conflicts;
        self.undo_to(self.assumptions.len() as u32);
        // A long trail can be a dead end, so the target is given up, though ever more seldom.
        if self.effort.restarts >= 128 && self.effort.restarts.is_power_of_two() {
            self.branching.lower_sights();
        }
        // A target helps to find a solution and hinders a proof, so it is heeded in every other spell.
        if self.is_only_clauses() {
            self.branching
                .heed_target((self.effort.conflicts / FIRST_SPELL).isqrt().is_multiple_of(2));
        }
    }

    fn bytes(&self) -> usize {
        const FOR_AN_UNKNOWN: usize = 80;
        let clauses = self.clauses.words() * size_of::<Bit>();
        FOR_AN_UNKNOWN * self.trail.causes.len()
            + clauses
            + self.watches.bytes()
            + self.proof.bytes()
    }
}
