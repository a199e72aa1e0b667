//! Knapsacks of 26 items through a steered `Choices`, checked by meeting in the middle.

use crate::clock::time;
use crate::table::{self, figure, median};
use anyhow::{Result, ensure};
use example::{Item, best_first, pack};
use quandary::search::Choices;

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/knapsack.rs"]
mod example;

/// A name, the greatest weight, and an item's value from its weight and another such number.
type Family = (&'static str, u64, fn(u64, u64) -> u64);

const FAMILIES: [Family; 7] = [
    ("Unrelated values, weights to 100", 100, |_, other| other),
    ("Unrelated values, weights to 10^9", 1_000_000_000, |_, other| other),
    ("Values near the weights, to 10^9", 1_000_000_000, |weight, other| weight + other / 5),
    ("Values of weight + 100, weights to 1000", 1000, |weight, _| weight + 100),
    ("Values of weight + 10^8, weights to 10^9", 1_000_000_000, |weight, _| weight + 100_000_000),
    ("Values equal to the weights, to 1000", 1000, |weight, _| weight),
    ("Values equal to the weights, to 10^9", 1_000_000_000, |weight, _| weight),
];

pub fn run(only: &str) -> Result<()> {
    table::header(&["Knapsack, 26 items, nine of each", "Median ms", "Worst ms"]);
    for (name, most, value) in FAMILIES.into_iter().filter(|family| family.0.contains(only)) {
        let (mut random, mut times) = (crate::maps::Lcg(1), Vec::new());
        for _ in 0..9 {
            let item = |_| {
                let weight = 1 + random.below(most);
                Item { weight, value: value(weight, 1 + random.below(most)) }
            };
            let items = best_first((0..26).map(item).collect());
            let room = items.iter().map(|item| item.weight).sum::<u64>() / 2;
            let (best, seconds) = time(|| Choices::steered(|c| pack(c, &items, room)).maximise());
            ensure!(best?.map(|best| best.1) == by_halves(&items, room), "{name}: the values differ");
            times.push(seconds * 1e3);
        }
        let worst = times.iter().copied().fold(0.0, f64::max);
        table::row(&[name.into(), figure(median(times)), figure(worst)]);
    }
    Ok(())
}

/// The best value, from every subset of each half of the items.
fn by_halves(items: &[Item], room: u64) -> Option<u64> {
    let [left, mut right] = [&items[..13], &items[13..]].map(|half| {
        half.iter().fold(vec![(0, 0)], |sums, item| {
            sums.into_iter().flat_map(|(w, v)| [(w, v), (w + item.weight, v + item.value)]).collect()
        })
    });
    right.sort_unstable();
    for at in 1..right.len() {
        right[at].1 = right[at].1.max(right[at - 1].1);
    }
    let filled = |&(weight, value): &(u64, u64)| {
        let rest = room.checked_sub(weight)?;
        Some(value + right[right.partition_point(|sum| sum.0 <= rest) - 1].1)
    };
    left.iter().filter_map(filled).max()
}
