//! Squares of cells as a quadtree in which equal squares are stored once.
//!
//! A square of level *n* is 2^*n* cells a side. Level 4 is a [`Leaf`]; above it, a square is its four
//! quarters. Since a square is known by its number, a vast but repetitive pattern is a few thousand
//! nodes, and each node has room to remember its result for [HashLife](super::engine).

use super::arena::{Arena, Key, mix};
use super::leaf::Leaf;

/// A square. 0 is the empty square of any level, and the top bit marks a leaf.
pub(super) type Id = u32;
pub(super) const EMPTY: Id = 0;
const LEAF: Id = 1 << 31;

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

/// What HashLife has worked out for a square: its central half some generations later, and a tag that
/// says how many. Tag 0 means that nothing is known.
#[derive(Clone, Copy, Default)]
pub(super) struct Memo {
    pub(super) result: Id,
    pub(super) tag: u32,
}

impl Key for Quarters {
    #[inline]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.map(u64::from);
        mix(a | b << 32, c | d << 32)
    }
}

impl Key for Leaf {
    #[inline]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.words();
        mix(mix(a, b), mix(c, d).rotate_left(23))
    }
}

/// Which results survive a collection.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    AllResults,
    ResultsOfRoots,
}

pub(super) struct Store {
    nodes: Arena<Quarters, Memo>,
    leaves: Arena<Leaf, ()>,
}

impl Store {
    /// More would not fit in an [`Id`].
    pub(super) const MOST_BYTES: usize = usize::MAX >> (usize::BITS.saturating_sub(35));

    pub(super) fn new() -> Self {
        Self { nodes: Arena::new(), leaves: Arena::new() }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    #[inline]
    pub(super) fn quarters(&self, id: Id) -> Quarters {
        self.nodes.get(id).0
    }

    /// Starts to bring a square that is no leaf into the cache.
    #[inline]
    pub(super) fn prefetch(&self, id: Id) {
        self.nodes.prefetch(id);
    }

    #[inline]
    pub(super) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.get(id & !LEAF).0
    }

    #[inline]
    pub(super) fn memo(&self, id: Id) -> Memo {
        self.nodes.get(id).1
    }

    #[inline]
    pub(super) fn remember(&mut self, id: Id, memo: Memo) {
        *self.nodes.note_mut(id) = memo;
    }

    /// Forgets every result, as when the rule changes.
    pub(super) fn forget(&mut self) {
        (0..self.nodes.span() as Id).for_each(|id| self.remember(id, Memo::default()));
    }

    #[inline]
    pub(super) fn add_leaf(&mut self, leaf: Leaf) -> Id {
        if leaf == Leaf::EMPTY { EMPTY } else { self.leaves.intern(leaf) | LEAF }
    }

    #[inline]
    pub(super) fn join(&mut self, quarters: Quarters) -> Id {
        if quarters == [EMPTY; 4] { EMPTY } else { self.nodes.intern(quarters) }
    }

    /// Pushes what [`Store::join`] gives for each, but faster.
    #[inline]
    pub(super) fn join_all(&mut self, squares: &[Quarters], ids: &mut Vec<Id>) {
        self.nodes.intern_all(squares, ids);
    }

    /// Pushes what [`Store::add_leaf`] gives for each, but faster.
    #[inline]
    pub(super) fn add_leaves(&mut self, leaves: &[Leaf], ids: &mut Vec<Id>) {
        let before = ids.len();
        self.leaves.intern_all(leaves, ids);
        ids[before..].iter_mut().for_each(|id| *id |= if *id == EMPTY { 0 } else { LEAF });
    }

    /// The middle of the square that four leaves make.
    #[inline]
    pub(super) fn central_leaf(&self, leaves: Quarters) -> Leaf {
        Leaf::centre(leaves.map(|id| self.leaf(id)))
    }

    /// The middle of the square that four larger squares make.
    #[inline]
    pub(super) fn central_quarters(&self, [nw, ne, sw, se]: Quarters) -> Quarters {
        [self.quarters(nw)[3], self.quarters(ne)[2], self.quarters(sw)[1], self.quarters(se)[0]]
    }

    /// Mark and sweep: keeps the roots, their results, and the quarters of whatever is kept. With
    /// [`Keep::AllResults`] it keeps the results of all those too; otherwise it forgets any that it frees.
    pub(super) fn collect(&mut self, roots: &[Id], keep: Keep) {
        let keep_results = keep == Keep::AllResults;
        let (mut nodes, mut leaves) =
            (vec![false; self.nodes.span()], vec![false; self.leaves.span()]);
        let mut pending = roots.to_vec();
        pending.extend(roots.iter().filter(|&id| id & LEAF == 0).map(|&id| self.memo(id).result));
        while let Some(id) = pending.pop() {
            if id & LEAF != 0 {
                leaves[(id ^ LEAF) as usize] = true;
            } else if !std::mem::replace(&mut nodes[id as usize], true) {
                pending.extend(self.quarters(id));
                pending.extend(keep_results.then_some(self.memo(id).result));
            }
        }
        for id in (0..nodes.len()).filter(|&id| nodes[id] && !keep_results) {
            let result = self.memo(id as Id).result;
            if result != EMPTY
                && !if result & LEAF != 0 {
                    leaves[(result ^ LEAF) as usize]
                } else {
                    nodes[result as usize]
                }
            {
                self.remember(id as Id, Memo::default());
            }
        }
        self.nodes.sweep(&nodes);
        self.leaves.sweep(&leaves);
    }
}
