//! Which variable to guess: one that has often been blamed of late, and has few values left.

use super::program::Program;
use super::rows::{Masks, Row, Vector};
use fearless_simd::prelude::*;

/// A failure counts for about this many more.
const MEMORY: f32 = 5000.0;

/// What the variable that was guessed last gets for a failure, where those of the failed filter get 1 between them.
const FOR_THE_GUESS: f32 = 0.5;

/// Three straight lines, whose least is near `1.7 * log2(values)` in 128ths.
const LINES: [(i16, i16); 3] = [(127, -36), (63, 182), (36, 348)];

pub(super) struct Branching {
    /// By variable.
    weights: Vec<f32>,
    /// What a failure adds. It grows, so that old ones fade.
    raise: f32,
}

impl Branching {
    /// Until there are failures to go by, the variables of small constraints come first.
    pub fn new(program: &Program) -> Self {
        let mut weights = vec![1.0; program.start.len()];
        for scope in program.scopes.iter().filter(|scope| scope.len() > 1) {
            scope
                .iter()
                .for_each(|&var| weights[var as usize] += 10.0 / (scope.len() as f32).powi(2));
        }
        Self { weights, raise: 1.0 }
    }

    pub fn blame(&mut self, vars: impl Iterator<Item = usize> + Clone, guessed: Option<usize>) {
        let share = self.raise / vars.clone().count() as f32;
        vars.for_each(|var| self.weights[var] += share);
        guessed.into_iter().for_each(|var| self.weights[var] += FOR_THE_GUESS * self.raise);
        self.raise *= 1.0 + 1.0 / MEMORY;
        if self.raise > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight = *weight * 1e-20 + 1e-6);
            self.raise *= 1e-20;
        }
    }

    /// The variable for each lane, or -1 where all are settled. It has the least of `values ^ 1.7 / weight`, which
    /// is compared by logarithms. The leading bits of a float are its logarithm in 128ths, near enough.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, masks: &[Row]) -> Vector<S> {
        let (mut best, mut least) = (Vector::splat(simd, -1), Vector::splat(simd, i16::MAX));
        for ((mask, weight), var) in masks.iter().zip(&self.weights).zip(0..) {
            let (mask, [a, b, c]) = (mask.get(simd), LINES);
            let values = mask.count_ones();
            let size = (values * a.0 + a.1).min(values * b.0 + b.1).min(values * c.0 + c.1);
            let cost = size - (weight.to_bits() >> 16) as i16;
            let is_better = cost.simd_lt(least) & !mask.is_settled();
            best = is_better.select(Vector::splat(simd, var), best);
            least = is_better.select(cost, least);
        }
        best
    }
}
