//! The nodes that a best-first search has yet to visit, most promising first.
//!
//! With small whole costs, nearly every new node has the priority of the node being expanded, or a
//! little more. Those need no heap. The nodes of the current *level* of priority are a sorted
//! stack, and each of the next few levels is an unsorted bucket, which is sorted if its turn comes.
//!
//! ```text
//! priority:   below    level    level + 1 .. level + 63    above    not a small whole number
//! kept in:    packed   stack    ring of buckets            packed   wide
//! ```

use super::Measure;
use super::measure::{is_sound, order};
use super::store::Id;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// The number of buckets: one for each bit of [`OpenList::occupied`].
const RING: u64 = u64::BITS as u64;
/// The end of a chain of cells.
const NIL: u32 = u32::MAX;

/// An estimate above an id, so that one comparison orders the nodes of a level.
type Rank = u64;

/// A queue in order of priority, then estimate, then age.
pub(super) struct OpenList<C> {
    level: u64,
    /// The first node is last.
    stack: Vec<Rank>,
    /// The first cell of each bucket, at its priority modulo [`RING`].
    buckets: [u32; RING as usize],
    occupied: u64,
    /// A node and the next cell of its bucket, or of the chain of `free` cells.
    cells: Vec<(Rank, u32)>,
    free: u32,
    /// A priority above a rank.
    packed: BinaryHeap<Reverse<u128>>,
    /// These come after all the others.
    wide: BinaryHeap<Reverse<Wide<C>>>,
}

struct Wide<C> {
    priority: C,
    estimate: C,
    id: Id,
}

impl<C: Measure> OpenList<C> {
    pub(super) fn new() -> Self {
        const ROOM: usize = 64;
        Self {
            level: 0,
            stack: Vec::with_capacity(ROOM),
            buckets: [NIL; RING as usize],
            occupied: 0,
            cells: Vec::with_capacity(ROOM),
            free: NIL,
            packed: BinaryHeap::new(),
            wide: BinaryHeap::new(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, priority: C, estimate: C, id: Id) {
        let small = priority.whole().filter(|&whole| whole <= u32::MAX.into());
        let Some((priority, estimate)) = small.zip(estimate.whole()) else {
            return self.wide.push(Reverse(Wide { priority, estimate, id }));
        };
        debug_assert!(estimate <= priority);
        let rank = estimate << Id::BITS | Rank::from(id);
        match priority.wrapping_sub(self.level) {
            0 => self.push_on_stack(rank),
            1..RING => self.push_in_bucket(priority, rank),
            _ => self.push_packed(priority, rank),
        }
    }

    #[inline]
    fn push_on_stack(&mut self, rank: Rank) {
        /// Deeper than this, the heap is quicker than moving the nodes above.
        const DEEPEST: usize = 16;
        let mut at = self.stack.len();
        if at > DEEPEST && self.stack[at - DEEPEST] < rank {
            return self.push_packed(self.level, rank);
        }
        self.stack.push(rank);
        while at > 0 && self.stack[at - 1] < rank {
            self.stack[at] = self.stack[at - 1];
            at -= 1;
        }
        self.stack[at] = rank;
    }

    #[inline]
    fn push_in_bucket(&mut self, priority: u64, rank: Rank) {
        let bucket = &mut self.buckets[(priority % RING) as usize];
        let cell = (rank, *bucket);
        if let Some(spare) = self.cells.get_mut(self.free as usize) {
            (*bucket, self.free) = (self.free, spare.1);
            *spare = cell;
        } else {
            *bucket = self.cells.len() as u32;
            self.cells.push(cell);
        }
        self.occupied |= 1 << (priority % RING);
    }

    #[inline(never)]
    fn push_packed(&mut self, priority: u64, rank: Rank) {
        self.packed.push(Reverse(pack(priority, rank)));
    }

    /// The first node, unless its priority is above the ceiling.
    #[inline]
    pub(super) fn peek(&mut self, ceiling: C) -> Option<Id> {
        if self.stack.is_empty() {
            self.next_level();
        }
        let Some(first) = self.first_small() else {
            let Reverse(first) = self.wide.peek()?;
            return (first.priority <= ceiling).then_some(first.id);
        };
        let priority = (first >> Rank::BITS) as u64;
        ceiling
            .whole()
            .map_or(is_sound(ceiling), |ceiling| priority <= ceiling)
            .then_some(first as Id)
    }

    /// Removes the node that [`peek`](Self::peek) has just given.
    #[inline]
    pub(super) fn remove_first(&mut self) {
        if self.is_on_stack() {
            self.stack.pop();
        } else if self.packed.pop().is_none() {
            self.wide.pop();
        }
    }

    #[inline]
    fn first_small(&self) -> Option<u128> {
        match self.is_on_stack() {
            true => self.stack.last().map(|&rank| pack(self.level, rank)),
            false => self.packed.peek().map(|first| first.0),
        }
    }

    /// Whether the first node is the top of the stack.
    #[inline]
    fn is_on_stack(&self) -> bool {
        let beats_heap = |top| self.packed.peek().is_none_or(|first| top < first.0);
        self.stack.last().is_some_and(|&rank| beats_heap(pack(self.level, rank)))
    }

    /// Moves the first bucket to the stack, or with none goes to the level of the heap's first node.
    fn next_level(&mut self) {
        if self.occupied == 0 {
            let first = self.packed.peek().map(|first| (first.0 >> Rank::BITS) as u64);
            self.level = first.unwrap_or(self.level);
            return;
        }
        let ahead = self.occupied.rotate_right((self.level % RING) as u32).trailing_zeros();
        self.level += u64::from(ahead);
        self.occupied &= !(1 << (self.level % RING));
        let mut at = std::mem::replace(&mut self.buckets[(self.level % RING) as usize], NIL);
        while let Some((rank, next)) = self.cells.get_mut(at as usize) {
            self.stack.push(*rank);
            (at, *next, self.free) = (*next, self.free, at);
        }
        self.stack.sort_unstable_by_key(|&rank| Reverse(rank));
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.stack[..])
            + size_of_val(&self.cells[..])
            + size_of_val(self.packed.as_slice())
            + size_of_val(self.wide.as_slice())
    }
}

#[inline]
fn pack(priority: u64, rank: Rank) -> u128 {
    u128::from(priority) << Rank::BITS | u128::from(rank)
}

impl<C: Measure> Ord for Wide<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        order(&self.priority, &other.priority)
            .then_with(|| order(&self.estimate, &other.estimate))
            .then(self.id.cmp(&other.id))
    }
}

impl<C: Measure> PartialOrd for Wide<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Measure> PartialEq for Wide<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Measure> Eq for Wide<C> {}
