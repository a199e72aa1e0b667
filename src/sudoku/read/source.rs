//! The lines of the input, with a way to put some back.

use super::ReadError;
use crate::{ParseError, Place};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

pub(super) struct Source<R> {
    input: BufReader<R>,
    /// The number of the line given last.
    pub(super) number: usize,
    /// Whether the last line ended with a carriage return, which a line feed may complete.
    after_return: bool,
    put_back: VecDeque<String>,
    /// Lines that were only looked at, and come after those.
    peeked: VecDeque<String>,
}

/// JSON and XML are read whole, and may be all on one line.
pub(super) const LONGEST_DOCUMENT: usize = 64 << 20;
const LONGEST_LINE: usize = 1 << 20;

impl<R: Read> Source<R> {
    pub(super) fn new(input: R, capacity: usize) -> Self {
        let input = BufReader::with_capacity(capacity, input);
        Self {
            input,
            number: 0,
            after_return: false,
            put_back: VecDeque::new(),
            peeked: VecDeque::new(),
        }
    }

    /// The bytes that have been received and not used. Any lines that were put back come before them.
    #[inline]
    pub(super) fn buffer(&self) -> &[u8] {
        self.input.buffer()
    }

    /// Passes over a whole line of the [buffer](Self::buffer).
    #[inline]
    pub(super) fn skip_line(&mut self, length: usize) {
        self.input.consume(length);
        (self.number, self.after_return) = (self.number + 1, false);
    }

    #[inline]
    pub(super) fn is_repeating(&self) -> bool {
        !self.put_back.is_empty() || !self.peeked.is_empty()
    }

    /// Whether the next line has been part of a document already. If so it starts none, or else reading could take
    /// the square of the time.
    pub(super) fn is_in_failed_document(&self) -> bool {
        !self.put_back.is_empty()
    }

    /// Has the last lines given again, as if for the first time.
    pub(super) fn unread<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        self.peeked.extend(lines.map(str::to_owned));
        self.number -= self.peeked.len();
    }

    /// Has the last lines given again.
    pub(super) fn put_back<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        self.put_back.extend(lines.map(str::to_owned));
        self.number -= self.put_back.len();
    }

    /// The next line, whichever way it ends.
    pub(super) fn line(&mut self) -> Result<Option<String>, ReadError> {
        let line = match self.put_back.pop_front().or_else(|| self.peeked.pop_front()) {
            Some(line) => Some(line),
            None => self.read()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        };
        self.number += usize::from(line.is_some());
        Ok(line)
    }

    fn read(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        let mut line = Vec::new();
        loop {
            let buffer = self.input.fill_buf()?;
            if std::mem::take(&mut self.after_return) && buffer.first() == Some(&b'\n') {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            line.extend(&buffer[..end.unwrap_or(buffer.len())]);
            let is_document = || matches!(line[..60].trim_ascii_start(), [b'[' | b'{' | b'<', ..]);
            if line.len() > LONGEST_LINE && (!is_document() || line.len() > LONGEST_DOCUMENT) {
                let place =
                    Place::new(self.number + 1, &String::from_utf8_lossy(&line[..60]), 0..60);
                let error = ParseError::new(
                    "this line is longer than the limit of 1 MiB, or 64 MiB for JSON and XML",
                );
                return Err(ReadError::Refused(
                    error.at(place).with_help("put each puzzle on its own line"),
                ));
            }
            let used = match end {
                None if buffer.is_empty() && line.is_empty() => return Ok(None),
                None => buffer.len(),
                Some(end) if buffer[end..].starts_with(b"\r\n") => end + 2,
                Some(end) => {
                    self.after_return = buffer[end] == b'\r';
                    end + 1
                }
            };
            self.input.consume(used);
            if end.is_some() || used == 0 {
                return Ok(Some(line));
            }
        }
    }

    /// A line that was just given, with those after it until `is_whole`, which is shown each of them
    /// once, says that it is enough.
    pub(super) fn gather(
        &mut self,
        first: &str,
        mut is_whole: impl FnMut(&str) -> bool,
    ) -> Result<String, ReadError> {
        let (mut text, mut has_enough, start) = (first.to_owned(), is_whole(first), self.number);
        while !has_enough && let Some(line) = self.line()? {
            has_enough = is_whole(&line);
            text.extend(["\n", &line]);
            if text.len() > LONGEST_DOCUMENT {
                let error = format!(
                    "what starts at line {start} is longer than the limit of 64 MiB for JSON and XML"
                );
                return Err(ReadError::Refused(
                    ParseError::new(error).with_help("put each puzzle on its own line"),
                ));
            }
        }
        Ok(text)
    }
}
