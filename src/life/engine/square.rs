//! The kernel of the open plane: 32 by 32 cells, run for up to eight generations, of which the middle
//! 16 by 16 are then still right.
//!
//! A row is one 32-bit lane. Vector *k* holds rows *k*, *k* + 4, *k* + 8 and so on, so the rows above
//! and below a vector are simply other vectors, and only two need turning by a lane.

use super::logic::{Circuit, Logic, Row, with_logic};
use crate::VectorLevel;
use crate::life::Rule;
use crate::life::leaf::Leaf;
use crate::vector::with_simd;
use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x8};

/// The most generations that a square can run.
pub(super) const REACH: u32 = 8;

#[derive(Clone)]
pub(in crate::life) struct Kernel {
    pub(in crate::life) circuit: Circuit,
    /// With rows and columns exchanged, for a kernel that lines up a column as its [`Row`].
    pub(super) transposed: Circuit,
    pub(in crate::life) level: Level,
}

impl Kernel {
    pub(in crate::life) fn new(rule: Rule) -> Self {
        Self {
            circuit: Circuit::new(rule),
            transposed: Circuit::new(rule.transposed()),
            level: VectorLevel::current().proof(),
        }
    }

    /// The middle of four leaves, some generations on.
    #[inline]
    pub(super) fn run(&self, leaves: [&Leaf; 4], generations: u32, is_odd: bool) -> Leaf {
        // Each has a function of its own, so that Life does not pay for the other's large frame.
        if self.circuit.is_life {
            with_simd!(self.level, simd => run(simd, &mut super::logic::Conway, leaves, generations, is_odd))
        } else {
            with_simd!(self.level, simd => {
                with_logic!(self.circuit, u32x8::splat(simd, 0), logic => {
                    run(simd, logic, leaves, generations, is_odd)
                })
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
        let [a, b, c, d] =
            [lined_up(rows[0]), lined_up(rows[1]), lined_up(rows[2]), lined_up(rows[3])];
        let before = d.map(
            #[inline(always)]
            |words| words.rotate_elements_right::<1>(),
        );
        let after = a.map(
            #[inline(always)]
            |words| words.rotate_elements_left::<1>(),
        );
        rows = [
            logic.next(is_odd, &before, &a, &b),
            logic.next(is_odd, &a, &b, &c),
            logic.next(is_odd, &b, &c, &d),
            logic.next(is_odd, &c, &d, &after),
        ];
        is_odd = !is_odd;
    }
    let mut middle = Leaf::EMPTY;
    for (groups, rows) in middle.0.iter_mut().zip(rows) {
        let rows = rows >> 8;
        *groups = std::array::from_fn(|group| rows[2 + group] as u16);
    }
    middle
}

#[inline(always)]
pub(super) fn lined_up<S: Simd, V: SimdInt<S, Element = u32>>(rows: V) -> Row<V> {
    Row::new(rows + rows, rows, rows >> 1)
}
