//! A run, a generation at a time.

use super::island::{Island, Member, Origin, Plan};
use super::offspring::{Offspring, Slot};
use super::{Genes, Random, Settings, SettingsError};
use crate::opaque::opaque;
use crate::split_mix::SplitMix;
use crate::{Budget, Stop};

/// Populations of some [`Genes`], evolving under a fitness function and some [`Settings`].
pub struct Evolution<G: Genes, F> {
    pub(super) genes: G,
    pub(super) fitness: F,
    pub(super) settings: Settings,
    pub(super) state: State<G::Genome>,
    offspring: Offspring<G::Genome>,
    plan: Plan,
}

opaque!([G: Genes, F] Evolution<G, F>);

/// All that a checkpoint must keep.
pub(super) struct State<Genome> {
    pub(super) generation: u64,
    pub(super) evaluations: u64,
    pub(super) best: Member<Genome>,
    pub(super) islands: Vec<Island<Genome>>,
}

/// How the living members stand. Those whose fitness is NaN are left out of the figures.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Report {
    /// The best fitness.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::float"))]
    pub best: f64,
    /// The mean fitness.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::float"))]
    pub mean: f64,
    /// The worst fitness.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::float"))]
    pub worst: f64,
    /// The mean [distance](Genes::distance) within a sample of pairs: 0 once all are alike.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::float"))]
    pub diversity: f64,
}

/// Why a run cannot [start from](Evolution::starting_from) some members.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// There are more than this many, which is the population of all the islands.
    #[error("there are more first members than the population of {0}")]
    TooMany(usize),
    /// The one at this index is not a genome that the genes [could make](Genes::could_make).
    #[error("the first member at index {0} is not a genome of these genes")]
    Misfit(usize),
    /// The settings cannot be run at all.
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

impl<G: Genes, F: Fn(&G::Genome) -> f64 + Sync> Evolution<G, F> {
    /// Makes and scores generation 0.
    ///
    /// # Errors
    /// If the settings contradict each other.
    pub fn new(genes: G, fitness: F, settings: Settings) -> Result<Self, SettingsError> {
        settings.check()?;
        Ok(Self::begin(genes, fitness, settings, &[]))
    }

    /// The same, with some or all of generation 0 given and the rest random. The given members are dealt
    /// to the islands in turn, and are [improved](Genes::improve) and scored like any other. A restart
    /// does not bring them back, and [`resume`](Self::resume) does not need them.
    ///
    /// ```
    /// use quandary::evolve::{Evolution, Permutations, Settings};
    ///
    /// let misplaced = |order: &Vec<usize>| (0..50).filter(|&at| order[at] != at).count() as f64;
    /// let guess = Vec::from_iter([1, 0].into_iter().chain(2..50));
    /// let run = Evolution::starting_from(Permutations::new(50), misplaced, Settings::minimise(), [guess])?;
    /// assert_eq!(run.best().fitness, 2.0);
    /// # Ok::<(), quandary::evolve::StartError>(())
    /// ```
    ///
    /// # Errors
    /// If the settings contradict each other, or the members are too many, or one does not fit the genes.
    pub fn starting_from(
        genes: G,
        fitness: F,
        settings: Settings,
        members: impl IntoIterator<Item = G::Genome>,
    ) -> Result<Self, StartError> {
        settings.check()?;
        let room = settings.population * settings.islands;
        let given = Vec::from_iter(members.into_iter().take(room + 1));
        if given.len() > room {
            return Err(StartError::TooMany(room));
        }
        match given.iter().position(|genome| !genes.could_make(genome)) {
            Some(index) => Err(StartError::Misfit(index)),
            None => Ok(Self::begin(genes, fitness, settings, &given)),
        }
    }

    fn begin(genes: G, fitness: F, settings: Settings, given: &[G::Genome]) -> Self {
        let mut offspring = Offspring::new(settings.threads);
        let slots = offspring.fill(settings.population * settings.islands, |number, slot| {
            let random = &mut settings.random(settings.seed, number as u64);
            let (island, place) = (number / settings.population, number % settings.population);
            let dealt = given.get(place * settings.islands + island).cloned();
            let genome = dealt.unwrap_or_else(|| genes.random(random));
            let member = slot.member.insert(Member { genome, fitness: 0.0 });
            slot.evaluations = evaluate(&genes, &fitness, member, random);
            settings.is_reached_by(member.fitness)
        });
        let evaluations = slots.iter().map(|slot| slot.evaluations).sum();
        let populate = |slots: &mut [Slot<_>]| {
            Island::new(slots.iter_mut().filter_map(|slot| slot.member.take()).collect(), &settings)
        };
        let mut islands: Vec<_> = slots.chunks_mut(settings.population).map(populate).collect();
        islands.iter_mut().for_each(Island::age);
        let mut best = islands[0].members[0].clone();
        islands
            .iter()
            .flat_map(|island| &island.members)
            .for_each(|member| keep_better(&mut best, member, &settings));
        Self {
            offspring,
            ..Self::at(
                State { generation: 0, evaluations, best, islands },
                genes,
                fitness,
                settings,
            )
        }
    }

    pub(super) fn at(state: State<G::Genome>, genes: G, fitness: F, settings: Settings) -> Self {
        Self {
            offspring: Offspring::new(settings.threads),
            genes,
            fitness,
            settings,
            state,
            plan: Plan::new(),
        }
    }

    /// Steps until the target is reached. A budget's nodes are generations, and it is looked at only
    /// between them.
    ///
    /// # Errors
    /// If the budget runs out first, as it must when there is no target. The run can then go on.
    pub fn run(&mut self, budget: &Budget) -> Result<(), Stop> {
        self.run_for(u64::MAX, budget)
    }

    /// Makes this many more generations, or fewer if the target is reached. Unlike a node budget in
    /// [`run`](Self::run), coming to the last of them is no error.
    ///
    /// # Errors
    /// If the budget runs out first. The run can then go on.
    pub fn run_for(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        let (mut meter, last) = (budget.meter(), self.generation().saturating_add(generations));
        let bytes =
            2 * self.settings.population * self.settings.islands * size_of::<Member<G::Genome>>();
        while !self.is_done() && self.generation() < last {
            meter.spend(|| bytes)?;
            self.step();
        }
        Ok(())
    }

    /// Makes the next generation, unless the target has been reached.
    pub fn step(&mut self) {
        if self.is_done() {
            return;
        }
        self.state.generation = self.state.generation.saturating_add(1);
        let mut seeds = SplitMix::stream(!self.settings.seed, self.state.generation);
        for island in 0..self.state.islands.len() {
            if !self.is_done() {
                self.breed(island, seeds.next());
            }
        }
        if self.state.islands.len() > 1
            && self.state.generation.is_multiple_of(self.settings.migration_interval)
        {
            self.migrate();
        }
    }

    fn breed(&mut self, island: usize, seed: u64) {
        let Self { genes, fitness, settings, state, offspring, plan } = self;
        let island = &mut state.islands[island];
        island.plan(state.generation, settings, &mut settings.random(seed, u64::MAX), plan);
        let (genes, fitness, settings) = (&*genes, &*fitness, &*settings);
        let slots = offspring.fill(plan.len(), |number, slot| {
            let ((place, origin), random) =
                (plan[number], &mut settings.random(seed, number as u64));
            let member = slot.member.get_or_insert_with(|| island.members[place].clone());
            let genome = &mut member.genome;
            match origin {
                Origin::Newcomer => *genome = genes.random(random),
                Origin::Mutant => genome.clone_from(&island.members[place].genome),
                Origin::Child => genome.clone_from(island.parent(settings.selection, random)),
            }
            if origin == Origin::Child && random.chance(settings.crossover_rate) {
                genes.cross(genome, island.parent(settings.selection, random), random);
            }
            if origin == Origin::Mutant
                || origin == Origin::Child && random.chance(settings.mutation_rate)
            {
                genes.mutate(genome, random);
            }
            slot.evaluations = evaluate(genes, fitness, member, random);
            settings.is_reached_by(member.fitness)
        });
        for (slot, &(place, _)) in slots.iter_mut().zip(&*plan) {
            state.evaluations = state.evaluations.saturating_add(slot.evaluations);
            if let Some(member) = &mut slot.member {
                keep_better(&mut state.best, member, settings);
                island.admit(place, member, settings);
            }
        }
        island.age();
    }

    fn migrate(&mut self) {
        let (islands, migrants) = (&mut self.state.islands, self.settings.migrants);
        let leaving = |island: &Island<G::Genome>| {
            Vec::from_iter(
                island
                    .extremes(migrants, true)
                    .into_iter()
                    .map(|place| island.members[place].clone()),
            )
        };
        let mut groups: Vec<_> = islands.iter().map(leaving).collect();
        groups.rotate_right(1);
        for (island, group) in islands.iter_mut().zip(groups) {
            for (place, mut migrant) in island.extremes(migrants, false).into_iter().zip(group) {
                island.admit(place, &mut migrant, &self.settings);
            }
        }
    }

    /// Whether the target has been reached.
    pub fn is_done(&self) -> bool {
        self.settings.is_reached_by(self.state.best.fitness)
    }

    /// The best member that there has ever been, even if it has since died.
    pub fn best(&self) -> &Member<G::Genome> {
        &self.state.best
    }

    /// The living members, island by island.
    pub fn members(&self) -> impl Iterator<Item = &Member<G::Genome>> + Clone {
        self.state.islands.iter().flat_map(|island| &island.members)
    }

    /// The number of steps since the very start.
    pub fn generation(&self) -> u64 {
        self.state.generation
    }

    /// The genomes scored so far, by the fitness function or by local search.
    pub fn evaluations(&self) -> u64 {
        self.state.evaluations
    }

    /// Measures the living members.
    pub fn report(&self) -> Report {
        const PAIRS: usize = 64;
        let scores =
            self.members().map(|member| member.fitness).filter(|fitness| !fitness.is_nan());
        let (low, high) = scores.clone().fold((f64::NAN, f64::NAN), |(low, high), fitness| {
            (low.min(fitness), high.max(fitness))
        });
        let (best, worst) = if self.settings.is_minimising { (low, high) } else { (high, low) };
        let half = self.members().count() / 2;
        let pairs = self
            .members()
            .zip(self.members().skip(half))
            .take(half)
            .step_by(half.div_ceil(PAIRS).max(1));
        let distances: Vec<f64> =
            pairs.map(|(a, b)| self.genes.distance(&a.genome, &b.genome)).collect();
        Report {
            best,
            mean: scores.clone().sum::<f64>() / scores.count() as f64,
            worst,
            diversity: distances.iter().fold(0.0, |sum, distance| sum + distance)
                / distances.len().max(1) as f64,
        }
    }
}

/// Improves and scores a new member, and returns the evaluations that it took.
#[inline]
fn evaluate<G: Genes>(
    genes: &G,
    fitness: impl Fn(&G::Genome) -> f64,
    member: &mut Member<G::Genome>,
    random: &mut Random,
) -> u64 {
    let evaluations = genes.improve(&mut member.genome, random);
    member.fitness = fitness(&member.genome);
    evaluations + 1
}

#[inline]
fn keep_better<Genome: Clone>(
    best: &mut Member<Genome>,
    rival: &Member<Genome>,
    settings: &Settings,
) {
    if settings.merit(rival.fitness) > settings.merit(best.fitness) {
        best.clone_from(rival);
    }
}
