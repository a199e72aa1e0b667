//! A pattern in motion: ask the [policy](super::policy) for an engine, run it for a while, and ask again.

use super::bounded::Bounded;
use super::hashlife::HashLife;
use super::kernel::Kernel;
use super::policy::{Choice, Policy};
use super::storage::{Dense, Storage};
use super::task::Task;
use super::tiles::Plane;
use super::{Engine, reference};
use crate::life::Pattern;
use crate::life::store::EMPTY;
use crate::opaque::opaque;
use crate::parallel::Workers;
use crate::{Budget, Natural, Stop, VectorLevel};
use num_traits::Zero;

/// Runs a [`Pattern`].
///
/// ```
/// use quandary::Budget;
/// use quandary::life::{Engine, Universe};
///
/// let mut universe = Universe::new("bo$2bo$3o!".parse()?).engine(Engine::HashLife).threads(1);
/// universe.advance(&4000.into(), &Budget::unlimited())?;
/// assert!(*universe.generation() == 4000 && universe.population() == 5);
/// assert_eq!(universe.last_engine(), Engine::HashLife);
/// // A glider moves one cell diagonally in four generations.
/// assert!(universe.pattern().get(1001, 1000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Universe {
    state: State,
    kernel: Kernel,
    workers: Workers,
}

opaque!([] Universe);

/// All that a run changes.
struct State {
    storage: Storage,
    policy: Policy,
    hashlife: HashLife,
    last_used: Engine,
}

impl Universe {
    /// HashLife recurses once for each doubling of the pattern's side.
    const MOST_BITS: u64 = 1024;

    /// A universe that chooses its own engine, and uses all cores where that is faster.
    pub fn new(pattern: Pattern) -> Self {
        Self {
            kernel: Kernel::new(pattern.world.rule),
            workers: Workers::default(),
            state: State {
                storage: Storage { pattern, dense: None, is_stale: false, copied: 0 },
                policy: Policy::default(),
                hashlife: HashLife::default(),
                last_used: Engine::Dense,
            },
        }
    }

    /// Uses this engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.state.storage.drop_dense(&self.kernel, &self.workers);
        self.state.policy.wanted = engine;
        if engine != Engine::Auto {
            self.state.last_used = engine;
        }
        self
    }

    /// Uses this many threads.
    pub fn threads(mut self, threads: usize) -> Self {
        self.state.storage.drop_dense(&self.kernel, &self.workers);
        Self { workers: Workers::new(threads), ..self }
    }

    /// Uses this vector level, or the highest below it that the processor has.
    pub fn vector_level(mut self, level: VectorLevel) -> Self {
        self.state.storage.drop_dense(&self.kernel, &self.workers);
        self.kernel.level = level.proof();
        self
    }

    /// The engine that ran last. It is never [`Engine::Auto`].
    pub fn last_engine(&self) -> Engine {
        self.state.last_used
    }

    /// The generation.
    pub fn generation(&self) -> &Natural {
        &self.state.storage.pattern.generation
    }

    /// The number of live cells. This is cheaper than asking the [`pattern`](Self::pattern).
    pub fn population(&self) -> Natural {
        self.state.storage.population()
    }

    /// The pattern as it is now.
    pub fn pattern(&mut self) -> &Pattern {
        self.state.storage.refresh(&self.kernel, &self.workers);
        &self.state.storage.pattern
    }

    /// The pattern as it is now, by value.
    pub fn into_pattern(mut self) -> Pattern {
        self.pattern();
        self.state.storage.pattern
    }

    /// Runs some more generations. The budget's memory is a cap that HashLife collects garbage to
    /// stay under, and its nodes are steps whose size depends on the engine.
    ///
    /// ```
    /// use quandary::life::Universe;
    /// use quandary::{Budget, Stop};
    ///
    /// let mut acorn = Universe::new("bo$3bo$2o2b3o!".parse()?);
    /// assert_eq!(acorn.advance(&5206.into(), &Budget::unlimited().nodes(1)), Err(Stop::Nodes));
    /// let left = quandary::Natural::from(5206).saturating_sub(acorn.generation());
    /// acorn.advance(&left, &Budget::unlimited())?;
    /// assert_eq!(acorn.population(), 633);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out, or the run would pass generation 2^1024, which counts as running out of
    /// memory. The universe is then whole, at some generation on the way, and can be advanced again.
    pub fn advance(&mut self, generations: &Natural, budget: &Budget) -> Result<(), Stop> {
        let pattern = &mut self.state.storage.pattern;
        let bits = (&pattern.generation.0 + &generations.0).bits().max(pattern.cells.level.into());
        if bits > Self::MOST_BITS + 1 {
            return Err(Stop::Memory);
        }
        let mut task = Task {
            kernel: &self.kernel,
            workers: &self.workers,
            meter: budget.meter(),
            generation: std::mem::take(&mut pattern.generation.0),
            left: generations.0.clone(),
        };
        let ended = self.state.run(&mut task);
        self.state.storage.pattern.generation.0 = task.generation;
        ended
    }
}

impl State {
    fn run(&mut self, task: &mut Task) -> Result<(), Stop> {
        self.storage.collect_garbage(task.meter.memory_limit());
        while !task.left.is_zero() {
            task.meter.spend(|| 0)?;
            self.retire_dense(task)?;
            if self.storage.dense.is_none() {
                self.run_from_tree(task)?;
            }
            self.run_dense(task)?;
        }
        Ok(())
    }

    /// Puts the cells back in their quadtree, if the dense engine that has them should not go on.
    fn retire_dense(&mut self, task: &Task) -> Result<(), Stop> {
        match &self.storage.dense {
            Some(Dense::Tiles(tiles)) if !self.policy.keeps_tiles(tiles.len(), task)? => {
                self.hashlife = HashLife::default();
            }
            Some(Dense::Bounded(bounded)) if bounded.has_expired() => {}
            _ => return Ok(()),
        }
        self.storage.drop_dense(task.kernel, task.workers);
        Ok(())
    }

    /// Makes a step on the quadtree, or hands the cells to a dense engine.
    fn run_from_tree(&mut self, task: &mut Task) -> Result<(), Stop> {
        let Storage { pattern, dense, .. } = &mut self.storage;
        if pattern.cells.root == EMPTY {
            task.count(task.left.clone());
            return Ok(());
        }
        match self.policy.choose(pattern, self.last_used, task)? {
            Choice::Reference => reference::run(pattern, task)?,
            Choice::Tiles => *dense = Some(Dense::Tiles(Plane::new(&pattern.cells))),
            Choice::Bounded(window) => {
                *dense = Some(Dense::Bounded(Box::new(Bounded::new(pattern, window, task))))
            }
            Choice::HashLife => {
                self.last_used = Engine::HashLife;
                self.hashlife.step(pattern, task)?;
            }
            Choice::Trial => {
                self.last_used = Engine::HashLife;
                let allowance = |exponent| self.policy.allowance(exponent);
                let left = self.hashlife.step_within(&mut pattern.cells, allowance, task)?;
                self.policy.stepped_hashlife(left);
            }
        }
        Ok(())
    }

    fn run_dense(&mut self, task: &mut Task) -> Result<(), Stop> {
        let Some(dense) = &mut self.storage.dense else { return Ok(()) };
        (self.storage.is_stale, self.last_used) = (true, Engine::Dense);
        match dense {
            Dense::Tiles(tiles) => self.policy.stepped_tiles(tiles.run(task), tiles.len()),
            Dense::Bounded(bounded) => bounded.run(task)?,
        }
        Ok(())
    }
}
