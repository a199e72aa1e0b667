//! Hash consing: keys stored once each and known by number, so that equal keys have equal numbers.
//!
//! An *entry* is a key's words, and then any words of *notes*. A table of *buckets* finds a key's number. A
//! bucket has six slots and, in one word, a *tag* of seven bits of the hash for each, so one subtraction finds
//! the only slot that is likely to be right. A full bucket overflows into the next.
//!
//! Several threads may add keys at once, to an arena that [has room](Arena::has_room) for them:
//!
//! ```text
//! write the key in an entry that no other thread has drawn
//! for each slot, from the key's bucket on, that has no tag or the key's:
//!     if it is empty, put the entry's number in it, in one atomic step;  then set its tag, and stop
//!     if it holds the same key, stop: another thread was first
//! ```
//!
//! **Invariants:** number 0 is the key of zeros, in the first slot of its bucket. Any other entry with that
//! key is unused. At least a quarter of the slots are empty.

use crate::bits::ones;
use crate::parallel::Apart;
use prefetch_index::prefetch_index;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

const SLOTS: usize = 6;
const KEYS_PER_BUCKET: usize = 4;
const EACH_TAG: u64 = 0x0101_0101_0101;

#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    /// A byte for each slot's tag and, in the top byte, a bit for each slot that has been given one.
    tags: AtomicU64,
    numbers: [AtomicU32; SLOTS],
}

/// Keys of `KEY` words, in entries of `WORDS`.
pub(super) struct Arena<const KEY: usize, const WORDS: usize> {
    entries: Vec<[AtomicU64; WORDS]>,
    buckets: Vec<Bucket>,
    /// Numbers are drawn from those that the last sweep freed, and then from `fresh` upwards.
    free: Vec<u32>,
    fresh: usize,
    drawn: Box<Apart<AtomicUsize>>,
}

/// The numbers that one thread has drawn and not yet used.
pub(super) struct Supply {
    drawn: Range<usize>,
    /// Whether other threads are adding keys too.
    is_shared: bool,
}

impl Supply {
    /// The most numbers that a thread leaves unused.
    pub(super) const SHARED_DRAW: usize = 256;

    pub(super) fn new(is_shared: bool) -> Self {
        Self { drawn: 0..0, is_shared }
    }
}

/// Its low bits choose the bucket, and its top seven are the tag.
#[inline(always)]
fn hash<const KEY: usize>(key: &[u64; KEY]) -> u32 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = key.iter().copied().fold(0, mix);
    // The last word of a square is two ids, which differ in their low bits. That of a leaf may differ anywhere.
    ((if KEY == 2 { hash } else { mix(hash, 0) }) >> 32) as u32
}

/// What a slot that is given a key adds to its bucket's tags.
#[inline(always)]
fn tag(hash: u32, slot: usize) -> u64 {
    u64::from(hash >> 25) << (8 * slot) | 1 << (56 + slot)
}

/// The top bit of the byte of each slot whose tag is this hash's. A slot with no tag counts as having tag 0.
#[inline(always)]
fn matches(tags: u64, hash: u32) -> u64 {
    (EACH_TAG << 7).wrapping_sub(tags ^ (u64::from(hash >> 25) * EACH_TAG)) & EACH_TAG << 7
}

#[inline(always)]
fn untagged(tags: u64) -> impl Iterator<Item = usize> {
    ones(!tags >> 56 & ((1 << SLOTS) - 1))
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
            for (&Wanted { key, hash, .. }, number) in wanted.iter().zip(first..span) {
                if number == 0 || key != [0; KEY] {
                    view.put(number, hash);
                }
            }
        }
    }
}

/// An arena's arrays. Atomic words make the compiler load those again and again, unless they are copied out.
#[derive(Clone, Copy)]
pub(super) struct View<'a, const KEY: usize, const WORDS: usize> {
    arena: &'a Arena<KEY, WORDS>,
    entries: &'a [[AtomicU64; WORDS]],
    buckets: &'a [Bucket],
}

/// A key that is about to be looked up.
#[derive(Clone, Copy)]
pub(super) struct Wanted<const KEY: usize> {
    key: [u64; KEY],
    hash: u32,
    /// The number that it is likely to have, once its bucket has been read.
    likely: u32,
}

impl<const KEY: usize> Wanted<KEY> {
    pub(super) const NONE: Self = Self { key: [0; KEY], hash: 0, likely: 0 };
}

impl<'a, const KEY: usize, const WORDS: usize> View<'a, KEY, WORDS> {
    #[inline(always)]
    pub(super) fn entry(self, number: u32) -> &'a [AtomicU64; WORDS] {
        &self.entries[number as usize]
    }

    #[inline(always)]
    pub(super) fn key(self, number: u32) -> [u64; KEY] {
        let entry = self.entry(number);
        std::array::from_fn(|at| entry[at].load(Relaxed))
    }

    #[inline(always)]
    fn bucket(self, at: usize) -> &'a Bucket {
        &self.buckets[at & self.buckets.len().wrapping_sub(1)]
    }

    #[inline(always)]
    pub(super) fn prefetch(self, number: u32) {
        prefetch(self.entries, number);
    }

    /// Starts to bring a key's bucket into the cache.
    #[inline(always)]
    pub(super) fn want(self, key: [u64; KEY]) -> Wanted<KEY> {
        let hash = hash(&key);
        prefetch_index(self.buckets, hash as usize & self.buckets.len().wrapping_sub(1));
        Wanted { key, hash, likely: 0 }
    }

    /// For each of up to 64 keys, sets the answer that `read` gives for its number and entry, and returns a
    /// bit for each that has none. `read` also gives an objection, which is 0 if its answer is good; and
    /// a key that is not found at the first try has no answer. Neither pass has a branch, and the first
    /// prefetches what the second will read, so the cache misses overlap.
    #[inline(always)]
    pub(super) fn look_up(
        self,
        wanted: &mut [Wanted<KEY>],
        answers: &mut [u32],
        read: impl Fn(u32, &[AtomicU64; WORDS]) -> (u32, u32),
    ) -> u64 {
        debug_assert!(wanted.len() <= 64 && wanted.len() == answers.len());
        Self::read_buckets(self.buckets, self.entries, wanted);
        let mut missed = 0;
        for (wanted, answer) in wanted.iter().zip(answers).rev() {
            let entry = self.entry(wanted.likely);
            let differences =
                (0..KEY).fold(0, |all, at| all | entry[at].load(Relaxed) ^ wanted.key[at]);
            let objection;
            (*answer, objection) = read(wanted.likely, entry);
            missed = 2 * missed + u64::from(differences | u64::from(objection) != 0);
        }
        missed
    }

    /// On its own, this loop has registers enough.
    #[inline(never)]
    fn read_buckets(
        buckets: &[Bucket],
        entries: &[[AtomicU64; WORDS]],
        wanted: &mut [Wanted<KEY>],
    ) {
        let Some(mask) = buckets.len().checked_sub(1) else { return };
        let buckets = &buckets[..=mask];
        for wanted in wanted {
            // With no match it takes the last slot, which is the likeliest to be empty.
            let bucket = &buckets[wanted.hash as usize & mask];
            let found = matches(bucket.tags.load(Acquire), wanted.hash) | 1 << (8 * SLOTS - 1);
            wanted.likely = bucket.numbers[found.trailing_zeros() as usize / 8].load(Acquire);
            prefetch(entries, wanted.likely);
        }
    }

    /// A key's number. If the key is new, there must be room for it.
    #[inline(always)]
    pub(super) fn intern(
        self,
        &Wanted { key, hash, .. }: &Wanted<KEY>,
        supply: &mut Supply,
    ) -> u32 {
        let mut at = hash as usize;
        loop {
            let bucket = self.bucket(at);
            let tags = bucket.tags.load(Acquire);
            for bit in ones(matches(tags, hash)) {
                let number = bucket.numbers[bit / 8].load(Acquire);
                if self.key(number) == key {
                    return number;
                }
            }
            for slot in untagged(tags) {
                match self.fill(bucket, slot, key, hash, supply) {
                    Err(other) if self.key(other) != key => {}
                    Ok(number) | Err(number) => return number,
                }
            }
            at = at.wrapping_add(1);
        }
    }

    /// Puts a number that is not in the table in its first empty slot, for a thread that is alone.
    #[inline(always)]
    fn put(self, number: u32, hash: u32) {
        for bucket in (0..).map(|far: usize| self.bucket((hash as usize).wrapping_add(far))) {
            if let Some(slot) = untagged(bucket.tags.load(Relaxed)).next() {
                return bucket.set(slot, number, hash);
            }
        }
    }

    /// Puts a new entry in a slot, or gives the number that another thread has just put there.
    #[inline(always)]
    fn fill(
        self,
        bucket: &Bucket,
        slot: usize,
        key: [u64; KEY],
        hash: u32,
        supply: &mut Supply,
    ) -> Result<u32, u32> {
        let (Arena { free, fresh, .. }, drawn) = (self.arena, &self.arena.drawn.0);
        if supply.is_shared && supply.drawn.is_empty() {
            let first = drawn.fetch_add(Supply::SHARED_DRAW, Relaxed);
            supply.drawn = first..first + Supply::SHARED_DRAW;
        }
        let nth = if supply.is_shared { supply.drawn.start } else { drawn.load(Relaxed) };
        let number = free.get(nth).map_or_else(|| (fresh + nth - free.len()) as u32, |&it| it);
        let entry = self.entry(number);
        let write = |key: [u64; KEY]| (0..KEY).for_each(|at| entry[at].store(key[at], Relaxed));
        write(key);
        if supply.is_shared {
            let put = bucket.numbers[slot].compare_exchange(0, number, Release, Acquire);
            put.inspect_err(|_| write([0; KEY]))?;
            bucket.tags.fetch_or(tag(hash, slot), Release);
            supply.drawn.start += 1;
        } else {
            bucket.set(slot, number, hash);
            drawn.store(nth + 1, Relaxed);
        }
        Ok(number)
    }
}

impl Bucket {
    /// For a thread that is alone.
    #[inline(always)]
    fn set(&self, slot: usize, number: u32, hash: u32) {
        self.numbers[slot].store(number, Relaxed);
        self.tags.store(self.tags.load(Relaxed) | tag(hash, slot), Relaxed);
    }
}

/// Starts to bring an entry, which may be in two lines, into the cache.
#[inline(always)]
fn prefetch<const WORDS: usize>(entries: &[[AtomicU64; WORDS]], number: u32) {
    prefetch_index(entries.as_flattened(), number as usize * WORDS);
    prefetch_index(entries.as_flattened(), number as usize * WORDS + WORDS - 1);
}
