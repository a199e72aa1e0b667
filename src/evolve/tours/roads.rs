//! The distances between cities: asked for once, checked, and kept in a table.

/// The tables take ten bytes for each pair of cities, which is then 250 MB.
const MOST_CITIES: usize = 5000;
/// Small enough that no sum of the distances in two tours is infinite.
const LONGEST_ROAD: f64 = 1e300;

/// A built-in integer or float, as a distance for [`Tours`](super::Tours). Distances are added as `f64`,
/// so whole numbers are exact while a tour is shorter than 2^53.
pub trait Distance: sealed::IntoF64 {}

mod sealed {
    pub trait IntoF64 {
        fn into_f64(self) -> f64;
    }
}

macro_rules! distances {
    ($($number:ty)*) => {$(
        impl Distance for $number {}

        impl sealed::IntoF64 for $number {
            #[inline]
            fn into_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

distances!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

/// Why some cities and distances do not make [`Tours`](super::Tours).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TourError {
    /// There are more than 5,000 cities.
    #[error("a tour may have at most {MOST_CITIES} cities")]
    TooManyCities,
    /// A distance is NaN, infinite, or beyond ±10^300.
    #[error(
        "the distance from city {from} to city {to} is NaN, infinite or beyond 1e300; if there is no \
         such road, give it a length greater than any tour's"
    )]
    BadDistance {
        /// The city that the road leaves.
        from: usize,
        /// The city that it reaches.
        to: usize,
    },
}

pub(super) struct Roads {
    cities: usize,
    /// A row for each city that is left.
    lengths: Vec<f64>,
    /// For each city, the others from the nearest to the farthest.
    nearest: Vec<Vec<u16>>,
    is_symmetric: bool,
}

impl Roads {
    pub(super) fn new(
        cities: usize,
        distance: &mut dyn FnMut(usize, usize) -> f64,
    ) -> Result<Self, TourError> {
        if cities > MOST_CITIES {
            return Err(TourError::TooManyCities);
        }
        let (mut lengths, mut nearest) = (vec![0.0; cities * cities], Vec::new());
        for from in 0..cities {
            let row = &mut lengths[from * cities..][..cities];
            let others = (0..cities).filter(|&to| to != from);
            for to in others.clone() {
                row[to] = distance(from, to);
                if !(-LONGEST_ROAD..=LONGEST_ROAD).contains(&row[to]) {
                    return Err(TourError::BadDistance { from, to });
                }
            }
            let mut others = Vec::from_iter(others.map(|to| to as u16));
            others.sort_by(|&a, &b| row[usize::from(a)].total_cmp(&row[usize::from(b)]));
            nearest.push(others);
        }
        let is_symmetric =
            (0..cities).all(|a| (0..a).all(|b| lengths[a * cities + b] == lengths[b * cities + a]));
        Ok(Self { cities, lengths, nearest, is_symmetric })
    }

    pub(super) fn cities(&self) -> usize {
        self.cities
    }

    /// Whether each road is as long one way as the other.
    pub(super) fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }

    #[inline]
    pub(super) fn length(&self, from: usize, to: usize) -> f64 {
        self.lengths[from * self.cities + to]
    }

    /// The cities that are less than `reach` from one, the nearest first.
    #[inline]
    pub(super) fn within(&self, reach: f64, from: usize) -> impl Iterator<Item = usize> {
        let others = self.nearest[from].iter().map(|&to| usize::from(to));
        others.take_while(move |&to| self.length(from, to) < reach)
    }
}
