//! Running random soups until they settle.

use super::ash::Separator;
use super::census::{Census, Sightings};
use super::object::Point;
use crate::life::engine::{Kernel, Tiles};
use crate::life::leaf::Leaf;
use crate::life::{Pattern, Rule, World};
use crate::opaque::opaque;
use crate::parallel::{self, Workers};
use crate::split_mix::SplitMix;
use crate::{Budget, Stop};
use std::ops::Range;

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

/// Runs numbered 16×16 soups on the plane until they settle, and counts what they leave. It remembers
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
    seed: u64,
    budget: Budget,
    kernel: Kernel,
    tiles: Tiles,
    separator: Separator,
    cells: Vec<Point>,
}

opaque!([] Surveyor);

/// A surveyor of the same soups, for another thread. It has met no objects yet.
impl Clone for Surveyor {
    fn clone(&self) -> Self {
        Self::unchecked(self.rule, self.seed).budget(self.budget.clone())
    }
}

/// One thread's soups. Its surveyor lasts from one job to the next, with the objects that it has met.
#[derive(Default)]
struct Job {
    soups: Range<u64>,
    surveyor: Option<Surveyor>,
    census: Census,
    stop: Option<Stop>,
}

fn soup_leaf(seed: u64, number: u64) -> Leaf {
    let mut random = SplitMix::stream(seed, number);
    let words = [(); 4].map(|()| random.next());
    Leaf::from_rows(|y| (words[y / 4] >> (16 * (y % 4))) as u16)
}

pub(super) fn soup(rule: Rule, seed: u64, number: u64) -> Pattern {
    let cells = soup_leaf(seed, number).cells().map(|(x, y)| (x as i128, y as i128));
    Pattern::from_cells(World { rule, ..World::default() }, cells).unwrap_or_default()
}

enum Fate {
    Settled,
    Unsettled,
    Exploded,
}

impl Surveyor {
    /// Generations between looks at the population: a multiple of the commonest periods.
    const BETWEEN_LOOKS: u64 = 48;
    const LONGEST_LIFE: u64 = 100_000;
    const MOST_AWAKE: usize = 2000;
    const MOST_TILES: usize = 30_000;

    /// A surveyor of the soups of a seed.
    ///
    /// # Errors
    /// If the rule explodes. That is judged on the same few soups whatever the seed.
    pub fn new(rule: Rule, seed: u64) -> Result<Self, CensusError> {
        Self::within(rule, seed, Budget::unlimited())
    }

    /// The same with a [budget](Self::budget), which also limits the judging of the rule. A rule that
    /// has not been judged when that runs out is given the benefit of the doubt.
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
    pub fn within(rule: Rule, seed: u64, budget: Budget) -> Result<Self, CensusError> {
        let (mut surveyor, started) = (Self::unchecked(rule, 0), budget.started());
        let (mut calm, mut exploded) = (0, 0);
        while calm < 3 {
            match surveyor.run(calm + exploded, &mut Census::default(), &started) {
                Err(_) => break,
                Ok(Fate::Settled) => calm += 1,
                _ if exploded == 4 => return Err(CensusError::Explodes),
                _ => exploded += 1,
            }
        }
        Ok(Self { seed, budget, ..surveyor })
    }

    /// Limits each call. Its nodes are soups.
    #[must_use]
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    fn unchecked(rule: Rule, seed: u64) -> Self {
        Self {
            rule,
            seed,
            budget: Budget::unlimited(),
            kernel: Kernel::new(rule),
            tiles: Tiles::empty(),
            separator: Separator::new(rule),
            cells: Vec::new(),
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
        soup(self.rule, self.seed, number)
    }

    /// Adds some soups to a census.
    ///
    /// # Errors
    /// If the budget runs out. The soups finished until then have been added.
    pub fn survey(&mut self, soups: Range<u64>, census: &mut Census) -> Result<(), Stop> {
        let (mut meter, budget) = (self.budget.meter(), self.budget.started());
        for soup in soups {
            meter.spend(|| 0)?;
            if !matches!(self.run(soup, census, &budget)?, Fate::Settled) {
                census.unsettled += 1;
                census.name_unsettled(soup);
            }
            census.soups += 1;
        }
        Ok(())
    }

    /// Does what [`survey`](Self::survey) does on some threads, and tells `progress` how many more soups
    /// have been added, a few hundred at a time.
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
        &self,
        mut soups: Range<u64>,
        threads: usize,
        census: &mut Census,
        mut progress: impl FnMut(u64) + Send,
    ) -> Result<(), Stop> {
        const SOUPS_A_JOB: usize = 250;
        let (mut meter, budget) = (self.budget.meter(), self.budget.started());
        let fill = |job: &mut Job| {
            let first = soups.start;
            job.soups = first..first;
            let mut taken = soups.by_ref().take(SOUPS_A_JOB);
            job.stop = taken.try_for_each(|_| meter.spend(|| 0).map(|()| job.soups.end += 1)).err();
            soups.start > first
        };
        let work = |job: &mut Job| {
            let surveyor = job.surveyor.get_or_insert_with(|| self.clone().budget(budget.clone()));
            job.stop = surveyor.survey(job.soups.clone(), &mut job.census).err().or(job.stop);
        };
        parallel::in_order(threads, fill, work, |job| {
            progress(job.census.soups);
            census.merge(&std::mem::take(&mut job.census));
            job.stop.map_or(Ok(()), Err)
        })
    }

    fn run(&mut self, soup: u64, census: &mut Census, budget: &Budget) -> Result<Fate, Stop> {
        let workers = Workers::new(1);
        self.tiles.restart(soup_leaf(self.seed, soup));
        let (mut population, mut steady, mut wait, mut next_try) = (0, 0, 1, 8192);
        for generation in
            (1..Self::LONGEST_LIFE / Self::BETWEEN_LOOKS).map(|look| look * Self::BETWEEN_LOOKS)
        {
            let awake = (0..Self::BETWEEN_LOOKS / 8)
                .map(|_| self.tiles.step(&self.kernel, 8, false, &workers))
                .last()
                .unwrap_or(0);
            if awake > Self::MOST_AWAKE || self.tiles.len() > Self::MOST_TILES {
                return Ok(Fate::Exploded);
            } else if generation % (16 * Self::BETWEEN_LOOKS) == 0 {
                budget.check()?;
            }
            let before = std::mem::replace(&mut population, self.tiles.population());
            steady = if before == population { steady + 1 } else { 0 };
            // An unusual period keeps the population from looking steady, so now and then try anyway.
            let is_due = generation >= next_try;
            if awake > 0 && steady <= wait && !is_due {
                continue;
            }
            self.cells.clear();
            self.tiles.each_cell(|x, y| self.cells.push((x as i32, y as i32)));
            self.cells.sort_unstable();
            let longest = if is_due { (generation / 128).min(256) } else { Self::BETWEEN_LOOKS };
            if let Some(ash) = self.separator.separate(&self.cells, longest as usize, budget)? {
                ash.iter()
                    .flat_map(|placed| &placed.0.apgcodes)
                    .for_each(|code| census.add(code, Sightings { count: 1, first_soup: soup }));
                return Ok(Fate::Settled);
            }
            (steady, wait) = (0, wait + 1);
            if is_due {
                next_try *= 2;
            }
        }
        Ok(Fate::Unsettled)
    }
}
