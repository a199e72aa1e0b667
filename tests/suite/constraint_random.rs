//! Seeded random models against brute force. Each constraint is stated twice: to the model, and as a
//! closure that knows nothing of the library's checker.

use quandary::constraint::{
    Added, Lit, Method, Model, Propagation, Propagator, Solution, Solver, Sum, Uniqueness, Var,
};
use quandary::evolve::Random;
use quandary::search::{Search, Space, Strategy};
use quandary::{Budget, Stop};
use std::collections::BTreeSet;

type Judge<T> = Box<dyn Fn(&[i64]) -> T>;

struct Maker {
    random: Random,
    model: Model,
    vars: Vec<(Var, Vec<i64>)>,
    rules: Vec<Judge<bool>>,
}

/// The first value is no greater than any other.
struct FirstIsLeast;

impl Propagator for FirstIsLeast {
    fn check(&self, values: &[i64]) -> bool {
        values.iter().all(|value| *value >= values[0])
    }
    fn propagate(&self, domains: &[Vec<i64>], removals: &mut Vec<(usize, i64)>) {
        for (place, domain) in domains.iter().enumerate().skip(1) {
            removals.extend(domain.iter().filter(|&&it| it < domains[0][0]).map(|&it| (place, it)));
        }
    }
    fn blame(&self, _: &[Vec<i64>], _: (usize, i64)) -> Vec<usize> {
        vec![0]
    }
}

impl Maker {
    /// With `wide`, one variable has too many values for one ladder.
    fn new(seed: u64, wide: bool) -> Self {
        let mut maker = Self {
            random: Random::new(seed),
            model: Model::new(),
            vars: Vec::new(),
            rules: Vec::new(),
        };
        for index in 0..if wide { 3 } else { 1 + maker.random.below(7) } {
            let low = maker.number(2);
            let mut values = match maker.random.below(4) {
                _ if wide && index == 0 => {
                    Vec::from_iter(low - 700..300 + 400 * maker.number(2) + 400)
                }
                0 => vec![0, 1],
                1 => maker.several(3, |it| it.number(6)).into_iter().chain([low]).collect(),
                _ => Vec::from_iter(low..=low + maker.random.below(5) as i64),
            };
            let var = maker.model.one_of(values.clone());
            values.sort();
            values.dedup();
            maker.vars.push((var, values));
        }
        for _ in 0..maker.random.below(maker.vars.len() + 2) {
            maker.constrain();
        }
        maker
    }

    fn number(&mut self, reach: i64) -> i64 {
        self.random.below(2 * reach as usize + 1) as i64 - reach
    }

    fn several<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let count = if self.random.chance(0.03) { 0 } else { 1 + self.random.below(most) };
        (0..count).map(|_| make(self)).collect()
    }

    fn lit(&mut self) -> (Lit, Judge<bool>) {
        let index = self.random.below(self.vars.len());
        let (var, values) = &self.vars[index];
        let value = values[self.random.below(values.len())] + i64::from(self.random.chance(0.1));
        match self.random.below(4) {
            0 => (var.is(value), Box::new(move |all| all[index] == value)),
            1 => (!var.is(value), Box::new(move |all| all[index] != value)),
            2 => (var.at_most(value), Box::new(move |all| all[index] <= value)),
            _ => (var.at_least(value), Box::new(move |all| all[index] >= value)),
        }
    }

    fn sum(&mut self, most_terms: usize) -> (Sum, Judge<i64>) {
        let term = |maker: &mut Self| -> (Sum, Judge<i64>) {
            let factor = if maker.random.chance(0.5) { 1 } else { maker.number(4) };
            if maker.random.chance(0.25) {
                let (lit, holds) = maker.lit();
                return (factor * lit, Box::new(move |all| factor * i64::from(holds(all))));
            }
            let index = maker.random.below(maker.vars.len());
            (maker.vars[index].0 * factor, Box::new(move |all| factor * all[index]))
        };
        let (terms, judges): (Vec<_>, Vec<_>) = self.several(most_terms, term).into_iter().unzip();
        let constant = self.number(1);
        let judge = move |all: &[i64]| constant + judges.iter().map(|term| term(all)).sum::<i64>();
        (constant + terms.into_iter().sum::<Sum>(), Box::new(judge))
    }

    fn row(&mut self) -> (Vec<Sum>, Judge<Vec<i64>>) {
        let has_wide = self.vars[0].1.len() > 10;
        let one = |maker: &mut Self| {
            let terms = 1 + usize::from(!has_wide && maker.random.chance(0.1));
            maker.sum(terms)
        };
        let (sums, judges): (Vec<_>, Vec<_>) =
            self.several(if has_wide { 2 } else { 5 }, one).into_iter().unzip();
        (sums, Box::new(move |all| judges.iter().map(|judge| judge(all)).collect()))
    }

    fn any_values(&mut self) -> Vec<i64> {
        self.vars.iter().map(|(_, values)| values[self.random.below(values.len())]).collect()
    }

    fn constrain(&mut self) {
        let count = self.random.below(4) / 2 + self.random.below(8) / 7;
        let conditions = Vec::from_iter((0..count).map(|_| self.lit()));
        let (lits, holds): (Vec<_>, Vec<_>) = self.several(5, Self::lit).into_iter().unzip();
        let holding = move |all: &[i64]| holds.iter().filter(|holds| holds(all)).count();
        let ((left, of_left), (right, of_right), (row, of_row)) =
            (self.sum(3), self.sum(2), self.row());
        let rows = self.several(12, |maker| of_row(&maker.any_values()));
        let (least, most, model) =
            (self.random.below(3), 1 + self.random.below(4), &mut self.model);
        let (added, rule): (Added, Judge<bool>) = match self.random.below(14) {
            0 => (model.clause(lits), Box::new(move |all| holding(all) >= 1)),
            1 => (model.exactly_one(lits), Box::new(move |all| holding(all) == 1)),
            2 => (model.at_most_one(lits), Box::new(move |all| holding(all) <= 1)),
            3 => (
                model.count(lits, least..=most),
                Box::new(move |all| (least..=most).contains(&holding(all))),
            ),
            4 => (model.equal(left, right), Box::new(move |all| of_left(all) == of_right(all))),
            5 => (model.not_equal(left, right), Box::new(move |all| of_left(all) != of_right(all))),
            6 => (model.at_most(left, right), Box::new(move |all| of_left(all) <= of_right(all))),
            7 => (model.at_least(left, right), Box::new(move |all| of_left(all) >= of_right(all))),
            8 => (
                model.all_different(&row),
                Box::new(move |all| BTreeSet::from_iter(of_row(all)).len() == of_row(all).len()),
            ),
            9 => (model.table(row, &rows), Box::new(move |all| rows.contains(&of_row(all)))),
            10 => {
                let step = |&state: &i64, value: i64| {
                    Some((2 * state + value).rem_euclid(5)).filter(|&it| it != 4)
                };
                let end = move |all: &[i64]| {
                    of_row(all).into_iter().try_fold(0, |state, value| step(&state, value))
                };
                (
                    model.sequence(row, 0, step, |&state| state != 1),
                    Box::new(move |all| end(all).is_some_and(|it| it != 1)),
                )
            }
            11 => {
                let holds =
                    |values: &[i64]| values.iter().map(|value| value * value).sum::<i64>() % 3 != 1;
                (model.predicate(row, holds), Box::new(move |all| holds(&of_row(all))))
            }
            12 => {
                let set = |row: &[i64]| BTreeSet::from_iter(row.iter().copied());
                let added = model.combination(&row, &rows);
                let is_row = move |values: Vec<i64>| {
                    set(&values).len() == values.len()
                        && rows.iter().any(|it| set(it) == set(&values))
                };
                (added, Box::new(move |all| is_row(of_row(all))))
            }
            _ => (
                model.propagator(row, FirstIsLeast),
                Box::new(move |all| FirstIsLeast.check(&of_row(all))),
            ),
        };
        conditions.iter().fold(added, |added, condition| added.only_if(condition.0));
        self.rules.push(Box::new(move |all| !conditions.iter().all(|it| it.1(all)) || rule(all)));
    }

    /// Every solution, in order. The library's checker must agree about every assignment.
    fn brute_force(&self) -> Vec<Solution> {
        let extend = |starts: Vec<Vec<i64>>, (_, values): &(Var, Vec<i64>)| {
            starts
                .iter()
                .flat_map(|start| values.iter().map(|&value| [&start[..], &[value]].concat()))
                .collect()
        };
        let all = self.vars.iter().fold(vec![Vec::new()], extend).into_iter().map(Solution::from);
        let is_solution = |candidate: &Solution| {
            let holds = self.rules.iter().all(|rule| rule(candidate.values()));
            assert_eq!(self.model.check(candidate), holds);
            holds
        };
        all.filter(is_solution).collect()
    }
}

/// Asks a question until it is answered, a few guesses at a time.
fn patiently<T>(guesses: u64, mut ask: impl FnMut(&Budget) -> Result<T, Stop>) -> T {
    loop {
        match ask(&Budget::unlimited().nodes(guesses)) {
            Ok(answer) => return answer,
            Err(stop) => assert_eq!(stop, Stop::Nodes),
        }
    }
}

fn answers_match_brute_force(seed: u64, wide: bool, methods: &[Method]) {
    let mut maker = Maker::new(seed, wide);
    let (cost, of_cost) = maker.sum(4);
    maker.model.minimise(cost);
    let everything = maker.brute_force();
    let assumed = maker.several(4, Maker::lit);
    for &method in methods {
        let mut solver = Solver::new(&maker.model, method).unwrap();
        for assumed in [&assumed[..], &[]] {
            let (case, pace) =
                (format!("seed {seed}, {method:?}"), [1, 3, u64::MAX][maker.random.below(3)]);
            let fits = |solution: &&Solution| assumed.iter().all(|it| it.1(solution.values()));
            let expected = Vec::from_iter(everything.iter().filter(fits).cloned());
            solver.assume(assumed.iter().map(|it| it.0)).unwrap();

            let first = patiently(pace, |budget| solver.first(budget));
            assert!(first.map_or(expected.is_empty(), |it| expected.contains(&it)), "{case}");
            let best = patiently(pace, |budget| solver.best(budget));
            let least = expected.iter().map(|it| of_cost(it.values())).min();
            assert!(best.iter().all(|best| expected.contains(best)), "{case}");
            assert_eq!(best.map(|it| of_cost(it.values())), least, "{case}");
            let mut all = Vec::new();
            patiently(pace, |budget| {
                solver.solutions(budget).try_for_each(|it| it.map(|it| all.push(it)))
            });
            all.sort();
            assert_eq!(all, expected, "{case}");
            assert_eq!(
                patiently(pace, |budget| solver.count(budget)),
                expected.len() as u64,
                "{case}"
            );
            match patiently(pace, |budget| solver.unique(budget)) {
                Uniqueness::None => assert_eq!(expected, [], "{case}"),
                Uniqueness::Unique(only) => assert_eq!(expected, [only], "{case}"),
                Uniqueness::Multiple(two) => {
                    assert!(two[0] != two[1] && two.iter().all(|it| expected.contains(it)))
                }
            }
            let skipped = usize::from(wide && method != Method::Learning);
            let vars = Vec::from_iter(maker.vars.iter().skip(skipped).map(|it| it.0));
            let taken =
                |&var: &Var| Vec::from_iter(BTreeSet::from_iter(expected.iter().map(|it| it[var])));
            assert_eq!(
                patiently(pace, |budget| solver.possible(&vars, budget)),
                Vec::from_iter(vars.iter().map(taken)),
                "{case}"
            );

            let clash = patiently(pace, |budget| solver.clash(budget));
            assert_eq!(clash.is_some(), expected.is_empty(), "{case}");
            if let Some(clash) = clash {
                let can_hold_without = |left_out: Option<Lit>| {
                    everything
                        .iter()
                        .any(|it| clash.iter().all(|&lit| it[lit] || Some(lit) == left_out))
                };
                assert!(clash.iter().all(|lit| assumed.iter().any(|it| it.0 == *lit)), "{case}");
                assert!(
                    !can_hold_without(None) && clash.iter().all(|&lit| can_hold_without(Some(lit))),
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn every_method_answers_every_question_as_brute_force_does() {
    for seed in 0..1200 {
        answers_match_brute_force(
            seed,
            false,
            &[Method::Enumeration, Method::Propagation, Method::Learning],
        );
    }
}

#[test]
fn so_they_do_with_a_wide_variable() {
    for seed in 0..40 {
        answers_match_brute_force(
            seed,
            true,
            &[Method::Learning, Method::Propagation][..1 + usize::from(seed % 8 == 0)],
        );
    }
}

#[test]
fn every_strategy_finds_every_solution_and_uniform_cost_finds_the_best_first() {
    for seed in 0..150 {
        let mut maker = Maker::new(seed, false);
        let (cost, of_cost) = maker.sum(4);
        maker.model.minimise(cost);
        let (expected, space) = (maker.brute_force(), Propagation::new(&maker.model).unwrap());
        for strategy in [
            Strategy::BreadthFirst,
            Strategy::BestFirst,
            Strategy::IterativeDeepening,
            Strategy::UniformCost,
        ] {
            let mut search = Search::tree(&space, strategy);
            let paths = search.solutions(&Budget::unlimited()).map(Result::unwrap);
            let mut found = Vec::from_iter(paths.map(|path| {
                let solution = space.solution(path.end()).unwrap();
                assert!(path.moves().iter().all(|guess| solution[guess.lit()]));
                solution
            }));
            assert!(
                strategy != Strategy::UniformCost
                    || found.is_sorted_by_key(|it| of_cost(it.values()))
            );
            found.sort();
            assert_eq!(found, expected, "seed {seed}, {strategy:?}");
        }
    }
}

/// These are too large for brute force. Pairs that must differ, as in colouring a graph, make the learning
/// search meet many conflicts, in which constraints of every other kind take part.
#[test]
fn learning_lists_what_propagation_does_on_larger_models() {
    let (mut conflicts, budget) = (0, Budget::unlimited());
    for seed in 0..12 {
        let mut maker = Maker::new(seed, false);
        (maker.model, maker.vars, maker.rules) = Default::default();
        let vars = maker.model.ints(32, -1..=2);
        maker.vars.extend(vars.iter().map(|&var| (var, vec![-1, 0, 1, 2])));
        let planted = Solution::from(maker.any_values());
        let is_all_open = |model: &Model| {
            Propagation::new(model).is_ok_and(|space| space.estimate(&space.start()) >= 32)
        };
        while maker.rules.len() < 12 {
            let before = maker.model.clone();
            maker.constrain();
            if !maker.model.check(&planted) || !is_all_open(&maker.model) {
                maker.model = before;
                maker.rules.pop();
            }
        }
        for _ in 0..170 {
            let [one, other] = [(); 2].map(|()| vars[maker.random.below(32)]);
            if planted[one] != planted[other] {
                maker.model.all_different([one, other]);
            }
        }
        let [learnt, expected] = [Method::Learning, Method::Propagation].map(|method| {
            let mut solver = Solver::new(&maker.model, method).unwrap();
            let mut all = Vec::from_iter(solver.solutions(&budget).map(Result::unwrap));
            conflicts += solver.effort().conflicts;
            all.sort();
            all
        });
        assert_eq!(learnt, expected, "seed {seed}");
        assert!(learnt.contains(&planted));
        assert!(learnt.iter().all(|it| maker.rules.iter().all(|rule| rule(it.values()))));
    }
    assert!(conflicts > 2000, "{conflicts}");
}
