//! Searching for patterns: predecessors, still lifes, oscillators, spaceships and eaters.
//!
//! Each is a [`history`] of a few generations, with an unknown for each cell, in which every generation follows
//! from the last by the [`law`]. The [`goal`]s differ only in what ties its ends. The learning search of the
//! constraint core does the rest, helped by [`leaders`] and a [`race`], and what it finds is run on the reference engine.

mod cubes;
mod goal;
mod history;
mod law;
mod leaders;
mod race;
mod tally;
mod template;

pub use template::Template;

use super::study::apgcode;
use super::study::object::{Orbit, Point};
use super::{Engine, Pattern, Symmetry, Topology, Universe, World};
use crate::constraint::Solution;
use crate::{Budget, Stop};
use goal::{Goal, Statement};
use std::collections::HashSet;

/// The clauses of a tally grow with the square of its cells.
const MOST_TALLIED: usize = 2000;

/// Why a search has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FindError {
    /// Its settings do not go together, for this reason.
    #[error("{0}")]
    Unsuitable(String),
    /// It is past the limit of size.
    #[error(
        "the search is too large: the limit is 40,000 cells over all generations, and 2,000 in the densest"
    )]
    TooLarge,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// What was found did not run as it should on the reference engine. That would be a fault in this library.
    #[error("a find failed its check on the reference engine; please report this")]
    Unconfirmed,
}

/// A search for patterns, in any rule. Where it finds none, there is none.
///
/// ```
/// use quandary::life::Finder;
///
/// let glider = Finder::spaceship((4, 4), 4, (1, 1)).first()?.expect("there is one");
/// assert_eq!(glider.population(), 5);
/// assert_eq!(Finder::oscillator((4, 4), 3).first()?, None);
/// assert_eq!(Finder::still_life((3, 3)).all()?.count(), 4); // block, tub, boat and ship
/// # Ok::<(), quandary::life::FindError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Finder {
    goal: Goal,
    generations: u32,
    world: World,
    symmetry: Symmetry,
    template: Option<Template>,
    budget: Budget,
}

/// What to seek.
impl Finder {
    fn new(goal: Goal, generations: u32) -> Self {
        let (world, symmetry, template, budget) = Default::default();
        Self { goal, generations, world, symmetry, template, budget }
    }

    /// A pattern, within `margin` cells of a target's box, that is exactly the target so many generations later.
    /// It is sought in the target's world.
    pub fn predecessor(target: &Pattern, margin: u32, generations: u32) -> Self {
        let goal = Goal::Predecessor { target: Box::new(target.clone()), margin };
        Self::new(goal, generations).world(target.world())
    }

    /// A pattern that never changes, in a box of some width and height.
    pub fn still_life(size: (u32, u32)) -> Self {
        Self::oscillator(size, 1)
    }

    /// A pattern whose least period is `period`, and whose every phase fits the box.
    pub fn oscillator(size: (u32, u32), period: u32) -> Self {
        Self::spaceship(size, period, (0, 0))
    }

    /// A pattern that moves so far in `period` generations, and fits the box at each from the first to the last.
    pub fn spaceship(size: (u32, u32), period: u32, displacement: (i32, i32)) -> Self {
        // Any move longer than the largest box is as impossible as this one.
        let [dx, dy] = [displacement.0, displacement.1].map(|cells| cells.clamp(-1 << 20, 1 << 20));
        Self::new(Goal::Repeats { size, displacement: (dx, dy) }, period)
    }

    /// A still life that destroys what is on in generation 0 of a template, and is whole again within some
    /// generations, with nothing ever outside the template's box. Cells that are on in the last generation too
    /// belong to the still life. The find has both the eater and its food.
    pub fn eater(template: Template, generations: u32) -> Self {
        Self::new(Goal::Eater, generations).template(template)
    }

    /// Searches in this rule. Only a predecessor may have a bounded grid.
    pub fn world(self, world: World) -> Self {
        Self { world, ..self }
    }

    /// Requires a symmetry about the middle of the box. One of Catagolue's is turned if that suits the box or a
    /// spaceship's direction.
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry, ..self }
    }

    /// Fixes some cells. The template's top left corner is that of the box.
    pub fn template(self, template: Template) -> Self {
        Self { template: Some(template), ..self }
    }

    /// Limits each question. Its nodes are guesses.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }
}

/// The questions. Each gives a [`FindError`] if it cannot be answered.
impl Finder {
    /// One such pattern, or `None` if there is proved to be none.
    pub fn first(&self) -> Result<Option<Pattern>, FindError> {
        self.race(&self.budget.started())
    }

    /// Each such pattern once, whatever its position, orientation or phase. If the budget runs out, the last
    /// item says so.
    pub fn all(&self) -> Result<impl Iterator<Item = Result<Pattern, FindError>>, FindError> {
        let budget = self.budget.started();
        let statement = self.state_leaders(true, &budget)?;
        let (mut solver, mut meter) = (statement.solver()?, Some(budget.meter()));
        let (symmetries, mut seen) = (self.world.rule.symmetries(), HashSet::new());
        Ok(std::iter::from_fn(move || {
            loop {
                let solution = match solver.resume(meter.as_mut()?) {
                    Ok(solution) => solution?,
                    Err(stop) => return meter.take().map(|_| Err(stop.into())),
                };
                let layers = &statement.history.layers;
                let phases = match self.goal {
                    Goal::Repeats { .. } => &layers[1..],
                    _ => &layers[..1],
                };
                let phases = phases.iter().map(|layer| layer.live_cells(&solution)).collect();
                // A bounded grid has symmetries of its own, and there each solution counts.
                if self.world.topology != Topology::PLANE
                    || seen.insert(apgcode::encode(
                        &Orbit { phases, displacement: (0, 0) },
                        &symmetries,
                    ))
                {
                    return Some(self.confirmed(&statement, &solution));
                }
            }
        }))
    }

    /// How many there are, counting every position, orientation and phase.
    pub fn count(&self) -> Result<u64, FindError> {
        let budget = self.budget.started();
        Ok(self.state(&budget)?.solver()?.count(&budget)?)
    }

    /// One with the most live cells, or `None` if there is none at all.
    pub fn densest(&self) -> Result<Option<Pattern>, FindError> {
        self.ever_denser()?.last().transpose()
    }

    /// Patterns with ever more live cells. If the budget runs out, the last item says so; if not, the last is the
    /// densest.
    pub fn ever_denser(
        &self,
    ) -> Result<impl Iterator<Item = Result<Pattern, FindError>>, FindError> {
        let budget = self.budget.started();
        let mut statement = self.state_leaders(false, &budget)?;
        let first = statement.history.layers[0].0.iter();
        let cells =
            Vec::from_iter(first.filter_map(|(&place, cell)| Some((place, cell.unknown()?))));
        (cells.len() <= MOST_TALLIED).then_some(()).ok_or(FindError::TooLarge)?;
        let at_least = tally::tally(&mut statement.history.model, cells.clone());
        let (mut solver, mut meter) = (statement.solver()?, Some(budget.meter()));
        Ok(std::iter::from_fn(move || {
            let better = match solver.resume(meter.as_mut()?) {
                Ok(solution) => solution?,
                Err(stop) => return meter.take().map(|_| Err(stop.into())),
            };
            let more = at_least.get(cells.iter().filter(|cell| better[cell.1]).count());
            if more.is_none_or(|&more| solver.assume([more]).is_err()) {
                meter = None;
            }
            Some(self.confirmed(&statement, &better))
        }))
    }

    /// A solution's first generation, once the reference engine has shown that the others follow from it.
    fn confirmed(&self, statement: &Statement, solution: &Solution) -> Result<Pattern, FindError> {
        let Statement { history, origin } = statement;
        let on_grid = |(x, y): Point| (origin.0 + i128::from(x), origin.1 + i128::from(y));
        let mut generations = history.layers.iter().map(|layer| {
            let cells = layer.live_cells(solution).into_iter().map(on_grid);
            Pattern::from_cells(self.world, cells).map_err(|_| FindError::Unconfirmed)
        });
        let mut first = generations.next().ok_or(FindError::Unconfirmed)??;
        first.set_generation(self.first_generation().into());
        let mut universe = Universe::new(first.clone()).engine(Engine::Reference).threads(1);
        for expected in generations {
            universe.advance(&1.into(), &Budget::unlimited())?;
            universe
                .pattern()
                .has_same_cells(&expected?)
                .then_some(())
                .ok_or(FindError::Unconfirmed)?;
        }
        Ok(first)
    }
}
