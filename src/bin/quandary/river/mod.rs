//! `quandary river`.

mod draw;
mod graph;
mod solve;

use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::progress;
use crate::report::printable;
use quandary::Budget;
use quandary::river::{self, Puzzle, RiverError};
use serde_json::json;
use std::path::{Path, PathBuf};

/// Solve and check river crossings of every kind
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  quandary river list
  quandary river solve wolf-goat-cabbage --all
  quandary river show family > mine.toml")]
pub enum Command {
    Solve(solve::Args),
    /// Find the least capacity that solves a puzzle, rower included
    #[command(after_help = "Examples:\n  quandary river smallest-boat missionaries-and-cannibals")]
    SmallestBoat(PuzzleArg),
    /// Replay a solution, and name the first rule that it breaks
    #[command(after_help = "\
Examples:
  quandary river check wolf-goat-cabbage my-moves.txt
  echo '2 cannibals -> right' | quandary river check missionaries-and-cannibals")]
    Check {
        /// A TOML file, or a built-in name
        puzzle: PathBuf,
        /// A load a line, with `-> place` where the boat has a choice
        #[arg(default_value = "-")]
        moves: PathBuf,
    },
    /// Write the states and crossings for Graphviz, with the optimal routes marked
    #[command(
        after_help = "Examples:\n  quandary river graph wolf-goat-cabbage | dot -Tsvg > states.svg"
    )]
    Graph(PuzzleArg),
    /// List the built-in puzzles
    #[command(after_help = "Examples:\n  quandary river list")]
    List,
    /// Print a built-in puzzle's TOML, to start your own from
    #[command(after_help = "Examples:\n  quandary river show bridge-and-torch -o mine.toml")]
    Show {
        /// A name from `river list`
        name: String,
    },
}

#[derive(clap::Args)]
#[group(skip)]
pub struct PuzzleArg {
    /// A TOML file, or a built-in name
    #[arg(default_value = "-")]
    puzzle: PathBuf,
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Self::Solve(args) => solve::run(&args, context),
            Self::SmallestBoat(args) => {
                smallest_boat(&load(&args.puzzle, &context.budget)?, context)
            }
            Self::Check { puzzle, moves } => {
                check(&load(&puzzle, &context.budget)?, &moves, context)
            }
            Self::Graph(args) => graph::run(&load(&args.puzzle, &context.budget)?, context),
            Self::List => river::built_in().try_for_each(|(name, _)| {
                let puzzle = load_built_in(name)?;
                let title = puzzle.title().unwrap_or("");
                context.print(json!({ "name": name, "title": title }), format!("{name:28}{title}"))
            }),
            Self::Show { name } => {
                let toml = built_in(&name)?;
                context.print(json!({ "name": name, "toml": toml }), toml.trim_end())
            }
        }
    }
}

fn built_in(name: &str) -> Result<&'static str, Failure> {
    crate::input::built_in(name, river::built_in(), "quandary river list")
}

fn load_built_in(name: &str) -> Result<Puzzle, Failure> {
    built_in(name)?.parse().map_err(|error| Failure::Parse(name.into(), error))
}

fn load(path: &Path, budget: &Budget) -> Result<Puzzle, Failure> {
    if let Some(name) = crate::input::bare_name(path) {
        return load_built_in(name);
    }
    let (name, text) = Input::open(path, budget)?.into_text()?;
    text.parse().map_err(|error| Failure::Parse(name, error))
}

fn smallest_boat(puzzle: &Puzzle, context: &mut Context) -> Result<(), Failure> {
    progress::start_waiting("searching");
    let capacity = puzzle.smallest_boat(&context.budget)?;
    if capacity.is_none() {
        context.raise(Status::NoSolution);
    }
    context.print(
        json!({ "capacity": capacity }),
        capacity.map_or("none".into(), |capacity| capacity.to_string()),
    )
}

fn check(puzzle: &Puzzle, moves: &Path, context: &mut Context) -> Result<(), Failure> {
    let (name, text) = Input::open(moves, &context.budget)?.into_text()?;
    let verdict = puzzle.check(&text).map_err(|error| Failure::Parse(name, error))?;
    let (crossings, cost) = (verdict.crossings, verdict.cost);
    let mut object = json!({
        "valid": verdict.breach.is_none(),
        "solved": verdict.solved,
        "cost": cost,
        "crossings": crossings,
    });
    let text = match &verdict.breach {
        Some((place, breach)) => {
            (object["line"], object["breach"]) = (place.line().into(), breach.as_str().into());
            format!(
                "Crossing {} (line {}: {}) is illegal: {breach}.",
                crossings + 1,
                place.line(),
                place.text().trim()
            )
        }
        None if verdict.solved => format!("Solved: {}.", draw::summary(crossings, cost)),
        None => {
            format!("Legal so far, but not everyone is across: {}.", draw::summary(crossings, cost))
        }
    };
    if !verdict.solved {
        context.raise(Status::NoSolution);
    }
    context.print(object, printable(&text))
}

impl From<RiverError> for Failure {
    fn from(error: RiverError) -> Self {
        match error {
            RiverError::Stopped(stop) => Self::Stopped(stop),
            _ => Self::Usage(error.to_string()),
        }
    }
}
