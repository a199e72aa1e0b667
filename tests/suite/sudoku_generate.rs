//! Generating.

use crate::support::{quandary, seeded};
use proptest::prelude::*;
use quandary::sudoku::{
    Cell, Difficulty, GenerateError, Generator, Grid, Shape, Solver, Symmetry, Technique,
};

fn generated(generator: &Generator, numbers: std::ops::Range<u64>) -> Vec<Grid> {
    let mut puzzles = Vec::new();
    generator.generate(numbers, &mut puzzles).unwrap();
    puzzles
}

type Motion = fn(usize, usize, usize) -> (usize, usize);

/// Where each symmetry takes a row and a column, given the last of them.
const MOTIONS: [(Symmetry, Motion); 7] = [
    (Symmetry::None, |row, column, _| (row, column)),
    (Symmetry::Rotate90, |row, column, last| (last - column, row)),
    (Symmetry::Rotate180, |row, column, last| (last - row, last - column)),
    (Symmetry::Mirror, |row, column, last| (row, last - column)),
    (Symmetry::Flip, |row, column, last| (last - row, column)),
    (Symmetry::Diagonal, |row, column, _| (column, row)),
    (Symmetry::AntiDiagonal, |row, column, last| (last - column, last - row)),
];

fn group(cell: Cell, motion: Motion, size: usize) -> impl Iterator<Item = Cell> {
    let moved = move |cell: &Cell| {
        let (row, column) = motion(cell.row(), cell.column(), size - 1);
        Cell::new(row, column)
    };
    std::iter::successors(Some(cell), moved).take(4)
}

fn is_symmetric(puzzle: &Grid, motion: Motion) -> bool {
    let mut groups =
        puzzle.givens().flat_map(|(cell, _)| group(cell, motion, puzzle.shape().size()));
    groups.all(|cell| puzzle.get(cell).is_some())
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_puzzle_is_proper_symmetric_and_minimal(
        seed: u64,
        size in prop::sample::select(vec![4, 6, 8, 9]),
        (symmetry, motion) in prop::sample::select(&MOTIONS[..]),
    ) {
        let generator = Generator::new().shape(Shape::of_size(size).unwrap()).symmetry(symmetry);
        let puzzle = &generated(&generator.seed(seed), 0..1)[0];
        prop_assert_eq!(Solver::new().count(puzzle, 2), Ok(1));
        prop_assert!(is_symmetric(puzzle, motion));
        for (cell, _) in puzzle.givens() {
            let mut fewer = puzzle.clone();
            group(cell, motion, size).for_each(|cell| assert!(fewer.set(cell, None)));
            prop_assert_eq!(Solver::new().count(&fewer, 2), Ok(2));
        }
    }
}

#[test]
fn large_puzzles_have_one_solution_and_some_symmetry_when_it_is_left_to_chance() {
    for size in [12, 16] {
        let generator = Generator::new().shape(Shape::of_size(size).unwrap());
        for puzzle in generated(&generator.symmetry(Symmetry::Random), 0..2) {
            assert_eq!(Solver::new().count(&puzzle, 2), Ok(1));
            assert!(MOTIONS[1..].iter().any(|&(_, motion)| is_symmetric(&puzzle, motion)));
        }
    }
}

#[test]
fn puzzles_are_as_hard_as_was_asked() {
    let grades = |generator: Generator| {
        Vec::from_iter(generated(&generator, 0..8).iter().map(|it| Solver::new().rate(it).unwrap()))
    };
    use Difficulty::*;
    for difficulty in [Easy, Medium, Hard, Diabolical] {
        let grades = grades(Generator::new().difficulty(difficulty));
        assert!(grades.iter().all(|grade| grade.rating().difficulty() == difficulty));
    }
    let range = "3.0".parse().unwrap()..="4.0".parse().unwrap();
    let within = grades(Generator::new().ratings(range.clone()));
    assert!(within.iter().all(|grade| range.contains(&grade.rating())));
    let topped = grades(Generator::new().technique(Technique::XyWing));
    assert!(topped.iter().all(|grade| grade.technique() == Some(Technique::XyWing)));
    let using = grades(Generator::new().technique(Technique::NakedPair).difficulty(Diabolical));
    assert!(using.iter().all(|it| it.uses(Technique::NakedPair) && it.rating().tenths() >= 50));
}

#[test]
fn a_puzzle_has_as_many_givens_as_was_asked() {
    for givens in [23, 36, 81] {
        let puzzles = generated(&Generator::new().givens(givens), 0..3);
        assert!(puzzles.iter().all(|puzzle| puzzle.givens().count() == givens));
    }
}

#[test]
fn a_puzzle_depends_on_its_number_and_not_on_its_company() {
    let generator = Generator::new().seed(9).difficulty(Difficulty::Hard);
    assert_eq!(generated(&generator, 0..300)[280..283], generated(&generator, 280..283));
}

#[test]
fn threads_shards_and_vector_levels_give_the_same_series() {
    let args = ["sudoku", "generate", "-n", "100", "--seed", "4", "--symmetry", "random"];
    let with = |more: &[&str]| quandary(&[&args, more].concat(), "").out;
    let whole = with(&["--threads", "1"]);
    assert_eq!(whole.lines().count(), 100);
    assert_eq!(with(&["--threads", "3"]), whole);
    assert_eq!(["1/3", "2/3", "3/3"].map(|shard| with(&["--shard", shard])).concat(), whole);
    for level in ["scalar", "avx2"] {
        let mut command = crate::support::command(&args);
        assert_eq!(crate::support::finish(command.env("QUANDARY_SIMD", level), "").out, whole);
    }
    quandary(&["sudoku", "generate", "--shard", "1/2"], "").failed(2, "needs `--seed`");
}

#[test]
fn a_seed_gives_the_same_puzzle_in_every_release() {
    assert_eq!(
        generated(&Generator::new().seed(1), 19_999..20_000)[0].to_string(),
        "....1..3....8....583....1.7.7.654.....6..9...9.5.8......24.5..8.......51..39..7.."
    );
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    let generate = |args: &[&str]| quandary(&[&["sudoku", "generate"], args].concat(), "");
    generate(&["--size", "4", "--difficulty", "diabolical", "--tries", "500"]).failed(3, "no such");
    generate(&["--givens", "16"]).failed(2, "several solutions");
    generate(&["--technique", "swordfish", "--difficulty", "easy"]).failed(2, "harder");
    generate(&["--rating", "0.5"]).failed(2, "no technique");
    let too_large = Generator::new().shape(Shape::of_size(25).unwrap());
    assert_eq!(too_large.generate(0..1, &mut Vec::new()), Err(GenerateError::TooLarge));
}
