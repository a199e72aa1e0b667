//! A crossing as a search: choose a load that is on this bank, and a place to take it.

use super::Puzzle;
use super::crowd::{Crowd, Fields};
use super::puzzle::KindId;
use crate::search::{Cost, GaveUp, Search, Space, Strategy};
use crate::{Budget, Stop};

/// Why a puzzle could not be searched to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RiverError {
    /// A position would not fit in 120 bits.
    #[error(
        "this puzzle is too large: the limit is about 120 different travellers, or 60 with an island"
    )]
    TooManyTravellers,
    /// There are more than a million ways to load the boat.
    #[error("this puzzle is too large: the limit is a million ways to load the boat")]
    TooManyLoads,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Where everyone is, and the boat.
// The low byte is the boat's place. Above it is the crowd at each place but the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(super) u128);

/// One trip of the boat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crossing {
    pub(super) load: u32,
    pub(super) from: u8,
    pub(super) to: u8,
}

impl Crossing {
    /// The place that it leaves.
    pub fn origin(self) -> usize {
        self.from.into()
    }

    /// The place that it reaches.
    pub fn destination(self) -> usize {
        self.to.into()
    }
}

/// A puzzle as a [`Space`]. A crossing costs the time of its slowest passenger.
///
/// A [`Position`] or a [`Crossing`] from another river gives answers that mean nothing, but no panic.
// That is why sums of crowds wrap.
#[derive(Clone, Debug)]
pub struct River<'a, T = String> {
    pub(super) puzzle: &'a Puzzle<T>,
    fields: Fields,
    /// Every load that the boat may carry, with its time.
    loads: Vec<(Crowd, Cost)>,
    /// The least capacity that would allow another load, if any would.
    next_capacity: Option<u64>,
}

impl<T> Puzzle<T> {
    /// The puzzle as a search.
    ///
    /// # Errors
    /// If it is too large.
    pub fn river(&self) -> Result<River<'_, T>, RiverError> {
        self.river_within(&Budget::unlimited())
    }

    /// The same under a budget, since listing a huge boat's loads can take seconds.
    ///
    /// # Errors
    /// If it is too large, or the budget runs out.
    pub fn river_within(&self, budget: &Budget) -> Result<River<'_, T>, RiverError> {
        River::new(self, self.capacity, budget)
    }

    /// The least capacity with which the puzzle can be solved, or `None` if no boat is enough. Each
    /// capacity that is tried has the whole budget.
    ///
    /// # Errors
    /// If the puzzle is too large, or the budget runs out.
    pub fn smallest_boat(&self, budget: &Budget) -> Result<Option<u64>, RiverError> {
        let mut next = Some(0);
        while let Some(capacity) = next {
            let river = River::new(self, capacity, budget)?;
            match Search::graph(&river, Strategy::DepthFirst).run(budget).into_result() {
                Ok(Some(_)) => break,
                Err(GaveUp::Paused(stop)) => return Err(stop.into()),
                Ok(None) | Err(GaveUp::Incomplete) => next = river.next_capacity,
            }
        }
        Ok(next)
    }
}

impl<'a, T> River<'a, T> {
    pub(super) const MOST_LOADS: usize = 1_000_000;

    fn new(puzzle: &'a Puzzle<T>, capacity: u64, budget: &Budget) -> Result<Self, RiverError> {
        let bits = 120 / (puzzle.places.len() as u32 - 1);
        let fields = Fields::new(&puzzle.kinds, bits).ok_or(RiverError::TooManyTravellers)?;
        let mut river = Self { puzzle, fields, loads: Vec::new(), next_capacity: None };
        // Builds the loads kind by kind: each load so far is extended by 1, 2, … of the kind while it
        // fits.
        let mut loads: Vec<(Crowd, u64)> = vec![(0, 0)];
        for (id, kind) in puzzle.kinds.iter().enumerate() {
            for smaller in 0..loads.len() {
                let (mut load, mut weight) = loads[smaller];
                for _ in 0..kind.count {
                    (load, weight) = (load + river.fields.one(id), weight + kind.weight);
                    if weight > capacity {
                        river.next_capacity =
                            Some(river.next_capacity.map_or(weight, |next| next.min(weight)));
                        break;
                    } else if loads.len() > Self::MOST_LOADS {
                        return Err(RiverError::TooManyLoads);
                    }
                    loads.push((load, weight));
                }
            }
        }
        let aboard = |load| river.kinds_in(load).map(|(id, _)| &puzzle.kinds[id]);
        let may_sail =
            |&load: &Crowd| aboard(load).any(|kind| kind.rows) && river.is_safe(load, true);
        let timed = |load| (load, aboard(load).map(|kind| kind.time).max().unwrap_or(0));
        let (mut meter, mut sailing) = (budget.meter(), Vec::new());
        for (load, _) in loads {
            meter.poll(|| 0)?;
            sailing.extend(may_sail(&load).then(|| timed(load)));
        }
        river.loads = sailing;
        Ok(river)
    }

    /// The place where the boat is.
    #[inline]
    pub fn boat(&self, position: Position) -> usize {
        (position.0 as u8).into()
    }

    /// Who is at a place, and how many of each.
    pub fn bank(&self, position: Position, place: usize) -> impl Iterator<Item = (&'a T, u32)> {
        self.named(if place <= self.last_place() { self.crowd(position, place) } else { 0 })
    }

    /// Who is in the boat, and how many of each.
    pub fn load(&self, crossing: Crossing) -> impl Iterator<Item = (&'a T, u32)> {
        self.named(self.loads.get(crossing.load as usize).map_or(0, |load| load.0))
    }

    fn named(&self, crowd: Crowd) -> impl Iterator<Item = (&'a T, u32)> {
        self.kinds_in(crowd).map(|(id, count)| (&self.puzzle.kinds[id].name, count))
    }

    #[inline]
    fn kinds_in(&self, crowd: Crowd) -> impl Iterator<Item = (KindId, u32)> {
        (0..self.puzzle.kinds.len())
            .map(move |id| (id, self.fields.count(crowd, id)))
            .filter(|&(_, count)| count > 0)
    }

    #[inline]
    fn is_safe(&self, crowd: Crowd, in_boat: bool) -> bool {
        let mut rules = self.puzzle.rules.iter().filter(|rule| rule.in_boat || !in_boat);
        !rules.any(|rule| rule.is_broken(|kind| self.fields.count(crowd, kind)))
    }

    fn last_place(&self) -> usize {
        self.puzzle.places.len() - 1
    }

    #[inline]
    fn crowd(&self, position: Position, place: usize) -> Crowd {
        let stored = |place: usize| {
            position.0 >> (8 + self.fields.width * place as u32) & ((1 << self.fields.width) - 1)
        };
        if place < self.last_place() {
            stored(place)
        } else {
            self.fields.everyone.wrapping_sub((0..self.last_place()).map(stored).sum())
        }
    }

    /// A crowd shifted to its place's bits in a position. The last place is not stored, and gives 0.
    #[inline]
    fn at(&self, crowd: Crowd, place: usize) -> u128 {
        if place < self.last_place() { crowd << (8 + self.fields.width * place as u32) } else { 0 }
    }
}

impl<T> Space for River<'_, T> {
    type State = Position;
    type Move = Crossing;

    fn start(&self) -> Position {
        Position(self.at(self.fields.everyone, 0))
    }

    fn moves(&self, &position: &Position, moves: &mut Vec<Crossing>) {
        let from = self.boat(position);
        let here = self.crowd(position, from);
        for (&(load, _), index) in self.loads.iter().zip(0..) {
            if self.fields.contains(here, load) && self.is_safe(here - load, false) {
                moves.extend(self.puzzle.across_from(from).map(|to| Crossing {
                    load: index,
                    from: from as u8,
                    to: to as u8,
                }));
            }
        }
    }

    fn apply(&self, &position: &Position, crossing: &Crossing) -> Option<Position> {
        let (load, from, to) =
            (self.loads.get(crossing.load as usize)?.0, crossing.origin(), crossing.destination());
        let is_here =
            from == self.boat(position) && self.fields.contains(self.crowd(position, from), load);
        let is_safe_there = || self.is_safe(self.crowd(position, to).wrapping_add(load), false);
        (is_here && to <= self.last_place() && is_safe_there()).then(|| {
            let ashore = (position.0 & !0xff) - self.at(load, from);
            Position(ashore.wrapping_add(self.at(load, to)) + to as u128)
        })
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.0 >> 8 == 0
    }

    fn cost(&self, _: &Position, crossing: &Crossing) -> Cost {
        self.loads.get(crossing.load as usize).map_or(0, |load| load.1)
    }

    /// The slowest of those who have yet to arrive must still cross.
    fn estimate(&self, &position: &Position) -> Cost {
        let waiting = self.fields.everyone.wrapping_sub(self.crowd(position, self.last_place()));
        self.kinds_in(waiting).map(|(id, _)| self.puzzle.kinds[id].time).max().unwrap_or(0)
    }
}
