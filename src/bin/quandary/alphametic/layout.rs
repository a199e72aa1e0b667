//! A solution set out in letters and in digits.

use quandary::alphametic::{Puzzle, Solution};
use unicode_width::UnicodeWidthStr;

/// Side by side in columns if the puzzle is a plain sum or product, and otherwise line over line.
pub fn solution(puzzle: &Puzzle, solution: &Solution) -> String {
    let (letters, digits) = (puzzle.to_string(), puzzle.spell(solution));
    let body: String = match (in_columns(puzzle, None), in_columns(puzzle, Some(solution))) {
        (Some(left), Some(right)) => {
            left.iter().zip(right).map(|(left, right)| format!("{left}    {right}\n")).collect()
        }
        _ => letters
            .split("; ")
            .zip(digits.split("; "))
            .map(|(letters, digits)| format!("{letters}\n{digits}\n"))
            .collect(),
    };
    let key = puzzle
        .letters()
        .iter()
        .zip(solution.digits())
        .map(|(letter, digit)| format!("{letter}={digit}"));
    let key = key.collect::<Vec<_>>().join(" ");
    if key.is_empty() { body } else { format!("{body}\n{key}\n") }
}

fn in_columns(puzzle: &Puzzle, solution: Option<&Solution>) -> Option<Vec<String>> {
    let mut rows = puzzle.rows(solution)?;
    let width = rows.iter().map(|(_, word)| word.width()).max()?;
    let row = |sign: char, word: &str| format!("{sign} {}{word}", " ".repeat(width - word.width()));
    let total = row(' ', &rows.pop()?.1);
    Some(rows.iter().map(|it| row(it.0, &it.1)).chain(["-".repeat(width + 2), total]).collect())
}
