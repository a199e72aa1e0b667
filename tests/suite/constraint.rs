//! Constraint models with known answers, mistakes in models, budgets, and proofs.

use crate::support::Scratch;
use quandary::constraint::{
    Lit, Method, Model, ModelError, Solution, Solver, Sum, Uniqueness, Var,
};
use quandary::evolve::Random;
use quandary::search::Outcome;
use quandary::{Budget, Stop};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

const METHODS: [Method; 3] = [Method::Enumeration, Method::Propagation, Method::Learning];

fn learning(model: &Model) -> Solver {
    Solver::new(model, Method::Learning).unwrap()
}

fn guesses(most: u64) -> Budget {
    Budget::unlimited().nodes(most)
}

fn queens(size: i64) -> Model {
    let mut model = Model::new();
    let queens = model.ints(size as usize, 0..size);
    for slope in [-1, 0, 1] {
        model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + slope * row));
    }
    model
}

/// One more pigeon than there are holes, or random clauses of three, as DIMACS numbers.
fn clauses(seed: u64) -> Vec<Vec<i32>> {
    if let holes @ ..8 = seed as i32 {
        let sits = |pigeon: i32, hole: i32| pigeon * holes + hole + 1;
        let somewhere =
            (0..=holes).map(|pigeon| (0..holes).map(|hole| sits(pigeon, hole)).collect());
        let pairs = (0..=holes).flat_map(|one| (0..one).map(move |other| (one, other)));
        let apart = pairs.flat_map(|(one, other)| {
            (0..holes).map(move |hole| vec![-sits(one, hole), -sits(other, hole)])
        });
        return somewhere.chain(apart).collect();
    }
    let mut random = Random::new(seed);
    let mut lit = || (1 + random.below(150) as i32) * [1, -1][random.below(2)];
    (0..660).map(|index| (0..[1, 2, 3][(index / 2).min(2)]).map(|_| lit()).collect()).collect()
}

fn model_of(clauses: &[Vec<i32>]) -> Model {
    let mut model = Model::new();
    let booleans = model.bools(150);
    for clause in clauses {
        let lit = |&number: &i32| booleans[number.unsigned_abs() as usize - 1];
        model.clause(
            clause.iter().map(|number| if *number > 0 { lit(number) } else { !lit(number) }),
        );
    }
    model
}

#[test]
fn known_counts_are_reached() {
    assert_eq!(learning(&queens(10)).count(&Budget::unlimited()), Ok(724));
    for method in METHODS {
        assert_eq!(Solver::new(&queens(6), method).unwrap().count(&Budget::unlimited()), Ok(4));
        assert_eq!(Solver::new(&Model::new(), method).unwrap().count(&Budget::unlimited()), Ok(1));
    }
    let mut magic = Model::new();
    let cells = magic.ints(16, 1..=16);
    magic.all_different(&cells);
    let lines = (0..4).flat_map(|line| [(4 * line, 1), (line, 4)]).chain([(0, 5), (3, 3)]);
    for (start, step) in lines {
        magic.equal(cells[start..].iter().step_by(step).take(4).sum::<Sum>(), 34);
    }
    magic.equal(cells[0], 1);
    // Of the 880 magic squares, 208 have a 1 in a corner; each can lie two ways with it there.
    assert_eq!(learning(&magic).count(&Budget::unlimited()), Ok(416));
}

#[test]
fn the_shortest_golomb_ruler_with_seven_marks_is_25_long() {
    let mut model = Model::new();
    let marks = model.ints(7, 0..50);
    marks.windows(2).for_each(|pair| _ = model.at_most(pair[0] + 1, pair[1]));
    model.all_different(
        (0..7)
            .flat_map(|far| (0..far).map(move |near| (far, near)))
            .map(|(far, near)| marks[far] - marks[near]),
    );
    model.minimise(marks[6]);
    let mut solver = learning(&model);
    let lengths =
        Vec::from_iter(solver.improvements(&Budget::unlimited()).map(|it| it.unwrap()[marks[6]]));
    assert!(lengths.is_sorted_by(|worse, better| worse > better));
    assert_eq!(lengths.last(), Some(&25));
    assert_eq!(solver.best(&guesses(0)).unwrap().unwrap()[marks[6]], 25);
}

#[test]
fn too_few_values_for_some_of_the_variables_are_seen_without_search() {
    let mut model = Model::new();
    let values = model.ints(40, 0..60);
    model.all_different(&values);
    let crowded = Vec::from_iter(values[..30].iter().map(|value| value.at_most(28)));
    let mut solver = learning(&model);
    solver.assume(crowded.clone()).unwrap();
    assert_eq!(solver.clash(&guesses(100_000)), Ok(Some(crowded)));
}

#[test]
fn wide_ranges_take_few_guesses() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.int(-1_000_000_000_000..=1_000_000_000_000));
    model.equal(x + y, 987_654_321_987);
    model.equal(z, 3 * x - 7);
    model.at_least(y, 123_456_789_123);
    model.maximise(x);
    let best = learning(&model).best(&guesses(100_000)).unwrap().unwrap();
    assert_eq!([best[x], best[y], best[z]], [333_333_333_335, 654_320_988_652, 999_999_999_998]);
    model.equal(2 * x + 4 * y, 7);
    assert_eq!(learning(&model).first(&guesses(0)), Ok(None));
}

#[test]
fn sums_are_exact_up_to_the_limit_and_refused_past_it() {
    const HALF: i64 = 1 << 59;
    let mut model = Model::new();
    let (x, y) = (model.int(-HALF..=HALF), model.one_of([-HALF, 1, HALF]));
    model.all_different([x + y, x - y]);
    model.equal(x, y);
    model.maximise(x + y);
    let best = learning(&model).best(&guesses(100_000)).unwrap().unwrap();
    assert_eq!(best.total(x + y), Some(2 * HALF));
    assert_eq!(best.total(x * i64::MAX), None);

    let mistakes: [fn(&mut Model, Var, Lit); 7] = [
        |model, _, _| _ = model.int(0..),
        |model, _, _| _ = model.one_of([i64::MIN, i64::MAX]),
        |model, x, _| _ = model.equal(x * i64::MAX * 2 * i64::MAX, 0),
        |model, x, _| _ = model.at_most(x + i64::MAX + i64::MAX + 2, 5),
        |model, x, _| _ = model.at_least(x, i64::MIN),
        |model, _, flag| {
            model.maximise([flag * HALF, flag * HALF, flag * HALF].iter().sum::<Sum>())
        },
        |model, x, _| _ = model.sequence([x * i64::MAX], 0, |_, _| Some(0), |_| true),
    ];
    for mistake in mistakes {
        let mut model = Model::new();
        let (x, flag) = (model.int(0..5), model.bool());
        mistake(&mut model, x, flag);
        for method in METHODS {
            assert_eq!(Solver::new(&model, method).err(), Some(ModelError::Overflow));
        }
    }
}

#[test]
fn other_mistakes_are_named() {
    let fault = |build: &dyn Fn(&mut Model, Var)| {
        let mut model = Model::new();
        let wide = model.int(0..1_000_000);
        build(&mut model, wide);
        Solver::new(&model, Method::Learning).unwrap_err()
    };
    let foreign = Model::new().bools(9)[8];
    assert_eq!(fault(&|model, _| _ = model.clause([foreign])), ModelError::ForeignVariable);
    assert_eq!(
        fault(&|model, _| _ = model.clause([]).only_if(foreign)),
        ModelError::ForeignVariable
    );
    assert_eq!(
        fault(&|model, wide| _ = model.predicate([wide], |_| true)),
        ModelError::TooManyValues
    );
    assert_eq!(fault(&|model, _| _ = model.ints(100_000, 0..200)), ModelError::TooLarge);
    let ragged = fault(&|model, wide| _ = model.table([wide], [vec![1], vec![1, 2]]));
    assert_eq!(ragged.to_string(), "a row of a table has 2 values, for 1 variables");
    assert_eq!(learning(&Model::new()).assume([foreign]), Err(ModelError::ForeignVariable));
    assert_eq!(Solver::proving(&queens(4)).err(), Some(ModelError::NotClauses));
    assert!(!queens(4).check(&Solution::from(vec![1, 3])));
}

#[test]
fn a_variable_with_no_values_leaves_no_solution() {
    let mut model = Model::new();
    model.int(3..3);
    assert_eq!(learning(&model).unique(&Budget::unlimited()), Ok(Uniqueness::None));
}

#[test]
fn every_limit_pauses_the_search() {
    let cancelled = Budget::unlimited().cancel_flag(Arc::new(AtomicBool::new(true)));
    let late = Budget::unlimited().time(std::time::Duration::ZERO);
    for method in METHODS {
        let mut solver = Solver::new(&queens(5), method).unwrap();
        assert_eq!(solver.run(&guesses(0)), Outcome::Paused(Stop::Nodes));
        assert_eq!(solver.count(&cancelled), Err(Stop::Cancelled));
        assert_eq!(solver.count(&late), Err(Stop::Time));
        assert_eq!(solver.count(&Budget::unlimited().memory(1)), Err(Stop::Memory));
        assert_eq!(solver.count(&Budget::unlimited()), Ok(10));
    }
}

#[test]
fn a_search_is_the_same_however_it_is_paused_and_on_whatever_thread() {
    for model in [model_of(&clauses(7)), model_of(&clauses(9)), queens(40)] {
        let mut whole = learning(&model);
        let expected = whole.first(&Budget::unlimited());
        let mut paused = learning(&model);
        let in_pieces = move || loop {
            if let found @ Ok(_) = paused.first(&guesses(7)) {
                return (found, paused.effort());
            }
        };
        assert_eq!(std::thread::spawn(in_pieces).join().unwrap(), (expected, whole.effort()));
    }
}

#[test]
#[ignore = "needs the DRAT checker `rate`"]
fn an_outside_checker_accepts_every_proof() {
    let (scratch, mut proved) = (Scratch::new(), 0);
    let is_accepted = |clauses: &[Vec<i32>], proof: &str| {
        let line = |clause: &Vec<i32>| {
            String::from_iter(clause.iter().map(|lit| format!("{lit} "))) + "0\n"
        };
        let lines = String::from_iter(clauses.iter().map(line));
        let formula = scratch.write("formula.cnf", format!("p cnf 150 {}\n{lines}", clauses.len()));
        let mut rate = std::process::Command::new("rate");
        let output = rate.args([formula, scratch.write("proof.drat", proof)]).output().unwrap();
        String::from_utf8_lossy(&output.stdout).contains("s VERIFIED")
    };
    for seed in 1..40 {
        let (clauses, model) = (clauses(seed), model_of(&clauses(seed)));
        let mut solver = Solver::proving(&model).unwrap();
        match solver.first(&Budget::unlimited()).unwrap() {
            Some(solution) => assert!(model.check(&solution)),
            None => {
                let proof = solver.take_proof();
                assert!(is_accepted(&clauses, &proof), "seed {seed}");
                assert!(
                    seed >= 8 || !is_accepted(&clauses[1..], &proof),
                    "the checker accepts anything"
                );
                proved += 1;
            }
        }
    }
    assert!(proved > 20);
}
