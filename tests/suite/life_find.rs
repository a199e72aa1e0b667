//! `life find` against brute force, published answers and bad input.

use crate::support::{Run, Scratch, quandary, shared_table};
use quandary::life::{FindError, Finder, Kind, Pattern, Rect, Template, Universe, World};
use quandary::{Budget, Stop};
use std::collections::BTreeSet;

const GLIDER_AND_ROOM: &str =
    ".o......$..o.....$ooo.....$...?????$...?????$...?????$...?????$...?????";

fn find(line: &str) -> Run {
    quandary(&Vec::from_iter(["life", "find"].into_iter().chain(line.split(' '))), "")
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(pattern.clone()).threads(1);
    universe.advance(&generations.into(), &Budget::unlimited()).unwrap();
    universe.into_pattern()
}

fn identity(pattern: &Pattern) -> quandary::life::Identity {
    pattern.identify(100, &Budget::unlimited()).unwrap()
}

/// Every pattern in a box but the empty one.
fn everything(world: World, area: Rect) -> impl Iterator<Item = Pattern> {
    let cells = area.width() * area.height();
    (1..1 << cells).map(move |bits: i128| {
        let live = (0..cells).filter(|at| bits >> at & 1 == 1);
        let live = live.map(|at| (area.left + at % area.width(), area.top + at / area.width()));
        Pattern::from_cells(world, live).unwrap()
    })
}

fn fits(pattern: &Pattern, area: Rect) -> bool {
    pattern.bounds().is_some_and(|it| it.to_rect().unwrap().union(area) == area)
}

#[test]
fn what_repeats_is_what_brute_force_finds_in_every_family_of_rule() {
    let (area, mut total) = (Rect::new(0, 0, 3, 3), 0);
    for rule in [
        "B3/S23",
        "B35/S1234",
        "B2/S34H",
        "B2/S013V",
        "B2-a/S12",
        "B3-j/S1e23",
        "B026/S1",
        "B0123478/S01234678",
        "W204",
    ] {
        let world: World = rule.parse().unwrap();
        let histories = everything(world, area).map(|first| [0, 1, 2].map(|it| after(&first, it)));
        let histories = Vec::from_iter(histories.filter(|it| it.iter().all(|it| fits(it, area))));
        let is_strobing = rule == "B026/S1";
        for (period, (dx, dy)) in [(1, (0, 0)), (2, (0, 0)), (2, (1, 0)), (2, (0, -1))] {
            let finder = Finder::spaceship((3, 3), period as u32, (dx, dy)).world(world);
            if is_strobing && period == 1 {
                assert!(matches!(finder.first(), Err(FindError::Unsuitable(_))));
                continue;
            }
            let returns = |it: &&[Pattern; 3]| {
                let moved =
                    it[0].cells().unwrap().map(|(x, y)| (x + i128::from(dx), y + i128::from(dy)));
                let is_early = period == 2 && !is_strobing && it[0].has_same_cells(&it[1]);
                moved.eq(it[period].cells().unwrap()) && !is_early
            };
            let expected = Vec::from_iter(histories.iter().filter(returns).map(|it| &it[0]));
            let code = |pattern: &Pattern| identity(pattern).apgcode.unwrap();
            let listed = Vec::from_iter(finder.all().unwrap().map(|it| code(&it.unwrap())));
            let classes = BTreeSet::from_iter(expected.iter().map(|it| code(it)));
            let case = format!("{rule} {period} {dx} {dy}");
            assert_eq!(finder.count().unwrap(), expected.len() as u64, "{case}");
            assert_eq!(
                (listed.len(), BTreeSet::from_iter(listed)),
                (classes.len(), classes),
                "{case}"
            );
            assert_eq!(finder.first().unwrap().is_some(), !expected.is_empty(), "{case}");
            let densest = finder.densest().unwrap().map(|it| it.population());
            assert_eq!(densest, expected.iter().map(|it| it.population()).max(), "{case}");
            total += expected.len();
        }
    }
    assert!(total > 100, "{total}");
}

#[test]
fn predecessors_are_those_of_brute_force_on_the_plane_and_on_grids() {
    let cases = [
        ("B3/S23", "2o!", 1),
        ("B3/S23", "o!", 2),
        ("B2/S34H", "o!", 1),
        ("B026/S1", "o!", 2),
        ("B3/S23:T3,3", "o!", 1),
        ("B2/S1:K3*,3", "o!", 1),
        ("B3/S23:P3,3", "o!", 1),
    ];
    let mut total = 0;
    for (world, rle, generations) in cases {
        let (mut target, world): (Pattern, World) = (rle.parse().unwrap(), world.parse().unwrap());
        target.set_world(world).unwrap();
        let area = target.bounds().unwrap().to_rect().unwrap().grown(1);
        let expected = everything(world, area)
            .filter(|it| after(it, generations).has_same_cells(&target))
            .count();
        let finder = Finder::predecessor(&target, 1, generations as u32);
        assert_eq!(finder.count().unwrap(), expected as u64, "{world} {rle}");
        let found =
            finder.first().unwrap().map(|it| after(&it, generations).has_same_cells(&target));
        assert_eq!(found, (expected > 0).then_some(true));
        total += expected;
    }
    assert!(total > 50);
}

#[test]
fn published_counts_and_densities_come_out() {
    assert_eq!(find("still-life --size 5x5 --count --json").json()[0]["count"], 416);
    let densest = |side| Finder::still_life((side, side)).densest().unwrap().unwrap().population();
    assert_eq!([3, 4, 5, 6].map(densest), [6_u64, 8, 16, 18]);
    let names = |finder: Finder| {
        BTreeSet::from_iter(finder.all().unwrap().map(|it| identity(&it.unwrap()).name.unwrap()))
    };
    assert_eq!(names(Finder::oscillator((4, 4), 2)), ["beacon", "blinker", "clock", "toad"].into());
    assert_eq!(names(Finder::spaceship((7, 5), 4, (-2, 0))), ["lwss"].into());
}

#[test]
fn a_symmetry_is_about_the_box_or_as_near_as_its_name_allows() {
    let names = |size, symmetry: &str| {
        let all = Finder::still_life(size).symmetry(symmetry.parse().unwrap());
        BTreeSet::from_iter(all.all().unwrap().map(|it| identity(&it.unwrap()).name.unwrap()))
    };
    assert_eq!(names((4, 4), "D8"), ["block", "pond"].into());
    assert_eq!(names((4, 4), "D8_1"), ["tub"].into());
    assert_eq!(names((3, 5), "D2_x"), ["block", "boat", "ship", "tub"].into());
    assert!([(3, 4), (4, 3)].iter().all(|&size| names(size, "D4_+2") == ["beehive"].into()));
    let octagon = Finder::oscillator((8, 8), 5).symmetry("D8_4".parse().unwrap()).first();
    assert_eq!(identity(&octagon.unwrap().unwrap()).period, Some(5));
    for way in ["1,0", "0,-1"] {
        assert_eq!(
            find(&format!(
                "spaceship --size 5x5 --period 1 --move {way} --symmetry D2_+2 --rule B2/S"
            ))
            .code,
            0
        );
    }
    find("spaceship --size 5x5 --period 4 --move 1,1 --symmetry C2").failed(2, "can move that way");
}

#[test]
fn a_template_fixes_cells_in_any_generation() {
    let found =
        |finder: Finder, text: &str| finder.template(text.parse().unwrap()).first().unwrap();
    let eater = found(Finder::still_life((4, 4)), "oo..\no.o.\n..??\n..??").unwrap();
    assert_eq!(identity(&eater).name, Some("eater"));
    let blinker = found(Finder::oscillator((3, 3), 2), "generation 1\n???\nooo").unwrap();
    assert!(blinker.cells().unwrap().eq([(1, 0), (1, 1), (1, 2)]));
    assert_eq!(found(Finder::still_life((3, 3)), "???$?o?$???").map(|it| it.get(1, 1)), Some(true));
    assert_eq!(found(Finder::still_life((3, 3)), "ooo$ooo"), None);
    let meal = Finder::eater(GLIDER_AND_ROOM.parse().unwrap(), 8).first().unwrap().unwrap();
    let left = after(&meal, 8);
    assert_eq!(
        (identity(&left).kind, &left.population() + &5.into()),
        (Kind::StillLife, meal.population())
    );
}

#[test]
fn a_template_is_read_as_people_type_it_or_refused_by_its_cause() {
    let clean: Template = "o.?\n??o\ngeneration 2\n.o".parse().unwrap();
    for text in [
        "\u{feff}# Title\r\n\r\nO . ?\r\n? ? O\r\n\r\nGen 2:\r\n. O\r\n\r\n",
        "1,0,?\n?,?,1\n,,\nGENERATION 2,,\n0,1,",
        "gen 2\n.o\ngen 0\no.?$??o!",
    ] {
        assert_eq!(text.parse::<Template>().unwrap(), clean, "{text}");
    }
    let refusals = [
        ("o.\n\no.", "empty line"),
        ("o.\no", "has 1 cells"),
        ("o*", "found `*`"),
        ("gen 1\no\ngen 1\no", "already"),
        ("gen x", "number"),
        ("#", "no cells"),
        (&"?".repeat(50_000), "at most"),
    ];
    for (text, cause) in refusals {
        assert!(text.parse::<Template>().unwrap_err().message().contains(cause), "{cause}");
    }
}

#[test]
fn the_status_tells_a_find_from_a_proof_from_giving_up() {
    let (run, scratch) = (find("predecessor glider --json"), Scratch::new());
    let parent: Pattern = run.json()[0]["rle"].as_str().unwrap().parse().unwrap();
    assert!(after(&parent, 1).has_same_cells(&"bo$2bo$3o!".parse().unwrap()));
    assert_eq!((run.code, run.json()[0]["population"].as_u64()), (0, parent.population().to_u64()));
    let none = find("oscillator --size 4x4 --period 3");
    assert_eq!((none.code, &*none.out), (1, "none\n"));
    let old = scratch.write("a.rle", "3o!");
    find(&format!("oscillator --size 4x4 --period 3 -o {old}")).failed(1, "no such pattern");
    assert_eq!(scratch.read("a.rle"), "3o!");
    find("oscillator --size 12x12 --period 19 --time-limit 200ms").failed(3, "time limit");
    let unproved = find("still-life --size 16x16 --densest --time-limit 1s --json");
    assert!(unproved.code == 3 && unproved.json()[0]["found"] != false);
    assert_eq!(find("still-life --size 6x6 --all --limit 7 --json").lines().len(), 7);
    let starved = Finder::oscillator((6, 6), 5).budget(Budget::unlimited().nodes(5000));
    assert_eq!(starved.first(), Err(FindError::Stopped(Stop::Nodes)));
    let refusals = [
        ("still-life --size 4000000000x4000000000", "too large"),
        ("oscillator --size 9x9 --period 4000000000", "too large"),
        ("predecessor glider --margin 4000000000", "too large"),
        ("predecessor glider -g 4000000000", "too large"),
        ("oscillator --size 9x9 --period 0", "at least 1"),
        ("spaceship --size 9x9 --period 2 --move 0,0", "oscillator"),
        ("still-life --size 3x3 --rule Life:T9,9", "bounded grid"),
        ("still-life --size 1x1 --template o?$??", "only 1x1"),
        ("eater -g 4 --template ??$??", "nothing to eat"),
    ];
    refusals.into_iter().for_each(|(line, cause)| find(line).failed(2, cause));
    assert_eq!(find("spaceship --size 3x3 --period 1 --move -2147483648,2147483647").code, 1);
}

#[test]
#[ignore = "needs ../shared"]
fn the_quicker_shared_searches_have_their_answers() {
    // Without optimisation the rest take minutes. The benchmark checks every row.
    for row in
        shared_table("life/find.tsv").iter().filter(|row| row[3].parse::<f64>().unwrap() < 0.3)
    {
        let found = find(&format!("{} --json", row[1])).json().remove(0);
        let answer = match row[1].rsplit(' ').next().unwrap() {
            "--count" => found["count"].to_string(),
            "--densest" => found["population"].to_string(),
            _ => (if found["found"] == true { "yes" } else { "no" }).into(),
        };
        assert_eq!(answer, row[2], "{}", row[0]);
    }
}
