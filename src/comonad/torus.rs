//! A grid whose opposite edges are joined.

use super::wrap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A grid that wraps both ways, with a focus. `x` runs to the right and `y` downwards. Cloning and
/// shifting take constant time, because the cells are shared.
///
/// ```
/// use quandary::comonad::Torus;
///
/// fn life(here: &Torus<bool>) -> bool {
///     let neighbours = here.neighbours().into_iter().filter(|&&alive| alive).count();
///     neighbours == 3 || neighbours == 2 && *here.extract()
/// }
///
/// let blinker = Torus::from_fn(5, 5, |x, y| y == 2 && (1..4).contains(&x)).unwrap();
/// assert_ne!(blinker.extend(life), blinker);
/// assert_eq!(blinker.extend(life).extend(life), blinker);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Torus<T> {
    cells: Arc<[T]>,
    width: usize,
    height: usize,
    x: usize,
    y: usize,
}

impl<T> Torus<T> {
    /// A torus focused on its first cell, if the cells make one or more whole rows.
    pub fn new(width: usize, cells: Vec<T>) -> Option<Self> {
        let height = cells
            .len()
            .checked_div(width)
            .filter(|&height| height > 0 && height * width == cells.len())?;
        Some(Self { cells: cells.into(), width, height, x: 0, y: 0 })
    }

    /// A torus with a value for each `(x, y)`, if it has any cells.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut value: impl FnMut(usize, usize) -> T,
    ) -> Option<Self> {
        Self::new(
            width,
            (0..width.checked_mul(height)?).map(|at| value(at % width, at / width)).collect(),
        )
    }

    /// A torus with these values at their `(x, y)` and `padding` elsewhere, if it has any cells and every
    /// coordinate is inside it. Of two values for one cell, the later counts.
    pub fn from_map(
        width: usize,
        height: usize,
        values: impl IntoIterator<Item = ((usize, usize), T)>,
        padding: T,
    ) -> Option<Self>
    where
        T: Clone,
    {
        let mut cells = vec![padding; width.checked_mul(height)?];
        for ((x, y), value) in values {
            if x >= width || y >= height {
                return None;
            }
            cells[y * width + x] = value;
        }
        Self::new(width, cells)
    }

    /// Every cell by its `(x, y)`, wherever the focus is.
    pub fn to_map(&self) -> BTreeMap<(usize, usize), T>
    where
        T: Clone,
    {
        let places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        places.zip(self.cells.iter().cloned()).collect()
    }

    /// The width and the height.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// The cells row by row, wherever the focus is.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// The focus, as `(x, y)`.
    pub fn index(&self) -> (usize, usize) {
        (self.x, self.y)
    }

    /// The value in focus.
    #[inline]
    pub fn extract(&self) -> &T {
        self.get(0, 0)
    }

    /// The value at an offset from the focus.
    #[inline]
    pub fn get(&self, dx: isize, dy: isize) -> &T {
        &self.cells[self.at(dx, dy)]
    }

    /// The eight values round the focus, row by row.
    #[inline]
    pub fn neighbours(&self) -> [&T; 8] {
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.get(dx, dy))
    }

    /// Changes the value at an offset from the focus. Cells shared with another torus are copied first.
    pub fn set(&mut self, dx: isize, dy: isize, value: T)
    where
        T: Clone,
    {
        let at = self.at(dx, dy);
        Arc::make_mut(&mut self.cells)[at] = value;
    }

    /// Replaces the value at an offset from the focus with what `change` makes of it.
    pub fn adjust(&mut self, dx: isize, dy: isize, change: impl FnOnce(&T) -> T)
    where
        T: Clone,
    {
        self.set(dx, dy, change(self.get(dx, dy)));
    }

    /// The same torus, with its focus moved.
    #[must_use]
    pub fn shift(&self, dx: isize, dy: isize) -> Self {
        Self { x: wrap(self.x, dx, self.width), y: wrap(self.y, dy, self.height), ..self.clone() }
    }

    /// At each place, what the rule makes of the torus focused there.
    pub fn extend<U>(&self, rule: impl Fn(&Self) -> U) -> Torus<U> {
        let (mut here, mut cells) = (self.clone(), Vec::with_capacity(self.cells.len()));
        for y in 0..self.height {
            for x in 0..self.width {
                (here.x, here.y) = (x, y);
                cells.push(rule(&here));
            }
        }
        Torus { cells: cells.into(), width: self.width, height: self.height, x: self.x, y: self.y }
    }

    /// At each place, the torus focused there.
    pub fn duplicate(&self) -> Torus<Self> {
        self.extend(Self::clone)
    }

    /// Each value, changed.
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Torus<U> {
        self.extend(|here| change(here.extract()))
    }

    #[inline]
    fn at(&self, dx: isize, dy: isize) -> usize {
        wrap(self.y, dy, self.height) * self.width + wrap(self.x, dx, self.width)
    }
}

impl<T> Clone for Torus<T> {
    fn clone(&self) -> Self {
        Self { cells: Arc::clone(&self.cells), ..*self }
    }
}
