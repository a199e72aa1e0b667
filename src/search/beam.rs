//! Beam search: breadth-first, keeping only the most promising few of each level.

use super::explored::{Explored, Link, ROOT};
use super::store::{Id, Met};
use super::{Cost, Progress, Repeats, Space, Stop};
use crate::budget::Meter;
use std::collections::VecDeque;

struct Candidate<State, Move> {
    state: State,
    link: Link,
    arrival: Option<Move>,
    cost: Cost,
    priority: Cost,
}

pub(super) struct Beam<State, Move> {
    width: usize,
    depth: usize,
    /// The nodes of this level that are still to be visited, with their costs.
    level: VecDeque<(Id, Cost)>,
    candidates: Vec<Candidate<State, Move>>,
    complete: bool,
}

impl<State, Move> Beam<State, Move> {
    pub(super) fn new(width: usize) -> Self {
        Self { width, depth: 0, level: [(ROOT, 0)].into(), candidates: Vec::new(), complete: true }
    }

    pub(super) fn run<S: Space<State = State, Move = Move>, R: Repeats<State>>(
        &mut self,
        explored: &mut Explored<S, R>,
        meter: &mut Meter,
    ) -> Result<Progress, Stop> {
        loop {
            if self.level.is_empty() {
                explored.check_room()?;
                self.choose_next_level(explored);
            }
            let Some(&(id, cost)) = self.level.front() else {
                return Ok(Progress::Ended { complete: self.complete });
            };
            meter.spend(|| explored.bytes() + size_of_val(&self.candidates[..]))?;
            self.level.pop_front();
            if explored.visit(id, self.depth) {
                return Ok(Progress::AtGoal);
            }
            for link in explored.expand(id) {
                let Some(state) = explored.follow(link) else { continue };
                let cost = cost.saturating_add(explored.cost(link));
                let priority = cost.saturating_add(explored.space.estimate(&state));
                let arrival = explored.arrival(link);
                self.candidates.push(Candidate { state, link, arrival, cost, priority });
            }
        }
    }

    fn choose_next_level<S: Space<State = State, Move = Move>, R: Repeats<State>>(
        &mut self,
        explored: &mut Explored<S, R>,
    ) {
        self.depth += 1;
        self.candidates.sort_by_key(|candidate| candidate.priority);
        for Candidate { state, link, arrival, cost, .. } in self.candidates.drain(..) {
            if self.level.len() == self.width {
                self.complete = self.complete && explored.states.contains(&state);
            } else if let Met::First(id) = explored.add_with(state, link, arrival) {
                self.level.push_back((id, cost));
            }
        }
    }
}
