//! A preset and the flags that change it.

use crate::failure::Failure;
use clap::{Parser, ValueEnum};
use quandary::evolve::{
    Checkpoint, CheckpointError, Evolution, Lcg, Replacement, Selection, Settings,
};
use quandary::sudoku::{Chromosome, Grid, Preset, RowCrossover, RowGenes};

pub type Run = Evolution<RowGenes, Box<dyn Fn(&Chromosome) -> f64 + Sync>>;

#[derive(Parser, Clone, Default)]
#[command(
    next_help_heading = "The algorithm",
    no_binary_name = true,
    args_override_self = true,
    about = None,
    long_about = None,
)]
pub struct Recipe {
    /// The design that the other flags change [default: memetic]
    #[arg(long)]
    preset: Option<PresetName>,
    /// The members of each island [classic: 5000, plain: 300, memetic: 8]
    #[arg(long, value_name = "N")]
    population: Option<usize>,
    /// Replace only this many a generation, the unfit most likely [classic: 10]
    #[arg(long, value_name = "N")]
    drop: Option<usize>,
    /// With --drop: mutate this many others a generation [classic: 5]
    #[arg(long, value_name = "N")]
    mutations: Option<usize>,
    /// Keep this many of the best as they are [classic: 5, plain: 1, memetic: 0]
    #[arg(long, value_name = "N")]
    elites: Option<usize>,
    /// roulette, rank, or tournament:SIZE [classic: roulette, plain: 4, memetic: 2]
    #[arg(long, value_name = "HOW")]
    selection: Option<Typed<Selection>>,
    /// Exchange whole rows, part of a row, or both [default: rows]
    #[arg(long)]
    crossover: Option<CrossoverName>,
    /// The chance that a child has two parents [memetic: 0.9, others: 1]
    #[arg(long, value_name = "P")]
    crossover_rate: Option<f64>,
    /// The chance that a child is mutated [classic: 0, others: 1]
    #[arg(long, value_name = "P")]
    mutation_rate: Option<f64>,
    /// How many of the best a disaster removes [memetic: 2, others: 10]
    #[arg(long, value_name = "N")]
    disaster: Option<usize>,
    /// Strike with a disaster at this generation
    #[arg(long, value_name = "G")]
    disaster_at: Option<u64>,
    /// Strike whenever this many generations bring no new best
    #[arg(long, value_name = "G")]
    disaster_after: Option<u64>,
    /// Start afresh when this many generations bring no new best [plain: 25, memetic: 10]
    #[arg(long, value_name = "G")]
    restart_after: Option<u64>,
    /// Evolve this many populations, with migration between them
    #[arg(long, value_name = "N")]
    islands: Option<usize>,
    /// splitmix, or lcg:MULTIPLIER,INCREMENT,MODULUS [default: splitmix]
    #[arg(long, value_name = "WHICH")]
    generator: Option<Typed<Option<Lcg>>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PresetName {
    Classic,
    Plain,
    Memetic,
}

#[derive(Clone, Copy, ValueEnum)]
enum CrossoverName {
    Rows,
    Part,
    Both,
}

/// A value, and the text that gave it.
#[derive(Clone)]
struct Typed<T>(T, String);

impl std::str::FromStr for Typed<Selection> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let selection = match text {
            "roulette" => Some(Selection::Roulette),
            "rank" => Some(Selection::Rank),
            "tournament" => Some(Selection::Tournament(3)),
            _ => text
                .strip_prefix("tournament:")
                .and_then(|size| size.parse().ok())
                .map(Selection::Tournament),
        };
        Ok(Self(selection.ok_or("expected roulette, rank, or tournament:SIZE")?, text.into()))
    }
}

impl std::str::FromStr for Typed<Option<Lcg>> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.strip_prefix("lcg:").and_then(|list| {
            list.split([',', ':']).map(|number| number.parse().ok()).collect::<Option<Vec<u64>>>()
        });
        match numbers.as_deref() {
            Some(&[multiplier, increment, modulus @ 1..=u64::MAX]) => {
                Ok(Self(Lcg::new(multiplier, increment, modulus, 0), text.into()))
            }
            _ if text == "splitmix" => Ok(Self(None, text.into())),
            _ => {
                Err("expected splitmix, or lcg:MULTIPLIER,INCREMENT,MODULUS such as lcg:171,71,100")
            }
        }
    }
}

impl Recipe {
    const MOST_MEMBERS: usize = 1_000_000;

    /// The recipe that some flags give. Of a repeated flag, the last counts.
    pub fn from_flags(flags: &str) -> Result<Self, Failure> {
        let first_line = |error: clap::Error| {
            error.to_string().lines().next().unwrap_or_default().replace("error: ", "")
        };
        Self::try_parse_from(flags.split_whitespace())
            .map_err(|error| Failure::Usage(first_line(error)))
    }

    /// The flags that were given.
    pub fn flags(&self) -> String {
        fn name(value: impl ValueEnum) -> Option<String> {
            Some(value.to_possible_value()?.get_name().into())
        }
        fn text(value: Option<impl ToString>) -> Option<String> {
            value.as_ref().map(ToString::to_string)
        }
        let flags = [
            ("preset", self.preset.and_then(name)),
            ("population", text(self.population)),
            ("drop", text(self.drop)),
            ("mutations", text(self.mutations)),
            ("elites", text(self.elites)),
            ("selection", self.selection.clone().map(|typed| typed.1)),
            ("crossover", self.crossover.and_then(name)),
            ("crossover-rate", text(self.crossover_rate)),
            ("mutation-rate", text(self.mutation_rate)),
            ("disaster", text(self.disaster)),
            ("disaster-at", text(self.disaster_at)),
            ("disaster-after", text(self.disaster_after)),
            ("restart-after", text(self.restart_after)),
            ("islands", text(self.islands)),
            ("generator", self.generator.clone().map(|typed| typed.1)),
        ];
        Vec::from_iter(
            flags.into_iter().filter_map(|(flag, value)| Some(format!("--{flag} {}", value?))),
        )
        .join(" ")
    }

    pub fn preset(&self) -> Preset {
        self.preset.map_or(Preset::default(), |name| {
            [Preset::Classic, Preset::Plain, Preset::Memetic][name as usize]
        })
    }

    pub fn crossover(&self) -> RowCrossover {
        [RowCrossover::WholeRows, RowCrossover::PartOfRow, RowCrossover::Both]
            [self.crossover.map_or(0, |name| name as usize)]
    }

    /// The limit that leaves a hopeless 9×9 run about five seconds.
    pub fn generations(&self) -> u64 {
        match self.preset() {
            Preset::Memetic => 5000,
            _ => 100_000,
        }
    }

    /// The genes of a puzzle, unless its givens clash.
    pub fn genes(&self, puzzle: &Grid) -> Option<RowGenes> {
        Some(RowGenes::new(puzzle, self.preset())?.crossover(self.crossover()))
    }

    pub fn settings(&self) -> Result<Settings, Failure> {
        fn with<T>(
            settings: Settings,
            value: Option<T>,
            set: impl Fn(Settings, T) -> Settings,
        ) -> Settings {
            value.into_iter().fold(settings, set)
        }
        let usual = (self.preset() == Preset::Classic).then_some((10, 5));
        let replacement = match (
            self.drop.or(usual.map(|usual| usual.0)),
            self.mutations.or(usual.map(|usual| usual.1)),
        ) {
            (Some(dropped), mutations) => {
                Replacement::SteadyState { dropped, mutated: mutations.unwrap_or(0) }
            }
            (None, Some(_)) => {
                return Err(Failure::Usage(
                    "`--mutations` needs `--drop`; `--mutation-rate` is for children".into(),
                ));
            }
            (None, None) => Replacement::Generational,
        };
        let population = self.population.unwrap_or(0);
        if population.saturating_mul(self.islands.unwrap_or(1)) > Self::MOST_MEMBERS
            || self.islands > Some(200)
        {
            return Err(Failure::Usage(
                "there may be at most 200 islands, and a million members in all".into(),
            ));
        } else if self.disaster.is_some() && self.disaster_at.or(self.disaster_after).is_none() {
            return Err(Failure::Usage(
                "`--disaster` needs `--disaster-at` or `--disaster-after`, to say when".into(),
            ));
        }
        let removed =
            self.disaster.unwrap_or(if self.preset() == Preset::Memetic { 2 } else { 10 });
        let settings = with(
            self.preset().settings().replacement(replacement),
            self.population,
            Settings::population,
        );
        let settings = with(settings, self.elites, Settings::elites);
        let settings =
            with(settings, self.selection.as_ref().map(|typed| typed.0), Settings::selection);
        let settings = with(settings, self.crossover_rate, Settings::crossover_rate);
        let settings = with(settings, self.mutation_rate, Settings::mutation_rate);
        let settings = with(settings, self.disaster_at, |settings, generation| {
            settings.disaster_at(generation, removed)
        });
        let settings = with(settings, self.disaster_after, |settings, wait| {
            settings.disaster_when_stale(wait, removed)
        });
        let settings = with(settings, self.restart_after, Settings::restart_when_stale);
        let settings = with(settings, self.islands, Settings::islands);
        let settings =
            with(settings, self.generator.clone().and_then(|typed| typed.0), Settings::generator);
        settings.check().map_err(|error| Failure::Usage(error.to_string()))?;
        Ok(settings)
    }
}

/// A run of some genes, from the start or from a checkpoint.
pub fn start(
    genes: &RowGenes,
    settings: Settings,
    from: Option<&Checkpoint>,
) -> Result<Run, CheckpointError> {
    let (judge, settings) = (genes.clone(), settings.target(genes.perfect_fitness()));
    let fitness = Box::new(move |chromosome: &Chromosome| judge.fitness(chromosome));
    match from {
        Some(checkpoint) => Run::resume(genes.clone(), fitness, settings, checkpoint),
        None => Ok(Run::new(genes.clone(), fitness, settings)?),
    }
}

impl From<CheckpointError> for Failure {
    fn from(error: CheckpointError) -> Self {
        Self::Usage(error.to_string())
    }
}
