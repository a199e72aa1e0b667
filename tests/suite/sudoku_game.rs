//! Playing a puzzle, and drawing one by hand.

use crate::support::{PUZZLE, SOLUTION};
use crate::variant_rules::Maker;
use quandary::Budget;
use quandary::sudoku::variant::{Kind, Variant};
use quandary::sudoku::{Cell, Digit, Game, Generator, RateError, Technique, Tutor};

fn cells(text: &str) -> Vec<Cell> {
    text.split_whitespace().map(|cell| cell.parse().unwrap()).collect()
}

fn marks(game: &Game, cell: &str) -> Vec<u8> {
    game.marks(cell.parse().unwrap()).map(Digit::get).collect()
}

fn enter(game: &mut Game, cell: &str, digit: u8) {
    game.enter(cell.parse().unwrap(), Digit::new(digit));
}

#[test]
fn a_digit_rubs_out_the_marks_that_it_sees_and_never_a_given() {
    let mut puzzle: Variant = "1... .... .... ....".parse().unwrap();
    puzzle.draw(Kind::Killer, &cells("r2c2 r3c3"), "").unwrap();
    let mut game = Game::new(puzzle);
    game.fill_marks();
    assert_eq!([marks(&game, "r2c2"), marks(&game, "r3c3")], [&[2, 3, 4][..], &[1, 2, 3, 4]]);
    for (cell, digit) in [("r2c2", 3), ("r1c1", 2), ("r9c9", 2), ("r4c4", 5)] {
        enter(&mut game, cell, digit);
    }
    let seen = ["r2c2", "r3c3", "r2c4", "r4c4"].map(|cell| marks(&game, cell));
    assert_eq!(seen, [&[][..], &[1, 2, 4], &[1, 2, 4], &[1, 2, 3, 4]]);
    assert_eq!(game.get(cells("r1c1")[0]), Digit::new(1));
}

#[test]
fn no_part_of_a_solution_has_a_conflict() {
    let mut checked = 0;
    for (seed, &kind) in (0..).zip(Kind::ALL) {
        let (puzzle, solutions) = Maker::new(6, seed).puzzle(&[kind]);
        let Some(solution) = solutions.first() else { continue };
        let mut game = Game::new(puzzle.clone());
        for (cell, &digit) in puzzle.givens().cells().zip(solution) {
            game.enter(cell, Digit::new(digit));
            assert_eq!(game.conflicts(), [], "{kind}");
        }
        assert!(game.is_solved(), "{kind}");
        checked += 1;
    }
    assert!(checked > Kind::ALL.len() / 2);
}

#[test]
fn a_clue_is_in_conflict_once_it_is_filled_and_not_kept() {
    let mut puzzle = Variant::new(4).unwrap();
    puzzle.draw(Kind::Killer, &cells("r1c1 r1c2"), "3").unwrap();
    let mut game = Game::new(puzzle);
    enter(&mut game, "r1c1", 4);
    assert_eq!(game.conflicts(), []);
    enter(&mut game, "r1c2", 1);
    assert_eq!(game.conflicts(), cells("r1c1 r1c2"));
}

#[test]
fn a_mistake_is_found_although_it_breaks_no_rule_yet() {
    let mut game = Game::new(PUZZLE.parse().unwrap());
    enter(&mut game, "r1c2", SOLUTION.as_bytes()[1] - b'0');
    enter(&mut game, "r1c3", 4);
    assert_eq!(game.conflicts(), []);
    assert_eq!(game.mistakes(&Budget::unlimited()), Ok(cells("r1c3")));
    assert_eq!(game.hint(&Tutor::new()).err(), Some(RateError::NoSolution));
}

#[test]
fn hints_lead_to_the_solution_whatever_marks_the_player_has_made() {
    let puzzle = Generator::new().technique(Technique::XWing).seed(1).puzzle(0).unwrap();
    for noted in [None, Digit::new(1)] {
        let (mut game, mut techniques) = (Game::new((&puzzle).into()), Vec::new());
        for (cell, digit) in puzzle.shape().cells().filter_map(|cell| Some((cell, noted?))) {
            game.mark(cell, digit, true);
        }
        while let Some((before, step)) = game.hint(&Tutor::new()).unwrap() {
            game.take(&before, &step);
            techniques.push(step.technique());
            assert!(techniques.len() < 200, "a hint is given again and again");
        }
        assert!(game.is_solved());
        assert!(noted.is_some() || techniques.contains(&Technique::XWing));
    }
}

#[test]
fn a_dot_keeps_its_colour_on_a_dark_page() {
    let mut puzzle = Variant::new(4).unwrap();
    let has_black =
        |puzzle: &Variant| Game::new(puzzle.clone()).picture(&[]).contains("\"#000000\"");
    assert!(!has_black(&puzzle));
    puzzle.draw(Kind::Ratio, &cells("r1c1 r1c2"), "").unwrap();
    assert!(has_black(&puzzle));
}

#[test]
fn a_stroke_means_what_its_kind_needs_and_the_same_again_rubs_it_out() {
    let strokes = [
        (Kind::AntiKing, "", "", "anti-king"),
        (Kind::Killer, "r2c1 r1c1 r2c1", "9", "killer 9: r1c1 r2c1"),
        (Kind::Thermometer, "r2c2 r1c1", "", "thermometer r2c2 r1c1"),
        (Kind::Odd, "r1c1 r5c5", "", "odd r1c1; odd r5c5"),
        (Kind::Xv, "r1c1 r1c2 r2c2", "v", "xv V: r1c1 r1c2; xv V: r1c2 r2c2"),
        (Kind::Skyscraper, "r3c6 r3c5", "2", "skyscraper 2: r3c7"),
    ];
    for (kind, path, number, clues) in strokes {
        let mut puzzle = Variant::new(6).unwrap();
        puzzle.draw(kind, &cells(path), number).unwrap();
        assert_eq!(
            Vec::from_iter(puzzle.clues().iter().map(|it| it.to_string())).join("; "),
            clues
        );
        puzzle.draw(kind, &cells(path), number).unwrap();
        assert_eq!(puzzle.clues(), []);
    }
}

#[test]
fn a_stroke_that_does_not_suit_says_why_and_changes_nothing() {
    let strokes = [
        (Kind::Killer, "", "", "a cell"),
        (Kind::Killer, "r1c1", "many", "number"),
        (Kind::Arrow, "r1c1", "", "two cells"),
        (Kind::Ratio, "r1c1 r1c2 r2c3", "", "share an edge"),
        (Kind::Xv, "r1c1 r1c2", "", "X or V"),
        (Kind::Quadruple, "r1c1 r1c2 r1c3 r1c4", "1", "round a corner"),
        (Kind::Sandwich, "r2c2 r2c3", "5", "starts at the edge"),
        (Kind::Odd, "r1c1 r9c9", "", "r9c9"),
    ];
    for (kind, path, number, cause) in strokes {
        let mut puzzle = Variant::new(6).unwrap();
        let error = puzzle.draw(kind, &cells(path), number).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
        assert_eq!(puzzle.clues(), []);
    }
}

#[test]
fn a_region_rubs_out_those_that_it_cuts_into() {
    let mut puzzle = Variant::new(4).unwrap();
    assert!(puzzle.draw_region(&cells("r1c1 r1c2")).is_err());
    puzzle.draw_region(&cells("r1c1 r1c2 r1c3 r1c4")).unwrap();
    let [first, last, cut, far] =
        [0, 1, 2, 3].map(|at| puzzle.region(cells("r1c1 r1c4 r2c1 r4c4")[at]));
    assert!(first.is_some() && first == last && cut.is_none() && far.is_some() && far != first);
}
