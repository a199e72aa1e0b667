//! The genetic engine beside the `genetic_algorithm` crate, and the genetic Sudoku solver.

use crate::Options;
use crate::process::{Program, race};
use crate::table::{self, figure, ratio};
use anyhow::{Context, Result};
use genetic_algorithm::strategy::evolve::prelude as peer;
use peer::{Genotype as _, Strategy as _};
use quandary::Budget;
use quandary::evolve::{Bits, Evolution, Genes, Permutations, Settings};
use quandary::sudoku::{Grid, Preset, RowGenes};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

const POPULATION: usize = 1000;
const BITS: usize = 1000;
const QUEENS: usize = 64;
const GENERATIONS: usize = 3000;
const SEEDS: u64 = 10;

/// The peer runs on one thread, so a load and a store count for it without the cost of a lock.
static PEER_EVALUATIONS: AtomicU64 = AtomicU64::new(0);

fn counted(score: usize) -> Option<peer::FitnessValue> {
    PEER_EVALUATIONS.store(PEER_EVALUATIONS.load(Relaxed) + 1, Relaxed);
    Some(score as peer::FitnessValue)
}

fn attacks(columns: impl Iterator<Item = usize>) -> usize {
    let (mut rising, mut falling, mut pairs) = ([0_u8; 2 * QUEENS], [0_u8; 2 * QUEENS], 0);
    for (row, column) in columns.enumerate() {
        for queens in [&mut rising[row + column], &mut falling[QUEENS + row - column]] {
            pairs += usize::from(*queens);
            *queens += 1;
        }
    }
    pairs
}

#[derive(Clone, Debug)]
struct Zeros;

impl peer::Fitness for Zeros {
    type Genotype = peer::BinaryGenotype;

    fn calculate_for_chromosome(
        &mut self,
        chromosome: &peer::FitnessChromosome<Self>,
        _: &Self::Genotype,
    ) -> Option<peer::FitnessValue> {
        counted(chromosome.genes.iter().filter(|&&bit| !bit).count())
    }
}

#[derive(Clone, Debug)]
struct Attacks;

impl peer::Fitness for Attacks {
    type Genotype = peer::UniqueGenotype<u8>;

    fn calculate_for_chromosome(
        &mut self,
        chromosome: &peer::FitnessChromosome<Self>,
        _: &Self::Genotype,
    ) -> Option<peer::FitnessValue> {
        counted(attacks(chromosome.genes.iter().map(|&column| column.into())))
    }
}

/// Runs the peer with the operators of its own examples, for its evaluations and whether it got to 0.
macro_rules! theirs {
    ($genotype:expr, $fitness:expr, $crossover:expr) => {
        |seed| {
            let run = peer::Evolve::builder()
                .with_genotype($genotype.with_genes_hashing(false).build().ok()?)
                .with_fitness($fitness)
                .with_crossover($crossover)
                .with_select(peer::SelectElite::new(0.5, 0.02))
                .with_mutate(peer::MutateSingleGene::new(0.2))
                .with_fitness_ordering(peer::FitnessOrdering::Minimize)
                .with_target_population_size(POPULATION)
                .with_target_fitness_score(0)
                .with_max_generations(GENERATIONS)
                .with_rng_seed_from_u64(seed)
                .call()
                .ok()?;
            Some((PEER_EVALUATIONS.swap(0, Relaxed), run.best_fitness_score() == Some(0)))
        }
    };
}

fn ours<G: Genes>(
    genes: G,
    fitness: impl Fn(&G::Genome) -> f64 + Sync,
    settings: Settings,
) -> Option<(u64, bool)> {
    let settings = settings.target(0.0).population(POPULATION).threads(1);
    let mut run = Evolution::new(genes, fitness, settings).ok()?;
    let is_solved = run.run(&Budget::unlimited().nodes(GENERATIONS as u64)).is_ok();
    Some((run.evaluations(), is_solved))
}

/// Prints a row for some runs, and returns the seconds that they took for each one that was solved.
fn contestant(
    name: &str,
    rival: Option<f64>,
    run: impl Fn(u64) -> Option<(u64, bool)>,
) -> Result<f64> {
    let began = Instant::now();
    let runs =
        (0..SEEDS).map(run).collect::<Option<Vec<_>>>().context("the settings were refused")?;
    let (seconds, solved) =
        (began.elapsed().as_secs_f64(), runs.iter().filter(|run| run.1).count());
    let (each, evaluations) =
        (seconds / solved as f64, runs.iter().map(|run| run.0 as f64).sum::<f64>());
    table::row(&[
        name.into(),
        figure(each * 1e3),
        rival.map_or(String::new(), |rival| ratio(rival / each)),
        format!("{solved} of {SEEDS}"),
        figure(evaluations / SEEDS as f64),
        figure(evaluations / seconds / 1e6),
    ]);
    Ok(each)
}

pub fn run(options: &Options) -> Result<()> {
    table::header(&[
        "Problem",
        "ms a solution",
        "Lead",
        "Solved",
        "Evaluations a run",
        "Million evaluations a second",
    ]);
    let rival = contestant(
        "OneMax, crate",
        None,
        theirs!(
            peer::BinaryGenotype::builder().with_genes_size(BITS),
            Zeros,
            peer::CrossoverUniform::new(0.7, 0.8)
        ),
    )?;
    contestant("OneMax, Quandary", Some(rival), |seed| {
        ours(
            Bits::new(BITS),
            |bits| (BITS - bits.count_ones()) as f64,
            Settings::minimise().seed(seed),
        )
    })?;
    let rival = contestant(
        "Queens, crate",
        None,
        theirs!(
            peer::UniqueGenotype::builder().with_allele_list((0..QUEENS as u8).collect()),
            Attacks,
            peer::CrossoverClone::new(0.7)
        ),
    )?;
    // The crate has no crossover for permutations.
    for (name, settings) in [
        ("Queens, Quandary", Settings::minimise()),
        ("Queens, Quandary without crossover", Settings::minimise().crossover_rate(0.0)),
    ] {
        contestant(name, Some(rival), |seed| {
            let fitness = |columns: &Vec<usize>| attacks(columns.iter().copied()) as f64;
            ours(Permutations::new(QUEENS), fitness, settings.clone().seed(seed))
        })?;
    }
    sudoku(options)
}

fn sudoku(options: &Options) -> Result<()> {
    let instances = std::fs::read_to_string(options.data.join("sudoku/evolve-instances.tsv"))?;
    let mut sets: BTreeMap<&str, Vec<Grid>> = BTreeMap::new();
    for row in instances.lines().skip(1).map(|row| Vec::from_iter(row.split('\t'))) {
        sets.entry(row[0]).or_default().push(row[2].parse()?);
    }
    println!();
    table::header(&[
        "Preset and set",
        "Solved within 5 s",
        "Slowest, ms",
        "Sum of mean evaluations",
    ]);
    let plain = ["easy", "intermediate", "expert"].map(|set| (Preset::Plain, set));
    for (preset, set) in plain.into_iter().chain(sets.keys().map(|&set| (Preset::Memetic, set))) {
        let (mut solved, mut slowest, mut evaluations) = (0, 0.0_f64, 0);
        for (puzzle, seed) in
            sets[set].iter().flat_map(|puzzle| (1..=SEEDS).map(move |seed| (puzzle, seed)))
        {
            let (began, genes) =
                (Instant::now(), RowGenes::new(puzzle, preset).context("the givens clash")?);
            let settings = preset.settings().target(genes.perfect_fitness()).seed(seed).threads(1);
            let mut run = Evolution::new(genes.clone(), |rows| genes.fitness(rows), settings)?;
            solved +=
                usize::from(run.run(&Budget::unlimited().time(Duration::from_secs(5))).is_ok());
            (slowest, evaluations) =
                (slowest.max(began.elapsed().as_secs_f64()), evaluations + run.evaluations());
        }
        let runs = sets[set].len() * SEEDS as usize;
        table::row(&[
            format!("{preset:?}, {set}").to_lowercase(),
            format!("{solved} of {runs}"),
            figure(slowest * 1e3),
            (evaluations / SEEDS).to_string(),
        ]);
    }

    let evolve = Program::quandary()?.args(["sudoku", "evolve", "--seed", "1"]);
    let jobs = [
        (
            "a file of hard puzzles",
            evolve.args([options.data.join("sudoku/sets/hardest-1106.txt")]),
        ),
        (
            "one `plain` run of 5,000 members",
            evolve
                .args(["--preset", "plain", "--population", "5000", "--generations", "500"])
                .args([sets["hardest"][0].to_string()]),
        ),
    ];
    for (name, job) in jobs {
        let times =
            race(&["1", "2"].map(|threads| job.args(["--threads", threads])), options.rounds)?;
        println!("\nTwo threads, on {name}: {}.", ratio(times[0] / times[1]));
    }
    Ok(())
}
