//! A rule as constraints: what ties a cell of one generation to the 3×3 square of the one before.
//!
//! Of the ways to set those ten cells, the rule forbids half. A *cube* sets some of them, and leaves the rest
//! open. If the rule forbids all of a cube, then "not that cube" is a clause, and the cube is *prime* if no
//! cell of it can be left open. With a clause for every prime cube, propagation finds all that the rule can say
//! of one square. That needs no code for any particular rule; Life has 190 such clauses.
//!
//! A rule that only counts its neighbours does not mind if some of them are *sorted*, live ones first. Sorting
//! makes new unknowns, which mean "at least one of these", "at least two" and so on. There are then far fewer
//! clauses, and what the search learns about a count holds for every way to make it up.

use super::cubes::{Cell, Cubes};
use crate::constraint::Model;
use crate::life::Rule;
use crate::life::study::object::{Point, lives};
use rustc_hash::FxHashMap;

pub(super) struct Law {
    rule: Rule,
    only_counts: bool,
    squares: Cubes,
    merges: Cubes,
    /// Neighbouring squares share what they sort.
    merged: FxHashMap<[Vec<Cell>; 2], Vec<Cell>>,
}

impl Law {
    pub fn new(rule: Rule) -> Self {
        // Swapping any two neighbours changes nothing if swapping each with the first does not.
        let swapped = |square: u16, at: u16| {
            if square & 1 == square >> at & 1 { square } else { square ^ (1 | 1 << at) }
        };
        let is_alike =
            |at| (0..512).all(|square| lives(square, &rule) == lives(swapped(square, at), &rule));
        let only_counts = [1, 2, 3, 5, 6, 7, 8].into_iter().all(is_alike);
        let (squares, merges, merged) = Default::default();
        Self { rule, only_counts, squares, merges, merged }
    }

    /// Requires that a cell follows from the square round its place, which is in reading order.
    pub fn require(&mut self, model: &mut Model, (x, y): Point, square: [Cell; 9], next: Cell) {
        let mut groups = Vec::from([0, 1, 2, 3, 5, 6, 7, 8].map(|at| vec![square[at]]));
        if self.only_counts {
            // Rows and columns go in pairs, so that a domino serves up to four squares, and a merger two.
            let (near, far) = if y % 2 == 0 { (6, 0) } else { (0, 6) };
            let (paired, single) = if x % 2 == 0 { (far, far + 2) } else { (far + 2, far) };
            let dominoes = [(3, near), (5, near + 2), (far + 1, paired)];
            let [west, east, across] =
                dominoes.map(|(a, b)| self.merge(model, vec![square[a]], vec![square[b]]));
            groups = vec![
                self.merge(model, west, east),
                across,
                vec![square[single]],
                vec![square[near + 1]],
            ];
        }
        groups.extend([vec![square[4]], vec![next]]);
        let is_allowed = |alive: u16| {
            let square = alive & 0b1111 | alive >> 4 & 0b1_0000 | (alive & 0b1111_0000) << 1;
            lives(square, &self.rule) == (alive >> 9 == 1)
        };
        self.squares.require(model, &groups, is_allowed);
    }

    /// Two sorted groups of cells as one.
    fn merge(&mut self, model: &mut Model, one: Vec<Cell>, other: Vec<Cell>) -> Vec<Cell> {
        let groups = if one <= other { [one, other] } else { [other, one] };
        if let Some(merged) = self.merged.get(&groups) {
            return merged.clone();
        }
        let mut merged = groups.concat();
        merged.sort_by_key(|cell| cell.rank());
        if groups.iter().all(|group| group.iter().any(|cell| cell.unknown().is_some())) {
            merged
                .iter_mut()
                .filter(|cell| cell.unknown().is_some())
                .for_each(|cell| *cell = Cell::Open(model.bool()));
            let cells = merged.len();
            let keeps_count = |alive: u16| 2 * (alive >> cells).count_ones() == alive.count_ones();
            for pair in merged.windows(2) {
                if let [Cell::Open(first), Cell::Open(second)] = *pair {
                    model.clause([first, !second]);
                }
            }
            self.merges.require(model, &[&groups[..], &[merged.clone()]].concat(), keeps_count);
        }
        self.merged.insert(groups, merged.clone());
        merged
    }
}
