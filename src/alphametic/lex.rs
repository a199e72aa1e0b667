//! Text into tokens.

use super::MOST_UNKNOWNS;
use super::expression::{Operator, Relation, Symbol};
use crate::{ParseError, Place};
use std::ops::Range;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word(Vec<Symbol>),
    /// A number in quotes, which is decimal in any base.
    Decimal(String),
    /// The sign of a square root, a cube root or a fourth.
    Root(u8),
    Operator(Operator),
    Relation(Relation),
    Open,
    Close,
    Semicolon,
}

impl Kind {
    pub(super) fn starts_operand(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Decimal(_) | Self::Root(_) | Self::Open)
    }

    pub(super) fn ends_operand(&self) -> bool {
        matches!(self, Self::Word(_) | Self::Decimal(_) | Self::Close)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    /// An index into the lexer's lines.
    pub(super) line: usize,
    pub(super) span: Range<usize>,
}

/// A puzzle's letters, in order of first appearance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Letters {
    pub(super) folded: Vec<char>,
    /// In the case in which each was first written.
    pub(super) shown: Vec<char>,
}

pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || is_combining_mark(c)
}

/// A wildcard is any digit, whatever the letters are.
pub(super) fn is_wildcard(c: char) -> bool {
    matches!(c, '?' | '□' | '？')
}

/// Whether a character can be part of a word.
pub(super) fn is_symbol(c: char) -> bool {
    is_letter(c) || c.is_ascii_digit() || is_wildcard(c) || SUBSCRIPTS.contains(&c)
}

/// Wildcards with the same subscript are the same digit.
pub(super) const SUBSCRIPTS: [char; 10] = ['₀', '₁', '₂', '₃', '₄', '₅', '₆', '₇', '₈', '₉'];
const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
const QUOTES: [char; 6] = ['\'', '"', '‘', '’', '“', '”'];

/// The symbols that a letter stands for, whatever its case: `ς` is `σ`, and `ß` is `ss`.
pub(super) fn fold(c: char) -> impl Iterator<Item = char> {
    // Folding would split the Turkish İ into a letter and a dot.
    let simple = (c.is_ascii() || c == 'İ').then(|| c.to_ascii_lowercase());
    let full = simple
        .is_none()
        .then(|| caseless::default_case_fold_str(&c.to_string()).nfc().collect::<Vec<_>>());
    simple.into_iter().chain(full.into_iter().flatten())
}

const fn relation(less: bool, equal: bool, greater: bool) -> Kind {
    Kind::Relation(Relation { less, equal, greater })
}

/// Longer signs come before their prefixes. A kind is shown with the last spelling of its first row.
pub(super) static SIGNS: [(&[&str], Kind); 18] = [
    (&["**", "^"], Kind::Operator(Operator::Power)),
    (&["＋", "+"], Kind::Operator(Operator::Add)),
    (&["−", "–", "-"], Kind::Operator(Operator::Subtract)),
    (&["×", "·", "⋅", "✕", "∗", "*"], Kind::Operator(Operator::Multiply)),
    (&["÷", "/"], Kind::Operator(Operator::Divide)),
    (&["%"], Kind::Operator(Operator::Remainder)),
    (&["==", "＝", "="], relation(false, true, false)),
    (&["≠", "<>", "!="], relation(true, false, true)),
    (&["≤", "<="], relation(true, true, false)),
    (&["≥", ">="], relation(false, true, true)),
    (&["<"], relation(true, false, false)),
    (&[">"], relation(false, false, true)),
    (&["[", "("], Kind::Open),
    (&["]", ")"], Kind::Close),
    (&["&&", "∧", ";"], Kind::Semicolon),
    (&["√"], Kind::Root(2)),
    (&["∛"], Kind::Root(3)),
    (&["∜"], Kind::Root(4)),
];

pub(super) struct Lexer {
    /// In NFC, without comments.
    pub(super) lines: Vec<String>,
    first_line: usize,
    base: u8,
    pub(super) letters: Letters,
    /// Each wildcard's subscript, which is empty for most.
    pub(super) wildcards: Vec<String>,
}

impl Lexer {
    const MOST_LETTERS: usize = 1000;
    /// Until all the letters are known, wildcards are numbered from here.
    pub(super) const FIRST_WILDCARD: usize = 2 * Self::MOST_LETTERS;

    pub(super) fn new(text: &str, first_line: usize, base: u8) -> Self {
        let normal = |line: &str| {
            let line = line.split('#').next().unwrap_or_default();
            if line.is_ascii() { line.to_owned() } else { line.nfc().collect() }
        };
        Self {
            lines: crate::text::lines(text).map(normal).collect(),
            first_line,
            base,
            letters: Letters::default(),
            wildcards: Vec::new(),
        }
    }

    pub(super) fn error(
        &self,
        message: impl Into<String>,
        line: usize,
        span: Range<usize>,
    ) -> ParseError {
        let text = self.lines.get(line).map_or("", String::as_str);
        ParseError::new(message).at(Place::new(self.first_line + line, text, span))
    }

    /// The tokens of a line, from byte `at` on. Symbols with spaces between them make one word if
    /// `spaced`, or if they are all single, as in `S E N D`.
    pub(super) fn line(
        &mut self,
        line: usize,
        mut at: usize,
        spaced: bool,
    ) -> Result<Vec<Token>, ParseError> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut spelt_out = false;
        while let Some(c) = self.lines[line][at..].chars().next() {
            let (start, rest) = (at, &self.lines[line][at..]);
            let kind = if c.is_whitespace() || c == '\u{feff}' {
                at += c.len_utf8();
                continue;
            } else if let Some((length, kind)) = named_root(rest).or_else(|| decimal(rest)) {
                at += length;
                kind
            } else if SUPERSCRIPTS.contains(&c) {
                let digits =
                    rest.chars().map_while(|c| SUPERSCRIPTS.iter().position(|&known| known == c));
                let exponent: String = digits.map(|digit| digit.to_string()).collect();
                at += rest.len() - rest.trim_start_matches(SUPERSCRIPTS).len();
                tokens.push(Token { kind: Kind::Operator(Operator::Power), line, span: start..at });
                Kind::Decimal(exponent)
            } else if is_symbol(c) {
                at += rest.find(|c: char| !is_symbol(c)).unwrap_or(rest.len());
                let symbols = self.word(line, start..at)?;
                if let Some(Token { kind: Kind::Word(word), span, .. }) = tokens.last_mut()
                    && (spaced || spelt_out && symbols.len() == 1)
                {
                    word.extend(symbols);
                    span.end = at;
                    continue;
                }
                spelt_out = symbols.len() == 1;
                Kind::Word(symbols)
            } else {
                let spelt = |(signs, kind): &(&[&str], Kind)| {
                    Some((signs.iter().find(|&sign| rest.starts_with(sign))?.len(), kind.clone()))
                };
                let Some((length, kind)) = SIGNS.iter().find_map(spelt) else {
                    let message = format!("expected a letter, a digit or an operator, found `{c}`");
                    return Err(self.error(message, line, at..at + c.len_utf8()));
                };
                at += length;
                kind
            };
            tokens.push(Token { kind, line, span: start..at });
        }
        Ok(tokens)
    }

    fn word(&mut self, line: usize, span: Range<usize>) -> Result<Vec<Symbol>, ParseError> {
        let mut symbols = Vec::with_capacity(span.len());
        for (offset, c) in self.lines[line][span.clone()].char_indices() {
            let here = span.start + offset..span.start + offset + c.len_utf8();
            match c.to_digit(10) {
                None if is_wildcard(c) => {
                    let rest = &self.lines[line][here.end..span.end];
                    let subscript = &rest[..rest.len() - rest.trim_start_matches(SUBSCRIPTS).len()];
                    let known = self
                        .wildcards
                        .iter()
                        .take(MOST_UNKNOWNS)
                        .position(|known| known == subscript);
                    let number =
                        known.filter(|_| !subscript.is_empty()).unwrap_or(self.wildcards.len());
                    self.wildcards
                        .extend((number == self.wildcards.len()).then(|| subscript.to_owned()));
                    symbols.push(Symbol::Letter(Self::FIRST_WILDCARD + number));
                }
                None if SUBSCRIPTS.contains(&c) => {
                    if !matches!(symbols.last(), Some(Symbol::Letter(Self::FIRST_WILDCARD..))) {
                        return Err(self.error("only a `?` may have a subscript", line, here));
                    }
                }
                Some(digit) if digit < self.base.into() => symbols.push(Symbol::Digit(digit as u8)),
                Some(_) => {
                    return Err(self.error(
                        format!("expected a digit of base {}, found `{c}`", self.base),
                        line,
                        here,
                    ));
                }
                None => symbols.extend(self.letters.number(c).map(Symbol::Letter)),
            }
            if self.letters.folded.len() > Self::MOST_LETTERS {
                return Err(self.error(
                    format!("a puzzle may have at most {} different letters", Self::MOST_LETTERS),
                    line,
                    here,
                ));
            }
        }
        Ok(symbols)
    }
}

/// The length and the token of a leading `sqrt` or `cbrt`, if a bracket follows so that it is not a
/// word.
fn named_root(text: &str) -> Option<(usize, Kind)> {
    let (name, rest) = text.split_at_checked(4)?;
    let (_, root) =
        [("sqrt", 2), ("cbrt", 3)].into_iter().find(|known| known.0.eq_ignore_ascii_case(name))?;
    rest.trim_start().starts_with('(').then_some((name.len(), Kind::Root(root)))
}

/// The length and the token of a leading number in quotes.
fn decimal(text: &str) -> Option<(usize, Kind)> {
    let inner = text.strip_prefix(QUOTES)?;
    let digits = &inner[..inner.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0)?];
    let rest = inner[digits.len()..].strip_prefix(QUOTES)?;
    Some((text.len() - rest.len(), Kind::Decimal(digits.into())))
}

impl Letters {
    /// The numbers of the letters that a character stands for, adding any that are new.
    pub(super) fn number(&mut self, c: char) -> impl Iterator<Item = usize> {
        let is_single = c.is_ascii() || fold(c).count() == 1;
        fold(c).map(move |folded| {
            self.folded.iter().position(|&known| known == folded).unwrap_or_else(|| {
                self.folded.push(folded);
                self.shown.push(if is_single { c } else { folded });
                self.folded.len() - 1
            })
        })
    }
}
