//! Four letters from MISSISSIPPI. Draws go by position, so equal letters each count.

use quandary::search::{ChoiceError, Choices, Pool};
use std::collections::BTreeSet;

/// The number of draws, and of different words.
fn draws_and_words() -> Result<(usize, usize), ChoiceError> {
    let draws: Vec<[u8; 4]> =
        Choices::new(|c| c.draw_ordered(&mut Pool::new(b"MISSISSIPPI"))).collect()?;
    Ok((draws.len(), BTreeSet::from_iter(draws).len()))
}

fn main() -> Result<(), ChoiceError> {
    let (draws, words) = draws_and_words()?;
    println!("{draws} draws make {words} words");
    Ok(())
}

#[test]
fn there_are_7920_draws_and_176_words() {
    assert_eq!(draws_and_words(), Ok((7920, 176)));
}
