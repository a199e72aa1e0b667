//! Chromosomes of row permutations: making, crossing, mutating and scoring them.

use super::{Preset, local_search};
use crate::evolve::{
    Checkpoint, CheckpointError, Evolution, Genes, Random, Settings, SettingsError, Storable,
};
use crate::sudoku::geometry::Geometry;
use crate::sudoku::shape::DigitSet;
use crate::sudoku::{Grid, Shape};

/// A filled grid that keeps the givens, and has each digit once in each row.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Chromosome {
    /// Row by row, counting from 0.
    pub(super) digits: Vec<u8>,
}

impl Clone for Chromosome {
    fn clone(&self) -> Self {
        Self { digits: self.digits.clone() }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.digits.clone_from(&source.digits);
    }
}

/// How two [`Chromosome`]s are crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum RowCrossover {
    /// Each row comes whole from one parent or the other.
    WholeRows,
    /// Part of one row comes from the other parent, and the digits that then repeat are repaired.
    PartOfRow,
    /// One, and then the other.
    Both,
}

/// A run of [`RowGenes`], scored by their own [fitness](RowGenes::fitness).
pub type RowEvolution = Evolution<RowGenes, Fitness>;
type Fitness = Box<dyn Fn(&Chromosome) -> f64 + Send + Sync>;

/// The [`Genes`] of one puzzle.
///
/// ```
/// use quandary::Budget;
/// use quandary::evolve::Evolution;
/// use quandary::sudoku::{Preset, RowGenes};
///
/// let genes = RowGenes::new(&"1... ..2. .3.. ...4".parse()?, Preset::Memetic).unwrap();
/// let settings = Preset::Memetic.settings().target(genes.perfect_fitness());
/// let mut run = Evolution::new(genes.clone(), |rows| genes.fitness(rows), settings)?;
/// run.run(&Budget::unlimited().nodes(100))?;
/// assert_eq!(genes.grid(&run.best().genome).to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RowGenes {
    puzzle: Grid,
    preset: Preset,
    crossover: RowCrossover,
    pub(super) size: usize,
    /// For each row, its blank cells.
    pub(super) blanks: Vec<Vec<usize>>,
    /// For each cell, what the givens leave it.
    pub(super) candidates: Vec<DigitSet>,
    pub(super) geometry: &'static Geometry,
    /// The pairs of cells that mutation may swap.
    swaps: Vec<[usize; 2]>,
}

impl RowGenes {
    /// The genes of a puzzle as a preset wants them, unless two of its givens clash.
    pub fn new(puzzle: &Grid, preset: Preset) -> Option<Self> {
        let (shape, values) = (puzzle.shape(), puzzle.values());
        let (size, geometry) = (shape.size(), Geometry::of(shape));
        let mut candidates: Vec<DigitSet> =
            (0..shape.area()).map(|cell| puzzle.allowed(cell)).collect();
        for (cell, digit) in puzzle.givens() {
            let peers = &geometry.peer_lists[shape.index(cell)];
            peers.iter().for_each(|&peer| candidates[usize::from(peer)] &= !digit.bit());
        }
        if puzzle.givens().any(|(cell, _)| candidates[shape.index(cell)] == 0) {
            return None;
        }
        let blanks_of =
            |row| geometry.cells_of(row).iter().copied().filter(|&cell| values[cell] == 0);
        let blanks: Vec<Vec<usize>> = geometry.rows().map(|row| blanks_of(row).collect()).collect();
        let pairs = blanks.iter().flat_map(|row| {
            row.iter().flat_map(move |&a| row.iter().filter(move |&&b| a < b).map(move |&b| [a, b]))
        });
        let swaps = pairs
            .filter(|&[a, b]| !preset.heeds_givens() || candidates[a] & candidates[b] != 0)
            .collect();
        Some(Self {
            puzzle: puzzle.clone(),
            preset,
            crossover: RowCrossover::WholeRows,
            size,
            blanks,
            candidates,
            geometry,
            swaps,
        })
    }

    /// Crosses in this way, and not by whole rows.
    #[must_use]
    pub fn crossover(self, crossover: RowCrossover) -> Self {
        Self { crossover, ..self }
    }

    /// Starts a run that ends at a solution.
    ///
    /// # Errors
    /// If the settings contradict each other.
    pub fn evolution(&self, settings: Settings) -> Result<RowEvolution, SettingsError> {
        Evolution::new(self.clone(), self.boxed_fitness(), settings.target(self.perfect_fitness()))
    }

    /// Goes on with such a run.
    ///
    /// # Errors
    /// If the checkpoint is for another puzzle, or other settings.
    pub fn resume(
        &self,
        settings: Settings,
        from: &Checkpoint,
    ) -> Result<RowEvolution, CheckpointError> {
        let settings = settings.target(self.perfect_fitness());
        Evolution::resume(self.clone(), self.boxed_fitness(), settings, from)
    }

    fn boxed_fitness(&self) -> Fitness {
        let genes = self.clone();
        Box::new(move |chromosome| genes.fitness(chromosome))
    }

    /// The rows, columns and boxes that hold every digit: 27 in a solved 9×9.
    pub fn valid_units(&self, chromosome: &Chromosome) -> usize {
        let all = self.puzzle.shape().all_digits();
        self.size + self.sum_over_units(chromosome, |digits| u32::from(digits == all)) as usize
    }

    /// A score to maximise. For [`Preset::Classic`] it is the valid units. For the others it is the
    /// number of different digits in each unit, summed: 243 in a solved 9×9. Each digit that goes against
    /// a pencilmark costs 1.
    #[inline]
    pub fn fitness(&self, chromosome: &Chromosome) -> f64 {
        let score = match self.preset {
            Preset::Classic => self.valid_units(chromosome) as f64,
            _ => f64::from(
                self.sum_over_units(chromosome, DigitSet::count_ones)
                    + self.candidates.len() as u32,
            ),
        };
        let cells = chromosome.digits.iter().enumerate().take_while(|_| self.puzzle.has_marks());
        score
            - cells.filter(|&(cell, digit)| self.puzzle.allowed(cell) >> digit & 1 == 0).count()
                as f64
    }

    /// The fitness of a solution.
    pub fn perfect_fitness(&self) -> f64 {
        (3 * self.size * if self.preset == Preset::Classic { 1 } else { self.size }) as f64
    }

    /// A chromosome as a grid.
    pub fn grid(&self, chromosome: &Chromosome) -> Grid {
        let mut grid = Grid::empty(self.puzzle.shape()).with_alphabet(self.puzzle.alphabet());
        grid.values_mut()
            .iter_mut()
            .zip(&chromosome.digits)
            .for_each(|(value, digit)| *value = digit + 1);
        grid
    }

    /// A full grid as a chromosome to [start from](Evolution::starting_from), if it keeps the givens and
    /// has each digit once in each row.
    pub fn chromosome(&self, grid: &Grid) -> Option<Chromosome> {
        let digits = grid.values().iter().map(|value| value.checked_sub(1));
        self.restore(&digits.collect::<Option<Vec<_>>>()?)
    }

    /// Sums a score of the digits that are present in each column and box.
    #[inline]
    fn sum_over_units(&self, chromosome: &Chromosome, score: impl Fn(DigitSet) -> u32) -> u32 {
        match self.puzzle.shape() {
            // With the shape a constant, the loops unroll.
            Shape::CLASSIC => sum_over_units(Shape::CLASSIC, &chromosome.digits[..81], score),
            shape => sum_over_units(shape, &chromosome.digits, score),
        }
    }

    #[inline]
    pub(super) fn fits(&self, cell: usize, digit: u8) -> bool {
        self.candidates[cell] >> digit & 1 == 1
    }

    /// Moves the digits of a row about at random until each is a candidate of its cell, or the tries run out.
    fn repair_row(&self, row: &[usize], digits: &mut [u8], random: &mut Random) {
        let mut displaced = None;
        for _ in 0..8 * row.len() {
            let is_misfit = |&cell: &usize| !self.fits(cell, digits[cell]);
            let Some(cell) =
                displaced.filter(is_misfit).or_else(|| row.iter().copied().find(is_misfit))
            else {
                return;
            };
            let mut offers = row.iter().copied().filter(|&other| self.fits(cell, digits[other]));
            displaced = offers.nth(random.below(offers.clone().count()));
            digits.swap(cell, displaced.unwrap_or(cell));
        }
    }
}

#[inline(always)]
fn sum_over_units(shape: Shape, digits: &[u8], score: impl Fn(DigitSet) -> u32) -> u32 {
    let (size, mut total) = (shape.size(), 0);
    let mut columns = [0; Shape::MAX_SIZE];
    for band in digits.chunks_exact(size * shape.box_height()) {
        let mut in_band = [0; Shape::MAX_SIZE];
        for row in band.chunks_exact(size) {
            in_band.iter_mut().zip(row).for_each(|(present, digit)| *present |= 1 << digit);
        }
        columns[..size].iter_mut().zip(in_band).for_each(|(column, present)| *column |= present);
        total += in_band[..size]
            .chunks_exact(shape.box_width())
            .map(|stack| score(stack.iter().fold(0, |all, present| all | present)))
            .sum::<u32>();
    }
    total + columns[..size].iter().map(|&present| score(present)).sum::<u32>()
}

impl Genes for RowGenes {
    type Genome = Chromosome;

    fn random(&self, random: &mut Random) -> Chromosome {
        let mut digits: Vec<u8> =
            self.puzzle.values().iter().map(|value| value.wrapping_sub(1)).collect();
        for (blanks, row) in self.blanks.iter().zip(self.puzzle.values().chunks(self.size)) {
            let mut lacking: Vec<u8> =
                (0..self.size as u8).filter(|digit| !row.contains(&(digit + 1))).collect();
            random.shuffle(&mut lacking);
            blanks.iter().zip(lacking).for_each(|(&cell, digit)| digits[cell] = digit);
            if self.preset.heeds_givens() {
                self.repair_row(blanks, &mut digits, random);
            }
        }
        Chromosome { digits }
    }

    #[inline]
    fn cross(&self, child: &mut Chromosome, other: &Chromosome, random: &mut Random) {
        if self.crossover != RowCrossover::PartOfRow {
            for row in crate::bits::ones(random.coins() & crate::bits::lowest(self.size)) {
                let cells = row * self.size..(row + 1) * self.size;
                child.digits[cells.clone()].copy_from_slice(&other.digits[cells]);
            }
        }
        if self.crossover != RowCrossover::WholeRows {
            let row = &self.blanks[random.below(self.size)];
            let (start, end) = random.pair_below(row.len() + 1).unwrap_or_default();
            for &cell in &row[start..end] {
                // The digit that is pushed out goes where the new one would repeat.
                let repeat =
                    row.iter().copied().find(|&repeat| child.digits[repeat] == other.digits[cell]);
                child.digits.swap(cell, repeat.unwrap_or(cell));
            }
        }
    }

    #[inline]
    fn mutate(&self, Chromosome { digits }: &mut Chromosome, random: &mut Random) {
        let tries = if self.preset.heeds_givens() { 16 } else { 1 };
        for tries_left in (0..tries).rev() {
            let Some(&[a, b]) = self.swaps.get(random.below(self.swaps.len())) else { return };
            // The last try is taken whatever it is, or some rows could never be reached.
            if tries_left == 0 || self.fits(a, digits[b]) && self.fits(b, digits[a]) {
                return digits.swap(a, b);
            }
        }
    }

    fn improve(&self, chromosome: &mut Chromosome, random: &mut Random) -> u64 {
        if self.preset == Preset::Memetic {
            local_search::improve(self, &mut chromosome.digits, random)
        } else {
            0
        }
    }

    fn distance(&self, a: &Chromosome, b: &Chromosome) -> f64 {
        let differences = a.digits.iter().zip(&b.digits).filter(|(a, b)| a != b).count();
        differences as f64 / self.blanks.iter().map(Vec::len).sum::<usize>().max(1) as f64
    }

    fn could_make(&self, chromosome: &Chromosome) -> bool {
        self.restore(&chromosome.digits).is_some()
    }
}

impl Storable for RowGenes {
    fn store(&self, chromosome: &Chromosome) -> Vec<u8> {
        chromosome.digits.clone()
    }

    fn restore(&self, digits: &[u8]) -> Option<Chromosome> {
        let values = self.puzzle.values();
        let is_permutation = |row: &[u8]| (0..self.size as u8).all(|digit| row.contains(&digit));
        let is_sound = digits.len() == values.len()
            && digits.chunks(self.size).all(is_permutation)
            && values.iter().zip(digits).all(|(&value, digit)| value == 0 || value == digit + 1);
        is_sound.then(|| Chromosome { digits: digits.to_vec() })
    }
}
