//! Whatever goes wrong while a file is written, the one that was there stays whole.

#![cfg(unix)]

use crate::support::{PUZZLE, Scratch, command, finish, quandary, send};
use std::process::Command;
use std::time::Duration;

/// Each way of writing a file: a command, to be followed by a path, and the file's name.
fn writers() -> impl Iterator<Item = (String, &'static str)> {
    let writers = [
        ("sudoku solve PUZZLE -o", "old.txt"),
        ("sudoku generate --seed 1 -o", "old.txt"),
        ("sudoku print PUZZLE -o", "old.pdf"),
        ("sudoku print PUZZLE -o", "old.svg"),
        ("sudoku evolve PUZZLE --seed 1 -g 1 --log", "old.csv"),
        ("sudoku evolve PUZZLE --seed 1 -g 1 --plot", "old.svg"),
        ("sudoku evolve PUZZLE --seed 1 -g 1 --checkpoint", "old.ckpt"),
        ("alphametic solve I+BB=ILL -o", "old.txt"),
        ("river graph wolf-goat-cabbage -o", "old.dot"),
        ("life run acorn -g 9 -o", "old.mc.gz"),
        ("life run acorn -g 9 --plot", "old.svg"),
        ("life render glider -o", "old.gif"),
        ("life render glider -o", "old.png"),
        ("life census --soups 2 --seed 1 -o", "old.json"),
    ];
    writers.into_iter().map(|(line, name)| (line.replace("PUZZLE", PUZZLE), name))
}

#[test]
fn a_disk_with_no_room_is_reported_and_leaves_the_old_file_and_no_draft() {
    for (line, name) in writers() {
        let scratch = Scratch::new();
        let path = scratch.write(name, "precious");
        let output = Command::new("sh")
            .args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$@""#, "sh"])
            .arg(crate::support::program())
            .args(line.split(' ').chain([&*path]))
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(&format!("cannot write to {path}")), "{line}: {message}");
        assert!(matches!(output.status.code(), Some(2 | 3)), "{line}: {message}");
        assert_eq!((scratch.read(name), scratch.files().len()), ("precious".into(), 1), "{line}");
    }
}

#[test]
fn a_path_that_cannot_be_written_is_reported() {
    for (line, name) in writers() {
        let scratch = Scratch::new();
        let path = format!("{}/{name}", scratch.write("not-a-folder", ""));
        let args = Vec::from_iter(line.split(' ').chain([&*path]));
        quandary(&args, "").failed(2, &format!("cannot write to {path}"));
    }
}

#[test]
fn every_tool_ends_quietly_at_a_closed_pipe() {
    for line in [
        "sudoku generate -n 1000000000 --seed 1",
        "alphametic solve A+B=C",
        "river solve family",
        "life soup --size 999x999 --seed 1",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = finish(command(&Vec::from_iter(line.split(' '))).stdout(writer), "");
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{line}");
    }
}

#[test]
fn a_signal_in_mid_write_leaves_the_old_file() {
    for (signal, code) in [("KILL", None), ("INT", Some(130)), ("TERM", Some(130))] {
        let scratch = Scratch::new();
        let path = scratch.write("old", "precious");
        let args = ["sudoku", "generate", "-n", "1000000000", "--seed", "1", "-o", &path];
        let child = command(&args).spawn().unwrap();
        while scratch.files().iter().all(|file| file.metadata().unwrap().len() < 1000) {
            std::thread::sleep(Duration::from_millis(10));
        }
        send(signal, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), scratch.read("old")), (code, "precious".into()));
        if code.is_some() {
            assert!(String::from_utf8(output.stderr).unwrap().contains("old.partial"));
            assert!(scratch.read("old.partial").lines().all(|puzzle| puzzle.len() == 81));
        }
    }
}
