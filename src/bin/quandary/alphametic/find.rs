//! `quandary alphametic find`.

use super::{RuleArgs, to_json};
use crate::context::Context;
use crate::failure::Failure;
use crate::input::Input;
use crate::page::Page;
use crate::{page, report};
use quandary::alphametic::{Finder, WordList};
use quandary::parallel::Shard;
use serde_json::json;
use std::path::PathBuf;

/// Find the sums of listed words that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo mercury venus earth mars jupiter saturn uranus neptune | quandary alphametic find
  quandary alphametic find --addends 3 --shard 2/8 words.txt -o part-2.txt")]
pub struct Args {
    /// A file of words
    #[arg(default_value = "-")]
    words: PathBuf,
    /// The number of words to add
    #[arg(long, value_name = "N", default_value_t = 2)]
    addends: usize,
    /// Do the Kth of N parts; joined in order, they equal the whole run
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    let (name, text) = Input::open(&args.words, &context.budget)?.into_text()?;
    let words = WordList::parse(&text).map_err(|error| Failure::Parse(name, error))?;
    if let [first, others @ ..] = words.skipped() {
        let more =
            if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
        report::note(&format!(
            "skipped `{first:.60}`{more}: an entry must be one word, all of letters"
        ));
    }
    let finder = Finder::new(&words, args.addends, args.rules.rules());
    let finder = finder
        .ok_or(Failure::Usage("`--addends` must be from 2 to 100".into()))?
        .budget(context.budget.clone());

    let (json, step) = (context.json, if args.addends == 2 { 64 } else { 1 });
    page::write_all(
        args.shard.range(finder.parts()),
        step,
        "pairs of words",
        context,
        |parts, page: &mut Page| {
            let mut found = Vec::new();
            let ended = finder.find(parts, &mut found);
            for (puzzle, solution) in found {
                let text = puzzle.as_written().to_owned();
                page.line(if json {
                    json!({ "puzzle": text, "solution": to_json(&puzzle, &solution) }).to_string()
                } else {
                    text
                });
            }
            Ok(ended?)
        },
        |_| {},
    )
}
