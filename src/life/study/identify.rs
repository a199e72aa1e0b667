//! What one pattern is, or becomes.
//!
//! The pattern is run a generation at a time. If it comes back to its own shape, that is the answer.
//! Otherwise its population is watched: when that repeats, the cells are separated into objects, and
//! when it rises steadily, the rise is confirmed far in the future.

use super::apgcode;
use super::ash::{Separator, cells_after, common_period};
use super::machinery;
use super::names::common_name;
use super::object::{Orbit, Point, moved, points};
use super::trend::{gaining_period, tail_period};
use crate::life::{Pattern, Rule, Topology, Universe};
use crate::{Budget, Natural, Stop};
use std::collections::{BTreeMap, HashMap};
use std::hash::BuildHasher;

/// The kinds of pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Kind {
    /// It has no cells.
    Empty,
    /// It never changes.
    StillLife,
    /// It comes back to the same cells.
    Oscillator,
    /// It comes back to the same shape, elsewhere.
    Spaceship,
    /// It turns into still lifes, oscillators and escaping spaceships, or into nothing.
    Settles,
    /// Its population rises by the same amount in each period, as that of a gun or a puffer does.
    /// [`Pattern::examine`] tells those apart.
    Growing,
    /// None of these was shown within the limit.
    #[default]
    Unknown,
}

/// What [`Pattern::identify`] found. A field is `None` or empty where it does not apply.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is.
    pub kind: Kind,
    /// The period of an object, of growth, or of what is left on a bounded grid.
    pub period: Option<u64>,
    /// How far an object moves in a period.
    pub displacement: Option<(i64, i64)>,
    /// An object's name in Catagolue, unless it is very large or on a bounded grid.
    pub apgcode: Option<String>,
    /// An object's usual name, in Conway's Life.
    pub name: Option<&'static str>,
    /// The first generation from which a pattern that settles is only what it leaves.
    pub lifespan: Option<u64>,
    /// Its population then.
    pub final_population: Option<u64>,
    /// What it leaves, by apgcode, escaping spaceships included.
    pub leaves: BTreeMap<String, u64>,
}

impl Identity {
    /// A spaceship's speed and direction, such as `c/4 diagonal`.
    pub fn speed(&self) -> Option<String> {
        let ((dx, dy), period) =
            (self.displacement.filter(|&moved| moved != (0, 0))?, self.period?);
        let (far, near) =
            (dx.unsigned_abs().max(dy.unsigned_abs()), dx.unsigned_abs().min(dy.unsigned_abs()));
        let common = num_integer::gcd(far, period);
        let part = |before: &str, number: u64| {
            if number == common { String::new() } else { format!("{before}{}", number / common) }
        };
        Some(match near {
            0 => format!("{}c{} orthogonal", part("", far), part("/", period)),
            _ if near == far => format!("{}c{} diagonal", part("", far), part("/", period)),
            _ => format!("({far},{near})c/{period} oblique"),
        })
    }
}

struct Study<'a> {
    start: &'a Pattern,
    budget: &'a Budget,
    universe: Universe,
    /// At each generation since the start.
    populations: Vec<i64>,
    origin: (i128, i128),
    /// The period of the population's growth, once that has been confirmed.
    span: Option<u64>,
}

/// A growing pattern at an even generation by which its growth is steady, and the period of that.
pub(super) type Growing = (Pattern, u64);

impl Pattern {
    /// Finds out what the pattern is, watching it for at most `limit` generations, and at most ten
    /// million. Generations in the answer count from the pattern's own.
    ///
    /// ```
    /// use quandary::Budget;
    /// use quandary::life::{Kind, Pattern};
    ///
    /// let glider = "bo$2bo$3o!".parse::<Pattern>()?.identify(100, &Budget::unlimited())?;
    /// assert_eq!((glider.kind, glider.period), (Kind::Spaceship, Some(4)));
    /// assert_eq!(glider.speed().as_deref(), Some("c/4 diagonal"));
    /// assert_eq!(glider.apgcode.as_deref(), Some("xq4_153"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn identify(&self, limit: u64, budget: &Budget) -> Result<Identity, Stop> {
        Ok(self.watch(limit, &budget.started())?.0)
    }

    pub(super) fn watch(
        &self,
        limit: u64,
        budget: &Budget,
    ) -> Result<(Identity, Option<Growing>), Stop> {
        let Some((first, origin)) = points(self, None) else { return Ok(Default::default()) };
        if first.is_empty() {
            return Ok((Identity { kind: Kind::Empty, ..Identity::default() }, None));
        }
        let (universe, populations) =
            (Universe::new(self.clone()).threads(1), vec![first.len() as i64]);
        let mut study = Study { start: self, budget, universe, populations, origin, span: None };
        let limit = limit.min(10_000_000) as usize;
        let identity = match self.world.topology.is_bounded() {
            [true, true] => study.on_closed_grid(first, limit)?,
            _ => study.on_open_grid(&first, limit)?,
        };
        let span = study.span.filter(|_| self.world.topology == Topology::PLANE);
        Ok((identity.unwrap_or_default(), span.map(|span| (study.universe.into_pattern(), span))))
    }
}

impl Study<'_> {
    fn step(&mut self) -> Result<usize, Stop> {
        self.universe.advance(&1.into(), self.budget)?;
        self.populations.push(self.universe.population().to_f64() as i64);
        Ok(self.populations.len() - 1)
    }

    fn cells(&mut self) -> Option<Vec<Point>> {
        Some(points(self.universe.pattern(), Some(self.origin))?.0)
    }

    /// The rules for the next generation and the one after.
    fn rules_at(&self, generation: usize) -> [Rule; 2] {
        let mut rules = self.start.world.rule.phases();
        rules.rotate_left((generation + usize::from(self.start.generation.0.bit(0))) % 2);
        rules
    }

    fn object(period: usize, (dx, dy): Point) -> Identity {
        let kind = if (dx, dy) != (0, 0) {
            Kind::Spaceship
        } else if period == 1 {
            Kind::StillLife
        } else {
            Kind::Oscillator
        };
        Identity {
            kind,
            period: Some(period as u64),
            displacement: Some((dx.into(), dy.into())),
            ..Identity::default()
        }
    }

    fn settled(&self, lifespan: usize) -> Identity {
        Identity {
            kind: Kind::Settles,
            lifespan: Some(lifespan as u64),
            final_population: Some(self.populations[lifespan] as u64),
            ..Identity::default()
        }
    }

    /// A closed grid has finitely many states, so the first to come round again tells all.
    fn on_closed_grid(
        &mut self,
        first: Vec<Point>,
        limit: usize,
    ) -> Result<Option<Identity>, Stop> {
        let (mut seen, mut cells, hashers) =
            (HashMap::new(), first, [std::hash::RandomState::new(), std::hash::RandomState::new()]);
        for generation in 0..=limit {
            let state = (&cells, (!cells.is_empty()).then(|| self.rules_at(generation)[0]));
            match seen.insert(hashers.each_ref().map(|hasher| hasher.hash_one(state)), generation) {
                Some(0) => return Ok(Some(Self::object(generation, (0, 0)))),
                Some(before) => {
                    return Ok(Some(Identity {
                        period: Some((generation - before) as u64),
                        ..self.settled(before)
                    }));
                }
                None => self.step()?,
            };
            let Some(next) = self.cells() else { break };
            cells = next;
        }
        Ok(None)
    }

    fn on_open_grid(&mut self, first: &[Point], limit: usize) -> Result<Option<Identity>, Stop> {
        // Chaos that has grown this much will not be understood within any sensible limit.
        let most_cells = 200_000 + 20 * first.len() as i64;
        let (mut next_look, is_plane) = (64, self.start.world.topology == Topology::PLANE);
        for _ in 0..limit {
            let generation = self.step()?;
            let population = self.populations[generation];
            if population == 0 {
                return Ok(Some(self.settled(generation)));
            } else if population == first.len() as i64
                && self.rules_at(generation) == self.rules_at(0)
                && let Some(cells) = self.cells()
            {
                let displacement = (cells[0].0 - first[0].0, cells[0].1 - first[0].1);
                if moved(first, displacement).eq(cells) {
                    return Ok(Some(self.named(Self::object(generation, displacement), first)?));
                }
            } else if population > most_cells {
                break;
            }
            let is_even = self.rules_at(generation) == self.start.world.rule.phases();
            if generation >= next_look.min(limit - 1) && is_even {
                next_look = generation + generation / 4;
                let changes: Vec<i64> =
                    self.populations.windows(2).map(|pair| pair[1] - pair[0]).collect();
                let period = tail_period(&changes).or_else(|| gaining_period(&self.populations));
                let Some(period) = period else { continue };
                let found = match population - self.populations[generation - period] {
                    0 if is_plane => self.ash(period)?,
                    rise @ 1.. => self.growth(period, rise as u64)?,
                    _ => None,
                };
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    fn named(&self, mut object: Identity, cells: &[Point]) -> Result<Identity, Stop> {
        const MOST_WORK: usize = 1_000_000;
        let (period, world) = (object.period.unwrap_or(1) as usize, self.start.world);
        if world.topology == Topology::PLANE && cells.len() * period <= MOST_WORK {
            object.apgcode = Orbit::find(cells, &self.rules_at(0), period, self.budget)?
                .map(|orbit| apgcode::encode(&orbit, &world.rule.symmetries()));
        }
        object.name =
            object.apgcode.as_deref().filter(|_| world.rule == Rule::LIFE).and_then(common_name);
        Ok(object)
    }

    fn growth(&mut self, period: usize, rise: u64) -> Result<Option<Identity>, Stop> {
        const PERIODS_AHEAD: u64 = 1 << 14;
        let mut future = Universe::new(self.universe.pattern().clone()).threads(1);
        let mut expected = future.population();
        // Each jump doubles the last, so growth that turns chaotic is noticed before it is slow to run.
        for periods in (0..PERIODS_AHEAD.ilog2()).map(|doubling| 1 << doubling) {
            future.advance(&Natural::from(periods * period as u64), self.budget)?;
            expected = &expected + &(periods * rise).into();
            if future.population() != expected {
                return Ok(None);
            }
        }
        self.span = Some(period as u64);
        Ok(Some(Identity {
            kind: Kind::Growing,
            period: Some(machinery::period(
                self.start,
                self.universe.pattern(),
                period as u64,
                self.budget,
            )?),
            ..Identity::default()
        }))
    }

    /// `period` is that of the population, which the objects' own periods can exceed.
    fn ash(&mut self, period: usize) -> Result<Option<Identity>, Stop> {
        let now = self.populations.len() - 1;
        let longest = (8 * period).max(64).min(now);
        let (mut separator, Some(cells)) = (Separator::new(self.start.world.rule), self.cells())
        else {
            return Ok(None);
        };
        let Some(ash) = separator.separate(&cells, longest, self.budget)? else {
            return Ok(None);
        };
        let as_ash = |generation: usize| cells_after(&ash, generation as i64 - now as i64);
        // The population settles no later than the cells do. From there, find where they first keep
        // to their orbits for longer than any period.
        let mut generation = (0..now - period)
            .rfind(|&at| self.populations[at] != self.populations[at + period])
            .map_or(0, |at| at + 1);
        let mut replay = Universe::new(self.start.clone()).threads(1);
        replay.advance(&(generation as u64).into(), self.budget)?;
        let (mut lifespan, proof) = (
            generation,
            ash.iter().map(|placed| placed.0.orbit.phases.len()).max().unwrap_or(1).max(period),
        );
        while generation <= lifespan + 2 * proof {
            if points(replay.pattern(), Some(self.origin))
                .is_none_or(|(cells, _)| cells != as_ash(generation))
            {
                lifespan = generation + 1;
            }
            if lifespan > now {
                return Ok(None);
            }
            replay.advance(&1.into(), self.budget)?;
            generation += 1;
        }
        // Objects that were there from the start and stay together are one object, whose period is yet to come.
        let common_period = common_period(&ash);
        if lifespan == 0
            && ash.iter().all(|placed| placed.0.orbit.displacement == (0, 0))
            && common_period < 1 << 32
        {
            return Ok(Some(Self::object(common_period as usize, (0, 0))));
        }
        let mut identity = self.settled(lifespan);
        ash.iter()
            .flat_map(|placed| &placed.0.apgcodes)
            .for_each(|code| *identity.leaves.entry(code.to_string()).or_default() += 1);
        Ok(Some(identity))
    }
}
