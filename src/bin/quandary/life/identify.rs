//! `quandary life identify`.

use super::files::PatternArgs;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::progress;
use quandary::Natural;
use quandary::life::{Identity, Kind, Rule, common_name};
use serde_json::json;

/// Say what a pattern is, or what it becomes
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life identify r-pentomino
  quandary life identify xq4_6frc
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
    let found = pattern.identify(args.generations.to_u64().unwrap_or(u64::MAX), &context.budget);
    let identity = found.clone().unwrap_or_default();
    let kind = match identity.kind {
        Kind::Empty => "empty",
        Kind::StillLife => "still life",
        Kind::Oscillator => "oscillator",
        Kind::Spaceship => "spaceship",
        Kind::Settles => "settles",
        Kind::Growing => "growing",
        _ => "unknown",
    };
    let decimal = |number: Option<u64>| number.map(|number| number.to_string());
    let object = json!({
        "kind": kind,
        "period": identity.period,
        "displacement": identity.displacement,
        "speed": identity.speed(),
        "apgcode": identity.apgcode,
        "name": identity.name,
        "lifespan": decimal(identity.lifespan),
        "final_population": decimal(identity.final_population),
        "leaves": identity.leaves,
    });
    context.print(object, describe(kind, &identity, pattern.world().rule))?;
    if found?.kind == Kind::Unknown {
        crate::report::note(
            "it neither repeated, settled nor grew steadily within the limits: \
             `--generations`, which can be raised, and two million cells",
        );
        context.raise(Status::Stopped);
    }
    Ok(())
}

fn describe(kind: &str, identity: &Identity, rule: Rule) -> String {
    let fields = [
        ("name", identity.name.map(String::from)),
        (
            "period",
            identity
                .period
                .filter(|_| identity.kind != Kind::StillLife)
                .map(|period| period.to_string()),
        ),
        (
            "displacement",
            identity.speed().and(identity.displacement).map(|moved| format!("{moved:?}")),
        ),
        ("speed", identity.speed()),
        ("apgcode", identity.apgcode.clone()),
        ("lifespan", identity.lifespan.map(|lifespan| lifespan.to_string())),
        ("final population", identity.final_population.map(|population| population.to_string())),
        ("leaves", (!identity.leaves.is_empty()).then(String::new)),
    ];
    let mut lines = vec![kind.to_owned()];
    lines.extend(
        fields.into_iter().filter_map(|(label, value)| {
            Some(format!("{label}: {}", value?).trim_end().to_owned())
        }),
    );
    let mut leaves = Vec::from_iter(identity.leaves.iter().map(|(code, &count)| (&**code, count)));
    leaves.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    lines.extend(table(&leaves, rule));
    lines.join("\n")
}

/// A line for each object, with its count and its name. The commonest must come first.
pub fn table(objects: &[(&str, u64)], rule: Rule) -> Vec<String> {
    let width = objects.first().map_or(0, |first| first.1.to_string().len());
    let name = |code| {
        common_name(code)
            .filter(|_| rule == Rule::LIFE)
            .map_or(String::new(), |name| format!(" ({name})"))
    };
    objects
        .iter()
        .map(|&(code, count)| format!("  {count:>width$}  {code}{}", name(code)))
        .collect()
}
