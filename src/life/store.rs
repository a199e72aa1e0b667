//! Squares of cells as a quadtree in which equal squares are stored once.
//!
//! A square of level *n* is 2^*n* cells a side. Level 4 is a [`Leaf`]; above it, a square is its four
//! quarters. Since a square is known by its number, a vast but repetitive pattern is a few thousand
//! nodes, and each node has room to remember its result for [HashLife](super::engine).

use super::arena::{Arena, Supply, View, Wanted};
use super::leaf::Leaf;
use crate::bits::ones;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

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

/// What one thread needs in order to add squares to a store that it does not own.
pub(super) struct Supplies {
    nodes: Supply,
    leaves: Supply,
}

impl Supplies {
    pub(super) fn new(is_shared: bool) -> Self {
        Self { nodes: Supply::new(is_shared), leaves: Supply::new(is_shared) }
    }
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

/// A store as any number of threads can use it at once. To add squares, it must [have room](Store::has_room).
#[derive(Clone, Copy)]
pub(super) struct Squares<'a> {
    nodes: View<'a, 2, 3>,
    leaves: View<'a, 4, 4>,
}

impl Squares<'_> {
    #[inline(always)]
    pub(super) fn halves(self, id: Id) -> Halves {
        self.nodes.key(id)
    }

    #[inline(always)]
    pub(super) fn quarters(self, id: Id) -> Quarters {
        let [north, south] = self.halves(id);
        let ([nw, ne], [sw, se]) = (sides(north), sides(south));
        [nw, ne, sw, se]
    }

    /// Starts to bring a square's quarters into the cache.
    #[inline(always)]
    pub(super) fn prefetch_quarters(self, id: Id, are_leaves: bool) {
        for quarter in self.quarters(id) {
            if are_leaves {
                self.leaves.prefetch(quarter & !LEAF)
            } else {
                self.nodes.prefetch(quarter)
            }
        }
    }

    #[inline(always)]
    pub(super) fn leaf(self, id: Id) -> Leaf {
        Leaf::from_words(self.leaves.key(id & !LEAF))
    }

    #[inline(always)]
    pub(super) fn memo(self, id: Id) -> Memo {
        Memo::read(&self.nodes.entry(id)[2])
    }

    #[inline(always)]
    pub(super) fn recall(self, id: Id) -> (Halves, Memo) {
        let [north, south, memo] = self.nodes.entry(id);
        ([north.load(Relaxed), south.load(Relaxed)], Memo::read(memo))
    }

    #[inline(always)]
    pub(super) fn remember(self, id: Id, memo: Memo) {
        self.nodes.entry(id)[2].store(memo.word(), Release);
    }

    /// Remembers a memo only if no other thread has changed the old one, and says whether it did.
    #[inline(always)]
    pub(super) fn exchange(self, id: Id, old: Memo, new: Memo) -> bool {
        self.nodes.entry(id)[2].compare_exchange(old.word(), new.word(), Release, Relaxed).is_ok()
    }

    #[inline(always)]
    pub(super) fn want(self, square: Halves) -> Wanted<2> {
        self.nodes.want(square)
    }

    #[inline(always)]
    pub(super) fn want_leaf(self, leaf: &Leaf) -> Wanted<4> {
        self.leaves.want(leaf.words())
    }

    /// Sets what [`Store::join`] gives for each of up to 64 squares, but faster.
    #[inline(always)]
    pub(super) fn join_all(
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
    pub(super) fn recall_all(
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

    /// Sets what [`Store::add_leaf`] gives for each of up to 64 leaves, but faster.
    #[inline(always)]
    pub(super) fn add_leaves(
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
    pub(super) fn central_leaf(self, leaves: Quarters) -> Leaf {
        Leaf::centre(leaves.map(|id| self.leaf(id)))
    }

    /// The middle of the square that four larger squares make.
    #[inline]
    pub(super) fn central_quarters(self, [nw, ne, sw, se]: Quarters) -> Quarters {
        [self.quarters(nw)[3], self.quarters(ne)[2], self.quarters(sw)[1], self.quarters(se)[0]]
    }
}
