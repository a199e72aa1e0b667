//! Nothing whole is replaced by a part, and a file's name is checked before the work is done.

use crate::support::{PUZZLE, SOLUTION, Scratch, command, finish, quandary};
use std::io::Read;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn results_that_are_not_whole_go_beside_the_old_file() {
    let scratch = Scratch::new();
    let shard = quandary(&words("life census --soups 9 --seed 1 --shard 1/2 --json"), "").out;
    let stuck = format!("sudoku evolve {PUZZLE} --preset classic --population 20 --seed 1");
    let parts = [
        ("life census --merge - -o".into(), "json", shard, 3),
        ("life identify acorn -g 9 -o".into(), "txt", String::new(), 3),
        (format!("{stuck} -g 1 -o"), "txt", String::new(), 3),
        (format!("{stuck} -g 999999999 --time-limit 300ms --log"), "csv", String::new(), 3),
        (format!("{stuck} -g 999999999 --time-limit 300ms --plot"), "svg", String::new(), 3),
        (
            "life run acorn -g 1e9 --engine reference --time-limit 100ms --plot".into(),
            "svg",
            String::new(),
            3,
        ),
        ("sudoku solve -o".into(), "txt", format!("{PUZZLE}\n{PUZZLE}5\n"), 2),
        ("alphametic count --file - -o".into(), "txt", "A+B=C\nA+=B\n".into(), 2),
    ];
    for ((line, extension, input, code), number) in parts.into_iter().zip(1..) {
        let name = format!("{number}.{extension}");
        let old = scratch.write(&name, "precious");
        quandary(&[words(&line), vec![&old]].concat(), input)
            .failed(code, &format!("{name}.partial"));
        assert_eq!(scratch.read(&name), "precious", "{line}");
        assert!(!scratch.read(&format!("{name}.partial")).is_empty(), "{line}");
    }
}

#[test]
fn a_file_of_puzzles_is_replaced_only_by_all_their_solutions() {
    for other in [&PUZZLE[1..], "11.............."] {
        let (scratch, puzzles) = (Scratch::new(), format!("{PUZZLE}\n{other}\n"));
        let file = scratch.write("f", &puzzles);
        assert_ne!(quandary(&["sudoku", "solve", &file, "-o", &file], "").code, 0);
        assert_eq!(scratch.read("f"), puzzles);
        assert!(scratch.read("f.partial").starts_with(SOLUTION));
        if cfg!(target_os = "linux") {
            let mut redirected = command(&["sudoku", "solve", "-o", &file]);
            redirected.stdin(std::fs::File::open(&file).unwrap()).output().unwrap();
            assert_eq!(scratch.read("f"), puzzles);
            assert!(scratch.read("f.partial-2").starts_with(SOLUTION));
        }
    }
}

#[test]
fn a_closed_pipe_does_not_lose_a_file() {
    let experiments = format!("sudoku experiments {PUZZLE} -g 10 --runs 1 --seed 1 --plot");
    for (line, name, start) in
        [("life run acorn -g 9 -o", "a.rle", "#CXRLE"), (&experiments, "a.svg", "<svg")]
    {
        let ((reader, writer), scratch) = (std::io::pipe().unwrap(), Scratch::new());
        drop(reader);
        let run = finish(command(&words(line)).arg(scratch.path(name)).stdout(writer), "");
        assert!(run.code == 0 && scratch.read(name).starts_with(start), "{line}: {}", run.err);
    }
}

#[test]
fn a_name_that_cannot_serve_is_refused_before_the_work() {
    let scratch = Scratch::new();
    scratch.write("p", PUZZLE);
    let refusals = [
        (
            "life run acorn -g 1e9 --engine reference -o a.rle --plot no/p.svg",
            "cannot write to no/p.svg",
        ),
        ("sudoku experiments p -g 1000000000 --plot no/p.svg", "cannot write to no/p.svg"),
        ("sudoku generate -o new/", "cannot write to new/"),
        ("sudoku evolve p --checkpoint f --log ./f", "one would overwrite the other"),
        ("sudoku evolve p --log p", "one would overwrite the other"),
        ("sudoku evolve p --resume f -o f", "one would overwrite the other"),
        ("life run acorn -g 1 -o a.svg --plot a.svg", "`life render` draws"),
        ("life run acorn -g 1 --plot p.png", "a plot is SVG"),
        ("sudoku evolve p --plot e.png", "a plot is SVG"),
        ("sudoku solve p -o s.pdf", "`sudoku print` draws"),
        ("river graph wolf-goat-cabbage -o g.svg", "dot -Tsvg"),
    ];
    for (line, reason) in refusals {
        finish(command(&words(line)).current_dir(scratch.path("")), "").failed(2, reason);
        assert_eq!((scratch.files().len(), scratch.read("p")), (1, PUZZLE.into()), "{line}");
    }
}

#[test]
fn a_name_that_ends_with_gz_gets_gzip() {
    let (scratch, mut text) = (Scratch::new(), String::new());
    assert_eq!(quandary(&["sudoku", "solve", PUZZLE, "-o", &scratch.path("s.gz")], "").code, 0);
    let file = std::fs::File::open(scratch.path("s.gz")).unwrap();
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    assert_eq!(text.trim(), SOLUTION);
}

#[test]
#[cfg(unix)]
fn a_link_to_nothing_is_written_through() {
    let scratch = Scratch::new();
    std::os::unix::fs::symlink("new.rle", scratch.path("link.rle")).unwrap();
    assert_eq!(
        quandary(&["life", "convert", "glider", "-o", &scratch.path("link.rle")], "").code,
        0
    );
    assert!(std::fs::read_link(scratch.path("link.rle")).is_ok());
    assert!(scratch.read("new.rle").ends_with("bo$2bo$3o!\n"));
}

#[test]
fn a_log_is_whole_up_to_its_checkpoint_after_a_kill() {
    let scratch = Scratch::new();
    let evolve = |more: &str| {
        let line =
            format!("sudoku evolve {PUZZLE} --preset classic --population 20 --seed 1 {more}");
        let mut command = command(&words(&line));
        command.current_dir(scratch.path(""));
        command
    };
    let mut child = evolve("-g 999999999 --log log --checkpoint c").spawn().unwrap();
    while !std::fs::exists(scratch.path("c")).unwrap() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let last = finish(&mut evolve("-g 0 --resume c --json"), "").json()[0]["generations"]
        .as_u64()
        .unwrap()
        + 5;
    finish(&mut evolve(&format!("-g {last} --resume c --log log")), "");
    finish(&mut evolve(&format!("-g {last} --log unbroken")), "");
    assert!(last > 5 && scratch.read("log") == scratch.read("unbroken"));
}
