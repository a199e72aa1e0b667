//! More about a pattern than what it is: how much of it changes, what it is made of, and what it makes.

use super::ash::{Separator, common_period};
use super::identify::{Identity, Kind};
use super::object::{Point, extent, points};
use crate::life::{Pattern, Universe};
use crate::{Budget, Stop};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The kinds of [growing](Kind::Growing) pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Growth {
    /// It stays where it is, and sends out spaceships.
    Gun,
    /// It travels, and leaves still lifes or oscillators, perhaps with spaceships.
    Puffer,
    /// It travels, and leaves only spaceships.
    Rake,
}

/// What [`Pattern::examine`] found. A field is `None` or empty where it does not apply.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Anatomy {
    /// What it is.
    pub identity: Identity,
    /// The mean number of an object's cells that change in a generation.
    pub heat: Option<f64>,
    /// Of the cells that are ever alive in a still life or an oscillator, the share that are not always.
    pub volatility: Option<f64>,
    /// The objects that a pseudo-object is made of, by apgcode.
    pub parts: BTreeMap<String, u64>,
    /// How it grows, if that is by making separate objects.
    pub growth: Option<Growth>,
    /// Those objects, by apgcode.
    pub emits: BTreeMap<String, u64>,
    /// The generations in which it makes them: its period, or a multiple of that.
    pub emits_every: Option<u64>,
    /// How far a spaceship, a puffer or a rake goes in a period.
    pub travel: Option<(i64, i64)>,
}

impl Anatomy {
    /// What it is in a word or two, such as `still life` or `gun`.
    pub fn kind(&self) -> &'static str {
        match (self.identity.kind, self.growth) {
            (_, Some(Growth::Gun)) => "gun",
            (_, Some(Growth::Puffer)) => "puffer",
            (_, Some(Growth::Rake)) => "rake",
            (Kind::Empty, _) => "empty",
            (Kind::StillLife, _) => "still life",
            (Kind::Oscillator, _) => "oscillator",
            (Kind::Spaceship, _) => "spaceship",
            (Kind::Settles, _) => "settles",
            (Kind::Growing, _) => "growing",
            (Kind::Unknown, _) => "unknown",
        }
    }

    /// The speed and direction of whatever [travels](Self::travel), such as `c/2 orthogonal`.
    pub fn speed(&self) -> Option<String> {
        Identity { period: self.identity.period, displacement: self.travel, ..Identity::default() }
            .speed()
    }

    /// What is worth telling a person, each with its label: `("period", "30")`.
    pub fn facts(&self) -> Vec<(&'static str, String)> {
        let (identity, is_lively) = (&self.identity, self.identity.kind != Kind::StillLife);
        let whole = |number: Option<u64>| number.map(|number| number.to_string());
        let rounded = |number: Option<f64>| {
            number
                .filter(|_| is_lively)
                .map(|number| ((number * 100.0).round() / 100.0).to_string())
        };
        let facts = [
            ("name", identity.name.map(String::from)),
            ("period", whole(identity.period.filter(|_| is_lively))),
            ("displacement", self.travel.map(|moved| format!("{moved:?}"))),
            ("speed", self.speed()),
            ("apgcode", identity.apgcode.clone()),
            ("heat", rounded(self.heat)),
            ("volatility", rounded(self.volatility)),
            ("lifespan", whole(identity.lifespan)),
            ("final population", whole(identity.final_population)),
        ];
        facts.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }

    /// What it leaves, is made of and emits, where there is any: a label, and apgcodes with their counts, the
    /// commonest first.
    pub fn lists(&self) -> Vec<(String, Vec<(&str, u64)>)> {
        let emits = format!("emits every {} generations", self.emits_every.unwrap_or(0));
        let all = [
            ("leaves".into(), &self.identity.leaves),
            ("parts".into(), &self.parts),
            (emits, &self.emits),
        ];
        let lists = all.into_iter().filter(|list| !list.1.is_empty()).map(|(label, objects)| {
            let mut objects = Vec::from_iter(objects.iter().map(|(code, &count)| (&**code, count)));
            objects.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            (label, objects)
        });
        lists.collect()
    }
}

impl Pattern {
    /// [Identifies](Self::identify) the pattern, and then looks closer.
    ///
    /// ```
    /// use quandary::Budget;
    /// use quandary::life::Pattern;
    ///
    /// let blinkers = "3o4b3o!".parse::<Pattern>()?.examine(100, &Budget::unlimited())?;
    /// assert_eq!((blinkers.heat, blinkers.volatility), (Some(8.0), Some(0.8)));
    /// assert_eq!(blinkers.parts["xp2_7"], 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn examine(&self, limit: u64, budget: &Budget) -> Result<Anatomy, Stop> {
        let budget = &budget.started();
        let (identity, growing) = self.watch(limit, budget)?;
        let travel = identity.displacement.filter(|&moved| moved != (0, 0));
        let mut anatomy = Anatomy { identity, travel, ..Anatomy::default() };
        match (anatomy.identity.period, growing) {
            (Some(period), Some((later, span))) => {
                anatomy.study_growth(later, period, span, budget)?
            }
            (Some(period), None) if anatomy.identity.displacement.is_some() => {
                anatomy.measure_change(self, period, budget)?;
                anatomy.split(self, period, budget)?;
            }
            _ => {}
        }
        Ok(anatomy)
    }
}

/// What a growing pattern has at one time.
struct Stock {
    /// For each apgcode, how many there are and whether they move.
    objects: BTreeMap<String, (u64, bool)>,
    /// The cells that do not repeat on their own.
    machinery: Vec<Point>,
}

impl Anatomy {
    fn measure_change(
        &mut self,
        object: &Pattern,
        period: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        const MOST_WORK: f64 = 2e7;
        let found = points(object, None);
        let Some((mut cells, origin)) =
            found.filter(|it| (it.0.len() + 100) as f64 * period as f64 <= MOST_WORK)
        else {
            return Ok(());
        };
        let mut universe = Universe::new(object.clone()).threads(1);
        let (mut phases_alive, mut changes) = (FxHashMap::<Point, u64>::default(), 0);
        for _ in 0..period {
            cells.iter().for_each(|&cell| *phases_alive.entry(cell).or_default() += 1);
            universe.advance(&1.into(), budget)?;
            let Some((next, _)) = points(universe.pattern(), Some(origin)) else { return Ok(()) };
            let survivors = next.iter().filter(|cell| cells.binary_search(cell).is_ok()).count();
            changes += cells.len() + next.len() - 2 * survivors;
            cells = next;
        }
        let rotor = phases_alive.values().filter(|&&phases| phases < period).count();
        self.heat = Some(changes as f64 / period as f64);
        self.volatility = self.travel.is_none().then(|| rotor as f64 / phases_alive.len() as f64);
        Ok(())
    }

    fn split(&mut self, object: &Pattern, period: u64, budget: &Budget) -> Result<(), Stop> {
        // Only what is small enough for an apgcode is split, and that at an even generation.
        let mut universe = Universe::new(object.clone()).threads(1);
        universe.advance(&u64::from(object.generation.0.bit(0)).into(), budget)?;
        let cells = self.identity.apgcode.as_ref().and_then(|_| points(universe.pattern(), None));
        let Some((cells, _)) = cells else { return Ok(()) };
        let clusters =
            Separator::new(object.world.rule).separate(&cells, period as usize, budget)?;
        let clusters =
            clusters.filter(|clusters| common_period(clusters) == period).unwrap_or_default();
        let codes = Vec::from_iter(clusters.iter().flat_map(|placed| &placed.0.apgcodes));
        for code in codes.iter().filter(|_| codes.len() > 1) {
            *self.parts.entry(code.to_string()).or_default() += 1;
        }
        Ok(())
    }

    /// Takes stock of a pattern, from an even generation at which its population gains the same every `span`,
    /// and again when its machinery has come round. What it has gained is what it emits.
    fn study_growth(
        &mut self,
        later: Pattern,
        period: u64,
        span: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        /// In some phases a trail touches its machinery, or the machinery looks idle.
        const MOMENTS: u64 = 6;
        let [even, odd] = later.world.rule.phases();
        let tick = if even == odd { 1 } else { 2 };
        let mut separator = Separator::new(later.world.rule);
        let Some((_, origin)) = points(&later, None) else { return Ok(()) };
        let mut moment = Universe::new(later).threads(1);
        for attempt in 0..MOMENTS {
            // A puffer's debris can take several of its periods to repeat, with no sign in the population.
            let every = num_integer::lcm(num_integer::lcm(period, span), tick) << (attempt / 2);
            moment.advance(&(every + tick * (1 + period / 8 * 2)).into(), budget)?;
            let mut future = Universe::new(moment.pattern().clone()).threads(1);
            future.advance(&every.into(), budget)?;
            let mut stock = |pattern| Stock::take(pattern, origin, &mut separator, budget);
            let Some((before, after)) = stock(moment.pattern())?.zip(stock(future.pattern())?)
            else {
                break;
            };
            if self.compare(&before, after, period, every / period) {
                break;
            }
        }
        Ok(())
    }

    /// Says whether the later stock is the earlier with more objects, and if so notes them.
    fn compare(&mut self, before: &Stock, after: Stock, period: u64, periods: u64) -> bool {
        let had = |stock: &Stock, code: &str| stock.objects.get(code).map_or(0, |it| it.0);
        let has_lost = before.objects.iter().any(|(code, it)| had(&after, code) < it.0);
        if has_lost
            || before.machinery.is_empty()
            || before.machinery.len() != after.machinery.len()
        {
            return false;
        }
        let [from, to] = [before, &after].map(|stock| extent(stock.machinery.iter().copied()));
        let moved = [0, 1, 2, 3].map(|side| i64::from(to[side] - from[side]));
        let gains = after
            .objects
            .into_iter()
            .map(|(code, (count, moves))| (count - had(before, &code), moves, code));
        let gains = Vec::from_iter(gains.filter(|gain| gain.0 > 0));
        self.growth = Some(match gains.iter().all(|gain| gain.1) {
            true if moved == [0; 4] => Growth::Gun,
            true => Growth::Rake,
            false => Growth::Puffer,
        });
        // Engines that part company have no one speed.
        self.travel = (moved[..2] == moved[2..] && moved != [0; 4])
            .then(|| (moved[0] / periods as i64, moved[1] / periods as i64));
        let repeats = gains.iter().fold(periods, |common, gain| num_integer::gcd(common, gain.0));
        self.emits = gains.into_iter().map(|(count, _, code)| (code, count / repeats)).collect();
        self.emits_every = Some(period * periods / repeats);
        true
    }
}

impl Stock {
    /// `None` if the cells are too many to list.
    fn take(
        pattern: &Pattern,
        origin: (i128, i128),
        separator: &mut Separator,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        const LONGEST_PERIOD: usize = 30;
        let Some((cells, _)) = points(pattern, Some(origin)) else { return Ok(None) };
        let mut stock = Self { objects: BTreeMap::new(), machinery: Vec::new() };
        for (cells, cluster) in separator.judge(&cells, LONGEST_PERIOD, budget)? {
            let Some(cluster) = cluster else {
                stock.machinery.extend(cells);
                continue;
            };
            let moves = cluster.orbit.displacement != (0, 0);
            for code in &cluster.apgcodes {
                stock.objects.entry(code.to_string()).or_insert((0, moves)).0 += 1;
            }
        }
        Ok(Some(stock))
    }
}
