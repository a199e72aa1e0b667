//! All the cheapest solutions at once, as the graph of the moves that lie on any of them.
//!
//! Cost never falls along an edge of this graph, so its only cycles are made of *free* moves, which
//! cost 0. A solution passes no state twice; otherwise one such cycle would make endlessly many.

use super::best_first::BestFirst;
use super::explored::{Explored, Link};
use super::measure::order;
use super::store::Id;
use super::{Cost, Graph, Measure, Path, Space};
use crate::budget::Meter;
use crate::opaque::opaque;
use crate::{Budget, Natural, Stop};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};
use std::hash::Hash;

#[derive(Clone, Copy)]
struct Edge {
    from: Id,
    position: u32,
    to: Id,
}

/// The solutions that [`AllOptimal`](super::AllOptimal) found: counted without listing them, or
/// listed lazily. Two moves between the same states make two solutions, and no solution passes a
/// state twice.
pub struct Routes<'a, S: Space<C>, C: Measure = Cost> {
    explored: &'a Explored<S, Graph, C>,
    frontier: &'a BestFirst<C>,
    cost: C,
    /// The starts that lie on a solution.
    roots: Vec<Id>,
    goals: Vec<Id>,
    /// The same edges twice: `forward` is sorted by `from`, and `backward` by `to`.
    forward: Vec<Edge>,
    backward: Vec<Edge>,
}

opaque!([S: Space<C>, C: Measure] Routes<'_, S, C>);

/// The run of sorted edges that have `id` at one end.
fn touching(edges: &[Edge], id: Id, end: impl Fn(&Edge) -> Id) -> &[Edge] {
    let edges = &edges[edges.partition_point(|edge| end(edge) < id)..];
    &edges[..edges.iter().take_while(|edge| end(edge) == id).count()]
}

impl<'a, S: Space<C, State: Hash + Eq>, C: Measure> Routes<'a, S, C> {
    pub(super) fn new(
        explored: &'a Explored<S, Graph, C>,
        frontier: &'a BestFirst<C>,
        goals: &[Id],
    ) -> Self {
        let cost = goals.iter().map(|&goal| frontier.cost(goal)).min_by(order).unwrap_or(C::ZERO);
        let mut seen = FxHashSet::default();
        let goals: Vec<Id> = goals
            .iter()
            .copied()
            .filter(|&goal| frontier.cost(goal) == cost && seen.insert(goal))
            .collect();
        let edge = |(Link { parent, position }, to)| Edge { from: parent, position, to };
        let mut tight: Vec<Edge> = frontier.cheapest_links().map(edge).collect();
        tight.sort_unstable_by_key(|edge| edge.to);

        let (mut pending, mut forward) = (goals.clone(), Vec::new());
        while let Some(id) = pending.pop() {
            for &edge in touching(&tight, id, |edge| edge.to) {
                forward.push(edge);
                pending.extend(seen.insert(edge.from).then_some(edge.from));
            }
        }
        let mut backward = forward.clone();
        forward.sort_unstable_by_key(|edge| (edge.from, edge.position));
        backward.sort_unstable_by_key(|edge| edge.to);
        let roots = explored.roots().filter(|root| seen.contains(root)).collect();
        Self { explored, frontier, cost, roots, goals, forward, backward }
    }

    /// What each of them costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// Each of them in turn, in the order of their moves, with little work between one and the next.
    /// One whose moves the space has stopped offering is left out.
    pub fn paths(&self) -> impl Iterator<Item = Path<S::State, S::Move, C>> {
        let from_root = move |&root: &Id| {
            let mut walk = PathWalk::from(root);
            std::iter::from_fn(move || {
                walk.advance(self, |id| self.after(id).is_empty())?;
                let link = |Edge { from, position, to }| (Link { parent: from, position }, to);
                Some(self.explored.trace(root, walk.taken.iter().map(|edges| link(edges[0]))))
            })
        };
        self.roots.iter().flat_map(from_root).flatten()
    }

    /// Each pair of states that follow one another in some solution.
    pub fn steps(&self) -> impl Iterator<Item = [&S::State; 2]> {
        self.forward.iter().map(|edge| [edge.from, edge.to].map(|id| self.explored.states.get(id)))
    }

    /// How many there are. This takes time in proportion to the states on them, except that the
    /// ways through a loop of free moves must be counted one by one.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn count(&self, budget: &Budget) -> Result<Natural, Stop> {
        let meter = &mut budget.meter();
        let mut waiting: FxHashMap<Id, usize> = self
            .forward
            .chunk_by(|a, b| a.from == b.from)
            .map(|run| (run[0].from, run.len()))
            .collect();
        let mut costliest_last: Vec<Id> = waiting.keys().copied().collect();
        costliest_last
            .sort_unstable_by(|&a, &b| order(&self.frontier.cost(a), &self.frontier.cost(b)));
        let mut ways: FxHashMap<Id, BigUint> =
            self.goals.iter().map(|&goal| (goal, 1_u8.into())).collect();
        let mut finished = self.goals.clone();
        let mut uncounted = self.roots.clone();
        while let Some(root) = uncounted.last() {
            if ways.contains_key(root) {
                uncounted.pop();
                continue;
            }
            meter.poll(|| 0)?;
            let Some(id) = finished.pop() else {
                finished = self.count_through_loops(&mut costliest_last, &mut ways, meter)?;
                continue;
            };
            for edge in touching(&self.backward, id, |edge| edge.to) {
                let left = waiting.entry(edge.from).and_modify(|left| *left -= 1).or_default();
                if *left == 0 && !ways.contains_key(&edge.from) {
                    ways.insert(
                        edge.from,
                        self.after(edge.from).iter().map(|edge| &ways[&edge.to]).sum(),
                    );
                    finished.push(edge.from);
                }
            }
        }
        Ok(Natural(self.roots.iter().map(|root| &ways[root]).sum()))
    }

    /// Breaks the deadlock when every uncounted state has an uncounted successor, as in a cycle of
    /// free moves. The uncounted states of greatest cost depend only on each other and on counted
    /// states, so this counts their paths one by one, and returns those states.
    fn count_through_loops(
        &self,
        costliest_last: &mut Vec<Id>,
        ways: &mut FxHashMap<Id, BigUint>,
        meter: &mut Meter,
    ) -> Result<Vec<Id>, Stop> {
        while costliest_last.pop_if(|id| ways.contains_key(id)).is_some() {}
        let cost = costliest_last.last().map(|&id| self.frontier.cost(id));
        let level =
            costliest_last.iter().rev().take_while(|&&id| Some(self.frontier.cost(id)) == cost);
        let stuck: Vec<Id> = level.copied().filter(|id| !ways.contains_key(id)).collect();
        let mut counts = Vec::new();
        for &id in &stuck {
            let (mut walk, mut count) = (PathWalk::from(id), BigUint::ZERO);
            // Of the states at this cost, only the roots and those with a cheaper predecessor have
            // their counts used.
            let is_entry = self.explored.roots().contains(&id)
                || touching(&self.backward, id, |edge| edge.to)
                    .iter()
                    .any(|edge| Some(self.frontier.cost(edge.from)) < cost);
            while is_entry && let Some(exit) = walk.advance(self, |id| ways.contains_key(&id)) {
                meter.spend(|| 0)?;
                count += &ways[&exit];
            }
            counts.push((id, count));
        }
        ways.extend(counts);
        Ok(stuck)
    }

    fn after(&self, id: Id) -> &[Edge] {
        touching(&self.forward, id, |edge| edge.from)
    }
}

/// A depth-first walk through the routes that passes no state twice.
struct PathWalk<'r> {
    start: Option<Id>,
    /// At each step, the edge taken, followed by its untried siblings.
    taken: Vec<&'r [Edge]>,
    passed: FxHashSet<Id>,
    /// The rest of the last path that `leads_on` found, next state last, so that following it needs
    /// no new search.
    way_out: Vec<Id>,
}

impl<'r> PathWalk<'r> {
    fn from(start: Id) -> Self {
        Self {
            start: Some(start),
            taken: Vec::new(),
            passed: FxHashSet::from_iter([start]),
            way_out: Vec::new(),
        }
    }

    /// Finds the next path from the start to a state that passes `is_end`, and returns that state.
    fn advance<S: Space<C, State: Hash + Eq>, C: Measure>(
        &mut self,
        routes: &'r Routes<S, C>,
        is_end: impl Fn(Id) -> bool,
    ) -> Option<Id> {
        let mut options = match self.start.take() {
            Some(start) if is_end(start) => return Some(start),
            Some(start) => routes.after(start),
            None => &[],
        };
        loop {
            let Some(skip) = options.iter().position(|edge| self.leads_on(routes, edge, &is_end))
            else {
                let undone = self.taken.pop()?;
                self.passed.remove(&undone[0].to);
                self.way_out.clear();
                options = &undone[1..];
                continue;
            };
            let next = options[skip].to;
            self.taken.push(&options[skip..]);
            self.passed.insert(next);
            if is_end(next) {
                return Some(next);
            }
            options = routes.after(next);
        }
    }

    /// Whether this edge leads to an end without passing a state twice. Without the check, the walk
    /// could try every path through a cluster of free moves whose only exit it has already passed.
    fn leads_on<S: Space<C, State: Hash + Eq>, C: Measure>(
        &mut self,
        routes: &Routes<S, C>,
        edge: &Edge,
        is_end: impl Fn(Id) -> bool,
    ) -> bool {
        let cost = routes.frontier.cost(edge.from);
        let is_out = |id| is_end(id) || routes.frontier.cost(id) > cost;
        if self.passed.contains(&edge.to) {
            return false;
        } else if is_out(edge.to) || self.way_out.pop_if(|next| *next == edge.to).is_some() {
            return true;
        }
        let (mut pending, mut came_from) = (vec![edge.to], FxHashMap::from_iter([(edge.to, None)]));
        while let Some(id) = pending.pop() {
            for next in routes
                .after(id)
                .iter()
                .map(|edge| edge.to)
                .filter(|next| !self.passed.contains(next))
            {
                if is_out(next) {
                    self.way_out = std::iter::successors(Some(id), |id| came_from[id]).collect();
                    self.way_out.pop();
                    return true;
                }
                came_from.entry(next).or_insert_with(|| {
                    pending.push(next);
                    Some(id)
                });
            }
        }
        false
    }
}
