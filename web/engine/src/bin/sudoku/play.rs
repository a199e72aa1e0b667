//! Playing.
//!
//! *Progress* is what a player has entered. It is empty, or has an item for each cell, with commas between: nothing,
//! a digit's value, or `m` and the marks as bits in hexadecimal. It is stored, so its form must not change.

use crate::cells;
use crate::lessons::slide_of;
use engine::{Fault, Reply, budget, js, workbench};
use quandary::sudoku::variant::{Answer, Variant};
use quandary::sudoku::{Cell, Digit, Game, RateError, Tutor};
use serde_json::json;
use wasm_bindgen::prelude::*;

fn resume(puzzle: &str, progress: &str) -> Reply<Game> {
    let mut game = Game::new(puzzle.parse()?);
    let (cells, items) = (game.puzzle().givens().cells(), Vec::from_iter(progress.split(',')));
    let damaged = || Fault::new("the digits that were entered do not fit this puzzle");
    if !progress.is_empty() && items.len() != cells.clone().count() {
        return Err(damaged());
    }
    // A digit rubs out marks, so the marks come after all the digits.
    let (marked, filled): (Vec<_>, Vec<_>) = cells.zip(items).partition(|it| it.1.starts_with('m'));
    for (cell, item) in filled.into_iter().filter(|it| !it.1.is_empty()) {
        game.enter(cell, Some(item.parse().ok().and_then(Digit::new).ok_or_else(damaged)?));
    }
    for (cell, item) in marked {
        let bits = u32::from_str_radix(&item[1..], 16).map_err(|_| damaged())?;
        let digits = (1..=32).filter(|value| bits >> (value - 1) & 1 == 1).filter_map(Digit::new);
        digits.for_each(|digit| game.mark(cell, digit, true));
    }
    Ok(game)
}

fn progress_of(game: &Game) -> String {
    let givens = game.puzzle().givens();
    let item = |cell| match (
        game.get(cell),
        game.marks(cell).map(|it| 1 << (it.get() - 1)).sum::<u32>(),
    ) {
        (Some(digit), _) if givens.get(cell).is_none() => digit.get().to_string(),
        (_, 0) => String::new(),
        (_, bits) => format!("m{bits:x}"),
    };
    Vec::from_iter(givens.cells().map(item)).join(",")
}

/// Each cell in words, for a screen reader.
pub fn labels(game: &Game) -> Vec<String> {
    let (puzzle, conflicts) = (game.puzzle(), game.conflicts());
    let symbol = |digit| puzzle.givens().alphabet().symbol(digit);
    let label = |cell: Cell| {
        let marks = Vec::from_iter(game.marks(cell).map(symbol)).join(" ");
        let mut parts = vec![match game.get(cell) {
            Some(digit) if puzzle.givens().get(cell).is_some() => {
                format!("{cell}, given {}", symbol(digit))
            }
            Some(digit) => format!("{cell}, {}", symbol(digit)),
            None if marks.is_empty() => format!("{cell}, blank"),
            None => format!("{cell}, marks {marks}"),
        }];
        parts.extend(conflicts.contains(&cell).then(|| "breaks a rule".into()));
        parts.extend(
            puzzle
                .region(cell)
                .filter(|_| puzzle.shape().is_none())
                .map(|it| format!("region {}", it + 1)),
        );
        let clues = puzzle
            .clues()
            .iter()
            .filter(|it| it.cells().contains(&cell) || it.head().contains(&cell));
        parts.extend(clues.map(ToString::to_string));
        parts.join(", ")
    };
    puzzle.givens().cells().map(label).collect()
}

#[wasm_bindgen(unchecked_return_type = "Replies.Board")]
pub fn view(puzzle: &str, progress: &str, marked: &[usize]) -> Reply {
    let game = resume(puzzle, progress)?;
    let puzzle = game.puzzle();
    let digits = (1..=puzzle.size() as u8).filter_map(Digit::new);
    let clues = puzzle.clues().iter();
    Ok(js(json!({
        "picture": game.picture(&cells(puzzle, marked)),
        "labels": labels(&game),
        "symbols": Vec::from_iter(digits.map(|digit| puzzle.givens().alphabet().symbol(digit))),
        "title": puzzle.title(),
        "author": puzzle.author(),
        "description": puzzle.description(),
        "rules": puzzle.rules(),
        "warnings": puzzle.warnings(),
        "clues": Vec::from_iter(clues.map(ToString::to_string)),
        "blanks": puzzle.givens().cells().filter(|&cell| game.get(cell).is_none()).count(),
        "isSolved": game.is_solved(),
    })))
}

/// Puts a digit or a mark in some cells, or takes it out if all have it. 0 blanks them.
#[wasm_bindgen]
pub fn enter(
    puzzle: &str,
    progress: &str,
    numbers: &[usize],
    digit: u8,
    is_mark: bool,
) -> Reply<String> {
    let mut game = resume(puzzle, progress)?;
    let mut cells = cells(game.puzzle(), numbers);
    cells.retain(|&cell| game.puzzle().givens().get(cell).is_none());
    match Digit::new(digit) {
        Some(digit) if is_mark => {
            let lacks =
                |&cell: &Cell| game.get(cell).is_none() && game.marks(cell).all(|it| it != digit);
            let is_marked = cells.iter().any(lacks);
            cells.iter().for_each(|&cell| game.mark(cell, digit, is_marked));
        }
        digit => {
            let digit = digit.filter(|_| cells.iter().any(|&cell| game.get(cell) != digit));
            cells.iter().for_each(|&cell| game.enter(cell, digit));
        }
    }
    Ok(progress_of(&game))
}

#[wasm_bindgen(js_name = fillMarks)]
pub fn fill_marks(puzzle: &str, progress: &str) -> Reply<String> {
    let mut game = resume(puzzle, progress)?;
    game.fill_marks();
    Ok(progress_of(&game))
}

/// The number and the name of each cell that is wrong.
#[wasm_bindgen(unchecked_return_type = "[cell: number, name: string][]")]
pub fn mistakes(puzzle: &str, progress: &str) -> Reply {
    let game = resume(puzzle, progress)?;
    let mistake =
        |cell: Cell| json!([cell.row() * game.puzzle().size() + cell.column(), cell.to_string()]);
    Ok(js(game.mistakes(&budget())?.into_iter().map(mistake).collect()))
}

#[wasm_bindgen(unchecked_return_type = "Replies.Hint | null")]
pub fn hint(puzzle: &str, progress: &str, is_human: bool) -> Reply {
    let mut game = resume(puzzle, progress)?;
    let Some((before, step)) = game.hint(&Tutor::new().human(is_human).budget(budget()))? else {
        return Ok(JsValue::NULL);
    };
    game.take(&before, &step);
    Ok(js(json!({
        "where": step.whereabouts(),
        "technique": step.technique().to_string(),
        "slide": slide_of(&before, Some(&step)),
        "progress": progress_of(&game),
    })))
}

/// The progress of a game that is solved.
#[wasm_bindgen]
pub fn solve(puzzle: &str) -> Reply<String> {
    let puzzle: Variant = puzzle.parse()?;
    let solution = match workbench().solve(&puzzle)? {
        Answer::Unique(solution) => solution,
        Answer::None => Err(RateError::NoSolution)?,
        Answer::Multiple => Err(RateError::Multiple)?,
    };
    let mut game = Game::new(puzzle);
    solution.filled().for_each(|(cell, digit)| game.enter(cell, Some(digit)));
    Ok(progress_of(&game))
}
