//! Adding up the shards of a census.

use super::census_file::Record;
use crate::failure::Failure;
use crate::input::Input;
use crate::shard::Shard;
use quandary::Budget;
use quandary::life::Census;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const WHOLE: Shard = Shard { number: 1, of: 1 };

/// The sum of some shards of one run, and in words what it lacks.
pub fn merge(paths: &[PathBuf], budget: &Budget) -> Result<(Record, Vec<String>), Failure> {
    let refuse = |message| Err(Failure::Usage(message));
    let (mut sum, mut seen, mut gaps) = (None, BTreeMap::new(), Vec::new());
    for path in paths {
        let (record, name, first) = (load(path, budget)?, path.display(), paths[0].display());
        let sum = sum.get_or_insert(Record { census: Census::default(), ..record });
        let mut pairs = traits(&record).into_iter().zip(traits(sum));
        if let Some(((what, theirs), (_, ours))) = pairs.find(|(theirs, ours)| theirs != ours) {
            return refuse(format!(
                "{name} is from another run: its {what} is {theirs}, and that of {first} is {ours}"
            ));
        }
        let (shard, soups) = (record.shard.unwrap_or(WHOLE), record.census.soups);
        if let Some(twin) = seen.insert(shard.number, path).map(|twin| twin.display()) {
            return refuse(format!("shard {shard} is given twice: in {twin} and in {name}"));
        } else if !record.is_complete() {
            gaps.push(format!("shard {shard}, in {name}, is partial: it has {soups} soups"));
        }
        sum.census.merge(&record.census);
    }
    let Some(mut sum) = sum else { return refuse("there is nothing to merge".into()) };
    gaps.extend(missing(sum.shard.unwrap_or(WHOLE).of, &seen));
    sum.shard = gaps.is_empty().then_some(WHOLE);
    Ok((sum, gaps))
}

fn load(path: &Path, budget: &Budget) -> Result<Record, Failure> {
    let (name, text) = Input::open(path, budget)?.into_text()?;
    Record::parse(&text).map_err(|reason| Failure::Usage(format!("{name} {reason}")))
}

/// What the shards of one run have in common.
fn traits(record: &Record) -> [(&'static str, String); 4] {
    [
        ("rule", record.rule.to_string()),
        ("seed", record.seed.to_string()),
        ("number of soups", record.planned.to_string()),
        ("number of shards", record.shard.unwrap_or(WHOLE).of.to_string()),
    ]
}

fn missing<T>(of: u64, seen: &BTreeMap<u64, T>) -> Option<String> {
    const NAMED: usize = 20;
    let count = of - seen.len() as u64;
    let numbers = (1..=of).filter(|number| !seen.contains_key(number)).take(NAMED);
    let list = Vec::from_iter(numbers.map(|number| number.to_string())).join(", ");
    let more = if count > NAMED as u64 { " and more" } else { "" };
    (count > 0).then(|| format!("missing {count} of {of} shards: {list}{more}"))
}
