//! How `quandary sudoku solve` prints its answers.

use super::{draw, variant};
use crate::failure::Status;
use crate::output::Paint;
use crate::page::Page;
use quandary::Stop;
use quandary::constraint::Effort;
use quandary::sudoku::variant::{self as variants, Variant, Workbench};
use quandary::sudoku::{Answer, Grid, Shape};
use serde_json::{Value, json};
use std::sync::Once;

#[derive(Clone, Copy)]
pub struct Style {
    /// With this, [`Answer::Unique`] holds a solution that was not proved unique.
    pub first: bool,
    pub json: bool,
    pub grid: Option<Paint>,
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
            (None, _) => self.print_status(status, page),
        }
        page.text.push(b'\n');
    }

    fn print_status(self, status: &str, page: &mut Page) {
        page.text.extend(status.bytes());
        if self.grid.is_some() {
            page.text.push(b'\n');
            page.aside += "`quandary sudoku check` shows why this puzzle has no single solution\n";
        }
    }

    /// Solves and prints a variant, and returns the work that took. With `has_stats`, that is added to the JSON.
    pub fn variant(
        self,
        puzzle: &Variant,
        bench: &Workbench,
        has_stats: bool,
        page: &mut Page,
    ) -> Result<Effort, Stop> {
        let mut solutions = bench.solutions(puzzle)?;
        let (status, solution) = match self.first {
            true => solutions.next().transpose()?.map_or(("none", None), |it| ("solved", Some(it))),
            false => match solutions.answer()? {
                variants::Answer::Unique(solution) => ("unique", Some(solution)),
                variants::Answer::None => ("none", None),
                variants::Answer::Multiple => ("multiple", None),
            },
        };
        if solution.is_none() {
            page.status = Status::NoSolution;
        }
        match (solution, self.grid) {
            (solution, _) if self.json => {
                let mut keys =
                    json!({ "status": status, "solution": solution.map(|it| it.to_string()) });
                if has_stats {
                    keys["stats"] = json!(solutions.effort());
                }
                page.line(variant::object(puzzle, keys));
            }
            (Some(solution), None) => page.line(solution),
            (Some(solution), Some(paint)) => {
                page.line(variant::grid(puzzle, &solution, &[], paint))
            }
            (None, _) => {
                self.print_status(status, page);
                page.text.push(b'\n');
            }
        }
        Ok(solutions.effort())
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
