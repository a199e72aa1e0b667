//! `quandary sudoku solve`.

use super::batch::{self, Task};
use super::puzzles::{self, Puzzles};
use super::style::Style;
use super::walk::{self, Chosen};
use crate::context::Context;
use crate::failure::Failure;
use crate::page::Page;
use quandary::Stop;
use quandary::sudoku::variant::{Variant, Workbench};
use quandary::sudoku::{Answer, Grid, Solver};
use serde_json::Value;

/// Solve puzzles, and prove each solution unique
///
/// Prints a line for each puzzle, in order: its solution, `none`, `multiple` or `invalid`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku solve puzzles.txt -o solutions.txt
  quandary sudoku solve 1.....2..3.....4
  quandary sudoku solve 'https://www.f-puzzles.com/?load=N4Ig...'
  quandary sudoku solve --all --limit 100 draft.toml
  quandary sudoku solve --strategy best-first --stats puzzle.sdk
  quandary sudoku solve --strategy learn --stats large.txt
  quandary sudoku solve --alphabet 0-F hexadoku.txt")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// Give one solution without looking for another
    #[arg(long)]
    first: bool,
    /// Give every solution, a line each, with an empty line between puzzles
    #[arg(long, conflicts_with_all = ["first", "strategy", "stats", "trace"])]
    all: bool,
    /// With `--all`, stop at this many solutions of a puzzle
    #[arg(long, value_name = "N", requires = "all", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// How to print solutions [default: a grid for one puzzle on a terminal, or else lines]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    walk: walk::Args,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Line,
    Grid,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let mut puzzles = Puzzles::new(args.puzzles, &context.budget);
    let as_grid = match args.format {
        Some(format) => format == Format::Grid,
        None => !args.all && context.out.is_terminal() && puzzles.is_single(),
    };
    let style =
        Style { first: args.first, json: context.json, grid: as_grid.then(|| context.out.paint()) };
    if args.all {
        return super::all::run(puzzles, args.limit.unwrap_or(u64::MAX), style, context);
    }
    let bench = Workbench::new().budget(context.budget.clone());
    match args.walk.into_task(style, context)? {
        Some(Chosen::Walk(task)) => batch::run(&task, puzzles, context),
        Some(Chosen::Learn(task)) => batch::run(&task, puzzles, context),
        None => batch::run(
            &Solve(Solver::new().budget(context.budget.clone()), style, bench),
            puzzles,
            context,
        ),
    }
}

struct Solve(Solver, Style, Workbench);

impl Task for Solve {
    type Answer = Answer;

    fn answer(&self, puzzles: &[Grid], answers: &mut Vec<Answer>) -> Result<(), Stop> {
        if !self.1.first {
            return self.0.solve_all(puzzles, answers);
        }
        let mut solutions = Vec::with_capacity(puzzles.len());
        let ended = self.0.first_all(puzzles, &mut solutions);
        answers
            .extend(solutions.into_iter().map(|found| found.map_or(Answer::None, Answer::Unique)));
        ended
    }

    #[inline]
    fn print(&self, puzzle: &Grid, answer: &Answer, page: &mut Page) {
        self.1.print(puzzle, answer, None, page);
    }

    fn variant(&self, puzzle: &Variant, page: &mut Page) -> Result<(), Failure> {
        self.1.variant(puzzle, &self.2, false, page)?;
        Ok(())
    }

    fn invalid(&self) -> Value {
        Style::invalid()
    }
}
