//! `--shard K/N`: one of several equal shares of a job.

use std::ops::Range;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shard {
    /// From 1 to `of`.
    pub number: u64,
    pub of: u64,
}

impl Shard {
    /// This shard's run of the numbers below `total`. The shards' runs follow one another.
    pub fn range(self, total: u64) -> Range<u64> {
        let boundary =
            |number: u64| (u128::from(total) * u128::from(number) / u128::from(self.of)) as u64;
        boundary(self.number - 1)..boundary(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text.split_once('/').and_then(|(number, of)| {
            Some(Self { number: number.parse().ok()?, of: of.parse().ok()? })
        });
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or("expected K/N with K from 1 to N, such as 2/8")
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
