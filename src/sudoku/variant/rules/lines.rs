//! Rules along a path.

use super::Board;
use crate::constraint::Sum;
use crate::sudoku::Cell;

pub(super) fn thermometer(board: &mut Board, line: &[Cell]) {
    line.windows(2).for_each(|pair| board.rise(pair[0], pair[1], 1));
}

pub(super) fn slow_thermometer(board: &mut Board, line: &[Cell]) {
    line.windows(2).for_each(|pair| board.rise(pair[0], pair[1], 0));
}

pub(super) fn palindrome(board: &mut Board, line: &[Cell]) {
    let pairs = line.iter().zip(line.iter().rev()).take(line.len() / 2);
    pairs.for_each(|(&a, &b)| board.relate(a, b, |x, y| x == y));
}

pub(super) fn whispers(board: &mut Board, line: &[Cell], gap: Option<i64>) {
    let gap = gap.unwrap_or((board.size() + 1) / 2);
    for pair in line.windows(2) {
        board.relate(pair[0], pair[1], move |x, y| (x - y).abs() >= gap);
    }
}

/// Its digits are an unbroken run.
pub(super) fn renban(board: &mut Board, cells: &[Cell]) {
    board.combination(cells, |digits| digits.windows(2).all(|pair| pair[1] == pair[0] + 1));
}

pub(super) fn nabner(board: &mut Board, cells: &[Cell]) {
    board.combination(cells, |digits| digits.windows(2).all(|pair| pair[1] > pair[0] + 1));
}

pub(super) fn between(board: &mut Board, line: &[Cell]) {
    let [first, inner @ .., last] = line else { return };
    let (first, last) = (board.digit(*first), board.digit(*last));
    let rises = (!inner.is_empty()).then(|| board.model().bool());
    for (&cell, rises) in inner.iter().zip(rises.into_iter().cycle()) {
        let digit = board.digit(cell);
        for (low, high, way) in [(first, last, rises), (last, first, !rises)] {
            board.model().at_most(low + 1, digit).only_if(way);
            board.model().at_most(digit + 1, high).only_if(way);
        }
    }
}

pub(super) fn entropic(board: &mut Board, line: &[Cell]) {
    let (size, band) = (board.size(), (board.size() + 1) / 3);
    cycle_of_three(board, line, |digit| i64::from(digit > band) + i64::from(digit > size - band));
}

pub(super) fn modular(board: &mut Board, line: &[Cell]) {
    cycle_of_three(board, line, |digit| digit % 3);
}

/// If any three cells in a row are of three classes, then every third cell is of the same class.
fn cycle_of_three(board: &mut Board, line: &[Cell], class_of: impl Fn(i64) -> i64) {
    let classes = board.model().ints(line.len().min(3), 0..3);
    board.model().all_different(&classes);
    for (&cell, &class) in line.iter().zip(classes.iter().cycle()) {
        let (digit, table) = (board.digit(cell), Vec::from_iter((1..=board.size()).map(&class_of)));
        board.model().predicate([digit, class], move |it| table[it[0] as usize - 1] == it[1]);
    }
}

pub(super) fn arrow(board: &mut Board, head: &[Cell], shaft: &[Cell]) {
    match head {
        _ if shaft.is_empty() => {}
        [_] => board.equal_sums(&[head, shaft]),
        _ => pill(board, head, shaft),
    }
}

/// A digit above 9 takes two places of a pill's number, so there is a case for each choice of which do.
fn pill(board: &mut Board, pill: &[Cell], shaft: &[Cell]) {
    let total = board.sum(shaft);
    for wide in 0..if board.size() > 9 { 1 << (pill.len() - 1) } else { 1 } {
        let (mut number, mut case) = (Sum::from(board.digit(pill[0])), Vec::new());
        for (place, &cell) in pill[1..].iter().enumerate() {
            let (digit, is_wide) = (board.digit(cell), wide >> place & 1 == 1);
            number = number * if is_wide { 100 } else { 10 } + digit;
            case.push(if is_wide { digit.at_least(10) } else { digit.at_most(9) });
        }
        case.into_iter().fold(board.model().equal(number, &total), |added, lit| added.only_if(lit));
    }
}

pub(super) fn double_arrow(board: &mut Board, line: &[Cell]) {
    if let [first, _, .., last] = line {
        board.equal_sums(&[&[*first, *last], &line[1..line.len() - 1]]);
    }
}

pub(super) fn region_sums(board: &mut Board, line: &[Cell]) {
    let region = |&cell: &Cell| board.puzzle.region(cell);
    let inside = Vec::from_iter(line.iter().copied().filter(|cell| region(cell).is_some()));
    let runs = Vec::from_iter(inside.chunk_by(|a, b| region(a) == region(b)));
    board.equal_sums(&runs);
}

pub(super) fn zipper(board: &mut Board, line: &[Cell]) {
    let pairs = line.iter().zip(line.iter().rev()).take(line.len().div_ceil(2));
    let pairs = Vec::from_iter(pairs.map(|(&a, &b)| if a == b { vec![a] } else { vec![a, b] }));
    board.equal_sums(&Vec::from_iter(pairs.iter().map(Vec::as_slice)));
}
