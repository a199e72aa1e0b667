//! Finding and adding keys through a shared reference.
//!
//! Several threads may add keys at once, to an arena that [has room](Arena::has_room) for them:
//!
//! ```text
//! write the key in an entry that no other thread has drawn
//! for each slot, from the key's bucket on, that has no tag or the key's:
//!     if it is empty, put the entry's number in it, in one atomic step;  then set its tag, and stop
//!     if it holds the same key, stop: another thread was first
//! ```

use super::Arena;
use super::bucket::{Bucket, SLOTS, hash, matches, tag, untagged};
use crate::bits::ones;
use prefetch_index::prefetch_index;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// The numbers that one thread has drawn and not yet used.
pub(in crate::life) struct Supply {
    drawn: Range<usize>,
    /// Whether other threads are adding keys too.
    is_shared: bool,
}

impl Supply {
    /// The most numbers that a thread leaves unused.
    pub(in crate::life) const SHARED_DRAW: usize = 256;

    pub(in crate::life) fn new(is_shared: bool) -> Self {
        Self { drawn: 0..0, is_shared }
    }
}

/// An arena's arrays. Atomic words make the compiler load those again and again, unless they are copied out.
#[derive(Clone, Copy)]
pub(in crate::life) struct View<'a, const KEY: usize, const WORDS: usize> {
    pub(super) arena: &'a Arena<KEY, WORDS>,
    pub(super) entries: &'a [[AtomicU64; WORDS]],
    pub(super) buckets: &'a [Bucket],
}

/// A key that is about to be looked up.
#[derive(Clone, Copy)]
pub(in crate::life) struct Wanted<const KEY: usize> {
    pub(super) key: [u64; KEY],
    pub(super) hash: u32,
    /// The number that it is likely to have, once its bucket has been read.
    likely: u32,
}

impl<const KEY: usize> Wanted<KEY> {
    pub(in crate::life) const NONE: Self = Self { key: [0; KEY], hash: 0, likely: 0 };
}

impl<'a, const KEY: usize, const WORDS: usize> View<'a, KEY, WORDS> {
    #[inline(always)]
    pub(in crate::life) fn entry(self, number: u32) -> &'a [AtomicU64; WORDS] {
        &self.entries[number as usize]
    }

    #[inline(always)]
    pub(in crate::life) fn key(self, number: u32) -> [u64; KEY] {
        let entry = self.entry(number);
        std::array::from_fn(|at| entry[at].load(Relaxed))
    }

    #[inline(always)]
    fn bucket(self, at: usize) -> &'a Bucket {
        &self.buckets[at & self.buckets.len().wrapping_sub(1)]
    }

    #[inline(always)]
    pub(in crate::life) fn prefetch(self, number: u32) {
        prefetch(self.entries, number);
    }

    /// Starts to bring a key's bucket into the cache.
    #[inline(always)]
    pub(in crate::life) fn want(self, key: [u64; KEY]) -> Wanted<KEY> {
        let hash = hash(&key);
        prefetch_index(self.buckets, hash as usize & self.buckets.len().wrapping_sub(1));
        Wanted { key, hash, likely: 0 }
    }

    /// For each of up to 64 keys, sets the answer that `read` gives for its number and entry, and returns a
    /// bit for each that has none. `read` also gives an objection, which is 0 if its answer is good; and
    /// a key that is not found at the first try has no answer. Neither pass has a branch, and the first
    /// prefetches what the second will read, so the cache misses overlap.
    #[inline(always)]
    pub(in crate::life) fn look_up(
        self,
        wanted: &mut [Wanted<KEY>],
        answers: &mut [u32],
        read: impl Fn(u32, &[AtomicU64; WORDS]) -> (u32, u32),
    ) -> u64 {
        debug_assert!(wanted.len() <= 64 && wanted.len() == answers.len());
        self.touch_buckets(wanted);
        Self::read_buckets(self.buckets, self.entries, wanted);
        touch(wanted, |it| {
            let entry = self.entry(it.likely);
            entry[0].load(Relaxed) | entry[WORDS - 1].load(Relaxed)
        });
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

    #[inline(always)]
    pub(super) fn touch_buckets(self, wanted: &[Wanted<KEY>]) {
        touch(wanted, |it| self.bucket(it.hash as usize).tags.load(Relaxed));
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
    pub(in crate::life) fn intern(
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
    pub(super) fn put(self, number: u32, hash: u32) {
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

/// WebAssembly cannot prefetch. There, a loop that only reads has many cache misses under way at once.
#[inline(always)]
fn touch<T>(items: &[T], read: impl Fn(&T) -> u64) {
    if cfg!(target_family = "wasm") {
        std::hint::black_box(items.iter().fold(0, |all, item| all | read(item)));
    }
}

/// Starts to bring an entry, which may be in two lines, into the cache.
#[inline(always)]
fn prefetch<const WORDS: usize>(entries: &[[AtomicU64; WORDS]], number: u32) {
    prefetch_index(entries.as_flattened(), number as usize * WORDS);
    prefetch_index(entries.as_flattened(), number as usize * WORDS + WORDS - 1);
}
