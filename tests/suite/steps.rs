//! The step-wise form of `Choices`, held equal to the form that replays.

use crate::support::seeded;
use proptest::prelude::{any, prop_assert_eq, proptest};
use quandary::search::Strategy::*;
use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Pool, Search, Steps};
use quandary::{Budget, Stop};
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The steps taken, and a hash of all the choices.
type Walked = (u32, u64);

fn mix(hash: u64, choice: u64) -> u64 {
    (hash ^ hash >> 29).wrapping_add(choice + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Makes up to two choices of kinds that the hash picks, each with a guard.
fn wander(&(steps, mut hash): &Walked, c: &mut Chooser) -> Result<Walked, Backtrack> {
    hash = mix(hash, 0);
    for _ in 0..(hash >> 20) % 3 {
        let bits = hash >> 30;
        let (choice, odds) = match (hash >> 24) % 7 {
            0 => (c.choose(0..bits % 5)?, 1),
            1 => (c.choose(0..150)?, 60),
            2 => (c.choose((0..6).filter(|bit| bits >> bit & 1 == 1))?, 1),
            3 => (c.choose_bit(bits << 58)?.into(), 2),
            4 => (c.choose(vec![7, 8])?, 1),
            5 => (c.draw_hand(&mut Pool::new(&[1, 2, 4])).map(|[a, b]| a + b)?, 1),
            _ => {
                // A failure that the step swallows still ends the run.
                let choice = c.choose(0..4)?;
                let _ = c.guard(choice != 1);
                (choice, 1)
            }
        };
        hash = mix(hash, choice);
        c.guard((hash >> 40) % odds == 0)?;
    }
    Ok((steps + 1, hash))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn steps_give_what_the_whole_program_gives(seed in any::<u64>(), depth in 0..7_u32) {
        let whole = Choices::new(|c| (0..depth).try_fold((0, seed), |walked, _| wander(&walked, c)));
        let steps = Steps::new((0, seed), |walked| walked.0 == depth, wander);
        let expected: Result<Vec<_>, _> = whole.solutions().collect();
        prop_assert_eq!(&steps.solutions().collect::<Result<Vec<_>, _>>(), &expected);
        for threads in [1, 3] {
            prop_assert_eq!(&steps.clone().threads(threads).collect(), &expected);
        }
        if depth < 4 {
            prop_assert_eq!(steps.first_by(BreadthFirst), whole.first_by(BreadthFirst));
            let count = Search::graph(&steps, DepthFirst).count(&Budget::unlimited());
            prop_assert_eq!(count.ok(), steps.count().ok());
        }
    }
}

#[test]
fn a_step_runs_once_for_each_option_however_deep_it_is() {
    let runs = AtomicUsize::new(0);
    let line = Steps::new(
        0,
        |&n| n == 200_000,
        |&n, c| {
            runs.fetch_add(1, Ordering::Relaxed);
            let stride = c.choose([0, 1])?;
            c.guard(stride == 1).map(|()| n + stride)
        },
    );
    assert_eq!(line.threads(1).count(), Ok(1));
    assert_eq!(runs.into_inner(), 400_000);
}

#[test]
fn endless_steps_and_endless_options_run_out_of_budget() {
    let (budget, stopped) = (Budget::unlimited().nodes(2000), ChoiceError::Stopped(Stop::Nodes));
    let idle = Steps::new(0, |_| false, |&n, _| Ok(n)).budget(budget.clone().nodes(20));
    assert_eq!((idle.count(), idle.first_by(DepthFirst)), (Err(stopped), Err(stopped)));
    let fussy = Steps::new(
        0,
        |_| false,
        |_, c| c.choose(0..i32::MAX).and_then(|n| c.guard(n < 0).map(|()| n)),
    );
    assert_eq!(Vec::from_iter(fussy.budget(budget).solutions()), [Err(stopped)]);
    // The first thousand runs list their options; later ones only count them.
    let late = Steps::new(
        0,
        |_| false,
        |&n, c| match n {
            ..1100 => Ok(n + 1),
            _ => c.choose((0..).filter(|n| n % 2 == 0)),
        },
    );
    assert_eq!(late.threads(1).count(), Err(ChoiceError::TooManyOptions));
}

#[test]
fn a_step_that_depends_on_more_than_its_choices_is_caught() {
    let runs = AtomicUsize::new(2);
    let growing = Steps::new(None, Option::is_some, |_, c| {
        c.choose(0..runs.fetch_add(1, Ordering::Relaxed)).map(Some)
    });
    assert!(matches!(growing.count(), Err(ChoiceError::Diverged { choice: 1, .. })));
    let shuffled = Steps::new(None, Option::is_some, |_, c| {
        c.choose(HashSet::<u8>::from_iter(0..30).iter().copied()).map(Some)
    });
    assert!(matches!(shuffled.count(), Err(ChoiceError::Diverged { .. })));
}
