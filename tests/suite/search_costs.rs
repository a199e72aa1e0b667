//! Other types of cost, and the order of best-first search.

use crate::search::{Network, networks};
use crate::support::seeded;
use proptest::prelude::{prop, prop_assert_eq, proptest};
use quandary::search::Strategy::*;
use quandary::search::{self, AllOptimal, Distances, GaveUp, Measure, Outcome, Search};
use quandary::search::{ShortestPaths, Space, Unsolved};
use quandary::{Budget, Stop};
use std::collections::BTreeSet;
use std::fmt::Debug;
use std::time::Duration;

/// The same network with its costs and estimates in another type.
fn in_type<C: Measure>(network: &Network, convert: fn(u64) -> C) -> impl Space<C, State = usize> {
    search::from_fn(0, |node, moves| network.moves(node, moves))
        .apply(|node, edge| network.apply(node, edge))
        .goal(|node| network.is_goal(node))
        .measure(move |node, edge| convert(network.cost(node, edge)))
        .estimate(move |node| convert(network.estimate(node)))
}

fn agrees_with_brute_force<C: Measure + Debug>(network: &Network, convert: fn(u64) -> C) {
    let least = network.simple_paths(&[0]).iter().map(|path| path.0).min();
    for strategy in [UniformCost, AStar, IdaStar] {
        let found = Search::graph(in_type(network, convert), strategy).solve(&Budget::unlimited());
        assert_eq!(found.map(|path| path.cost()), least.map(convert).ok_or(Unsolved::NoSolution));
    }
}

/// A* by the book: the nodes visited, in order of priority, then estimate, then age.
fn plain_order(network: &Network) -> Vec<usize> {
    let (mut known, mut open) = (vec![(0, 0, true)], BTreeSet::from([(0, 0, 0)]));
    let mut visited = Vec::new();
    while let Some((_, _, age)) = open.pop_first() {
        let (node, cost, is_open) = known[age];
        if !is_open {
            continue;
        }
        known[age].2 = false;
        visited.push(node);
        for &(_, to, step) in network.edges.iter().filter(|edge| edge.0 == node) {
            let age = known.iter().position(|other| other.0 == to).unwrap_or(known.len());
            match known.get_mut(age) {
                None => known.push((to, cost + step, true)),
                Some(other) if cost + step < other.1 => *other = (to, cost + step, true),
                Some(_) => continue,
            }
            open.insert((cost + step + network.estimate(&to), network.estimate(&to), age));
        }
    }
    visited
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_type_of_cost_gives_the_cheapest_path(network in networks()) {
        agrees_with_brute_force(&network, |cost| cost as f64 / 1024.0);
        agrees_with_brute_force(&network, |cost| cost as f32 * 0.25);
        agrees_with_brute_force(&network, |cost| cost as i16);
        agrees_with_brute_force(&network, |cost| u128::from(cost) << 63);
        agrees_with_brute_force(&network, Duration::from_millis);
    }

    #[test]
    fn a_star_visits_nodes_in_the_same_order_at_every_scale(
        edges in prop::collection::vec((0..12_usize, 0..90_usize, 0..4_u64), 0..400),
        estimates in prop::collection::vec(0..3_u64, 90),
        scale in prop::sample::select(&[0_u64, 1, 9, 21, 32, 500, 1 << 30, 1 << 50]),
    ) {
        let edges = edges.into_iter().map(|(from, to, cost)| (from, to, cost * scale)).collect();
        let estimates = estimates.into_iter().map(|estimate| estimate * scale).collect();
        let network = Network { edges, goals: Vec::new(), estimates };
        let (mut search, mut visited) = (Search::graph(&network, AStar), Vec::new());
        while visited.len() as u64 == search.stats().visited {
            let _ = search.run(&Budget::unlimited().nodes(1));
            if visited.len() as u64 == search.stats().visited {
                break;
            }
            visited.push(search.focus().into_end());
        }
        prop_assert_eq!(visited, plain_order(&network));
    }
}

fn line<C: Measure>(costs: [C; 2]) -> impl Space<C, State = usize> {
    search::from_edges(0, move |&n, next| next.extend(costs.get(n).map(|&cost| (n + 1, cost))))
        .goal(|&n| n == 2)
}

#[test]
fn a_negative_or_nan_cost_ends_every_search_for_good() {
    let (budget, bad) = (&Budget::unlimited(), GaveUp::Paused(Stop::BadCost));
    for costs in [[f64::NAN, 1.0], [-0.5, 1.0], [1.0, -0.5], [1.0, f64::NEG_INFINITY]] {
        for strategy in [DepthFirst, BreadthFirst, BestFirst, UniformCost, AStar, IdaStar, Beam(2)]
        {
            let mut search = Search::graph(line(costs), strategy);
            for _ in 0..2 {
                assert_eq!(search.solve(budget).err(), Some(bad.into()), "{strategy:?}");
            }
        }
        assert_eq!(Distances::new(line(costs)).run(budget), Err(bad));
        assert_eq!(AllOptimal::new(line(costs)).run(budget).into_result().err(), Some(bad));
        assert_eq!(ShortestPaths::new(line(costs)).run(budget).into_result().err(), Some(bad));
    }
}

#[test]
fn a_nan_estimate_is_refused() {
    let space = search::from_edges(0, |&n, next| next.push((n + 1, 1.0))).estimate(|_| f64::NAN);
    for strategy in [BestFirst, AStar, IdaStar, Beam(2)] {
        let outcome = Search::tree(&space, strategy).run(&Budget::unlimited().nodes(99));
        assert_eq!(outcome, Outcome::Paused(Stop::BadCost));
    }
}

#[test]
fn a_cost_too_large_for_its_type_is_not_taken_for_no_solution() {
    let (budget, incomplete) = (&Budget::unlimited(), Some(GaveUp::Incomplete.into()));
    for strategy in [UniformCost, AStar, IdaStar] {
        assert_eq!(Search::graph(line([200_u8, 56]), strategy).solve(budget).err(), incomplete);
        assert_eq!(Search::graph(line([f32::MAX; 2]), strategy).solve(budget).err(), incomplete);
        let found = Search::graph(line([200_u8, 55]), strategy).solve(budget);
        assert_eq!(found.map(|path| path.cost()), Ok(255));
    }
    assert_eq!(Distances::new(line([200_u8, 56])).run(budget), Err(GaveUp::Incomplete));
}
