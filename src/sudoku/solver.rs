//! Solving and counting, for one grid or for many.

use super::lanes::{self, Goal, Question};
use super::learn::{self, Learning};
use super::{Grid, Shape, Sudoku, count};
use crate::budget::Meter;
use crate::parallel::Workers;
use crate::search::{Outcome, Search, Strategy};
use crate::{Budget, Stop, VectorLevel};

/// What a puzzle turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Answer {
    /// It has no solution.
    None,
    /// It has exactly this solution.
    Unique(Grid),
    /// It has more than one.
    Multiple,
}

impl Answer {
    /// From the number of solutions found, up to two, and one of them.
    #[inline]
    pub(super) fn of(found: u64, solution: Option<Grid>) -> Self {
        match solution {
            None => Self::None,
            Some(solution) if found == 1 => Self::Unique(solution),
            Some(_) => Self::Multiple,
        }
    }
}

/// Solves a puzzle and proves the solution unique, with no limit on time. For limits, and for many
/// puzzles at once, see [`Solver`].
pub fn solve(puzzle: &Grid) -> Answer {
    Solver::new().solve(puzzle).expect("an unlimited budget never stops")
}

/// The fastest way to solve: 9×9 grids go to the vector engine, and other sizes to depth-first
/// search of [`Sudoku`]. Above 9×9, a grid that needs more than a few guesses goes on to the
/// [learning search](crate::constraint::Method::Learning).
///
/// The methods for a batch keep every vector lane busy, and are several times faster for each
/// puzzle than those for one grid. They run on the calling thread; to use more, give each thread a
/// batch of a few hundred puzzles or more. If the budget stops one, the results up to the first
/// unfinished puzzle have been appended. A budget's nodes are guesses.
///
/// ```
/// use quandary::sudoku::{Answer, Grid, Solver};
///
/// let puzzles: [Grid; 2] = ["1... ..2. .3.. ...4".parse()?, "1... .... .... ....".parse()?];
/// let mut answers = Vec::new();
/// Solver::new().solve_all(&puzzles, &mut answers)?;
/// assert!(matches!(answers[..], [Answer::Unique(_), Answer::Multiple]));
/// assert_eq!(Solver::new().count(&puzzles[1], 1000)?, 72);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(super) budget: Budget,
    level: VectorLevel,
    threads: usize,
}

impl Default for Solver {
    fn default() -> Self {
        Self { budget: Budget::unlimited(), level: VectorLevel::current(), threads: 1 }
    }
}

/// Each method returns the [`Stop`] as its error if the budget runs out.
impl Solver {
    /// A solver with no limits, at the [current](VectorLevel::current) vector level.
    pub fn new() -> Self {
        Self::default()
    }

    /// Limits each call.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Uses this vector level, or the highest below it that the processor has.
    pub fn vector_level(self, level: VectorLevel) -> Self {
        Self { level, ..self }
    }

    /// Shares the [counting](Self::count) of a 9×9 puzzle that has thousands of solutions between this many
    /// threads, each with the budget's nodes. The default is 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Solves a puzzle, and proves the solution unique.
    pub fn solve(&self, puzzle: &Grid) -> Result<Answer, Stop> {
        alone(puzzle, |puzzles, out| self.solve_all(puzzles, out))
    }

    /// Appends what [`solve`](Self::solve) gives for each puzzle.
    pub fn solve_all(&self, puzzles: &[Grid], answers: &mut Vec<Answer>) -> Result<(), Stop> {
        let goal = Goal { limit: 2, in_order: false };
        self.search(puzzles, goal, &mut self.budget.meter(), |found, solution| {
            answers.push(Answer::of(found, solution));
        })
    }

    /// One solution, without asking whether there are others. It is the same one at every vector
    /// level and in any batch.
    pub fn first(&self, puzzle: &Grid) -> Result<Option<Grid>, Stop> {
        alone(puzzle, |puzzles, out| self.first_all(puzzles, out))
    }

    /// Appends what [`first`](Self::first) gives for each puzzle.
    pub fn first_all(
        &self,
        puzzles: &[Grid],
        solutions: &mut Vec<Option<Grid>>,
    ) -> Result<(), Stop> {
        let goal = Goal { limit: 1, in_order: true };
        self.search(puzzles, goal, &mut self.budget.meter(), |_, solution| solutions.push(solution))
    }

    /// The number of solutions, or `limit` if there are at least that many. All the vector lanes
    /// share the work.
    pub fn count(&self, puzzle: &Grid, limit: u64) -> Result<u64, Stop> {
        alone(puzzle, |puzzles, out| self.count_all(puzzles, limit, out))
    }

    /// Appends what [`count`](Self::count) gives for each puzzle.
    pub fn count_all(
        &self,
        puzzles: &[Grid],
        limit: u64,
        counts: &mut Vec<u64>,
    ) -> Result<(), Stop> {
        /// About a millisecond of counting.
        const WORTH_SHARING: u64 = 8000;
        let (meter, workers) = (&mut self.budget.meter(), Workers::new(self.threads));
        for puzzles in puzzles.chunk_by(|a, b| self.threads <= 1 || a.shape() == b.shape()) {
            let may_share = self.threads > 1 && puzzles[0].shape() == Shape::CLASSIC;
            let (few, first) =
                (if may_share { limit.min(WORTH_SHARING) } else { limit }, counts.len());
            let goal = Goal { limit: few.max(1), in_order: false };
            let ended = self.search(puzzles, goal, meter, |found, _| counts.push(found.min(few)));
            for (at, puzzle) in (first..counts.len()).zip(puzzles) {
                if counts[at] == few && few < limit {
                    let count = count::shared(puzzle, limit, self.level, &workers, meter);
                    counts[at] = count.inspect_err(|_| counts.truncate(at))?;
                }
            }
            ended?;
        }
        Ok(())
    }

    /// Reports for each puzzle, in order, how many solutions were found and the one that was kept.
    pub(super) fn search(
        &self,
        puzzles: &[Grid],
        goal: Goal,
        meter: &mut Meter,
        mut report: impl FnMut(u64, Option<Grid>),
    ) -> Result<(), Stop> {
        // Small enough that the tallies stay in cache, large enough that lanes are seldom idle.
        const BATCH: usize = 2048;
        let mut tallies = Vec::with_capacity(puzzles.len().min(BATCH));
        for batch in puzzles.chunks(BATCH) {
            if let ([puzzle], false) = (batch, goal.in_order) {
                tallies.extend(lanes::search_alone(self.level, puzzle, goal.limit, meter)?);
            }
            let questions = &mut batch.iter().map(Question::from);
            let ended = match tallies.is_empty() {
                true => lanes::search(self.level, questions, goal, meter, &mut tallies),
                false => Ok(()),
            };
            for (puzzle, tally) in batch.iter().zip(&tallies) {
                if puzzle.as_classic().is_some() {
                    let solution =
                        || Grid::classic(tally.solution).with_alphabet(puzzle.alphabet());
                    report(tally.found, (tally.found > 0).then(solution));
                } else {
                    let (found, solution) = search_one(puzzle, goal.limit, meter)?;
                    report(found, solution);
                }
            }
            tallies.clear();
            ended?;
        }
        Ok(())
    }
}

/// Counts the solutions of a grid that the vector engine does not take, up to a limit, and keeps one.
pub(super) fn search_one(
    puzzle: &Grid,
    limit: u64,
    meter: &mut Meter,
) -> Result<(u64, Option<Grid>), Stop> {
    if !learn::pays(puzzle) {
        return search_tree(puzzle, limit, meter);
    }
    meter.spend(|| 0)?;
    // These nodes take a fraction of the time that it takes to set up the learning search.
    let few = (2000 / puzzle.shape().area()) as u64;
    search_tree(puzzle, limit, &mut Budget::unlimited().nodes(few).meter())
        .or_else(|_| Learning::new(puzzle).search(limit, meter))
}

/// Counts solutions up to a limit by the plain search, and keeps the last.
pub(super) fn search_tree(
    puzzle: &Grid,
    limit: u64,
    meter: &mut Meter,
) -> Result<(u64, Option<Grid>), Stop> {
    let sudoku = Sudoku::new(puzzle);
    let mut search = Search::tree(&sudoku, Strategy::DepthFirst);
    let (mut found, mut last) = (0, None);
    while found < limit {
        match search.resume(meter) {
            Outcome::Found(path) => last = Some(path.into_end()),
            Outcome::Paused(stop) => return Err(stop),
            Outcome::Exhausted | Outcome::Incomplete => break,
        }
        found += 1;
    }
    Ok((found, last.map(|state| sudoku.grid(&state))))
}

/// Runs a method for a batch on one puzzle.
fn alone<T>(
    puzzle: &Grid,
    batch: impl FnOnce(&[Grid], &mut Vec<T>) -> Result<(), Stop>,
) -> Result<T, Stop> {
    let mut results = Vec::with_capacity(1);
    batch(std::slice::from_ref(puzzle), &mut results)?;
    Ok(results.swap_remove(0))
}
