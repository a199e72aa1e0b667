//! Life: whole processes on one thread, beside bgolly and lifelib.

use crate::Options;
use crate::clock::time;
use crate::process::{BENCH, Program, race};
use crate::table::{self, figure, median, ratio};
use anyhow::{Result, ensure};
use quandary::Budget;
use quandary::life::{Engine, Pattern, Rect, Universe, World};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Golly's folder of patterns
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let (quandary, folder) = (Program::quandary()?, tempfile::tempdir()?);
    let workloads = fs::read_to_string(options.data.join("life/workloads.tsv"))?;
    table::header(&[
        "Workload",
        "Seconds",
        "Lead over bgolly",
        "Lead over lifelib",
        "Fastest peer's lead over bgolly",
        "Two threads",
        "MB",
        "bgolly's MB",
    ]);
    for row in workloads
        .lines()
        .skip(1)
        .filter(|row| row.split('\t').next().is_some_and(|name| name.contains(&options.only)))
    {
        let [name, source, generations, population, algorithm, _, best_lead] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            continue;
        };
        let mut file = args.patterns.join(source);
        if let Some(soup) = source.strip_prefix("soup.py ") {
            file = folder.path().join("soup.rle");
            fs::write(
                &file,
                Program::new("python3")
                    .args([options.data.join("life/soup.py")])
                    .args(soup.split(' '))
                    .output()?
                    .0,
            )?;
        }
        let ours = ["1", "2"].map(|threads| {
            quandary.args(["life", "run", "-g", generations, "--threads", threads]).args([&file])
        });
        ensure!(
            ours[0].output()?.0.trim().ends_with(&format!(" {population}")),
            "our population of {name} is wrong"
        );

        // bgolly's first run gives its answer and its memory. If that took long, it is its only one.
        let step = if source.contains(':') { "1" } else { generations };
        let bgolly = Program::new("bgolly")
            .args(["-a", algorithm, "-M", "4000", "-q", "-m", generations, "-i", step])
            .args([&file]);
        let (first_seconds, bgolly_megabytes) = bgolly.seconds_and_megabytes()?;
        let rivals = if first_seconds < 3.0 { vec![bgolly] } else { Vec::new() };
        let times = race(&[&ours[..], &rivals].concat(), options.rounds)?;

        let lifelib = Program::new("python3")
            .args([format!("{BENCH}/peers/lifelib_run.py")])
            .args([&file])
            .args([generations])
            .inside(folder.path());
        let lifelib_seconds = |_| -> Result<f64> {
            let [theirs, seconds] = lifelib.last_pair()?;
            ensure!(theirs == population, "lifelib's population of {name} differs");
            Ok(seconds.parse()?)
        };
        let lifelib_lead = match source.contains(':') {
            true => "–".into(),
            false => ratio(
                median((0..options.rounds).map(lifelib_seconds).collect::<Result<_>>()?) / times[0],
            ),
        };
        let bgolly_lead = ratio(times.get(2).unwrap_or(&first_seconds) / times[0]);
        table::row(&[
            name.into(),
            figure(times[0]),
            bgolly_lead,
            lifelib_lead,
            format!("{best_lead}×"),
            ratio(times[0] / times[1]),
            figure(ours[0].megabytes()?),
            figure(bgolly_megabytes),
        ]);
    }
    if "reference".contains(&options.only) { reference() } else { Ok(()) }
}

/// The comonadic reference beside the usual first attempt: a set of live coordinates.
fn reference() -> Result<()> {
    const GENERATIONS: u64 = 100;
    let soup = Pattern::soup(World::default(), Rect::new(0, 0, 128, 128), 0.5, 1)?;
    let (ours, our_seconds) = time(|| {
        let mut universe = Universe::new(soup.clone()).engine(Engine::Reference);
        universe.advance(&GENERATIONS.into(), &Budget::unlimited()).map(|()| universe.population())
    });
    let start: HashSet<(i32, i32)> = soup.cells()?.map(|(x, y)| (x as i32, y as i32)).collect();
    let (theirs, their_seconds) = time(|| {
        (0..GENERATIONS).fold(start.clone(), |live, _| {
            let mut counts: HashMap<(i32, i32), u8> = HashMap::new();
            for (x, y) in &live {
                (0..9)
                    .filter(|&n| n != 4)
                    .for_each(|n| *counts.entry((x + n % 3 - 1, y + n / 3 - 1)).or_default() += 1);
            }
            counts
                .into_iter()
                .filter(|(cell, count)| *count == 3 || *count == 2 && live.contains(cell))
                .map(|(cell, _)| cell)
                .collect()
        })
    });
    ensure!(ours? == theirs.len() as u64, "the populations differ");
    println!(
        "\nThe reference, on a 128×128 soup for {GENERATIONS} generations: {} ms, and {} for a \
         map of coordinates.",
        figure(our_seconds * 1e3),
        figure(their_seconds * 1e3)
    );
    Ok(())
}
