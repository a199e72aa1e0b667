//! Playing and solving river crossings.
//!
//! Crossings are written as JSON: for each, the place that it goes to, and how many of each kind are aboard.

use engine::{Fault, Reply, budget, js};
use quandary::river::{self, Crossing, Game, Puzzle};
use quandary::search::AllOptimal;
use serde_json::json;
use wasm_bindgen::prelude::*;

fn main() {}

#[wasm_bindgen(js_name = builtIn, unchecked_return_type = "[name: string, file: string][]")]
pub fn built_in() -> JsValue {
    js(json!(Vec::from_iter(river::built_in())))
}

/// The scene after some crossings, with a load in the boat. The fault of an illegal one is the rule that it breaks.
#[wasm_bindgen(unchecked_return_type = "Replies.Scene")]
pub fn scene(text: &str, crossings: &str, load: &[u32]) -> Reply {
    let puzzle: Puzzle = text.parse()?;
    let (mut game, mut log) = (Game::new(&puzzle), Vec::new());
    for (to, load) in serde_json::from_str::<Vec<(usize, Vec<u32>)>>(crossings)? {
        game.cross(&load, to).map_err(Fault::new)?;
        let aboard = puzzle.travellers().zip(load).filter(|it| it.1 > 0);
        let names = aboard
            .map(|(name, count)| if count > 1 { format!("{count} × {name}") } else { name.into() });
        log.push(format!("{} → {}", Vec::from_iter(names).join(", "), puzzle.places()[to]));
    }
    Ok(js(json!({
        "title": puzzle.title(),
        "terms": puzzle.terms(),
        "rules": puzzle.rules(),
        "kinds": puzzle.travellers().count(),
        "destinations": Vec::from_iter(game.destinations().map(|place| (place, &puzzle.places()[place]))),
        "picture": game.picture(load),
        "log": log,
        "cost": game.cost(),
        "isSolved": game.is_solved(),
    })))
}

#[wasm_bindgen(unchecked_return_type = "Replies.Route | null")]
pub fn best(text: &str) -> Reply {
    let (puzzle, budget): (Puzzle, _) = (text.parse()?, budget());
    let river = puzzle.river_within(&budget)?;
    let mut search = AllOptimal::new(&river);
    let Some(routes) = search.run(&budget).into_result()? else { return Ok(JsValue::NULL) };
    let crossing = |&it: &Crossing| (it.destination(), river.counts(it));
    let crossings =
        routes.paths().next().map(|path| Vec::from_iter(path.moves().iter().map(crossing)));
    Ok(js(
        json!({ "crossings": crossings, "cost": routes.cost(), "count": routes.count(&budget)?.to_string() }),
    ))
}
