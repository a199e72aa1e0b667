//! A puzzle, its rules and its solutions.

use super::expression::{Comparison, Symbol};
use super::lex::{self, Kind, Letters, Lexer};
use super::{DigitSet, MAX_BASE, MOST_UNKNOWNS, SolveError, columns, parse, shorthand};
use crate::search::{Backtrack, Choices, Chooser};
use crate::{ParseError, Place, bits};
use std::fmt;
use std::str::FromStr;

/// The base, and where a zero may stand. By default the base is 10, a word of two or more symbols
/// does not start with 0, and a lone letter may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Rules {
    pub(super) base: u8,
    pub(super) leading_zeros: bool,
    pub(super) lone_zeros: bool,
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

fn is_puzzle(text: &str) -> bool {
    text.contains(['=', '＝', '<', '>', '+', '*', '×', '≠', '≤', '≥'])
        && text.contains(|c: char| c.is_alphanumeric() || lex::is_wildcard(c))
}

/// One or more equations or comparisons between words. It is shown on one line, evenly spaced.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) comparisons: Vec<Comparison>,
    /// The digits that each letter may be, and then each wildcard.
    pub(super) domains: Vec<DigitSet>,
    pub(super) rules: Rules,
    letters: Letters,
    tokens: Vec<Kind>,
    /// With the spaces round it, which may line up its columns.
    pub(super) text: String,
}

/// A digit for each letter of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(super) Vec<u8>);

impl Solution {
    /// The digits, in the order of [`Puzzle::letters`]; and after those, one for each wildcard.
    pub fn digits(&self) -> &[u8] {
        &self.0
    }
}

impl Puzzle {
    /// The most bytes of text in a puzzle.
    const LONGEST: usize = 1 << 17;

    /// Reads a puzzle: on one line, or on several, or in columns, as a sum or a long multiplication.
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
            // A spreadsheet may start its file by naming the separator.
            if !is_puzzle(line) || ["sep=,", "sep=;", "sep=\t"].contains(&line) {
                return None;
            }
            // A tab would pass for a space between letters. Otherwise a line is cut into columns only
            // if it is not a puzzle as it stands.
            let in_columns = || Self::in_columns(line, number, rules);
            let whole = || {
                Self::parse_from_line(line, number, rules)
                    .or_else(|error| in_columns().unwrap_or(Err(error)))
            };
            Some(line.contains('\t').then(in_columns).flatten().unwrap_or_else(whole))
        })
    }

    /// The one puzzle in a row of a table, whose other columns may give its solution.
    fn in_columns(line: &str, number: usize, rules: Rules) -> Option<Result<Self, ParseError>> {
        let delimiter = ['\t', ',', ';'].into_iter().find(|&delimiter| line.contains(delimiter));
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).delimiter(delimiter.unwrap_or(',') as u8);
        let record =
            builder.from_reader(line.trim_start_matches(' ').as_bytes()).records().next()?.ok()?;
        let mut fields = record.iter().filter(|field| is_puzzle(field));
        let puzzle =
            Self::parse_from_line(fields.next()?.trim().trim_matches('"'), number, rules).ok()?;
        // A later field with letters may be another equation, unless it is an answer key: `S=9 E=5`.
        let is_key = |field: &str| {
            let is_entry = |entry: &str| {
                entry.split_once('=').is_some_and(|(_, digit)| digit.parse::<u8>().is_ok())
            };
            field.contains(' ') && field.split_whitespace().all(is_entry)
        };
        let is_more = |field: &str| match delimiter {
            _ if is_key(field) => false,
            Some('\t') => Self::parse(field, rules).is_ok_and(|other| !other.domains.is_empty()),
            _ => field.contains(|c| lex::is_letter(c) || lex::is_wildcard(c)),
        };
        let several = ParseError::new("there is more than one puzzle or equation on this line")
            .at(Place::new(number, line, 0..line.len()))
            .with_help("join the equations of one puzzle with `;` or `and`");
        match fields.any(is_more) {
            true => (delimiter != Some(';')).then_some(Err(several)),
            false => Some(Ok(puzzle)),
        }
    }

    fn parse_from_line(text: &str, first_line: usize, rules: Rules) -> Result<Self, ParseError> {
        if text.len() > Self::LONGEST {
            return Err(ParseError::new(format!(
                "the puzzle at line {first_line} is longer than the limit of 128 KiB"
            )));
        }
        let mut lexer = Lexer::new(text, first_line, rules.base);
        let mut tokens = columns::tokens(&mut lexer)?;
        let (letters, wildcards) = (lexer.letters.folded.len(), lexer.wildcards.len());
        if wildcards > 0 && letters + wildcards > MOST_UNKNOWNS {
            let message = format!("a puzzle may have at most {MOST_UNKNOWNS} letters and `?`s");
            return Err(lexer.error(message, tokens[0].line, 0..usize::MAX));
        }
        for token in &mut tokens {
            let Kind::Word(word) = &mut token.kind else { continue };
            for symbol in word {
                if let Symbol::Letter(number @ Lexer::FIRST_WILDCARD..) = symbol {
                    *number = *number - Lexer::FIRST_WILDCARD + letters;
                }
            }
        }
        let comparisons = parse::comparisons(&lexer, &tokens, rules.base)?;
        let mut domains = vec![rules.all_digits(); letters + wildcards];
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
            text: text.to_owned(),
        })
    }

    /// The letters in order of first appearance, each in the case in which it first appears.
    pub fn letters(&self) -> &[char] {
        &self.letters.shown
    }

    /// The text that it was read from.
    pub fn as_written(&self) -> &str {
        self.text.trim()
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
                .into()
        })
    }

    /// A plain sum or product as it is set out on paper, in letters or in a solution's digits: each word with the sign
    /// before it. The first has a space, and the last `=`. It is `None` for any other puzzle.
    pub fn rows(&self, solution: Option<&Solution>) -> Option<Vec<(char, String)>> {
        let equation = solution.map_or_else(|| self.to_string(), |solution| self.spell(solution));
        let (left, total) = equation.split_once(" = ")?;
        let tokens = Vec::from_iter([" "].into_iter().chain(left.split(' ')));
        let row = |pair: &[&str]| Some((pair[0].parse().ok()?, pair[1].to_owned()));
        let mut rows = tokens.chunks_exact(2).map(row).collect::<Option<Vec<(char, _)>>>()?;
        let signs_are = |signs: &[char]| rows[1..].iter().all(|row| signs.contains(&row.0));
        let is_sum = rows.len() >= 2 && (signs_are(&['+', '-']) || signs_are(&['*']));
        rows.push(('=', total.into()));
        let is_sign = |c: char| c.is_ascii_punctuation() && c != '?' || " √∛∜".contains(c);
        (is_sum && !rows.iter().any(|row| row.1.contains(is_sign))).then_some(rows)
    }

    /// The puzzle as a plain search: draw a digit for each letter, then check. This is the
    /// reference that [`Solver`](super::Solver) is tested against.
    pub fn choices(
        &self,
    ) -> Choices<impl Fn(&mut Chooser) -> Result<Result<Solution, SolveError>, Backtrack>> {
        Choices::new(move |c| {
            c.guard(self.letters().len() <= self.base().into())?;
            let mut unused: Vec<u8> = (0..self.base()).collect();
            let mut digits = Vec::new();
            for (number, domain) in self.domains.iter().enumerate() {
                let is_wildcard = number >= self.letters().len();
                let digit =
                    if is_wildcard { c.choose(0..self.base())? } else { c.draw(&mut unused)? };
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

    fn write(&self, letter: impl Fn(usize) -> String) -> String {
        let (mut text, mut joined) = (String::new(), true);
        let mut after_operand = false;
        for token in &self.tokens {
            if !joined && !matches!(token, Kind::Close | Kind::Semicolon) {
                text.push(' ');
            }
            match token {
                Kind::Word(word) => text.extend(word.iter().map(|symbol| match *symbol {
                    Symbol::Letter(number) => letter(number),
                    Symbol::Digit(digit) => digit.to_string(),
                })),
                Kind::Decimal(digits) if self.base() == 10 => text += digits,
                Kind::Decimal(digits) => text += &format!("'{digits}'"),
                sign => text.extend(
                    lex::SIGNS
                        .iter()
                        .find(|row| row.1 == *sign)
                        .and_then(|row| row.0.last().copied()),
                ),
            }
            joined = matches!(token, Kind::Open | Kind::Root(_))
                || matches!(token, Kind::Operator(_)) && !after_operand;
            after_operand = token.ends_operand();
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
        // A wildcard that stands in several places needs a subscript to say so.
        let mut uses = vec![0; self.domains.len()];
        for token in &self.tokens {
            let Kind::Word(word) = token else { continue };
            word.iter().for_each(|symbol| {
                if let Symbol::Letter(number) = *symbol {
                    uses[number] += 1
                }
            });
        }
        let wildcard = |number: usize| {
            let subscript = (number + 1 - self.letters().len()).to_string();
            let digits = subscript.bytes().map(|digit| lex::SUBSCRIPTS[usize::from(digit - b'0')]);
            ['?'].into_iter().chain(digits.filter(|_| uses[number] > 1)).collect()
        };
        let text = self.write(|number| {
            self.letters().get(number).map_or_else(|| wildcard(number), char::to_string)
        });
        // Each letter is shown in one case throughout, so a small `x` could be read back as times.
        let mut reread = [text.clone()];
        shorthand::expand(&mut reread);
        f.write_str(&if reread[0] == text { text } else { text.replace('x', "X") })
    }
}
