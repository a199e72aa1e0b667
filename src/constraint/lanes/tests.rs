//! The lanes list what plain enumeration does, and in one order at every vector level.

use super::Lanes;
use crate::constraint::{Lit, Method, Model, Solver, Sum, Var};
use crate::evolve::Random;
use crate::{Budget, VectorLevel};

fn random_model(random: &mut Random) -> (Model, Vec<Lit>) {
    let (mut model, low) = (Model::new(), [0, 1, 1, 12][random.below(4)]);
    let mut vars =
        Vec::from_iter((0..6).map(|_| {
            model.one_of((low..low + 5).filter(|&it| it == low + 2 || random.chance(0.8)))
        }));
    let lit = |vars: &[Var], random: &mut Random| {
        let (var, value) = (vars[random.below(vars.len())], low + random.below(6) as i64);
        [var.is(value), !var.is(value), var.at_most(value), var.at_least(value)][random.below(4)]
    };
    for _ in 0..1 + random.below(4) {
        random.shuffle(&mut vars);
        let (some, lits) = (&vars[..2 + random.below(3)], [(); 3].map(|()| lit(&vars, random)));
        let rows = Vec::from_iter(
            (0..20).map(|_| Vec::from_iter(some.iter().map(|_| low + random.below(5) as i64))),
        );
        let factors = Vec::from_iter(some.iter().map(|_| [1, 1, 1, -1, 3, -2][random.below(6)]));
        let sum = some.iter().zip(&factors).map(|(&var, &factor)| factor * var).sum::<Sum>()
            + random.below(3) as i64 * lits[0];
        let target = factors.iter().sum::<i64>() * (low + 2) + random.below(3) as i64;
        let (kind, conditions) = (random.below(10), &lits[1..1 + random.below(5) / 2]);
        let added = match kind {
            0 => model.clause(lits),
            1 => model.count(lits, random.below(3)..2 + random.below(3)),
            2 | 3 => model.equal(sum, target),
            4 => model.at_most(sum, target),
            5 | 6 => model.all_different(some),
            7 => model.combination(some, rows),
            8 => model.table(some, rows),
            _ => model.predicate(&some[..2], |it| (it[0] + 2 * it[1]) % 3 != 0),
        };
        conditions.iter().filter(|_| kind < 5).fold(added, |added, &lit| added.only_if(lit));
    }
    (model, Vec::from_iter((0..random.below(2)).map(|_| lit(&vars, random))))
}

#[test]
fn the_lanes_list_what_enumeration_does() {
    let (budget, mut listed) = (Budget::unlimited(), 0);
    for seed in 0..250 {
        let (model, assumed) = random_model(&mut Random::new(seed));
        let mut plain = Solver::new(&model, Method::Enumeration).unwrap();
        plain.assume(assumed.clone()).unwrap();
        let expected = Vec::from_iter(plain.solutions(&budget).map(Result::unwrap));
        let mut lists = Vec::from_iter(VectorLevel::available().zip(1..).map(|(level, pace)| {
            let (mut lanes, mut found) =
                (Lanes::new(&model, level).expect("the model suits"), Vec::new());
            lanes.begin(&assumed);
            loop {
                match lanes.next(
                    &mut budget.clone().nodes(pace * pace).meter(),
                    lanes.effort.propagations + pace,
                ) {
                    Ok(Some(true)) => found.push(lanes.solution()),
                    Ok(Some(false)) => return found,
                    Ok(None) | Err(_) => {}
                }
            }
        }));
        assert!(lists.iter().all(|list| *list == lists[0]), "seed {seed}");
        lists[0].sort();
        assert!(lists[0] == expected, "seed {seed}");
        listed += usize::from(!expected.is_empty());
    }
    assert!((150..250).contains(&listed), "{listed}");
}
