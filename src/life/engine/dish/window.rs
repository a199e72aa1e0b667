//! One window of a dish, and its four generations in vector registers.

use super::{OWN_COLUMNS, PITCH};
use crate::life::engine::kernel::logic::{Conway, Logic, Row};
use crate::vector::gate::gate;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Window {
    pub strip: u16,
    /// Its first block, which is margin.
    pub top: u16,
}

/// What a window became: its four planes, and for each block the columns that were still changing.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Outcome {
    pub planes: [[u32; 8]; 4],
    pub changes: [u32; 8],
}

impl Window {
    #[inline(always)]
    pub fn read<S: Simd>(self, simd: S, cells: &[u32]) -> [u32x8<S>; 4] {
        let west = (usize::from(self.strip) - 1) * 4 * PITCH + usize::from(self.top);
        let words = &cells[west..][..11 * PITCH + 8];
        let mut planes = [u32x8::splat(simd, 0); 4];
        for (plane, rows) in planes.iter_mut().enumerate() {
            let west = u32x8::from_slice(simd, &words[plane * PITCH..][..8]) >> 24;
            let own = u32x8::from_slice(simd, &words[(4 + plane) * PITCH..][..8]);
            let east = u32x8::from_slice(simd, &words[(8 + plane) * PITCH..][..8]) << 24;
            *rows = gate!(west, own, east => west | own | east);
        }
        planes
    }
}

impl Outcome {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, [a, b, c, d, changes]: [u32x8<S>; 5]) {
        *self = Self { planes: [a.into(), b.into(), c.into(), d.into()], changes: changes.into() };
    }
}

/// The planes of a window's own columns afterwards, and then where generations 2 and 4 differ.
#[inline(always)]
pub(super) fn four_generations<S: Simd, V: SimdInt<S, Element = u32>>(planes: [V; 4]) -> [V; 5] {
    let second = generation(generation(planes));
    let fourth = generation(generation(second));
    let mut changes = second[0] ^ fourth[0];
    for plane in 1..4 {
        let (before, after) = (second[plane], fourth[plane]);
        changes = gate!(changes, before, after => changes | before ^ after);
    }
    let [a, b, c, d] = fourth;
    [a & OWN_COLUMNS, b & OWN_COLUMNS, c & OWN_COLUMNS, d & OWN_COLUMNS, changes]
}

#[inline(always)]
fn generation<S: Simd, V: SimdInt<S, Element = u32>>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let (a, b, c, d) = (Row::of_words(a), Row::of_words(b), Row::of_words(c), Row::of_words(d));
    let above = d.map(
        #[inline(always)]
        |words| words.rotate_elements_right::<1>(),
    );
    let below = a.map(
        #[inline(always)]
        |words| words.rotate_elements_left::<1>(),
    );
    let [upper, lower] =
        [Conway.next(false, [&above, &a, &b, &c]), Conway.next(false, [&b, &c, &d, &below])];
    [upper[0], upper[1], lower[0], lower[1]]
}
