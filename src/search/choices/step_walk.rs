//! Running a step-wise program on every list of decisions, depth first.
//!
//! The decisions of all the steps so far are one list, advanced like an odometer. A *frame* holds
//! the state that a step starts from, and where in the list that step's decisions begin.
//!
//! ```text
//! frames      start     state   state
//!               │         │       │
//! decisions     d0  d1    d2      d3  d4
//! ```
//!
//! The step is called from one place only, so the compiler inlines it.

use super::record::{Halt, Record};
use super::steering::Listener;
use super::{Backtrack, ChoiceError, Chooser, Steps};
use crate::budget::Meter;

/// The states that a walk gives. Either way, a root that is a goal gives itself.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Goals,
    OneStep,
}

struct Frame<S> {
    state: S,
    base: usize,
}

pub(super) struct StepWalk<S> {
    record: Record,
    /// The root, until the walk begins.
    root: Option<S>,
    frames: Vec<Frame<S>>,
    reach: Reach,
}

impl<S> StepWalk<S> {
    pub(super) fn below(root: S, reach: Reach) -> Self {
        Self { record: Record::default(), root: Some(root), frames: Vec::new(), reach }
    }

    /// The next result. `held` is the memory that the caller's results take.
    #[inline(never)]
    pub(super) fn next<G, F, C: Copy>(
        &mut self,
        steps: &Steps<S, G, F, C>,
        mut listener: Listener<C>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<S>, ChoiceError>
    where
        G: Fn(&S) -> bool,
        F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack>,
    {
        let Self { record, root, frames, reach } = self;
        let mut is_retry = true;
        if let Some(state) = root.take() {
            if (steps.is_goal)(&state) {
                return Ok(Some(state));
            }
            frames.push(Frame { state, base: 0 });
            (record.limits, is_retry) = (Some(meter.clone()), false);
        }
        let error = loop {
            if is_retry {
                if !record.advance(0) {
                    break None;
                }
                while frames.pop_if(|frame| frame.base >= record.decisions.len()).is_some() {}
            }
            let bytes = listener.lend().bytes()
                + size_of_val(&frames[..])
                + size_of_val(&record.decisions[..]);
            if let Err(stop) = meter.spend(move || held + bytes) {
                break Some(stop.into());
            }
            let [.., Frame { state, base }] = &frames[..] else { break None };
            let (depth, decisions) = (frames.len() - 1, record.decisions.len());
            let before = |listener: Listener<C>| {
                if let Listener::Bounds(bounds) = listener {
                    if is_retry { bounds.retry(depth, decisions) } else { bounds.descend(depth) }
                }
            };
            let result =
                record.run_step(*base, listener.lend(), before, |c| (steps.step)(state, c));
            is_retry = true;
            match result {
                Ok(state) if (steps.is_goal)(&state) || *reach == Reach::OneStep => {
                    return Ok(Some(state));
                }
                Ok(state) => {
                    frames.push(Frame { state, base: record.decisions.len() });
                    is_retry = false;
                }
                Err(Halt::Error(error)) => break Some(error),
                Err(Halt::Failed | Halt::Asks(_)) => {}
            }
        };
        record.decisions.clear();
        error.map_or(Ok(None), Err)
    }
}
