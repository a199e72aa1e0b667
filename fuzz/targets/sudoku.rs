//! Sudoku files. What is read must be written and read back the same, and be safe to solve.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::sudoku::{Reader, Solver};
use quandary_fuzz::budget;

fuzz_target!(|bytes: &[u8]| {
    for grid in Reader::new(bytes).take(20).flatten() {
        assert_eq!(format!("{grid:#}").parse().as_ref(), Ok(&grid));
        let _ = Solver::new().budget(budget()).solve(&grid);
    }
});
