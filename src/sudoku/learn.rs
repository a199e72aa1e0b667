//! A puzzle as a [`Model`], for the learning search: a variable for each cell that the plain rules leave
//! open, and all different in each unit.

use super::geometry::Geometry;
use super::shape::DigitSet;
use super::{Answer, Cell, Digit, Grid, Solver, Sudoku};
use crate::Stop;
use crate::bits::ones;
use crate::budget::Meter;
use crate::constraint::{self, Effort, Method, Model, Solution, Var};
use crate::search::{Space, Zipper};

impl Solver {
    /// What [`solve`](Self::solve) gives, by the learning search whatever the size, and the work that took.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn solve_by_learning(&self, puzzle: &Grid) -> Result<(Answer, Effort), Stop> {
        let mut learning = Learning::new(puzzle);
        let (found, solution) = learning.search(2, &mut self.budget.meter())?;
        Ok((Answer::of(found, solution), learning.solver.effort()))
    }

    /// One solution by the learning search, whatever the size, and the work that took.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn first_by_learning(&self, puzzle: &Grid) -> Result<(Option<Grid>, Effort), Stop> {
        let mut learning = Learning::new(puzzle);
        Ok((learning.search(1, &mut self.budget.meter())?.1, learning.solver.effort()))
    }
}

/// Up to 9×9, the plain search ends before the learning one would have started.
pub(super) fn pays(puzzle: &Grid) -> bool {
    puzzle.shape().size() > 9
}

pub(super) struct Learning {
    /// The cells that are filled before any guess.
    filled: Grid,
    /// By cell: the variable of one that is not. Its values are digits from 0.
    open: Vec<Option<Var>>,
    pub solver: constraint::Solver,
}

impl Learning {
    pub fn new(puzzle: &Grid) -> Self {
        let (sudoku, mut model) = (Sudoku::new(puzzle), Model::new());
        let (start, geometry) = (sudoku.start(), Geometry::of(puzzle.shape()));
        let variable = |&set: &DigitSet| {
            (!set.is_power_of_two())
                .then(|| model.one_of(ones(set.into()).map(|digit| digit as i64)))
        };
        let open = Vec::from_iter(start.0.iter().map(variable));
        for unit in geometry.units() {
            model.all_different(geometry.cells_of(unit).iter().filter_map(|&cell| open[cell]));
        }
        let solver =
            constraint::Solver::new(&model, Method::Learning).expect("a grid is a small model");
        Self { filled: sudoku.grid(&start), open, solver }
    }

    /// Counts solutions up to a limit, and keeps the first.
    pub fn search(&mut self, limit: u64, meter: &mut Meter) -> Result<(u64, Option<Grid>), Stop> {
        let (mut found, mut kept) = (0, None);
        while found < limit && self.solver.advance(meter)? {
            found += 1;
            kept.get_or_insert_with(|| self.grid(&self.solver.latest()));
        }
        Ok((found, kept))
    }

    /// The first two solutions that the plain search would reach. It walks the same tree, and asks the
    /// learning search before it enters any branch that is not known to hold a solution.
    pub fn first_two(puzzle: &Grid, meter: &mut Meter) -> Result<Vec<Grid>, Stop> {
        let (mut learning, sudoku) = (Self::new(puzzle), Sudoku::new(puzzle));
        let (mut zipper, mut known, mut found) = (Zipper::new(&sudoku), None::<Grid>, Vec::new());
        while found.len() < 2 {
            let path = zipper.path();
            let is_below =
                |it: &Grid| path.moves().iter().all(|&(cell, digit)| it.get(cell) == Some(digit));
            if !known.as_ref().is_some_and(is_below) {
                learning.assume(path.moves());
                known = learning.search(1, meter)?.1;
            }
            if known.is_some() && zipper.first_child() {
                continue;
            }
            found.extend(known.take());
            while !zipper.next_sibling() {
                if !zipper.parent() {
                    return Ok(found);
                }
            }
        }
        Ok(found)
    }

    /// The cells that are filled for now, and those that a guess is about.
    #[cfg(feature = "draw")]
    pub fn position(&self) -> (Grid, Vec<Cell>) {
        let (mut grid, mut guessed) = (self.filled.clone(), Vec::new());
        let open = grid.shape().cells().zip(&self.open).filter(|it| it.1.is_some());
        for ((cell, _), (value, is_guessed)) in open.zip(self.solver.glimpse().variables) {
            grid.set(cell, value.and_then(|value| Digit::new(value as u8 + 1)));
            guessed.extend(is_guessed.then_some(cell));
        }
        (grid, guessed)
    }

    fn assume(&mut self, guesses: &[(Cell, Digit)]) {
        let lit = |&(cell, digit): &(Cell, Digit)| {
            Some(self.open[self.filled.shape().index(cell)]?.is(digit.bit().ilog2().into()))
        };
        self.solver.assume(guesses.iter().filter_map(lit)).expect("the variables are the model's");
    }

    fn grid(&self, solution: &Solution) -> Grid {
        let mut grid = self.filled.clone();
        for (value, var) in grid.values_mut().iter_mut().zip(&self.open) {
            *value = var.map_or(*value, |var| solution[var] as u8 + 1);
        }
        grid
    }
}
