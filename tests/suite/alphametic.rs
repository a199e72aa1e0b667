use crate::support::seeded;
use proptest::prelude::*;
use quandary::alphametic::{Finder, Puzzle, Rules, Solution, SolveError, Solver, WordList};

fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    let mut solutions = Vec::new();
    Solver::new().solve(puzzle, u64::MAX, &mut solutions).unwrap();
    solutions.sort();
    assert_eq!(Solver::new().count(puzzle, u64::MAX), Ok(solutions.len() as u64));
    solutions
}

fn count(text: &str) -> usize {
    solutions(&text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))).len()
}

fn error(text: &str) -> String {
    text.parse::<Puzzle>().unwrap_err().to_string()
}

fn expressions() -> impl Strategy<Value = String> {
    prop_oneof![6 => "[A-D]{1,3}", 1 => "[A-D01]{1,4}", 1 => "[0-2]", 1 => "[AB]{20,24}"].prop_recursive(3, 6, 2, |inner| {
        prop_oneof![
            5 => (inner.clone(), "[-+*]", inner.clone()).prop_map(|(a, sign, b)| format!("{a}{sign}{b}")),
            3 => (inner.clone(), "[-*/%]", inner.clone()).prop_map(|(a, sign, b)| format!("({a}){sign}({b})")),
            1 => (inner, "-?[A-D0-2]").prop_map(|(a, b)| format!("({a})^{b}")),
        ]
    })
}

fn puzzles() -> impl Strategy<Value = String> {
    let comparison = (expressions(), "=|=|=|=|<|>=|!=", prop_oneof![expressions(), "[A-E]{1,3}"]);
    let comparisons =
        prop::collection::vec(comparison.prop_map(|(a, sign, b)| a + &sign + &b), 1..3);
    prop_oneof![
        comparisons.prop_map(|all| all.join(";")),
        "([A-E]{1,3}[-+]){1,3}[A-E]{1,3}=[A-E]{1,4}",
        "[A-E]{1,2}[*/][A-E]{1,2}=[A-E]{1,3}"
    ]
}

fn rules() -> impl Strategy<Value = Rules> {
    (3..8_u8, any::<bool>(), any::<bool>()).prop_map(|(base, leading, lone)| {
        Rules::in_base(base).unwrap().leading_zeros(leading).lone_zeros(lone)
    })
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn the_tuned_solver_agrees_with_the_reference(text in puzzles(), rules in rules()) {
        let puzzle = Puzzle::parse(&text, rules)?;
        let expected: Result<Vec<_>, _> = puzzle.choices().solutions().map(Result::unwrap).collect();
        prop_assert_eq!(solutions(&puzzle), expected?);
        prop_assert_eq!(solutions(&Puzzle::parse(&puzzle.to_string(), rules)?), solutions(&puzzle));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_finder_agrees_with_solving_every_candidate(
        words in prop::collection::btree_set("[a-e]{1,4}|[ab]{30}", 2..9),
        rules in rules(),
        addends in 2..4_usize,
    ) {
        let words = Vec::from_iter(words);
        let mut expected = Vec::new();
        for number in 0..words.len().pow(addends as u32 + 1) {
            let picks: Vec<_> = (0..=addends as u32).rev().map(|place| &*words[number / words.len().pow(place) % words.len()]).collect();
            let (total, terms) = picks.split_last().unwrap();
            let text = format!("{}={total}", terms.join("+"));
            if terms.is_sorted() && !terms.contains(total) && Solver::new().count(&Puzzle::parse(&text, rules)?, 2)? == 1 {
                expected.push(text);
            }
        }
        let (finder, mut found) = (Finder::new(&WordList::parse(&words.join("\n"))?, addends, rules).unwrap(), Vec::new());
        finder.find(0..2, &mut found)?;
        finder.find(2..u64::MAX, &mut found)?;
        prop_assert_eq!(found.iter().map(|found| found.0.as_written()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn arithmetic_follows_the_stated_conventions() {
    let truths = [
        "2^3^2 = 512",
        "0^0 = 1",
        "-2^2 = -4",
        "(-2)^3 = -8",
        "2^-1 = 1/2",
        "1/3 + 1/6 == 1/2",
        "7 - 2 - 1 = 4",
        "-7 % 3 = 2",
        "7 % -3 = 1",
        "12 ÷ 2 × 3 − 1 = 17",
        "1 < 2 <= 2 ≠ 3",
        "2**70 + 1 > 2**70",
        "(4/2) % 2 = 0",
        "1^(9^19) = 1",
    ];
    for truth in truths {
        assert_eq!(count(truth), 1, "{truth}");
    }
    for rejected in [
        "7/2 = 3",
        "1/0 != 1",
        "0 * (1/0) = 0",
        "1 % 0 = 1",
        "(1/2) % 2 = 1/2",
        "4^(1/2) = 2",
        "(1/2)^2 = 1/4",
        "0^-1 != 5",
    ] {
        assert_eq!(count(rejected), 0, "{rejected}");
    }
}

#[test]
fn literals_are_in_the_base_and_reserve_no_digit() {
    assert_eq!(count("1C + 70 = 8C"), 10);
    let puzzle = Puzzle::parse("A + 1 = 10", Rules::in_base(16).unwrap()).unwrap();
    assert_eq!(puzzle.spell(&solutions(&puzzle)[0]), "f + 1 = 10");
}

#[test]
fn nothing_is_a_solution_by_overflow() {
    for zeros in [32, 64, 128, 2000] {
        let tail = "B".repeat(zeros);
        assert_eq!(count(&format!("A{tail} = C{tail}")), 0);
        assert_eq!(count(&format!("A{tail} * A = C{tail} * A; B = 0")), 0);
        assert_eq!(count(&format!("{} + B = B{}", "A".repeat(zeros), "C".repeat(zeros))), 1);
    }
}

#[test]
fn letters_are_the_same_in_any_case_and_normal_form() {
    let letters = |text: &str| text.parse::<Puzzle>().unwrap().letters().len();
    assert_eq!(
        [
            letters("Send+MORE=money"),
            letters("é+E\u{301}=É"),
            letters("σ+ς=Σ"),
            letters("ß=SS"),
            letters("सी=स")
        ],
        [8, 1, 1, 1, 2]
    );
}

#[test]
fn a_sum_in_columns_is_the_same_puzzle() {
    let layouts = [
        "    S E N D\n+   M O R E\n-----------\n  M O N E Y\n",
        "# A classic\r\n\r\nSEND\r\n+MORE\r\n=====\r\n= MONEY\r\n=====\r\n",
        "SEND +\nMORE\n_____\nMONEY",
        "SEND\nMORE +\n- - - -\nMONEY",
        "S E N D + M O R E = M O N E Y",
        "SEND +\nMORE\n= MONEY;",
    ];
    for layout in layouts {
        assert_eq!(
            layout.parse::<Puzzle>().unwrap().to_string(),
            "SEND + MORE = MONEY",
            "{layout}"
        );
    }
    for (layout, line) in [
        ("FORTY\nTEN\n+ TEN\n---\nSIXTY", "FORTY + TEN + TEN = SIXTY"),
        ("TWO\nx TWO\n---\nTHREE", "TWO * TWO = THREE"),
        ("A+B=C\nA<B", "A + B = C; A < B"),
    ] {
        assert_eq!(layout.parse::<Puzzle>().unwrap().to_string(), line);
    }
}

#[test]
fn a_syntax_error_points_at_its_place() {
    assert_eq!(
        error("SEND + = MONEY"),
        "line 1, column 8: expected a word, a number or `(`, found `=`"
    );
    assert_eq!(
        error("SEND MORE = MONEY"),
        "line 1, column 6: expected an operator or `=`, found `MORE`"
    );
    assert_eq!(error("(A + B = C"), "line 1, column 8: expected an operator or `)`, found `=`");
    assert_eq!(error("два + два"), "line 1, column 10: expected an operator or `=`, found the end");
    assert!(error("A = B;\nA & B").starts_with("line 2, column 3: expected a letter"));
    assert!(error("Title\n\nAB\n+ C\n---\nDE").contains("line 1, column 1: it is not clear"));
}

#[test]
fn runaways_are_refused() {
    assert!(error("A^B^C^D = E").contains("runs away"));
    assert!(error(&format!("{}A=B", "(".repeat(50_000))).contains("nest at most 100"));
    assert!(error(&format!("{}A=B", "-".repeat(50_000))).contains("nest at most 100"));
    assert!(error(&format!("{}=B", "A".repeat(10_001))).contains("at most 10000 letters"));
    assert_eq!(
        Solver::new().count(&"9^9^9 % 7 = A".parse().unwrap(), 9),
        Err(SolveError::TooLarge)
    );
    assert_eq!(count("A^B^A = 512"), 1);
    assert_eq!(count(&format!("{}A = 20001", "A+".repeat(20_000))), 1);
}

#[test]
fn fractions_too_long_to_reduce_are_still_exact() {
    // Each side is about 2^-60000, and A and B cancel.
    assert_eq!(count("A / (7^21000 * A) = B / 7^21000 / B"), 9 * 8);
    assert_eq!(count("(1 / 3^9000 + 2 / 3^9000) * 3^9000 % 2 = A"), 1);
    assert_eq!(count("A^-20000 > 3^-20000"), 2);
}

/// A puzzle's solutions as they are spelt, from the solver. The plain search must agree, and so must
/// the puzzle when it is shown and read back.
#[track_caller]
fn spelt(text: &str) -> Vec<String> {
    let solve = |puzzle: &Puzzle| {
        let mut solutions = Vec::new();
        Solver::new().solve(puzzle, u64::MAX, &mut solutions).unwrap();
        solutions.sort();
        solutions
    };
    let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
    let solutions = solve(&puzzle);
    assert_eq!(solve(&puzzle.to_string().parse().unwrap()).len(), solutions.len(), "{puzzle}");
    if puzzle.letters().len() + text.matches(['?', '*', 'x']).count() <= 6 {
        let plain = puzzle.choices().collect().unwrap().into_iter().map(Result::unwrap);
        assert_eq!(Vec::from_iter(plain), solutions, "{text}");
    }
    solutions.iter().map(|solution| puzzle.spell(solution)).collect()
}

#[test]
fn published_spellings_mean_what_they_say() {
    for text in [
        "ABCD x 4 = DCBA",
        "abcd X 4 = dcba",
        "ABCDx4=DCBA",
        "ABCD * '4' = DCBA",
        "A B C D x 4 = D C B A",
        "abcd\nx 4\n----\ndcba",
    ] {
        assert_eq!(spelt(text), ["2178 * 4 = 8712"], "{text}");
    }
    for text in ["A+A=B and B*B=CA+2", "A+A=B && B*B=CA+2", "A+A=B AND\nB*B=CA+2"] {
        assert_eq!(spelt(text), spelt("A+A=B; B*B=CA+2"), "{text}");
    }
    assert_eq!(spelt("√ABC = DC"), ["√256 = 16", "√961 = 31"]);
    assert_eq!(spelt("sqrt(ABC) = DC").len(), 2);
    assert_eq!(spelt("DC² = ABC"), ["16 ^ 2 = 256", "31 ^ 2 = 961"]);
    assert_eq!(spelt("∛(0 - AB) + C = 0"), ["∛(0 - 27) + 3 = 0"]);
    assert_eq!(spelt("√(A / B) * 3 = 2"), ["√(4 / 9) * 3 = 2"]);
    assert_eq!(spelt("A? * 7 = 9?"), ["13 * 7 = 91", "14 * 7 = 98"]);
    assert_eq!(
        spelt("A + ? = 2 and ? < 1"),
        ["0 + 2 = 2; 0 < 1", "1 + 1 = 2; 0 < 1", "2 + 0 = 2; 0 < 1"]
    );
    assert_eq!(spelt("?? = 9 + A").len(), 9);
}

#[test]
fn x_and_and_are_still_words_where_they_can_be() {
    for (text, letters) in [
        ("x + x = y", "xy"),
        ("T A X I + O X = B O X E S", "TAXIOBES"),
        ("AND + A = DNA", "AND"),
        ("SIx + SIx = TEN", "SIxTEN"),
    ] {
        assert_eq!(String::from_iter(text.parse::<Puzzle>().unwrap().letters()), letters);
    }
}

#[test]
fn an_x_before_a_row_is_times_wherever_it_stands_out() {
    for text in [" ABCD\n   x4\n-----\n DCBA", " A B C D\nX      4\n--------\n D C B A"] {
        assert_eq!(spelt(text), ["2178 * 4 = 8712"], "{text}");
    }
    for (text, shown) in
        [("S I X\nX I S\n-----\nT E N", "SIX + XIS = TEN"), ("AxB = ab", "AXB = AB")]
    {
        assert_eq!(text.parse::<Puzzle>().unwrap().to_string(), shown);
    }
}

#[test]
fn a_quoted_number_is_decimal_in_any_base() {
    let puzzle = Puzzle::parse("AB = '171'", Rules::in_base(16).unwrap()).unwrap();
    let mut solutions = Vec::new();
    Solver::new().solve(&puzzle, 9, &mut solutions).unwrap();
    assert_eq!(Vec::from_iter(solutions.iter().map(|found| puzzle.spell(found))), ["ab = '171'"]);
}

#[test]
fn a_long_multiplication_holds_in_each_partial_product() {
    let layouts = [
        "  ABC\nx  DE\n-----\n  FEC\n DEC\n-----\n HGBC",
        "    A B C\n  ×   D E\n  -------\n    F E C\n+ D E C\n  -------\n  H G B C",
        "  ABC\n  xDE\n-----\n  FEC\n DEC\n-----\n HGBC",
        "ABC\n* DE\n---\nFEC\nDEC\n---\nHGBC",
        " ABC\n  DE\n----\n FEC\nDEC0\n----\nHGBC",
        "ABC x DE\n----\nFEC\nDEC\n----\nHGBC",
        "  ABC\nX  DE\n-----\n DEC\n  FEC\n-----\n HGBC\n=====",
    ];
    for text in layouts {
        let solutions = spelt(text);
        assert!(
            solutions.len() == 1 && solutions[0].starts_with("125 * 37 = 4625; 125 * 7 = 875"),
            "{text}: {solutions:?}"
        );
    }
    // The only two-digit number of which eight times has two digits and nine times has three is 12.
    assert_eq!(
        spelt("  **\nx 8*\n----\n ***\n **\n----\n****"),
        ["12 * 89 = 1068; 12 * 9 = 108; 12 * 8 = 96"]
    );
    assert_eq!(spelt("  xx\nx 8x\n----\n xxx\n xx\n----\nxxxx").len(), 1);
    assert_eq!(spelt("   12\nx 3?4\n-----\n   48\n 36\n-----\n ????").len(), 1);
    let unclear = " ABC\n  DE\n----\n FEC\nDECO\n----\nHGBC".parse::<Puzzle>().unwrap_err();
    assert!(unclear.message().contains("not clear which digit"));
}

#[test]
fn nesting_and_wildcards_go_as_far_as_their_limits() {
    let nested =
        |depth| format!("{}A{} = 1", "(".repeat(depth), ")".repeat(depth)).parse::<Puzzle>();
    assert!(nested(100).is_ok() && nested(101).is_err());
    let hidden = |count| format!("{} = A", "?".repeat(count)).parse::<Puzzle>();
    assert_eq!(Solver::new().count(&hidden(63).unwrap(), 1), Ok(0));
    assert!(hidden(64).unwrap_err().message().contains("at most 64"));
}

#[test]
fn a_table_gives_its_puzzles_and_never_half_of_one() {
    let read = |line| {
        Puzzle::parse_lines(line, Rules::default()).next().unwrap().map(|puzzle| puzzle.to_string())
    };
    for line in ["1,\"A+A=B\",easy", "\"Easy, really\",A+A=B,1+1=2", "A+A=B\tA=1 B=2", "\"A+A=B\""]
    {
        assert_eq!(read(line).as_deref(), Ok("A + A = B"), "{line}");
    }
    assert!(read("A+A=B, A>2").is_err() && read("A+A=B\tA>2").is_err());
}
