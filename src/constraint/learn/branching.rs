//! Which bit to guess.
//!
//! The unknown is the most *active*: each conflict raises the activity of those that took part, by an
//! amount that grows, so that old conflicts fade. Its *phase*, true or false, is the one that it had on
//! the longest trail without a conflict, or else the one that it had last.

use super::heap::Heap;
use super::knob;
use super::trail::Trail;
use crate::constraint::network::{Bit, Truth};

pub(super) struct Branching {
    heap: Heap,
    raise: f64,
    decay: f64,
    /// By unknown: the bit that was true last.
    last: Vec<Bit>,
    /// By unknown: the bit that was true on the longest trail.
    target: Vec<Option<Bit>>,
    longest: usize,
    /// By unknown: the bit to guess whatever happened before.
    favourite: Vec<Option<Bit>>,
    pub placement: Vec<Option<Bit>>,
}

impl Default for Branching {
    fn default() -> Self {
        let (heap, last, target, longest, favourite, placement) = Default::default();
        Self { heap, raise: 1.0, decay: knob(26, 0.8), last, target, longest, favourite, placement }
    }
}

impl Branching {
    /// New unknowns start out false, and are tried in order.
    pub fn grow(&mut self, unknowns: usize) {
        for unknown in self.heap.unknowns()..unknowns {
            self.heap.add(1e-3 / (1 + unknown) as f64);
            self.last.push(!Bit::of(unknown));
        }
        self.target.resize(unknowns, None);
        self.favourite.resize(unknowns, None);
        self.placement.resize(unknowns, None);
    }

    pub fn start_with(&mut self, bit: Bit) {
        self.last[bit.unknown()] = bit;
        self.placement[bit.unknown()] = Some(bit);
    }

    #[inline]
    pub fn is_placement(&self, bit: Bit) -> bool {
        self.placement[bit.unknown()].is_some()
    }

    pub fn favour(&mut self, bit: Bit) {
        self.favourite[bit.unknown()] = Some(bit);
    }

    #[inline]
    pub fn bump(&mut self, bit: Bit) {
        self.heap.raise(bit.unknown(), self.raise);
    }

    #[inline]
    pub fn bump_by(&mut self, bit: Bit, by: f64) {
        self.heap.raise(bit.unknown(), self.raise * by);
    }

    pub fn activity(&self, bit: Bit) -> f64 {
        self.heap.activity(bit.unknown())
    }

    pub fn fade(&mut self) {
        self.raise /= self.decay;
        self.decay += (knob(1, 0.95) - self.decay) / knob(27, 2000.0);
        if self.raise > 1e100 {
            self.heap.scale(1e-100);
            self.raise *= 1e-100;
        }
    }

    #[inline]
    pub fn release(&mut self, bit: Bit) {
        self.last[bit.unknown()] = bit;
        self.heap.insert(bit.unknown());
    }

    /// Notes some bits that held together without a conflict.
    pub fn reached(&mut self, bits: &[Bit]) {
        if bits.len() > self.longest {
            self.longest = bits.len();
            bits.iter().for_each(|&bit| self.target[bit.unknown()] = Some(bit));
        }
    }

    /// Lets the next trail replace the target, however short it is.
    pub fn lower_sights(&mut self) {
        self.longest = 0;
    }

    /// The most active unknown that is open, of which there must be one.
    pub fn most_active(&mut self, trail: &Trail) -> Bit {
        loop {
            let bit = Bit::of(self.heap.top().expect("every open unknown is in the heap"));
            if trail.truth(bit) == Truth::Open {
                return bit;
            }
            self.heap.remove_top();
        }
    }

    pub fn guess(&mut self, trail: &Trail, by_target: bool) -> Bit {
        let unknown = self.most_active(trail).unknown();
        let target = self.target[unknown].filter(|_| by_target);
        let placement = self.placement[unknown].filter(|_| knob(2, 0.0) == 2.0 || knob(2, 0.0) == 1.0 && !by_target);
        self.favourite[unknown].or(placement).or(target).unwrap_or(self.last[unknown])
    }
}
