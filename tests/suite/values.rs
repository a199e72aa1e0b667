//! Fractions, grids and patterns as plain values: their arithmetic, conversions and equality.

use crate::life_engines::{built_in, cells};
use crate::support::{PUZZLE, SOLUTION, seeded};
use proptest::prelude::*;
use quandary::evolve::{Evolution, StartError};
use quandary::life::{Pattern, Universe, World};
use quandary::sudoku::{
    ArrayError, Cell, Difficulty, GenerateError, Generator, Grid, Preset, RowGenes, Shape,
};
use quandary::{Budget, Fraction, Natural};

fn fraction(numerator: i64, denominator: i64) -> Fraction {
    Fraction::new(numerator, denominator).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn fractions_follow_the_school_rules(a in -9..9_i64, b in 1..9_i64, c in -9..9_i64, d in -9..0_i64) {
        let (x, y) = (fraction(a, b), fraction(c, d));
        prop_assert_eq!(&x + &y, fraction(a * d + c * b, b * d));
        prop_assert_eq!(x.clone() - &y, fraction(a * d - c * b, b * d));
        prop_assert_eq!(&x * y.clone(), fraction(a * c, b * d));
        prop_assert_eq!(x.checked_div(&y), Fraction::new(a * d, b * c));
        prop_assert_eq!(-x, fraction(-a, b));
    }

    #[test]
    fn patterns_are_equal_when_their_lists_of_cells_are(
        lists in prop::array::uniform2(prop::collection::vec((-1..1_i128, 0..2_i128), 0..5)),
        scale in 0..100_u32,
    ) {
        let [a, mut b] = lists.map(|list| {
            Pattern::from_cells(World::default(), list.iter().map(|(x, y)| (x << scale, y << scale))).unwrap()
        });
        // This leaves the quadtree taller than it need be.
        b.set(1 << 110, 0, true);
        b.set(1 << 110, 0, false);
        prop_assert_eq!([a == b, b == a], [cells(&a) == cells(&b); 2]);
        prop_assert_eq!(cells(&b.to_string().parse()?), cells(&b));
    }
}

#[test]
fn fractions_add_up_exactly() {
    let harmonic = Vec::from_iter((1..=10).map(|n| fraction(1, n)));
    assert_eq!(harmonic.iter().sum::<Fraction>().to_string(), "7381/2520");
    assert_eq!(harmonic.into_iter().product::<Fraction>().to_string(), "1/3628800");
    let mut total = Fraction::default();
    total += fraction(i64::MIN, -1);
    total /= Fraction::from(Natural::power_of_two(64));
    total -= &Fraction::from(3);
    total *= fraction(2, 3);
    assert_eq!((total.to_string(), Fraction::new(1, 0)), ("-5/3".into(), None));
}

#[test]
fn a_grid_and_its_array_hold_the_same_digits() {
    let flat: [u8; 81] = std::array::from_fn(|at| PUZZLE.as_bytes()[at].saturating_sub(b'0'));
    let rows: [[u8; 9]; 9] = std::array::from_fn(|row| flat.as_chunks().0[row]);
    let grid: Grid = PUZZLE.parse().unwrap();
    assert_eq!([flat.try_into(), rows.try_into()], [Ok(grid.clone()), Ok(grid.clone())]);
    assert_eq!(((&grid).try_into(), grid.clone().try_into()), (Ok(flat), Ok(rows)));
    assert_eq!(<[u8; 16]>::try_from(grid), Err(ArrayError::Length { array: 16, grid: 81 }));

    let mut large = [[0; 16]; 16];
    large[15][2] = 16;
    let cell = Cell::new(15, 2).unwrap();
    assert_eq!(Grid::try_from(large).unwrap().get(cell).unwrap().get(), 16);
    large[15][2] = 17;
    assert_eq!(Grid::try_from(large), Err(ArrayError::Value(cell, 17)));
    assert_eq!(Grid::try_from([[0; 5]; 5]), Err(ArrayError::NoShape(25)));
    assert_eq!(Grid::try_from([0; 82]), Err(ArrayError::NoShape(82)));
    let tall = Shape::with_boxes(3, 2).unwrap();
    assert_eq!(Grid::from_values(tall, &[0; 36]), Ok(Grid::empty(tall)));
    assert_eq!(Grid::from_values(tall, &[]), Err(ArrayError::Length { array: 0, grid: 36 }));
}

#[test]
fn a_full_grid_can_start_only_its_own_puzzles_run() {
    let [puzzle, solution, other] =
        [PUZZLE, SOLUTION, "1..............."].map(|it| it.parse().unwrap());
    let [genes, other] = [&puzzle, &other].map(|it| RowGenes::new(it, Preset::Plain).unwrap());
    let start = |genes: &RowGenes, member| {
        let run = Evolution::starting_from(
            genes.clone(),
            |it| genes.fitness(it),
            Preset::Plain.settings(),
            [member],
        )?;
        Ok(genes.grid(&run.best().genome))
    };
    let member = genes.chromosome(&solution).unwrap();
    assert_eq!(start(&genes, member.clone()), Ok(solution));
    assert_eq!(start(&other, member), Err(StartError::Misfit(0)));
    assert_eq!(genes.chromosome(&puzzle), None);
}

#[test]
fn one_puzzle_is_the_one_of_its_number_in_the_series() {
    let small = Generator::new().shape(Shape::of_size(6).unwrap());
    for generator in [small, Generator::new().seed(3).difficulty(Difficulty::Medium)] {
        let mut series = Vec::new();
        generator.generate(0..4, &mut series).unwrap();
        assert!((0..4).map(|number| generator.puzzle(number).unwrap()).eq(series));
        assert!(generator.puzzle(u64::MAX).is_ok());
    }
    assert_eq!(Generator::new().givens(17).tries(2).puzzle(0), Err(GenerateError::NotFound(2)));
    assert!(matches!(Generator::new().givens(3).puzzle(0), Err(GenerateError::Impossible(_))));
}

#[test]
fn a_patterns_world_and_generation_count_and_its_comments_do_not() {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    assert_eq!(glider.to_string(), "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    let [mut noted, mut later, mut elsewhere] = [(); 3].map(|()| glider.clone());
    noted.add_comment("Found in 1969");
    later.set_generation(4.into());
    elsewhere.set_world("HighLife".parse().unwrap()).unwrap();
    assert!(noted == glider && later != glider && elsewhere != glider);
    assert!(later.has_same_cells(&glider) && elsewhere.has_same_cells(&glider));
}

#[test]
fn a_pattern_too_large_to_list_is_compared_and_shown() {
    let gun_after = |steps: &[u32]| {
        let mut universe = Universe::new(built_in("gosper-glider-gun"));
        for &step in steps {
            universe.advance(&Natural::power_of_two(step), &Budget::unlimited()).unwrap();
        }
        universe.pattern().clone()
    };
    let (vast, mut same) = (gun_after(&[130]), gun_after(&[129, 129]));
    assert!(vast.to_string().starts_with("[M2]"));
    assert!(vast == same && vast.to_string().parse() == Ok(same.clone()));
    same.set(-99, 0, true);
    assert_ne!(vast, same);
}
