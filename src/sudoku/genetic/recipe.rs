//! A preset and the parameters that change it.

use super::parameter::{NAMES, Parameter};
use super::{Preset, RowCrossover, RowGenes};
use crate::ParseError;
use crate::evolve::{Checkpoint, CheckpointError, Replacement, Settings, SettingsError};
use crate::sudoku::Grid;
use std::fmt;
use std::str::FromStr;

/// A [`Preset`] and changes to it, none of which depend on the puzzle.
///
/// It is shown and parsed as the flags of `quandary sudoku evolve`, which is also how that command's
/// checkpoints store it.
///
/// ```
/// use quandary::Budget;
/// use quandary::sudoku::{Parameter, Preset, Recipe};
///
/// let recipe = Recipe::new().with(Parameter::Population(50)).with(Parameter::Preset(Preset::Plain));
/// assert_eq!(recipe.to_string(), "--preset plain --population 50");
/// let genes = recipe.genes(&"1... ..2. .3.. ...4".parse()?).expect("no givens clash");
/// let mut run = genes.evolution(recipe.settings()?.seed(1))?;
/// run.run_for(recipe.generations(), &Budget::unlimited())?;
/// assert_eq!(genes.grid(&run.best().genome).to_string(), "1243342143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Recipe {
    /// In the order of [`NAMES`], each with its value as it is written.
    given: [Option<(Parameter, String)>; NAMES.len()],
}

impl Recipe {
    /// The default preset, unchanged.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a parameter, in place of any value that it had.
    pub fn with(self, parameter: Parameter) -> Self {
        let (name, value) = parameter.to_text();
        self.set(name, parameter, value)
    }

    /// Sets a parameter from its flag's name and value, such as `selection` and `tournament:4`.
    ///
    /// # Errors
    /// If there is no such parameter, or no such value of it.
    pub fn with_text(self, name: &str, value: &str) -> Result<Self, ParseError> {
        Ok(match Parameter::from_text(name, value)? {
            // These have several spellings, and are shown in the one that was given.
            spelt @ (Parameter::Selection(_) | Parameter::Generator(_)) => {
                self.set(name, spelt, value.into())
            }
            other => self.with(other),
        })
    }

    /// Sets every parameter that `changes` sets.
    pub fn with_all(mut self, changes: &Self) -> Self {
        for (own, change) in self.given.iter_mut().zip(&changes.given) {
            *own = change.clone().or(own.take());
        }
        self
    }

    fn set(mut self, name: &str, parameter: Parameter, value: String) -> Self {
        if let Some(at) = NAMES.iter().position(|&known| known == name) {
            self.given[at] = Some((parameter, value));
        }
        self
    }

    /// The parameters that are set.
    pub fn parameters(&self) -> impl Iterator<Item = &Parameter> {
        self.given.iter().flatten().map(|(parameter, _)| parameter)
    }

    /// Its preset.
    pub fn preset(&self) -> Preset {
        self.parameters().fold(Preset::default(), |usual, parameter| match *parameter {
            Parameter::Preset(preset) => preset,
            _ => usual,
        })
    }

    fn crossover(&self) -> RowCrossover {
        self.parameters().fold(RowCrossover::WholeRows, |usual, parameter| match *parameter {
            Parameter::Crossover(crossover) => crossover,
            _ => usual,
        })
    }

    /// A limit that leaves a hopeless 9×9 run about five seconds.
    pub fn generations(&self) -> u64 {
        if self.preset() == Preset::Memetic { 5000 } else { 100_000 }
    }

    /// The genes of a puzzle, unless its givens clash.
    pub fn genes(&self, puzzle: &Grid) -> Option<RowGenes> {
        Some(RowGenes::new(puzzle, self.preset())?.crossover(self.crossover()))
    }

    /// The engine's settings, to be given a seed.
    ///
    /// # Errors
    /// If the parameters contradict each other, or ask for more than 200 islands or a million members.
    pub fn settings(&self) -> Result<Settings, SettingsError> {
        const MOST_MEMBERS: usize = 1_000_000;
        const MOST_ISLANDS: usize = 200;
        let preset = self.preset();
        let usual_removed = if preset == Preset::Memetic { 2 } else { 10 };
        let (mut dropped, mut mutated) = preset.steady_state().unzip();
        let (mut removed, mut is_struck, mut population, mut islands) = (None, false, 0, 1);
        for parameter in self.parameters() {
            match *parameter {
                Parameter::Drop(count) => dropped = Some(count),
                Parameter::Mutations(count) => mutated = Some(count),
                Parameter::Disaster(count) => removed = Some(count),
                Parameter::DisasterAt(_) | Parameter::DisasterAfter(_) => is_struck = true,
                Parameter::Population(count) => population = count,
                Parameter::Islands(count) => islands = count,
                _ => {}
            }
        }
        let refuse = |reason: &str| Err(SettingsError(reason.into()));
        if dropped.is_none() && mutated.is_some() {
            return refuse("`--mutations` needs `--drop`; `--mutation-rate` is for children");
        } else if population.saturating_mul(islands) > MOST_MEMBERS || islands > MOST_ISLANDS {
            return refuse("there may be at most 200 islands, and a million members in all");
        } else if removed.is_some() && !is_struck {
            return refuse("`--disaster` needs `--disaster-at` or `--disaster-after`, to say when");
        }
        let (removed, mutated) = (removed.unwrap_or(usual_removed), mutated.unwrap_or(0));
        let start = preset.settings().replacement(match dropped {
            Some(dropped) => Replacement::SteadyState { dropped, mutated },
            None => Replacement::Generational,
        });
        let settings = self.parameters().fold(start, |settings, parameter| match *parameter {
            Parameter::Population(count) => settings.population(count),
            Parameter::Elites(count) => settings.elites(count),
            Parameter::Selection(selection) => settings.selection(selection),
            Parameter::CrossoverRate(chance) => settings.crossover_rate(chance),
            Parameter::MutationRate(chance) => settings.mutation_rate(chance),
            Parameter::DisasterAt(generation) => settings.disaster_at(generation, removed),
            Parameter::DisasterAfter(wait) => settings.disaster_when_stale(wait, removed),
            Parameter::RestartAfter(wait) => settings.restart_when_stale(wait),
            Parameter::Islands(count) => settings.islands(count),
            Parameter::Generator(Some(ref lcg)) => settings.generator(lcg.clone()),
            _ => settings,
        });
        settings.check().map(|()| settings)
    }

    /// The label for a [checkpoint](crate::evolve::Evolution::checkpoint) of a run, from which
    /// [`resuming`](Self::resuming) and `quandary sudoku evolve --resume` can set it up again. It has
    /// three lines: the puzzle, the seed and the recipe.
    pub fn label(&self, puzzle: &Grid, seed: u64) -> String {
        format!("{}\n{seed}\n{self}", line(puzzle))
    }

    /// The recipe in a checkpoint's [label](Self::label) with this one's changes, and the seed.
    ///
    /// # Errors
    /// If the checkpoint is not for this puzzle, or if the changes would make other genes.
    pub fn resuming(
        &self,
        checkpoint: &Checkpoint,
        puzzle: &Grid,
    ) -> Result<(Self, u64), CheckpointError> {
        let read = || {
            let rest = checkpoint.label().strip_prefix(&line(puzzle))?.strip_prefix('\n')?;
            let (seed, recipe) = rest.split_once('\n')?;
            Some((recipe.parse::<Self>().ok()?, seed.parse().ok()?))
        };
        let (then, seed) = read().ok_or(CheckpointError::OtherProblem)?;
        let now = then.clone().with_all(self);
        let is_same = (then.preset(), then.crossover()) == (now.preset(), now.crossover());
        is_same.then_some((now, seed)).ok_or(CheckpointError::OtherSettings)
    }
}

fn line(puzzle: &Grid) -> String {
    let mut line = Vec::new();
    puzzle.write_line(&mut line);
    String::from_utf8(line).unwrap_or_default()
}

impl From<Parameter> for Recipe {
    fn from(parameter: Parameter) -> Self {
        Self::new().with(parameter)
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = |(name, given): (_, &Option<(_, String)>)| {
            given.as_ref().map(|(_, value)| format!("--{name} {value}"))
        };
        f.write_str(&Vec::from_iter(NAMES.iter().zip(&self.given).filter_map(flag)).join(" "))
    }
}

/// Of a repeated flag, the last counts.
impl FromStr for Recipe {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (mut recipe, mut words) = (Self::new(), text.split_whitespace());
        while let Some(word) = words.next() {
            let flag = word.strip_prefix("--");
            let pair =
                flag.and_then(|flag| flag.split_once('=').or_else(|| Some((flag, words.next()?))));
            let (name, value) = pair.ok_or_else(|| {
                ParseError::new(format!("expected a flag and its value, found `{word:.40}`"))
            })?;
            recipe = recipe.with_text(name, value)?;
        }
        Ok(recipe)
    }
}
