//! What one call of [`Universe::advance`](super::Universe::advance) has left to do, and has to do it with.

use super::kernel::Kernel;
use crate::budget::Meter;
use crate::parallel::Workers;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub(super) struct Task<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) workers: &'a Workers,
    pub(super) meter: Meter,
    /// The generation that the cells have reached, and how many more are wanted.
    pub(super) generation: BigUint,
    pub(super) left: BigUint,
}

impl Task<'_> {
    pub(super) fn left_up_to(&self, most: u64) -> u64 {
        self.left.to_u64().map_or(most, |left| left.min(most))
    }

    /// Whether the next generation is made by the rule for odd generations, if there is such a rule.
    pub(super) fn is_odd(&self) -> bool {
        self.kernel.strobes && self.generation.bit(0)
    }

    /// Records that some generations have been run.
    pub(super) fn count(&mut self, generations: impl Into<BigUint>) {
        let generations = generations.into();
        self.left -= &generations;
        self.generation += generations;
    }
}
