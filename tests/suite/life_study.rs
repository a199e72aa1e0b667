use crate::life_engines::{built_in, cells};
use crate::support::{Scratch, quandary, shared_table};
use quandary::Budget;
use quandary::life::{Kind, Pattern};
use serde_json::{Value, json};

fn identify(args: &[&str]) -> Value {
    quandary(&[&["life", "identify", "--json"], args].concat(), "").json().remove(0)
}

#[test]
fn every_built_in_pattern_is_what_it_says() {
    for (name, what, _) in quandary::life::built_in() {
        let found = built_in(name).identify(100_000, &Budget::unlimited()).unwrap();
        let (period, lifespan) = (found.period.unwrap_or(0), found.lifespan.unwrap_or(0));
        let said = match found.kind {
            Kind::StillLife => "still life".into(),
            Kind::Oscillator => format!("oscillator of period {period}"),
            Kind::Spaceship => format!("spaceship of speed {}", found.speed().unwrap()),
            Kind::Growing => format!("grows with period {period}"),
            _ => format!(
                "{} at generation {lifespan}",
                if found.final_population == Some(0) { "dies" } else { "settles" }
            ),
        };
        assert_eq!(said, what, "{name}");
        if let Some(code) = found.apgcode {
            assert_eq!(
                code.parse::<Pattern>().unwrap().identify(100, &Budget::unlimited()).unwrap().name,
                Some(name)
            );
        }
    }
}

#[test]
fn the_r_pentomino_leaves_its_known_ash() {
    let leaves = json!({
        "xp2_7": 4,
        "xq4_153": 6,
        "xs4_33": 8,
        "xs5_253": 1,
        "xs6_356": 1,
        "xs6_696": 4,
        "xs7_2596": 1,
    });
    assert_eq!(identify(&["r-pentomino"])["leaves"], leaves);
}

#[test]
fn two_blocks_side_by_side_are_two_and_a_pulsar_is_one() {
    assert_eq!(identify(&["2ob2o$2ob2o9$o!"])["leaves"], json!({ "xs4_33": 2 }));
    let pulsar = quandary::life::built_in()
        .find(|known| known.0 == "pulsar")
        .unwrap()
        .2
        .replace('!', "9$o!");
    assert_eq!(
        identify(&[&pulsar])["leaves"].as_object().unwrap().values().collect::<Vec<_>>(),
        [1]
    );
}

#[test]
fn a_glider_that_has_yet_to_hit_has_not_settled_and_a_limit_gives_unknown() {
    let doomed = identify(&["bo$2bo$3o300$300b2o$300b2o!"]);
    assert!(doomed["lifespan"].as_str().unwrap().parse::<u64>().unwrap() > 1100);
    let run = quandary(&["life", "identify", "acorn", "-g", "1000"], "");
    assert_eq!((run.out.as_str(), run.code), ("unknown\n", 3));
    assert_eq!(identify(&["glider", "--rule", "Life:T8,8"])["period"], 32);
}

#[test]
fn a_gif_has_a_frame_for_each_phase_and_a_png_and_a_plot_are_drawn() {
    let scratch = Scratch::new();
    for (name, period) in [("pulsar", 3), ("glider", 4)] {
        assert_eq!(quandary(&["life", "render", name, "-o", &scratch.path("a.gif")], "").code, 0);
        let frames = gif::Decoder::new(std::fs::File::open(scratch.path("a.gif")).unwrap())
            .unwrap()
            .into_iter();
        let live: Vec<usize> = frames
            .map(|frame| frame.unwrap().buffer.iter().filter(|&&pixel| pixel == 2).count())
            .collect();
        assert_eq!((live.len(), live[0]), (period, cells(&built_in(name)).len() * 15 * 15));
    }
    quandary(&["life", "render", "gosper", "-g", "2^40", "-o", &scratch.path("a.png")], "");
    assert!(std::fs::read(scratch.path("a.png")).unwrap().starts_with(b"\x89PNG"));
    quandary(&["life", "run", "acorn", "-g", "2^70", "--plot", &scratch.path("a.svg")], "");
    assert!(scratch.read("a.svg").contains("<polyline"));
    quandary(&["life", "view"], "").failed(2, "needs a terminal");
}

fn census(args: &[&str]) -> crate::support::Run {
    quandary(&[&["life", "census", "--json"], args].concat(), "")
}

#[test]
fn merged_shards_equal_the_single_run_and_strangers_are_refused() {
    let scratch = Scratch::new();
    let shard = |name: &str, args: &[&str]| {
        scratch.write(name, census(&[&["--soups", "600"], args].concat()).out)
    };
    let [a, b, c] =
        ["1/3", "2/3", "3/3"].map(|part| shard(&part[..1], &["--seed", "7", "--shard", part]));
    assert_eq!(
        census(&["--merge", &c, &a, &b]).out,
        census(&["--soups", "600", "--seed", "7", "--threads", "1"]).out
    );
    census(&["--merge", &a, &b, &a]).failed(2, "shard 1/3 is given twice");
    census(&["--merge", &a, &shard("x", &["--seed", "8", "--shard", "2/3"])])
        .failed(2, "its seed is 8");
    census(&["--merge", &a, &shard("y", &["--seed", "7", "--shard", "2/3", "--rule", "B38/S23"])])
        .failed(2, "its rule is B38/S23");
    let gaps = census(&[
        "--merge",
        &a,
        &shard("z", &["--seed", "7", "--shard", "2/3", "--time-limit", "0s"]),
    ]);
    gaps.failed(3, "is partial");
    gaps.failed(3, "missing 1 of 3 shards: 3");
    assert_eq!(gaps.json()[0]["complete"], false);
    census(&["--soups", "9", "--shard", "1/2"]).failed(2, "need `--seed`");
    census(&["--soups", "9", "--rule", "Seeds"]).failed(2, "explodes");
}

#[test]
fn a_rare_objects_sample_soup_really_leaves_it() {
    let file = census(&["--soups", "300", "--seed", "1"]).json().remove(0);
    let samples: Vec<_> = file["samples"]
        .as_object()
        .unwrap()
        .iter()
        .filter_map(|(code, sample)| Some((code, sample["rle"].as_str()?)))
        .collect();
    assert!(samples.len() > 3);
    for (code, rle) in samples {
        assert!(
            rle.parse::<Pattern>()
                .unwrap()
                .identify(100_000, &Budget::unlimited())
                .unwrap()
                .leaves
                .contains_key(code),
            "{code}"
        );
    }
}

#[test]
fn a_census_file_of_format_1_still_opens() {
    let merged =
        census(&["--merge", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/census-1.json")]);
    assert_eq!(merged.out, include_str!("../fixtures/census-1.json"));
}

#[test]
#[ignore = "needs GNU Parallel, and runs 100,000 soups"]
fn the_parallel_recipe_agrees_with_catagolue() {
    let (scratch, program) = (Scratch::new(), crate::support::program());
    let recipe = format!(
        "seq 4 | parallel {program} life census --soups 100000 --seed 1 --threads 1 --shard \
         {{}}/4 -o {{}}.json && {program} life census --json --merge ?.json"
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &recipe])
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    let file: Value = serde_json::from_slice(&output.stdout).unwrap();
    let objects = file["objects"].as_object().unwrap();
    assert_eq!(
        objects.keys().take(4).collect::<Vec<_>>(),
        ["xs4_33", "xp2_7", "xs6_696", "xq4_153"]
    );
    let each = objects.values().map(|count| count.as_f64().unwrap()).sum::<f64>() / 100_000.0;
    assert!((each / 21.85 - 1.0).abs() < 0.01 && file["complete"] == true, "{each}");
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_object_is_identified() {
    for row in shared_table("life/objects.tsv") {
        let found = identify(&[&row[1]]);
        let text = |key: &str| {
            found[key]
                .to_string()
                .replace('"', "")
                .replace("null", "-")
                .replace('[', "(")
                .replace(']', ")")
                .replace(',', ", ")
        };
        assert_eq!(
            ["period", "displacement", "apgcode", "lifespan", "final_population"].map(text),
            row[3..],
            "{}",
            row[0]
        );
    }
}

fn identified(text: &str) -> quandary::life::Identity {
    text.parse::<Pattern>().unwrap().identify(100_000, &Budget::unlimited()).unwrap()
}

#[test]
fn an_apgcode_uses_just_the_symmetries_of_its_rule() {
    for rle in ["2o!", "o$o!", "o$bo!"] {
        let code = identified(&format!("x = 0, y = 0, rule = B2/S34H\n{rle}")).apgcode;
        assert_eq!(code.as_deref(), Some("xp2_3"), "{rle}");
    }
    // In this rule nothing changes, but for a birth below three cells that no domino has.
    let code = |rle| identified(&format!("x = 0, y = 0, rule = W128\n{rle}")).apgcode.unwrap();
    assert_eq!([code("2o!"), code("o$o!")], ["xs2_11", "xs2_3"]);
}

#[test]
fn the_period_of_a_puffer_is_that_of_its_engine_and_not_of_its_ash() {
    // Gosper's puffer train, whose period is 140.
    let train = identified("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!");
    assert_eq!((train.kind, train.period), (Kind::Growing, Some(140)));
}

#[test]
#[ignore = "needs Golly's patterns"]
fn gollys_guns_and_puffers_have_the_periods_in_their_names_and_notes() {
    let periods = [
        ("Guns/gun-p165mwss", 165),
        ("Guns/p59-gun-with-Snark-reflectors", 59),
        ("Guns/period-52-glider-gun", 52),
        ("Rakes/forward-LWSS-rake-p90", 90),
        ("Rakes/c3-forward-rake-p159", 159),
        ("Rakes/2c5-engineless-rake-p185", 185),
    ];
    for (name, period) in periods {
        let text = std::fs::read_to_string(format!("/usr/share/golly/Patterns/Life/{name}.rle"));
        assert_eq!(identified(&text.unwrap()).period, Some(period), "{name}");
    }
}

#[test]
fn a_soup_that_does_not_settle_is_named() {
    let shard = ["--seed", "1", "--soups", "3949", "--shard", "3949/3949"];
    let (scratch, file) = (Scratch::new(), census(&shard));
    assert_eq!(file.json()[0]["unsettled_soups"].to_string(), "[3948]");
    let merged = quandary(&["life", "census", "--merge", &scratch.write("a", file.out)], "");
    merged.failed(3, "soups that did not settle: 3948");
}

#[test]
fn guns_puffers_and_rakes_are_told_apart_by_what_they_emit() {
    let space_rake = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
    let cases = [
        ("gosper-glider-gun", json!(["gun", 30, {"xq4_153": 1}, 30, null])),
        ("simkin-glider-gun", json!(["gun", 120, {"xq4_153": 1}, 120, null])),
        (space_rake, json!(["rake", 20, {"xq4_153": 1}, 20, [10, 0]])),
        ("switch-engine-seed", json!(["puffer", 288, {"xs4_33": 8}, 288, [-24, -24]])),
    ];
    for (pattern, expected) in cases {
        let found = identify(&[pattern]);
        assert_eq!(
            json!(["kind", "period", "emits", "emits_every", "travel"].map(|key| &found[key])),
            expected
        );
    }
}

#[test]
fn heat_and_volatility_are_the_published_ones() {
    let cases = [
        ("block", 0.0, Some(0.0)),
        ("blinker", 4.0, Some(0.8)),
        ("beacon", 2.0, Some(0.25)),
        ("pulsar", 42.67, Some(0.73)),
        ("pentadecathlon", 22.4, Some(1.0)),
        ("glider", 4.0, None),
        ("lwss", 11.0, None),
    ];
    for (name, heat, volatility) in cases {
        let rounded = |key| identify(&[name])[key].as_f64().map(|it| (it * 100.0).round() / 100.0);
        assert_eq!((rounded("heat"), rounded("volatility")), (Some(heat), volatility), "{name}");
    }
}

#[test]
fn a_pseudo_object_is_split_even_if_it_takes_three_or_four_groups() {
    // Gabriel Nivasch's two still lifes, which cannot be split in two.
    let triple = "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!";
    let quad = "8b2o$3b2obo2bo$3bob2obo$8b2o$3bob2o3bo$b3ob2ob2o$o7bo$b3ob2obo$3bobobo!";
    let parts = |rle| -> u64 {
        identify(&[rle])["parts"].as_object().unwrap().values().map(|it| it.as_u64().unwrap()).sum()
    };
    assert!(parts(triple) >= 3 && parts(quad) >= 4);
    assert_eq!(
        ["2ob2o$2ob2o!", "pulsar", "beacon", "lwss", "xs12_raar"].map(parts),
        [2, 0, 0, 0, 0]
    );
}

#[test]
fn a_picture_can_be_cropped_and_an_animation_follows_what_travels() {
    let scratch = Scratch::new();
    let frames = |line: &str| {
        let path = scratch.path("a.gif");
        let words =
            ["life", "render", "--cell", "1", "-o", &path].into_iter().chain(line.split(' '));
        assert_eq!(quandary(&Vec::from_iter(words), "").code, 0);
        let frames = gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap().into_iter();
        Vec::from_iter(frames.map(|frame| frame.unwrap().buffer.into_owned()))
    };
    let left_behind = frames("lwss -g 41 --crop -2,-2,10,8");
    assert!(
        left_behind[0].len() == 80 && left_behind[0].contains(&2) && !left_behind[40].contains(&2)
    );
    let followed = frames("lwss -g 41 --crop -2,-2,10,8 --follow");
    assert_eq!([&followed[0], &followed[40]], [&left_behind[0]; 2]);
    assert!(frames("glider -g 400 --follow")[0].len() < 100);
    quandary(&["life", "render", "lwss", "--crop", "0,0,0,5", "-o", &scratch.path("a.png")], "")
        .failed(2, "a width");
}
