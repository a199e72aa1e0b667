//! The census file: one JSON object, in format 1.

use super::census::{Census, Sightings};
use super::surveyor::soup;
use crate::life::{Format, Rule};
use crate::parallel::Shard;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

const FORMAT: u64 = 1;

/// A [`Census`], with what is needed to repeat it and to [merge](super::Merger) it with the other
/// shards of its run. It is shown and parsed as the file of `quandary life census`.
///
/// ```
/// use quandary::life::{CensusFile, Rule, Surveyor};
///
/// let mut file = CensusFile::new(Rule::LIFE, 7, 100, "2/5".parse()?).unwrap();
/// Surveyor::new(file.rule, file.seed)?.survey(file.soups(), &mut file.census)?;
/// assert!(file.is_complete() && file.census.soups == 20);
/// assert_eq!(file.to_string().parse::<CensusFile>()?, file);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusFile {
    /// The rule.
    pub rule: Rule,
    /// The seed of the soups.
    pub seed: u64,
    /// How many soups the whole run has.
    pub planned: u64,
    /// Which of them this file is for; `None` for a merger with gaps in it.
    pub shard: Option<Shard>,
    /// What has been found.
    pub census: Census,
}

/// Why a text is not a [`CensusFile`] that can be used. The message reads on from the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusFileError {
    /// It is something else, for this reason.
    #[error("is not a census file: {0}")]
    NotACensus(String),
    /// It is of this format, which is a later release's.
    #[error("is in format {0}, and this version reads format {FORMAT}")]
    Format(u64),
    /// It is a merger that lacks some soups, and does not say which.
    #[error("is a merger with gaps in it; merge the shards themselves")]
    HasGaps,
    /// A field is missing, or its value is impossible.
    #[error("is damaged")]
    Damaged,
}

impl CensusFile {
    /// An object seen at most this often has its soup written out.
    pub const RARE: u64 = 10;

    /// An empty census for one shard of `planned` soups, unless those are more than 10^13.
    pub fn new(rule: Rule, seed: u64, planned: u64, shard: Shard) -> Option<Self> {
        let file = Self { rule, seed, planned, shard: Some(shard), census: Census::default() };
        (planned <= Census::MOST_SOUPS).then_some(file)
    }

    /// The numbers of the soups that it is for.
    pub fn soups(&self) -> Range<u64> {
        self.shard.unwrap_or(Shard::WHOLE).range(self.planned)
    }

    /// Whether all of those have been run.
    pub fn is_complete(&self) -> bool {
        self.shard.is_some() && self.soups().end - self.soups().start == self.census.soups
    }

    pub(super) fn is_possible(&self) -> bool {
        self.planned <= Census::MOST_SOUPS
            && self.census.soups <= self.soups().end - self.soups().start
            && self.census.is_possible()
    }

    fn sample(&self, seen: Sightings) -> Sample {
        let rle = || {
            let mut rle = Vec::new();
            soup(self.rule, self.seed, seen.first_soup).write(Format::Rle, &mut rle).ok()?;
            String::from_utf8(rle).ok()
        };
        Sample { soup: seen.first_soup, rle: (seen.count <= Self::RARE).then(rle).flatten() }
    }
}

/// The file's fields, in the order in which they are written.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
    rule: String,
    /// A string, since many readers of JSON round numbers above 2^53.
    seed: String,
    soups: u64,
    planned: u64,
    shard: Option<String>,
    #[serde(skip_deserializing)]
    complete: bool,
    unsettled: u64,
    objects: ByCode<u64>,
    samples: ByCode<Sample>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    unsettled_soups: BTreeSet<u64>,
}

#[derive(Serialize, Deserialize)]
struct Sample {
    soup: u64,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    rle: Option<String>,
}

/// A JSON object keyed by apgcode. It is written in the order of the list, and read in that of the codes.
struct ByCode<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for ByCode<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(code, value)| (code, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByCode<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(BTreeMap::deserialize(deserializer)?.into_iter().collect()))
    }
}

/// The JSON, on one line.
impl fmt::Display for CensusFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let objects = self.census.commonest_first();
        let stored = Stored {
            format: FORMAT,
            rule: self.rule.to_string(),
            seed: self.seed.to_string(),
            soups: self.census.soups,
            planned: self.planned,
            shard: self.shard.map(|shard| shard.to_string()),
            complete: self.is_complete(),
            unsettled: self.census.unsettled,
            objects: ByCode(
                objects.iter().map(|&(code, seen)| (code.into(), seen.count)).collect(),
            ),
            samples: ByCode(
                objects.iter().map(|&(code, seen)| (code.into(), self.sample(seen))).collect(),
            ),
            unsettled_soups: self.census.unsettled_soups.clone(),
        };
        f.write_str(&serde_json::to_string(&stored).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for CensusFile {
    type Err = CensusFileError;

    fn from_str(text: &str) -> Result<Self, CensusFileError> {
        use CensusFileError::{Damaged, Format, HasGaps, NotACensus};
        let json: Value = serde_json::from_str(text).map_err(|why| NotACensus(why.to_string()))?;
        // A later format may have other fields, so its number is looked at before any of them.
        match json["format"].as_u64() {
            Some(FORMAT) if json["shard"].is_null() => Err(HasGaps),
            Some(FORMAT) => Stored::deserialize(&json).ok().and_then(checked).ok_or(Damaged),
            Some(other) => Err(Format(other)),
            None => Err(NotACensus("it has no whole number as its `format`".into())),
        }
    }
}

fn checked(stored: Stored) -> Option<CensusFile> {
    let Stored { soups, unsettled, unsettled_soups, samples: ByCode(samples), .. } = stored;
    let (rule, seed) = (stored.rule.parse().ok()?, stored.seed.parse().ok()?);
    let mut file = CensusFile::new(rule, seed, stored.planned, stored.shard?.parse().ok()?)?;
    file.census = Census { soups, unsettled, unsettled_soups, objects: BTreeMap::new() };
    for (code, count) in stored.objects.0 {
        let sample = samples.binary_search_by(|sample| sample.0.cmp(&code)).ok()?;
        file.census.objects.insert(code, Sightings { count, first_soup: samples[sample].1.soup });
    }
    file.is_possible().then_some(file)
}
