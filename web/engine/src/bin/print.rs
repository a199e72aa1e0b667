//! Sudoku as files to print. It holds a font, so it is a module apart.

use engine::{Reply, js, progress};
use js_sys::{Array, Uint8Array};
use quandary::sudoku::variant::Variant;
use quandary::sudoku::{Book, Booklet, Figure, Handout, Section, Tutor};
use serde_json::json;
use std::io;
use wasm_bindgen::prelude::*;

/// What a book's file calls the puzzles that are open on the page.
const OPEN: &str = "open puzzles";

fn main() {}

/// The PDF of a book's file, and notes on it. `open` has a puzzle on each line.
#[wasm_bindgen(unchecked_return_type = "[pdf: Uint8Array<ArrayBuffer>, notes: string[]]")]
pub fn book(file: &str, open: &str) -> Reply {
    let book = Book::read(file, |name| match name {
        OPEN => Ok(open.into()),
        _ => Err(io::Error::other(format!(
            "a page cannot read your files; open the puzzles, and write \"{OPEN}\""
        ))),
    })?;
    let booklet = book.booklet();
    let sections =
        book.watch_sections(&booklet, &|share| progress("Making the puzzles", Some(share)))?;
    progress("Grading the puzzles", None);
    let manuscript = booklet.lay_out(sections)?;
    progress("Writing the PDF", None);
    let repeats = manuscript.repeats().iter().take(10);
    let notes =
        repeats.map(|(again, first)| format!("Puzzle {again} is puzzle {first} in another form."));
    Ok(Array::of2(&Uint8Array::from(&manuscript.to_pdf()?[..]), &js(json!(Vec::from_iter(notes))))
        .into())
}

/// One puzzle, as `svg`, `png` or else `pdf`.
#[wasm_bindgen]
pub fn figure(puzzle: &str, format: &str) -> Reply<Vec<u8>> {
    let puzzle: Variant = puzzle.parse()?;
    Ok(match format {
        "svg" => Figure::new().to_svg(&puzzle)?.into(),
        "png" => Figure::new().to_png(&puzzle)?,
        _ => Booklet::new().per_page(1).lay_out(vec![Section::new("", vec![puzzle])?])?.to_pdf()?,
    })
}

/// The PDF of every step.
#[wasm_bindgen]
pub fn handout(puzzle: &str, is_human: bool) -> Reply<Vec<u8>> {
    Ok(Handout::of(Tutor::new().human(is_human).explain(&puzzle.parse()?)?)?.to_pdf()?)
}
