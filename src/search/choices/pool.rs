//! Things to draw without replacement.

use super::decision::Offer;
use crate::bits;
use std::fmt;

/// What is left of a slice of up to 64 items. It is `Copy`, and drawing from it never allocates.
///
/// Items are told apart by position, so they need no `Eq`, and duplicates each count. For more than
/// 64 items, or for items that cannot be cloned, draw from a `Vec`.
///
/// ```
/// use quandary::search::Pool;
///
/// let mut pairs = Vec::new();
/// for (first, rest) in Pool::new(&['a', 'b', 'b']).select() {
///     for (second, _) in rest.select() {
///         pairs.push(format!("{first}{second}"));
///     }
/// }
/// assert_eq!(pairs, ["ab", "ab", "ba", "bb", "ba", "bb"]);
/// ```
pub struct Pool<'a, T> {
    items: &'a [T],
    left: u64,
}

impl<'a, T> Pool<'a, T> {
    /// A pool of all of an array. One of more than 64 items does not compile.
    #[inline]
    pub const fn new<const N: usize>(items: &'a [T; N]) -> Self {
        const { assert!(N <= 64, "a pool holds at most 64 items; draw from a Vec instead") };
        Self { items, left: bits::lowest(N) }
    }

    /// A pool of all of a slice, if it has at most 64 items.
    #[inline]
    pub fn from_slice(items: &'a [T]) -> Option<Self> {
        (items.len() <= 64).then_some(Self { items, left: bits::lowest(items.len()) })
    }

    /// The number of items left.
    #[inline]
    pub fn len(self) -> usize {
        self.left.count_ones() as usize
    }

    /// Whether no items are left.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.left == 0
    }

    /// The items left, in their first order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = &'a T> + Clone {
        self.select().map(|(item, _)| item)
    }

    /// Each way to take one item: that item, and the rest.
    #[inline]
    pub fn select(self) -> impl Iterator<Item = (&'a T, Self)> + Clone {
        bits::ones(self.left)
            .map(move |at| (&self.items[at], Self { left: self.left ^ 1 << at, ..self }))
    }
}

impl<T> Clone for Pool<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Pool<'_, T> {}

impl<T: fmt::Debug> fmt::Debug for Pool<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// What a [`Chooser`](super::Chooser) can draw items of type `T` from: a [`Pool`] or a `Vec`.
pub trait Source<T>: sealed::Positions<T> {}

impl<T: Clone> Source<T> for Pool<'_, T> {}
impl<T> Source<T> for Vec<T> {}

mod sealed {
    pub trait Positions<T> {
        fn size(&self) -> usize;
        /// The slice that positions index. A `Pool`'s includes the items already drawn.
        fn items(&self) -> &[T];
        /// The items from a position on, less the last `reserved`. An offer's positions count from
        /// `from` if it is a count, and from the very start if it is a set.
        fn offer(&self, from: usize, reserved: usize) -> super::Offer;
        /// Removes an item that was offered from `from`, and gives the position that follows it.
        fn take(&mut self, from: usize, taken: u64) -> (T, usize);
    }
}

impl<T: Clone> sealed::Positions<T> for Pool<'_, T> {
    #[inline]
    fn size(&self) -> usize {
        self.len()
    }

    #[inline]
    fn items(&self) -> &[T] {
        self.items
    }

    #[inline]
    fn offer(&self, from: usize, reserved: usize) -> Offer {
        let without_last = |set: u64, _| set & (u64::MAX >> 1).unbounded_shr(set.leading_zeros());
        Offer::set((0..reserved).fold(self.left & !bits::lowest(from), without_last))
    }

    #[inline]
    fn take(&mut self, _: usize, taken: u64) -> (T, usize) {
        self.left ^= 1 << taken;
        (self.items[taken as usize].clone(), taken as usize + 1)
    }
}

impl<T> sealed::Positions<T> for Vec<T> {
    fn size(&self) -> usize {
        self.len()
    }

    fn items(&self) -> &[T] {
        self
    }

    fn offer(&self, from: usize, reserved: usize) -> Offer {
        Offer::count(self.len().saturating_sub(from + reserved))
    }

    fn take(&mut self, from: usize, taken: u64) -> (T, usize) {
        let at = from + taken as usize;
        (self.remove(at), at)
    }
}
