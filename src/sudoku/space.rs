//! Sudoku as a search: choose an unfilled cell, and try its candidates.

use super::propagate::Rules;
use super::shape::{DigitSet, digits};
use super::{Cell, Digit, Grid};
use crate::search::{Cost, Space};

/// A puzzle of any size as a [`Space`]. This is the plain statement that the tuned engine is
/// tested against.
///
/// ```
/// use quandary::Budget;
/// use quandary::search::{Search, Strategy};
/// use quandary::sudoku::{Grid, Sudoku};
///
/// let puzzle: Grid = "1...  ..2.  .3..  ...4".parse()?;
/// let sudoku = Sudoku::new(&puzzle);
/// let found = Search::tree(&sudoku, Strategy::DepthFirst).run(&Budget::unlimited());
/// let path = found.into_result()?.expect("it has a solution");
/// assert_eq!(sudoku.grid(path.end()).to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku {
    puzzle: Grid,
    rules: Rules,
}

/// The digits that each cell may still hold. A cell with one is filled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates(pub(super) Box<[DigitSet]>);

impl Sudoku {
    /// The search for this puzzle's solutions.
    pub fn new(puzzle: &Grid) -> Self {
        Self { puzzle: puzzle.clone(), rules: Rules::new(puzzle.shape()) }
    }

    /// The cells that a state has filled.
    pub fn grid(&self, state: &Candidates) -> Grid {
        let shape = self.puzzle.shape();
        let mut grid = Grid::empty(shape).with_alphabet(self.puzzle.alphabet());
        for (cell, &set) in shape.cells().zip(&state.0).filter(|(_, set)| set.is_power_of_two()) {
            grid.set(cell, digits(set).next());
        }
        grid
    }
}

impl Space for Sudoku {
    type State = Candidates;
    type Move = (Cell, Digit);

    /// What the givens leave. If they contradict each other, no cell has any candidate.
    fn start(&self) -> Candidates {
        let cells = 0..self.puzzle.shape().area();
        let mut sets: Box<[_]> = cells.clone().map(|cell| self.puzzle.allowed(cell)).collect();
        if self.rules.propagate(&mut sets, cells).is_none() {
            sets.fill(0);
        }
        Candidates(sets)
    }

    /// The candidates of the unfilled cell that has the fewest. Of several such cells, the one
    /// whose filling tells the most.
    fn moves(&self, Candidates(sets): &Candidates, moves: &mut Vec<(Cell, Digit)>) {
        let choices = |cell: usize| sets[cell].count_ones();
        let unfilled = (0..sets.len()).filter(|&cell| choices(cell) > 1);
        let fewest = unfilled.clone().map(choices).min();
        let tied = unfilled.filter(|&cell| Some(choices(cell)) == fewest);
        if let Some(cell) = tied.max_by_key(|&cell| self.rules.influence(sets, cell)) {
            moves.extend(digits(sets[cell]).map(|digit| (self.puzzle.shape().cell(cell), digit)));
        }
    }

    fn apply(&self, state: &Candidates, &(cell, digit): &(Cell, Digit)) -> Option<Candidates> {
        let (Candidates(mut sets), cell) = (state.clone(), self.puzzle.shape().index(cell));
        *sets.get_mut(cell)? &= digit.bit();
        self.rules.propagate(&mut sets, [cell])?;
        Some(Candidates(sets))
    }

    fn is_goal(&self, Candidates(sets): &Candidates) -> bool {
        sets.iter().all(|set| set.is_power_of_two())
    }

    /// The unfilled cells. One move can fill many, so this guides best-first search but is no
    /// lower bound.
    fn estimate(&self, Candidates(sets): &Candidates) -> Cost {
        sets.iter().filter(|set| !set.is_power_of_two()).count() as Cost
    }

    fn heap_bytes(&self, Candidates(sets): &Candidates) -> usize {
        size_of_val(&**sets)
    }
}
