//! The one way in which a file is replaced.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// The new contents of a file, written beside it and then put in its place in one step. A draft that
/// is dropped is removed, so a failure or a crash never damages the old file.
///
/// Links are followed, as they are by the shell's `>`, and a file that is replaced keeps its
/// permissions.
///
/// ```
/// use std::io::Write;
///
/// let path = std::env::temp_dir().join(format!("answer-{}.txt", std::process::id()));
/// let mut draft = quandary::Draft::beside(&path)?;
/// writeln!(draft, "42")?;
/// assert!(!path.exists());
/// draft.commit()?;
/// assert_eq!(std::fs::read_to_string(&path)?, "42\n");
/// # std::fs::remove_file(path)?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

/// Each function gives the file system's error if it fails.
impl Draft {
    /// Starts an empty draft of the file at `path`, which need not exist.
    pub fn beside(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let target = Self::target_of(path)?;
        let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new().prefix(".quandary-").make_in(folder, create)?;
        match fs::metadata(&target) {
            Ok(existing) => file.as_file().set_permissions(existing.permissions())?,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        Ok(Self { file, target })
    }

    /// The file that a draft of `path` would make or replace, with every link followed.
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

    /// The file that it will make or replace.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Puts it in its target's place, and returns the file, which is still open for writing.
    pub fn commit(self) -> io::Result<File> {
        self.file.as_file().sync_all()?;
        Ok(self.file.persist(self.target)?)
    }

    /// Keeps its first `length` bytes without replacing anything, and says where they went: to the
    /// first free name of `TARGET`, `TARGET.partial`, `TARGET.partial-2` and so on.
    pub fn keep_partial(self, length: u64) -> io::Result<PathBuf> {
        self.file.as_file().set_len(length)?;
        let with_suffix = |suffix: String| {
            PathBuf::from([self.target.as_os_str(), suffix.as_ref()].join("".as_ref()))
        };
        let numbered = (2..=u32::MAX).map(|number| format!(".partial-{number}"));
        let mut names = ["".into(), ".partial".into()].into_iter().chain(numbered).map(with_suffix);
        let free = names.find(|path| fs::symlink_metadata(path).is_err());
        let free = free.ok_or(io::ErrorKind::AlreadyExists)?;
        self.file.persist(&free)?;
        Ok(free)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
