//! A program's first result under a strategy, without the layers of a search around it.

use super::{Backtrack, ChoiceError, Choices, Chooser, Stage, Steps};
use crate::Budget;
use crate::search::{GaveUp, Measure, Outcome, Search, Space, Strategy};

/// The path that a search found, if it found one.
fn found<T>(outcome: Outcome<T>) -> Result<Option<T>, ChoiceError> {
    outcome.into_result().map_err(|gave_up| match gave_up {
        GaveUp::Paused(stop) => ChoiceError::Stopped(stop),
        GaveUp::Incomplete => ChoiceError::Incomplete,
    })
}

fn first_with_cost<T: Clone, C: Measure>(
    space: impl Space<C, State = Stage<T, C>>,
    strategy: Strategy,
    budget: &Budget,
) -> Result<Option<(T, C)>, ChoiceError> {
    let Some(path) = found(Search::graph(&space, strategy).run(budget))? else {
        return Ok(None);
    };
    // A path's own cost stops at the top of the type, under strategies that do not look at it.
    let mut costs = path.states().iter().zip(path.moves()).map(|(from, to)| space.cost(from, to));
    let result = path.end().result().transpose()?;
    Ok(result.zip(Some(costs.try_fold(C::ZERO, C::plus).ok_or(ChoiceError::Overflow)?)))
}

impl<T: Clone, F: Fn(&mut Chooser) -> Result<T, Backtrack>> Choices<F> {
    /// The first result that a strategy finds, or `None` if there is proved to be none.
    pub fn first_by(&self, strategy: Strategy) -> Result<Option<T>, ChoiceError> {
        let path = found(Search::tree(self, strategy).run(&self.budget))?;
        path.and_then(|path| path.into_end().result()).transpose()
    }
}

impl<T: Clone, C: Measure, F: Fn(&mut Chooser<C>) -> Result<T, Backtrack>> Choices<F, C> {
    /// The first result that a strategy finds, with its cost. States with equal keys are merged.
    pub fn first_by(&self, strategy: Strategy) -> Result<Option<(T, C)>, ChoiceError> {
        first_with_cost(self, strategy, &self.budget)
    }
}

impl<S: Clone, G: Fn(&S) -> bool, F: Fn(&S, &mut Chooser) -> Result<S, Backtrack>> Steps<S, G, F> {
    /// The first goal that a strategy finds, or `None` if there is proved to be none.
    pub fn first_by(&self, strategy: Strategy) -> Result<Option<S>, ChoiceError> {
        let path = found(Search::tree(self, strategy).run(&self.budget))?;
        path.and_then(|path| path.end().result()).transpose()
    }
}

impl<S: Clone, G, F, C: Measure> Steps<S, G, F, C>
where
    G: Fn(&S) -> bool,
    F: Fn(&S, &mut Chooser<C>) -> Result<S, Backtrack>,
{
    /// The first goal that a strategy finds, with its cost. States with equal keys are merged.
    pub fn first_by(&self, strategy: Strategy) -> Result<Option<(S, C)>, ChoiceError> {
        first_with_cost(self, strategy, &self.budget)
    }
}
