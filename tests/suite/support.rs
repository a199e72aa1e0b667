//! Running the command, seeding property tests, and finding the shared data.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock, Once};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 30,
        ..Config::default()
    }
}

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks the exit status, and that standard error says something.
    #[track_caller]
    pub fn failed(&self, code: i32, saying: &str) {
        assert_eq!(self.code, code, "{}", self.err);
        assert!(self.err.contains(saying), "`{saying}` is not in:\n{}", self.err);
    }
}

/// The command under test. `QUANDARY_PROGRAM` names another, such as a script that runs it in an emulator.
pub fn program() -> &'static str {
    static PROGRAM: LazyLock<String> = LazyLock::new(|| {
        std::env::var("QUANDARY_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_quandary").into())
    });
    &PROGRAM
}

pub fn command(args: &[&str]) -> Command {
    // Tests that were started with a script's `&` ignore Ctrl-C, and would hand that on to the command.
    static HEED_INTERRUPTS: Once = Once::new();
    HEED_INTERRUPTS.call_once(|| {
        let always = Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always)
            .unwrap();
    });
    let mut command = Command::new(program());
    command.args(args).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

pub fn quandary(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(args), input)
}

pub fn help(words: &[String]) -> String {
    finish(command(&[]).args(words).arg("--help"), "").out
}

/// The words of every command and of every group of commands, as `--help` lists them.
pub fn commands() -> Vec<Vec<String>> {
    let (mut all, mut next) = (vec![Vec::new()], 0);
    while let Some(words) = all.get(next).cloned() {
        let help = help(&words);
        let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
        let names = listed
            .take_while(|line| !line.is_empty())
            .filter_map(|line| line[2..].split(' ').next());
        let names = names.filter(|&name| !["", "help"].contains(&name));
        all.extend(names.map(|name| [&words[..], &[name.into()]].concat()));
        next += 1;
    }
    all
}

#[cfg(unix)]
pub fn send(signal: &str, child: &std::process::Child) {
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// A path in the outside test data, which only ignored tests may ask for.
pub fn shared(path: &str) -> String {
    text(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(path))
}

/// The rows of a shared table, without its header.
pub fn shared_table(path: &str) -> Vec<Vec<String>> {
    let table = std::fs::read_to_string(shared(path)).unwrap();
    let rows: Vec<_> =
        table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

pub fn text(path: &Path) -> String {
    path.to_str().unwrap().to_owned()
}

/// A folder that is removed afterwards.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        text(&self.0.path().join(name))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<PathBuf> {
        self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

/// Arto Inkala's puzzle of 2012, and its published solution.
pub const PUZZLE: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
