//! A row of cells whose ends are joined.

use super::Torus;

/// A circle of cells with a focus: a [`Torus`] one cell high. Cloning and shifting take constant
/// time, because the cells are shared.
#[derive(Debug, PartialEq, Eq)]
pub struct Ring<T>(Torus<T>);

impl<T> Ring<T> {
    /// A ring focused on its first cell, if there is one.
    pub fn new(cells: Vec<T>) -> Option<Self> {
        Torus::new(cells.len(), cells).map(Self)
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
