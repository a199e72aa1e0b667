//! Alphametics, in a base given by the first byte.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::alphametic::{Puzzle, Rules, Solver};
use quandary_fuzz::budget;

fuzz_target!(|bytes: &[u8]| {
    let Some((&base, text)) = bytes.split_first() else { return };
    let (text, rules) = (String::from_utf8_lossy(text), Rules::in_base(base).unwrap_or_default());
    Puzzle::parse_lines(&text, rules).for_each(drop);
    let _ = quandary::alphametic::WordList::parse(&text);
    if let Ok(puzzle) = Puzzle::parse(&text, rules) {
        let shown = puzzle.to_string();
        assert_eq!(
            Puzzle::parse(&shown, rules).map(|again| again.letters().len()),
            Ok(puzzle.letters().len())
        );
        let mut solutions = Vec::new();
        let _ = Solver::new().budget(budget()).solve(&puzzle, 2, &mut solutions);
        solutions.iter().for_each(|solution| drop(puzzle.spell(solution)));
    }
});
