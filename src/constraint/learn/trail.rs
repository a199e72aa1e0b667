//! The bits that are true, in the order in which they became so, each with its level and its reason.

use super::clauses::Place;
use crate::constraint::network::{Bit, Known, Truth};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    /// A guess, an assumption, or a fact of level 0.
    None,
    /// One true bit, by a clause of two or by a group.
    Bit(Bit),
    /// A clause, in which the forced bit comes first and the others are false.
    Clause(Place),
    /// The number of a propagator's call, which has yet to be asked why.
    Call(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub level: u32,
    pub reason: Reason,
}

#[derive(Default)]
pub(super) struct Trail {
    /// The first `len` are the true bits. There is one to spare when all are.
    slots: Vec<Bit>,
    len: usize,
    /// By bit.
    pub truths: Vec<Truth>,
    /// By unknown, and stale for one that is open.
    pub causes: Vec<Cause>,
    /// By unknown: its place in the trail.
    times: Vec<u32>,
    /// For each level from 1, the place in the trail where it starts.
    starts: Vec<u32>,
}

impl Trail {
    pub fn grow(&mut self, unknowns: usize) {
        self.slots.resize(unknowns + 1, Bit::TRUE);
        self.truths.resize(2 * unknowns, Truth::Open);
        self.causes.resize(unknowns, Cause { level: 0, reason: Reason::None });
        self.times.resize(unknowns, 0);
    }

    #[inline]
    pub fn bits(&self) -> &[Bit] {
        &self.slots[..self.len]
    }

    #[inline]
    pub fn truth(&self, bit: Bit) -> Truth {
        self.truths[bit.index()]
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.starts.len() as u32
    }

    #[inline]
    pub fn cause(&self, bit: Bit) -> Cause {
        self.causes[bit.unknown()]
    }

    /// The number of bits that are true at this level or a lower one.
    pub fn end_of(&self, level: u32) -> usize {
        self.starts.get(level as usize).map_or(self.len, |&start| start as usize)
    }

    pub fn is_full(&self) -> bool {
        self.len == self.causes.len()
    }

    pub fn known(&self) -> Known<'_> {
        Known::now(&self.truths)
    }

    /// What was known when the trail had this length.
    pub fn known_at(&self, length: u32) -> Known<'_> {
        self.known().as_it_was(&self.times, length, self.end_of(0) as u32)
    }

    /// The guesses that opened the levels above this one.
    pub fn guesses_above(&self, level: usize) -> impl Iterator<Item = Bit> {
        self.starts[level..].iter().map(|&start| self.slots[start as usize])
    }

    pub fn open_level(&mut self) {
        self.starts.push(self.len as u32);
    }

    #[inline(always)]
    pub fn push(&mut self, bit: Bit, reason: Reason) {
        debug_assert_eq!(self.truth(bit), Truth::Open);
        (self.truths[bit.index()], self.truths[(!bit).index()]) = (Truth::True, Truth::False);
        self.causes[bit.unknown()] = Cause { level: self.level(), reason };
        self.times[bit.unknown()] = self.len as u32;
        self.slots[self.len] = bit;
        self.len += 1;
    }

    /// Makes some bits true because of one that is, up to the first that is false, which it returns.
    ///
    /// About half are true already, and which half cannot be predicted. So each is written whether it is
    /// or not, and only the length of the trail depends on that.
    #[inline(always)]
    pub fn push_all(&mut self, implied: impl Iterator<Item = Bit>, cause: Bit) -> Option<Bit> {
        let (start, level) = (self.len, self.level());
        let (truths, bits, mut len, mut failed) =
            (&mut self.truths[..], &mut self.slots[..], start, None);
        for bit in implied {
            let truth = truths[bit.index()];
            if truth == Truth::False {
                failed = Some(bit);
                break;
            }
            (truths[bit.index()], truths[(!bit).index()]) = (Truth::True, Truth::False);
            bits[len] = bit;
            len += usize::from(truth == Truth::Open);
        }
        for (bit, time) in bits[start..len].iter().zip(start..) {
            self.causes[bit.unknown()] = Cause { level, reason: Reason::Bit(cause) };
            self.times[bit.unknown()] = time as u32;
        }
        self.len = len;
        failed
    }

    /// Undoes every level above this one, and shows each bit as it goes.
    #[inline]
    pub fn undo_to(&mut self, level: u32, mut undone: impl FnMut(Bit)) {
        let end = self.end_of(level);
        for &bit in &self.slots[end..std::mem::replace(&mut self.len, end)] {
            self.truths[2 * bit.unknown()..][..2].fill(Truth::Open);
            undone(bit);
        }
        self.starts.truncate(level as usize);
    }
}
