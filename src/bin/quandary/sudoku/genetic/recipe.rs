//! The flags that make a [`Recipe`].

use crate::failure::Failure;
use clap::ValueEnum;
use quandary::evolve::SettingsError;
use quandary::sudoku::{Parameter, Preset, Recipe, RowCrossover};

#[derive(clap::Args)]
#[command(next_help_heading = "The algorithm", args_override_self = true, about = None, long_about = None)]
#[group(skip)]
pub struct Args {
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
    #[arg(long, value_name = "HOW", value_parser = |how: &str| Recipe::new().with_text("selection", how))]
    selection: Option<Recipe>,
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
    #[arg(long, value_name = "WHICH", value_parser = |which: &str| Recipe::new().with_text("generator", which))]
    generator: Option<Recipe>,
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

impl Args {
    pub fn recipe(&self) -> Recipe {
        let presets = [Preset::Classic, Preset::Plain, Preset::Memetic];
        let crossovers = [RowCrossover::WholeRows, RowCrossover::PartOfRow, RowCrossover::Both];
        let parameters = [
            self.preset.map(|name| Parameter::Preset(presets[name as usize])),
            self.population.map(Parameter::Population),
            self.drop.map(Parameter::Drop),
            self.mutations.map(Parameter::Mutations),
            self.elites.map(Parameter::Elites),
            self.crossover.map(|name| Parameter::Crossover(crossovers[name as usize])),
            self.crossover_rate.map(Parameter::CrossoverRate),
            self.mutation_rate.map(Parameter::MutationRate),
            self.disaster.map(Parameter::Disaster),
            self.disaster_at.map(Parameter::DisasterAt),
            self.disaster_after.map(Parameter::DisasterAfter),
            self.restart_after.map(Parameter::RestartAfter),
            self.islands.map(Parameter::Islands),
        ];
        let recipe = parameters.into_iter().flatten().fold(Recipe::new(), Recipe::with);
        self.selection.iter().chain(&self.generator).fold(recipe, Recipe::with_all)
    }
}

impl From<SettingsError> for Failure {
    fn from(error: SettingsError) -> Self {
        Self::Usage(error.to_string())
    }
}
