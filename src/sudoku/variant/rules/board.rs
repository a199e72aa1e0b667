//! A grid as a model.

use super::{grid, state};
use crate::bits::ones;
use crate::constraint::{Lit, Model, Var};
use crate::sudoku::Cell;
use crate::sudoku::variant::Variant;

pub fn knob(name: &str, default: i64) -> i64 {
    thread_local!(static K: std::cell::RefCell<Vec<(String, Option<i64>)>> = Default::default());
    K.with_borrow_mut(|k| {
        if let Some(it) = k.iter().find(|it| it.0 == name) { return it.1.unwrap_or(default); }
        let v = std::env::var(name).ok().and_then(|it| it.parse().ok());
        k.push((name.into(), v));
        v.unwrap_or(default)
    })
}

/// Board.
pub struct Board<'a> {
    pub(super) puzzle: &'a Variant,
    pub(in crate::sudoku::variant) model: Model,
    pub(in crate::sudoku::variant) digits: Vec<Var>,
    pub(super) options: Vec<u32>,
    differs: Vec<bool>,
    pub(super) houses: Vec<Vec<Cell>>,
    pub(super) totals: Vec<(Vec<Cell>, i64, Option<Lit>)>,
    pub(super) switch: Option<Lit>,
    pub(super) cache: std::collections::HashMap<Vec<Cell>, Var>,
}

impl<'a> Board<'a> {
    pub(in crate::sudoku::variant) fn of(puzzle: &'a Variant) -> Self {
        let (size, grid) = (puzzle.size(), &puzzle.givens);
        let mut groups = [grid::rows(puzzle), grid::columns(puzzle), grid::regions(puzzle)].concat();
        groups.extend(puzzle.clues.iter().flat_map(|clue| grid::groups(clue, puzzle)));
        let area = size * size;
        let mut differs = vec![false; area * area];
        groups.retain(|group| {
            let mut is_news = group.len() == size;
            for &a in group { for &b in group.iter().filter(|&&b| b != a) {
                is_news |= !std::mem::replace(&mut differs[grid.index(a) * area + grid.index(b)], true);
            } }
            is_news
        });
        let mut options = Vec::from_iter(grid.cells().map(|cell| puzzle.allowed(cell)));
        for (cell, digit) in grid.filled() {
            let row = &differs[grid.index(cell) * area..][..area];
            options.iter_mut().zip(row).filter(|it| *it.1).for_each(|it| *it.0 &= !digit.bit());
        }
        let mut model = Model::new();
        let digits = Vec::from_iter(options.iter().map(|&set| model.one_of(ones(set.into()).map(|it| it as i64 + 1))));
        let mut board = Self { puzzle, model, digits, options, differs, houses: Vec::new(), totals: Vec::new(), switch: None, cache: Default::default() };
        for group in groups {
            let digits = board.digits(&group);
            board.model.all_different(digits);
            if group.len() == size { board.houses.push(group); }
        }
        puzzle.clues.iter().for_each(|clue| state(clue, &mut board));
        board.derive_sums();
        board
    }

    /// S.
    pub fn size(&self) -> i64 { self.puzzle.size() as i64 }
    /// S.
    pub fn model(&mut self) -> &mut Model { &mut self.model }
    /// S.
    pub fn digit(&self, cell: Cell) -> Var { self.digits[self.puzzle.givens.index(cell)] }
    pub(super) fn digits(&self, cells: &[Cell]) -> Vec<Var> { cells.iter().map(|&it| self.digit(it)).collect() }
    pub(super) fn differ(&self, a: Cell, b: Cell) -> bool {
        self.differs[self.puzzle.givens.index(a) * self.digits.len() + self.puzzle.givens.index(b)]
    }
    /// S.
    pub fn allow(&mut self, cell: Cell, test: impl Fn(i64) -> bool) {
        for value in (1..=self.size()).filter(|&value| !test(value)) {
            self.model.clause([!self.digit(cell).is(value)]);
        }
    }
    /// S.
    pub fn relate(&mut self, a: Cell, b: Cell, test: impl Fn(i64, i64) -> bool + Send + Sync + 'static) {
        let differ = self.differ(a, b);
        self.model.predicate([self.digit(a), self.digit(b)], move |it| test(it[0], it[1]) && !(differ && it[0] == it[1]));
    }
    pub(super) fn rise(&mut self, a: Cell, b: Cell, by: i64) {
        let by = by.max(self.differ(a, b).into());
        if knob("RISE", 0) == 1 { return self.relate(a, b, move |x, y| x + by <= y); }
        self.model.at_most(self.digit(a) + by, self.digit(b));
    }
}
