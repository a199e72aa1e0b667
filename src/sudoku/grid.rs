//! A puzzle or a solution.

use super::shape::{DigitSet, digits};
use super::{Alphabet, Cell, Digit, Shape};
use std::fmt;
use std::hash::{Hash, Hasher};

/// A grid of any size, each cell blank or holding a digit. The digits may clash.
///
/// A grid remembers the alphabet that it was written in and, if it came from a pencilmark grid,
/// which digits its blank cells allow. It is parsed from any text that a [`Reader`](super::Reader)
/// takes, and shown as one line with `.` for blanks, which is never read back as another grid:
///
/// - With pencilmarks, each cell has a symbol for every digit, as in Sukaku's line of 729.
/// - If the cells alone would suggest other boxes or symbols, a tag follows: ` # box=3x2`.
/// - A sparse grid above 9×9 may not show its alphabet at all, and reading it is then an error. The
///   alternate form, `{:#}`, always has the whole tag.
///
/// It converts to and from an array of numbers, flat or in rows, with 0 for a blank. An array has no
/// pencilmarks or alphabet, and is given the usual boxes; for others, see [`from_values`](Self::from_values).
///
/// ```
/// use quandary::sudoku::{self, Answer, Grid};
///
/// let puzzle = Grid::try_from([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]])?;
/// let Answer::Unique(solution) = sudoku::solve(&puzzle) else { panic!("it is a proper puzzle") };
/// let rows: [[u8; 4]; 4] = solution.try_into()?;
/// assert_eq!(rows[0], [1, 2, 4, 3]);
/// # Ok::<(), sudoku::ArrayError>(())
/// ```
#[derive(Clone)]
// With the values first, a move loads them in the same chunks as they were just stored in, which
// allows store-to-load forwarding.
#[repr(C)]
pub struct Grid {
    /// The values up to 9×9, with 0 for a blank: a file of millions is read without allocating.
    small: [u8; 81],
    shape: Shape,
    alphabet: Alphabet,
    large: Option<Box<Large>>,
}

#[derive(Clone, Default)]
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

    /// Whether pencilmarks rule some digit out of a blank cell.
    pub fn is_pencilled(&self) -> bool {
        let is_narrowed =
            |index| self.values()[index] == 0 && self.allowed(index) != self.shape.all_digits();
        self.has_marks() && (0..self.shape.area()).any(is_narrowed)
    }

    /// The digits that a cell may hold, judging by that cell alone: its own, its pencilmarks, or all.
    pub fn marks(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        digits(if self.contains(cell) { self.allowed(self.shape.index(cell)) } else { 0 })
    }

    /// Appends the cells as one line, with no pencilmarks and no tag. For 9×9 this is several times
    /// faster than `Display`.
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
            out.extend(self.bare_line().bytes());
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

    /// The digits' values row by row, with 0 for a blank, whatever the alphabet.
    pub fn values(&self) -> &[u8] {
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

    /// The givens alone.
    pub(super) fn without_marks(&self) -> Self {
        let mut givens = Self::empty(self.shape).with_alphabet(self.alphabet);
        givens.values_mut().copy_from_slice(self.values());
        givens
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

impl Grid {
    fn bare_line(&self) -> String {
        self.alphabet.line(self.values())
    }

    fn line_of_marks(&self) -> String {
        let mark = |cell: usize, bit: usize| match self.allowed(cell) >> bit & 1 {
            0 => ".".into(),
            _ => Alphabet::FromOne.symbol(Digit::nth(bit)),
        };
        (0..self.shape.area())
            .flat_map(|cell| (0..self.shape.size()).map(move |bit| mark(cell, bit)))
            .collect()
    }

    /// Whether the bare line would be read in another alphabet.
    fn hides_its_alphabet(&self, line: &str) -> bool {
        if self.shape.size() <= 9 {
            return self.alphabet != Alphabet::FromOne;
        }
        line.parse::<Self>()
            .is_ok_and(|read| read.alphabet != self.alphabet || read.values() != self.values())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_pencilled = self.is_pencilled();
        let line = if is_pencilled { self.line_of_marks() } else { self.bare_line() };
        let is_usual = Shape::of_size(self.shape.size()) == Some(self.shape)
            && (!is_pencilled || self.shape == Shape::CLASSIC);
        let tags = [
            (f.alternate() || !is_usual).then(|| format!(" box={}", self.shape)),
            (f.alternate() || self.hides_its_alphabet(&line))
                .then(|| format!(" alphabet={}", self.alphabet)),
        ];
        let tags: String = tags.into_iter().flatten().collect();
        write!(f, "{line}{}{tags}", if tags.is_empty() { "" } else { " #" })
    }
}

/// The pencilmarks of a filled cell are ignored, since they cannot be seen.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        let are_marks_alike =
            || (0..self.shape.area()).all(|cell| self.allowed(cell) == other.allowed(cell));
        (self.shape, self.alphabet, self.values()) == (other.shape, other.alphabet, other.values())
            && (!self.has_marks() && !other.has_marks() || are_marks_alike())
    }
}

impl Eq for Grid {}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.shape, self.alphabet, self.values()).hash(state);
        if self.is_pencilled() {
            (0..self.shape.area()).for_each(|cell| self.allowed(cell).hash(state));
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
