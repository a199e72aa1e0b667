//! Whether a search recognises a state that it has met before.

use std::hash::{BuildHasher, Hash};

/// How a [`Search`](super::Search) treats repeated states: as a [`Tree`] or as a [`Graph`].
pub trait Repeats<State>: sealed::Identity<State> {}

/// Every path is followed, even to a state met before. States need no `Hash` or `Eq`.
#[derive(Clone, Copy, Debug)]
pub enum Tree {}

/// Equal states are one node, so loops end and nothing is searched twice.
#[derive(Clone, Copy, Debug)]
pub enum Graph {}

impl<State> Repeats<State> for Tree {}
impl<State: Hash + Eq> Repeats<State> for Graph {}

mod sealed {
    pub trait Identity<State> {
        const MERGES: bool;
        /// A hash whose high bits are well mixed.
        fn hash(state: &State) -> u64;
        fn same(a: &State, b: &State) -> bool;
    }
}

impl<State> sealed::Identity<State> for Tree {
    const MERGES: bool = false;

    fn hash(_: &State) -> u64 {
        0
    }
    fn same(_: &State, _: &State) -> bool {
        false
    }
}

impl<State: Hash + Eq> sealed::Identity<State> for Graph {
    const MERGES: bool = true;

    #[inline]
    fn hash(state: &State) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        rustc_hash::FxBuildHasher.hash_one(state).wrapping_mul(GOLDEN_RATIO)
    }
    #[inline]
    fn same(a: &State, b: &State) -> bool {
        a == b
    }
}
