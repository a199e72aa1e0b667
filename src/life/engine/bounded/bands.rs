//! One generation of a [group of bands](super::layout).

use super::layout::Layout;
use crate::life::engine::Kernel;
use crate::life::engine::kernel::logic::{Conway, Logic, Row};
use crate::vector::with_simd;
use fearless_simd::prelude::*;

impl Kernel {
    /// How many bands a group has.
    pub(super) fn lanes(&self) -> usize {
        fn lanes<S: Simd>(_: S) -> usize {
            S::u64s::LEN
        }
        with_simd!(self.level, simd => lanes(simd))
    }

    /// Fills the rows of `target` from those of `source`, which starts one row higher. `wraps` is
    /// whether the sides show their opposites.
    pub(super) fn step_bands(
        &self,
        layout: Layout,
        source: &[u64],
        target: &mut [u64],
        is_odd: bool,
        wraps: bool,
    ) {
        debug_assert!(source.len() >= target.len() + 2 * layout.row_length());
        let step = Step { layout, is_odd, wraps };
        with_simd!(self.level, simd => step.run_rule(simd, self, source, target));
    }
}

#[derive(Clone, Copy)]
struct Step {
    layout: Layout,
    is_odd: bool,
    wraps: bool,
}

impl Step {
    #[inline(always)]
    fn run_rule<S: Simd>(self, simd: S, kernel: &Kernel, source: &[u64], target: &mut [u64]) {
        if kernel.transposed.is_life {
            self.run(simd, &mut Conway, source, target);
        } else {
            self.run(
                simd,
                &mut kernel.transposed.evaluator(S::u64s::splat(simd, 0)),
                source,
                target,
            );
        }
    }

    /// Goes along each row, so that a column of three cells is summed once and not three times. The
    /// logic takes those columns for rows, and so is given the transposed rule.
    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        logic: &mut impl Logic<S, S::u64s>,
        source: &[u64],
        target: &mut [u64],
    ) {
        let (lanes, length) = (S::u64s::LEN, self.layout.row_length());
        for (y, target) in target.chunks_exact_mut(length).enumerate() {
            let pairs = |y: usize| source[y * length..][..length].chunks_exact(2 * lanes);
            let mut columns = pairs(y).zip(pairs(y + 1)).zip(pairs(y + 2));
            let Some(first) = columns.next() else { return };
            let [mut west, mut here] = two_columns(simd, first);
            for (target, next) in target[lanes..].chunks_exact_mut(2 * lanes).zip(columns) {
                let [east, beyond] = two_columns(simd, next);
                let [first, second] = logic.next(self.is_odd, [&west, &here, &east, &beyond]);
                first.store_slice(&mut target[..lanes]);
                second.store_slice(&mut target[lanes..]);
                (west, here) = (east, beyond);
            }
            let edge = self.layout.interleaving.edge_words(
                #[inline(always)]
                |word| S::u64s::from_slice(simd, &target[word * lanes..][..lanes]),
                self.wraps,
            );
            for (word, vector) in edge {
                vector.store_slice(&mut target[word * lanes..][..lanes]);
            }
        }
    }
}

#[inline(always)]
fn two_columns<S: Simd>(
    simd: S,
    ((above, row), below): ((&[u64], &[u64]), &[u64]),
) -> [Row<S::u64s>; 2] {
    let lanes = S::u64s::LEN;
    let [a, b, c] = [above.split_at(lanes), row.split_at(lanes), below.split_at(lanes)];
    let load = S::u64s::from_slice;
    [
        Row::new(load(simd, a.0), load(simd, b.0), load(simd, c.0)),
        Row::new(load(simd, a.1), load(simd, b.1), load(simd, c.1)),
    ]
}
