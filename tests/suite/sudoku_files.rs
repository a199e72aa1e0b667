//! Files as people keep them.

use crate::support::{PUZZLE, SOLUTION};
use quandary::sudoku::{self, Alphabet, Answer, Grid, ReadError, Reader};

/// Each entry as its line, or as `invalid` or `refused` and the error.
fn entries(reader: Reader<&[u8]>) -> Vec<String> {
    let show = |entry| match entry {
        Ok::<Grid, _>(grid) => grid.to_string(),
        Err(ReadError::Invalid(error)) => format!("invalid: {error}"),
        Err(error) => format!("refused: {error}"),
    };
    reader.map(show).collect()
}

pub fn read(text: &str) -> Vec<String> {
    entries(Reader::new(text.as_bytes()))
}

#[track_caller]
pub fn assert_starts(found: &[String], expected: &[&str]) {
    let all_match = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(found.len() == expected.len() && all_match, "{found:#?}");
}

/// A grid's rows, with `blank` for a blank and `between` between cells.
pub fn rows(puzzle: &str, blank: &str, between: &str) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(|c| c.to_string().replace('.', blank)).collect();
    cells.chunks(puzzle.len().isqrt()).map(|row| row.join(between)).collect()
}

fn layout(rows: &[String], row: impl Fn(&str) -> String) -> String {
    rows.iter().map(|text| row(text) + "\n").collect()
}

/// A full 16×16 grid in these symbols, with two cells in seven blank.
fn large(symbols: &str, blank: char) -> String {
    let cell = |at: usize| symbols.as_bytes()[(at / 16 * 4 + at / 64 + at) % 16] as char;
    (0..256).map(|at| if at % 7 < 2 { blank } else { cell(at) }).collect()
}

#[test]
fn every_common_layout_gives_the_same_puzzle() {
    let plain = rows(PUZZLE, ".", "");
    let boxed = layout(&plain, |row| format!("|{}|{}|{}|", &row[..3], &row[3..6], &row[6..]));
    let mut texts = vec![
        format!("id-7,{SOLUTION},\"{PUZZLE}\",9.9"),
        format!("Puzzle #1: {PUZZLE}"),
        format!("{PUZZLE}\t# hard\r\n"),
        plain.join(" "),
        plain.join("/"),
        plain.join("\r"),
        plain.join("\n\n"),
        rows(PUZZLE, "0", ",").join(","),
        format!("*-----------*\n{boxed}*-----------*"),
        format!("[Puzzle]\n{}\n[State]\n{}", plain.join("\n"), rows(SOLUTION, "", "").join("\n")),
        format!("A B C D E F G H I\n{}", rows(PUZZLE, ".", " ").join("\n")),
        layout(&rows(PUZZLE, "0", ", "), |row| format!("    [{row}],")),
        layout(&rows(PUZZLE, " ", " | "), |row| format!("| {row} |")),
        layout(&rows(PUZZLE, "", "\t"), |row| row.trim_end().into()),
        layout(&rows(PUZZLE, "", ","), |row| format!("{row},,")),
        layout(&rows(PUZZLE, "", "\",\""), |row| format!("\"{row}\"")),
        layout(&plain, |row| format!("\t{row}  # a row")),
        format!("Monday;;;;;;;;\n;;;;;;;;\n{}\n;;;;;;;;\n", rows(PUZZLE, "", ";").join("\n")),
    ];
    for title in [
        "Grid 01",
        "2024-03-17",
        "17/03/2024",
        "No. 12345",
        "Intermediate",
        "Hard\n----",
        "Hard\n=========",
        "1.",
    ] {
        texts.push(format!("{title}\n{}", plain.join("\n")));
    }
    for blank in ["0", "-", "_", "*", "x", "X", "?"] {
        texts.extend(
            ["", " ", ",", ";", "\t"].map(|between| rows(PUZZLE, blank, between).join("\n")),
        );
        texts.push(PUZZLE.replace('.', blank));
    }
    for text in texts {
        assert_eq!(read(&text), [PUZZLE], "{text}");
        assert_eq!(read(&format!("{text}\n\nNext\n{text}\n")), [PUZZLE; 2], "{text}");
    }
}

#[test]
fn a_row_of_blanks_is_kept_however_it_is_written() {
    for row in [0, 4, 8] {
        let puzzle = format!("{}.........{}", &PUZZLE[..9 * row], &PUZZLE[9 * row + 9..]);
        for (blank, between) in [("", ","), ("", "\t"), ("-", ""), ("_", " "), (".", "")] {
            assert_eq!(
                read(&rows(&puzzle, blank, between).join("\n")),
                [puzzle.as_str()],
                "{row} {blank:?} {between:?}"
            );
        }
    }
}

#[test]
fn empty_spreadsheet_rows_on_both_sides_of_a_short_grid_are_ambiguous() {
    let text = format!(",,,,,,,,\n{}\n,,,,,,,,\n", rows(PUZZLE, "", ",")[..8].join("\n"));
    assert_starts(
        &read(&text),
        &["refused: line 2, column 1: it is not clear which of the empty rows"],
    );
}

#[test]
fn many_grids_need_nothing_between_them() {
    let grid = rows(PUZZLE, "", ",").join("\n") + "\n";
    assert_eq!(read(&grid.repeat(40)), [PUZZLE; 40]);
    assert_eq!(read(&(grid + ",,,,,,,,\n").repeat(40)), [PUZZLE; 40]);
}

#[test]
fn a_grid_short_of_a_row_does_not_borrow_one() {
    let rows = rows(PUZZLE, ".", "");
    let found = read(&format!("{}\n\n{}", rows[..8].join("\n"), rows.join("\n")));
    assert_starts(&found, &["invalid: line 1, column 1: this grid has 8 rows of 9", PUZZLE]);
}

#[test]
fn a_damaged_line_is_reported_in_its_place() {
    let damaged = [
        (format!("{},{SOLUTION}", &PUZZLE[1..]), "column 1: this line has 80 cells"),
        (format!("{} 1", &PUZZLE[1..]), "column 1: this line has 80 cells"),
        (format!("{PUZZLE}."), "column 1: this line has 82 cells"),
        (PUZZLE.replacen('3', "é", 1), "column 12: expected 1 to 9, or a blank, found `é`"),
        (PUZZLE[..20].into(), "column 1: this line has 20 cells"),
    ];
    for (line, error) in damaged {
        assert_starts(
            &read(&format!("{PUZZLE}\n{line}\n{PUZZLE}\n")),
            &[PUZZLE, &format!("invalid: line 2, {error}"), PUZZLE],
        );
    }
}

#[test]
fn input_without_a_puzzle_or_with_an_endless_line_is_refused() {
    for text in ["", "\n\n", "Nothing to see here", "<html><body>404</body></html>"] {
        assert_starts(&read(text), &["refused: no Sudoku was found"]);
    }
    assert_starts(&read(&"1".repeat(2 << 20)), &["refused: line 1, column 1: this line is longer"]);
}

#[test]
fn pencilmarks_restrict_the_solutions() {
    let marks = ["1 234 234 234", "34 234 1234 1234", "1234 1234 1234 1234", "1234 1234 1234 1234"];
    let solver = sudoku::Solver::new();
    assert_eq!(solver.count(&marks.join("\n").parse().unwrap(), 1000), Ok(288 / 4 / 3 * 2));
    let pairs: Vec<_> =
        SOLUTION.chars().map(|c| if c == '1' { "1".into() } else { format!("1{c}") }).collect();
    let sukaku: String = pairs.iter().map(|marks| format!("{marks:.<9}")).collect();
    for text in [
        layout(&pairs.chunks(9).map(|row| row.join(" ")).collect::<Vec<_>>(), str::to_owned),
        sukaku,
    ] {
        assert_eq!(
            sudoku::solve(&text.parse().unwrap()),
            Answer::Unique(SOLUTION.parse().unwrap())
        );
    }
}

#[test]
fn each_alphabet_of_sixteen_is_recognised_and_kept() {
    let reference: Grid = large("123456789ABCDEFG", '.').parse().unwrap();
    let written = [
        (large("123456789abcdefg", '0'), Alphabet::FromOne),
        (large("0123456789ABCDEF", '.'), Alphabet::FromZero),
        (large("ABCDEFGHIJKLMNOP", '-'), Alphabet::Letters),
    ];
    for (line, alphabet) in written {
        for text in
            ["", " ", ","].map(|between| rows(&line, ".", between).join("\n")).iter().chain([&line])
        {
            assert_eq!(text.parse(), Ok(reference.clone().with_alphabet(alphabet)), "{text}");
        }
    }
    let numbers = reference.with_alphabet(Alphabet::Numbers);
    let line = numbers.to_string();
    let grid: Vec<_> =
        line.split(' ').collect::<Vec<_>>().chunks(16).map(|row| row.join("  ")).collect();
    for text in [line.clone(), grid.join("\n"), grid.join("\n").replace('.', "0")] {
        assert_eq!(text.parse(), Ok(numbers.clone()), "{text}");
    }
}

#[test]
fn an_ambiguous_alphabet_names_the_flag() {
    let line = large(".123456789ABCDEF", '.');
    assert!(read(&line)[0].contains("`--alphabet 1-9A-G` or `--alphabet 0-F`"));
    assert_eq!(entries(Reader::new(line.as_bytes()).alphabet(Alphabet::FromZero)), [line]);
}

#[test]
fn only_sixteen_small_lines_are_ambiguous() {
    let line = "1.....2..3.....4";
    let lines = |count| format!("{line}\n").repeat(count);
    for count in [1, 15, 17, 32, 116, 141, 500] {
        assert_eq!(read(&lines(count)), vec![line; count], "{count}");
    }
    assert!(read(&lines(16))[0].contains("`--size 4` or `--size 16`"));
    assert_eq!(entries(Reader::new(lines(16).as_bytes()).size(4)), [line; 16]);
    assert_eq!(
        entries(Reader::new(lines(16).as_bytes()).size(16).alphabet(Alphabet::FromOne)),
        [line.repeat(16)]
    );
}

#[test]
fn drawn_bars_give_the_boxes() {
    let shape = |row: &str| format!("{row}\n").repeat(6).parse::<Grid>().unwrap().shape();
    assert_eq!(shape("1 . | . . | . 2").box_width(), 2);
    assert_eq!(shape("1 . . | . . 2").box_width(), 3);
}

/// Rows with a label before each.
fn labelled(rows: &[String], label: impl Fn(usize) -> String) -> String {
    rows.iter().enumerate().map(|(at, row)| label(at) + row + "\n").collect()
}

/// Rows in three boxes, with `between` between cells and `bar` between boxes.
fn in_boxes(blank: &str, between: &str, bar: &str) -> Vec<String> {
    let row = |row: &String| {
        let cells: Vec<_> = row.chars().map(|c| c.to_string().replace('.', blank)).collect();
        Vec::from_iter(cells.chunks(3).map(|cells| cells.join(between))).join(bar)
    };
    rows(PUZZLE, ".", "").iter().map(row).collect()
}

#[test]
fn labels_frames_and_other_languages_are_decoration() {
    let letter = |at: usize| char::from(b"ABCDEFGHJ"[at]);
    let framed = |rows: &[String], pad: &str| layout(rows, |row| format!("|{pad}{row}{pad}|"));
    let texts = [
        format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(&rows(PUZZLE, "0", ","), |at| format!("{at},"))),
        format!(
            "row;1;2;3;4;5;6;7;8;9\n{}",
            labelled(&rows(PUZZLE, "", ";"), |at| format!("{};", at + 1))
        ),
        format!(
            ",A,B,C,D,E,F,G,H,I\n{}",
            labelled(&rows(PUZZLE, "", ","), |at| format!("{},", at + 1))
        ),
        format!(
            "id,c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}",
            labelled(&rows(PUZZLE, "", ","), |at| format!("r{},", at + 1))
        ),
        format!(
            "  1 2 3 4 5 6 7 8 9\n{}",
            labelled(&rows(PUZZLE, ".", " "), |at| format!("{} ", letter(at)))
        ),
        format!(
            ",1,2,3,4,5,6,7,8,9\n{}",
            labelled(&rows(PUZZLE, "", ","), |at| format!("{},", at + 1))
        )
        .replace('\n', ",\n"),
        labelled(&rows(PUZZLE, ".", ""), |at| format!("{}: ", at + 1)),
        labelled(&rows(PUZZLE, "0", " "), |at| format!("Row {}: ", at + 1)),
        format!(
            "    1 2 3   4 5 6   7 8 9\n{}",
            labelled(&in_boxes(".", " ", " | "), |at| format!("{} | ", at + 1))
                .replace('\n', " |\n")
        ),
        labelled(&rows(PUZZLE, " ", " │ "), |at| format!("{} │ ", letter(at)))
            .replace('\n', " │\n"),
        framed(&in_boxes(" ", " ", " | "), " "),
        framed(&in_boxes(" ", "", "|"), ""),
        framed(&in_boxes(" ", "  ", " | "), " "),
        layout(&in_boxes(" ", " ", " | "), |row| row.trim_end().into()),
        framed(&in_boxes(".", " ", " | "), " ").replace('\n', "\n|       |       |       |\n"),
        layout(&in_boxes(".", " ", " # "), |row| format!("# {row} #\n#-------#-------#-------#")),
        layout(&in_boxes(" ", " | ", " # "), |row| format!("# {row} #\n#####################")),
        layout(&in_boxes("0", "", "#"), |row| format!("#{row}#\n#---#---#---#")),
        format!("# easy # 2024 #\n# 53..7.... #\n{PUZZLE}"),
        PUZZLE.replace('.', " "),
        format!(
            "int grid[9][9] = {{\n{}}};",
            layout(&rows(PUZZLE, "0", ","), |row| format!("{{{row}}},"))
        ),
        format!("board = [[{}]]", rows(PUZZLE, "None", ", ").join("],\n         [")),
        rows(PUZZLE, "NaN", " ").join("\n"),
        format!("array([[{}]], dtype=int)", rows(PUZZLE, "0", ", ").join("],\n[")),
        format!("[[{}.]]", rows(PUZZLE, "0", ". ").join(".]\n [")),
        format!("grid = \"\"\"{}\"\"\"", rows(PUZZLE, "0", "").join("\n")),
        format!("[code]{}[/code]", rows(PUZZLE, ".", " ").join("\n")),
        layout(&rows(PUZZLE, ".", " "), |row| format!("> {row}")),
        format!("Monday,,,,,,,,,\n,,,,,,,,,\n,{}", rows(PUZZLE, "", ",").join("\n,")),
        PUZZLE.replace('5', "+5"),
        format!(":0000:x:{}:::", PUZZLE.replace('8', "+8")),
    ];
    for text in texts {
        assert_eq!(read(&text), [PUZZLE], "{text}");
        assert_eq!(read(&format!("{text}\n\n{text}\n")), [PUZZLE; 2], "{text}");
    }
}

#[test]
fn a_first_column_that_counts_up_is_not_taken_for_labels() {
    for column in ["123456789", "12345678.", ".12345678"] {
        let puzzle: String = column.chars().map(|c| format!("{c}........")).collect();
        for between in ["", ",", "\t"] {
            assert_eq!(read(&rows(&puzzle, "0", between).join("\n")), [&*puzzle], "{column}");
        }
    }
}

#[test]
fn a_puzzle_with_unknown_blanks_is_reported_and_not_skipped() {
    let unknown = [
        rows(PUZZLE, "empty", ",").join("\n"),
        rows(PUZZLE, "z", "").join("\n"),
        PUZZLE.replace('.', "o"),
        PUZZLE.replace('.', "#"),
        PUZZLE.replace('.', "#").chars().rev().collect::<String>().replace('9', "#"),
        rows(PUZZLE, "#", " ").join("\n"),
        rows(PUZZLE, "#", "").join("\n"),
    ];
    for text in unknown {
        assert_starts(&read(&format!("{text}\n\n{PUZZLE}")), &["invalid: line 1", PUZZLE]);
    }
}

#[test]
fn hodokus_struck_candidates_are_kept() {
    let answer = |list: &str| sudoku::solve(&format!(":0000:x:{PUZZLE}:{list}::").parse().unwrap());
    assert_eq!(answer("212 413"), Answer::Unique(SOLUTION.parse().unwrap()));
    assert_eq!(answer("112"), Answer::None);
}

#[test]
fn signs_among_pencilmarks_are_decoration() {
    let grid = |cell: &dyn Fn(usize, char) -> String| {
        let cells = Vec::from_iter(SOLUTION.chars().enumerate().map(|(at, digit)| cell(at, digit)));
        let row =
            |row: &[String]| Vec::from_iter(row.chunks(3).map(|cells| cells.join(" "))).join(" | ");
        read(&Vec::from_iter(cells.chunks(9).map(row)).join("\n"))
    };
    let other = |digit| if digit == '9' { '1' } else { '9' };
    let plain = grid(&|_, digit| format!("{digit}{}", other(digit)));
    let signs = [("#", ""), ("*", ""), ("", "-"), ("", ""), ("a", ""), ("^", "+"), ("-", "")];
    assert_eq!(plain[0].len(), 729);
    assert_eq!(
        grid(&|at, digit| format!("{}{digit}{}{}", signs[at % 7].0, signs[at % 7].1, other(digit))),
        plain
    );
}
