//! `quandary sudoku rate`.

use super::batch::{self, Task};
use super::draw;
use super::puzzles::{self, Puzzles};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::page::Page;
use quandary::Stop;
use quandary::sudoku::{Grade, Grid, RateError, Rating, Solver};
use serde_json::{Value, json};

/// Rate each puzzle by its hardest step, on Sukaku Explainer's scale
///
/// Prints the puzzle, its rating and that step's technique, parted by tabs. A rating followed by `+`
/// is a lower bound. Below 1.5 is easy, below 2.5 medium, below 5.0 hard, and the rest diabolical.
/// The scale is calibrated for 9×9 only.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku rate puzzles.txt | sort -k2 -n
  quandary sudoku rate --json draft.sdk")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let task = Rate {
        solver: Solver::new().budget(context.budget.clone()),
        json: context.json,
        is_for_a_person: context.out.is_terminal(),
    };
    batch::run(&task, Puzzles::new(args.puzzles, &context.budget), context)
}

pub fn number(rating: Rating) -> f64 {
    f64::from(rating.tenths()) / 10.0
}

/// Sorts the errors: a stop is the outer one, and `none` or `multiple`, as `solve` prints them, the
/// inner.
pub fn verdict<T>(result: Result<T, RateError>) -> Result<Result<T, &'static str>, Stop> {
    match result {
        Ok(answer) => Ok(Ok(answer)),
        Err(RateError::Stopped(stop)) => Err(stop),
        Err(RateError::NoSolution) => Ok(Err("none")),
        Err(_) => Ok(Err("multiple")),
    }
}

struct Rate {
    solver: Solver,
    json: bool,
    is_for_a_person: bool,
}

fn object(puzzle: Option<&Grid>, status: &str, grade: Option<Grade>) -> Value {
    json!({
        "puzzle": puzzle.map(draw::puzzle_line),
        "status": status,
        "rating": grade.map(|grade| number(grade.rating())),
        "difficulty": grade.map(|grade| grade.rating().difficulty().to_string()),
        "technique": grade.and_then(Grade::technique).map(|technique| technique.to_string()),
        "lower_bound": grade.is_some_and(Grade::is_lower_bound),
    })
}

impl Task for Rate {
    type Answer = Result<Grade, &'static str>;

    fn answer(&self, puzzles: &[Grid], answers: &mut Vec<Self::Answer>) -> Result<(), Stop> {
        puzzles
            .iter()
            .try_for_each(|puzzle| verdict(self.solver.rate(puzzle)).map(|it| answers.push(it)))
    }

    fn print(&self, puzzle: &Grid, &answer: &Self::Answer, page: &mut Page) {
        if answer.is_err() {
            page.status = Status::NoSolution;
        }
        let line = draw::puzzle_line(puzzle);
        match answer {
            _ if self.json => {
                page.line(object(Some(puzzle), answer.err().unwrap_or("unique"), answer.ok()))
            }
            Err(status) => page.line(format_args!("{line}\t{status}\t-")),
            Ok(grade) => {
                let (rating, bound) =
                    (grade.rating(), if grade.is_lower_bound() { "+" } else { "" });
                let technique =
                    grade.technique().map_or("-".into(), |technique| technique.to_string());
                let band = self.is_for_a_person.then(|| format!(" ({})", rating.difficulty()));
                page.line(format_args!(
                    "{line}\t{rating}{bound}\t{technique}{}",
                    band.unwrap_or_default()
                ));
            }
        }
    }

    fn invalid(&self) -> Value {
        object(None, "invalid", None)
    }
}
