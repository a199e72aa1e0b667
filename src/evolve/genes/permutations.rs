//! Genomes that are orderings.

use super::{Genes, Random, Storable, to_bytes, to_words};
use std::ops::Range;

/// Orderings of the numbers below some length. Crossover is partially mapped and mutation swaps two,
/// which suits a problem where each item's *place* matters. Where its *neighbours* matter, as in a
/// tour, use [`order_crossover`](Self::order_crossover) and [`inversion`](Self::inversion); or, if
/// there are distances between the items, [`Tours`](crate::evolve::Tours).
#[derive(Clone, Debug)]
#[must_use]
pub struct Permutations {
    length: usize,
    keeps_order: bool,
    inverts: bool,
}

impl Permutations {
    /// Orderings of `0..length`.
    pub fn new(length: usize) -> Self {
        Self { length, keeps_order: false, inverts: false }
    }

    /// Crosses by keeping a stretch of one parent, and taking the rest in the other's order.
    pub fn order_crossover(self) -> Self {
        Self { keeps_order: true, ..self }
    }

    /// Mutates by reversing a stretch.
    pub fn inversion(self) -> Self {
        Self { inverts: true, ..self }
    }

    /// Whether a list is one of these orderings.
    pub(in crate::evolve) fn has(&self, items: &[usize]) -> bool {
        let mut is_missing = vec![true; items.len()];
        items.len() == self.length
            && items.iter().all(|&item| is_missing.get_mut(item).is_some_and(std::mem::take))
    }
}

/// Keeps `child[start..end]`, and fills round from its end with the rest as they come in `other`.
fn cross_in_order(child: &mut [usize], other: &[usize], (start, end): (usize, usize)) {
    let mut is_kept = vec![false; child.len()];
    child[start..end].iter().for_each(|&item| is_kept[item] = true);
    let rest = other[end..].iter().chain(&other[..end]).filter(|&&item| !is_kept[item]);
    (end..child.len()).chain(0..start).zip(rest).for_each(|(place, &item)| child[place] = item);
}

/// Takes `other[start..end]`. Each item that this pushes out goes where the new one was.
#[inline]
fn cross_partially_mapped(child: &mut [usize], other: &[usize], (start, end): (usize, usize)) {
    const ON_THE_STACK: usize = 256;
    if child[start..end] == other[start..end] {
        return;
    }
    if child.len() <= ON_THE_STACK {
        swap_in(child, other, start..end, &mut [0_u8; ON_THE_STACK], |place| place as u8);
    } else {
        swap_in(child, other, start..end, &mut vec![0; child.len()], |place| place);
    }
}

/// Brings each of `other`'s items in a stretch to its place. `place_of` is room for an index by item.
#[inline(always)]
fn swap_in<Place: Copy + Into<usize>>(
    child: &mut [usize],
    other: &[usize],
    stretch: Range<usize>,
    place_of: &mut [Place],
    narrow: impl Fn(usize) -> Place,
) {
    child.iter().enumerate().for_each(|(place, &item)| place_of[item] = narrow(place));
    for place in stretch {
        let from = place_of[other[place]];
        place_of[child[place]] = from;
        child.swap(place, from.into());
    }
}

impl Genes for Permutations {
    type Genome = Vec<usize>;

    fn random(&self, random: &mut Random) -> Vec<usize> {
        let mut items = Vec::from_iter(0..self.length);
        random.shuffle(&mut items);
        items
    }

    #[inline]
    fn cross(&self, child: &mut Vec<usize>, other: &Vec<usize>, random: &mut Random) {
        match random.pair_below(self.length + 1) {
            Some(stretch) if self.keeps_order => cross_in_order(child, other, stretch),
            Some(stretch) => cross_partially_mapped(child, other, stretch),
            None => {}
        }
    }

    #[inline]
    fn mutate(&self, genome: &mut Vec<usize>, random: &mut Random) {
        match random.pair_below(self.length) {
            Some((first, last)) if self.inverts => genome[first..=last].reverse(),
            Some((first, last)) => genome.swap(first, last),
            None => {}
        }
    }

    fn distance(&self, a: &Vec<usize>, b: &Vec<usize>) -> f64 {
        a.iter().zip(b).filter(|(a, b)| a != b).count() as f64 / self.length.max(1) as f64
    }

    fn could_make(&self, genome: &Vec<usize>) -> bool {
        self.has(genome)
    }
}

impl Storable for Permutations {
    fn store(&self, genome: &Vec<usize>) -> Vec<u8> {
        to_bytes(genome.iter().map(|&item| item as u64))
    }

    fn restore(&self, bytes: &[u8]) -> Option<Vec<usize>> {
        let items: Vec<usize> = to_words(bytes, self.length)?.map(|item| item as usize).collect();
        self.has(&items).then_some(items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crossovers_give_the_children_worked_by_hand() {
        let (mother, father) = ([0, 1, 2, 3, 4, 5, 6, 7, 8], [3, 4, 1, 0, 7, 6, 5, 8, 2]);
        let (mut ordered, mut mapped) = (mother, mother);
        cross_in_order(&mut ordered, &father, (3, 7));
        cross_partially_mapped(&mut mapped, &father, (3, 7));
        assert_eq!(ordered, [1, 0, 7, 3, 4, 5, 6, 8, 2]);
        assert_eq!(mapped, [3, 1, 2, 0, 7, 6, 5, 4, 8]);
    }

    #[test]
    fn a_long_stretch_is_taken_whole() {
        for length in [60, 300] {
            let (genes, random) = (Permutations::new(length), &mut Random::new(1));
            let (mut child, other) = (genes.random(random), genes.random(random));
            cross_partially_mapped(&mut child, &other, (5, 50));
            assert_eq!(child[5..50], other[5..50]);
            child.sort_unstable();
            assert!(child.into_iter().eq(0..length));
        }
    }
}
