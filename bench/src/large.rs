//! Large Sudoku beside MiniSat, which gets clauses without the candidates that the givens rule out. Each
//! puzzle is solved as it stands, and again with its rows, columns and symbols shuffled.

use crate::Options;
use crate::clock::once;
use crate::minisat::{self, Clauses};
use crate::table::{self, figure, ratio};
use anyhow::{Context, Result, ensure};
use quandary::evolve::Random;
use quandary::sudoku::{Answer, Grid, Solver};
use std::collections::BTreeSet;

/// Each set, and whether a unique solution is to be proved so.
const SETS: [(&str, bool); 5] = [
    ("25x25-40", false),
    ("25x25-45", false),
    ("25x25-50", true),
    ("top44", true),
    ("25x25-unique", true),
];

pub fn run(options: &Options) -> Result<()> {
    table::header(&[
        "Set",
        "Puzzles",
        "Mean ms",
        "Worst ms",
        "MiniSat's mean",
        "Its worst",
        "Lead",
        "Over its search alone",
    ]);
    for (set, proves) in SETS.into_iter().filter(|set| set.0.contains(&options.only)) {
        let text = std::fs::read_to_string(options.data.join(format!("sudoku/large/{set}.txt")))?;
        let mut times = Vec::new();
        for (line, round) in
            text.lines().flat_map(|line| (0..options.rounds).map(move |it| (line, it)))
        {
            let puzzle: Grid = line.parse()?;
            let puzzle = if round == 0 { puzzle } else { shuffled(&puzzle, times.len() as u64)? };
            times.push(race(&puzzle, proves)?);
        }
        let column = |index: usize| times.iter().map(move |row| row[index] * 1e3);
        let mean = |index| column(index).sum::<f64>() / times.len() as f64;
        let worst = |index| figure(column(index).fold(0.0, f64::max));
        table::row(&[
            set.into(),
            times.len().to_string(),
            figure(mean(0)),
            worst(0),
            figure(mean(1)),
            worst(1),
            ratio(mean(1) / mean(0)),
            ratio((mean(1) - mean(2)) / mean(0)),
        ]);
    }
    Ok(())
}

/// Our seconds, MiniSat's, and the part of those that it takes to start and read. Where the solution is
/// proved unique, we must find it too, and MiniSat only rules out another.
fn race(puzzle: &Grid, proves: bool) -> Result<[f64; 3]> {
    let (mut clauses, candidates) = encode(puzzle);
    let (solver, line) = (Solver::new(), puzzle.to_string());
    let (first, mut ours) = once(|| anyhow::Ok(solver.first(&line.parse()?)?));
    let solution = first?.context("a puzzle has no solution")?;
    let (given, solved) = (puzzle.values(), solution.values());
    ensure!(given.iter().zip(solved).all(|(given, solved)| [0, *solved].contains(given)));
    let size = puzzle.shape().size();
    ensure!(
        units(size)
            .all(|unit| BTreeSet::from_iter(unit.iter().map(|&it| solved[it])).len() == size)
    );
    let mut is_unique = false;
    if proves
        && let (Ok(Ok(Answer::Unique(_))), seconds) =
            once(|| line.parse().map(|it| solver.solve(&it)))
    {
        let used = candidates.iter().zip(1..).filter(|((cell, value), _)| solved[*cell] == *value);
        clauses.push(used.map(|(_, variable)| -variable).collect());
        (is_unique, ours) = (true, seconds);
    }
    let (has_solution, theirs) = minisat::solve(&clauses, "-no-pre")?;
    ensure!(has_solution != is_unique, "the answers differ on {line}");
    clauses.push(Vec::new());
    Ok([ours, theirs, minisat::solve(&clauses, "-no-pre")?.1])
}

fn units(size: usize) -> impl Iterator<Item = Vec<usize>> {
    let side = size.isqrt();
    let cell = move |kind, unit: usize, at: usize| match kind {
        0 => unit * size + at,
        1 => at * size + unit,
        _ => (unit / side * side + at / side) * size + unit % side * side + at % side,
    };
    (0..3 * size).map(move |it| (0..size).map(|at| cell(it / size, it % size, at)).collect())
}

/// The clauses, and the cell and value of each variable.
fn encode(puzzle: &Grid) -> (Clauses, Vec<(usize, u8)>) {
    let (size, given) = (puzzle.shape().size(), puzzle.values());
    let (mut is_open, values) =
        (Vec::from_iter(given.iter().map(|&it| [it == 0; 26])), 1..=size as u8);
    for unit in units(size) {
        for (&cell, &other) in unit.iter().flat_map(|cell| unit.iter().map(move |it| (cell, it))) {
            is_open[cell][usize::from(given[other])] = false;
        }
    }
    let all = (0..given.len()).flat_map(|cell| values.clone().map(move |value| (cell, value)));
    let candidates = Vec::from_iter(all.filter(|&(cell, value)| is_open[cell][usize::from(value)]));
    let variable = |candidate| candidates.binary_search(&candidate).ok().map(|it| it as i32 + 1);
    let mut choices: Clauses = Vec::new();
    choices.extend(
        (0..given.len()).map(|cell| values.clone().filter_map(|it| variable((cell, it))).collect()),
    );
    for unit in units(size) {
        choices.extend(
            values
                .clone()
                .map(|value| unit.iter().filter_map(|&it| variable((it, value))).collect()),
        );
    }
    choices.retain(|choice| !choice.is_empty());
    let pairs = BTreeSet::from_iter(choices.iter().flat_map(|choice| minisat::not_both(choice)));
    choices.extend(pairs);
    (choices, candidates)
}

fn shuffled(puzzle: &Grid, seed: u64) -> Result<Grid> {
    let (size, mut random) = (puzzle.shape().size(), Random::new(seed));
    let mut order = || {
        let mut lines = Vec::from_iter(0..size);
        let mut bands = Vec::from_iter(lines.chunks_mut(size.isqrt()));
        bands.iter_mut().for_each(|band| random.shuffle(band));
        random.shuffle(&mut bands);
        Vec::from_iter(bands.into_iter().flat_map(|band| band.to_vec()))
    };
    let (rows, columns, symbols) = (order(), order(), order());
    let value = |cell: usize| match puzzle.values()[rows[cell / size] * size + columns[cell % size]]
    {
        0 => 0,
        value => symbols[usize::from(value) - 1] as u8 + 1,
    };
    let values = Vec::from_iter((0..size * size).map(value));
    Ok(Grid::from_values(puzzle.shape(), &values)?.with_alphabet(puzzle.alphabet()))
}
