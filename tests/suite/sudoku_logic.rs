//! Explaining and rating.

use crate::support::{PUZZLE, SOLUTION, quandary, seeded, shared_table};
use proptest::prelude::*;
use quandary::sudoku::{
    self, Answer, Difficulty, Generator, Grid, RateError, Rating, Shape, Solver, Technique,
};
use std::collections::HashSet;

/// Follows an explanation to its end, holding each step against the solution.
fn techniques_of_sound_steps(puzzle: &Grid) -> HashSet<Technique> {
    let Answer::Unique(solution) = sudoku::solve(puzzle) else { panic!("{puzzle} is improper") };
    let (mut steps, mut used) = (Solver::new().explain(puzzle).unwrap(), HashSet::new());
    let mut hardest = Rating::default();
    loop {
        let before = steps.clone();
        let Some(step) = steps.next().transpose().unwrap() else { break };
        let is_true = |&(cell, digit): &_| solution.get(cell) == Some(digit);
        let was_open = |&(cell, digit): &_| before.candidates(cell).any(|it| it == digit);
        let (placed, gone) = (step.placements(), step.eliminations());
        assert!(placed.iter().all(is_true) && !gone.iter().any(is_true), "{puzzle}: {step}");
        assert!(placed.iter().chain(gone).chain(step.pattern()).all(was_open), "{puzzle}: {step}");
        assert!(placed.len() + gone.len() > 0, "{puzzle}: {step}");
        assert!(step.technique().ratings().contains(&step.rating()), "{puzzle}: {step}");
        hardest = hardest.max(step.rating());
        used.insert(step.technique());
    }
    assert_eq!(steps.grid().to_string(), solution.to_string());
    assert_eq!(Solver::new().rate(puzzle).unwrap().rating(), hardest);
    assert_eq!(Solver::new().difficulty(puzzle), Ok(hardest.difficulty()));
    used
}

fn generated(generator: Generator, count: u64) -> Vec<Grid> {
    let mut puzzles = Vec::new();
    generator.generate(0..count, &mut puzzles).unwrap();
    puzzles
}

/// The candidates after some steps, as a pencilmark grid.
fn pencilmarks(puzzle: &Grid, steps_taken: usize) -> String {
    let mut steps = Solver::new().explain(puzzle).unwrap();
    steps.by_ref().take(steps_taken).for_each(drop);
    let marks = puzzle.shape().cells().map(|cell| {
        let digits = steps.candidates(cell).chain(steps.grid().get(cell));
        String::from_iter(digits.map(|digit| digit.get().to_string()))
    });
    Vec::from_iter(marks).chunks(9).map(|row| row.join(" ") + "\n").collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_step_contradicts_the_solution_at_any_size(
        seed: u64,
        size in prop::sample::select(vec![4, 6, 8, 9, 9, 12]),
    ) {
        let generator = Generator::new().shape(Shape::of_size(size).unwrap()).seed(seed);
        techniques_of_sound_steps(&generated(generator, 1)[0]);
    }

    #[test]
    fn a_pencilmark_grid_is_explained_soundly_too(seed: u64, steps_taken in 1..20_usize) {
        let generator = Generator::new().difficulty(Difficulty::Diabolical).seed(seed);
        let marks = pencilmarks(&generated(generator, 1)[0], steps_taken);
        techniques_of_sound_steps(&marks.parse().unwrap());
    }
}

#[test]
fn every_technique_but_the_rarest_is_met_and_is_sound() {
    let mut puzzles =
        generated(Generator::new().ratings("2.5".parse().unwrap()..=Rating::MAX), 700);
    puzzles.push(PUZZLE.parse().unwrap());
    let used: HashSet<_> = puzzles.iter().flat_map(techniques_of_sound_steps).collect();
    let unmet = Technique::ALL.iter().filter(|technique| !used.contains(technique));
    let rarest = [Technique::DirectClaiming, Technique::HiddenQuad, Technique::Jellyfish];
    assert_eq!(Vec::from_iter(unmet.filter(|it| !rarest.contains(it))), [&Technique::Trial; 0]);
}

#[test]
fn a_puzzle_that_needs_a_trial_is_rated_with_a_lower_bound() {
    let grade = Solver::new().rate(&PUZZLE.parse().unwrap()).unwrap();
    assert!(grade.is_lower_bound());
    assert_eq!(grade.rating().difficulty(), Difficulty::Diabolical);
    assert_eq!(quandary(&["sudoku", "rate", "--json", PUZZLE], "").json()[0]["lower_bound"], true);
}

#[test]
fn the_difficulties_change_at_the_published_ratings() {
    use Difficulty::*;
    let ratings = ["1.4", "1.5", "2.4", "2.5", "4.9", "5.0"];
    let difficulties = ratings.map(|text| text.parse::<Rating>().unwrap().difficulty());
    assert_eq!(difficulties, [Easy, Medium, Medium, Hard, Hard, Diabolical]);
}

#[test]
fn a_puzzle_without_one_solution_is_reported_and_not_rated() {
    let (open, broken) = (".".repeat(81), format!("88{}", ".".repeat(79)));
    assert_eq!(Solver::new().rate(&open.parse().unwrap()), Err(RateError::Multiple));
    assert_eq!(Solver::new().rate(&broken.parse().unwrap()), Err(RateError::NoSolution));
    let run = quandary(&["sudoku", "rate"], format!("{open}\n{broken}\n"));
    let verdicts = Vec::from_iter(run.out.lines().map(|line| line.split('\t').nth(1).unwrap()));
    assert_eq!((run.code, verdicts), (1, vec!["multiple", "none"]));
    quandary(&["sudoku", "explain", &open], "").failed(1, "more than one solution");
}

#[test]
fn one_blank_is_a_last_value() {
    let puzzle = format!("81.{}", &SOLUTION[3..]);
    assert_eq!(
        quandary(&["sudoku", "rate", &puzzle], "").out,
        format!("{puzzle}\t1.0\tlast value\n")
    );
    let steps = quandary(&["sudoku", "explain", "--json", &puzzle], "").json();
    assert_eq!((steps.len(), steps[0]["place"].to_string()), (1, "[[1,3,2]]".into()));
}

#[test]
fn a_hint_from_pencilmarks_is_the_step_that_comes_next() {
    let puzzle = &generated(Generator::new().technique(Technique::XWing), 1)[0];
    let steps = quandary(&["sudoku", "explain", "--json", &puzzle.to_string()], "").json();
    let wing = steps.iter().position(|step| step["technique"] == "X-wing").unwrap();
    let hint =
        quandary(&["sudoku", "explain", "--hint", "--json"], pencilmarks(puzzle, wing)).json();
    assert_eq!((hint.len(), &hint[0]["text"]), (1, &steps[wing]["text"]));
}

#[test]
#[ignore = "needs ../shared"]
fn ratings_agree_with_sukaku_explainer() {
    for table in ["sudoku/rated-random.tsv", "sudoku/rated-bank.tsv"] {
        let rate = |row: &Vec<String>| {
            let ours = Solver::new().rate(&row[0].parse().unwrap()).unwrap().rating();
            (ours, row[1].parse::<Rating>().unwrap())
        };
        let pairs = Vec::from_iter(shared_table(table).iter().map(rate));
        let share = |pairs: &[(Rating, Rating)], agree: fn(Rating, Rating) -> bool| {
            pairs.iter().filter(|pair| agree(pair.0, pair.1)).count() as f64 / pairs.len() as f64
        };
        let (low, high): (Vec<_>, Vec<_>) = pairs.iter().partition(|pair| pair.1.tenths() < 50);
        let shares = [
            share(&pairs, |a, b| a.difficulty() == b.difficulty()),
            share(&low, |a, b| a == b),
            share(&high, |a, b| a.tenths().abs_diff(b.tenths()) <= 3),
        ];
        println!("{table}: {shares:.4?}");
        assert!(shares[0] >= 0.98 && shares[1] >= 0.95 && shares[2] >= 0.85, "{shares:?}");
    }
}
