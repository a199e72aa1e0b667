//! The `serde` feature: in JSON, and in postcard, which does not describe itself.

#![cfg(feature = "serde")]

use crate::life_engines::{built_in, grids, rules, soup};
use crate::support::{PUZZLE, SOLUTION, seeded};
use proptest::prelude::*;
use quandary::comonad::{Ring, Torus};
use quandary::evolve::*;
use quandary::life::{self, Census, CensusFile, Format, Identity, Pattern, Rect, Surveyor, World};
use quandary::search::{self, Search, Space};
use quandary::sudoku::{self, Alphabet, Cell, Grid, Parameter, Preset, Recipe, Shape, Solver};
use quandary::{Budget, Fraction, Natural, Place, Stop, VectorLevel, alphametic, river};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::fmt::Debug;

trait Stored: Serialize + DeserializeOwned + Debug {}
impl<T: Serialize + DeserializeOwned + Debug> Stored for T {}

#[track_caller]
fn copies<T: Stored>(value: &T) -> [T; 2] {
    let (text, bytes) = (serde_json::to_string(value), postcard::to_allocvec(value));
    [serde_json::from_str(&text.unwrap()).unwrap(), postcard::from_bytes(&bytes.unwrap()).unwrap()]
}

#[track_caller]
fn survives<T: Stored + PartialEq>(value: T) {
    copies(&value).iter().for_each(|copy| assert_eq!(*copy, value));
}

/// For a type with no `==`, or a value with NaN in it.
#[track_caller]
fn survives_in_every_field<T: Stored>(value: &T) {
    copies(value).iter().for_each(|copy| assert_eq!(format!("{copy:?}"), format!("{value:?}")));
}

#[track_caller]
fn is_stored_as<T: Stored + PartialEq>(value: T, expected: Value) {
    assert_eq!(json!(value), expected);
    survives(value);
}

#[track_caller]
fn refuses<T: Stored>(forms: Value) {
    for form in forms.as_array().unwrap() {
        assert!(T::deserialize(form).is_err(), "{form}");
    }
}

/// Each of the `changes`, from a JSON pointer to a value, spoils a sound form.
#[track_caller]
fn refuses_with<T: Stored>(sound: &T, changes: Value) {
    for (pointer, value) in changes.as_object().unwrap() {
        let mut form = json!(sound);
        *form.pointer_mut(pointer).unwrap() = value.clone();
        assert!(T::deserialize(&form).is_err(), "{pointer}");
    }
}

fn parse<T: std::str::FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

#[test]
fn what_has_a_whole_text_is_stored_as_it() {
    macro_rules! texts {
        ($($Type:ty: $good:expr, $bad:expr;)*) => {$(
            is_stored_as(parse::<$Type>($good), json!($good));
            refuses::<$Type>(json!([$bad, null, {}]));
        )*};
    }
    texts! {
        Fraction: "-5/2", "1/0";
        Natural: "340282366920938463463374607431768211456", "-1";
        quandary::parallel::Shard: "2/8", "9/8";
        VectorLevel: "neon", "mmx";
        Alphabet: "0-F", "greek";
        Cell: "r3c25", "r0c1";
        sudoku::Digit: "25", "26";
        Shape: "3x2", "1x9";
        sudoku::Unit: "box 9", "row 26";
        sudoku::Symmetry: "rotate180", "spiral";
        sudoku::Rating: "4.2", "25.6";
        sudoku::Difficulty: "hard", "fiendish";
        sudoku::Technique: "X-wing", "guess";
        Grid: SOLUTION, &SOLUTION[1..];
        life::Engine: "hashlife", "steam";
        life::Rule: "B2-a/S12", "B9/S";
        life::Topology: "K30*,20", "S3,4";
        World: "B36/S23:T30+5,20", "B3/S23:Q";
    }
}

#[test]
fn the_core_keeps_its_values_and_its_checks() {
    is_stored_as(Stop::Time, json!("Time"));
    let torus = Torus::new(3, vec![1, 2, 3, 4, 5, 6]).unwrap().shift(2, 1);
    refuses_with(&torus, json!({"/width": 0, "/cells": [1, 2], "/index/0": 3, "/index/1": 2}));
    is_stored_as(torus, json!({"width": 3, "cells": [1, 2, 3, 4, 5, 6], "index": [2, 1]}));
    let ring = Ring::new(vec!['a', 'b']).unwrap().shift(1);
    refuses_with(&ring, json!({"/cells": [], "/index": 2}));
    is_stored_as(ring, json!({"cells": ["a", "b"], "index": 1}));
    refuses::<Place>(json!([
        {"line": 1, "text": "é", "span": {"start": 1, "end": 2}},
        {"line": 1, "text": "ab", "span": {"start": 2, "end": 1}},
        {"line": 0, "text": "ab", "span": {"start": 0, "end": 1}},
    ]));
}

#[test]
fn a_run_keeps_its_members_even_with_no_finite_fitness() {
    for fitness in [0.1, f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let run =
            Evolution::new(Bits::new(70), |_| fitness, Settings::maximise().population(2)).unwrap();
        survives_in_every_field(run.best());
        let mut report = run.report();
        // Without its `float_roundtrip` feature, serde_json may misread the last of seventeen digits.
        report.diversity = 0.5;
        survives_in_every_field(&report);
        survives(run.checkpoint("label"));
        refuses_with(&run.checkpoint("label"), json!({"/0": 0, "/40": 255}));
    }
    is_stored_as(BitString::from_iter([true, true, false]), json!("110"));
    refuses::<BitString>(json!(["012"]));
    survives((Selection::Tournament(4), Replacement::SteadyState { dropped: 2, mutated: 1 }));
    let lcg = Lcg::new(171, 71, 100, 5).unwrap();
    refuses_with(&lcg, json!({"/modulus": 0, "/last": 100}));
    survives(lcg);
}

#[test]
fn grids_keep_their_boxes_alphabets_and_pencilmarks() {
    let alphabets = [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, Alphabet::Numbers];
    let shapes = [(2, 2), (3, 2), (2, 4), (3, 3), (4, 3), (4, 4), (5, 5)];
    for shape in shapes.map(|(height, width)| Shape::with_boxes(height, width).unwrap()) {
        let mut sparse = Grid::empty(shape);
        sparse.set(parse("r1c2"), Some(parse("3")));
        // Only grids up to 9×9 can have pencilmarks.
        let pencilled = (shape.size() <= 9).then(|| {
            let (all, none) = (&"123456789"[..shape.size()], ".".repeat(shape.size()));
            let rest = all.repeat(shape.size().pow(2) - 2);
            parse(&format!("12{}{none}{rest} # box={shape}", &none[2..]))
        });
        assert!(pencilled.iter().all(Grid::is_pencilled));
        for grid in [Grid::empty(shape), sparse].into_iter().chain(pencilled) {
            alphabets.iter().for_each(|&alphabet| survives(grid.clone().with_alphabet(alphabet)));
        }
    }
}

#[test]
fn sudokus_findings_survive() {
    let (solver, small) = (Solver::new(), "1... ..2. .3.. ...4");
    for text in [small, "11.. .... .... ....", "1... .... .... ....", "12.. ..3. ..4. ...."] {
        survives((sudoku::solve(&parse(text)), solver.check(&parse(text)).unwrap()));
    }
    for number in 0..12 {
        let puzzle = sudoku::Generator::new().puzzle(number).unwrap();
        solver.explain(&puzzle).unwrap().for_each(|step| survives(step.unwrap()));
        survives(solver.rate(&puzzle).unwrap());
    }
    let none = json!({"rating": "0.0", "technique": null, "used": []});
    is_stored_as(solver.rate(&parse(SOLUTION)).unwrap(), none);
    let grade = solver.rate(&parse(small)).unwrap();
    refuses_with(&grade, json!({"/rating": "0.5", "/technique": null, "/used": []}));
    let step = solver.explain(&parse(small)).unwrap().next().unwrap().unwrap();
    refuses_with(&step, json!({"/rating": "0.5", "/placements": [], "/pattern": [["r0c0", "1"]]}));
    survives(sudoku::Paper::Letter);
}

#[test]
fn sudokus_genes_and_recipes_survive() {
    let genes = sudoku::RowGenes::new(&parse(PUZZLE), Preset::Plain).unwrap();
    let chromosome = genes.chromosome(&parse(SOLUTION)).unwrap();
    refuses_with(&chromosome, json!({"/0": 0, "/1": 10, "": [1, 2, 3]}));
    is_stored_as(chromosome, SOLUTION.bytes().map(|digit| digit - b'0').collect());
    let recipe: Recipe = parse("--selection tournament --crossover both --generator lcg:5:3:16");
    let advanced = recipe.clone().with(Parameter::Generator(Lcg::new(5, 3, 16, 7)));
    refuses_with(&advanced, json!({"/flags": "--speed 3", "/lcg/modulus": 17}));
    survives(Vec::from_iter(recipe.parameters().cloned().chain([Parameter::MutationRate(0.5)])));
    survives([recipe, advanced, Recipe::new()]);
    let tuner = sudoku::Tuner::new(Recipe::new()).vary([4, 8].map(Parameter::Population)).runs(2);
    survives(tuner.tune(&[parse("1... ..2. .3.. ...4")], |_| {}).unwrap());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_pattern_survives_in_any_world(rule in rules(), grid in grids(1..40_u32), seed: u64) {
        let pattern = soup(format!("{rule}{grid}").parse()?, seed);
        survives((pattern.world(), pattern.bounds(), pattern));
    }
}

#[test]
fn a_pattern_keeps_its_farthest_cells_and_every_byte_of_its_comments() {
    let file = b"!Name:  Caf\xe9 \n! two\n.O\nOO\n";
    let mut pattern = life::Reader::new().read(&file[..]).unwrap();
    pattern.add_comment("  spaced  \n\n#CXRLE Pos=9,9\nx = 1, y = 1");
    pattern.set_generation(Natural::power_of_two(200));
    let written = |pattern: &Pattern| {
        [Format::Rle, Format::Plaintext].map(|format| {
            let mut bytes = Vec::new();
            pattern.write(format, &mut bytes).map(|()| bytes).unwrap()
        })
    };
    for copy in copies(&pattern) {
        assert_eq!(
            (&copy, copy.comments(), written(&copy)),
            (&pattern, pattern.comments(), written(&pattern))
        );
    }
    let (two_lines, unmarked) = (json!({"Text": "a\no!"}), json!({"Line": "o!"}));
    let too_wide = "x = 9, y = 1, rule = B3/S23:T4,4\n9o!";
    refuses_with(
        &pattern,
        json!({"/text": too_wide, "/comments/0": two_lines, "/comments/1": unmarked}),
    );

    let Rect { left, top, right, bottom } = Rect::EVERYWHERE;
    let corners =
        Pattern::from_cells(World::default(), [(left, top), (right - 1, bottom - 1)]).unwrap();
    refuses_with(&corners.bounds(), json!({"/0": "x", "/2": "0", "/3": "-1"}));
    let within = [(left / 4, top / 4), (right / 4 - 1, bottom / 4 - 1)];
    survives(Pattern::from_cells(World::default(), within).unwrap());
    survives((corners.bounds(), corners, Pattern::default(), Rect::EVERYWHERE, Format::Life106));
}

#[test]
fn lifes_findings_survive() {
    let identify = |name| built_in(name).identify(2000, &Budget::unlimited()).unwrap();
    refuses_with(&identify("glider"), json!({"/name": "block", "/period": 0}));
    survives([identify("glider"), identify("r-pentomino"), Identity::default()]);

    let catagolue = include_str!("../fixtures/census-2.json").parse::<CensusFile>().unwrap();
    refuses_with(
        &catagolue,
        json!({"/source/Catagolue/root": "", "/source/Catagolue/symmetry": "D8"}),
    );
    let mut file = CensusFile::new(life::Rule::LIFE, u64::MAX, 10, parse("2/2")).unwrap();
    Surveyor::new(file.rule, u64::MAX).unwrap().survey(file.soups(), &mut file.census).unwrap();
    refuses_with(&file, json!({"/planned": 4, "/census/unsettled": 6}));
    let misnamed = json!({"<b>": {"count": 1, "first_soup": 0}});
    refuses_with::<Census>(&file.census, json!({"/soups": u64::MAX, "/objects": misnamed}));
    survives(file.clone());
    file.shard = None;
    survives(file);
}

#[test]
fn an_alphametic_keeps_its_rules_its_layout_and_what_is_fixed() {
    use alphametic::{Puzzle, Rules, Solver, WordList};
    let rules = Rules::in_base(12).unwrap().leading_zeros(true).lone_zeros(false);
    let columns = "   ABC\n x  DE\n -----\n  FGHI\n  JKL\n -----\n  MNOP\n";
    for text in [columns, "Maß + a? = b?b"] {
        let mut puzzle = Puzzle::parse(text, rules).unwrap();
        for (letter, digit) in [('z', 0), ('a', 11), ('s', 2), ('b', 1), ('b', 2)] {
            puzzle.fix(letter, digit);
            survives_in_every_field(&puzzle);
        }
        refuses_with(&puzzle, json!({"/text": "A +", "/rules/base": 37, "/fixed": [["a", 12]]}));
    }
    let puzzle = serde_json::from_value(json!({"text": "SEND + MORE = MONEY"})).unwrap();
    let mut solutions = Vec::new();
    Solver::new().solve(&puzzle, 2, &mut solutions).unwrap();
    is_stored_as(solutions, json!([[9, 5, 6, 7, 1, 0, 8, 2]]));
    refuses::<alphametic::Solution>(json!([[36], vec![0; 65]]));

    let words = WordList::parse("One\nÉté\ncan't\none\ntwo").unwrap();
    survives_in_every_field(&words);
    refuses_with(&words, json!({"/words": [], "/words/1": "ONE", "/words/2": "a b"}));
}

#[test]
fn river_puzzles_and_their_solutions_survive() {
    for (_, text) in river::built_in() {
        survives_in_every_field(&parse::<river::Puzzle>(text));
    }
    let puzzle = river::Puzzle::ferry(0_u8, [1, 2, 3], |a, b| a + 1 == *b);
    survives_in_every_field(&puzzle);
    let river = puzzle.river().unwrap();
    let found = Search::graph(&river, search::Strategy::BreadthFirst).run(&Budget::unlimited());
    let path = found.into_result().unwrap().unwrap();
    survives((path.states().to_vec(), path.moves().to_vec()));
    refuses_with(&path.moves()[0], json!({"/to": 0, "/from": 16, "/load": u32::MAX}));
    refuses::<river::Position>(json!(["ff", "", "z"]));
    refuses_with(
        &puzzle,
        json!({
            "/title": "a\nb", "/kinds": [], "/kinds/0/count": 0, "/kinds/0/weight": u64::MAX,
            "/places": ["left"], "/places/1": "left", "/routes": [], "/routes/0": [1, 0],
            "/rules/0/never": [4], "/rules/0/others": [2, 2],
        }),
    );
    let verdict = parse::<river::Puzzle>("capacity = 1\nitems = ['a', 'b']").check("a, b").unwrap();
    assert!(verdict.breach.is_some());
    survives(verdict);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_river_takes_any_position_and_crossing_calmly(bits: u128, load in 0..20_u32, from in 0..3_u8, ahead in 1..14_u8) {
        let position = serde_json::from_value(json!(format!("{:x}", bits << 8 | u128::from(from))))?;
        let crossing = serde_json::from_value(json!({"load": load, "from": from, "to": from + ahead}))?;
        for (_, text) in river::built_in() {
            let puzzle: river::Puzzle = text.parse()?;
            let (river, mut moves) = (puzzle.river()?, vec![crossing]);
            river.moves(&position, &mut moves);
            for crossing in moves {
                prop_assert!(river.cost(&position, &crossing).max(river.estimate(&position)) <= 1_000_000);
                if let Some(next) = river.apply(&position, &crossing) {
                    prop_assert!(river.boat(next) < puzzle.places().len());
                }
            }
        }
    }
}
