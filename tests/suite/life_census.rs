//! Catagolue's soups and objects, and censuses that are stopped and taken up again.

use crate::support::{Run, Scratch, command, quandary, shared_table};
use quandary::Budget;
use quandary::life::{CensusFile, Pattern, Rule, Soups, common_name};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const FORMAT_2: &str = include_str!("../fixtures/census-2.json");

fn life(line: &str) -> Run {
    quandary(&Vec::from_iter(["life"].into_iter().chain(line.split(' '))), "")
}

fn shape(pattern: &Pattern) -> BTreeSet<(i128, i128)> {
    let rect = pattern.bounds().unwrap().to_rect().unwrap();
    pattern.cells().unwrap().map(|(x, y)| (x - rect.left, y - rect.top)).collect()
}

fn soup(id: &str, symmetry: &str) -> Pattern {
    Soups::by_id(Rule::LIFE, id, symmetry.parse().unwrap()).unwrap()
}

fn counts(file: &Value) -> BTreeMap<String, u64> {
    serde_json::from_value(file["objects"].clone()).unwrap()
}

#[test]
fn a_soup_is_the_bits_of_its_ids_hash() {
    // The SHA-256 of `abc` starts ba 78 16 bf.
    let row = |soup: &Pattern, y, width| {
        (0..width).fold(0_u32, |row, x| 2 * row + u32::from(soup.get(x, y)))
    };
    assert_eq!([0, 1].map(|y| row(&soup("abc", "C1"), y, 16)), [0xba78, 0x16bf]);
    assert_eq!(row(&soup("abc", "8x32"), 0, 32), 0xba78_16bf);
    for (id, image) in [
        ("k_1", (|x, y| (-x, -1 - y)) as fn(i128, i128) -> (i128, i128)),
        ("l_1", |x, y| (-1 - x, -y)),
    ] {
        let cells = soup(id, "C1").cells().unwrap().flat_map(|(x, y)| [(x, y), image(x, y)]);
        assert_eq!(soup(id, "c2_2"), Pattern::from_cells(Default::default(), cells).unwrap());
    }
    let printed = life("soup --id k_abc12 --symmetry D4_x4").out;
    assert_eq!(printed.parse::<Pattern>().unwrap(), soup("k_abc12", "D4_x4"));
    life("soup --id k_é").failed(2, "ASCII");
    life("soup --id k_1 --symmetry D8").failed(2, "Catagolue has no soups of D8");
    life("census --soups 1 --symmetry D8_1").failed(2, "--root");
    life("census --soups 1 --root k_1 --seed 1").failed(2, "leave out `--seed`");
}

#[test]
fn a_census_agrees_with_identifying_each_soup() {
    for (symmetry, rule) in [("C1", "B3/S23"), ("D4_+1", "B3/S23"), ("C2_2", "B38/S23")] {
        let line =
            format!("census --root k_t --soups 14 --symmetry {symmetry} --rule {rule} --json");
        let file: CensusFile = life(&line).out.parse().unwrap();
        let (mut objects, mut lives) = (BTreeMap::new(), Vec::new());
        for number in 0..14 {
            let found = file
                .source
                .soup(file.rule, number)
                .identify(100_000, &Budget::unlimited())
                .unwrap();
            found
                .leaves
                .into_iter()
                .for_each(|(code, count)| *objects.entry(code).or_default() += count);
            lives.push((std::cmp::Reverse(found.lifespan.unwrap()), number));
        }
        lives.sort();
        let longest =
            file.census.longest_lived.iter().map(|it| (std::cmp::Reverse(it.generations), it.soup));
        assert_eq!(Vec::from_iter(longest), lives[..10], "{line}");
        assert!(
            file.census.objects.into_iter().map(|(code, seen)| (code, seen.count)).eq(objects),
            "{line}"
        );
    }
}

#[test]
fn threads_and_shards_change_nothing_and_other_roots_are_refused() {
    let scratch = Scratch::new();
    let census = |more: &str| life(&format!("census --json --soups 600 {more}")).out;
    let shard = |name, more: &str| scratch.write(name, census(more));
    let (a, b) = (shard("a", "--root k_t --shard 1/2"), shard("b", "--root k_t --shard 2/2"));
    let whole = census("--root k_t --threads 1");
    assert_eq!(life(&format!("census --json --merge {b} {a}")).out, whole);
    assert_eq!(census("--root k_t --threads 3"), whole);
    let strangers = [
        ("--root k_u", "its root is k_u"),
        ("--root k_t --symmetry 8x32", "its symmetry is 8x32"),
        ("--seed 1", "its root is none"),
    ];
    for (source, cause) in strangers {
        life(&format!("census --merge {a} {}", shard("c", &format!("{source} --shard 2/2"))))
            .failed(2, cause);
    }
}

#[test]
fn a_census_file_of_format_2_opens_and_is_made_byte_for_byte() {
    assert_eq!(FORMAT_2.parse::<CensusFile>().unwrap().to_string(), FORMAT_2.trim_end());
    assert_eq!(life("census --root k_sample --soups 20 --symmetry C2_4 --json").out, FORMAT_2);
}

#[test]
fn a_switch_engine_gets_its_code_and_is_announced() {
    let run = life("census --root k_quandary --soups 8882 --shard 8882/8882");
    let code = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac (block-laying-switch-engine), in soup k_quandary8881";
    assert!(run.out.contains(code) && run.out.contains("0 did not settle"), "{}", run.out);
    run.failed(0, &format!("rare find: {code}"));
}

#[test]
fn a_stopped_census_resumes_to_the_same_result() {
    let scratch = Scratch::new();
    for source in ["--root k_t --symmetry D8_4", "--seed 5"] {
        let (whole, path) = (
            life(&format!("census --json {source} --soups 600 --shard 2/3")).out,
            scratch.path("c.json"),
        );
        let mut file: CensusFile = whole.parse().unwrap();
        file.census = Default::default();
        let mut surveyor =
            quandary::life::Surveyor::within(file.rule, file.source.clone(), Budget::unlimited())
                .unwrap();
        surveyor.survey(200..277, &mut file.census).unwrap();
        scratch.write("c.json", file.to_string());
        assert_eq!(life(&format!("census --resume {path} --json")).out, whole);
        assert_eq!(scratch.read("c.json"), whole);
    }
    let old = scratch.write("old.json", "precious");
    life(&format!("census --root k_t --soups 1e9 --time-limit 300ms -o {old}"))
        .failed(3, "old.json.partial` goes on");
    assert_eq!(scratch.read("old.json"), "precious");
    life(&format!("census --resume {old}")).failed(2, "is not a census file");
    assert_eq!(life(&format!("census --root k_t --soups 5 -o {old}")).code, 0);
    assert!(scratch.read("old.json").contains(r#""complete":true"#) && scratch.files().len() == 3);
}

#[test]
fn a_census_that_is_killed_has_saved_an_exact_beginning() {
    let scratch = Scratch::new();
    let path = scratch.path("c.json");
    let mut child = command(&[
        "life",
        "census",
        "--root",
        "k_t",
        "--soups",
        "1e9",
        "--threads",
        "1",
        "-o",
        &path,
    ])
    .spawn()
    .unwrap();
    let saved =
        || std::fs::read_to_string(&path).ok().map(|text| text.parse::<CensusFile>().unwrap());
    while saved().is_none_or(|file| file.census.soups == 0) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let mut file = saved().unwrap();
    file.planned = file.census.soups + 100;
    scratch.write("c.json", file.to_string());
    let whole = life(&format!("census --root k_t --soups {} --json", file.planned));
    assert_eq!(life(&format!("census --resume {path} --json")).out, whole.out);
}

#[test]
fn every_name_is_of_one_true_object_in_its_least_form() {
    let rows = include_str!("../../puzzles/life-names.tsv").lines().skip(1);
    let rows = Vec::from_iter(rows.map(|row| row.split_once('\t').unwrap()));
    for &(code, name) in rows.iter().filter(|row| row.0.starts_with('x')) {
        let found = code.parse::<Pattern>().unwrap().examine(100, &Budget::unlimited()).unwrap();
        assert_eq!(
            (found.identity.apgcode.as_deref(), found.identity.name),
            (Some(code), Some(name))
        );
        assert!(found.parts.is_empty(), "{name}");
    }
    assert!(
        BTreeSet::from_iter(rows.iter().map(|row| row.1)).len() == rows.len() && rows.len() > 90
    );
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_soups_are_made_bit_for_bit() {
    for row in shared_table("life/soups.tsv") {
        assert_eq!(shape(&soup(&row[1], &row[0])), shape(&row[2].parse().unwrap()), "{row:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_censuses_agree_apart_from_a_switch_engines_debris() {
    let (table, exceptions) =
        (shared_table("life/census.tsv"), shared_table("life/census-exceptions.tsv"));
    for rows in table.chunk_by(|a, b| a[0] == b[0]) {
        let (symmetry, soups) = (&rows[0][0], &rows[0][1]);
        let census = |more: &str| {
            counts(
                &life(&format!(
                    "census --json --root k_quandary --symmetry {symmetry} --soups {more}"
                ))
                .json()[0],
            )
        };
        let mut expected = BTreeMap::from_iter(
            rows.iter().map(|row| (row[2].clone(), row[3].parse::<u64>().unwrap())),
        );
        for row in exceptions.iter().filter(|row| row[0] == *symmetry && row[2].contains("yl")) {
            for (code, count) in row[2]
                .split(',')
                .filter_map(|it| it.split_once(':'))
                .filter(|it| !it.0.starts_with("yl"))
            {
                *expected.get_mut(code).unwrap() -= count.parse::<u64>().unwrap();
            }
            let last = row[1].trim_start_matches("k_quandary").parse::<u64>().unwrap() + 1;
            for (code, count) in census(&format!("{last} --shard {last}/{last}"))
                .into_iter()
                .filter(|it| !it.0.starts_with("yl"))
            {
                *expected.entry(code).or_default() += count;
            }
        }
        assert_eq!(census(soups), expected, "{symmetry}");
        assert!(symmetry != "C1" || rows.iter().take(35).all(|row| common_name(&row[2]).is_some()));
    }
}
