//! The forms in which serde stores puzzles, positions and crossings.
//!
//! A puzzle is stored as it is held, and not as TOML, since its travellers may be of any type. A position
//! or a crossing means something only in its own river, so little can be checked here. Instead, no method
//! of a [`River`] panics at one from elsewhere.

use super::puzzle::{Kind, KindId, Rule};
use super::read::{LARGEST_NUMBER, MOST_PLACES, is_name};
use super::{Crossing, Position, Puzzle, River};
use crate::stored::{require, stored};
use crate::text::{UNDECODED, folded};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct PuzzleForm<Kinds> {
    title: Option<String>,
    kinds: Kinds,
    capacity: u64,
    places: Vec<String>,
    routes: Vec<[usize; 2]>,
    rules: Vec<Rule>,
}

stored!([T] Puzzle<T>,
    |puzzle| PuzzleForm {
        title: puzzle.title.clone(),
        kinds: &puzzle.kinds,
        capacity: puzzle.capacity,
        places: puzzle.places.clone(),
        routes: puzzle.routes.clone(),
        rules: puzzle.rules.clone(),
    },
    |form: PuzzleForm<Vec<Kind<T>>>| {
        let PuzzleForm { title, kinds, capacity, places, routes, rules } = form;
        require(title.as_deref().is_none_or(is_name), "a title must be one line of 1 to 200 bytes")?;
        check_kinds(&kinds, &rules)?;
        check_map(&places, &routes)?;
        Ok(Puzzle { title, kinds, capacity, places, routes, rules })
    }
);

/// Names and the number of kinds are not checked, since [`Puzzle::ferry`] takes any.
fn check_kinds<T>(kinds: &[Kind<T>], rules: &[Rule]) -> Result<(), &'static str> {
    require(!kinds.is_empty(), "expected at least one kind of traveller")?;
    let is_in_range = |kind: &Kind<T>| {
        kind.count > 0 && kind.weight.max(kind.time).max(kind.count.into()) <= LARGEST_NUMBER
    };
    require(
        kinds.iter().all(is_in_range),
        "a count must be at least 1, and a count, weight or time at most a million",
    )?;
    let are_kinds = |ids: &Vec<KindId>| {
        ids.is_sorted_by(|a, b| a < b) && ids.iter().all(|&id| id < kinds.len())
    };
    let mut lists = rules.iter().flat_map(|rule| [&rule.never, &rule.others, &rule.unless]);
    require(lists.all(are_kinds), "a rule must list indices of kinds, in rising order")
}

fn check_map(places: &[String], routes: &[[usize; 2]]) -> Result<(), &'static str> {
    let has_banks = matches!(places, [first, .., last] if first == "left" && last == "right");
    require(
        has_banks && places.len() <= MOST_PLACES,
        "expected at most 16 places, from `left` to `right`",
    )?;
    for (index, name) in places.iter().enumerate() {
        // Its length is not checked, since a name that was read may have grown as it was folded.
        let is_legible =
            !name.is_empty() && !name.contains(|c: char| c.is_control() || c == UNDECODED);
        let is_new = *name == folded(name.trim()) && !places[..index].contains(name);
        require(is_legible && is_new, "each place needs a name of its own, in lower case")?;
        require(routes.as_flattened().contains(&index), "each place must be on a route")?;
    }
    require(
        routes.is_sorted_by(|a, b| a < b) && routes.iter().all(|&[a, b]| a < b && b < places.len()),
        "routes must be pairs of indices of places, all in rising order",
    )
}

// Hexadecimal, since many formats have no numbers of 128 bits.
stored!([] Position, |position| format!("{:x}", position.0), |text: String| {
    let bits = u128::from_str_radix(&text, 16)?;
    require(usize::from(bits as u8) < MOST_PLACES, "the boat is at no place")?;
    Ok(Position(bits))
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "Crossing", deny_unknown_fields)]
struct CrossingForm {
    load: u32,
    from: u8,
    to: u8,
}

stored!([] Crossing,
    |crossing| CrossingForm { load: crossing.load, from: crossing.from, to: crossing.to },
    |form: CrossingForm| {
        let CrossingForm { load, from, to } = form;
        let joins = from != to && usize::from(from.max(to)) < MOST_PLACES;
        require(joins, "a crossing must join two places")?;
        require(load as usize <= <River>::MOST_LOADS, "no boat has so many loads")?;
        Ok(Crossing { load, from, to })
    }
);
