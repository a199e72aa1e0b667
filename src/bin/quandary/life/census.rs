//! `quandary life census`.

use super::{files, identify};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::{progress, report, watchdog};
use quandary::life::{
    Census, CensusFile, Format, MergeError, Merger, Rule, Surveyor, Topology, World,
};
use quandary::parallel::Shard;
use quandary::{Budget, Natural};
use std::io::Write;
use std::path::PathBuf;

/// Run random 16×16 soups until they settle, and count the objects that they leave
///
/// With `-o` or `--json` it writes a census file, which `--merge` reads.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life census --soups 10000
  seq 8 | parallel quandary life census --soups 1e7 --seed 1 --shard {}/8 -o {}.json
  quandary life census --merge ?.json
  quandary life census --seed 1 --soup 4242 | quandary life identify")]
#[command(group = clap::ArgGroup::new("job").required(true).args(["soups", "soup", "merge"]))]
pub struct Args {
    /// How many soups in all: 10000, 1e7
    #[arg(long, value_name = "N")]
    soups: Option<Natural>,
    /// Do the Kth of N parts; it needs --seed
    #[arg(long, value_name = "K/N", requires = "soups")]
    shard: Option<Shard>,
    /// The rule
    #[arg(long, default_value = "B3/S23", conflicts_with = "merge")]
    rule: World,
    /// Print the soup with this number instead; it needs --seed
    #[arg(long, value_name = "K")]
    soup: Option<u64>,
    /// Add up census files instead
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
}

fn surveyor(rule: Rule, seed: u64, context: &Context) -> Result<Surveyor, Failure> {
    let surveyor = Surveyor::within(rule, seed, context.budget.clone());
    surveyor.map_err(|error| Failure::Usage(format!("{rule}: {error}")))
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    if (args.shard.is_some() || args.soup.is_some()) && context.given_seed.is_none() {
        return Err(Failure::Usage(
            "`--shard` and `--soup` need `--seed`, so that every run means the same soups".into(),
        ));
    }
    let World { rule, topology } = args.rule;
    if topology != Topology::PLANE {
        return Err(Failure::Usage(format!("a census runs on the plane; leave out `:{topology}`")));
    }
    if let Some(number) = args.soup {
        let format = files::output_format(context)?.unwrap_or(Format::Rle);
        return files::write(
            &surveyor(rule, context.seed(), context)?.soup(number),
            format,
            context,
        );
    }
    let Some(planned) = &args.soups else {
        let merger = merge(&args.merge, &context.budget)?;
        for gap in merger.gaps() {
            report::note(&gap);
            context.raise(Status::Stopped);
        }
        return write(&merger.finish(), context);
    };
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let file = planned.to_u64().and_then(|planned| CensusFile::new(rule, 0, planned, shard));
    let mut file = file.ok_or(Failure::Usage("`--soups` may be at most 1e13".into()))?;
    file.seed = context.seed();
    let (surveyor, soups) = (surveyor(rule, file.seed, context)?, file.soups());
    progress::start("soups", Some(soups.end - soups.start));
    let ended =
        surveyor.survey_on_threads(soups, context.threads, &mut file.census, progress::advance);
    watchdog::allow_for_saving();
    write(&file, context)?;
    Ok(ended?)
}

fn merge(paths: &[PathBuf], budget: &Budget) -> Result<Merger, Failure> {
    let refuse = |error: MergeError| Failure::Usage(error.to_string());
    let mut merger = None::<Merger>;
    for path in paths {
        let (name, text) = Input::open(path, budget)?.into_text()?;
        let file = text.parse().map_err(|error| Failure::Usage(format!("{name} {error}")))?;
        match &mut merger {
            Some(merger) => merger.add(&name, &file).map_err(refuse)?,
            None => merger = Some(Merger::new(&name, file).map_err(refuse)?),
        }
    }
    merger.ok_or(Failure::Usage("there is nothing to merge".into()))
}

fn write(file: &CensusFile, context: &mut Context) -> Result<(), Failure> {
    progress::clear();
    if context.json || context.output_path.is_some() {
        return Ok(writeln!(context.out, "{file}")?);
    }
    let Census { soups, unsettled, unsettled_soups, objects, .. } = &file.census;
    let total: u128 = objects.values().map(|object| u128::from(object.count)).sum();
    let each = total as f64 / (soups - unsettled).max(1) as f64;
    writeln!(
        context.out,
        "{soups} soups of {}, seed {}: {total} objects, {each:.2} a soup; {unsettled} did not settle",
        file.rule, file.seed
    )?;
    let objects = file.census.commonest_first();
    let counts = Vec::from_iter(objects.iter().map(|&(code, seen)| (code, seen.count)));
    for (line, (_, seen)) in identify::table(&counts, file.rule).iter().zip(objects) {
        match seen.count <= CensusFile::RARE {
            true => writeln!(context.out, "{line}, in soup {}", seen.first_soup)?,
            false => writeln!(context.out, "{line}")?,
        }
    }
    if let Some(first) = unsettled_soups.first() {
        const NAMED: usize = 20;
        let numbers = Vec::from_iter(unsettled_soups.iter().take(NAMED).map(u64::to_string));
        let more =
            if *unsettled > numbers.len() as u64 { " and more, which `--json` lists" } else { "" };
        let rule =
            if file.rule == Rule::LIFE { String::new() } else { format!("--rule {} ", file.rule) };
        context.out.flush()?;
        report::note(&format!(
            "soups that did not settle: {}{more}; `{rule}--seed {} --soup {first}` prints one",
            numbers.join(", "),
            file.seed
        ));
    }
    Ok(())
}
