//! Fill a box with the twelve pentominoes: each is placed once, and each square is covered once.

use quandary::Budget;
use quandary::constraint::{Lit, Method, Model, Solver};
use std::collections::BTreeSet;

type Square = (i32, i32);

struct Placing {
    piece: char,
    squares: Vec<Square>,
    is_used: Lit,
}

fn model(height: i32, width: i32) -> (Model, Vec<Placing>) {
    let (mut model, mut placings) = (Model::new(), Vec::new());
    let board = Vec::from_iter((0..height).flat_map(|y| (0..width).map(move |x| (y, x))));
    for piece in "FILNPTUVWXYZ".chars() {
        for (shape, (down, across)) in
            turns(piece).iter().flat_map(|it| board.iter().map(move |at| (it, at)))
        {
            let squares = Vec::from_iter(shape.iter().map(|(y, x)| (y + down, x + across)));
            if squares.iter().all(|square| board.contains(square)) {
                placings.push(Placing { piece, squares, is_used: model.bool() });
            }
        }
        model.exactly_one(placings.iter().filter(|it| it.piece == piece).map(|it| it.is_used));
    }
    for square in &board {
        model.exactly_one(
            placings.iter().filter(|it| it.squares.contains(square)).map(|it| it.is_used),
        );
    }
    (model, placings)
}

const PIECES: &str = "\
.FF I L. .N PP TTT U.U V.. W.. .X. .Y ZZ.
FF. I L. .N PP .T. UUU V.. WW. XXX YY .Z.
.F. I L. NN P. .T. ... VVV .WW .X. .Y .ZZ
... I LL N. .. ... ... ... ... ... .Y ...
... I .. .. .. ... ... ... ... ... .. ...";

/// A piece in each way that it can lie, with its first square at the origin.
fn turns(piece: char) -> BTreeSet<Vec<Square>> {
    let rows = PIECES.lines().zip(0..);
    let letters =
        rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(letter, x)| (letter, (y, x))));
    let mut shape = Vec::from_iter(letters.filter(|it| it.0 == piece).map(|it| it.1));
    // Two mirrors, taken in turn, pass through all eight.
    let turn = |step| {
        shape.iter_mut().for_each(|(y, x): &mut Square| {
            (*y, *x) = if step % 2 == 0 { (*x, *y) } else { (*y, -*x) }
        });
        shape.sort();
        shape.iter().map(|(y, x)| (y - shape[0].0, x - shape[0].1)).collect()
    };
    (0..8).map(turn).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (model, placings) = model(6, 10);
    let found = Solver::new(&model, Method::Learning)?.first(&Budget::unlimited())?;
    let (solution, mut board) = (found.ok_or("they do not fit")?, [[' '; 10]; 6]);
    for placing in placings.iter().filter(|placing| solution[placing.is_used]) {
        placing.squares.iter().for_each(|&(y, x)| board[y as usize][x as usize] = placing.piece);
    }
    board.iter().for_each(|row| println!("{}", row.map(String::from).join(" ")));
    Ok(())
}

#[test]
fn a_three_by_twenty_box_has_two_fillings_and_their_reflections() {
    assert_eq!("FILNPTUVWXYZ".chars().map(|piece| turns(piece).len()).sum::<usize>(), 63);
    let mut solver = Solver::new(&model(3, 20).0, Method::Propagation).unwrap();
    assert_eq!(solver.count(&Budget::unlimited()), Ok(2 * 4));
}
