//! An endless lazy list.

use crate::opaque::opaque;
use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// An endless list, focused on its head. Each value is made when it is first reached, and kept for
/// as long as some stream can reach it. Cloning is cheap.
///
/// A stream may be any length. Reaching a new value goes back through every `extend` that it came
/// from, so those should be stacked no more than a few thousand deep.
///
/// ```
/// use quandary::comonad::Stream;
///
/// let squares = Stream::iterate(0, |n| n + 1).map(|n| n * n);
/// let gaps = squares.extend(|here| here.tail().extract() - here.extract());
/// assert!(gaps.iter().take(4).eq([1, 3, 5, 7]));
/// ```
pub struct Stream<T>(Rc<Link<T>>);

opaque!([T] Stream<T>);

type Thunk<T> = Box<dyn FnOnce(&T) -> Stream<T>>;

struct Link<T> {
    head: T,
    tail: OnceCell<Stream<T>>,
    make_tail: Cell<Option<Thunk<T>>>,
}

impl<T: 'static> Stream<T> {
    fn new(head: T, make_tail: impl FnOnce(&T) -> Self + 'static) -> Self {
        Self(Rc::new(Link {
            head,
            tail: OnceCell::new(),
            make_tail: Cell::new(Some(Box::new(make_tail))),
        }))
    }

    /// `first`, `next(first)`, `next(next(first))` and so on.
    pub fn iterate(first: T, mut next: impl FnMut(&T) -> T + 'static) -> Self {
        Self::new(first, move |head| Self::iterate(next(head), next))
    }

    /// Some values, and then `padding` for ever.
    pub fn padded(values: impl IntoIterator<Item = T, IntoIter: 'static>, padding: T) -> Self
    where
        T: Clone,
    {
        let mut values = values.into_iter().fuse();
        let mut next = move || values.next().unwrap_or_else(|| padding.clone());
        Self::iterate(next(), move |_| next())
    }

    /// These values at their offsets from the head, and `padding` everywhere else. Of two values for one
    /// place, the later counts.
    pub fn from_map(values: impl IntoIterator<Item = (usize, T)>, padding: T) -> Self
    where
        T: Clone,
    {
        let mut map = BTreeMap::new();
        map.extend(values);
        Stream::iterate(0, |offset| offset + 1)
            .map(move |offset| map.get(offset).unwrap_or(&padding).clone())
    }

    /// The values at some offsets from the head.
    pub fn to_map(&self, offsets: Range<usize>) -> BTreeMap<usize, T>
    where
        T: Clone,
    {
        offsets.clone().zip(self.iter().skip(offsets.start)).collect()
    }

    /// This stream with another value in front.
    #[must_use]
    pub fn prepend(&self, head: T) -> Self {
        Self(Rc::new(Link { head, tail: OnceCell::from(self.clone()), make_tail: Cell::new(None) }))
    }

    /// The head.
    pub fn extract(&self) -> &T {
        &self.0.head
    }

    /// All but the head.
    pub fn tail(&self) -> &Self {
        let make = || {
            self.0.make_tail.take().expect("a stream's tail cannot be made from itself")(
                &self.0.head,
            )
        };
        self.0.tail.get_or_init(make)
    }

    /// The value this many places on from the head.
    pub fn get(&self, offset: usize) -> &T {
        (0..offset).fold(self, |stream, _| stream.tail()).extract()
    }

    /// Changes the value this many places on from the head. Those before it are copied, and the one after
    /// it is made now.
    pub fn set(&mut self, offset: usize, value: T)
    where
        T: Clone,
    {
        let before = Vec::from_iter(self.iter().take(offset));
        let new = (0..=offset).fold(&*self, |stream, _| stream.tail()).prepend(value);
        *self = before.into_iter().rfold(new, |stream, head| stream.prepend(head));
    }

    /// Replaces the value this many places on from the head with what `change` makes of it.
    pub fn adjust(&mut self, offset: usize, change: impl FnOnce(&T) -> T)
    where
        T: Clone,
    {
        self.set(offset, change(self.get(offset)));
    }

    /// The values, for ever. Each is made only when it is asked for.
    pub fn iter(&self) -> impl Iterator<Item = T> + use<T>
    where
        T: Clone,
    {
        let (mut stream, mut started) = (self.clone(), false);
        std::iter::repeat_with(move || {
            if std::mem::replace(&mut started, true) {
                stream = stream.tail().clone();
            }
            stream.extract().clone()
        })
    }

    /// What the rule makes of this stream, of its tail, of the tail of that, and so on.
    pub fn extend<U: 'static>(&self, rule: impl Fn(&Self) -> U + 'static) -> Stream<U> {
        let mut here = self.clone();
        Stream::iterate(rule(self), move |_| {
            here = here.tail().clone();
            rule(&here)
        })
    }

    /// This stream, its tail, the tail of that, and so on.
    pub fn duplicate(&self) -> Stream<Self> {
        self.extend(Self::clone)
    }

    /// Each value, changed.
    pub fn map<U: 'static>(&self, change: impl Fn(&T) -> U + 'static) -> Stream<U> {
        self.extend(move |here| change(here.extract()))
    }
}

impl<T> Clone for Stream<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> Drop for Link<T> {
    /// Unlinks one value at a time, where the default would recurse down the whole list.
    fn drop(&mut self) {
        let mut next = self.tail.take();
        while let Some(mut link) = next.and_then(|stream| Rc::into_inner(stream.0)) {
            next = link.tail.take();
        }
    }
}
