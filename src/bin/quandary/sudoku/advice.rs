//! `quandary sudoku candidates` and `suggest`.

use super::puzzles::{self, Puzzles};
use super::{batch, variant};
use crate::context::Context;
use crate::failure::{Failure, Status};
use quandary::sudoku::variant::{Suggestion, Variant, Workbench};
use quandary::sudoku::{Alphabet, Digit};
use serde_json::{Value, json};

/// Show the digits that each cell holds in some solution
///
/// Prints a line for each puzzle, with a word for each cell in reading order, or `none`. One puzzle on a
/// terminal is drawn as a grid.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku candidates draft.toml
  quandary sudoku candidates --json 'https://www.f-puzzles.com/?load=N4Ig...'")]
pub struct Candidates {
    #[command(flatten)]
    puzzles: puzzles::Args,
}

/// Find the givens that would leave fewest solutions
///
/// Prints a line for each puzzle, best first: `r3c7=5:2` leaves 2 solutions, and `r3c7=5:1000+` at least
/// the limit. A puzzle that needs no more gets `unique`, and one that is past help `none`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku suggest draft.toml
  quandary sudoku suggest -n 3 --limit 1000000 sparse.sdk")]
pub struct Suggest {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// How many to suggest
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..))]
    number: u16,
    /// Stop counting a given's solutions at this many [default: 100000 for a classic 9×9, or else 5000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    limit: Option<u32>,
}

/// A symbol that is one character, so that several can stand together.
fn symbol(puzzle: &Variant, digit: Digit) -> String {
    let alphabet = puzzle.givens().alphabet();
    if alphabet == Alphabet::Numbers { Alphabet::FromOne } else { alphabet }.symbol(digit)
}

pub fn candidates(args: Candidates, context: &mut Context) -> Result<(), Failure> {
    let mut puzzles = Puzzles::new(args.puzzles, &context.budget);
    let paint = (context.out.is_terminal() && puzzles.is_single()).then(|| context.out.paint());
    let (bench, json) = (Workbench::new().budget(context.budget.clone()), context.json);
    let invalid = json!({ "puzzle": null, "status": "invalid", "candidates": null });
    batch::each(puzzles, invalid, context, |puzzle, page| {
        let word =
            |digits: &Vec<Digit>| String::from_iter(digits.iter().map(|&it| symbol(puzzle, it)));
        let words = Vec::from_iter(bench.candidates(puzzle)?.iter().map(word));
        let status =
            ["none", "unique", "multiple"][words.iter().map(String::len).max().unwrap_or(0).min(2)];
        let has_solution = !words[0].is_empty();
        if !has_solution {
            page.status = Status::NoSolution;
        }
        match paint {
            _ if json => {
                page.line(variant::object(puzzle, json!({ "status": status, "candidates": words })))
            }
            _ if !has_solution => page.line(status),
            Some(paint) => page.line(variant::candidates(puzzle, &words, paint).trim_end()),
            None => page.line(words.join(" ")),
        }
        Ok(())
    })
}

pub fn suggest(args: Suggest, context: &mut Context) -> Result<(), Failure> {
    let mut puzzles = Puzzles::new(args.puzzles, &context.budget);
    let as_table = context.out.is_terminal() && puzzles.is_single();
    let (bench, json) = (Workbench::new().budget(context.budget.clone()), context.json);
    let invalid = json!({ "puzzle": null, "status": "invalid", "suggestions": [] });
    batch::each(puzzles, invalid, context, |puzzle, page| {
        let is_quick = puzzle.size() == 9 && puzzle.to_grid().is_some();
        let limit = args.limit.unwrap_or(if is_quick { 100_000 } else { 5000 }).into();
        let found = bench.suggest(puzzle, args.number.into(), limit)?;
        let solutions = if found.is_empty() { bench.count(puzzle, 1)? as usize } else { 2 };
        let status = ["none", "unique", "multiple"][solutions];
        if solutions == 0 {
            page.status = Status::NoSolution;
        }
        let text = |&Suggestion { cell, digit, count, .. }: &Suggestion| {
            let given = format!("{cell}={}", puzzle.givens().alphabet().symbol(digit));
            match (as_table, count) {
                (true, 1) => format!("{given} leaves 1 solution"),
                (true, _) => format!(
                    "{given} leaves {count}{} solutions",
                    if count < limit { "" } else { " or more" }
                ),
                _ => format!("{given}:{count}{}", if count < limit { "" } else { "+" }),
            }
        };
        let object = |&Suggestion { cell, digit, count, .. }: &Suggestion| json!({ "place": [cell.row() + 1, cell.column() + 1, digit.get()], "count": count, "exact": count < limit });
        if json {
            let suggestions = Value::from_iter(found.iter().map(object));
            page.line(variant::object(
                puzzle,
                json!({ "status": status, "suggestions": suggestions }),
            ));
        } else if found.is_empty() {
            page.line(status);
        } else {
            page.line(Vec::from_iter(found.iter().map(text)).join(if as_table {
                "\n"
            } else {
                " "
            }));
        }
        Ok(())
    })
}
