//! The givens or a solution of a variant.

use crate::sudoku::{Alphabet, Cell, Digit, Grid};
use std::fmt;

/// A square of cells, each blank or holding a digit. Unlike a [`Grid`] it has no boxes, and so may be of any
/// size. It is shown as one line, with `.` for blanks.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Square {
    pub(super) values: Vec<u8>,
    size: usize,
    alphabet: Alphabet,
}

impl Square {
    pub(super) fn empty(size: usize) -> Self {
        Self { values: vec![0; size * size], size, alphabet: Alphabet::FromOne }
    }

    /// The same square with other digits.
    pub(super) fn holding(&self, values: impl IntoIterator<Item = u8>) -> Self {
        Self { values: values.into_iter().collect(), ..*self }
    }

    /// The number of rows, of columns and of digits.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The symbols that it is shown with.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The digits' values row by row, with 0 for a blank.
    pub fn values(&self) -> &[u8] {
        &self.values
    }

    /// The digit in a cell: `None` if the cell is blank or outside the square.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        self.contains(cell).then(|| Digit::new(self.values[self.index(cell)]))?
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let size = self.size;
        (0..size * size).filter_map(move |index| Cell::new(index / size, index % size))
    }

    /// The filled cells, row by row.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        self.cells().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        cell.row().max(cell.column()) < self.size
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.size + cell.column()
    }

    /// The cell so many rows down and columns across from another, if there is one.
    pub(crate) fn step(&self, from: Cell, (down, across): (isize, isize)) -> Option<Cell> {
        let (row, column) =
            (from.row().checked_add_signed(down)?, from.column().checked_add_signed(across)?);
        Cell::new(row, column).filter(|&cell| self.contains(cell))
    }
}

impl From<&Grid> for Square {
    fn from(grid: &Grid) -> Self {
        Self { values: grid.values().into(), size: grid.shape().size(), alphabet: grid.alphabet() }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.alphabet.line(&self.values))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Square({self})")
    }
}
