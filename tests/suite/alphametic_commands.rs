use crate::support::{quandary, shared, shared_table};
use serde_json::json;

const PLANETS: &str = "mercury\nvenus\nearth\nmars\njupiter\nsaturn\nuranus\nneptune\n";

#[test]
fn solve_gives_maps_and_says_whether_they_are_all() {
    let run = quandary(&["alphametic", "solve", "--json", "I + BB = ILL"], "");
    assert_eq!(
        run.json(),
        [
            json!({ "puzzle": "I + BB = ILL", "solutions": [{ "I": 1, "B": 9, "L": 0 }], "complete": true })
        ]
    );
    for (limit, complete) in [("6", false), ("7", true)] {
        assert_eq!(
            quandary(&["alphametic", "solve", "--json", "--limit", limit, "TWO+TWO=FOUR"], "")
                .json()[0]["complete"],
            complete
        );
    }
}

#[test]
fn flags_change_the_zero_rules_and_fix_digits() {
    let count = |args: &[&str]| quandary(&[&["alphametic", "count"], args].concat(), "").out;
    assert_eq!(
        [count(&["A+B=A"]), count(&["A+B=A", "--no-lone-zero"]), count(&["A+B=A", "--fix", "a=3"])],
        ["9\n", "0\n", "1\n"]
    );
    assert_eq!(count(&["SEND+MORE=MONEY", "--leading-zeros"]), "25\n");
    quandary(&["alphametic", "count", "A+B=A", "--fix", "Q=3"], "").failed(2, "has no letter Q");
}

#[test]
fn too_many_letters_is_no_solution_with_the_reason() {
    quandary(&["alphametic", "solve", "ABCDEF+GHIJ=K"], "").failed(1, "11 different letters");
    assert_eq!(quandary(&["alphametic", "count", "ABCDEF+GHIJ=K"], "").code, 0);
}

#[test]
fn a_file_gives_a_line_for_each_puzzle() {
    let run = quandary(
        &["alphametic", "count", "--file", "-"],
        "My puzzles\r\n\r\nTWO+TWO=FOUR # easy\nA+=B\n7,\"A+B=A\",x\n",
    );
    assert_eq!(run.lines(), ["7", "invalid", "9"]);
    run.failed(2, "standard input:4:3");
}

#[test]
fn shards_of_find_join_into_the_whole_run() {
    let find = |shard| {
        quandary(
            &["alphametic", "find", "--shard", shard],
            format!("The eight planets\n{PLANETS}Earth\n"),
        )
        .out
    };
    assert_eq!(find("1/1"), "earth+uranus=saturn\nsaturn+uranus=jupiter\n");
    assert_eq!(["1/3", "2/3", "3/3"].map(find).concat(), find("1/1"));
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_puzzle_has_its_count_and_solution() {
    for row in shared_table("alphametic/puzzles.tsv") {
        let run = |args: &[&str]| {
            quandary(&[&["alphametic"], args, &[&row[0], "--base", &row[1]]].concat(), "").out
        };
        assert_eq!(
            [run(&["count"]).trim(), run(&["count", "--no-lone-zero"]).trim()],
            [&row[2], &row[3]],
            "{}",
            row[0]
        );
        assert!(row[4] == "-" || run(&["solve"]).contains(&row[4]), "{}", row[0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_unique_sum_is_found_in_order() {
    let table = shared_table("alphametic/unique-sums.tsv");
    for list in ["greek", "planets", "nato"] {
        let expected: Vec<_> =
            table.iter().filter(|row| row[0] == list).map(|row| &row[1]).collect();
        assert_eq!(
            quandary(&["alphametic", "find", &shared(&format!("alphametic/words-{list}.txt"))], "")
                .lines(),
            expected
        );
    }
}

#[test]
fn a_puzzle_that_the_shell_split_is_refused_with_the_remedy() {
    quandary(&["alphametic", "solve", "I", "+", "BB", "=", "ILL"], "").failed(2, "in quotes");
}
