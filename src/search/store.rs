//! The states that a search has met, numbered in the order of meeting.
//!
//! In a graph search an open-addressed table finds a state's number. A slot is four bytes: a table
//! of 2^k slots needs only k bits for a number, and the rest hold more bits of the hash, which
//! spare most comparisons with the states themselves.
//!
//! ```text
//! slot:  [ hash bits | number + 1 ]      0 is an empty slot
//!          32 - k         k
//! ```

use super::{Measure, Repeats, Space};
use std::marker::PhantomData;

/// The number of a state in a [`Store`].
pub(super) type Id = u32;

pub(super) struct Store<State, R> {
    states: Vec<State>,
    slots: Vec<u32>,
    /// The *k* of the diagram above.
    bits: u32,
    /// The number of states at which the table grows.
    crowd: usize,
    heap_bytes: usize,
    repeats: PhantomData<R>,
}

#[derive(Clone, Copy)]
pub(super) enum Met {
    First(Id),
    Again(Id),
}

impl<State, R: Repeats<State>> Store<State, R> {
    /// Leaves room in an [`Id`] for the successors of the state being expanded.
    const CAPACITY: usize = 1 << 30;

    /// A table of fewer slots than this stays in the cache. It is kept sparse, because there a
    /// collision costs more than the room, and it grows in larger steps.
    const SMALL: usize = 1 << 14;

    pub(super) fn new() -> Self {
        Self {
            states: Vec::new(),
            slots: Vec::new(),
            bits: 0,
            crowd: 0,
            heap_bytes: 0,
            repeats: PhantomData,
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub(super) fn get(&self, id: Id) -> &State {
        &self.states[id as usize]
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.len() >= Self::CAPACITY
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.states[..]) + size_of_val(&self.slots[..]) + self.heap_bytes
    }

    pub(super) fn contains(&self, state: &State) -> bool {
        self.find(state).is_some()
    }

    /// The number of a state, in a graph search.
    pub(super) fn find(&self, state: &State) -> Option<Id> {
        let probe = || self.probe(R::hash(state), |other| R::same(state, other)).ok();
        (!self.slots.is_empty()).then(probe)?
    }

    pub(super) fn reserve(&mut self, states: usize) {
        self.states.reserve(states);
    }

    /// Starts fetching the slots of some states. Met one at a time, each would wait for memory alone.
    #[inline]
    pub(super) fn warm<'a>(&self, states: impl Iterator<Item = &'a State>)
    where
        State: 'a,
    {
        if R::MERGES {
            std::hint::black_box(
                states.fold(0, |any, state| any | self.slots[self.home(R::hash(state))]),
            );
        }
    }

    /// Stores a state, unless this is a graph search and it is already here.
    #[inline]
    pub(super) fn meet<S: Space<C, State = State>, C: Measure>(
        &mut self,
        space: &S,
        state: State,
    ) -> Met {
        let id = self.len() as Id;
        if R::MERGES {
            if self.len() >= self.crowd {
                self.grow();
            }
            let hash = R::hash(&state);
            match self.probe(hash, |other| R::same(&state, other)) {
                Ok(known) => return Met::Again(known),
                Err(vacant) => self.slots[vacant] = self.tag(hash) | (id + 1),
            }
        }
        self.heap_bytes += space.heap_bytes(&state);
        self.states.push(state);
        Met::First(id)
    }

    /// The number of the state that matches, or else the slot where it would go.
    #[inline]
    fn probe(&self, hash: u64, matches: impl Fn(&State) -> bool) -> Result<Id, usize> {
        let (mask, tag) = (self.slots.len() - 1, self.tag(hash));
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                return Err(at);
            }
            let number = slot ^ tag;
            if number as usize <= mask && matches(self.get(number - 1)) {
                return Ok(number - 1);
            }
            at = (at + 1) & mask;
        }
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.bits)) as usize
    }

    /// The bits of the hash just below those that chose the slot.
    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        ((hash >> 32) as u32) << self.bits
    }

    /// The table is rebuilt from the states, so the old one is freed before the new one is filled.
    #[cold]
    fn grow(&mut self) {
        let size = match self.slots.len() {
            0 => Self::SMALL / 64,
            size if size < Self::SMALL => size * 4,
            size => size * 2,
        };
        self.slots = vec![0; size];
        self.bits = size.trailing_zeros();
        self.crowd = if size < Self::SMALL { size / 8 * 3 } else { size / 8 * 5 };
        let mask = self.slots.len() - 1;
        for (state, number) in self.states.iter().zip(1..) {
            let hash = R::hash(state);
            let mut at = self.home(hash);
            while self.slots[at] != 0 {
                at = (at + 1) & mask;
            }
            self.slots[at] = self.tag(hash) | number;
        }
    }
}
