//! The part of a space that a frontier strategy has generated.
//!
//! A frontier has many nodes open at once, too many to give each a zipper. Each node keeps instead
//! a link to its parent and the position of its move, which is all that a zipper needs to walk
//! back to it.

use super::store::{Id, Met, Store};
use super::zipper::retrace;
use super::{Path, Repeats, Space, Stats, Stop};

/// How a node was reached.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: Id,
    pub(super) position: u32,
}

pub(super) const ROOT: Id = 0;

pub(super) struct Explored<S: Space, R> {
    pub(super) space: S,
    pub(super) states: Store<S::State, R>,
    pub(super) links: Vec<Link>,
    /// The node visited last.
    pub(super) focus: Id,
    pub(super) stats: Stats,
    /// The moves of the node being expanded.
    moves: Vec<S::Move>,
    queued: Vec<(S::State, Link)>,
}

impl<S: Space, R: Repeats<S::State>> Explored<S, R> {
    pub(super) fn new(space: S) -> Self {
        let mut states = Store::new();
        states.meet(&space, space.start());
        let links = vec![Link { parent: ROOT, position: 0 }];
        Self {
            space,
            states,
            links,
            focus: ROOT,
            stats: Stats::default(),
            moves: Vec::new(),
            queued: Vec::new(),
        }
    }

    /// Visits a node, and says whether it is a goal.
    #[inline]
    pub(super) fn visit(&mut self, id: Id, depth: usize) -> bool {
        self.focus = id;
        self.stats.visit(depth, self.states.len());
        self.space.is_goal(self.states.get(id))
    }

    /// Lists the moves from a node, and returns the links that they would make.
    #[inline]
    pub(super) fn expand(&mut self, parent: Id) -> impl Iterator<Item = Link> + use<S, R> {
        self.moves.clear();
        self.space.moves(self.states.get(parent), &mut self.moves);
        (0..self.moves.len() as u32).map(move |position| Link { parent, position })
    }

    /// The state at the end of a link from the last expansion, if its move is legal.
    #[inline]
    pub(super) fn follow(&mut self, link: Link) -> Option<S::State> {
        let step = &self.moves[link.position as usize];
        let child = self.space.apply(self.states.get(link.parent), step)?;
        self.stats.generated += 1;
        Some(child)
    }

    /// The cost of a link from the last expansion.
    #[inline]
    pub(super) fn cost(&self, link: Link) -> super::Cost {
        self.space.cost(self.states.get(link.parent), &self.moves[link.position as usize])
    }

    #[inline]
    pub(super) fn add(&mut self, state: S::State, link: Link) -> Met {
        let met = self.states.meet(&self.space, state);
        if let Met::First(_) = met {
            self.links.push(link);
        }
        met
    }

    /// Generates a node's children, and says whether it would pay to generate more before adding them.
    #[inline]
    pub(super) fn queue_children(&mut self, parent: Id) -> bool {
        const OUTGROWS_CACHE: usize = 1 << 16;
        const BATCH: usize = 128;
        for link in self.expand(parent) {
            if let Some(child) = self.follow(link) {
                self.queued.push((child, link));
            }
        }
        R::MERGES && self.states.len() > OUTGROWS_CACHE && self.queued.len() < BATCH
    }

    #[inline]
    pub(super) fn add_queued(&mut self) {
        self.states.warm(self.queued.iter().map(|(state, _)| state));
        let mut queued = std::mem::take(&mut self.queued);
        for (state, link) in queued.drain(..) {
            self.add(state, link);
        }
        self.queued = queued;
    }

    #[inline]
    pub(super) fn check_room(&self) -> Result<(), Stop> {
        if self.states.is_full() { Err(Stop::Memory) } else { Ok(()) }
    }

    /// The way to the node visited last.
    pub(super) fn path(&self) -> Path<S::State, S::Move> {
        let mut positions = Vec::new();
        let mut id = self.focus;
        while id != ROOT {
            let link = self.links[id as usize];
            positions.push(link.position);
            id = link.parent;
        }
        retrace(&self.space, positions.into_iter().rev())
    }

    pub(super) fn bytes(&self) -> usize {
        self.states.bytes() + size_of_val(&self.links[..])
    }
}
