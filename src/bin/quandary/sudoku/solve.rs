//! `quandary sudoku solve`.

use super::batch::{self, Task};
use super::puzzles::{self, Puzzles};
use super::{draw, walk};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::output::Paint;
use crate::page::Page;
use quandary::Stop;
use quandary::sudoku::{Answer, Grid, Shape, Solver};
use serde_json::{Value, json};
use std::sync::Once;

/// Solve puzzles, and prove each solution unique
///
/// Prints a line for each puzzle, in order: its solution, `none`, `multiple` or `invalid`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku solve puzzles.txt -o solutions.txt
  quandary sudoku solve 1.....2..3.....4
  quandary sudoku solve --strategy best-first --stats puzzle.sdk
  quandary sudoku solve --alphabet 0-F hexadoku.txt")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// Give one solution without looking for another
    #[arg(long)]
    first: bool,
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
        None => context.out.is_terminal() && puzzles.is_single(),
    };
    let style =
        Style { first: args.first, json: context.json, grid: as_grid.then(|| context.out.paint()) };
    match args.walk.into_task(style, context) {
        Some(task) => batch::run(&task, puzzles, context),
        None => batch::run(
            &Solve(Solver::new().budget(context.budget.clone()), style),
            puzzles,
            context,
        ),
    }
}

/// How answers are printed.
#[derive(Clone, Copy)]
pub struct Style {
    /// With this, [`Answer::Unique`] holds a solution that was not proved unique.
    pub first: bool,
    pub json: bool,
    grid: Option<Paint>,
}

impl Style {
    pub fn invalid() -> Value {
        json!({ "puzzle": null, "status": "invalid", "solution": null })
    }

    /// `stats` is added to the JSON.
    #[inline]
    pub fn print(self, puzzle: &Grid, answer: &Answer, stats: Option<Value>, page: &mut Page) {
        let (status, solution) = match answer {
            Answer::Unique(solution) => {
                (if self.first { "solved" } else { "unique" }, Some(solution))
            }
            Answer::None => ("none", None),
            Answer::Multiple => ("multiple", None),
        };
        if solution.is_none() {
            page.status = Status::NoSolution;
        }
        if puzzle.shape() != Shape::CLASSIC
            && solution.is_some()
            && (self.json || self.grid.is_none())
        {
            note_unusual_boxes(puzzle.shape(), page);
        }
        if self.json {
            let solution = solution.map(draw::line);
            let mut object = json!({ "puzzle": draw::puzzle_line(puzzle), "status": status, "solution": solution });
            if let Some(stats) = stats {
                object["stats"] = stats;
            }
            return page.line(object);
        }
        match (solution, self.grid) {
            (Some(solution), None) => solution.write_line(&mut page.text),
            (Some(solution), Some(paint)) => {
                page.text.extend(draw::solution(puzzle, solution, &[], paint).bytes())
            }
            (None, None) => page.text.extend(status.bytes()),
            (None, Some(_)) => {
                page.line(status);
                page.aside +=
                    "`quandary sudoku check` shows why this puzzle has no single solution\n";
            }
        }
        page.text.push(b'\n');
    }
}

/// A line does not show its boxes. This is said once.
fn note_unusual_boxes(shape: Shape, page: &mut Page) {
    static SAID: Once = Once::new();
    if Shape::of_size(shape.size()) != Some(shape) {
        SAID.call_once(|| {
            page.aside += &format!("note: a line needs `--box {shape}` to be read back\n")
        });
    }
}

struct Solve(Solver, Style);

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

    fn invalid(&self) -> Value {
        Style::invalid()
    }
}
