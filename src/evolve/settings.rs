//! Who breeds, who dies, and when a run is shaken up.

use super::{Generator, Random};
use std::fmt;
use std::sync::Arc;

/// How parents are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Selection {
    /// In proportion to fitness. Negative fitnesses are first raised until the lowest is 0. When
    /// minimising they are mirrored, so that the lowest gets the share of the highest.
    Roulette,
    /// The best of this many, picked at random.
    Tournament(usize),
    /// In proportion to rank, counting from the worst.
    Rank,
}

/// Who makes way for the children. The elites never do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Replacement {
    /// Everyone.
    Generational,
    /// A few.
    SteadyState {
        /// How many are dropped in a generation, by a roulette that favours the unfit.
        dropped: usize,
        /// How many of the others, picked at random, are mutated where they stand.
        mutated: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Disaster {
    pub(super) removed: usize,
    pub(super) generations: u64,
}

/// The settings of an [`Evolution`](super::Evolution). Counts are for each island.
#[derive(Clone)]
#[must_use]
pub struct Settings {
    pub(super) is_minimising: bool,
    pub(super) target: Option<f64>,
    pub(super) population: usize,
    pub(super) selection: Selection,
    pub(super) replacement: Replacement,
    pub(super) elites: usize,
    pub(super) crossover_rate: f64,
    pub(super) mutation_rate: f64,
    pub(super) disaster_at: Option<Disaster>,
    pub(super) disaster_when_stale: Option<Disaster>,
    pub(super) restart_when_stale: Option<u64>,
    pub(super) islands: usize,
    pub(super) migrants: usize,
    pub(super) migration_interval: u64,
    pub(super) seed: u64,
    pub(super) generator: Option<Arc<dyn Generator>>,
    pub(super) threads: usize,
}

/// Settings that cannot be run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(pub(crate) String);

impl Settings {
    const MOST_MEMBERS: usize = 10_000_000;
    const LARGEST_TOURNAMENT: usize = 10_000;

    /// The defaults, where a higher fitness is better. A fitness of NaN is always the worst.
    pub fn maximise() -> Self {
        Self {
            is_minimising: false,
            target: None,
            population: 200,
            selection: Selection::Tournament(3),
            replacement: Replacement::Generational,
            elites: 1,
            crossover_rate: 0.9,
            mutation_rate: 0.5,
            disaster_at: None,
            disaster_when_stale: None,
            restart_when_stale: None,
            islands: 1,
            migrants: 1,
            migration_interval: 25,
            seed: 0,
            generator: None,
            threads: 0,
        }
    }

    /// The defaults, where a lower fitness is better.
    pub fn minimise() -> Self {
        Self { is_minimising: true, ..Self::maximise() }
    }

    /// Ends the run as soon as a fitness is this good.
    pub fn target(self, fitness: f64) -> Self {
        Self { target: Some(fitness), ..self }
    }

    /// The number of members; 200 by default, and at most ten million over all the islands.
    pub fn population(self, population: usize) -> Self {
        Self { population, ..self }
    }

    /// Tournaments of three by default.
    pub fn selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Generational by default.
    pub fn replacement(self, replacement: Replacement) -> Self {
        Self { replacement, ..self }
    }

    /// How many of the best are kept as they are; 1 by default.
    pub fn elites(self, elites: usize) -> Self {
        Self { elites, ..self }
    }

    /// The chance that a child has two parents and not one; 0.9 by default.
    pub fn crossover_rate(self, crossover_rate: f64) -> Self {
        Self { crossover_rate, ..self }
    }

    /// The chance that a child is mutated; 0.5 by default.
    pub fn mutation_rate(self, mutation_rate: f64) -> Self {
        Self { mutation_rate, ..self }
    }

    /// At this generation, replaces the best few, elites too, with random newcomers.
    pub fn disaster_at(self, generation: u64, removed: usize) -> Self {
        Self { disaster_at: Some(Disaster { removed, generations: generation }), ..self }
    }

    /// The same, each time that this many generations pass with no new best.
    pub fn disaster_when_stale(self, generations: u64, removed: usize) -> Self {
        Self { disaster_when_stale: Some(Disaster { removed, generations }), ..self }
    }

    /// Starts an island afresh when this many generations pass with no new best on it.
    pub fn restart_when_stale(self, generations: u64) -> Self {
        Self { restart_when_stale: Some(generations), ..self }
    }

    /// Evolves this many populations, in a ring.
    pub fn islands(self, islands: usize) -> Self {
        Self { islands, ..self }
    }

    /// Once in `interval` generations, copies of each island's best replace the next one's worst; by
    /// default one in every 25.
    pub fn migration(self, interval: u64, migrants: usize) -> Self {
        Self { migration_interval: interval, migrants, ..self }
    }

    /// The same seed gives the same run; it is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Draws all randomness from generators like this one.
    pub fn generator(self, generator: impl Generator) -> Self {
        Self { generator: Some(Arc::new(generator)), ..self }
    }

    /// Uses at most this many threads, and not all cores. The run stays the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// A fitness as a number that is higher when it is better, and is never NaN.
    #[inline]
    pub(super) fn merit(&self, fitness: f64) -> f64 {
        let merit = if self.is_minimising { -fitness } else { fitness };
        if merit.is_nan() { f64::NEG_INFINITY } else { merit.max(f64::MIN) + 0.0 }
    }

    #[inline]
    pub(super) fn is_reached_by(&self, fitness: f64) -> bool {
        self.target.is_some_and(|target| self.merit(fitness) >= self.merit(target))
    }

    #[inline]
    pub(super) fn random(&self, seed: u64, number: u64) -> Random {
        Random::stream(self.generator.as_deref(), seed, number)
    }

    /// Looks for contradictions, as [`Evolution::new`](super::Evolution::new) will.
    ///
    /// # Errors
    /// The first that it finds, such as more elites than members.
    pub fn check(&self) -> Result<(), SettingsError> {
        let Self { population, elites, .. } = *self;
        let require =
            |holds: bool, message: String| holds.then_some(()).ok_or(SettingsError(message));
        let members = population.saturating_mul(self.islands);
        require(
            (1..=Self::MOST_MEMBERS).contains(&members),
            format!(
                "the population, over all the islands, must be from 1 to {}",
                Self::MOST_MEMBERS
            ),
        )?;
        require(
            elites < population,
            format!("{elites} elites leave no room for children in a population of {population}"),
        )?;
        if let Replacement::SteadyState { dropped, mutated } = self.replacement {
            let fits = dropped.saturating_add(mutated) <= population - elites;
            require(
                fits,
                format!(
                    "{dropped} dropped, {mutated} mutated and {elites} elites outnumber a \
                     population of {population}"
                ),
            )?;
        }
        if let Selection::Tournament(size) = self.selection {
            require(
                (1..=Self::LARGEST_TOURNAMENT).contains(&size),
                format!("a tournament must be of 1 to {}", Self::LARGEST_TOURNAMENT),
            )?;
        }
        let disasters = [self.disaster_at, self.disaster_when_stale].into_iter().flatten();
        for Disaster { removed, .. } in disasters.clone() {
            require(
                removed <= population,
                format!("a disaster cannot remove {removed} from a population of {population}"),
            )?;
        }
        let mut waits = disasters
            .map(|disaster| disaster.generations)
            .chain(self.restart_when_stale)
            .chain([self.migration_interval]);
        require(
            waits.all(|wait| wait > 0),
            "a disaster, restart or migration needs at least 1 generation".into(),
        )?;
        let has_room = self.islands == 1 || self.migrants <= population - elites;
        require(
            has_room,
            format!(
                "{} migrants and {elites} elites outnumber a population of {population}",
                self.migrants
            ),
        )?;
        let are_chances =
            [self.crossover_rate, self.mutation_rate].iter().all(|rate| (0.0..=1.0).contains(rate));
        require(are_chances, "the crossover and mutation rates must be from 0 to 1".into())?;
        require(!self.target.is_some_and(f64::is_nan), "the target is NaN".into())
    }

    /// Everything that shapes a run. Checkpoints hold these words, so their order is fixed, and a new
    /// setting may add to them only when it is used.
    pub(super) fn fingerprint(&self) -> Vec<u64> {
        let selection = match self.selection {
            Selection::Roulette => [0, 0],
            Selection::Tournament(size) => [1, size],
            Selection::Rank => [2, 0],
        };
        let replacement = match self.replacement {
            Replacement::Generational => [0, 0, 0],
            Replacement::SteadyState { dropped, mutated } => [1, dropped, mutated],
        };
        let counts =
            [self.is_minimising.into(), self.population, self.elites, self.islands, self.migrants];
        let disasters = [self.disaster_at, self.disaster_when_stale]
            .map(|disaster| disaster.map_or([0; 2], |it| [it.generations, it.removed as u64]));
        let mut random = self.random(self.seed, 0);
        let mut words: Vec<u64> = [&counts[..], &selection, &replacement]
            .concat()
            .iter()
            .map(|&count| count as u64)
            .collect();
        words.extend(disasters.as_flattened());
        words.extend([self.crossover_rate, self.mutation_rate].map(f64::to_bits));
        words.extend([
            self.restart_when_stale.unwrap_or(0),
            self.migration_interval,
            self.seed,
            random.coins(),
            random.coins(),
        ]);
        words
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("population", &self.population)
            .field("selection", &self.selection)
            .field("replacement", &self.replacement)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
