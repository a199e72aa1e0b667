//! `quandary sudoku explain`.

use super::puzzles::{self, Puzzles};
use super::{draw, rate};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::report;
use anstyle::Style;
use quandary::sudoku::{Cell, Digit, RateError, Solver, Step};
use serde_json::{Value, json};
use std::io::Write;

/// Solve a puzzle as a person would, and say each step in words
///
/// Every step is the easiest available. A pencilmark grid is taken up where it stands.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku explain puzzle.sdk
  quandary sudoku explain --hint pencilmarks.txt
  quandary sudoku explain --grids all puzzle.sdk -o lesson.txt")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// Give only the next step
    #[arg(long)]
    hint: bool,
    /// Which steps to show among the candidates [default on a terminal: key, or all for a hint]
    #[arg(long)]
    grids: Option<Grids>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Grids {
    None,
    /// The first step, and those that are more than a single
    Key,
    All,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let puzzle = Puzzles::new(args.puzzles, &context.budget).only("`explain`")?;
    let mut steps = match Solver::new().budget(context.budget.clone()).explain(&puzzle) {
        Ok(steps) => steps,
        Err(RateError::Stopped(stop)) => return Err(stop.into()),
        Err(unrated) => {
            context.raise(Status::NoSolution);
            report::note(&format!("{unrated}; `quandary sudoku check` shows why"));
            let status = rate::verdict::<()>(Err(unrated))?.err().unwrap_or_default();
            return context.print(json!({ "status": status }), status);
        }
    };
    let grids =
        args.grids.unwrap_or(if context.out.is_terminal() { Grids::Key } else { Grids::None });
    let (grids, paint) = (if context.json { Grids::None } else { grids }, context.out.paint());
    for number in 1.. {
        let before = steps.clone();
        let Some(step) = steps.next().transpose()? else {
            if number == 1 {
                report::note("the grid is already full");
            }
            break;
        };
        let is_key = number == 1 || !step.pattern().is_empty();
        let is_drawn = grids == Grids::All || grids == Grids::Key && is_key;
        if is_drawn {
            let legend = if number == 1 { draw::legend(paint) } else { String::new() };
            write!(context.out, "{legend}\n{}", draw::step(&before, &step, paint))?;
        }
        let mut name = step.technique().to_string();
        name[..1].make_ascii_uppercase();
        let heading =
            paint.on(Style::new().bold(), format!("{number}. {name} ({})", step.rating()));
        context.print(to_json(number, &step), format_args!("{heading}: {step}"))?;
        if args.hint {
            return Ok(());
        }
    }
    if grids != Grids::None {
        write!(context.out, "\n{}", draw::solution(&puzzle, steps.grid(), &[], paint))?;
    }
    Ok(())
}

/// Candidates as `[row, column, digit]`, from 1.
pub fn triples(candidates: &[(Cell, Digit)]) -> Value {
    let triple =
        |&(cell, digit): &(Cell, Digit)| json!([cell.row() + 1, cell.column() + 1, digit.get()]);
    candidates.iter().map(triple).collect()
}

fn to_json(number: u32, step: &Step) -> Value {
    json!({
        "step": number,
        "technique": step.technique().to_string(),
        "rating": rate::number(step.rating()),
        "place": triples(step.placements()),
        "eliminate": triples(step.eliminations()),
        "pattern": triples(step.pattern()),
        "text": step.to_string(),
    })
}
