//! The strategies that always visit the most promising open node: greedy best-first search,
//! uniform cost and A*. They differ only in what "promising" means.
//!
//! A node reached again more cheaply is opened again, even if it has been visited. That keeps A*
//! optimal when the estimate is admissible but not consistent.

use super::explored::{Explored, FIRST_ROOM, Link};
use super::measure::{is_sound, saturating_sum};
use super::open_list::OpenList;
use super::store::{Id, Met};
use super::{Measure, Progress, Repeats, Space, Stop};
use crate::budget::Meter;
use std::ops::Range;

/// What the open nodes are ordered by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Estimate,
    Cost,
    CostAndEstimate,
}

#[derive(Clone, Copy)]
struct Record<C> {
    cost: C,
    depth: u32,
    open: bool,
}

pub(super) struct BestFirst<C> {
    order: Order,
    open: OpenList<C>,
    records: Vec<Record<C>>,
    complete: bool,
    /// Whether every cost so far was sound. Without that, no later answer can be trusted.
    sound: bool,
    stops_at_goals: bool,
    /// Nodes whose priority is above this are left unvisited.
    ceiling: C,
    /// If ties are being noted: each link that was a cheapest way to its node when it was generated,
    /// with that node and that cost.
    ties: Option<Vec<(Link, Id, C)>>,
}

impl<C: Measure> BestFirst<C> {
    pub(super) fn new(order: Order, roots: Range<Id>) -> Self {
        let (mut open, mut records) = (OpenList::new(), Vec::with_capacity(FIRST_ROOM));
        for root in roots {
            open.push(C::ZERO, C::ZERO, root);
            records.push(Record { cost: C::ZERO, depth: 0, open: true });
        }
        Self {
            order,
            open,
            records,
            complete: true,
            sound: true,
            stops_at_goals: true,
            ceiling: C::MAX,
            ties: None,
        }
    }

    pub(super) fn passing_goals(self) -> Self {
        Self { stops_at_goals: false, ..self }
    }

    pub(super) fn noting_ties(self) -> Self {
        Self { ties: Some(Vec::new()), ..self }
    }

    pub(super) fn stop_above(&mut self, priority: C) {
        if priority < self.ceiling {
            self.ceiling = priority;
        }
    }

    pub(super) fn has_ceiling(&self) -> bool {
        self.ceiling < C::MAX
    }

    /// The least cost known to a node.
    pub(super) fn cost(&self, id: Id) -> C {
        self.records[id as usize].cost
    }

    /// The cost of a node that has been visited, and not opened again since.
    pub(super) fn settled_cost(&self, id: Id) -> Option<C> {
        let record = self.records[id as usize];
        (self.sound && !record.open).then_some(record.cost)
    }

    /// The noted links that reach their nodes at the least cost known.
    pub(super) fn cheapest_links(&self) -> impl Iterator<Item = (Link, Id)> {
        self.ties.iter().flatten().filter(|tie| tie.2 == self.cost(tie.1)).map(|tie| (tie.0, tie.1))
    }

    pub(super) fn run<S: Space<C>, R: Repeats<S::State>>(
        &mut self,
        explored: &mut Explored<S, R, C>,
        meter: &mut Meter,
    ) -> Result<Progress, Stop> {
        while self.sound
            && let Some(id) = self.open.peek(self.ceiling)
        {
            let record = self.records[id as usize];
            if record.open {
                explored.check_room()?;
                meter.spend(|| explored.bytes() + self.bytes())?;
            }
            self.open.remove_first();
            if !record.open {
                continue;
            }
            self.records[id as usize].open = false;
            if explored.visit(id, record.depth as usize) && self.stops_at_goals {
                return Ok(Progress::AtGoal);
            }
            self.expand(explored, id, record);
        }
        if self.sound {
            Ok(Progress::Ended { complete: self.complete })
        } else {
            Err(Stop::BadCost)
        }
    }

    #[inline]
    fn expand<S: Space<C>, R: Repeats<S::State>>(
        &mut self,
        explored: &mut Explored<S, R, C>,
        id: Id,
        parent: Record<C>,
    ) {
        for link in explored.expand(id) {
            let Some(child) = explored.follow(link) else { continue };
            let step = match self.order {
                Order::Estimate => C::ZERO,
                _ => explored.cost(link),
            };
            if !is_sound(step) {
                self.sound = false;
                return;
            }
            let Some(cost) = parent.cost.plus(step) else {
                self.complete &= explored.states.contains(&child);
                continue;
            };
            let record = Record { cost, depth: parent.depth + 1, open: true };
            let met = explored.add(child, link);
            let (Met::First(id) | Met::Again(id)) = met;
            if let Some(ties) = &mut self.ties
                && self.records.get(id as usize).is_none_or(|known| cost <= known.cost)
            {
                ties.push((link, id, cost));
            }
            match met {
                Met::First(_) => self.records.push(record),
                Met::Again(_) if cost < self.cost(id) => {
                    self.records[id as usize] = record;
                    explored.links[id as usize] = link;
                }
                Met::Again(_) => continue,
            }
            let estimate = match self.order {
                Order::Cost => C::ZERO,
                _ => explored.space.estimate(explored.states.get(id)),
            };
            if !is_sound(estimate) {
                self.sound = false;
                return;
            }
            self.open.push(saturating_sum(cost, estimate), estimate, id);
        }
    }

    fn bytes(&self) -> usize {
        self.open.bytes()
            + size_of_val(&self.records[..])
            + self.ties.as_deref().map_or(0, size_of_val)
    }
}
