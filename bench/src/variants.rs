//! Variant Sudoku beside the Interactive Sudoku Solver (ISS), and the setter's workbench. Each contestant is timed
//! inside its own process, from a puzzle's text to the proof that it has one solution.

use crate::Options;
use crate::clock::once;
use crate::process::{BENCH, Program};
use crate::table::{self, figure, median, ratio};
use anyhow::{Result, ensure};
use quandary::Budget;
use quandary::sudoku::variant::{Answer, Variant, Workbench};
use quandary::sudoku::{Reader, Solver};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// A checkout of sigh/Interactive-Sudoku-Solver, which is run under `node`
    #[arg(long, value_name = "FOLDER")]
    iss: PathBuf,
}

struct Row<'a> {
    name: &'a str,
    solution: &'a str,
    /// Whether ISS takes little time on it.
    is_quick: bool,
    for_iss: &'a str,
    json: &'a str,
}

/// A row's name, our milliseconds and those of ISS.
type Times<'a> = (&'a str, f64, f64);

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let text = std::fs::read_to_string(options.data.join("variants/variants.tsv"))?;
    let mut rows = Vec::new();
    for fields in text.lines().skip(1).map(|line| Vec::from_iter(line.split('\t'))) {
        let is_quick = fields[4].parse::<f64>()? < 100.0;
        rows.push(Row {
            name: fields[0],
            solution: fields[3],
            is_quick,
            for_iss: fields[5],
            json: fields[6],
        });
    }
    rows.retain(|row| row.name.contains(&options.only));
    let round =
        |_| anyhow::Ok([rows.iter().map(ours).collect::<Result<_>>()?, theirs(&rows, &args.iss)?]);
    let rounds = (0..options.rounds).map(round).collect::<Result<Vec<[Vec<f64>; 2]>>>()?;
    let typical = |side: usize, row: usize| {
        1e3 * median(rounds.iter().map(|round| round[side][row]).collect())
    };
    report(
        rows.iter()
            .enumerate()
            .map(|(index, row)| (row.name, typical(0, index), typical(1, index)))
            .collect(),
    );
    workbench(&rows, options)
}

fn ours(row: &Row) -> Result<f64> {
    let (answer, seconds) = once(|| anyhow::Ok(Workbench::new().solve(&row.json.parse()?)?));
    ensure!(
        matches!(answer?, Answer::Unique(it) if it.to_string() == row.solution),
        "we are wrong on {}",
        row.name
    );
    Ok(seconds)
}

/// It is warmed by solving the quick rows first.
fn theirs(rows: &[Row], checkout: &Path) -> Result<Vec<f64>> {
    let (input, warming) =
        (tempfile::NamedTempFile::new()?, rows.iter().filter(|row| row.is_quick));
    std::fs::write(
        &input,
        String::from_iter(warming.clone().chain(rows).flat_map(|row| [row.for_iss, "\n"])),
    )?;
    let node = Program::new("node").args([Path::new(&format!("{BENCH}/peers/iss.mjs")), checkout]);
    let output = node.reading(input.path()).output()?.0;
    let seconds = Vec::from_iter(
        output
            .lines()
            .filter_map(|line| line.strip_prefix("1 ")?.parse().ok())
            .skip(warming.count()),
    );
    ensure!(seconds.len() == rows.len(), "ISS did not find one solution of each");
    Ok(seconds)
}

fn report(mut times: Vec<Times>) {
    times.sort_by(|one, other| (one.2 / one.1).total_cmp(&(other.2 / other.1)));
    table::header(&[
        "Rows",
        "How many",
        "Our ms",
        "ISS's ms",
        "Lead in total",
        "Geometric mean",
        "Least lead",
    ]);
    for (name, range) in
        [("All", 0.0..f64::MAX), ("20 ms or more for ISS", 20.0..f64::MAX), ("Less", 0.0..20.0)]
    {
        let some = Vec::from_iter(times.iter().filter(|it| range.contains(&it.2)));
        let (ours, theirs) = some.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.1, sum.1 + it.2));
        let mean =
            (some.iter().map(|it| (it.2 / it.1).ln()).sum::<f64>() / some.len() as f64).exp();
        let least = some.first().map_or(f64::NAN, |it| it.2 / it.1);
        table::row(&[
            name.into(),
            some.len().to_string(),
            figure(ours),
            figure(theirs),
            ratio(theirs / ours),
            ratio(mean),
            ratio(least),
        ]);
    }
    println!(
        "\nWe are slower on {} rows. Nearest to twice its time and 5 ms, or past that:\n",
        times.iter().filter(|it| it.1 > it.2).count()
    );
    times.sort_by(|one, other| {
        (other.1 / (2.0 * other.2 + 5.0)).total_cmp(&(one.1 / (2.0 * one.2 + 5.0)))
    });
    table::header(&["Puzzle", "Our ms", "ISS's ms"]);
    times.iter().take(6).for_each(|it| table::row(&[it.0.into(), figure(it.1), figure(it.2)]));
}

/// A draft is a published puzzle without the last third of its givens and other clues.
fn workbench(rows: &[Row], options: &Options) -> Result<()> {
    println!();
    table::header(&["Candidates of", "Median ms", "Nine in ten within", "Not done in 5 s"]);
    let bench = Workbench::new().budget(Budget::unlimited().time(Duration::from_secs(5)));
    for (name, thirds) in [("Published puzzles", 3), ("Drafts", 2)] {
        let mut times = Vec::new();
        for row in rows {
            let mut puzzle: Variant = row.json.parse()?;
            let parts = puzzle.parts();
            parts[parts.len() * thirds / 3..].iter().for_each(|part| _ = puzzle.remove(part));
            let (candidates, seconds) = once(|| bench.candidates(&puzzle));
            ensure!(
                thirds < 3 || candidates.iter().flatten().all(|it| it.len() == 1),
                "we are wrong on {}",
                row.name
            );
            times.push(1e3 * seconds);
        }
        times.sort_by(f64::total_cmp);
        let [half, most] = [5, 9].map(|tenths| figure(times[(times.len() - 1) * tenths / 10]));
        table::row(&[
            name.into(),
            half,
            most,
            times.iter().filter(|&&ms| ms >= 5e3).count().to_string(),
        ]);
    }
    println!();
    table::header(&["Canonical lines of", "Puzzles a second"]);
    for set in ["17-clue", "hardest-1106", "easy"] {
        let file = std::fs::File::open(options.data.join(format!("sudoku/sets/{set}.txt")))?;
        let puzzles = Reader::new(file).collect::<Result<Vec<_>, _>>()?;
        let (done, seconds) =
            once(|| puzzles.iter().try_for_each(|it| Solver::new().canonical(it).map(drop)));
        done?;
        table::row(&[set.into(), figure(puzzles.len() as f64 / seconds)]);
    }
    Ok(())
}
