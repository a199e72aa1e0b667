//! The things that a [recipe](super::Recipe) can set, and their names and values as text.

use super::{Preset, RowCrossover};
use crate::ParseError;
use crate::evolve::{Lcg, Selection};
use std::fmt::Display;
use std::str::FromStr;

/// One thing that a [`Recipe`](super::Recipe) sets. Counts are for each island.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Parameter {
    /// The design that the other parameters change.
    Preset(Preset),
    /// The number of members.
    Population(usize),
    /// Replace only this many a generation, the unfit most likely.
    Drop(usize),
    /// With [`Drop`](Self::Drop): mutate this many others a generation.
    Mutations(usize),
    /// Keep this many of the best as they are.
    Elites(usize),
    /// How parents are picked.
    Selection(Selection),
    /// How they are crossed.
    Crossover(RowCrossover),
    /// The chance that a child has two parents.
    CrossoverRate(#[cfg_attr(feature = "serde", serde(with = "crate::stored::float"))] f64),
    /// The chance that a child is mutated.
    MutationRate(#[cfg_attr(feature = "serde", serde(with = "crate::stored::float"))] f64),
    /// How many of the best a disaster removes.
    Disaster(usize),
    /// Strike with a disaster at this generation.
    DisasterAt(u64),
    /// Strike whenever this many generations bring no new best.
    DisasterAfter(u64),
    /// Start afresh when this many generations bring no new best.
    RestartAfter(u64),
    /// Evolve this many populations, with migration between them.
    Islands(usize),
    /// Draw on this generator, or on the built-in one.
    Generator(Option<Lcg>),
}

/// In the order in which a recipe is written.
pub(super) const NAMES: [&str; 15] = [
    "preset",
    "population",
    "drop",
    "mutations",
    "elites",
    "selection",
    "crossover",
    "crossover-rate",
    "mutation-rate",
    "disaster",
    "disaster-at",
    "disaster-after",
    "restart-after",
    "islands",
    "generator",
];

const PRESETS: [(Preset, &str); 3] =
    [(Preset::Classic, "classic"), (Preset::Plain, "plain"), (Preset::Memetic, "memetic")];
const CROSSOVERS: [(RowCrossover, &str); 3] = [
    (RowCrossover::WholeRows, "rows"),
    (RowCrossover::PartOfRow, "part"),
    (RowCrossover::Both, "both"),
];

impl Parameter {
    /// Its name, and its value as text.
    pub(super) fn to_text(&self) -> (&'static str, String) {
        match self {
            Self::Preset(preset) => ("preset", name_of(*preset, PRESETS)),
            Self::Population(count) => ("population", count.to_string()),
            Self::Drop(count) => ("drop", count.to_string()),
            Self::Mutations(count) => ("mutations", count.to_string()),
            Self::Elites(count) => ("elites", count.to_string()),
            Self::Selection(Selection::Roulette) => ("selection", "roulette".into()),
            Self::Selection(Selection::Rank) => ("selection", "rank".into()),
            Self::Selection(Selection::Tournament(of)) => ("selection", format!("tournament:{of}")),
            Self::Crossover(crossover) => ("crossover", name_of(*crossover, CROSSOVERS)),
            Self::CrossoverRate(chance) => ("crossover-rate", chance.to_string()),
            Self::MutationRate(chance) => ("mutation-rate", chance.to_string()),
            Self::Disaster(count) => ("disaster", count.to_string()),
            Self::DisasterAt(generation) => ("disaster-at", generation.to_string()),
            Self::DisasterAfter(wait) => ("disaster-after", wait.to_string()),
            Self::RestartAfter(wait) => ("restart-after", wait.to_string()),
            Self::Islands(count) => ("islands", count.to_string()),
            Self::Generator(None) => ("generator", "splitmix".into()),
            Self::Generator(Some(lcg)) => {
                let [multiplier, increment, modulus] = lcg.constants();
                ("generator", format!("lcg:{multiplier},{increment},{modulus}"))
            }
        }
    }

    pub(super) fn from_text(name: &str, value: &str) -> Result<Self, ParseError> {
        let parameter = match name {
            "preset" => one_of(value, PRESETS).map(Self::Preset),
            "population" => number(value).map(Self::Population),
            "drop" => number(value).map(Self::Drop),
            "mutations" => number(value).map(Self::Mutations),
            "elites" => number(value).map(Self::Elites),
            "selection" => selection(value).map(Self::Selection),
            "crossover" => one_of(value, CROSSOVERS).map(Self::Crossover),
            "crossover-rate" => number(value).map(Self::CrossoverRate),
            "mutation-rate" => number(value).map(Self::MutationRate),
            "disaster" => number(value).map(Self::Disaster),
            "disaster-at" => number(value).map(Self::DisasterAt),
            "disaster-after" => number(value).map(Self::DisasterAfter),
            "restart-after" => number(value).map(Self::RestartAfter),
            "islands" => number(value).map(Self::Islands),
            "generator" => generator(value).map(Self::Generator),
            _ => Err(format!("there is no `--{name:.40}`; expected one of: {}", NAMES.join(", "))),
        };
        parameter.map_err(ParseError::new)
    }
}

fn name_of<T: PartialEq>(value: T, known: [(T, &str); 3]) -> String {
    known.iter().filter(|known| known.0 == value).map(|known| known.1).collect()
}

fn one_of<T: Copy>(text: &str, known: [(T, &str); 3]) -> Result<T, String> {
    let value = known.iter().find(|known| known.1 == text).map(|known| known.0);
    value.ok_or_else(|| format!("expected {}, {} or {}", known[0].1, known[1].1, known[2].1))
}

fn number<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn selection(text: &str) -> Result<Selection, String> {
    let size = text.strip_prefix("tournament:").and_then(|size| size.parse().ok());
    match (text, size) {
        ("roulette", _) => Ok(Selection::Roulette),
        ("rank", _) => Ok(Selection::Rank),
        ("tournament", _) => Ok(Selection::Tournament(3)),
        (_, Some(size)) => Ok(Selection::Tournament(size)),
        _ => Err("expected roulette, rank, or tournament:SIZE".into()),
    }
}

fn generator(text: &str) -> Result<Option<Lcg>, String> {
    let numbers: Option<Vec<u64>> = text
        .strip_prefix("lcg:")
        .and_then(|list| list.split([',', ':']).map(|number| number.parse().ok()).collect());
    match numbers.as_deref() {
        Some(&[multiplier, increment, modulus @ 1..=u64::MAX]) => {
            Ok(Lcg::new(multiplier, increment, modulus, 0))
        }
        _ if text == "splitmix" => Ok(None),
        _ => {
            Err("expected splitmix, or lcg:MULTIPLIER,INCREMENT,MODULUS such as lcg:171,71,100"
                .into())
        }
    }
}
