//! Knapsacks of 26 items through a steered `Choices`, checked by meeting in the middle.

use crate::clock::time;
use crate::table::{self, figure, median};
use anyhow::{Result, ensure};
use example::{Item, best_first, if_items_could_be_cut, pack};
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
    ("Values equal to the weights, to 10^5", 100_000, |weight, _| weight),
];

/// Here cutting an item bounds nothing and no two states merge, so the example tries most subsets.
const HARDEST: Family =
    ("Values equal to the weights, to 10^9, with tables", 1_000_000_000, |weight, _| weight);

const HALF: usize = 13;

pub fn run(only: &str) -> Result<()> {
    table::header(&["Knapsack, 26 items, nine of each", "Median ms", "Worst ms"]);
    let plain = FAMILIES.map(|family| (family, as_in_the_example as Solver));
    for ((name, most, value), solve) in plain.into_iter().chain([(HARDEST, with_tables as Solver)])
    {
        if !name.contains(only) {
            continue;
        }
        let (mut random, mut times) = (crate::maps::Lcg(1), Vec::new());
        for _ in 0..9 {
            let item = |_| {
                let weight = 1 + random.below(most);
                Item { weight, value: value(weight, 1 + random.below(most)) }
            };
            let items = best_first((0..26).map(item).collect());
            let room = items.iter().map(|item| item.weight).sum::<u64>() / 2;
            let (best, seconds) = time(|| solve(&items, room));
            ensure!(best == by_halves(&items, room), "{name}: the values differ");
            times.push(seconds * 1e3);
        }
        let worst = times.iter().copied().fold(0.0, f64::max);
        table::row(&[name.into(), figure(median(times)), figure(worst)]);
    }
    Ok(())
}

type Solver = fn(&[Item], u64) -> Option<u64>;

fn as_in_the_example(items: &[Item], room: u64) -> Option<u64> {
    Some(Choices::steered(|c| pack(c, items, room)).maximise().ok()??.1)
}

/// The example's program, but for the second half of the items its estimate is exact.
fn with_tables(items: &[Item], room: u64) -> Option<u64> {
    let tables: Vec<_> = (HALF..items.len()).map(|from| Table::new(&items[from..])).collect();
    let program = Choices::steered(|c| {
        let mut room = room;
        for (index, item) in items.iter().enumerate() {
            c.estimate(|| match index.checked_sub(HALF) {
                Some(table) => tables[table].best(room),
                None => if_items_could_be_cut(&items[index..], room),
            })?;
            if item.weight <= room && c.choose([true, false])? {
                c.gain(item.value)?;
                room -= item.weight;
            }
        }
        Ok(())
    });
    Some(program.maximise().ok()??.1)
}

fn by_halves(items: &[Item], room: u64) -> Option<u64> {
    let [left, right] = [&items[..HALF], &items[HALF..]].map(Table::new);
    let filled =
        |&(weight, value): &(u64, u64)| Some(value + right.best(room.checked_sub(weight)?));
    left.0.iter().filter_map(filled).max()
}

/// The weight of each subset of some items, in order, with the best value of any that is no heavier.
struct Table(Vec<(u64, u64)>);

impl Table {
    fn new(items: &[Item]) -> Self {
        let mut sums = vec![(0, 0)];
        for item in items {
            let with = |&(weight, value): &(u64, u64)| (weight + item.weight, value + item.value);
            sums.extend(sums.iter().map(with).collect::<Vec<_>>());
        }
        sums.sort_unstable();
        for at in 1..sums.len() {
            sums[at].1 = sums[at].1.max(sums[at - 1].1);
        }
        Self(sums)
    }

    fn best(&self, room: u64) -> u64 {
        self.0[self.0.partition_point(|sum| sum.0 <= room) - 1].1
    }
}
