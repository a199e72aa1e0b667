//! A window that a person moves over a pattern.

use super::camera::LONGEST_SIDE;
use super::raster::{Raster, dot_of};
use super::view;
use crate::life::{Pattern, Rect};
use std::fmt;

/// The pixels along a cell, at each zoom from 0.
const SIDES: [usize; 13] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96];
/// At a zoom below 0, each step doubles the cells along a pixel.
const FARTHEST: i32 = -108;

/// Which cells a screen shows, and how large. It is shown as pixels to cells, such as `8:1` or `1:2^20`. A point on it
/// is `[x, y]`, in pixels from the top left.
///
/// ```
/// use quandary::life::{Pattern, Viewport};
///
/// let (blinker, mut viewport): (Pattern, _) = ("3o!".parse()?, Viewport::new([7, 5]));
/// viewport.fit(&blinker);
/// let pixels = viewport.paint(&blinker, ['.', '+', 'O', ' ']);
/// assert_eq!(String::from_iter(&pixels[14..21]), "..OOO..");
/// assert_eq!(viewport.cell_at([2, 2]), (0, 0));
/// # Ok::<(), quandary::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Viewport {
    size: [usize; 2],
    /// The cell at the middle pixel, and how far into it that is.
    centre: [i128; 2],
    fraction: [f64; 2],
    zoom: i32,
}

impl Viewport {
    /// A window of this width and height, each kept from 1 to 8,000, on the origin.
    pub fn new(size: [usize; 2]) -> Self {
        let mut viewport = Self { size, centre: [0; 2], fraction: [0.5; 2], zoom: 7 };
        viewport.resize(size);
        viewport
    }

    /// Changes its size, about its middle.
    pub fn resize(&mut self, size: [usize; 2]) {
        self.size = size.map(|side| side.clamp(1, LONGEST_SIDE as usize));
    }

    /// Moves it over the pattern, by at most 16,384 pixels each way.
    pub fn pan(&mut self, by: [i32; 2]) {
        const REACH: i128 = Rect::EVERYWHERE.right / 2;
        for (axis, by) in by.into_iter().enumerate() {
            let dots =
                self.fraction[axis] + f64::from(by.clamp(-1 << 14, 1 << 14)) / self.side() as f64;
            let centre = self.centre[axis] + ((dots.floor() as i128) << self.scale());
            (self.centre[axis], self.fraction[axis]) =
                (centre.clamp(-REACH, REACH), dots - dots.floor());
        }
    }

    /// Zooms in by some steps, or out by fewer than none. What is at a point stays there.
    pub fn zoom(&mut self, steps: i32, at: [i32; 2]) {
        let way = self.way_to(at);
        self.pan(way);
        self.zoom = self.zoom.saturating_add(steps).clamp(FARTHEST, SIDES.len() as i32 - 1);
        self.pan(way.map(i32::saturating_neg));
    }

    /// Shows the whole of a pattern, or of its grid if that is small, with cells of at most 32 pixels.
    pub fn fit(&mut self, pattern: &Pattern) {
        let cells = view(pattern).unwrap_or(Rect::EVERYWHERE);
        let sides = [cells.width(), cells.height()];
        self.centre = [cells.left + sides[0] / 2, cells.top + sides[1] / 2];
        self.fraction = sides.map(|side| (side % 2) as f64 / 2.0);
        self.zoom = SIDES.partition_point(|&side| side < 32) as i32;
        let overflows = |it: &Self, axis: usize| {
            (sides[axis] >> it.scale()) + i128::from(it.scale() > 0)
                > (it.size[axis] / it.side()) as i128
        };
        while self.zoom > FARTHEST && (overflows(self, 0) || overflows(self, 1)) {
            self.zoom -= 1;
        }
    }

    /// Whether each cell has a pixel or more to itself.
    pub fn shows_cells(&self) -> bool {
        self.zoom >= 0
    }

    /// The cell at a point.
    pub fn cell_at(&self, point: [i32; 2]) -> (i128, i128) {
        let (way, within) = (self.way_to(point), self.within());
        let [x, y] = [0, 1].map(|axis| {
            let pixels = within[axis] + i128::from(way[axis].clamp(-1 << 14, 1 << 14));
            self.centre[axis] + (pixels.div_euclid(self.side() as i128) << self.scale())
        });
        (x, y)
    }

    /// The pixels, row by row. The palette is for dead cells, the lines between cells, live cells, and what is outside
    /// a bounded grid. A pixel that covers several cells is live if any of them is.
    pub fn paint<T: Copy>(&self, pattern: &Pattern, palette: [T; 4]) -> Vec<T> {
        let on = [0, 1].map(|axis| self.within()[axis] - (self.size[axis] / 2) as i128);
        let dot = dot_of(self.centre, self.scale());
        Raster::new(dot, on, self.size, self.scale(), self.side()).paint(pattern, palette)
    }

    /// From the middle to a point.
    fn way_to(&self, point: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| point[axis].saturating_sub((self.size[axis] / 2) as i32))
    }

    /// How many pixels into its cell the middle is.
    fn within(&self) -> [i128; 2] {
        self.fraction.map(|fraction| (fraction * self.side() as f64) as i128)
    }

    fn side(&self) -> usize {
        SIDES[self.zoom.max(0) as usize]
    }

    fn scale(&self) -> u32 {
        self.zoom.min(0).unsigned_abs()
    }
}

impl fmt::Display for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.scale() {
            scale @ 0..=10 => write!(f, "{}:{}", self.side(), 1 << scale),
            scale => write!(f, "1:2^{scale}"),
        }
    }
}
