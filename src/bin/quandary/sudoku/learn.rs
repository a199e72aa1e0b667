//! `quandary sudoku solve --strategy learn`.

use super::batch::Task;
use super::style::Style;
use crate::failure::Failure;
use crate::page::Page;
use quandary::Stop;
use quandary::constraint::Effort;
use quandary::sudoku::variant::{Variant, Workbench};
use quandary::sudoku::{Answer, Grid, Solver};
use serde_json::{Value, json};

pub struct Learn {
    pub solver: Solver,
    pub bench: Workbench,
    pub style: Style,
    pub stats: bool,
}

impl Task for Learn {
    type Answer = (Answer, Effort);

    fn answer(&self, puzzles: &[Grid], answers: &mut Vec<Self::Answer>) -> Result<(), Stop> {
        for puzzle in puzzles {
            answers.push(if self.style.first {
                let (found, effort) = self.solver.first_by_learning(puzzle)?;
                (found.map_or(Answer::None, Answer::Unique), effort)
            } else {
                self.solver.solve_by_learning(puzzle)?
            });
        }
        Ok(())
    }

    fn print(&self, puzzle: &Grid, (answer, effort): &Self::Answer, page: &mut Page) {
        self.style.print(puzzle, answer, Some(json!(effort)), page);
        if self.stats && !self.style.json {
            report(effort, page);
        }
    }

    fn variant(&self, puzzle: &Variant, page: &mut Page) -> Result<(), Failure> {
        let effort = self.style.variant(puzzle, &self.bench, true, page)?;
        if self.stats && !self.style.json {
            report(&effort, page);
        }
        Ok(())
    }

    fn invalid(&self) -> Value {
        Style::invalid()
    }
}

pub fn report(effort: &Effort, page: &mut Page) {
    let Effort { guesses, conflicts, propagations, restarts, .. } = effort;
    page.aside += &format!(
        "guesses: {guesses}; conflicts: {conflicts}; propagations: {propagations}; restarts: {restarts}\n"
    );
}
