//! Solving alphametics.

use engine::{Fault, Reply, js};
use quandary::alphametic::{Puzzle, Rules, Solution, Solver};
use serde_json::json;
use wasm_bindgen::prelude::*;

fn main() {}

fn read(text: &str, base: u8, leading_zeros: bool) -> Reply<Puzzle> {
    let rules = Rules::in_base(base).ok_or(Fault::new("the base is from 2 to 36"))?;
    Ok(Puzzle::parse(text, rules.leading_zeros(leading_zeros))?)
}

/// The first few solutions.
#[wasm_bindgen(unchecked_return_type = "Replies.Sums")]
pub fn solve(text: &str, base: u8, leading_zeros: bool, limit: u32) -> Reply {
    let (puzzle, mut solutions) = (read(text, base, leading_zeros)?, Vec::new());
    Solver::new().solve(&puzzle, limit.into(), &mut solutions)?;
    solutions.sort();
    let solution = |it: &Solution| json!({ "line": puzzle.spell(it), "rows": puzzle.rows(Some(it)), "digits": it.digits() });
    Ok(js(json!({
        "line": puzzle.to_string(),
        "rows": puzzle.rows(None),
        "letters": puzzle.letters(),
        "solutions": Vec::from_iter(solutions.iter().map(solution)),
    })))
}

#[wasm_bindgen]
pub fn count(text: &str, base: u8, leading_zeros: bool) -> Reply<u64> {
    Ok(Solver::new().count(&read(text, base, leading_zeros)?, u64::MAX)?)
}
