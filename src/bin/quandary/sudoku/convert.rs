//! `quandary sudoku convert` and `minimise`, which write puzzles.

use super::batch;
use super::puzzles::{self, Puzzles};
use crate::context::Context;
use crate::failure::{Failure, Status};
use quandary::sudoku::variant::{Form, Variant, Workbench};
use serde_json::json;

/// Write puzzles in another form
///
/// Each takes a line, except in TOML, which holds only one. Drawings and unknown fields are kept.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku convert 'https://www.f-puzzles.com/?load=N4Ig...' -o draft.toml
  quandary sudoku convert draft.toml --to sudokupad")]
pub struct Convert {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// The form [default: by the name given to `-o`, if that ends with .json or .toml]
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Option<FormName>,
}

/// Take out givens, in reading order, until each is needed
///
/// Prints each puzzle that is left, or else `none` or `multiple`. Cages, lines and other clues stay: `check`
/// names any of those that could go.
#[derive(clap::Args)]
#[command(
    visible_alias = "minimize",
    after_help = "\
Examples:
  quandary sudoku minimise drafts.txt
  quandary sudoku minimise draft.toml --to sudokupad"
)]
pub struct Minimise {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// The form [default: by the name given to `-o`, or else a line if that loses nothing, or else JSON]
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Option<FormName>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormName {
    Line,
    Json,
    Link,
    Sudokupad,
    Toml,
}

fn chosen(
    name: Option<FormName>,
    puzzles: &mut Puzzles,
    context: &Context,
) -> Result<Option<Form>, Failure> {
    let extension = context.output_path.as_ref().and_then(|path| path.extension()?.to_str());
    let named =
        extension.and_then(|it| clap::ValueEnum::from_str(it, true).ok()).filter(|_| !context.json);
    Ok(match name.or(named) {
        Some(FormName::Toml) if !context.json && !puzzles.is_single() => {
            return Err(Failure::Usage("a TOML file holds one puzzle, and there are more".into()));
        }
        Some(FormName::Toml) => Some(Form::Toml),
        Some(FormName::Line) => Some(Form::Line),
        Some(FormName::Json) => Some(Form::Json),
        Some(FormName::Link) => Some(Form::Link),
        Some(FormName::Sudokupad) => Some(Form::SudokuPad),
        None => None,
    })
}

fn written(puzzle: &Variant, form: Form) -> Result<String, Failure> {
    puzzle.write(form).map_err(|error| Failure::Usage(error.to_string()))
}

pub fn convert(args: Convert, context: &mut Context) -> Result<(), Failure> {
    let (mut puzzles, json) = (Puzzles::new(args.puzzles, &context.budget), context.json);
    let unsaid = || {
        Failure::Usage("say which form: `--to line`, `json`, `link`, `sudokupad` or `toml`".into())
    };
    let form = chosen(args.to, &mut puzzles, context)?.ok_or_else(unsaid)?;
    batch::each(puzzles, json!({ "puzzle": null }), context, |puzzle, page| {
        let text = written(puzzle, form)?;
        if json {
            page.line(json!({ "puzzle": text }))
        } else {
            page.line(text)
        }
        Ok(())
    })
}

pub fn minimise(args: Minimise, context: &mut Context) -> Result<(), Failure> {
    let (mut puzzles, json) = (Puzzles::new(args.puzzles, &context.budget), context.json);
    let (form, bench) =
        (chosen(args.to, &mut puzzles, context)?, Workbench::new().budget(context.budget.clone()));
    batch::each(puzzles, json!({ "puzzle": null, "status": "invalid" }), context, |puzzle, page| {
        let fits_a_line = puzzle.to_grid().is_some_and(|grid| Variant::from(&grid) == *puzzle);
        let form = form.unwrap_or(if fits_a_line { Form::Line } else { Form::Json });
        let (text, status) = match bench.minimise(puzzle)? {
            Some(fewer) => (Some(written(&fewer, form)?), "unique"),
            None => (None, if bench.count(puzzle, 1)? == 0 { "none" } else { "multiple" }),
        };
        if text.is_none() {
            page.status = Status::NoSolution;
        }
        if json {
            page.line(json!({ "puzzle": text, "status": status }))
        } else {
            page.line(text.as_deref().unwrap_or(status))
        }
        Ok(())
    })
}
