//! A puzzle part solved, with its candidates indexed in the three ways that techniques look at them.

use crate::bits::ones;
use crate::sudoku::geometry::CellSet;
use crate::sudoku::geometry::Geometry;
use crate::sudoku::shape::DigitSet;
use crate::sudoku::{Cell, Digit, Grid};

/// A digit, counted from 0, in a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub cell: usize,
    pub digit: usize,
}

#[derive(Clone)]
pub(super) struct Board {
    pub geometry: &'static Geometry,
    pub grid: Grid,
    /// By cell. A filled cell has none.
    pub candidates: Vec<DigitSet>,
    /// By unit and then by digit: its positions there.
    places: Vec<u32>,
    /// By digit: the cells that may hold it.
    pub holders: Vec<CellSet>,
    /// By unit: the positions not yet filled.
    pub blanks: Vec<u32>,
    /// Whether findings are to be put into words.
    pub has_words: bool,
}

/// The members of a set of digits or positions.
pub(super) fn each(set: u32) -> impl Iterator<Item = usize> + Clone {
    ones(set.into())
}

impl Board {
    pub fn new(puzzle: &Grid, has_words: bool) -> Self {
        let geometry = Geometry::of(puzzle.shape());
        let (size, values) = (geometry.size, puzzle.values());
        let mut board = Self {
            geometry,
            grid: puzzle.clone(),
            candidates: vec![0; values.len()],
            places: vec![0; 3 * size * size],
            holders: vec![CellSet::default(); size],
            blanks: vec![0; 3 * size],
            has_words,
        };
        let givens =
            |unit| geometry.cells_of(unit).iter().fold(0, |set, &c| set | 1 << values[c] >> 1);
        let given: Vec<DigitSet> = geometry.units().map(givens).collect();
        for cell in (0..values.len()).filter(|&cell| values[cell] == 0) {
            let [row, column, block] = geometry.units_of(cell).map(|unit| given[unit]);
            let digits = puzzle.allowed(cell) & !(row | column | block);
            board.candidates[cell] = digits;
            for (unit, position) in geometry.homes[cell] {
                board.blanks[unit] |= 1 << position;
                each(digits).for_each(|digit| board.places[unit * size + digit] |= 1 << position);
            }
            each(digits).for_each(|digit| board.holders[digit].insert(cell));
        }
        board
    }

    pub fn is_solved(&self) -> bool {
        self.blanks.iter().all(|&positions| positions == 0)
    }

    /// Each digit's positions in a unit.
    pub fn places(&self, unit: usize) -> &[u32] {
        &self.places[unit * self.geometry.size..][..self.geometry.size]
    }

    /// Each position's candidates in a unit.
    pub fn contents(&self, unit: usize) -> Vec<DigitSet> {
        self.geometry.cells_of(unit).iter().map(|&cell| self.candidates[cell]).collect()
    }

    /// The cells of a unit that may hold a digit.
    pub fn holding(&self, unit: usize, digit: usize) -> CellSet {
        self.geometry.inside[unit] & self.holders[digit]
    }

    /// The cells that have exactly this many candidates.
    pub fn cells_with(&self, count: u32) -> impl Iterator<Item = usize> {
        (0..self.candidates.len()).filter(move |&cell| self.candidates[cell].count_ones() == count)
    }

    /// The candidates in `cells` whose digits are among `digits`.
    pub fn among(
        &self,
        cells: impl IntoIterator<Item = usize>,
        digits: DigitSet,
    ) -> Vec<Candidate> {
        let in_cell = |cell: usize| {
            each(self.candidates[cell] & digits).map(move |digit| Candidate { cell, digit })
        };
        cells.into_iter().flat_map(in_cell).collect()
    }

    /// The cells that may hold the digit and see all of `cells`. They lose it if one of `cells` must
    /// hold it.
    pub fn seen_by_all(&self, cells: impl IntoIterator<Item = usize>, digit: usize) -> CellSet {
        self.geometry.seeing(cells) & self.holders[digit]
    }

    pub fn eliminate(&mut self, Candidate { cell, digit }: Candidate) {
        self.candidates[cell] &= !(1 << digit);
        self.holders[digit].remove(cell);
        for (unit, position) in self.geometry.homes[cell] {
            self.places[unit * self.geometry.size + digit] &= !(1 << position);
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        self.grid.values_mut()[cell] = digit as u8 + 1;
        each(self.candidates[cell]).for_each(|digit| self.eliminate(Candidate { cell, digit }));
        for (unit, position) in self.geometry.homes[cell] {
            self.blanks[unit] &= !(1 << position);
            for cell in self.geometry.at(unit, self.places(unit)[digit]) {
                self.eliminate(Candidate { cell, digit });
            }
        }
    }

    /// A candidate in the library's public terms.
    pub fn publish(&self, Candidate { cell, digit }: Candidate) -> (Cell, Digit) {
        (self.geometry.shape.cell(cell), Digit::nth(digit))
    }
}
