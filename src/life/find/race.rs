//! Finding one pattern.
//!
//! The search of leaders alone can prove that there is none, but it is slow to find one, since it has thrown away
//! most of the images. So it takes ever longer turns with some *hunches*: the same search under each symmetry,
//! which has a half to an eighth of the unknowns. A great many small objects are symmetric, and a wrong hunch is
//! soon refuted. Turns are counted in guesses, so the find is the same on any machine.

use super::goal::{Goal, Statement};
use super::{FindError, Finder};
use crate::Budget;
use crate::constraint::Solver;
use crate::life::{Pattern, Symmetry};

/// The most symmetric first, since those are the smallest searches.
const SYMMETRIES: [&str; 15] = [
    "D8_1", "D8_4", "D4_x1", "D4_x4", "C4_1", "C4_4", "D4_+1", "D4_+2", "D4_+4", "D2_x", "D2_+1",
    "D2_+2", "C2_1", "C2_2", "C2_4",
];
const FIRST_TURN: u64 = 4000;
/// Until its turns are this long, the hunches between them get more than the main search.
const EVEN_TURN: u64 = 500_000;
/// In larger searches, stating the hunches would take too much time and memory.
const MOST_CELLS: usize = 4000;

struct Runner {
    statement: Statement,
    solver: Solver,
}

impl Runner {
    fn new(statement: Statement) -> Result<Self, FindError> {
        Ok(Self { solver: statement.solver()?, statement })
    }
}

impl Finder {
    pub(super) fn race(&self, budget: &Budget) -> Result<Option<Pattern>, FindError> {
        let (mut main, mut meter) =
            (Runner::new(self.state_leaders(true, budget)?)?, budget.meter());
        let mut hunches = Vec::from_iter(self.hunches(&main.statement).map(|hunch| (hunch, None)));
        let mut guesses = FIRST_TURN;
        loop {
            if let Some(answer) = meter.lend(guesses, |meter| main.solver.resume(meter))? {
                return answer
                    .map(|solution| self.confirmed(&main.statement, &solution))
                    .transpose();
            }
            let share = guesses.max(guesses.saturating_mul(EVEN_TURN).isqrt())
                / hunches.len().max(4) as u64;
            for (hunch, runner) in std::mem::take(&mut hunches) {
                let begin = || Runner::new(self.clone().symmetry(hunch).state(budget)?);
                let mut runner = match runner.map_or_else(begin, Ok) {
                    Err(FindError::Unsuitable(_)) => continue,
                    runner => runner?,
                };
                match meter.lend(share, |meter| runner.solver.resume(meter))? {
                    Some(Some(solution)) => {
                        return self.confirmed(&runner.statement, &solution).map(Some);
                    }
                    Some(None) => {}
                    None => hunches.push((hunch, Some(runner))),
                }
            }
            guesses = guesses.saturating_mul(2);
        }
    }

    fn hunches(&self, statement: &Statement) -> impl Iterator<Item = Symmetry> {
        let cells: usize = statement.history.layers.iter().map(|layer| layer.0.len()).sum();
        let is_free = matches!(self.goal, Goal::Repeats { .. })
            && self.template.is_none()
            && self.symmetry.group.len() == 1
            && cells <= MOST_CELLS;
        SYMMETRIES.iter().filter(move |_| is_free).filter_map(|name| name.parse().ok())
    }
}
