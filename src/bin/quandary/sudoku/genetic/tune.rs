//! `quandary sudoku tune`: a race between recipes, by successive halving.
//!
//! In each round, every recipe still in the race meets the same new trials, each a puzzle and a seed. The
//! worse half then goes, and the next round is twice as long. Cost is counted in evaluations and not in
//! seconds, so a seed repeats the whole race.

use super::recipe::{self, Recipe};
use crate::context::Context;
use crate::failure::Failure;
use crate::sudoku::puzzles::{self, Puzzles};
use crate::{pipeline, progress, report};
use quandary::sudoku::{Grid, Preset};
use serde_json::json;
use std::ops::Range;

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
    recipe: Recipe,
}

const MOST_RECIPES: usize = 1000;
const FIRST_TRIALS: u64 = 4;

#[derive(Clone, Copy, Default)]
struct Score {
    solved: u64,
    evaluations: u64,
    /// The evaluations, and for a failure the allowance again for each unit left invalid.
    cost: f64,
}

struct Track<'a> {
    puzzles: Vec<Grid>,
    allowance: u64,
    seed: u64,
    context: &'a Context,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let mut field: Vec<(Recipe, f64)> =
        entrants(&args)?.into_iter().map(|recipe| (recipe, 0.0)).collect();
    let puzzles = Puzzles::new(args.puzzles, &context.budget).all(100_000, "tuning")?;
    let allowance = args.evaluations.unwrap_or(if args.recipe.preset() == Preset::Classic {
        50_000
    } else {
        1_000_000
    });
    let (track, entered, mut trials) =
        (Track { puzzles, allowance, seed: context.seed(), context }, field.len(), 0..FIRST_TRIALS);
    progress::start("runs", None);
    while field.len() > 1 {
        progress::say(format!("({} settings in the race)", field.len()));
        for (recipe, cost) in &mut field {
            *cost += track.score(recipe, trials.clone())?.cost;
        }
        field.sort_by(|a, b| a.1.total_cmp(&b.1));
        field.truncate(field.len().div_ceil(2));
        trials = trials.end..2 * trials.end + FIRST_TRIALS;
    }
    let (flags, fresh) =
        (field[0].0.flags(), track.score(&field[0].0, trials.start..trials.start + args.runs)?);
    let (rate, mean) = (fresh.solved as f64 / args.runs as f64, fresh.evaluations / args.runs);
    progress::clear();
    context.print(
        json!({
            "flags": flags,
            "success_rate": rate,
            "solved": fresh.solved,
            "runs": args.runs,
            "mean_evaluations": mean,
            "raced": entered,
        }),
        &flags,
    )?;
    std::io::Write::flush(&mut context.out)?;
    report::note(&format!(
        "the best of {entered} solved {} of {} fresh runs ({:.0}%), in a mean of {mean} evaluations",
        fresh.solved,
        args.runs,
        100.0 * rate
    ));
    Ok(())
}

/// Every combination of the values to try, leaving out those that cannot be run.
fn entrants(args: &Args) -> Result<Vec<Recipe>, Failure> {
    let (preset, given) = (args.recipe.preset(), args.recipe.flags() + " ");
    let usual = match preset {
        Preset::Classic => ["population=700,5000", "drop=10,50,100", "mutations=5,30,100"],
        Preset::Plain => [
            "population=100,300,1000",
            "selection=tournament:2,tournament:4,rank",
            "restart-after=10,25,100",
        ],
        _ => ["population=4,8,32", "crossover=rows,both", "restart-after=3,10,100"],
    };
    let is_open = |choices: &&str| {
        choices.split('=').take(1).all(|flag| !given.contains(&format!("--{flag} ")))
    };
    let tries: Vec<&str> = if args.tries.is_empty() {
        usual.into_iter().filter(is_open).collect()
    } else {
        args.tries.iter().map(String::as_str).collect()
    };
    let mut all = vec![format!("--preset {} {given}", format!("{preset:?}").to_lowercase())];
    for choices in tries {
        let (flag, values) = choices
            .trim_start_matches('-')
            .split_once('=')
            .ok_or(Failure::Usage("expected `--try FLAG=A,B,C`".into()))?;
        all = all
            .iter()
            .flat_map(|flags| {
                values.split(',').map(move |value| format!("{flags} --{flag} {value}"))
            })
            .take(MOST_RECIPES + 1)
            .collect();
        if all.len() > MOST_RECIPES {
            return Err(Failure::Usage(format!(
                "at most {MOST_RECIPES} combinations can be raced"
            )));
        }
    }
    let mut recipes =
        all.iter().map(|flags| Recipe::from_flags(flags)).collect::<Result<Vec<_>, _>>()?;
    let unfit: Vec<Recipe> = recipes.extract_if(.., |recipe| recipe.settings().is_err()).collect();
    if recipes.is_empty() {
        drop(unfit[0].settings()?);
    } else if let Some(first) = unfit.first() {
        report::note(&format!(
            "left out {} settings that cannot be run, such as `{}`",
            unfit.len(),
            first.flags()
        ));
    }
    Ok(recipes)
}

impl Track<'_> {
    fn score(&self, recipe: &Recipe, trials: Range<u64>) -> Result<Score, Failure> {
        let scores =
            pipeline::map(self.context.threads, trials, |trial| self.trial(recipe, trial))?;
        let add = |a: Score, b: Score| Score {
            solved: a.solved + b.solved,
            evaluations: a.evaluations + b.evaluations,
            cost: a.cost + b.cost,
        };
        Ok(scores.into_iter().fold(Score::default(), add))
    }

    fn trial(&self, recipe: &Recipe, trial: u64) -> Result<Score, Failure> {
        // A large prime stride visits every puzzle in turn, and does not dwell on the start of a sorted file.
        let index = (trial * 1_000_003 % self.puzzles.len() as u64) as usize;
        let puzzle = &self.puzzles[index];
        let genes = recipe
            .genes(puzzle)
            .ok_or_else(|| Failure::Usage(format!("the givens of puzzle {} clash", index + 1)))?;
        let mut run = recipe::start(
            &genes,
            recipe.settings()?.seed(self.seed.wrapping_add(trial)).threads(1),
            None,
        )?;
        while !run.is_done()
            && run.evaluations() < self.allowance
            && run.generation() < self.allowance
        {
            self.context.budget.check()?;
            run.step();
        }
        progress::advance(1);
        let invalid = 3 * puzzle.shape().size() - genes.valid_units(&run.best().genome);
        Ok(Score {
            solved: run.is_done().into(),
            evaluations: run.evaluations(),
            cost: run.evaluations() as f64 + self.allowance as f64 * invalid as f64,
        })
    }
}
