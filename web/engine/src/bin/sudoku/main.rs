//! Sudoku. Between the page and here a puzzle travels as one line of text, and a cell as its number in reading order.

mod files;
mod lessons;
mod play;
mod setting;

use quandary::sudoku::Cell;
use quandary::sudoku::variant::Variant;

fn main() {}

fn cells(puzzle: &Variant, numbers: &[usize]) -> Vec<Cell> {
    numbers.iter().filter_map(|&number| puzzle.givens().cells().nth(number)).collect()
}
