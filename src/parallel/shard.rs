//! One of several equal shares of some numbered work.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// The *K*th of *N* equal shares of some numbered work, written `K/N`.
///
/// ```
/// use quandary::parallel::Shard;
///
/// assert_eq!("2/4".parse::<Shard>()?.range(100), 25..50);
/// # Ok::<(), quandary::parallel::ParseShardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u64,
    of: u64,
}

impl Shard {
    /// All of the work: `1/1`.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// The shard with this number, if that is from 1 to `of`.
    pub fn new(number: u64, of: u64) -> Option<Self> {
        (1..=of).contains(&number).then_some(Self { number, of })
    }

    /// Which shard it is, from 1.
    #[cfg(feature = "life")]
    pub(crate) fn number(self) -> u64 {
        self.number
    }

    /// How many shards there are.
    #[cfg(feature = "life")]
    pub(crate) fn of(self) -> u64 {
        self.of
    }

    /// This shard's run of the numbers below `total`. The shards' runs follow one another.
    pub fn range(self, total: u64) -> Range<u64> {
        let boundary =
            |number: u64| (u128::from(total) * u128::from(number) / u128::from(self.of)) as u64;
        boundary(self.number - 1)..boundary(self.number)
    }
}

/// Some text is not a [`Shard`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected K/N with K from 1 to N, such as 2/8")]
#[non_exhaustive]
pub struct ParseShardError;

impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Self, ParseShardError> {
        let shard = |(number, of): (&str, &str)| Self::new(number.parse().ok()?, of.parse().ok()?);
        text.split_once('/').and_then(shard).ok_or(ParseShardError)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
