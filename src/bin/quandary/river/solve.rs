//! `quandary river solve`.

use super::{PuzzleArg, draw, load};
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::progress;
use quandary::river::{Crossing, Position, Puzzle, River};
use quandary::search::{AllOptimal, Path, Reachable, Search, Strategy};
use serde_json::{Value, json};
use std::io::Write;

/// Show the best way across, crossing by crossing
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary river solve wolf-goat-cabbage --all
  quandary river solve mine.toml --strategy dfs
  quandary river solve family --moves | quandary river check family")]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// Show the solution that this strategy finds, which may not be optimal
    #[arg(long, value_name = "S", conflicts_with = "all")]
    strategy: Option<StrategyName>,
    /// The states that `--strategy beam` keeps at each step
    #[arg(long, value_name = "N", default_value_t = 100)]
    beam_width: usize,
    /// Show every optimal solution
    #[arg(long)]
    all: bool,
    /// With --all, show at most this many
    #[arg(long, value_name = "N", requires = "all")]
    limit: Option<usize>,
    /// Print only the crossings, as `river check` reads them
    #[arg(long)]
    moves: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StrategyName {
    Dfs,
    Bfs,
    #[value(alias = "iddfs")]
    IterativeDeepening,
    BestFirst,
    #[value(aliases = ["ucs", "dijkstra"])]
    UniformCost,
    #[value(aliases = ["astar", "a*"])]
    AStar,
    #[value(aliases = ["idastar", "ida*", "ida"])]
    IdaStar,
    Beam,
}

type Solution = Path<Position, Crossing>;

impl Args {
    fn strategy(&self) -> Option<Strategy> {
        Some(match self.strategy? {
            StrategyName::Dfs => Strategy::DepthFirst,
            StrategyName::Bfs => Strategy::BreadthFirst,
            StrategyName::IterativeDeepening => Strategy::IterativeDeepening,
            StrategyName::BestFirst => Strategy::BestFirst,
            StrategyName::UniformCost => Strategy::UniformCost,
            StrategyName::AStar => Strategy::AStar,
            StrategyName::IdaStar => Strategy::IdaStar,
            StrategyName::Beam => Strategy::Beam(self.beam_width),
        })
    }
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    let budget = &context.budget.clone();
    let puzzle = load(&args.puzzle.puzzle, budget)?;
    let river = puzzle.river_within(budget)?;
    progress::start_waiting("searching");
    let mut search = AllOptimal::new(&river);
    let Some(routes) = search.run(budget).into_result()? else {
        let states = search.stats().max_stored;
        context.raise(Status::NoSolution);
        let object = json!({
            "solvable": false,
            "cost": null,
            "optimal_solutions": "0",
            "states": states,
            "solutions": [],
        });
        let explored = if states == 1 {
            "1 state was explored: no first crossing is safe".into()
        } else {
            format!("all {states} states that can be reached were explored")
        };
        return context.print(object, format!("There is no solution; {explored}."));
    };
    let count = routes.count(budget)?;
    let chosen = args
        .strategy()
        .map(|strategy| Search::graph(&river, strategy).run(budget).into_result())
        .transpose()?
        .flatten();
    let cost = chosen.as_ref().map_or(routes.cost(), Path::cost);
    let most = if args.all { args.limit.unwrap_or(usize::MAX) } else { 1 };
    let solutions = chosen.into_iter().chain(routes.paths()).take(most);

    if context.json {
        let states = Reachable::new(&river).count(budget)?;
        let head = json!({
            "solvable": true,
            "cost": cost,
            "least_cost": routes.cost(),
            "optimal_solutions": count.to_string(),
            "states": states,
        });
        // There may be millions of solutions, so the object is written as they come.
        write!(context.out, "{},\"solutions\":[", head.to_string().trim_end_matches('}'))?;
        for (index, solution) in solutions.take_while(|_| budget.check().is_ok()).enumerate() {
            write!(
                context.out,
                "{}{}",
                if index == 0 { "" } else { "," },
                to_json(&puzzle, &river, &solution)
            )?;
        }
        writeln!(context.out, "]}}")?;
        return Ok(budget.check()?);
    }
    for (solution, number) in solutions.zip(1_u64..) {
        budget.check()?;
        if args.all {
            writeln!(
                context.out,
                "{}Solution {number} of {count}",
                if args.moves { "# " } else { "" }
            )?;
        }
        let text = if args.moves {
            draw::moves(&puzzle, &river, &solution)
        } else {
            draw::solution(&puzzle, &river, &solution, context.out.paint())
        };
        writeln!(context.out, "{text}")?;
        if !args.moves && !args.all {
            write!(context.out, "{}. ", draw::summary(solution.moves().len(), cost))?;
        }
    }
    let summary = match (args.all, cost == routes.cost()) {
        _ if args.moves => return Ok(()),
        (true, _) => format!("The least cost is {cost}."),
        (false, true) if count == 1 => "This is the only optimal solution.".into(),
        (false, true) => format!("This is one of {count} optimal solutions; `--all` lists them."),
        (false, false) => format!("This is not optimal: the least cost is {}.", routes.cost()),
    };
    Ok(writeln!(context.out, "{summary}")?)
}

fn to_json(puzzle: &Puzzle, river: &River, solution: &Solution) -> Value {
    let crossing = |&crossing: &Crossing| {
        let load: Vec<_> = river
            .load(crossing)
            .flat_map(|(name, count)| std::iter::repeat_n(name, count as usize))
            .collect();
        json!({
            "from": puzzle.places()[crossing.origin()],
            "to": puzzle.places()[crossing.destination()],
            "load": load,
        })
    };
    solution.moves().iter().map(crossing).collect()
}
