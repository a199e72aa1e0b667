//! Taking parts of a puzzle away: to see which are spare, or which clash.

use super::{Answer, Workbench};
use crate::Stop;
use crate::sudoku::variant::{Clue, Square, Variant};
use crate::sudoku::{Cell, Digit};
use std::fmt;

/// A clash that takes more guesses than this to prove is passed over, while an easier one may be found.
const EASY: u64 = 2000;

/// Something that a setter has put into a puzzle, and could take out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A given. It is shown as `r3c7=5`.
    Given(Cell, Digit),
    /// A cell's pencilmarks.
    Marks(Cell),
    /// Any other clue.
    Clue(Clue),
}

/// The first thing that a setter needs to know about a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Diagnosis {
    /// There is no solution, because of these parts: see [`Workbench::clash`].
    Clash(Vec<Part>),
    /// There are these two solutions, and perhaps more.
    Multiple([Square; 2]),
    /// There is exactly one solution.
    #[non_exhaustive]
    Unique {
        /// That solution.
        solution: Square,
        /// The parts of which any one could go and leave it the only one.
        redundant: Vec<Part>,
    },
}

impl Part {
    /// The cells that it is about. An arrow's pill or a clone's other copy comes first.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Given(cell, _) | Self::Marks(cell) => vec![*cell],
            Self::Clue(clue) => {
                let head = clue.head().iter().filter(|cell| !clue.cells().contains(cell));
                head.chain(clue.cells()).copied().collect()
            }
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Given(cell, digit) => write!(f, "{cell}={digit}"),
            Self::Marks(cell) => write!(f, "marks {cell}"),
            Self::Clue(clue) => clue.fmt(f),
        }
    }
}

impl Variant {
    /// Its givens, its pencilmarks and its other clues.
    pub fn parts(&self) -> Vec<Part> {
        let givens = self.givens.filled().map(|(cell, digit)| Part::Given(cell, digit));
        let marks = self.givens.cells().filter(|&cell| self.is_pencilled(cell)).map(Part::Marks);
        givens.chain(marks).chain(self.clues.iter().cloned().map(Part::Clue)).collect()
    }

    /// Takes out a part, and says whether it was there.
    pub fn remove(&mut self, part: &Part) -> bool {
        match part {
            Part::Given(cell, digit) => {
                self.givens.get(*cell) == Some(*digit) && self.set(*cell, None)
            }
            Part::Marks(cell) => {
                self.givens.contains(*cell) && self.is_pencilled(*cell) && self.set(*cell, None)
            }
            Part::Clue(clue) => self
                .clues
                .iter()
                .position(|it| it == clue)
                .map(|it| self.clues.remove(it))
                .is_some(),
        }
    }

    /// The puzzle without a given, and with any other digit in its place. A puzzle with one solution needs the given
    /// if this has any, which is quicker to find out than whether there are two.
    pub(in crate::sudoku::variant) fn contradicting(&self, cell: Cell) -> Self {
        let (mut other, index) = (self.clone(), self.givens.index(cell));
        (other.givens.values[index], other.marks[index]) =
            (0, self.all_digits() & !self.allowed(cell));
        other
    }
}

impl Workbench {
    /// Diagnoses a puzzle.
    pub fn check(&self, puzzle: &Variant) -> Result<Diagnosis, Stop> {
        let bench = self.started();
        let solutions = bench.solutions(puzzle)?.take(2).collect::<Result<Vec<_>, _>>()?;
        let solution = match <[_; 2]>::try_from(solutions).map_err(|mut fewer| fewer.pop()) {
            Ok(two) => return Ok(Diagnosis::Multiple(two)),
            Err(None) => return Ok(Diagnosis::Clash(bench.narrow_clash(puzzle)?)),
            Err(Some(solution)) => solution,
        };
        let mut redundant = Vec::new();
        for part in puzzle.parts() {
            redundant.extend(bench.is_spare(puzzle, &part, &solution)?.then_some(part));
        }
        Ok(Diagnosis::Unique { solution, redundant })
    }

    /// The digits that a player has wrongly struck from a puzzle's pencilmarks: those that it needs if, without the
    /// marks, it has exactly one solution. If it then has none, a lone mark may have been taken for a given, and if
    /// just one given could be that, this is the digit that belongs there.
    pub fn erased(&self, puzzle: &Variant) -> Result<Vec<(Cell, Digit)>, Stop> {
        let (bench, mut unmarked) = (self.started(), puzzle.clone());
        unmarked.marks.fill(puzzle.all_digits());
        let mut solutions = Vec::new();
        match (unmarked != *puzzle).then(|| bench.solve(&unmarked)).transpose()? {
            Some(Answer::Unique(solution)) => solutions.push(solution),
            Some(Answer::None) => {
                for (cell, _) in puzzle.givens.filled() {
                    if let Answer::Unique(solution) = bench.solve(&puzzle.contradicting(cell))? {
                        solutions.push(solution);
                    }
                }
            }
            _ => {}
        }
        let [solution] = &solutions[..] else { return Ok(Vec::new()) };
        Ok(solution
            .filled()
            .filter(|&(cell, digit)| puzzle.allowed(cell) & digit.bit() == 0)
            .collect())
    }

    /// The puzzle with givens taken out, in reading order, until each is needed. It is `None` unless the puzzle has
    /// exactly one solution.
    pub fn minimise(&self, puzzle: &Variant) -> Result<Option<Variant>, Stop> {
        let (bench, mut fewer) = (self.started(), puzzle.clone());
        if bench.count(puzzle, 2)? != 1 {
            return Ok(None);
        }
        for (cell, _) in puzzle.givens.filled() {
            if bench.count(&fewer.contradicting(cell), 1)? == 0 {
                fewer.set(cell, None);
            }
        }
        Ok(Some(fewer))
    }

    /// Some parts that cannot all hold, though they could without any one of them. It is `None` if there is a
    /// solution, and empty if the regions alone have none. A dot or a letter that is not among them still exempts its
    /// edge from a negative rule that is.
    pub fn clash(&self, puzzle: &Variant) -> Result<Option<Vec<Part>>, Stop> {
        let bench = self.started();
        (bench.count(puzzle, 1)? == 0).then(|| bench.narrow_clash(puzzle)).transpose()
    }

    fn is_spare(&self, puzzle: &Variant, part: &Part, solution: &Square) -> Result<bool, Stop> {
        match part {
            Part::Given(cell, _) | Part::Marks(cell) => {
                Ok(self.count(&puzzle.contradicting(*cell), 1)? == 0)
            }
            Part::Clue(_) => {
                let mut fewer = puzzle.clone();
                fewer.remove(part);
                // Under a negative rule, a missing dot is a clue too.
                Ok(fewer.is_solution(solution.values())
                    && matches!(self.solve(&fewer)?, Answer::Unique(_)))
            }
        }
    }

    /// Leaves out runs of parts, long ones first, wherever the rest are easily shown to clash. That leads to a clash
    /// which a person can follow. Then each part that is left is tried with no such limit.
    fn narrow_clash(&self, puzzle: &Variant) -> Result<Vec<Part>, Stop> {
        let (mut parts, hasty) =
            (puzzle.parts(), self.clone().budget(self.budget.clone().nodes(EASY)));
        let lengths = std::iter::successors(Some(parts.len().div_ceil(2)), |&length| {
            (length > 1).then(|| length.div_ceil(2))
        });
        for (length, is_hasty) in lengths.map(|length| (length, true)).chain([(1, false)]) {
            let mut start = 0;
            while start < parts.len() {
                let rest =
                    [&parts[..start], parts.get(start + length..).unwrap_or_default()].concat();
                match if is_hasty { &hasty } else { self }.can_hold(puzzle, &rest) {
                    Ok(false) => parts = rest,
                    Ok(true) => start += length,
                    Err(Stop::Nodes) if is_hasty => start += length,
                    Err(stop) => return Err(stop),
                }
            }
        }
        Ok(parts)
    }

    fn can_hold(&self, puzzle: &Variant, parts: &[Part]) -> Result<bool, Stop> {
        let (mut fewer, mut clues) = (puzzle.clone(), Vec::new());
        puzzle.givens.cells().for_each(|cell| _ = fewer.set(cell, None));
        for part in parts {
            match part {
                Part::Given(cell, digit) => _ = fewer.set(*cell, Some(*digit)),
                Part::Marks(cell) => {
                    fewer.marks[puzzle.givens.index(*cell)] = puzzle.allowed(*cell)
                }
                Part::Clue(clue) => clues.push(clue),
            }
        }
        // Few givens that clash can take a plain search very long, so even a classic puzzle goes to the model.
        Ok(self.search(&fewer, &clues)?.next().transpose()?.is_some())
    }
}
