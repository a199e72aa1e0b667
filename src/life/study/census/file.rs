//! The census file: one JSON object, in format 1 for the soups of a seed and 2 for Catagolue's.

use super::{Census, Lifespan, Sightings, Soups};
use crate::life::{Format, Rule};
use crate::parallel::Shard;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

const SEEDED: u64 = 1;
const CATAGOLUE: u64 = 2;

/// A [`Census`], with what is needed to repeat it and to [merge](super::Merger) it with the other
/// shards of its run. It is shown and parsed as the file of `quandary life census`.
///
/// ```
/// use quandary::life::{CensusFile, Rule, Surveyor};
///
/// let mut file = CensusFile::new(Rule::LIFE, 7, 100, "2/5".parse()?).unwrap();
/// Surveyor::new(file.rule, 7)?.survey(file.remaining(), &mut file.census)?;
/// assert!(file.is_complete() && file.census.soups == 20);
/// assert_eq!(file.to_string().parse::<CensusFile>()?, file);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusFile {
    /// The rule.
    pub rule: Rule,
    /// Where its soups come from.
    pub source: Soups,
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
    #[error("is in format {0}, and this version reads formats {SEEDED} and {CATAGOLUE}")]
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
    pub fn new(rule: Rule, source: impl Into<Soups>, planned: u64, shard: Shard) -> Option<Self> {
        let file = Self {
            rule,
            source: source.into(),
            planned,
            shard: Some(shard),
            census: Census::default(),
        };
        (planned <= Census::MOST_SOUPS).then_some(file)
    }

    /// The numbers of the soups that it is for.
    pub fn soups(&self) -> Range<u64> {
        self.shard.unwrap_or(Shard::WHOLE).range(self.planned)
    }

    /// Those that have not been run. A census that was stopped goes on with them.
    pub fn remaining(&self) -> Range<u64> {
        self.soups().start + self.census.soups..self.soups().end
    }

    /// Whether all its soups have been run.
    pub fn is_complete(&self) -> bool {
        self.shard.is_some() && self.remaining().is_empty()
    }

    pub(in crate::life::study) fn is_possible(&self) -> bool {
        self.planned <= Census::MOST_SOUPS
            && self.census.soups <= self.soups().end - self.soups().start
            && self.census.is_possible()
    }

    fn sample(&self, seen: Sightings) -> Sample {
        let rle = || {
            let mut rle = Vec::new();
            self.source.soup(self.rule, seen.first_soup).write(Format::Rle, &mut rle).ok()?;
            String::from_utf8(rle).ok()
        };
        // A soup of Catagolue's is known everywhere by its id.
        let is_written = seen.count <= Self::RARE && matches!(self.source, Soups::Seeded(_));
        Sample { soup: seen.first_soup, rle: is_written.then(rle).flatten() }
    }
}

/// The file's fields, in the order in which they are written.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u64,
    rule: String,
    /// A string, since many readers of JSON round numbers above 2^53.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    root: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<String>,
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    longest_lived: Vec<Lifespan>,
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
        let (format, seed, root, symmetry) = match &self.source {
            Soups::Seeded(seed) => (SEEDED, Some(seed.to_string()), None, None),
            Soups::Catagolue { root, symmetry } => {
                (CATAGOLUE, None, Some(root.clone()), Some(symmetry.to_string()))
            }
        };
        let stored = Stored {
            format,
            rule: self.rule.to_string(),
            seed,
            root,
            symmetry,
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
            longest_lived: self.census.longest_lived.clone(),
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
            Some(SEEDED | CATAGOLUE) if json["shard"].is_null() => Err(HasGaps),
            Some(SEEDED | CATAGOLUE) => {
                Stored::deserialize(&json).ok().and_then(checked).ok_or(Damaged)
            }
            Some(other) => Err(Format(other)),
            None => Err(NotACensus("it has no whole number as its `format`".into())),
        }
    }
}

fn checked(stored: Stored) -> Option<CensusFile> {
    let Stored { soups, unsettled, unsettled_soups, samples: ByCode(samples), .. } = stored;
    let source = match stored.format {
        SEEDED => Soups::Seeded(stored.seed?.parse().ok()?),
        _ => Soups::catagolue(&stored.root?, stored.symmetry?.parse().ok()?).ok()?,
    };
    let (rule, shard) = (stored.rule.parse().ok()?, stored.shard?.parse().ok()?);
    let mut file = CensusFile::new(rule, source, stored.planned, shard)?;
    file.census = Census { soups, unsettled, unsettled_soups, ..Census::default() };
    stored.longest_lived.into_iter().for_each(|lifespan| file.census.rank(lifespan));
    for (code, count) in stored.objects.0 {
        let sample = samples.binary_search_by(|sample| sample.0.cmp(&code)).ok()?;
        file.census.objects.insert(code, Sightings { count, first_soup: samples[sample].1.soup });
    }
    file.is_possible().then_some(file)
}
