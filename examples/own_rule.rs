//! A Sudoku rule of your own: on a *product cage*, the digits multiply to its number.
//!
//! The rule is stated once, on the board's model, and every question of the workbench then heeds it.

use quandary::sudoku::Cell;
use quandary::sudoku::variant::{Answer, Board, Variant, Workbench};
use std::error::Error;

/// Reads the digits in turn, dividing the number by each, and must end at 1.
fn product_cage(board: &mut Board, cells: &[Cell], product: i64) {
    let digits = Vec::from_iter(cells.iter().map(|&cell| board.digit(cell)));
    let divide = |&left: &i64, digit| (left % digit == 0).then_some(left / digit);
    board.model().sequence(digits, product, divide, |&left| left == 1);
}

/// Each cage's product, and its cells.
const CAGES: [(i64, &str); 6] = [
    (6, "r1c1 r1c2 r1c3"),
    (40, "r2c1 r2c2 r3c1"),
    (30, "r1c5 r1c6"),
    (10, "r3c3 r3c4 r4c4"),
    (40, "r5c5 r5c6 r6c6"),
    (18, "r5c1 r6c1"),
];

fn workbench() -> Result<Workbench, Box<dyn Error>> {
    CAGES.into_iter().try_fold(Workbench::new(), |bench, (product, cells)| {
        let cells = cells.split(' ').map(str::parse).collect::<Result<Vec<Cell>, _>>()?;
        Ok(bench.rule(move |board| product_cage(board, &cells, product)))
    })
}

/// Adds the most telling given, again and again, until there is one solution.
fn set(bench: &Workbench) -> Result<Variant, Box<dyn Error>> {
    let mut puzzle = Variant::new(6)?;
    while let Some(best) = bench.suggest(&puzzle, 1, 1000)?.first() {
        puzzle.set(best.cell, Some(best.digit));
    }
    Ok(puzzle)
}

fn main() -> Result<(), Box<dyn Error>> {
    let bench = workbench()?;
    println!("The cages alone leave {} solutions.", bench.count(&Variant::new(6)?, u64::MAX)?);
    let puzzle = set(&bench)?;
    if let Answer::Unique(solution) = bench.solve(&puzzle)? {
        println!("With the givens {}\nthere is only   {solution}", puzzle.givens());
    }
    Ok(())
}

#[test]
fn the_only_solution_has_every_product() {
    let bench = workbench().unwrap();
    let Ok(Answer::Unique(solution)) = bench.solve(&set(&bench).unwrap()) else {
        panic!("it was set to have one")
    };
    for (product, cells) in CAGES {
        let digits =
            cells.split(' ').map(|cell| solution.get(cell.parse().unwrap()).unwrap().get());
        assert_eq!(digits.map(i64::from).product::<i64>(), product);
    }
}
