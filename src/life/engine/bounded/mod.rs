//! The dense engine on a bounded grid: an array of bits, a vector at a time.
//!
//! ```text
//! copy the cells into the array
//! repeat:
//!     for each group of bands, on any thread:
//!         set its ghost cells and halos from the cells that they stand for
//!         repeat once for each row of the halo:
//!             step every row that is still right        one more halo row at each end now is not
//!             set the ghost cells at both sides of those rows
//!     if the cells are as they were at a saved generation:
//!         skip all the whole cycles that are left
//! ```
//!
//! - A *ghost* cell lies just outside the grid and copies whatever the topology shows there, so the
//!   kernel needs to know nothing of edges.
//! - A *band* is a run of rows, and a *group* is as many bands as a vector has lanes. See [`layout`].
//! - A band's *halo* is a copy of some rows above and below it.
//! - A row's bits are [interleaved](interleave), so that no neighbour needs a shift.
//!
//! **Invariants:** a group runs at most one generation for each row of its halo before the halo is set
//! again. On a grid that is endless one way, the cells never reach the ends of the array.
//!
//! Ghost cells and halos (or *temporal blocking*) are the usual methods for stencils, and cycles are
//! found by Brent's method. [`grid`] is the array, [`bands`] the loop over its rows, and [`borders`] what
//! passes between groups.

mod bands;
mod borders;
mod grid;
mod interleave;
mod layout;

use super::task::Task;
use crate::Stop;
use crate::life::{Pattern, Rect};
use grid::Grid;
use num_traits::Zero;

pub(super) struct Bounded {
    pub(super) grid: Grid,
    /// The generations that it can still run before the cells might leave its window.
    generations_left: u64,
}

impl Bounded {
    /// Where a grid is endless, a window leaves this many cells to spare. It lasts as many generations,
    /// which is enough to repay copying the cells in and out.
    pub(super) const MARGIN: u64 = 128;

    /// The memory for a window, counting a third copy for finding a cycle, and a list of ghosts.
    pub(super) fn bytes(window: Rect) -> i128 {
        (window.width() / 8 + 32)
            .saturating_mul(window.height() + window.height() / 8 + 16)
            .saturating_mul(3)
            .saturating_add((window.width() + 2 * window.height()).saturating_mul(96))
    }

    pub(super) fn new(pattern: &Pattern, window: Rect, task: &Task) -> Self {
        let topology = pattern.world.topology;
        Self {
            grid: Grid::new(&pattern.cells, window, topology, task.kernel, task.workers),
            generations_left: if topology.is_bounded() == [true; 2] {
                u64::MAX
            } else {
                Self::MARGIN
            },
        }
    }

    /// Whether the cells need a new window.
    pub(super) fn has_expired(&self) -> bool {
        self.generations_left == 0
    }

    /// Runs until the task is done or the window expires.
    pub(super) fn run(&mut self, task: &mut Task) -> Result<(), Stop> {
        /// A shorter run would not repay copying the grid to look for a cycle.
        const LONG_RUN: u64 = 1 << 14;
        /// This many take some tens of milliseconds at most, so the budget is looked at often enough.
        const CELLS_AT_ONCE: i128 = 1 << 30;
        let at_once = (CELLS_AT_ONCE / self.grid.window.area()).clamp(1, 64) as u64;
        let (mut saved, mut since_saved, mut next_save) = (Vec::new(), 0_u64, 0);
        while !self.has_expired() && !task.left.is_zero() {
            task.meter.spend(|| 0)?;
            let generations = task.left_up_to(at_once.min(self.generations_left));
            debug_assert!((1..=self.generations_left).contains(&generations));
            self.grid.run(task.kernel, generations as usize, task.is_odd(), task.workers);
            self.generations_left -= generations;
            since_saved += generations;
            // A rule that strobes repeats only after an even number of generations.
            let has_repeated = since_saved % 2 == 0 && self.grid.cells().eq(saved.iter().copied());
            if since_saved > next_save && !has_repeated && task.left_up_to(LONG_RUN) == LONG_RUN {
                (saved, since_saved, next_save) = (self.grid.cells().collect(), 0, 2 * since_saved);
            }
            task.count(generations);
            if has_repeated {
                task.count(&task.left - &task.left % since_saved);
            }
        }
        Ok(())
    }
}
