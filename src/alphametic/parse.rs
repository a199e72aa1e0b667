//! Tokens into comparisons.
//!
//! ```text
//! puzzle  = chain (";" chain)*
//! chain   = sum (relation sum)+
//! sum     = product (("+" | "-") product)*
//! product = signed (("*" | "/" | "%") signed)*
//! signed  = ("-" | "√") signed | atom ("^" signed)?
//! atom    = word | quoted number | "(" sum ")"
//! ```

use super::expression::{Comparison, Expression, Operator, Symbol};
use super::lex::{Kind, Lexer, Token};
use crate::ParseError;
use num_bigint::BigUint;

const DEEPEST: usize = 100;
const LONGEST_WORD: usize = 10_000;
/// A power is refused if its exponent could exceed 2 to this power.
const EXPONENT_BITS: f64 = 64.0;

struct Parser<'a> {
    lexer: &'a Lexer,
    tokens: &'a [Token],
    at: usize,
    depth: usize,
    base: f64,
}

pub(super) fn comparisons(
    lexer: &Lexer,
    tokens: &[Token],
    base: u8,
) -> Result<Vec<Comparison>, ParseError> {
    let mut parser = Parser { lexer, tokens, at: 0, depth: 0, base: base.into() };
    let mut comparisons = Vec::new();
    loop {
        let (mut left, before) = (parser.sum()?, comparisons.len());
        while let Some(&Kind::Relation(relation)) = parser.peek() {
            parser.at += 1;
            let right = parser.sum()?;
            comparisons.push(Comparison { left, relation, right: right.clone() });
            left = right;
        }
        if comparisons.len() == before {
            return Err(parser.expected("an operator or `=`"));
        }
        let mut parted = false;
        while parser.eat(&Kind::Semicolon) {
            parted = true;
        }
        match parser.peek() {
            None => return Ok(comparisons),
            Some(_) if parted => {}
            Some(_) => return Err(parser.expected("an operator, `;` or the end")),
        }
    }
}

impl Parser<'_> {
    fn peek(&self) -> Option<&Kind> {
        self.tokens.get(self.at).map(|token| &token.kind)
    }

    fn eat(&mut self, kind: &Kind) -> bool {
        let found = self.peek() == Some(kind);
        self.at += usize::from(found);
        found
    }

    fn error_at(&self, token: usize, message: String) -> ParseError {
        match (self.tokens.get(token), self.tokens.last()) {
            (Some(token), _) => self.lexer.error(message, token.line, token.span.clone()),
            (None, Some(last)) => {
                self.lexer.error(message, last.line, last.span.end..last.span.end)
            }
            (None, None) => {
                ParseError::new("expected a puzzle such as `SEND + MORE = MONEY`, found nothing")
            }
        }
    }

    fn expected(&self, what: &str) -> ParseError {
        let text = self
            .tokens
            .get(self.at)
            .and_then(|token| self.lexer.lines[token.line].get(token.span.clone()));
        let found = text
            .filter(|text| !text.is_empty())
            .map_or("the end".into(), |text| format!("`{text:.40}`"));
        self.error_at(self.at, format!("expected {what}, found {found}"))
    }

    fn chain(
        &mut self,
        operators: &[Operator],
        operand: fn(&mut Self) -> Result<Expression, ParseError>,
    ) -> Result<Expression, ParseError> {
        let (first, mut rest) = (operand(self)?, Vec::new());
        while let Some(&Kind::Operator(operator)) = self.peek()
            && operators.contains(&operator)
        {
            self.at += 1;
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { Expression::Chain(Box::new(first), rest) })
    }

    fn sum(&mut self) -> Result<Expression, ParseError> {
        self.chain(&[Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Result<Expression, ParseError> {
        self.chain(&[Operator::Multiply, Operator::Divide, Operator::Remainder], Self::signed)
    }

    fn signed(&mut self) -> Result<Expression, ParseError> {
        if self.depth > DEEPEST {
            return Err(self.error_at(
                self.at,
                format!("brackets, signs and powers may nest at most {DEEPEST} deep"),
            ));
        }
        self.depth += 1;
        let pair =
            |left, operator, right| Expression::Chain(Box::new(left), vec![(operator, right)]);
        let expression = if self.eat(&Kind::Operator(Operator::Subtract)) {
            pair(Expression::Word(vec![Symbol::Digit(0)]), Operator::Subtract, self.signed()?)
        } else if let Some(&Kind::Root(root)) = self.peek() {
            self.at += 1;
            pair(self.signed()?, Operator::Root, self.number(root.into()))
        } else {
            let (atom, sign) = (self.atom()?, self.at);
            if self.eat(&Kind::Operator(Operator::Power)) {
                let exponent = self.signed()?;
                if self.most_bits(&exponent) > EXPONENT_BITS {
                    return Err(self.error_at(
                        sign,
                        "this power runs away: its exponent could pass 2^64".into(),
                    ));
                }
                pair(atom, Operator::Power, exponent)
            } else {
                atom
            }
        };
        self.depth -= 1;
        Ok(expression)
    }

    fn atom(&mut self) -> Result<Expression, ParseError> {
        match self.peek().cloned() {
            Some(Kind::Word(symbols)) if symbols.len() > LONGEST_WORD => {
                Err(self
                    .error_at(self.at, format!("a word may have at most {LONGEST_WORD} letters")))
            }
            Some(Kind::Word(symbols)) => {
                self.at += 1;
                Ok(Expression::Word(symbols))
            }
            Some(Kind::Decimal(digits)) if digits.len() <= LONGEST_WORD => {
                self.at += 1;
                Ok(self.number(digits.parse().unwrap_or_default()))
            }
            Some(Kind::Open) => {
                self.at += 1;
                let inner = self.sum()?;
                if self.eat(&Kind::Close) {
                    Ok(inner)
                } else {
                    Err(self.expected("an operator or `)`"))
                }
            }
            _ => Err(self.expected("a word, a number or `(`")),
        }
    }

    fn number(&self, value: BigUint) -> Expression {
        Expression::Word(
            value.to_radix_be(self.base as u32).into_iter().map(Symbol::Digit).collect(),
        )
    }

    /// Roughly the base-2 logarithm of the most that an expression can come to.
    fn most_bits(&self, expression: &Expression) -> f64 {
        match expression {
            Expression::Word(symbols) => {
                let most = |symbol: &Symbol| {
                    if let Symbol::Digit(digit) = *symbol { digit.into() } else { self.base - 1.0 }
                };
                symbols
                    .iter()
                    .fold(0.0, |value, symbol| value * self.base + most(symbol))
                    .max(1.0)
                    .log2()
            }
            Expression::Chain(first, rest) => {
                rest.iter().fold(self.most_bits(first), |left, (operator, right)| {
                    let right = self.most_bits(right);
                    match operator {
                        Operator::Add | Operator::Subtract => (left.exp2() + right.exp2()).log2(),
                        Operator::Multiply => left + right,
                        Operator::Divide | Operator::Root => left,
                        Operator::Remainder => right,
                        Operator::Power => left * right.exp2(),
                    }
                })
            }
        }
    }
}
