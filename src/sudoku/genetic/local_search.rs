//! Local search with constraint weights.
//!
//! A *gap* is a digit missing from a column or a box, and each has a weight. A step takes one gap and
//! scores the few swaps that would fill it. If the best of them lowers the total weight of the gaps, it
//! is made. If not, the gap's weight rises, until filling it outweighs the gaps that this opens. Now and
//! then all weights decay, so that gaps which were closed long ago stop steering the search.

use super::RowGenes;

use crate::evolve::Random;

/// A digit in a unit, as `unit * STRIDE + digit`. The rows come first, and are not used.
type Need = usize;
const STRIDE: usize = 32;

const LEAST_WEIGHT: i32 = 16;
const RAISE: i32 = 32;
const RAISES_BETWEEN_DECAYS: u32 = 30;
/// The weight of a digit in a cell from which a given bars it. Forbidding that outright would leave
/// some arrangements of a row out of reach of single swaps.
const MISFIT: i32 = 48;
const STEPS_A_CELL: usize = 25;

struct Search<'a> {
    genes: &'a RowGenes,
    digits: &'a mut [u8],
    /// For each cell, its column and its box: the part of the geometry that every step reads.
    units_of: Vec<[usize; 2]>,
    /// For each row and digit, the cell that holds it.
    holders: Vec<usize>,
    /// How often each need is met.
    counts: Vec<u8>,
    weights: Vec<i32>,
    gaps: Vec<Need>,
}

/// Leaves the digits as they were when the gaps were fewest, and returns how many swaps were scored.
pub(super) fn improve(genes: &RowGenes, digits: &mut [u8], random: &mut Random) -> u64 {
    let mut search = Search::new(genes, digits);
    let (mut scored, mut raised) = (0, 0);
    let (mut best, mut fewest) = (search.digits.to_vec(), search.gaps.len());
    for _ in 0..STEPS_A_CELL * best.len() {
        let Some(&gap) = search.gaps.get(random.below(search.gaps.len())) else { return scored };
        let (unit, digit) = (gap / STRIDE, (gap % STRIDE) as u8);
        let mut choice = (0, None);
        for &cell in genes.geometry.cells_of(unit).iter().filter(|&&cell| genes.fits(cell, digit)) {
            let holder = search.holders[cell / genes.size * STRIDE + usize::from(digit)];
            let pushed_out = search.digits[cell];
            let misfits = i32::from(!genes.fits(holder, pushed_out))
                - i32::from(!genes.fits(cell, pushed_out))
                - i32::from(!genes.fits(holder, digit));
            let change = search.change(cell, holder) + MISFIT * misfits;
            scored += 1;
            if change < choice.0 {
                choice = (change, Some((cell, holder)));
            }
        }
        if let Some((cell, holder)) = choice.1 {
            search.swap(cell, holder);
            if search.gaps.len() <= fewest {
                fewest = search.gaps.len();
                best.copy_from_slice(search.digits);
            }
        } else {
            search.weights[gap] += RAISE;
            raised += 1;
            if raised % RAISES_BETWEEN_DECAYS == 0 {
                search.weights[genes.size * STRIDE..]
                    .iter_mut()
                    .for_each(|weight| *weight = LEAST_WEIGHT + (*weight - LEAST_WEIGHT) * 3 / 4);
            }
        }
    }
    search.digits.copy_from_slice(&best);
    scored
}

impl<'a> Search<'a> {
    fn new(genes: &'a RowGenes, digits: &'a mut [u8]) -> Self {
        let (size, needs) = (genes.size, 3 * genes.size * STRIDE);
        let (mut holders, mut counts) = (vec![0; size * STRIDE], vec![0; needs]);
        let units_of =
            Vec::from_iter(genes.geometry.homes.iter().map(|homes| [homes[1].0, homes[2].0]));
        for (cell, &digit) in digits.iter().enumerate() {
            holders[cell / size * STRIDE + usize::from(digit)] = cell;
            units_of[cell].iter().for_each(|unit| counts[unit * STRIDE + usize::from(digit)] += 1);
        }
        let gaps = (size * STRIDE..needs)
            .filter(|&need| need % STRIDE < size && counts[need] == 0)
            .collect();
        Self { genes, digits, units_of, holders, counts, weights: vec![LEAST_WEIGHT; needs], gaps }
    }

    /// For each unit that a swap affects: the need that is met once less, and the one met once more.
    #[inline]
    fn trades(&self, a: usize, b: usize) -> impl Iterator<Item = (Need, Need)> + use<> {
        let (x, y) = (usize::from(self.digits[a]), usize::from(self.digits[b]));
        let units = self.units_of[a].into_iter().zip(self.units_of[b]).filter(|(u, v)| u != v);
        units.flat_map(move |(u, v)| {
            [(u * STRIDE + x, u * STRIDE + y), (v * STRIDE + y, v * STRIDE + x)]
        })
    }

    /// What a swap would add to the weight of all the gaps.
    #[inline]
    fn change(&self, a: usize, b: usize) -> i32 {
        let weight_if =
            |need: Need, count| self.weights[need] * i32::from(self.counts[need] == count);
        self.trades(a, b).map(|(lost, gained)| weight_if(lost, 1) - weight_if(gained, 0)).sum()
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        self.trades(a, b).for_each(|(lost, gained)| {
            self.counts[lost] -= 1;
            self.counts[gained] += 1;
            if self.counts[lost] == 0 {
                self.gaps.push(lost);
            }
        });
        self.gaps.retain(|&need| self.counts[need] == 0);
        let row = a / self.genes.size * STRIDE;
        self.holders.swap(row + usize::from(self.digits[a]), row + usize::from(self.digits[b]));
        self.digits.swap(a, b);
    }
}
