//! `quandary alphametic solve` and `count`.

use super::{RuleArgs, layout, to_json};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::page::Page;
use crate::progress;
use quandary::ParseError;
use quandary::alphametic::{Puzzle, Solver};
use quandary::parallel;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The puzzle, or a file that holds one [default: standard input]
    puzzle: Option<String>,
    /// The rest of a puzzle that the shell split at its spaces.
    #[arg(hide = true)]
    unquoted: Vec<String>,
    /// Take a puzzle from each line of this file
    #[arg(long, value_name = "FILE", conflicts_with = "puzzle")]
    file: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleArgs,
    /// Give a letter its digit, as in S=9; may be repeated
    #[arg(long, value_name = "LETTER=DIGIT", value_parser = parse_fix, value_delimiter = ',')]
    fix: Vec<(char, u8)>,
}

fn parse_fix(text: &str) -> Result<(char, u8), &'static str> {
    let fix = text.split_once('=').and_then(|(letter, digit)| {
        Some((letter.trim().parse().ok()?, digit.trim().parse().ok()?))
    });
    fix.ok_or("expected a letter and a number, such as S=9")
}

#[derive(Clone, Copy)]
pub enum Want {
    Count,
    Solutions(u64),
}

pub fn run(args: &Args, want: Want, context: &mut Context) -> Result<(), Failure> {
    if !args.unquoted.is_empty() {
        let advice = "give one puzzle, in quotes, as in 'SEND + MORE = MONEY'; `--file` takes many";
        return Err(Failure::Usage(advice.into()));
    }
    let (name, text) = match (&args.file, args.puzzle.as_deref().unwrap_or("-")) {
        (Some(path), _) => Input::open(path, &context.budget)?.into_text()?,
        (None, path) if path == "-" || Path::new(path).exists() => {
            Input::open(Path::new(path), &context.budget)?.into_text()?
        }
        (None, typed) => Input::typed(typed).into_text()?,
    };
    let task = Task {
        args,
        want,
        solver: Solver::new().budget(context.budget.clone()),
        json: context.json,
    };
    if args.file.is_none() {
        let puzzle = Puzzle::parse(&text, args.rules.rules())
            .map_err(|error| Failure::Parse(name, error))?;
        progress::start_waiting("searching");
        let mut page = Page::default();
        let ended = task.answer(puzzle, &mut page);
        return page.deliver(context).and(ended);
    }

    let mut puzzles = Puzzle::parse_lines(&text, args.rules.rules()).peekable();
    if puzzles.peek().is_none() {
        return Err(Failure::Usage(format!(
            "{name}: expected a puzzle on each line, and found none"
        )));
    }
    progress::start("puzzles", None);
    parallel::in_order(
        context.threads,
        |(puzzle, _): &mut (Option<Result<Puzzle, ParseError>>, Page)| {
            *puzzle = puzzles.next();
            puzzle.is_some()
        },
        |(puzzle, page)| {
            let Some(puzzle) = puzzle.take() else { return };
            let ended = puzzle
                .map_err(|error| Failure::Parse(name.clone(), error))
                .and_then(|puzzle| task.answer(puzzle, page));
            if ended.as_ref().is_err_and(|failure| !matches!(failure, Failure::Stopped(_))) {
                page.line(task.invalid());
            }
            page.failures.extend(ended.err());
            page.done = 1;
        },
        |(_, page)| page.deliver(context),
    )
}

struct Task<'a> {
    args: &'a Args,
    want: Want,
    solver: Solver,
    json: bool,
}

impl Task<'_> {
    fn answer(&self, mut puzzle: Puzzle, page: &mut Page) -> Result<(), Failure> {
        let (letters, base) = (puzzle.letters().len(), puzzle.base());
        for &(letter, digit) in &self.args.fix {
            if !puzzle.fix(letter, digit) {
                let reason = if digit >= base {
                    format!("base {base} has no digit {digit}")
                } else {
                    format!("`{puzzle}` has no letter {letter}")
                };
                return Err(Failure::Usage(format!("cannot fix {letter}={digit}: {reason}")));
            }
        }
        if letters > base.into() {
            page.aside += &format!(
                "note: there are {letters} different letters, and base {base} has only {base} digits\n"
            );
        }
        let Want::Solutions(limit) = self.want else {
            let count = self.solver.count(&puzzle, u64::MAX)?.to_string();
            page.line(if self.json {
                json!({ "puzzle": puzzle.as_written(), "count": count }).to_string()
            } else {
                count
            });
            return Ok(());
        };

        let mut solutions = Vec::new();
        let ended = self.solver.solve(&puzzle, limit + 1, &mut solutions);
        let complete = ended.is_ok() && solutions.len() as u64 <= limit;
        if solutions.is_empty() {
            ended?;
            page.status = Status::NoSolution;
        }
        solutions.truncate(limit as usize);
        solutions.sort();
        if self.json {
            let maps: Value = solutions.iter().map(|solution| to_json(&puzzle, solution)).collect();
            page.line(
                json!({ "puzzle": puzzle.as_written(), "solutions": maps, "complete": complete }),
            );
        } else {
            solutions.iter().for_each(|solution| page.line(layout::solution(&puzzle, solution)));
            page.line(match solutions.len() {
                0 if puzzle.as_written().ends_with('?') => {
                    format!("{puzzle} has no solution. Each `?` stands for a digit.")
                }
                0 => format!("{puzzle} has no solution."),
                _ if ended.is_err() => "There may be more solutions.".into(),
                _ if !complete => {
                    "There are more solutions: `--limit` shows more, and `count` counts them."
                        .into()
                }
                1 => "This is the only solution.".into(),
                count => format!("These are all {count} solutions."),
            });
            if self.args.file.is_some() {
                page.line("");
            }
        }
        Ok(ended?)
    }

    fn invalid(&self) -> String {
        match self.want {
            _ if !self.json => "invalid".into(),
            Want::Count => json!({ "puzzle": null, "count": null }).to_string(),
            Want::Solutions(_) => {
                json!({ "puzzle": null, "solutions": [], "complete": false }).to_string()
            }
        }
    }
}
