//! The soup census, beside a plain loop over lifelib.

use crate::Options;
use crate::process::{BENCH, Program, race};
use crate::table::{self, figure, median, ratio};
use anyhow::Result;

const OUR_SOUPS: u32 = 20_000;
const THEIR_SOUPS: u32 = 500;

pub fn run(options: &Options) -> Result<()> {
    let soups = OUR_SOUPS.to_string();
    let census = Program::quandary()?.args(["life", "census", "--seed", "1", "--soups", &soups]);
    let times =
        race(&["1", "2"].map(|threads| census.args(["--threads", threads])), options.rounds)?;
    let lifelib = Program::new("python3")
        .args([format!("{BENCH}/peers/lifelib_census.py"), THEIR_SOUPS.to_string()]);
    let round = |_| -> Result<[f64; 2]> {
        let [running, all] = lifelib.last_pair()?;
        Ok([running.parse()?, all.parse()?])
    };
    let rounds = (0..options.rounds).map(round).collect::<Result<Vec<_>>>()?;
    let ours = f64::from(OUR_SOUPS) / times[0];
    let lead = |part: usize| {
        ratio(
            ours * median(rounds.iter().map(|round| round[part]).collect())
                / f64::from(THEIR_SOUPS),
        )
    };
    table::header(&[
        "Soups a second",
        "Lead over lifelib",
        "Over its running alone",
        "Two threads",
    ]);
    table::row(&[figure(ours), lead(1), lead(0), ratio(times[0] / times[1])]);
    Ok(())
}
