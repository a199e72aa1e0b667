//! Hash consing: keys stored once each and known by number, so that equal keys have equal numbers.
//!
//! An *entry* is a key's words, and then any words of notes. A table of [buckets](bucket) finds a key's number,
//! and a full bucket overflows into the next. Several threads may add keys at once, through [views](view).
//!
//! **Invariants:** number 0 is the key of zeros, in the first slot of its bucket. Any other entry with that
//! key is unused. At least a third of the slots are empty.

mod bucket;
mod view;

pub(super) use view::{Supply, View, Wanted};

use crate::parallel::Apart;
use bucket::Bucket;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

const KEYS_PER_BUCKET: usize = 4;

/// Keys of `KEY` words, in entries of `WORDS`.
pub(super) struct Arena<const KEY: usize, const WORDS: usize> {
    entries: Vec<[AtomicU64; WORDS]>,
    buckets: Vec<Bucket>,
    /// Numbers are drawn from those that the last sweep freed, and then from `fresh` upwards.
    free: Vec<u32>,
    fresh: usize,
    drawn: Box<Apart<AtomicUsize>>,
}

impl<const KEY: usize, const WORDS: usize> Arena<KEY, WORDS> {
    pub(super) fn new() -> Self {
        let (buckets, free, drawn) = Default::default();
        let mut arena = Self { entries: vec![Self::unused()], buckets, free, fresh: 1, drawn };
        arena.rebuild(8);
        arena
    }

    fn unused() -> [AtomicU64; WORDS] {
        [const { AtomicU64::new(0) }; WORDS]
    }

    /// One more than the highest number.
    pub(super) fn span(&self) -> usize {
        self.fresh + self.drawn.0.load(Relaxed).saturating_sub(self.free.len())
    }

    #[inline]
    fn len(&self) -> usize {
        self.fresh - self.free.len() + self.drawn.0.load(Relaxed)
    }

    /// What the entries in use take, with their share of a table that has just doubled.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.len() * (8 * WORDS + 2 * size_of::<Bucket>() / KEYS_PER_BUCKET)
    }

    #[inline(always)]
    pub(super) fn view(&self) -> View<'_, KEY, WORDS> {
        View { arena: self, entries: &self.entries, buckets: &self.buckets }
    }

    #[inline]
    pub(super) fn has_room(&self, keys: usize) -> bool {
        self.len() + keys <= self.entries.len().min(KEYS_PER_BUCKET * self.buckets.len())
    }

    #[cold]
    pub(super) fn make_room(&mut self, keys: usize) {
        let wanted = self.len() + keys;
        if wanted > self.entries.len() {
            // Only the pages that are written take memory, so the entries grow a little at a time.
            self.entries.resize_with(wanted + wanted / 8, Self::unused);
        }
        if wanted > KEYS_PER_BUCKET * self.buckets.len() {
            self.rebuild(wanted.div_ceil(KEYS_PER_BUCKET).next_power_of_two());
        }
    }

    /// A key's number, for a caller that is alone.
    #[inline]
    pub(super) fn add(&mut self, key: [u64; KEY]) -> u32 {
        if !self.has_room(1) {
            self.make_room(1);
        }
        self.view().intern(&self.view().want(key), &mut Supply::new(false))
    }

    /// Frees every entry but those that are marked. No supply from before may be used again.
    pub(super) fn sweep(&mut self, marks: &[bool]) {
        self.free.clear();
        for number in (1..marks.len()).filter(|&number| !marks[number]) {
            self.entries[number] = Self::unused();
            self.free.push(number as u32);
        }
        (self.fresh, self.drawn) = (marks.len(), Box::default());
        self.rebuild(self.buckets.len());
    }

    fn rebuild(&mut self, size: usize) {
        self.buckets.clear();
        if self.buckets.capacity() < size {
            // Growing in place keeps the pages that are mapped, and with 64 bits addresses are free.
            self.buckets = Vec::new();
            self.buckets.reserve_exact(if usize::BITS == 64 { 4 * size } else { size });
        }
        self.buckets.resize_with(size, Bucket::default);
        let (view, span, mut wanted) = (self.view(), self.span() as u32, [Wanted::NONE; 64]);
        for first in (0..span).step_by(wanted.len()) {
            for (wanted, number) in wanted.iter_mut().zip(first..span) {
                *wanted = view.want(view.key(number));
            }
            view.touch_buckets(&wanted);
            for (&Wanted { key, hash, .. }, number) in wanted.iter().zip(first..span) {
                if number == 0 || key != [0; KEY] {
                    view.put(number, hash);
                }
            }
        }
    }
}
