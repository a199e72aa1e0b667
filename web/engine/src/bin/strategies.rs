//! The strategies side by side.

use engine::{Fault, Reply, js};
use quandary::sudoku::{Race, Runner, Standing};
use serde_json::json;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

fn main() {}

thread_local! {
    static RACE: RefCell<Option<Race>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_name = startRace)]
pub fn start_race(puzzle: &str, seed: &str) -> Reply<()> {
    RACE.set(Some(Race::new(&puzzle.parse()?, engine::seed(seed)?)));
    Ok(())
}

/// Takes some steps, or as many as fit in about so long, and shows each runner.
#[wasm_bindgen(js_name = runRace, unchecked_return_type = "Replies.Runner[]")]
pub fn run_race(steps: u32, milliseconds: f64) -> Reply {
    let deadline = js_sys::Date::now() + milliseconds;
    let shown = |runner: &Runner| {
        let (game, guessed) = runner.position();
        let standing = match runner.standing() {
            Standing::Running => "searching",
            Standing::Solved => "solved",
            Standing::NoSolution => "no solution",
            _ => "gave up",
        };
        json!({
            "name": runner.name(),
            "idea": runner.idea(),
            "standing": standing,
            "counts": runner.counts(),
            "grid": game.picture(&guessed),
            "picture": runner.picture(),
        })
    };
    RACE.with_borrow_mut(|race| {
        let race = race.as_mut().ok_or(Fault::new("no race has been started"))?;
        (0..steps).all(|_| race.step() && js_sys::Date::now() < deadline);
        Ok(js(race.runners().iter().map(shown).collect()))
    })
}
