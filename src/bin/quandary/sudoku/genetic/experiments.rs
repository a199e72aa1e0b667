//! `quandary sudoku experiments`: the classic design, with one setting changed at a time.

use super::recipe::{self, Recipe};
use crate::context::Context;
use crate::draft::Extent;
use crate::failure::Failure;
use crate::plot::{Chart, Plot};
use crate::sudoku::puzzles::{self, Puzzles};
use crate::{pipeline, progress};
use quandary::sudoku::Grid;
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

fn experiments(generations: u64) -> [(&'static str, Vec<String>); 6] {
    let each = |flag: &str, values: &[u64]| {
        Vec::from_iter(values.iter().map(|value| format!("--{flag} {value}")))
    };
    [
        ("Population", each("population", &[700, 1000, 2000, 5000, 10_000])),
        ("Dropped in a generation", each("drop", &[10, 50, 100])),
        ("Elites", each("elites", &[0, 1, 5, 10])),
        ("Mutations in a generation", each("mutations", &[1, 5, 8, 30, 50, 100])),
        ("The second crossover", vec!["--crossover rows".into(), "--crossover both".into()]),
        (
            "A disaster that removes ten",
            [vec![String::new()], each("disaster-at", &[generations / 10, generations / 2])]
                .concat(),
        ),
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
    for (title, settings) in experiments {
        let mut lines = Vec::new();
        for flags in settings {
            let recipe = Recipe::from_flags(&format!("--preset classic {flags}"))?;
            let curves = pipeline::map(context.threads, 0..args.runs, |run| {
                curve(&puzzle, &recipe, seed.wrapping_add(run), &moments, context)
            })?;
            let mean = |sample: usize| {
                curves.iter().map(|curve| curve[sample]).sum::<f64>() / args.runs as f64
            };
            let (last, most) = (
                mean(SAMPLES as usize),
                curves.iter().flatten().fold(0.0, |most, &units| units.max(most)),
            );
            let name = if flags.is_empty() { "no disaster".into() } else { flags };
            context.print(
                json!({
                    "flags": recipe.flags(),
                    "mean_valid_units": last,
                    "most_valid_units": most as u64,
                }),
                format_args!("{name}\t{last:.1}\t{most}"),
            )?;
            lines.push((
                name,
                moments
                    .iter()
                    .enumerate()
                    .map(|(sample, &moment)| (moment as f64, mean(sample)))
                    .collect(),
            ));
        }
        charts.push(Chart {
            title,
            axes: ["Generation", "Valid units of the best"],
            shows_zero: false,
            lines,
        });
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
    let mut run = recipe::start(&genes, recipe.settings()?.seed(seed).threads(1), None)?;
    let best_at = |&moment: &u64| {
        run.run_for(moment - run.generation(), &context.budget)?;
        Ok(run.report().best)
    };
    moments.iter().map(best_at).collect::<Result<_, _>>().inspect(|_| progress::advance(1))
}
