//! Sixty-four queens, which is far beyond `queens.rs` and its search of every choice.
//!
//! A permutation gives each row's queen a column of its own, so only the diagonals can clash.

use quandary::Budget;
use quandary::evolve::{Evolution, Permutations, Settings};
use std::error::Error;

const SIZE: usize = 64;

/// The pairs of queens that attack each other.
fn attacks(columns: &[usize]) -> f64 {
    let (mut rising, mut falling, mut pairs) = ([0; 2 * SIZE], [0; 2 * SIZE], 0);
    for (row, column) in columns.iter().enumerate() {
        for queens in [&mut rising[row + column], &mut falling[SIZE + row - column]] {
            pairs += *queens;
            *queens += 1;
        }
    }
    f64::from(pairs)
}

fn place() -> Result<Vec<usize>, Box<dyn Error>> {
    let settings = Settings::minimise().target(0.0).restart_when_stale(500);
    let mut run = Evolution::new(Permutations::new(SIZE), |columns| attacks(columns), settings)?;
    run.run(&Budget::unlimited().nodes(100_000))?;
    Ok(run.best().genome.clone())
}

fn main() -> Result<(), Box<dyn Error>> {
    for column in place()? {
        println!("{}Q{}", "·".repeat(column), "·".repeat(SIZE - 1 - column));
    }
    Ok(())
}

#[test]
fn no_two_queens_share_a_line() {
    let columns = place().unwrap();
    for (a, b) in (0..SIZE).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!(![0, a - b].contains(&columns[a].abs_diff(columns[b])));
    }
}
