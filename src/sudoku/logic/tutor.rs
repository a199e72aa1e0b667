//! Explaining and rating a puzzle, classic or variant.

use super::board::Board;
use super::open_moves::open_moves;
use super::{Difficulty, Grade, Ladder, Lesson, Rating, Steps};
use crate::sudoku::variant::{Variant, Workbench};
use crate::sudoku::{Answer, Grid, Solver};
use crate::{Budget, Stop};

/// Why a puzzle was not explained or rated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RateError {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has more than one.
    #[error("the puzzle has more than one solution")]
    Multiple,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Solves any puzzle as a person would. For a classic one, pass `&Variant::from(&grid)`. A budget's nodes are steps.
///
/// Each method fails unless the puzzle has exactly one solution, and if the budget runs out.
///
/// ```
/// use quandary::sudoku::variant::{Generator, Style};
/// use quandary::sudoku::{Technique, Tutor};
///
/// let killer = Generator::new(Style::Killer).size(6).seed(1).puzzle(0)?;
/// for step in Tutor::new().explain(&killer)? {
///     println!("{}", step?);
/// }
/// assert!(Tutor::new().rate(&killer)?.uses(Technique::CageCombinations));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tutor {
    ladder: Ladder,
    budget: Budget,
}

impl Default for Tutor {
    fn default() -> Self {
        Self { ladder: Ladder { is_human: false, nests: true }, budget: Budget::unlimited() }
    }
}

impl Tutor {
    /// A tutor whose steps are those by which Sukaku Explainer rates a puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to prefer the patterns that people learn by name to any forcing chain. For a variant it always does.
    pub fn human(self, is_human: bool) -> Self {
        Self { ladder: Ladder { is_human, ..self.ladder }, ..self }
    }

    /// Whether to look for chains within chains. Without them the hardest steps are trials, and far quicker.
    pub fn nesting(self, nests: bool) -> Self {
        Self { ladder: Ladder { nests, ..self.ladder }, ..self }
    }

    /// Limits each call.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The steps that solve a puzzle, each the easiest available. Pencilmarks are respected.
    pub fn explain(&self, puzzle: &Variant) -> Result<Lesson, RateError> {
        let (board, solution) = self.start(puzzle)?;
        Ok(Lesson::new(puzzle.clone(), board, solution, self.ladder, self.budget.meter()))
    }

    /// How hard the hardest of the steps is.
    pub fn rate(&self, puzzle: &Variant) -> Result<Grade, RateError> {
        self.grade(self.start(puzzle)?, Rating::MAX)
    }

    /// The same for a classic puzzle, which spares making a [`Variant`] of it.
    pub fn rate_grid(&self, puzzle: &Grid) -> Result<Grade, RateError> {
        self.grade(self.start_classic(puzzle)?, Rating::MAX)
    }

    /// A finer grade: how many cells a single could fill, on average, at each of the first steps. Of two puzzles
    /// with one rating, that with fewer is the harder.
    pub fn open_moves(&self, puzzle: &Variant) -> Result<f64, RateError> {
        let (board, solution) = self.start(puzzle)?;
        Ok(open_moves(&board, &solution, &mut self.budget.meter())?)
    }

    /// For a puzzle whose solution is known: its rating, as far as a ceiling, and if asked for its open moves.
    #[cfg(feature = "draw")]
    pub(in crate::sudoku) fn assess(
        &self,
        puzzle: &Variant,
        solution: &[u8],
        ceiling: Rating,
        is_fine: bool,
    ) -> Result<(Rating, f64), Stop> {
        let board =
            puzzle.to_grid().map_or_else(|| Board::variant(puzzle), |grid| Board::classic(&grid));
        let meter = &mut self.budget.meter();
        let moves = if is_fine { open_moves(&board, solution, meter)? } else { 0.0 };
        Ok((Grade::of(board, solution, self.ladder, ceiling, meter)?.rating, moves))
    }

    /// A puzzle's board and solution.
    fn start(&self, puzzle: &Variant) -> Result<(Board, Vec<u8>), RateError> {
        if let Some(grid) = puzzle.to_grid() {
            return self.start_classic(&grid);
        }
        let solution = Workbench::new().budget(self.budget.clone()).only_solution(puzzle)??;
        Ok((Board::variant(puzzle), solution.values().into()))
    }

    fn start_classic(&self, puzzle: &Grid) -> Result<(Board, Vec<u8>), RateError> {
        Solver::new().budget(self.budget.clone()).start(puzzle)
    }

    fn grade(
        &self,
        (board, solution): (Board, Vec<u8>),
        ceiling: Rating,
    ) -> Result<Grade, RateError> {
        Ok(Grade::of(board, &solution, self.ladder, ceiling, &mut self.budget.meter())?)
    }
}

/// What a new [`Tutor`] does, for classic puzzles. A budget's nodes are steps.
///
/// ```
/// use quandary::sudoku::{Grid, Solver, Technique};
///
/// let puzzle: Grid = "1... ..2. .3.. ...4".parse()?;
/// let hint = Solver::new().explain(&puzzle)?.next().expect("there are blanks")?;
/// assert_eq!(hint.to_string(), "In box 1, only r1c2 can hold 2. So r1c2 is 2.");
/// assert_eq!(Solver::new().rate(&puzzle)?.technique(), Some(Technique::HiddenSingle));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Solver {
    /// The steps that solve a puzzle, each the easiest available. Pencilmarks are respected.
    ///
    /// # Errors
    /// Unless the puzzle has exactly one solution.
    pub fn explain(&self, puzzle: &Grid) -> Result<Steps, RateError> {
        let ((board, solution), ladder) = (self.start(puzzle)?, self.tutor().ladder);
        Ok(Steps::new(
            puzzle,
            Lesson::new(puzzle.into(), board, solution, ladder, self.budget.meter()),
        ))
    }

    /// How hard the hardest of those steps is.
    ///
    /// # Errors
    /// Unless the puzzle has exactly one solution, and it is reached within the budget.
    pub fn rate(&self, puzzle: &Grid) -> Result<Grade, RateError> {
        self.tutor().rate_grid(puzzle)
    }

    /// The difficulty alone, which is quicker to find than a diabolical puzzle's rating.
    ///
    /// # Errors
    /// As for [`rate`](Self::rate).
    pub fn difficulty(&self, puzzle: &Grid) -> Result<Difficulty, RateError> {
        Ok(self
            .tutor()
            .grade(self.start(puzzle)?, *Difficulty::Hard.ratings().end())?
            .rating
            .difficulty())
    }

    fn tutor(&self) -> Tutor {
        Tutor::new().budget(self.budget.clone())
    }

    fn start(&self, puzzle: &Grid) -> Result<(Board, Vec<u8>), RateError> {
        match self.solve(puzzle)? {
            Answer::Unique(solution) => Ok((Board::classic(puzzle), solution.values().into())),
            Answer::None => Err(RateError::NoSolution),
            Answer::Multiple => Err(RateError::Multiple),
        }
    }
}
