//! Where input comes from: a file, standard input, or the command line itself.

use crate::claims;
use crate::failure::Failure;
use quandary::Budget;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::string::FromUtf8Error;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// A stream of UTF-8, and its name for messages.
pub struct Input {
    pub name: String,
    pub text: Box<dyn Read + Send>,
}

impl Input {
    /// `-` is standard input. Reading gives up when the budget ends, even while it waits.
    pub fn open(path: &Path, budget: &Budget) -> Result<Self, Failure> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.display().to_string() };
        claims::read(if is_stdin { Path::new("/dev/stdin") } else { path }, claims::RESULTS)?;
        let open = || -> io::Result<Box<dyn Read + Send>> {
            let bytes: Box<dyn Read + Send> = if is_stdin {
                Box::new(BackgroundReader::new(|| Ok(io::stdin()), budget))
            } else if path.is_file() {
                Box::new(File::open(path)?)
            } else {
                let path = path.to_owned();
                Box::new(BackgroundReader::new(|| File::open(path), budget))
            };
            Ok(Box::new(Budgeted(quandary::decode(bytes)?, budget.clone())))
        };
        let text = open().map_err(|error| Failure::reading(&name, error))?;
        Ok(Self { name, text })
    }

    /// The name and the whole text, for an input that is read all at once. Bytes that are not UTF-8
    /// become U+FFFD, which each reader reports wherever it matters.
    pub fn into_text(self) -> Result<(String, String), Failure> {
        const LIMIT: u64 = 64 << 20;
        let mut bytes = Vec::new();
        match self.text.take(LIMIT + 1).read_to_end(&mut bytes) {
            Ok(length) if length as u64 <= LIMIT => {
                let marked =
                    |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into();
                Ok((self.name, String::from_utf8(bytes).unwrap_or_else(marked)))
            }
            Ok(_) => Err(Failure::Read(
                self.name,
                io::Error::other("it is longer than the limit of 64 MiB"),
            )),
            Err(error) => Err(Failure::reading(&self.name, error)),
        }
    }

    pub fn typed(text: &str) -> Self {
        Self { name: "the command line".into(), text: Box::new(Cursor::new(text.to_owned())) }
    }
}

/// The whole of a file that is not text.
pub fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    const LIMIT: u64 = 1 << 30;
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        if file.metadata()?.len() > LIMIT
            || file.take(LIMIT + 1).read_to_end(&mut bytes)? as u64 > LIMIT
        {
            return Err(io::Error::other("it is longer than the limit of 1 GiB"));
        }
        Ok(bytes)
    };
    read().map_err(|error| Failure::reading(&path.display().to_string(), error))
}

/// The argument, if it is no file and looks like the name of something built in.
pub fn bare_name(path: &Path) -> Option<&str> {
    path.to_str().filter(|&name| name != "-" && !name.contains(['.', '/', '\\']) && !path.exists())
}

/// The built-in item with this name, or else the only one whose name has it as its first word.
/// `lister` is the command that lists them all, for the error message.
pub fn built_in<T>(
    name: &str,
    known: impl Iterator<Item = (&'static str, T)>,
    lister: &str,
) -> Result<T, Failure> {
    let wanted = name.to_lowercase().replace(['_', ' '], "-");
    let mut known: Vec<_> = known.collect();
    let distance = |name: &str| strsim::osa_distance(name, &format!("{wanted:.100}"));
    known.sort_by_key(|(known, _)| known.split('-').chain([*known]).map(distance).min());
    let mut partial = (0..known.len()).filter(|&at| known[at].0.split('-').next() == Some(&wanted));
    let found =
        known.iter().position(|known| known.0 == wanted).or(partial.next().xor(partial.next()));
    let nearest = known[0].0;
    found.map(|at| known.swap_remove(at).1).ok_or_else(|| {
        Failure::Usage(format!(
            "`{name}` is neither a file nor built in; did you mean `{nearest}`? \
             `{lister}` shows them all"
        ))
    })
}

/// Checks the budget on every read, so that even endless blank lines or comments stop on time.
struct Budgeted<R>(R, Budget);

impl<R: Read> Read for Budgeted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.read(buffer)
    }
}

/// Reads a pipe or a terminal on a thread of its own, because a blocked read cannot be cancelled.
struct BackgroundReader {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    budget: Budget,
}

impl BackgroundReader {
    const CHUNK: usize = 1 << 16;
    const POLL_INTERVAL: Duration = Duration::from_millis(50);

    fn new<R: Read>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        budget: &Budget,
    ) -> Self {
        let (sender, chunks) = sync_channel(4);
        std::thread::spawn(move || {
            let pump = || {
                let (mut source, mut buffer) = (open()?, vec![0; Self::CHUNK]);
                loop {
                    let length = source.read(&mut buffer)?;
                    if length == 0 || sender.send(Ok(buffer[..length].to_vec())).is_err() {
                        return Ok(());
                    }
                }
            };
            pump().or_else(|error| sender.send(Err(error))).ok();
        });
        Self { chunks, chunk: Cursor::default(), budget: budget.clone() }
    }
}

impl Read for BackgroundReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(Self::POLL_INTERVAL) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => self.budget.check().map_err(io::Error::other)?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
