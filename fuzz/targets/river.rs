//! A river file and, after a NUL, some moves to check.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::river::Puzzle;
use quandary::search::{Search, Strategy};
use quandary_fuzz::budget;

fuzz_target!(|text: &str| {
    let (file, moves) = text.split_once('\0').unwrap_or((text, ""));
    let Ok(puzzle) = file.parse::<Puzzle<String>>() else { return };
    let _ = puzzle.check(moves);
    if let Ok(river) = puzzle.river() {
        let _ = Search::graph(&river, Strategy::BreadthFirst).run(&budget().nodes(5));
    }
});
