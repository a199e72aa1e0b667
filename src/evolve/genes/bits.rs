//! Genomes that are strings of bits.

use super::{Genes, Random, Storable, cut, to_bytes, to_words};
use crate::bits::lowest;

/// A genome of [`Bits`], packed 64 to a word.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct BitString {
    /// Bits past the length are clear.
    words: Vec<u64>,
    length: usize,
}

impl BitString {
    /// The bit at an index, or `false` past the end.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// Turns over the bit at an index, if there is one.
    #[inline]
    pub fn flip(&mut self, index: usize) {
        if index < self.length {
            self.words[index / 64] ^= 1 << (index % 64);
        }
    }

    /// Every bit, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = bool> {
        (0..self.length).map(|index| self.get(index))
    }

    /// How many bits are set.
    #[inline]
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl FromIterator<bool> for BitString {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let bits = Vec::from_iter(bits);
        let word = |bits: &[bool]| bits.iter().rfold(0, |word, &bit| word << 1 | u64::from(bit));
        Self { words: bits.chunks(64).map(word).collect(), length: bits.len() }
    }
}

impl Clone for BitString {
    fn clone(&self) -> Self {
        Self { words: self.words.clone(), length: self.length }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.words.clone_from(&source.words);
        self.length = source.length;
    }
}

/// Strings of so many bits. Crossover is uniform, and mutation flips one bit or now and then a few.
#[derive(Clone, Debug)]
#[must_use]
pub struct Bits {
    length: usize,
    is_one_point: bool,
}

impl Bits {
    /// Strings of this length.
    pub fn new(length: usize) -> Self {
        Self { length, is_one_point: false }
    }

    /// Crosses at one point instead, which keeps neighbouring bits together.
    pub fn one_point(self) -> Self {
        Self { is_one_point: true, ..self }
    }

    fn string(&self, words: impl Iterator<Item = u64>) -> BitString {
        let starts = (0..self.length).step_by(64);
        BitString {
            words: starts
                .zip(words)
                .map(|(start, word)| word & lowest(self.length - start))
                .collect(),
            length: self.length,
        }
    }
}

impl Genes for Bits {
    type Genome = BitString;

    fn random(&self, random: &mut Random) -> BitString {
        self.string(std::iter::repeat_with(|| random.coins()))
    }

    #[inline]
    fn cross(&self, child: &mut BitString, other: &BitString, random: &mut Random) {
        let cut = self.is_one_point.then(|| cut(self.length, random));
        for (index, (word, other)) in child.words.iter_mut().zip(&other.words).enumerate() {
            let taken =
                cut.map_or_else(|| random.coins(), |cut| !lowest(cut.saturating_sub(64 * index)));
            *word ^= (*word ^ other) & taken;
        }
    }

    #[inline]
    fn mutate(&self, genome: &mut BitString, random: &mut Random) {
        let extra = (random.coins() | 1 << 48).leading_zeros() / 2;
        (0..=extra).for_each(|_| genome.flip(random.below(self.length)));
    }

    fn distance(&self, a: &BitString, b: &BitString) -> f64 {
        let differences =
            a.words.iter().zip(&b.words).map(|(a, b)| f64::from((a ^ b).count_ones()));
        differences.sum::<f64>() / self.length.max(1) as f64
    }

    fn could_make(&self, genome: &BitString) -> bool {
        genome.length == self.length
    }
}

impl Storable for Bits {
    fn store(&self, genome: &BitString) -> Vec<u8> {
        to_bytes(genome.words.iter().copied().chain([genome.length as u64]))
    }

    fn restore(&self, bytes: &[u8]) -> Option<BitString> {
        let genome = self.string(to_words(bytes, self.length.div_ceil(64) + 1)?);
        (self.store(&genome) == bytes).then_some(genome)
    }
}
