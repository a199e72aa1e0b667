//! Which cells the screen shows, and how small.

use quandary::life::Rect;

pub type Point = (i128, i128);

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub centre: Point,
    /// 0 for big cells, 1 for half blocks, and from 2 braille, whose dots then double in side.
    pub zoom: u32,
    /// In characters.
    pub size: (u16, u16),
}

impl Camera {
    pub const FARTHEST: u32 = 108;

    /// A dot is 2^this cells a side.
    pub fn scale(self) -> u32 {
        self.zoom.saturating_sub(2)
    }

    /// The dots across two characters, and down one.
    pub fn density(self) -> (i128, i128) {
        [(1, 1), (2, 2), (4, 4)][self.zoom.min(2) as usize]
    }

    /// The dot that holds a cell, as [`Pattern::each_dot`](quandary::life::Pattern::each_dot) counts.
    pub fn dot_of(self, (x, y): Point) -> Point {
        (x >> self.scale(), -(-y >> self.scale()))
    }

    /// All the cells that share a dot with one.
    pub fn cells_of_dot(self, cell: Point) -> Rect {
        let ((u, v), scale) = (self.dot_of(cell), self.scale());
        Rect::new(u << scale, ((v - 1) << scale) + 1, 1 << scale, 1 << scale)
    }

    pub fn dots(self) -> Rect {
        let ((across, down), (u, v)) = (self.density(), self.dot_of(self.centre));
        let (width, height) = (
            (i128::from(self.size.0) * across / 2).max(1),
            (i128::from(self.size.1) * down).max(1),
        );
        Rect::new(u - width / 2, v - height / 2, width, height)
    }

    pub fn cells(self) -> Rect {
        let (dots, scale) = (self.dots(), self.scale());
        Rect::new(
            dots.left << scale,
            dots.top << scale,
            dots.width() << scale,
            dots.height() << scale,
        )
    }

    /// The cell at the top left of a character.
    pub fn cell_at(self, column: u16, row: u16) -> Point {
        let ((across, down), dots) = (self.density(), self.dots());
        within_reach((
            (dots.left + i128::from(column) * across / 2) << self.scale(),
            (dots.top + i128::from(row) * down) << self.scale(),
        ))
    }

    /// A point moved by some dots.
    pub fn moved(self, (x, y): Point, (du, dv): Point) -> Point {
        within_reach((x + (du << self.scale()), y + (dv << self.scale())))
    }

    /// Pans just enough to show a cell.
    pub fn reveal(&mut self, cell: Point) {
        let (dots, (u, v)) = (self.dots(), self.dot_of(cell));
        self.centre = self.moved(
            self.centre,
            (u - u.clamp(dots.left, dots.right - 1), v - v.clamp(dots.top, dots.bottom - 1)),
        );
    }

    /// Centres on some cells, at the nearest zoom from `nearest` that shows them all.
    pub fn fit(&mut self, cells: Rect, nearest: u32) {
        self.centre = (cells.left + cells.width() / 2, cells.top + cells.height() / 2);
        let shows_all = |&zoom: &u32| {
            let view = Self { zoom, ..*self }.cells().grown(-(1 << zoom.saturating_sub(2)));
            view.union(cells) == view
        };
        self.zoom = (nearest..Self::FARTHEST).find(shows_all).unwrap_or(if self.size.1 < 3 {
            nearest
        } else {
            Self::FARTHEST
        });
    }
}

fn within_reach((x, y): Point) -> Point {
    let far = Rect::EVERYWHERE.right / 2;
    (x.clamp(-far, far), y.clamp(-far, far))
}
