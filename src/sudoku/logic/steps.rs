//! Taking the easiest step until the grid is full.

use super::board::{Board, each};
use super::finding::Finding;
use super::{Difficulty, Rating, Technique, techniques};
use crate::Stop;
use crate::budget::Meter;
use crate::sudoku::{Answer, Cell, Digit, Grid, Solver};
use std::fmt;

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

/// Solving as a person would. A budget's nodes are steps.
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
        let solution = self.only_solution(puzzle)?;
        Ok(Steps { board: Board::new(puzzle, true), solution, meter: Some(self.budget.meter()) })
    }

    /// How hard the hardest of those steps is.
    ///
    /// # Errors
    /// Unless the puzzle has exactly one solution, and it is reached within the budget.
    pub fn rate(&self, puzzle: &Grid) -> Result<Grade, RateError> {
        let solution = self.only_solution(puzzle)?;
        Ok(grade(puzzle, &solution, Rating::MAX, &mut self.budget.meter())?)
    }

    /// The difficulty alone, which is quicker to find than a diabolical puzzle's rating.
    ///
    /// # Errors
    /// As for [`rate`](Self::rate).
    pub fn difficulty(&self, puzzle: &Grid) -> Result<Difficulty, RateError> {
        let (solution, ceiling) = (self.only_solution(puzzle)?, *Difficulty::Hard.ratings().end());
        Ok(grade(puzzle, &solution, ceiling, &mut self.budget.meter())?.rating.difficulty())
    }

    fn only_solution(&self, puzzle: &Grid) -> Result<Grid, RateError> {
        match self.solve(puzzle)? {
            Answer::Unique(solution) => Ok(solution),
            Answer::None => Err(RateError::NoSolution),
            Answer::Multiple => Err(RateError::Multiple),
        }
    }
}

/// What it takes to solve a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grade {
    pub(super) rating: Rating,
    pub(super) technique: Option<Technique>,
    /// A bit for each technique.
    pub(super) used: u64,
}

impl Grade {
    /// The hardest step's rating; 0.0 for a grid that is already full.
    pub fn rating(self) -> Rating {
        self.rating
    }

    /// The hardest step's technique.
    pub fn technique(self) -> Option<Technique> {
        self.technique
    }

    /// Whether any step takes this technique.
    pub fn uses(self, technique: Technique) -> bool {
        self.used >> technique as u32 & 1 == 1
    }

    /// Whether a trial was needed, so that the true rating may be higher.
    pub fn is_lower_bound(self) -> bool {
        self.uses(Technique::Trial)
    }
}

/// Grades a puzzle, but stops at a step above the ceiling, which it reports as just above it.
pub(in crate::sudoku) fn grade(
    puzzle: &Grid,
    solution: &Grid,
    ceiling: Rating,
    meter: &mut Meter,
) -> Result<Grade, Stop> {
    let (mut board, mut grade) = (Board::new(puzzle, false), Grade::default());
    while !board.is_solved() {
        meter.spend(|| 0)?;
        let Some(finding) = techniques::easiest(&board, solution, ceiling) else {
            return Ok(Grade {
                rating: Rating(ceiling.0.saturating_add(1)),
                technique: None,
                ..grade
            });
        };
        grade.used |= 1 << finding.technique as u32;
        if finding.rating > grade.rating {
            (grade.rating, grade.technique) = (finding.rating, Some(finding.technique));
        }
        apply(&finding, &mut board);
    }
    Ok(grade)
}

fn apply(finding: &Finding, board: &mut Board) {
    finding.eliminate.iter().for_each(|&candidate| board.eliminate(candidate));
    finding.place.into_iter().for_each(|candidate| board.place(candidate));
}

/// A solution, step by step. It ends when the grid is full, or after yielding a [`Stop`].
#[derive(Clone)]
pub struct Steps {
    board: Board,
    solution: Grid,
    meter: Option<Meter>,
}

impl Steps {
    /// The cells filled so far.
    pub fn grid(&self) -> &Grid {
        &self.board.grid
    }

    /// What a cell may still hold: nothing if it is filled, or outside the grid.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        let index = self.grid().contains(cell).then(|| self.grid().shape().index(cell));
        each(index.map_or(0, |index| self.board.candidates[index])).map(Digit::nth)
    }
}

impl Iterator for Steps {
    type Item = Result<Step, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        let meter = self.meter.as_mut().filter(|_| !self.board.is_solved())?;
        if let Err(stop) = meter.spend(|| 0) {
            self.meter = None;
            return Some(Err(stop));
        }
        let mut finding = techniques::easiest(&self.board, &self.solution, Rating::MAX)?;
        for candidates in [&mut finding.eliminate, &mut finding.pattern] {
            candidates.sort_unstable();
            candidates.dedup();
        }
        let publish =
            |candidates: &[_]| candidates.iter().map(|&c| self.board.publish(c)).collect();
        let step = Step {
            technique: finding.technique,
            rating: finding.rating,
            placements: publish(finding.place.as_slice()),
            eliminations: publish(&finding.eliminate),
            pattern: publish(&finding.pattern),
            text: finding.text(&self.board),
        };
        apply(&finding, &mut self.board);
        Some(Ok(step))
    }
}

impl fmt::Debug for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Steps").field("grid", self.grid()).finish_non_exhaustive()
    }
}

/// One deduction. It is shown as its reasoning and conclusion, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) placements: Vec<(Cell, Digit)>,
    pub(super) eliminations: Vec<(Cell, Digit)>,
    pub(super) pattern: Vec<(Cell, Digit)>,
    pub(super) text: String,
}

impl Step {
    /// How it was found.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells that it fills. Their digits leave their peers without further mention.
    pub fn placements(&self) -> &[(Cell, Digit)] {
        &self.placements
    }

    /// The candidates that it rules out.
    pub fn eliminations(&self) -> &[(Cell, Digit)] {
        &self.eliminations
    }

    /// The candidates that the reasoning rests on.
    pub fn pattern(&self) -> &[(Cell, Digit)] {
        &self.pattern
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
