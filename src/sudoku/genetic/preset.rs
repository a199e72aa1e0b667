//! Three designs, from the textbook's to one that always solves.

use crate::evolve::{Replacement, Selection, Settings};

/// A design of genetic algorithm for Sudoku.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Preset {
    /// The textbook design, scored by valid units. It stalls, and is here to be studied.
    Classic,
    /// A pure genetic algorithm, scored by digits, whose swaps keep to what the givens allow.
    Plain,
    /// The same, with local search for every new member.
    #[default]
    Memetic,
}

const DROPPED: usize = 10;
const MUTATED: usize = 5;

impl Preset {
    /// Its settings, to be given a seed and a [target](super::RowGenes::perfect_fitness).
    pub fn settings(self) -> Settings {
        let settings = Settings::maximise();
        match self {
            Self::Classic => settings
                .population(5000)
                .selection(Selection::Roulette)
                .replacement(Replacement::SteadyState { dropped: DROPPED, mutated: MUTATED })
                .elites(5)
                .crossover_rate(1.0)
                .mutation_rate(0.0),
            Self::Plain => settings
                .population(300)
                .selection(Selection::Tournament(4))
                .crossover_rate(1.0)
                .mutation_rate(1.0)
                .restart_when_stale(25),
            Self::Memetic => settings
                .population(8)
                .selection(Selection::Tournament(2))
                .elites(0)
                .mutation_rate(1.0)
                .restart_when_stale(10),
        }
    }

    /// How many are dropped and mutated in a generation, if it does not replace everyone.
    pub(super) fn steady_state(self) -> Option<(usize, usize)> {
        (self == Self::Classic).then_some((DROPPED, MUTATED))
    }

    /// Whether digits are kept out of the cells from which a given bars them.
    pub(super) fn heeds_givens(self) -> bool {
        self != Self::Classic
    }
}
