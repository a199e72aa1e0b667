//! Turning a user's bytes into text, and saying where that text is wrong.

use std::fmt;
use std::io::{self, Read};
use std::ops::Range;

/// Wraps a stream so that it yields UTF-8: gzip is unpacked, and a byte-order mark is obeyed and
/// removed. Both are recognised by content. Other bytes pass through unchanged.
///
/// # Errors
/// If the first bytes cannot be read, or show a compression other than gzip.
pub fn decode<'a>(mut bytes: impl Read + Send + 'a) -> io::Result<impl Read + Send + 'a> {
    // `niffler` refuses input shorter than the longest signature that it knows.
    const SIGNATURE: usize = 5;
    let mut head = Vec::new();
    bytes.by_ref().take(SIGNATURE as u64).read_to_end(&mut head)?;
    let unpacked = if head.len() < SIGNATURE {
        Box::new(io::Cursor::new(head))
    } else {
        let whole = Box::new(io::Cursor::new(head).chain(bytes));
        let unsupported =
            |_| io::Error::other("it is compressed, and not with gzip: unpack it first");
        niffler::send::get_reader(whole).map_err(unsupported)?.0
    };
    Ok(encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(unpacked))
}

/// The lines of a text, whether they end with a line feed, a carriage return or both.
#[cfg(any(feature = "alphametic", feature = "life", feature = "river"))]
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// The place of some bytes of a text whose lines end with line feeds.
#[cfg(feature = "river")]
pub(crate) fn place_in(text: &str, span: Range<usize>) -> Place {
    let before = text.get(..span.start).unwrap_or(text);
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let line = text[start..].lines().next().unwrap_or("");
    Place::new(
        before.matches('\n').count() + 1,
        line,
        before.len() - start..span.end.saturating_sub(start),
    )
}

/// The position of a name among those known, in any case. The error suggests the nearest.
#[cfg(feature = "river")]
pub(crate) fn look_up<'a>(
    name: &str,
    what: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, ParseError> {
    let wanted = name.to_lowercase();
    known.clone().position(|known| known.to_lowercase() == wanted).ok_or_else(|| {
        let distances = known.clone().map(|known| {
            (strsim::osa_distance(&format!("{wanted:.200}"), &known.to_lowercase()), known)
        });
        let help = match distances.min_by_key(|&(distance, _)| distance) {
            Some((distance, nearest)) if distance <= nearest.len().div_ceil(3) => {
                format!("did you mean `{nearest}`?")
            }
            _ => format!("expected one of `{}`", known.take(20).collect::<Vec<_>>().join("`, `")),
        };
        ParseError::new(format!("unknown {what} `{name:.200}`")).with_help(help)
    })
}

/// The value that is shown as `name`, whatever the case and with any spaces or hyphens.
#[cfg(feature = "sudoku")]
pub(crate) fn named<T: Copy + fmt::Display>(name: &str, values: &[T]) -> Result<T, ParseError> {
    let bare = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    values.iter().copied().find(|value| bare(&value.to_string()) == bare(name)).ok_or_else(|| {
        let names = Vec::from_iter(values.iter().map(T::to_string));
        ParseError::new(format!("expected one of: {}", names.join(", ")))
    })
}

/// A stretch of one line of a user's text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    line: usize,
    text: String,
    span: Range<usize>,
}

impl Place {
    /// `span` is in bytes of `text`, which is line number `line`.
    pub(crate) fn new(line: usize, text: &str, span: Range<usize>) -> Self {
        let boundary = |at: usize| (0..=at).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let end = boundary(span.end.min(text.len()));
        Self { line, text: text.to_owned(), span: boundary(span.start.min(end))..end }
    }

    /// The number of the line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The number of the first character, from 1.
    pub fn column(&self) -> usize {
        self.text[..self.span.start].chars().count() + 1
    }

    /// The whole line.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The stretch, in bytes of [`text`](Self::text).
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// What is wrong with some text, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    place: Option<Place>,
    help: Option<String>,
}

impl ParseError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), place: None, help: None }))
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// What was found, and what was expected.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where, unless the fault lies with the text as a whole.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// What might put it right.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "line {}, column {}: ", place.line(), place.column())?;
        }
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, "; {help}"))
    }
}

impl std::error::Error for ParseError {}
