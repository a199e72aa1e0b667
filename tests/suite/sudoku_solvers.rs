//! Every solver against a checker that shares no code with any of them.

use crate::support::{PUZZLE, SOLUTION, seeded};
use proptest::prelude::*;
use quandary::search::{Search, Strategy as Order};
use quandary::sudoku::{self, Answer, Cell, Diagnosis, Digit, Grid, Shape, Solver, Sudoku, Unit};
use quandary::{Budget, Stop, VectorLevel};

/// A grid as bare numbers, with 0 for a blank.
#[derive(Clone, Debug)]
pub struct Plain {
    pub height: usize,
    pub width: usize,
    pub cells: Vec<u8>,
}

impl Plain {
    fn size(&self) -> usize {
        self.height * self.width
    }

    fn fits(&self, at: usize, value: u8) -> bool {
        let n = self.size();
        let (row, column) = (at / n, at % n);
        let corner = (row - row % self.height) * n + column - column % self.width;
        let seen = |i| [row * n + i, i * n + column, corner + i / self.width * n + i % self.width];
        (0..n).flat_map(seen).all(|other| other == at || self.cells[other] != value)
    }

    fn has_no_clash(&self) -> bool {
        self.cells.iter().enumerate().all(|(at, &value)| value == 0 || self.fits(at, value))
    }

    pub fn count(&self, limit: u64) -> u64 {
        fn fill(grid: &mut Plain, limit: u64) -> u64 {
            let options = |at| {
                (
                    at,
                    (1..=grid.size() as u8)
                        .filter(|&value| grid.fits(at, value))
                        .collect::<Vec<_>>(),
                )
            };
            let blanks = (0..grid.cells.len()).filter(|&at| grid.cells[at] == 0);
            let Some((at, values)) = blanks.map(options).min_by_key(|(_, values)| values.len())
            else {
                return 1;
            };
            let mut found = 0;
            for value in values {
                if found < limit {
                    grid.cells[at] = value;
                    found += fill(grid, limit - found);
                }
            }
            grid.cells[at] = 0;
            found
        }
        if self.has_no_clash() { fill(&mut self.clone(), limit) } else { 0 }
    }

    pub fn is_solved_by(&self, solution: &Grid) -> bool {
        let filled = Self::from(solution);
        let agrees = self
            .cells
            .iter()
            .zip(&filled.cells)
            .all(|(&given, &value)| value > 0 && (given == 0 || given == value));
        agrees && filled.has_no_clash()
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::empty(Shape::with_boxes(self.height, self.width).unwrap());
        for (cell, &value) in grid.shape().cells().zip(&self.cells) {
            assert!(grid.set(cell, Digit::new(value)));
        }
        grid
    }
}

impl From<&Grid> for Plain {
    fn from(grid: &Grid) -> Self {
        let shape = grid.shape();
        let cells = shape.cells().map(|cell| grid.get(cell).map_or(0, Digit::get)).collect();
        Self { height: shape.box_height(), width: shape.box_width(), cells }
    }
}

/// A full grid with a share of its cells blanked and, one time in three, a wrong digit put in.
fn puzzles(height: usize, width: usize, kept: std::ops::Range<u8>) -> impl Strategy<Value = Plain> {
    let n = height * width;
    let symbols = Just((1..=n as u8).collect::<Vec<_>>()).prop_shuffle();
    (symbols, prop::collection::vec(0..100_u8, n * n), kept, 0..3 * n * n, 0..n).prop_map(
        move |(symbols, rolls, kept, spoiled, wrong)| {
            let full = |at: usize| match n {
                9 => usize::from(SOLUTION.as_bytes()[at] - b'1'),
                _ => (at / n * width + at / n / height + at % n) % n,
            };
            let cells = (0..n * n).map(|at| if rolls[at] < kept { symbols[full(at)] } else { 0 });
            let mut puzzle = Plain { height, width, cells: cells.collect() };
            if spoiled < n * n {
                let quiet = (0..n)
                    .map(|i| symbols[(wrong + i) % n])
                    .find(|&value| puzzle.fits(spoiled, value));
                puzzle.cells[spoiled] = quiet.filter(|_| wrong > 0).unwrap_or(symbols[wrong]);
            }
            puzzle
        },
    )
}

fn any_size() -> impl Strategy<Value = Plain> {
    prop_oneof![
        puzzles(2, 2, 10..70),
        puzzles(2, 3, 30..70),
        puzzles(3, 2, 30..70),
        puzzles(2, 4, 40..70),
        puzzles(3, 3, 35..70),
        puzzles(3, 4, 55..80),
        puzzles(4, 4, 65..85),
    ]
}

fn judge(puzzle: &Plain, count: u64, answer: &Answer) -> bool {
    match answer {
        Answer::None => count == 0,
        Answer::Unique(solution) => count == 1 && puzzle.is_solved_by(solution),
        Answer::Multiple => count > 1,
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_vector_level_agrees_with_the_checker(
        batch in prop::collection::vec(prop_oneof![9 => puzzles(3, 3, 30..65), 1 => puzzles(2, 3, 40..60)], 40..70),
    ) {
        let grids: Vec<Grid> = batch.iter().map(Plain::grid).collect();
        let expected: Vec<u64> = batch.iter().map(|puzzle| puzzle.count(20)).collect();
        prop_assert!([0, 1, 20].iter().all(|count| expected.contains(count)), "the cases lack variety");
        let lone_firsts: Vec<_> = grids.iter().map(|grid| Solver::new().first(grid).unwrap()).collect();
        for level in VectorLevel::available() {
            let solver = Solver::new().vector_level(level);
            let (mut answers, mut counts, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
            solver.solve_all(&grids, &mut answers).unwrap();
            solver.count_all(&grids, 20, &mut counts).unwrap();
            solver.first_all(&grids, &mut firsts).unwrap();
            prop_assert_eq!(&counts, &expected);
            prop_assert_eq!(&firsts, &lone_firsts);
            for (at, puzzle) in batch.iter().enumerate() {
                prop_assert!(judge(puzzle, expected[at], &answers[at]));
                prop_assert_eq!(firsts[at].as_ref().is_some_and(|first| puzzle.is_solved_by(first)), expected[at] > 0);
                prop_assert_eq!(solver.count(&grids[at], 20), Ok(expected[at]));
                prop_assert_eq!(solver.solve(&grids[at]), Ok(answers[at].clone()));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_strategy_agrees_with_the_checker(puzzle in any_size()) {
        let (expected, sudoku) = (puzzle.count(5), Sudoku::new(&puzzle.grid()));
        for order in [Order::DepthFirst, Order::BreadthFirst, Order::BestFirst] {
            let mut search = Search::tree(&sudoku, order);
            let found = search.solutions(&Budget::unlimited()).take(5).map(|path| sudoku.grid(path.unwrap().end()));
            let found: std::collections::HashSet<Grid> = found.collect();
            prop_assert_eq!(found.len() as u64, expected);
            prop_assert!(found.iter().all(|solution| puzzle.is_solved_by(solution)));
        }
        prop_assert!(judge(&puzzle, expected, &sudoku::solve(&puzzle.grid())));
    }

    #[test]
    fn a_diagnosis_agrees_with_the_checker(
        puzzle in prop_oneof![puzzles(2, 3, 30..70), puzzles(3, 3, 45..70)],
    ) {
        let grid = puzzle.grid();
        let removable = |limit| -> Vec<Cell> {
            let without = |cell| {
                let mut smaller = grid.clone();
                smaller.set(cell, None);
                Plain::from(&smaller)
            };
            grid.givens().map(|given| given.0).filter(|&cell| without(cell).count(limit) == 1).collect()
        };
        match Solver::new().check(&grid).unwrap() {
            Diagnosis::Clashes(_) => prop_assert!(!puzzle.has_no_clash()),
            Diagnosis::Unsolvable { suspects, .. } => {
                prop_assert_eq!((puzzle.has_no_clash(), puzzle.count(1), suspects), (true, 0, removable(1)));
            }
            Diagnosis::Multiple { solutions, differences, .. } => {
                prop_assert!(differences.len() >= 4 && solutions.iter().all(|grid| puzzle.is_solved_by(grid)));
            }
            Diagnosis::Unique { redundant, .. } => prop_assert_eq!((puzzle.count(2), redundant), (1, removable(2))),
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn the_largest_sizes_are_solved(
        puzzle in prop_oneof![puzzles(5, 5, 60..70), puzzles(4, 6, 60..70), puzzles(2, 11, 65..70)],
    ) {
        let first = Solver::new().first(&puzzle.grid()).unwrap();
        prop_assert!(first.map_or_else(|| puzzle.count(1) == 0, |solution| puzzle.is_solved_by(&solution)));
    }
}

#[test]
fn there_are_288_grids_of_four_by_four() {
    assert_eq!(Solver::new().count(&Grid::empty(Shape::of_size(4).unwrap()), 1000), Ok(288));
}

#[test]
fn a_clash_names_its_cells_and_unit() {
    let grid = format!("{:.<81}", "1.........1").parse().unwrap();
    let Ok(Diagnosis::Clashes(clashes)) = Solver::new().check(&grid) else { panic!("no clash") };
    assert_eq!(
        (clashes[0].cells.map(|cell| cell.to_string()), clashes[0].unit),
        (["r1c1".into(), "r2c2".into()], Unit::Box(0))
    );
}

#[test]
fn norvigs_impossible_grid_is_refuted_in_few_guesses() {
    let grid = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
        .parse()
        .unwrap();
    assert_eq!(
        Solver::new().budget(Budget::unlimited().nodes(100_000)).solve(&grid),
        Ok(Answer::None)
    );
}

#[test]
fn threads_count_what_the_plain_search_finds() {
    // The top four rows of a solution, and the start of each other row.
    let kept = |(at, digit)| if at < 36 || at % 9 < 1 { digit } else { '.' };
    let grid: Grid = String::from_iter(SOLUTION.chars().enumerate().map(kept)).parse().unwrap();
    let sudoku = Sudoku::new(&grid);
    let mut search = Search::tree(&sudoku, Order::DepthFirst);
    let next = || search.run(&Budget::unlimited()).into_result().unwrap();
    let all = std::iter::from_fn(next).count() as u64;
    assert!(all > 10_000, "{all} are too few to be shared");
    let batch = [PUZZLE.parse().unwrap(), grid, "1...............".parse().unwrap()];
    for (level, threads) in VectorLevel::available().flat_map(|level| [(level, 1), (level, 3)]) {
        for limit in [8000, 8001, all - 1, all, u64::MAX] {
            let (solver, mut counts) =
                (Solver::new().vector_level(level).threads(threads), Vec::new());
            solver.count_all(&batch, limit, &mut counts).unwrap();
            assert_eq!(counts, [1, all.min(limit), 72], "{level} on {threads}");
        }
    }
}

#[test]
fn a_stopped_batch_keeps_the_answers_before_the_first_unfinished_one() {
    let grids = [SOLUTION.parse().unwrap(), Grid::empty(Shape::CLASSIC), PUZZLE.parse().unwrap()];
    for threads in [1, 2] {
        let solver = Solver::new().budget(Budget::unlimited().nodes(30_000)).threads(threads);
        let mut counts = Vec::new();
        let ended = solver.count_all(&grids, u64::MAX, &mut counts);
        assert_eq!((ended, counts), (Err(Stop::Nodes), vec![1]));
    }
}
