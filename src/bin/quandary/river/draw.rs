//! A solution as text.

use crate::output::Paint;
use crate::report::printable;
use anstyle::{AnsiColor, Style};
use quandary::river::{Crossing, Position, Puzzle, River};
use quandary::search::{Cost, Path, Space};
use unicode_width::UnicodeWidthStr;

const WATER: Style = AnsiColor::Blue.on_default();
const CROSSING: Style = Style::new().bold();

/// `farmer, 2 goat`.
pub fn group<'a>(members: impl Iterator<Item = (&'a String, u32)>) -> String {
    let member = |(name, count): (&String, u32)| {
        if count == 1 { printable(name) } else { format!("{count} {}", printable(name)) }
    };
    members.map(member).collect::<Vec<_>>().join(", ")
}

pub fn summary(crossings: usize, cost: Cost) -> String {
    let count = format!("{crossings} crossing{}", if crossings == 1 { "" } else { "s" });
    if cost == crossings as Cost { count } else { format!("{count}, costing {cost}") }
}

fn crossing(puzzle: &Puzzle, river: &River, crossing: Crossing) -> String {
    format!(
        "{} -> {}",
        group(river.load(crossing)),
        printable(&puzzle.places()[crossing.destination()])
    )
}

pub fn moves(puzzle: &Puzzle, river: &River, path: &Path<Position, Crossing>) -> String {
    path.moves().iter().map(|&step| crossing(puzzle, river, step) + "\n").collect()
}

/// A column for each place, with water between, and a row for the start and after each crossing.
pub fn solution(
    puzzle: &Puzzle,
    river: &River,
    path: &Path<Position, Crossing>,
    paint: Paint,
) -> String {
    let places = 0..puzzle.places().len();
    let banks = |&position: &Position| {
        places.clone().map(|place| group(river.bank(position, place))).collect()
    };
    let heading: Vec<String> = puzzle.places().iter().map(|place| printable(place)).collect();
    let rows: Vec<Vec<String>> = path.states().iter().map(banks).collect();
    let widths: Vec<usize> = places
        .clone()
        .map(|place| rows.iter().chain([&heading]).map(|row| row[place].width()).max().unwrap_or(0))
        .collect();
    let margin = path.moves().len().to_string().len();

    let row = |banks: &[String], boat: Option<usize>| {
        let mut line = " ".repeat(margin + 2);
        for (place, bank) in banks.iter().enumerate() {
            let padding = " ".repeat(widths[place] - bank.width());
            let water = match boat {
                None => "           ",
                Some(0) if place == 1 => r" |\_/~~~~| ",
                Some(boat) if boat == place => r" |~~~~\_/| ",
                Some(_) => " |~~~~~~~| ",
            };
            line +=
                &if place == 0 { padding + bank } else { paint.on(WATER, water) + bank + &padding };
        }
        line.trim_end().to_owned() + "\n"
    };
    let steps = || path.states().iter().zip(path.moves());
    let times: Vec<Cost> = steps().map(|(position, step)| river.cost(position, step)).collect();
    let is_timed = times.iter().any(|&time| time != 1);
    let (mut text, mut total) = (row(&heading, None), 0);
    for (index, (banks, &position)) in rows.iter().zip(path.states()).enumerate() {
        if index > 0 {
            let (step, time) = (crossing(puzzle, river, path.moves()[index - 1]), times[index - 1]);
            total += time;
            text += &paint.on(CROSSING, format!("{index:>margin$}. {step}"));
            text +=
                &if is_timed { format!(" (takes {time}, total {total})\n") } else { "\n".into() };
        }
        text += &row(banks, Some(river.boat(position)));
    }
    text
}
