//! Runs every `console` block of the manual. A line `...` there stands for any lines.

#![cfg(unix)]

use crate::support::Scratch;
use std::path::{Path, PathBuf};
use std::process::Command;

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    files
        .filter(|file| file.extension().is_some_and(|end| end == "md"))
        .chain([root.join("README.md")])
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let binaries = Path::new(crate::support::program()).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for page in pages() {
        let scratch = Scratch::new();
        std::os::unix::fs::symlink(root.join("puzzles"), scratch.path("puzzles")).unwrap();
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {line}")])
                .current_dir(scratch.path(""))
                .env("PATH", &path);
            let printed =
                String::from_utf8(shell.env_remove("CLICOLOR_FORCE").output().unwrap().stdout)
                    .unwrap();
            let [shown, lines] = [shown, &printed]
                .map(|text| text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
            assert!(matches(&shown, &lines), "in {}, `{line}` printed:\n{printed}", page.display());
            commands += 1;
        }
    }
    assert!(commands > 5);
}

/// Rustdoc hides a line that starts with `# `, but a Markdown viewer shows it.
#[test]
fn the_rust_in_the_manual_has_no_hidden_lines() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let mut blocks =
            text.split("```rust").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        assert!(
            blocks.all(|block| !block.lines().any(|line| line.trim().starts_with("# "))),
            "{page:?}"
        );
    }
}
