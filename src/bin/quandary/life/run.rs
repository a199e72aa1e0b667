//! `quandary life run`.

use super::files::{self, PatternArgs};
use crate::context::Context;
use crate::drafts::Extent;
use crate::failure::Failure;
use crate::output::Output;
use crate::plot::Plot;
use crate::{progress, watchdog};
use quandary::life::{Engine, Pattern, Universe, equal_steps};
use quandary::plot::Chart;
use quandary::{Budget, Natural, Stop};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Advance a pattern, and print its generation and population
///
/// With `-o FILE` the pattern is also saved; `-o -` prints its RLE instead.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life run acorn -g 5206
  quandary life run gosper-glider-gun -g 2^100 --json
  quandary life run soup.rle -g 1e6 --rule HighLife --memory 500M -o later.mc")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    /// How many more generations: 1000, 1e9, 2^100
    #[arg(short, long, value_name = "N")]
    generations: Natural,
    /// The engine; all give the same cells
    #[arg(long, default_value = "auto")]
    engine: EngineName,
    /// Draw the population over time
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum EngineName {
    Auto,
    Reference,
    Dense,
    Hashlife,
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    let (format, plot) = (files::output_format(context)?, Plot::claim(args.plot.as_deref())?);
    let engine = match args.engine {
        EngineName::Auto => Engine::Auto,
        EngineName::Reference => Engine::Reference,
        EngineName::Dense => Engine::Dense,
        EngineName::Hashlife => Engine::HashLife,
    };
    let pattern = args.pattern.load(context)?;
    let target = target(&pattern, &args.generations)?;
    let mut universe = Universe::new(pattern).engine(engine).threads(context.threads);
    progress::start_waiting("generation");
    let (count, stride) = if args.plot.is_some() {
        equal_steps(&args.generations, 2000)
    } else {
        (1, args.generations.clone())
    };
    let point =
        |universe: &Universe| (universe.generation().to_f64(), universe.population().to_f64());
    let mut points = Vec::new();
    let ended = (1..=count).try_for_each(|sample| {
        points.extend(args.plot.is_some().then(|| point(&universe)));
        let next = if sample == count { target.clone() } else { universe.generation() + &stride };
        advance_to(&mut universe, &next, &context.budget)
    });
    progress::clear();
    if let Some(format) = format {
        watchdog::allow_for_saving();
        files::write(universe.pattern(), format, context)?;
    }
    if let Some(plot) = plot {
        points.push(point(&universe));
        let chart =
            Chart::new("Population", "Generation", "Live cells").with_zero().line("", points);
        plot.save(&[chart], Extent::of(&ended))
            .unwrap_or_else(|failure| context.complain(&failure));
    }
    if context.output_path.as_deref() != Some(Path::new("-")) {
        let line = if context.json {
            to_json(&mut universe).to_string()
        } else {
            format!("generation {}, population {}", universe.generation(), universe.population())
        };
        let mut out = Output::stdout();
        writeln!(out, "{line}").and_then(|()| out.flush())?;
    }
    Ok(ended?)
}

/// The generation that comes so many after a pattern's.
pub fn target(pattern: &Pattern, generations: &Natural) -> Result<Natural, Failure> {
    let too_late = || Failure::Usage("the run would pass the limit of generation 2^1024".into());
    pattern.generation_after(generations).ok_or_else(too_late)
}

/// Runs in slices of time if there is progress to show between them.
pub fn advance_to(universe: &mut Universe, target: &Natural, budget: &Budget) -> Result<(), Stop> {
    let mut slice = Duration::from_millis(250);
    loop {
        let (before, left) =
            (universe.generation().clone(), target.saturating_sub(universe.generation()));
        match universe.advance(
            &left,
            &if progress::is_shown() { budget.clone().time(slice) } else { budget.clone() },
        ) {
            Err(Stop::Time) => budget.check()?,
            ended => return ended,
        }
        // Longer slices give a slow HashLife step, or a long cycle on a torus, the time to finish.
        slice = slice.mul_f32(if *universe.generation() == before { 1.5 } else { 1.05 });
        progress::say(format!("{} of {target}", universe.generation()));
    }
}

fn to_json(universe: &mut Universe) -> Value {
    let (population, engine) = (universe.population(), universe.last_engine());
    let pattern = universe.pattern();
    let exact = |number: String| {
        number
            .parse::<i64>()
            .ok()
            .filter(|n| n.unsigned_abs() <= 1 << 53)
            .map_or(Value::from(number), Value::from)
    };
    json!({
        "generation": pattern.generation().to_string(),
        "population": population.to_string(),
        "bounds": pattern.bounds().map(|bounds| bounds.to_decimal().map(exact)),
        "rule": pattern.world().to_string(),
        "engine": engine.to_string(),
    })
}
