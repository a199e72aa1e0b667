//! Adding up the shards of a census.

use super::{CensusFile, Soups};
use crate::parallel::Shard;
use std::collections::BTreeMap;

/// Adds up the [`CensusFile`]s of one run, in any order. Each has a name, for messages.
///
/// ```
/// use quandary::life::{CensusFile, Merger, Rule, Surveyor};
///
/// let shard = |shard: &str| -> Result<CensusFile, Box<dyn std::error::Error>> {
///     let mut file = CensusFile::new(Rule::LIFE, 7, 30, shard.parse()?).unwrap();
///     Surveyor::new(file.rule, 7)?.survey(file.soups(), &mut file.census)?;
///     Ok(file)
/// };
/// let mut merger = Merger::new("c.json", shard("3/3")?)?;
/// merger.add("a.json", &shard("1/3")?)?;
/// assert_eq!(merger.gaps(), ["missing 1 of 3 shards: 2"]);
/// merger.add("b.json", &shard("2/3")?)?;
/// assert_eq!(merger.finish(), shard("1/1")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Merger {
    /// With the first file's shard, until it is finished.
    sum: CensusFile,
    first_name: String,
    /// The file's name for each shard that has been added, by its number.
    names: BTreeMap<u64, String>,
    /// A sentence for each shard that is not complete.
    partial: Vec<String>,
}

/// Why a file cannot be added to a [`Merger`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// It differs from the first file in something that the shards of a run share.
    #[error("{} is from another run: its {what} is {}, and that of {} is {}", names[1], values[1], names[0], values[0])]
    OtherRun {
        /// What differs, such as `seed`.
        what: &'static str,
        /// The first file and this one.
        names: [String; 2],
        /// What each has.
        values: [String; 2],
    },
    /// Its shard has been added already.
    #[error("shard {shard} is given twice: in {} and in {}", names[0], names[1])]
    Repeated {
        /// The shard.
        shard: Shard,
        /// The earlier file and this one.
        names: [String; 2],
    },
    /// The file of this name is itself a merger that lacks some soups.
    #[error("{0} is a merger with gaps in it; merge the shards themselves")]
    HasGaps(String),
}

impl Merger {
    /// Starts from one file.
    ///
    /// # Errors
    /// If it is a merger with gaps.
    pub fn new(name: &str, first: CensusFile) -> Result<Self, MergeError> {
        let sum = CensusFile { census: Default::default(), source: first.source.clone(), ..first };
        let mut merger =
            Self { sum, first_name: name.into(), names: BTreeMap::new(), partial: Vec::new() };
        merger.add(name, &first).map(|()| merger)
    }

    /// Adds another.
    ///
    /// # Errors
    /// If it is from another run, repeats a shard or has gaps. Nothing has then been added.
    pub fn add(&mut self, name: &str, file: &CensusFile) -> Result<(), MergeError> {
        let shard = file.shard.ok_or_else(|| MergeError::HasGaps(name.into()))?;
        let mut pairs = shared_by_shards(&self.sum).into_iter().zip(shared_by_shards(file));
        if let Some(((what, first), (_, this))) = pairs.find(|(first, this)| first != this) {
            let names = [self.first_name.clone(), name.into()];
            return Err(MergeError::OtherRun { what, names, values: [first, this] });
        } else if let Some(earlier) = self.names.get(&shard.number()) {
            return Err(MergeError::Repeated { shard, names: [earlier.clone(), name.into()] });
        } else if !file.is_complete() {
            let soups = file.census.soups;
            self.partial
                .push(format!("shard {shard}, in {name}, is partial: it has {soups} soups"));
        }
        self.names.insert(shard.number(), name.into());
        self.sum.census.merge(&file.census);
        Ok(())
    }

    /// What the files so far lack of the whole run, in words: each shard that was stopped before its
    /// end, and then those that have not been added.
    pub fn gaps(&self) -> Vec<String> {
        const NAMED: usize = 20;
        let of = shards(&self.sum);
        let count = of - self.names.len() as u64;
        let numbers = (1..=of).filter(|number| !self.names.contains_key(number)).take(NAMED);
        let list = Vec::from_iter(numbers.map(|number| number.to_string())).join(", ");
        let more = if count > NAMED as u64 { " and more" } else { "" };
        let missing = (count > 0).then(|| format!("missing {count} of {of} shards: {list}{more}"));
        self.partial.iter().cloned().chain(missing).collect()
    }

    /// The sum. If there are no gaps, it is the file that one run of all the soups would give.
    pub fn finish(self) -> CensusFile {
        CensusFile { shard: self.gaps().is_empty().then_some(Shard::WHOLE), ..self.sum }
    }
}

fn shards(file: &CensusFile) -> u64 {
    file.shard.map_or(1, Shard::of)
}

fn shared_by_shards(file: &CensusFile) -> [(&'static str, String); 6] {
    let none = || String::from("none");
    let [seed, root, symmetry] = match &file.source {
        Soups::Seeded(seed) => [seed.to_string(), none(), none()],
        Soups::Catagolue { root, symmetry } => [none(), root.clone(), symmetry.to_string()],
    };
    [
        ("rule", file.rule.to_string()),
        ("root", root),
        ("symmetry", symmetry),
        ("seed", seed),
        ("number of soups", file.planned.to_string()),
        ("number of shards", shards(file).to_string()),
    ]
}
