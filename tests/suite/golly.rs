//! Agreement with Golly, from Debian's `golly` package.

use crate::life_engines::{cells, grids, rules, soup};
use crate::life_files::{shape, written};
use crate::support::{Scratch, quandary, seeded, shared_table};
use proptest::prelude::*;
use quandary::Budget;
use quandary::life::{Format, Pattern, Universe};
use std::process::Command;

/// What bgolly makes of a pattern's text after some generations. Its RLE does not give a position.
fn bgolly(text: &str, generations: u64) -> Pattern {
    let scratch = Scratch::new();
    let (input, output) = (scratch.write("in", text), scratch.path("out.rle"));
    let run = Command::new("bgolly")
        .args(["-q", "-q", "-m", &generations.to_string(), "-o", &output, &input])
        .output()
        .unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    scratch.read("out.rle").parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    #[ignore = "needs bgolly"]
    fn random_rules_and_grids_run_as_in_golly(
        rule in rules(),
        grid in grids(4..24_u32),
        seed: u64,
        generations in 1..12_u64,
    ) {
        let pattern = soup(format!("{rule}{grid}").parse()?, seed);
        let theirs = bgolly(&written(&pattern, Format::Rle), generations);
        let mut universe = Universe::new(pattern);
        universe.advance(&generations.into(), &Budget::unlimited())?;
        prop_assert_eq!(theirs.world(), universe.pattern().world());
        prop_assert!(shape(&theirs) == shape(universe.pattern()));
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_opens_every_format_that_is_written() {
    let mut pattern = soup("Life".parse().unwrap(), 1);
    pattern.set(30, 40, true);
    pattern.add_comment("#N A soup\nO, a comment.");
    for format in [Format::Rle, Format::Plaintext, Format::Life106] {
        assert_eq!(shape(&bgolly(&written(&pattern, format), 0)), shape(&pattern), "{format:?}");
    }
    let scratch = Scratch::new();
    let files = [
        scratch.write("in.mc", written(&pattern, Format::Macrocell)),
        scratch.write("in.rle", written(&pattern, Format::Rle)),
    ];
    for file in files {
        Command::new("bgolly")
            .args(["-a", "HashLife", "-m", "0", "-o", &scratch.path("out.mc"), &file])
            .output()
            .unwrap();
        assert_eq!(cells(&scratch.read("out.mc").parse().unwrap()), cells(&pattern));
    }
}

#[test]
#[ignore = "needs ../shared and Golly's patterns"]
fn every_pattern_of_gollys_has_its_populations() {
    for row in shared_table("life/golly-populations.tsv") {
        for (generations, population) in [("0", &row[2]), ("100", &row[3])] {
            let run = quandary(
                &[
                    "life",
                    "run",
                    "--json",
                    "-g",
                    generations,
                    &format!("/usr/share/golly/Patterns/{}", row[0]),
                ],
                "",
            );
            assert_eq!((run.code, run.err.as_str()), (0, ""), "{}", row[0]);
            assert_eq!(run.json()[0]["population"], **population, "{}", row[0]);
        }
    }
}
