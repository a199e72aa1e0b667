//! What a seed gives never changes, and nor does the output that scripts read.
//!
//! `tests/fixtures/golden.txt` holds commands, each after `$ `, and what the last release printed for
//! them. Rows may be added to it, and none may be changed.

use crate::support::quandary;

#[test]
fn commands_print_what_the_last_release_printed() {
    let transcript = include_str!("../fixtures/golden.txt").replace("\r\n", "\n");
    let examples = Vec::from_iter(transcript.split("\n$ ").skip(1));
    assert!(examples.len() > 30);
    for example in examples {
        let (line, expected) = example.split_once('\n').unwrap();
        let run = quandary(&Vec::from_iter(line.split(' ')), "");
        assert_eq!(format!("{}status {}", run.out, run.code), expected.trim_end(), "{line}");
    }
}
