//! Tours, against brute force and against instances whose best is known by construction.

use crate::support::seeded;
use proptest::prelude::*;
use quandary::evolve::*;
use quandary::{Budget, Stop};

type Table = Vec<Vec<i64>>;

fn tours_of(table: &Table) -> Tours {
    Tours::new(table.len(), |from, to| table[from][to]).unwrap()
}

fn solve(tours: &Tours) -> Member<Vec<usize>> {
    tours.solve(&Budget::unlimited()).unwrap()
}

fn length(table: &Table, tour: &[usize]) -> i64 {
    let legs = (0..tour.len()).map(|at| (tour[at], tour[(at + 1) % tour.len()]));
    legs.filter(|(from, to)| from != to).map(|(from, to)| table[from][to]).sum()
}

/// The shortest of the tours that keep the first `kept` cities where they are.
fn brute_force(table: &Table, tour: &mut [usize], kept: usize) -> i64 {
    let lengths = (kept..tour.len()).map(|next| {
        tour.swap(kept, next);
        let shortest = brute_force(table, tour, kept + 1);
        tour.swap(kept, next);
        shortest
    });
    lengths.min().unwrap_or_else(|| length(table, tour))
}

fn table(cities: usize, is_symmetric: bool, seed: u64) -> Table {
    let random = &mut Random::new(seed);
    let draws = Vec::from_iter((0..cities * cities).map(|_| random.below(100) as i64 - 20));
    let at =
        |a: usize, b: usize| if is_symmetric && a > b { b * cities + a } else { a * cities + b };
    (0..cities).map(|a| (0..cities).map(|b| draws[at(a, b)]).collect()).collect()
}

fn shuffled(cities: usize, seed: u64) -> Vec<usize> {
    Permutations::new(cities).random(&mut Random::new(seed))
}

fn is_tour(cities: usize, tour: &[usize]) -> bool {
    tour.len() == cities && (0..cities).all(|city| tour.contains(&city))
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn small_instances_are_solved_exactly(cities in 0..10_usize, is_symmetric: bool, seed: u64) {
        let table = table(cities, is_symmetric, seed);
        let best = solve(&tours_of(&table));
        let shortest = brute_force(&table, &mut shuffled(cities, 0), 1);
        prop_assert!(is_tour(cities, &best.genome) && best.genome.first().is_none_or(|&city| city == 0));
        prop_assert_eq!((length(&table, &best.genome), best.fitness), (shortest, shortest as f64));
    }

    #[test]
    fn two_opt_leaves_no_reversal_that_helps(cities in 0..40_usize, seed: u64) {
        let (table, mut tour) = (table(cities, true, seed), shuffled(cities, seed));
        tours_of(&table).two_opt(&mut tour);
        prop_assert!(is_tour(cities, &tour));
        for (first, last) in (0..cities).flat_map(|last| (0..last).map(move |first| (first, last))) {
            let mut other = tour.clone();
            other[first..=last].reverse();
            prop_assert!(length(&table, &other) >= length(&table, &tour));
        }
    }

    #[test]
    fn local_search_never_lengthens_a_tour_of_one_way_roads(cities in 0..40_usize, seed: u64) {
        let (table, mut tour) = (table(cities, false, seed), shuffled(cities, seed));
        let (tours, at_first) = (tours_of(&table), length(&table, &tour));
        tours.two_opt(&mut tour);
        let reversed = length(&table, &tour);
        tours.improve(&mut tour, &mut Random::new(0));
        let exchanged = length(&table, &tour);
        // After the best tours, a careless reversal would do the most harm.
        tours.two_opt(&mut tour);
        prop_assert!([length(&table, &tour), exchanged, reversed, at_first].is_sorted());
        prop_assert!(is_tour(cities, &tour));
    }
}

#[test]
fn a_shuffled_lattice_takes_one_step_for_each_point() {
    let points = shuffled(144, 1);
    let tours = Tours::new(144, |a, b| {
        let (a, b) = (points[a], points[b]);
        ((a % 12).abs_diff(b % 12) as f32).hypot((a / 12).abs_diff(b / 12) as f32)
    });
    assert_eq!(solve(&tours.unwrap()).fitness, 144.0);
}

/// Every tour pays each city's two tolls once, so they hide the cheap round without changing which it is.
#[test]
fn a_planted_round_of_one_way_roads_is_found() {
    let (round, tolls, random) = (shuffled(80, 2), shuffled(80, 3), &mut Random::new(4));
    let tours = Tours::new(80, |from, to| {
        let is_planted = (round[from] + 1) % 80 == round[to];
        tolls[from] + tolls[79 - to] + if is_planted { 0 } else { 1 + random.below(300) }
    });
    assert_eq!(solve(&tours.unwrap()).fitness, (79 * 80) as f64);
}

#[test]
fn ties_rounding_and_vast_distances_do_not_trap_the_search() {
    assert_eq!(solve(&Tours::new(30, |_, _| 0_u8).unwrap()).fitness, 0.0);
    let on_a_line = Tours::new(30, |a, b| (a as f64 * 0.1 - b as f64 * 0.1).abs()).unwrap();
    assert!((solve(&on_a_line).fitness - 5.8).abs() < 1e-9);
    let order = shuffled(30, 5);
    let ring = |a: usize, b: usize| if (order[a] + 1) % 30 == order[b] { 1 } else { u64::MAX };
    assert_eq!(solve(&Tours::new(30, ring).unwrap()).fitness, 30.0);
}

#[test]
fn what_cannot_be_measured_is_refused() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX] {
        let tours = Tours::new(4, |from, to| if (from, to) == (2, 1) { bad } else { 1.0 });
        assert_eq!(tours.unwrap_err(), TourError::BadDistance { from: 2, to: 1 });
    }
    assert_eq!(Tours::new(usize::MAX, |_, _| 1).unwrap_err(), TourError::TooManyCities);

    let tours = Tours::new(3, |from, to| if from == to { f64::NAN } else { 1.0 }).unwrap();
    assert_eq!(tours.length(&[2, 0, 1]), 3.0);
    for mut list in [vec![0, 1], vec![0, 1, 1], vec![0, 1, 3]] {
        assert!(tours.length(&list).is_nan() && tours.two_opt(&mut list) == 0);
    }
    assert_eq!(tours.solve(&Budget::unlimited().nodes(1)), Err(Stop::Nodes));
}

#[test]
fn a_trip_is_as_like_itself_backwards_as_its_roads_are() {
    let distance = |is_symmetric| {
        tours_of(&table(5, is_symmetric, 1)).distance(&vec![0, 1, 2, 3, 4], &vec![2, 1, 0, 4, 3])
    };
    assert_eq!([distance(true), distance(false)], [0.0, 1.0]);
}

#[test]
fn neither_threads_nor_a_checkpoint_change_a_run_with_first_members_and_local_search() {
    fn check<G: Storable<Genome = Vec<usize>> + Clone>(genes: G, tours: &Tours) {
        let (length, settings) = (|tour: &Vec<usize>| tours.length(tour), tours.settings().seed(9));
        let run = |threads, generations| {
            let (settings, first) = (settings.clone().threads(threads), [shuffled(70, 1)]);
            let mut run = Evolution::starting_from(genes.clone(), length, settings, first).unwrap();
            run.run_for(generations, &Budget::unlimited()).unwrap();
            run.checkpoint("")
        };
        let mut resumed =
            Evolution::resume(genes.clone(), length, settings.clone(), &run(2, 11)).unwrap();
        resumed.run_for(19, &Budget::unlimited()).unwrap();
        assert!(run(1, 30) == run(4, 30) && run(1, 30) == resumed.checkpoint(""));
    }
    let tours = tours_of(&table(70, false, 1));
    check(tours.clone(), &tours);
    check(
        Permutations::new(70).order_crossover().improved_by(|tour, _| tours.two_opt(tour)),
        &tours,
    );
}
