//! The solutions in order of cost, by Yen's algorithm.
//!
//! The solutions not yet given are divided into *families*: those that share some first states, the
//! *stem*, and then avoid some next states. A* finds the cheapest of each family, and the cheapest of
//! those is the next solution. What is left of its family falls into new families, one for each
//! place at which a path can leave it:
//!
//! ```text
//! given:      a b | c d e      its family had the stem a b, and avoided x next
//! families:   a b, not x or c      a b c, not d      a b c d, not e
//! ```
//!
//! The first family has an empty stem, so its next states are the starts. Families never overlap,
//! so no solution comes twice.

use super::explored::PathIn;
use super::open_list::OpenList;
use super::store::Id;
use super::{Cost, GaveUp, Graph, Measure, Outcome, Path, Search, Space, Strategy};
use crate::budget::Meter;
use crate::opaque::opaque;
use crate::{Budget, Stop};
use rustc_hash::FxHashSet;
use std::hash::Hash;
use std::sync::Arc;

/// The solutions that pass no state twice, cheapest first: take *k* for the *k* shortest paths.
///
/// Solutions differ in their states, and of several moves between two states each takes the
/// cheapest. The space's estimate must never be too high.
///
/// ```
/// use quandary::Budget;
/// use quandary::search::{self, ShortestPaths};
///
/// let stairs = search::from_edges(0, |&n, next| next.extend([(n + 1, 2), (n + 2, 3)]));
/// let mut search = ShortestPaths::new(stairs.goal(|&n| n >= 4));
/// let paths: Vec<_> = search.paths(&Budget::unlimited()).take(3).collect::<Result<_, _>>()?;
/// assert_eq!(paths.iter().map(|path| path.cost()).collect::<Vec<_>>(), [6, 7, 7]);
/// # Ok::<(), search::GaveUp>(())
/// ```
pub struct ShortestPaths<S: Space<C, State: Hash + Eq>, C: Measure = Cost> {
    space: Arc<S>,
    /// The families that have not been searched, and the search of the last of them.
    waiting: Vec<Family<S, C>>,
    search: Option<Search<Onward<S, S::State>, Graph, C>>,
    /// Each searched family with its cheapest path, until that is given, and their order by cost.
    champions: Vec<Option<Champion<S, C>>>,
    ranking: OpenList<C>,
    /// About how much memory the champions hold.
    bytes: usize,
    complete: bool,
}

opaque!([S: Space<C, State: Hash + Eq>, C: Measure] ShortestPaths<S, C>);

struct Family<S: Space<C>, C: Measure> {
    /// A path that begins with the stem, unless that is empty.
    along: Option<Arc<PathIn<S, C>>>,
    stem_len: usize,
    avoids: Vec<S::State>,
}

type Champion<S, C> = (Family<S, C>, PathIn<S, C>);

impl<S: Space<C, State: Hash + Eq>, C: Measure> ShortestPaths<S, C> {
    /// A search that has not begun.
    pub fn new(space: S) -> Self {
        Self {
            space: Arc::new(space),
            waiting: vec![Family { along: None, stem_len: 0, avoids: Vec::new() }],
            search: None,
            champions: Vec::new(),
            ranking: OpenList::new(),
            bytes: 0,
            complete: true,
        }
    }

    /// Goes on until the next solution, the end of the search, or the end of the budget.
    pub fn run(&mut self, budget: &Budget) -> Outcome<Path<S::State, S::Move, C>> {
        self.resume(&mut budget.meter(), &budget.meter())
    }

    /// The remaining solutions, all found under one budget. If the search gives up, the last item
    /// says why.
    pub fn paths(
        &mut self,
        budget: &Budget,
    ) -> impl Iterator<Item = Result<Path<S::State, S::Move, C>, GaveUp>> + use<'_, S, C> {
        let limits = budget.meter();
        super::outcome::each_found(budget, move |meter| self.resume(meter, &limits))
    }

    fn resume(&mut self, meter: &mut Meter, limits: &Meter) -> Outcome<PathIn<S, C>> {
        if let Err(stop) = self.search_waiting(meter, limits) {
            return Outcome::Paused(stop);
        }
        let first = self.ranking.peek(C::MAX);
        let Some((family, path)) = first.and_then(|id| self.champions[id as usize].take()) else {
            return if self.complete { Outcome::Exhausted } else { Outcome::Incomplete };
        };
        self.ranking.remove_first();
        let (along, mut avoids) = (Arc::new(path.clone()), family.avoids);
        for (stem_len, next) in path.states.iter().enumerate().skip(family.stem_len) {
            avoids.push(next.clone());
            let (along, avoids) = (Some(Arc::clone(&along)), std::mem::take(&mut avoids));
            self.waiting.push(Family { along, stem_len, avoids });
        }
        Outcome::Found(path)
    }

    fn search_waiting(&mut self, meter: &mut Meter, limits: &Meter) -> Result<(), Stop> {
        while let Some(family) = self.waiting.last() {
            // A copy that has not been polled looks at its limits at once, as the memory here needs.
            limits.clone().poll(|| self.bytes)?;
            if self.search.is_none() {
                let onward = family.onward(&self.space);
                self.search = onward.map(|onward| Search::graph(onward, Strategy::AStar));
            }
            let outcome = self.search.as_mut().map(|search| search.resume(meter));
            let rest = match outcome.unwrap_or(Outcome::Exhausted) {
                Outcome::Paused(stop) => return Err(stop),
                Outcome::Found(rest) => Some(family.join(&self.space, rest)),
                Outcome::Incomplete => Some(None),
                Outcome::Exhausted => None,
            };
            self.search = None;
            match self.waiting.pop().zip(rest) {
                Some((family, Some(path))) => self.enter(family, path),
                Some((_, None)) => self.complete = false,
                None => {}
            }
        }
        Ok(())
    }

    fn enter(&mut self, family: Family<S, C>, path: PathIn<S, C>) {
        let step = size_of::<(S::State, S::Move)>() + self.space.heap_bytes(path.end());
        self.bytes += size_of::<Champion<S, C>>() + path.states.len() * step;
        self.ranking.push(path.cost, C::ZERO, self.champions.len() as Id);
        self.champions.push(Some((family, path)));
    }
}

impl<S: Space<C, State: Hash + Eq>, C: Measure> Family<S, C> {
    fn stem(&self) -> &[S::State] {
        self.along.as_ref().map_or(&[], |path| &path.states[..self.stem_len])
    }

    /// The space of the ways on from the stem, or `None` if it avoids every start.
    fn onward(&self, space: &Arc<S>) -> Option<Onward<S, S::State>> {
        let (mut starts, mut avoids) = (Vec::from_iter(self.stem().last().cloned()), Vec::new());
        if starts.is_empty() {
            let all = std::iter::once(space.start()).chain(space.other_starts());
            starts.extend(all.filter(|start| !self.avoids.contains(start)));
        } else {
            avoids.clone_from(&self.avoids);
        }
        let (space, passed) = (Arc::clone(space), self.stem().iter().cloned().collect());
        (!starts.is_empty()).then_some(Onward { space, starts, passed, avoids })
    }

    /// The stem followed by a way on from it, or `None` if its cost is too large.
    fn join(&self, space: &S, rest: PathIn<S, C>) -> Option<PathIn<S, C>> {
        let Some((along, shared)) = self.along.as_ref().zip(self.stem_len.checked_sub(1)) else {
            return Some(rest);
        };
        let states = [&along.states[..shared], &rest.states].concat();
        let moves = [&along.moves[..shared], &rest.moves].concat();
        let mut costs = states.iter().zip(&moves).map(|(state, step)| space.cost(state, step));
        let cost = costs.try_fold(C::ZERO, C::plus)?;
        Some(Path { states, moves, cost })
    }
}

/// A space that starts at the end of a stem, and never goes back to it.
struct Onward<S, State> {
    space: Arc<S>,
    /// Never empty.
    starts: Vec<State>,
    passed: FxHashSet<State>,
    /// The states that the first move may not reach.
    avoids: Vec<State>,
}

impl<S: Space<C, State: Hash + Eq>, C: Measure> Space<C> for Onward<S, S::State> {
    type State = S::State;
    type Move = S::Move;

    fn start(&self) -> S::State {
        self.starts[0].clone()
    }
    fn other_starts(&self) -> Vec<S::State> {
        self.starts[1..].to_vec()
    }
    fn moves(&self, state: &S::State, moves: &mut Vec<S::Move>) {
        self.space.moves(state, moves);
    }
    fn apply(&self, state: &S::State, step: &S::Move) -> Option<S::State> {
        let is_avoided = |next: &S::State| *state == self.starts[0] && self.avoids.contains(next);
        self.space
            .apply(state, step)
            .filter(|next| !self.passed.contains(next) && !is_avoided(next))
    }
    fn is_goal(&self, state: &S::State) -> bool {
        self.space.is_goal(state)
    }
    fn cost(&self, state: &S::State, step: &S::Move) -> C {
        self.space.cost(state, step)
    }
    fn estimate(&self, state: &S::State) -> C {
        self.space.estimate(state)
    }
    fn heap_bytes(&self, state: &S::State) -> usize {
        self.space.heap_bytes(state)
    }
    fn states_remember(&self) -> bool {
        self.space.states_remember()
    }
}
