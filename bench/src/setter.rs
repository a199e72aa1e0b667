//! Generating and rating Sudoku, as whole processes.

use crate::Options;
use crate::process::{Program, race};
use crate::table::{self, figure, ratio};
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder or jar of Sukaku Explainer's classes, to time rating beside it
    #[arg(long, value_name = "PATH")]
    explainer: Option<PathBuf>,
}

/// A program, and how many puzzles it prints a line for.
type Run = (Program, usize);

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let quandary = Program::quandary()?;
    let generate = quandary.args(["sudoku", "generate", "--seed", "1"]);
    let making = |program: Program, count: usize| (program.args([count.to_string()]), count);
    let qqwing = Program::new("qqwing").args(["--one-line", "--difficulty", "expert"]);
    // qqwing calls a puzzle expert if singles, pairs and intersections do not solve it. The hardest of
    // those rates 3.4, and qqwing itself is asked below whether our puzzles count.
    let expert = generate.args(["--rating", "3.6+", "-n"]);
    let mut rows: Vec<(&str, Run, &str, Run)> = vec![
        (
            "generate minimal",
            making(generate.args(["-n"]), 50_000),
            "`sudoku` crate",
            making(Program::native_peer("sudoku-crate")?, 10_000),
        ),
        (
            "generate expert",
            making(expert.clone(), 3000),
            "qqwing",
            making(qqwing.args(["--generate"]), 100),
        ),
    ];

    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, expert.args(["200"]).output()?.0)?;
    let judge = Program::new("qqwing").args(["--solve", "--stats", "--nosolution", "--csv"]);
    let experts = judge.reading(file.path()).output()?.0.matches(",Expert,").count();
    ensure!(experts == 200, "qqwing calls only {experts} of our 200 puzzles expert");
    if let Some(classes) = &args.explainer {
        let table = std::fs::read_to_string(options.data.join("sudoku/rated-random.tsv"))?;
        let puzzles =
            Vec::from_iter(table.lines().skip(1).filter_map(|row| row.split('\t').next()));
        std::fs::write(&file, puzzles.join("\n") + "\n")?;
        let serate = ["diuf.sudoku.test.serate", "--input=-", "--format=%r", "--threads=1"];
        let explainer = Program::new("java").args(["-cp"]).args([classes]).args(serate);
        let [ours, theirs] = [quandary.args(["sudoku", "rate"]), explainer]
            .map(|program| (program.reading(file.path()), puzzles.len()));
        rows.push(("rate", ours, "Sukaku Explainer", theirs));
    }

    table::header(&["Work", "µs a puzzle", "Peer", "Peer's µs", "Lead", "Two threads"]);
    for (name, (ours, count), peer, (theirs, their_count)) in rows {
        if !name.contains(&options.only) {
            continue;
        }
        ensure!(ours.output()?.0.lines().count() == count, "Quandary left out puzzles");
        let [one, two] = ["1", "2"].map(|threads| ours.args(["--threads", threads]));
        let times = race(&[one, two, theirs], options.rounds)?;
        let (each, their_each) = (times[0] / count as f64, times[2] / their_count as f64);
        table::row(&[
            name.into(),
            figure(each * 1e6),
            peer.into(),
            figure(their_each * 1e6),
            ratio(their_each / each),
            ratio(times[0] / times[1]),
        ]);
    }
    Ok(())
}
