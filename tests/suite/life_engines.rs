use crate::support::seeded;
use proptest::prelude::*;
use quandary::life::{Engine, Pattern, Rect, Rule, Topology, Universe, World};
use quandary::{Budget, Natural, Stop, VectorLevel};

pub fn cells(pattern: &Pattern) -> Vec<(i128, i128)> {
    pattern.cells().unwrap().collect()
}

pub fn built_in(name: &str) -> Pattern {
    quandary::life::built_in().find(|known| known.0 == name).unwrap().2.parse().unwrap()
}

pub fn rules() -> impl Strategy<Value = String> {
    prop_oneof![
        Just("B3/S23".into()),
        "B0?1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?",
        "B0?2?3?4?5?6?/S0?1?2?3?4?5?6?H",
        "B0?1?2?3?4?/S0?1?2?3?4?V",
        "MAP([A-Za-z0-9+/]{85}|[A-Za-z0-9+/]{21}|[A-Za-z0-9+/]{5})A",
        "W([1-9]|1[0-9]|2[0-4])?[02468]",
        "B(2-?[aceikn])?3-?[aceijknqry]4-?[aceijknqrtwyz]5[aceijknqry]/S(1[ce])?2-?[aceikn]3-?[a \
         ceijknqry]4[aceijknqrtwyz]6[aceikn]7[ce]",
    ]
}

pub fn grids(sides: impl Strategy<Value = u32> + Clone) -> impl Strategy<Value = String> {
    (0..16, sides.clone(), sides, -9..9).prop_map(|(kind, w, h, shift)| match kind {
        0 => format!(":P{w},{h}"),
        1 | 2 => format!(":T{w},{h}"),
        3 => format!(":T{w}{shift:+},{h}"),
        4 => format!(":T{w},{h}{shift:+}"),
        5 => format!(":K{w}*{},{h}", if shift > 0 { "+1" } else { "" }),
        6 => format!(":K{w},{h}*{}", if shift > 0 { "+1" } else { "" }),
        7 => format!(":C{w},{h}"),
        8 => format!(":S{w}"),
        9 => format!(":T0,{h}"),
        10 => format!(":T{w},0"),
        11 => format!(":P{w},0"),
        _ => String::new(),
    })
}

pub fn soup(world: World, seed: u64) -> Pattern {
    let grid = world.topology.extent();
    let near = if grid.width().max(grid.height()) < 200 {
        grid
    } else {
        Rect::new(seed as i128 % 9 - 20, -17, 33, 30).intersection(grid).unwrap()
    };
    Pattern::soup(world, near, 0.4, seed).unwrap()
}

fn run(mut universe: Universe, steps: &[u64], budget: &Budget) -> Vec<(i128, i128)> {
    for (index, &step) in steps.iter().enumerate() {
        universe.advance(&step.into(), budget).unwrap();
        if index % 2 == 1 {
            assert_eq!(universe.population(), universe.pattern().population());
        }
    }
    cells(&universe.into_pattern())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_engines_are_equal_at_every_level_and_under_a_tight_cap(
        rule in rules(),
        grid in grids(prop_oneof![1..5_u32, 5..40_u32, 62..67_u32, 127..130_u32]),
        seed: u64,
        steps in prop::collection::vec(0..20_u64, 1..5),
    ) {
        let pattern = soup(format!("{rule}{grid}").parse()?, seed);
        let universe = |engine| Universe::new(pattern.clone()).engine(engine);
        let expected = run(universe(Engine::Reference), &[steps.iter().sum()], &Budget::unlimited());
        for level in VectorLevel::available() {
            for engine in [Engine::Dense, Engine::HashLife, Engine::Auto] {
                prop_assert!(run(universe(engine).vector_level(level), &steps, &Budget::unlimited()) == expected, "{engine} at {level}");
            }
        }
        prop_assert!(run(universe(Engine::HashLife), &steps, &Budget::unlimited().memory(60_000)) == expected);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_tall_grid_is_the_same_however_its_rows_are_shared_out(
        rule in rules(),
        grid in prop::sample::select(&["T9,", "P9,", "K9*,", "C9,", "T9+2,"]),
        height in 4000..8000,
        threads in 2..5_usize,
        seed: u64,
    ) {
        let world: World = format!("{rule}:{grid}{height}").parse()?;
        let pattern = Pattern::soup(world, world.topology.extent(), 0.4, seed)?;
        let universe = |engine| Universe::new(pattern.clone()).engine(engine).threads(threads);
        let expected = run(universe(Engine::Reference), &[22], &Budget::unlimited());
        for level in VectorLevel::available() {
            let universe = universe(Engine::Dense).vector_level(level);
            prop_assert!(run(universe, &[3, 19], &Budget::unlimited()) == expected, "{level}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn long_runs_are_equal_however_they_are_interrupted(
        rule in "B3/S23|B36/S23|B0123478/S01234678|B2-a/S12",
        seed: u64,
        generations in 3000..9000_u64,
    ) {
        let pattern = soup(rule.parse()?, seed);
        let expected = run(Universe::new(pattern.clone()).engine(Engine::Dense), &[generations], &Budget::unlimited());
        for engine in [Engine::Auto, Engine::HashLife] {
            let (mut universe, target) = (Universe::new(pattern.clone()).engine(engine), Natural::from(generations));
            while let Err(stop) = universe.advance(&target.saturating_sub(universe.generation()), &Budget::unlimited().nodes(3000).memory(400_000)) {
                prop_assert_eq!(stop, Stop::Nodes);
            }
            prop_assert!(cells(universe.pattern()) == expected, "{engine}");
        }
    }
}

#[test]
fn batches_of_squares_survive_collections_and_interruptions() {
    // Each cap allows batches of several squares, and holds a small part of what the run makes.
    for (world, memory) in [("B3/S23", 1 << 20), ("B36/S23", 3 << 20), ("B013/S23", 2 << 20)] {
        let pattern =
            Pattern::soup(world.parse().unwrap(), Rect::new(0, 0, 300, 300), 0.4, 1).unwrap();
        let universe = |engine| Universe::new(pattern.clone()).engine(engine);
        let (mut tree, target, mut stops) = (universe(Engine::HashLife), Natural::from(1003), 0);
        let budget = Budget::unlimited().nodes(2000).memory(memory);
        while let Err(stop) = tree.advance(&target.saturating_sub(tree.generation()), &budget) {
            stops += 1;
            assert!(stop == Stop::Nodes && stops < 10_000, "{world}: {stop}");
        }
        let expected = run(universe(Engine::Dense), &[1003], &Budget::unlimited());
        assert!(stops > 0 && cells(tree.pattern()) == expected, "{world}");
    }
}

#[test]
fn threads_change_nothing_on_a_large_grid_or_a_large_soup() {
    for world in ["B3/S23:T2000,1500", "B013/S23:P2000,1500", "B36/S23:K2000*,1500", "B3/S23"] {
        let pattern =
            Pattern::soup(world.parse().unwrap(), Rect::new(-1000, -750, 2000, 1500), 0.2, 1)
                .unwrap();
        let [one, three] = [1, 3].map(|threads| {
            run(Universe::new(pattern.clone()).threads(threads), &[19], &Budget::unlimited())
        });
        // Single generations do not use up the margins of the bands.
        assert!(
            one == three
                && one
                    == run(
                        Universe::new(pattern),
                        &[[1, 0, 1, 1, 1, 1, 1, 1, 1, 1], [1; 10]].concat(),
                        &Budget::unlimited()
                    ),
            "{world}"
        );
    }
}

#[test]
fn a_gun_has_an_exact_population_at_a_vast_generation() {
    // Every 30 generations add one glider of five cells to the 36.
    let periods: Natural = "2^100".parse().unwrap();
    let mut universe = Universe::new(built_in("gosper-glider-gun"));
    universe.advance(&(&periods * &30.into()), &Budget::unlimited()).unwrap();
    assert_eq!(universe.population(), &(&periods * &5.into()) + &36.into());
    assert_eq!(universe.last_engine(), Engine::HashLife);
}

#[test]
fn a_glider_is_where_it_should_be_after_2_to_the_100() {
    let far = "2^100".parse().unwrap();
    for (world, corner) in [("Life", 1 << 98), ("Life:T10,10", (1_i128 << 98) % 10 - 10)] {
        let mut glider = built_in("glider");
        glider.set_world(world.parse().unwrap()).unwrap();
        let mut universe = Universe::new(glider);
        universe.advance(&far, &Budget::unlimited()).unwrap();
        let wrapped =
            |at: i128| if world == "Life" { at + corner } else { (at + corner + 15) % 10 - 5 };
        assert!(
            cells(&built_in("glider"))
                .iter()
                .all(|&(x, y)| universe.pattern().get(wrapped(x), wrapped(y)))
        );
    }
}

#[test]
fn rules_are_read_in_every_spelling_and_shown_in_one() {
    let spellings = [
        (
            "B3/S23",
            &["b3s23", "23/3", "S23/B3", "Life", "Conway's Life", "LifeHistory", " B3_S32 "][..],
        ),
        ("B36/S23", &["highlife", "High Life"]),
        ("B2/S", &["B2/S", "B2", "/2", "b2s"]),
        ("B2-a/S12", &["B2ceikn/S12", "b2-as12"]),
        ("B4aceikny/S", &["B4-qjrtwz/S"]),
        ("B23/S", &["B2aceikn3/S", "B2-3/S"]),
        ("B245/S3H", &["3/245h"]),
    ];
    for (canonical, others) in spellings {
        others
            .iter()
            .for_each(|other| assert_eq!(other.parse::<Rule>().unwrap().to_string(), canonical));
    }
    let refusals = [
        ("345/2/4", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "rule table"),
        ("B39/S23", "found `9`"),
        ("B1a/S", "`1a`"),
        ("B5/SV", "0 to 4"),
        ("23", "births"),
    ];
    for (rule, reason) in refusals {
        assert!(rule.parse::<Rule>().unwrap_err().message().contains(reason), "{rule}");
    }
    assert!(
        ["T0+1,5", "S3,4", "K0,5", "Q4,4", "T3000000000,1", "T"]
            .iter()
            .all(|grid| grid.parse::<Topology>().is_err())
    );
}

#[test]
fn rows_of_many_words_wrap_as_they_do_in_a_tree() {
    // On six threads, the last two end in a band that is lower than its margins.
    for grid in
        ["T4096,20", "T4097,20", "P8300,20", "K4160*,20", "C4159,20", "P5600,553", "T5600,553"]
    {
        let world: World = format!("B3/S23:{grid}").parse().unwrap();
        let pattern = Pattern::soup(world, world.topology.extent(), 0.4, 1).unwrap();
        let [dense, tree] = [Engine::Dense, Engine::HashLife].map(|engine| {
            run(
                Universe::new(pattern.clone()).engine(engine).threads(6),
                &[6],
                &Budget::unlimited(),
            )
        });
        assert!(dense == tree && dense.len() > 10_000, "{grid}");
    }
}

#[test]
fn a_puffer_that_is_run_in_doubling_jumps_goes_over_to_hashlife() {
    let train = "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!";
    let mut universe = Universe::new(train.parse().unwrap()).threads(1);
    for doubling in 0..13 {
        universe.advance(&(140 << doubling).into(), &Budget::unlimited()).unwrap();
    }
    assert_eq!(universe.last_engine(), Engine::HashLife);
}
