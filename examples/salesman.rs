//! A travelling salesman.
//!
//! With no argument the towns stand on a square grid, so no tour can be shorter than one step for each.
//! `salesman FILE` reads them from a TSPLIB file of the type `EUC_2D`, and `salesman FILE 20` compares
//! the runs of twenty seeds.

use quandary::Budget;
use quandary::evolve::{Evolution, TourError, Tours};
use std::error::Error;

const SIDE: usize = 8;

type Town = [f64; 2];

fn distance([x1, y1]: Town, [x2, y2]: Town) -> f64 {
    ((x1 - x2) * (x1 - x2) + (y1 - y2) * (y1 - y2)).sqrt()
}

fn on_a_grid() -> Result<Tours, TourError> {
    let town = |number: usize| [(number % SIDE) as f64, (number / SIDE) as f64];
    Tours::new(SIDE * SIDE, |from, to| distance(town(from), town(to)))
}

/// A TSPLIB file has lines of `KEY: value`, and then a line of `number x y` for each town.
fn from_tsplib(text: &str) -> Result<Tours, Box<dyn Error>> {
    let (header, body) = text.split_once("NODE_COORD_SECTION").ok_or("no NODE_COORD_SECTION")?;
    let value = |key: &str| {
        let mut pairs = header.lines().filter_map(|line| line.split_once(':'));
        pairs.find(|pair| pair.0.trim() == key).map(|pair| pair.1.trim())
    };
    if value("EDGE_WEIGHT_TYPE") != Some("EUC_2D") {
        return Err("the EDGE_WEIGHT_TYPE must be EUC_2D".into());
    }
    let mut towns: Vec<Town> = Vec::new();
    let lines = body.lines().map(str::trim).filter(|line| !line.is_empty());
    for line in lines.take_while(|&line| line != "EOF") {
        let numbers: Result<Vec<f64>, _> = line.split_whitespace().map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[_, x, y]) => towns.push([x, y]),
            _ => return Err(format!("expected a town's number, x and y; found `{line}`").into()),
        }
    }
    if value("DIMENSION").and_then(|count| count.parse().ok()) != Some(towns.len()) {
        return Err(format!("there are {} towns, which is not the DIMENSION", towns.len()).into());
    }
    // TSPLIB's optima are for distances that are rounded to whole numbers.
    Ok(Tours::new(towns.len(), |from, to| distance(towns[from], towns[to]).round())?)
}

/// What `Tours::solve` does, but from any seed.
fn length_from_seed(tours: &Tours, seed: u64) -> Result<f64, Box<dyn Error>> {
    let settings = tours.settings().seed(seed);
    let mut run = Evolution::new(tours.clone(), |tour| tours.length(tour), settings)?;
    run.run_for(tours.generations(), &Budget::unlimited())?;
    Ok(run.best().fitness)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let tours = match arguments.next() {
        Some(file) => from_tsplib(&std::fs::read_to_string(file)?)?,
        None => on_a_grid()?,
    };
    if let Some(seeds) = arguments.next() {
        let runs = (0..seeds.parse()?).map(|seed| length_from_seed(&tours, seed));
        let mut lengths = runs.collect::<Result<Vec<_>, _>>()?;
        lengths.sort_by(f64::total_cmp);
        println!("mean {:.1} of {lengths:?}", lengths.iter().sum::<f64>() / lengths.len() as f64);
    } else {
        let best = tours.solve(&Budget::unlimited())?;
        println!("length {}: {:?}", best.fitness, best.genome);
    }
    Ok(())
}

#[test]
fn every_step_of_the_best_tour_is_to_a_neighbour() {
    let tour = on_a_grid().unwrap().solve(&Budget::unlimited()).unwrap().genome;
    assert!(tour.windows(2).all(|step| [1, SIDE].contains(&step[0].abs_diff(step[1]))));
    assert!((0..SIDE * SIDE).all(|town| tour.contains(&town)));
}

#[test]
fn a_tsplib_file_is_read_with_rounded_distances_or_refused() {
    let file = "NAME : box\nDIMENSION : 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n\
                1 0 0\n2 3.2 4.0e0\n 3 0 4\n4 3.2 0\nEOF\n";
    assert_eq!(length_from_seed(&from_tsplib(file).unwrap(), 1).unwrap(), 14.0);
    for (right, wrong) in [("EUC_2D", "GEO"), ("4 3.2 0\n", ""), ("3 0 4", "3 0"), ("3.2", "NaN")] {
        assert!(from_tsplib(&file.replace(right, wrong)).is_err(), "{wrong}");
    }
}
