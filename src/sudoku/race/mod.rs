//! One puzzle under five strategies, a step at a time, for someone to watch.

mod pictures;
mod tree;

use super::learn::Learning;
use super::{Cell, Digit, Game, Grid, Preset, RowEvolution, RowGenes, Sudoku};
use crate::opaque::opaque;
use crate::search::{Outcome, Search, Strategy};
use crate::{Budget, Stop};
use tree::Tree;

/// A search of the tree gives up once it holds this many bytes.
const MEMORY: usize = 1 << 27;
/// With local search, the first generation would often hold a solution, and leave nothing to watch.
const BREED: Preset = Preset::Plain;
const MOST_GENERATIONS: u64 = 2000;

/// Depth-first, breadth-first, best-first, learning and genetic search of one puzzle, each as far as a first solution.
///
/// ```
/// use quandary::sudoku::{Race, Standing};
///
/// let mut race = Race::new(&"1... .... .... ...4".parse()?, 1);
/// while race.step() {}
/// assert!(race.runners().iter().all(|runner| runner.standing() == Standing::Solved));
/// # Ok::<(), quandary::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Race {
    runners: [Runner; 5],
}

/// One strategy in a [`Race`].
pub struct Runner {
    name: &'static str,
    idea: &'static str,
    puzzle: Grid,
    method: Method,
    standing: Standing,
}

opaque!([] Runner);

/// How a [`Runner`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standing {
    /// It is still searching.
    Running,
    /// It has found a solution.
    Solved,
    /// It has proved that there is none.
    NoSolution,
    /// It ran out of memory or of generations, or is chasing what another has proved not to exist.
    GaveUp,
}

enum Method {
    Walk(Box<(Sudoku, Search<Sudoku>)>, Tree),
    Learning(Box<Learning>, Tree),
    /// With the faults of the best member, and their mean, in each generation.
    Genetic(Box<(RowGenes, RowEvolution)>, Vec<[f64; 2]>),
    /// There are no genes for givens that clash.
    Barren,
}

impl Race {
    /// A race that has not begun. Only the genetic search uses the seed.
    pub fn new(puzzle: &Grid, seed: u64) -> Self {
        let runner = |name, idea, method| Runner {
            name,
            idea,
            puzzle: puzzle.clone(),
            method,
            standing: Standing::Running,
        };
        let walk = |strategy| {
            let search = Search::tree(Sudoku::new(puzzle), strategy);
            Method::Walk(Box::new((Sudoku::new(puzzle), search)), Tree::default())
        };
        let genetic = RowGenes::new(puzzle, BREED).and_then(|genes| {
            let evolution = genes.evolution(BREED.settings().seed(seed).threads(1)).ok()?;
            Some(Method::Genetic(Box::new((genes, evolution)), Vec::new()))
        });
        let runners = [
            runner(
                "Depth-first",
                "Follows one line of guesses to its end, and then backs up.",
                walk(Strategy::DepthFirst),
            ),
            runner(
                "Breadth-first",
                "Tries every line of one guess, then of two, and keeps them all.",
                walk(Strategy::BreadthFirst),
            ),
            runner(
                "Best-first",
                "Always goes on from the grid that has the fewest blanks.",
                walk(Strategy::BestFirst),
            ),
            runner(
                "Learning",
                "Turns each dead end into a new rule, and jumps back to its cause.",
                Method::Learning(Box::new(Learning::new(puzzle)), Tree::default()),
            ),
            runner(
                "Genetic",
                "Has no tree: it breeds full grids, and may never lose its last faults.",
                genetic.unwrap_or(Method::Barren),
            ),
        ];
        Self { runners }
    }

    /// Gives each runner one step, which is a node, a guess or a generation. Says whether any is still running.
    pub fn step(&mut self) -> bool {
        let is_hopeless = self.runners.iter().any(|it| it.standing == Standing::NoSolution);
        for runner in self.runners.iter_mut().filter(|it| it.standing == Standing::Running) {
            runner.standing = runner.method.step(is_hopeless);
        }
        self.runners.iter().any(|runner| runner.standing == Standing::Running)
    }

    /// The five.
    pub fn runners(&self) -> &[Runner] {
        &self.runners
    }
}

impl Method {
    fn step(&mut self, is_hopeless: bool) -> Standing {
        let one = Budget::unlimited().nodes(1);
        match self {
            Self::Walk(walk, tree) => {
                let outcome = walk.1.run(&one.memory(MEMORY));
                tree.visit(walk.1.focus().moves().iter().map(number));
                match outcome {
                    Outcome::Found(_) => Standing::Solved,
                    Outcome::Paused(Stop::Nodes) => Standing::Running,
                    Outcome::Exhausted => Standing::NoSolution,
                    _ => Standing::GaveUp,
                }
            }
            Self::Learning(learning, tree) => {
                let solver = &mut learning.solver;
                let (before, guesses) = (solver.glimpse(), solver.effort().guesses);
                let found = solver.advance(&mut one.meter());
                let latest = (solver.effort().guesses > guesses).then(|| solver.glimpse().latest);
                tree.visit(before.guesses.into_iter().chain(latest));
                match found {
                    Ok(true) => Standing::Solved,
                    Ok(false) => Standing::NoSolution,
                    Err(Stop::Nodes) => Standing::Running,
                    Err(_) => Standing::GaveUp,
                }
            }
            Self::Genetic(run, faults) if !is_hopeless => {
                let (genes, evolution) = &mut **run;
                evolution.step();
                let report = evolution.report();
                faults.push([report.best, report.mean].map(|it| genes.perfect_fitness() - it));
                match evolution.generation() < MOST_GENERATIONS {
                    _ if evolution.is_done() => Standing::Solved,
                    true => Standing::Running,
                    false => Standing::GaveUp,
                }
            }
            _ => Standing::GaveUp,
        }
    }
}

/// A number for each move.
fn number(&(cell, digit): &(Cell, Digit)) -> u32 {
    u32::from_be_bytes([0, cell.row() as u8, cell.column() as u8, digit.get()])
}

impl Runner {
    /// The strategy's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How it works, in a sentence.
    pub fn idea(&self) -> &'static str {
        self.idea
    }

    /// How it is doing.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Its work so far, by name. The first is its steps.
    pub fn counts(&self) -> [(&'static str, u64); 3] {
        let genetic = |counts: [u64; 3]| {
            [("generations", counts[0]), ("grids scored", counts[1]), ("fewest faults", counts[2])]
        };
        match &self.method {
            Method::Walk(walk, _) => {
                let stats = walk.1.stats();
                [
                    ("nodes", stats.visited),
                    ("deepest", stats.max_depth as u64),
                    ("most held", stats.max_stored as u64),
                ]
            }
            Method::Learning(learning, _) => {
                let effort = learning.solver.effort();
                [
                    ("guesses", effort.guesses),
                    ("dead ends", effort.conflicts),
                    ("restarts", effort.restarts),
                ]
            }
            Method::Genetic(run, _) => {
                let (genes, evolution) = &**run;
                let faults = genes.perfect_fitness() - evolution.best().fitness;
                genetic([evolution.generation(), evolution.evaluations(), faults as u64])
            }
            Method::Barren => genetic([0; 3]),
        }
    }

    /// The grid that it is looking at, and the cells there that it has guessed.
    pub fn position(&self) -> (Game, Vec<Cell>) {
        let (grid, guessed) = match &self.method {
            Method::Walk(walk, _) => {
                let path = walk.1.focus();
                (walk.0.grid(path.end()), path.moves().iter().map(|guess| guess.0).collect())
            }
            Method::Learning(learning, _) => learning.position(),
            Method::Genetic(run, _) => (run.0.grid(&run.1.best().genome), Vec::new()),
            Method::Barren => (self.puzzle.clone(), Vec::new()),
        };
        let mut game = Game::new((&self.puzzle).into());
        grid.shape().cells().for_each(|cell| game.enter(cell, grid.get(cell)));
        (game, guessed)
    }

    /// Its tree, with the way to the latest node in bold; or for the genetic search, its faults in each generation.
    /// It is an SVG for a web page, in the colour of the text round it. A tree stops growing at 5,000 nodes.
    pub fn picture(&self) -> String {
        match &self.method {
            Method::Walk(_, tree) | Method::Learning(_, tree) => pictures::tree(tree),
            Method::Genetic(_, faults) => pictures::course(faults),
            Method::Barren => pictures::course(&[]),
        }
    }
}
