//! The site in Chromium, beside the library running natively. `web/test/measure.ts` is the browser's side.

use crate::Options;
use crate::clock::once;
use crate::process::{BENCH, Program};
use crate::sudoku::SETS;
use crate::table::{self, figure, median, ratio};
use anyhow::{Context, Result, ensure};
use quandary::Budget;
use quandary::life::{Reader, Universe};
use quandary::sudoku::variant::{Answer, Workbench};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Golly's folder of patterns
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,
}

/// An answer, and the seconds that it took.
type Timed = (String, f64);

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let web = Path::new(BENCH).join("../web");
    Program::new(web.join("build")).seconds()?;
    Program::new("npx").args(["tsc", "--project", "test"]).inside(&web).seconds()?;
    let browser = Program::new("node").args([web.join("generated/test/measure.js")]);

    if "screens".contains(&options.only) {
        table::header(&["First screen", "kB under gzip"]);
        for (name, bytes) in cases(&browser.args(["screens"]))? {
            table::row(&[name, figure(bytes / 1e3)]);
        }
        println!();
    }
    table::header(&["Work", "Native ms", "In the browser", "Slower by"]);
    sets(&browser, options)?;
    variants(&browser, options)?;
    hashlife(&browser, args, options)?;
    if "soup".contains(&options.only) {
        println!();
        table::header(&["1024×1024 soup", "Frames a second"]);
        for grid in ["torus", "plane"] {
            let round = |_| {
                let [scale, rate] = browser.args(["soup", grid]).last_pair()?;
                ensure!(scale == "1:1", "the soup was drawn at {scale}");
                Ok(rate.parse()?)
            };
            let rates = (0..options.rounds).map(round).collect::<Result<_>>()?;
            table::row(&[grid, &figure(median(rates))]);
        }
    }
    Ok(())
}

fn timed(text: &str) -> Result<Timed> {
    let (answer, number) = text.trim().rsplit_once(' ').context("the browser gave no result")?;
    Ok((answer.into(), number.parse()?))
}

fn cases(job: &Program) -> Result<Vec<Timed>> {
    job.output()?.0.lines().map(timed).collect()
}

/// Prints a row, from rounds that each run natively and then in the browser.
fn compare(name: &str, options: &Options, round: impl Fn() -> Result<[Timed; 2]>) -> Result<()> {
    if !name.contains(&options.only) {
        return Ok(());
    }
    let rounds = (0..options.rounds).map(|_| round()).collect::<Result<Vec<_>>>()?;
    ensure!(rounds.iter().all(|[one, other]| one.0 == other.0), "the answers to {name} differ");
    let [native, web] = [0, 1].map(|side| median(rounds.iter().map(|it| it[side].1).collect()));
    table::row(&[name, &figure(native * 1e3), &figure(web * 1e3), &ratio(web / native)]);
    Ok(())
}

/// Each set, repeated to last about 0.3 seconds natively, or to half the size of file that a page opens.
fn sets(browser: &Program, options: &Options) -> Result<()> {
    let solve = Program::quandary()?.args(["sudoku", "solve", "--threads", "1"]);
    let file = tempfile::NamedTempFile::new()?;
    for set in SETS {
        let path = options.data.join(format!("sudoku/sets/{set}.txt"));
        let (text, seconds) = (fs::read_to_string(&path)?, solve.args([&path]).seconds()?);
        fs::write(
            &file,
            text.repeat(((0.3 / seconds).ceil() as usize).min((32 << 20) / text.len())),
        )?;
        compare(&format!("Solving `{set}`"), options, || {
            let (answers, seconds) = solve.args([file.path()]).output()?;
            let web = browser.args(["file"]).args([file.path()]).output()?.0;
            Ok([(answers.trim().into(), seconds), timed(&web)?])
        })?;
    }
    Ok(())
}

fn variants(browser: &Program, options: &Options) -> Result<()> {
    let text = fs::read_to_string(options.data.join("variants/variants.tsv"))?;
    let puzzles = Vec::from_iter(text.lines().skip(1).filter_map(|row| row.split('\t').nth(6)));
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, puzzles.join("\n"))?;
    let web = |job| cases(&browser.args([job]).args([file.path()]));
    let native = |work: fn(&str) -> Result<String>| -> Result<Vec<Timed>> {
        let case = |puzzle| once(|| work(puzzle));
        puzzles.iter().copied().map(case).map(|(answer, time)| Ok((answer?, time))).collect()
    };
    compare("Solving all of `variants.tsv`", options, || {
        let solve = |puzzle: &str| match Workbench::new().solve(&puzzle.parse()?)? {
            Answer::Unique(solution) => Ok(solution.to_string()),
            _ => anyhow::bail!("a puzzle does not have one solution"),
        };
        let total = |cases: Vec<Timed>| {
            (cases.iter().map(|it| &*it.0).collect(), cases.iter().map(|it| it.1).sum())
        };
        Ok([native(solve)?, web("solve")?].map(total))
    })?;
    compare("True candidates, the median of those", options, || {
        let candidates = |puzzle: &str| {
            Ok(Workbench::new().candidates(&puzzle.parse()?).map(|_| String::new())?)
        };
        let typical = |cases: Vec<Timed>| {
            (cases.len().to_string(), median(cases.iter().map(|it| it.1).collect()))
        };
        Ok([native(candidates)?, web("candidates")?].map(typical))
    })
}

/// From a pattern that has been read, to its population.
fn hashlife(browser: &Program, args: &Args, options: &Options) -> Result<()> {
    for row in fs::read_to_string(options.data.join("life/workloads.tsv"))?.lines() {
        let [name, source, generations, _, "HashLife", ..] = Vec::from_iter(row.split('\t'))[..]
        else {
            continue;
        };
        let file = args.patterns.join(source);
        compare(&format!("HashLife on `{name}`"), options, || {
            let text = quandary::decode(File::open(&file)?)?;
            let (pattern, span) = (Reader::new().read(text)?, generations.parse()?);
            let mut universe = Universe::new(pattern).threads(1);
            let (population, seconds) = once(|| {
                universe.advance(&span, &Budget::unlimited()).map(|()| universe.population())
            });
            let web = browser.args(["life"]).args([&file]).args([generations]).output()?.0;
            Ok([(population?.to_string(), seconds), timed(&web)?])
        })?;
    }
    Ok(())
}
