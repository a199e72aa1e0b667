//! The `dimacs` example beside MiniSat, on seeded families of plain clauses. Both times include reading.

use crate::Options;
use crate::clock::once;
use crate::minisat::{self, Clauses, not_both};
use crate::table::{self, figure, median, ratio};
use anyhow::{Error, Result, ensure};
use quandary::Budget;
use quandary::constraint::{Method, Solver};
use quandary::evolve::Random;
use std::collections::BTreeSet;

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/dimacs.rs"]
mod dimacs;

/// At 4.26 clauses a variable, about half have a solution.
fn three_sat(variables: usize, seed: u64) -> Clauses {
    let (mut random, mut all) = (Random::new(seed), Vec::from_iter(1..=variables as i32));
    let clause = |_| {
        random.shuffle(&mut all);
        all[..3]
            .iter()
            .map(|&variable| if random.chance(0.5) { variable } else { -variable })
            .collect()
    };
    (0..variables * 426 / 100).map(clause).collect()
}

fn colouring(seed: u64) -> Clauses {
    let (nodes, colours, edges) = [(300, 3, 680), (110, 4, 465), (70, 5, 425)][seed as usize % 3];
    let (mut random, mut graph) = (Random::new(seed), BTreeSet::new());
    while graph.len() < edges {
        graph.extend(random.pair_below(nodes).map(|(one, other)| (one.min(other), one.max(other))));
    }
    let has = |node: usize, colour: usize| (node * colours + colour + 1) as i32;
    let mut clauses = Clauses::new();
    for choice in
        (0..nodes).map(|node| Vec::from_iter((0..colours).map(|colour| has(node, colour))))
    {
        clauses.extend(not_both(&choice).chain([choice.clone()]));
    }
    for (one, other) in graph {
        clauses.extend((0..colours).map(|colour| vec![-has(one, colour), -has(other, colour)]));
    }
    clauses
}

/// One more pigeon than there are holes. Any seed but 0 renames the variables and reorders the clauses.
fn pigeons(holes: usize, seed: u64) -> Clauses {
    let (mut random, mut names) =
        (Random::new(seed), Vec::from_iter(1..=(holes * (holes + 1)) as i32));
    if seed != 0 {
        random.shuffle(&mut names);
    }
    let mut clauses = Vec::from_iter(names.chunks(holes).map(<[_]>::to_vec));
    for hole in 0..holes {
        clauses.extend(not_both(&Vec::from_iter(names.iter().copied().skip(hole).step_by(holes))));
    }
    if seed != 0 {
        random.shuffle(&mut clauses);
    }
    clauses
}

pub fn run(options: &Options) -> Result<()> {
    let families: [(&str, Vec<Clauses>); 4] = [
        ("Random 3-SAT, 200 variables", (0..30).map(|seed| three_sat(200, seed)).collect()),
        ("Random 3-SAT, 250 variables", (0..10).map(|seed| three_sat(250, seed)).collect()),
        ("Colouring, 3 to 5 colours", (0..24).map(colouring).collect()),
        ("Pigeons, 7 to 9 holes", (0..9).map(|it| pigeons(7 + it % 3, it as u64 / 3)).collect()),
    ];
    table::header(&[
        "Clauses",
        "Files",
        "With a solution",
        "Mean ms",
        "Lead over MiniSat",
        "Median lead",
    ]);
    for (name, files) in families.into_iter().filter(|family| family.0.contains(&options.only)) {
        let (mut times, mut solved) = (Vec::new(), 0);
        for clauses in &files {
            let text = minisat::dimacs(clauses);
            let (found, ours) = once(|| {
                let model = dimacs::model(&text).map_err(Error::msg)?.0;
                anyhow::Ok(Solver::new(&model, Method::Learning)?.first(&Budget::unlimited())?)
            });
            let (has_solution, theirs) = minisat::solve(clauses, "-no-pre")?;
            ensure!(found?.is_some() == has_solution, "the answers differ on {name}");
            solved += usize::from(has_solution);
            times.push((ours, theirs));
        }
        let (ours, theirs) = times.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        table::row(&[
            name.into(),
            files.len().to_string(),
            solved.to_string(),
            figure(ours * 1e3 / files.len() as f64),
            ratio(theirs / ours),
            ratio(median(times.iter().map(|it| it.1 / it.0).collect())),
        ]);
    }
    Ok(())
}
