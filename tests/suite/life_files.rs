use crate::life_engines::{built_in, cells, grids, rules, soup};
use crate::support::{Scratch, quandary, seeded, shared, shared_table};
use proptest::prelude::*;
use quandary::life::{Format, Pattern, Reader, Rect};
use serde_json::json;

pub fn written(pattern: &Pattern, format: Format) -> String {
    let mut text = Vec::new();
    pattern.write(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

pub fn shape(pattern: &Pattern) -> Vec<(i128, i128)> {
    let corner = pattern.bounds().map(|bounds| bounds.to_rect().unwrap());
    cells(pattern)
        .into_iter()
        .map(|(x, y)| (x - corner.unwrap().left, y - corner.unwrap().top))
        .collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn runs_of_any_length_are_read_wherever_their_lines_break(
        runs in prop::collection::vec((prop_oneof![6 => 1..4_i128, 6 => 8..10_i128, 1 => 10..200_i128], 0..40_usize), 1..300),
        width in 1..120_usize,
    ) {
        let (mut text, mut expected, (mut x, mut y)) = (String::new(), Vec::new(), (0, 0));
        for (length, kind) in runs {
            text += &match (length, kind % 5) {
                (1, 1..) => String::new(),
                (_, 0) if kind > 30 => format!("0{length}"),
                _ => length.to_string(),
            };
            text.push(if kind == 0 { '$' } else { ['b', 'o'][kind % 2] });
            expected.extend((x..x + length).map(|x| (x, y)).filter(|_| kind % 2 == 1));
            (x, y) = if kind == 0 { (0, y + length) } else { (x + length, y) };
        }
        let lines = Vec::from_iter(text.as_bytes().chunks(width).map(String::from_utf8_lossy));
        let mut read = cells(&format!("x = 0, y = 0\n{}!", lines.join("\n")).parse()?);
        read.sort_by_key(|&(x, y)| (y, x));
        prop_assert_eq!(read, expected);
    }

    #[test]
    fn each_format_keeps_all_that_it_can_hold(rule in rules(), grid in grids(1..150_u32), seed: u64) {
        let mut pattern = soup(format!("{rule}{grid}").parse()?, seed);
        pattern.set(1 << (seed % 12), -300, true);
        pattern.set_generation(seed.into());
        pattern.add_comment("#N A name\nsome words\n\nx = 3");
        let reread = |format| written(&pattern, format).parse::<Pattern>().unwrap();
        for copy in [reread(Format::Rle), reread(Format::Macrocell)] {
            prop_assert_eq!((cells(&copy), copy.world(), copy.generation(), copy.comments()), (cells(&pattern), pattern.world(), pattern.generation(), pattern.comments()));
        }
        prop_assert_eq!(cells(&reread(Format::Life106)), cells(&pattern));
        let plain = reread(Format::Plaintext);
        prop_assert_eq!((shape(&plain), plain.comments()), (shape(&pattern), pattern.comments()));
    }
}

#[test]
fn a_glider_is_a_glider_however_it_is_saved() {
    let texts = [
        "\u{feff}#N Glider\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$3o!\r\n",
        "My glider\n\n  X=3,Y=3,RULE=23/3\r  BO$2BO$3\nO! found in 1969, 3o is a blinker",
        "x = 3, y = 3, rule = LifeHistory\nBA$DBC$2AED!",
        "!Name: Glider\n.O\n..O\nOOO\n\n",
        "A glider\n  .*.\n  ..*\n  ***",
        "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***",
        "#Life 1.06\n 0 -1\n1,0\n\n-1\t1\n0 1\n1 1",
        "[M2]\n.*$..*$***$\n4 0 0 0 1",
        "[M2]\n#R LifeHistory\n1 0 1 2 0\n1 0 0 3 0\n1 1 1 0 0\n1 5 0 0 4\n2 1 2 3 4",
    ];
    for text in texts {
        assert_eq!(
            shape(&text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))),
            shape(&built_in("glider")),
            "{text}"
        );
    }
}

#[test]
fn patterns_are_placed_as_golly_places_them() {
    let corner = |text: &str| cells(&text.parse().unwrap())[0];
    assert_eq!(corner("[M2]\n*$\n4 0 0 0 1"), (0, 1));
    assert_eq!(corner("x = 5, y = 4, rule = B3/S23:T20,20\no!"), (-2, -2));
    assert_eq!(corner("#CXRLE Pos=3,-7\nx = 1, y = 1, rule = B3/S23:T20,20\no!"), (3, -7));
    assert_eq!(corner("x = 5, y = 4\no!"), (0, 0));
}

#[test]
fn a_pattern_with_no_header_is_centred_on_a_bounded_grid() {
    for (world, at) in [("Life", 0), ("Life:P100,100", -1), ("Life:T3,3", -1), ("Life:T0,9", -1)] {
        for tub in ["bo$obo$bo!", ".O.\nO.O\n.O.", "xs4_252"] {
            let pattern = Reader::new().world(world.parse().unwrap()).read(tub.as_bytes()).unwrap();
            let rect = pattern.bounds().unwrap().to_rect();
            assert_eq!(rect, Some(Rect::new(at, at, 3, 3)), "{tub} in {world}");
        }
    }
}

#[test]
fn damaged_and_vast_files_are_refused_with_a_reason() {
    let refusals = [
        ("<html>404 Not Found</html>", "expected a pattern"),
        ("", "found nothing"),
        ("x = 12, y = 1, rule = B3/S23:T8,8\n12o!", "does not fit"),
        ("x = 0, y = 0\n99999999999999999999999o!", "too large"),
        ("x = 3, y = 3\nbo$2b?$3o!", "standard input:2:6"),
        ("x = 3, y = 3, rule = 345/2/4\nABC!", "Generations"),
        ("[M2]\n*$\n4 1 0 0 7", "earlier square"),
        ("[M2]\n*$\n6 1 0 0 0", "level 5, not 3"),
    ];
    for (text, reason) in refusals {
        quandary(&["life", "run", "-g", "1"], text).failed(2, reason);
    }
    quandary(&["life", "run", "-g", "1"], "[M2]\n*$\n**$\n4 0 0 0 1")
        .failed(0, "probably cut short");
}

#[test]
fn a_tiny_file_of_10_to_the_20_cells_runs_but_is_not_written_as_rle() {
    let squares: String =
        (4..=35).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let blocks = format!("[M2]\n**..**$**..**$$$**..**$**..**$\n{squares}");
    assert_eq!(
        quandary(&["life", "run", "-g", "1e9", "--json"], &blocks).json()[0]["population"],
        (1_u128 << 68).to_string()
    );
    quandary(&["life", "convert"], &blocks).failed(2, "macrocell");
    quandary(&["life", "run", "-g", "1", "--engine", "dense"], &blocks).failed(3, "memory");
}

#[test]
fn run_reports_and_saves() {
    let scratch = Scratch::new();
    let run = quandary(
        &[
            "life",
            "run",
            "glider",
            "-g",
            "4e1",
            "--json",
            "--engine",
            "reference",
            "-o",
            &scratch.path("a.mc.gz"),
        ],
        "",
    );
    assert_eq!(
        run.json(),
        [json!({
            "generation": "40",
            "population": "5",
            "bounds": [10, 10, 3, 3],
            "rule": "B3/S23",
            "engine": "reference",
        })]
    );
    let rle = quandary(&["life", "run", &scratch.path("a.mc.gz"), "-g", "4", "-o", "-"], "").out;
    assert_eq!(
        rle,
        "#CXRLE Pos=11,11 Gen=44\n#N glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    assert_eq!(
        quandary(&["life", "run", "diehard", "-g", "130", "--json"], "").json()[0]["bounds"],
        json!(null)
    );
}

#[test]
fn a_seed_repeats_a_soup_and_is_announced_if_not_given() {
    let first = quandary(&["life", "soup", "--size", "70x50", "--density", "30%"], "");
    let seed = first.err.split([' ', '`']).find(|word| word.parse::<u64>().is_ok()).unwrap();
    assert_eq!(
        quandary(&["life", "soup", "--size", "70x50", "--density", "0.3", "--seed", seed], "").out,
        first.out
    );
    // The first output of SplitMix64 from seed 0 is 0xe220a8397b1dcdaf.
    assert!(
        quandary(&["life", "soup", "--size", "16x1", "--seed", "0"], "")
            .out
            .ends_with("\n4obob2ob2o2b2o!\n")
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_file_gives_what_it_must() {
    for row in shared_table("life/files.tsv") {
        let run = quandary(
            &["life", "run", "--json", "-g", &row[1], &shared(&format!("life/files/{}", row[0]))],
            "",
        );
        match row[2].as_str() {
            "error" => run.failed(2, "error"),
            "warning or error" => run.failed(0, "warning"),
            population => assert_eq!(run.json()[0]["population"], population, "{}", row[0]),
        }
    }
}

#[test]
fn a_comment_that_looks_like_another_format_does_not_hide_an_rle_header() {
    for comment in
        ["#O", "#O ", "#*", "#Lifeline volume 3", "#Life 1.06", "xs4_33", "O", "#I :a 0 0"]
    {
        let pattern: Pattern = format!("{comment}\nx = 3, y = 1\n3o!").parse().unwrap();
        assert_eq!(cells(&pattern), [(0, 0), (1, 0), (2, 0)], "{comment}");
    }
    let unsigned: Pattern = "!Author:\nOO".parse().unwrap();
    assert_eq!(shape(&written(&unsigned, Format::Rle).parse().unwrap()), [(0, 0), (1, 0)]);
}

#[test]
fn old_headers_and_other_programs_files_are_read() {
    let life =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let mut texts = Vec::from_iter(
        [
            "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
            "x=3,y=3 b o$2bo$3o!",
            "[code]x = 3, y = 3\nbo$2bo$3o![/code]",
            "```\nbo$2bo$3o!\n```",
            "x = 3, y = 3, color=(0,0,255), skip = 2, fps = 10\nbo$2bo$3o!\u{1a}",
            "x = 3, y = 3, rule = B3/S23, h = -1, v = -1\nbx$2by$3p!",
            "x = 3, y = 3, rule = LifeSuper\nHM$2.pA$AOC!",
            "x = 3, y = 3, rule = 23/3/2\n.A$2.A$3A!",
            "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#D A glider\n#L .A$..B$\n#L 3A",
            "#R\n1 0\n2 1\n#R 0 2\n0 0\n1 0\n2 0\n\u{1a}",
            "-4 0\n-3 1\n-5 2\n-4 2\n-3 2",
            "#P\n.*\n..*\n***",
            "! dblife\n.O\n2.O\n3O",
            " 1\n  1\n111",
            " O\n  O\nOOO",
            "010\n001\n111",
            ".#.\n..#\n###",
            " #\n  #\n###",
            ".X.\n..X\nXXX",
            "#1\n.O\n..O\nOOO",
            "#X\n.O\n..O\nOOO",
            "101\n.O\n..O\nOOO",
            "box\n.O\n..O\nOOO",
            "3 3\n.O\n..O\nOOO",
            "1 0\n2 1\n0 2\n1 2\n2 2",
        ]
        .map(String::from),
    );
    texts.extend([
        format!("x = 3, y = 3, rule = {life}==\nbo$2bo$3o!"),
        format!("#r{life}\nbo$2bo$3o!"),
    ]);
    for text in texts {
        let mut reader = Reader::new();
        let pattern =
            reader.read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (shape(&pattern), pattern.world()),
            (shape(&built_in("glider")), Default::default()),
            "{text}"
        );
        assert_eq!(reader.warnings(), [], "{text}");
    }
}

#[test]
fn a_rule_is_taken_from_wherever_a_file_gives_it() {
    let worlds = [
        ("#r23/36\nx = 1, y = 1\no!", "B36/S23"),
        ("x = 1, y = 1, rule = Day & Night o!", "B3678/S34678"),
        ("x = 1, y = 1, rule = B3/S23:T30,20, h = 4\no!", "B3/S23:T30,20"),
        ("x = 1, y = 1, rule = B36/S23History\nA!", "B36/S23"),
        ("x = 1, y = 1, rule = B2omp/S3o4-pH\no!", "B2/S3o4moH"),
        ("x = 1, y = 1, rule = W30\no!", "W30"),
        ("#MCell 4.20\n#RULE 23/36\n#BOARD 20x10\n#WRAP 1\n#L A", "B36/S23:T20,10"),
    ];
    for (text, world) in worlds {
        assert_eq!(text.parse::<Pattern>().unwrap().world().to_string(), world);
    }
    let overruled =
        quandary(&["life", "run", "-g", "1", "--rule", "Life"], "x = 3, y = 1, rule = Mine\n3o!");
    assert_eq!(overruled.lines(), ["generation 1, population 3"]);
}

#[test]
fn what_is_not_run_or_not_understood_is_named() {
    let refusals = [
        ("x = 3, y = 1, rule = LifeHistory\n2AF!", "state 6"),
        ("[M2]\n#R LifeHistory\n1 1 6 0 0", "state 6"),
        ("[M2]\n1 1 2 0 0", "state 2"),
        ("x = 3, y = 2\n3B$\n3A!", "two states"),
        ("x = 1, y = 1, rul = B36/S23\no!", "expected `rule`"),
        ("x = 1, y = 1, rule = Lfie\no!", "unknown rule `Lfie`; did you mean `Life`?"),
        ("x = 1, y = 1, rule = R2,C2,S6-9,B7-8\no!", "Larger than Life"),
        ("x = 1, y = 1, rule = B4/S345L\no!", "triangular"),
        ("x = 1, y = 1, rule = MAPAAA\no!", "MAP"),
        ("#MCell 4.20\n#GAME Weighted Life\n#L A", "Weighted Life"),
        ("#I :sq 0 0 0 1 0\n#B sq\n#P\n**\n#E", "`#I`"),
        ("O+O\n.O.", "found `+`"),
        (". O .\n. . O", "plaintext"),
        ("0 1 0\n0 0 1", "plaintext"),
    ];
    for (text, reason) in refusals {
        quandary(&["life", "run", "-g", "1"], text).failed(2, reason);
    }
    let warnings = [
        ("#CXRLE Pos=0,0 Turn=4\no!", "`Turn`"),
        ("x = 1, y = 1\no!\nx = 2, y = 1\n2o!", "only the first is read"),
        ("o4294967295bo!", ".mc is safe"),
    ];
    for (text, reason) in warnings {
        quandary(&["life", "convert"], text).failed(0, reason);
    }
    quandary(&["life", "census", "--soups", "1", "--rule", "B3/S23:T20,20"], "")
        .failed(2, "leave out `:T20,20`");
    let last = quandary(&["life", "run", "block", "-g", "2^1024", "-o", "-"], "").out;
    quandary(&["life", "run", "-g", "1"], &last).failed(2, "limit of generation 2^1024");
    assert_eq!(quandary(&["life", "run", "-g", "0"], &last).code, 0);
}

#[test]
fn a_header_that_does_not_fit_puts_a_pattern_in_the_corner() {
    for size in ["x = 1, y = 0", "x = 1, y = 30", "x = 30, y = 1"] {
        let pattern = format!("{size}, rule = B3/S23:P10,10\no!").parse().unwrap();
        assert_eq!(cells(&pattern), [(-5, -5)], "{size}");
    }
}

#[test]
fn comments_come_out_byte_for_byte() {
    let files: [(&[u8], Format); 3] = [
        (b"#CXRLE Pos=0,0\n#CSYNTH a\n#Created by me \n# caf\xe9\n#O  Ren\xe9\nx = 1, y = 1, rule = B3/S23\no!\n", Format::Rle),
        (b"! caf\xe9\n!Author:Ren\xe9\nO\n", Format::Plaintext),
        (b"[M2] (quandary)\n#R B3/S23\n#Caf\xe9\n", Format::Macrocell),
    ];
    let rewritten = |bytes: &[u8], format| {
        let mut out = Vec::new();
        Reader::new().read(bytes).unwrap().write(format, &mut out).unwrap();
        out
    };
    files.iter().for_each(|&(bytes, format)| assert_eq!(rewritten(bytes, format), bytes));
    assert_eq!(
        rewritten(b"#C caf\xe9\n#Great\no! \xe0 suivre", Format::Plaintext),
        b"!caf\xe9\n!Great\n!\xe0 suivre\nO\n"
    );
    assert!(rewritten(b"#Great\nb!", Format::Macrocell).ends_with(b"\n#C Great\n"));
}
