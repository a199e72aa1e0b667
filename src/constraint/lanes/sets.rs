//! Filters for variables that all differ, and so hold a set of values between them.

use super::program::Group;
use super::rows::{Mask, Masks, Row, Tally, Vector};
use super::sweep::Sweep;
use crate::constraint::network::Lists;
use fearless_simd::prelude::*;

impl<S: Simd> Sweep<'_, S> {
    #[inline(always)]
    fn tally(&self, vars: &[usize]) -> Tally<S> {
        let mut tally = Tally::new(self.simd);
        for &var in vars {
            tally.add(self.mask(var));
        }
        tally
    }

    #[inline(always)]
    pub fn different(&mut self, vars: &[usize], needed: Mask) {
        let (tally, needed) = (self.tally(vars), self.splat(needed));
        self.failed |= !(needed & !tally.any).is_empty();
        for &var in vars {
            self.keep(var, tally.narrowed(self.mask(var), needed));
        }
    }

    /// For each set, supposes that it is the one, and looks for singles. A variable keeps what any set leaves it.
    #[inline(always)]
    pub fn combination(&mut self, group: &Group, sets: &[Mask], left: &mut [Row]) {
        let (mut needed, left) = (self.splat(!0), &mut left[..group.vars.len()]);
        left.fill(Row::default());
        for &set in sets {
            let (set, mut tally, mut misses) =
                (self.splat(set), Tally::new(self.simd), self.nowhere());
            for &var in &group.vars {
                tally.add(self.mask(var) & set);
                misses |= (self.mask(var) & set).is_empty();
            }
            let is_open =
                !misses & (tally.any ^ tally.repeated).simd_eq(set) & tally.repeated.is_empty();
            if is_open.any_true() {
                needed = is_open.select(needed & set, needed);
                for (left, &var) in left.iter_mut().zip(&group.vars) {
                    left.set(
                        left.get(self.simd)
                            | tally.narrowed(self.mask(var) & set, set).only_in(is_open),
                    );
                }
            }
        }
        for (left, &var) in left.iter().zip(&group.vars) {
            self.keep(var, left.get(self.simd));
        }
        self.cast_shadows(group, needed);
    }

    #[inline(always)]
    fn cast_shadows(&mut self, group: &Group, needed: Vector<S>) {
        for shadow in &group.shadows {
            let mut spared = !needed;
            for &var in &shadow.rest {
                spared |= self.mask(var);
            }
            for &var in &shadow.vars {
                self.keep(var, spared);
            }
        }
    }

    /// The bounds of a group's total. For each sum, it notes in `notes` the values that any open set with that sum
    /// has, and those that any lacks.
    #[inline(always)]
    pub fn total_bounds(
        &self,
        group: &Group,
        least: i16,
        sets: &Lists<Mask>,
        notes: &mut [Row],
    ) -> [Vector<S>; 2] {
        let (tally, mut low, mut high) =
            (self.tally(&group.vars), self.splat(1000), self.splat(-1));
        for ((sets, notes), sum) in sets.iter().zip(notes.chunks_exact_mut(2)).zip(least..) {
            let (mut had, mut lacked) = (self.splat(0), self.splat(0));
            for &set in sets {
                let set = self.splat(set);
                let is_open = (set & !tally.any | tally.settled & !set).is_empty();
                had = is_open.select(had | set, had);
                lacked = is_open.select(lacked | !set, lacked);
            }
            low = had.is_empty().select(low, low.min(self.splat(sum)));
            high = had.is_empty().select(high, self.splat(sum));
            notes[0].set(had);
            notes[1].set(lacked);
        }
        [low, high]
    }

    /// Keeps a group to the sets whose sums are within bounds.
    #[inline(always)]
    pub fn total_within(
        &mut self,
        group: &Group,
        least: i16,
        notes: &[Row],
        [low, high]: [Vector<S>; 2],
    ) {
        let (mut had, mut lacked) = (self.splat(0), self.splat(0));
        for (notes, sum) in notes.chunks_exact(2).zip(least..) {
            let is_within = low.simd_le(sum) & high.simd_ge(sum);
            had = is_within.select(had | notes[0].get(self.simd), had);
            lacked = is_within.select(lacked | notes[1].get(self.simd), lacked);
        }
        let tally = self.tally(&group.vars);
        for &var in &group.vars {
            self.keep(var, had & tally.narrowed(self.mask(var), !lacked));
        }
        self.cast_shadows(group, !lacked);
    }
}
