//! A solution set out in letters and in digits.

use quandary::alphametic::{Puzzle, Solution};
use unicode_width::UnicodeWidthStr;

/// Side by side in columns if the puzzle is a plain sum or product, and otherwise line over line.
pub fn solution(puzzle: &Puzzle, solution: &Solution) -> String {
    let (letters, digits) = (puzzle.to_string(), puzzle.spell(solution));
    let body: String = match (in_columns(&letters), in_columns(&digits)) {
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

fn in_columns(equation: &str) -> Option<Vec<String>> {
    let (left, total) = equation.split_once(" = ")?;
    let tokens: Vec<&str> = [" "].into_iter().chain(left.split(' ')).collect();
    let rows: Vec<&[&str]> = tokens.chunks_exact(2).collect();
    let signs_are = |signs: &[&str]| rows[1..].iter().all(|row| signs.contains(&row[0]));
    let words = || rows.iter().map(|row| row[1]).chain([total]);
    let is_plain = |word: &str| {
        !word.contains(|c: char| c.is_ascii_punctuation() && c != '?' || " √∛∜".contains(c))
    };
    if rows.len() < 2 || !(signs_are(&["+", "-"]) || signs_are(&["*"])) || !words().all(is_plain) {
        return None;
    }
    let width = words().map(UnicodeWidthStr::width).max()?;
    let row = |sign: &str, word: &str| format!("{sign} {}{word}", " ".repeat(width - word.width()));
    Some(
        rows.iter()
            .map(|pair| row(pair[0], pair[1]))
            .chain(["-".repeat(width + 2), row(" ", total)])
            .collect(),
    )
}
