//! `quandary sudoku solve --all`. Solutions are printed as they are found, since there may be no end to them.

use super::puzzles::{Entry, Puzzles};
use super::style::Style;
use super::variant;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::report;
use quandary::sudoku::variant::{Variant, Workbench};
use serde_json::json;
use std::io::Write;

pub fn run(
    puzzles: Puzzles,
    limit: u64,
    style: Style,
    context: &mut Context,
) -> Result<(), Failure> {
    for (entry, index) in puzzles.zip(0_u64..) {
        if index > 0 && !style.json {
            writeln!(context.out)?;
        }
        match entry {
            Entry::Puzzle(grid) => list(&Variant::from(&grid), limit, style, context)?,
            Entry::Variant(origin, puzzle) => {
                report::plain(&variant::warnings(&puzzle, &origin));
                list(&puzzle, limit, style, context)?;
            }
            Entry::Invalid(failure) => {
                context.print(Style::invalid(), "invalid")?;
                context.complain(&failure);
            }
            Entry::Failed(failure @ Failure::Stopped(_)) => return Err(failure),
            Entry::Failed(failure) => context.complain(&failure),
        }
    }
    Ok(())
}

fn list(puzzle: &Variant, limit: u64, style: Style, context: &mut Context) -> Result<(), Failure> {
    let mut object = variant::object(puzzle, json!({ "status": "none", "solution": null }));
    let solutions = Workbench::new().budget(context.budget.clone()).solutions(puzzle)?;
    let mut listed = 0;
    for (count, solution) in (1..=limit).zip(solutions) {
        let solution = solution?;
        match style.grid {
            _ if style.json => {
                (object["status"], object["solution"]) =
                    ("solved".into(), solution.to_string().into());
                writeln!(context.out, "{object}")
            }
            Some(paint) => write!(context.out, "{}", variant::grid(puzzle, &solution, &[], paint)),
            None => writeln!(context.out, "{solution}"),
        }?;
        // The first few may be far apart, and are shown at once.
        if count < 1000 || count % 64 == 0 {
            context.out.flush()?;
        }
        listed = count;
    }
    if listed == 0 {
        context.raise(Status::NoSolution);
        context.print(object, "none")?;
    } else if listed == limit {
        report::note(&format!("stopped at `--limit {limit}`; there may be more"));
    }
    Ok(context.out.flush()?)
}
