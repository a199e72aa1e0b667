//! `quandary alphametic`.

mod find;
mod layout;
mod solve;

use crate::context::Context;
use crate::failure::Failure;
use quandary::alphametic::{Puzzle, Rules, Solution, SolveError};
use serde_json::Value;

/// Solve, count and find sums in which letters stand for digits
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  quandary alphametic solve 'SEND + MORE = MONEY'
  quandary alphametic count 'TWO + TWO = FOUR'
  quandary alphametic find words.txt")]
pub enum Command {
    /// Show a puzzle's solutions, and whether there are others
    #[command(after_help = "\
Examples:
  quandary alphametic solve 'SEND + MORE = MONEY'
  quandary alphametic solve 'AB * CDE = FGHIJ; AB + CD + EF + GH + IJ = CCC'
  quandary alphametic solve --base 16 --fix S=9 --limit 3 'SEND + MORE = MONEY'
  quandary alphametic solve < sum-in-columns.txt")]
    Solve {
        #[command(flatten)]
        puzzles: solve::Args,
        /// Show at most this many solutions [default: 10, or 100000 with --json]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
        limit: Option<u64>,
    },
    /// Count a puzzle's solutions
    #[command(after_help = "\
Examples:
  quandary alphametic count 'TWO + TWO = FOUR'
  quandary alphametic count --file puzzles.txt")]
    Count(solve::Args),
    Find(find::Args),
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Self::Solve { puzzles, limit } => {
                let limit = limit.unwrap_or(if context.json { 100_000 } else { 10 });
                solve::run(&puzzles, solve::Want::Solutions(limit), context)
            }
            Self::Count(puzzles) => solve::run(&puzzles, solve::Want::Count, context),
            Self::Find(args) => find::run(&args, context),
        }
    }
}

#[derive(clap::Args)]
struct RuleArgs {
    /// The base, from 2 to 36
    #[arg(
        long,
        value_name = "B",
        default_value_t = 10,
        value_parser = clap::value_parser!(u8).range(2..=36),
    )]
    base: u8,
    /// Let a word of two or more letters start with 0
    #[arg(long)]
    leading_zeros: bool,
    /// Do not let a letter that stands alone be 0
    #[arg(long)]
    no_lone_zero: bool,
}

impl RuleArgs {
    fn rules(&self) -> Rules {
        Rules::in_base(self.base)
            .unwrap_or_default()
            .leading_zeros(self.leading_zeros)
            .lone_zeros(!self.no_lone_zero)
    }
}

/// A map from letter to digit, and from `?1`, `?2` and so on for any wildcards.
fn to_json(puzzle: &Puzzle, solution: &Solution) -> Value {
    let wildcards = (1..).map(|number| format!("?{number}"));
    puzzle
        .letters()
        .iter()
        .map(char::to_string)
        .chain(wildcards)
        .zip(solution.digits().iter().copied())
        .collect()
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped(stop) => Self::Stopped(stop),
            _ => Self::Usage(error.to_string()),
        }
    }
}
