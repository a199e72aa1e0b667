//! Checkpoints. Each is given a true checksum, so that the reading behind it is reached.

#![no_main]

use libfuzzer_sys::fuzz_target;
use quandary::evolve::{Checkpoint, Evolution};
use quandary::sudoku::{Preset, RowGenes};
use quandary_fuzz::budget;

/// As in the sample of format 1.
const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fuzz_target!(|bytes: &[u8]| {
    let _ = Checkpoint::from_bytes(bytes.into());
    let body = &bytes[..bytes.len().saturating_sub(8)];
    let sum = body.iter().fold(0xcbf2_9ce4_8422_2325_u64, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    let Ok(checkpoint) = Checkpoint::from_bytes([body, &sum.to_le_bytes()].concat()) else {
        return;
    };
    let genes = RowGenes::new(&PUZZLE.parse().unwrap(), Preset::Plain).unwrap();
    let settings = Preset::Plain.settings().population(10).islands(2).seed(1).threads(1);
    let settings = settings.target(genes.perfect_fitness());
    let fitness = |rows: &_| genes.fitness(rows);
    if let Ok(mut run) = Evolution::resume(genes.clone(), fitness, settings, &checkpoint) {
        let _ = run.run(&budget().nodes(2));
        run.report();
    }
});
