//! The strategies that always visit the most promising open node: greedy best-first search,
//! uniform cost and A*. They differ only in what "promising" means.
//!
//! A node reached again more cheaply is opened again, even if it has been visited. That keeps A*
//! optimal when the estimate is admissible but not consistent.

use super::explored::{Explored, Link, ROOT};
use super::open_list::OpenList;
use super::store::{Id, Met};
use super::{Cost, Progress, Repeats, Space, Stop};
use crate::budget::Meter;

/// What the open nodes are ordered by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Estimate,
    Cost,
    CostAndEstimate,
}

#[derive(Clone, Copy)]
struct Record {
    cost: Cost,
    depth: u32,
    open: bool,
}

pub(super) struct BestFirst {
    order: Order,
    open: OpenList,
    records: Vec<Record>,
    complete: bool,
    /// Nodes whose priority is above this are left unvisited.
    ceiling: Cost,
    /// If ties are being noted: each link that was a cheapest way to its node when it was generated,
    /// with that node and that cost.
    ties: Option<Vec<(Link, Id, Cost)>>,
}

impl BestFirst {
    pub(super) fn new(order: Order) -> Self {
        let mut open = OpenList::default();
        open.push(0, 0, ROOT);
        Self {
            order,
            open,
            records: vec![Record { cost: 0, depth: 0, open: true }],
            complete: true,
            ceiling: Cost::MAX,
            ties: None,
        }
    }

    pub(super) fn noting_ties(self) -> Self {
        Self { ties: Some(Vec::new()), ..self }
    }

    pub(super) fn stop_above(&mut self, priority: Cost) {
        self.ceiling = self.ceiling.min(priority);
    }

    /// The least cost known to a node.
    pub(super) fn cost(&self, id: Id) -> Cost {
        self.records[id as usize].cost
    }

    /// The noted links that reach their nodes at the least cost known.
    pub(super) fn cheapest_links(&self) -> impl Iterator<Item = (Link, Id)> {
        self.ties.iter().flatten().filter(|tie| tie.2 == self.cost(tie.1)).map(|tie| (tie.0, tie.1))
    }

    pub(super) fn run<S: Space, R: Repeats<S::State>>(
        &mut self,
        explored: &mut Explored<S, R>,
        meter: &mut Meter,
    ) -> Result<Progress, Stop> {
        while let Some((priority, id)) = self.open.peek()
            && priority <= self.ceiling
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
            if explored.visit(id, record.depth as usize) {
                return Ok(Progress::AtGoal);
            }
            self.expand(explored, id, record);
        }
        Ok(Progress::Ended { complete: self.complete })
    }

    #[inline]
    fn expand<S: Space, R: Repeats<S::State>>(
        &mut self,
        explored: &mut Explored<S, R>,
        id: Id,
        parent: Record,
    ) {
        for link in explored.expand(id) {
            let Some(child) = explored.follow(link) else { continue };
            let cost = match self.order {
                Order::Estimate => Some(0),
                _ => parent.cost.checked_add(explored.cost(link)),
            };
            let Some(cost) = cost else {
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
                Order::Cost => 0,
                _ => explored.space.estimate(explored.states.get(id)),
            };
            self.open.push(cost.saturating_add(estimate), estimate, id);
        }
    }

    fn bytes(&self) -> usize {
        self.open.bytes()
            + size_of_val(&self.records[..])
            + self.ties.as_deref().map_or(0, size_of_val)
    }
}
