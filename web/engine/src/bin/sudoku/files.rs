//! Puzzles in and out, and new ones.

use engine::{Fault, Reply, js, kept};
use quandary::sudoku::variant::{self, Form, Variant};
use quandary::sudoku::{Book, Booklet, Generator, Puzzle, ReadError, Reader, Shape};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

fn fault(error: ReadError) -> Fault {
    match error {
        ReadError::Invalid(error) | ReadError::Refused(error) => Fault::of(&error),
        other => other.into(),
    }
}

/// The puzzles of a file, with a fault in the place of each that is not one; or the text of a book's file.
#[wasm_bindgen(unchecked_return_type = "Replies.Opened")]
pub fn open(text: &[u8]) -> Reply {
    let text = String::from_utf8_lossy(text);
    if Book::is_meant(&text) {
        return Ok(js(json!({ "book": text })));
    }
    let entry = |entry: Result<Puzzle, _>| {
        entry.map_err(fault).and_then(|it| kept(&it.into())).map_or_else(|it| it.0, Value::from)
    };
    let mut reader = Reader::new(text.as_bytes());
    let mut entries = std::iter::from_fn(|| reader.next_puzzle());
    let first = Value::from_iter(entries.by_ref().take(Booklet::MOST_PUZZLES).map(entry));
    Ok(js(json!({ "entries": first, "isCut": entries.next().is_some() })))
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
