//! Work on a stream with several threads, in order and in bounded memory.
//!
//! Each thread fills a job, works on it, and hands it in. Whoever hands in the job that is due
//! delivers it, along with any later ones that were waiting. Jobs are then reused.

use crate::context::Context;
use crate::draft::lock;
use crate::failure::Failure;
use crate::page::Page;
use crate::progress;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Condvar, Mutex, PoisonError};

struct Outbox<Job, Deliver, E> {
    deliver: Deliver,
    due: u64,
    waiting: BTreeMap<u64, Job>,
    spare: Vec<Job>,
    result: Result<(), E>,
}

/// Runs until `fill` returns `false` or `deliver` fails. Jobs are delivered in the order filled.
pub fn in_order<Job: Default + Send, E: Send>(
    threads: usize,
    fill: impl FnMut(&mut Job) -> bool + Send,
    work: impl Fn(&mut Job) + Sync,
    deliver: impl FnMut(&mut Job) -> Result<(), E> + Send,
) -> Result<(), E> {
    const WAITING_PER_THREAD: usize = 8;
    let inbox = Mutex::new((fill, 0));
    let outbox = Mutex::new(Outbox {
        deliver,
        due: 0,
        waiting: BTreeMap::new(),
        spare: Vec::new(),
        result: Ok(()),
    });
    let delivered = Condvar::new();

    let take_spare = || {
        let is_crowded = |out: &mut Outbox<_, _, E>| {
            out.result.is_ok() && out.waiting.len() > WAITING_PER_THREAD * threads
        };
        let mut out =
            delivered.wait_while(lock(&outbox), is_crowded).unwrap_or_else(PoisonError::into_inner);
        out.result.is_ok().then(|| out.spare.pop().unwrap_or_default())
    };
    let fill_next = |job: &mut Job| {
        let (fill, filled) = &mut *lock(&inbox);
        fill(job).then(|| std::mem::replace(filled, *filled + 1))
    };
    let hand_in = |turn, job| {
        let out = &mut *lock(&outbox);
        out.waiting.insert(turn, job);
        while out.result.is_ok()
            && let Some(mut job) = out.waiting.remove(&out.due)
        {
            out.result = (out.deliver)(&mut job);
            out.due += 1;
            out.spare.push(job);
        }
        delivered.notify_all();
    };
    let worker = || {
        while let Some(mut job) = take_spare()
            && let Some(turn) = fill_next(&mut job)
        {
            work(&mut job);
            hand_in(turn, job);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // With fewer threads than were asked for, the results are still the same.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    outbox.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

/// Writes a page for each `step` of some numbered `things`, with progress. `edit` sees each in turn.
pub fn pages(
    mut numbers: Range<u64>,
    step: u64,
    things: &'static str,
    context: &mut Context,
    write: impl Fn(Range<u64>, &mut Page) -> Result<(), Failure> + Sync,
    mut edit: impl FnMut(&mut Page) + Send,
) -> Result<(), Failure> {
    progress::start(things, Some(numbers.end - numbers.start));
    in_order(
        context.threads,
        |(share, _): &mut (Range<u64>, Page)| take_share(&mut numbers, step, share),
        |(share, page)| {
            page.done = share.end - share.start;
            let ended = write(share.clone(), page);
            page.failures.extend(ended.err());
        },
        |(_, page)| {
            edit(page);
            page.deliver(context)
        },
    )
}

/// Moves the first `step` numbers into `share`, and says whether there were any.
pub fn take_share(numbers: &mut Range<u64>, step: u64, share: &mut Range<u64>) -> bool {
    *share = numbers.start..numbers.end.min(numbers.start.saturating_add(step));
    numbers.start = share.end;
    !share.is_empty()
}

/// The results of `work` for each item, in order.
pub fn map<T: Send, U: Send>(
    threads: usize,
    items: impl IntoIterator<Item = T, IntoIter: Send>,
    work: impl Fn(T) -> Result<U, Failure> + Sync,
) -> Result<Vec<U>, Failure> {
    let (mut items, mut results) = (items.into_iter(), Vec::new());
    in_order(
        threads,
        |(item, _): &mut (Option<T>, Option<Result<U, Failure>>)| {
            *item = items.next();
            item.is_some()
        },
        |(item, result)| *result = item.take().map(&work),
        |(_, result)| result.take().transpose().map(|result| results.extend(result)),
    )?;
    Ok(results)
}
