//! The part of a space that a frontier strategy has generated.
//!
//! The frontier strategies are breadth-first, best-first and beam search. They have too many nodes
//! open at once to give each a zipper, so each node keeps a link to its parent, and a path is rebuilt
//! from the stored states. A space may list its moves in any order, so a move's position does not
//! identify it: a tree search stores the move to each node, and a graph search looks again for a move
//! that leads from the parent's state to the child's.

use super::measure::extend;
use super::store::{Id, Met, Store};
use super::{Measure, Path, Repeats, Space, Stats, Stop};
use std::ops::Range;

/// How a node was reached: its parent, and the position of the move among the parent's moves.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: Id,
    pub(super) position: u32,
}

/// The room that a search starts with, so that a short one never has to move its tables.
pub(super) const FIRST_ROOM: usize = 96;

pub(super) type PathIn<S, C> = Path<<S as Space<C>>::State, <S as Space<C>>::Move, C>;
type Traced<S, C> = Result<PathIn<S, C>, PathIn<S, C>>;

pub(super) struct Explored<S: Space<C>, R, C: Measure> {
    pub(super) space: S,
    pub(super) states: Store<S::State, R>,
    pub(super) links: Vec<Link>,
    /// The number of starts. They are the first nodes, and their links mean nothing.
    roots: Id,
    /// In a tree search, the move to each node after the roots.
    arrivals: Vec<S::Move>,
    /// Whether, of several moves between two states, the strategy takes the cheapest.
    by_cost: bool,
    /// The node visited last.
    pub(super) focus: Id,
    pub(super) stats: Stats,
    /// The moves of the node being expanded.
    moves: Vec<S::Move>,
    queued: Vec<(S::State, Link)>,
}

impl<S: Space<C>, R: Repeats<S::State>, C: Measure> Explored<S, R, C> {
    pub(super) fn new(space: S, by_cost: bool) -> Self {
        let mut states = Store::new();
        if size_of::<S::State>() <= 64 {
            states.reserve(FIRST_ROOM);
        }
        for start in std::iter::once(space.start()).chain(space.other_starts()) {
            states.meet(&space, start);
        }
        let mut links = Vec::with_capacity(FIRST_ROOM);
        links.resize(states.len(), Link { parent: 0, position: 0 });
        Self {
            space,
            roots: states.len() as Id,
            states,
            links,
            arrivals: Vec::new(),
            by_cost,
            focus: 0,
            stats: Stats::default(),
            moves: Vec::with_capacity(8),
            queued: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn roots(&self) -> Range<Id> {
        0..self.roots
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
    pub(super) fn expand(&mut self, parent: Id) -> impl Iterator<Item = Link> + use<S, R, C> {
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
    pub(super) fn cost(&self, link: Link) -> C {
        self.space.cost(self.states.get(link.parent), &self.moves[link.position as usize])
    }

    /// The move of a link from the last expansion, in a tree search. A graph search stores no moves.
    #[inline]
    pub(super) fn arrival(&self, link: Link) -> Option<S::Move> {
        (!R::MERGES).then(|| self.moves[link.position as usize].clone())
    }

    /// Adds a state. In a tree search, its link must be from the last expansion.
    #[inline]
    pub(super) fn add(&mut self, state: S::State, link: Link) -> Met {
        self.add_with(state, link, self.arrival(link))
    }

    #[inline]
    pub(super) fn add_with(
        &mut self,
        state: S::State,
        link: Link,
        arrival: Option<S::Move>,
    ) -> Met {
        let met = self.states.meet(&self.space, state);
        if let Met::First(_) = met {
            self.links.push(link);
            self.arrivals.extend(arrival);
        }
        met
    }

    /// Queues a node's children, and says whether to queue more before adding them. Once the hash
    /// table outgrows the cache, a batch of look-ups can overlap their cache misses.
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

    /// The way to the node visited last, as [`trace`](Self::trace) gives it.
    pub(super) fn path(&self) -> Traced<S, C> {
        self.path_to(self.focus)
    }

    pub(super) fn path_to(&self, mut id: Id) -> Traced<S, C> {
        let mut links = Vec::with_capacity(self.stats.max_depth.min(FIRST_ROOM));
        while id >= self.roots {
            let link = self.links[id as usize];
            links.push((link, id));
            id = link.parent;
        }
        self.trace(id, links.into_iter().rev())
    }

    /// The path along some links from a root, each with the node that it reaches. If the space
    /// has stopped offering one of the moves, the error is the path as far as that.
    pub(super) fn trace(
        &self,
        root: Id,
        links: impl ExactSizeIterator<Item = (Link, Id)>,
    ) -> Traced<S, C> {
        let (states, moves) =
            (Vec::with_capacity(links.len() + 1), Vec::with_capacity(links.len()));
        let (mut path, mut offered) =
            (Path { states, moves, cost: C::ZERO }, Vec::with_capacity(8));
        path.states.push(self.states.get(root).clone());
        for (link, id) in links {
            let (from, to) = (path.end(), self.states.get(id));
            let step = match R::MERGES {
                true => self.move_between(from, to, link.position as usize, &mut offered),
                false => Some(self.arrivals[(id - self.roots) as usize].clone()),
            };
            let Some(step) = step else { return Err(path) };
            let remade = self.space.states_remember().then(|| self.space.apply(from, &step));
            path.cost = extend(path.cost, self.space.cost(from, &step));
            path.states.push(remade.flatten().unwrap_or_else(|| to.clone()));
            path.moves.push(step);
        }
        Ok(path)
    }

    /// The move that joins two states: the one at `position`, unless the moves have changed order.
    fn move_between(
        &self,
        from: &S::State,
        to: &S::State,
        position: usize,
        moves: &mut Vec<S::Move>,
    ) -> Option<S::Move> {
        moves.clear();
        self.space.moves(from, moves);
        let joins = |step| self.space.apply(from, step).is_some_and(|next| R::same(&next, to));
        let cost = |step| if self.by_cost { self.space.cost(from, step) } else { C::ZERO };
        let mut best = moves.get(position).filter(|step| joins(step));
        for step in &*moves {
            if best.is_none_or(|best| cost(step) < cost(best)) && joins(step) {
                best = Some(step);
            }
        }
        best.cloned()
    }

    pub(super) fn bytes(&self) -> usize {
        self.states.bytes() + size_of_val(&self.links[..]) + size_of_val(&self.arrivals[..])
    }
}
