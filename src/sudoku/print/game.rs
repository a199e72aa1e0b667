//! A game as it stands, for a screen.

use super::canvas::{Canvas, centre};
use super::grid::{FILLED, QUIET, WRONG, span};
use super::sheet::{BLACK, Sheet};
use super::write;
use crate::sudoku::{Cell, Game};
use std::f32::consts::FRAC_1_SQRT_2;

const PITCH: f32 = 50.0;
/// Room for the outer half of the grid's edge.
const BORDER: f32 = 4.0;

impl Game {
    /// An SVG for a web page, whose `color-scheme` it follows. [Conflicts](Self::conflicts) are ringed, and the cells
    /// in `marked` are shaded and framed. The grid is in the middle, and its cells are 50 units a side.
    pub fn picture(&self, marked: &[Cell]) -> String {
        let (puzzle, conflicts) = (self.puzzle(), self.conflicts());
        let side = PITCH * span(puzzle);
        let mut sheet = Sheet::new((side + 2.0 * BORDER, side + 2.0 * BORDER), 0.8);
        let mut canvas = Canvas::new(&mut sheet, puzzle, (BORDER, BORDER), side);
        for at in marked.iter().map(centre) {
            canvas.polygon(at, FRAC_1_SQRT_2, false, Some(0xffeeb0), None);
        }
        canvas.clues();
        canvas.borders();
        canvas.is_over = true;
        for at in marked.iter().map(centre) {
            canvas.polygon(at, 0.93 * FRAC_1_SQRT_2, false, None, Some(0xc08800));
        }
        canvas.is_over = false;
        for cell in puzzle.givens().cells() {
            match self.get(cell) {
                Some(digit) if conflicts.contains(&cell) => {
                    canvas.disc(&[centre(&cell)], 0.76, WRONG, 0xffe4e0);
                    canvas.digit(cell, digit).coloured(WRONG);
                }
                Some(digit) => {
                    let is_given = puzzle.givens().get(cell).is_some();
                    canvas.digit(cell, digit).coloured(if is_given { BLACK } else { FILLED });
                }
                None if self.marks(cell).next().is_none() && puzzle.is_pencilled(cell) => {
                    puzzle.marks(cell).for_each(|it| _ = canvas.mark(cell, it).coloured(QUIET));
                }
                None => self.marks(cell).for_each(|it| _ = canvas.mark(cell, it).coloured(FILLED)),
            }
        }
        write::themed_svg(&sheet)
    }
}
