//! The [`Draft`]s that the command has open.
//!
//! They are listed here so that the [watchdog](crate::watchdog) can save what they hold when the
//! thread that was writing them does not stop in time.

use crate::report;
use quandary::Draft;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// How much of what was asked for is in a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Whole,
    /// It is worth keeping, but never at the price of an existing file.
    Part,
}

impl Extent {
    pub fn of<T, E>(ended: &Result<T, E>) -> Self {
        if ended.is_ok() { Self::Whole } else { Self::Part }
    }
}

/// A file that is removed if it is dropped before it is settled.
pub struct SharedDraft(Arc<Shared>);

/// `None` once it has been settled.
type Shared = Mutex<Option<Open>>;

struct Open {
    draft: Draft,
    length: u64,
    /// The length up to which it makes sense without what follows.
    sound: u64,
}

static DRAFTS: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl SharedDraft {
    pub fn beside(path: &Path) -> io::Result<Self> {
        let mut drafts = lock(&DRAFTS);
        let draft = Draft::beside(path)?;
        let shared = Arc::new(Mutex::new(Some(Open { draft, length: 0, sound: 0 })));
        drafts.retain(|draft| draft.strong_count() > 0);
        drafts.push(Arc::downgrade(&shared));
        Ok(Self(shared))
    }

    fn with<T>(&self, act: impl FnOnce(&mut Open) -> io::Result<T>) -> io::Result<T> {
        lock(&self.0).as_mut().map_or(Err(io::Error::other("it has been closed")), act)
    }

    /// Says that what has been written so far makes sense as it stands.
    pub fn mark(&self) -> io::Result<()> {
        self.with(|open| {
            open.sound = open.length;
            Ok(())
        })
    }

    /// Puts it where it belongs, and gives the file if it is whole and may be added to.
    pub fn settle(&self, extent: Extent) -> io::Result<Option<File>> {
        let mut open = lock(&self.0);
        open.take().map_or(Ok(None), |open| open.settle(extent))
    }
}

impl Write for SharedDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|open| open.draft.write(bytes).inspect(|&n| open.length += n as u64))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Open {
    fn settle(self, extent: Extent) -> io::Result<Option<File>> {
        match extent {
            Extent::Whole => return self.draft.commit().map(Some),
            Extent::Part if self.length == 0 => return Ok(None),
            Extent::Part => {}
        }
        let target = self.draft.target().to_owned();
        let kept = self.draft.keep_partial(self.length)?;
        if kept != target {
            let (target, kept) = (target.display(), kept.display());
            report::later(format!("{target} is unchanged; the results are in {kept}"));
        }
        Ok(None)
    }
}

/// Keeps the sound part of every draft, and then calls `end`. No draft can be written meanwhile.
pub fn salvage(end: impl FnOnce()) {
    let listed = lock(&DRAFTS);
    let drafts: Vec<_> = listed.iter().filter_map(Weak::upgrade).collect();
    let mut held: Vec<_> = drafts.iter().map(|draft| lock(draft)).collect();
    for open in held.iter_mut().filter_map(|open| open.take()) {
        // If this fails, the draft is removed and the old file is still there.
        let _ = Open { length: open.sound, ..open }.settle(Extent::Part);
    }
    end();
}
