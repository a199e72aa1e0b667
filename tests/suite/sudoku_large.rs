//! Sudoku by the learning search, against the plain one.

use crate::support::{PUZZLE, quandary, shared};
use quandary::Budget;
use quandary::evolve::Random;
use quandary::search::{Search, Strategy};
use quandary::sudoku::{Answer, Diagnosis, Generator, Grid, Shape, Solver, Sudoku};

fn plain(puzzle: &Grid, limit: usize) -> Vec<Grid> {
    let sudoku = Sudoku::new(puzzle);
    let mut search = Search::tree(&sudoku, Strategy::DepthFirst);
    let paths = search.solutions(&Budget::unlimited()).take(limit);
    paths.map(|path| sudoku.grid(path.unwrap().end())).collect()
}

fn without(puzzle: &Grid, cells: impl IntoIterator<Item = quandary::sudoku::Cell>) -> Grid {
    let mut puzzle = puzzle.clone();
    cells.into_iter().for_each(|cell| _ = puzzle.set(cell, None));
    puzzle
}

/// Puzzles with one solution, with several, and with a given changed, which most often leaves none.
fn puzzles() -> impl Iterator<Item = Grid> {
    [6, 9, 10, 12].into_iter().flat_map(|size| {
        let generator = Generator::new().shape(Shape::of_size(size).unwrap()).minimal();
        (0..3).flat_map(move |number| {
            let puzzle = generator.puzzle(number).unwrap();
            let mut givens = Vec::from_iter(puzzle.givens());
            Random::new(number).shuffle(&mut givens);
            let mut changed = puzzle.clone();
            changed.set(givens[0].0, Some(givens[1].1));
            [1, 8]
                .map(|count| without(&puzzle, givens[..count].iter().map(|it| it.0)))
                .into_iter()
                .chain([puzzle, changed])
        })
    })
}

#[test]
fn solving_counting_and_checking_give_what_the_plain_search_does() {
    let solver = Solver::new();
    for puzzle in puzzles() {
        let solutions = plain(&puzzle, 50);
        let answer = match &solutions[..] {
            [] => Answer::None,
            [only] => Answer::Unique(only.clone()),
            _ => Answer::Multiple,
        };
        assert_eq!(solver.solve(&puzzle).unwrap(), answer);
        assert_eq!(solver.solve_by_learning(&puzzle).unwrap().0, answer);
        assert_eq!(solver.count(&puzzle, 50), Ok(solutions.len() as u64));
        let first = solver.first_by_learning(&puzzle).unwrap().0;
        assert_eq!(first.is_some(), !solutions.is_empty());
        assert!(first.iter().all(|it| plain(it, 1) == [it.clone()]
            && puzzle.givens().all(|(cell, digit)| it.get(cell) == Some(digit))));
        if puzzle.shape().size() > 9
            && let Diagnosis::Multiple { solutions: two, .. } = solver.check(&puzzle).unwrap()
        {
            assert_eq!(two, solutions[..2]);
        }
    }
}

#[test]
fn a_minimal_puzzle_needs_every_given_and_check_finds_those_that_are_not_needed() {
    let generator = Generator::new().shape(Shape::of_size(12).unwrap());
    for (generator, is_minimal) in
        [(generator.clone().minimal(), true), (generator.givens(62), false)]
    {
        let puzzle = generator.puzzle(0).unwrap();
        let cells = puzzle.givens().map(|(cell, _)| cell);
        let expected =
            Vec::from_iter(cells.filter(|&cell| plain(&without(&puzzle, [cell]), 2).len() == 1));
        let Ok(Diagnosis::Unique { redundant, .. }) = Solver::new().check(&puzzle) else {
            panic!("{puzzle}")
        };
        assert_eq!((redundant.is_empty(), redundant), (is_minimal, expected));
    }
}

#[test]
fn the_command_can_be_told_to_learn() {
    let learn = |more: &[&str]| {
        quandary(&[&["sudoku", "solve", "--strategy", "learn"], more].concat(), PUZZLE)
    };
    assert_eq!(learn(&[]).lines(), quandary(&["sudoku", "solve"], PUZZLE).lines());
    let object = &learn(&["--json", "--first"]).json()[0];
    assert_eq!(object["status"], "solved");
    assert!(object["stats"]["propagations"].as_u64().unwrap() > 0);
    learn(&["--trace"]).failed(2, "walks none");

    let made = quandary(&["sudoku", "generate", "--size", "10", "--minimal", "--seed", "1"], "");
    let checked = &quandary(&["sudoku", "check", "--json"], made.lines()[0]).json()[0];
    assert_eq!(
        (&checked["status"], &checked["redundant"]),
        (&"unique".into(), &serde_json::json!([]))
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_large_sets_are_solved_in_few_guesses_and_alike_at_any_thread_count() {
    let solver = Solver::new().budget(Budget::unlimited().nodes(200_000));
    for (set, count) in [("top44", 44), ("25x25-45", 30), ("25x25-unique", 2)] {
        let text = std::fs::read_to_string(shared(&format!("sudoku/large/{set}.txt"))).unwrap();
        for puzzle in text.lines().take(count).map(|line| line.parse::<Grid>().unwrap()) {
            let solution = match set {
                "25x25-45" => solver.first(&puzzle).unwrap().unwrap(),
                _ => {
                    let Ok(Answer::Unique(solution)) = solver.solve(&puzzle) else {
                        panic!("{puzzle}")
                    };
                    solution
                }
            };
            assert_eq!(plain(&solution, 1), std::slice::from_ref(&solution));
            assert!(puzzle.givens().all(|(cell, digit)| solution.get(cell) == Some(digit)));
        }
    }
    let file = shared("sudoku/large/25x25-40.txt");
    let [one, four] = ["1", "4"]
        .map(|threads| quandary(&["sudoku", "solve", "--first", "--threads", threads, &file], ""));
    assert_eq!((one.lines().len(), one.lines()), (30, four.lines()));
}
