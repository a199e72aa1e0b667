//! What one job has to say, held until its turn comes.

use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::{progress, report};
use quandary::parallel;
use std::io::Write;
use std::ops::Range;

#[derive(Default)]
pub struct Page {
    pub text: Vec<u8>,
    /// For standard error.
    pub aside: String,
    pub status: Status,
    /// Each is reported, and a stop or a giving up ends the command.
    pub failures: Vec<Failure>,
    /// How far the job takes the progress.
    pub done: u64,
}

impl Page {
    pub fn line(&mut self, line: impl std::fmt::Display) {
        self.text.extend_from_slice(format!("{line}\n").as_bytes());
    }

    /// Says it all, and leaves the page blank. If the command must end, the other jobs are told.
    pub fn deliver(&mut self, context: &mut Context) -> Result<(), Failure> {
        self.say(context).inspect_err(|_| context.cancel())
    }

    fn say(&mut self, context: &mut Context) -> Result<(), Failure> {
        context.out.write_all(&self.text)?;
        context.out.flush()?;
        self.text.clear();
        if !self.aside.is_empty() {
            report::plain(&std::mem::take(&mut self.aside));
        }
        context.raise(self.status);
        progress::advance(self.done);
        for failure in self.failures.drain(..) {
            match failure {
                Failure::Stopped(_) | Failure::GaveUp(_) => return Err(failure),
                _ => context.complain(&failure),
            }
        }
        Ok(())
    }
}

/// Writes a page for each `step` of some numbered `things`, with progress. `edit` sees each in turn.
pub fn write_all(
    mut numbers: Range<u64>,
    step: u64,
    things: &'static str,
    context: &mut Context,
    write: impl Fn(Range<u64>, &mut Page) -> Result<(), Failure> + Sync,
    mut edit: impl FnMut(&mut Page) + Send,
) -> Result<(), Failure> {
    progress::start(things, Some(numbers.end - numbers.start));
    parallel::in_order(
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
fn take_share(numbers: &mut Range<u64>, step: u64, share: &mut Range<u64>) -> bool {
    *share = numbers.start..numbers.end.min(numbers.start.saturating_add(step));
    numbers.start = share.end;
    !share.is_empty()
}
