//! Limits on a run, and the reasons for which one stops early.

use crate::clock::Instant;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Limits on one run of anything that can take long. The default has none.
///
/// The node and time allowances start afresh with each run, so one budget can step a search
/// again and again. A deadline and a cancel flag hold across runs.
///
/// ```
/// use quandary::Budget;
/// use std::time::Duration;
///
/// let budget = Budget::unlimited().nodes(1_000_000).time(Duration::from_millis(50));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Budget {
    nodes: Option<u64>,
    time: Option<Duration>,
    deadline: Option<Instant>,
    memory: Option<usize>,
    cancel: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// No limits.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Visits at most this many nodes in each run.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Takes at most about this long in each run.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Stops at about this instant. In a browser it is a `web_time::Instant`.
    pub fn deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Stops once the work holds about this many bytes.
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops soon after another thread sets the flag.
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Looks at the limits that hold across runs, for a loop of the caller's own.
    ///
    /// # Errors
    /// If the cancel flag is set or the deadline has passed.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// The same limits with the time counted from now, for a run that is made of many.
    pub(crate) fn started(&self) -> Self {
        let time_up = self.time.and_then(|time| Instant::now().checked_add(time));
        Self {
            time: None,
            deadline: time_up.into_iter().chain(self.deadline).min(),
            ..self.clone()
        }
    }

    /// Starts a run.
    pub(crate) fn meter(&self) -> Meter {
        Meter {
            budget: self.started(),
            nodes_left: self.nodes.unwrap_or(u64::MAX),
            until_check: 0,
            stride: 1,
            last_check: None,
        }
    }
}

/// What stopped a run before the answer was known: nearly always a limit of its [`Budget`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stop {
    /// The allowance of nodes was spent.
    #[error("the node limit was reached")]
    Nodes,
    /// The time was up, or the deadline had passed.
    #[error("the time limit was reached")]
    Time,
    /// The work held more memory than it may.
    #[error("the memory limit was reached")]
    Memory,
    /// The cancel flag was set.
    #[error("the work was cancelled")]
    Cancelled,
    /// A [`Space`](crate::search::Space) gave other moves from a state than it gave before, so the
    /// way to a solution cannot be told.
    #[error("the moves from a state changed during the search")]
    Diverged,
    /// A [`Space`](crate::search::Space) gave a cost or an estimate that is negative or NaN. Running
    /// again does not help.
    #[error("a cost or an estimate is negative or not a number")]
    BadCost,
}

/// A budget being spent.
///
/// Reading the clock costs more than a cheap node, so the meter checks its limits only once in
/// a *stride* of steps. The stride grows only while the checks come close together, so slow steps are
/// still stopped promptly.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    budget: Budget,
    nodes_left: u64,
    until_check: u32,
    stride: u32,
    last_check: Option<Instant>,
}

impl Meter {
    const LONGEST_STRIDE: u32 = 1024;
    const SHORT_GAP: Duration = Duration::from_micros(200);

    /// Counts one node. `memory` gives the bytes now held, and is called only now and then.
    #[inline]
    pub(crate) fn spend(&mut self, memory: impl FnOnce() -> usize) -> Result<(), Stop> {
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Stop::Nodes)?;
        self.poll(memory)
    }

    #[cfg(feature = "life")]
    pub(crate) fn memory_limit(&self) -> usize {
        self.budget.memory.unwrap_or(usize::MAX)
    }

    /// Marks a step of work that is not a node.
    #[inline]
    pub(crate) fn poll(&mut self, memory: impl FnOnce() -> usize) -> Result<(), Stop> {
        if self.until_check == 0 {
            self.check(memory())?;
        }
        self.until_check -= 1;
        Ok(())
    }

    /// Lets some work spend at most so many of the nodes. It gives `None` if they were not enough.
    #[cfg(feature = "life")]
    pub(crate) fn lend<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let kept = self.nodes_left.saturating_sub(nodes);
        self.nodes_left -= kept;
        let result = work(self);
        self.nodes_left += kept;
        match result {
            Err(Stop::Nodes) if kept > 0 => Ok(None),
            result => result.map(Some),
        }
    }

    #[cold]
    fn check(&mut self, memory: usize) -> Result<(), Stop> {
        let Budget { deadline, memory: cap, cancel, .. } = &self.budget;
        if deadline.is_none() && cap.is_none() && cancel.is_none() {
            self.until_check = u32::MAX;
            return Ok(());
        }
        self.budget.check()?;
        if cap.is_some_and(|cap| memory > cap) {
            return Err(Stop::Memory);
        }
        let now = Instant::now();
        let quick = self.last_check.replace(now).is_some_and(|last| now - last < Self::SHORT_GAP);
        self.stride = if quick { self.stride * 2 } else { self.stride / 8 };
        self.stride = self.stride.clamp(1, Self::LONGEST_STRIDE);
        self.until_check = self.stride;
        Ok(())
    }
}
