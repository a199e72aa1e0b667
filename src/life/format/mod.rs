//! Pattern files: recognised by content when read, and chosen by name when written.

mod coordinates;
mod macrocell;
mod plaintext;
mod rle;

use super::canvas::{Canvas, TooLarge};
use super::cells::Cells;
use super::{Pattern, PatternError, Rect, World};
use crate::{Natural, ParseError, Place};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::str::FromStr;

/// A format that patterns are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

fn too_large(reason: impl std::fmt::Display) -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("{reason}; a macrocell file (.mc) can hold it"),
    )
}

/// Writes comments as RLE and macrocell files have them.
fn write_comments(pattern: &Pattern, out: &mut impl Write) -> io::Result<()> {
    pattern.comments.iter().try_for_each(|comment| match comment.get(..3) {
        Some("#N " | "#O ") => writeln!(out, "{comment}"),
        _ => writeln!(out, "{}", format!("#C {comment}").trim_end()),
    })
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

/// Reads RLE, macrocell, plaintext, Life 1.05, Life 1.06 and an apgcode. For gzip and UTF-16, wrap
/// the stream in [`decode`](crate::decode).
///
/// On a bounded grid, a pattern that does not give its position is centred, as Golly centres it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    world: Option<World>,
    warnings: Vec<ParseError>,
}

/// What a format's reader finds.
#[derive(Default)]
struct Draft {
    /// The caller's choice, which overrules the file's.
    forced: Option<World>,
    stated: World,
    generation: Natural,
    comments: Vec<String>,
    warnings: Vec<ParseError>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

type Lines<'a> = &'a mut dyn Iterator<Item = Line<'a>>;

impl Line<'_> {
    fn error(self, message: impl Into<String>, span: Range<usize>) -> ParseError {
        ParseError::new(message).at(Place::new(self.number, self.text, span))
    }

    /// The place of a slice of this line.
    fn place_of(self, part: &str) -> Place {
        let start = (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize);
        Place::new(self.number, self.text, start..start + part.len())
    }

    fn expected(self, what: &str, part: &str) -> ParseError {
        let found = if part.is_empty() { "nothing".into() } else { format!("`{part:.40}`") };
        ParseError::new(format!("expected {what}, found {found}")).at(self.place_of(part))
    }

    /// The character at a byte of the line is wrong.
    fn unexpected(self, what: &str, at: usize) -> ParseError {
        let rest = self.text.get(at..).unwrap_or("");
        self.expected(what, &rest[..rest.chars().next().map_or(0, char::len_utf8)])
    }

    fn too_large(self, _: TooLarge) -> ParseError {
        self.error(PatternError::TooLarge.to_string(), 0..usize::MAX)
    }

    fn coordinate(self, part: &str) -> Result<i128, ParseError> {
        let number = part
            .trim()
            .parse()
            .ok()
            .filter(|&number| Rect::EVERYWHERE.grown(-1).contains(number, 0));
        number.ok_or_else(|| self.expected("a whole number within 2^124 of 0", part))
    }
}

impl Draft {
    fn world(&self) -> World {
        self.forced.unwrap_or(self.stated)
    }

    fn read_world(&mut self, line: Line, text: &str) -> Result<(), ParseError> {
        self.stated =
            text.parse().map_err(|error: ParseError| error.at(line.place_of(text.trim())))?;
        Ok(())
    }

    fn read_generation(&mut self, line: Line, text: &str) -> Result<(), ParseError> {
        self.generation = text.parse().map_err(|_| line.expected("a generation", text))?;
        Ok(())
    }

    /// Keeps a line that starts with `#` or `!`, without its mark unless that means something.
    fn comment(&mut self, text: &str) {
        let text = text.trim();
        let named =
            |label: &str, mark: &str| Some(format!("{mark} {}", text.strip_prefix(label)?.trim()));
        let bare = ["#C ", "#c ", "#D ", "#C", "#D", "# ", "#", "! ", "!"]
            .into_iter()
            .find_map(|mark| text.strip_prefix(mark));
        let kept = named("#N ", "#N")
            .or(named("!Name:", "#N"))
            .or(named("#O ", "#O"))
            .or(named("!Author:", "#O"));
        self.comments.push(kept.unwrap_or_else(|| bare.unwrap_or(text).to_owned()));
    }

    /// Where the top left cell goes if a pattern of this size does not say.
    fn corner(&self, size: [i128; 2]) -> [i128; 2] {
        let topology = self.world().topology;
        let (grid, is_bounded) = (topology.extent(), topology.is_bounded() != [false; 2]);
        let start = |size: i128, first: i128, length: i128| match size {
            _ if !is_bounded => 0,
            0 if first == Rect::EVERYWHERE.left => 0,
            _ if (1..=length).contains(&size) => -(size / 2),
            _ => first,
        };
        [start(size[0], grid.left, grid.width()), start(size[1], grid.top, grid.height())]
    }

    /// Moves cells that were drawn from (0, 0), before their size was known, to their corner.
    fn place(&self, cells: Cells) -> Result<Cells, TooLarge> {
        let size = cells.rect().map(|rect| [rect.right, rect.bottom]);
        let Some([left, top]) = size.map(|size| self.corner(size)).filter(|&at| at != [0; 2])
        else {
            return Ok(cells);
        };
        let (mut canvas, mut drawn) = (Canvas::default(), Ok(()));
        cells.each_leaf(Rect::EVERYWHERE, |block, leaf| {
            let (x, y) = super::cells::corner(block);
            let draw = |row| canvas.add_bits(left + x, top + y + row as i128, leaf.row(row).into());
            if drawn.is_ok() {
                drawn = (0..16).try_for_each(draw);
            }
        });
        drawn.map(|()| canvas.finish())
    }
}

impl Reader {
    const LONGEST: u64 = 1 << 30;

    /// A reader that takes each file's own rule and grid.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts patterns in this world instead of their own.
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
        Ok(self.parse(
            &String::from_utf8(bytes)
                .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()),
        )?)
    }

    fn parse(&mut self, text: &str) -> Result<Pattern, ParseError> {
        let lines = || {
            crate::text::lines(text.trim_start_matches('\u{feff}'))
                .zip(1..)
                .map(|(text, number)| Line { number, text })
        };
        let mut draft = Draft { forced: self.world, ..Draft::default() };
        let cells = recognise(lines())?(&mut lines(), &mut draft)?;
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

type FormatReader = for<'a> fn(Lines<'a>, &mut Draft) -> Result<Cells, ParseError>;

fn recognise<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<FormatReader, ParseError> {
    let mut lines = lines.filter(|line| !line.text.trim().is_empty()).take(100_000);
    let reader = by_first_lines(&mut lines)?;
    // A comment or a title, such as `#O` or `#Lifeline`, can look like the start of another format.
    Ok(reader.filter(|_| !lines.any(|line| rle::is_header(line.text.trim()))).unwrap_or(rle::read))
}

/// `None` is for RLE.
fn by_first_lines<'a>(
    lines: impl Iterator<Item = Line<'a>>,
) -> Result<Option<FormatReader>, ParseError> {
    let mut words = None;
    let mut has_comment = false;
    for line in lines {
        let text = line.text.trim();
        let starts = |start: &str| {
            text.get(..start.len()).is_some_and(|first| first.eq_ignore_ascii_case(start))
        };
        if starts("[M2]") {
            return Ok(Some(macrocell::read));
        } else if super::study::decode(text).is_some() {
            return Ok(Some(read_apgcode));
        } else if starts("#Life 1.06") {
            return Ok(Some(coordinates::read));
        } else if starts("#Life") || words.is_none() && plaintext::is_row(text) {
            return Ok(Some(plaintext::read));
        } else if rle::is_header(text) || words.is_none() && rle::is_bare(text) && text != "!" {
            return Ok(None);
        } else if text.starts_with(['#', '!']) {
            has_comment |= text.starts_with('!');
        } else if words.is_some() && plaintext::is_row(text) && text.contains('.') {
            return Ok(Some(plaintext::read));
        } else {
            words.get_or_insert(line);
        }
    }
    let what = "a pattern in RLE, macrocell, plaintext or Life 1.05 or 1.06";
    match words {
        Some(line) => Err(line.expected(what, line.text.trim())),
        None if has_comment => Ok(Some(plaintext::read)),
        None => Err(ParseError::new(format!("expected {what}, found nothing"))),
    }
}

fn read_apgcode(lines: Lines, draft: &mut Draft) -> Result<Cells, ParseError> {
    let mut codes = lines.filter_map(|line| Some((line, super::study::decode(line.text.trim())?)));
    let Some((line, cells)) = codes.next() else { return Ok(Cells::new()) };
    if let Some((second, _)) = codes.next() {
        return Err(second.expected("only one apgcode", second.text.trim()));
    }
    let mut canvas = Canvas::default();
    let drawn = cells.into_iter().try_for_each(|(x, y)| canvas.add_bits(x, y, 1));
    drawn.and_then(|()| draft.place(canvas.finish())).map_err(|error| line.too_large(error))
}

/// Adds a run of cells, if they can be named.
#[inline]
fn add_run(canvas: &mut Canvas, x: i128, y: i128, length: i128) -> Result<(), TooLarge> {
    if Rect::EVERYWHERE.covers(Rect::new(x, y, length, 1)) {
        canvas.add_run(x, y, length)
    } else {
        Err(TooLarge)
    }
}

impl FromStr for Pattern {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Reader::new().parse(text)
    }
}
