//! What a seed gives never changes, and nor does the output that scripts read.
//!
//! `tests/fixtures/golden.txt` holds commands, each after `$ `, and what the last release printed for
//! them. Rows may be added to it, and none may be changed. Only `life identify --json` prints more now: its
//! object has further keys at the end, and its `kind` says how a pattern grows.

use crate::support::quandary;

#[test]
fn commands_print_what_the_last_release_printed() {
    let transcript = include_str!("../fixtures/golden.txt").replace("\r\n", "\n");
    let examples = Vec::from_iter(transcript.split("\n$ ").skip(1));
    assert!(examples.len() > 30);
    for example in examples {
        let (line, expected) = example.split_once('\n').unwrap();
        let run = quandary(&Vec::from_iter(line.split(' ')), "");
        let out = match run.out.split_once(r#","heat":"#) {
            Some((released, _)) => {
                released.replace(r#""kind":"gun""#, r#""kind":"growing""#) + "}\n"
            }
            None => run.out,
        };
        assert_eq!(format!("{out}status {}", run.code), expected.trim_end(), "{line}");
    }
}
