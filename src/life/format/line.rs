//! A file's lines, and errors that point into them.

use crate::life::canvas::TooLarge;
use crate::life::{PatternError, Rect};
use crate::{ParseError, Place};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: usize,
    pub(super) text: &'a str,
    /// What the text was decoded from.
    pub(super) bytes: &'a [u8],
}

pub(super) type Lines<'a, 'b> = &'b mut dyn Iterator<Item = Line<'a>>;

/// The lines of a text that was decoded from some bytes. They come without what is wrapped round a
/// pattern: a byte-order mark, a forum's tags for code, and the mark that ends a DOS file.
pub(super) fn split<'a>(text: &'a str, bytes: &'a [u8]) -> impl Iterator<Item = Line<'a>> {
    let is_same = std::ptr::eq(text.as_bytes(), bytes);
    let mut undecoded = bytes
        .split(|&byte| byte == b'\n')
        .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
    crate::text::lines(text).zip(1..).map(move |(text, number)| {
        let bytes = if is_same { text.as_bytes() } else { undecoded.next().unwrap_or_default() };
        Line { number, text, bytes }.unwrapped()
    })
}

impl<'a> Line<'a> {
    #[inline]
    fn unwrapped(self) -> Self {
        let mut text = self.text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        if !text.starts_with(['#', '!'])
            && (text.starts_with(['[', '`']) || text.ends_with([']', '`']))
        {
            let without =
                |text: &'a str, tag: &str| text.strip_prefix(tag).or(text.strip_suffix(tag));
            for tag in ["[code]", "[/code]", "[CODE]", "[/CODE]", "```rle", "```text", "```"] {
                text = without(text, tag).unwrap_or(text);
            }
        }
        let start = self.offset_of(text);
        let cut = self.text.len() - start - text.len();
        Self {
            text,
            bytes: self.bytes.get(start..self.bytes.len().saturating_sub(cut)).unwrap_or_default(),
            ..self
        }
    }

    /// Where a slice of this line starts.
    pub(super) fn offset_of(self, part: &str) -> usize {
        (part.as_ptr() as usize).saturating_sub(self.text.as_ptr() as usize)
    }

    pub(super) fn is_blank(self) -> bool {
        self.text.trim().is_empty()
    }

    /// What follows a keyword that starts the line, in any case.
    pub(super) fn after(self, keyword: &str) -> Option<&'a str> {
        let (start, rest) = self.text.trim().split_at_checked(keyword.len())?;
        start.eq_ignore_ascii_case(keyword).then_some(rest)
    }

    pub(super) fn error(self, message: impl Into<String>, span: Range<usize>) -> ParseError {
        ParseError::new(message).at(Place::new(self.number, self.text, span))
    }

    /// The place of a slice of this line.
    pub(super) fn place_of(self, part: &str) -> Place {
        let start = self.offset_of(part);
        Place::new(self.number, self.text, start..start + part.len())
    }

    pub(super) fn expected(self, what: &str, part: &str) -> ParseError {
        let found = if part.is_empty() { "nothing".into() } else { format!("`{part:.40}`") };
        ParseError::new(format!("expected {what}, found {found}")).at(self.place_of(part))
    }

    /// An error that points at the character at byte `at`.
    pub(super) fn unexpected(self, what: &str, at: usize) -> ParseError {
        let rest = self.text.get(at..).unwrap_or("");
        self.expected(what, &rest[..rest.chars().next().map_or(0, char::len_utf8)])
    }

    pub(super) fn too_large(self, _: TooLarge) -> ParseError {
        self.error(PatternError::TooLarge.to_string(), 0..usize::MAX)
    }

    pub(super) fn coordinate(self, part: &str) -> Result<i128, ParseError> {
        let number = part
            .trim()
            .parse()
            .ok()
            .filter(|&number| Rect::EVERYWHERE.grown(-1).contains(number, 0));
        number.ok_or_else(|| self.expected("a whole number within 2^124 of 0", part))
    }
}
