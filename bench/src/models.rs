//! The nonogram, colouring and timetable examples beside the same models in CP-SAT. Our time includes
//! building the model, and CP-SAT's is for solving only.

#![allow(dead_code, reason = "the examples' `main` functions are not called here")]

use crate::Options;
use crate::clock::once;
use crate::process::{BENCH, Program};
use crate::table::{self, figure, median, ratio};
use anyhow::{Context, Result, ensure};
use quandary::Budget;
use quandary::constraint::{Method, Model, Solver, Var};
use quandary::evolve::Random;
use std::time::Duration;

#[path = "../../examples/colouring.rs"]
mod colouring;
#[path = "../../examples/nonogram.rs"]
mod nonogram;
#[path = "../../examples/timetable.rs"]
mod timetable;

/// A contestant that has not finished after this many seconds is counted as taking that long.
const PATIENCE: f64 = 5.0;

/// A problem as JSON for the peer, and how we model it, with the variable that is to be least.
type Problem = (String, Box<dyn Fn() -> (Model, Option<Var>)>);

type Maker = fn(u64) -> Problem;

fn nonogram(side: usize, filled: f64, seed: u64) -> Problem {
    let mut random = Random::new(seed);
    let picture =
        Vec::from_iter((0..side).map(|_| (0..side).map(|_| random.chance(filled)).collect()));
    let [rows, columns] = nonogram::clues(&picture);
    (
        format!(r#"["nonogram", {rows:?}, {columns:?}]"#),
        Box::new(move || (nonogram::model(&rows, &columns).0, None)),
    )
}

fn colouring(density: f64, seed: u64) -> Problem {
    let graph = colouring::random_graph(100, density, seed);
    let json = format!(r#"["colouring", {graph:?}, {:?}, 12]"#, colouring::clique(&graph));
    let model = move || {
        let (model, _, used) = colouring::model(&graph, 12);
        (model, Some(used))
    };
    (json, Box::new(model))
}

fn timetable(classes: usize, seed: u64) -> Problem {
    let courses = timetable::school(classes, seed);
    let fields = |it: &timetable::Course| {
        [it.class, it.teacher, it.lessons, it.day_off.unwrap_or(timetable::DAYS)]
    };
    let json = format!(r#"["timetable", {:?}]"#, Vec::from_iter(courses.iter().map(fields)));
    (json, Box::new(move || (timetable::model(&courses).0, None)))
}

pub fn run(options: &Options) -> Result<()> {
    let families: [(&str, Maker); 7] = [
        ("Nonogram, 25×25, half filled", |seed| nonogram(25, 0.5, seed)),
        ("Nonogram, 25×25, 40% filled", |seed| nonogram(25, 0.4, seed)),
        ("Colouring, 100 nodes, 10% of edges", |seed| colouring(0.1, seed)),
        ("Colouring, 100 nodes, 14% of edges", |seed| colouring(0.14, seed)),
        ("Colouring, 100 nodes, 20% of edges", |seed| colouring(0.2, seed)),
        ("Timetable, 10 classes", |seed| timetable(10, seed)),
        ("Timetable, 30 classes", |seed| timetable(30, seed)),
    ];
    table::header(&[
        "Model",
        "Mean ms",
        "Lead over CP-SAT",
        "Median lead",
        "Least lead",
        "We finish",
        "It finishes",
    ]);
    for (name, make) in families.into_iter().filter(|family| family.0.contains(&options.only)) {
        let times = (0..10).map(|seed| race(make(seed))).collect::<Result<Vec<_>>>()?;
        let (ours, theirs) = times.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let leads = Vec::from_iter(times.iter().map(|it| it.1 / it.0));
        table::row(&[
            name.into(),
            figure(ours * 1e3 / times.len() as f64),
            ratio(theirs / ours),
            ratio(median(leads.clone())),
            ratio(leads.into_iter().fold(f64::MAX, f64::min)),
            times.iter().filter(|it| it.0 < PATIENCE).count().to_string(),
            times.iter().filter(|it| it.1 < PATIENCE).count().to_string(),
        ]);
    }
    Ok(())
}

/// Our seconds, and the peer's.
fn race((json, build): Problem) -> Result<(f64, f64)> {
    let (found, ours) = once(|| {
        let (model, least) = build();
        let budget = Budget::unlimited().time(Duration::from_secs_f64(PATIENCE));
        anyhow::Ok((Solver::new(&model, Method::Learning)?.best(&budget), model, least))
    });
    let script = format!("{BENCH}/peers/cp_sat_models.py");
    let [objective, theirs] =
        Program::new("python3").args([script, json, PATIENCE.to_string()]).last_pair()?;
    if let (Ok(best), model, least) = found? {
        let best = best.context("there is no solution")?;
        ensure!(model.check(&best), "our solution is wrong");
        let ours = least.map_or(0, |var| best[var]);
        ensure!(
            objective == "unfinished" || objective.parse() == Ok(ours),
            "the objectives differ"
        );
    }
    Ok((ours.min(PATIENCE), if objective == "unfinished" { PATIENCE } else { theirs.parse()? }))
}
