//! The knapsack problem. The program says what it gains, how much more it could gain, and which
//! states are alike; `maximise` does the rest.

use quandary::search::{Backtrack, ChoiceError, Choices, Chooser};

/// Something that could be packed.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// The room that it takes.
    pub weight: u64,
    /// What it is worth.
    pub value: u64,
}

/// The items to take, from a list that has the most value for its weight first.
pub fn pack(c: &mut Chooser<u64>, items: &[Item], mut room: u64) -> Result<Vec<usize>, Backtrack> {
    let mut taken = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        c.estimate(|| if_items_could_be_cut(&items[index..], room))?;
        c.key((index, room))?;
        if item.weight <= room && c.choose([true, false])? {
            c.gain(item.value)?;
            room -= item.weight;
            taken.push(index);
        }
    }
    Ok(taken)
}

/// No packing beats filling the room with the best items, and a slice of the next.
pub fn if_items_could_be_cut(items: &[Item], mut room: u64) -> u64 {
    let mut value = 0;
    for item in items {
        if item.weight > room {
            return value + (times(item.value, room) / u128::from(item.weight)) as u64;
        }
        room -= item.weight;
        value += item.value;
    }
    value
}

/// Puts the most value for its weight first.
pub fn best_first(mut items: Vec<Item>) -> Vec<Item> {
    items.sort_by(|a, b| times(b.value, a.weight).cmp(&times(a.value, b.weight)));
    items
}

fn times(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

fn items() -> Vec<Item> {
    let item = |n: u64| Item { weight: 20 + n * n * 7 % 61, value: 10 + n * n * n % 89 };
    best_first((1..=26).map(item).collect())
}

fn main() -> Result<(), ChoiceError> {
    let items = items();
    if let Some((taken, value)) = Choices::steered(|c| pack(c, &items, 500)).maximise()? {
        taken.iter().for_each(|&index| println!("{:?}", items[index]));
        println!("are worth {value}");
    }
    Ok(())
}

#[test]
fn it_agrees_with_a_table_of_the_best_value_for_each_weight() {
    let (items, mut best) = (items(), [0; 501]);
    for item in &items {
        for room in (item.weight as usize..=500).rev() {
            best[room] = best[room].max(best[room - item.weight as usize] + item.value);
        }
    }
    let (taken, value) = Choices::steered(|c| pack(c, &items, 500)).maximise().unwrap().unwrap();
    assert_eq!(value, best[500]);
    assert_eq!(taken.iter().map(|&index| items[index].value).sum::<u64>(), value);
    assert!(taken.iter().map(|&index| items[index].weight).sum::<u64>() <= 500);
}
