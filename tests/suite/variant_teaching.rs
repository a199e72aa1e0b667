//! Explanations of random variants with every kind of clue.

use crate::sudoku_teaching::sound_steps;
use crate::variant_rules::Maker;
use quandary::sudoku::variant::Kind;
use quandary::sudoku::{Digit, Technique, Tutor};

#[test]
fn each_rule_is_explained_soundly() {
    let mut used = Vec::new();
    for (size, seed) in
        [4, 5, 6, 9].into_iter().flat_map(|size| (0..3).map(move |seed| (size, seed)))
    {
        let mut maker = Maker::new(size, seed);
        for &kind in Kind::ALL {
            let other = maker.kind();
            let (mut puzzle, mut solutions) = maker.puzzle(&[kind, kind, other]);
            // Givens are added until one solution is left.
            while let [first, second, ..] = &solutions[..] {
                let differences = puzzle.givens().cells().zip(first.iter().zip(second));
                let (cell, (&digit, _)) =
                    differences.into_iter().find(|(_, (a, b))| a != b).unwrap();
                puzzle.set(cell, Digit::new(digit));
                solutions.retain(|it| it[cell.row() * size + cell.column()] == digit);
            }
            if !solutions.is_empty() {
                used.extend(
                    sound_steps(&Tutor::new(), &puzzle).iter().map(|step| step.technique()),
                );
            }
        }
    }
    let count = |technique| used.iter().filter(|&&it| it == technique).count();
    assert!(
        count(Technique::ClueRule) > 100
            && count(Technique::Arrow) > 0
            && count(Technique::Trial) == 0
    );
}
