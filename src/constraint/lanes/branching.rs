//! Which variable to guess: one that has often been blamed of late, and has few values left.

use super::knob;
use super::program::Program;
use super::rows::{Masks, Row, Vector};
use fearless_simd::prelude::*;

pub(super) struct Branching {
    /// By variable.
    weights: Vec<f32>,
    /// What a failure adds. It grows, so that old ones fade.
    raise: f32,
    growth: f32,
    own: f32,
    pow: f32,
}

impl Branching {
    /// Until there are failures to go by, the variables of small constraints come first.
    pub fn new(program: &Program) -> Self {
        let mut weights = vec![1.0; program.start.len()];
        let init = knob("INIT", 10) as f32;
        for scope in program.scopes.iter().filter(|scope| scope.len() > 1) {
            scope.iter().for_each(|&var| weights[var as usize] += init / scope.len().pow(2) as f32);
        }
        Self { weights, raise: 1.0, growth: 1.0 + 1.0 / knob("MEM", 5000) as f32, own: knob("OWN", 20) as f32 / 100.0, pow: knob("POW", 170) as f32 / 100.0 }
    }

    /// Shares a failure among some variables.
    pub fn blame(&mut self, vars: impl Iterator<Item = usize> + Clone, guessed: usize) {
        let share = self.raise / vars.clone().count() as f32;
        vars.for_each(|var| self.weights[var] += share);
        if let Some(weight) = self.weights.get_mut(guessed) { *weight += self.own * self.raise; }
        self.raise *= self.growth;
        if self.raise > 1e20 {
            self.weights.iter_mut().for_each(|weight| *weight = weight.mul_add(1e-20, 1e-6));
            self.raise *= 1e-20;
        }
    }

    /// The variable for each lane, or -1 where all are settled. It has the least of `values ^ 1.7 / weight`, which
    /// is compared by logarithms in 128ths: that of a weight from its bits, and the other by three straight lines.
    #[inline(always)]
    pub fn choose<S: Simd>(&self, simd: S, masks: &[Row]) -> Vector<S> {
        let (mut best, mut least) = (Vector::splat(simd, -1), Vector::splat(simd, i16::MAX));
        let [a, b, c, d, e, f] = [0.585, -0.17, 0.29, 0.84, 0.17, 1.6].map(|it: f32| (it * self.pow * 128.0) as i16);
        for ((mask, weight), var) in masks.iter().zip(&self.weights).zip(0..) {
            let (mask, favour) = (mask.get(simd), (weight.to_bits() >> 16) as i16);
            let values = mask.count_ones();
            let cost = (values * a + b).min(values * c + d).min(values * e + f) - favour;
            let is_better = cost.simd_lt(least) & !mask.is_settled();
            (best, least) = (is_better.select(Vector::splat(simd, var), best), is_better.select(cost, least));
        }
        best
    }
}
