//! Branch and bound with a memory, over a depth-first walk of a program's runs.
//!
//! A run is cut as soon as its total, plus the best that its *future* could add, fails to beat the
//! best result so far. The program's estimates bound that future, and so does the memory: a key is
//! *open* while the runs that go on from it are being tried, and when it closes it keeps the best
//! future that any of them had, or might have had where it was cut. With keys and no estimates this
//! is dynamic programming.
//!
//! ```text
//! start ──lead──▶ key ──lead──▶ key ──since──▶ here ┄┄rest┄┄▶ result
//!                                └─────────── future ─────────┘
//! ```

use super::ChoiceError;
use super::key::Keys;
use super::record::Halt;
use crate::search::Measure;
use crate::search::measure::saturating_sum;
use std::hash::Hash;

/// Which total is best.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aim {
    Least,
    Most,
}

#[derive(Clone, Copy)]
struct Tally<C> {
    total: C,
    /// The part of it since the last key.
    since: C,
}

/// What is known of a key.
#[derive(Clone, Copy)]
struct Known<C> {
    /// The best total with which a run has gone on from it.
    total: C,
    /// No run from it adds better than this. `None` if none has a result.
    future: Option<C>,
}

struct Open<C> {
    number: usize,
    /// The choices made before it.
    made: usize,
    lead: C,
    future: Option<C>,
}

pub(super) struct Bounds<C> {
    aim: Aim,
    best: Option<C>,
    tally: Tally<C>,
    /// The tally as each step on the way to this run began. A program that is replayed is one step.
    saved: Vec<Tally<C>>,
    keys: Keys,
    known: Vec<Known<C>>,
    open: Vec<Open<C>>,
    /// The open keys with this many choices before them, or more, are due to be closed.
    done_from: usize,
    /// Whether a run was cut for costing more than the type can hold.
    overflowed: bool,
}

impl<C: Copy> Bounds<C> {
    /// Begins the first run of a step at this depth.
    #[inline]
    pub(super) fn descend(&mut self, depth: usize) {
        self.saved.truncate(depth);
        self.saved.push(self.tally);
    }

    /// Begins another run of the step at this depth, whose last decision has been advanced.
    #[inline]
    pub(super) fn retry(&mut self, depth: usize, decisions: usize) {
        self.tally = self.saved[depth];
        self.done_from = self.done_from.min(decisions);
    }
}

impl<C> Bounds<C> {
    pub(super) fn bytes(&self) -> usize {
        self.keys.bytes() + size_of_val(&self.known[..]) + size_of_val(&self.open[..])
    }
}

impl<C: Measure> Bounds<C> {
    pub(super) fn new(aim: Aim) -> Self {
        let tally = Tally { total: C::ZERO, since: C::ZERO };
        Self {
            aim,
            best: None,
            tally,
            saved: vec![tally],
            keys: Keys::default(),
            known: Vec::new(),
            open: Vec::new(),
            done_from: usize::MAX,
            overflowed: false,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, aim: Aim, amount: C, is_fresh: bool) -> Result<(), Halt> {
        if aim != self.aim {
            return Err(Halt::Error(ChoiceError::WrongAim));
        } else if aim == Aim::Least && is_fresh {
            self.estimate(amount)?;
        }
        let total = self.tally.total.plus(amount).ok_or(Halt::Error(ChoiceError::Overflow))?;
        self.tally = Tally { total, since: saturating_sum(self.tally.since, amount) };
        Ok(())
    }

    #[inline]
    pub(super) fn estimate(&mut self, rest: C) -> Result<(), Halt> {
        let is_hopeless = match (self.tally.total.plus(rest), self.aim) {
            (None, Aim::Least) => {
                self.overflowed = true;
                true
            }
            (Some(hope), Aim::Least) => !self.improves(hope),
            // The greatest value stands for no bound at all.
            (hope, Aim::Most) => rest < C::MAX && hope.is_some_and(|hope| !self.improves(hope)),
        };
        if is_hopeless {
            self.end_with(rest);
            return Err(Halt::Failed);
        }
        Ok(())
    }

    pub(super) fn key(
        &mut self,
        key: impl Hash + Eq + Send + Sync + 'static,
        made: usize,
    ) -> Result<(), Halt> {
        self.close_keys();
        let (number, Tally { total, since }) = (self.keys.number(key), self.tally);
        if let Some(&known) = self.known.get(number) {
            let future = known.future.ok_or(Halt::Failed)?;
            if !self.beats(total, known.total) {
                self.end_with(future);
                return Err(Halt::Failed);
            }
            self.estimate(future)?;
            self.known[number].total = total;
        } else {
            // Until it closes, only a loop can meet the key, and nothing is known of its future.
            let future = Some(if self.aim == Aim::Least { C::ZERO } else { C::MAX });
            self.known.push(Known { total, future });
        }
        self.open.push(Open { number, made, lead: since, future: None });
        self.pass_key();
        Ok(())
    }

    /// Passes a key that is open.
    #[inline]
    pub(super) fn pass_key(&mut self) {
        self.tally.since = C::ZERO;
    }

    /// Takes in a run that has a result, and gives its total if that is the best so far.
    pub(super) fn finish_run(&mut self) -> Option<C> {
        self.end_with(C::ZERO);
        let total = Some(self.tally.total).filter(|&total| self.improves(total))?;
        self.best = Some(total);
        self.best
    }

    /// Whether, after the last run, the lack of a result may be due to an overflow.
    pub(super) fn is_in_doubt(&self) -> bool {
        self.overflowed && self.best.is_none()
    }

    #[inline]
    fn beats(&self, a: C, b: C) -> bool {
        if self.aim == Aim::Least { a < b } else { a > b }
    }

    #[inline]
    fn improves(&self, total: C) -> bool {
        self.best.is_none_or(|best| self.beats(total, best))
    }

    /// Tells the last open key that this run ends here, with at best this much left to add.
    #[inline]
    fn end_with(&mut self, rest: C) {
        self.close_keys();
        self.offer_future(saturating_sum(self.tally.since, rest));
    }

    #[inline]
    fn offer_future(&mut self, future: C) {
        if let Some(last) = self.open.len().checked_sub(1)
            && self.open[last].future.is_none_or(|known| self.beats(future, known))
        {
            self.open[last].future = Some(future);
        }
    }

    #[inline]
    fn close_keys(&mut self) {
        let done_from = std::mem::replace(&mut self.done_from, usize::MAX);
        while let Some(closed) = self.open.pop_if(|open| open.made >= done_from) {
            self.known[closed.number].future = closed.future;
            if let Some(future) = closed.future {
                self.offer_future(saturating_sum(closed.lead, future));
            }
        }
    }
}
