//! One square: 32 by 32 cells, of which the middle 16 by 16 are still right after eight generations.
//!
//! A row is one 32-bit lane. Vector *k* holds rows *k*, *k* + 4, *k* + 8 and so on. The rows above and
//! below a vector's are then the vectors before and after it, and only the first and last of the four
//! need rotating by a lane.

use super::logic::{Logic, Row};
use super::{Kernel, REACH};
use crate::life::leaf::Leaf;
use crate::vector::with_simd;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

impl Kernel {
    /// The middle of four leaves, some generations on.
    #[inline(never)]
    pub(super) fn run(&self, leaves: [&Leaf; 4], generations: u32, is_odd: bool) -> Leaf {
        debug_assert!(generations <= REACH);
        // Life has a function of its own, without the large stack frame that a diagram needs.
        if self.circuit.is_life {
            with_simd!(self.level, simd => run(simd, &mut super::logic::Conway, leaves, generations, is_odd))
        } else {
            with_simd!(self.level, simd => {
                let logic = &mut self.circuit.evaluator(u32x8::splat(simd, 0));
                run(simd, logic, leaves, generations, is_odd)
            })
        }
    }
}

#[inline(always)]
fn run<S: Simd>(
    simd: S,
    logic: &mut impl Logic<S, u32x8<S>>,
    [nw, ne, sw, se]: [&Leaf; 4],
    generations: u32,
    mut is_odd: bool,
) -> Leaf {
    let mut rows = [u32x8::splat(simd, 0); 4];
    for (phase, rows) in rows.iter_mut().enumerate() {
        let side = |top: &Leaf, bottom: &Leaf| {
            std::array::from_fn::<u32, 8, _>(|lane| {
                [top, bottom][lane / 4].0[phase][lane % 4].into()
            })
        };
        *rows = u32x8::simd_from(simd, side(nw, sw)) | u32x8::simd_from(simd, side(ne, se)) << 16;
    }
    for _ in 0..generations {
        let [a, b, c, d] = [
            Row::of_words(rows[0]),
            Row::of_words(rows[1]),
            Row::of_words(rows[2]),
            Row::of_words(rows[3]),
        ];
        let before = d.map(
            #[inline(always)]
            |words| words.rotate_elements_right::<1>(),
        );
        let after = a.map(
            #[inline(always)]
            |words| words.rotate_elements_left::<1>(),
        );
        let [upper, lower] =
            [logic.next(is_odd, [&before, &a, &b, &c]), logic.next(is_odd, [&b, &c, &d, &after])];
        rows = [upper[0], upper[1], lower[0], lower[1]];
        is_odd = !is_odd;
    }
    let mut middle = Leaf::EMPTY;
    for (groups, rows) in middle.0.iter_mut().zip(rows) {
        let rows = rows >> 8;
        *groups = std::array::from_fn(|group| rows[2 + group] as u16);
    }
    middle
}
