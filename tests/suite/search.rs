use crate::support::seeded;
use proptest::prelude::{prop, prop_assert, prop_assert_eq, proptest};
use proptest::strategy::Strategy as Generator;
use quandary::search::Strategy::*;
use quandary::search::{self, Cost, GaveUp, Outcome, Path, Repeats, Search, Space, Strategy};
use quandary::{Budget, Stop};
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

const COMPLETE: [Strategy; 7] =
    [DepthFirst, BreadthFirst, IterativeDeepening, BestFirst, UniformCost, AStar, IdaStar];
const CHEAPEST: [Strategy; 3] = [UniformCost, AStar, IdaStar];

/// Starts at node 0. A move is the index of an edge.
#[derive(Clone, Debug)]
pub struct Network {
    pub edges: Vec<(usize, usize, Cost)>,
    pub goals: Vec<usize>,
    pub estimates: Vec<Cost>,
}

impl Space for Network {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, _: &usize, moves: &mut Vec<usize>) {
        assert!(moves.is_empty());
        moves.extend(0..self.edges.len());
    }
    fn apply(&self, &node: &usize, &edge: &usize) -> Option<usize> {
        (self.edges[edge].0 == node).then_some(self.edges[edge].1)
    }
    fn is_goal(&self, node: &usize) -> bool {
        self.goals.contains(node)
    }
    fn cost(&self, _: &usize, &edge: &usize) -> Cost {
        self.edges[edge].2
    }
    fn estimate(&self, &node: &usize) -> Cost {
        self.estimates.get(node).copied().unwrap_or(0)
    }
}

impl Network {
    pub fn new(edges: &[(usize, usize, Cost)], goal: usize) -> Self {
        Self { edges: edges.to_vec(), goals: vec![goal], estimates: Vec::new() }
    }

    /// By brute force: the cost and edges of every way to a goal that passes no node twice.
    pub fn simple_paths(&self, passed: &[usize]) -> Vec<(Cost, Vec<usize>)> {
        let node = passed[passed.len() - 1];
        if self.goals.contains(&node) {
            return vec![(0, Vec::new())];
        }
        let onward = self
            .edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| edge.0 == node && !passed.contains(&edge.1));
        let extend = |(index, &(_, to, cost)): (usize, &(usize, usize, Cost))| {
            let rests = self.simple_paths(&[passed, &[to]].concat()).into_iter();
            rests.map(move |(rest, edges)| (cost + rest, [vec![index], edges].concat()))
        };
        onward.flat_map(extend).collect()
    }
}

/// Loops, parallel edges and free moves, with an estimate that is admissible but seldom consistent.
pub fn networks() -> impl Generator<Value = Network> {
    let edges = prop::collection::vec((0..7_usize, 0..7_usize, 0..4_u64), 0..22);
    (
        edges,
        prop::collection::vec(0..7_usize, 1..3),
        [0..12_u64, 0..12, 0..12, 0..12, 0..12, 0..12, 0..12],
    )
        .prop_map(|(edges, goals, guesses)| {
            let network = Network { edges, goals, estimates: Vec::new() };
            let truth = |node| network.simple_paths(&[node]).iter().map(|path| path.0).min();
            let estimates =
                (0..7).map(|node| guesses[node].min(truth(node).unwrap_or(99))).collect();
            Network { estimates, ..network }
        })
}

fn first<S: Space, R: Repeats<S::State>>(
    mut search: Search<S, R>,
) -> Option<Path<S::State, S::Move>> {
    search.run(&Budget::unlimited()).into_result().unwrap()
}

fn endless() -> impl Space<State = u64, Move = u64> {
    search::from_fn(1_u64, |&n, next| next.extend([n.wrapping_mul(2), n.wrapping_mul(2) + 1]))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn optimal_strategies_agree_with_brute_force(network in networks()) {
        let paths = network.simple_paths(&[0]);
        for strategy in CHEAPEST {
            let found = first(Search::graph(&network, strategy)).map(|path| path.cost());
            prop_assert_eq!(found, paths.iter().map(|path| path.0).min(), "{:?}", strategy);
        }
        for strategy in [BreadthFirst, IterativeDeepening] {
            let found = first(Search::graph(&network, strategy)).map(|path| path.moves().len());
            prop_assert_eq!(found, paths.iter().map(|path| path.1.len()).min(), "{:?}", strategy);
        }
    }

    #[test]
    fn pausing_changes_nothing_and_every_path_is_real(network in networks(), nodes in 1..4_u64) {
        let paths = network.simple_paths(&[0]);
        for strategy in COMPLETE.into_iter().chain([Beam(2), DepthLimited(3)]) {
            let (mut straight, mut stepped) = (Search::graph(&network, strategy), Search::graph(&network, strategy));
            let mut found = 0;
            loop {
                let expected = straight.run(&Budget::unlimited());
                let mut steps = std::iter::repeat_with(|| stepped.run(&Budget::unlimited().nodes(nodes)));
                prop_assert_eq!(&steps.find(|step| *step != Outcome::Paused(Stop::Nodes)).unwrap(), &expected);
                prop_assert_eq!(stepped.stats(), straight.stats());
                let Outcome::Found(path) = expected else {
                    prop_assert!(expected == Outcome::Incomplete || (found > 0) != paths.is_empty());
                    prop_assert!(expected == Outcome::Exhausted || !COMPLETE.contains(&strategy));
                    break;
                };
                prop_assert!(paths.contains(&(path.cost(), path.moves().to_vec())));
                found += 1;
            }
        }
    }

    #[test]
    fn a_tree_search_finds_every_path_once(mut network in networks()) {
        network.edges.retain(|edge| edge.0 < edge.1);
        let mut expected: Vec<_> = network.simple_paths(&[0]).into_iter().map(|path| path.1).collect();
        expected.sort();
        for strategy in COMPLETE {
            let mut search = Search::tree(&network, strategy);
            let mut found: Vec<_> = search.solutions(&Budget::unlimited()).map(|path| path.unwrap().moves().to_vec()).collect();
            found.sort();
            prop_assert_eq!(&found, &expected, "{:?}", strategy);
        }
    }
}

#[test]
fn a_tree_a_million_levels_deep_does_not_overflow_the_stack() {
    let chain = search::from_fn(0, |&n, next| next.push(n + 1))
        .goal(|&n| n == 1_000_000)
        .estimate(|&n| 1_000_000 - n);
    for strategy in [DepthFirst, BreadthFirst, BestFirst, AStar, IdaStar, Beam(1)] {
        assert_eq!(first(Search::tree(&chain, strategy)).unwrap().cost(), 1_000_000);
        assert_eq!(first(Search::graph(&chain, strategy)).unwrap().cost(), 1_000_000);
    }
}

#[test]
fn each_limit_pauses_an_endless_search_with_its_own_reason() {
    let limits = [
        (Budget::unlimited().nodes(100), Stop::Nodes),
        (Budget::unlimited().time(Duration::from_millis(5)), Stop::Time),
        (Budget::unlimited().cancel_flag(Arc::new(true.into())), Stop::Cancelled),
    ];
    for strategy in COMPLETE {
        for (budget, stop) in &limits {
            assert_eq!(Search::tree(endless(), strategy).run(budget), Outcome::Paused(*stop));
        }
    }
    for strategy in [DepthFirst, BreadthFirst, AStar, Beam(1000)] {
        let outcome = Search::tree(endless(), strategy).run(&Budget::unlimited().memory(100_000));
        assert_eq!(outcome, Outcome::Paused(Stop::Memory));
    }
}

#[test]
fn a_node_budget_is_spent_exactly() {
    let mut search = Search::tree(endless(), BreadthFirst);
    let _ = search.run(&Budget::unlimited().nodes(12));
    assert_eq!((search.stats().visited, search.stats().max_depth), (12, 3));
    assert_eq!(search.focus().states(), [1, 3, 6, 12]);
}

#[test]
fn giving_up_never_reads_as_no_solution() {
    let network = Network::new(&[(0, 1, 1), (0, 2, 5), (2, 3, 1)], 3);
    for strategy in [Beam(1), DepthLimited(1)] {
        let items: Vec<_> =
            Search::graph(&network, strategy).solutions(&Budget::unlimited()).collect();
        assert_eq!(items, [Err(GaveUp::Incomplete)]);
    }
    let items: Vec<_> =
        Search::graph(&network, AStar).solutions(&Budget::unlimited().nodes(1)).collect();
    assert_eq!(items, [Err(GaveUp::Paused(Stop::Nodes))]);
}

#[test]
fn an_inconsistent_estimate_still_gives_the_least_cost() {
    let edges = [(0, 1, 3), (1, 2, 3), (2, 3, 3), (0, 2, 8), (0, 3, 10)];
    let network = Network { estimates: vec![9, 6], ..Network::new(&edges, 3) };
    for strategy in CHEAPEST {
        assert_eq!(first(Search::graph(&network, strategy)).unwrap().cost(), 9);
    }
}

#[test]
fn costs_near_the_top_do_not_wrap() {
    let edges = [(0, 1, Cost::MAX - 1), (1, 2, 5), (0, 2, Cost::MAX)];
    let network = Network { estimates: vec![0, 5], ..Network::new(&edges, 2) };
    let too_dear = Network::new(&edges[..2], 2);
    for strategy in CHEAPEST {
        assert_eq!(first(Search::graph(&network, strategy)).unwrap().states(), [0, 2]);
        assert_eq!(
            Search::graph(&too_dear, strategy).run(&Budget::unlimited()),
            Outcome::Incomplete
        );
    }
}

#[test]
fn a_start_that_is_a_goal_is_a_path_of_no_moves() {
    for strategy in COMPLETE.into_iter().chain([Beam(1), DepthLimited(0)]) {
        let path = first(Search::graph(Network::new(&[(0, 1, 1)], 0), strategy)).unwrap();
        assert_eq!((path.states(), path.cost()), (&[0][..], 0));
    }
}

#[test]
fn a_path_is_true_when_the_moves_come_in_a_new_order_each_time() {
    let space = search::from_fn(1_u32, |&n, next| {
        next.extend(HashSet::from([2 * n, 2 * n + 1]).into_iter().filter(|&n| n < 64));
    })
    .goal(|&n| n == 15);
    let budget = Budget::unlimited();
    for strategy in [&COMPLETE[..], &[Beam(100)]].concat().repeat(10) {
        let outcomes = [
            Search::graph(&space, strategy).run(&budget),
            Search::tree(&space, strategy).run(&budget),
        ];
        for path in outcomes.map(|outcome| outcome.into_result().unwrap().unwrap()) {
            assert_eq!((path.states(), path.moves()), (&[1, 3, 7, 15][..], &[3, 7, 15][..]));
        }
        let mut all = search::AllOptimal::new(&space);
        let routes = all.run(&budget).into_result().unwrap().unwrap();
        assert_eq!(routes.paths().next().unwrap().moves(), [3, 7, 15]);
    }
}

#[test]
fn of_shuffled_moves_between_two_states_a_cheapest_path_takes_the_cheapest() {
    let space = search::from_fn(0, |_, fares| fares.extend(HashSet::from([5, 2, 9])))
        .apply(|stop, _| Some(stop + 1))
        .cost(|_, &fare| fare)
        .goal(|&stop| stop == 20);
    let found = Search::graph(space, Strategy::UniformCost).run(&Budget::unlimited());
    assert_eq!(found.into_result().unwrap().unwrap().cost(), 40);
}

#[test]
fn a_move_that_has_gone_is_an_error_and_not_a_path() {
    let calls = std::cell::Cell::new(0);
    let space = search::from_fn(0, |_, next| next.push(calls.replace(calls.get() + 1) + 1))
        .goal(|&n| n == 3);
    let outcome = Search::graph(space, Strategy::BreadthFirst).run(&Budget::unlimited());
    assert_eq!(outcome, Outcome::Paused(Stop::Diverged));
}

#[test]
fn a_star_breaks_ties_alike_at_any_scale() {
    for (unit, toll) in
        [(1, 0), (1 << 32, 0), (1, (1 << 48) - 61), (1, (1 << 48) - 60), (1, 1 << 60)]
    {
        let lattice = search::from_fn((0_u64, 0_u64), |&(x, y), next| {
            next.extend([(x + 1, y), (x, y + 1)].into_iter().filter(|at| at.0.max(at.1) <= 30));
        })
        .goal(|&at| at == (30, 30))
        .cost(|_, &to| unit + if to == (30, 30) { toll } else { 0 })
        .estimate(|&(x, y)| if x + y == 60 { 0 } else { toll + unit * (60 - x - y) });
        let mut search = Search::graph(lattice, Strategy::AStar);
        assert!(matches!(search.run(&Budget::unlimited()), Outcome::Found(_)));
        assert_eq!(search.stats().visited, 61);
    }
}

#[test]
fn counting_never_takes_an_error_for_a_solution() {
    let line = search::from_fn(0_u32, |&n, next| next.push(n + 1));
    let count = Search::graph(line, Strategy::BreadthFirst).count(&Budget::unlimited().nodes(10));
    assert_eq!(count, Err(search::GaveUp::Paused(Stop::Nodes)));
    let fork = search::from_fn(0, |_, next| next.extend([1, 2])).goal(|&n| n > 0);
    assert_eq!(Search::tree(fork, Strategy::DepthFirst).count(&Budget::unlimited()), Ok(2));
}
