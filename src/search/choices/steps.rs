//! A program in steps: each goes on from a saved state, so only the last step is ever replayed.

use super::parallel::{PARTS_PER_THREAD, fold_parts};
use super::steering::Listener;
use super::step_walk::{Reach, StepWalk};
use super::{Backtrack, ChoiceError, Chooser};
use crate::Budget;
use crate::budget::Meter;
use crate::opaque::opaque;
use crate::parallel::cores;
use crate::search::Measure;
use std::marker::PhantomData;

/// The step-wise form of [`Choices`](super::Choices): a start, a test for goals, and a step that makes
/// some choices to get from one state to the next. The results are the goals.
///
/// It gives what this program would give, but in a time that does not grow with the depth:
///
/// ```text
/// let mut state = start;
/// while !is_goal(&state) { state = step(&state, c)?; }
/// Ok(state)
/// ```
///
/// ```
/// use quandary::search::Steps;
///
/// // The ways to climb ten stairs, one or two at a time.
/// let climbs = Steps::new(0, |&stair| stair == 10, |&stair, c| {
///     let next = stair + c.choose([1, 2])?;
///     c.guard(next <= 10)?;
///     Ok(next)
/// });
/// assert_eq!(climbs.count()?, 89);
/// # Ok::<(), quandary::search::ChoiceError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Steps<S, G, F, C = ()> {
    pub(super) start: S,
    pub(super) is_goal: G,
    pub(super) step: F,
    pub(super) budget: Budget,
    threads: Option<usize>,
    measure: PhantomData<fn() -> C>,
}

opaque!([S, G, F, C] Steps<S, G, F, C>);

impl<S, G: Fn(&S) -> bool, F: Fn(&S, &mut Chooser) -> Result<S, Backtrack>> Steps<S, G, F> {
    /// Wraps a program. Nothing runs yet.
    pub fn new(start: S, is_goal: G, step: F) -> Self {
        Self::wrap(start, is_goal, step)
    }
}

impl<S, G, F, C: Measure> Steps<S, G, F, C>
where
    G: Fn(&S) -> bool,
    F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack>,
{
    /// Wraps a program that states [costs](Chooser::cost) or gains, estimates and keys.
    pub fn steered(start: S, is_goal: G, step: F) -> Self {
        Self::wrap(start, is_goal, step)
    }
}

impl<S, G, F, C> Steps<S, G, F, C> {
    fn wrap(start: S, is_goal: G, step: F) -> Self {
        let budget = Budget::unlimited();
        Self { start, is_goal, step, budget, threads: None, measure: PhantomData }
    }

    /// Limits each of the methods here. A node is one run of the step, with up to 63 failed runs
    /// before it, and each thread has the whole allowance of them.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The threads for [`count`](Self::count) and [`collect`](Self::collect): all cores by default.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }
}

/// Each method gives a [`ChoiceError`] if the program misbehaves or the budget runs out.
impl<S: Clone, G, F, C: Copy> Steps<S, G, F, C>
where
    G: Fn(&S) -> bool,
    F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack>,
{
    /// The goals in order, lazily, in memory proportional to the depth. An error is the last item, so
    /// to count them use [`count`](Self::count), not the iterator's own.
    pub fn solutions(&self) -> impl Iterator<Item = Result<S, ChoiceError>> {
        let mut walk = StepWalk::below(self.start.clone(), Reach::Goals);
        let mut meter = self.budget.meter();
        std::iter::from_fn(move || walk.next(self, Listener::Nobody, &mut meter, 0).transpose())
    }
}

impl<S: Clone + Send + Sync, G, F, C: Copy> Steps<S, G, F, C>
where
    G: Fn(&S) -> bool + Sync,
    F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack> + Sync,
{
    /// The number of ways to a goal, on all cores.
    pub fn count(&self) -> Result<u64, ChoiceError> {
        Ok(self.fold_parts(|count: &mut u64, _| *count += 1, |_| 0)?.into_iter().sum())
    }

    /// The goals, on all cores, in the order of [`solutions`](Self::solutions).
    pub fn collect(&self) -> Result<Vec<S>, ChoiceError> {
        let parts = self.fold_parts(Vec::push, |goals| size_of_val(&goals[..]))?;
        Ok(parts.into_iter().flatten().collect())
    }

    fn fold_parts<Part: Default + Send>(
        &self,
        add: impl Fn(&mut Part, S) + Sync,
        bytes: impl Fn(&Part) -> usize + Sync,
    ) -> Result<Vec<Part>, ChoiceError> {
        let (threads, budget) = (self.threads.unwrap_or_else(cores), self.budget.started());
        let wanted = if threads > 1 { threads.saturating_mul(PARTS_PER_THREAD) } else { 1 };
        let roots = self.split(wanted, &mut budget.meter())?;
        let walk = |root: &S| {
            let mut walk = StepWalk::below(root.clone(), Reach::Goals);
            move |meter: &mut Meter, held| walk.next(self, Listener::Nobody, meter, held)
        };
        fold_parts(threads, &budget, &roots, walk, add, bytes)
    }

    /// States, in order, such that each way to a goal passes one of them. There are `wanted` or more
    /// if the tree allows.
    fn split(&self, wanted: usize, meter: &mut Meter) -> Result<Vec<S>, ChoiceError> {
        const DEEPEST: usize = 32;
        const MOST: usize = 1 << 16;
        let mut roots = vec![self.start.clone()];
        for _ in 0..DEEPEST {
            if roots.len() >= wanted {
                break;
            }
            let mut below = Vec::new();
            for root in &roots {
                let mut walk = StepWalk::below(root.clone(), Reach::OneStep);
                while let Some(child) =
                    walk.next(self, Listener::Nobody, meter, size_of_val(&below[..]))?
                {
                    if below.len() == MOST {
                        return Ok(roots);
                    }
                    below.push(child);
                }
            }
            roots = below;
        }
        Ok(roots)
    }
}
