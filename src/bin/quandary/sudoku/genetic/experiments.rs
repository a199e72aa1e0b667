//! `quandary sudoku experiments`: the classic design, with one setting changed at a time.

use crate::context::Context;
use crate::drafts::Extent;
use crate::failure::Failure;
use crate::plot::Plot;
use crate::progress;
use crate::sudoku::puzzles::{self, Puzzles};
use quandary::parallel;
use quandary::plot::Chart;
use quandary::sudoku::{Grid, Parameter, Preset, Recipe, RowCrossover};
use serde_json::json;
use std::path::PathBuf;

/// Repeat the classic experiments on the textbook genetic algorithm
///
/// Varies its population, drops, elites, mutations, crossover and disaster in turn. Prints each
/// setting with the mean and the most valid units that its runs reached.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku experiments puzzle.sdk --seed 1 --plot experiments.svg")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// The length of each run
    #[arg(
        short,
        long,
        value_name = "N",
        default_value_t = 10_000,
        value_parser = clap::value_parser!(u64).range(10..=1_000_000_000),
    )]
    generations: u64,
    /// The runs of each setting
    #[arg(
        long,
        value_name = "N",
        default_value_t = 5,
        value_parser = clap::value_parser!(u64).range(1..=10_000),
    )]
    runs: u64,
    /// Draw the best valid units over time, averaged over the runs
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
}

const SAMPLES: u64 = 100;

/// Each experiment's title, and the changes that it makes to the classic preset.
fn experiments(generations: u64) -> [(&'static str, Vec<Recipe>); 6] {
    let each = |values: &[Parameter]| Vec::from_iter(values.iter().cloned().map(Recipe::from));
    let disasters = each(&[generations / 10, generations / 2].map(Parameter::DisasterAt));
    [
        ("Population", each(&[700, 1000, 2000, 5000, 10_000].map(Parameter::Population))),
        ("Dropped in a generation", each(&[10, 50, 100].map(Parameter::Drop))),
        ("Elites", each(&[0, 1, 5, 10].map(Parameter::Elites))),
        ("Mutations in a generation", each(&[1, 5, 8, 30, 50, 100].map(Parameter::Mutations))),
        (
            "The second crossover",
            each(&[RowCrossover::WholeRows, RowCrossover::Both].map(Parameter::Crossover)),
        ),
        ("A disaster that removes ten", [vec![Recipe::new()], disasters].concat()),
    ]
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let plot = Plot::claim(args.plot.as_deref())?;
    let puzzle = Puzzles::new(args.puzzles, &context.budget).only("`experiments`")?;
    let (seed, experiments, mut charts) =
        (context.seed(), experiments(args.generations), Vec::new());
    let moments: Vec<u64> =
        (0..=SAMPLES).map(|sample| args.generations * sample / SAMPLES).collect();
    progress::start(
        "runs",
        Some(experiments.iter().map(|experiment| experiment.1.len() as u64 * args.runs).sum()),
    );
    for (title, changes) in experiments {
        let mut chart = Chart::new(title, "Generation", "Valid units of the best");
        for change in changes {
            let recipe = change.clone().with(Parameter::Preset(Preset::Classic));
            let curves = parallel::map(context.threads, 0..args.runs, |run| {
                curve(&puzzle, &recipe, seed.wrapping_add(run), &moments, context)
            })?;
            let mean = |sample: usize| {
                curves.iter().map(|curve| curve[sample]).sum::<f64>() / args.runs as f64
            };
            let (last, most) = (
                mean(SAMPLES as usize),
                curves.iter().flatten().fold(0.0, |most, &units| units.max(most)),
            );
            let name =
                if change == Recipe::new() { "no disaster".into() } else { change.to_string() };
            context.print(
                json!({
                    "flags": recipe.to_string(),
                    "mean_valid_units": last,
                    "most_valid_units": most as u64,
                }),
                format_args!("{name}\t{last:.1}\t{most}"),
            )?;
            let point = |(sample, &moment)| (moment as f64, mean(sample));
            chart = chart.line(&name, moments.iter().enumerate().map(point));
        }
        charts.push(chart);
    }
    plot.map_or(Ok(()), |plot| plot.save(&charts, Extent::Whole))
}

/// The best living member's valid units at each of some generations.
fn curve(
    puzzle: &Grid,
    recipe: &Recipe,
    seed: u64,
    moments: &[u64],
    context: &Context,
) -> Result<Vec<f64>, Failure> {
    let genes = recipe
        .genes(puzzle)
        .ok_or(Failure::Usage("two givens clash; `quandary sudoku check` shows them".into()))?;
    let mut run = genes.evolution(recipe.settings()?.seed(seed).threads(1))?;
    let best_at = |&moment: &u64| {
        run.run_for(moment - run.generation(), &context.budget)?;
        Ok(run.report().best)
    };
    moments.iter().map(best_at).collect::<Result<_, _>>().inspect(|_| progress::advance(1))
}
