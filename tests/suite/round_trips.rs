//! Whatever can be shown can be read back.

use crate::life_engines::{grids, rules};
use crate::support::{SOLUTION, seeded};
use proptest::prelude::*;
use quandary::life::{Engine, World};
use quandary::search::Choices;
use quandary::sudoku::{
    Alphabet, Cell, Difficulty, Digit, Grid, Rating, Shape, Symmetry, Technique, Unit,
};
use quandary::{Natural, VectorLevel};
use std::fmt::{Debug, Display};
use std::str::FromStr;

#[track_caller]
fn reads_back<T: Display + FromStr + PartialEq + Debug>(values: impl IntoIterator<Item = T>) {
    values.into_iter().for_each(|value| assert_eq!(value.to_string().parse().ok(), Some(value)));
}

const ALPHABETS: [Alphabet; 4] =
    [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, Alphabet::Numbers];

fn shapes() -> Vec<Shape> {
    (2..13)
        .flat_map(|height| (2..13).filter_map(move |width| Shape::with_boxes(height, width)))
        .collect()
}

#[test]
fn names_and_numbers() {
    reads_back(shapes());
    reads_back(ALPHABETS);
    reads_back(Shape::of_size(25).unwrap().cells());
    reads_back((1..=25).filter_map(Digit::new));
    reads_back([Unit::Row(0), Unit::Column(24), Unit::Box(8)]);
    reads_back((0..=u8::MAX).map(Rating::from_tenths));
    reads_back([Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Diabolical]);
    reads_back([Symmetry::None, Symmetry::Rotate90, Symmetry::Mirror, Symmetry::Random]);
    reads_back(Technique::ALL.iter().copied());
    reads_back([Engine::Auto, Engine::Reference, Engine::Dense, Engine::HashLife]);
    reads_back(VectorLevel::available());
    let vast: Natural = "2^1024".parse().unwrap();
    reads_back([0.into(), &vast * &vast, vast]);
    let die = Choices::new(|c| c.choose(1..=6)).odds().unwrap();
    reads_back([die.mean(|&face| -face), die.chance(|_| true), die.chance(|_| false)]);
}

#[test]
fn pencilmarks() {
    let sukaku: Grid = format!("12.......{}", "123456789".repeat(80)).parse().unwrap();
    let mut filled_in = sukaku.clone();
    filled_in.set(Cell::new(0, 0).unwrap(), Digit::new(2));
    let small =
        "1 34 1234 1234\n1234 1234 2 1234\n1234 3 1234 1234\n1234 1234 1234 4".parse().unwrap();
    let tall = "12 3456 | 1 2 | 34 56\n".repeat(6).parse().unwrap();
    assert_eq!(sukaku.to_string().len(), 729);
    reads_back([sukaku.clone().with_alphabet(Alphabet::Letters), sukaku, filled_in, small, tall]);
    assert_eq!(SOLUTION.parse::<Grid>().unwrap().to_string(), SOLUTION);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_grid_is_never_read_back_as_another(
        shape in prop::sample::select(shapes()),
        alphabet in prop::sample::select(&ALPHABETS),
        givens in prop::collection::vec((0..25_usize, 0..25_usize, 1..=25_u8), 0..300),
    ) {
        let (mut grid, size) = (Grid::empty(shape).with_alphabet(alphabet), shape.size());
        for (row, column, digit) in givens {
            grid.set(Cell::new(row % size, column % size).unwrap(), Digit::new(digit % size as u8 + 1));
        }
        match grid.to_string().parse::<Grid>() {
            Ok(read) => prop_assert_eq!(&read, &grid),
            Err(error) => prop_assert!(size > 9 && error.to_string().contains("--alphabet"), "{error}"),
        }
        prop_assert_eq!(format!("{grid:#}").parse(), Ok(grid));
    }

    #[test]
    fn rules_and_grids(rule in rules(), grid in grids(1..99_u32)) {
        reads_back([format!("{rule}{grid}").parse::<World>()?]);
    }
}
