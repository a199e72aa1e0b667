//! Setting: each edit gives a new puzzle, and the questions say what it has come to.

use crate::cells;
use crate::play::labels;
use engine::{Reply, budget, js, kept, workbench};
use quandary::sudoku::variant::{Kind, Part, Variant};
use quandary::sudoku::{Cell, Digit, Game, Tutor};
use serde_json::json;
use wasm_bindgen::prelude::*;

fn edit(
    puzzle: &str,
    numbers: &[usize],
    change: impl FnOnce(&mut Variant, &[Cell]) -> Reply<()>,
) -> Reply<String> {
    let mut puzzle: Variant = puzzle.parse()?;
    let cells = cells(&puzzle, numbers);
    change(&mut puzzle, &cells)?;
    kept(&puzzle)
}

#[wasm_bindgen(unchecked_return_type = "Replies.Kind[]")]
pub fn kinds() -> JsValue {
    let kind = |kind: &Kind| {
        json!({
            "name": kind.to_string(),
            "rule": kind.rule(),
            "isGlobal": kind.is_global(),
            "takesNumber": kind.takes_number(),
        })
    };
    js(Kind::ALL.iter().map(kind).collect())
}

#[wasm_bindgen]
pub fn blank(size: usize) -> Reply<String> {
    kept(&Variant::new(size)?)
}

/// Gives a digit in some cells, or blanks them if all have it or it is 0.
#[wasm_bindgen]
pub fn give(puzzle: &str, numbers: &[usize], digit: u8) -> Reply<String> {
    edit(puzzle, numbers, |puzzle, cells| {
        let digit = Digit::new(digit)
            .filter(|&it| cells.iter().any(|&cell| puzzle.givens().get(cell) != Some(it)));
        cells.iter().for_each(|&cell| _ = puzzle.set(cell, digit));
        Ok(())
    })
}

/// Draws a kind of clue, or a `region`.
#[wasm_bindgen]
pub fn draw(puzzle: &str, numbers: &[usize], kind: &str, number: &str) -> Reply<String> {
    edit(puzzle, numbers, |puzzle, path| match kind {
        "region" => Ok(puzzle.draw_region(path)?),
        _ => Ok(puzzle.draw(kind.parse()?, path, number)?),
    })
}

/// Takes out the clues that touch some cells.
#[wasm_bindgen]
pub fn erase(puzzle: &str, numbers: &[usize]) -> Reply<String> {
    edit(puzzle, numbers, |puzzle, cells| {
        let clues = Vec::from_iter(puzzle.clues().iter().cloned().map(Part::Clue));
        let touching =
            clues.iter().filter(|clue| clue.cells().iter().any(|cell| cells.contains(cell)));
        touching.for_each(|clue| _ = puzzle.remove(clue));
        Ok(())
    })
}

/// Takes out a clue, by its place in the list.
#[wasm_bindgen]
pub fn remove(puzzle: &str, index: usize) -> Reply<String> {
    edit(puzzle, &[], |puzzle, _| {
        puzzle.clues().get(index).cloned().map(|clue| puzzle.remove(&Part::Clue(clue)));
        Ok(())
    })
}

#[wasm_bindgen]
pub fn describe(puzzle: &str, title: &str, author: &str, description: &str) -> Reply<String> {
    edit(puzzle, &[], |puzzle, _| {
        puzzle.describe(title, author, description);
        Ok(())
    })
}

/// The true candidates, or `null` if there is no solution. A cell that has only one shows it as its digit.
#[wasm_bindgen(unchecked_return_type = "Replies.Candidates | null")]
pub fn candidates(puzzle: &str) -> Reply {
    let mut game = Game::new(puzzle.parse()?);
    let candidates = workbench().candidates(game.puzzle())?;
    if candidates.iter().any(Vec::is_empty) {
        return Ok(JsValue::NULL);
    }
    for (cell, digits) in game.puzzle().givens().cells().zip(&candidates) {
        match digits[..] {
            [only] => game.enter(cell, Some(only)),
            _ => digits.iter().for_each(|&digit| game.mark(cell, digit, true)),
        }
    }
    let is_unique = candidates.iter().all(|digits| digits.len() == 1);
    Ok(js(json!({ "picture": game.picture(&[]), "labels": labels(&game), "isUnique": is_unique })))
}

#[wasm_bindgen]
pub fn count(puzzle: &str, limit: u32) -> Reply<u32> {
    Ok(workbench().count(&puzzle.parse()?, limit.into())? as u32)
}

/// Some parts that cannot all hold, and a picture of where they are.
#[wasm_bindgen(unchecked_return_type = "{ parts: string[]; picture: string }")]
pub fn clash(puzzle: &str) -> Reply {
    let game = Game::new(puzzle.parse()?);
    let parts = workbench().clash(game.puzzle())?.unwrap_or_default();
    let name = |part: &Part| match part {
        Part::Given(cell, digit) => {
            format!("{cell}={}", game.puzzle().givens().alphabet().symbol(*digit))
        }
        other => other.to_string(),
    };
    let picture = game.picture(&Vec::from_iter(parts.iter().flat_map(Part::cells)));
    Ok(js(json!({ "parts": Vec::from_iter(parts.iter().map(name)), "picture": picture })))
}

#[wasm_bindgen(unchecked_return_type = "Replies.Grade")]
pub fn rate(puzzle: &str) -> Reply {
    let grade = Tutor::new().nesting(false).budget(budget()).rate(&puzzle.parse()?)?;
    Ok(js(json!({
        "difficulty": grade.rating().difficulty().to_string(),
        "rating": grade.rating().to_string(),
        "technique": grade.technique().map(|it| it.to_string()),
        "isLowerBound": grade.is_lower_bound(),
    })))
}
