//! Which bit to guess.
//!
//! The unknown is the most *active*: each conflict raises the activity of those that took part, by an
//! amount that grows, so that old conflicts fade. Its *phase*, true or false, is the one that it had on
//! the longest trail without a conflict, or else the one that it had last.

use super::heap::Heap;
use super::trail::Trail;
use crate::constraint::network::{Bit, Truth};

/// How much of its weight a conflict keeps at the next. A short memory finds easy solutions sooner, and a
/// long one makes better proofs, so this moves from the first value to the second over about `SETTLING`
/// conflicts.
const FIRST_MEMORY: f64 = 0.8;
const LAST_MEMORY: f64 = 0.97;
const SETTLING: f64 = 2000.0;

pub(super) struct Branching {
    heap: Heap,
    raise: f64,
    memory: f64,
    /// By unknown: the bit that was true last.
    last: Vec<Bit>,
    /// By unknown: the bit that was true on the longest trail.
    target: Vec<Option<Bit>>,
    longest: usize,
    heeds_target: bool,
    /// By unknown: the bit to guess whatever happened before.
    favourite: Vec<Option<Bit>>,
    /// By unknown: whether it is in a group.
    is_placement: Vec<bool>,
}

impl Default for Branching {
    fn default() -> Self {
        let (heap, last, target, longest, favourite, is_placement) = Default::default();
        Self {
            heap,
            raise: 1.0,
            memory: FIRST_MEMORY,
            last,
            target,
            longest,
            heeds_target: true,
            favourite,
            is_placement,
        }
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
        self.is_placement.resize(unknowns, false);
    }

    /// Until there are conflicts to go by, the bits of short clauses come first.
    pub fn note_clause(&mut self, bits: &[Bit]) {
        let share = self.raise / (bits.len() * bits.len()) as f64;
        bits.iter().for_each(|bit| self.heap.raise(bit.unknown(), share));
    }

    /// A member of a group is first guessed true, which says much more than false.
    pub fn note_group(&mut self, members: &[Bit]) {
        for &member in members {
            self.last[member.unknown()] = member;
            self.is_placement[member.unknown()] = true;
        }
    }

    #[inline]
    pub fn is_placement(&self, bit: Bit) -> bool {
        self.is_placement[bit.unknown()]
    }

    pub fn favour(&mut self, bit: Bit) {
        self.favourite[bit.unknown()] = Some(bit);
    }

    #[inline]
    pub fn bump(&mut self, bit: Bit) {
        self.heap.raise(bit.unknown(), self.raise);
    }

    pub fn fade(&mut self) {
        self.raise /= self.memory;
        self.memory += (LAST_MEMORY - self.memory) / SETTLING;
        if self.raise > 1e100 {
            self.heap.scale(1e-100);
            self.raise *= 1e-100;
        }
    }

    /// Notes that a bit that was true is open again.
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

    pub fn heed_target(&mut self, heeds: bool) {
        if std::mem::replace(&mut self.heeds_target, heeds) != heeds {
            self.lower_sights();
        }
    }

    /// Some unknown must be open.
    pub fn guess(&mut self, trail: &Trail) -> Bit {
        loop {
            let unknown = self.heap.top().expect("every open unknown is in the heap");
            if trail.truth(Bit::of(unknown)) == Truth::Open {
                return self.favourite[unknown]
                    .or(self.target[unknown].filter(|_| self.heeds_target))
                    .unwrap_or(self.last[unknown]);
            }
            self.heap.remove_top();
        }
    }
}
