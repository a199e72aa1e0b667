//! Rules for the whole grid, and all that say only that cells differ.

use super::Board;
use crate::sudoku::Cell;
use crate::sudoku::variant::{Clue, Kind, Variant};

type Step = (isize, isize);

/// The cells with each value of a key, in reading order.
fn classes(puzzle: &Variant, key: impl Fn(Cell) -> Option<usize>) -> Vec<Vec<Cell>> {
    let mut classes = vec![Vec::new(); puzzle.size()];
    for cell in puzzle.givens.cells() {
        key(cell).into_iter().for_each(|class| classes[class].push(cell));
    }
    classes.retain(|class| !class.is_empty());
    classes
}

fn pairs(puzzle: &Variant, steps: &[Step]) -> Vec<Vec<Cell>> {
    let grid = &puzzle.givens;
    let from =
        |cell| steps.iter().filter_map(move |&step| Some(vec![cell, grid.step(cell, step)?]));
    grid.cells().flat_map(from).collect()
}

pub(super) fn rows(puzzle: &Variant) -> Vec<Vec<Cell>> {
    classes(puzzle, |cell| Some(cell.row()))
}

pub(super) fn columns(puzzle: &Variant) -> Vec<Vec<Cell>> {
    classes(puzzle, |cell| Some(cell.column()))
}

pub(super) fn regions(puzzle: &Variant) -> Vec<Vec<Cell>> {
    if puzzle.has_regions() { classes(puzzle, |cell| puzzle.region(cell)) } else { Vec::new() }
}

impl Variant {
    /// The groups of cells in which no digit repeats, with some of its clues in force.
    pub(in crate::sudoku) fn groups<'a>(
        &self,
        clues: impl IntoIterator<Item = &'a Clue>,
    ) -> Vec<Vec<Cell>> {
        let mut all = [rows(self), columns(self), regions(self)].concat();
        all.extend(clues.into_iter().flat_map(|clue| groups(clue, self)));
        all
    }
}

/// The groups of cells in which a clue lets no digit repeat.
pub(super) fn groups(clue: &Clue, puzzle: &Variant) -> Vec<Vec<Cell>> {
    let last = puzzle.size() - 1;
    match clue.kind {
        Kind::RisingDiagonal => classes(puzzle, |it| (it.row() + it.column() == last).then_some(0)),
        Kind::FallingDiagonal => classes(puzzle, |it| (it.row() == it.column()).then_some(0)),
        Kind::AntiKnight => pairs(puzzle, &[(1, -2), (1, 2), (2, -1), (2, 1)]),
        Kind::AntiKing => pairs(puzzle, &[(1, -1), (1, 1)]),
        Kind::DisjointGroups => {
            let regions = classes(puzzle, |cell| puzzle.region(cell));
            (0..=last).map(|place| regions.iter().map(|region| region[place]).collect()).collect()
        }
        Kind::Killer | Kind::ExtraRegion | Kind::Renban | Kind::Nabner | Kind::Thermometer => {
            vec![clue.cell_set()]
        }
        _ => Vec::new(),
    }
}

/// Relates every two cells that share an edge, unless one of some clues is between them.
fn unless<'a>(
    board: &mut Board,
    clues: impl Iterator<Item = &'a Clue>,
    relation: impl Fn(i64, i64) -> bool + Copy + Send + Sync + 'static,
) {
    let marked = Vec::from_iter(clues.map(Clue::cell_set));
    for edge in pairs(board.puzzle, &[(0, 1), (1, 0)]).iter().filter(|it| !marked.contains(it)) {
        board.relate(edge[0], edge[1], relation);
    }
}

fn dots(puzzle: &Variant) -> impl Iterator<Item = &Clue> {
    puzzle.of_kind(Kind::Difference).iter().chain(puzzle.of_kind(Kind::Ratio))
}

pub(super) fn non_consecutive(board: &mut Board) {
    unless(board, dots(board.puzzle), |x, y| x.abs_diff(y) != 1);
}

pub(super) fn negative_ratio(board: &mut Board) {
    let black = board.puzzle.of_kind(Kind::Ratio);
    let bit = |ratio: u32| 1_u32.checked_shl(ratio).unwrap_or(0);
    let in_use = black.iter().map(|dot| bit(dot.value().unwrap_or(2))).reduce(|all, one| all | one);
    let in_use = in_use.unwrap_or(bit(2));
    unless(board, dots(board.puzzle), move |x, y| {
        x.max(y) % x.min(y) != 0 || in_use >> (x.max(y) / x.min(y)) & 1 == 0
    });
}

pub(super) fn negative_xv(board: &mut Board) {
    let letters = board.puzzle.of_kind(Kind::Xv).iter().filter(|clue| clue.value().is_some());
    unless(board, letters, |x, y| x + y != 5 && x + y != 10);
}
