//! `life find`, beside CaDiCaL on the plain encoding.

use crate::Options;
use crate::process::Program;
use crate::table::{self, figure, median, ratio};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Other rows, in the form of `life/find.tsv`
    #[arg(long)]
    rows: Option<PathBuf>,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    /// Quicker rows are checked, and left out of the mean.
    const WORTH_TIMING: f64 = 0.1;
    let ours = Program::quandary()?.args(["life", "find"]);
    let peer = Program::new("python3").args([options.data.join("life/life_sat.py")]);
    let rows =
        std::fs::read_to_string(args.rows.clone().unwrap_or(options.data.join("life/find.tsv")))?;
    let (mut leads, mut slow) = (Vec::new(), Vec::new());
    table::header(&["Search", "Answer", "Seconds", "CaDiCaL", "Lead"]);
    for row in rows.lines().skip(1).filter(|row| row.contains(&options.only)) {
        let [name, arguments, answer, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            continue;
        };
        let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
        for _ in 0..options.rounds.max(1) {
            let (output, seconds) = ours.args(arguments.split(' ')).args(["--json"]).output()?;
            ensure!(answer_of(arguments, &output)? == answer, "{name} gave {output}");
            our_times.push(seconds);
            let output = peer.args(arguments.split(' ')).output()?.0;
            let (theirs, seconds) =
                output.trim().split_once('\t').context("the peer gave no result")?;
            ensure!(theirs == answer, "for {name} the peer gave {theirs}");
            their_times.push(seconds.parse()?);
        }
        let (ours, theirs) = (median(our_times), median(their_times));
        table::row(&[
            name.into(),
            answer.into(),
            figure(ours),
            figure(theirs),
            ratio(theirs / ours),
        ]);
        leads.extend((theirs >= WORTH_TIMING).then(|| (theirs / ours).ln()));
        slow.extend((ours > 5.0 * theirs + 2.0).then_some(name));
    }
    let mean = (leads.iter().sum::<f64>() / leads.len() as f64).exp();
    println!("\nGeometric mean over {} rows: {}", leads.len(), ratio(mean));
    println!("Over five times the peer's time and two seconds: {slow:?}");
    Ok(())
}

fn answer_of(arguments: &str, output: &str) -> Result<String> {
    let found: serde_json::Value = serde_json::from_str(output)?;
    Ok(match arguments.rsplit(' ').next() {
        Some("--count") => found["count"].to_string(),
        Some("--densest") => found["population"].to_string(),
        _ => (if found["found"] == true { "yes" } else { "no" }).into(),
    })
}
