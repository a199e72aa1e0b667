//! A jigsaw's regions. Two cells with the same digit can swap regions and leave the solution one, so the boxes are
//! reshaped by a random walk of such swaps. Few keep every region in one piece, so the walk may break a few on its
//! way, and of the layouts that are whole, the last with fewest rectangles is kept.

use super::Draft;
use crate::sudoku::{Cell, GenerateError};

/// The steps of the walk for each cell, and the most pieces that may be loose at once.
const STEPS_FOR_A_CELL: usize = 1000;
const MOST_LOOSE: usize = 3;

impl Draft {
    /// Some solutions allow few swaps, so others are tried until at most two regions are rectangles.
    pub(super) fn reshape_regions(&mut self) -> Result<(), GenerateError> {
        let (size, usual) = (self.solution.size(), self.puzzle.regions.clone());
        loop {
            if self.walk() >= size - 2 {
                return Ok(());
            }
            self.puzzle.regions.clone_from(&usual);
            self.solution.values.fill(0);
            self.budget.check()?;
            self.fill()?;
        }
    }

    /// Returns the number of regions that are not rectangles.
    fn walk(&mut self) -> usize {
        let (size, cells) = (self.solution.size(), Vec::from_iter(self.solution.cells()));
        let (mut best, mut most_ragged, mut loose) = (self.puzzle.regions.clone(), 0, 0);
        for _ in 0..STEPS_FOR_A_CELL * cells.len() {
            let a = cells[self.random.below(cells.len())];
            let side = self.random.below(4);
            let Some(region) = self.neighbours(a).nth(side).map(|it| self.puzzle.region(it)) else {
                continue;
            };
            let is_twin = |&&b: &&Cell| {
                b != a && self.value(b) == self.value(a) && self.puzzle.region(b) == region
            };
            let Some(&b) = cells.iter().find(is_twin) else { continue };
            let (places, before) =
                ([a, b].map(|cell| self.solution.index(cell)), self.pieces([a, b]));
            self.puzzle.regions.swap(places[0], places[1]);
            let after = loose + self.pieces([a, b]) - before;
            if after > loose && (after > MOST_LOOSE || self.random.below(size * size) > 0) {
                self.puzzle.regions.swap(places[0], places[1]);
                continue;
            }
            loose = after;
            let ragged =
                (loose == 0).then(|| (0..size).filter(|&region| self.is_ragged(region)).count());
            if let Some(ragged) = ragged.filter(|&ragged| ragged >= most_ragged) {
                (best, most_ragged) = (self.puzzle.regions.clone(), ragged);
            }
        }
        self.puzzle.regions = best;
        most_ragged
    }

    fn is_ragged(&self, region: usize) -> bool {
        let cells = self.solution.cells().filter(|&cell| self.puzzle.region(cell) == Some(region));
        let (rows, columns) = cells
            .fold((0_u32, 0_u32), |it, cell| (it.0 | 1 << cell.row(), it.1 | 1 << cell.column()));
        (rows.count_ones() * columns.count_ones()) as usize > self.solution.size()
    }

    /// The number of pieces that the regions of two cells are in.
    fn pieces(&self, cells: [Cell; 2]) -> usize {
        let (size, regions) = (self.solution.size(), &self.puzzle.regions);
        let pieces_of = |cell: Cell| {
            let region = regions[self.solution.index(cell)];
            let mut left =
                Vec::from_iter((0..regions.len()).filter(|&index| regions[index] == region));
            let touch = |a: usize, b: usize| {
                (a / size).abs_diff(b / size) + (a % size).abs_diff(b % size) == 1
            };
            let mut pieces = 0;
            while let Some(first) = left.pop() {
                let mut edge = vec![first];
                while let Some(next) = edge.pop() {
                    edge.extend(left.extract_if(.., |&mut it| touch(it, next)));
                }
                pieces += 1;
            }
            pieces
        };
        cells.into_iter().map(pieces_of).sum()
    }
}
