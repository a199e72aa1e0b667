//! The types that a cost can have.

use super::Cost;
use std::time::Duration;

/// A type of cost: any integer, `f32`, `f64` or a [`Duration`]. Implement it for a type of your
/// own, in which adding a cost never makes a total smaller.
///
/// A cost or an estimate must be at least [`ZERO`](Self::ZERO). A search that meets one that is
/// negative or NaN ends with [`Stop::BadCost`](crate::Stop::BadCost).
///
/// ```
/// use quandary::Budget;
/// use quandary::search::{self, Search, Strategy};
///
/// // A step takes a minute, and a jump of three takes two and a half.
/// let hops = search::from_edges(0, |&n, next| next.extend([(n + 1, 1.0), (n + 3, 2.5)]));
/// let mut search = Search::graph(hops.goal(|&n| n == 4), Strategy::UniformCost);
/// assert_eq!(search.solve(&Budget::unlimited())?.cost(), 3.5);
/// # Ok::<(), search::Unsolved>(())
/// ```
pub trait Measure: Copy + PartialOrd {
    /// The cost of no moves.
    const ZERO: Self;
    /// The cost of a move, in a space that does not say.
    const ONE: Self;
    /// A value that no cost exceeds.
    const MAX: Self;

    /// The sum, or `None` if it is too large for the type. An infinite float is too large.
    fn plus(self, other: Self) -> Option<Self>;

    /// The value as a whole number, which lets a queue sort it into a bucket. Values that have none
    /// must be greater than all that do.
    #[doc(hidden)]
    #[inline]
    fn whole(self) -> Option<u64> {
        None
    }
}

/// Whether a cost is neither negative nor NaN.
#[inline]
pub(super) fn is_sound<C: Measure>(cost: C) -> bool {
    cost >= C::ZERO
}

#[inline]
pub(super) fn saturating_sum<C: Measure>(a: C, b: C) -> C {
    a.plus(b).unwrap_or(C::MAX)
}

/// Adds a move to the cost of a path. The first unsound cost stands for the whole path, so that
/// later moves cannot hide it.
#[inline]
pub(super) fn extend<C: Measure>(path: C, step: C) -> C {
    [path, step]
        .into_iter()
        .find(|&cost| !is_sound(cost))
        .unwrap_or_else(|| saturating_sum(path, step))
}

/// The order of sound costs.
#[inline]
pub(super) fn order<C: Measure>(a: &C, b: &C) -> std::cmp::Ordering {
    a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Measure for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = Self::MAX;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            #[inline]
            fn whole(self) -> Option<u64> {
                self.try_into().ok()
            }
        }
    )*};
}

integers!(u8, u16, u32, Cost, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Measure for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;
            const MAX: Self = Self::INFINITY;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| !sum.is_infinite())
            }
        }
    )*};
}

floats!(f32, f64);

impl Measure for Duration {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::from_secs(1);
    const MAX: Self = Self::MAX;

    #[inline]
    fn plus(self, other: Self) -> Option<Self> {
        self.checked_add(other)
    }
}
