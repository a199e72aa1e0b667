//! Rows, and the arithmetic of masks in them.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, mask16x32};

pub(super) const LANES: usize = 32;

/// Some values as bits, by their ranks. The type is signed so that masks and bounds can share their rows.
pub(super) type Mask = i16;

/// A row as it is stored.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [i16; LANES]);

/// A row as it is worked on.
pub(super) type Vector<S> = i16x32<S>;

/// Some of the lanes.
pub(super) type Which<S> = mask16x32<S>;

impl Row {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_slice(&mut self.0);
    }
}

pub(super) trait Masks<S: Simd>: Copy {
    fn is_empty(self) -> Which<S>;
    /// Where it has one value, or none.
    fn is_settled(self) -> Which<S>;
    /// Itself in some lanes, and 0 in the rest.
    fn only_in(self, lanes: Which<S>) -> Self;
    /// The least rank and the greatest.
    fn bounds(self) -> (Self, Self);
    /// As a mask, the ranks from this one to another. Where that is none, it may be anything.
    fn up_to(self, most: Self) -> Self;
}

impl<S: Simd> Masks<S> for Vector<S> {
    #[inline(always)]
    fn is_empty(self) -> Which<S> {
        self.simd_eq(0)
    }

    #[inline(always)]
    fn is_settled(self) -> Which<S> {
        (self & (self - 1)).simd_eq(0)
    }

    #[inline(always)]
    fn only_in(self, lanes: Which<S>) -> Self {
        lanes.select(self, Self::splat(self.simd, 0))
    }

    #[inline(always)]
    fn bounds(self) -> (Self, Self) {
        let mut smeared = self | self >> 1;
        smeared |= smeared >> 2;
        smeared |= smeared >> 4;
        smeared |= smeared >> 8;
        ((!self & (self - 1)).count_ones(), smeared.count_ones() - 1)
    }

    #[inline(always)]
    fn up_to(self, most: Self) -> Self {
        (Self::splat(self.simd, 2) << (most & 15)) - (Self::splat(self.simd, 1) << (self & 15))
    }
}

/// The values of some masks: those that any has, those that several have, and those that one has alone.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    pub any: Vector<S>,
    pub several: Vector<S>,
    pub settled: Vector<S>,
    /// The values that two have alone.
    pub repeated: Vector<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let none = Vector::splat(simd, 0);
        Self { any: none, several: none, settled: none, repeated: none }
    }

    #[inline(always)]
    pub fn add(&mut self, mask: Vector<S>) {
        let settled = mask.only_in(mask.is_settled());
        self.several |= self.any & mask;
        self.any |= mask;
        self.repeated |= self.settled & settled;
        self.settled |= settled;
    }

    /// What is left to one of the masks if all differ, and each `needed` value is in one of them.
    #[inline(always)]
    pub fn narrowed(&self, mask: Vector<S>, needed: Vector<S>) -> Vector<S> {
        let own = mask & needed & !self.several;
        let shared = mask.is_settled().select(mask & !self.repeated, mask & !self.settled);
        own.is_empty().select(shared, own.only_in(own.is_settled()))
    }
}
