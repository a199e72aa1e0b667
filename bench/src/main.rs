//! Times Quandary beside its peers, checks that their answers agree, and prints Markdown tables.

mod alphametic;
mod census;
mod choices;
mod clauses;
mod clock;
mod evolve;
mod find;
mod knapsack;
mod large;
mod life;
mod maps;
mod minisat;
mod models;
mod ours;
mod process;
mod search;
mod setter;
mod steps;
mod sudoku;
mod table;
mod variants;
mod web;

use clap::Parser;
use std::path::PathBuf;

#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    suite: Suite,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Subcommand)]
enum Suite {
    /// Solve each file in `sudoku/sets`, proving uniqueness
    Sudoku(sudoku::Args),
    /// Solve each file in `sudoku/large` beside MiniSat; each round after the first is a shuffle
    Large,
    /// Solve `variants/variants.tsv` beside the Interactive Sudoku Solver, and time the workbench
    Variants(variants::Args),
    /// The `dimacs` example beside MiniSat
    Clauses,
    /// Nonograms, colourings and timetables beside CP-SAT
    Models,
    /// Generate and rate Sudoku
    Setter(setter::Args),
    /// SEND + MORE through `Choices`, beside nested loops
    Choices,
    /// Langford's problem and pentominoes through `Steps`, beside plain recursion
    Steps,
    /// Knapsacks through a steered `Choices`
    Knapsack,
    /// Short A* queries on small maps, beside `pathfinding`
    Maps,
    /// Count the puzzles in `alphametic/puzzles.tsv`, and find new ones
    Alphametic,
    /// Breadth-first search, A* and IDA* beside `pathfinding`
    Search(search::Args),
    /// Run `life/workloads.tsv` beside bgolly and lifelib
    Life(life::Args),
    /// Run soups and count what they leave, beside apgsearch
    Census(census::Args),
    /// Run `life/find.tsv` beside CaDiCaL
    Find(find::Args),
    /// The genetic engine beside the `genetic_algorithm` crate, and `sudoku evolve`
    Evolve,
    /// The site in Chromium, beside the native program
    Web(web::Args),
}

#[derive(clap::Args)]
struct Options {
    /// The folder of test data
    #[arg(long, global = true, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/data"))]
    data: PathBuf,
    /// How often each contestant runs; the median counts
    #[arg(long, global = true, default_value_t = 3)]
    rounds: usize,
    /// Run only the rows whose names contain this
    #[arg(long, global = true, default_value = "")]
    only: String,
    /// In `sudoku` and `life`, also build and time the last release, or this commit
    #[arg(long, global = true, value_name = "COMMIT", num_args = 0..=1, default_missing_value = "21646b0")]
    released: Option<String>,
    /// In `sudoku` and `life`, also count instructions with Valgrind, which has no AVX-512
    #[arg(long, global = true)]
    instructions: bool,
}

fn main() -> anyhow::Result<()> {
    let Cli { suite, options } = Cli::parse();
    println!("Vector level: {}\n", quandary::VectorLevel::current());
    match suite {
        Suite::Sudoku(args) => sudoku::run(&args, &options),
        Suite::Large => large::run(&options),
        Suite::Variants(args) => variants::run(&args, &options),
        Suite::Clauses => clauses::run(&options),
        Suite::Models => models::run(&options),
        Suite::Setter(args) => setter::run(&args, &options),
        Suite::Search(args) => search::run(&args, &options),
        Suite::Life(args) => life::run(&args, &options),
        Suite::Census(args) => census::run(&args, &options),
        Suite::Find(args) => find::run(&args, &options),
        Suite::Evolve => evolve::run(&options),
        Suite::Web(args) => web::run(&args, &options),
        Suite::Choices => choices::run(options.rounds),
        Suite::Steps => steps::run(options.rounds, &options.only),
        Suite::Knapsack => knapsack::run(&options.only),
        Suite::Maps => maps::run(options.rounds),
        Suite::Alphametic => alphametic::run(&options),
    }
}
