//! Variants as JSON, links and TOML. What is read must come back the same from each form, and be safe to solve.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::sudoku::variant::{Form, Variant, Workbench};
use quandary::sudoku::{Puzzle, Reader};
use quandary_fuzz::budget;

fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes);
    for puzzle in std::iter::from_fn(|| reader.next_puzzle()).take(3).flatten() {
        let Puzzle::Variant(puzzle) = puzzle else { continue };
        for form in [Form::Json, Form::Link, Form::Toml] {
            let text = puzzle.write(form).unwrap();
            let again: Variant = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!((again.parts(), again.title()), (puzzle.parts(), puzzle.title()), "{text}");
            assert_eq!(again.warnings().is_empty(), puzzle.warnings().is_empty(), "{text}");
        }
        if let Ok(Some(Ok(solution))) =
            Workbench::new().budget(budget()).solutions(&puzzle).map(|mut it| it.next())
        {
            assert!(puzzle.is_solution(solution.values()));
        }
    }
});
