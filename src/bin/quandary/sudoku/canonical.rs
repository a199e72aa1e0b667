//! `quandary sudoku canonical`.

use super::batch::{self, Task};
use super::draw;
use super::puzzles::{self, Puzzles};
use crate::context::Context;
use crate::drafts::lock;
use crate::failure::Failure;
use crate::page::Page;
use quandary::Stop;
use quandary::sudoku::{Alphabet, Grid, Solver};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::sync::Mutex;

/// Give the least line that each classic puzzle is equivalent to
///
/// Puzzles are equivalent if one becomes the other by renaming digits, by swapping bands, stacks or the lines
/// in them, and by transposing. Blanks count as lowest.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku canonical puzzles.txt
  quandary sudoku canonical --unique collection.txt | wc -l")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// Leave out any puzzle that is equivalent to an earlier one
    #[arg(long)]
    unique: bool,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let solver = Solver::new().budget(context.budget.clone());
    let task = Canonical { solver, json: context.json, seen: args.unique.then(Mutex::default) };
    batch::run(&task, Puzzles::new(args.puzzles, &context.budget), context)
}

struct Canonical {
    solver: Solver,
    json: bool,
    seen: Option<Mutex<HashSet<Grid>>>,
}

impl Task for Canonical {
    type Answer = Option<Grid>;

    fn answer(&self, puzzles: &[Grid], answers: &mut Vec<Option<Grid>>) -> Result<(), Stop> {
        puzzles
            .iter()
            .try_for_each(|puzzle| self.solver.canonical(puzzle).map(|it| answers.push(it)))
    }

    fn prints_in_turn(&self) -> bool {
        self.seen.is_some()
    }

    fn print(&self, puzzle: &Grid, least: &Option<Grid>, page: &mut Page) {
        let Some(least) = least else {
            let refusal = Failure::Usage("a grid with pencilmarks has no canonical line".into());
            return batch::refuse(self, refusal, self.json, page);
        };
        if self
            .seen
            .as_ref()
            .is_some_and(|seen| !lock(seen).insert(least.clone().with_alphabet(Alphabet::FromOne)))
        {
            return;
        }
        if self.json {
            page.line(json!({ "puzzle": draw::line(puzzle), "canonical": draw::line(least) }));
        } else {
            page.line(draw::line(least));
        }
    }

    fn invalid(&self) -> Value {
        json!({ "puzzle": null, "canonical": null })
    }
}
