//! One run of every filter, in all the lanes.
//!
//! The filters on masks come first. Then each quantity's bounds are worked out, the sums narrow them, and they are
//! turned back into masks. All is `#[inline(always)]` and has no closures, so that it is compiled for the caller's
//! vector level.

use super::program::{Among, Edge, Filter, Linear, Program, Quantity, Scope};
use super::rows::{Mask, Masks, Row, Vector, Which};
use fearless_simd::prelude::*;
use std::ops::Range;

/// The rows that a sweep works in. They mean nothing between sweeps.
pub(super) struct Room {
    /// By quantity.
    bounds: Vec<[Row; 2]>,
    notes: Vec<Row>,
}

impl Room {
    pub fn new(program: &Program) -> Self {
        let for_totals = program.quantities.iter().map(|quantity| match quantity {
            Quantity::Total(_, _, sets, _) => 2 * sets.len(),
            _ => 0,
        });
        let for_filters = program.filters.iter().map(|(filter, _)| match filter {
            Filter::Combination(group, _) => group.vars.len(),
            Filter::Path(_, ends) => 2 * ends.end,
            _ => 0,
        });
        let notes = for_filters.fold(for_totals.sum(), usize::max);
        Self {
            bounds: vec![Default::default(); program.quantities.len()],
            notes: vec![Row::default(); notes],
        }
    }
}

pub(super) struct Sweep<'a, S: Simd> {
    pub simd: S,
    masks: &'a mut [Row],
    /// The lanes in which some filter has failed, and those for which one has been blamed.
    pub failed: Which<S>,
    blamed: Which<S>,
    culprits: Vector<S>,
}

/// Returns the scope of the first filter to fail in each lane, or -1.
#[inline(always)]
pub(super) fn sweep<S: Simd>(
    simd: S,
    program: &Program,
    masks: &mut [Row],
    room: &mut Room,
) -> Vector<S> {
    let nowhere = Which::splat(simd, false);
    let mut sweep =
        Sweep { simd, masks, failed: nowhere, blamed: nowhere, culprits: Vector::splat(simd, -1) };
    for (filter, scope) in &program.filters {
        match filter {
            Filter::Clause(lits) => sweep.clause(lits),
            Filter::Pair(sides) => sweep.pair(sides),
            Filter::Different(vars, needed) => sweep.different(vars, *needed),
            Filter::Combination(group, sets) => sweep.combination(group, sets, &mut room.notes),
            Filter::Path(layers, ends) => sweep.path(layers, ends, &mut room.notes),
        }
        sweep.blame(*scope);
    }
    sweep.find_bounds(program, room);
    for (sum, scope) in &program.sums {
        sweep.sum(sum, &mut room.bounds);
        sweep.blame(*scope);
    }
    sweep.apply_bounds(program, room);
    // A literal has no scope, so any will do for one that has failed last of all.
    sweep.blame(0);
    sweep.culprits
}

impl<S: Simd> Sweep<'_, S> {
    #[inline(always)]
    pub fn splat(&self, value: i16) -> Vector<S> {
        Vector::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn nowhere(&self) -> Which<S> {
        Which::splat(self.simd, false)
    }

    #[inline(always)]
    pub fn mask(&self, var: usize) -> Vector<S> {
        self.masks[var].get(self.simd)
    }

    /// Leaves a variable only these values.
    #[inline(always)]
    pub fn keep(&mut self, var: usize, values: Vector<S>) {
        let left = self.mask(var) & values;
        self.failed |= left.is_empty();
        self.masks[var].set(left);
    }

    #[inline(always)]
    fn blame(&mut self, scope: Scope) {
        self.culprits = (self.failed & !self.blamed).select(self.splat(scope), self.culprits);
        self.blamed = self.failed;
    }

    /// No two of its literals are of one variable.
    #[inline(always)]
    fn clause(&mut self, lits: &[Among]) {
        let (mut any, mut several) = (self.nowhere(), self.nowhere());
        for lit in lits {
            let is_open = !(self.mask(lit.var) & lit.values).is_empty();
            several |= any & is_open;
            any |= is_open;
        }
        self.failed |= !any;
        for lit in lits {
            let spared = several | (self.mask(lit.var) & lit.values).is_empty();
            self.keep(lit.var, spared.select(self.splat(!0), self.splat(lit.values)));
        }
    }

    #[inline(always)]
    fn pair(&mut self, [one, other]: &[(usize, Vec<[Mask; 2]>); 2]) {
        for ((from, partners), (to, _)) in [(one, other), (other, one)] {
            let (mask, mut suited) = (self.mask(*from), self.splat(0));
            for &[values, partners] in partners {
                suited = (mask & values).is_empty().select(suited, suited | partners);
            }
            self.keep(*to, suited);
        }
    }

    /// Marks the states that the start leads to, and then goes back from the end along the edges that leave those.
    #[inline(always)]
    fn path(&mut self, layers: &[(usize, Vec<Edge>)], ends: &Range<usize>, notes: &mut [Row]) {
        let (simd, notes) = (self.simd, &mut notes[..2 * ends.end]);
        notes.fill(Row::default());
        let (reached, useful) = notes.split_at_mut(ends.end);
        reached[0].set(self.splat(!0));
        useful[ends.start..].fill(reached[0]);
        for (var, edges) in layers {
            for edge in edges {
                let taken = reached[edge.from]
                    .get(simd)
                    .only_in(!(self.mask(*var) & edge.value).is_empty());
                let all = reached[edge.to].get(simd) | taken;
                reached[edge.to].set(all);
            }
        }
        for (var, edges) in layers.iter().rev() {
            let mut values = self.splat(0);
            for edge in edges {
                let value = reached[edge.from].get(simd)
                    & useful[edge.to].get(simd)
                    & self.mask(*var)
                    & edge.value;
                let all = value.is_empty().select(useful[edge.from].get(simd), self.splat(!0));
                useful[edge.from].set(all);
                values |= value;
            }
            self.keep(*var, values);
        }
    }

    #[inline(always)]
    fn find_bounds(&mut self, program: &Program, room: &mut Room) {
        let mut noted = 0;
        for (quantity, bounds) in program.quantities.iter().zip(&mut room.bounds) {
            let [low, high] = match quantity {
                Quantity::Var(var, _) => self.mask(*var).bounds().into(),
                Quantity::Lit(lit) => {
                    let (mask, one) = (self.mask(lit.var), self.splat(1));
                    [
                        one.only_in((mask & !lit.values).is_empty()),
                        one.only_in(!(mask & lit.values).is_empty()),
                    ]
                }
                Quantity::Total(group, least, sets, _) => {
                    noted += 2 * sets.len();
                    self.total_bounds(
                        group,
                        *least,
                        sets,
                        &mut room.notes[noted - 2 * sets.len()..noted],
                    )
                }
            };
            bounds[0].set(low);
            bounds[1].set(high);
        }
    }

    #[inline(always)]
    fn apply_bounds(&mut self, program: &Program, room: &Room) {
        let mut noted = 0;
        for (quantity, [low, high]) in program.quantities.iter().zip(&room.bounds) {
            let (low, high) = (low.get(self.simd), high.get(self.simd));
            match quantity {
                Quantity::Var(var, scope) => {
                    self.keep(*var, low.up_to(high).only_in(low.simd_le(high)));
                    self.blame(*scope);
                }
                Quantity::Lit(lit) => {
                    let if_true = self.splat(lit.values).only_in(high.simd_gt(0));
                    self.keep(lit.var, if_true | self.splat(!lit.values).only_in(low.simd_lt(1)));
                }
                Quantity::Total(group, least, sets, scope) => {
                    noted += 2 * sets.len();
                    self.total_within(
                        group,
                        *least,
                        &room.notes[noted - 2 * sets.len()..noted],
                        [low, high],
                    );
                    self.blame(*scope);
                }
            }
        }
    }

    /// No term can rise further above its least than the whole sum can, nor fall further below its greatest.
    #[inline(always)]
    fn sum(&mut self, sum: &Linear, bounds: &mut [[Row; 2]]) {
        let (mut up, mut down) = (self.splat(sum.most), self.splat(-sum.least));
        for &(factor, quantity) in &sum.terms {
            let [low, high] = &bounds[quantity];
            let (least, most) = if factor > 0 { (low, high) } else { (high, low) };
            up -= least.get(self.simd) * factor;
            down += most.get(self.simd) * factor;
        }
        let (mut is_broken, mut is_off) = (up.min(down).simd_lt(0), self.nowhere());
        for (place, lit) in sum.conditions.iter().enumerate() {
            let is_unsure = !(self.mask(lit.var) & !lit.values).is_empty();
            if place + 1 == sum.conditions.len() {
                self.keep(
                    lit.var,
                    (is_broken & !is_off).select(self.splat(!lit.values), self.splat(!0)),
                );
            }
            is_off |= is_unsure;
            is_broken &= !is_unsure;
        }
        self.failed |= is_broken;
        (up, down) =
            (is_off.select(self.splat(1 << 14), up), is_off.select(self.splat(1 << 14), down));
        for &(factor, quantity) in &sum.terms {
            let (mut rise, mut fall) = if factor > 0 { (up, down) } else { (down, up) };
            if factor.abs() > 1 {
                for lane in rise.iter_mut().chain(fall.iter_mut()) {
                    *lane /= factor.abs();
                }
            }
            let [low, high] = &mut bounds[quantity];
            let (least, most) = (low.get(self.simd), high.get(self.simd));
            low.set(least.max(most - fall));
            high.set(most.min(least + rise));
        }
    }
}
