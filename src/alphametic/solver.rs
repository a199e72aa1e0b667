//! Solving and counting, by whichever tuned search suits the puzzle.

use super::expression::{Comparison, Relation};
use super::form::{Linear, Step};
use super::halt::{Halt, SolveError};
use super::sum::{self, HEAVIEST, Term};
use super::{Puzzle, Solution, general};
use crate::Budget;
use crate::budget::Meter;
use num_traits::ToPrimitive;

/// The fast way to solve. See the [module's example](super).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    budget: Budget,
}

/// Each method gives a [`SolveError`] if the budget runs out or a number grows too large to calculate.
impl Solver {
    /// A solver with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits each call.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget }
    }

    /// Appends a puzzle's solutions, up to a limit, always in the same order. After an error, those
    /// found so far have been appended.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        solutions: &mut Vec<Solution>,
    ) -> Result<(), SolveError> {
        search(puzzle, limit, &mut self.budget.meter(), Some(solutions)).map(drop)
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<u64, SolveError> {
        search(puzzle, limit, &mut self.budget.meter(), None)
    }
}

/// Counts solutions up to a limit, and appends them to `solutions` if it is given.
pub(super) fn search(
    puzzle: &Puzzle,
    limit: u64,
    meter: &mut Meter,
    mut solutions: Option<&mut Vec<Solution>>,
) -> Result<u64, SolveError> {
    if limit == 0 || puzzle.letters().len() > puzzle.base().into() {
        return Ok(0);
    }
    let steps =
        |comparison: &Comparison| meter.poll(|| 0).map(|()| comparison.steps(puzzle.base()));
    let forms = puzzle.comparisons.iter().map(steps).collect::<Result<Vec<_>, _>>()?;
    let (mut found, all_digits) = (0, puzzle.rules.all_digits());
    let mut visit = |digits: &[u8]| {
        if let Some(solutions) = &mut solutions {
            solutions.push(Solution(digits.to_vec()));
        }
        found += 1;
        if found < limit { Ok(()) } else { Err(Halt::Enough) }
    };
    let ended = match as_sum(puzzle, &forms) {
        Some((terms, constant)) => sum::search(&terms, constant, all_digits, meter, &mut visit),
        None => general::search(puzzle, &forms, meter, &mut visit),
    };
    if let Err(Halt::Failed(error)) = ended { Err(error) } else { Ok(found) }
}

/// The terms and the constant, if the puzzle is one linear equation with no wildcards and no huge weights.
fn as_sum(puzzle: &Puzzle, forms: &[Vec<Step<Linear>>]) -> Option<(Vec<Term>, i64)> {
    (puzzle.domains.len() == puzzle.letters().len()).then_some(())?;
    let [steps] = forms else { return None };
    let [Step::Push(linear)] = &steps[..] else { return None };
    let mut terms: Vec<_> = puzzle
        .domains
        .iter()
        .enumerate()
        .map(|(letter, &domain)| Term { weight: 0, domain, letter })
        .collect();
    let constant = linear.constant.to_i64()?;
    let mut size = constant.checked_abs()?;
    for (letter, weight) in linear.terms() {
        terms[letter].weight = weight.to_i64()?;
        size = size.checked_add(terms[letter].weight.checked_abs()?)?;
    }
    terms.sort_unstable_by_key(|term| -term.weight.abs());
    let suits =
        puzzle.comparisons[0].relation == Relation::EQUAL && size <= HEAVIEST && !terms.is_empty();
    suits.then_some((terms, constant))
}
