//! The three faces of each propagator agree: under any guesses, every reason is made of true bits, and no
//! checked solution has a reason without the bit that it forces.

use crate::Budget;
use crate::constraint::network::{Bit, Encoder, Known, Truth};
use crate::constraint::{Method, Model, Propagation, Solver, Sum};
use crate::evolve::Random;
use crate::search::{Search, Strategy};

fn random_model(random: &mut Random) -> Model {
    let mut model = Model::new();
    let mut number = |reach: usize| random.below(2 * reach + 1) as i64 - reach as i64;
    let vars = Vec::from_iter((0..4).map(|_| model.one_of([(); 4].map(|()| number(2)))));
    let condition = model.bool();
    let sum =
        vars.iter().map(|&var| number(5) * var + number(3) * var.at_most(number(2))).sum::<Sum>();
    let added = match number(1) {
        -1 => model.at_most(sum, number(9)),
        0 => model.all_different(&vars),
        _ => model.predicate(&vars[..3], |values| values[0] * values[1] != values[2]),
    };
    added.only_if(condition);
    model
}

/// Makes a bit true, with all that the clauses and groups then force.
fn settle(encoder: &Encoder, truths: &mut [Truth], bit: Bit) -> Option<()> {
    if truths[bit.index()] != Truth::Open {
        return (truths[bit.index()] == Truth::True).then_some(());
    }
    (truths[bit.index()], truths[(!bit).index()]) = (Truth::True, Truth::False);
    for group in encoder.network.groups.iter().filter(|group| group.contains(&bit)) {
        group.iter().filter(|&&it| it != bit).try_for_each(|&it| settle(encoder, truths, !it))?;
    }
    for clause in encoder.network.clauses.iter() {
        match Vec::from_iter(clause.iter().filter(|it| truths[it.index()] != Truth::False))[..] {
            [] => return None,
            [&only] => settle(encoder, truths, only)?,
            _ => {}
        }
    }
    Some(())
}

#[test]
fn every_reason_forces_its_bit_in_every_solution() {
    let mut reasons = 0;
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let model = random_model(random);
        let space = Propagation::new(&model).unwrap();
        let (encoder, budget) = (&space.encoder, Budget::unlimited());
        let mut search = Search::tree(&space, Strategy::DepthFirst);
        let goals = Vec::from_iter(search.solutions(&budget).map(|path| path.unwrap().into_end()));
        let checked = Solver::new(&model, Method::Enumeration).unwrap().count(&budget);
        assert_eq!(Ok(goals.len() as u64), checked, "a solution was removed, with seed {seed}");

        let mut truths = vec![Truth::Open; 2 * encoder.network.unknowns];
        settle(encoder, &mut truths, Bit::TRUE).unwrap();
        for _ in 0..20 {
            let (before, guess) = (truths.clone(), Bit(random.below(truths.len()) as u32));
            if settle(encoder, &mut truths, guess).is_none() {
                truths = before;
            }
            let known = Known::now(&truths);
            for propagator in encoder.network.propagators.iter().chain(&encoder.network.audits) {
                let mut implied = Vec::new();
                propagator.propagate(known, &mut implied);
                for bit in implied {
                    let mut reason = Vec::new();
                    propagator.explain(known, bit, &mut reason);
                    assert!(reason.iter().all(|&it| known.is_true(it)), "seed {seed}");
                    for goal in goals.iter().map(|goal| Known::now(&goal.0)) {
                        assert!(
                            goal.is_true(bit) || reason.iter().any(|&it| goal.is_false(it)),
                            "seed {seed}"
                        );
                    }
                    reasons += 1;
                }
            }
        }
    }
    assert!(reasons > 1000, "{reasons}");
}
