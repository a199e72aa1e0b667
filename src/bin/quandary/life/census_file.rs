//! The census file.

use crate::shard::Shard;
use quandary::life::{Census, Format, Rule, Sightings, Surveyor};
use serde_json::{Map, Value, json};
use std::io;

const FORMAT: u64 = 1;
pub const MOST_SOUPS: u64 = 10_000_000_000_000;

pub struct Record {
    pub rule: Rule,
    pub seed: u64,
    /// The soups of the whole run.
    pub planned: u64,
    /// `None` for a merger with gaps in it.
    pub shard: Option<Shard>,
    pub census: Census,
}

impl Record {
    /// An object seen at most this often has its soup written out.
    pub const RARE: u64 = 10;

    pub fn is_complete(&self) -> bool {
        self.shard
            .map(|shard| shard.range(self.planned))
            .is_some_and(|soups| soups.end - soups.start == self.census.soups)
    }

    /// `surveyor` supplies the soups of the rare objects.
    pub fn to_json(&self, surveyor: &Surveyor) -> io::Result<Value> {
        let mut objects: Vec<_> = self.census.objects.iter().collect();
        objects.sort_by_key(|(_, seen)| std::cmp::Reverse(seen.count));
        let (mut counts, mut samples) = (Map::new(), Map::new());
        for (code, seen) in objects {
            let mut sample = json!({ "soup": seen.first_soup });
            if seen.count <= Self::RARE {
                let mut rle = Vec::new();
                surveyor.soup(seen.first_soup).write(Format::Rle, &mut rle)?;
                sample["rle"] = String::from_utf8_lossy(&rle).into();
            }
            counts.insert(code.clone(), seen.count.into());
            samples.insert(code.clone(), sample);
        }
        let mut file = json!({
            "format": FORMAT,
            "rule": self.rule.to_string(),
            "seed": self.seed.to_string(),
            "soups": self.census.soups,
            "planned": self.planned,
            "shard": self.shard.map(|shard| shard.to_string()),
            "complete": self.is_complete(),
            "unsettled": self.census.unsettled,
            "objects": counts,
            "samples": samples,
        });
        if !self.census.unsettled_soups.is_empty() {
            file["unsettled_soups"] = self.census.unsettled_soups.iter().copied().collect();
        }
        Ok(file)
    }

    /// The error is what to say after the file's name.
    pub fn parse(text: &str) -> Result<Self, String> {
        let file: Value =
            serde_json::from_str(text).map_err(|error| format!("is not a census file: {error}"))?;
        match file["format"].as_u64() {
            Some(FORMAT) if file["shard"].is_null() => {
                Err("is a merger with gaps in it; merge the shards themselves".into())
            }
            Some(FORMAT) => Self::from_json(&file).ok_or("is damaged".into()),
            Some(other) => {
                Err(format!("is in format {other}, and this version reads format {FORMAT}"))
            }
            None => Err("is not a census file: it has no whole number as its `format`".into()),
        }
    }

    fn from_json(file: &Value) -> Option<Self> {
        let up_to = |value: &Value, most| value.as_u64().filter(|&count| count <= most);
        let mut census = Census::default();
        census.soups = up_to(&file["soups"], MOST_SOUPS)?;
        census.unsettled = up_to(&file["unsettled"], census.soups)?;
        if let Some(soups) = file.get("unsettled_soups") {
            census.unsettled_soups =
                soups.as_array()?.iter().map(Value::as_u64).collect::<Option<_>>()?;
        }
        for (code, total) in file["objects"].as_object()? {
            code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_').then_some(())?;
            let count = up_to(total, 100_000 * census.soups)?;
            let first_soup = file["samples"][code]["soup"].as_u64()?;
            census.objects.insert(code.clone(), Sightings { count, first_soup });
        }
        let planned = up_to(&file["planned"], MOST_SOUPS)?;
        let shard: Shard = file["shard"].as_str()?.parse().ok()?;
        (census.soups <= shard.range(planned).end - shard.range(planned).start).then_some(())?;
        Some(Self {
            rule: file["rule"].as_str()?.parse().ok()?,
            seed: file["seed"].as_str()?.parse().ok()?,
            planned,
            shard: Some(shard),
            census,
        })
    }
}
