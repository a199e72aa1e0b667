//! `quandary sudoku generate`.

use super::solve::Format;
use super::{draw, rate};
use crate::context::Context;
use crate::failure::Failure;
use crate::page::Page;
use crate::{page, report};
use quandary::parallel::Shard;
use quandary::sudoku::{
    Difficulty, GenerateError, Generator, Grid, Rating, Shape, Solver, Symmetry, Technique,
};
use quandary::{ParseError, Stop};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// Make puzzles that have exactly one solution
///
/// Prints a puzzle a line, with `.` for blanks. Up to 9×9 they are minimal: no given can go, or with a
/// symmetry no symmetric group of givens.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku generate -n 24 --difficulty hard | quandary sudoku print -o book.pdf
  quandary sudoku generate --technique swordfish --symmetry rotate180
  quandary sudoku generate -n 10 --size 6 --givens 16
  quandary sudoku generate -n 1000000 --seed 1 --shard 3/8 -o part-3.txt")]
pub struct Args {
    /// How many puzzles
    #[arg(short = 'n', long = "number", value_name = "N", default_value_t = 1)]
    number: u64,
    /// easy, medium, hard or diabolical
    #[arg(long, value_name = "D")]
    difficulty: Option<Difficulty>,
    /// A rating or a range of them: 4.2, 3.0-4.5, or 7.0- for no upper end
    #[arg(
        long,
        value_name = "RANGE",
        value_parser = parse_ratings,
        conflicts_with = "difficulty",
        allow_hyphen_values = true,
    )]
    rating: Option<RangeInclusive<Rating>>,
    /// The hardest technique needed, such as x-wing; with a difficulty or rating, any that is needed
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// none, rotate90, rotate180, mirror, flip, diagonal, antidiagonal or random
    #[arg(long, value_name = "S", default_value = "none")]
    symmetry: Symmetry,
    /// The grid's size, up to 16
    #[arg(long, value_name = "N", default_value = "9", value_parser = parse_size)]
    size: Shape,
    /// Leave this many givens, instead of as few as can be
    #[arg(long, value_name = "N")]
    givens: Option<usize>,
    /// Above 9×9 too, remove every given that can go. It takes longer, and is nearly always diabolical
    #[arg(long)]
    minimal: bool,
    /// Give up on a puzzle after this many tries [default: 300000 for 9×9, 20000 below, 100 above]
    #[arg(long, value_name = "N")]
    tries: Option<u64>,
    /// Make the Kth of N parts; joined in order, they equal the whole run. It needs `--seed`
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Leave out any puzzle that repeats an earlier one, as those of a small grid may
    #[arg(long)]
    unique: bool,
    /// How to print puzzles [default: a grid for one puzzle on a terminal, or else lines]
    #[arg(long)]
    format: Option<Format>,
}

fn parse_size(text: &str) -> Result<Shape, &'static str> {
    let shape = text.parse().ok().filter(|&size| size <= 16).and_then(Shape::of_size);
    shape.ok_or("expected 4, 6, 8, 9, 10, 12, 14, 15 or 16")
}

fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, ParseError> {
    let ends = ["..=", "..", "-", "–"].iter().find_map(|dash| text.split_once(dash));
    let (lowest, highest) =
        ends.or(text.strip_suffix('+').map(|it| (it, ""))).unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Ok(open) } else { text.parse() };
    Ok(end(lowest, Rating::default())?..=end(highest, Rating::MAX)?)
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    if args.shard.is_some() && context.given_seed.is_none() {
        return Err(Failure::Usage(
            "`--shard` needs `--seed`, so that the parts belong together".into(),
        ));
    }
    let mut generator = Generator::new().shape(args.size).symmetry(args.symmetry);
    if let Some(ratings) = args.rating.or(args.difficulty.map(Difficulty::ratings)) {
        generator = generator.ratings(ratings);
    }
    generator = args.technique.into_iter().fold(generator, Generator::technique);
    generator = args.givens.into_iter().fold(generator, Generator::givens);
    generator = args.tries.into_iter().fold(generator, Generator::tries);
    if args.minimal {
        generator = generator.minimal();
    }
    generator.generate(0..0, &mut Vec::new()).map_err(failure)?;
    let generator = generator.seed(context.seed()).budget(context.budget.clone());

    let numbers = args.shard.map_or(0..args.number, |shard| shard.range(args.number));
    let is_shown = context.out.is_terminal() && args.number == 1;
    let as_grid = args.format.map_or(is_shown, |format| format == Format::Grid);
    let (json, paint) = (context.json, context.out.paint());
    let solver = Solver::new().budget(context.budget.clone());
    let is_quick = args.size == Shape::CLASSIC && args.technique.is_none() && !args.unique;
    let share = (numbers.end - numbers.start) / (4 * context.threads as u64);
    let step = if is_quick { share.clamp(1, 256) } else { 1 };
    let mut repeats = Repeats::new(args.unique, args.size);
    let write = |numbers, page: &mut Page| {
        let mut puzzles = Vec::new();
        let ended = generator.generate(numbers, &mut puzzles);
        for puzzle in &puzzles {
            if json {
                page.line(to_json(puzzle, &solver)?);
            } else if as_grid {
                page.text.extend(draw::solution(puzzle, puzzle, &[], paint).bytes());
            } else {
                puzzle.write_line(&mut page.text);
                page.text.push(b'\n');
            }
        }
        ended.map_err(failure)
    };
    let ended = page::write_all(numbers, step, "puzzles", context, write, |page| repeats.see(page));
    repeats.report();
    ended
}

/// Watches pages of one puzzle each.
struct Repeats {
    are_dropped: bool,
    /// How many puzzles to remember.
    room: usize,
    seen: HashSet<Vec<u8>>,
    count: u64,
}

impl Repeats {
    /// Above 6×6, puzzles are too many for one ever to come twice by chance.
    fn new(are_dropped: bool, shape: Shape) -> Self {
        let room = if are_dropped {
            usize::MAX
        } else if shape.size() <= 6 {
            1 << 19
        } else {
            0
        };
        Self { are_dropped, room, seen: HashSet::new(), count: 0 }
    }

    fn see(&mut self, page: &mut Page) {
        if self.seen.contains(&page.text) {
            self.count += 1;
            page.text.retain(|_| !self.are_dropped);
        } else if self.seen.len() < self.room && !page.text.is_empty() {
            self.seen.insert(page.text.clone());
        }
    }

    fn report(&self) {
        let repeats =
            if self.count == 1 { "1 repeat".into() } else { format!("{} repeats", self.count) };
        match (self.count, self.are_dropped) {
            (0, _) => {}
            (_, true) => report::later(format!("left out {repeats} of earlier puzzles")),
            (_, false) => report::later(format!(
                "these include {repeats} of earlier puzzles; `--unique` leaves them out"
            )),
        }
    }
}

fn failure(error: GenerateError) -> Failure {
    match error {
        GenerateError::Stopped(stop) => stop.into(),
        GenerateError::NotFound(_) => {
            Failure::GaveUp(format!("{error}; there may be none, but `--tries` allows more"))
        }
        _ => Failure::Usage(error.to_string()),
    }
}

fn to_json(puzzle: &Grid, solver: &Solver) -> Result<Value, Stop> {
    let grade = rate::verdict(solver.rate(puzzle))?.unwrap_or_default();
    Ok(json!({
        "puzzle": draw::line(puzzle),
        "solution": solver.first(puzzle)?.as_ref().map(draw::line),
        "rating": rate::number(grade.rating()),
        "difficulty": grade.rating().difficulty().to_string(),
        "technique": grade.technique().map(|technique| technique.to_string()),
        "lower_bound": grade.is_lower_bound(),
    }))
}
