//! `quandary sudoku`.

mod advice;
mod all;
mod batch;
mod canonical;
mod check;
mod convert;
mod count;
mod draw;
mod explain;
mod generate;
mod genetic;
mod learn;
mod print;
mod puzzles;
mod rate;
mod solve;
mod style;
mod variant;
mod walk;

use crate::context::Context;
use crate::failure::Failure;

/// Solve, explain, rate, set, generate and print Sudoku, classic or variant
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  quandary sudoku solve puzzles.txt
  quandary sudoku solve 'https://www.f-puzzles.com/?load=N4Ig...'
  quandary sudoku explain --hint puzzle.sdk
  quandary sudoku generate -n 24 --difficulty hard | quandary sudoku print -o book.pdf")]
pub enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Check(check::Args),
    Candidates(advice::Candidates),
    Suggest(advice::Suggest),
    Minimise(convert::Minimise),
    Convert(convert::Convert),
    Canonical(canonical::Args),
    Rate(rate::Args),
    Explain(explain::Args),
    Generate(generate::Args),
    Print(print::Args),
    Evolve(genetic::evolve::Args),
    Tune(genetic::tune::Args),
    Experiments(genetic::experiments::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Self::Solve(args) => solve::run(args, context),
            Self::Count(args) => count::run(args, context),
            Self::Check(args) => check::run(args, context),
            Self::Candidates(args) => advice::candidates(args, context),
            Self::Suggest(args) => advice::suggest(args, context),
            Self::Minimise(args) => convert::minimise(args, context),
            Self::Convert(args) => convert::convert(args, context),
            Self::Canonical(args) => canonical::run(args, context),
            Self::Rate(args) => rate::run(args, context),
            Self::Explain(args) => explain::run(args, context),
            Self::Generate(args) => generate::run(args, context),
            Self::Print(args) => print::run(args, context),
            Self::Evolve(args) => genetic::evolve::run(args, context),
            Self::Tune(args) => genetic::tune::run(args, context),
            Self::Experiments(args) => genetic::experiments::run(args, context),
        }
    }
}
