//! Wolf, goat and cabbage with Choices: look at the bank, choose a passenger or none, check, cross.

use quandary::search::{Backtrack, ChoiceError, Choices, Chooser};

/// The farmer's passenger on each of exactly seven crossings.
fn seven_crossings(c: &mut Chooser) -> Result<Vec<&'static str>, Backtrack> {
    let (mut here, mut there) = (vec!["wolf", "goat", "cabbage"], Vec::new());
    let mut passengers = Vec::new();
    for _ in 0..7 {
        let passenger = if c.choose([true, false])? { Some(c.draw(&mut here)?) } else { None };
        c.guard(!here.contains(&"goat") || here.len() == 1)?;
        there.extend(passenger);
        passengers.push(passenger.unwrap_or("nobody"));
        (here, there) = (there, here);
    }
    c.guard(there.is_empty())?;
    Ok(passengers)
}

fn main() -> Result<(), ChoiceError> {
    for route in Choices::new(seven_crossings).collect()? {
        println!("{}", route.join(", "));
    }
    Ok(())
}

#[test]
fn there_are_two_routes() {
    let routes = [
        ["goat", "nobody", "wolf", "goat", "cabbage", "nobody", "goat"],
        ["goat", "nobody", "cabbage", "goat", "wolf", "nobody", "goat"],
    ];
    assert_eq!(Choices::new(seven_crossings).collect().unwrap(), routes);
}
