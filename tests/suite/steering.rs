//! Costs, gains, estimates and keys, in both forms of `Choices`.

use crate::search::{Network, networks};
use crate::support::seeded;
use proptest::prelude::{any, prop, prop_assert, prop_assert_eq, proptest};
use quandary::search::Strategy::*;
use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Measure, Space, Steps};
use quandary::{Budget, Stop};
use std::hash::{Hash, Hasher};

/// A key whose hash says nothing.
#[derive(PartialEq, Eq)]
struct Clashing(usize);

impl Hash for Clashing {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A node, and the edges taken to it.
type Trip = (usize, Vec<usize>);

fn travel(
    network: &Network,
    (node, edges): &Trip,
    c: &mut Chooser<f64>,
) -> Result<Trip, Backtrack> {
    c.key(Clashing(*node))?;
    c.estimate(|| network.estimate(node) as f64 / 8.0)?;
    let edge = c.choose((0..network.edges.len()).filter(|&edge| network.edges[edge].0 == *node))?;
    c.cost(network.edges[edge].2 as f64 / 8.0)?;
    Ok((network.edges[edge].1, [edges, &[edge][..]].concat()))
}

/// The next item, the room left, and a bit for each item taken.
type Sack = (usize, u32, u32);

/// Some sacks are dead ends, and some items give no choice. `hints` says which statements are made.
fn pack(
    items: &[(u32, u32)],
    hints: u32,
    &(at, room, taken): &Sack,
    c: &mut Chooser<u32>,
) -> Result<Sack, Backtrack> {
    if hints >> at & 1 == 1 {
        c.key((at, room))?;
    }
    if hints >> (at + 16) & 1 == 1 {
        c.estimate(|| items[at..].iter().filter(|item| item.0 <= room).map(|item| item.1).sum())?;
    }
    c.guard((at as u32 + room) % 11 != 10)?;
    if items[at].0 <= room && c.choose([false, true])? {
        c.gain(items[at].1)?;
        return Ok((at + 1, room - items[at].0, taken | 1 << at));
    }
    Ok((at + 1, room, taken))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_cheapest_trip_is_found_with_its_own_history(network in networks(), toll in 0..2_u8) {
        let (all, toll) = (network.simple_paths(&[0]), f64::from(toll));
        let least = all.iter().map(|path| path.0).min().map(|cost| cost as f64 / 8.0);
        let whole = Choices::steered(|c| {
            c.cost(toll)?;
            let mut trip = (0, Vec::new());
            while !network.is_goal(&trip.0) {
                trip = travel(&network, &trip, c)?;
            }
            Ok(trip)
        });
        let steps = Steps::steered((0, Vec::new()), |trip| network.is_goal(&trip.0), |trip, c| travel(&network, trip, c));
        let mut answers = vec![(whole.minimise(), toll, true), (steps.minimise(), 0.0, true)];
        for strategy in [UniformCost, AStar, IdaStar, BestFirst, BreadthFirst, DepthFirst] {
            let is_optimal = matches!(strategy, UniformCost | AStar | IdaStar);
            answers.extend([(whole.first_by(strategy), toll, is_optimal), (steps.first_by(strategy), 0.0, is_optimal)]);
        }
        for (answer, toll, is_optimal) in answers {
            let answer = answer.unwrap().map(|((_, edges), cost)| (cost - toll, edges));
            prop_assert_eq!(answer.is_some(), least.is_some());
            let Some((cost, edges)) = answer else { continue };
            prop_assert!(all.contains(&((cost * 8.0) as u64, edges)));
            prop_assert!(!is_optimal || Some(cost) == least);
        }
    }

    #[test]
    fn the_first_of_the_best_sacks_is_found(items in prop::collection::vec((0..6_u32, 0..9_u32), 0..13), room in 0..25_u32, hints in any::<u32>()) {
        for hints in [hints, 0, 0xffff, u32::MAX] {
            let whole = Choices::steered(|c| (0..items.len()).try_fold((0, room, 0), |sack, _| pack(&items, hints, &sack, c)));
            let steps = Steps::steered((0, room, 0), |sack| sack.0 == items.len(), |sack, c| pack(&items, hints, sack, c));
            let value = |sack: Sack| (0..items.len()).map(|at| (sack.2 >> at & 1) * items[at].1).sum::<u32>();
            let all = whole.solutions().map(|sack| sack.map(|sack| (sack, value(sack))).unwrap());
            let best = all.min_by_key(|sack| std::cmp::Reverse(sack.1));
            prop_assert_eq!(whole.maximise(), Ok(best));
            prop_assert_eq!(steps.maximise(), Ok(best));
        }
    }
}

#[test]
fn keys_alone_make_two_to_the_sixty_runs_a_few_thousand() {
    let heads = Choices::steered(|c| {
        let mut heads = 0;
        for toss in 0..60 {
            c.key((toss, heads))?;
            let head = c.choose(0..2)?;
            c.gain(head * (toss * 7 % 60))?;
            heads += head;
        }
        c.guard(heads == 3)
    });
    let best = heads.budget(Budget::unlimited().nodes(10_000)).maximise();
    assert_eq!(best, Ok(Some(((), 59 + 58 + 57))));
}

#[test]
fn keys_of_different_types_differ() {
    let program = Choices::steered(|c| {
        c.key(0_u32)?;
        let first = c.choose([2, 1])?;
        c.cost(first)?;
        c.key(0_i32)?;
        c.choose([first])
    });
    assert_eq!([program.minimise(), program.first_by(AStar)], [Ok(Some((1, 1))); 2]);
}

fn pay<C: Measure>(ways: &[[C; 2]]) -> [Result<Option<C>, ChoiceError>; 3] {
    let run = |state: fn(&mut Chooser<C>, C) -> Result<(), Backtrack>| {
        Choices::steered(move |c| c.choose(ways)?.iter().try_for_each(|&amount| state(c, amount)))
    };
    let (costs, gains) = (run(|c, amount| c.cost(amount)), run(|c, amount| c.gain(amount)));
    [costs.minimise(), costs.first_by(AStar), gains.maximise()]
        .map(|best| Ok(best?.map(|best| best.1)))
}

#[test]
fn bad_amounts_are_errors() {
    for bad in [f64::NAN, -1.0] {
        assert_eq!(pay(&[[1.0, bad]]), [Err(Stop::BadCost.into()); 3]);
    }
    assert_eq!(pay(&[[200_u8, 56]]), [Err(ChoiceError::Overflow); 3]);
    assert_eq!(pay(&[[200_u8, 55]]), [Ok(Some(255)); 3]);
    assert_eq!(
        pay(&[[200_u8, 56], [1, 2]]),
        [Ok(Some(3)), Ok(Some(3)), Err(ChoiceError::Overflow)]
    );
    assert_eq!(pay::<u8>(&[]), [Ok(None); 3]);
    assert_eq!(Choices::steered(|c| c.cost(1)).maximise(), Err(ChoiceError::WrongAim));
    assert_eq!(Choices::steered(|c| c.gain(1)).minimise(), Err(ChoiceError::WrongAim));
    assert_eq!(Choices::steered(|c| c.gain(1)).first_by(AStar), Err(ChoiceError::WrongAim));
}

#[test]
fn giving_up_is_an_error_after_the_best_results_so_far() {
    let program = Choices::steered(|c| c.choose([1, 0, 5, 9]).and_then(|gain| c.gain(gain)));
    let program = program.budget(Budget::unlimited().nodes(3));
    let stopped = ChoiceError::Stopped(Stop::Nodes);
    assert_eq!(Vec::from_iter(program.maximising()), [Ok(((), 1)), Ok(((), 5)), Err(stopped)]);
    assert_eq!(program.maximise(), Err(stopped));
    let deep = Choices::new(|c| Ok([c.choose(0..2)?, c.choose(0..2)?]));
    assert_eq!(deep.first_by(DepthLimited(1)), Err(ChoiceError::Incomplete));
}

#[test]
fn keys_count_against_a_memory_budget() {
    let program = Choices::steered(|c| {
        c.choose(0..1_000_000).and_then(|n| c.key(n)).and_then(|()| c.gain(0))
    });
    assert_eq!(
        program.budget(Budget::unlimited().memory(10_000)).maximise(),
        Err(Stop::Memory.into())
    );
}
