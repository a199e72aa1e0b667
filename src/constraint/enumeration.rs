//! A model as a search with no inference: give each variable each value in turn, and check a
//! constraint once all its variables have one.

use super::check::is_met;
use super::model::MOST_LISTED;
use super::{Model, ModelError};
use crate::search::Space;

#[derive(Clone)]
pub(super) struct Enumeration {
    model: Model,
    /// By the number of variables that have values: the constraints that can first be checked then.
    due: Vec<Vec<usize>>,
}

impl Enumeration {
    pub fn new(model: &Model) -> Result<Self, ModelError> {
        model.fault.map_or(Ok(()), Err)?;
        if model.domains.iter().any(|domain| domain.size() > MOST_LISTED) {
            return Err(ModelError::TooManyValues);
        }
        let mut due = vec![Vec::new(); model.domains.len() + 1];
        for (number, constraint) in model.constraints.iter().enumerate() {
            let (lits, sums) = constraint.rule.scope();
            let in_lits = lits.iter().chain(&constraint.conditions).map(|lit| lit.var);
            let in_sums = sums.iter().flat_map(|sum| &sum.terms).map(|term| term.1.var());
            due[in_lits.chain(in_sums).max().map_or(0, |last| last.index() + 1)].push(number);
        }
        Ok(Self { model: model.clone(), due })
    }

    fn passes(&self, values: &[i64]) -> bool {
        self.due[values.len()].iter().all(|&number| is_met(&self.model.constraints[number], values))
    }
}

impl Space for Enumeration {
    /// The values of the first few variables, or `None` at a start that fails its checks.
    type State = Option<Vec<i64>>;
    type Move = i64;

    fn start(&self) -> Self::State {
        self.passes(&[]).then(Vec::new)
    }

    fn moves(&self, values: &Self::State, moves: &mut Vec<i64>) {
        if let Some(domain) = values.as_ref().and_then(|it| self.model.domains.get(it.len())) {
            moves.extend(domain.values());
        }
    }

    fn apply(&self, values: &Self::State, &next: &i64) -> Option<Self::State> {
        let values = [values.as_deref()?, &[next]].concat();
        self.passes(&values).then_some(Some(values))
    }

    fn is_goal(&self, values: &Self::State) -> bool {
        values.as_ref().is_some_and(|values| values.len() == self.model.domains.len())
    }

    fn heap_bytes(&self, values: &Self::State) -> usize {
        values.as_deref().map_or(0, size_of_val)
    }
}
