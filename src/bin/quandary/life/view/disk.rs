//! Opening and saving files from the viewer.

use super::app::App;
use crate::drafts::Extent;
use crate::life::files;
use crate::output::{Output, is_gzip};
use quandary::life::Reader;
use std::fs::File;
use std::path::Path;

impl App {
    /// Replaces the pattern with a file's. That is an edit, so it can be undone.
    pub fn open(&mut self, name: &str) {
        let mut reader = Reader::new();
        let mut read = || -> Result<_, Box<dyn std::error::Error>> {
            // A pipe or a device could keep the keys waiting for ever.
            std::fs::metadata(name)?.is_file().then_some(()).ok_or("it is not a file")?;
            Ok(reader.read(quandary::decode(File::open(name)?)?)?)
        };
        match read() {
            Ok(opened) => {
                let had_edits = self.has_edits;
                self.edit(|pattern| {
                    *pattern = opened;
                    Ok(())
                });
                (self.has_edits, self.is_playing) = (had_edits, false);
                self.fit();
                self.message = match reader.warnings().first() {
                    Some(warning) => format!("Opened, but {}", warning.message()),
                    None => format!("Opened {name}; u goes back"),
                };
            }
            Err(error) => self.message = format!("Not opened: {error}"),
        }
    }

    pub fn save(&mut self, name: &str) {
        let path = Path::new(name);
        let saved = files::format_of(path).and_then(|format| {
            let mut file = Output::open(path, is_gzip(path))?;
            files::encode(&self.pattern, format, &mut file)?;
            Ok(file.close(Extent::Whole)?)
        });
        self.has_edits &= saved.is_err();
        self.message = match saved {
            Ok(()) => format!("Saved {name}"),
            Err(crate::failure::Failure::Write(error)) => format!("Not saved: {error}"),
            Err(_) => "Not saved: the name must end with .rle, .mc, .cells or .lif".into(),
        };
    }
}
