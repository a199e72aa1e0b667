//! Sudoku in JSON, XML and quoted CSV.

use crate::sudoku_files::{assert_starts, read, rows};
use crate::support::{PUZZLE, SOLUTION};

/// Another puzzle: the same one, turned half way round.
fn other() -> String {
    PUZZLE.chars().rev().collect()
}

fn array(puzzle: &str, blank: &str, between: &str) -> String {
    let rows = rows(puzzle, blank, ", ").into_iter().map(|row| format!("[{row}]"));
    format!("[{}]", Vec::from_iter(rows).join(between))
}

#[test]
fn every_puzzle_of_a_document_is_read_and_nothing_else() {
    let (a, b, solved) = (PUZZLE, &other(), array(SOLUTION, "", ",\n"));
    let [rows_a, rows_b] = [a, b].map(|puzzle| rows(puzzle, ".", ""));
    let cells = |puzzle| rows(puzzle, "", "</td><td>").join("</td></tr>\n<tr><td>");
    let documents = [
        format!(r#"["{a}", "{b}"]"#),
        format!("[{},\n{}]", array(a, "null", ",\n"), array(b, "0", ",")),
        format!("[{}, {}]", array(a, "\"\"", ","), array(b, "0.0", ",")),
        format!("[{rows_a:?}, {rows_b:#?}]"),
        format!("[[{}],[{}]]", rows(a, "0", ",").join(","), rows(b, "null", ",").join(",")),
        format!(
            "[\n{{\n\"solution\": \"{SOLUTION}\",\n\"puzzle\": \"{a}\"\n}},\n{{\"puzzle\": \"{b}\"}}\n]"
        ),
        format!(
            "{{\"board\": {}, \"filled\": {solved}}}\n{{\"id\": 7, \"quiz\": \"{b}\"}}",
            array(a, "null", ",\n")
        ),
        format!(r#"{{"z": "{a}", "date": "2024-03-17T10:20:30.123Z", "a": "{b}"}}"#),
        format!(r#"{{"p": "{a}", "p": "{b}", "id": "550e8400-e29b-41d4-a716-446655440000"}}"#),
        format!(r#"{{"puzzles": [["{a}", "{SOLUTION}"], [{:?}]]}}"#, rows_b.join("\n")),
        format!(
            r#"<opensudoku><game data="{a}"/><!-- <game data="{SOLUTION}"/> --><game data='{b}'/></opensudoku>"#
        ),
        format!(
            "<?xml version=\"1.0\"?>\n<all>\n<s><puzzle>{a}</puzzle>\n<solution>{SOLUTION}</solution></s>\n<s><puzzle>{b}</puzzle></s></all>"
        ),
        format!(
            "<html><body><p>Today &amp; tomorrow<br><table><tr><td>{}</td></tr></table><hr><pre>{}</pre></body></html>",
            cells(a),
            rows_b.join("\n")
        ),
        format!(
            "id,grid\n1,\"{}\"\n2,\"{}\",easy\n",
            rows(a, "0", ",").join(","),
            rows_b.join("\n")
        ),
        format!("[{}, {}]", array(a, "-1", ","), array(b, "-1", ",")),
        format!("{{\"puzzle\": {}}}\n{b}", a.replace('.', "0")),
        format!(
            "{{\"puzzle\": {a:?}, \"fixed\": {}}}\n{b}",
            array(&a.replace(char::is_numeric, "1"), "0", ",")
        ),
        format!("{{\"board\": {:?}, \"original\": {a:?}}}\n{b}", a.replacen('.', "1", 1)),
        format!("<html><script>p = {a:?}; if (i<9) {{}}</script><pre>{b}</pre></html>"),
        format!("{a},{b}"),
        format!("{a} {SOLUTION} {b} # and not {}", a.replace('8', ".")),
        format!("puzzle: {a}\nsolution: {SOLUTION}\npuzzle: {b}\n"),
    ];
    for text in documents {
        assert_eq!(read(&text), [a, b], "{text}");
    }
}

#[test]
fn a_damaged_puzzle_in_a_document_keeps_its_place() {
    let short = &PUZZLE[1..];
    let damaged = [
        (format!(r#"["{short}", "{PUZZLE}"]"#), "`[0]` in the JSON from line 1: this line has 80"),
        (
            format!(r#"[{{"puzzle": null}}, {{"puzzle": "{PUZZLE}"}}]"#),
            "`[0]` in the JSON from line 1: no Sudoku",
        ),
        (
            format!("{{\"puzzle\": \"{short}\", \"solution\": \"{SOLUTION}\"}}\n{PUZZLE}"),
            "`puzzle` in the JSON",
        ),
        (
            format!(r#"<a><game data="{short}"/><game data="{PUZZLE}"/></a>"#),
            "`[0].data` in the XML",
        ),
        (
            format!("{}\n{PUZZLE}", array("0.....1..2.....3", "null", ",")),
            "the JSON from line 1: these digits seem to run from 0",
        ),
        (
            format!("{{\"boxes\": {}}}\n{PUZZLE}", array(PUZZLE, "0", ",")),
            "`boxes` in the JSON from line 1: the cells must be listed row by row",
        ),
    ];
    for (text, error) in damaged {
        assert_starts(&read(&text), &[&format!("invalid: {error}"), PUZZLE]);
    }
}

#[test]
fn lists_too_short_for_rows_are_ambiguous() {
    let mut lists: Vec<_> = PUZZLE.replace('.', "0").chars().map(String::from).collect();
    let in_threes = |lists: &[String]| -> Vec<String> {
        lists.chunks(3).map(|three| format!("[{}]", three.join(", "))).collect()
    };
    for _ in 0..3 {
        lists = in_threes(&lists);
        let found = read(&format!("[{}]\n{PUZZLE}", lists.join(",\n")));
        assert_starts(&found, &["invalid: the JSON from line 1: the cells must be listed", PUZZLE]);
    }
}

#[test]
fn a_document_that_is_cut_short_or_too_deep_is_reported() {
    let faults = [
        (format!(r#"[{{"puzzle": "{PUZZLE}"}}, {{"puzz"#), "this JSON cannot be read"),
        ("<a><game/>".into(), "never closed"),
        (r#"{"a":"#.repeat(100_000), "recursion limit"),
        ("<a>".repeat(100_000), "at most 100 deep"),
    ];
    for (text, reason) in faults {
        let found = read(&text);
        assert!(found.len() == 1 && found[0].contains(reason), "{reason}: {:.200}", found[0]);
    }
}

#[test]
fn the_puzzles_before_a_fault_in_xml_are_kept() {
    let found = read(&format!(r#"<a><game data="{PUZZLE}"/><game da"#));
    assert_starts(&found, &[PUZZLE, "invalid: line 1"]);
}

#[test]
fn cells_of_xml_may_give_their_values_and_places_in_their_tags() {
    let cells = |order: fn(usize) -> usize, cell: fn(usize, usize, &str) -> String| {
        let cell = |at| cell(at / 9, at % 9, PUZZLE[at..=at].trim_matches('.'));
        read(&format!("<s>{}</s>", String::from_iter((0..81).map(order).map(cell))))
    };
    let by_column = |at| at % 9 * 9 + at / 9;
    assert_eq!(cells(|at| at, |_, _, v| format!(r#"<c value="{v}"/>"#)), [PUZZLE]);
    assert_eq!(cells(|at| at, |_, _, v| format!(r#"<td><input value="{v}"></td>"#)), [PUZZLE]);
    assert_eq!(cells(by_column, |r, c, v| format!(r#"<c row="{r}" col="{c}">{v}</c>"#)), [PUZZLE]);
    let given =
        |r, c, v: &str| format!(r#"<c r="{}" c="{}" v="{v}"/>"#, r + 1, c + 1).repeat(v.len());
    assert_eq!(cells(by_column, given), [PUZZLE]);
    let pictures = cells(|at| at, |_, _, v| format!(r#"<td><img src="{v}.gif"></td>"#));
    assert!(
        !pictures.iter().any(|found| found.parse::<quandary::sudoku::Grid>().is_ok()),
        "{pictures:?}"
    );
}
