//! The window and the scale of a picture.

use super::raster::{LINED, Raster};
use crate::life::{Pattern, Rect};

/// The background, the lines between cells, and a live cell.
pub(super) const PALETTE: [u8; 9] = [255, 255, 255, 226, 230, 236, 20, 40, 80];
const USUAL_SIDE: i128 = 900;
pub(super) const LONGEST_SIDE: i128 = 8000;

/// A window on the plane, in dots of 2^`scale` cells a side.
pub(super) struct Camera {
    dots: Rect,
    pub(super) scale: u32,
    /// In pixels.
    pub(super) dot_side: i128,
}

impl Camera {
    /// `pixels` is the side of a cell, if one was asked for. `None` if the picture is then too large.
    pub(super) fn on(cells: Rect, pixels: Option<u8>) -> Option<Self> {
        let side = cells.width().max(cells.height());
        let scale = if pixels.is_some() {
            0
        } else {
            (0..120).find(|scale| side >> scale <= USUAL_SIDE).unwrap_or(120)
        };
        let pixels = pixels.map_or((USUAL_SIDE / (side >> scale).max(1)).clamp(1, 16), i128::from);
        if (side >> scale).saturating_mul(pixels) > LONGEST_SIDE {
            return None;
        }
        let dots = Rect {
            left: cells.left >> scale,
            top: cells.top >> scale,
            right: cells.right >> scale,
            bottom: cells.bottom >> scale,
        };
        Some(Self { dots: dots.grown(if scale > 0 { 4 } else { 0 }), scale, dot_side: pixels })
    }

    /// In pixels. Lines between dots take one more.
    pub(super) fn size(&self) -> (u16, u16) {
        let line = i128::from(self.dot_side >= LINED as i128);
        (
            (self.dots.width() * self.dot_side + line) as u16,
            (self.dots.height() * self.dot_side + line) as u16,
        )
    }

    /// Indices into the palette, with the window moved by some pixels.
    pub(super) fn pixels(&self, pattern: &Pattern, (dx, dy): (i128, i128)) -> Vec<u8> {
        let Self { dots, scale, dot_side } = *self;
        let (width, height) = self.size();
        let (corner, size) = ([dots.left, dots.top], [width.into(), height.into()]);
        Raster::new(corner, [dx, dy], size, scale, dot_side as usize).paint(pattern, [0, 1, 2, 0])
    }
}
