//! A grid as a model, and the few ways of tying its cells together that the rules are written in.

use super::apart::Relation;
use super::{derived, state};
use crate::bits::{ones, subsets};
use crate::constraint::{Model, Sum, Var};
use crate::opaque::opaque;
use crate::sudoku::Cell;
use crate::sudoku::shape::DigitSet;
use crate::sudoku::variant::{Clue, Variant};

/// A sum of different digits is stated by its combinations if it has no more than this.
const MOST_COMBINATIONS: usize = 100;

/// A puzzle as a [`Model`], with a variable for each cell, on which a [rule](super::super::Workbench::rule) is stated.
pub struct Board<'a> {
    pub(super) puzzle: &'a Variant,
    model: Model,
    /// By cell: its variable, and that variable's values.
    digits: Vec<Var>,
    options: Vec<DigitSet>,
    /// For each two cells, whether they must differ.
    differ: Vec<bool>,
    /// The groups of cells that hold every digit.
    pub(super) houses: Vec<Vec<Cell>>,
    /// The groups of cells whose sums are known.
    pub(super) totals: Vec<(Vec<Cell>, i64)>,
    /// If this is there, relations of two cells are listed in it, and not stated.
    pub(super) relations: Option<Vec<Relation>>,
}

opaque!([] Board<'_>);

pub(super) fn values(set: DigitSet) -> impl Iterator<Item = i64> + Clone {
    ones(set.into()).map(|bit| bit as i64 + 1)
}

impl<'a> Board<'a> {
    /// The puzzle with these of its clues in force. The others still exempt their edges from negative rules.
    pub(in crate::sudoku::variant) fn new(puzzle: &'a Variant, clues: &[&Clue]) -> Self {
        let (givens, area) = (&puzzle.givens, puzzle.regions.len());
        let mut groups = puzzle.groups(clues.iter().copied());
        let mut differ = vec![false; area * area];
        groups.retain(|group| {
            let pairs = group
                .iter()
                .flat_map(|a| group.iter().filter(move |&b| b != a).map(move |b| (*a, *b)));
            let note = |&(a, b): &_| {
                !std::mem::replace(&mut differ[givens.index(a) * area + givens.index(b)], true)
            };
            pairs.filter(note).count() > 0 || group.len() == puzzle.size()
        });
        let mut options = Vec::from_iter(givens.cells().map(|cell| puzzle.allowed(cell)));
        for (cell, digit) in givens.filled() {
            let seen =
                options.iter_mut().zip(&differ[givens.index(cell) * area..]).filter(|it| *it.1);
            seen.for_each(|(options, _)| *options &= !digit.bit());
        }
        let mut model = Model::new();
        // A cell with no options gets one all the same, so that every variable's values are digits.
        if options.contains(&0) {
            model.clause([]);
            options.fill(puzzle.all_digits());
        }
        let digits = options.iter().map(|&set| model.one_of(values(set))).collect();
        let (houses, totals, relations) = Default::default();
        let mut board = Self { puzzle, model, digits, options, differ, houses, totals, relations };
        for group in groups {
            board.model.all_different(board.digits(&group));
            board.houses.extend((group.len() == puzzle.size()).then_some(group));
        }
        clues.iter().for_each(|clue| state(clue, &mut board));
        derived::state(&mut board);
        board
    }

    /// A board on which nothing is stated, though it knows which cells differ. It lists its relations.
    pub(super) fn blank(&self) -> Self {
        let (mut model, options) =
            (Model::new(), vec![self.puzzle.all_digits(); self.options.len()]);
        let digits = options.iter().map(|&set| model.one_of(values(set))).collect();
        let (puzzle, differ, (houses, totals)) =
            (self.puzzle, self.differ.clone(), Default::default());
        Self { puzzle, model, digits, options, differ, houses, totals, relations: Some(Vec::new()) }
    }

    /// The model, and each cell's variable.
    pub(in crate::sudoku::variant) fn finish(self) -> (Model, Vec<Var>) {
        (self.model, self.digits)
    }

    /// The greatest digit.
    pub fn size(&self) -> i64 {
        self.puzzle.size() as i64
    }

    /// The model, for constraints of any kind. A variable that is added to it must be settled by the digits, or
    /// else a grid would count as several solutions.
    pub fn model(&mut self) -> &mut Model {
        &mut self.model
    }

    /// The variable for a cell's digit.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn digit(&self, cell: Cell) -> Var {
        assert!(self.puzzle.givens.contains(cell), "{cell} is outside the grid");
        self.digits[self.puzzle.givens.index(cell)]
    }

    pub(super) fn digits(&self, cells: &[Cell]) -> Vec<Var> {
        cells.iter().map(|&cell| self.digit(cell)).collect()
    }

    /// The sum of some cells' digits.
    pub fn sum(&self, cells: &[Cell]) -> Sum {
        cells.iter().map(|&cell| self.digit(cell)).sum()
    }

    /// The digits of two cells pass a test.
    pub fn relate(
        &mut self,
        a: Cell,
        b: Cell,
        test: impl Fn(i64, i64) -> bool + Send + Sync + 'static,
    ) {
        let (digits, differ) = ([self.digit(a), self.digit(b)], self.differ(a, b));
        let (size, test) = (self.size(), move |x, y| test(x, y) && !(differ && x == y));
        let partners = |x| (1..=size).rev().fold(0, |set, y| set << 1 | DigitSet::from(test(x, y)));
        match &mut self.relations {
            Some(relations) => relations.push(([a, b], (1..=size).map(partners).collect())),
            None => _ = self.model.predicate(digits, move |it| test(it[0], it[1])),
        }
    }

    /// A cell's digit passes a test.
    pub(super) fn allow(&mut self, cell: Cell, test: impl Fn(i64) -> bool) {
        let digit = self.digit(cell);
        self.model
            .clause((1..=self.size()).filter(|&value| test(value)).map(|value| digit.is(value)));
    }

    /// The second digit is above the first by at least so much.
    pub(super) fn rise(&mut self, a: Cell, b: Cell, by: i64) {
        self.model.at_most(self.digit(a) + by.max(self.differ(a, b).into()), self.digit(b));
    }

    /// Some cells hold different digits which, in ascending order, pass a test.
    pub(super) fn combination(&mut self, cells: &[Cell], test: impl Fn(&[i64]) -> bool) {
        let sets = self.sets(cells).map(|set| Vec::from_iter(values(set)));
        let rows = Vec::from_iter(sets.filter(|row| test(row)));
        self.model.combination(self.digits(cells), rows);
    }

    /// Some cells add up to a number, from which other sums may then be derived.
    pub(super) fn add_up(&mut self, cells: &[Cell], total: i64) {
        self.totals.push((cells.into(), total));
        self.require_sum(cells, total);
    }

    pub(super) fn require_sum(&mut self, cells: &[Cell], total: i64) {
        let all_differ =
            (1..cells.len()).all(|i| cells[..i].iter().all(|&it| self.differ(it, cells[i])));
        if cells.len() > 2 && all_differ {
            let sets = self.sets(cells).filter(|&set| values(set).sum::<i64>() == total);
            let rows = Vec::from_iter(
                sets.take(MOST_COMBINATIONS + 1).map(|set| Vec::from_iter(values(set))),
            );
            if rows.len() <= MOST_COMBINATIONS {
                self.model.combination(self.digits(cells), rows);
                return;
            }
        }
        match *cells {
            [a, b] => self.relate(a, b, move |x, y| x + y == total),
            _ => _ = self.model.equal(self.sum(cells), total),
        }
    }

    /// Groups of cells all have the same sum.
    pub(super) fn equal_sums(&mut self, groups: &[&[Cell]]) {
        let Some(shortest) = (0..groups.len()).min_by_key(|&index| groups[index].len()) else {
            return;
        };
        for (_, group) in groups.iter().enumerate().filter(|&(index, _)| index != shortest) {
            self.model.equal(self.sum(group), self.sum(groups[shortest]));
        }
    }

    fn differ(&self, a: Cell, b: Cell) -> bool {
        self.differ[self.puzzle.givens.index(a) * self.digits.len() + self.puzzle.givens.index(b)]
    }

    /// The sets of digits that some cells might hold, if they all differ.
    fn sets(&self, cells: &[Cell]) -> impl Iterator<Item = DigitSet> + use<> {
        let options =
            Vec::from_iter(cells.iter().map(|&cell| self.options[self.puzzle.givens.index(cell)]));
        let sets = subsets(options.iter().fold(0, |all, set| all | set).into(), cells.len());
        sets.map(|set| set as DigitSet)
            .filter(move |set| options.iter().all(|options| options & set != 0))
    }
}
