//! Hash consing: values stored once each and known by number, so that equal values have equal numbers.
//!
//! A table of 2^k slots finds a value's number. A slot holds the number in its low k bits and more
//! of the hash above, so most mismatches are found without reading a value. Number 0 is never in the table.

use prefetch_index::prefetch_index;
use std::hint::select_unpredictable;

pub(super) trait Key: Copy + Default + PartialEq {
    fn hash(&self) -> u64;
}

/// Mixes two words.
#[inline]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x243f_6a88_85a3_08d3) * u128::from(b ^ 0x9e37_79b9_7f4a_7c15);
    (product as u64) ^ (product >> 64) as u64
}

/// Each key has a note `V`, which starts as the default.
pub(super) struct Arena<K, V> {
    entries: Vec<(K, V)>,
    slots: Vec<u32>,
    free: Vec<u32>,
}

impl<K: Key, V: Copy + Default> Arena<K, V> {
    pub(super) fn new() -> Self {
        Self { entries: vec![Default::default()], slots: vec![0; 64], free: Vec::new() }
    }

    /// One more than the highest number.
    pub(super) fn span(&self) -> usize {
        self.entries.len()
    }

    /// What the values in use take, with their share of a table that has just doubled.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        (self.entries.len() - self.free.len()) * (size_of::<(K, V)>() + 13)
    }

    #[inline]
    pub(super) fn get(&self, number: u32) -> &(K, V) {
        &self.entries[number as usize]
    }

    /// Starts to bring an entry into the cache.
    #[inline]
    pub(super) fn prefetch(&self, number: u32) {
        prefetch_index(&self.entries, number as usize);
    }

    #[inline]
    pub(super) fn note_mut(&mut self, number: u32) -> &mut V {
        &mut self.entries[number as usize].1
    }

    /// A key's first slot, and the tag that its slot will have.
    #[inline]
    fn place(&self, key: &K) -> (usize, u32) {
        let hash = key.hash();
        (
            hash as usize & (self.slots.len() - 1),
            (hash >> 32) as u32 & !(self.slots.len() - 1) as u32,
        )
    }

    /// Pushes the number of each key, and 0 for the default one. It makes several passes over the
    /// keys, each prefetching what the next will read, so that their cache misses overlap.
    #[inline]
    pub(super) fn intern_all(&mut self, keys: &[K], numbers: &mut Vec<u32>) {
        const UNKNOWN: u32 = u32::MAX;
        let before = numbers.len();
        keys.iter().for_each(|key| prefetch_index(&self.slots, self.place(key).0));
        numbers.extend(
            keys.iter().map(|key| self.likely_number(key)).inspect(|&number| self.prefetch(number)),
        );
        let numbers = &mut numbers[before..];
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = select_unpredictable(self.get(*number).0 == *key, *number, UNKNOWN);
        }
        for (number, key) in numbers.iter_mut().zip(keys) {
            if *number == UNKNOWN {
                *number = if *key == K::default() { 0 } else { self.intern(*key) };
            }
        }
    }

    /// A number with the key's tag among its first few slots, or else 0.
    #[inline(always)]
    fn likely_number(&self, key: &K) -> u32 {
        let (mask, (at, tag)) = (self.slots.len() - 1, self.place(key));
        let near = &self.slots[at.min(mask - 3)..][..4];
        let least = near.iter().fold(u32::MAX, |least, slot| least.min(slot ^ tag));
        select_unpredictable(least as usize <= mask, least, 0)
    }

    #[inline]
    pub(super) fn intern(&mut self, key: K) -> u32 {
        let (mask, (mut at, tag)) = (self.slots.len() - 1, self.place(&key));
        while self.slots[at] != 0 {
            let number = self.slots[at] ^ tag;
            if number as usize <= mask && self.entries[number as usize].0 == key {
                return number;
            }
            at = (at + 1) & mask;
        }
        let number = self.free.pop().unwrap_or(self.entries.len() as u32);
        match self.entries.get_mut(number as usize) {
            Some(entry) => *entry = (key, V::default()),
            None => self.entries.push((key, V::default())),
        }
        self.slots[at] = tag | number;
        if self.entries.len() * 8 > self.slots.len() * 5 {
            self.rebuild(self.slots.len() * 2, |_| true);
        }
        number
    }

    /// Frees every value but those that are marked.
    pub(super) fn sweep(&mut self, marks: &[bool]) {
        self.free.clear();
        self.free
            .extend((1..self.entries.len() as u32).rev().filter(|&number| !marks[number as usize]));
        self.rebuild(self.slots.len(), |number| marks[number]);
    }

    #[inline(never)]
    fn rebuild(&mut self, size: usize, keep: impl Fn(usize) -> bool) {
        // Growing in place keeps the pages that are already mapped.
        self.slots.clear();
        self.slots.resize(size, 0);
        for number in (1..self.entries.len()).filter(|&number| keep(number)) {
            if let Some((later, _)) = self.entries.get(number + 32) {
                prefetch_index(&self.slots, self.place(later).0);
            }
            let (mut at, tag) = self.place(&self.entries[number].0);
            while self.slots[at] != 0 {
                at = (at + 1) & (size - 1);
            }
            self.slots[at] = tag | number as u32;
        }
    }
}
