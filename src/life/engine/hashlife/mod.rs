//! HashLife, which is Bill Gosper's algorithm.
//!
//! [`step`] is the algorithm: it moves a pattern on by a power of two generations. This file chooses
//! the powers, and [`edges`] lets it run on a bounded grid.
//!
//! ```text
//! exponent = the least of: the lowest set bit of the generations left,
//!                          the longest step so far, and the distance to an edge
//! step 2^exponent generations
//! if that was the longest step so far and memory sufficed:  allow one twice as long
//! if memory ran out:                                         allow only a quarter as long
//! ```

mod access;
mod edges;
mod stack;
mod step;

use super::task::Task;
use crate::Stop;
use crate::life::cells::Cells;
use crate::life::{Pattern, Topology};
use num_bigint::BigUint;
use step::{Abandoned, Step};

pub(super) struct HashLife {
    /// The exponent of the longest step allowed. It rises by degrees, so that a long run shows progress.
    longest: u32,
    /// What the last step took, which is the best guess for the next.
    last_work: u64,
}

impl Default for HashLife {
    fn default() -> Self {
        Self { longest: 6, last_work: 0 }
    }
}

impl HashLife {
    /// Makes one step, on any grid.
    pub(super) fn step(&mut self, pattern: &mut Pattern, task: &mut Task) -> Result<(), Stop> {
        let (topology, cells) = (pattern.world.topology, &mut pattern.cells);
        let clearance = (topology != Topology::PLANE).then(|| edges::clearance(cells, topology));
        let Some(..=0) = clearance else {
            let exponent = self.exponent(task).min(clearance.map_or(u32::MAX, i128::ilog2));
            return self.try_step(cells, exponent, u64::MAX, task).map(drop);
        };
        edges::add_ghosts(cells, topology);
        let stepped = self.try_step(cells, 0, u64::MAX, task);
        pattern.crop(topology.extent());
        stepped.map(drop)
    }

    /// Makes one step on the plane, unless that takes more work than `allowance` gives for its exponent.
    /// Returns what is left of the allowance: 0 if it was too little.
    pub(super) fn step_within(
        &mut self,
        cells: &mut Cells,
        allowance: impl FnOnce(u32) -> u64,
        task: &mut Task,
    ) -> Result<u64, Stop> {
        let exponent = self.exponent(task);
        self.try_step(cells, exponent, allowance(exponent), task)
    }

    /// The short steps that a run needs come first, before the pattern has had time to grow. But under
    /// a rule that strobes, longer steps must start from an even generation, so a single one comes last.
    fn exponent(&self, task: &Task) -> u32 {
        let strobes = u8::from(task.kernel.strobes);
        let shortest = (&task.left >> strobes << strobes).trailing_zeros().unwrap_or(0) as u32;
        if task.is_odd() { 0 } else { self.longest.min(shortest) }
    }

    fn try_step(
        &mut self,
        cells: &mut Cells,
        exponent: u32,
        allowance: u64,
        task: &mut Task,
    ) -> Result<u64, Stop> {
        /// About a millisecond.
        const WORTH_SHARING: u64 = 8000;
        // What threads leave of an abandoned step is a matter of chance, so they take only safe ones.
        let is_shared = (WORTH_SHARING..allowance / 8).contains(&self.last_work);
        let step = Step { kernel: task.kernel, exponent, is_odd: task.is_odd(), allowance };
        let (made, cost) = step.make(cells, &mut task.meter, is_shared.then_some(task.workers));
        let allowance_left = allowance.saturating_sub(cost.work);
        self.last_work = cost.work;
        match made {
            Ok(()) => {
                task.count(BigUint::from(1_u8) << exponent);
                self.longest += u32::from(exponent == self.longest && cost.purges == 0);
                Ok(allowance_left)
            }
            Err(Abandoned::OverAllowance) => Ok(0),
            // A shorter step has fewer squares in use at once.
            Err(Abandoned::Stopped(Stop::Memory)) if exponent > 0 => {
                self.longest = exponent.saturating_sub(2);
                Ok(allowance_left)
            }
            Err(Abandoned::Stopped(stop)) => {
                // A collection drops results that the next try would need, so that might never get further.
                if cost.has_collected {
                    self.longest = exponent.saturating_sub(1);
                }
                Err(stop)
            }
        }
    }
}
