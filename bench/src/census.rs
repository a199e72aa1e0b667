//! The soup census, beside apgsearch.

use crate::Options;
use crate::process::{Program, race};
use crate::table::{self, figure, ratio};
use anyhow::Result;
use std::path::PathBuf;

const ROOT: &str = "k_bench";
const SYMMETRIES: [&str; 20] = [
    "C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1", "D4_+2",
    "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4", "8x32", "4x64", "2x128", "1x256",
];

#[derive(clap::Args)]
pub struct Args {
    /// A program that takes a root, a number of soups and a symmetry, and has apgsearch census those soups
    /// without its network code
    #[arg(long)]
    apgsearch: PathBuf,
    /// The soups of each symmetry; C1 has ten times as many
    #[arg(long, default_value_t = 5000)]
    soups: u32,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let census = Program::quandary()?.args(["life", "census", "--root", ROOT]);
    table::header(&["Symmetry", "Soups a second", "apgsearch", "Lead"]);
    for symmetry in SYMMETRIES.into_iter().filter(|name| name.contains(&options.only)) {
        let soups = if symmetry == "C1" { 10 * args.soups } else { args.soups };
        let count = soups.to_string();
        let ours = census.args(["--soups", &count, "--symmetry", symmetry, "--threads", "1"]);
        let theirs = Program::new(&args.apgsearch).args([ROOT, &count, symmetry]);
        let times = race(&[ours, theirs], options.rounds)?;
        let [ours, theirs] = [times[0], times[1]].map(|seconds| f64::from(soups) / seconds);
        table::row(&[symmetry.into(), figure(ours), figure(theirs), ratio(ours / theirs)]);
    }
    if "threads".contains(&options.only) {
        threads(&census.args(["--soups", &(10 * args.soups).to_string()]), options.rounds)?;
    }
    Ok(())
}

/// Two threads, beside two processes that each do half.
fn threads(census: &Program, rounds: usize) -> Result<()> {
    let half = |shard| census.args(["--threads", "1", "--shard", shard]);
    let round = |_| -> Result<f64> {
        let threaded = census.args(["--threads", "2"]).seconds()?;
        Ok(half("1/2").beside(&half("2/2"))? / threaded)
    };
    let leads = (0..rounds.max(1)).map(round).collect::<Result<_>>()?;
    println!("\nTwo threads over two processes: {}", ratio(table::median(leads)));
    Ok(())
}
