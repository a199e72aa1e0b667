//! A row of cells whose ends are joined.

use super::Torus;
use std::collections::BTreeMap;

/// A circle of cells with a focus: a [`Torus`] one cell high. Cloning and shifting take constant
/// time, because the cells are shared.
#[derive(Debug, PartialEq, Eq)]
pub struct Ring<T>(Torus<T>);

impl<T> Ring<T> {
    /// A ring focused on its first cell, if there is one.
    pub fn new(cells: Vec<T>) -> Option<Self> {
        Torus::new(cells.len(), cells).map(Self)
    }

    /// A ring with these values at their indices and `padding` elsewhere, if it has any cells and every
    /// index is below its length. Of two values for one cell, the later counts.
    pub fn from_map(
        length: usize,
        values: impl IntoIterator<Item = (usize, T)>,
        padding: T,
    ) -> Option<Self>
    where
        T: Clone,
    {
        let values = values.into_iter().map(|(index, value)| ((index, 0), value));
        Torus::from_map(length, 1, values, padding).map(Self)
    }

    /// Every cell by its index, wherever the focus is.
    pub fn to_map(&self) -> BTreeMap<usize, T>
    where
        T: Clone,
    {
        self.cells().iter().cloned().enumerate().collect()
    }

    /// The cells in their first order, wherever the focus is.
    pub fn cells(&self) -> &[T] {
        self.0.cells()
    }

    /// Where the focus is among the [`cells`](Self::cells).
    pub fn index(&self) -> usize {
        self.0.index().0
    }

    /// The value in focus.
    pub fn extract(&self) -> &T {
        self.0.extract()
    }

    /// The value this far round from the focus.
    pub fn get(&self, offset: isize) -> &T {
        self.0.get(offset, 0)
    }

    /// The values before and after the focus.
    pub fn neighbours(&self) -> [&T; 2] {
        [self.get(-1), self.get(1)]
    }

    /// Changes the value this far round from the focus.
    pub fn set(&mut self, offset: isize, value: T)
    where
        T: Clone,
    {
        self.0.set(offset, 0, value);
    }

    /// Replaces the value this far round from the focus with what `change` makes of it.
    pub fn adjust(&mut self, offset: isize, change: impl FnOnce(&T) -> T)
    where
        T: Clone,
    {
        self.0.adjust(offset, 0, change);
    }

    /// The same ring, focused this far round.
    #[must_use]
    pub fn shift(&self, offset: isize) -> Self {
        Self(self.0.shift(offset, 0))
    }

    /// At each place, what the rule makes of the ring focused there.
    pub fn extend<U>(&self, rule: impl Fn(&Self) -> U) -> Ring<U> {
        Ring(self.0.extend(|here| rule(&Self(here.clone()))))
    }

    /// At each place, the ring focused there.
    pub fn duplicate(&self) -> Ring<Self> {
        self.extend(Self::clone)
    }

    /// Each value, changed.
    pub fn map<U>(&self, change: impl Fn(&T) -> U) -> Ring<U> {
        Ring(self.0.map(change))
    }
}

impl<T> Clone for Ring<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
