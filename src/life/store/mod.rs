//! Squares of cells as a quadtree in which equal squares are stored once.
//!
//! A square of level *n* is 2^*n* cells a side. Level 4 is a [`Leaf`]; above it, a square is its four
//! quarters. Since a square is known by its number, a vast but repetitive pattern is a few thousand
//! nodes, and each node has room to remember its result for [HashLife](super::engine).

mod squares;

pub(super) use squares::{Squares, Supplies};

use super::arena::Arena;
use super::leaf::Leaf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Acquire;

/// A square. 0 is the empty square of any level, and the top bit marks a leaf.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

/// What HashLife has worked out for a square: its central half some generations later, and a tag that
/// says how many. Tag 0 means that nothing is known. A memo serves for a tag if it has all that tag's bits,
/// so the empty square's, which has every bit, always does.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Memo {
    pub(super) result: Id,
    pub(super) tag: u32,
}

impl Memo {
    const OF_EMPTY: Self = Self { result: EMPTY, tag: u32::MAX };

    #[inline(always)]
    pub(super) fn serves(self, tag: u32) -> bool {
        tag & !self.tag == 0
    }

    #[inline(always)]
    fn read(word: &AtomicU64) -> Self {
        let [result, tag] = sides(word.load(Acquire));
        Self { result, tag }
    }

    #[inline(always)]
    fn word(self) -> u64 {
        pair(self.result, self.tag)
    }
}

/// A square's quarters as it is stored: the northern [pair], and the southern.
pub(super) type Halves = [u64; 2];

#[inline(always)]
pub(super) fn pair(west: Id, east: Id) -> u64 {
    u64::from(west) | u64::from(east) << 32
}

#[inline(always)]
pub(super) fn sides(pair: u64) -> [Id; 2] {
    [pair as Id, (pair >> 32) as Id]
}

#[inline(always)]
pub(super) fn halves([nw, ne, sw, se]: Quarters) -> Halves {
    [pair(nw, ne), pair(sw, se)]
}

/// Which results survive a collection.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    AllResults,
    ResultsOfRoots,
}

pub(super) struct Store {
    /// An entry is a square's halves, and then its memo.
    nodes: Arena<2, 3>,
    leaves: Arena<4, 4>,
}

impl Store {
    /// More would not fit in an [`Id`].
    pub(super) const MOST_BYTES: usize = usize::MAX >> (usize::BITS.saturating_sub(35));

    pub(super) fn new() -> Self {
        let store = Self { nodes: Arena::new(), leaves: Arena::new() };
        store.squares().remember(EMPTY, Memo::OF_EMPTY);
        store
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline(always)]
    pub(super) fn squares(&self) -> Squares<'_> {
        Squares { nodes: self.nodes.view(), leaves: self.leaves.view() }
    }

    #[inline]
    pub(super) fn quarters(&self, id: Id) -> Quarters {
        self.squares().quarters(id)
    }

    #[inline]
    pub(super) fn leaf(&self, id: Id) -> Leaf {
        self.squares().leaf(id)
    }

    /// Forgets every result, as when the rule changes.
    pub(super) fn forget(&mut self) {
        (1..self.nodes.span() as Id).for_each(|id| self.squares().remember(id, Memo::default()));
    }

    #[inline]
    pub(super) fn add_leaf(&mut self, leaf: Leaf) -> Id {
        if leaf == Leaf::EMPTY { EMPTY } else { self.leaves.add(leaf.words()) | LEAF }
    }

    #[inline]
    pub(super) fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [EMPTY; 4] { EMPTY } else { self.nodes.add(halves(quarters)) }
    }

    /// Whether so many more leaves, and as many larger squares, can be added through a shared reference.
    #[inline(always)]
    pub(super) fn has_room(&self, squares: usize) -> bool {
        self.nodes.has_room(squares) && self.leaves.has_room(squares)
    }

    pub(super) fn make_room(&mut self, squares: usize) {
        self.nodes.make_room(squares);
        self.leaves.make_room(squares);
    }

    /// Mark and sweep: keeps the roots, their results, and the quarters of whatever is kept. With
    /// [`Keep::AllResults`] it keeps the results of all those too; otherwise it forgets any that it frees.
    pub(super) fn collect(&mut self, roots: &[Id], keep: Keep) {
        let keep_results = keep == Keep::AllResults;
        let (mut nodes, mut leaves) =
            (vec![false; self.nodes.span()], vec![false; self.leaves.span()]);
        let mut pending = roots.to_vec();
        pending.extend(
            roots.iter().filter(|&id| id & LEAF == 0).map(|&id| self.squares().memo(id).result),
        );
        while let Some(id) = pending.pop() {
            if id & LEAF != 0 {
                leaves[(id ^ LEAF) as usize] = true;
            } else if !std::mem::replace(&mut nodes[id as usize], true) {
                pending.extend(self.quarters(id));
                pending.extend(keep_results.then_some(self.squares().memo(id).result));
            }
        }
        for id in (0..nodes.len()).filter(|&id| nodes[id] && !keep_results) {
            let result = self.squares().memo(id as Id).result;
            if result != EMPTY
                && !if result & LEAF != 0 {
                    leaves[(result ^ LEAF) as usize]
                } else {
                    nodes[result as usize]
                }
            {
                self.squares().remember(id as Id, Memo::default());
            }
        }
        self.nodes.sweep(&nodes);
        self.leaves.sweep(&leaves);
    }
}
