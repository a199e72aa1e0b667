//! Numbers beside a row or a column. Its cells come nearest first.

use super::Board;
use super::board::values;
use crate::constraint::{Lit, Sum, Var};
use crate::sudoku::Cell;

pub(super) fn sandwich(board: &mut Board, line: &[Cell], sum: i64) {
    let (size, digits) = (board.size(), board.digits(line));
    let model = board.model();
    // The places of the two crusts, from 0, and how many cells are between them.
    let (first, last, length) =
        (model.int(0..size - 1), model.int(1..size), model.int(0..size - 1));
    model.equal(first + length + 1, last);
    let mut is_inside = Vec::new();
    for (&digit, place) in digits.iter().zip(0..) {
        for crust in [first.is(place), last.is(place)] {
            model.clause([!crust, digit.is(1), digit.is(size)]);
        }
        for crust in [digit.is(1), digit.is(size)] {
            model.clause([!crust, first.is(place), last.is(place)]);
        }
        is_inside.push(model.all([first.at_most(place - 1), last.at_least(place + 1)]));
    }
    chosen_sum(board, &digits, &is_inside, length, sum, 1 | 1 << (size - 1));
}

pub(super) fn x_sum(board: &mut Board, line: &[Cell], sum: i64) {
    let digits = board.digits(line);
    let is_counted = Vec::from_iter((1..=board.size()).map(|place| digits[0].at_least(place)));
    chosen_sum(board, &digits, &is_counted, digits[0], sum, 0);
}

/// The chosen cells of a house, of which there are `length`, add up to `sum` and hold no `barred` digit.
fn chosen_sum(
    board: &mut Board,
    digits: &[Var],
    is_chosen: &[Lit],
    length: Var,
    sum: i64,
    barred: u32,
) {
    let (size, model) = (board.size(), board.model());
    let is_used = model.bools(digits.len());
    for (&used, value) in is_used.iter().zip(1..) {
        for (digit, &chosen) in digits.iter().zip(is_chosen) {
            model.clause([!digit.is(value), !chosen, used]);
            model.clause([!digit.is(value), chosen, !used]);
        }
    }
    let row = |set: u32| {
        Vec::from_iter(
            (0..size).map(|bit| i64::from(set >> bit & 1)).chain([set.count_ones().into()]),
        )
    };
    let sets = (0..1 << size).filter(|&set| set & barred == 0 && values(set).sum::<i64>() == sum);
    model.table(is_used.iter().map(|used| used.var()).chain([length]), sets.map(row));
}

pub(super) fn skyscraper(board: &mut Board, line: &[Cell], seen: i64) {
    let (size, digits) = (board.size(), board.digits(line));
    let (model, mut is_seen) = (board.model(), Vec::new());
    let mut tallest = digits[0];
    for (&digit, count) in digits[1..].iter().zip(2..) {
        let (before, visible) =
            (std::mem::replace(&mut tallest, model.int(count..=size)), model.bool());
        for height in count..=size {
            model.clause([
                !tallest.at_least(height),
                before.at_least(height),
                digit.at_least(height),
            ]);
        }
        model.at_most(before, tallest);
        model.at_most(digit, tallest);
        model.at_most(before + 1, digit).only_if(visible);
        model.at_most(digit + 1, before).only_if(!visible);
        is_seen.push(visible);
    }
    model.equal(is_seen.iter().sum::<Sum>() + 1, seen);
    // Each building that is still to be seen needs a greater height.
    for (&digit, place) in digits.iter().zip(1..) {
        model.clause([digit.at_most(size - seen + place)]);
    }
}
