//! Sudoku. Between the page and here a puzzle travels as one line of text, and a cell as its number in reading order.

mod batch;
mod files;
mod lessons;
mod play;
mod setting;

use engine::{MEMORY, Reply};
use quandary::Budget;
use quandary::sudoku::Cell;
use quandary::sudoku::variant::{Form, Variant, Workbench};

fn main() {}

/// A classic puzzle's own line if that loses nothing, and otherwise JSON.
fn kept(puzzle: &Variant) -> Reply<String> {
    let is_whole = |line: &String| line.parse::<Variant>().is_ok_and(|it| it == *puzzle);
    Ok(puzzle
        .write(Form::Line)
        .ok()
        .filter(is_whole)
        .map_or_else(|| puzzle.write(Form::Json), Ok)?)
}

fn cells(puzzle: &Variant, numbers: &[usize]) -> Vec<Cell> {
    numbers.iter().filter_map(|&number| puzzle.givens().cells().nth(number)).collect()
}

fn budget() -> Budget {
    Budget::unlimited().memory(MEMORY)
}

fn workbench() -> Workbench {
    Workbench::new().budget(budget())
}
