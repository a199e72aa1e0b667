//! A puzzle or a solution.

use super::shape::{DigitSet, digits};
use super::{Alphabet, Cell, Digit, Shape};
use std::fmt;

/// A grid of any size, each cell blank or holding a digit. The digits may clash.
///
/// A grid remembers the alphabet that it was written in and, if it came from a pencilmark grid,
/// which digits its blank cells allow. It is parsed from any text that a [`Reader`](super::Reader)
/// takes, and shown as one line with `.` for blanks.
#[derive(Clone, PartialEq, Eq, Hash)]
// With the values first, a move copies them in the same pieces as they were just written in, which the
// processor can forward.
#[repr(C)]
pub struct Grid {
    /// The values up to 9×9, with 0 for a blank: a file of millions is read without allocating.
    small: [u8; 81],
    shape: Shape,
    alphabet: Alphabet,
    large: Option<Box<Large>>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Large {
    /// Empty up to 9×9.
    values: Vec<u8>,
    /// Empty without pencilmarks.
    marks: Vec<DigitSet>,
}

impl Grid {
    /// A grid of blanks.
    pub fn empty(shape: Shape) -> Self {
        let large = (shape.size() > 9)
            .then(|| Box::new(Large { values: vec![0; shape.area()], marks: Vec::new() }));
        Self { shape, alphabet: Alphabet::FromOne, small: [0; 81], large }
    }

    /// Its size and boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The symbols that it is shown with.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The same grid, shown with other symbols.
    #[must_use]
    pub fn with_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// The digit in a cell: `None` if the cell is blank or outside the grid.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        self.contains(cell).then(|| Digit::new(self.values()[self.shape.index(cell)]))?
    }

    /// Fills or blanks a cell. Returns `false`, and changes nothing, if the cell or the digit is
    /// too large for this grid.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> bool {
        let (index, value) = (self.shape.index(cell), digit.map_or(0, Digit::get));
        let fits = self.contains(cell) && usize::from(value) <= self.shape.size();
        if fits {
            self.values_mut()[index] = value;
        }
        fits
    }

    /// The filled cells, row by row.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + '_ {
        self.shape
            .cells()
            .zip(self.values())
            .filter_map(|(cell, &value)| Some((cell, Digit::new(value)?)))
    }

    /// Appends the text that `Display` gives. This is several times faster for 9×9.
    #[inline]
    pub fn write_line(&self, out: &mut Vec<u8>) {
        if self.shape == Shape::CLASSIC && self.alphabet == Alphabet::FromOne {
            let start = out.len();
            out.extend_from_slice(&self.small);
            if let Some(text) = out[start..].first_chunk_mut::<81>() {
                for (symbol, value) in text.iter_mut().zip(self.small) {
                    *symbol = if value == 0 { b'.' } else { b'0' + value };
                }
            }
        } else {
            out.extend(self.to_string().bytes());
        }
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        cell.row().max(cell.column()) < self.shape.size()
    }

    /// A 9×9 grid from values that are all at most 9.
    #[inline]
    pub(super) fn classic(values: [u8; 81]) -> Self {
        Self { shape: Shape::CLASSIC, alphabet: Alphabet::FromOne, small: values, large: None }
    }

    /// The values if the grid is 9×9.
    #[inline]
    pub(super) fn as_classic(&self) -> Option<&[u8; 81]> {
        (self.shape == Shape::CLASSIC).then_some(&self.small)
    }

    /// Row by row, with 0 for a blank.
    pub(super) fn values(&self) -> &[u8] {
        match &self.large {
            Some(large) if !large.values.is_empty() => &large.values,
            _ => &self.small[..self.shape.area()],
        }
    }

    pub(super) fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.large {
            Some(large) if !large.values.is_empty() => &mut large.values,
            _ => &mut self.small[..self.shape.area()],
        }
    }

    #[inline]
    pub(super) fn has_marks(&self) -> bool {
        self.large.as_ref().is_some_and(|large| !large.marks.is_empty())
    }

    /// A grid from each cell's pencilmarks. A lone mark is a given.
    pub(super) fn from_marks(shape: Shape, mut marks: Vec<DigitSet>) -> Self {
        let mut grid = Self::empty(shape);
        for (value, set) in grid.values_mut().iter_mut().zip(&mut marks) {
            if set.is_power_of_two() {
                *value = digits(*set).next().map_or(0, Digit::get);
                *set = shape.all_digits();
            }
        }
        if marks.iter().any(|&set| set != shape.all_digits()) {
            grid.large.get_or_insert_default().marks = marks;
        }
        grid
    }

    /// What the cell at an index may hold, judging by that cell alone.
    pub(super) fn allowed(&self, index: usize) -> DigitSet {
        let marks = || self.large.as_ref()?.marks.get(index).copied();
        Digit::new(self.values()[index])
            .map(Digit::bit)
            .or_else(marks)
            .unwrap_or(self.shape.all_digits())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &value) in self.values().iter().enumerate() {
            if index > 0 && self.alphabet == Alphabet::Numbers {
                f.write_str(" ")?;
            }
            match Digit::new(value) {
                Some(digit) => f.write_str(&self.alphabet.symbol(digit))?,
                None => f.write_str(".")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
