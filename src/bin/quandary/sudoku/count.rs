//! `quandary sudoku count`.

use super::batch::{self, Task};
use super::puzzles::{self, Puzzles};
use super::{draw, variant};
use crate::context::Context;
use crate::failure::Failure;
use crate::page::Page;
use quandary::Stop;
use quandary::sudoku::variant::{Variant, Workbench};
use quandary::sudoku::{Grid, Solver};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicUsize, Ordering};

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
    let bench = Workbench::new().budget(context.budget.clone());
    let task = Count {
        solver,
        bench,
        limit: args.limit,
        json: context.json,
        threads: context.threads,
        busy: 0.into(),
    };
    batch::run(&task, Puzzles::new(args.puzzles, &context.budget), context)
}

struct Count {
    solver: Solver,
    bench: Workbench,
    limit: u64,
    json: bool,
    threads: usize,
    /// How many batches are being counted. They share out the threads.
    busy: AtomicUsize,
}

impl Task for Count {
    type Answer = u64;

    fn answer(&self, puzzles: &[Grid], counts: &mut Vec<u64>) -> Result<(), Stop> {
        let threads = self.threads / (self.busy.fetch_add(1, Ordering::Relaxed) + 1);
        let ended = self.solver.clone().threads(threads).count_all(puzzles, self.limit, counts);
        self.busy.fetch_sub(1, Ordering::Relaxed);
        ended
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

    fn variant(&self, puzzle: &Variant, page: &mut Page) -> Result<(), Failure> {
        let count = self.bench.count(puzzle, self.limit)?;
        match count < self.limit {
            exact if self.json => page.line(variant::object(
                puzzle,
                json!({ "count": count.to_string(), "exact": exact }),
            )),
            exact => page.line(format_args!("{count}{}", if exact { "" } else { "+" })),
        }
        Ok(())
    }

    fn invalid(&self) -> Value {
        json!({ "puzzle": null, "count": null, "exact": false })
    }
}
