//! The tuned 9×9 engine: a separate search in every 32-bit *lane* of a vector.
//!
//! ```text
//! loop:                                                                        (schedule)
//!     give each idle lane the next puzzle or, when there are none left, a branch from a busy lane
//!     if every lane is idle, stop
//!     make one round of deductions in all lanes at once, without branching     (sweep)
//!     for each lane that is solved:
//!         count the solution; at the limit, free every lane that has that puzzle
//!     for each lane that is solved, or dead of a contradiction:
//!         load the last branch on its own stack, or else make it idle
//!     for each lane that is stalled, having learnt nothing:
//!         place a digit, and push the board on which it does not go there      (guess)
//! ```
//!
//! So the deductions, which are most of the work, use the whole vector, and only the few lanes that
//! need attention get scalar code. A puzzle that comes [`alone`] would leave most lanes idle, and has a
//! layout of its own.
//!
//! [`sweep`] gives the terms and the layout of a [`board`]: a word for each digit in each band of three
//! rows. That layout is JCZSolve's. Reasoning about the triads of a band is also how JCZSolve and tdoku
//! work; here it is done by arithmetic and not by tables, so that every lane can do it at once.
//!
//! **Invariants:** a puzzle's solutions are those already counted, those of the lanes that have it,
//! and those of the boards on their stacks, and no solution is in two of these. An idle lane's stack is
//! empty; its words are swept too, and ignored.

mod alone;
mod board;
mod guess;
mod schedule;
mod sweep;

use super::Grid;
use crate::budget::Meter;
use crate::vector::with_simd;
use crate::{Stop, VectorLevel};
use board::Board;

/// What to search for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// A puzzle is finished at this many solutions, which is at least 1.
    pub(super) limit: u64,
    /// Whether solutions must come in the same order at every vector level. If so, each puzzle
    /// stays in one lane.
    pub(super) in_order: bool,
}

/// A grid to search, and what is already known about it.
#[derive(Clone, Copy)]
pub(super) struct Question<'g> {
    pub(super) grid: &'g Grid,
    /// A blank cell and a digit from 0, with which there is exactly one solution. That one is counted
    /// without being sought.
    pub(super) known: Option<(usize, usize)>,
}

impl<'g> From<&'g Grid> for Question<'g> {
    #[inline]
    fn from(grid: &'g Grid) -> Self {
        Self { grid, known: None }
    }
}

impl Question<'_> {
    /// For the plain search: a grid that has the solutions still to be sought, and how many are known.
    pub(super) fn as_grid(self) -> (Grid, u64) {
        let Some((cell, digit)) = self.known else { return (self.grid.clone(), 0) };
        let shape = self.grid.shape();
        let mut marks = Vec::from_iter((0..shape.area()).map(|cell| self.grid.allowed(cell)));
        marks[cell] &= !(1 << digit);
        (Grid::from_marks(shape, marks), 1)
    }
}

/// What has been found for one puzzle.
#[derive(Clone)]
pub(super) struct Tally {
    pub(super) found: u64,
    /// The last solution found if they are wanted in order, or else the first.
    pub(super) solution: [u8; 81],
    /// How many lanes are at work on it.
    lanes: u8,
}

impl Tally {
    #[inline(always)]
    fn new(found: u64) -> Self {
        Self { found, solution: [0; 81], lanes: 0 }
    }
}

/// The tally of one puzzle, if it is 9×9 and needs few guesses. With vectors, and so only then, it is
/// quicker than [`search`].
pub(super) fn search_alone(
    level: VectorLevel,
    grid: &Grid,
    limit: u64,
    meter: &mut Meter,
) -> Result<Option<Tally>, Stop> {
    let Some(values) = grid.as_classic() else { return Ok(None) };
    meter.poll(|| 0)?;
    with_simd!(
        level.proof(),
        simd => alone::search(simd, &Board::new(simd, grid, values), limit, meter),
        else Ok(None)
    )
}

/// Searches the 9×9 grids among the questions, and pushes a tally for every grid; those of other sizes
/// are left empty. If it is stopped, only the tallies before the first unfinished one remain.
pub(super) fn search<'g>(
    level: VectorLevel,
    questions: &mut dyn Iterator<Item = Question<'g>>,
    goal: Goal,
    meter: &mut Meter,
    tallies: &mut Vec<Tally>,
) -> Result<(), Stop> {
    let result =
        with_simd!(level.proof(), simd => schedule::run(simd, questions, goal, meter, tallies));
    if result.is_err() {
        tallies.truncate(tallies.iter().take_while(|tally| tally.lanes == 0).count());
    }
    result
}
