//! Answering a stream of puzzles in batches, on all threads, in order.

use super::puzzles::{Entry, Puzzles, only_classic};
use super::variant;
use crate::context::Context;
use crate::failure::Failure;
use crate::page::Page;
use crate::progress;
use quandary::Stop;
use quandary::parallel;
use quandary::sudoku::Grid;
use quandary::sudoku::variant::Variant;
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

    /// Answers and prints a puzzle that is not classic.
    fn variant(&self, _puzzle: &Variant, _page: &mut Page) -> Result<(), Failure> {
        Err(only_classic())
    }

    /// Whether a classic puzzle goes to [`variant`](Self::variant) too.
    fn takes_all_as_variants(&self) -> bool {
        false
    }

    /// Whether what is printed depends on the puzzles before, so that it must be done in their order.
    fn prints_in_turn(&self) -> bool {
        false
    }
}

/// Runs a command that treats classic puzzles and variants alike.
pub fn each(
    puzzles: Puzzles,
    invalid: Value,
    context: &mut Context,
    answer: impl Fn(&Variant, &mut Page) -> Result<(), Failure> + Sync,
) -> Result<(), Failure> {
    run(&Each(&answer, invalid), puzzles, context)
}

type Answering<'a> = &'a (dyn Fn(&Variant, &mut Page) -> Result<(), Failure> + Sync);

struct Each<'a>(Answering<'a>, Value);

impl Task for Each<'_> {
    type Answer = ();

    fn answer(&self, _: &[Grid], _: &mut Vec<()>) -> Result<(), Stop> {
        Ok(())
    }

    fn print(&self, _: &Grid, (): &(), _: &mut Page) {}

    fn invalid(&self) -> Value {
        self.1.clone()
    }

    fn variant(&self, puzzle: &Variant, page: &mut Page) -> Result<(), Failure> {
        self.0(puzzle, page)
    }

    fn takes_all_as_variants(&self) -> bool {
        true
    }
}

/// Prints `invalid` in a puzzle's place, and keeps the reason.
pub fn refuse(task: &impl Task, failure: Failure, json: bool, page: &mut Page) {
    let mut object = task.invalid();
    match &failure {
        Failure::Parse(_, error) => object["error"] = error.to_string().into(),
        Failure::Usage(message) => object["error"] = message.as_str().into(),
        _ => {}
    }
    if json {
        page.line(object)
    } else {
        page.line("invalid")
    }
    page.failures.push(failure);
}

fn answer_variant<T: Task>(task: &T, puzzle: &Variant, page: &mut Page) -> Result<(), Failure> {
    let Some(grid) = puzzle.to_grid().filter(|_| !task.takes_all_as_variants()) else {
        return task.variant(puzzle, page);
    };
    let mut answers = Vec::new();
    let ended = task.answer(std::slice::from_ref(&grid), &mut answers);
    answers.iter().for_each(|answer| task.print(&grid, answer, page));
    Ok(ended?)
}

struct Batch<Answer> {
    puzzles: Vec<Grid>,
    /// The other entries, each with the number of puzzles before it.
    others: Vec<(usize, Entry)>,
    answers: Vec<Answer>,
    /// What cut the answers short.
    stop: Option<Stop>,
    page: Page,
}

impl<Answer> Default for Batch<Answer> {
    fn default() -> Self {
        let (puzzles, others, answers, stop, page) = Default::default();
        Self { puzzles, others, answers, stop, page }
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
        let (began, length) = (Instant::now(), batch.len());
        batch.answers.clear();
        batch.stop = task.answer(&batch.puzzles, &mut batch.answers).err();
        if !task.prints_in_turn() {
            batch.print(task, json);
        }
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
        |batch: &mut Batch<T::Answer>| batch.fill(task, &mut puzzles, size.load(Ordering::Relaxed)),
        work,
        |batch| {
            if task.prints_in_turn() {
                batch.print(task, json);
            }
            batch.page.deliver(context)
        },
    )
}

impl<Answer> Batch<Answer> {
    fn fill(&mut self, task: &impl Task, puzzles: &mut Puzzles, size: usize) -> bool {
        self.puzzles.clear();
        while self.len() < size {
            match puzzles.next() {
                Some(Entry::Puzzle(grid)) if !task.takes_all_as_variants() => {
                    self.puzzles.push(grid)
                }
                Some(other) => self.others.push((self.puzzles.len(), other)),
                None => break,
            }
            if !task.takes_all_as_variants() {
                let room = size - self.len();
                puzzles.append_plain(&mut self.puzzles, room);
            }
            if puzzles.is_drained() {
                break;
            }
        }
        self.len() > 0
    }

    fn len(&self) -> usize {
        self.puzzles.len() + self.others.len()
    }

    /// Variants are answered here, as their places come.
    fn print(&mut self, task: &impl Task<Answer = Answer>, json: bool) {
        let Self { puzzles, others, answers, stop, page } = self;
        page.done = (answers.len() + others.len()) as u64;
        let mut others = others.drain(..).peekable();
        for index in 0..=answers.len() {
            while let Some((_, other)) = others.next_if(|(before, _)| *before == index) {
                let ended = match other {
                    Entry::Puzzle(grid) => task.variant(&Variant::from(&grid), page),
                    Entry::Variant(origin, puzzle) => {
                        page.aside += &variant::warnings(&puzzle, &origin);
                        answer_variant(task, &puzzle, page)
                    }
                    Entry::Invalid(failure) => Err(failure),
                    Entry::Failed(failure) => {
                        page.failures.push(failure);
                        continue;
                    }
                };
                match ended {
                    Ok(()) => {}
                    Err(failure @ Failure::Stopped(_)) => return page.failures.push(failure),
                    Err(failure) => refuse(task, failure, json, page),
                }
            }
            if let Some((puzzle, answer)) = puzzles.get(index).zip(answers.get(index)) {
                task.print(puzzle, answer, page);
            }
        }
        page.failures.extend(stop.take().map(Failure::Stopped));
    }
}
