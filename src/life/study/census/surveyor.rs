//! Running random soups until they settle.

use super::flight::Flight;
use super::lifespan::lifespan;
use super::patient::{Fate, Patient};
use super::{Census, Lifespan, Sightings, Soups};
use crate::clock::Instant;
use crate::life::study::ash::Separator;
use crate::life::study::object::Point;
use crate::life::{Pattern, Rule};
use crate::opaque::opaque;
use crate::{Budget, Stop, VectorLevel, parallel};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// Why a rule can have no census.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CensusError {
    /// Most of its soups grow without end.
    #[error(
        "this rule explodes: most of its soups grow without end, so they leave nothing to count"
    )]
    Explodes,
}

/// Runs numbered soups on the plane until they settle, and counts what they leave. It remembers
/// the objects that it has met, so keep one for each thread.
///
/// ```
/// use quandary::life::{Census, Rule, Surveyor};
///
/// let mut census = Census::default();
/// Surveyor::new(Rule::LIFE, 1)?.survey(0..100, &mut census)?;
/// assert!(census.objects["xs4_33"].count > 400);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Surveyor {
    rule: Rule,
    soups: Soups,
    budget: Budget,
    /// In Conway's Life.
    flight: Option<Flight>,
    patient: Patient,
    separator: Separator,
}

opaque!([] Surveyor);

/// A surveyor of the same soups, for another thread. It has met no objects yet.
impl Clone for Surveyor {
    fn clone(&self) -> Self {
        Self::unchecked(self.rule, self.soups.clone()).budget(self.budget.clone())
    }
}

/// One thread's soups. Its surveyor lasts from one job to the next, with the objects that it has met.
#[derive(Default)]
struct Job {
    soups: Range<u64>,
    surveyor: Option<Surveyor>,
    census: Census,
    contenders: Vec<Lifespan>,
    stop: Option<Stop>,
}

impl Surveyor {
    /// A surveyor of the soups of a seed.
    ///
    /// # Errors
    /// If the rule explodes. That is judged on the same few soups whatever the seed.
    pub fn new(rule: Rule, seed: u64) -> Result<Self, CensusError> {
        Self::within(rule, seed, Budget::unlimited())
    }

    /// A surveyor of any [`Soups`], with a [budget](Self::budget), which also limits the judging of the
    /// rule. A rule that has not been judged when that runs out is given the benefit of the doubt.
    ///
    /// ```
    /// use quandary::Budget;
    /// use quandary::life::{CensusError, Surveyor};
    /// use std::time::Duration;
    ///
    /// let budget = Budget::unlimited().time(Duration::from_secs(600));
    /// assert_eq!(Surveyor::within("Seeds".parse()?, 1, budget).unwrap_err(), CensusError::Explodes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the rule explodes.
    pub fn within(
        rule: Rule,
        soups: impl Into<Soups>,
        budget: Budget,
    ) -> Result<Self, CensusError> {
        let (mut surveyor, started) = (Self::unchecked(rule, Soups::Seeded(0)), budget.started());
        let (mut calm, mut exploded) = (0, 0);
        while calm < 3 {
            match surveyor.settle(&surveyor.soups.cells(calm + exploded), &started) {
                Err(_) => break,
                Ok(Fate::Settled(_)) => calm += 1,
                _ if exploded == 4 => return Err(CensusError::Explodes),
                _ => exploded += 1,
            }
        }
        Ok(Self { soups: soups.into(), budget, ..surveyor })
    }

    /// Limits each call. Its nodes are soups.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    fn unchecked(rule: Rule, soups: Soups) -> Self {
        Self {
            rule,
            soups,
            budget: Budget::unlimited(),
            flight: (rule == Rule::LIFE).then(|| Flight::new(VectorLevel::current())),
            patient: Patient::new(rule),
            separator: Separator::new(rule),
        }
    }

    /// The soup with this number.
    ///
    /// ```
    /// use quandary::life::{Rule, Surveyor};
    ///
    /// let soup = Surveyor::new(Rule::LIFE, 1)?.soup(42);
    /// assert!(soup.cells()?.all(|(x, y)| (0..16).contains(&x) && (0..16).contains(&y)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn soup(&self, number: u64) -> Pattern {
        self.soups.soup(self.rule, number)
    }

    /// Adds some soups to a census.
    ///
    /// # Errors
    /// If the budget runs out. The soups finished until then have been added.
    pub fn survey(&mut self, soups: Range<u64>, census: &mut Census) -> Result<(), Stop> {
        let mut contenders = Vec::new();
        let ended = self.count(soups, census, &mut contenders);
        self.rank(&mut contenders, census).and(ended)
    }

    /// Does what [`survey`](Self::survey) does on some threads, and about once a second shows `watch` the
    /// census so far. That always has the soups up to some number, so a run can be taken up from it.
    ///
    /// ```
    /// use quandary::life::{Census, Rule, Surveyor};
    ///
    /// let mut surveyor = Surveyor::new(Rule::LIFE, 1)?;
    /// let (mut alone, mut shared) = (Census::default(), Census::default());
    /// surveyor.survey(0..300, &mut alone)?;
    /// surveyor.survey_on_threads(0..300, 2, &mut shared, |_| {})?;
    /// assert_eq!(alone, shared);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out. The soups before the first unfinished one have been added.
    pub fn survey_on_threads(
        &mut self,
        mut soups: Range<u64>,
        threads: usize,
        census: &mut Census,
        mut watch: impl FnMut(&Census) + Send,
    ) -> Result<(), Stop> {
        const SOUPS_A_JOB: usize = 250;
        const BETWEEN_WATCHES: Duration = Duration::from_secs(1);
        let (mut meter, budget) = (self.budget.meter(), self.budget.started());
        let (rule, source) = (self.rule, self.soups.clone());
        let (mut contenders, mut watched) = (Vec::new(), Instant::now());
        let fill = |job: &mut Job| {
            let first = soups.start;
            job.soups = first..first;
            let mut taken = soups.by_ref().take(SOUPS_A_JOB);
            job.stop = taken.try_for_each(|_| meter.spend(|| 0).map(|()| job.soups.end += 1)).err();
            soups.start > first
        };
        let work = |job: &mut Job| {
            let new = || Self::unchecked(rule, source.clone()).budget(budget.clone());
            let surveyor = job.surveyor.get_or_insert_with(new);
            let ended = surveyor.count(job.soups.clone(), &mut job.census, &mut job.contenders);
            job.stop = ended.err().or(job.stop);
        };
        let ended = parallel::in_order(threads, fill, work, |job| {
            census.merge(&std::mem::take(&mut job.census));
            contenders.append(&mut job.contenders);
            if watched.elapsed() >= BETWEEN_WATCHES {
                self.rank(&mut contenders, census)?;
                watch(census);
                watched = Instant::now();
            }
            job.stop.map_or(Ok(()), Err)
        });
        self.rank(&mut contenders, census).and(ended)
    }

    /// Tallies some soups. Each of Catagolue's that settles joins `contenders`, with a bound on its lifespan.
    fn count(
        &mut self,
        soups: Range<u64>,
        census: &mut Census,
        contenders: &mut Vec<Lifespan>,
    ) -> Result<(), Stop> {
        const MOST_CONTENDERS: usize = 1 << 20;
        let (mut meter, budget) = (self.budget.meter(), self.budget.started());
        // The separator keeps one copy of each code, and its address is much quicker to look up than its text.
        let mut sightings = FxHashMap::<usize, (Arc<str>, Sightings)>::default();
        let ended = soups.into_iter().try_for_each(|soup| {
            meter.spend(|| 0)?;
            let see = |code: &Arc<str>| {
                let new = || (Arc::clone(code), Sightings { count: 0, first_soup: soup });
                sightings.entry(code.as_ptr().addr()).or_insert_with(new).1.count += 1;
            };
            match self.settle(&self.soups.cells(soup), &budget)? {
                Fate::Settled(ash) => {
                    ash.apgcodes().for_each(see);
                    let bound = Lifespan { soup, generations: ash.settled_by };
                    contenders.extend(self.is_catagolues().then_some(bound));
                }
                Fate::Growing(codes) => codes.iter().for_each(see),
                Fate::Unsettled => {
                    census.unsettled += 1;
                    census.unsettled_soups.insert(soup);
                }
            }
            census.soups += 1;
            if contenders.len() == MOST_CONTENDERS {
                self.rank(contenders, census)?;
            }
            Ok(())
        });
        sightings.into_values().for_each(|(code, seen)| census.add(&code, seen));
        ended
    }

    /// Records the longest lives. An exact lifespan costs as much as dozens of soups, so it is worked out
    /// only for a contender whose bound could still earn it a place. A stopped run needs them too.
    fn rank(&mut self, contenders: &mut Vec<Lifespan>, census: &mut Census) -> Result<(), Stop> {
        contenders.retain(|it| it.generations >= census.life_to_beat());
        contenders.sort_unstable_by_key(|it| std::cmp::Reverse(it.generations));
        for Lifespan { soup, generations: bound } in contenders.drain(..) {
            if bound < census.life_to_beat() {
                break;
            }
            let cells = self.soups.cells(soup);
            if let Fate::Settled(ash) = self.settle(&cells, &Budget::unlimited())? {
                let generations = lifespan(self.rule, &cells, &ash, self.flight.as_mut())?;
                census.rank(Lifespan { soup, generations });
            }
        }
        Ok(())
    }

    fn settle(&mut self, soup: &[Point], budget: &Budget) -> Result<Fate, Stop> {
        if let Some(flight) = &mut self.flight
            && let Some(ash) = flight.settle(soup, &mut self.separator, budget)?
        {
            return Ok(Fate::Settled(ash));
        }
        let names_growth = self.is_catagolues();
        self.patient.settle(soup, &mut self.separator, names_growth, budget)
    }

    /// A seed's census has neither codes for growth nor lifespans, since its file has no place for them.
    fn is_catagolues(&self) -> bool {
        matches!(self.soups, Soups::Catagolue { .. })
    }
}
