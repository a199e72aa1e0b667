//! The forms in which serde stores worlds, bounds and patterns.

use super::comments::Original;
use super::{Bounds, Engine, Pattern, Rule, Symmetry, Topology, World};
use crate::Natural;
use crate::stored::{require, stored, stored_as_text};
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

stored_as_text!(Engine, Rule, Symmetry, Topology, World);

stored!([] Bounds, |bounds| bounds.to_decimal(), |texts: [String; 4]| {
    let [left, top, width, height] = texts.map(|text| integer(&text).ok_or("expected a whole number"));
    let numbers = [left?, top?, width?, height?];
    require(numbers[2..].iter().all(|side| *side > BigInt::ZERO), "bounds must hold a cell")?;
    Ok(Bounds(numbers))
});

fn integer(text: &str) -> Option<BigInt> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    Some(BigInt::from(digits.parse::<Natural>().ok()?.0) * sign)
}

/// The comments stand apart from the text, which would tidy their spaces and lose bytes that are not UTF-8.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pattern", deny_unknown_fields)]
struct PatternForm {
    text: String,
    #[serde(default)]
    comments: Vec<Comment>,
}

/// A comment's text, or its whole line in a file; and each of those where it is not UTF-8.
#[derive(Serialize, Deserialize)]
enum Comment {
    Text(String),
    Line(String),
    TextBytes(Vec<u8>),
    LineBytes(Vec<u8>),
}

impl Comment {
    fn of(Original { body, line }: Original) -> Self {
        match (line.is_some(), String::from_utf8(line.unwrap_or(body))) {
            (false, Ok(text)) => Self::Text(text),
            (true, Ok(line)) => Self::Line(line),
            (false, Err(text)) => Self::TextBytes(text.into_bytes()),
            (true, Err(line)) => Self::LineBytes(line.into_bytes()),
        }
    }

    fn add_to(&self, pattern: &mut Pattern) -> Result<(), &'static str> {
        let bytes = match self {
            Self::Text(text) | Self::Line(text) => text.as_bytes(),
            Self::TextBytes(bytes) | Self::LineBytes(bytes) => bytes,
        };
        require(!bytes.contains(&b'\n') && !bytes.contains(&b'\r'), "a comment must be one line")?;
        match (self, bytes.first()) {
            (Self::Text(_) | Self::TextBytes(_), _) => pattern.comments.add_text(bytes),
            (_, Some(&mark @ (b'#' | b'!'))) => pattern.comments.add_line(bytes, Some(mark)),
            _ => return Err("a comment's line must start with `#` or `!`"),
        }
        Ok(())
    }
}

stored!([] Pattern,
    |pattern| {
        let mut bare = pattern.clone();
        let originals = std::mem::take(&mut bare.comments).originals;
        let comments = originals.into_iter().map(Comment::of).collect();
        PatternForm { text: bare.to_string(), comments }
    },
    |form: PatternForm| {
        let mut pattern = form.text.parse()?;
        form.comments.iter().try_for_each(|comment| comment.add_to(&mut pattern))?;
        Ok(pattern)
    }
);
