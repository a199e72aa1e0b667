//! Sudoku files. What is read must be written and read back the same, and be safe to solve.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::sudoku::{Reader, Solver};
use quandary_fuzz::budget;

fuzz_target!(|bytes: &[u8]| {
    for grid in Reader::new(bytes).take(20).flatten() {
        let line = grid.to_string();
        let mut again = Reader::new(line.as_bytes()).shape(grid.shape()).alphabet(grid.alphabet());
        assert!(again.next().unwrap().unwrap().givens().eq(grid.givens()));
        let _ = Solver::new().budget(budget()).solve(&grid);
    }
});
