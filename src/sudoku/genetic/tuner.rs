//! Finding the best of some recipes, by successive halving.

use super::{Parameter, Preset, Recipe, RowCrossover};
use crate::evolve::{Selection, SettingsError};
use crate::sudoku::Grid;
use crate::{Budget, Stop, parallel};
use std::mem::discriminant;
use std::ops::Range;

const MOST_CANDIDATES: usize = 1000;
const FIRST_TRIALS: u64 = 4;

/// Finds the [`Recipe`] that solves some puzzles in the fewest evaluations, by successive halving.
///
/// In each round, every candidate that is left meets the same new trials, each a puzzle and a seed. The
/// worse half then goes, and the next round is twice as long. Cost is counted in evaluations and not in
/// seconds, so a seed repeats the whole of it.
///
/// ```
/// use quandary::sudoku::{Parameter, Recipe, Tuner};
///
/// let tuner = Tuner::new(Recipe::new()).vary([4, 8].map(Parameter::Population)).runs(5);
/// let tuned = tuner.tune(&["1... ..2. .3.. ...4".parse()?], |_| {})?;
/// assert_eq!((tuned.candidates, tuned.solved), (2, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuner {
    base: Recipe,
    /// A candidate takes one change from each list.
    choices: Vec<Vec<Recipe>>,
    evaluations: u64,
    runs: u64,
    seed: u64,
    threads: Option<usize>,
    budget: Budget,
}

/// What a [`Tuner`] found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Tuned {
    /// The best candidate.
    pub recipe: Recipe,
    /// How many candidates were tried.
    pub candidates: usize,
    /// How many fresh runs of the best were made.
    pub runs: u64,
    /// How many of those solved their puzzle.
    pub solved: u64,
    /// The mean of their evaluations, rounded down.
    pub mean_evaluations: u64,
}

/// Why a [`Tuner`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TuneError {
    /// There are no puzzles, or nothing to choose from.
    #[error("tuning needs at least one puzzle, and at least one value of whatever is varied")]
    Empty,
    /// There are too many combinations.
    #[error("at most {MOST_CANDIDATES} combinations can be raced")]
    TooMany,
    /// No combination can be run. This is what is wrong with the first.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// The givens of the puzzle with this number, from 1, clash.
    #[error("the givens of puzzle {0} clash")]
    Clash(usize),
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

#[derive(Clone, Copy, Default)]
struct Score {
    solved: u64,
    evaluations: u64,
    /// The evaluations, and for a failure the allowance again for each unit left invalid.
    cost: f64,
}

impl Tuner {
    /// A tuner of changes to `base`. Unless it is told what to [`vary`](Self::vary), it tries a few
    /// values of three parameters that suit the preset, or of those that `base` leaves open.
    pub fn new(base: Recipe) -> Self {
        let preset = base.preset();
        Self {
            base: base.with(Parameter::Preset(preset)),
            choices: Vec::new(),
            evaluations: if preset == Preset::Classic { 50_000 } else { 1_000_000 },
            runs: 40,
            seed: 0,
            threads: None,
            budget: Budget::unlimited(),
        }
    }

    /// Tries each of these changes, in every combination with those of other calls.
    pub fn vary(mut self, changes: impl IntoIterator<Item: Into<Recipe>>) -> Self {
        self.choices.push(changes.into_iter().take(MOST_CANDIDATES + 1).map(Into::into).collect());
        self
    }

    /// Gives up a run after this many evaluations: by default a million, or 50,000 for
    /// [`Preset::Classic`].
    pub fn evaluations(self, evaluations: u64) -> Self {
        Self { evaluations, ..self }
    }

    /// Measures the best on this many fresh runs, kept from 1 to a million; 40 by default.
    pub fn runs(self, runs: u64) -> Self {
        Self { runs: runs.clamp(1, 1_000_000), ..self }
    }

    /// The same seed gives the same result; it is 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses this many threads, and not all cores. The result stays the same.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Limits each call, by its time, its deadline and its cancel flag.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The combinations that will be tried, and those that will not because they cannot be run.
    ///
    /// # Errors
    /// If there are more than a thousand, or if none can be run.
    pub fn candidates(&self) -> Result<(Vec<Recipe>, Vec<Recipe>), TuneError> {
        let choices = if self.choices.is_empty() { &self.usual_choices() } else { &self.choices };
        let mut all = vec![self.base.clone()];
        for changes in choices {
            if all.len() * changes.len() > MOST_CANDIDATES {
                return Err(TuneError::TooMany);
            }
            let changed =
                |recipe: Recipe| changes.iter().map(move |change| recipe.clone().with_all(change));
            all = all.into_iter().flat_map(changed).collect();
        }
        let first = all.first().ok_or(TuneError::Empty)?.settings();
        let (fit, unfit): (Vec<_>, _) = all.into_iter().partition(|it| it.settings().is_ok());
        match first {
            Err(error) if fit.is_empty() => Err(error.into()),
            _ => Ok((fit, unfit)),
        }
    }

    fn usual_choices(&self) -> Vec<Vec<Recipe>> {
        use Selection::{Rank, Tournament};
        let usual: [&[Parameter]; 3] = match self.base.preset() {
            Preset::Classic => [
                &[700, 5000].map(Parameter::Population),
                &[10, 50, 100].map(Parameter::Drop),
                &[5, 30, 100].map(Parameter::Mutations),
            ],
            Preset::Plain => [
                &[100, 300, 1000].map(Parameter::Population),
                &[Tournament(2), Tournament(4), Rank].map(Parameter::Selection),
                &[10, 25, 100].map(Parameter::RestartAfter),
            ],
            Preset::Memetic => [
                &[4, 8, 32].map(Parameter::Population),
                &[RowCrossover::WholeRows, RowCrossover::Both].map(Parameter::Crossover),
                &[3, 10, 100].map(Parameter::RestartAfter),
            ],
        };
        let is_open = |values: &&[Parameter]| {
            self.base.parameters().all(|set| discriminant(set) != discriminant(&values[0]))
        };
        let recipes = |values: &[Parameter]| values.iter().cloned().map(Recipe::from).collect();
        usual.into_iter().filter(is_open).map(recipes).collect()
    }

    /// Finds the best candidate. After each run, `progress` is told how many candidates are left.
    ///
    /// # Errors
    /// Those of [`candidates`](Self::candidates); or if there are no puzzles, if the givens of one
    /// clash, or if the budget runs out.
    pub fn tune(
        &self,
        puzzles: &[Grid],
        progress: impl Fn(usize) + Sync,
    ) -> Result<Tuned, TuneError> {
        Self { budget: self.budget.started(), ..self.clone() }.halve(puzzles, &progress)
    }

    fn halve(
        &self,
        puzzles: &[Grid],
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Tuned, TuneError> {
        let mut left = Vec::from_iter(self.candidates()?.0.into_iter().map(|recipe| (recipe, 0.0)));
        let (candidates, mut trials) = (left.len(), 0..FIRST_TRIALS);
        let threads = self.threads.unwrap_or_else(parallel::cores);
        let total = |recipe: &Recipe, trials: Range<u64>, left: usize| {
            let trial = |trial| self.trial(recipe, puzzles, trial).inspect(|_| progress(left));
            let add = |a: Score, b: Score| Score {
                solved: a.solved + b.solved,
                evaluations: a.evaluations + b.evaluations,
                cost: a.cost + b.cost,
            };
            parallel::map(threads, trials, trial)
                .map(|all| all.into_iter().fold(Score::default(), add))
        };
        while let count @ 2.. = left.len() {
            for (recipe, cost) in &mut left {
                *cost += total(recipe, trials.clone(), count)?.cost;
            }
            left.sort_by(|a, b| a.1.total_cmp(&b.1));
            left.truncate(count.div_ceil(2));
            trials = trials.end..2 * trials.end + FIRST_TRIALS;
        }
        let (recipe, runs) = (left.swap_remove(0).0, self.runs);
        let Score { solved, evaluations, .. } =
            total(&recipe, trials.start..trials.start + runs, 1)?;
        Ok(Tuned { recipe, candidates, runs, solved, mean_evaluations: evaluations / runs })
    }

    fn trial(&self, recipe: &Recipe, puzzles: &[Grid], trial: u64) -> Result<Score, TuneError> {
        // A large prime stride visits every puzzle in turn, and does not dwell on the start of a sorted file.
        let index = (trial * 1_000_003).checked_rem(puzzles.len() as u64);
        let index = index.ok_or(TuneError::Empty)? as usize;
        let genes = recipe.genes(&puzzles[index]).ok_or(TuneError::Clash(index + 1))?;
        let settings = recipe.settings()?.seed(self.seed.wrapping_add(trial)).threads(1);
        let mut run = genes.evolution(settings)?;
        while !run.is_done() && run.evaluations().max(run.generation()) < self.evaluations {
            self.budget.check()?;
            run.step();
        }
        let invalid = 3 * puzzles[index].shape().size() - genes.valid_units(&run.best().genome);
        Ok(Score {
            solved: run.is_done().into(),
            evaluations: run.evaluations(),
            cost: run.evaluations() as f64 + self.evaluations as f64 * invalid as f64,
        })
    }
}
