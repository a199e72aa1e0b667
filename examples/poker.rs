//! Every poker hand by kind, and two players dealt from one deck.

use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Pool};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
struct Card {
    /// From 2 to 14, the ace.
    rank: u8,
    suit: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    HighCard,
    Pair,
    TwoPairs,
    Three,
    Straight,
    Flush,
    FullHouse,
    Four,
    StraightFlush,
}

fn deck() -> [Card; 52] {
    std::array::from_fn(|n| Card { rank: 2 + n as u8 / 4, suit: n as u8 % 4 })
}

/// A hand's kind, then the ranks that break a tie. The greater value wins.
fn value(hand: [Card; 5]) -> (Kind, [u8; 5]) {
    let copies = |rank| hand.iter().filter(|card| card.rank == rank).count();
    let mut groups = hand.map(|card| (copies(card.rank), card.rank));
    groups.sort_by_key(|&group| Reverse(group));
    let ranks = match groups.map(|(_, rank)| rank) {
        [14, 5, 4, 3, 2] => [5, 4, 3, 2, 1],
        ranks => ranks,
    };
    let is_flush = hand.iter().all(|card| card.suit == hand[0].suit);
    let kind = match (groups[0].0, groups[3].0) {
        (4, _) => Kind::Four,
        (3, 2) => Kind::FullHouse,
        (3, _) => Kind::Three,
        (2, 2) => Kind::TwoPairs,
        (2, _) => Kind::Pair,
        _ if ranks[0] == ranks[4] + 4 && is_flush => Kind::StraightFlush,
        _ if ranks[0] == ranks[4] + 4 => Kind::Straight,
        _ if is_flush => Kind::Flush,
        _ => Kind::HighCard,
    };
    (kind, ranks)
}

fn census() -> Result<BTreeMap<Kind, u32>, ChoiceError> {
    let (deck, mut counts) = (deck(), BTreeMap::new());
    for kind in Choices::new(|c| Ok(value(c.draw_hand(&mut Pool::new(&deck))?).0)).collect()? {
        *counts.entry(kind).or_default() += 1;
    }
    Ok(counts)
}

/// There are four million million deals, but they are made only as they are asked for.
fn second_player_wins(c: &mut Chooser) -> Result<[(Kind, [u8; 5]); 2], Backtrack> {
    let cards = deck();
    let mut deck = Pool::new(&cards);
    let (first, second) = (value(c.draw_hand(&mut deck)?), value(c.draw_hand(&mut deck)?));
    c.guard(second > first)?;
    Ok([first, second])
}

fn main() -> Result<(), ChoiceError> {
    for (kind, count) in census()? {
        println!("{count:>9} {kind:?}");
    }
    for deal in Choices::new(second_player_wins).solutions().take(3) {
        let [first, second] = deal?;
        println!("{first:?} loses to {second:?}");
    }
    Ok(())
}

#[test]
fn the_census_is_the_textbook_one() {
    let counts: Vec<u32> = census().unwrap().into_values().collect();
    assert_eq!(counts[1..], [1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]);
    assert_eq!(counts.iter().sum::<u32>(), 2_598_960);
}

#[test]
fn four_twos_first_lose_to_four_fours() {
    let deal = Choices::new(second_player_wins).solutions().next();
    assert_eq!(deal, Some(Ok([(Kind::Four, [2, 2, 2, 2, 3]), (Kind::Four, [4, 4, 4, 4, 3])])));
}
