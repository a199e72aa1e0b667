//! `quandary sudoku evolve`.

use super::history::History;
use super::recipe;
use crate::claims::{self, Writes};
use crate::context::Context;
use crate::drafts::Extent;
use crate::failure::{Failure, Status};
use crate::output::Output;
use crate::page::Page;
use crate::sudoku::batch::{self, Task};
use crate::sudoku::draw;
use crate::sudoku::puzzles::{self, Puzzles};
use crate::{input, progress, watchdog};
use quandary::evolve::{Checkpoint, CheckpointError, Settings};
use quandary::sudoku::{Grid, Recipe, RowEvolution, RowGenes};
use quandary::{Budget, Stop};
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Solve puzzles with a genetic algorithm
///
/// Prints a line for each puzzle: its solution or, if the run ends first, its best grid.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary sudoku evolve puzzles.txt
  quandary sudoku evolve puzzle.sdk --preset classic --seed 1 --log run.csv --plot run.svg
  quandary sudoku evolve puzzle.sdk --preset classic --generations 1000 --checkpoint run.ckpt
  quandary sudoku evolve puzzle.sdk --resume run.ckpt --generations 2000")]
pub struct Args {
    #[command(flatten)]
    puzzles: puzzles::Args,
    /// Stop at this generation, counted from the very start [memetic: 5000, others: 100000]
    #[arg(short, long, value_name = "N")]
    generations: Option<u64>,
    /// Write a row of CSV for each generation
    #[arg(long, value_name = "F.csv")]
    log: Option<PathBuf>,
    /// Draw the best, mean and worst fitness over time
    #[arg(long, value_name = "F.svg")]
    plot: Option<PathBuf>,
    /// Save the run when it ends, however it ends, and at least every minute until then
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Go on from a checkpoint, with its seed and settings
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    recipe: recipe::Args,
}

const CHECKPOINT: &str = "--checkpoint";

pub fn run(mut args: Args, context: &mut Context) -> Result<(), Failure> {
    let history = History::claim(args.log.as_deref(), args.plot.as_deref())?;
    if let Some(path) = &args.checkpoint {
        const BINARY: Writes =
            Writes { extensions: &[], advice: "a checkpoint has a format of its own" };
        Output::claim(CHECKPOINT, path, BINARY)?;
    }
    args.resume.iter().try_for_each(|path| claims::read(path, CHECKPOINT))?;
    let mut puzzles = Puzzles::new(std::mem::take(&mut args.puzzles), &context.budget);
    let is_watched =
        [&args.log, &args.plot, &args.checkpoint, &args.resume].iter().any(|path| path.is_some());
    if is_watched || !puzzles.is_interactive() && puzzles.is_single() && puzzles.starts_well() {
        return watch(
            &puzzles.only("a run with a log, a plot or a checkpoint")?,
            args,
            history,
            context,
        );
    }
    let recipe = args.recipe.recipe();
    let settings = recipe.settings()?.seed(context.seed()).threads(1);
    let generations = args.generations.unwrap_or(recipe.generations());
    let task = Evolve {
        recipe,
        settings,
        generations,
        budget: context.budget.clone(),
        json: context.json,
    };
    batch::run(&task, puzzles, context)
}

struct Ending {
    grid: Grid,
    is_solved: bool,
    valid_units: usize,
    generations: u64,
    evaluations: u64,
}

impl Ending {
    fn of(run: &RowEvolution, genes: &RowGenes) -> Self {
        let best = &run.best().genome;
        Self {
            grid: genes.grid(best),
            is_solved: run.is_done(),
            valid_units: genes.valid_units(best),
            generations: run.generation(),
            evaluations: run.evaluations(),
        }
    }
}

fn nothing() -> Value {
    json!({ "solved": false, "grid": null, "valid_units": null, "generations": 0, "evaluations": 0 })
}

/// `None` is for a puzzle whose givens clash.
fn print(ending: Option<&Ending>, json: bool, page: &mut Page) {
    let Some(Ending { grid, is_solved, valid_units, generations, evaluations }) = ending else {
        page.status = page.status.max(Status::NoSolution);
        page.aside += "two givens clash; `quandary sudoku check` shows them\n";
        return if json { page.line(nothing()) } else { page.line("none") };
    };
    if !is_solved {
        page.status = Status::Stopped;
        page.aside += &format!(
            "unsolved at generation {generations}: the best grid has {valid_units} valid units of {}\n",
            3 * grid.shape().size()
        );
    }
    match json {
        true => page.line(json!({
            "solved": is_solved,
            "grid": draw::line(grid),
            "valid_units": valid_units,
            "generations": generations,
            "evaluations": evaluations,
        })),
        false => page.line(draw::line(grid)),
    }
}

/// Many puzzles, a thread for each.
struct Evolve {
    recipe: Recipe,
    settings: Settings,
    generations: u64,
    budget: Budget,
    json: bool,
}

impl Task for Evolve {
    type Answer = Option<Ending>;

    fn answer(&self, puzzles: &[Grid], endings: &mut Vec<Option<Ending>>) -> Result<(), Stop> {
        puzzles.iter().try_for_each(|puzzle| {
            self.budget.check()?;
            let mut ended = Ok(());
            endings.push(self.recipe.genes(puzzle).and_then(|genes| {
                let mut run = genes.evolution(self.settings.clone()).ok()?;
                ended = run.run_for(self.generations, &self.budget);
                Some(Ending::of(&run, &genes))
            }));
            ended
        })
    }

    fn print(&self, _: &Grid, ending: &Option<Ending>, page: &mut Page) {
        print(ending.as_ref(), self.json, page);
    }

    fn invalid(&self) -> Value {
        nothing()
    }
}

/// One puzzle on all threads, with an eye on every generation.
fn watch(
    puzzle: &Grid,
    args: Args,
    mut history: History,
    context: &mut Context,
) -> Result<(), Failure> {
    const BETWEEN_SAVES: Duration = Duration::from_secs(60);
    const FIRST_SAVE: Duration = Duration::from_secs(1);
    const BETWEEN_NEWS: Duration = Duration::from_millis(100);
    let refused = |error: CheckpointError| {
        Failure::Usage(format!(
            "cannot resume from {}: {error}",
            args.resume.clone().unwrap_or_default().display()
        ))
    };
    let checkpoint = args
        .resume
        .as_deref()
        .map(|path| Checkpoint::from_bytes(input::bytes(path)?).map_err(refused))
        .transpose()?;
    let given = args.recipe.recipe();
    let (recipe, seed) = match &checkpoint {
        Some(checkpoint) => {
            let (recipe, seed) = given.resuming(checkpoint, puzzle).map_err(refused)?;
            (recipe, context.given_seed.unwrap_or(seed))
        }
        None => given.settings().map(|_| (given, context.seed()))?,
    };
    let mut page = Page::default();
    let Some(genes) = recipe.genes(puzzle) else {
        print(None, context.json, &mut page);
        return page.deliver(context);
    };
    let settings = recipe.settings()?.seed(seed).threads(context.threads);
    let mut run = match &checkpoint {
        Some(checkpoint) => genes.resume(settings, checkpoint).map_err(refused)?,
        None => genes.evolution(settings)?,
    };
    let label = recipe.label(puzzle, seed);
    let save = |run: &RowEvolution, history: &mut History| {
        let Some(path) = &args.checkpoint else { return Ok(()) };
        history.publish().and_then(|()| store(&run.checkpoint(&label), path))
    };
    if args.checkpoint.is_some() {
        watchdog::allow_for_saving();
    }
    history.begin(args.log.as_deref(), run.generation())?;
    let (last, began) = (args.generations.unwrap_or(recipe.generations()), Instant::now());
    let (mut saved, mut told) = (began, began);
    progress::start_waiting("generation");
    let ended = loop {
        history.record(&run, &genes)?;
        let allowed = context.budget.check();
        if run.is_done() || run.generation() >= last || allowed.is_err() {
            break if run.is_done() { Ok(()) } else { allowed };
        } else if progress::is_shown() && told.elapsed() > BETWEEN_NEWS {
            let (report, units) = (run.report(), genes.valid_units(&run.best().genome));
            progress::say(format!(
                "{}: {units} valid units; best {}, mean {:.1}, diversity {:.2}",
                run.generation(),
                report.best,
                report.mean,
                report.diversity
            ));
            told = Instant::now();
        } else if saved.elapsed() > BETWEEN_SAVES.min(saved - began + FIRST_SAVE) {
            save(&run, &mut history)?;
            saved = Instant::now();
        }
        run.step();
    };
    print(Some(&Ending::of(&run, &genes)), context.json, &mut page);
    let kept = save(&run, &mut history).and(history.finish(recipe.preset(), Extent::of(&ended)));
    page.deliver(context)?;
    kept.and(ended.map_err(Failure::Stopped))
}

fn store(checkpoint: &Checkpoint, path: &Path) -> Result<(), Failure> {
    let mut file = Output::open(path, false)?;
    file.write_all(checkpoint.as_bytes())?;
    Ok(file.close(Extent::Whole)?)
}
