//! Kinds of genome, and how each is made, crossed and mutated.

mod bits;
mod numbers;
mod permutations;

pub use bits::{BitString, Bits};
pub use numbers::Numbers;
pub use permutations::Permutations;

use super::Random;

/// How genomes of some type are made and varied. All randomness must come from the [`Random`] given.
pub trait Genes: Sync {
    /// A candidate answer. New members are made by `clone_from`, so one that reuses memory is quicker.
    type Genome: Clone + PartialEq + Send + Sync;

    /// A genome for the first generation.
    fn random(&self, random: &mut Random) -> Self::Genome;

    /// Mixes another parent into a child that began as a copy of the first.
    fn cross(&self, child: &mut Self::Genome, other: &Self::Genome, random: &mut Random);

    /// Makes a small change.
    fn mutate(&self, genome: &mut Self::Genome, random: &mut Random);

    /// Local search, applied to every new member before it is scored. Returns how many candidates it
    /// scored, which count as evaluations.
    fn improve(&self, _genome: &mut Self::Genome, _random: &mut Random) -> u64 {
        0
    }

    /// How unlike two genomes are, from 0 to 1.
    fn distance(&self, a: &Self::Genome, b: &Self::Genome) -> f64 {
        f64::from(a != b)
    }

    /// Whether a genome from elsewhere is one of these. [`starting_from`](super::Evolution::starting_from)
    /// refuses any that is not. By default, every value of the type is.
    fn could_make(&self, _genome: &Self::Genome) -> bool {
        true
    }

    /// The same genes, with `search` as their [`improve`](Self::improve).
    fn improved_by<F>(self, search: F) -> Improved<Self, F>
    where
        Self: Sized,
        F: Fn(&mut Self::Genome, &mut Random) -> u64 + Sync,
    {
        Improved(self, search)
    }
}

/// Genes whose genomes can go in a [`Checkpoint`](super::Checkpoint).
pub trait Storable: Genes {
    /// A genome as bytes.
    fn store(&self, genome: &Self::Genome) -> Vec<u8>;

    /// The genome that was stored as these bytes, if these genes could have made it.
    fn restore(&self, bytes: &[u8]) -> Option<Self::Genome>;
}

/// What [`Genes::improved_by`] gives.
#[derive(Clone, Debug)]
pub struct Improved<G, F>(G, F);

impl<G: Genes, F: Fn(&mut G::Genome, &mut Random) -> u64 + Sync> Genes for Improved<G, F> {
    type Genome = G::Genome;

    fn random(&self, random: &mut Random) -> G::Genome {
        self.0.random(random)
    }

    fn cross(&self, child: &mut G::Genome, other: &G::Genome, random: &mut Random) {
        self.0.cross(child, other, random);
    }

    fn mutate(&self, genome: &mut G::Genome, random: &mut Random) {
        self.0.mutate(genome, random);
    }

    fn improve(&self, genome: &mut G::Genome, random: &mut Random) -> u64 {
        self.1(genome, random)
    }

    fn distance(&self, a: &G::Genome, b: &G::Genome) -> f64 {
        self.0.distance(a, b)
    }

    fn could_make(&self, genome: &G::Genome) -> bool {
        self.0.could_make(genome)
    }
}

impl<G: Storable, F: Fn(&mut G::Genome, &mut Random) -> u64 + Sync> Storable for Improved<G, F> {
    fn store(&self, genome: &G::Genome) -> Vec<u8> {
        self.0.store(genome)
    }

    fn restore(&self, bytes: &[u8]) -> Option<G::Genome> {
        self.0.restore(bytes)
    }
}

/// Where one-point crossover cuts: each parent gives something, if there are two genes to give.
#[inline]
fn cut(length: usize, random: &mut Random) -> usize {
    (1 + random.below(length.saturating_sub(1))).min(length)
}

fn to_bytes(words: impl Iterator<Item = u64>) -> Vec<u8> {
    words.flat_map(u64::to_le_bytes).collect()
}

fn to_words(bytes: &[u8], count: usize) -> Option<impl Iterator<Item = u64>> {
    (bytes.len() == 8 * count).then(|| bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes))
}
