use crate::support::{Scratch, seeded};
use proptest::prelude::*;
use quandary::evolve::*;
use quandary::{Budget, Stop};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

fn ones(bits: &BitString) -> f64 {
    bits.count_ones() as f64
}

fn generations(count: u64) -> Budget {
    Budget::unlimited().nodes(count)
}

const SELECTIONS: [Selection; 3] = [Selection::Roulette, Selection::Rank, Selection::Tournament(2)];
const REPLACEMENTS: [Replacement; 2] =
    [Replacement::Generational, Replacement::SteadyState { dropped: 6, mutated: 3 }];

/// Every scheme, with islands or not, and with the built-in generator or a poor one.
fn any_settings() -> impl Strategy<Value = Settings> {
    (0..3_usize, 0..2_usize, 1..4_usize, any::<[bool; 2]>(), any::<u64>()).prop_map(
        |(selection, replacement, islands, [is_minimising, is_poor], seed)| {
            let settings = if is_minimising { Settings::minimise() } else { Settings::maximise() };
            let settings = settings
                .population(12)
                .selection(SELECTIONS[selection])
                .replacement(REPLACEMENTS[replacement])
                .islands(islands)
                .migration(3, 2)
                .seed(seed);
            if is_poor {
                settings.generator(Lcg::new(171, 71, [9, 100][seed as usize % 2], 0).unwrap())
            } else {
                settings
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_score_is_stale_and_elites_keep_the_best_from_worsening(settings in any_settings()) {
        let mut run = Evolution::new(Bits::new(70), |bits| ones(bits) - 35.0, settings).unwrap();
        for _ in 0..30 {
            run.step();
            prop_assert!(run.members().all(|member| member.fitness == ones(&member.genome) - 35.0));
            prop_assert_eq!(run.report().best, run.best().fitness);
        }
    }

    #[test]
    fn a_checkpoint_resumes_to_the_uninterrupted_run(settings in any_settings(), pause in 0..25_u64) {
        let settings = settings.disaster_at(9, 2).disaster_when_stale(3, 1).restart_when_stale(7);
        let [mut whole, mut part] = [(); 2].map(|()| Evolution::new(Bits::new(20), ones, settings.clone()).unwrap());
        prop_assert_eq!(whole.run(&generations(25)), Err(Stop::Nodes));
        part.run(&generations(pause)).unwrap_err();
        let stored = Checkpoint::from_bytes(part.checkpoint("note").as_bytes().into()).unwrap();
        let mut rest = Evolution::resume(Bits::new(20), ones, settings, &stored).unwrap();
        rest.run(&generations(25 - pause)).unwrap_err();
        prop_assert_eq!((stored.label(), rest.checkpoint("")), ("note", whole.checkpoint("")));
    }

    #[test]
    fn every_operator_keeps_its_genomes_valid(length in 0..80_usize, seed: u64) {
        fn holds<G: Storable>(genes: G, random: &mut Random) -> bool {
            let (mut child, other) = (genes.random(random), genes.random(random));
            genes.cross(&mut child, &other, random);
            genes.mutate(&mut child, random);
            (0.0..=1.0).contains(&genes.distance(&child, &other)) && genes.restore(&genes.store(&child)) == Some(child)
        }
        let (random, numbers) = (&mut Random::new(seed), Numbers::new((0..length).map(|n| -1.0..=n as f64 - 1.0)).unwrap());
        prop_assert!(holds(Bits::new(length), random) && holds(Bits::new(length).one_point(), random));
        prop_assert!(holds(Permutations::new(length), random) && holds(Permutations::new(length).order_crossover().inversion(), random));
        prop_assert!(holds(numbers.clone(), random) && holds(numbers.one_point().deviation(3.0), random));
    }
}

#[test]
fn one_seed_gives_one_run_at_any_thread_count() {
    // Slow enough that the work is really shared.
    let slow =
        |bits: &BitString| (0..2000).map(|_| ones(std::hint::black_box(bits))).fold(0.0, f64::max);
    let [one, three] = [1, 3].map(|threads| {
        let mut run = Evolution::new(
            Bits::new(60),
            slow,
            Settings::maximise().islands(2).target(60.0).threads(threads),
        )
        .unwrap();
        run.run(&generations(500)).unwrap();
        run.checkpoint("")
    });
    assert_eq!(one, three);
}

#[test]
fn every_scheme_makes_progress_in_the_right_direction() {
    for (selection, replacement) in SELECTIONS
        .into_iter()
        .flat_map(|selection| REPLACEMENTS.map(|replacement| (selection, replacement)))
    {
        for (settings, sign) in [(Settings::maximise(), 1.0), (Settings::minimise(), -1.0)] {
            let mut run = Evolution::new(
                Bits::new(100),
                |bits| ones(bits) - 50.0,
                settings.population(40).selection(selection).replacement(replacement),
            )
            .unwrap();
            run.run(&generations(300)).unwrap_err();
            assert!(
                sign * run.report().mean > 15.0,
                "{selection:?} {replacement:?} {sign}: {:?}",
                run.report()
            );
        }
    }
}

#[test]
fn nan_is_the_worst_fitness_and_spoils_no_figure() {
    for (settings, selection) in [Settings::maximise(), Settings::minimise()]
        .into_iter()
        .flat_map(|settings| SELECTIONS.map(|selection| (settings.clone(), selection)))
    {
        let mut run = Evolution::new(
            Bits::new(30),
            |bits| if bits.get(0) { f64::NAN } else { ones(bits) },
            settings.selection(selection),
        )
        .unwrap();
        run.run(&generations(20)).unwrap_err();
        assert!(!run.best().genome.get(0) && run.report().mean.is_finite());
        assert!(run.members().filter(|member| member.fitness.is_nan()).count() < 20);
    }
}

#[test]
fn contradictions_are_errors_up_front() {
    let ten = || Settings::maximise().population(10);
    for (settings, saying) in [
        (ten().elites(10), "10 elites leave no room"),
        (
            ten().replacement(Replacement::SteadyState { dropped: 10, mutated: 0 }),
            "outnumber a population of 10",
        ),
        (ten().disaster_at(5, 11), "cannot remove 11"),
        (ten().islands(2).migration(5, 10), "10 migrants"),
        (ten().population(0), "from 1 to"),
        (ten().mutation_rate(f64::NAN), "from 0 to 1"),
        (ten().selection(Selection::Tournament(0)), "tournament"),
    ] {
        assert!(
            Evolution::new(Bits::new(8), ones, settings)
                .err()
                .unwrap()
                .to_string()
                .contains(saying),
            "{saying}"
        );
    }
}

#[test]
fn a_disaster_takes_the_best_and_a_restart_takes_everyone_but_the_best_is_remembered() {
    let steady = Settings::maximise()
        .population(20)
        .replacement(Replacement::SteadyState { dropped: 0, mutated: 0 });
    let mut run =
        Evolution::new(Bits::new(500), ones, steady.disaster_at(2, 3).restart_when_stale(4))
            .unwrap();
    let mut founders: Vec<_> = run.members().cloned().collect();
    founders.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
    let mut alive_after = |count| {
        run.run(&generations(count)).unwrap_err();
        assert!(run.best().fitness >= founders[0].fitness);
        Vec::from_iter(
            (0..20).filter(|&rank| run.members().any(|member| *member == founders[rank])),
        )
    };
    assert_eq!(
        [alive_after(1), alive_after(1), alive_after(5)],
        [Vec::from_iter(0..20), Vec::from_iter(3..20), vec![]]
    );
}

#[test]
fn migrants_carry_the_best_round_the_ring() {
    let idle = Settings::maximise()
        .population(5)
        .islands(3)
        .migration(1, 1)
        .replacement(Replacement::SteadyState { dropped: 0, mutated: 0 });
    let mut run = Evolution::new(Bits::new(5000), ones, idle).unwrap();
    run.run(&generations(2)).unwrap_err();
    assert!(Vec::from_iter(run.members()).chunks(5).all(|island| island.contains(&run.best())));
}

#[test]
fn numbers_find_the_bottom_of_a_bowl() {
    let bowl = |numbers: &Vec<f64>| numbers.iter().map(|number| (number - 1.5).powi(2)).sum();
    let mut run = Evolution::new(
        Numbers::new(vec![-10.0..=10.0; 5]).unwrap(),
        bowl,
        Settings::minimise().target(1e-6),
    )
    .unwrap();
    assert_eq!(run.run(&generations(500)), Ok(()));
    assert!(Numbers::new([1.0..=0.0]).is_none() && Numbers::new([0.0..=f64::INFINITY]).is_none());
}

#[test]
fn a_cancelled_run_says_so_and_can_go_on() {
    let mut run = Evolution::new(Bits::new(64), ones, Settings::maximise().target(64.0)).unwrap();
    assert_eq!(
        run.run(&Budget::unlimited().cancel_flag(Arc::new(AtomicBool::new(true)))),
        Err(Stop::Cancelled)
    );
    assert_eq!((run.generation(), run.evaluations()), (0, 200));
    assert_eq!(run.run(&generations(500)), Ok(()));
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused() {
    let (settings, scratch) = (Settings::maximise().population(4), Scratch::new());
    let checkpoint = Evolution::new(Bits::new(8), ones, settings.clone()).unwrap().checkpoint("");
    checkpoint.save(scratch.path("run")).unwrap();
    let bytes = std::fs::read(scratch.path("run")).unwrap();
    assert_eq!(
        (Checkpoint::from_bytes(bytes.clone()).as_ref(), scratch.files().len()),
        (Ok(&checkpoint), 1)
    );
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1;
        assert!(
            Checkpoint::from_bytes(changed).is_err()
                && Checkpoint::from_bytes(bytes[..at].into()).is_err()
        );
    }
    let resume = |length, fitness: fn(&BitString) -> f64, settings| {
        Evolution::resume(Bits::new(length), fitness, settings, &checkpoint).err()
    };
    assert_eq!(resume(9, ones, settings.clone()), Some(CheckpointError::OtherProblem));
    assert_eq!(
        resume(8, |bits| -ones(bits), settings.clone()),
        Some(CheckpointError::OtherProblem)
    );
    assert_eq!(resume(8, ones, settings.seed(1)), Some(CheckpointError::OtherSettings));
}

#[test]
fn the_built_in_generator_is_splitmix64_as_published() {
    let mut random = Random::new(1_234_567);
    assert_eq!(
        [random.coins(), random.coins()],
        [6_457_827_717_110_365_317, 3_203_168_211_198_807_973]
    );
}

#[test]
fn a_run_of_so_many_generations_ends_well() {
    let first = |order: &Vec<usize>| order[0] as f64;
    let mut run = Evolution::new(Permutations::new(5), first, Settings::minimise()).unwrap();
    assert_eq!((run.run_for(10, &Budget::unlimited()), run.generation()), (Ok(()), 10));
    let cut_short = run.run_for(10, &Budget::unlimited().nodes(3));
    assert_eq!((cut_short, run.generation()), (Err(quandary::Stop::Nodes), 13));
}

#[test]
fn first_members_are_dealt_to_the_islands_and_the_rest_are_as_they_would_have_been() {
    let given = Vec::from_iter((1..=3).map(|set| BitString::from_iter((0..70).map(|at| at < set))));
    let settings = Settings::maximise().population(4).islands(2).seed(5);
    let usual = Evolution::new(Bits::new(70), ones, settings.clone()).unwrap();
    let mut expected = Vec::from_iter(usual.members().map(|member| member.fitness));
    (expected[0], expected[4], expected[1]) = (1.0, 2.0, 3.0);
    let run = Evolution::starting_from(Bits::new(70), ones, settings, given).unwrap();
    assert!(run.members().map(|member| member.fitness).eq(expected));
    assert!(run.members().next().unwrap().genome.iter().eq((0..70).map(|at| at == 0)));
}

#[test]
fn first_members_that_do_not_fit_are_refused() {
    fn refusal<G: Genes>(
        genes: G,
        members: impl IntoIterator<Item = G::Genome>,
    ) -> Option<StartError> {
        Evolution::starting_from(genes, |_| 0.0, Settings::minimise().population(3), members).err()
    }
    for bad in [vec![0, 1], vec![0, 1, 1], vec![1, 2, 3], vec![0, 1, 2, 3]] {
        let genes = Permutations::new(3).improved_by(|_, _| 0);
        assert_eq!(refusal(genes, [vec![2, 0, 1], bad.clone()]), Some(StartError::Misfit(1)));
        assert_eq!(refusal(Tours::new(3, |_, _| 1).unwrap(), [bad]), Some(StartError::Misfit(0)));
    }
    for bad in [vec![], vec![1.5], vec![f64::NAN], vec![0.5, 0.5]] {
        assert_eq!(refusal(Numbers::new([0.0..=1.0]).unwrap(), [bad]), Some(StartError::Misfit(0)));
    }
    let bits = BitString::from_iter([true; 5]);
    assert_eq!(refusal(Bits::new(6), [bits.clone()]), Some(StartError::Misfit(0)));
    assert_eq!(refusal(Bits::new(5), vec![bits.clone(); 3]), None);
    assert_eq!(refusal(Bits::new(5), std::iter::repeat(bits)), Some(StartError::TooMany(3)));
}
