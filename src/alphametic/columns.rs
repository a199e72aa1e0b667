//! A puzzle on several lines, turned into the tokens of the same puzzle on one.

use super::expression::{Operator, Relation};
use super::lex::{Kind, Lexer, Token};
use super::{multiplication, shorthand};
use crate::ParseError;

fn is_rule(line: &str) -> bool {
    let is_dash = |c| "-=_─━—–−‾".contains(c);
    line.matches(is_dash).count() >= 2
        && line.trim() != "=="
        && line.chars().all(|c| is_dash(c) || c.is_whitespace() || c == '+')
}

pub(super) fn tokens(lexer: &mut Lexer) -> Result<Vec<Token>, ParseError> {
    let filled: Vec<usize> =
        (0..lexer.lines.len()).filter(|&line| !lexer.lines[line].trim().is_empty()).collect();
    match filled.iter().position(|&line| is_rule(&lexer.lines[line])) {
        Some(rule) => sum_in_columns(lexer, &filled[..rule], filled[rule], &filled[rule + 1..]),
        None => running_text(lexer, &filled),
    }
}

/// The tokens of a puzzle not in columns. A line break between two operands acts as a `;`.
fn running_text(lexer: &mut Lexer, lines: &[usize]) -> Result<Vec<Token>, ParseError> {
    let mut tokens: Vec<Token> = Vec::new();
    shorthand::expand(&mut lexer.lines);
    for &line in lines {
        let next = lexer.line(line, 0, false)?;
        if let Some(Token { kind, line, span }) = tokens.last()
            && kind.ends_operand()
            && next.first().is_some_and(|token| token.kind.starts_operand())
        {
            tokens.push(Token { kind: Kind::Semicolon, line: *line, span: span.end..span.end });
        }
        tokens.extend(next);
    }
    Ok(tokens)
}

fn sum_in_columns(
    lexer: &mut Lexer,
    above: &[usize],
    rule: usize,
    below: &[usize],
) -> Result<Vec<Token>, ParseError> {
    let whole_line =
        |lexer: &Lexer, message: &str, line: usize| lexer.error(message, line, 0..usize::MAX);
    // Lines that an empty line separates from two or more adjacent rows may be a title, and not addends.
    let start = (1..above.len()).rfind(|&at| {
        above[at] > above[at - 1] + 1 && at + 1 < above.len() && above[at + 1] == above[at] + 1
    });
    if let Some(start) = start {
        return Err(whole_line(
            lexer,
            "it is not clear whether this line is part of the sum",
            above[start - 1],
        )
        .with_help("put `#` before a title, or remove the empty line after this one"));
    }
    let result = match below {
        _ if above.is_empty() => {
            return Err(whole_line(lexer, "expected words above the rule", rule));
        }
        [] => return Err(whole_line(lexer, "expected the result below the rule", rule)),
        [result] | [result, _] if below[1..].iter().all(|&line| is_rule(&lexer.lines[line])) => {
            *result
        }
        [_, extra, ..] | [extra] => {
            let mut parts =
                below.split(|&line| is_rule(&lexer.lines[line])).filter(|part| !part.is_empty());
            if let (Some(partials), Some(&[total]), None) =
                (parts.next(), parts.next(), parts.next())
            {
                return multiplication::tokens(lexer, above, partials, total);
            }
            let error = whole_line(lexer, "expected only the result below the rule", *extra);
            return Err(
                error.with_help("a long multiplication has another rule, and then its total")
            );
        }
    };

    let mut rows =
        above.iter().map(|&line| row(lexer, line, above[0])).collect::<Result<Vec<_>, _>>()?;
    // A row with no sign takes the nearest sign below it, as when only the last row has a plus.
    let mut sign = Kind::Operator(Operator::Add);
    for at in (1..rows.len()).rev() {
        let is_sign = |token: &&Token| matches!(token.kind, Kind::Operator(_));
        match rows[at].first().filter(is_sign).or(rows[at - 1].last().filter(is_sign)) {
            Some(written) => sign = written.kind.clone(),
            None => rows[at].insert(0, Token { kind: sign.clone(), line: above[at], span: 0..0 }),
        }
    }
    let mut tokens = rows.concat();
    // A sign may also follow the last row, for all of them.
    if let [_, .., Token { kind: last @ Kind::Operator(_), .. }] = &tokens[..] {
        let last = last.clone();
        tokens.pop();
        tokens
            .iter_mut()
            .filter(|token| token.span.is_empty())
            .for_each(|token| token.kind = last.clone());
    }
    let result = lexer.line(result, 0, true)?;
    if !matches!(result.first(), Some(Token { kind: Kind::Relation(_), .. })) {
        tokens.push(Token {
            kind: Kind::Relation(Relation::EQUAL),
            line: rule,
            span: 0..usize::MAX,
        });
    }
    Ok([tokens, result].concat())
}

fn row(lexer: &mut Lexer, line: usize, first: usize) -> Result<Vec<Token>, ParseError> {
    let Some(at) = shorthand::leading_times(&lexer.lines, line, first) else {
        return lexer.line(line, 0, true);
    };
    let times = Token { kind: Kind::Operator(Operator::Multiply), line, span: at..at + 1 };
    Ok([vec![times], lexer.line(line, at + 1, true)?].concat())
}
