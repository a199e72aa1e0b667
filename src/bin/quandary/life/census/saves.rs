//! Saving a census while it runs, so that even `kill -9` loses only a second or so.

use crate::context::Context;
use crate::failure::Failure;
use crate::output::{is_gzip, is_stream};
use crate::report;
use flate2::write::GzEncoder;
use quandary::Draft;
use quandary::life::CensusFile;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

pub struct Saves {
    /// Where the census is to be when it is whole.
    target: PathBuf,
    /// Where it is meanwhile. That is beside the target if the target holds something else.
    kept_at: Option<PathBuf>,
    not_before: Instant,
    has_failed: bool,
}

impl Saves {
    /// To the file of `-o`, or else to the one that was resumed. A device or a pipe gets no saves.
    pub fn new(context: &Context, resumed: Option<&Path>) -> Option<Self> {
        let target = context.output_path.as_deref().or(resumed)?;
        let real = |path| Draft::target_of(path).ok();
        let kept_at = resumed.filter(|&path| real(path) == real(target)).map(Path::to_owned);
        let target = target.to_owned();
        (!is_stream(&target)).then(|| Self {
            target,
            kept_at,
            not_before: Instant::now(),
            has_failed: false,
        })
    }

    /// Saves, unless that would take more than a hundredth of the time. A failure does not end the run.
    pub fn now_and_then(&mut self, file: impl FnOnce() -> CensusFile) {
        let began = Instant::now();
        if began < self.not_before {
            return;
        }
        let saved = self.save(&file());
        if let Err(error) = &saved
            && !self.has_failed
        {
            report::note(&format!("{error}; the census goes on, and will try again"));
        }
        (self.has_failed, self.not_before) = (saved.is_err(), began + 100 * began.elapsed());
    }

    /// The last save, which replaces the target if the census is whole.
    pub fn finish(mut self, file: &CensusFile) -> Result<(), Failure> {
        let beside =
            file.is_complete().then(|| self.kept_at.replace(self.target.clone())).flatten();
        self.save(file)?;
        if let Some(beside) = beside
            .filter(|beside| Draft::target_of(beside).ok() != Draft::target_of(&self.target).ok())
        {
            std::fs::remove_file(beside)?;
        } else if let Some(path) = self.kept_at.filter(|_| !file.is_complete()) {
            report::later(format!(
                "the census so far is saved; `--resume {}` goes on with it",
                path.display()
            ));
        }
        Ok(())
    }

    fn save(&mut self, file: &CensusFile) -> io::Result<()> {
        let mut bytes = format!("{file}\n").into_bytes();
        if is_gzip(&self.target) {
            let mut gzip = GzEncoder::new(Vec::new(), flate2::Compression::default());
            bytes = gzip.write_all(&bytes).and_then(|()| gzip.finish())?;
        }
        let path = self.kept_at.as_ref().unwrap_or(&self.target).clone();
        let saved = Draft::beside(&path).and_then(|mut draft| {
            draft.write_all(&bytes)?;
            match self.kept_at {
                Some(_) => _ = draft.commit()?,
                None => self.kept_at = Some(draft.keep_partial(bytes.len() as u64)?),
            }
            Ok(())
        });
        saved.map_err(|error| {
            io::Error::new(error.kind(), format!("cannot write to {}: {error}", path.display()))
        })
    }
}
