//! `quandary life census`.

use super::census_file::{MOST_SOUPS, Record};
use super::census_merge;
use super::{files, identify};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::shard::Shard;
use crate::{pipeline, progress, report, watchdog};
use quandary::life::{Census, Format, Rule, Surveyor, Topology, World};
use quandary::{Natural, Stop};
use std::io::Write;
use std::ops::Range;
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
        let (record, gaps) = census_merge::merge(&args.merge, &context.budget)?;
        gaps.iter().for_each(|gap| report::note(gap));
        context.raise(if gaps.is_empty() { Status::Done } else { Status::Stopped });
        return write(&record, &surveyor(record.rule, record.seed, context)?, context);
    };
    let planned = planned
        .to_u64()
        .filter(|&soups| soups <= MOST_SOUPS)
        .ok_or(Failure::Usage("`--soups` may be at most 1e13".into()))?;
    let shard = args.shard.unwrap_or(Shard { number: 1, of: 1 });
    let mut record = Record {
        rule,
        seed: context.seed(),
        planned,
        shard: Some(shard),
        census: Census::default(),
    };
    let surveyor = surveyor(rule, record.seed, context)?;
    let ended = survey(&mut record.census, &surveyor, shard.range(planned), context);
    watchdog::allow_for_saving();
    write(&record, &surveyor, context)?;
    Ok(ended?)
}

#[derive(Default)]
struct Job {
    soups: Range<u64>,
    surveyor: Option<Surveyor>,
    census: Census,
    stop: Option<Stop>,
}

fn survey(
    census: &mut Census,
    surveyor: &Surveyor,
    mut soups: Range<u64>,
    context: &Context,
) -> Result<(), Stop> {
    progress::start("soups", Some(soups.end - soups.start));
    pipeline::in_order(
        context.threads,
        |job: &mut Job| pipeline::take_share(&mut soups, 250, &mut job.soups),
        |job| {
            let surveyor = job.surveyor.get_or_insert_with(|| surveyor.clone());
            job.stop = surveyor.survey(job.soups.clone(), &mut job.census).err();
        },
        |job| {
            progress::advance(job.census.soups);
            census.merge(&std::mem::take(&mut job.census));
            job.stop.map_or(Ok(()), Err)
        },
    )
}

fn write(record: &Record, surveyor: &Surveyor, context: &mut Context) -> Result<(), Failure> {
    progress::clear();
    if context.json || context.output_path.is_some() {
        return Ok(writeln!(context.out, "{}", record.to_json(surveyor)?)?);
    }
    let Census { soups, unsettled, unsettled_soups, objects, .. } = &record.census;
    let total: u128 = objects.values().map(|object| u128::from(object.count)).sum();
    let each = total as f64 / (soups - unsettled).max(1) as f64;
    writeln!(
        context.out,
        "{soups} soups of {}, seed {}: {total} objects, {each:.2} a soup; {unsettled} did not settle",
        record.rule, record.seed
    )?;
    for line in
        identify::table(objects.iter().map(|(code, object)| (code, object.count)), record.rule)
    {
        let rare = line
            .split_whitespace()
            .nth(1)
            .and_then(|code| objects.get(code))
            .filter(|object| object.count <= Record::RARE);
        writeln!(
            context.out,
            "{line}{}",
            rare.map_or(String::new(), |object| format!(", in soup {}", object.first_soup))
        )?;
    }
    if let Some(first) = unsettled_soups.first() {
        const NAMED: usize = 20;
        let numbers = Vec::from_iter(unsettled_soups.iter().take(NAMED).map(u64::to_string));
        let more =
            if *unsettled > numbers.len() as u64 { " and more, which `--json` lists" } else { "" };
        let rule = if record.rule == Rule::LIFE {
            String::new()
        } else {
            format!("--rule {} ", record.rule)
        };
        context.out.flush()?;
        report::note(&format!(
            "soups that did not settle: {}{more}; `{rule}--seed {} --soup {first}` prints one",
            numbers.join(", "),
            record.seed
        ));
    }
    Ok(())
}
