//! `quandary sudoku solve --strategy`: the same answers, by walking the search tree.

use super::batch::Task;
use super::learn::{self, Learn};
use super::style::Style;
use crate::context::Context;
use crate::failure::Failure;
use crate::page::Page;
use crate::report;
use quandary::constraint::Method;
use quandary::search::{Outcome, Search, Space, Stats, Strategy};
use quandary::sudoku::variant::{Variant, Workbench};
use quandary::sudoku::{Answer, Grid, Solver, Sudoku};
use quandary::{Budget, Stop};
use serde_json::{Value, json};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Walk the plain search tree in this order, or use the learning search, instead of the fastest engine
    #[arg(long)]
    strategy: Option<StrategyName>,
    /// Report the size of each search on standard error [implies: --strategy dfs]
    #[arg(long)]
    stats: bool,
    /// Show each node of the walk on standard error [implies: --strategy dfs]
    #[arg(long)]
    trace: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StrategyName {
    Dfs,
    Bfs,
    BestFirst,
    Learn,
}

impl Args {
    /// The task, if a strategy was asked for.
    pub fn into_task(self, style: Style, context: &mut Context) -> Result<Option<Chosen>, Failure> {
        let mut budget = context.budget.clone();
        let strategy = match self.strategy {
            None if !self.stats && !self.trace => return Ok(None),
            None | Some(StrategyName::Dfs) => Strategy::DepthFirst,
            Some(StrategyName::Bfs) => Strategy::BreadthFirst,
            Some(StrategyName::BestFirst) => Strategy::BestFirst,
            Some(StrategyName::Learn) if self.trace => {
                let message = "`--trace` shows the walk of a tree, and `--strategy learn` walks none; try `--stats`";
                return Err(Failure::Usage(message.into()));
            }
            Some(StrategyName::Learn) => {
                let bench = Workbench::new().method(Method::Learning).budget(budget.clone());
                let solver = Solver::new().budget(budget);
                return Ok(Some(Chosen::Learn(Learn { solver, bench, style, stats: self.stats })));
            }
        };
        if self.trace {
            // A trace is written as it happens, a node at a time.
            context.threads = 1;
            budget = budget.nodes(1);
        }
        Ok(Some(Chosen::Walk(Walk { strategy, budget, style, args: self })))
    }
}

pub enum Chosen {
    Walk(Walk),
    Learn(Learn),
}

pub struct Walk {
    strategy: Strategy,
    budget: Budget,
    style: Style,
    args: Args,
}

impl Walk {
    fn solve(&self, puzzle: &Grid) -> Result<(Answer, Stats), Stop> {
        let sudoku = Sudoku::new(puzzle);
        let mut search = Search::tree(&sudoku, self.strategy);
        let mut answer = Answer::None;
        loop {
            let visited = search.stats().visited;
            let outcome = search.run(&self.budget);
            if self.args.trace && search.stats().visited > visited {
                trace(puzzle, &sudoku, &search);
            }
            match outcome {
                Outcome::Found(_) if answer != Answer::None => {
                    return Ok((Answer::Multiple, search.stats()));
                }
                Outcome::Found(path) => answer = Answer::Unique(sudoku.grid(path.end())),
                Outcome::Paused(Stop::Nodes) => continue,
                Outcome::Paused(stop) => return Err(stop),
                Outcome::Exhausted | Outcome::Incomplete => return Ok((answer, search.stats())),
            }
            if self.style.first {
                return Ok((answer, search.stats()));
            }
        }
    }
}

/// Shows the guesses that lead to the node just visited, and what they leave.
fn trace(puzzle: &Grid, sudoku: &Sudoku, search: &Search<&Sudoku>) {
    let path = search.focus();
    let guesses = path
        .moves()
        .iter()
        .map(|&(cell, digit)| format!(" {cell}={}", puzzle.alphabet().symbol(digit)));
    let mut moves = Vec::new();
    sudoku.moves(path.end(), &mut moves);
    let legal = moves.iter().filter(|step| sudoku.apply(path.end(), step).is_some()).count();
    let result = match (sudoku.estimate(path.end()), moves.first()) {
        (0, _) => "solved".into(),
        (_, None) => "the givens contradict each other".into(),
        (unfilled, Some((cell, _))) if legal == 0 => {
            format!("{unfilled} unfilled, dead end: nothing fits {cell}")
        }
        (unfilled, _) => format!("{unfilled} unfilled"),
    };
    report::plain(&format!(
        "{:>5}  start{}: {result}\n",
        search.stats().visited,
        guesses.collect::<String>()
    ));
}

impl Task for Walk {
    type Answer = (Answer, Stats);

    fn answer(&self, puzzles: &[Grid], answers: &mut Vec<Self::Answer>) -> Result<(), Stop> {
        puzzles.iter().try_for_each(|puzzle| self.solve(puzzle).map(|answer| answers.push(answer)))
    }

    fn print(&self, puzzle: &Grid, (answer, stats): &Self::Answer, page: &mut Page) {
        let Stats { visited, generated, max_depth, max_stored, .. } = stats;
        let object = json!({
            "visited": visited,
            "generated": generated,
            "max_depth": max_depth,
            "max_stored": max_stored,
        });
        self.style.print(puzzle, answer, Some(object), page);
        if self.args.stats && !self.style.json {
            page.aside += &format!(
                "nodes: {visited} visited, {generated} generated, {max_stored} held at once; \
                 depth: {max_depth}\n"
            );
        }
    }

    /// A variant has no plain tree, so `--stats` alone reports on its usual search.
    fn variant(&self, puzzle: &Variant, page: &mut Page) -> Result<(), Failure> {
        if self.args.strategy.is_some() || self.args.trace {
            let message = "this is a variant, and only a classic puzzle's tree can be walked; try `--strategy learn`";
            return Err(Failure::Usage(message.into()));
        }
        let effort = self.style.variant(
            puzzle,
            &Workbench::new().budget(self.budget.clone()),
            true,
            page,
        )?;
        if !self.style.json {
            learn::report(&effort, page);
        }
        Ok(())
    }

    fn invalid(&self) -> Value {
        Style::invalid()
    }
}
