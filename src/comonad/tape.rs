//! The list zipper: endless in both directions.

use super::Stream;
use crate::opaque::opaque;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// A lazy row of values with no end on either side, and a focus. Cloning and shifting by one take
/// constant time. What [`Stream`] says of stacking `extend` holds here too.
///
/// ```
/// use quandary::comonad::Tape;
///
/// let one = Tape::padded([1], 0);
/// let pascal = |here: &Tape<u32>| here.get(-1) + here.get(0);
/// assert_eq!(one.extend(pascal).extend(pascal).extend(pascal).cells(-1..5), [0, 1, 3, 3, 1, 0]);
/// ```
#[derive(Clone)]
pub struct Tape<T> {
    /// Nearest first.
    left: Stream<T>,
    /// The focus, and all to its right.
    right: Stream<T>,
    index: isize,
}

opaque!([T] Tape<T>);

impl<T: Clone + 'static> Tape<T> {
    /// Some cells from index 0 on, with `padding` on both sides. The focus is at 0.
    pub fn padded(cells: impl IntoIterator<Item = T, IntoIter: 'static>, padding: T) -> Self {
        Self {
            left: Stream::padded([], padding.clone()),
            right: Stream::padded(cells, padding),
            index: 0,
        }
    }

    /// The value at each index. The focus is at 0.
    pub fn from_fn(value: impl Fn(isize) -> T + 'static) -> Self {
        let (left, right) =
            (Stream::iterate(-1, |index| index - 1), Stream::iterate(0, |index| index + 1));
        Tape { left, right, index: 0 }.map(move |&index| value(index))
    }

    /// These values at their indices, and `padding` everywhere else. The focus is at 0. Of two values
    /// for one cell, the later counts.
    pub fn from_map(values: impl IntoIterator<Item = (isize, T)>, padding: T) -> Self {
        let mut map = BTreeMap::new();
        map.extend(values);
        Self::from_fn(move |index| map.get(&index).unwrap_or(&padding).clone())
    }

    /// The cells at some indices, wherever the focus is.
    pub fn to_map(&self, indices: Range<isize>) -> BTreeMap<isize, T> {
        let first = self.shift(indices.start - self.index);
        indices.zip(first.right.iter()).collect()
    }

    /// The value in focus.
    pub fn extract(&self) -> &T {
        self.right.extract()
    }

    /// Where the focus is.
    pub fn index(&self) -> isize {
        self.index
    }

    /// The value this far to the right of the focus, or to its left if negative.
    pub fn get(&self, offset: isize) -> &T {
        if offset < 0 {
            self.left.get(offset.unsigned_abs() - 1)
        } else {
            self.right.get(offset.unsigned_abs())
        }
    }

    /// The values to the left and right of the focus.
    pub fn neighbours(&self) -> [&T; 2] {
        [self.get(-1), self.get(1)]
    }

    /// The values at some offsets from the focus.
    pub fn cells(&self, offsets: Range<isize>) -> Vec<T> {
        self.shift(offsets.start).right.iter().take(offsets.len()).collect()
    }

    /// The same tape, focused this far to the right, or to the left if negative.
    #[must_use]
    pub fn shift(&self, offset: isize) -> Self {
        let Self { mut left, mut right, index } = self.clone();
        let (from, to) = if offset < 0 { (&mut left, &mut right) } else { (&mut right, &mut left) };
        for _ in 0..offset.unsigned_abs() {
            (*to, *from) = (to.prepend(from.extract().clone()), from.tail().clone());
        }
        Self { left, right, index: index + offset }
    }

    /// Changes the value at an offset from the focus.
    pub fn set(&mut self, offset: isize, value: T) {
        let mut there = self.shift(offset);
        there.right = there.right.tail().prepend(value);
        *self = there.shift(-offset);
    }

    /// Replaces the value at an offset from the focus with what `change` makes of it.
    pub fn adjust(&mut self, offset: isize, change: impl FnOnce(&T) -> T) {
        self.set(offset, change(self.get(offset)));
    }

    /// At each place, what the rule makes of the tape focused there.
    pub fn extend<U: 'static>(&self, rule: impl Fn(&Self) -> U + 'static) -> Tape<U> {
        let rule = Rc::new(rule);
        let side = |first: isize, direction: isize| {
            let rule = Rc::clone(&rule);
            Stream::iterate(self.shift(first), move |here| here.shift(direction))
                .map(move |here| rule(here))
        };
        Tape { left: side(-1, -1), right: side(0, 1), index: self.index }
    }

    /// At each place, the tape focused there.
    pub fn duplicate(&self) -> Tape<Self> {
        self.extend(Self::clone)
    }

    /// Each value, changed.
    pub fn map<U: 'static>(&self, change: impl Fn(&T) -> U + 'static) -> Tape<U> {
        let (left, right) = {
            let change = Rc::new(change);
            (Rc::clone(&change), change)
        };
        Tape {
            left: self.left.map(move |value| left(value)),
            right: self.right.map(move |value| right(value)),
            index: self.index,
        }
    }
}
