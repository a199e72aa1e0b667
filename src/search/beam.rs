//! Beam search: breadth-first, keeping only the most promising few of each level.

use super::explored::{Explored, Link};
use super::measure::{is_sound, order, saturating_sum};
use super::store::{Id, Met};
use super::{Measure, Progress, Repeats, Space, Stop};
use crate::budget::Meter;
use std::collections::VecDeque;
use std::ops::Range;

struct Candidate<State, Move, C> {
    state: State,
    link: Link,
    arrival: Option<Move>,
    cost: C,
    priority: C,
}

pub(super) struct Beam<State, Move, C> {
    width: usize,
    depth: usize,
    /// The nodes of this level that are still to be visited, with their costs.
    level: VecDeque<(Id, C)>,
    candidates: Vec<Candidate<State, Move, C>>,
    complete: bool,
}

impl<State, Move, C: Measure> Beam<State, Move, C> {
    pub(super) fn new(width: usize, roots: Range<Id>) -> Self {
        let level = roots.map(|root| (root, C::ZERO)).collect();
        Self { width, depth: 0, level, candidates: Vec::new(), complete: true }
    }

    pub(super) fn run<S: Space<C, State = State, Move = Move>, R: Repeats<State>>(
        &mut self,
        explored: &mut Explored<S, R, C>,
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
                let (step, estimate) = (explored.cost(link), explored.space.estimate(&state));
                if !is_sound(step) || !is_sound(estimate) {
                    return Err(Stop::BadCost);
                }
                let cost = saturating_sum(cost, step);
                let priority = saturating_sum(cost, estimate);
                let arrival = explored.arrival(link);
                self.candidates.push(Candidate { state, link, arrival, cost, priority });
            }
        }
    }

    fn choose_next_level<S: Space<C, State = State, Move = Move>, R: Repeats<State>>(
        &mut self,
        explored: &mut Explored<S, R, C>,
    ) {
        self.depth += 1;
        self.candidates.sort_by(|a, b| order(&a.priority, &b.priority));
        for Candidate { state, link, arrival, cost, .. } in self.candidates.drain(..) {
            if self.level.len() == self.width {
                self.complete = self.complete && explored.states.contains(&state);
            } else if let Met::First(id) = explored.add_with(state, link, arrival) {
                self.level.push_back((id, cost));
            }
        }
    }
}
