//! Several starts, the distances to every state, and the k shortest paths.

use crate::search::{Network, networks};
use crate::support::seeded;
use proptest::prelude::{prop, prop_assert, prop_assert_eq, proptest};
use quandary::search::Strategy::*;
use quandary::search::{self, AllOptimal, Distances, GaveUp, Outcome, Reachable, Search};
use quandary::search::{ShortestPaths, Space};
use quandary::{Budget, Stop};
use std::collections::{BTreeMap, BTreeSet};

fn also_from(network: &Network, others: &[usize]) -> impl Space<State = usize, Move = usize> {
    search::from_fn(0, |node, moves| network.moves(node, moves))
        .apply(|node, edge| network.apply(node, edge))
        .goal(|node| network.is_goal(node))
        .cost(|node, edge| network.cost(node, edge))
        .estimate(|node| network.estimate(node))
        .or_from(others.to_vec())
}

/// By brute force: the cost and nodes of every solution from any start.
fn solutions(network: &Network, others: &[usize]) -> Vec<(u64, Vec<usize>)> {
    let starts: BTreeSet<usize> = others.iter().copied().chain([0]).collect();
    let from = |start| {
        network.simple_paths(&[start]).into_iter().map(move |(cost, edges)| {
            (cost, [start].into_iter().chain(edges.iter().map(|&at| network.edges[at].1)).collect())
        })
    };
    starts.into_iter().flat_map(from).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_strategy_begins_at_every_start(network in networks(), others in prop::collection::vec(0..7_usize, 0..4)) {
        let (space, all, budget) = (also_from(&network, &others), solutions(&network, &others), &Budget::unlimited());
        let (least, fewest) = (all.iter().map(|path| path.0).min(), all.iter().map(|path| path.1.len()).min());
        for strategy in [DepthFirst, BreadthFirst, IterativeDeepening, BestFirst, UniformCost, AStar, IdaStar, Beam(99)] {
            let found = Search::graph(&space, strategy).run(budget).into_result().unwrap();
            prop_assert_eq!(found.is_some(), least.is_some());
            let Some(path) = found else { continue };
            prop_assert!(all.contains(&(path.cost(), path.states().to_vec())));
            match strategy {
                UniformCost | AStar | IdaStar => prop_assert_eq!(Some(path.cost()), least),
                BreadthFirst | IterativeDeepening => prop_assert_eq!(Some(path.states().len()), fewest),
                _ => {}
            }
        }
        for strategy in [IterativeDeepening, IdaStar] {
            prop_assert_eq!(Search::graph(&space, strategy).count(budget), Ok(all.len() as u64));
        }
        if let Outcome::Found(routes) = AllOptimal::new(&space).run(budget) {
            let cheapest = all.iter().filter(|path| Some(path.0) == least).count();
            prop_assert_eq!(routes.paths().count(), cheapest);
            prop_assert_eq!(routes.count(budget).unwrap().to_string(), cheapest.to_string());
        }
    }

    #[test]
    fn distances_agree_with_bellman_and_ford(network in networks(), others in prop::collection::vec(0..7_usize, 0..3), reach in 0..6_u64) {
        let mut truth: BTreeMap<usize, u64> = others.iter().chain(&[0]).map(|&start| (start, 0)).collect();
        for &(from, to, cost) in network.edges.iter().cycle().take(7 * network.edges.len()) {
            if let Some(&before) = truth.get(&from) {
                truth.entry(to).and_modify(|known| *known = (before + cost).min(*known)).or_insert(before + cost);
            }
        }
        let (space, budget) = (also_from(&network, &others), &Budget::unlimited());
        let mut distances = Distances::new(&space);
        while distances.run(&Budget::unlimited().nodes(1)).is_err() {
            prop_assert!(distances.iter().all(|(node, cost)| truth[node] == cost));
        }
        prop_assert!(distances.iter().is_sorted_by_key(|known| known.1));
        for node in 0..7 {
            prop_assert_eq!(distances.cost_to(&node), truth.get(&node).copied());
            prop_assert_eq!(distances.path_to(&node).map(|path| path.cost()), truth.get(&node).copied());
        }
        let mut near = Distances::new(&space).within(reach);
        prop_assert_eq!(near.run(budget), Ok(()));
        prop_assert_eq!(near.iter().count(), truth.values().filter(|&&cost| cost <= reach).count());
        prop_assert_eq!(Reachable::new(&space).count(budget), Ok(truth.len() as u64));
    }

    #[test]
    fn shortest_paths_are_all_the_simple_paths_in_order(network in networks(), others in prop::collection::vec(0..7_usize, 0..3)) {
        let mut all = solutions(&network, &others);
        all.sort_by(|a, b| b.cmp(a));
        let truth: BTreeMap<_, _> = all.into_iter().map(|(cost, nodes)| (nodes, cost)).collect();
        let (mut search, mut found) = (ShortestPaths::new(also_from(&network, &others)), Vec::new());
        loop {
            match search.run(&Budget::unlimited().nodes(1)) {
                Outcome::Found(path) => found.push((path.states().to_vec(), path.cost())),
                Outcome::Paused(Stop::Nodes) => {}
                end => break prop_assert_eq!(end, Outcome::Exhausted),
            }
        }
        prop_assert!(found.is_sorted_by_key(|path| path.1));
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(truth));
    }
}

#[test]
fn a_tree_search_knows_the_moves_from_a_later_start() {
    let space = search::from_fn(0, |&n, next| next.extend((n < 20).then_some(n + 2)));
    let space = space.goal(|&n| n == 9).or_from([5]);
    for strategy in [DepthFirst, BreadthFirst, AStar, IdaStar, Beam(2)] {
        let path = Search::tree(&space, strategy).solve(&Budget::unlimited()).unwrap();
        assert_eq!(path.moves(), [7, 9]);
        assert_eq!(path.into_states(), [5, 7, 9]);
    }
}

#[test]
fn the_paths_that_wait_their_turn_count_against_a_memory_budget() {
    let lattice = search::from_fn((0, 0), |&(x, y), next| {
        next.extend([(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x <= 12 && y <= 12));
    });
    let mut search = ShortestPaths::new(lattice.goal(|&corner| corner == (12, 12)));
    let last = search.paths(&Budget::unlimited().memory(100_000)).take(5000).last();
    assert_eq!(last, Some(Err(GaveUp::Paused(Stop::Memory))));
}
