use crate::support::{PUZZLE, SOLUTION, quandary, shared, shared_table};
use serde_json::json;

const CLASH: &str =
    "11...............................................................................";

/// The solution with a rectangle of two digits blanked, which can be filled in two ways.
fn two_ways() -> String {
    SOLUTION
        .char_indices()
        .map(|(at, c)| if [2, 5, 11, 14].contains(&at) { '.' } else { c })
        .collect()
}

#[test]
fn solve_gives_a_line_for_each_puzzle_and_the_highest_status() {
    let input = format!("{PUZZLE}\n{CLASH}\n{}\n", two_ways());
    for flags in [
        &[][..],
        &["--strategy", "dfs"],
        &["--strategy", "bfs", "--stats"],
        &["--strategy", "best-first", "--trace"],
    ] {
        let run = quandary(&[&["sudoku", "solve"], flags].concat(), &input);
        assert_eq!((run.lines(), run.code), (vec![SOLUTION, "none", "multiple"], 1));
    }
    let run = quandary(&["sudoku", "solve"], format!("{}\n{input}", &PUZZLE[1..]));
    assert_eq!(run.lines(), ["invalid", SOLUTION, "none", "multiple"]);
    run.failed(2, "standard input:1:1");
}

#[test]
fn first_skips_the_proof_of_uniqueness() {
    let run = quandary(&["sudoku", "solve", "--first", "--json", &two_ways()], "");
    assert_eq!((run.code, &run.json()[0]["status"]), (0, &json!("solved")));
}

#[test]
fn json_has_the_documented_keys() {
    let solved = quandary(&["sudoku", "solve", "--json", PUZZLE], "").json();
    assert_eq!(solved, [json!({ "puzzle": PUZZLE, "status": "unique", "solution": SOLUTION })]);
    let walked = quandary(&["sudoku", "solve", "--json", "--strategy", "bfs", SOLUTION], "").json();
    assert_eq!(walked[0]["stats"]["visited"], 1);
    let counted = quandary(&["sudoku", "count", "--json", &two_ways()], "").json();
    assert_eq!((&counted[0]["count"], &counted[0]["exact"]), (&json!("2"), &json!(true)));
}

#[test]
fn count_marks_the_limit_and_always_succeeds() {
    let run =
        quandary(&["sudoku", "count", "--limit", "500", CLASH, &two_ways(), &".".repeat(81)], "");
    assert_eq!((run.lines(), run.code), (vec!["0", "2", "500+"], 0));
}

#[test]
fn check_says_what_is_wrong() {
    let check = |puzzle: &str| quandary(&["sudoku", "check", puzzle], "");
    assert!(check(CLASH).out.contains("r1c1 and r1c2 are both 1 in row 1"));
    assert!(check(&two_ways()).out.contains("r1c3 r1c6 r2c3 r2c6"));
    assert!(check(PUZZLE).out.contains("all 21 givens are needed"));
    assert_eq!([check(CLASH).code, check(&two_ways()).code, check(SOLUTION).code], [1, 1, 0]);
    let report = quandary(&["sudoku", "check", "--json", &PUZZLE.replacen('.', "1", 1)], "").json();
    assert!(report[0]["redundant"].as_array().unwrap().contains(&json!([1, 2])));
}

#[test]
fn a_drawn_grid_can_be_read_back() {
    for puzzle in [PUZZLE, "1.....2..3.....4"] {
        let drawn = quandary(&["sudoku", "solve", "--format", "grid", puzzle], "").out;
        assert_eq!(
            quandary(&["sudoku", "solve"], drawn).out,
            quandary(&["sudoku", "solve", puzzle], "").out
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_file_prints_what_it_must() {
    for row in shared_table("sudoku/files.tsv") {
        let run = quandary(&["sudoku", "solve", &shared(&format!("sudoku/files/{}", row[0]))], "");
        if row[1] == "error" {
            assert_eq!((run.out.as_str(), run.code), ("", 2), "{}", row[0]);
        } else {
            assert_eq!(run.lines().join(" "), row[1], "{}", row[0]);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_trap_and_count_is_right() {
    let tables = [
        ("traps", &["solve"][..]),
        ("traps", &["solve", "--strategy", "dfs"]),
        ("traps", &["solve", "--strategy", "best-first"]),
        ("counts-to-2", &["count", "--limit", "2"]),
        ("counts-exact", &["count"]),
    ];
    for (table, args) in tables {
        let path = format!("sudoku/{table}.tsv");
        let run = quandary(&[&["sudoku"], args, &[&shared(&path)]].concat(), "");
        let expected: Vec<_> = shared_table(&path).into_iter().map(|row| row[1].clone()).collect();
        assert_eq!(run.out.replace('+', "").lines().collect::<Vec<_>>(), expected, "{table}");
    }
}

const TINY: &str = "1.....2..3.....4";

#[test]
fn a_pencilmark_puzzle_is_printed_with_its_marks() {
    // Two marks a cell: its digit in a grid of shifted rows, and the next digit or the one after.
    let mark = |cell: usize, digit: usize| {
        let ahead = (digit + 900 - cell / 9 * 3 - cell / 27 - cell) % 9;
        if ahead == 0 || ahead == 1 + cell % 2 { char::from(b'1' + digit as u8) } else { '.' }
    };
    let marks: String = (0..729).map(|at| mark(at / 9, at % 9)).collect();
    let run = |args: &[&str]| quandary(&[&["sudoku"], args].concat(), &marks);
    assert!(run(&["rate"]).out.starts_with(&format!("{marks}\t")));
    for command in ["solve", "count", "check", "rate"] {
        assert_eq!(run(&[command, "--json"]).json()[0]["puzzle"], marks);
    }
    let checked = run(&["check"]).out;
    assert!(checked.contains("│ 12 24 34 │") && checked.contains("pencilmarks alone"), "{checked}");
}

#[test]
fn check_names_a_candidate_that_was_wrongly_erased() {
    let marks = "1 34 1234 1234\n1234 1234 2 1234\n1234 3 1234 1234\n1234 1234 1234 4\n";
    let run = quandary(&["sudoku", "check"], marks);
    assert!(
        run.out.contains("The givens have one solution, but 2 was erased from r1c2."),
        "{}",
        run.out
    );
    let json = &quandary(&["sudoku", "check", "--json"], marks).json()[0];
    assert_eq!(
        (json["erased"].to_string(), json["suspects"].to_string()),
        ("[[1,2,2]]".into(), "[]".into())
    );
}

#[test]
fn explain_reads_its_own_grid() {
    for puzzle in [TINY, PUZZLE] {
        let drawn = quandary(&["sudoku", "explain", "--hint", "--grids", "all", puzzle], "").out;
        let again = quandary(&["sudoku", "explain", "--hint"], &drawn);
        assert_eq!(
            (again.code, again.lines().last()),
            (0, drawn.lines().last().as_ref()),
            "{}",
            again.err
        );
    }
}

#[test]
fn repeats_are_noted_and_can_be_left_out() {
    let generate = ["sudoku", "generate", "-n", "500", "--size", "4", "--seed", "1"];
    let (all, unique) =
        (quandary(&generate, ""), quandary(&[&generate[..], &["--unique"]].concat(), ""));
    all.failed(0, "4 repeats");
    let mut seen = std::collections::HashSet::new();
    assert_eq!(
        unique.lines(),
        Vec::from_iter(all.lines().into_iter().filter(|&line| seen.insert(line)))
    );
    assert_eq!(seen.len(), 496);
    let book = crate::support::Scratch::new();
    quandary(&["sudoku", "print", TINY, TINY, "-o", &book.path("d.pdf")], "")
        .failed(0, "number 2 repeats number 1");
}

#[test]
fn an_svg_shows_pencilmarks_and_needs_one_solution() {
    let svg = |text: &str| quandary(&["sudoku", "print", "--format", "svg"], text);
    let marks = "1 24 1234 1234\n1234 1234 2 1234\n1234 3 1234 1234\n1234 1234 1234 4\n";
    assert_eq!(svg(marks).out.matches("<text").count(), 4 + 2 + 11 * 4);
    svg("1...............").failed(1, "more than one solution");
    svg("11..............").failed(1, "no solution");
}

#[test]
fn sizes_and_boxes_that_need_a_flag_say_so() {
    for size in ["17", "18", "3"] {
        quandary(&["sudoku", "generate", "--size", size], "")
            .failed(2, "4, 6, 8, 9, 10, 12, 14, 15 or 16");
    }
    let solved = quandary(&["sudoku", "solve", "--box", "3x2", "--first"], ".".repeat(36));
    solved.failed(0, "needs `--box 3x2` to be read back");
    assert_eq!(solved.out.len(), 37);
}
