//! Puzzles in and out, and new ones.

use crate::{budget, kept, workbench};
use engine::{Fault, Reply, js, progress};
use quandary::sudoku::variant::{self, Form, Variant};
use quandary::sudoku::{
    Answer, Book, Booklet, Generator, Puzzle, ReadError, Reader, Shape, Solver,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

fn entries(text: &str) -> impl Iterator<Item = Reply<Puzzle>> {
    let mut reader = Reader::new(text.as_bytes());
    let fault = |error| match error {
        ReadError::Invalid(error) | ReadError::Refused(error) => Fault::of(&error),
        other => other.into(),
    };
    std::iter::from_fn(move || reader.next_puzzle()).map(move |entry| entry.map_err(fault))
}

/// The puzzles of a file, with a fault in the place of each that is not one; or the text of a book's file.
#[wasm_bindgen(unchecked_return_type = "Replies.Opened")]
pub fn open(text: &str) -> Reply {
    if Book::is_meant(text) {
        return Ok(js(json!({ "book": text })));
    }
    let entry = |entry: Reply<Puzzle>| {
        entry.and_then(|it| kept(&it.into())).map_or_else(|it| it.0, Value::from)
    };
    let mut entries = entries(text);
    let first = Value::from_iter(entries.by_ref().take(Booklet::MOST_PUZZLES).map(entry));
    Ok(js(json!({ "entries": first, "isCut": entries.next().is_some() })))
}

/// A line for each puzzle of a file, as `quandary sudoku solve` writes it.
#[wasm_bindgen(js_name = solveAll)]
pub fn solve_all(text: &str) -> Reply<Vec<u8>> {
    const BATCH: usize = 4096;
    let (mut entries, mut lines, mut count) = (entries(text).peekable(), Vec::new(), 0);
    while entries.peek().is_some() {
        let (mut grids, mut answers) = (Vec::new(), Vec::new());
        let is_classic = |entry: &Reply<Puzzle>| matches!(entry, Ok(Puzzle::Classic(_)));
        while let Some(Ok(Puzzle::Classic(grid))) =
            entries.next_if(|it| grids.len() < BATCH && is_classic(it))
        {
            grids.push(grid);
        }
        Solver::new().budget(budget()).solve_all(&grids, &mut answers)?;
        for answer in answers {
            match answer {
                Answer::Unique(solution) => solution.write_line(&mut lines),
                Answer::None => lines.extend(b"none"),
                Answer::Multiple => lines.extend(b"multiple"),
            }
            lines.push(b'\n');
        }
        count += grids.len();
        if let Some(entry) = entries.next_if(|it| !is_classic(it)) {
            let line = match entry.ok().map(|it| workbench().solve(&it.into())).transpose()? {
                Some(variant::Answer::Unique(solution)) => solution.to_string(),
                Some(variant::Answer::None) => "none".into(),
                Some(variant::Answer::Multiple) => "multiple".into(),
                None => "invalid".into(),
            };
            lines.extend(line.bytes().chain([b'\n']));
            count += 1;
        }
        progress(&format!("Solved {count}"), None);
    }
    Ok(lines)
}

#[wasm_bindgen]
pub fn write(puzzle: &str, form: &str) -> Reply<String> {
    let form = match form {
        "line" => Form::Line,
        "json" => Form::Json,
        "link" => Form::Link,
        "sudokupad" => Form::SudokuPad,
        _ => Form::Toml,
    };
    Ok(puzzle.parse::<Variant>()?.write(form)?)
}

/// The puzzle that `quandary sudoku generate` makes. A variant has no difficulty.
#[wasm_bindgen]
pub fn generate(
    style: &str,
    size: usize,
    difficulty: &str,
    symmetry: &str,
    seed: &str,
) -> Reply<String> {
    let (symmetry, seed) = (symmetry.parse()?, engine::seed(seed)?);
    if style != "classic" {
        return kept(
            &variant::Generator::new(style.parse()?)
                .size(size)
                .symmetry(symmetry)
                .seed(seed)
                .puzzle(0)?,
        );
    }
    let shape = Shape::of_size(size).ok_or(Fault::new("only a jigsaw can have a prime size"))?;
    let mut generator = Generator::new().shape(shape).symmetry(symmetry).seed(seed);
    if difficulty != "any" {
        generator = generator.difficulty(difficulty.parse()?);
    }
    kept(&Variant::from(&generator.puzzle(0)?))
}
