//! The best result of a steered program, in either form.

use super::bounds::{Aim, Bounds};
use super::steering::Listener;
use super::step_walk::{Reach, StepWalk};
use super::walk::Walk;
use super::{Backtrack, ChoiceError, Choices, Chooser, Steps};
use crate::search::Measure;

/// The results of a walk that each beat all before them, with their totals.
fn improvements<T, C: Measure>(
    aim: Aim,
    mut next: impl FnMut(Listener<C>) -> Result<Option<T>, ChoiceError>,
) -> impl Iterator<Item = Result<(T, C), ChoiceError>> {
    let mut bounds = Some(Bounds::new(aim));
    std::iter::from_fn(move || {
        loop {
            let error = match next(Listener::Bounds(bounds.as_mut()?)) {
                Ok(Some(result)) => match bounds.as_mut()?.finish_run() {
                    Some(total) => return Some(Ok((result, total))),
                    None => continue,
                },
                Ok(None) => bounds.as_ref()?.is_in_doubt().then_some(ChoiceError::Overflow),
                Err(error) => Some(error),
            };
            bounds = None;
            return error.map(Err);
        }
    })
}

/// These search depth first, by branch and bound, on one thread. Of equally good results they give
/// the first in the order of [`solutions`](Self::solutions).
impl<T, C: Measure, F: Fn(&mut Chooser<C>) -> Result<T, Backtrack>> Choices<F, C> {
    /// The result of least [`cost`](Chooser::cost), with that cost, or `None` if there is no result.
    pub fn minimise(&self) -> Result<Option<(T, C)>, ChoiceError> {
        self.minimising().last().transpose()
    }

    /// The result of greatest [`gain`](Chooser::gain), with that gain, or `None` if there is no result.
    pub fn maximise(&self) -> Result<Option<(T, C)>, ChoiceError> {
        self.maximising().last().transpose()
    }

    /// Ever cheaper results, for a search that may not finish. An error is the last item; without
    /// one, the last is the cheapest of all.
    pub fn minimising(&self) -> impl Iterator<Item = Result<(T, C), ChoiceError>> {
        self.improving(Aim::Least)
    }

    /// Results of ever greater gain, as [`minimising`](Self::minimising) gives cheaper ones.
    pub fn maximising(&self) -> impl Iterator<Item = Result<(T, C), ChoiceError>> {
        self.improving(Aim::Most)
    }

    fn improving(&self, aim: Aim) -> impl Iterator<Item = Result<(T, C), ChoiceError>> {
        let (mut walk, mut meter) = (Walk::below(&[]), self.budget.meter());
        improvements(aim, move |listener| walk.next(&self.program, listener, &mut meter, 0))
    }
}

/// These search as [those of `Choices`](Choices::minimise) do.
impl<S, G, F, C> Steps<S, G, F, C>
where
    S: Clone,
    G: Fn(&S) -> bool,
    F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack>,
    C: Measure,
{
    /// The goal of least [`cost`](Chooser::cost), with that cost, or `None` if there is no goal.
    pub fn minimise(&self) -> Result<Option<(S, C)>, ChoiceError> {
        self.minimising().last().transpose()
    }

    /// The goal of greatest [`gain`](Chooser::gain), with that gain, or `None` if there is no goal.
    pub fn maximise(&self) -> Result<Option<(S, C)>, ChoiceError> {
        self.maximising().last().transpose()
    }

    /// Ever cheaper goals. An error is the last item; without one, the last is the cheapest of all.
    pub fn minimising(&self) -> impl Iterator<Item = Result<(S, C), ChoiceError>> {
        self.improving(Aim::Least)
    }

    /// Goals of ever greater gain, as [`minimising`](Self::minimising) gives cheaper ones.
    pub fn maximising(&self) -> impl Iterator<Item = Result<(S, C), ChoiceError>> {
        self.improving(Aim::Most)
    }

    fn improving(&self, aim: Aim) -> impl Iterator<Item = Result<(S, C), ChoiceError>> {
        let mut walk = StepWalk::below(self.start.clone(), Reach::Goals);
        let mut meter = self.budget.meter();
        improvements(aim, move |listener| walk.next(self, listener, &mut meter, 0))
    }
}
