//! Reading a line of someone's solution: `3. farmer, 2 goats -> island`.

use super::Puzzle;
use crate::text::look_up;
use crate::{ParseError, Place};
use unicode_normalization::UnicodeNormalization;

/// A crossing as it was written.
pub(super) struct Written {
    /// How many of each kind.
    pub(super) load: Vec<u32>,
    pub(super) to: Option<usize>,
}

const ARROWS: [&str; 2] = ["->", "→"];

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;+&\"".contains(c)
}

/// What is left of `text` if it starts with this whole word, in any case.
fn after_word<'t>(text: &'t str, word: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.to_lowercase() == word.to_lowercase() && !rest.starts_with(char::is_alphanumeric))
        .then_some(rest)
}

/// The longest of the names that `text` starts with, singular or plural, and what is left.
fn after_name<'t, 'n>(
    text: &'t str,
    names: impl Iterator<Item = &'n str>,
) -> Option<(usize, &'t str)> {
    let matches = names.enumerate().filter_map(|(index, name)| {
        let plurals = || {
            [
                name.to_owned() + "s",
                name.to_owned() + "ren",
                name.trim_end_matches('y').to_owned() + "ies",
            ]
        };
        let exact = after_word(text, name).map(|rest| (false, rest));
        exact
            .or_else(|| plurals().iter().find_map(|plural| Some((true, after_word(text, plural)?))))
            .map(|found| (index, found))
    });
    matches
        .min_by_key(|(_, (is_plural, rest))| (rest.len(), *is_plural))
        .map(|(index, (_, rest))| (index, rest))
}

/// The crossing on a line, or `None` if the line is blank or a comment.
pub(super) fn read(
    puzzle: &Puzzle,
    number: usize,
    line: &str,
) -> Result<Option<Written>, ParseError> {
    let line = &line.nfc().collect::<String>();
    let names = Vec::from_iter(puzzle.kinds.iter().map(|kind| kind.name.nfc().collect::<String>()));
    let kinds = || names.iter().map(String::as_str);
    let places = || puzzle.places.iter().map(String::as_str);
    let mut written = Written { load: vec![0; puzzle.kinds.len()], to: None };
    let (mut rest, mut times, mut is_first, mut wants_place) = (&line[..], None, true, false);
    loop {
        rest = rest.trim_start_matches(is_separator);
        let word = rest.split(is_separator).next().unwrap_or("");
        let here = || {
            Place::new(number, line, line.len() - rest.len()..line.len() - rest.len() + word.len())
        };
        let digits = word.len() - word.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        rest = if let Some((place, after)) = after_name(rest, places()).filter(|_| wants_place) {
            (written.to, wants_place) = (Some(place), false);
            after
        } else if let Some((kind, after)) = after_name(rest, kinds()) {
            written.load[kind] = written.load[kind].saturating_add(times.take().unwrap_or(1));
            wants_place = false;
            after
        } else if word.is_empty() || word.starts_with('#') {
            return match times {
                Some(_) => Err(ParseError::new("expected an item after the number").at(here())),
                None => Ok((!is_first).then_some(written)),
            };
        } else if let Some(after) =
            ARROWS.iter().find_map(|arrow| rest.strip_prefix(arrow)).or(after_word(rest, "to"))
        {
            wants_place = true;
            after
        } else if is_first && digits > 0 && [".", ")", ":"].contains(&&word[digits..])
            || after_word(rest, "and").is_some()
        {
            &rest[word.len()..]
        } else if let Ok(count) = word[..digits].parse()
            && times.is_none()
        {
            times = Some(count);
            rest[digits..]
                .strip_prefix('×')
                .or(after_word(&rest[digits..], "x"))
                .unwrap_or(&rest[digits..])
        } else {
            let unknown = if wants_place {
                look_up(word, "place", places())
            } else {
                look_up(word, "item", kinds())
            };
            return Err(unknown
                .err()
                .unwrap_or_else(|| ParseError::new("expected an item"))
                .at(here()));
        };
        is_first = false;
    }
}
