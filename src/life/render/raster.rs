//! From cells to pixels.

use crate::life::{Pattern, Rect};

/// Dots of at least this many pixels a side have lines between them.
pub(super) const LINED: usize = 5;

/// Places in a palette.
const DEAD: u8 = 0;
const LINE: u8 = 1;
const LIVE: u8 = 2;
const OUTSIDE: u8 = 3;

/// A picture of dots, as [`Pattern::each_dot`] counts them. Each pair is across and then down.
pub(super) struct Raster {
    /// The dot at the top left, and how many of its pixels are cut off.
    corner: [i128; 2],
    cut: [usize; 2],
    /// In pixels.
    size: [usize; 2],
    dot_side: usize,
    scale: u32,
}

/// The dot that holds a cell.
pub(super) fn dot_of([x, y]: [i128; 2], scale: u32) -> [i128; 2] {
    [x >> scale, ((y - 1) >> scale) + 1]
}

impl Raster {
    /// The picture that starts some pixels on from the corner of a dot.
    pub fn new(
        dot: [i128; 2],
        on: [i128; 2],
        size: [usize; 2],
        scale: u32,
        dot_side: usize,
    ) -> Self {
        let corner = [0, 1].map(|axis| dot[axis] + on[axis].div_euclid(dot_side as i128));
        let cut = on.map(|pixels| pixels.rem_euclid(dot_side as i128) as usize);
        Self { corner, cut, size, dot_side, scale }
    }

    /// The pixels, row by row. The palette is for dead cells, lines, live cells, and what is outside the grid.
    pub fn paint<T: Copy>(&self, pattern: &Pattern, palette: [T; 4]) -> Vec<T> {
        let Self { cut, size: [width, height], dot_side: side, .. } = *self;
        let colour = |shade: u8| palette[usize::from(shade & 3)];
        let [across, down] = [0, 1].map(|axis| (cut[axis] + self.size[axis]).div_ceil(side));
        let dots = self.dots(pattern, across, down);
        if side == 1 {
            return dots.into_iter().map(colour).collect();
        }
        let (mut image, mut row) =
            (Vec::with_capacity(width * height), vec![colour(LINE); across * side]);
        let line = usize::from(side >= LINED);
        for y in cut[1]..cut[1] + height {
            if y % side < line {
                image.resize(image.len() + width, colour(LINE));
                continue;
            }
            if y % side == line || y == cut[1] {
                for (pixels, &shade) in row.chunks_exact_mut(side).zip(&dots[y / side * across..]) {
                    pixels[line..].fill(colour(shade));
                }
            }
            image.extend_from_slice(&row[cut[0]..][..width]);
        }
        image
    }

    fn dots(&self, pattern: &Pattern, across: usize, down: usize) -> Vec<u8> {
        let ([left, top], grid) = (self.corner, pattern.world().topology.extent());
        let window = Rect::new(left, top, across as i128, down as i128);
        let [[west, north], [east, south]] =
            [[grid.left, grid.top], [grid.right - 1, grid.bottom - 1]]
                .map(|it| dot_of(it, self.scale));
        let mut dots = vec![OUTSIDE; across * down];
        let place = |u: i128, v: i128| (v - top) as usize * across + (u - left) as usize;
        if let Some(inside) =
            window.intersection(Rect { left: west, top: north, right: east + 1, bottom: south + 1 })
        {
            (inside.top..inside.bottom)
                .for_each(|v| dots[place(inside.left, v)..place(inside.right, v)].fill(DEAD));
        }
        pattern.each_dot(window, self.scale, |u, v| dots[place(u, v)] = LIVE);
        dots
    }
}
