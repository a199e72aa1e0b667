//! OneMax, the genetic algorithm's first exercise: evolve a string of bits that are all ones.

use quandary::evolve::{Bits, Evolution, Settings, SettingsError};

const LENGTH: usize = 1000;

fn main() -> Result<(), SettingsError> {
    let settings = Settings::maximise().target(LENGTH as f64);
    let mut run = Evolution::new(Bits::new(LENGTH), |bits| bits.count_ones() as f64, settings)?;
    println!("generation  best   mean  worst  diversity");
    while !run.is_done() {
        run.step();
        if run.generation() % 20 == 0 || run.is_done() {
            let report = run.report();
            println!(
                "{:10}{:6}{:7.1}{:7}{:11.3}",
                run.generation(),
                report.best,
                report.mean,
                report.worst,
                report.diversity
            );
        }
    }
    Ok(())
}

#[test]
fn it_reaches_all_ones() {
    assert_eq!(main(), Ok(()));
}
