//! The symbols that stand for digits.

use super::Digit;
use crate::ParseError;
use std::fmt;
use std::str::FromStr;

/// How digits are written. The examples are for 16×16; other sizes use more or fewer symbols.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alphabet {
    /// `1`–`9`, then `A`–`G`. A `0` is a blank.
    #[default]
    FromOne,
    /// `0`–`9`, then `A`–`F`. Here `0` is a value.
    FromZero,
    /// `A`–`P`. A `0` is a blank.
    Letters,
    /// `1`–`16`, with spaces or commas between. A `0` is a blank.
    Numbers,
}

impl Alphabet {
    /// How a digit is written.
    pub fn symbol(self, digit: Digit) -> String {
        let base_36 =
            |value: u8| char::from_digit(value.into(), 36).unwrap_or('?').to_ascii_uppercase();
        match self {
            Self::FromOne => base_36(digit.get()).into(),
            Self::FromZero => base_36(digit.get() - 1).into(),
            Self::Letters => base_36(digit.get() + 9).into(),
            Self::Numbers => digit.get().to_string(),
        }
    }

    /// Some values as a line, with `.` for 0.
    pub(super) fn line(self, values: &[u8]) -> String {
        let symbol = |&value: &u8| Digit::new(value).map_or(".".into(), |digit| self.symbol(digit));
        Vec::from_iter(values.iter().map(symbol)).join(if self == Self::Numbers { " " } else { "" })
    }

    /// The value of a symbol in either case: 0 if this alphabet reads it as a blank.
    pub(super) fn value(self, symbol: &str) -> Option<u8> {
        let base_36 = || u8::from_str_radix(symbol, 36).ok().filter(|_| symbol.len() == 1);
        match self {
            Self::FromOne => base_36(),
            Self::FromZero => base_36().map(|value| value + 1),
            Self::Letters if symbol == "0" => Some(0),
            Self::Letters => base_36().filter(|&value| value > 9).map(|value| value - 9),
            Self::Numbers => symbol.parse().ok(),
        }
    }
}

/// Its name, as for 16×16: `1-9A-G`, `0-F`, `A-P` or `numbers`.
impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FromOne => "1-9A-G",
            Self::FromZero => "0-F",
            Self::Letters => "A-P",
            Self::Numbers => "numbers",
        })
    }
}

impl FromStr for Alphabet {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        crate::text::named(name, &[Self::FromOne, Self::Letters, Self::FromZero, Self::Numbers])
    }
}
