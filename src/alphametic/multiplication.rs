//! A long multiplication, turned into an equation for the product and one for each partial product.
//!
//! ```text
//!     ABC        ABC * DE = MNOP;
//!   x  DE        ABC * E = FGHI;
//!   -----        ABC * D = JKL
//!    FGHI
//!    JKL
//!   -----
//!    MNOP
//! ```

use super::expression::{Operator, Relation, Symbol};
use super::lex::{Kind, Lexer, Token};
use super::shorthand;
use crate::ParseError;

/// A word on a line of its own.
struct Row {
    symbols: Vec<Symbol>,
    token: Token,
    /// The column just past its last symbol, and the columns from one symbol to the next.
    edge: usize,
    pitch: usize,
}

const TIMES: Kind = Kind::Operator(Operator::Multiply);

impl Row {
    fn new(lexer: &Lexer, token: Token) -> Result<Self, ParseError> {
        let Kind::Word(symbols) = token.kind.clone() else {
            return Err(lexer.error("expected a word", token.line, token.span));
        };
        let column = |at: usize| lexer.lines[token.line][..at].chars().count();
        let (start, edge) = (column(token.span.start), column(token.span.end));
        let pitch = ((edge - start - 1) / (symbols.len() - 1).max(1)).max(1);
        Ok(Self { symbols, token, edge, pitch })
    }

    /// A partial product or the total, which may follow a `+` or an `=`.
    fn read(lexer: &mut Lexer, line: usize) -> Result<Self, ParseError> {
        let mut tokens = lexer.line(line, 0, true)?;
        tokens.retain(|token| {
            ![Kind::Operator(Operator::Add), Kind::Relation(Relation::EQUAL)].contains(&token.kind)
        });
        match <[Token; 1]>::try_from(tokens) {
            Ok([word]) => Self::new(lexer, word),
            Err(_) => Err(lexer.error(
                "expected one word on each line of a long multiplication",
                line,
                0..usize::MAX,
            )),
        }
    }
}

pub(super) fn tokens(
    lexer: &mut Lexer,
    factors: &[usize],
    partials: &[usize],
    total: usize,
) -> Result<Vec<Token>, ParseError> {
    mark_signs(lexer, factors, &[partials, &[total]].concat());
    let mut above = Vec::new();
    for &line in factors {
        above.extend(lexer.line(line, 0, true)?);
    }
    above.retain(|token| token.kind != TIMES);
    let [multiplicand, multiplier] = <[Token; 2]>::try_from(above).map_err(|_| {
        lexer.error(
            "expected two words to multiply above the partial products",
            factors[0],
            0..usize::MAX,
        )
    })?;
    let (multiplicand, multiplier) = (Row::new(lexer, multiplicand)?, Row::new(lexer, multiplier)?);
    let partials =
        partials.iter().map(|&line| Row::read(lexer, line)).collect::<Result<Vec<_>, _>>()?;
    let total = Row::read(lexer, total)?;
    let places = places(&multiplicand, &multiplier, &partials, &total).ok_or_else(|| {
        let error = "it is not clear which digit of the multiplier each partial product is for";
        let help = "end each in the column of its digit, or fill it out with 0s";
        lexer.error(error, partials[0].token.line, 0..usize::MAX).with_help(help)
    })?;

    let word =
        |symbols: Vec<Symbol>| Token { kind: Kind::Word(symbols), ..multiplier.token.clone() };
    let sign = |kind| Token { kind, ..multiplier.token.clone() };
    let product = |factor, result: &Row| {
        let equals = sign(Kind::Relation(Relation::EQUAL));
        [
            multiplicand.token.clone(),
            sign(TIMES),
            word(factor),
            equals,
            result.token.clone(),
            sign(Kind::Semicolon),
        ]
    };
    let mut tokens = product(multiplier.symbols.clone(), &total).to_vec();
    for (place, &digit) in multiplier.symbols.iter().rev().enumerate() {
        match places.iter().position(|known| known.0 == place) {
            Some(row) => tokens.extend(product(
                [vec![digit], vec![Symbol::Digit(0); places[row].1]].concat(),
                &partials[row],
            )),
            // A digit with no row of its own is 0.
            None => tokens.extend([
                word(vec![digit]),
                sign(Kind::Relation(Relation::EQUAL)),
                word(vec![Symbol::Digit(0)]),
                sign(Kind::Semicolon),
            ]),
        }
    }
    Ok(tokens)
}

/// Rewrites hidden digits as `?` and the times sign as `*`. A hidden digit is written `*`, or `x` if
/// that is the only letter. An `x` that starts the multiplier's line is the times sign.
fn mark_signs(lexer: &mut Lexer, factors: &[usize], others: &[usize]) {
    if let [line] = *factors {
        return shorthand::expand(&mut lexer.lines[line..=line]);
    }
    let has_stars = others.iter().chain(&factors[..1]).any(|&line| lexer.lines[line].contains('*'));
    for &line in factors.iter().chain(others).filter(|_| has_stars) {
        lexer.lines[line] = lexer.lines[line].replace('*', "?");
    }
    let last = factors[factors.len() - 1];
    let text = &lexer.lines[last];
    let start = text.len() - text.trim_start().len();
    if text[start..].starts_with("x ")
        || text[start..].starts_with("X ")
        || shorthand::leading_times(&lexer.lines, last, factors[0]).is_some()
    {
        lexer.lines[last].replace_range(start..=start, "*");
    }
    let mut letters = lexer.lines.iter().flat_map(|line| line.matches(char::is_alphabetic));
    if letters.all(|letter| letter.eq_ignore_ascii_case("x")) {
        lexer.lines.iter_mut().for_each(|line| *line = line.replace(['x', 'X'], "?"));
    }
}

/// For each partial product, the place of its digit from the right of the multiplier, and the zeros
/// that it has been filled out with.
fn places(
    multiplicand: &Row,
    multiplier: &Row,
    partials: &[Row],
    total: &Row,
) -> Option<Vec<(usize, usize)>> {
    let digits = multiplier.symbols.len();
    let is_aligned = multiplicand.edge == total.edge && multiplier.edge == total.edge;
    if is_aligned && partials.iter().any(|row| row.edge != total.edge) {
        let place = |row: &Row| {
            let indent =
                total.edge.checked_sub(row.edge).filter(|indent| indent % total.pitch == 0)?;
            Some((indent / total.pitch, 0)).filter(|place| place.0 < digits)
        };
        let places = partials.iter().map(place).collect::<Option<Vec<_>>>()?;
        return (1..places.len()).all(|at| !places[..at].contains(&places[at])).then_some(places);
    }
    // With no columns to go by, the rows are for the digits from the right, less any written as 0.
    let is_shown = |&place: &usize| {
        partials.len() == digits || multiplier.symbols[digits - 1 - place] != Symbol::Digit(0)
    };
    let places: Vec<usize> = (0..digits).filter(is_shown).collect();
    (places.len() == partials.len()).then_some(())?;
    let (rows, length) = (|| partials.iter().zip(&places), multiplicand.symbols.len());
    let has_room = rows().all(|(row, place)| row.symbols.len() >= length + place);
    let ends_in_zeros =
        rows().all(|(row, &place)| row.symbols.ends_with(&vec![Symbol::Digit(0); place]));
    let is_filled =
        has_room && (ends_in_zeros || rows().any(|(row, _)| row.symbols.len() > length + 1));
    // Right-aligned rows with room for padding are ambiguous: their last letters may or may not be 0s.
    (is_filled || !has_room || !is_aligned)
        .then(|| places.iter().map(|&place| (place, if is_filled { place } else { 0 })).collect())
}
