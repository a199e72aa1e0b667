//! Lines, discs and text, measured in the cells of a variant's grid.

use super::sheet::{Anchor, BLACK, CAP_HEIGHT, Colour, Label, Path, Pen, Point, Sheet, WHITE};
use crate::sudoku::Cell;
use crate::sudoku::variant::Variant;
use std::f32::consts::FRAC_1_SQRT_2;

pub(super) type Step = (isize, isize);

/// Lengths are in cells, and points are across and down from the grid's top left corner.
pub(super) struct Canvas<'a> {
    pub sheet: &'a mut Sheet,
    pub puzzle: &'a Variant,
    pub corner: Point,
    pub pitch: f32,
    /// Whether what is drawn now lies over the grid's lines.
    pub is_over: bool,
}

pub(super) fn centre(cell: &Cell) -> Point {
    (cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
}

pub(super) fn moved((x, y): Point, (down, across): Step, distance: f32) -> Point {
    (x + across as f32 * distance, y + down as f32 * distance)
}

pub(super) fn middle(cells: &[Cell]) -> Point {
    let (x, y) = cells.iter().map(centre).fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    (x / cells.len() as f32, y / cells.len() as f32)
}

impl Canvas<'_> {
    pub(super) fn place(&self, (x, y): Point) -> Point {
        (self.corner.0 + x * self.pitch, self.corner.1 + y * self.pitch)
    }

    pub(super) fn draw(&mut self, points: &[Point], pen: Option<Pen>, fill: Option<Colour>) {
        let points = points.iter().map(|&point| self.place(point)).collect();
        let pen =
            pen.map(|pen| Pen { width: (pen.width * self.pitch).max(self.sheet.thinnest), ..pen });
        if self.is_over { &mut self.sheet.over } else { &mut self.sheet.under }.push(Path {
            points,
            pen,
            fill,
        });
    }

    /// A line with round ends. Through one point, it is a disc.
    pub(super) fn stroke(&mut self, points: &[Point], width: f32, colour: Colour) {
        if width > 0.0 {
            self.draw(points, Some(Pen { width, colour, is_dashed: false }), None);
        }
    }

    /// A white circle or pill with an outline.
    pub(super) fn ring(&mut self, points: &[Point], width: f32, colour: Colour) {
        self.disc(points, width, colour, WHITE);
    }

    /// The same, with any colour inside.
    pub(super) fn disc(&mut self, points: &[Point], width: f32, colour: Colour, inside: Colour) {
        self.stroke(points, width, colour);
        let outlines =
            (2.0 * self.sheet.thinnest / self.pitch).max(if colour == BLACK { 0.04 } else { 0.07 });
        self.stroke(points, width - outlines, inside);
    }

    /// A square or a diamond, whose corners are so far from its centre.
    pub(super) fn polygon(
        &mut self,
        at: Point,
        reach: f32,
        is_diamond: bool,
        fill: Option<Colour>,
        outline: Option<Colour>,
    ) {
        let corners = match is_diamond {
            true => [(0, 1), (1, 0), (0, -1), (-1, 0), (0, 1)].map(|step| moved(at, step, reach)),
            false => [(1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1)]
                .map(|step| moved(at, step, reach * FRAC_1_SQRT_2)),
        };
        self.draw(
            &corners,
            outline.map(|colour| Pen { width: 0.03, colour, is_dashed: false }),
            fill,
        );
    }

    /// Text with its middle at a point.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, size: f32) -> &mut Label {
        let at = self.place((x, y + size * CAP_HEIGHT / 2.0));
        self.sheet.label(text, at, Anchor::Middle, size * self.pitch)
    }

    /// Text that shrinks to fit a width.
    pub(super) fn small(&mut self, text: &str, at: Point, size: f32, width: f32) -> &mut Label {
        let room = width * self.pitch;
        self.text(text, at, size).within(room)
    }

    pub(super) fn arrow(&mut self, line: &[Point], width: f32, barb: f32, colour: Colour) {
        let [.., from, tip] = *line else { return };
        let length = (tip.0 - from.0).hypot(tip.1 - from.1).max(f32::EPSILON);
        let (x, y) = ((from.0 - tip.0) / length * barb, (from.1 - tip.1) / length * barb);
        self.stroke(line, width, colour);
        self.stroke(
            &[
                (tip.0 + x - 0.7 * y, tip.1 + y + 0.7 * x),
                tip,
                (tip.0 + x + 0.7 * y, tip.1 + y - 0.7 * x),
            ],
            width,
            colour,
        );
    }
}
