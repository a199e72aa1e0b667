//! A pattern's comments, which are carried from file to file whatever bytes they hold.

use std::io::{self, Write};

#[derive(Clone, Default)]
pub(super) struct Comments {
    /// The comments, decoded. A name or an author keeps its mark, as in `#N Glider`.
    pub(super) texts: Vec<String>,
    pub(super) originals: Vec<Original>,
}

#[derive(Clone)]
pub(super) struct Original {
    /// What the text was decoded from.
    pub(super) body: Vec<u8>,
    /// The whole line with its mark, if it can be written back verbatim to a format that uses that mark.
    pub(super) line: Option<Vec<u8>>,
}

/// How RLE and plaintext mark a name and an author.
const LABELS: [(&str, &str); 2] = [("#N ", "!Name:"), ("#O ", "!Author:")];

impl Comments {
    pub(super) fn add_text(&mut self, body: &[u8]) {
        self.push(body.to_vec(), None);
    }

    fn push(&mut self, body: Vec<u8>, line: Option<Vec<u8>>) {
        self.texts.push(String::from_utf8_lossy(&body).into_owned());
        self.originals.push(Original { body, line });
    }

    /// Adds a comment line. `own_mark` is the `#` or `!` that starts a comment in the file's format,
    /// or `None` for a format that is never written.
    pub(super) fn add_line(&mut self, line: &[u8], own_mark: Option<u8>) {
        let (line, text) = (line.trim_ascii_start(), line.trim_ascii());
        let after = |mark: &str| text.strip_prefix(mark.as_bytes());
        let labelled = LABELS.iter().find_map(|&(mark, label)| {
            Some([mark.as_bytes(), after(mark).or(after(label))?.trim_ascii()].concat())
        });
        let bare = match text {
            b"#C" | b"#c" | b"#D" => b"",
            _ => ["#C ", "#c ", "#D ", "# ", "#", "! ", "!"]
                .into_iter()
                .find_map(after)
                .unwrap_or(text),
        };
        let is_own = own_mark.is_some() && line.first().copied() == own_mark;
        self.push(labelled.unwrap_or_else(|| bare.to_vec()), is_own.then(|| line.to_vec()));
    }

    /// Writes the comments as `#` lines, for RLE or macrocell. A line that starts with one of the
    /// `directives` would be read as more than a comment, so it is written as `#C` and its text.
    pub(super) fn write_hashed(&self, directives: &[&str], out: &mut impl Write) -> io::Result<()> {
        let starts = |bytes: &[u8], mark: &str| bytes.starts_with(mark.as_bytes());
        let is_inert =
            |line: &[u8]| starts(line, "#") && !directives.iter().any(|mark| starts(line, mark));
        self.originals.iter().try_for_each(|Original { body, line }| match line {
            Some(line) if is_inert(line) => write_line(line, out),
            _ if LABELS.iter().any(|label| starts(body, label.0)) => write_line(body, out),
            _ => write_line([b"#C ", &body[..]].concat().trim_ascii_end(), out),
        })
    }

    pub(super) fn write_as_plaintext(&self, out: &mut impl Write) -> io::Result<()> {
        self.originals.iter().try_for_each(|Original { body, line }| {
            let labelled = LABELS.iter().find_map(|(mark, label)| {
                Some([label.as_bytes(), b" ", body.strip_prefix(mark.as_bytes())?].concat())
            });
            let own = line.clone().filter(|line| line.starts_with(b"!"));
            write_line(&own.or(labelled).unwrap_or_else(|| [b"!", &body[..]].concat()), out)
        })
    }
}

fn write_line(line: &[u8], out: &mut impl Write) -> io::Result<()> {
    out.write_all(line).and_then(|()| out.write_all(b"\n"))
}
