//! A list of words to make puzzles from.

use super::lex::{fold, is_letter};
use crate::text::UNDECODED;
use crate::{ParseError, Place};
use std::borrow::Cow;
use std::collections::HashSet;
use unicode_normalization::UnicodeNormalization;

/// Distinct words, in the order in which they were listed.
#[derive(Clone, Debug)]
pub struct WordList {
    /// Each as it was written, and as numbers for its letters.
    pub(super) words: Vec<(String, Vec<u8>)>,
    pub(super) skipped: Vec<String>,
}

fn entries(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;\"\u{feff}".contains(c))
        .filter(|entry| !entry.is_empty())
}

impl WordList {
    pub(super) const MOST_LETTERS: usize = 128;
    const MOST_WORDS: usize = 1_000_000;
    const LONGEST_WORD: usize = 1000;

    /// Reads words parted by line ends, spaces, commas or semicolons. Comments after `#` are
    /// ignored, and so is a word already listed in any case. See also [`skipped`](Self::skipped).
    ///
    /// # Errors
    /// If there is no word, or more than a million, or they have more than 128 different letters.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let lines = || {
            let uncommented =
                crate::text::lines(text).map(|line| line.split('#').next().unwrap_or(""));
            uncommented.zip(1..).filter(|line| !line.0.is_empty()).map(|(line, number)| {
                (if line.is_ascii() { Cow::Borrowed(line) } else { line.nfc().collect() }, number)
            })
        };
        let is_word = |entry: &&str| {
            entry.chars().all(|c| is_letter(c) || c == UNDECODED)
                && entry.len() <= Self::LONGEST_WORD
        };
        let counts = lines().map(|(line, _)| entries(&line).filter(is_word).count());
        let (phrases, singles) = counts.fold((0, 0), |(phrases, singles), count| {
            (phrases + usize::from(count > 1), singles + usize::from(count == 1))
        });
        let is_one_a_line = singles >= 3 && singles > 2 * phrases;

        let mut list = Self { words: Vec::new(), skipped: Vec::new() };
        let (mut alphabet, mut seen) = (Vec::new(), HashSet::new());
        for (line, number) in lines() {
            let line = &*line;
            if is_one_a_line && entries(line).filter(is_word).count() > 1 {
                list.skipped.push(line.trim().to_owned());
                continue;
            }
            for entry in entries(line) {
                if !is_word(&entry) {
                    list.skipped.extend(
                        entry
                            .contains(|c: char| !c.is_ascii_digit() && c != '.')
                            .then(|| entry.to_owned()),
                    );
                    continue;
                } else if entry.contains(UNDECODED) {
                    let error = ParseError::new("this word has a character that cannot be read");
                    return Err(error.at(Place::new(number, line, 0..line.len())));
                }
                let number_of = |letter| {
                    alphabet.iter().position(|&known| known == letter).unwrap_or_else(|| {
                        alphabet.push(letter);
                        alphabet.len() - 1
                    }) as u8
                };
                let letters: Vec<u8> = entry.chars().flat_map(fold).map(number_of).collect();
                if seen.insert(letters.clone()) {
                    list.words.push((entry.to_owned(), letters));
                }
                if alphabet.len() > Self::MOST_LETTERS || list.words.len() > Self::MOST_WORDS {
                    let message = format!(
                        "a list may have at most {} words, in {} different letters",
                        Self::MOST_WORDS,
                        Self::MOST_LETTERS
                    );
                    return Err(ParseError::new(message).at(Place::new(
                        number,
                        line,
                        0..line.len(),
                    )));
                }
            }
        }
        if list.words.is_empty() {
            Err(ParseError::new("expected words, one a line, and found none"))
        } else {
            Ok(list)
        }
    }

    /// What was left out: entries with something in them that is not a letter, such as `can't`,
    /// and, in a list of one word a line, the lines with several. Bare numbers are not listed.
    pub fn skipped(&self) -> &[String] {
        &self.skipped
    }
}
