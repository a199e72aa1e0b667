//! All optimal solutions, and all states.

use crate::search::{Network, networks};
use crate::support::seeded;
use proptest::prelude::*;
use quandary::search::{self, AllOptimal, Outcome, Reachable};
use quandary::{Budget, Stop};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn all_optimal_paths_are_those_of_brute_force_however_often_paused(
        network in networks(),
        nodes in 1..20_u64,
    ) {
        let mut expected = network.simple_paths(&[0]);
        let least = expected.iter().map(|path| path.0).min();
        expected.retain(|path| Some(path.0) == least);
        let mut search = AllOptimal::new(&network);
        while matches!(search.run(&Budget::unlimited().nodes(nodes)), Outcome::Paused(Stop::Nodes)) {}
        let routes = search.run(&Budget::unlimited()).into_result()?;
        prop_assert_eq!(routes.as_ref().map(|routes| routes.cost()), least);
        if let Some(routes) = routes {
            prop_assert_eq!(routes.count(&Budget::unlimited())?, expected.len() as u64);
            prop_assert_eq!(routes.paths().map(|path| (path.cost(), path.moves().to_vec())).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn the_walk_gives_each_reachable_state_once(network in networks()) {
        let reaches = |&goal: &usize| !Network { goals: vec![goal], ..network.clone() }.simple_paths(&[0]).is_empty();
        let (mut walk, mut found) = (Reachable::new(&network), Vec::new());
        for _ in 0..7 {
            found.extend(walk.states(&Budget::unlimited().nodes(1)).flatten());
        }
        found.sort();
        prop_assert_eq!(found, (0..7).filter(reaches).collect::<Vec<_>>());
    }
}

#[test]
fn a_knot_of_free_moves_does_not_hang_the_listing() {
    // Thirty states joined freely each to each, and a way out only from the first.
    let knot = (0..30).flat_map(|from| (0..30).map(move |to| (from, to, 0)));
    let mut search =
        AllOptimal::new(Network::new(&knot.chain([(0, 30, 1)]).collect::<Vec<_>>(), 30));
    let routes = search.run(&Budget::unlimited()).into_result().unwrap().unwrap();
    assert_eq!(routes.paths().map(|path| path.states().to_vec()).collect::<Vec<_>>(), [[0, 30]]);
    assert_eq!(routes.count(&Budget::unlimited().nodes(1000)).unwrap(), 1);
}

#[test]
fn a_long_chain_of_free_moves_is_listed_and_counted() {
    let chain =
        search::from_fn(0, |&n, next| next.push(n + 1)).goal(|&n| n == 200_000).cost(|_, _| 0);
    let mut search = AllOptimal::new(chain);
    let routes = search.run(&Budget::unlimited()).into_result().unwrap().unwrap();
    assert_eq!(
        (routes.paths().count(), routes.count(&Budget::unlimited()).unwrap().to_u64()),
        (1, Some(1))
    );
}
