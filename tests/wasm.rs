//! The library in WebAssembly, where the standard library has no clock and no threads.

#![cfg(all(target_family = "wasm", target_os = "unknown"))]

use quandary::evolve::{Bits, Evolution, Settings};
use quandary::life::{Census, Engine, Pattern, Rect, Renderer, Rule, Surveyor, Universe};
use quandary::search::{Choices, Search, Strategy};
use quandary::sudoku::{Answer, Booklet, Digit, Generator, Solver, Sudoku};
use quandary::{Budget, Stop, VectorLevel, alphametic, river};
use std::time::Duration;
use wasm_bindgen_test::wasm_bindgen_test;

fn timed() -> Budget {
    Budget::unlimited().time(Duration::from_secs(600))
}

#[wasm_bindgen_test]
fn a_time_limit_stops_endless_work() {
    let mut run = Evolution::new(Bits::new(64), |_| 0.0, Settings::maximise().threads(4)).unwrap();
    assert_eq!(run.run(&Budget::unlimited().time(Duration::from_millis(20))), Err(Stop::Time));
}

#[wasm_bindgen_test]
fn work_that_asks_for_threads_is_done_without_them() {
    let dice = Choices::new(|c| Ok(c.choose(1..=6)? + c.choose(1..=6)?)).threads(4);
    assert_eq!(dice.collect().unwrap().iter().sum::<i32>(), 36 * 7);
    let (mut surveyor, mut census) = (Surveyor::new(Rule::LIFE, 1).unwrap(), Census::default());
    surveyor.survey_on_threads(0..20, 4, &mut census, |_| {}).unwrap();
    let stored: quandary::life::CensusFile =
        include_str!("fixtures/census-1.json").parse().unwrap();
    assert_eq!(census, stored.census);
}

#[wasm_bindgen_test]
fn a_seed_makes_the_same_sudoku_and_it_is_solved_and_printed() {
    let mut puzzles = Vec::new();
    Generator::new().seed(1).budget(timed()).generate(0..5, &mut puzzles).unwrap();
    let lines = String::from_iter(puzzles.iter().map(|puzzle| format!("{puzzle}\n")));
    assert!(include_str!("fixtures/golden.txt").contains(&lines));
    assert!(matches!(Solver::new().solve(&puzzles[0]), Ok(Answer::Unique(_))));
    assert!(Booklet::new().threads(4).to_pdf(&puzzles).unwrap().starts_with(b"%PDF"));
}

#[wasm_bindgen_test]
fn sudoku_has_the_plain_searchs_answers_at_every_vector_level() {
    assert_eq!(VectorLevel::current() == VectorLevel::Simd128, cfg!(target_feature = "simd128"));
    let mut puzzles = Vec::new();
    Generator::new().seed(2).generate(0..60, &mut puzzles).unwrap();
    // A third lose a given and so have several solutions, and a third have one changed.
    for (puzzle, number) in puzzles.iter_mut().zip(0..).filter(|it| it.1 % 3 > 0) {
        let (cell, digit) = puzzle.givens().next().unwrap();
        puzzle.set(cell, Digit::new(digit.get() % 9 + 1).filter(|_| number % 3 == 1));
    }
    let plain = Vec::from_iter(puzzles.iter().map(|puzzle| {
        Search::tree(Sudoku::new(puzzle), Strategy::DepthFirst).count(&timed()).unwrap()
    }));
    for solver in VectorLevel::available().map(|level| Solver::new().vector_level(level)) {
        let mut together = Vec::new();
        solver.count_all(&puzzles, u64::MAX, &mut together).unwrap();
        let alone = Vec::from_iter(puzzles.iter().map(|it| solver.count(it, u64::MAX).unwrap()));
        assert!(together == plain && alone == plain);
    }
}

#[wasm_bindgen_test]
fn lifes_engines_agree_at_every_vector_level_and_a_pattern_is_drawn() {
    for world in ["B3/S23", "B36/S23:T100,60", "B2-a3/S12-k:P70,50", "B2/S34H"] {
        let soup = Pattern::soup(world.parse().unwrap(), Rect::new(0, 0, 30, 20), 0.4, 1).unwrap();
        let run = |engine, level| {
            let mut universe = Universe::new(soup.clone()).engine(engine).vector_level(level);
            universe.advance(&70.into(), &timed()).unwrap();
            Vec::from_iter(universe.pattern().cells().unwrap())
        };
        let plain = run(Engine::Reference, VectorLevel::Scalar);
        assert!(!plain.is_empty());
        for level in VectorLevel::available() {
            assert!(plain == run(Engine::Dense, level) && plain == run(Engine::HashLife, level));
        }
    }
    let mut universe = Universe::new("b2o$2o$bo!".parse().unwrap());
    universe.advance(&"2^100".parse().unwrap(), &timed()).unwrap();
    assert_eq!(universe.population(), 116);
    let mut gif = Vec::new();
    Renderer::new().gif(&"bo$2bo$3o!".parse().unwrap(), None, &mut gif).unwrap();
    assert!(gif.starts_with(b"GIF89a"));
}

#[wasm_bindgen_test]
fn an_alphametic_and_a_crossing_are_solved() {
    let sum = "TWO + TWO = FOUR".parse().unwrap();
    assert_eq!(alphametic::Solver::new().budget(timed()).count(&sum, 100), Ok(7));
    let puzzle: river::Puzzle =
        include_str!("../puzzles/river/wolf-goat-cabbage.toml").parse().unwrap();
    let found = Search::graph(puzzle.river().unwrap(), Strategy::BreadthFirst).run(&timed());
    assert_eq!(found.into_result().unwrap().unwrap().cost(), 7);
}
