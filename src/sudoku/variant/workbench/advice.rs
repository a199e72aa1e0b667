//! For a puzzle with several solutions: what can still go where, and which given to add next.

use super::Workbench;
use crate::Stop;
use crate::sudoku::variant::Variant;
use crate::sudoku::{Cell, Digit};

/// A given that could be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Suggestion {
    /// Where.
    pub cell: Cell,
    /// Which digit.
    pub digit: Digit,
    /// The solutions that would be left: at least 1, and at most the limit.
    pub count: u64,
}

impl Workbench {
    /// For each cell, row by row, the digits that it holds in some solution. With no solution, all are empty.
    pub fn candidates(&self, puzzle: &Variant) -> Result<Vec<Vec<Digit>>, Stop> {
        let bench = self.started();
        let mut search = bench.solutions(puzzle)?;
        let values = search.solver.possible(&search.digits, &bench.budget)?;
        Ok(values
            .iter()
            .map(|values| values.iter().filter_map(|&it| Digit::new(it as u8)).collect())
            .collect())
    }

    /// Up to `number` givens that would each leave fewest solutions, best first and then in reading order. None is
    /// counted past `limit`. A cell that is the same in every solution is never suggested, so a puzzle with one
    /// solution or none gets no suggestions.
    pub fn suggest(
        &self,
        puzzle: &Variant,
        number: usize,
        limit: u64,
    ) -> Result<Vec<Suggestion>, Stop> {
        let (bench, mut open) = (self.started(), Vec::new());
        for (cell, digits) in
            puzzle.givens.cells().zip(bench.candidates(puzzle)?).filter(|it| it.1.len() > 1)
        {
            open.extend(digits.into_iter().map(|digit| Suggestion { cell, digit, count: 0 }));
        }
        // The counts are taken up to ever higher caps, until enough of them fall short of one.
        let (mut best, mut cap, limit) = (Vec::new(), 0, limit.max(1));
        while best.len() < number && !open.is_empty() && cap < limit {
            cap = cap.saturating_mul(8).max(8).min(limit);
            bench.count_each(puzzle, &mut open, cap)?;
            best.extend(open.extract_if(.., |it| it.count < cap));
        }
        best.sort_by_key(|it| it.count);
        Ok(best.into_iter().chain(open).take(number).collect())
    }

    fn count_each(
        &self,
        puzzle: &Variant,
        givens: &mut [Suggestion],
        cap: u64,
    ) -> Result<(), Stop> {
        let mut search =
            self.as_classic(puzzle).is_none().then(|| self.solutions(puzzle)).transpose()?;
        for Suggestion { cell, digit, count } in givens {
            *count = if let Some(search) = &mut search {
                let given = search.digits[puzzle.givens.index(*cell)].is(digit.get().into());
                search.solver.assume([given]).expect("the variable is the model's");
                search.solver.count_up_to(cap, &self.budget)?
            } else {
                let mut fuller = puzzle.clone();
                fuller.set(*cell, Some(*digit));
                self.count(&fuller, cap)?
            };
        }
        Ok(())
    }
}
