//! A page of lines and text, whatever it is then written as. Lengths are in points, from the top left.

use super::font::Font;
use crate::sudoku::{Alphabet, Grid};

pub struct Sheet {
    pub width: f32,
    pub height: f32,
    /// What is drawn, from the bottom up.
    pub under: Vec<Figure>,
    pub lines: Vec<Line>,
    pub over: Vec<Figure>,
    pub labels: Vec<Label>,
}

pub type Point = (f32, f32);

/// Red, green and blue, a byte each.
pub type Colour = u32;
pub const BLACK: Colour = 0;
pub const WHITE: Colour = 0xffffff;

/// A path with round ends and joins, which may be a single point.
pub struct Figure {
    pub points: Vec<Point>,
    pub pen: Option<Pen>,
    pub fill: Option<Colour>,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
    pub is_dashed: bool,
}

impl Figure {
    /// Its points, of which a lone one is given twice so that it is drawn.
    pub fn path(&self) -> impl Iterator<Item = Point> {
        self.points.iter().cycle().take(self.points.len().max(2)).copied()
    }
}

impl Pen {
    /// The lengths of a dash and of a gap.
    pub fn dashes(self) -> Option<[f32; 2]> {
        self.is_dashed.then_some([3.0 * self.width, 3.5 * self.width])
    }
}

pub struct Line {
    pub ends: [(f32, f32); 2],
    pub thickness: f32,
}

pub struct Label {
    pub text: String,
    /// A point of the baseline.
    pub at: (f32, f32),
    pub anchor: Anchor,
    pub font: Font,
    pub size: f32,
    pub is_white: bool,
}

/// Which part of a label is at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Sheet {
    pub fn new((width, height): (f32, f32)) -> Self {
        let (under, lines, over, labels) = Default::default();
        Self { width, height, under, lines, over, labels }
    }

    pub fn label(
        &mut self,
        text: impl ToString,
        at: (f32, f32),
        anchor: Anchor,
        font: Font,
        size: f32,
    ) {
        self.labels.push(Label { text: text.to_string(), at, anchor, font, size, is_white: false });
    }

    /// Draws `grid` in a square. If it has more than the givens of `puzzle`, those are bold.
    pub fn grid(&mut self, puzzle: &Grid, grid: &Grid, (left, top): (f32, f32), side: f32) {
        let shape = grid.shape();
        let pitch = side / shape.size() as f32;
        let (thin, thick) = ((side / 700.0).max(0.3), (side / 130.0).max(1.3));
        for index in 0..=shape.size() {
            let offset = index as f32 * pitch;
            let across = ([(left, top + offset), (left + side, top + offset)], shape.box_height());
            let down = ([(left + offset, top), (left + offset, top + side)], shape.box_width());
            for (ends, period) in [across, down] {
                self.lines
                    .push(Line { ends, thickness: if index % period == 0 { thick } else { thin } });
            }
        }
        let size = pitch
            * if grid.alphabet() == Alphabet::Numbers && shape.size() > 9 { 0.52 } else { 0.62 };
        for (cell, digit) in grid.givens() {
            let x = left + (cell.column() as f32 + 0.5) * pitch;
            let y = top + (cell.row() as f32 + 0.5) * pitch + size * Font::CAP_HEIGHT / 2.0;
            let font = if puzzle != grid && puzzle.get(cell).is_some() {
                Font::Bold
            } else {
                Font::Regular
            };
            self.label(grid.alphabet().symbol(digit), (x, y), Anchor::Middle, font, size);
        }
        if grid.is_pencilled() {
            self.pencilmarks(grid, (left, top), pitch);
        }
    }

    /// Each digit has its own place in a cell, laid out as a box is.
    fn pencilmarks(&mut self, grid: &Grid, (left, top): (f32, f32), pitch: f32) {
        const INSET: f32 = 0.06;
        let (across, down) = (grid.shape().box_width(), grid.shape().box_height());
        let size = pitch * 0.72 / across.max(down).max(3) as f32;
        let along = |cell: usize, slot: usize, slots: usize| {
            pitch * (cell as f32 + INSET + (1.0 - 2.0 * INSET) * (slot as f32 + 0.5) / slots as f32)
        };
        for cell in grid.shape().cells().filter(|&cell| grid.get(cell).is_none()) {
            for digit in grid.marks(cell) {
                let slot = usize::from(digit.get() - 1);
                let x = left + along(cell.column(), slot % across, across);
                let y =
                    top + along(cell.row(), slot / across, down) + size * Font::CAP_HEIGHT / 2.0;
                self.label(
                    grid.alphabet().symbol(digit),
                    (x, y),
                    Anchor::Middle,
                    Font::Regular,
                    size,
                );
            }
        }
    }
}
