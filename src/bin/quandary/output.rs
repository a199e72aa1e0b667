//! Where results go: standard output, a device, or a file that is replaced in one step.

use crate::{progress, report};
use anstyle::Style;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub struct Output {
    sink: BufWriter<Sink>,
    /// `None` for standard output.
    path: Option<PathBuf>,
    paint: Paint,
}

enum Sink {
    Terminal,
    Stdout,
    Device(File),
    /// A file beside the target, which is removed if it is dropped.
    Draft {
        file: NamedTempFile,
        target: PathBuf,
    },
}

/// Styles text if the output shows colour.
#[derive(Clone, Copy)]
pub struct Paint(bool);

impl Paint {
    pub fn is_on(self) -> bool {
        self.0
    }

    pub fn on(self, style: Style, text: impl std::fmt::Display) -> String {
        if self.0 { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

impl Output {
    pub fn open(path: Option<&Path>) -> io::Result<Self> {
        let path = path.filter(|&path| path != Path::new("-"));
        let sink = match path {
            Some(path) => Sink::at(path).map_err(|error| explain(Some(path), error))?,
            None if io::stdout().is_terminal() => Sink::Terminal,
            None => Sink::Stdout,
        };
        let colour = matches!(sink, Sink::Terminal)
            && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Ok(Self {
            sink: BufWriter::new(sink),
            path: path.map(Path::to_owned),
            paint: Paint(colour),
        })
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self.sink.get_ref(), Sink::Terminal)
    }

    pub fn paint(&self) -> Paint {
        self.paint
    }

    /// Puts the whole results in place.
    pub fn commit(self) -> io::Result<()> {
        self.close(|_, target| Ok(Some(target)))
    }

    /// Keeps results that are not whole, but never at the price of an existing file.
    pub fn keep_partial(self) -> io::Result<()> {
        self.close(|draft, target| {
            if draft.metadata()?.len() == 0 {
                return Ok(None);
            } else if !target.exists() {
                return Ok(Some(target));
            }
            let numbered =
                |n: u32| if n == 1 { ".partial".into() } else { format!(".partial-{n}") };
            let beside = |suffix: String| {
                PathBuf::from([target.as_os_str(), suffix.as_ref()].join("".as_ref()))
            };
            let free = (1..).map(numbered).map(beside).find(|path| !path.exists());
            Ok(free.inspect(|free| {
                report::note(&format!(
                    "{} is unchanged; the results are in {}",
                    target.display(),
                    free.display()
                ));
            }))
        })
    }

    /// `place` says where a draft goes, if anywhere.
    fn close(
        mut self,
        place: impl FnOnce(&File, PathBuf) -> io::Result<Option<PathBuf>>,
    ) -> io::Result<()> {
        self.flush()?;
        let Sink::Draft { file, target } = self.sink.into_parts().0 else { return Ok(()) };
        let persist = || match place(file.as_file(), target)? {
            Some(path) => {
                file.as_file().sync_all().and_then(|()| Ok(file.persist(path).map(drop)?))
            }
            None => Ok(()),
        };
        persist().map_err(|error| explain(self.path.as_deref(), error))
    }
}

fn explain(path: Option<&Path>, error: io::Error) -> io::Error {
    let name = path.map_or("standard output".into(), Path::to_string_lossy);
    io::Error::new(error.kind(), format!("cannot write to {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| explain(self.path.as_deref(), error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| explain(self.path.as_deref(), error))
    }
}

impl Sink {
    fn at(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let is_descriptor =
            ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name));
        if let Some(existing) = &existing {
            // Opening it also refuses a folder, and a file that may not be written.
            let file = File::options().append(true).open(path)?;
            if is_descriptor || !existing.is_file() {
                return Ok(Self::Device(file));
            }
        }
        // A link keeps pointing at the file that it names.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let create = |draft: &Path| File::options().write(true).create_new(true).open(draft);
        let file = tempfile::Builder::new().prefix(".quandary-").make_in(folder, create)?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Draft { file, target })
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Terminal => {
                progress::above(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
            }
            Self::Stdout => io::stdout().write(bytes),
            Self::Device(file) => file.write(bytes),
            Self::Draft { file, .. } => file.as_file_mut().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
