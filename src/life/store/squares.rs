//! Reading squares and their memos, and looking many up at once, through a shared reference.

use super::{EMPTY, Halves, Id, LEAF, Memo, Quarters, sides};
use crate::bits::ones;
use crate::life::arena::{Supply, View, Wanted};
use crate::life::leaf::Leaf;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Relaxed, Release};

/// What one thread needs in order to add squares to a store that it does not own.
pub(in crate::life) struct Supplies {
    nodes: Supply,
    leaves: Supply,
}

impl Supplies {
    pub(in crate::life) fn new(is_shared: bool) -> Self {
        Self { nodes: Supply::new(is_shared), leaves: Supply::new(is_shared) }
    }
}

/// A store as any number of threads can use it at once. To add squares, it must [have room](super::Store::has_room).
#[derive(Clone, Copy)]
pub(in crate::life) struct Squares<'a> {
    pub(super) nodes: View<'a, 2, 3>,
    pub(super) leaves: View<'a, 4, 4>,
}

impl Squares<'_> {
    #[inline(always)]
    pub(in crate::life) fn halves(self, id: Id) -> Halves {
        self.nodes.key(id)
    }

    #[inline(always)]
    pub(in crate::life) fn quarters(self, id: Id) -> Quarters {
        let [north, south] = self.halves(id);
        let ([nw, ne], [sw, se]) = (sides(north), sides(south));
        [nw, ne, sw, se]
    }

    /// Starts to bring a square's quarters into the cache.
    #[inline(always)]
    pub(in crate::life) fn prefetch_quarters(self, id: Id, are_leaves: bool) {
        for quarter in self.quarters(id) {
            if are_leaves {
                self.leaves.prefetch(quarter & !LEAF)
            } else {
                self.nodes.prefetch(quarter)
            }
        }
    }

    #[inline(always)]
    pub(in crate::life) fn leaf(self, id: Id) -> Leaf {
        Leaf::from_words(self.leaves.key(id & !LEAF))
    }

    #[inline(always)]
    pub(in crate::life) fn memo(self, id: Id) -> Memo {
        Memo::read(&self.nodes.entry(id)[2])
    }

    #[inline(always)]
    pub(in crate::life) fn recall(self, id: Id) -> (Halves, Memo) {
        let [north, south, memo] = self.nodes.entry(id);
        ([north.load(Relaxed), south.load(Relaxed)], Memo::read(memo))
    }

    #[inline(always)]
    pub(in crate::life) fn remember(self, id: Id, memo: Memo) {
        self.nodes.entry(id)[2].store(memo.word(), Release);
    }

    /// Remembers a memo only if no other thread has changed the old one, and says whether it did.
    #[inline(always)]
    pub(in crate::life) fn exchange(self, id: Id, old: Memo, new: Memo) -> bool {
        self.nodes.entry(id)[2].compare_exchange(old.word(), new.word(), Release, Relaxed).is_ok()
    }

    #[inline(always)]
    pub(in crate::life) fn want(self, square: Halves) -> Wanted<2> {
        self.nodes.want(square)
    }

    #[inline(always)]
    pub(in crate::life) fn want_leaf(self, leaf: &Leaf) -> Wanted<4> {
        self.leaves.want(leaf.words())
    }

    /// Sets what [`join`](super::Store::join) gives for each of up to 64 squares, but faster.
    #[inline(always)]
    pub(in crate::life) fn join_all(
        self,
        squares: &mut [Wanted<2>],
        ids: &mut [Id],
        supplies: &mut Supplies,
    ) {
        for at in ones(self.nodes.look_up(squares, ids, |id, _| (id, 0))) {
            ids[at] = self.nodes.intern(&squares[at], &mut supplies.nodes);
        }
    }

    /// Joins up to 64 squares, and sets the result that each has with this tag. Returns a bit for each whose
    /// result was not at hand, and for which it has set the square itself.
    #[inline(always)]
    pub(in crate::life) fn recall_all(
        self,
        squares: &mut [Wanted<2>],
        tag: u32,
        ids: &mut [Id],
        supplies: &mut Supplies,
    ) -> u64 {
        let recall = |_, entry: &[AtomicU64; 3]| {
            let memo = Memo::read(&entry[2]);
            (memo.result, tag & !memo.tag)
        };
        let missed = self.nodes.look_up(squares, ids, recall);
        ones(missed).for_each(|at| ids[at] = self.nodes.intern(&squares[at], &mut supplies.nodes));
        missed
    }

    /// Sets what [`add_leaf`](super::Store::add_leaf) gives for each of up to 64 leaves, but faster.
    #[inline(always)]
    pub(in crate::life) fn add_leaves(
        self,
        leaves: &mut [Wanted<4>],
        ids: &mut [Id],
        supplies: &mut Supplies,
    ) {
        let id = |number| if number == EMPTY { EMPTY } else { number | LEAF };
        for at in ones(self.leaves.look_up(leaves, ids, |number, _| (id(number), 0))) {
            ids[at] = id(self.leaves.intern(&leaves[at], &mut supplies.leaves));
        }
    }

    /// The middle of the square that four leaves make.
    #[inline]
    pub(in crate::life) fn central_leaf(self, leaves: Quarters) -> Leaf {
        Leaf::centre(leaves.map(|id| self.leaf(id)))
    }

    /// The middle of the square that four larger squares make.
    #[inline]
    pub(in crate::life) fn central_quarters(self, [nw, ne, sw, se]: Quarters) -> Quarters {
        [self.quarters(nw)[3], self.quarters(ne)[2], self.quarters(sw)[1], self.quarters(se)[0]]
    }
}
