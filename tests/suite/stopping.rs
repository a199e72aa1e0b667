//! Every command stops when it is told to, whatever it is doing.
//!
//! These tests show that a command ends, and with what status. They allow a loaded machine far longer
//! than the second that is promised, and each job would otherwise take far longer still.

#![cfg(unix)]

use crate::support::{PUZZLE, Scratch, command, commands, send, text};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Each command, with arguments on which it would work for minutes, and arguments with which it reads
/// `FIFO`. Either is empty if there are none.
const COMMANDS: [(&str, &str, &str); 45] = [
    ("sudoku solve", "--strategy bfs --memory 1000G LARGE", "FIFO"),
    ("sudoku solve", "--strategy learn MANY", ""),
    ("sudoku count", "--limit 18000000000000000000 EMPTY", "FIFO"),
    ("sudoku count", "--limit 18000000000000000000 LARGE", ""),
    ("sudoku check", "MANY", "FIFO"),
    ("sudoku solve", "--all EMPTY", "--all FIFO"),
    ("sudoku count", "--limit 18000000000000000000 anti-king=true", ""),
    ("sudoku candidates", "MANY", "FIFO"),
    ("sudoku suggest", "--limit 4000000000 EMPTY", "FIFO"),
    ("sudoku minimise", "MANY", "FIFO"),
    ("sudoku convert", "--to link MANY", "--to json FIFO"),
    ("sudoku canonical", "", "FIFO"),
    ("sudoku generate", "-n 9000000000 --variant killer", ""),
    ("sudoku generate", "-n 9000000000 --pattern PUZZLE", "--pattern FIFO"),
    ("sudoku rate", "MANY", "FIFO"),
    ("sudoku explain", "", "FIFO"),
    ("sudoku generate", "-n 9000000000", ""),
    ("sudoku print", "", "FIFO --format svg"),
    ("sudoku evolve", "LARGE --preset plain --population 900000", "PUZZLE --resume FIFO"),
    ("sudoku tune", "LARGE --preset plain --population 400000", "FIFO"),
    ("sudoku experiments", "PUZZLE -g 1000000000", "FIFO"),
    ("alphametic solve", "--base 36 ABCDEFGH*IJKLMNOP%QRSTUVWX=YZYZYZYZ", "FIFO"),
    ("alphametic count", "--base 36 ABCDEFGH+IJKLMNOP<QRSTUVWXY", "--file FIFO"),
    ("alphametic find", "WORDS --addends 9", "FIFO"),
    ("river solve", "CROWD", "FIFO"),
    ("river smallest-boat", "", "FIFO"),
    ("river check", "", "family FIFO"),
    ("river graph", "", "FIFO"),
    ("river list", "", ""),
    ("river show family", "", ""),
    ("life run", "bo$2o! --rule B2/S -g 1e9 --memory 1000G", "FIFO -g 1"),
    ("life identify", "o$2o! --rule B1357/S1357:T2001,1999 -g 1e7", "FIFO"),
    ("life render", "bo$2o! --rule B2/S -g 1e9 -o OUT.gif", "FIFO -o OUT.png"),
    ("life census", "--soups 1e9 --seed 2 --rule B3/S012345678", "--merge FIFO"),
    ("life census", "--soups 1e9 --root k_a", "--resume FIFO"),
    ("life find predecessor", "pulsar --margin 9 -g 9 --count", "FIFO"),
    ("life find still-life", "--size 20x20 --count", "--template FIFO"),
    ("life find oscillator", "--size 12x12 --period 19", ""),
    ("life find spaceship", "--size 40x40 --period 23 --move 2,1", ""),
    ("life find eater", "", "-g 4 --template FIFO"),
    ("life convert", "SQUARE -o OUT.rle.gz", "FIFO"),
    ("life soup", "--size 32000x32000 -o OUT.rle.gz", ""),
    ("life list", "", ""),
    // It reads as `life run` does, and refuses to start without a terminal.
    ("life view", "", ""),
    ("completions bash", "", ""),
];

/// A command's words, with the files that they name made in a folder.
fn prepared(line: &str, scratch: &Scratch) -> Command {
    let letter = |n: usize| char::from(b'a' + (n % 7) as u8);
    let word =
        |n: usize| String::from_iter([n, n / 7, n / 49, n / 343, '\n' as usize].map(letter)) + "\n";
    let argument = |name: &str| match name {
        "PUZZLE" => PUZZLE.into(),
        "EMPTY" => ".".repeat(81),
        "LARGE" => ".".repeat(625),
        "MANY" => scratch.write("many", format!("{PUZZLE}\n").repeat(200_000)),
        "WORDS" => scratch.write("words", (0..2000).map(word).collect::<String>()),
        "CROWD" => {
            let items = Vec::from_iter((0..60).map(|n| format!("p{n}")));
            scratch.write("crowd", format!("capacity = 4\nitems = {items:?}"))
        }
        "SQUARE" => {
            let square = |level: usize| format!("{level} {0} {0} {0} {0}\n", level - 3);
            let squares: String = (4..=15).map(square).collect();
            scratch.write("square", format!("[M2]\n{}\n{squares}", "*.*.*.*$".repeat(8)))
        }
        "FIFO" => fifo(scratch),
        _ if name.starts_with("OUT") => scratch.path(name),
        _ => name.into(),
    };
    let words = Vec::from_iter(line.split_whitespace().map(argument));
    let mut command = command(&Vec::from_iter(words.iter().map(String::as_str)));
    command.stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn fifo(scratch: &Scratch) -> String {
    assert!(Command::new("mkfifo").arg(scratch.path("fifo")).status().unwrap().success());
    scratch.path("fifo")
}

#[track_caller]
fn status(mut child: Child, what: &str) -> Option<i32> {
    let patience = Instant::now() + Duration::from_secs(15);
    while Instant::now() < patience {
        if let Some(status) = child.try_wait().unwrap() {
            return status.code();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    panic!("`{what}` did not stop");
}

fn drafts(scratch: &Scratch) -> Vec<String> {
    let names = scratch.files().into_iter().map(|file| text(&file));
    names.filter(|name| name.contains(".quandary-")).collect()
}

/// Waits until a command has opened a draft, by when it has also taken over its signals.
fn await_draft(scratch: &Scratch) {
    while drafts(scratch).is_empty() {
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn stuck_commands() -> impl Iterator<Item = String> {
    COMMANDS.into_iter().flat_map(|(name, working, reading)| {
        [working, reading]
            .into_iter()
            .filter(|args| !args.is_empty())
            .map(move |args| format!("{name} {args}"))
    })
}

#[test]
fn the_table_has_every_command() {
    let is_listed = |words: &String| {
        COMMANDS.iter().any(|row| format!("{} ", row.0).starts_with(&format!("{words} ")))
    };
    let missing = Vec::from_iter(
        commands()
            .into_iter()
            .map(|words| words.join(" "))
            .filter(|words| !words.is_empty() && !is_listed(words)),
    );
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_time_limit_ends_work_and_reading() {
    for line in stuck_commands() {
        let scratch = Scratch::new();
        let child = prepared(&line, &scratch).args(["--time-limit", "100ms"]).spawn().unwrap();
        assert_eq!((status(child, &line), drafts(&scratch)), (Some(3), Vec::new()), "{line}");
    }
}

#[test]
fn a_signal_ends_work_and_reading() {
    for (line, signal) in stuck_commands().zip(["INT", "TERM", "TERM"].into_iter().cycle()) {
        let scratch = Scratch::new();
        let line = if line.contains("OUT") { line } else { line + " -o OUT" };
        let child = prepared(&line, &scratch).spawn().unwrap();
        await_draft(&scratch);
        send(signal, &child);
        assert_eq!((status(child, &line), drafts(&scratch)), (Some(130), Vec::new()), "{line}");
    }
}

#[test]
fn a_time_limit_ends_a_wait_for_someone_to_read() {
    let scratch = Scratch::new();
    let unread = fifo(&scratch);
    let start = |(name, ..): (&'static str, _, _)| {
        let needs = match name {
            "life run" => "glider -g 1",
            "life census" => "--soups 1",
            "life find still-life" => "--size 2",
            "life find oscillator" => "--size 3 --period 2",
            "life find spaceship" => "--size 4 --period 4 --move 1,1",
            "life find eater" => "-g 1",
            "life soup" => "--size 9",
            "river check" => "family",
            _ => "",
        };
        let mut command = prepared(&format!("{name} {needs} --time-limit 100ms"), &scratch);
        (name, command.args(["-o", &unread]).spawn().unwrap())
    };
    for (name, child) in COMMANDS.map(start) {
        assert_eq!(status(child, name), Some(3), "{name}");
    }
    let (_reader, writer) = std::io::pipe().unwrap();
    let mut flood = prepared("sudoku generate -n 9000000 --size 4 --time-limit 2s", &scratch);
    let child = flood.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    assert_eq!(status(child, "a full pipe"), Some(3));
}

fn census(scratch: &Scratch, shell: &str) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", shell, "sh", crate::support::program()]);
    command.args([
        "life",
        "census",
        "--soups",
        "1e9",
        "--seed",
        "1",
        "-o",
        &scratch.path("c.json"),
    ]);
    let child = command.stderr(Stdio::null()).spawn().unwrap();
    await_draft(scratch);
    child
}

#[test]
fn two_signals_together_are_one_request_and_the_results_are_saved() {
    let scratch = Scratch::new();
    let child = census(&scratch, r#"exec "$@""#);
    let twice = format!("kill -TERM {0}; kill -TERM {0}", child.id());
    assert!(Command::new("sh").args(["-c", &twice]).status().unwrap().success());
    assert_eq!(status(child, "census"), Some(130));
    assert!(scratch.read("c.json").contains(r#""complete":false"#));
}

#[test]
fn a_hang_up_that_was_ignored_stays_ignored() {
    let scratch = Scratch::new();
    let child = census(&scratch, r#"trap '' HUP; exec "$@" --time-limit 2s"#);
    send("HUP", &child);
    assert_eq!(status(child, "census"), Some(3));
}

#[test]
fn what_was_finished_is_kept_when_the_rest_cannot_be_interrupted() {
    let scratch = Scratch::new();
    let (old, puzzles) = (
        scratch.write("old", "precious"),
        scratch.write("in", format!("1.....2..3.....4\n\n{}\n", ".".repeat(625))),
    );
    let mut evolve = prepared(
        "sudoku evolve --preset plain --population 900000 --threads 1 --time-limit 1s",
        &scratch,
    );
    let child = evolve.args([&puzzles, "-o", &old]).spawn().unwrap();
    assert_eq!(status(child, "evolve"), Some(3));
    assert_eq!(
        [scratch.read("old"), scratch.read("old.partial")],
        ["precious", "1243342143122134\n"]
    );
}
