//! Booklets and pictures.

use crate::support::{PUZZLE, Scratch, quandary};
use std::process::Command;

fn puzzles(count: &str) -> String {
    quandary(&["sudoku", "generate", "-n", count, "--difficulty", "hard", "--seed", "1"], "").out
}

fn booklet(scratch: &Scratch, args: &[&str], input: &str) -> String {
    let path = scratch.path("book.pdf");
    let run = quandary(&[&["sudoku", "print", "-o", &path], args].concat(), input);
    assert_eq!(run.code, 0, "{}", run.err);
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
}

#[test]
fn a_booklet_has_a_page_for_every_few_puzzles_on_the_chosen_paper() {
    let (scratch, puzzles) = (Scratch::new(), puzzles("7"));
    for (per_page, pages) in [("1", 7), ("2", 4), ("4", 2), ("6", 2)] {
        let args = ["--per-page", per_page, "--no-solutions", "--paper", "Letter"];
        let pdf = booklet(&scratch, &args, &puzzles);
        assert!(pdf.starts_with("%PDF-") && pdf.contains(&format!("/Count {pages}\n")));
        assert!(pdf.contains("/MediaBox [0 0 612 792]"));
    }
    assert!(booklet(&scratch, &[], &puzzles).contains("/Count 3\n"));
}

#[test]
#[ignore = "needs Poppler"]
fn another_program_reads_back_the_title_the_difficulties_and_the_solutions() {
    let scratch = Scratch::new();
    booklet(&scratch, &["--title", "Cafe\u{301} <&( \\ €"], &puzzles("2"));
    let output = Command::new("pdftotext").args([&scratch.path("book.pdf"), "-"]).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.stderr.is_empty() && text.starts_with("Café <&( \\ €\n"), "{text}");
    assert_eq!(text.matches("hard").count(), 2);
    let solutions = text.split_once("solutions").unwrap().1;
    assert_eq!(solutions.matches('9').count(), 2 * 9);
}

#[test]
fn a_title_stays_text_in_a_picture() {
    let args = ["sudoku", "print", "--format", "svg", "--title", "<b>数独</b> & co", PUZZLE];
    let svg = quandary(&args, "").out;
    assert!(svg.contains("&lt;b&gt;数独&lt;/b&gt; &amp; co") && !svg.contains("<b>"), "{svg}");
    assert_eq!(svg.matches("</text>").count(), 1 + PUZZLE.matches(char::is_numeric).count());
}

#[test]
fn what_cannot_be_printed_is_refused_and_the_old_file_is_kept() {
    let scratch = Scratch::new();
    let path = scratch.write("book.pdf", "old");
    let print = |args: &[&str], input: &str| {
        quandary(&[&["sudoku", "print", "-o", &path], args].concat(), input)
    };
    print(&["--title", "数独"], PUZZLE).failed(2, "`数` (U+6570), which the font cannot show");
    print(&["--title", &"a".repeat(101)], PUZZLE).failed(2, "at most 100");
    print(&[], &format!("{PUZZLE}\n{}\n", ".".repeat(81))).failed(1, "number 2");
    print(&[], &format!("{PUZZLE}\n").repeat(10_001)).failed(2, "10000");
    assert_eq!((scratch.read("book.pdf"), scratch.files().len()), ("old".into(), 1));
}
