//! What the modules of WebAssembly share. Each file in `bin` is one module, which the page loads when it is needed.
//!
//! They only translate: text and numbers from the page become the library's types, and its results become JSON. The
//! shapes of that are in `page/replies.ts`.

use quandary::sudoku::variant::{Form, Variant, Workbench};
use quandary::{Budget, ParseError};
use serde_json::{Value, json};
use std::error::Error;
use std::fmt::Display;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const REPLIES: &str = r#"import type * as Replies from "../../page/replies.js";"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(message: JsValue);
}

/// What went wrong, as the command would say it.
pub struct Fault(pub Value);

pub type Reply<T = JsValue> = Result<T, Fault>;

impl Fault {
    pub fn new(message: impl Display) -> Self {
        Self(json!({ "message": message.to_string() }))
    }

    pub fn of(error: &ParseError) -> Self {
        /// The characters that are shown of a line, before the fault, of it and after it.
        const SHOWN: usize = 100;
        let place = error.place().map(|place| {
            let (text, span) = (place.text(), place.span());
            let start = |text: &str| String::from_iter(text.chars().take(SHOWN));
            let before = text[..span.start].chars().skip(place.column().saturating_sub(SHOWN));
            json!({
                "line": place.line(),
                "column": place.column(),
                "parts": [String::from_iter(before), start(&text[span.clone()]), start(&text[span.end..])],
            })
        });
        Self(json!({ "message": error.message(), "help": error.help(), "place": place }))
    }
}

impl<E: Error + 'static> From<E> for Fault {
    fn from(error: E) -> Self {
        (&error as &dyn Error).downcast_ref().map_or_else(|| Self::new(&error), Self::of)
    }
}

impl From<Fault> for JsValue {
    fn from(fault: Fault) -> Self {
        js(fault.0)
    }
}

pub fn js(value: Value) -> JsValue {
    js_sys::JSON::parse(&value.to_string()).unwrap_throw()
}

/// Tells the page what is being done, and what share of it is done if that is known.
pub fn progress(doing: &str, share: Option<f64>) {
    post(js(json!({ "doing": doing, "share": share })));
}

pub fn seed(text: &str) -> Reply<u64> {
    text.trim().parse().map_err(|_| Fault::new("a seed is a whole number, below 2^64"))
}

/// A module cannot address more than 4 GiB.
pub fn budget() -> Budget {
    Budget::unlimited().memory(1 << 30)
}

pub fn workbench() -> Workbench {
    Workbench::new().budget(budget())
}

/// A Sudoku as the page keeps it: a classic one's own line if that loses nothing, and otherwise JSON.
pub fn kept(puzzle: &Variant) -> Reply<String> {
    let is_whole = |line: &String| line.parse::<Variant>().is_ok_and(|it| it == *puzzle);
    Ok(puzzle
        .write(Form::Line)
        .ok()
        .filter(is_whole)
        .map_or_else(|| puzzle.write(Form::Json), Ok)?)
}
