//! How `quandary sudoku solve` prints its answers.

use super::draw;
use crate::failure::Status;
use crate::output::Paint;
use crate::page::Page;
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
