//! The conventions that every command shares.

use crate::support::{PUZZLE, SOLUTION, Scratch, command, commands, finish, help, quandary};
use std::io::Write;

/// Counts one puzzle at once, and a second for ever.
fn endless_count() -> ([&'static str; 4], String) {
    (
        ["sudoku", "count", "--limit", "18000000000000000000"],
        format!("{PUZZLE}\n{}\n", ".".repeat(81)),
    )
}

#[test]
fn threads_and_vector_level_change_neither_results_nor_order() {
    let blanked = |n: usize| {
        SOLUTION
            .char_indices()
            .map(move |(at, c)| if (at * at + n * at + n / 7) % 11 < 7 { '.' } else { c })
    };
    let input: String = (0..3000).flat_map(|n| blanked(n).chain(['\n'])).collect();
    let run = |threads, level| {
        finish(
            command(&["sudoku", "solve", "--first", "--threads", threads])
                .env("QUANDARY_SIMD", level),
            &input,
        )
        .out
    };
    let expected = run("1", "scalar");
    assert_eq!(expected.len(), input.len());
    assert!(run("2", "avx2") == expected && run("7", "avx512") == expected);
}

#[test]
fn the_version_shows_the_vector_level_and_a_wrong_one_is_refused() {
    assert!(
        finish(command(&["--version"]).env("QUANDARY_SIMD", "scalar"), "").out.contains("scalar")
    );
    finish(command(&["sudoku", "solve"]).env("QUANDARY_SIMD", "mmx"), PUZZLE)
        .failed(2, "QUANDARY_SIMD");
}

#[test]
fn every_help_ends_with_examples() {
    for words in commands() {
        let ending = help(&words);
        assert!(
            ending.trim_end().rsplit("\n\n").next().unwrap().starts_with("Examples:"),
            "{words:?}"
        );
    }
    assert!(quandary(&["completions", "bash"], "").out.contains("--time-limit"));
}

#[test]
fn gzip_and_byte_order_marks_are_recognised_by_content() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(PUZZLE.as_bytes()).unwrap();
    let (gzip, marked) = (gzip.finish().unwrap(), format!("\u{feff}{PUZZLE}"));
    for bytes in [
        gzip.clone(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ] {
        assert_eq!(quandary(&["sudoku", "solve"], bytes).lines(), [SOLUTION]);
    }
    quandary(&["sudoku", "solve"], &gzip[..gzip.len() - 12])
        .failed(2, "cannot read standard input");
}

#[test]
fn a_users_text_cannot_drive_the_terminal() {
    let run = finish(
        command(&["sudoku", "solve"]).env("CLICOLOR_FORCE", "1"),
        format!("{} \x1b]0;x\x07", &PUZZLE[1..]),
    );
    run.failed(2, "80 cells");
    assert!(!run.err.contains("\x1b]") && !run.err.contains('\x07'));
}

#[test]
fn a_time_limit_keeps_finished_work_and_gives_status_3() {
    let (args, input) = endless_count();
    let run = quandary(&[&args[..], &["--time-limit", "1s"]].concat(), input);
    run.failed(3, "time limit");
    assert_eq!(run.lines(), ["1"]);
}

#[test]
fn an_output_file_is_replaced_only_by_whole_results() {
    let scratch = Scratch::new();
    let out = scratch.write("out", "precious");
    quandary(&["sudoku", "solve", "-o", &out, "missing.txt"], "")
        .failed(2, "cannot read missing.txt");
    assert_eq!((scratch.read("out"), scratch.files().len()), ("precious".into(), 1));

    let (args, input) = endless_count();
    quandary(&[&args[..], &["--time-limit", "1s", "-o", &out]].concat(), input)
        .failed(3, "out.partial");
    assert_eq!([scratch.read("out"), scratch.read("out.partial")], ["precious", "1\n"]);

    scratch.write("out", PUZZLE);
    assert_eq!(quandary(&["sudoku", "solve", &out, "-o", &out], "").code, 0);
    assert_eq!(scratch.read("out").trim(), SOLUTION);
    quandary(&["sudoku", "solve", PUZZLE, "-o", &scratch.path("no/folder")], "")
        .failed(2, "cannot write to");
}

#[test]
#[cfg(target_os = "linux")]
fn a_device_is_written_directly_and_a_full_one_is_reported() {
    assert_eq!(quandary(&["sudoku", "solve", PUZZLE, "-o", "/dev/stdout"], "").lines(), [SOLUTION]);
    quandary(&["sudoku", "solve", PUZZLE, "-o", "/dev/full"], "").failed(2, "No space left");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run =
        finish(command(&["sudoku", "solve"]).stdout(writer), format!("{SOLUTION}\n").repeat(5000));
    assert_eq!((run.code, run.err.as_str()), (0, ""));
}

#[test]
#[cfg(unix)]
fn answers_stream_and_an_interrupt_ends_a_wait_for_input() {
    use crate::support::send;
    use std::io::{BufRead, BufReader};

    let mut child = command(&["sudoku", "solve"]).spawn().unwrap();
    let (mut stdin, mut stdout) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..3 {
        stdin.write_all(format!("{PUZZLE}\n").as_bytes()).unwrap();
        assert_eq!(stdout.next().unwrap().unwrap(), SOLUTION);
    }
    send("INT", &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn what_is_not_text_is_refused_by_name_and_text_never_is() {
    let unmarked: Vec<u8> = PUZZLE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, reason) in
        [(&b"PK\x03\x04\x14\0\0\0"[..], "zip archive; unpack it"), (&unmarked, "UTF-16")]
    {
        quandary(&["sudoku", "solve"], bytes).failed(2, reason);
        quandary(&["life", "run", "-g", "1"], bytes).failed(2, reason);
    }
    for title in ["BZ Sudoku", "BZh", "PK", "GIF"] {
        assert_eq!(
            quandary(&["sudoku", "solve"], format!("{title}\n{PUZZLE}")).lines(),
            [SOLUTION]
        );
    }
}

#[test]
fn bytes_that_are_not_utf_8_are_reported_only_where_they_matter() {
    let latin = |text: &str| Vec::from_iter(text.chars().map(|c| c as u8));
    let dotted = PUZZLE.replace('.', "·");
    let rows = Vec::from_iter(crate::sudoku_files::rows(PUZZLE, ".", "\u{a0}")).join("\n");
    let matter = [
        ("sudoku solve", format!("{PUZZLE}\n{dotted}")),
        ("sudoku solve", format!("{PUZZLE}\n{rows}")),
        ("sudoku solve", crate::sudoku_files::rows(PUZZLE, "·", "").join("\n")),
        ("alphametic count", "ÉA + A = ÈB".into()),
        ("alphametic find", "pâté pâtè chat".into()),
        ("river solve", "capacity = 2\nitems = ['pâté', 'pâtè']".into()),
        ("river check family", "père".into()),
        ("life run -g 1", ".O·\nO..".into()),
    ];
    for (line, text) in matter {
        quandary(&Vec::from_iter(line.split(' ')), latin(&text))
            .failed(2, "save the file as UTF-8");
    }
    let harmless = [
        ("sudoku solve", format!("Spécial été\nÑóäîêó 12\n{PUZZLE} # très dur")),
        ("alphametic count", "A + A = B # très facile".into()),
        ("alphametic find", "Les planètes du système\nearth\nuranus\nsaturn".into()),
        ("river solve", "title = 'Pâté'\ncapacity = 2 # très petit\nitems = ['a']".into()),
        ("life run -g 1", "#C très petit\no!".into()),
    ];
    for (line, text) in harmless {
        let run = quandary(&Vec::from_iter(line.split(' ')), latin(&text));
        assert_eq!(run.code, 0, "{line}: {}", run.err);
    }
}
