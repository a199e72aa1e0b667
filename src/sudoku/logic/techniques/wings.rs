//! XY-wing, XYZ-wing and the larger wings, which are all one argument.
//!
//! The *body* is n cells of a unit with n + 1 candidates between them, so that if they lose any digit
//! they must hold all the rest. The *tip* is a cell with just two of those digits, x and z, that sees
//! every x in the body. If the tip is not z it is x, and then the body holds z.

use super::subsets::choose;
use crate::sudoku::Technique;
use crate::sudoku::geometry::CellSet;
use crate::sudoku::logic::board::{Board, each};
use crate::sudoku::logic::finding::Finding;

/// `size` is the number of cells in the wing, the tip included.
pub(super) fn find(board: &Board, size: u32) -> Option<Finding> {
    let (tips, mut best) = (Vec::from_iter(board.cells_with(2)), None);
    for unit in
        board.geometry.boxes_then_lines().filter(|&unit| board.blanks[unit].count_ones() >= size)
    {
        choose(&board.contents(unit), size - 1, size, |positions, digits| {
            let body = board.geometry.at(unit, positions);
            for &tip in tips.iter().filter(|&&tip| board.candidates[tip] & !digits == 0) {
                let is_link = |&x: &usize| {
                    let mut holders =
                        body.clone().filter(|&cell| board.candidates[cell] >> x & 1 == 1);
                    holders.all(|cell| board.geometry.peers[tip].contains(cell))
                };
                // A tip inside the unit would make a naked set.
                if !board.geometry.inside[unit].contains(tip) {
                    let links =
                        each(board.candidates[tip]).filter(is_link).fold(0, |set, x| set | 1 << x);
                    let wing = (links != 0)
                        .then(|| wing(board, body.clone().collect(), digits, tip, links));
                    wing.flatten().into_iter().for_each(|wing| wing.keep_if_easier(&mut best));
                }
            }
            None::<()>
        });
    }
    best
}

/// `links` are the tip's digits that can serve as x: the tip sees all their places in the body.
fn wing(board: &Board, body: CellSet, digits: u32, tip: usize, links: u32) -> Option<Finding> {
    let (pair, is_double) = (board.candidates[tip], !links.is_power_of_two());
    let places = |digit: usize| {
        let in_tip = (pair >> digit & 1 == 1).then_some(tip);
        (body & board.holders[digit]).iter().chain(in_tip)
    };
    // With both digits linked, the body loses one of them for certain, and every digit is used once.
    let trapped = if is_double { digits } else { pair ^ links };
    let victims = |digit| board.among(board.seen_by_all(places(digit), digit).iter(), 1 << digit);
    let victims = Vec::from_iter(each(trapped).flat_map(victims));

    let fullest = body.iter().map(|cell| board.candidates[cell].count_ones()).max()?;
    let (technique, extra) = match (body.len() + 1, fullest) {
        (3, 2) => (Technique::XyWing, 0),
        (3, _) => (Technique::XyzWing, 0),
        (4, fullest) => (Technique::WxyzWing, u8::from(fullest == 3)),
        (5, fullest) => (Technique::VwxyzWing, 2 - fullest.abs_diff(3) as u8),
        _ => (Technique::UvwxyzWing, 0),
    };
    Some(Finding::eliminating(technique, victims)?.harder(extra).because(board, || {
        let (cells, either) = (board.cells(body.iter(), "and"), board.digits(pair, "or"));
        let rest = if is_double {
            let all = board.digits(digits, "and");
            format!("Whichever it is leaves {cells}, and between them all they hold {all}")
        } else {
            let (x, z) = (board.digits(links, ""), board.digits(trapped, ""));
            let (held, places) =
                (board.digits(digits ^ links, "and"), each(trapped).flat_map(places));
            let places = board.cells(places, "or");
            format!("If it is {x}, then {cells} must hold {held}. Either way, {places} is {z}")
        };
        let why = format!("Cell {} is {either}. {rest}", board.cell(tip));
        (board.among(body.iter().chain([tip]), digits), why)
    }))
}
