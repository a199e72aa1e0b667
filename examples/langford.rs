//! Langford's problem: lay out two each of 1 to n, with k numbers between the two ks. Each step
//! places one pair, and goes on from a saved row instead of replaying the steps before it.

use quandary::search::{Backtrack, ChoiceError, Chooser, Steps};

#[derive(Clone, Copy)]
struct Row {
    /// The largest number that is still to place.
    next: u32,
    /// A bit for each empty place.
    empty: u32,
    /// Four bits for each place: the number there.
    numbers: u128,
}

impl Row {
    fn new(n: u32) -> Self {
        Self { next: n, empty: (1 << (2 * n)) - 1, numbers: 0 }
    }

    fn is_full(&self) -> bool {
        self.next == 0
    }

    fn numbers(&self) -> Vec<u32> {
        (0..32).map(|at| (self.numbers >> (4 * at)) as u32 & 15).take_while(|&k| k > 0).collect()
    }
}

fn place_pair(row: &Row, c: &mut Chooser) -> Result<Row, Backtrack> {
    let (k, apart) = (row.next, row.next + 1);
    let at = c.choose_bit(row.empty & row.empty >> apart)?;
    Ok(Row {
        next: k - 1,
        empty: row.empty ^ 1 << at ^ 1 << (at + apart),
        numbers: row.numbers | u128::from(k) << (4 * at) | u128::from(k) << (4 * (at + apart)),
    })
}

fn main() -> Result<(), ChoiceError> {
    let rows = Steps::new(Row::new(11), Row::is_full, place_pair).collect()?;
    println!("{:?}\nis the first of {}, counting mirror images", rows[0].numbers(), rows.len());
    Ok(())
}

#[test]
fn the_counts_are_twice_the_published_ones() {
    let counts = (1..=8).map(|n| Steps::new(Row::new(n), Row::is_full, place_pair).count());
    assert!(counts.eq([0, 0, 1, 1, 0, 0, 26, 150].map(|count| Ok(2 * count))));
}

#[test]
fn three_pairs_go_one_way_and_its_mirror_image() {
    let rows = Steps::new(Row::new(3), Row::is_full, place_pair).collect().unwrap();
    let rows: Vec<_> = rows.iter().map(Row::numbers).collect();
    assert_eq!(rows, [[3, 1, 2, 1, 3, 2], [2, 3, 1, 2, 1, 3]]);
}
