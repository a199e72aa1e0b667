//! What every command shares: its options, its limits, its output and its exit status.

use crate::claims::{self, Writes};
use crate::drafts::Extent;
use crate::failure::{Failure, Status};
use crate::output::Output;
use crate::{progress, report, watchdog};
use bytesize::ByteSize;
use quandary::{Budget, VectorLevel, parallel};
use serde_json::Value;
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    json: bool,
    /// Write the results to a file, which is replaced only once they are whole
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Use this many threads; results do not depend on it [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Repeat a run that uses randomness
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this long: 500ms, 10s, 2m
    #[arg(long, global = true, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Keep a search within about this much memory: 500M, 8G
    #[arg(long, global = true, value_name = "SIZE", default_value = "2G")]
    memory: ByteSize,
}

fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or(humantime::parse_duration(text).ok())
        .ok_or("expected a time such as 10s or 2m".into())
}

/// Short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) >> 32
}

pub struct Context {
    pub json: bool,
    pub threads: usize,
    /// Ends at the time limit or on Ctrl-C.
    pub budget: Budget,
    pub out: Output,
    /// What `-o` named.
    pub output_path: Option<PathBuf>,
    /// What `--seed` gave.
    pub given_seed: Option<u64>,
    cancel: Arc<AtomicBool>,
    status: Status,
}

impl Context {
    pub fn new(options: Options, writes: Writes) -> Result<Self, Failure> {
        if let Some(level) = std::env::var_os("QUANDARY_SIMD").filter(|level| !level.is_empty()) {
            let level = level.to_string_lossy().parse::<VectorLevel>();
            level.map_err(|error| Failure::Usage(format!("QUANDARY_SIMD: {error}")))?;
        }
        let cancel = Arc::new(AtomicBool::new(false));
        let deadline = options.time_limit.and_then(|time| Instant::now().checked_add(time));
        watchdog::start(&cancel, deadline);
        let memory = usize::try_from(options.memory.as_u64()).unwrap_or(usize::MAX);
        let budget = Budget::unlimited().cancel_flag(Arc::clone(&cancel)).memory(memory);
        let budget = deadline.into_iter().fold(budget, Budget::deadline);
        let out = match &options.output {
            Some(path) => Output::claim(claims::RESULTS, path, writes)?,
            None => Output::stdout(),
        };
        Ok(Self {
            json: options.json,
            threads: options.threads.map_or_else(parallel::cores, usize::from),
            budget,
            out,
            output_path: options.output,
            given_seed: options.seed,
            cancel,
            status: Status::Done,
        })
    }

    /// The seed that was given, or else a new one, which is announced.
    pub fn seed(&self) -> u64 {
        self.given_seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            report::note(&format!("`--seed {seed}` repeats this run"));
            seed
        })
    }

    /// Prints a result as JSON or as text, whichever was asked for.
    pub fn print(&mut self, json: Value, text: impl Display) -> Result<(), Failure> {
        if self.json { writeln!(self.out, "{json}") } else { writeln!(self.out, "{text}") }?;
        Ok(self.out.flush()?)
    }

    /// Records a status for a command that goes on.
    pub fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Reports a failure that spoils only part of the work.
    pub fn complain(&mut self, failure: &Failure) {
        report::failure(failure);
        self.raise(failure.status());
    }

    /// Ends the budget, so that other threads stop.
    pub fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    /// Keeps or discards the output, as the command's result deserves.
    pub fn finish(self, result: Result<(), Failure>) -> Status {
        progress::clear();
        // `none` is a whole answer, but no fit replacement for the puzzle itself.
        let worst = if claims::results_replace_input() { Status::Done } else { Status::NoSolution };
        let written = match &result {
            Ok(()) if self.status <= worst => self.out.close(Extent::Whole),
            Ok(()) | Err(Failure::Stopped(_) | Failure::GaveUp(_)) => self.out.close(Extent::Part),
            Err(_) => Ok(()),
        };
        let failures = result.err().into_iter().chain(written.err().map(Failure::Write));
        let statuses = failures.inspect(report::failure).map(|failure| failure.status());
        let status = statuses.fold(self.status, Status::max);
        report::deferred();
        status
    }
}
