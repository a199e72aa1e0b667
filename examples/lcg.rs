//! How little of its range a carelessly chosen linear congruential generator covers.

use quandary::evolve::{Generator, Lcg};

/// The values that it gives before the first repeat, and the length of the cycle that it is then in.
fn orbit(multiplier: u64, modulus: u64) -> (Vec<u64>, usize) {
    let mut lcg = Lcg::new(multiplier, 71, modulus, 5).expect("the modulus is not 0");
    let mut seen = Vec::new();
    loop {
        let value = lcg.next_value();
        if let Some(first) = seen.iter().position(|&earlier| earlier == value) {
            let period = seen.len() - first;
            return (seen, period);
        }
        seen.push(value);
    }
}

fn main() {
    println!("increment 71, seed 5");
    for (multiplier, modulus) in [(171, 100), (171, 9), (99, 100), (21, 100)] {
        let (seen, period) = orbit(multiplier, modulus);
        let row = |value| if seen.contains(&value) { '#' } else { '.' };
        println!(
            "\nmultiplier {multiplier}, modulus {modulus}: reaches {}, period {period}",
            seen.len()
        );
        println!("{}", (0..modulus).map(row).collect::<String>());
    }
}

#[test]
fn it_covers_half_or_sticks_and_99_is_worse() {
    assert_eq!(orbit(171, 100).0.len(), 50);
    assert_eq!(orbit(171, 9), (vec![8], 1));
    assert_eq!(orbit(99, 100).1, 2);
    assert_eq!(orbit(21, 100).1, 100);
}
