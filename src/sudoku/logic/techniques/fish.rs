//! X-wing, swordfish and jellyfish: if a digit's places in n rows lie in just n columns, it is
//! eliminated from the rest of those columns. Likewise with rows and columns exchanged.

use super::subsets::choose;
use crate::sudoku::Technique;
use crate::sudoku::logic::board::{Board, each};
use crate::sudoku::logic::finding::{Finding, list};

pub(super) fn find(board: &Board, size: u32, technique: Technique) -> Option<Finding> {
    let (geometry, side) = (board.geometry, board.geometry.size);
    let views = (0..side)
        .flat_map(|digit| [(digit, 0, "rows", "columns"), (digit, side, "columns", "rows")]);
    views.into_iter().find_map(|(digit, first, along, across)| {
        let places = Vec::from_iter((first..first + side).map(|line| board.places(line)[digit]));
        choose(&places, size, size, |lines, crossings| {
            let cells = |lines| each(lines).flat_map(|line| geometry.at(first + line, crossings));
            let victims = board.among(cells(geometry.shape.all_digits() & !lines), 1 << digit);
            Some(Finding::eliminating(technique, victims)?.because(board, || {
                let [lines_named, crossings] =
                    [lines, crossings].map(|set| list(each(set).map(|line| line + 1), "and"));
                let pattern = board.among(cells(lines), 1 << digit);
                let places = board.cells(pattern.iter().map(|candidate| candidate.cell), "and");
                let why = format!(
                    "In {along} {lines_named}, {} can go only in {places}, which uses it up in \
                     {across} {crossings}",
                    board.digit(digit)
                );
                (pattern, why)
            }))
        })
    })
}
