//! Marks in cells, on their edges and on their corners.

use super::Board;
use crate::sudoku::Cell;
use crate::sudoku::variant::{Clue, Variant};

pub(super) fn white_dot(board: &mut Board, pair: &[Cell], difference: i64) {
    board.relate(pair[0], pair[1], move |x, y| (x - y).abs() == difference);
}

pub(super) fn black_dot(board: &mut Board, pair: &[Cell], ratio: i64) {
    board.relate(pair[0], pair[1], move |x, y| x.max(y) == ratio * x.min(y));
}

pub(super) fn clone(board: &mut Board, one: &[Cell], other: &[Cell]) {
    one.iter().zip(other).for_each(|(&a, &b)| board.relate(a, b, |x, y| x == y));
}

pub(super) fn quadruple(board: &mut Board, cells: &[Cell], digits: &[u32]) {
    for &digit in digits {
        let places = Vec::from_iter(cells.iter().map(|&cell| board.digit(cell).is(digit.into())));
        board.model().count(places, digits.iter().filter(|&&it| it == digit).count()..);
    }
}

/// A minimum or a maximum is compared with each neighbour that has no such mark itself.
pub(super) fn extreme(board: &mut Board, clue: &Clue, relation: fn(i64, i64) -> bool) {
    for (_, neighbour) in board.puzzle.compared_with(clue) {
        board.relate(clue.cells[0], neighbour, relation);
    }
}

/// If the cell at place P of its house holds V, then the cell at place V holds P.
pub(super) fn indexers(
    board: &mut Board,
    cells: &[Cell],
    house_of: fn(&Variant, Cell) -> Option<usize>,
) {
    let puzzle = board.puzzle;
    for &cell in cells.iter().filter(|&&cell| house_of(puzzle, cell).is_some()) {
        let house =
            puzzle.givens.cells().filter(|&it| house_of(puzzle, it) == house_of(puzzle, cell));
        let place = house.clone().filter(|&it| it <= cell).count() as i64;
        for (target, value) in house.zip(1..) {
            let (points, points_back) =
                (board.digit(cell).is(value), board.digit(target).is(place));
            board.model().clause([!points, points_back]);
            board.model().clause([points, !points_back]);
        }
    }
}
