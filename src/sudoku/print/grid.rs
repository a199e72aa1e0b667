//! A puzzle's grid: its lines, its digits and its pencilmarks.

use super::canvas::{Canvas, centre};
use super::sheet::{Colour, Label, Line, Point, Sheet};
use crate::sudoku::variant::kind::Layout;
use crate::sudoku::variant::{Kind, Square, Variant};
use crate::sudoku::{Alphabet, Cell, Digit};

/// The height of a digit's text, in cells.
pub const DIGIT: f32 = 0.6;

/// The colours of a digit that is not a given, of a candidate, and of what cannot be.
pub const FILLED: Colour = 0x1c4f9c;
pub const QUIET: Colour = 0x5c5c5c;
pub const WRONG: Colour = 0xc01818;

/// The cells across a puzzle, with those that numbers outside it take.
pub fn span(puzzle: &Variant) -> f32 {
    let has_outside = puzzle
        .clues()
        .iter()
        .any(|clue| matches!(clue.kind().layout(), Layout::Straight | Layout::Slant));
    puzzle.size() as f32 + 2.0 * f32::from(has_outside)
}

impl<'a> Canvas<'a> {
    /// For a puzzle that, with any numbers outside it, fills a square.
    pub fn new(sheet: &'a mut Sheet, puzzle: &'a Variant, (left, top): Point, side: f32) -> Self {
        let pitch = side / span(puzzle);
        let margin = (side - pitch * puzzle.size() as f32) / 2.0;
        Self { sheet, puzzle, corner: (left + margin, top + margin), pitch, is_over: false }
    }

    /// The puzzle as it is set.
    pub fn unsolved(&mut self) {
        let puzzle = self.puzzle;
        self.clues();
        self.borders();
        puzzle.givens().filled().for_each(|(cell, digit)| _ = self.digit(cell, digit));
        // In a classic grid of pencilmarks, a cell that allows every digit shows them all.
        let has_marks = puzzle.clues().is_empty()
            && puzzle.givens().cells().any(|cell| puzzle.is_pencilled(cell));
        for cell in puzzle.givens().cells().filter(|&cell| puzzle.givens().get(cell).is_none()) {
            if has_marks || puzzle.is_pencilled(cell) {
                puzzle.marks(cell).for_each(|digit| _ = self.mark(cell, digit));
            }
        }
    }

    /// Its solution, with the givens in bold, and with no clues.
    pub fn solved(&mut self, solution: &Square) {
        self.borders();
        for (cell, digit) in solution.filled() {
            let is_given = self.puzzle.givens().get(cell).is_some();
            self.digit(cell, digit).bold(is_given);
        }
    }

    pub fn digit(&mut self, cell: Cell, digit: Digit) -> &mut Label {
        let (alphabet, (x, y)) = (self.puzzle.givens().alphabet(), centre(&cell));
        let size = if alphabet == Alphabet::Numbers && self.puzzle.size() > 9 {
            0.85 * DIGIT
        } else {
            DIGIT
        };
        self.text(&alphabet.symbol(digit), (x, y), size)
    }

    pub fn mark(&mut self, cell: Cell, digit: Digit) -> &mut Label {
        let (at, slot) = (self.spot(cell, digit), self.slot());
        self.small(&self.puzzle.givens().alphabet().symbol(digit), at, 0.8 * slot, 0.95 * slot)
    }

    /// Marks stand in rows of so many, within a field that keeps clear of sums and dots: its top, and its height.
    fn field(&self) -> (usize, f32, f32) {
        let has = |kinds: &[Kind]| kinds.iter().any(|&kind| !self.puzzle.of_kind(kind).is_empty());
        let (top, height) = match () {
            _ if has(&[Kind::Killer]) => (-0.23, 0.63),
            _ if has(&[Kind::Difference, Kind::Ratio, Kind::Xv, Kind::Quadruple]) => (-0.37, 0.74),
            _ => (-0.45, 0.9),
        };
        (((self.puzzle.size() - 1).isqrt() + 1).max(3), top, height)
    }

    /// The room that each mark has.
    pub fn slot(&self) -> f32 {
        let (across, _, height) = self.field();
        height / across as f32
    }

    /// Where a digit's mark stands in a cell.
    pub fn spot(&self, cell: Cell, digit: Digit) -> Point {
        let (size, (most, top, height), (x, y)) = (self.puzzle.size(), self.field(), centre(&cell));
        let (across, index) = (if size == 4 { 2 } else { most }, usize::from(digit.get() - 1));
        let share = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
        let width = height.max(0.74);
        (
            x + width * (share(index % across, across) - 0.5),
            y + top + height * share(index / across, size.div_ceil(across)),
        )
    }

    /// Thin lines between cells, and thick ones round the grid and its regions.
    pub fn borders(&mut self) {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let side = self.pitch * size as f32;
        let thin = (side / 700.0).max(self.sheet.thinnest);
        let (thick, has_regions) = ((side / 125.0).max(2.4 * thin).max(1.3), puzzle.has_regions());
        let mut lines = Vec::new();
        for (at, is_upright) in (0..=size).flat_map(|at| [(at, false), (at, true)]) {
            let turned = |across: usize, along: usize| {
                if is_upright { (along, across) } else { (across, along) }
            };
            let region = |(row, column)| Cell::new(row, column).and_then(|it| puzzle.region(it));
            let is_wall = |&along: &usize| {
                at % size == 0
                    || has_regions && region(turned(at - 1, along)) != region(turned(at, along))
            };
            let line = |ends: [usize; 2], thickness| {
                let ends = ends
                    .map(|along| turned(at, along))
                    .map(|(row, column)| self.place((column as f32, row as f32)));
                Line { ends, thickness }
            };
            let walls = Vec::from_iter((0..size).filter(is_wall));
            lines.extend((walls.len() < size).then(|| line([0, size], thin)));
            lines.extend(
                walls
                    .chunk_by(|a, b| a + 1 == *b)
                    .map(|run| line([run[0], run[0] + run.len()], thick)),
            );
        }
        lines.sort_by(|a, b| a.thickness.total_cmp(&b.thickness));
        self.sheet.lines.extend(lines);
    }
}
