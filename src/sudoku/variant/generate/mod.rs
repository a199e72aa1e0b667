//! Making variants: fill a grid, lay clues on it, and dig out givens.
//!
//! Every choice rests on the seed and on facts, such as whether a puzzle has a solution, and never on which solution
//! a search finds or how soon. So tuning the solver does not change what a seed gives.

mod cages;
mod clues;
mod regions;

use super::{Clue, Kind, Square, Variant, Workbench};
use crate::evolve::Random;
use crate::split_mix::SplitMix;
use crate::sudoku::geometry::Geometry;
use crate::sudoku::{Cell, Digit, GenerateError, Shape, Symmetry};
use crate::text::named;
use crate::{Budget, ParseError, Stop};
use std::fmt;
use std::str::FromStr;

/// The variants that a [`Generator`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Cages that cover the grid, and no givens.
    Killer,
    /// No repeats on either diagonal.
    Diagonal,
    /// Regions of any shape.
    Jigsaw,
    /// No repeats a knight's move apart.
    AntiKnight,
    /// Thermometers.
    Thermo,
    /// All the white and black dots.
    Kropki,
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").replace("Anti", "anti-").to_lowercase())
    }
}

impl FromStr for Style {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        use Style::*;
        named(name, &[Killer, Diagonal, Jigsaw, AntiKnight, Thermo, Kropki])
    }
}

/// An endless, numbered series of variants, each with exactly one solution.
///
/// A puzzle depends only on the settings, the seed and its number. Up to 9×9, no given can go, or with a symmetry no
/// symmetric group of them. Larger ones keep enough to be quick to make, unless [`givens`](Self::givens) says
/// otherwise.
///
/// ```
/// use quandary::sudoku::variant::{Generator, Style, Workbench};
///
/// let puzzle = Generator::new(Style::Killer).size(6).seed(7).puzzle(0)?;
/// assert_eq!(Workbench::new().count(&puzzle, 2)?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    style: Style,
    size: usize,
    seed: u64,
    symmetry: Symmetry,
    givens: Option<usize>,
    budget: Budget,
}

impl Generator {
    /// 9×9 puzzles of a style, from seed 0.
    pub fn new(style: Style) -> Self {
        Self {
            style,
            size: 9,
            seed: 0,
            symmetry: Symmetry::None,
            givens: None,
            budget: Budget::unlimited(),
        }
    }

    /// The size, from 4 to 16. Only a jigsaw may have a prime one.
    pub fn size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// Chooses the series.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The pattern of the givens, and of a killer's cages.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Stops digging at this many givens. There are more if each is needed before then.
    pub fn givens(self, givens: usize) -> Self {
        Self { givens: Some(givens), ..self }
    }

    /// Limits each call.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Whether the settings allow any puzzle.
    ///
    /// # Errors
    /// If they do not.
    pub fn check(&self) -> Result<(), GenerateError> {
        self.blank().map(drop)
    }

    fn blank(&self) -> Result<Variant, GenerateError> {
        Err(GenerateError::Impossible(match Variant::new(self.size) {
            Err(_) => "the size is from 4 to 16",
            _ if self.style != Style::Jigsaw && Shape::of_size(self.size).is_none() => {
                "only a jigsaw can have a prime size"
            }
            _ if self.givens.is_some_and(|givens| givens > self.size * self.size) => {
                "the grid has fewer cells than that"
            }
            Ok(blank) => return Ok(blank),
        }))
    }

    /// The puzzle of this number in the series.
    ///
    /// # Errors
    /// If the settings allow none, or the budget runs out.
    pub fn puzzle(&self, number: u64) -> Result<Variant, GenerateError> {
        let (size, puzzle) = (self.size, self.blank()?);
        let mut random = Random::new(SplitMix::stream(self.seed, number).0);
        let (budget, symmetry) = (self.budget.started(), self.symmetry.settle(&mut random));
        let (bench, solution) = (Workbench::new().budget(budget.clone()), puzzle.givens.clone());
        let mut draft = Draft { puzzle, solution, budget, bench, symmetry, random };
        match self.style {
            Style::Diagonal => draft.declare(&[Kind::RisingDiagonal, Kind::FallingDiagonal]),
            Style::AntiKnight => draft.declare(&[Kind::AntiKnight]),
            _ => {}
        }
        draft.fill()?;
        match self.style {
            Style::Killer => draft.cage()?,
            Style::Jigsaw => draft.reshape_regions()?,
            Style::Thermo => draft.lay_thermometers(),
            Style::Kropki => draft.lay_dots(),
            Style::Diagonal | Style::AntiKnight => {}
        }
        let fewest = match self.style {
            _ if size <= 9 => 0,
            Style::Killer => 0,
            Style::Kropki => size * size * (size - 8) / 40,
            _ => size * size * (size + 2) / 40,
        };
        draft.dig(self.givens.unwrap_or(fewest), self.style == Style::Killer)?;
        Ok(draft.puzzle)
    }
}

struct Draft {
    puzzle: Variant,
    solution: Square,
    budget: Budget,
    bench: Workbench,
    symmetry: Symmetry,
    random: Random,
}

/// The steps to a cell's neighbours.
const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

impl Draft {
    fn add(&mut self, clue: Clue) {
        self.puzzle.add(clue).expect("the clue was made to fit");
    }

    fn declare(&mut self, rules: &[Kind]) {
        rules.iter().for_each(|&kind| self.add(Clue::new(kind, [])));
    }

    fn value(&self, cell: Cell) -> u8 {
        self.solution.values[self.solution.index(cell)]
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        STEPS.into_iter().filter_map(move |step| self.solution.step(cell, step))
    }

    fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items = Vec::from_iter(items);
        self.random.shuffle(&mut items);
        items
    }

    /// A cell's image under the symmetry.
    fn image(&self, cell: Cell) -> Cell {
        let size = self.solution.size();
        let image = self.symmetry.orbit(size, self.solution.index(cell)).nth(1);
        image.and_then(|index| Cell::new(index / size, index % size)).unwrap_or(cell)
    }

    /// Each cell in turn takes the first digit, in a random order, with which there is still a solution.
    fn fill(&mut self) -> Result<(), GenerateError> {
        if let Some(grid) = self.puzzle.to_grid() {
            let full = crate::sudoku::generate::fill(Geometry::of(grid.shape()), &mut self.random);
            self.solution = Square::from(&full);
            return Ok(());
        }
        let mut partial = self.puzzle.clone();
        for cell in self.solution.cells() {
            for digit in self.shuffled((1..=self.solution.size() as u8).filter_map(Digit::new)) {
                let shares_a_line =
                    |other: Cell| other.row() == cell.row() || other.column() == cell.column();
                if partial.givens.filled().any(|(other, its)| its == digit && shares_a_line(other))
                {
                    continue;
                }
                partial.set(cell, Some(digit));
                if self.solution.get(cell) == Some(digit) {
                    break;
                } else if let Some(witness) = self.bench.solutions(&partial)?.next().transpose()? {
                    self.solution = witness;
                    break;
                }
                partial.set(cell, None);
            }
            partial
                .givens
                .get(cell)
                .ok_or(GenerateError::Impossible("no grid of that size keeps the rule"))?;
        }
        Ok(())
    }

    /// Starts from the whole solution, and takes out symmetric groups of givens that leave it the only one.
    /// If the other clues are known to be enough, any can go.
    fn dig(&mut self, fewest: usize, is_enough: bool) -> Result<(), Stop> {
        self.puzzle.givens = self.solution.clone();
        for first in self.shuffled(self.solution.cells()) {
            let group = Vec::from_iter(std::iter::successors(Some(first), |&it| {
                Some(self.image(it)).filter(|&it| it != first)
            }));
            let mut fewer = self.puzzle.clone();
            group.iter().for_each(|&cell| _ = fewer.set(cell, None));
            if group.iter().any(|&cell| cell < first) || fewer.givens.filled().count() < fewest {
                continue;
            }
            let can_go = is_enough
                || match group[..] {
                    [cell] => self.bench.count(&self.puzzle.contradicting(cell), 1)? == 0,
                    _ => self.bench.count(&fewer, 2)? == 1,
                };
            if can_go {
                self.puzzle = fewer;
            }
        }
        Ok(())
    }
}
