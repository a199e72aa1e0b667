//! Work on a stream with several threads, in order and in bounded memory.
//!
//! Each thread fills a job, works on it, and hands it in. The thread that hands in the job that is due
//! delivers it, along with any later ones that were waiting. Delivered jobs are used again.

use super::{Workers, lock};
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, PoisonError};

/// Runs `work` on a stream of jobs with some threads, and delivers them in the order of filling.
///
/// `fill` puts the next piece of work into a job, or returns `false` if there is none; it may be asked
/// again after that. The job is either new or has been delivered before, so it can keep its buffers.
/// `fill` and `deliver` each run on one thread at a time, and only a few jobs for each thread exist
/// at once.
///
/// ```
/// use quandary::parallel::in_order;
/// use std::fmt::Write;
///
/// let (mut numbers, mut text) = (1..=5, String::new());
/// in_order(
///     2,
///     |job: &mut u64| numbers.next().map(|number| *job = number).is_some(),
///     |job| *job *= *job,
///     |job| write!(text, "{job} "),
/// )?;
/// assert_eq!(text, "1 4 9 16 25 ");
/// # Ok::<(), std::fmt::Error>(())
/// ```
///
/// # Errors
/// The first error of `deliver`, after which nothing more is delivered.
pub fn in_order<Job: Default + Send, E: Send>(
    threads: usize,
    mut fill: impl FnMut(&mut Job) -> bool + Send,
    work: impl Fn(&mut Job) + Sync,
    mut deliver: impl FnMut(&mut Job) -> Result<(), E> + Send,
) -> Result<(), E> {
    const WAITING_PER_THREAD: usize = 8;
    let mut result = Ok(());
    let deliver = &mut |job: &mut Job| {
        result = deliver(job);
        result.is_ok()
    };
    let pipeline = Pipeline {
        inbox: Mutex::new((&mut fill, 0)),
        outbox: Mutex::new(Outbox {
            deliver,
            due: 0,
            waiting: VecDeque::new(),
            spare: Vec::new(),
            is_open: true,
        }),
        delivered: Condvar::new(),
        most_waiting: WAITING_PER_THREAD.saturating_mul(threads),
    };
    Workers::new(threads).on_each_thread(&|| pipeline.serve(&work));
    drop(pipeline);
    result
}

/// The results of `work` for each item, in order, worked out by some threads.
///
/// # Errors
/// The error of the earliest item that has one.
pub fn map<T: Send, U: Send, E: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> Result<U, E> + Sync,
) -> Result<Vec<U>, E> {
    let (mut items, mut results) = (items.into_iter().fuse(), Vec::new());
    in_order(
        threads,
        |(item, _): &mut (Option<T>, Option<Result<U, E>>)| {
            *item = items.next();
            item.is_some()
        },
        |(item, result)| *result = item.take().map(&work),
        |(_, result)| result.take().transpose().map(|result| results.extend(result)),
    )?;
    Ok(results)
}

/// Fills or delivers a job, and says whether to go on.
type Stage<'a, Job> = &'a mut (dyn FnMut(&mut Job) -> bool + Send);

struct Pipeline<'a, Job> {
    /// With the number of jobs filled so far.
    inbox: Mutex<(Stage<'a, Job>, u64)>,
    outbox: Mutex<Outbox<'a, Job>>,
    delivered: Condvar,
    most_waiting: usize,
}

struct Outbox<'a, Job> {
    deliver: Stage<'a, Job>,
    /// The number of the next job to deliver.
    due: u64,
    /// The jobs from that one on, with `None` for those that are still being worked on.
    waiting: VecDeque<Option<Job>>,
    spare: Vec<Job>,
    is_open: bool,
}

impl<Job: Default> Pipeline<'_, Job> {
    /// One thread's share of the work.
    fn serve(&self, work: &dyn Fn(&mut Job)) {
        let _guard = CloseOnPanic(self);
        while let Some(mut job) = self.take_spare()
            && let Some(number) = self.fill(&mut job)
        {
            work(&mut job);
            self.hand_in(number, job);
        }
    }

    /// Waits while too many finished jobs are held up behind a slow one.
    fn take_spare(&self) -> Option<Job> {
        let is_full = |out: &mut Outbox<Job>| out.is_open && out.waiting.len() > self.most_waiting;
        let out = self.delivered.wait_while(lock(&self.outbox), is_full);
        let mut out = out.unwrap_or_else(PoisonError::into_inner);
        out.is_open.then(|| out.spare.pop().unwrap_or_default())
    }

    fn fill(&self, job: &mut Job) -> Option<u64> {
        let (fill, filled) = &mut *lock(&self.inbox);
        fill(job).then(|| std::mem::replace(filled, *filled + 1))
    }

    fn hand_in(&self, number: u64, job: Job) {
        let out = &mut *lock(&self.outbox);
        let place = (number - out.due) as usize;
        out.waiting.resize_with(out.waiting.len().max(place + 1), || None);
        out.waiting[place] = Some(job);
        while out.is_open
            && let Some(mut job) = out.waiting.front_mut().and_then(Option::take)
        {
            out.waiting.pop_front();
            out.is_open = (out.deliver)(&mut job);
            out.due += 1;
            out.spare.push(job);
        }
        self.delivered.notify_all();
    }
}

/// A thread that panics never hands in its job, and the others must not wait for it.
struct CloseOnPanic<'p, 'a, Job>(&'p Pipeline<'a, Job>);

impl<Job> Drop for CloseOnPanic<'_, '_, Job> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.outbox).is_open = false;
            self.0.delivered.notify_all();
        }
    }
}
