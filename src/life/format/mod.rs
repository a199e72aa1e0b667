//! Pattern files: recognised by content when read, and chosen by name when written.

mod coordinates;
mod draft;
mod line;
mod macrocell;
mod mcell;
mod plaintext;
mod recognise;
mod rle;

use super::rect::FAR;
use super::{Pattern, Rect, World};
use crate::ParseError;
use draft::Draft;
use line::{Line, Lines};
use recognise::recognise;
use std::fmt;
use std::io::{self, Read, Write};
use std::str::FromStr;

/// A format that patterns are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's `#CXRLE` line. It keeps everything.
    Rle,
    /// Golly's quadtree. It keeps everything, and holds a pattern of any size.
    Macrocell,
    /// Rows of `.` and `O`. It keeps only the shape and the comments.
    Plaintext,
    /// A list of coordinates. It keeps only the cells and their position.
    Life106,
}

impl Format {
    /// The format that an extension stands for: `rle`, `mc`, `cells`, `txt`, `lif` or `life`.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "mc" => Some(Self::Macrocell),
            "cells" | "txt" => Some(Self::Plaintext),
            "lif" | "life" => Some(Self::Life106),
            _ => None,
        }
    }
}

impl Pattern {
    /// Writes the pattern. `out` should be buffered.
    ///
    /// ```
    /// use quandary::life::{Format, Pattern};
    ///
    /// let (glider, mut file): (Pattern, _) = ("bo$2bo$3o!".parse()?, Vec::new());
    /// glider.write(Format::of_extension("lif").unwrap(), &mut file)?;
    /// assert!(file.starts_with(b"#Life 1.06\n1 0\n2 1\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `out` fails; or, before anything is written, with [`io::ErrorKind::FileTooLarge`] if the
    /// pattern is too large for the format.
    pub fn write(&self, format: Format, out: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Rle => rle::write(self, out),
            Format::Macrocell => macrocell::write(self, out),
            Format::Plaintext => plaintext::write(self, out),
            Format::Life106 => coordinates::write(self, out),
        }
    }
}

/// RLE or, if the pattern is too large for that, macrocell; with no line end after the last line.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // RLE can be written to the very edge of the coordinates, but not always read back from there.
        const NEAR: Rect = Rect { left: -FAR / 4, top: -FAR / 4, right: FAR / 4, bottom: FAR / 4 };
        let (is_near, mut text) = (self.cells.rect().is_none_or(|it| NEAR.covers(it)), Vec::new());
        if !is_near || rle::write(self, &mut text).is_err() {
            macrocell::write(self, &mut text).map_err(|_| fmt::Error)?;
        }
        f.write_str(String::from_utf8_lossy(&text).trim_end_matches('\n'))
    }
}

fn too_large(reason: impl fmt::Display) -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("{reason}; a macrocell file (.mc) can hold it"),
    )
}

/// Why a [`Reader`] has no pattern to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is not a pattern that can be used.
    #[error(transparent)]
    Refused(#[from] ParseError),
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads RLE, macrocell, plaintext, dblife, Life 1.05 and 1.06, Xlife, MCell and an apgcode. For gzip
/// and UTF-16, wrap the stream in [`decode`](crate::decode).
///
/// On a bounded grid, a pattern that does not give its position is centred, as Golly centres it.
///
/// ```
/// use quandary::life::Reader;
///
/// let mut reader = Reader::new().world("HighLife".parse()?);
/// let glider = reader.read("!Name: Glider\n.O.\n..O\nOOO\n".as_bytes())?;
/// assert_eq!(glider.world().to_string(), "B36/S23");
/// assert!(glider.population() == 5 && reader.warnings().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    world: Option<World>,
    warnings: Vec<ParseError>,
}

impl Reader {
    const LONGEST: u64 = 1 << 30;

    /// A reader that takes each file's own rule and grid.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts patterns in this world instead of their own, which then need not be one that can be run.
    pub fn world(self, world: World) -> Self {
        Self { world: Some(world), ..self }
    }

    /// What was suspect about the last pattern read, such as signs that its file was cut short.
    pub fn warnings(&self) -> &[ParseError] {
        &self.warnings
    }

    /// Reads a pattern from up to 1 GiB of text.
    ///
    /// # Errors
    /// If the input fails, or is not a pattern in a supported rule, or the pattern does not fit its grid.
    pub fn read(&mut self, input: impl Read) -> Result<Pattern, ReadError> {
        let mut bytes = Vec::new();
        if input.take(Self::LONGEST + 1).read_to_end(&mut bytes)? as u64 > Self::LONGEST {
            return Err(ParseError::new("a pattern's file may be at most 1 GiB long").into());
        }
        Ok(self.parse(&bytes)?)
    }

    fn parse(&mut self, bytes: &[u8]) -> Result<Pattern, ParseError> {
        // The strict check is several times quicker.
        let text =
            str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
        let mut draft = Draft::new(self.world);
        let cells =
            recognise(line::split(&text, bytes))?(&mut line::split(&text, bytes), &mut draft)?;
        let world = draft.world();
        let mut pattern = Pattern {
            cells,
            world: World::default(),
            generation: draft.generation,
            comments: draft.comments,
        };
        self.warnings = draft.warnings;
        pattern.set_world(world).map_err(|_| {
            let [x, y, width, height] =
                pattern.bounds().map(|bounds| bounds.to_decimal()).unwrap_or_default();
            ParseError::new(format!(
                "the pattern, {width}×{height} at ({x}, {y}), does not fit on the grid {}",
                world.topology
            ))
        })?;
        Ok(pattern)
    }
}

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new().parse(text.as_bytes())
    }
}
