//! The questions that a setter asks of a puzzle. Each is one or more searches of its [`Board`].

mod advice;
mod parts;

pub use advice::Suggestion;
pub use parts::{Diagnosis, Part};

use super::{Board, Clue, Square, Variant};
use crate::budget::Meter;
use crate::constraint::{self, Effort, Method, Var};
use crate::opaque::opaque;
use crate::sudoku::{Grid, RateError, Solver};
use crate::{Budget, Stop};
use std::sync::Arc;

/// What a variant turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It has no solution.
    None,
    /// It has exactly this solution.
    Unique(Square),
    /// It has more than one.
    Multiple,
}

type Rule = Arc<dyn Fn(&mut Board) + Send + Sync>;

/// Solves variants, and helps to set them. For a classic puzzle, pass `&Variant::from(&grid)`.
///
/// Each method works on the calling thread, and returns the [`Stop`] as its error if the budget runs out.
#[derive(Clone, Default)]
#[must_use]
pub struct Workbench {
    budget: Budget,
    method: Option<Method>,
    rules: Vec<Rule>,
}

opaque!([] Workbench);

impl Workbench {
    /// A workbench with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits each call. Its nodes are guesses, for each of the searches that a call makes.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Searches by this method. The default is [`Method::Adaptive`], or for a classic puzzle its own [`Solver`].
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Adds a rule of your own to every puzzle. Like those of Sudoku itself, it is never blamed or found spare.
    ///
    /// ```
    /// use quandary::sudoku::Cell;
    /// use quandary::sudoku::variant::{Variant, Workbench};
    ///
    /// let (a, b): (Cell, Cell) = ("r1c1".parse()?, "r4c4".parse()?);
    /// let bench = Workbench::new().rule(move |board| board.relate(a, b, |x, y| x * y == 16));
    /// assert_eq!(bench.count(&Variant::new(4)?, 1000)?, 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A search panics if the rule leaves the model with a variable of another one, or a row of the wrong length.
    pub fn rule(mut self, state: impl Fn(&mut Board) + Send + Sync + 'static) -> Self {
        self.rules.push(Arc::new(state));
        self
    }

    /// Solves a puzzle, and proves the solution unique.
    pub fn solve(&self, puzzle: &Variant) -> Result<Answer, Stop> {
        if let Some(grid) = self.as_classic(puzzle) {
            return Ok(match Solver::new().budget(self.budget.clone()).solve(&grid)? {
                crate::sudoku::Answer::None => Answer::None,
                crate::sudoku::Answer::Unique(solution) => Answer::Unique(Square::from(&solution)),
                crate::sudoku::Answer::Multiple => Answer::Multiple,
            });
        }
        self.solutions(puzzle)?.answer()
    }

    /// The same, for work that needs exactly one solution.
    pub(in crate::sudoku) fn only_solution(
        &self,
        puzzle: &Variant,
    ) -> Result<Result<Square, RateError>, Stop> {
        Ok(match self.solve(puzzle)? {
            Answer::Unique(solution) => Ok(solution),
            Answer::None => Err(RateError::NoSolution),
            Answer::Multiple => Err(RateError::Multiple),
        })
    }

    /// Every solution, one at a time.
    pub fn solutions(&self, puzzle: &Variant) -> Result<Solutions, Stop> {
        self.search(puzzle, &Vec::from_iter(&puzzle.clues))
    }

    /// The number of solutions, or `limit` if there are at least that many.
    pub fn count(&self, puzzle: &Variant, limit: u64) -> Result<u64, Stop> {
        match self.as_classic(puzzle) {
            Some(grid) => Solver::new().budget(self.budget.clone()).count(&grid, limit),
            None => self.solutions(puzzle)?.solver.count_up_to(limit, &self.budget),
        }
    }

    /// The same workbench with its clock running, for a call that makes many searches.
    fn started(&self) -> Self {
        Self { budget: self.budget.started(), ..self.clone() }
    }

    fn as_classic(&self, puzzle: &Variant) -> Option<Grid> {
        (self.rules.is_empty() && self.method.is_none()).then(|| puzzle.to_grid())?
    }

    /// The search of a puzzle with only some of its clues in force.
    fn search(&self, puzzle: &Variant, clues: &[&Clue]) -> Result<Solutions, Stop> {
        self.budget.check()?;
        let meter = Some(self.budget.meter());
        let mut board = Board::new(puzzle, clues);
        self.rules.iter().for_each(|state| state(&mut board));
        let (model, digits) = board.finish();
        let solver = match constraint::Solver::new(&model, self.method.unwrap_or(Method::Adaptive))
        {
            Ok(solver) => solver,
            Err(
                fault @ (constraint::ModelError::ForeignVariable
                | constraint::ModelError::RowLength { .. }),
            ) => {
                panic!("a rule is faulty: {fault}")
            }
            Err(_) => return Err(Stop::Memory),
        };
        Ok(Solutions { solver, digits, givens: puzzle.givens.clone(), meter })
    }
}

/// The solutions of a puzzle, all under one budget. If that runs out, the last item says so.
pub struct Solutions {
    solver: constraint::Solver,
    /// By cell.
    digits: Vec<Var>,
    givens: Square,
    meter: Option<Meter>,
}

opaque!([] Solutions);

impl Solutions {
    /// Whether there is none left, one or more.
    pub fn answer(&mut self) -> Result<Answer, Stop> {
        Ok(match self.next().transpose()? {
            None => Answer::None,
            Some(first) => {
                self.next().transpose()?.map_or(Answer::Unique(first), |_| Answer::Multiple)
            }
        })
    }

    /// The work done so far.
    pub fn effort(&self) -> Effort {
        self.solver.effort()
    }
}

impl Iterator for Solutions {
    type Item = Result<Square, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.solver.advance(self.meter.as_mut()?);
        if found != Ok(true) {
            self.meter = None;
            return found.err().map(Err);
        }
        let solution = self.solver.latest();
        Some(Ok(self.givens.holding(self.digits.iter().map(|&digit| solution[digit] as u8))))
    }
}
