//! `quandary sudoku tune`.

use super::recipe;
use crate::context::Context;
use crate::failure::Failure;
use crate::sudoku::puzzles::{self, Puzzles};
use crate::{progress, report};
use quandary::sudoku::{Recipe, TuneError, Tuned, Tuner};
use serde_json::json;

/// Race settings of the genetic algorithm, and print the best as flags for `evolve`
///
/// The winner is then tried on fresh runs, and its success rate on those goes to standard error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku tune puzzles.txt --preset plain
  quandary sudoku tune puzzles.txt --preset classic --try drop=10,50,100 --try elites=0,1,5,10
  quandary sudoku evolve more.txt $(quandary sudoku tune puzzles.txt)")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// Race these values of a flag, in every combination with the others [default: to suit the preset]
    #[arg(long = "try", value_name = "FLAG=A,B,C")]
    tries: Vec<String>,
    /// Give up a run after this many evaluations [classic: 50000, others: 1000000]
    #[arg(long, value_name = "N")]
    evaluations: Option<u64>,
    /// The fresh runs that measure the winner
    #[arg(
        long,
        value_name = "N",
        default_value_t = 40,
        value_parser = clap::value_parser!(u64).range(1..=1_000_000),
    )]
    runs: u64,
    #[command(flatten)]
    recipe: recipe::Args,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let mut tuner = Tuner::new(args.recipe.recipe()).runs(args.runs);
    tuner = args.evaluations.into_iter().fold(tuner, Tuner::evaluations);
    for choices in &args.tries {
        tuner = tuner.vary(changes(choices)?);
    }
    let (_, unfit) = tuner.candidates()?;
    if let Some(first) = unfit.first() {
        let count = unfit.len();
        report::note(&format!("left out {count} settings that cannot be run, such as `{first}`"));
    }
    let puzzles = Puzzles::new(args.puzzles, &context.budget).all(100_000, "tuning")?;
    let tuner = tuner.seed(context.seed()).threads(context.threads).budget(context.budget.clone());
    progress::start("runs", None);
    let Tuned { recipe, candidates, runs, solved, mean_evaluations, .. } =
        tuner.tune(&puzzles, |left| {
            progress::advance(1);
            progress::say(format!("({left} settings in the race)"));
        })?;
    progress::clear();
    let rate = solved as f64 / runs as f64;
    let object = json!({
        "flags": recipe.to_string(),
        "success_rate": rate,
        "solved": solved,
        "runs": runs,
        "mean_evaluations": mean_evaluations,
        "raced": candidates,
    });
    context.print(object, recipe)?;
    report::note(&format!(
        "the best of {candidates} solved {solved} of {runs} fresh runs ({:.0}%), in a mean of \
         {mean_evaluations} evaluations",
        100.0 * rate
    ));
    Ok(())
}

/// A change for each value in `FLAG=A,B,C`.
fn changes(choices: &str) -> Result<Vec<Recipe>, Failure> {
    let pair = choices.trim_start_matches('-').split_once('=');
    let (flag, values) = pair.ok_or(Failure::Usage("expected `--try FLAG=A,B,C`".into()))?;
    let change = |value: &str| {
        let change = Recipe::new().with_text(flag.trim(), value.trim());
        change.map_err(|error| Failure::Usage(format!("cannot try `{flag}={value}`: {error}")))
    };
    values.split(',').map(change).collect()
}

impl From<TuneError> for Failure {
    fn from(error: TuneError) -> Self {
        match error {
            TuneError::Stopped(stop) => Self::Stopped(stop),
            _ => Self::Usage(error.to_string()),
        }
    }
}
