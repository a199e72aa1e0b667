//! A travelling salesman, with islands and a local search, on towns whose best tour is known: they
//! stand on a square grid, so no tour can be shorter than one step for each town.

use quandary::Budget;
use quandary::evolve::{Evolution, Genes, Permutations, Random, Settings};
use std::error::Error;

const SIDE: usize = 8;
const TOWNS: usize = SIDE * SIDE;

fn distance(a: usize, b: usize) -> f64 {
    let (across, down) = ((a % SIDE).abs_diff(b % SIDE), (a / SIDE).abs_diff(b / SIDE));
    ((across * across + down * down) as f64).sqrt()
}

fn length(tour: &[usize]) -> f64 {
    (0..TOWNS).map(|stop| distance(tour[stop], tour[(stop + 1) % TOWNS])).sum()
}

/// Reverses a few stretches at random, wherever that is a short cut.
fn uncross(tour: &mut [usize], random: &mut Random) -> u64 {
    const TRIES: u64 = 1000;
    for (first, last) in (0..TRIES).filter_map(|_| random.pair_below(TOWNS)) {
        let [a, b, c, d] = [first, first + 1, last, (last + 1) % TOWNS].map(|stop| tour[stop]);
        if distance(a, c) + distance(b, d) < distance(a, b) + distance(c, d) {
            tour[first + 1..=last].reverse();
        }
    }
    TRIES
}

fn best_tour() -> Result<Vec<usize>, Box<dyn Error>> {
    let tours = Permutations::new(TOWNS).order_crossover().inversion();
    let genes = tours.improved_by(|tour, random| uncross(tour, random));
    let settings =
        Settings::minimise().population(50).islands(4).migration(200, 1).restart_when_stale(50);
    let mut run = Evolution::new(genes, |tour| length(tour), settings.target(TOWNS as f64))?;
    run.run(&Budget::unlimited().nodes(10_000))?;
    Ok(run.best().genome.clone())
}

fn main() -> Result<(), Box<dyn Error>> {
    let tour = best_tour()?;
    println!("length {}: {tour:?}", length(&tour));
    Ok(())
}

#[test]
fn every_step_of_the_best_tour_is_to_a_neighbour() {
    let tour = best_tour().unwrap();
    assert!(tour.windows(2).all(|step| [1, SIDE].contains(&step[0].abs_diff(step[1]))));
    assert!((0..TOWNS).all(|town| tour.contains(&town)));
}
