//! A space made from closures.

use super::{Cost, Measure, Space};
use crate::opaque::opaque;
use std::marker::PhantomData;

/// Starts a [`Space`] made of closures, for a quick script.
///
/// Until [`apply`](FnSpace::apply) says otherwise a move is simply the next state, and until
/// [`goal`](FnSpace::goal) does, no state is a goal.
///
/// ```
/// use quandary::search::{self, Search, Strategy};
/// use quandary::Budget;
///
/// let space = search::from_fn(1_u32, |&n, next| next.extend([n + 1, n * 3])).goal(|&n| n == 31);
/// let path = Search::graph(space, Strategy::BreadthFirst).run(&Budget::unlimited());
/// assert_eq!(path.into_result()?.unwrap().states(), [1, 3, 9, 10, 30, 31]);
/// # Ok::<(), quandary::search::GaveUp>(())
/// ```
pub fn from_fn<State, Move, M>(start: State, moves: M) -> FnSpace<State, Move, M>
where
    M: Fn(&State, &mut Vec<Move>),
{
    let (apply, goal, cost, estimate) = (Unset, Unset, Unset, Unset);
    FnSpace { start, others: Vec::new(), moves, apply, goal, cost, estimate, step: PhantomData }
}

/// Starts a [`Space`] from a closure that pushes each next state with the cost of going there. The
/// costs may be of any [`Measure`].
pub fn from_edges<State, K, M>(
    start: State,
    edges: M,
) -> FnSpace<State, (State, K), M, Edge, Unset, Edge, Unset, K>
where
    M: Fn(&State, &mut Vec<(State, K)>),
{
    let (apply, goal, cost, estimate) = (Edge, Unset, Edge, Unset);
    FnSpace {
        start,
        others: Vec::new(),
        moves: edges,
        apply,
        goal,
        cost,
        estimate,
        step: PhantomData,
    }
}

/// The space that [`from_fn`] builds. The parameters after the first two are its closures, and
/// then its type of cost.
#[derive(Clone)]
#[must_use]
pub struct FnSpace<State, Move, M, A = Unset, G = Unset, C = Unset, E = Unset, K = Cost> {
    start: State,
    others: Vec<State>,
    moves: M,
    apply: A,
    goal: G,
    cost: C,
    estimate: E,
    step: PhantomData<fn() -> (Move, K)>,
}

opaque!([State, Move, M, A, G, C, E, K] FnSpace<State, Move, M, A, G, C, E, K>);

impl<State, Move, M, A, G, C, E, K> FnSpace<State, Move, M, A, G, C, E, K> {
    /// Sets [`Space::apply`].
    pub fn apply<F>(self, apply: F) -> FnSpace<State, Move, M, F, G, C, E, K>
    where
        F: Fn(&State, &Move) -> Option<State>,
    {
        let Self { start, others, moves, goal, cost, estimate, step, .. } = self;
        FnSpace { start, others, moves, apply, goal, cost, estimate, step }
    }

    /// Sets [`Space::is_goal`].
    pub fn goal<F: Fn(&State) -> bool>(self, goal: F) -> FnSpace<State, Move, M, A, F, C, E, K> {
        let Self { start, others, moves, apply, cost, estimate, step, .. } = self;
        FnSpace { start, others, moves, apply, goal, cost, estimate, step }
    }

    /// Sets [`Space::cost`].
    pub fn cost<F: Fn(&State, &Move) -> K>(
        self,
        cost: F,
    ) -> FnSpace<State, Move, M, A, G, F, E, K> {
        let Self { start, others, moves, apply, goal, estimate, step, .. } = self;
        FnSpace { start, others, moves, apply, goal, cost, estimate, step }
    }

    /// Sets [`Space::cost`], and changes its type to any [`Measure`]. Set the estimate after it.
    pub fn measure<L, F>(self, cost: F) -> FnSpace<State, Move, M, A, G, F, E, L>
    where
        F: Fn(&State, &Move) -> L,
    {
        let Self { start, others, moves, apply, goal, estimate, .. } = self;
        FnSpace { start, others, moves, apply, goal, cost, estimate, step: PhantomData }
    }

    /// Adds to [`Space::other_starts`].
    pub fn or_from(mut self, starts: impl IntoIterator<Item = State>) -> Self {
        self.others.extend(starts);
        self
    }

    /// Sets [`Space::estimate`].
    pub fn estimate<F: Fn(&State) -> K>(
        self,
        estimate: F,
    ) -> FnSpace<State, Move, M, A, G, C, F, K> {
        let Self { start, others, moves, apply, goal, cost, step, .. } = self;
        FnSpace { start, others, moves, apply, goal, cost, estimate, step }
    }
}

/// Stands for a closure that was not given.
#[derive(Clone, Copy, Debug)]
pub struct Unset;

/// Stands for the closures that read a next state and its cost out of a move.
#[derive(Clone, Copy, Debug)]
pub struct Edge;

/// A closure of a state, or [`Unset`], which gives `false` or 0.
pub trait OfState<State, T> {
    fn call(&self, state: &State) -> T;
}

impl<State, T, F: Fn(&State) -> T> OfState<State, T> for F {
    fn call(&self, state: &State) -> T {
        self(state)
    }
}

impl<State> OfState<State, bool> for Unset {
    fn call(&self, _: &State) -> bool {
        false
    }
}

impl<State, K: Measure> OfState<State, K> for Unset {
    fn call(&self, _: &State) -> K {
        K::ZERO
    }
}

/// A closure of a state and a move, or [`Unset`], which gives the move itself or a cost of 1.
pub trait OfMove<State, Move, T> {
    fn call(&self, state: &State, step: &Move) -> T;
}

impl<State, Move, T, F: Fn(&State, &Move) -> T> OfMove<State, Move, T> for F {
    fn call(&self, state: &State, step: &Move) -> T {
        self(state, step)
    }
}

impl<State: Clone> OfMove<State, State, Option<State>> for Unset {
    fn call(&self, _: &State, next: &State) -> Option<State> {
        Some(next.clone())
    }
}

impl<State, Move> OfMove<State, Move, Cost> for Unset {
    fn call(&self, _: &State, _: &Move) -> Cost {
        1
    }
}

impl<State: Clone, K> OfMove<State, (State, K), Option<State>> for Edge {
    fn call(&self, _: &State, edge: &(State, K)) -> Option<State> {
        Some(edge.0.clone())
    }
}

impl<State, K: Measure> OfMove<State, (State, K), K> for Edge {
    fn call(&self, _: &State, edge: &(State, K)) -> K {
        edge.1
    }
}

impl<State: Clone, Move: Clone, M, A, G, C, E, K: Measure> Space<K>
    for FnSpace<State, Move, M, A, G, C, E, K>
where
    M: Fn(&State, &mut Vec<Move>),
    A: OfMove<State, Move, Option<State>>,
    G: OfState<State, bool>,
    C: OfMove<State, Move, K>,
    E: OfState<State, K>,
{
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        self.start.clone()
    }
    fn other_starts(&self) -> Vec<State> {
        self.others.clone()
    }
    fn moves(&self, state: &State, moves: &mut Vec<Move>) {
        (self.moves)(state, moves);
    }
    fn apply(&self, state: &State, step: &Move) -> Option<State> {
        self.apply.call(state, step)
    }
    fn is_goal(&self, state: &State) -> bool {
        self.goal.call(state)
    }
    fn cost(&self, state: &State, step: &Move) -> K {
        self.cost.call(state, step)
    }
    fn estimate(&self, state: &State) -> K {
        self.estimate.call(state)
    }
}
