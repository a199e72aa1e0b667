//! Sudoku: whole processes on each set, repeated until each takes about a second.

use crate::Options;
use crate::process::{Program, race};
use crate::table::{self, figure, ratio};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Another solver: it reads a puzzle a line from standard input, and prints for each its
    /// solution, `none` or `multiple`
    #[arg(long, value_name = "PATH")]
    peer: Vec<PathBuf>,
    /// Leave out qqwing, which is slow
    #[arg(long)]
    no_qqwing: bool,
}

const SETS: [&str; 6] =
    ["easy", "17-clue", "top1465", "hardest-11plus", "hardest-1106", "multiple"];

/// qqwing is given an even sample of each set, because it needs minutes for some.
const QQWING_SAMPLE: usize = 100;

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let solve = Program::quandary()?.args(["sudoku", "solve", "--threads"]);
    let alone = Program::library("sudoku-alone")?;
    let mut peers = vec![("`sudoku` crate".to_owned(), Program::native_peer("sudoku-crate")?)];
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    peers.extend(args.peer.iter().map(|path| (name(path), Program::new(path))));
    if !args.no_qqwing {
        peers.push((
            "qqwing".into(),
            Program::new("qqwing").args(["--solve", "--one-line", "--count-solutions"]),
        ));
    }
    let mut names = vec!["Set".to_owned(), "µs a puzzle".into()];
    names.extend(peers.iter().map(|(name, _)| format!("Lead over {name}")));
    names.extend(["Alone, over the crate", "Two threads", "Peak MB"].map(String::from));
    table::header(&names);

    let folder = tempfile::tempdir()?;
    for set in SETS.into_iter().filter(|set| set.contains(&options.only)) {
        let path = options.data.join(format!("sudoku/sets/{set}.txt"));
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let ours = solve.args(["1"]).reading(&path).output()?.0;
        let cases: Vec<(&str, &str)> = text.lines().zip(ours.lines()).collect();
        ensure!(cases.len() == text.lines().count(), "Quandary left puzzles of {set} unanswered");

        let (mut programs, mut counts) = (Vec::new(), Vec::new());
        let us = [
            ("one thread", solve.args(["1"])),
            ("two threads", solve.args(["2"])),
            ("alone", alone.clone()),
        ];
        for (name, program) in
            us.iter().map(|(n, p)| (*n, p)).chain(peers.iter().map(|(n, p)| (&**n, p)))
        {
            let step = if name == "qqwing" { cases.len() / QQWING_SAMPLE } else { 1 };
            let sample: Vec<_> = cases.iter().copied().step_by(step.max(1)).collect();
            let file = folder.path().join(programs.len().to_string());
            let count =
                prepare(program, &sample, &file).with_context(|| format!("{name} on {set}"))?;
            // Quandary is given the file's name, as its users give it.
            programs.push(if programs.len() < 2 {
                program.args([&file])
            } else {
                program.reading(&file)
            });
            counts.push(count as f64);
        }
        let times = race(&programs, options.rounds)?;
        let each: Vec<f64> =
            times.iter().zip(counts).map(|(seconds, count)| seconds / count).collect();
        let mut row = vec![set.to_owned(), figure(each[0] * 1e6)];
        row.extend(each[3..].iter().map(|peer| ratio(peer / each[0])));
        row.extend([
            ratio(each[3] / each[2]),
            ratio(each[0] / each[1]),
            figure(programs[1].megabytes()?),
        ]);
        table::row(&row);
    }
    Ok(())
}

/// Checks a program's answers, then writes enough copies of the puzzles to last it about a second.
/// Returns how many puzzles that is.
fn prepare(program: &Program, cases: &[(&str, &str)], file: &Path) -> Result<usize> {
    let write = |copies: usize| -> Result<()> {
        let mut out = BufWriter::new(File::create(file)?);
        (0..copies).flat_map(|_| cases).try_for_each(|(puzzle, _)| writeln!(out, "{puzzle}"))?;
        Ok(out.into_inner()?.sync_all()?)
    };
    write(1)?;
    let (output, seconds) = program.reading(file).output()?;
    ensure!(answers(&output).into_iter().eq(cases.iter().map(|case| case.1)), "the answers differ");
    let copies = (1.0 / seconds).ceil() as usize;
    write(copies)?;
    Ok(copies * cases.len())
}

/// A line for each puzzle. qqwing follows a solution with a sentence that counts them.
fn answers(output: &str) -> Vec<&str> {
    let mut answers = Vec::new();
    for line in output.lines() {
        if line.starts_with("There are") {
            answers.pop();
            answers.push(if line.contains(" no ") { "none" } else { "multiple" });
        } else if !line.ends_with("is unique.") {
            answers.push(line);
        }
    }
    answers
}
