//! Sudoku: whole processes on each set, repeated until each takes about 0.3 seconds.

use crate::Options;
use crate::ours::{Ours, lead};
use crate::process::Program;
use crate::table::{self, figure, median, ratio};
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

pub const SETS: [&str; 6] =
    ["easy", "17-clue", "top1465", "hardest-11plus", "hardest-1106", "multiple"];

/// qqwing is given an even sample of each set, because it needs minutes for some.
const QQWING_SAMPLE: usize = 100;

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let solve = Program::quandary()?.args(["sudoku", "solve", "--threads", "1"]);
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
    names.push("Alone, over the crate".into());
    names.extend(Ours::headings(options));
    table::header(&names);

    let folder = tempfile::tempdir()?;
    for set in SETS.into_iter().filter(|set| set.contains(&options.only)) {
        let path = options.data.join(format!("sudoku/sets/{set}.txt"));
        let text =
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let ours = solve.reading(&path).output()?.0;
        let cases: Vec<(&str, &str)> = text.lines().zip(ours.lines()).collect();
        ensure!(cases.len() == text.lines().count(), "Quandary left puzzles of {set} unanswered");

        // Quandary is given the file's name, as its users give it.
        let file = folder.path().join("ours");
        let count = prepare(&solve, &cases, &file)? as f64;
        let ours = Ours::new(options, |it| it.args(["sudoku", "solve"]).args([&file]))?;
        ours.output()?;
        let mut others = Vec::new();
        for (name, program) in
            peers.iter().map(|(name, it)| (&**name, it)).chain([("alone", &alone)])
        {
            let step = if name == "qqwing" { cases.len() / QQWING_SAMPLE } else { 1 };
            let sample: Vec<_> = cases.iter().copied().step_by(step.max(1)).collect();
            let file = folder.path().join(others.len().to_string());
            let theirs =
                prepare(program, &sample, &file).with_context(|| format!("{name} on {set}"))?;
            others.push((program.reading(&file), count / theirs as f64));
        }
        let round = |_| -> Result<_> {
            let (ours, scaled) =
                (ours.round()?, others.iter().map(|(it, scale)| Ok(it.seconds()? * scale)));
            Ok((ours, scaled.collect::<Result<Vec<_>>>()?))
        };
        let (rounds, theirs): (Vec<_>, Vec<_>) =
            (0..options.rounds.max(1)).map(round).collect::<Result<_>>()?;
        let seconds = median(rounds.iter().map(|it| it.one).collect());
        let mut row = vec![set.to_owned(), figure(seconds / count * 1e6)];
        row.extend((0..peers.len()).map(|at| lead(&rounds, theirs.iter().map(|it| Some(it[at])))));
        row.push(ratio(median(theirs.iter().map(|it| it[0] / it[peers.len()]).collect())));
        row.extend(ours.cells(&rounds)?);
        table::row(&row);
    }
    if "count".contains(&options.only) { count(options) } else { Ok(()) }
}

/// Counting all the solutions of one grid.
fn count(options: &Options) -> Result<()> {
    const GRID: &str =
        "123456789456789123789123456234......5........8...................................";
    let ours =
        Ours::new(options, |it| it.args(["sudoku", "count", "--limit", "1000000000", GRID]))?;
    let solutions = ours.output()?.trim().to_owned();
    let rounds = (0..options.rounds.max(1)).map(|_| ours.round()).collect::<Result<Vec<_>>>()?;
    let seconds = median(rounds.iter().map(|it| it.one).collect());
    println!();
    table::header(&[vec!["Solutions".into(), "Seconds".into()], Ours::headings(options)].concat());
    table::row(&[vec![solutions, figure(seconds)], ours.cells(&rounds)?].concat());
    Ok(())
}

/// Checks a program's answers, then writes enough copies of the puzzles to last it about 0.3 seconds.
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
    let copies = (0.3 / seconds).ceil() as usize;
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
