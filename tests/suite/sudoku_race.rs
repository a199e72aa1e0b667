//! The strategies side by side.

use crate::support::{PUZZLE, SOLUTION};
use quandary::Budget;
use quandary::search::{Search, Strategy};
use quandary::sudoku::{Grid, Race, Runner, Standing, Sudoku};

fn finished(puzzle: &str) -> Race {
    let mut race = Race::new(&puzzle.parse().unwrap(), 1);
    while race.step() {}
    race
}

fn digits(runner: &Runner) -> String {
    let (game, _) = runner.position();
    let digit = |cell| game.get(cell).map_or('.', |digit| char::from(b'0' + digit.get()));
    game.puzzle().givens().cells().map(digit).collect()
}

#[test]
fn each_runner_ends_at_the_solution_with_the_work_of_a_search_that_nobody_watches() {
    let (race, puzzle): (_, Grid) = (finished(PUZZLE), PUZZLE.parse().unwrap());
    let easy = finished(&SOLUTION.replace(['1', '2', '3'], ".").replacen("8..", "812", 1));
    assert_eq!(easy.runners()[4].standing(), Standing::Solved);
    assert!(easy.runners()[4].position().0.is_solved());
    for runner in &race.runners()[..4] {
        assert_eq!(
            (runner.standing(), &*digits(runner)),
            (Standing::Solved, SOLUTION),
            "{}",
            runner.name()
        );
    }
    let strategies = [Strategy::DepthFirst, Strategy::BreadthFirst, Strategy::BestFirst];
    for (runner, strategy) in race.runners().iter().zip(strategies) {
        let mut search = Search::tree(Sudoku::new(&puzzle), strategy);
        assert!(search.run(&Budget::unlimited()).into_result().unwrap().is_some());
        assert_eq!(runner.counts()[0], ("nodes", search.stats().visited));
    }
}

#[test]
fn a_step_is_one_node_guess_or_generation() {
    let mut race = Race::new(&PUZZLE.parse().unwrap(), 1);
    let pictures = |race: &Race| Vec::from_iter(race.runners().iter().map(Runner::picture));
    let before = pictures(&race);
    assert!((0..3).all(|_| race.step()));
    assert!(race.runners().iter().all(|runner| runner.counts()[0].1 == 3));
    assert!(before.iter().zip(pictures(&race)).all(|(before, after)| *before != after));
}

#[test]
fn without_a_solution_the_searches_prove_it_and_the_genetic_one_gives_up() {
    use Standing::{GaveUp, NoSolution};
    for puzzle in [PUZZLE.replacen("8..", "8.4", 1), PUZZLE.replacen("8..", "88.", 1)] {
        let standings = Vec::from_iter(finished(&puzzle).runners().iter().map(Runner::standing));
        assert_eq!(standings, [NoSolution, NoSolution, NoSolution, NoSolution, GaveUp]);
    }
}
