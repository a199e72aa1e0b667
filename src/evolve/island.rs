//! One population: choosing its parents, and planning who is replaced.

use super::wheel::Wheel;
use super::{Random, Replacement, Selection, Settings};

/// A genome and its score.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Member<Genome> {
    /// The genome.
    pub genome: Genome,
    /// What the fitness function gave for it.
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::float"))]
    pub fitness: f64,
}

/// Where the next holder of a place comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Newcomer,
    Child,
    /// The present holder, mutated.
    Mutant,
}

/// The places to be filled in a generation.
pub(super) type Plan = Vec<(usize, Origin)>;

pub(super) struct Island<Genome> {
    pub(super) members: Vec<Member<Genome>>,
    /// Each member's [merit](Settings::merit).
    merits: Vec<f64>,
    /// The best merit since the last restart, and the generations for which it has stood.
    pub(super) record: f64,
    pub(super) stale: u64,
    wheel: Wheel,
}

impl<Genome> Island<Genome> {
    pub(super) fn new(members: Vec<Member<Genome>>, settings: &Settings) -> Self {
        let merits = members.iter().map(|member| settings.merit(member.fitness)).collect();
        Self { members, merits, record: f64::NEG_INFINITY, stale: 0, wheel: Wheel::default() }
    }

    /// Swaps `member` with the one at a place.
    #[inline]
    pub(super) fn admit(&mut self, place: usize, member: &mut Member<Genome>, settings: &Settings) {
        self.merits[place] = settings.merit(member.fitness);
        std::mem::swap(&mut self.members[place], member);
    }

    pub(super) fn age(&mut self) {
        let best = self
            .merits
            .iter()
            .fold(f64::NEG_INFINITY, |best, &merit| if merit > best { merit } else { best });
        self.stale = if best > self.record { 0 } else { self.stale.saturating_add(1) };
        self.record = self.record.max(best);
    }

    /// The places of the best few, or of the worst, from the most extreme.
    pub(super) fn extremes(&self, count: usize, are_best: bool) -> Vec<usize> {
        let order = |a: &usize, b: &usize| {
            let best_first = self.merits[*b].total_cmp(&self.merits[*a]).then(a.cmp(b));
            if are_best { best_first } else { best_first.reverse() }
        };
        // Whenever the list has twice `count`, its worse half is dropped. A later place must then beat the
        // last one kept.
        let (mut places, mut bar) = (Vec::with_capacity(2 * count), None);
        for place in (0..self.merits.len()).take_while(|_| count > 0) {
            if bar.is_none_or(|bar| order(&place, &bar).is_lt()) {
                places.push(place);
                if places.len() == 2 * count {
                    bar = Some(*places.select_nth_unstable_by(count - 1, order).1);
                    places.truncate(count);
                }
            }
        }
        places.sort_unstable_by(order);
        places.truncate(count);
        places
    }

    /// Plans a generation, and gets ready to choose its parents.
    pub(super) fn plan(
        &mut self,
        generation: u64,
        settings: &Settings,
        random: &mut Random,
        plan: &mut Plan,
    ) {
        plan.clear();
        let everyone = 0..self.members.len();
        if settings.restart_when_stale.is_some_and(|wait| self.stale >= wait) {
            self.record = f64::NEG_INFINITY;
            return plan.extend(everyone.map(|place| (place, Origin::Newcomer)));
        }
        let is_stale_for = |generations| self.stale > 0 && self.stale.is_multiple_of(generations);
        let disaster = (settings.disaster_at.filter(|disaster| disaster.generations == generation))
            .or(settings.disaster_when_stale.filter(|disaster| is_stale_for(disaster.generations)));
        if let Some(disaster) = disaster {
            return plan.extend(
                self.extremes(disaster.removed, true)
                    .into_iter()
                    .map(|place| (place, Origin::Newcomer)),
            );
        }

        let mut is_used = vec![false; self.members.len()];
        self.extremes(settings.elites, true).into_iter().for_each(|elite| is_used[elite] = true);
        let fitnesses = self.members.iter().map(|member| member.fitness);
        match settings.replacement {
            Replacement::Generational => plan.extend(
                everyone.filter(|&place| !is_used[place]).map(|place| (place, Origin::Child)),
            ),
            Replacement::SteadyState { dropped, mutated } => {
                self.wheel.set_by_fitness(fitnesses.clone(), !settings.is_minimising, 1e3);
                plan.extend((0..dropped).map(|_| {
                    (pick_unused(&mut is_used, || self.wheel.spin(random)), Origin::Child)
                }));
                plan.extend((0..mutated).map(|_| {
                    (pick_unused(&mut is_used, || random.below(everyone.end)), Origin::Mutant)
                }));
            }
        }
        match settings.selection {
            Selection::Roulette => {
                self.wheel.set_by_fitness(fitnesses, settings.is_minimising, 0.0)
            }
            Selection::Rank => self.wheel.set_by_rank(&self.merits),
            Selection::Tournament(_) => {}
        }
    }

    #[inline]
    pub(super) fn parent(&self, selection: Selection, random: &mut Random) -> &Genome {
        let place = match selection {
            Selection::Roulette | Selection::Rank => self.wheel.spin(random),
            Selection::Tournament(size) => {
                (1..size).fold(random.below(self.merits.len()), |best, _| {
                    let rival = random.below(self.merits.len());
                    std::hint::select_unpredictable(
                        self.merits[rival] > self.merits[best],
                        rival,
                        best,
                    )
                })
            }
        };
        &self.members[place].genome
    }
}

/// Picks a place that is not yet used in this generation, and marks it. If random tries find none, it
/// takes the next unused place.
fn pick_unused(is_used: &mut [bool], mut pick: impl FnMut() -> usize) -> usize {
    const TRIES: usize = 16;
    let mut place = (0..TRIES).map(|_| pick()).find(|&place| !is_used[place]).unwrap_or_else(pick);
    while std::mem::replace(&mut is_used[place], true) {
        place = (place + 1) % is_used.len();
    }
    place
}
