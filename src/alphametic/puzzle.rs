//! A puzzle, its rules and its solutions.

use super::expression::{Comparison, Symbol};
use super::lex::{self, Kind, Letters, Lexer};
use super::{DigitSet, MAX_BASE, SolveError, columns, parse};
use crate::search::{Backtrack, Choices, Chooser};
use crate::{ParseError, bits};
use std::fmt;
use std::str::FromStr;

/// The base, and where a zero may stand. By default the base is 10, a word of two or more symbols
/// does not start with 0, and a lone letter may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(super) base: u8,
    leading_zeros: bool,
    lone_zeros: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { base: 10, leading_zeros: false, lone_zeros: true }
    }
}

impl Rules {
    /// The usual rules in a base, if it is from 2 to 36.
    pub fn in_base(base: u8) -> Option<Self> {
        (2..=MAX_BASE as u8).contains(&base).then_some(Self { base, ..Self::default() })
    }

    /// Whether a word of two or more symbols may start with 0.
    pub fn leading_zeros(self, allowed: bool) -> Self {
        Self { leading_zeros: allowed, ..self }
    }

    /// Whether a letter that stands alone may be 0.
    pub fn lone_zeros(self, allowed: bool) -> Self {
        Self { lone_zeros: allowed, ..self }
    }

    /// The digits that the first letter of a word of this length may be.
    pub(super) fn first_digits(self, length: usize) -> DigitSet {
        let may_be_zero = if length == 1 { self.lone_zeros } else { self.leading_zeros };
        self.all_digits() & !DigitSet::from(!may_be_zero)
    }

    pub(super) fn all_digits(self) -> DigitSet {
        bits::lowest(self.base.into())
    }
}

/// One or more equations or comparisons between words. It is shown on one line, evenly spaced.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) comparisons: Vec<Comparison>,
    /// The digits that each letter may be.
    pub(super) domains: Vec<DigitSet>,
    pub(super) rules: Rules,
    letters: Letters,
    tokens: Vec<Kind>,
    written: String,
}

/// A digit for each letter of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(super) Vec<u8>);

impl Solution {
    /// The digits, in the order of [`Puzzle::letters`].
    pub fn digits(&self) -> &[u8] {
        &self.0
    }
}

impl Puzzle {
    /// The most bytes of text in a puzzle.
    const LONGEST: usize = 1 << 17;

    /// Reads a puzzle: on one line, or on several, or as a sum in columns over a rule of dashes.
    ///
    /// # Errors
    /// If the text is not a puzzle, or passes a limit on size or nesting.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, ParseError> {
        Self::parse_from_line(text, 1, rules)
    }

    /// Reads a puzzle from each line. Comments after `#`, lines with no operator, and a table's
    /// other columns are skipped.
    pub fn parse_lines(text: &str, rules: Rules) -> impl Iterator<Item = Result<Self, ParseError>> {
        crate::text::lines(text).zip(1..).filter_map(move |(line, number)| {
            let line = line.split('#').next()?;
            let is_puzzle = |text: &&str| {
                text.contains(['=', '<', '>', '+', '*', '×', '≠', '≤', '≥'])
                    && text.contains(char::is_alphanumeric)
            };
            let field = line.split(['\t', ',', '"']).filter(is_puzzle).take(2).collect::<Vec<_>>();
            let whole = || Self::parse_from_line(line, number, rules);
            let alone = || Self::parse_from_line(field[0], number, rules).ok();
            // A line is cut into columns only if it is not a puzzle as it stands.
            field.first().map(|_| {
                whole().or_else(|error| {
                    alone().filter(|_| !line.contains(',') || field.len() == 1).ok_or(error)
                })
            })
        })
    }

    fn parse_from_line(text: &str, first_line: usize, rules: Rules) -> Result<Self, ParseError> {
        if text.len() > Self::LONGEST {
            return Err(ParseError::new(format!(
                "the puzzle at line {first_line} is longer than the limit of 128 KiB"
            )));
        }
        let mut lexer = Lexer::new(text, first_line, rules.base);
        let tokens = columns::tokens(&mut lexer)?;
        let comparisons = parse::comparisons(&lexer, &tokens, rules.base)?;
        let mut domains = vec![rules.all_digits(); lexer.letters.folded.len()];
        let mut tokens: Vec<Kind> = tokens.into_iter().map(|token| token.kind).collect();
        while tokens.pop_if(|token| *token == Kind::Semicolon).is_some() {}
        for token in &tokens {
            if let Kind::Word(word) = token
                && let Symbol::Letter(first) = word[0]
            {
                domains[first] &= rules.first_digits(word.len());
            }
        }
        Ok(Self {
            comparisons,
            domains,
            rules,
            letters: lexer.letters,
            tokens,
            written: text.trim().to_owned(),
        })
    }

    /// The letters in order of first appearance, each in the case in which it first appears.
    pub fn letters(&self) -> &[char] {
        &self.letters.shown
    }

    /// The text that it was read from.
    pub fn as_written(&self) -> &str {
        &self.written
    }

    /// The base.
    pub fn base(&self) -> u8 {
        self.rules.base
    }

    /// Allows a letter only this digit. Returns `false`, and changes nothing, if the puzzle has no
    /// such letter or the base no such digit.
    pub fn fix(&mut self, letter: char, digit: u8) -> bool {
        let number = self.letters.folded.iter().position(|&known| lex::fold(letter).eq([known]));
        number
            .filter(|_| digit < self.base())
            .map(|number| self.domains[number] &= 1 << digit)
            .is_some()
    }

    /// The puzzle as it is shown, with a solution's digits for its letters. Digits past 9 are
    /// written `a` to `z`.
    pub fn spell(&self, solution: &Solution) -> String {
        self.write(|letter| {
            solution
                .0
                .get(letter)
                .and_then(|&digit| char::from_digit(digit.into(), 36))
                .unwrap_or('?')
        })
    }

    /// The puzzle as a plain search: draw a digit for each letter, then check. This is the
    /// reference that [`Solver`](super::Solver) is tested against.
    pub fn choices(
        &self,
    ) -> Choices<impl Fn(&mut Chooser) -> Result<Result<Solution, SolveError>, Backtrack>> {
        Choices::new(move |c| {
            c.guard(self.domains.len() <= self.base().into())?;
            let mut unused: Vec<u8> = (0..self.base()).collect();
            let mut digits = Vec::new();
            for domain in &self.domains {
                let digit = c.draw(&mut unused)?;
                c.guard(domain >> digit & 1 == 1)?;
                digits.push(digit);
            }
            for comparison in &self.comparisons {
                match comparison.holds(&digits, self.base()) {
                    Ok(holds) => c.guard(holds)?,
                    Err(error) => return Ok(Err(error)),
                }
            }
            Ok(Ok(Solution(digits)))
        })
    }

    fn write(&self, letter: impl Fn(usize) -> char) -> String {
        let (mut text, mut joined) = (String::new(), true);
        let mut after_operand = false;
        for token in &self.tokens {
            if !joined && !matches!(token, Kind::Close | Kind::Semicolon) {
                text.push(' ');
            }
            match token {
                Kind::Word(word) => text.extend(word.iter().map(|symbol| match *symbol {
                    Symbol::Letter(number) => letter(number),
                    Symbol::Digit(digit) => char::from(b'0' + digit),
                })),
                sign => text.extend(
                    lex::SIGNS
                        .iter()
                        .find(|row| row.1 == *sign)
                        .and_then(|row| row.0.last().copied()),
                ),
            }
            joined = *token == Kind::Open || matches!(token, Kind::Operator(_)) && !after_operand;
            after_operand = matches!(token, Kind::Word(_) | Kind::Close);
        }
        text
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    /// Reads a puzzle under the usual rules.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, Rules::default())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(|letter| self.letters.shown[letter]))
    }
}
