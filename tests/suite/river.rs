use crate::support::{Scratch, quandary, seeded, shared, shared_table};
use proptest::prelude::*;
use quandary::Budget;
use quandary::river::{self, Game, Puzzle};
use quandary::search::{AllOptimal, Reachable, Space};
use serde_json::{Value, json};

fn solve(args: &[&str], toml: &str) -> Value {
    quandary(&[&["river", "solve", "--json"], args].concat(), toml).json().remove(0)
}

#[test]
fn the_built_in_puzzles_have_their_published_answers() {
    let answers = [
        ("wolf-goat-cabbage", 7, "2"),
        ("missionaries-and-cannibals", 11, "4"),
        ("jealous-couples", 11, "486"),
        ("jealous-couples-island", 16, "677376"),
        ("bridge-and-torch", 17, "2"),
        ("family", 17, "2"),
        ("adults-and-children", 9, "1"),
    ];
    assert_eq!(quandary(&["river", "list"], "").lines().len(), answers.len());
    for (name, cost, count) in answers {
        let answer = solve(&[], &quandary(&["river", "show", name], "").out);
        assert_eq!(
            (&answer["cost"], &answer["optimal_solutions"]),
            (&json!(cost), &json!(count)),
            "{name}"
        );
        let moves = quandary(&["river", "solve", name, "--moves"], "").out;
        let verdict = quandary(&["river", "check", name, "--json"], moves).json().remove(0);
        assert_eq!((&verdict["solved"], &verdict["cost"]), (&json!(true), &json!(cost)), "{name}");
    }
}

#[test]
fn all_lists_each_optimal_solution_and_every_strategy_finds_one() {
    let answer = solve(&["wolf-goat-cabbage", "--all"], "");
    assert_eq!((answer["solutions"].as_array().unwrap().len(), &answer["states"]), (2, &json!(10)));
    assert_eq!(
        answer["solutions"][1][0],
        json!({ "from": "left", "to": "right", "load": ["farmer", "goat"] })
    );
    for strategy in [
        "dfs",
        "bfs",
        "iterative-deepening",
        "best-first",
        "uniform-cost",
        "a-star",
        "ida-star",
        "beam",
    ] {
        assert_eq!(
            solve(&["missionaries-and-cannibals", "--strategy", strategy], "")["cost"],
            11,
            "{strategy}"
        );
    }
}

#[test]
fn an_unsolvable_puzzle_says_so_and_has_a_smallest_boat() {
    let toml = quandary(&["river", "show", "missionaries-and-cannibals"], "")
        .out
        .replace("count = 3", "count = 4");
    let run = quandary(&["river", "solve"], &toml);
    assert!(run.code == 1 && run.out.contains("all 11 states"));
    assert_eq!(quandary(&["river", "smallest-boat"], &toml).out, "3\n");
    assert_eq!(quandary(&["river", "smallest-boat", "adults-and-children"], "").out, "80\n");
    assert_eq!(quandary(&["river", "smallest-boat"], "capacity=1\nrowers=[]\nitems=['a']").code, 1);
}

#[test]
fn check_names_the_first_rule_broken() {
    let cases = [
        (
            "wolf-goat-cabbage",
            "Farmer + Goat\n\nfarmer\n3. farmer and wolf\nfarmer",
            "line 5: farmer) is illegal: rule 1 is broken at right: never goat with wolf",
        ),
        ("wolf-goat-cabbage", "goat", "nobody in the boat can row"),
        ("wolf-goat-cabbage", "farmer, goat, wolf", "the load weighs 3"),
        ("wolf-goat-cabbage", "farmer goat\nfarmer wolf", "there is no wolf at right"),
        (
            "missionaries-and-cannibals",
            "2 missionaries",
            "at left: never missionary outnumbered by cannibal",
        ),
        ("missionaries-and-cannibals", "2×cannibal -> right", "Legal so far"),
    ];
    for (name, moves, expected) in cases {
        let run = quandary(&["river", "check", name], moves);
        assert!(run.code == 1 && run.out.contains(expected), "{}{}", run.out, run.err);
    }
    quandary(&["river", "check", "wolf-goat-cabbage"], "farmer gaot")
        .failed(2, "did you mean `goat`?");
    quandary(&["river", "check", "jealous-couples-island"], "Ann Al").failed(2, "choice of routes");
}

#[test]
fn a_misspelling_is_pointed_at_with_a_suggestion() {
    let toml = quandary(&["river", "show", "jealous-couples-island"], "").out;
    let slips = [
        ("capacity", "capactiy", "2:1"),
        ("unless", "unles", "9:1"),
        ("\"Bob\", \"Cy\"", "\"Bobb\", \"Cy\"", "8:9"),
        ("[\"island\"", "[\"iland\"", "3:"),
    ];
    for (right, wrong, place) in slips {
        let run = quandary(&["river", "solve"], toml.replacen(right, wrong, 1));
        run.failed(2, &format!("standard input:{place}"));
        run.failed(2, "did you mean");
    }
    for slip in ["wolf-goat-cabage", "wolff"] {
        quandary(&["river", "solve", slip], "").failed(2, "did you mean `wolf-goat-cabbage`?");
    }
}

#[test]
fn a_puzzle_too_large_is_refused_and_a_search_too_large_is_stopped() {
    let crowd = |people: usize, capacity: usize| {
        format!(
            "capacity = {capacity}\nitems = {:?}",
            Vec::from_iter((0..people).map(|n| format!("p{n}")))
        )
    };
    quandary(&["river", "solve", "--memory", "5M"], crowd(40, 2)).failed(3, "memory limit");
    quandary(&["river", "solve"], crowd(40, 20)).failed(2, "million ways to load");
    quandary(&["river", "solve"], crowd(500, 2)).failed(2, "120 different travellers");
    quandary(&["river", "graph"], crowd(20, 2)).failed(3, "too large to draw");
}

#[test]
fn the_graph_marks_the_optimal_routes_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    quandary(&["river", "graph", "wolf-goat-cabbage", "-o", &scratch.path("g.dot")], "");
    assert_eq!(
        scratch
            .read("g.dot")
            .lines()
            .filter(|line| line.contains("->") && line.contains("penwidth"))
            .count(),
        10
    );
    assert!(
        quandary(
            &["river", "graph"],
            r#"capacity = 1
items = ['a"]; \N &lt;']"#
        )
        .out
        .contains(r#"a\"]; \\N &amp;lt;"#)
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_search_allows_exactly_the_crossings_that_the_checker_does(
        sizes in prop::array::uniform3((1..4_u32, 0..3_u32)),
        capacity in 1..5,
        rules in prop::collection::vec("never = '[abc]'\n(with|outnumbered_by) = \\['[abc]', '[abc]'\\]\n(unless = '[abc]'\n)?(in_boat = false\n)?", 0..3),
    ) {
        let items: String = sizes.iter().zip('a'..).map(|((count, weight), name)| format!("{name} = {{ count = {count}, weight = {weight} }}\n")).collect();
        let rules: String = rules.iter().map(|rule| format!("[[rule]]\n{rule}")).collect();
        let routes = "routes = [['left', 'isle'], ['right', 'isle']]";
        let puzzle: Puzzle = format!("capacity = {capacity}\nrowers = ['a', 'b']\n{routes}\n[items]\n{items}{rules}").parse()?;
        let river = puzzle.river()?;
        let line = |crossing| {
            let load: String = river.load(crossing).map(|(name, count)| format!("{count} {name} ")).collect();
            format!("{load}-> {}\n", puzzle.places()[crossing.destination()])
        };
        let mut walk = Reachable::new(&river);
        for _ in 0..12 {
            let Some(Ok(state)) = walk.states(&Budget::unlimited()).nth(1) else { break };
            let (so_far, mut moves): (String, _) = (walk.focus().moves().iter().copied().map(line).collect(), Vec::new());
            river.moves(&state, &mut moves);
            let tries = (0..64 * 3).map(|n| format!("{so_far}{} a {} b {} c -> {}", n % 4, n / 4 % 4, n / 16 % 4, puzzle.places()[n / 64]));
            let legal = tries.filter(|text| puzzle.check(text).unwrap().breach.is_none()).count();
            prop_assert_eq!(moves.iter().filter(|crossing| river.apply(&state, crossing).is_some()).count(), legal);
        }
    }
}

#[test]
fn the_best_route_of_each_built_in_puzzle_wins_its_game() {
    for (name, file) in river::built_in() {
        let puzzle: Puzzle = file.parse().unwrap();
        let (river, mut game) = (puzzle.river().unwrap(), Game::new(&puzzle));
        let mut search = AllOptimal::new(&river);
        let routes = search.run(&Budget::unlimited()).into_result().unwrap().unwrap();
        for &crossing in routes.paths().next().unwrap().moves() {
            assert!(!game.is_solved(), "{name}");
            game.cross(&river.counts(crossing), crossing.destination()).unwrap();
        }
        assert_eq!((game.is_solved(), game.cost()), (true, routes.cost()), "{name}");
    }
}

#[test]
fn a_crossing_that_is_refused_moves_nobody_and_a_name_in_a_picture_stays_text() {
    let text = "capacity = 2\nitems = ['a<b', 'c\"&', 'd']\n[[rule]]\nnever = 'a<b'\nwith = 'd'\nunless = 'c\"&'";
    let puzzle: Puzzle = text.parse().unwrap();
    let mut game = Game::new(&puzzle);
    let before = game.picture(&[]);
    for (load, to, cause) in [
        (&[0, 1, 0][..], 1, "rule 1"),
        (&[1, 1, 1], 1, "capacity"),
        (&[1], 1, "not a"),
        (&[1, 0, 0], 7, "not a"),
    ] {
        assert!(game.cross(load, to).unwrap_err().contains(cause), "{cause}");
        assert_eq!(game.picture(&[]), before);
    }
    assert!(
        before.contains(">a&lt;b</text>")
            && before.contains(r#"aria-label="c&quot;&amp;, at left""#)
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_puzzle_has_its_cost_count_and_states() {
    for row in shared_table("river/answers.tsv") {
        let answer = solve(&[&shared(&format!("river/puzzles/{}.toml", row[0]))], "");
        let cost = answer["cost"].to_string().replace("null", "unsolvable");
        assert_eq!(
            [
                cost,
                answer["optimal_solutions"].as_str().unwrap().into(),
                answer["states"].to_string()
            ],
            row[1..],
            "{}",
            row[0]
        );
    }
}

#[test]
fn a_name_is_the_same_however_its_accents_were_typed() {
    let puzzle: Puzzle =
        "capacity = 2\nitems = ['\u{e9}', 'e\u{301}', 'b']\nrowers = 'E\u{301}'".parse().unwrap();
    let verdict = puzzle.check("2 e\u{301}\n\u{e9}\n\u{c9}, b").unwrap();
    assert!(verdict.solved, "{verdict:?}");
}

#[test]
fn crossings_show_their_times_where_those_differ() {
    let timed = quandary(&["river", "solve", "bridge-and-torch"], "").out;
    assert!(
        timed.contains("-> right (takes 2, total 2)") && timed.contains("total 17)"),
        "{timed}"
    );
    assert!(!quandary(&["river", "solve", "wolf-goat-cabbage"], "").out.contains("takes"));
}
