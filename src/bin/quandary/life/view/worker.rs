//! The threads that run generations, and identify patterns.

use super::Message;
use quandary::life::{Pattern, Universe};
use quandary::{Budget, Natural, Stop};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};

pub struct Job {
    pub from: Arc<Pattern>,
    pub target: Natural,
    /// Set when the result is not wanted after all. It also tells one job from another.
    pub cancel: Arc<AtomicBool>,
}

pub struct Done {
    pub job: Job,
    pub result: Result<(Arc<Pattern>, Natural), Stop>,
}

/// Keeps its universe, and all that HashLife has learnt, while each job starts where the last ended.
#[derive(Default)]
pub struct Worker(Option<(Arc<Pattern>, Universe)>);

impl Worker {
    pub fn run(&mut self, job: Job, budget: &Budget, threads: usize) -> Done {
        let kept = self.0.take().filter(|(last, _)| Arc::ptr_eq(last, &job.from));
        let mut universe = kept.map_or_else(
            || Universe::new(Pattern::clone(&job.from)).threads(threads),
            |kept| kept.1,
        );
        let ended = universe.advance(
            &job.target.saturating_sub(universe.generation()),
            &budget.clone().cancel_flag(Arc::clone(&job.cancel)),
        );
        let result = ended.map(|()| (Arc::new(universe.pattern().clone()), universe.population()));
        self.0 = result.as_ref().ok().map(|(pattern, _)| (Arc::clone(pattern), universe));
        Done { job, result }
    }
}

pub fn start(results: Sender<Message>, budget: Budget, threads: usize) -> Sender<Job> {
    let (sender, jobs) = channel();
    let mut worker = Worker::default();
    std::thread::spawn(move || {
        jobs.iter()
            .try_for_each(|job| results.send(Message::Done(worker.run(job, &budget, threads))).ok())
    });
    sender
}

/// A pattern to be identified.
pub struct Inquiry {
    pub pattern: Pattern,
    pub cancel: Arc<AtomicBool>,
}

/// Waits for the answer to an [`Inquiry`], and cancels that when it is dropped.
#[derive(Debug)]
pub struct Pending(pub Arc<AtomicBool>);

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl PartialEq for Pending {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub struct Answer {
    pub to: Pending,
    pub lines: Vec<String>,
}

impl Inquiry {
    pub fn answer(self, budget: &Budget) -> Answer {
        const LONGEST_WATCH: u64 = 100_000;
        let budget = budget.clone().cancel_flag(Arc::clone(&self.cancel));
        let lines = match self.pattern.examine(LONGEST_WATCH, &budget) {
            Ok(anatomy) => crate::life::identify::describe(&anatomy, self.pattern.world().rule),
            Err(stop) => vec![format!("Stopped: {stop}")],
        };
        Answer { to: Pending(self.cancel), lines }
    }
}
