//! Telling a setter what is wrong with a puzzle.

use super::lanes::{Goal, Question};
use super::learn::{self, Learning};
use super::solver::search_one;
use super::{Cell, Digit, Grid, Solver, Unit};
use crate::Stop;
use crate::budget::Meter;

/// The first thing that a setter needs to know about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Diagnosis {
    /// Some givens repeat a digit in a unit.
    Clashes(Vec<Clash>),
    /// No two givens clash, and yet there is no solution.
    #[non_exhaustive]
    Unsolvable {
        /// Each given whose removal alone would allow a solution.
        suspects: Vec<Cell>,
        /// If the givens alone have a solution, the pencilmarks are at fault. These are then the
        /// digits of one such solution that are missing from the pencilmarks, and `suspects` is
        /// empty.
        erased: Vec<(Cell, Digit)>,
        /// Whether the givens alone have exactly one solution, so that those digits are certain.
        givens_are_proper: bool,
    },
    /// There is more than one solution.
    #[non_exhaustive]
    Multiple {
        /// Two of them, the same two at every vector level.
        solutions: [Grid; 2],
        /// The cells in which those differ.
        differences: Vec<Cell>,
    },
    /// There is exactly one solution.
    #[non_exhaustive]
    Unique {
        /// That solution.
        solution: Grid,
        /// The givens of which any one could go and leave it unique. None, if the puzzle is minimal.
        redundant: Vec<Cell>,
    },
}

/// Two givens with the same digit in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Clash {
    /// The digit.
    pub digit: Digit,
    /// The two cells, in reading order.
    pub cells: [Cell; 2],
    /// The unit. If they share a line and a box, it is the line.
    pub unit: Unit,
}

impl Solver {
    /// Diagnoses a puzzle.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn check(&self, puzzle: &Grid) -> Result<Diagnosis, Stop> {
        let clashes = clashes(puzzle);
        if !clashes.is_empty() {
            return Ok(Diagnosis::Clashes(clashes));
        }
        let meter = &mut self.budget.meter();
        let mut solutions = self.first_two(puzzle, meter)?.into_iter();
        let Some(solution) = solutions.next() else {
            return self.diagnose_unsolvable(puzzle, meter);
        };
        Ok(match solutions.next() {
            None => Diagnosis::Unique { solution, redundant: self.redundant(puzzle, meter)? },
            Some(second) => {
                let differs = |&cell: &Cell| solution.get(cell) != second.get(cell);
                let differences = puzzle.shape().cells().filter(differs).collect();
                Diagnosis::Multiple { solutions: [solution, second], differences }
            }
        })
    }

    fn diagnose_unsolvable(&self, puzzle: &Grid, meter: &mut Meter) -> Result<Diagnosis, Stop> {
        let givens = puzzle.without_marks();
        let solutions =
            if puzzle.is_pencilled() { self.first_two(&givens, meter)? } else { Vec::new() };
        let Some(solution) = solutions.first() else {
            let suspects = self.removable(puzzle, 1, meter)?;
            return Ok(Diagnosis::Unsolvable {
                suspects,
                erased: Vec::new(),
                givens_are_proper: false,
            });
        };
        let is_erased =
            |&(cell, digit): &(Cell, Digit)| puzzle.marks(cell).all(|mark| mark != digit);
        Ok(Diagnosis::Unsolvable {
            suspects: Vec::new(),
            erased: solution.givens().filter(is_erased).collect(),
            givens_are_proper: solutions.len() == 1,
        })
    }

    /// Up to two solutions, which do not depend on the vector level or on how the learning search is tuned.
    fn first_two(&self, puzzle: &Grid, meter: &mut Meter) -> Result<Vec<Grid>, Stop> {
        if !learn::pays(puzzle) {
            return (1..=2)
                .map_while(|n| self.nth_solution(puzzle, n, meter).transpose())
                .collect();
        }
        match search_one(puzzle, 2, meter)? {
            (2, _) => Learning::first_two(puzzle, meter),
            (_, solution) => Ok(Vec::from_iter(solution)),
        }
    }

    /// The givens that a puzzle with one solution could do without.
    fn redundant(&self, puzzle: &Grid, meter: &mut Meter) -> Result<Vec<Cell>, Stop> {
        if !learn::pays(puzzle) || puzzle.has_marks() {
            return self.removable(puzzle, 2, meter);
        }
        // Any second solution differs at the given, so the first need not be found again.
        let mut redundant = Vec::new();
        for (cell, digit) in puzzle.givens() {
            let known = Some((puzzle.shape().index(cell), digit.bit().ilog2() as usize));
            let (others, _) = Question { grid: &without(puzzle, cell), known }.as_grid();
            redundant.extend((search_one(&others, 1, meter)?.0 == 0).then_some(cell));
        }
        Ok(redundant)
    }

    fn nth_solution(&self, puzzle: &Grid, n: u64, meter: &mut Meter) -> Result<Option<Grid>, Stop> {
        let (goal, mut nth) = (Goal { limit: n, in_order: true }, None);
        self.search(std::slice::from_ref(puzzle), goal, meter, |found, last| {
            nth = last.filter(|_| found == n);
        })?;
        Ok(nth)
    }

    /// Each given whose removal makes the number of solutions, capped at `limit`, exactly 1. So a
    /// limit of 1 asks for any solution, and a limit of 2 for a unique one.
    fn removable(&self, puzzle: &Grid, limit: u64, meter: &mut Meter) -> Result<Vec<Cell>, Stop> {
        let smaller = Vec::from_iter(puzzle.givens().map(|(cell, _)| without(puzzle, cell)));
        let (mut cells, mut removable) = (puzzle.givens().map(|(cell, _)| cell), Vec::new());
        self.search(&smaller, Goal { limit, in_order: false }, meter, |found, _| {
            removable.extend(cells.next().filter(|_| found == 1));
        })?;
        Ok(removable)
    }
}

fn without(puzzle: &Grid, given: Cell) -> Grid {
    let mut smaller = puzzle.clone();
    smaller.set(given, None);
    smaller
}

fn clashes(puzzle: &Grid) -> Vec<Clash> {
    let givens: Vec<_> = puzzle.givens().collect();
    let units = |cell| puzzle.shape().units_of(cell);
    let mut clashes = Vec::new();
    for (index, &(first, digit)) in givens.iter().enumerate() {
        for &(second, _) in givens[index + 1..].iter().filter(|given| given.1 == digit) {
            let shared = units(first).into_iter().find(|unit| units(second).contains(unit));
            clashes.extend(shared.map(|unit| Clash { digit, cells: [first, second], unit }));
        }
    }
    clashes
}
