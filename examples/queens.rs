//! Eight queens. The state is a local variable, and the search is a loop.

use quandary::search::{Backtrack, ChoiceError, Choices, Chooser, Pool};

/// The column of the queen in each row.
fn queens(c: &mut Chooser) -> Result<Vec<usize>, Backtrack> {
    let (mut columns, mut placed) = (Pool::new(&[0, 1, 2, 3, 4, 5, 6, 7]), Vec::new());
    for row in 0..8 {
        let column: usize = c.draw(&mut columns)?;
        c.guard(
            placed.iter().enumerate().all(|(above, &other)| column.abs_diff(other) != row - above),
        )?;
        placed.push(column);
    }
    Ok(placed)
}

fn main() -> Result<(), ChoiceError> {
    let solutions = Choices::new(queens).collect()?;
    for &column in &solutions[0] {
        println!("{}Q{}", ". ".repeat(column), " .".repeat(7 - column));
    }
    println!("is the first of {}", solutions.len());
    Ok(())
}

#[test]
fn there_are_92() {
    assert_eq!(Choices::new(queens).count(), Ok(92));
}
