//! Answering a stream of puzzles in batches, on all threads, in order.

use super::puzzles::{Entry, Puzzles};
use crate::context::Context;
use crate::failure::Failure;
use crate::page::Page;
use crate::progress;
use quandary::Stop;
use quandary::parallel;
use quandary::sudoku::Grid;
use serde_json::Value;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// What a command does with each puzzle.
pub trait Task: Sync {
    type Answer: Send;

    /// Appends an answer for each puzzle, or for as many as were finished.
    fn answer(&self, puzzles: &[Grid], answers: &mut Vec<Self::Answer>) -> Result<(), Stop>;

    fn print(&self, puzzle: &Grid, answer: &Self::Answer, page: &mut Page);

    /// The JSON in place of something that is no puzzle: the usual keys, with nothing in them.
    fn invalid(&self) -> Value;
}

struct Batch<Answer> {
    puzzles: Vec<Grid>,
    /// The other entries, each with the number of puzzles before it.
    faults: Vec<(usize, Entry)>,
    answers: Vec<Answer>,
    page: Page,
}

impl<Answer> Default for Batch<Answer> {
    fn default() -> Self {
        let (puzzles, faults, answers, page) = Default::default();
        Self { puzzles, faults, answers, page }
    }
}

/// Batches grow while they are quick, so that the vector lanes stay full on easy puzzles and slow
/// ones are still shared between threads.
const LARGEST_BATCH: usize = 2048;
const QUICK: Duration = Duration::from_millis(5);
const SLOW: Duration = Duration::from_millis(100);

pub fn run<T: Task>(task: &T, mut puzzles: Puzzles, context: &mut Context) -> Result<(), Failure> {
    if !puzzles.is_interactive() {
        progress::start("puzzles", None);
    }
    let (size, json) = (AtomicUsize::new(1), context.json);
    let work = |batch: &mut Batch<T::Answer>| {
        let (began, length) = (Instant::now(), batch.puzzles.len() + batch.faults.len());
        batch.work(task, json);
        match began.elapsed() {
            time if time < QUICK => {
                _ = size.fetch_max((length * 4).min(LARGEST_BATCH), Ordering::Relaxed)
            }
            time if time > SLOW => size.store(length.div_ceil(4), Ordering::Relaxed),
            _ => {}
        }
    };
    parallel::in_order(
        context.threads,
        |batch: &mut Batch<T::Answer>| batch.fill(&mut puzzles, size.load(Ordering::Relaxed)),
        work,
        |batch| batch.page.deliver(context),
    )
}

impl<Answer> Batch<Answer> {
    fn fill(&mut self, puzzles: &mut Puzzles, size: usize) -> bool {
        self.puzzles.clear();
        for _ in 0..size {
            match puzzles.next() {
                Some(Entry::Puzzle(grid)) => self.puzzles.push(grid),
                Some(fault) => self.faults.push((self.puzzles.len(), fault)),
                None => break,
            }
            if puzzles.is_drained() {
                break;
            }
        }
        !(self.puzzles.is_empty() && self.faults.is_empty())
    }

    fn work(&mut self, task: &impl Task<Answer = Answer>, json: bool) {
        self.answers.clear();
        let ended = task.answer(&self.puzzles, &mut self.answers);
        self.page.done = self.answers.len() as u64;
        let mut faults = self.faults.drain(..).peekable();
        for index in 0..=self.answers.len() {
            while let Some((_, fault)) = faults.next_if(|(before, _)| *before == index) {
                match &fault {
                    Entry::Invalid(Failure::Parse(_, error)) if json => {
                        let mut object = task.invalid();
                        object["error"] = error.to_string().into();
                        self.page.line(object);
                    }
                    Entry::Invalid(_) => self.page.line("invalid"),
                    _ => {}
                }
                if let Entry::Invalid(failure) | Entry::Failed(failure) = fault {
                    self.page.failures.push(failure);
                }
            }
            if let Some(answer) = self.answers.get(index) {
                task.print(&self.puzzles[index], answer, &mut self.page);
            }
        }
        self.page.failures.extend(ended.err().map(Failure::Stopped));
    }
}
