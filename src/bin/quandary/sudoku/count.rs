//! `quandary sudoku count`.

use super::batch::{self, Task};
use super::draw;
use super::puzzles::{self, Puzzles};
use crate::context::Context;
use crate::failure::Failure;
use crate::page::Page;
use quandary::Stop;
use quandary::sudoku::{Grid, Solver};
use serde_json::{Value, json};

/// Count each puzzle's solutions
///
/// Prints a line for each puzzle: `125`, or `1000000+` on reaching the limit.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku count drafts.txt
  quandary sudoku count --limit 100000000 --time-limit 1m sparse.sdk")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// Stop counting a puzzle at this many solutions
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1_000_000,
        value_parser = clap::value_parser!(u64).range(1..),
    )]
    limit: u64,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let solver = Solver::new().budget(context.budget.clone());
    let task = Count { solver, limit: args.limit, json: context.json };
    batch::run(&task, Puzzles::new(args.puzzles, &context.budget), context)
}

struct Count {
    solver: Solver,
    limit: u64,
    json: bool,
}

impl Task for Count {
    type Answer = u64;

    fn answer(&self, puzzles: &[Grid], counts: &mut Vec<u64>) -> Result<(), Stop> {
        self.solver.count_all(puzzles, self.limit, counts)
    }

    fn print(&self, puzzle: &Grid, &count: &u64, page: &mut Page) {
        let exact = count < self.limit;
        if self.json {
            page.line(
                json!({ "puzzle": draw::puzzle_line(puzzle), "count": count.to_string(), "exact": exact }),
            );
        } else {
            page.line(format_args!("{count}{}", if exact { "" } else { "+" }));
        }
    }

    fn invalid(&self) -> Value {
        json!({ "puzzle": null, "count": null, "exact": false })
    }
}
