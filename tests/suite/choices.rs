use crate::support::seeded;
use proptest::prelude::{prop, prop_assert_eq, proptest};
use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Pool, Search, Strategy};
use quandary::{Budget, Stop};
use std::sync::atomic::{AtomicUsize, Ordering};

fn all<T>(program: impl Fn(&mut Chooser) -> Result<T, Backtrack>) -> Result<Vec<T>, ChoiceError> {
    Choices::new(program).solutions().collect()
}

fn searched<T: Clone>(
    program: impl Fn(&mut Chooser) -> Result<T, Backtrack>,
    strategy: Strategy,
    most: usize,
) -> Result<Vec<T>, ChoiceError> {
    let mut search = Search::tree(Choices::new(program), strategy);
    search
        .solutions(&Budget::unlimited())
        .take(most)
        .map(|path| path.unwrap().into_end().result().unwrap())
        .collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_way_of_running_agrees_with_nested_loops(
        items in prop::collection::vec(0..4_u32, 0..7),
        sides in 0..4_u32,
    ) {
        let mut expected = Vec::new();
        for roll in 0..sides {
            for a in 0..items.len() {
                for b in a + 1..items.len() {
                    let lasts = (0..items.len()).filter(|&last| last != a && last != b && items[last] != roll);
                    expected.extend(lasts.map(|last| (roll, [items[a], items[b]], items[last], items.len() - 3)));
                }
            }
        }
        let from_pool = |c: &mut Chooser| {
            let mut pool = Pool::from_slice(&items).unwrap();
            let (roll, hand, last) = (c.choose(0..sides)?, c.draw_hand(&mut pool)?, c.draw(&mut pool)?);
            c.guard(last != roll)?;
            Ok((roll, hand, last, pool.len()))
        };
        let from_vec = |c: &mut Chooser| {
            let mut pool = items.clone();
            let roll = c.choose((0..9).filter(|&roll| roll < sides))?;
            let (hand, last) = (c.draw_hand_vec(&mut pool, 2)?, c.draw_ordered_vec(&mut pool, 1)?[0]);
            c.guard(last != roll)?;
            Ok((roll, [hand[0], hand[1]], last, pool.len()))
        };
        prop_assert_eq!(&all(from_pool)?, &expected);
        prop_assert_eq!(&all(from_vec)?, &expected);
        prop_assert_eq!(Choices::new(from_pool).odds()?, Choices::new(from_vec).odds()?);
        for threads in [1, 2, 5] {
            prop_assert_eq!(&Choices::new(from_pool).threads(threads).collect()?, &expected);
            prop_assert_eq!(Choices::new(from_vec).threads(threads).count()?, expected.len() as u64);
        }
        use Strategy::*;
        for strategy in [DepthFirst, BreadthFirst, IterativeDeepening, BestFirst, UniformCost, AStar, IdaStar, Beam(999)] {
            let mut found = searched(from_pool, strategy, usize::MAX)?;
            found.sort();
            expected.sort();
            prop_assert_eq!(&found, &expected);
        }
    }
}

#[test]
fn the_first_deal_of_two_hands_takes_one_run() {
    let deck: [usize; 52] = std::array::from_fn(|card| card);
    let deals = Choices::new(|c| {
        let mut pool = Pool::new(&deck);
        Ok((c.draw_hand(&mut pool)?, c.draw_hand(&mut pool)?, pool))
    });
    let (first, second, rest) =
        deals.budget(Budget::unlimited().nodes(1)).solutions().next().unwrap().unwrap();
    assert_eq!(
        (first, second, rest.len(), rest.iter().next()),
        ([0, 1, 2, 3, 4], [5, 6, 7, 8, 9], 42, Some(&10))
    );
}

#[test]
fn items_need_neither_eq_nor_clone() {
    struct Token(u8);
    assert_eq!(all(|c| Ok(c.draw(&mut vec![Token(7), Token(7)])?.0)), Ok(vec![7, 7]));
}

#[test]
fn a_pool_of_64_reaches_its_last_item() {
    let items: [usize; 64] = std::array::from_fn(|item| item);
    let pairs = all(|c| c.draw_hand(&mut Pool::new(&items))).unwrap();
    assert_eq!((pairs.len(), pairs[2015]), (2016, [62, 63]));
}

#[test]
fn breadth_first_search_is_fair_on_an_endless_program() {
    let endless = |c: &mut Chooser| {
        let mut length = 0;
        while c.choose([true, false])? {
            length += 1;
        }
        Ok(length)
    };
    assert_eq!(searched(endless, Strategy::BreadthFirst, 4), Ok(vec![0, 1, 2, 3]));
    let budget = Budget::unlimited().time(std::time::Duration::from_millis(50));
    assert_eq!(Choices::new(endless).budget(budget).threads(1).count(), Err(Stop::Time.into()));
}

#[test]
fn hands_are_equally_likely_and_so_are_options_at_each_step() {
    let hands =
        Choices::new(|c| c.draw_hand::<_, 2>(&mut Pool::new(&[1, 2, 3, 4]))).odds().unwrap();
    assert_eq!(hands.iter().map(|(_, chance)| chance.to_string()).collect::<Vec<_>>(), ["1/6"; 6]);
    // Monty Hall: the player picks door 0, and the host is seen to open door 2.
    let monty = Choices::new(|c| {
        let car = c.choose(0..3)?;
        let opened = c.choose((1..3).filter(|&door| door != car))?;
        c.guard(opened == 2)?;
        Ok(car)
    });
    assert_eq!(monty.odds().unwrap().chance(|&car| car == 1).to_string(), "2/3");
    assert_eq!(Choices::new(|c| c.guard(false)).odds().unwrap().iter().len(), 0);
}

#[test]
fn a_run_that_swallows_a_backtrack_is_discarded() {
    let program = |c: &mut Chooser| {
        let n = c.choose(0..3)?;
        let _ = c.guard(n == 1);
        Ok((n, c.choose(0..2).unwrap_or(9)))
    };
    assert_eq!(all(program), Ok(vec![(1, 0), (1, 1)]));
    assert_eq!(searched(program, Strategy::BreadthFirst, 9), Ok(vec![(1, 0), (1, 1)]));
}

#[test]
fn a_program_that_does_not_replay_gets_an_error() {
    let runs = AtomicUsize::new(0);
    let widens = |c: &mut Chooser| c.choose(0..3 + runs.fetch_add(1, Ordering::Relaxed));
    let errors = [
        all(widens).err(),
        searched(widens, Strategy::BreadthFirst, 9).err(),
        Choices::new(widens).count().err(),
        Choices::new(widens).odds().err(),
    ];
    assert!(
        errors.iter().all(|error| matches!(error, Some(ChoiceError::Diverged { choice: 1, .. })))
    );

    runs.store(0, Ordering::Relaxed);
    let shortens = |c: &mut Chooser| {
        if runs.fetch_add(1, Ordering::Relaxed) == 0 { c.choose(0..2) } else { Ok(5) }
    };
    assert!(matches!(all(shortens), Err(ChoiceError::Diverged { .. })));
    assert_eq!(all(|c| c.choose(0_u64..)), Err(ChoiceError::TooManyOptions));
}

#[test]
fn options_in_a_changing_order_give_an_error_or_the_right_answer() {
    #[track_caller]
    fn check<T: Ord + Clone + Send + std::fmt::Debug>(
        expected: &[T],
        program: impl Fn(&mut Chooser) -> Result<T, Backtrack> + Sync,
    ) {
        let choices = Choices::new(program);
        for _ in 0..20 {
            let mut search = Search::tree(&choices, Strategy::BreadthFirst);
            let searched = search.solutions(&Budget::unlimited());
            let searched =
                searched.map(|path| path.unwrap().into_end().result().unwrap()).collect();
            for results in [choices.collect(), choices.solutions().collect(), searched] {
                match results {
                    Ok(mut results) => assert_eq!((results.sort(), &results[..]).1, expected),
                    Err(error) => assert!(matches!(error, ChoiceError::Diverged { .. })),
                }
            }
        }
    }
    let set = || std::collections::HashSet::from([1, 2, 3]);
    check(&[1, 2, 3], |c| c.choose(set()));
    check(&[1, 2, 3], |c| c.choose(set().iter().copied()));
    check(&[1, 3], |c| c.choose(set().into_iter().filter(|n| n % 2 == 1)));
    check(&[1, 2, 3], |c| c.choose(Vec::from_iter(set())));
    check(&[1, 2, 3], |c| c.draw(&mut Vec::from_iter(set())));
    check(&["a", "b", "c"], |c| c.choose(std::collections::HashSet::from(["a", "b", "c"])));
}

#[test]
fn a_hash_table_that_outlives_the_runs_can_be_chosen_from() {
    let words = std::collections::HashSet::from(["a", "b", "c"]);
    assert_eq!(Choices::new(|c| c.choose(&words)).count(), Ok(3));
    let numbers = std::collections::HashSet::<u32>::from_iter(0..100);
    let mut results = Choices::new(|c| c.choose(numbers.clone())).collect().unwrap();
    results.sort_unstable();
    assert!(results.into_iter().eq(0..100));
}

#[test]
fn endless_options_of_unknown_length_keep_to_the_budget() {
    let evens = Choices::new(|c| c.choose((0_u64..).filter(|n| n % 2 == 0))).threads(1);
    let count = evens.clone().budget(Budget::unlimited().memory(1 << 20)).count();
    assert_eq!(count, Err(ChoiceError::Stopped(quandary::Stop::Memory)));
    assert_eq!(evens.count(), Err(ChoiceError::TooManyOptions));
}
