//! Exact odds: a turn in a board game, and an ability score.

use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Pool};

#[derive(Clone, Copy)]
enum Card {
    Forward(i64),
    BackToStart,
}

const DECK: [Card; 4] = [Card::Forward(3), Card::Forward(3), Card::Forward(-1), Card::BackToStart];

/// Roll two dice and move. A seven also draws a card. The result is the square reached.
fn turn(c: &mut Chooser) -> Result<i64, Backtrack> {
    let square = c.choose(1..=6)? + c.choose(1..=6)?;
    if square != 7 {
        return Ok(square);
    }
    Ok(match c.draw(&mut Pool::new(&DECK))? {
        Card::Forward(steps) => square + steps,
        Card::BackToStart => 0,
    })
}

/// Four dice, less the lowest.
fn ability(c: &mut Chooser) -> Result<i64, Backtrack> {
    let mut dice = [c.choose(1..=6)?, c.choose(1..=6)?, c.choose(1..=6)?, c.choose(1..=6)?];
    dice.sort();
    Ok(dice[1..].iter().sum())
}

fn main() -> Result<(), ChoiceError> {
    for (square, chance) in Choices::new(turn).odds()?.iter() {
        println!("square {square:>2}: {chance}");
    }
    println!(
        "Four dice less the lowest have mean {}",
        Choices::new(ability).odds()?.mean(|&score| score)
    );
    Ok(())
}

#[test]
fn a_card_shares_out_the_chance_of_a_seven() {
    let odds = Choices::new(turn).odds().unwrap();
    // 1/6 × 1/4; and 3/36 + 1/6 × 2/4.
    assert_eq!(
        [0, 7, 10].map(|wanted| odds.chance(|&square| square == wanted).to_string()),
        ["1/24", "0", "1/6"]
    );
}

#[test]
fn four_dice_less_the_lowest_have_the_known_mean() {
    assert_eq!(
        Choices::new(ability).odds().unwrap().mean(|&score| score).to_string(),
        "15869/1296"
    );
}
