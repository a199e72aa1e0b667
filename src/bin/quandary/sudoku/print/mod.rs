//! `quandary sudoku print`.

mod booklet;
mod font;
mod pdf;
mod sheet;
mod svg;

use super::puzzles::{self, Puzzles};
use crate::context::Context;
use crate::failure::Failure;
use crate::{pipeline, report};
use booklet::{Booklet, Entry};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use font::Font;
use quandary::sudoku::{Answer, Grid, RateError, Solver};
use std::collections::HashMap;
use std::io::Write;
use unicode_normalization::UnicodeNormalization;

const MOST_PUZZLES: usize = 10_000;
const LONGEST_TITLE: usize = 100;

/// Lay out puzzles as a PDF booklet, or one grid as SVG
///
/// The name given to `-o` chooses which. A booklet numbers the puzzles, gives their difficulties, and
/// has the solutions at the back.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku generate -n 24 --difficulty hard | quandary sudoku print -o book.pdf
  quandary sudoku print week.txt --title 'Café puzzles' --paper letter --per-page 2 -o week.pdf
  quandary sudoku print puzzle.sdk -o puzzle.svg")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// The heading of each page [default for a booklet: Sudoku]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<String>,
    /// The size of the pages
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// Puzzles on a page [default: 4, or 2 if larger than 9×9, or fewer if there are no more]
    #[arg(
        long,
        value_name = "N",
        value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<usize>()),
    )]
    per_page: Option<usize>,
    /// Leave the solutions out of a booklet
    #[arg(long)]
    no_solutions: bool,
    /// Leave the difficulties out of a booklet
    #[arg(long)]
    no_difficulties: bool,
    /// Draw the solution in an SVG, with the givens in bold
    #[arg(long)]
    solved: bool,
    /// What to write, where the name given to `-o` does not say
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Pdf,
    Svg,
}

pub fn run(mut args: Args, context: &mut Context) -> Result<(), Failure> {
    let usage = |message: String| Err(Failure::Usage(message));
    let extension = context.output_path.as_ref().and_then(|path| path.extension()?.to_str());
    let named = extension.and_then(|extension| clap::ValueEnum::from_str(extension, true).ok());
    let Some(format) = args.format.or(named) else {
        return usage("say what to write: `-o book.pdf`, `-o puzzle.svg`, or `--format`".into());
    };
    let title = args.title.as_deref().map(|title| title.nfc().collect::<String>());
    let text = title.as_deref().unwrap_or("Sudoku");
    let unfit = match format {
        Format::Pdf => Font::missing(text),
        Format::Svg => {
            text.chars().find(|&c| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'))
        }
    };
    if let Some(unfit) = unfit {
        return usage(format!(
            "the title has `{unfit}` (U+{:04X}), which the font cannot show: a booklet's has the \
             letters of Western Europe, and an SVG may have those of any script",
            unfit as u32
        ));
    } else if text.chars().count() > LONGEST_TITLE {
        return usage(format!("a title may have at most {LONGEST_TITLE} characters"));
    }

    let puzzles = Puzzles::new(std::mem::take(&mut args.puzzles), &context.budget);
    let solver = Solver::new().budget(context.budget.clone());
    let bytes = match format {
        Format::Pdf if context.out.is_terminal() => {
            return usage("a PDF needs a file: `-o book.pdf`".into());
        }
        Format::Pdf if args.solved => return usage("`--solved` is for an SVG".into()),
        Format::Pdf => {
            let puzzles = puzzles.all(MOST_PUZZLES, "a booklet")?.into_iter().zip(1..);
            let entries = pipeline::map(context.threads, puzzles, |(puzzle, number)| {
                entry(puzzle, number, &solver, !args.no_difficulties)
            })?;
            note_repeats(&entries);
            pdf::write(text, args.booklet(text, &entries).sheets(&entries))
        }
        Format::Svg => {
            let Entry { puzzle, solution, .. } = entry(puzzles.only("an SVG")?, 1, &solver, false)?;
            let grid = if args.solved { &solution } else { &puzzle };
            svg::write(&booklet::lone(title.as_deref(), &puzzle, grid))
        }
    };
    Ok(context.out.write_all(&bytes)?)
}

impl Args {
    fn booklet<'a>(&self, title: &'a str, entries: &[Entry]) -> Booklet<'a> {
        let is_large = entries.iter().any(|entry| entry.puzzle.shape().size() > 9);
        let usual = if is_large || entries.len() <= 2 { entries.len().clamp(1, 2) } else { 4 };
        let paper = match self.paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        Booklet {
            title,
            paper,
            per_page: self.per_page.unwrap_or(usual),
            has_solutions: !self.no_solutions,
        }
    }
}

fn note_repeats(entries: &[Entry]) {
    const NAMED: usize = 20;
    let mut seen = HashMap::new();
    let repeats = entries.iter().zip(1..).filter_map(|(entry, number)| {
        let first = *seen.entry(&entry.puzzle).or_insert(number);
        (first != number).then(|| format!("number {number} repeats number {first}"))
    });
    let repeats: Vec<_> = repeats.collect();
    repeats.iter().take(NAMED).for_each(|repeat| report::note(repeat));
    if repeats.len() > NAMED {
        report::note(&format!("{} more are repeats", repeats.len() - NAMED));
    }
}

fn entry(puzzle: Grid, number: usize, solver: &Solver, is_graded: bool) -> Result<Entry, Failure> {
    let refuse = |unrated| match unrated {
        RateError::Stopped(stop) => Failure::Stopped(stop),
        _ => Failure::Unsolvable(format!(
            "number {number}: {unrated}; `quandary sudoku check` shows why"
        )),
    };
    let solution = match solver.solve(&puzzle)? {
        Answer::Unique(solution) => solution,
        Answer::None => return Err(refuse(RateError::NoSolution)),
        Answer::Multiple => return Err(refuse(RateError::Multiple)),
    };
    let difficulty = is_graded.then(|| solver.difficulty(&puzzle).map_err(refuse)).transpose()?;
    Ok(Entry { puzzle, solution, difficulty })
}
