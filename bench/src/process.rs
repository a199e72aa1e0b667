//! Building and timing whole programs.

use crate::table::median;
use anyhow::{Context, Result, ensure};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

pub const BENCH: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Clone)]
pub struct Program {
    words: Vec<OsString>,
    stdin: Option<PathBuf>,
    folder: PathBuf,
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        Self { words: vec![path.as_ref().into()], stdin: None, folder: ".".into() }
    }

    /// Quandary, in an ordinary release build.
    pub fn quandary() -> Result<Self> {
        let root = Path::new(BENCH).join("..");
        build(&root, &root.join("target"), "quandary", |cargo| cargo.env_remove("RUSTFLAGS"))
    }

    /// Quandary as it was at a commit of this repository, in an ordinary release build.
    pub fn released(commit: &str) -> Result<Self> {
        let folder = Path::new(BENCH).join("target/released").join(commit);
        if !folder.join("Cargo.toml").exists() {
            let archive = tempfile::NamedTempFile::new()?;
            let git = Self::new("git").inside(&Path::new(BENCH).join(".."));
            git.args(["archive", commit, "-o"]).args([archive.path()]).seconds()?;
            std::fs::create_dir_all(&folder)?;
            Self::new("tar").args(["-xf"]).args([archive.path()]).inside(&folder).seconds()?;
        }
        build(&folder, &folder.join("target"), "quandary", |cargo| cargo.env_remove("RUSTFLAGS"))
    }

    /// A program of this package that wraps our library, in an ordinary release build.
    pub fn library(name: &str) -> Result<Self> {
        let bench = Path::new(BENCH);
        build(bench, &bench.join("target"), name, |cargo| cargo.env_remove("RUSTFLAGS"))
    }

    /// A program of this package that wraps a peer, built for this very processor.
    pub fn native_peer(name: &str) -> Result<Self> {
        build(Path::new(BENCH), &Path::new(BENCH).join("target/native"), name, |cargo| {
            cargo
                .args(["--no-default-features", "--features", name])
                .env("RUSTFLAGS", "-C target-cpu=native")
        })
    }

    pub fn args<T: AsRef<OsStr>>(&self, args: impl IntoIterator<Item = T>) -> Self {
        let mut program = self.clone();
        program.words.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        program
    }

    pub fn reading(&self, path: &Path) -> Self {
        Self { stdin: Some(path.into()), ..self.clone() }
    }

    pub fn inside(&self, folder: &Path) -> Self {
        Self { folder: folder.into(), ..self.clone() }
    }

    /// Runs it for its output, and the seconds it took.
    pub fn output(&self) -> Result<(String, f64)> {
        let file = tempfile::NamedTempFile::new()?;
        let seconds = self.run(file.reopen()?.into())?;
        Ok((std::fs::read_to_string(file)?, seconds))
    }

    /// Runs it for the two words that end its output. A peer may print other lines first.
    pub fn last_pair(&self) -> Result<[String; 2]> {
        let output = self.output()?.0;
        let pair = output.lines().last().and_then(|line| line.split_once(' '));
        let (first, second) = pair.with_context(|| format!("{:?} gave no result", self.words))?;
        Ok([first.into(), second.into()])
    }

    /// Its peak resident memory, by GNU `time`: a child of this process would inherit our own peak.
    pub fn megabytes(&self) -> Result<f64> {
        let file = tempfile::NamedTempFile::new()?;
        let time = Self::new("time").args(["-q", "-f", "%M", "-o"]).args([file.path()]);
        Self { stdin: self.stdin.clone(), ..time.args(&self.words) }.seconds()?;
        Ok(std::fs::read_to_string(file)?.trim().parse::<f64>()? * 1024.0 / 1e6)
    }

    /// The instructions that it runs, by Valgrind.
    pub fn instructions(&self) -> Result<f64> {
        let file = tempfile::NamedTempFile::new()?;
        let counts = format!("--callgrind-out-file={}", file.path().display());
        let valgrind = Self::new("valgrind").args(["-q", "--tool=callgrind", &counts]);
        Self { stdin: self.stdin.clone(), ..valgrind.args(&self.words) }.seconds()?;
        let counts = std::fs::read_to_string(file)?;
        let total = counts.lines().find_map(|line| line.strip_prefix("summary: "));
        Ok(total.context("Valgrind gave no total")?.parse()?)
    }

    /// Runs it at the same time as another, and gives the seconds of the slower.
    pub fn beside(&self, other: &Self) -> Result<f64> {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| other.seconds());
            Ok(self.seconds()?.max(other.join().expect("timing does not panic")?))
        })
    }

    /// Runs it with its output discarded.
    pub fn seconds(&self) -> Result<f64> {
        self.run(Stdio::null())
    }

    fn run(&self, stdout: Stdio) -> Result<f64> {
        let stdin =
            self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from);
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).current_dir(&self.folder).stdin(stdin).stdout(stdout);
        let began = Instant::now();
        let status = command.status().with_context(|| format!("cannot run {command:?}"))?;
        let seconds = began.elapsed().as_secs_f64();
        // Quandary gives 1 for a puzzle without a single solution, and 3 for one left unsolved.
        ensure!(matches!(status.code(), Some(0 | 1 | 3)), "{command:?} ended with {status}");
        Ok(seconds)
    }
}

fn build(
    package: &Path,
    target: &Path,
    name: &str,
    adjust: impl Fn(&mut Command) -> &mut Command,
) -> Result<Program> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(package)
        .args(["build", "--quiet", "--release", "--bin", name, "--target-dir"])
        .arg(target);
    ensure!(adjust(&mut cargo).status()?.success(), "cannot build {name}");
    Ok(Program::new(target.join("release").join(name)))
}

/// Runs the programs in turn, round after round, with their output discarded, and gives each one's
/// median time in seconds.
pub fn race(programs: &[Program], rounds: usize) -> Result<Vec<f64>> {
    let round = || programs.iter().map(Program::seconds).collect();
    let rounds = (0..rounds.max(1)).map(|_| round()).collect::<Result<Vec<Vec<_>>>>()?;
    Ok((0..programs.len())
        .map(|index| median(rounds.iter().map(|round| round[index]).collect()))
        .collect())
}
