//! The tally of what some soups left.

use std::collections::{BTreeMap, BTreeSet};

/// The objects that some soups left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of soups that were run.
    pub soups: u64,
    /// How many of them did not settle. What they left is not counted.
    pub unsettled: u64,
    /// The numbers of those soups.
    pub unsettled_soups: BTreeSet<u64>,
    /// What they left, by apgcode.
    pub objects: BTreeMap<String, Sightings>,
    /// The ten soups that took longest to settle, the longest first. A seed's soups have no such record.
    pub longest_lived: Vec<Lifespan>,
}

/// How long a soup took to settle, as [`Pattern::identify`](crate::life::Pattern::identify) counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Lifespan {
    /// The soup's number.
    pub soup: u64,
    /// The first generation from which it is only what it leaves.
    pub generations: u64,
}

/// How often a census met one kind of object, and where first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Sightings {
    /// How many there were.
    pub count: u64,
    /// The number of the first soup that left one.
    pub first_soup: u64,
}

impl Census {
    /// The most soups that a run may have.
    pub(super) const MOST_SOUPS: u64 = 10_000_000_000_000;
    const LIFESPANS_KEPT: usize = 10;

    /// Adds a census of other soups. The order of adding does not matter.
    ///
    /// ```
    /// use quandary::life::{Census, Rule, Surveyor};
    ///
    /// let [mut first, mut second, mut both]: [Census; 3] = Default::default();
    /// let mut surveyor = Surveyor::new(Rule::LIFE, 1)?;
    /// surveyor.survey(0..5, &mut first)?;
    /// surveyor.survey(5..9, &mut second)?;
    /// surveyor.survey(0..9, &mut both)?;
    /// first.merge(&second);
    /// assert_eq!(first, both);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn merge(&mut self, other: &Self) {
        self.soups += other.soups;
        self.unsettled += other.unsettled;
        self.unsettled_soups.extend(&other.unsettled_soups);
        other.longest_lived.iter().for_each(|&lifespan| self.rank(lifespan));
        other.objects.iter().for_each(|(code, &seen)| self.add(code, seen));
    }

    /// The objects, the commonest first and then in the order of their codes.
    ///
    /// ```
    /// use quandary::life::{Census, Rule, Surveyor};
    ///
    /// let mut census = Census::default();
    /// Surveyor::new(Rule::LIFE, 1)?.survey(0..20, &mut census)?;
    /// let (code, blinkers) = census.commonest_first()[0];
    /// assert_eq!((code, blinkers.count), ("xp2_7", 118));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn commonest_first(&self) -> Vec<(&str, Sightings)> {
        let mut objects = Vec::from_iter(self.objects.iter().map(|(code, &seen)| (&**code, seen)));
        objects.sort_by_key(|(_, seen)| std::cmp::Reverse(seen.count));
        objects
    }

    /// Whether a run could have left it. The bounds also keep the sums of a merger from overflowing.
    pub(in crate::life::study) fn is_possible(&self) -> bool {
        const MOST_OBJECTS_A_SOUP: u64 = 100_000;
        let is_object = |(code, seen): (&String, &Sightings)| {
            code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
                && seen.count <= MOST_OBJECTS_A_SOUP * self.soups
        };
        (self.unsettled..=Self::MOST_SOUPS).contains(&self.soups)
            && self.objects.iter().all(is_object)
    }

    /// The fewest generations that could be among the longest lives.
    pub(super) fn life_to_beat(&self) -> u64 {
        self.longest_lived.get(Self::LIFESPANS_KEPT - 1).map_or(0, |last| last.generations)
    }

    pub(super) fn rank(&mut self, lifespan: Lifespan) {
        self.longest_lived.push(lifespan);
        self.longest_lived.sort_by_key(|it| (std::cmp::Reverse(it.generations), it.soup));
        self.longest_lived.truncate(Self::LIFESPANS_KEPT);
    }

    pub(super) fn add(&mut self, code: &str, seen: Sightings) {
        if let Some(known) = self.objects.get_mut(code) {
            known.count = known.count.saturating_add(seen.count);
            known.first_soup = known.first_soup.min(seen.first_soup);
        } else {
            self.objects.insert(code.to_owned(), seen);
        }
    }
}
