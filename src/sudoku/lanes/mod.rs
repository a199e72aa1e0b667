//! The tuned 9×9 engine: a separate search in every 32-bit *lane* of a vector.
//!
//! ```text
//! loop:                                                                        (schedule)
//!     give each idle lane the next puzzle or, when there are none left, a branch from a busy lane
//!     if every lane is idle, stop
//!     make one round of deductions in all lanes at once, without branching     (sweep)
//!     for each lane that is solved:
//!         count the solution; at the limit, free every lane that has that puzzle
//!     for each lane that is stalled, having learnt nothing:
//!         if only four cells are open, it is solved twice over
//!         or else place a digit, and push the board on which it does not go there      (guess)
//!     for each lane that is solved, or dead of a contradiction:
//!         load the last branch on its own stack, or else make it idle
//! ```
//!
//! So the deductions, which are most of the work, use the whole vector, and only the few lanes that
//! need attention get scalar code. A board is 27 [words](word), in one of two [layouts](Layout): [`by_cell`]
//! is the faster, and [`by_digit`] serves where the order of solutions matters, or one easy puzzle comes alone.
//!
//! # Terms
//!
//! - A *band* is three rows that share boxes, and a *stack* is three such columns.
//! - A *triad* is the three cells where a row or a column crosses a box.
//! - A digit's *places* are the cells where it may still go, and a cell's *candidates* are the digits that
//!   have it as a place.
//!
//! # The permutation rule
//!
//! A digit goes once in each row of a band and once in each of its boxes. Write the band's nine row
//! triads as a 3×3 matrix, with a 1 where the digit has a place. The three triads that it really
//! uses are then a permutation: one in each row and each column of the matrix. A triad that is in no
//! permutation of 1s loses the digit:
//!
//! ```text
//!          box  box  box
//! row 0     1    1    1          0  0  1       Rows 1 and 2 need the first two boxes between
//! row 1     1    1    0    →     1  1  0       them, so row 0 must use the third.
//! row 2     1    1    0          1  1  0
//! ```
//!
//! The same holds for the column triads of a stack. These two rules do the work of several of a person's:
//! they clear a placed digit from its lines, find locked candidates, and bring hidden singles to light.
//! Reasoning about triads is also how JCZSolve and tdoku work; here it is done by arithmetic and not by
//! tables, so that every lane can do it at once.
//!
//! **Invariants:** a puzzle's solutions are those already counted, those of the lanes that have it,
//! and those of the boards on their stacks, and no solution is in two of these. An idle lane's stack is
//! empty; its words are swept too, and ignored.

mod by_cell;
mod by_digit;
mod schedule;
mod word;

use super::Grid;
use crate::budget::Meter;
use crate::vector::with_simd;
use crate::{Stop, VectorLevel};
use by_digit::alone;
use fearless_simd::Simd;
use schedule::Work;

/// A way to keep a board in each lane.
trait Layout<S: Simd> {
    /// A board outside the vectors.
    type Board: Copy + Default;

    fn new(simd: S) -> Self;
    fn board(simd: S, question: Question, values: &[u8; 81]) -> Self::Board;
    fn load(&mut self, lane: usize, board: &Self::Board);
    /// Makes a round of deductions in every lane.
    fn sweep(&mut self, simd: S) -> Verdict;
    /// Whether a stalled lane is seen, with no search, to have exactly two solutions.
    fn has_two_solutions(&self, lane: usize) -> bool;
    /// Places a digit in a stalled lane, and sets `other` to the board on which it does not go there.
    fn guess(&mut self, lane: usize, other: &mut Self::Board);
    fn write_solution(&self, simd: S, lane: usize, values: &mut [u8; 81]);
}

/// What a sweep found, as a bit for each lane. A lane that is dead may also seem solved or stalled.
struct Verdict {
    dead: u64,
    solved: u64,
    stalled: u64,
}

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
    /// The last solution found if they are wanted in order, or else the only one.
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
        simd => alone::search(simd, &by_digit::Board::new(simd, grid, values), limit, meter),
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
    let result = run(level, Work { questions, goal, meter, tallies, wants_more: &mut |_| true });
    if result.is_err() {
        tallies.truncate(tallies.iter().take_while(|tally| tally.lanes == 0).count());
    }
    result
}

/// Tells `wants_more` of a 9×9 grid's solutions, a few at a time, for as long as it says that it does.
pub(super) fn count(
    level: VectorLevel,
    grid: &Grid,
    meter: &mut Meter,
    wants_more: &mut dyn FnMut(u32) -> bool,
) -> Result<(), Stop> {
    let (questions, goal) =
        (&mut [grid.into()].into_iter(), Goal { limit: u64::MAX, in_order: false });
    run(level, Work { questions, goal, meter, tallies: &mut Vec::new(), wants_more })
}

fn run(level: VectorLevel, work: Work) -> Result<(), Stop> {
    #[inline(always)]
    fn by_cell<S: Simd>(simd: S, work: Work) -> Result<(), Stop> {
        schedule::run::<S, by_cell::Lanes<S::u32s>>(simd, work)
    }
    #[inline(always)]
    fn by_digit<S: Simd>(simd: S, work: Work) -> Result<(), Stop> {
        schedule::run::<S, by_digit::Lanes<S::u32s>>(simd, work)
    }
    if work.goal.in_order {
        with_simd!(level.proof(), simd => by_digit(simd, work))
    } else {
        with_simd!(level.proof(), simd => by_cell(simd, work))
    }
}
