//! Breadth-first search.
//!
//! Nodes are numbered as they are generated, so the queue is only a pair of counters: the next
//! node to visit, and the next to expand. Visiting runs ahead, so that a goal is found as soon as
//! it is generated.

use super::explored::Explored;
use super::store::Id;
use super::{Measure, Progress, Repeats, Space, Stop};
use crate::budget::Meter;
use std::collections::VecDeque;

#[derive(Default)]
pub(super) struct BreadthFirst {
    to_visit: usize,
    to_expand: usize,
    /// The depth of the nodes being generated, and the first node at that depth.
    depth: usize,
    level_start: usize,
    /// Goal nodes that have been visited, and that `to_expand` must skip.
    goals: VecDeque<usize>,
}

impl BreadthFirst {
    pub(super) fn run<S: Space<C>, R: Repeats<S::State>, C: Measure>(
        &mut self,
        explored: &mut Explored<S, R, C>,
        meter: &mut Meter,
    ) -> Result<Progress, Stop> {
        loop {
            while self.to_visit < explored.states.len() {
                meter.spend(|| explored.bytes())?;
                let id = self.to_visit;
                self.to_visit += 1;
                if explored.visit(id as Id, self.depth) {
                    self.goals.push_back(id);
                    return Ok(Progress::AtGoal);
                }
            }
            if self.to_expand == explored.states.len() {
                return Ok(Progress::Ended { complete: true });
            }
            meter.poll(|| explored.bytes())?;
            explored.check_room()?;
            self.expand_next(explored);
        }
    }

    #[inline]
    fn expand_next<S: Space<C>, R: Repeats<S::State>, C: Measure>(
        &mut self,
        explored: &mut Explored<S, R, C>,
    ) {
        if self.to_expand == self.level_start {
            self.depth += 1;
            self.level_start = explored.states.len();
        }
        const MOST_AT_ONCE: usize = 64;
        for id in (self.to_expand..self.level_start).take(MOST_AT_ONCE) {
            self.to_expand += 1;
            if self.goals.front() == Some(&id) {
                self.goals.pop_front();
            } else if !explored.queue_children(id as Id) {
                break;
            }
        }
        explored.add_queued();
    }
}
