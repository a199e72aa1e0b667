//! A *bucket* has six slots for numbers and, in one word, a *tag* of seven bits of the hash for each. So one
//! subtraction finds the only slot that is likely to be right.

use crate::bits::ones;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

pub(super) const SLOTS: usize = 6;
const EACH_TAG: u64 = 0x0101_0101_0101;

#[derive(Default)]
#[repr(align(32))]
pub(super) struct Bucket {
    /// A byte for each slot's tag and, in the top byte, a bit for each slot that has been given one.
    pub(super) tags: AtomicU64,
    pub(super) numbers: [AtomicU32; SLOTS],
}

impl Bucket {
    /// For a thread that is alone.
    #[inline(always)]
    pub(super) fn set(&self, slot: usize, number: u32, hash: u32) {
        self.numbers[slot].store(number, Relaxed);
        self.tags.store(self.tags.load(Relaxed) | tag(hash, slot), Relaxed);
    }
}

/// Its low bits choose the bucket, and its top seven are the tag.
#[inline(always)]
pub(super) fn hash<const KEY: usize>(key: &[u64; KEY]) -> u32 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = key.iter().copied().fold(0, mix);
    // The last word of a square is two ids, which differ in their low bits. That of a leaf may differ anywhere.
    ((if KEY == 2 { hash } else { mix(hash, 0) }) >> 32) as u32
}

/// What a slot that is given a key adds to its bucket's tags.
#[inline(always)]
pub(super) fn tag(hash: u32, slot: usize) -> u64 {
    u64::from(hash >> 25) << (8 * slot) | 1 << (56 + slot)
}

/// The top bit of the byte of each slot whose tag is this hash's. A slot with no tag counts as having tag 0.
#[inline(always)]
pub(super) fn matches(tags: u64, hash: u32) -> u64 {
    (EACH_TAG << 7).wrapping_sub(tags ^ (u64::from(hash >> 25) * EACH_TAG)) & EACH_TAG << 7
}

#[inline(always)]
pub(super) fn untagged(tags: u64) -> impl Iterator<Item = usize> {
    ones(!tags >> 56 & ((1 << SLOTS) - 1))
}
