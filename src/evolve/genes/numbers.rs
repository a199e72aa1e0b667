//! Genomes that are lists of bounded numbers.

use super::{Genes, Random, Storable, cut, to_bytes, to_words};
use std::ops::RangeInclusive;

/// Lists of real numbers, each within its own bounds. Crossover is uniform. Mutation adds Gaussian noise
/// to one number, on a scale picked afresh each time, so that it both explores and polishes.
#[derive(Clone, Debug)]
#[must_use]
pub struct Numbers {
    bounds: Vec<RangeInclusive<f64>>,
    is_one_point: bool,
    deviation: Option<f64>,
}

impl Numbers {
    /// Lists with a number in each of these ranges, if every range is finite and not empty.
    pub fn new(bounds: impl IntoIterator<Item = RangeInclusive<f64>>) -> Option<Self> {
        let bounds = Vec::from_iter(bounds);
        let is_sound = bounds.iter().all(|range| !range.is_empty() && width(range).is_finite());
        is_sound.then_some(Self { bounds, is_one_point: false, deviation: None })
    }

    /// Crosses at one point instead.
    pub fn one_point(self) -> Self {
        Self { is_one_point: true, ..self }
    }

    /// Fixes the noise's standard deviation, as a share of each number's range.
    pub fn deviation(self, share: f64) -> Self {
        Self { deviation: Some(share), ..self }
    }
}

fn width(range: &RangeInclusive<f64>) -> f64 {
    range.end() - range.start()
}

fn within(range: &RangeInclusive<f64>, number: f64) -> f64 {
    number.max(*range.start()).min(*range.end())
}

impl Genes for Numbers {
    type Genome = Vec<f64>;

    fn random(&self, random: &mut Random) -> Vec<f64> {
        self.bounds
            .iter()
            .map(|range| within(range, range.start() + random.fraction() * width(range)))
            .collect()
    }

    fn cross(&self, child: &mut Vec<f64>, other: &Vec<f64>, random: &mut Random) {
        let cut = self.is_one_point.then(|| cut(child.len(), random));
        for (index, (number, &other)) in child.iter_mut().zip(other).enumerate() {
            if cut.map_or_else(|| random.chance(0.5), |cut| index >= cut) {
                *number = other;
            }
        }
    }

    fn mutate(&self, genome: &mut Vec<f64>, random: &mut Random) {
        let index = random.below(genome.len());
        let deviation = self.deviation.unwrap_or_else(|| 1.0 / f64::from(4 << random.below(16)));
        if let Some((number, range)) = genome.get_mut(index).zip(self.bounds.get(index)) {
            *number = within(range, *number + random.gaussian() * deviation * width(range));
        }
    }

    fn distance(&self, a: &Vec<f64>, b: &Vec<f64>) -> f64 {
        let apart = a
            .iter()
            .zip(b)
            .zip(&self.bounds)
            .map(|((a, b), range)| (a - b).abs() / width(range).max(f64::MIN_POSITIVE));
        apart.sum::<f64>() / a.len().max(1) as f64
    }

    fn could_make(&self, genome: &Vec<f64>) -> bool {
        genome.len() == self.bounds.len()
            && genome.iter().zip(&self.bounds).all(|(number, range)| range.contains(number))
    }
}

impl Storable for Numbers {
    fn store(&self, genome: &Vec<f64>) -> Vec<u8> {
        to_bytes(genome.iter().map(|number| number.to_bits()))
    }

    fn restore(&self, bytes: &[u8]) -> Option<Vec<f64>> {
        let numbers = to_words(bytes, self.bounds.len())?.map(f64::from_bits).collect();
        self.could_make(&numbers).then_some(numbers)
    }
}
