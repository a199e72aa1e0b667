//! Thermometers and dots that a solution agrees with.

use super::Draft;
use crate::sudoku::Cell;
use crate::sudoku::variant::{Clue, Kind};

impl Draft {
    /// Lays long ones first, until there are as many as rows or no more fit. They never cross or share a cell.
    pub(super) fn lay_thermometers(&mut self) {
        let (size, mut taken) = (self.solution.size(), Vec::new());
        for length in (2..=(size * 2 / 3).clamp(3, 7)).rev() {
            for bulb in self.shuffled(self.solution.cells()) {
                let mut line = vec![bulb];
                let is_wanted = self.puzzle.clues.len() < if length > 2 { size } else { 2 };
                if is_wanted && !taken.contains(&bulb) && self.climb(&mut line, length, &taken) {
                    taken.extend(&line);
                    self.add(Clue::new(Kind::Thermometer, line));
                }
            }
        }
    }

    /// Extends a line to a length, through rising digits, and says whether it could.
    fn climb(&mut self, line: &mut Vec<Cell>, length: usize, taken: &[Cell]) -> bool {
        let Some(&last) = line.last().filter(|_| line.len() < length) else { return true };
        let higher = self
            .neighbours(last)
            .filter(|it| self.value(*it) > self.value(last) && !taken.contains(it));
        self.shuffled(Vec::from_iter(higher)).into_iter().any(|next| {
            line.push(next);
            self.climb(line, length, taken) || line.pop().is_none()
        })
    }

    /// Lays every dot that holds, and says that there are no more. A 1 and a 2 get either.
    pub(super) fn lay_dots(&mut self) {
        for a in self.solution.cells() {
            for b in Vec::from_iter(self.neighbours(a).filter(|&b| a < b)) {
                let (low, high) =
                    (self.value(a).min(self.value(b)), self.value(a).max(self.value(b)));
                match (high == low + 1, high == 2 * low) {
                    (true, is_double) if !is_double || self.random.below(2) == 0 => {
                        self.add(Clue::new(Kind::Difference, [a, b]));
                    }
                    (_, true) => self.add(Clue::new(Kind::Ratio, [a, b])),
                    _ => {}
                }
            }
        }
        self.declare(&[Kind::NonConsecutive, Kind::NegativeRatio]);
    }
}
