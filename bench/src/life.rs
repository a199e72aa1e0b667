//! Life on one thread, beside bgolly, lifelib and any other peers.

use crate::Options;
use crate::clock::time;
use crate::ours::{Ours, lead};
use crate::process::{BENCH, Program};
use crate::table::{self, figure, median};
use anyhow::{Context, Result, ensure};
use quandary::Budget;
use quandary::life::{Engine, Pattern, Rect, Universe, World};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Golly's folder of patterns
    #[arg(long, default_value = "/usr/share/golly/Patterns")]
    patterns: PathBuf,
    /// Another engine: it is given a file and the generations, and prints the population and the seconds
    /// that it spent loading, running and counting; or `- -` if it cannot run that file
    #[arg(long, value_name = "PATH")]
    peer: Vec<PathBuf>,
    /// Leave out bgolly everywhere, and not only on `torus-4096`, for which it needs minutes
    #[arg(long)]
    no_bgolly: bool,
}

pub fn run(args: &Args, options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let workloads = fs::read_to_string(options.data.join("life/workloads.tsv"))?;
    let lifelib = Program::new("python3").args([format!("{BENCH}/peers/lifelib_run.py")]);
    let mut peers = vec![("lifelib".to_owned(), lifelib.inside(folder.path()))];
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    peers.extend(args.peer.iter().map(|path| (name(path), Program::new(path))));
    let mut names = Vec::from(["Workload", "Seconds", "Lead over bgolly"].map(String::from));
    names.extend(peers.iter().map(|(name, _)| format!("Lead over {name}")));
    names.extend(Ours::headings(options));
    names.push("bgolly's MB".into());
    table::header(&names);
    for row in workloads
        .lines()
        .skip(1)
        .filter(|row| row.split('\t').next().is_some_and(|name| name.contains(&options.only)))
    {
        let [name, source, generations, population, algorithm, ..] =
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
        let ours =
            Ours::new(options, |it| it.args(["life", "run", "-g", generations]).args([&file]))?;
        ensure!(
            ours.output()?.trim().ends_with(&format!(" {population}")),
            "our population of {name} is wrong"
        );

        // bgolly steps a torus a generation at a time. With `-q` it does not count cells after each
        // step, so it is timed with that, and its answer is checked in a run without.
        let step = if source.contains(':') { "1" } else { generations };
        let bgolly = Program::new("bgolly").args([
            "-a",
            algorithm,
            "-M",
            "4000",
            "-m",
            generations,
            "-i",
            step,
        ]);
        let quiet =
            (!args.no_bgolly && name != "torus-4096").then(|| bgolly.args(["-q"]).args([&file]));
        if quiet.is_some() {
            let [_, theirs] = bgolly.args([&file]).last_pair()?;
            ensure!(theirs.replace(',', "") == population, "bgolly's population of {name} differs");
        }

        let round = |_| -> Result<_> {
            let ours = ours.round()?;
            let own = peers.iter().map(|(peer, program)| {
                own_time(&program.args([&file]).args([generations]), population)
                    .with_context(|| format!("{peer} on {name}"))
            });
            let mut theirs = own.rev().collect::<Result<Vec<_>>>()?;
            theirs.push(quiet.as_ref().map(Program::seconds).transpose()?);
            theirs.reverse();
            Ok((ours, theirs))
        };
        let (rounds, theirs): (Vec<_>, Vec<_>) =
            (0..options.rounds.max(1)).map(round).collect::<Result<_>>()?;
        let mut row = vec![name.into(), figure(median(rounds.iter().map(|it| it.one).collect()))];
        row.extend((0..=peers.len()).map(|at| lead(&rounds, theirs.iter().map(|it| it[at]))));
        row.extend(ours.cells(&rounds)?);
        row.push(quiet.map(|bgolly| bgolly.megabytes()).transpose()?.map_or("–".into(), figure));
        table::row(&row);
    }
    if "reference".contains(&options.only) { reference() } else { Ok(()) }
}

/// The seconds that a peer reports, unless it cannot run the file.
fn own_time(peer: &Program, population: &str) -> Result<Option<f64>> {
    let [theirs, seconds] = peer.last_pair()?;
    ensure!(theirs == population || theirs == "-", "its population is {theirs}");
    Ok((theirs != "-").then(|| seconds.parse()).transpose()?)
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
