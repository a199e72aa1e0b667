//! The part of a space that a frontier strategy has generated.
//!
//! The frontier strategies are breadth-first, best-first and beam search. They have too many nodes
//! open at once to give each a zipper, so each node keeps a link to its parent, and a path is rebuilt
//! from the stored states. A space may list its moves in any order, so a move's position does not
//! identify it: a tree search stores the move to each node, and a graph search looks again for a move
//! that leads from the parent's state to the child's.

use super::store::{Id, Met, Store};
use super::{Cost, Path, Repeats, Space, Stats, Stop};

/// How a node was reached: its parent, and the position of the move among the parent's moves.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) parent: Id,
    pub(super) position: u32,
}

pub(super) const ROOT: Id = 0;

type PathIn<S> = Path<<S as Space>::State, <S as Space>::Move>;
type Traced<S> = Result<PathIn<S>, PathIn<S>>;

pub(super) struct Explored<S: Space, R> {
    pub(super) space: S,
    pub(super) states: Store<S::State, R>,
    pub(super) links: Vec<Link>,
    /// In a tree search, the move to each node after the root.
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

impl<S: Space, R: Repeats<S::State>> Explored<S, R> {
    pub(super) fn new(space: S, by_cost: bool) -> Self {
        let mut states = Store::new();
        states.meet(&space, space.start());
        let links = vec![Link { parent: ROOT, position: 0 }];
        Self {
            space,
            states,
            links,
            arrivals: Vec::new(),
            by_cost,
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
    pub(super) fn cost(&self, link: Link) -> Cost {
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
    pub(super) fn path(&self) -> Traced<S> {
        let link = |id: Id| self.links[id as usize];
        let nodes = std::iter::successors(Some(self.focus), |&id| Some(link(id).parent));
        let nodes: Vec<Id> = nodes.take_while(|&id| id != ROOT).collect();
        self.trace(nodes.into_iter().rev().map(|id| (link(id), id)))
    }

    /// The path along some links from the root, each with the node that it reaches. If the space
    /// has stopped offering one of the moves, the error is the path as far as that.
    pub(super) fn trace(&self, links: impl Iterator<Item = (Link, Id)>) -> Traced<S> {
        let start = self.states.get(ROOT).clone();
        let (mut path, mut moves) =
            (Path { states: vec![start], moves: Vec::new(), cost: 0 }, Vec::new());
        for (link, id) in links {
            let (from, to) = (self.states.get(link.parent), self.states.get(id));
            let step = match R::MERGES {
                true => self.move_between(from, to, link.position as usize, &mut moves),
                false => Some(self.arrivals[id as usize - 1].clone()),
            };
            let Some(step) = step else { return Err(path) };
            path.cost = path.cost.saturating_add(self.space.cost(from, &step));
            path.states.push(to.clone());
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
        let cost = |step| if self.by_cost { self.space.cost(from, step) } else { 0 };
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
