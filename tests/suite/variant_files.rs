//! Variants as people keep them: JSON, links and TOML.

use crate::support::{PUZZLE, SOLUTION, quandary, shared, shared_table};
use quandary::sudoku::Grid;
use quandary::sudoku::variant::{Form, Variant};
use serde_json::{Value, json};

pub const KILLER: &str = r#"
title = "Small"
size = 4
thermometer = ["r1c1 r1c2 r1c3 r1c4"]
killer = ["5: r2c1 r3c1", "5: r2c3 r3c3"]
givens = ".... .... .1.. ...."
"#;

/// An empty 4×4 puzzle, with some more fields.
fn with(fields: Value) -> String {
    let mut puzzle = json!({ "size": 4, "grid": vec![vec![json!({}); 4]; 4] });
    fields.as_object().unwrap().iter().for_each(|(key, value)| puzzle[key] = value.clone());
    puzzle.to_string()
}

fn read(text: &str) -> Variant {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn link() -> String {
    read(KILLER).write(Form::Link).unwrap()
}

#[track_caller]
fn is_refused(text: &str, saying: &str) {
    let error = text.parse::<Variant>().expect_err(text).to_string();
    assert!(error.contains(saying), "`{saying}` is not in `{error}`");
}

#[test]
fn toml_means_the_same_however_it_is_typed() {
    let typed = "\u{feff}# A draft\r\nTITLE = 'Small'\r\n\r\nkillercage = [\r\n'5 : R2C1, R3C1',\r\n'5:r2c3-r3c3']\r\n\
                 Thermometer = 'r1c1 r1c2 r1c3 r1c4'\r\nantiknight = false\r\n\
                 givens = '''\r\n0 0 | 0 0\r\n0 0 | 0 0\r\n----+----\r\n0 1 | 0 0\r\n0 0 | 0 0'''\r\n";
    assert_eq!(quandary(&["sudoku", "convert", "--to", "link"], typed).out.trim(), link());
    let same = |one: &str, other: &str| assert_eq!(read(one), read(other));
    same("arrow = 'r1c1 r1c2 -> r2c3 r3c3'", "arrow = 'r1c1 r1c2 -> r1c2 r2c3 r3c3'");
    same("quadruple = '12: r1c1 r1c2 r2c1 r2c2'", "quadruple = '1, 2: r1c1 r1c2 r2c1 r2c2'");
    same("odd = 'r1c1 r1c2'", "odd = ['r1c1', 'r1c2']");
    same("size = 4\nregions = 'aabb aabb ccdd ccdd'", "format = 1\nsize = 4");
}

#[test]
fn a_file_of_the_first_format_still_opens_whole() {
    let text = include_str!("../fixtures/variant-1.toml");
    let puzzle = read(text);
    assert_eq!(puzzle.write(Form::Toml).unwrap(), text.trim_end().replace('\r', ""));
    assert_eq!(serde_json::from_value::<Variant>(json!(puzzle)).unwrap(), puzzle);
    assert_eq!(puzzle.clues().len(), quandary::sudoku::variant::Kind::ALL.len());
}

#[test]
fn a_mistake_in_toml_is_named_with_its_line() {
    is_refused(
        "size = 4\nkiler = ['3: r1c1 r1c2']",
        "line 2, column 1: unknown key `kiler`; did you mean `killer`?",
    );
    is_refused(
        "size = 4\n\nkiller = ['3: r1c1 r1c5']",
        "line 3, column 11: r1c5 is outside a 4×4 grid",
    );
    is_refused("killer = ['3: r1c1 r1c1']", "names a cell twice");
    is_refused("killer = ['3: r1c1", "this TOML cannot be read");
    is_refused("thermometer = '3: r1c1 r1c2'", "takes no number");
    is_refused("sandwich = '3: r1c1'", "does not look into the grid");
    is_refused("little-killer = '3: r0c1'", "expected a direction");
    is_refused("xv = 'r1c1 r1c2'", "expected X or V");
    is_refused(
        "size = 4\nregions = 'aaab aabb ccdd ccdd'",
        "the region of r1c1 has 5 cells, not 4",
    );
    is_refused("size = 4\ngivens = '5... .... .... ....'", "expected a digit from 1 to 4");
    is_refused("format = 2\nsize = 4", "reads only format 1");
    is_refused("size = 17\nanti-king = true", "from 4 to 16");
}

#[test]
fn a_mistake_in_json_is_named_with_its_field() {
    is_refused(&with(json!({ "size": 5 })), "expected 5 rows of 5 cells");
    is_refused(&with(json!({ "odd": [{ "cell": "R9C1" }] })), "`odd`: number 1: r9c1 is outside");
    is_refused(&with(json!({ "renban": [{ "cells": ["R1C1"] }] })), "`lines` is missing");
    is_refused(&with(json!({ "ratio": [{ "cells": ["R1C1"] }] })), "takes two cells");
    is_refused(&with(json!({ "antiking": "perhaps" })), "expected `true` or `false`");
    is_refused(
        &with(json!({ "odd": [] })).replace("\"odd\":[]", "\"odd\":[],\"odd\":[]"),
        "`odd` is given twice",
    );
    let astray = json!({ "cells": ["R1C1"], "lines": [["R2C2", "R3C3"]] });
    is_refused(&with(json!({ "arrow": [astray] })), "does not start in its circle");
    let long = vec![json!({ "lines": [vec!["R1C1"; 300]] }); 40];
    is_refused(&with(json!({ "palindrome": long })), "limit of 10,000 cells");
}

#[test]
fn nothing_that_may_be_a_rule_is_left_out_in_silence_or_lost() {
    let cage = json!({ "cells": ["R1C1", "R1C2"], "value": "3" });
    let line = json!({ "lines": [["R1C1", "R1C2"]] });
    let mut entered = vec![vec![json!({}); 4]; 4];
    entered[0][0] = json!({ "value": 3 });
    for (fields, warning) in [
        (json!({ "lockout": [line] }), "the field `lockout` is not understood"),
        (json!({ "negative": ["foglight"] }), "the `negative` rule \"foglight\""),
        (json!({ "cage": [cage] }), "1 `cage` drawing may stand for a rule"),
        (json!({ "line": [line, line] }), "2 `line` drawings"),
        (json!({ "grid": entered }), "1 digit that a player entered is left out"),
        (json!({ "solution": vec![1; 16] }), "breaks its rules"),
        (
            json!({ "killercage": [{ "cells": ["R1C1"], "value": "<3" }] }),
            "the value `<3` of `killercage`",
        ),
        (
            json!({ "killercage": [{ "cells": ["R1C1"], "repeats": true }] }),
            "the key `repeats` of `killercage`",
        ),
    ] {
        let text = with(fields);
        for form in [Form::Json, Form::Link, Form::Toml] {
            let warnings = read(&read(&text).write(form).unwrap()).warnings();
            assert!(
                matches!(&warnings[..], [only] if only.contains(warning)),
                "{form:?}: {warnings:?}"
            );
        }
        quandary(&["sudoku", "count"], &text).failed(0, warning);
        assert!(text.parse::<Grid>().is_err());
    }
    assert!(
        read(&with(json!({ "renban": [line], "line": [line], "fogofwar": [] })))
            .warnings()
            .is_empty()
    );
}

#[test]
fn a_link_is_read_in_all_its_spellings() {
    let (link, puzzle) = (link(), read(KILLER));
    let payload = link.split_once("load=").unwrap().1;
    for text in [
        link.replace("https://www.", ""),
        link.trim_end_matches('=').into(),
        link.replace('+', " "),
        format!(
            "HTTPS://SUDOKUPAD.APP/fpuz{}?setting=1",
            payload.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D")
        ),
        format!("https://beta.sudokupad.app/?puzzleid=fpuzzles{payload}&x=1"),
        format!("Monday: [play it](https://app.crackingthecryptic.com/sudoku/fpuzzles{payload})."),
        format!("<{link}>\t1234"),
        payload.into(),
    ] {
        assert_eq!(read(&text), puzzle, "{text}");
    }
    is_refused(&link[..link.len() - 20], "cut short");
    is_refused("https://sudokupad.app/8bNmDd4J9G", "choose Export");
    is_refused("https://f-puzzles.com/?id=abcdefg", "short link");
    is_refused(&format!("https://sudokupad.app/scl{payload}"), "SudokuPad's own format");
}

#[test]
fn a_title_reaches_the_terminal_as_text() {
    let mut puzzle = read(KILLER);
    puzzle.describe("a\u{1b}[2J\u{9b}\u{7f}\u{202e}\"\\", "", "");
    for form in [Form::Json, Form::Toml] {
        let text = puzzle.write(form).unwrap();
        assert!(text.chars().all(|c| c == '\n' || c == ' ' || c.is_ascii_graphic()), "{text:?}");
        assert_eq!(read(&text), puzzle);
    }
}

#[test]
fn a_link_that_would_unpack_to_too_much_is_refused() {
    let mut puzzle = read(KILLER);
    puzzle.describe(&"a".repeat(1_000_000), "", "");
    assert_eq!(read(&puzzle.write(Form::Link).unwrap()), puzzle);
    puzzle.describe(&"a".repeat(1_100_000), "", "");
    is_refused(&puzzle.write(Form::Link).unwrap(), "limit of 1 MiB");
}

#[test]
fn each_puzzle_of_a_mixed_file_keeps_its_line() {
    let (json, short) = (read(KILLER).write(Form::Json).unwrap(), "https://tinyurl.com/abcd");
    let run = quandary(
        &["sudoku", "count"],
        format!("{short}\n{}\n{PUZZLE}\n{json}\n[{json},\n{json}]\n{short}\n", link()),
    );
    assert_eq!((run.code, run.lines()), (2, vec!["invalid", "1", "1", "1", "1", "1", "invalid"]));
}

#[test]
fn a_classic_puzzle_under_headings_or_a_link_to_its_source_is_read_as_before() {
    for text in [
        format!("https://sudokupad.app/8bNmDd4J9G\n{PUZZLE}"),
        format!("title = Monday\nsize = 9\n{PUZZLE}"),
        format!("title = \"Monday\"\nsize = 9\npuzzle = \"{PUZZLE}\""),
        format!("title = Monday\n{{\n\"puzzle\": \"{PUZZLE}\",\n\"state\": \"{SOLUTION}\"}}"),
        format!("# {}\n{PUZZLE}", link()),
        format!("Monday,{PUZZLE},{}", link()),
    ] {
        let run = quandary(&["sudoku", "solve"], &text);
        assert_eq!((run.code, run.lines()), (0, vec![SOLUTION]), "{text}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_published_link_gives_its_solution() {
    let rows = shared_table("variants/links.tsv");
    for row in &rows {
        assert_eq!(quandary(&["sudoku", "solve", &row[1]], "").lines(), [&row[2]], "{}", row[0]);
    }
    let solutions = Vec::from_iter(rows.iter().map(|row| &row[2]));
    assert_eq!(
        quandary(&["sudoku", "solve", &shared("variants/links.tsv")], "").lines(),
        solutions
    );
}
