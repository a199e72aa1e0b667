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

mod edges;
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
}

impl Default for HashLife {
    fn default() -> Self {
        Self { longest: 6 }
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
        let (kernel, is_odd) = (task.kernel, task.is_odd());
        let mut step =
            Step { kernel, exponent, is_odd, allowance, purges: 0, meter: &mut task.meter };
        let (made, allowance_left, had_room) = (step.make(cells), step.allowance, step.purges == 0);
        match made {
            Ok(()) => {
                task.count(BigUint::from(1_u8) << exponent);
                self.longest += u32::from(exponent == self.longest && had_room);
                Ok(allowance_left)
            }
            Err(Abandoned::OverAllowance) => Ok(0),
            // A shorter step has fewer squares in use at once.
            Err(Abandoned::Stopped(Stop::Memory)) if exponent > 0 => {
                self.longest = exponent.saturating_sub(2);
                Ok(allowance_left)
            }
            Err(Abandoned::Stopped(stop)) => {
                self.longest = if had_room { self.longest } else { exponent.saturating_sub(1) };
                Err(stop)
            }
        }
    }
}
