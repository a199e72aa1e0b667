//! `quandary sudoku print`.

use super::puzzles::{self, Puzzles};
use crate::context::Context;
use crate::failure::Failure;
use crate::report;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use quandary::sudoku::variant::Variant;
use quandary::sudoku::{Booklet, Figure, Paper, PrintError};
use std::collections::HashMap;
use std::io::Write;

const MOST_PUZZLES: usize = 10_000;

/// Lay out puzzles as a PDF booklet, or one grid as SVG
///
/// The name given to `-o` chooses which. A booklet numbers the puzzles, gives their difficulties, and
/// has the solutions at the back. A variant is drawn with its clues, and has its rules under it.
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
    paper: PaperName,
    /// Puzzles on a page [default: 4, or 2 if variants or larger than 9×9, or fewer if there are no more]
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
enum PaperName {
    A4,
    Letter,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Pdf,
    Svg,
}

pub fn run(args: Args, context: &mut Context) -> Result<(), Failure> {
    let extension = context.output_path.as_ref().and_then(|path| path.extension()?.to_str());
    let named = extension.and_then(|extension| clap::ValueEnum::from_str(extension, true).ok());
    let bytes = match args.format.or(named) {
        Some(Format::Pdf) => booklet(args, context)?,
        Some(Format::Svg) => figure(args, context)?.into_bytes(),
        None => {
            return Err(Failure::Usage(
                "say what to write: `-o book.pdf`, `-o puzzle.svg`, or `--format`".into(),
            ));
        }
    };
    Ok(context.out.write_all(&bytes)?)
}

fn booklet(args: Args, context: &Context) -> Result<Vec<u8>, Failure> {
    let booklet = Booklet::new()
        .paper(match args.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        })
        .solutions(!args.no_solutions)
        .difficulties(!args.no_difficulties)
        .threads(context.threads)
        .budget(context.budget.clone());
    let booklet = args.per_page.into_iter().fold(booklet, Booklet::per_page);
    let booklet = args.title.as_deref().into_iter().try_fold(booklet, Booklet::title)?;
    if context.out.is_terminal() {
        return Err(Failure::Usage("a PDF needs a file: `-o book.pdf`".into()));
    } else if args.solved {
        return Err(Failure::Usage("`--solved` is for an SVG".into()));
    }
    let puzzles = Puzzles::new(args.puzzles, &context.budget).any(MOST_PUZZLES, "a booklet")?;
    let puzzles = Vec::from_iter(puzzles.into_iter().map(Variant::from));
    let pdf = booklet.variants_to_pdf(&puzzles)?;
    note_repeats(&puzzles);
    Ok(pdf)
}

fn figure(args: Args, context: &Context) -> Result<String, Failure> {
    let figure = Figure::new().solved(args.solved).budget(context.budget.clone());
    let figure = args.title.as_deref().into_iter().try_fold(figure, Figure::title)?;
    let puzzle = Puzzles::new(args.puzzles, &context.budget).any(1, "an SVG")?.pop();
    Ok(figure
        .variant_to_svg(&puzzle.ok_or(Failure::Usage("an SVG needs a puzzle".into()))?.into())?)
}

fn note_repeats(puzzles: &[Variant]) {
    const NAMED: usize = 20;
    let mut seen = HashMap::new();
    let repeats = puzzles.iter().zip(1..).filter_map(|(puzzle, number)| {
        let first = *seen.entry(puzzle).or_insert(number);
        (first != number).then(|| format!("number {number} repeats number {first}"))
    });
    let repeats: Vec<_> = repeats.collect();
    repeats.iter().take(NAMED).for_each(|repeat| report::note(repeat));
    if repeats.len() > NAMED {
        report::note(&format!("{} more are repeats", repeats.len() - NAMED));
    }
}

impl From<PrintError> for Failure {
    fn from(error: PrintError) -> Self {
        match error {
            PrintError::Stopped(stop) => Self::Stopped(stop),
            PrintError::Improper { .. } => {
                Self::Unsolvable(format!("{error}; `quandary sudoku check` shows why"))
            }
            _ => Self::Usage(error.to_string()),
        }
    }
}
