//! Running a program along recorded decisions.
//!
//! A *run* is one call of the program, or of its step. A *decision* records one choice: the positions
//! on offer, and the position taken. A run replays the decisions in the [`Record`], and adds any that
//! it makes beyond them.

use super::decision::{Chance, Decision, Offer};
use super::steering::Listener;
use super::{Backtrack, ChoiceError, Chooser};
use crate::budget::Meter;
use std::num::NonZeroU32;

/// The most options of one choice that are ever held at once.
pub(super) const MOST_LISTED: usize = 1 << 24;

/// How one run is made.
#[derive(Clone, Copy)]
pub(super) struct Mode {
    /// The number of choices that earlier steps made.
    pub(super) base: usize,
    /// Whether the run compares the order of the options with that of earlier runs.
    pub(super) checks_order: bool,
    /// If the run is one step of a depth-first walk, its last decision.
    pub(super) step: Option<Last>,
}

/// A copy of the last decision, which is ahead of the record while a step tries its options.
#[derive(Clone, Copy)]
pub(super) struct Last {
    /// The number of decisions, of which this is the last.
    pub(super) count: usize,
    pub(super) key: u64,
    pub(super) taken: u64,
}

/// How a run of a step has gone so far. It is kept in the chooser, so that a run that only fails
/// writes nothing to memory.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Course {
    /// It has only replayed decisions, and not yet the last.
    Replaying,
    AtLast,
    /// It has done anything else, and may have changed the record.
    Beyond,
    FailedAtLast,
    Failed,
}

impl Course {
    #[inline(always)]
    pub(super) fn has_failed(self) -> bool {
        matches!(self, Self::FailedAtLast | Self::Failed)
    }
}

/// A run that has made more choices than this may be endless, so it polls the budget.
pub(super) const SHORT_RUN: usize = 64;
/// How many options are looked at between polls of the budget.
pub(super) const POLL_INTERVAL: usize = 256;

/// The state that is kept from one run to the next.
#[derive(Default)]
pub(super) struct Record {
    pub(super) decisions: Vec<Decision>,
    /// Whether a run stops at its first new choice, instead of taking the first option.
    pub(super) one_at_a_time: bool,
    /// The budget, polled now and then within a run, because a run may be endless.
    pub(super) limits: Option<Meter>,
    pub(super) halt: Option<Halt>,
    runs: u64,
}

/// Why a run has no result.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Failed,
    Asks(Decision),
    Error(ChoiceError),
}

impl Record {
    /// Runs a whole program once.
    #[inline(always)]
    pub(super) fn run<T, C>(
        &mut self,
        mut listener: Listener<C>,
        program: impl Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
    ) -> Result<T, Halt> {
        let mode = Mode { base: 0, checks_order: self.samples(), step: None };
        self.halt = None;
        let mut chooser = Chooser::new(self, mode, listener.lend());
        let result = program(&mut chooser);
        let made = chooser.made;
        self.judge(result, made)
    }

    /// Runs a program as far as its first choice beyond these decisions.
    pub(super) fn probe<T, C>(
        decisions: Vec<Decision>,
        listener: Listener<C>,
        program: impl Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
    ) -> (Vec<Decision>, Result<T, Halt>) {
        let mut record = Self { decisions, one_at_a_time: true, ..Self::default() };
        let result = record.run(listener, program);
        (record.decisions, result)
    }

    /// Whether the next run should check the options' order. That costs several times a plain run,
    /// and an unstable order soon shows. So the first 1024 runs check it, and then 8 in every 1024.
    #[inline(always)]
    pub(super) fn samples(&mut self) -> bool {
        let runs = self.runs;
        self.runs += 1;
        runs < 1024 || runs % 1024 < 8
    }

    /// Finds the last decision with an untried option, takes that option, and drops the later
    /// decisions. The first `fixed` are left alone. Returns `false` if there is no such decision.
    #[inline(always)]
    pub(super) fn advance(&mut self, fixed: usize) -> bool {
        while let Some([.., last]) = self.decisions.get_mut(fixed..) {
            if let Some(next) = last.offer.after(last.taken) {
                last.taken = next;
                return true;
            }
            self.decisions.pop();
        }
        false
    }

    /// Runs a step, whose decisions start at `base`, until it does more than fail on its last decision
    /// or has tried a streak of that decision's options. `before` is called ahead of each run.
    ///
    /// Most runs fail at once. The loop over those keeps its place in registers, and leaves the record
    /// and the budget alone.
    #[inline(always)]
    pub(super) fn run_step<T, C>(
        &mut self,
        base: usize,
        mut listener: Listener<C>,
        mut before: impl FnMut(Listener<C>),
        step: impl Fn(&mut Chooser<C>) -> Result<T, Backtrack>,
    ) -> Result<T, Halt> {
        let (checks_order, count) = (self.samples(), self.decisions.len());
        let (mut last, (origin, mut untried)) = match self.decisions.get(base..) {
            Some([.., Decision { offer, taken, .. }]) => {
                (Last { count, key: offer.key, taken: *taken }, offer.streak_after(*taken))
            }
            _ => (Last { count: 0, key: 0, taken: 0 }, (0, 0)),
        };
        self.halt = None;
        let (result, made) = loop {
            before(listener.lend());
            let mode = Mode { base, checks_order, step: Some(last) };
            let mut chooser = Chooser::new(self, mode, listener.lend());
            let result = step(&mut chooser);
            match chooser.course {
                Course::FailedAtLast if untried != 0 => {
                    last.taken = origin + u64::from(untried.trailing_zeros());
                    untried &= untried - 1;
                }
                Course::FailedAtLast | Course::Failed => break (Err(Backtrack(())), chooser.made),
                _ => break (result, chooser.made),
            }
        };
        if let Some(decision) = self.decisions.get_mut(last.count.wrapping_sub(1)) {
            decision.taken = last.taken;
        }
        self.judge(result, made)
    }

    /// What a run comes to, given what it returned after so many choices.
    #[inline(always)]
    fn judge<T>(&self, result: Result<T, Backtrack>, made: usize) -> Result<T, Halt> {
        match self.halt {
            Some(error @ Halt::Error(_)) => Err(error),
            _ if made < self.decisions.len() => {
                Err(Halt::Error(ChoiceError::Diverged { choice: made + 1 }))
            }
            Some(halt) => Err(halt),
            None => result.map_err(|_| Halt::Failed),
        }
    }

    /// Looks at the limits, when a choice has had this many options so far.
    #[cold]
    pub(super) fn check_options(&mut self, count: usize, bytes: usize) -> Result<(), Backtrack> {
        let overrun = self.limits.as_mut().and_then(|limits| limits.poll(|| bytes).err());
        let excess = (count > MOST_LISTED).then_some(ChoiceError::TooManyOptions);
        let Some(error) = excess.or(overrun.map(ChoiceError::from)) else { return Ok(()) };
        self.halt.get_or_insert(Halt::Error(error));
        Err(Backtrack(()))
    }

    /// Handles a choice that no recorded decision matches: records its first option and returns that,
    /// or returns `None` if the run must end here.
    #[inline(never)]
    pub(super) fn new_choice(
        &mut self,
        made: usize,
        key: u64,
        is_set: bool,
        fingerprint: Option<NonZeroU32>,
        chance: Chance,
    ) -> Option<u64> {
        let offer = Offer { key, is_set, fingerprint };
        let is_ordinary = self.halt.is_none()
            && !self.one_at_a_time
            && made == self.decisions.len()
            && made < SHORT_RUN;
        if !(is_ordinary && offer.first().is_some()) && self.halts(made, offer, chance) {
            return None;
        }
        let taken = offer.first()?;
        self.decisions.push(Decision { offer, taken, chance });
        Some(taken)
    }

    #[cold]
    #[inline(never)]
    fn halts(&mut self, made: usize, offer: Offer, chance: Chance) -> bool {
        let overrun = self
            .limits
            .as_mut()
            .and_then(|limits| limits.poll(|| size_of_val(&self.decisions[..])).err());
        self.halt = self.halt.or(match (offer.first(), overrun) {
            _ if made < self.decisions.len() => {
                Some(Halt::Error(ChoiceError::Diverged { choice: made + 1 }))
            }
            (_, Some(stop)) => Some(Halt::Error(stop.into())),
            (None, _) => Some(Halt::Failed),
            (Some(taken), _) => {
                self.one_at_a_time.then_some(Halt::Asks(Decision { offer, taken, chance }))
            }
        });
        self.halt.is_some()
    }
}
