//! A puzzle that someone is playing.

use super::shape::{DigitSet, digits};
use super::variant::{Variant, Workbench};
use super::{Cell, Digit, Lesson, RateError, Step, Tutor};
use crate::Budget;

/// A puzzle, with a player's digits and pencilmarks. For undo, keep clones.
///
/// ```
/// use quandary::sudoku::{Digit, Game, Tutor};
///
/// let mut game = Game::new("1... ..2. .3.. ...4".parse()?);
/// game.enter("r1c2".parse()?, Digit::new(1));
/// assert_eq!(game.conflicts(), ["r1c1".parse()?, "r1c2".parse()?]);
/// game.enter("r1c2".parse()?, None);
/// while let Some((before, step)) = game.hint(&Tutor::new())? {
///     game.take(&before, &step);
/// }
/// assert!(game.is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    puzzle: Variant,
    /// The groups of cells in which no digit may repeat.
    groups: Vec<Vec<Cell>>,
    /// By cell, with the givens, and 0 for a blank.
    values: Vec<u8>,
    marks: Vec<DigitSet>,
}

impl Game {
    /// A game in which nothing has been entered.
    pub fn new(puzzle: Variant) -> Self {
        let values = puzzle.givens().values().to_vec();
        Self { groups: puzzle.groups(puzzle.clues()), marks: vec![0; values.len()], values, puzzle }
    }

    /// The puzzle as it was set.
    pub fn puzzle(&self) -> &Variant {
        &self.puzzle
    }

    /// A cell's digit, given or entered.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values[self.index(cell)?])
    }

    /// The player's pencilmarks in a cell.
    pub fn marks(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        digits(self.index(cell).map_or(0, |index| self.marks[index]))
    }

    /// Fills or blanks a cell, which loses its marks. The digit leaves the marks of the cells that it cannot repeat in.
    /// It does nothing to a given, or with a cell or a digit that is too large.
    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) {
        let Some(index) = self.open(cell, digit) else { return };
        (self.values[index], self.marks[index]) = (digit.map_or(0, Digit::get), 0);
        for peer in Vec::from_iter(self.peers(cell)) {
            digit.into_iter().for_each(|digit| self.mark(peer, digit, false));
        }
    }

    /// Pencils a digit into a blank cell, or rubs it out.
    pub fn mark(&mut self, cell: Cell, digit: Digit, is_marked: bool) {
        if let Some(index) = self.open(cell, Some(digit)).filter(|&it| self.values[it] == 0) {
            self.marks[index] &= !digit.bit();
            self.marks[index] |= if is_marked { digit.bit() } else { 0 };
        }
    }

    /// Gives each blank cell that has no marks every digit that would not repeat there.
    pub fn fill_marks(&mut self) {
        for (index, cell) in self.puzzle.givens().cells().enumerate() {
            if self.values[index] == 0 && self.marks[index] == 0 {
                let seen = self.peers(cell).filter_map(|peer| self.get(peer));
                self.marks[index] = seen.fold(self.puzzle.allowed(cell), |set, it| set & !it.bit());
            }
        }
    }

    /// The cells, in reading order, whose digits plainly break a rule: they repeat, or fill a clue and do not keep it.
    pub fn conflicts(&self) -> Vec<Cell> {
        let is_wrong = |&cell: &Cell| {
            self.get(cell).is_some_and(|digit| {
                self.puzzle.allowed(cell) & digit.bit() == 0
                    || self.peers(cell).any(|peer| self.get(peer) == Some(digit))
            })
        };
        let mut cells = self.puzzle.cells_of_broken_clues(&self.values);
        cells.extend(self.puzzle.givens().cells().filter(is_wrong));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Whether the grid is full, and keeps every rule.
    pub fn is_solved(&self) -> bool {
        self.puzzle.is_solution(&self.values)
    }

    /// The cells whose digits are not those of the solution.
    ///
    /// # Errors
    /// Unless the puzzle has exactly one solution, and it is found within the budget.
    pub fn mistakes(&self, budget: &Budget) -> Result<Vec<Cell>, RateError> {
        let solution = Workbench::new().budget(budget.clone()).only_solution(&self.puzzle)??;
        let is_wrong =
            |&cell: &Cell| self.get(cell).is_some_and(|it| solution.get(cell) != Some(it));
        Ok(solution.cells().filter(is_wrong).collect())
    }

    /// The next step that the player has not taken, and the lesson as it stands before that. It is `None` if the grid
    /// is full. Marks are never trusted, since a player may note only some candidates: they serve only to pass over
    /// a step whose victims are already rubbed out.
    ///
    /// # Errors
    /// As for [`Tutor::explain`]. After a [mistake](Self::mistakes) there is no solution.
    pub fn hint(&self, tutor: &Tutor) -> Result<Option<(Lesson, Step)>, RateError> {
        let mut position = self.puzzle.clone();
        for cell in self.puzzle.givens().cells().filter(|&cell| self.get(cell).is_some()) {
            position.set(cell, self.get(cell));
        }
        let is_gone = |&(cell, digit): &(Cell, Digit)| {
            self.marks(cell).next().is_some() && self.marks(cell).all(|mark| mark != digit)
        };
        let mut lesson = tutor.explain(&position)?;
        loop {
            let before = lesson.clone();
            match lesson.next().transpose()? {
                Some(step)
                    if step.placements().is_empty() && step.eliminations().iter().all(is_gone) => {}
                step => return Ok(step.map(|step| (before, step))),
            }
        }
    }

    /// Takes a [hint](Self::hint). A cell that it would leave with no marks gets the lesson's candidates.
    pub fn take(&mut self, before: &Lesson, step: &Step) {
        step.placements().iter().for_each(|&(cell, digit)| self.enter(cell, Some(digit)));
        step.eliminations().iter().for_each(|&(cell, digit)| self.mark(cell, digit, false));
        for &(cell, _) in step.eliminations() {
            if self.marks(cell).next().is_none() {
                let left = before
                    .candidates(cell)
                    .filter(|&it| !step.eliminations().contains(&(cell, it)));
                left.for_each(|digit| self.mark(cell, digit, true));
            }
        }
    }

    fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let groups = self.groups.iter().filter(move |group| group.contains(&cell));
        groups.flatten().copied().filter(move |&peer| peer != cell)
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let size = self.puzzle.size();
        (cell.row().max(cell.column()) < size).then(|| cell.row() * size + cell.column())
    }

    /// The index of a cell that is not a given, if a digit fits the grid.
    fn open(&self, cell: Cell, digit: Option<Digit>) -> Option<usize> {
        let fits = digit.is_none_or(|digit| usize::from(digit.get()) <= self.puzzle.size());
        self.index(cell).filter(|_| fits && self.puzzle.givens().get(cell).is_none())
    }
}
