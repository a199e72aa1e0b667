//! Ships that fly beside the tiles, and the plane on several threads, against HashLife on one.

use crate::life_engines::cells;
use crate::support::seeded;
use proptest::prelude::*;
use quandary::life::{Engine, Pattern, Rect, Universe};
use quandary::{Budget, Natural, Stop, VectorLevel};

/// Each, with how far it goes in four generations.
const THINGS: [(&str, (i128, i128)); 6] = [
    ("bo$2bo$3o!", (1, 1)),
    ("o2bo$4bo$o3bo$b4o!", (2, 0)),
    ("2o$2o!", (0, 0)),
    ("3o!", (0, 0)),
    ("b2o$2o$bo!", (0, 0)),
    ("2bo4bo$2ob4ob2o$2bo4bo!", (0, 0)),
];

/// Things that would each reach a place near the origin at some generation.
fn converging() -> impl Strategy<Value = Pattern> {
    let thing =
        (prop_oneof![3 => 0..2_usize, 1 => 2..6_usize], 0..8, -14..14_i128, -14..14_i128, 0..3);
    (prop::collection::vec(thing, 2..7), 150..400_i128).prop_map(|(things, soon)| {
        let mut pattern = Pattern::default();
        for (kind, turn, dx, dy, wave) in things {
            let (rle, (vx, vy)) = THINGS[kind];
            let periods = soon + 90 * i128::from(wave);
            for (x, y) in cells(&rle.parse().unwrap()) {
                let (x, y) = (x + dx - periods * vx, y + dy - periods * vy);
                let (x, y) =
                    (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y });
                let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
                pattern.set(x, y, true);
            }
        }
        pattern
    })
}

fn by_hashlife(pattern: &Pattern) -> Universe {
    Universe::new(pattern.clone()).engine(Engine::HashLife).threads(1)
}

fn soup(rule: &str, side: i128, seed: u64) -> Pattern {
    Pattern::soup(rule.parse().unwrap(), Rect::new(-side / 2, -side / 2, side, side), 0.4, seed)
        .unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_flying_ship_lands_before_it_meets_anything(
        pattern in converging(),
        stretches in prop::collection::vec(prop_oneof![1..1500_u64, (1..150_u64).prop_map(|it| 8 * it)], 3..6),
        level in prop::sample::select(Vec::from_iter(VectorLevel::available())),
    ) {
        let mut tiles = Universe::new(pattern.clone()).engine(Engine::Dense).vector_level(level);
        let mut tree = by_hashlife(&pattern);
        for stretch in stretches {
            tiles.advance(&stretch.into(), &Budget::unlimited())?;
            tree.advance(&stretch.into(), &Budget::unlimited())?;
            prop_assert_eq!(tiles.population(), tree.population());
        }
        prop_assert!(tiles.pattern() == tree.pattern());
    }
}

#[test]
fn ships_that_have_left_cost_no_steps() {
    // Stepping 400 gliders for this long would take some 300 stretches of work, and planning takes 64.
    let mut fleet = Pattern::default();
    for (x, y) in cells(&THINGS[0].0.parse().unwrap()) {
        (0..400).for_each(|at| _ = fleet.set(x + 100 * at, y, true));
    }
    let mut tiles = Universe::new(fleet).engine(Engine::Dense);
    tiles.advance(&65_536.into(), &Budget::unlimited().nodes(100)).unwrap();
    assert!(tiles.population() == 2000 && tiles.pattern().get(39_901 + 16_384, 16_384));
}

#[test]
fn zones_give_the_cells_that_one_thread_does() {
    for (rule, generations) in [("B3/S23", 2500), ("B36/S23", 1001), ("B0123478/S01234678", 501)] {
        let (pattern, mut first) = (soup(rule, 300, 3), None);
        let mut tree = by_hashlife(&pattern);
        tree.advance(&(2 * generations).into(), &Budget::unlimited()).unwrap();
        for threads in [1, 2, 5] {
            let mut tiles = Universe::new(pattern.clone()).engine(Engine::Dense).threads(threads);
            // Even where a budget stops the run is the same.
            assert_eq!(
                tiles.advance(&generations.into(), &Budget::unlimited().nodes(3)),
                Err(Stop::Nodes)
            );
            let reached = tiles.generation().clone();
            assert!(*first.get_or_insert(tiles.pattern().clone()) == *tiles.pattern());
            for stretch in [Natural::from(generations).saturating_sub(&reached), generations.into()]
            {
                tiles.advance(&stretch, &Budget::unlimited()).unwrap();
            }
            assert!(tiles.pattern() == tree.pattern(), "{rule} on {threads}");
        }
    }
}

#[test]
fn threads_of_hashlife_survive_interruptions_and_full_memory() {
    // The smaller cap leaves room for threads at first, and is then filled.
    for (rule, threads, memory) in
        [("B3/S23", 2, 1 << 30), ("B3/S23", 5, 26 << 20), ("B013/S23", 3, 1 << 30)]
    {
        let (pattern, target) =
            (soup(rule, 400, 5), Natural::from(if rule == "B3/S23" { 4099 } else { 515 }));
        let mut tiles = Universe::new(pattern.clone()).engine(Engine::Dense).threads(1);
        tiles.advance(&target, &Budget::unlimited()).unwrap();
        let mut tree = Universe::new(pattern).engine(Engine::HashLife).threads(threads);
        let (budget, mut stops) = (Budget::unlimited().nodes(200).memory(memory), 0);
        while let Err(stop) = tree.advance(&target.saturating_sub(tree.generation()), &budget) {
            stops += 1;
            assert!(stop == Stop::Nodes && stops < 10_000, "{rule}: {stop}");
        }
        assert!(stops > 0 && tree.pattern() == tiles.pattern(), "{rule} on {threads}");
    }
}
