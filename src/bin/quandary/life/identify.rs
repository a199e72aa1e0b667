//! `quandary life identify`.

use super::files::PatternArgs;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::progress;
use quandary::Natural;
use quandary::life::{Anatomy, Kind, Rule, common_name};
use serde_json::json;

/// Say what a pattern is, or what it becomes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life identify r-pentomino
  quandary life identify xq4_6frc
  quandary life identify gosper-glider-gun
  quandary life identify soup.rle --generations 1e6")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    /// Watch it for at most this long, up to 1e7
    #[arg(short, long, value_name = "N", default_value = "100000", alias = "limit")]
    generations: Natural,
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    let pattern = args.pattern.load(context)?;
    progress::start_waiting("watching");
    let found = pattern.examine(args.generations.to_u64().unwrap_or(u64::MAX), &context.budget);
    let anatomy = found.clone().unwrap_or_default();
    let identity = &anatomy.identity;
    let decimal = |number: Option<u64>| number.map(|number| number.to_string());
    let object = json!({
        "kind": anatomy.kind(),
        "period": identity.period,
        "displacement": identity.displacement,
        "speed": identity.speed(),
        "apgcode": identity.apgcode,
        "name": identity.name,
        "lifespan": decimal(identity.lifespan),
        "final_population": decimal(identity.final_population),
        "leaves": identity.leaves,
        "heat": anatomy.heat,
        "volatility": anatomy.volatility,
        "parts": anatomy.parts,
        "emits": anatomy.emits,
        "emits_every": anatomy.emits_every,
        "travel": anatomy.travel,
    });
    context.print(object, describe(&anatomy, pattern.world().rule).join("\n"))?;
    if found?.identity.kind == Kind::Unknown {
        crate::report::note(
            "it neither repeated, settled nor grew steadily within the limits: \
             `--generations`, which can be raised, and two million cells",
        );
        context.raise(Status::Stopped);
    }
    Ok(())
}

pub fn describe(anatomy: &Anatomy, rule: Rule) -> Vec<String> {
    let mut lines = vec![anatomy.kind().to_owned()];
    lines.extend(anatomy.facts().iter().map(|(label, value)| format!("{label}: {value}")));
    for (label, objects) in anatomy.lists() {
        lines.push(label + ":");
        lines.extend(table(&objects, |code| common_name(code).filter(|_| rule == Rule::LIFE)));
    }
    lines
}

/// A line for each object, with its count and its name. The commonest must come first.
pub fn table(objects: &[(&str, u64)], name: impl Fn(&str) -> Option<&'static str>) -> Vec<String> {
    let width = objects.first().map_or(0, |first| first.1.to_string().len());
    let name = |code| name(code).map_or(String::new(), |name| format!(" ({name})"));
    objects
        .iter()
        .map(|&(code, count)| format!("  {count:>width$}  {code}{}", name(code)))
        .collect()
}
