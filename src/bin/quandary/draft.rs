//! The one way in which a file is replaced: by a draft beside it, and only by results that are whole.
//!
//! Open drafts are listed here, so that the [watchdog](crate::watchdog) can settle them when the
//! thread that was writing them does not stop in time.

use crate::report;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use tempfile::NamedTempFile;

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
pub struct Draft(Arc<Shared>);

/// `None` once it has been settled.
type Shared = Mutex<Option<Open>>;

struct Open {
    file: NamedTempFile,
    target: PathBuf,
    length: u64,
    /// The length up to which it makes sense without what follows.
    sound: u64,
}

static DRAFTS: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The file that writing to a path would make or replace. Links are followed, even to nothing, as
/// they are by the shell's `>`.
pub fn target_of(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(fs::canonicalize(folder)?.join(name)),
        }
    }
    fs::canonicalize(path)
}

impl Draft {
    pub fn beside(path: &Path) -> io::Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let (target, mut drafts) = (target_of(path)?, lock(&DRAFTS));
        let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new().prefix(".quandary-").make_in(folder, create)?;
        match fs::metadata(&target) {
            Ok(existing) => file.as_file().set_permissions(existing.permissions())?,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        let shared = Arc::new(Mutex::new(Some(Open { file, target, length: 0, sound: 0 })));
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

    /// Puts it where it belongs, and gives the file if it was kept.
    pub fn settle(&self, extent: Extent) -> io::Result<Option<File>> {
        let mut open = lock(&self.0);
        open.take().map_or(Ok(None), |open| open.settle(extent))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|open| open.file.as_file_mut().write(bytes).inspect(|&n| open.length += n as u64))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Open {
    fn settle(self, extent: Extent) -> io::Result<Option<File>> {
        let Self { file, target, length, .. } = self;
        if extent == Extent::Whole {
            file.as_file().sync_all()?;
            return Ok(Some(file.persist(target)?));
        }
        let beside =
            |suffix: String| PathBuf::from([target.as_os_str(), suffix.as_ref()].join("".as_ref()));
        let suffixes = ["".into(), ".partial".into()]
            .into_iter()
            .chain((2_u32..).map(|n| format!(".partial-{n}")));
        let free = suffixes.map(beside).find(|path| fs::symlink_metadata(path).is_err());
        let Some(free) = free.filter(|_| length > 0) else { return Ok(None) };
        let kept = file.persist(&free)?;
        if free != target {
            report::later(format!(
                "{} is unchanged; the results are in {}",
                target.display(),
                free.display()
            ));
        }
        Ok(Some(kept))
    }
}

/// Keeps the sound part of every draft, and then calls `end`. No draft can be written meanwhile.
pub fn salvage(end: impl FnOnce()) {
    let listed = lock(&DRAFTS);
    let drafts: Vec<_> = listed.iter().filter_map(Weak::upgrade).collect();
    let mut held: Vec<_> = drafts.iter().map(|draft| lock(draft)).collect();
    for open in held.iter_mut().filter_map(|open| open.take()) {
        // If this fails, the draft is removed and the old file is still there.
        let cut = open.file.as_file().set_len(open.sound);
        let _ = cut.and_then(|()| Open { length: open.sound, ..open }.settle(Extent::Part));
    }
    end();
}
