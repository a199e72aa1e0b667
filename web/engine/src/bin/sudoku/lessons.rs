//! Explaining, a step at a time.

use engine::{Reply, budget, js};
use quandary::sudoku::{Lesson, Step, Tutor};
use serde_json::{Value, json};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    static LESSON: RefCell<Option<Lesson>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = startLesson)]
pub fn start_lesson(puzzle: &str, is_human: bool) -> Reply<()> {
    LESSON.set(Some(Tutor::new().human(is_human).budget(budget()).explain(&puzzle.parse()?)?));
    Ok(())
}

/// Each step, then the solution, and then `null`.
#[wasm_bindgen(js_name = nextSlide, unchecked_return_type = "Replies.Slide | null")]
pub fn next_slide() -> Reply {
    let Some(before) = LESSON.take() else { return Ok(JsValue::NULL) };
    let mut after = before.clone();
    let step = after.next().transpose()?;
    LESSON.set(step.is_some().then_some(after));
    Ok(js(slide_of(&before, step.as_ref())))
}

pub fn slide_of(before: &Lesson, step: Option<&Step>) -> Value {
    let cells = before.puzzle().givens().cells();
    let filled = cells.clone().filter(|&cell| before.get(cell).is_some()).count();
    let words = step.map(|step| {
        let parts = step
            .parts()
            .map(|(name, candidates)| format!("{name}: {}", before.describe(candidates)));
        json!({
            "idea": step.technique().description(),
            "text": step.to_string(),
            "notation": step.notation(),
            "parts": Vec::from_iter(parts),
            "links": Vec::from_iter(step.links().iter().map(|link| (link.depth, &link.text))),
        })
    });
    json!({
        "heading": step.map_or("The solution".into(), Step::heading),
        "picture": before.picture(step),
        "words": words,
        "isSingle": step.is_some_and(|step| step.pattern().is_empty()),
        "filled": filled as f64 / cells.count() as f64,
    })
}
