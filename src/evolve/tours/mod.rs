//! The travelling salesman: genes, a local search and settings that suit each other.
//!
//! Crossover and mutation alone leave a tour far from the shortest, so the design is *memetic*: each new
//! member is [shortened](local_search) until no small change helps, and evolution combines the results.

mod local_search;
mod roads;

pub use roads::{Distance, TourError};

use super::{Evolution, Genes, Member, Permutations, Random, Selection, Settings, Storable};
use crate::{Budget, Stop};
use local_search::LocalSearch;
use roads::Roads;
use std::fmt;
use std::sync::Arc;

/// Round trips that visit each of some cities once. A tour lists the cities' numbers, from 0, and
/// returns from the last to the first. Cloning is cheap.
///
/// ```
/// use quandary::Budget;
/// use quandary::evolve::Tours;
///
/// let milestones = [0_u32, 70, 20, 90, 40];
/// let tours = Tours::new(5, |from, to| milestones[from].abs_diff(milestones[to]))?;
/// assert_eq!(tours.solve(&Budget::unlimited())?.fitness, 180.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// These are also [`Genes`], for an [`Evolution`] with another seed, first members or checkpoints.
#[derive(Clone)]
pub struct Tours {
    roads: Arc<Roads>,
    orders: Permutations,
}

impl Tours {
    /// The tours of so many cities. `distance(from, to)` is asked once for each way between two different
    /// cities. It may differ by direction, and may be negative.
    ///
    /// # Errors
    /// If there are more than 5,000 cities, or a distance is NaN, infinite or too large to add up.
    pub fn new<D: Distance>(
        cities: usize,
        mut distance: impl FnMut(usize, usize) -> D,
    ) -> Result<Self, TourError> {
        let roads = Roads::new(cities, &mut |from, to| distance(from, to).into_f64())?;
        Ok(Self { roads: Arc::new(roads), orders: Permutations::new(cities) })
    }

    /// The best tour of a run with these [`settings`](Self::settings), for this many
    /// [`generations`](Self::generations). It starts at city 0, and its fitness is its length. Nothing
    /// proves that it is the shortest.
    ///
    /// # Errors
    /// If the budget, whose nodes are generations, runs out first. To keep the best so far, run an
    /// [`Evolution`] yourself.
    pub fn solve(&self, budget: &Budget) -> Result<Member<Vec<usize>>, Stop> {
        let budget = budget.started();
        budget.check()?;
        let mut run = Evolution::new(self.clone(), |tour| self.length(tour), self.settings())
            .expect("these settings do not contradict each other");
        run.run_for(self.generations(), &budget)?;
        Ok(run.best().clone())
    }

    /// Settings that suit these genes. Selection is gentle and the islands seldom mix, since local
    /// search soon makes a population all alike.
    pub fn settings(&self) -> Settings {
        Settings::minimise().population(16).islands(4).selection(Selection::Tournament(2))
    }

    /// The generations after which a run with those settings has little left to gain.
    pub fn generations(&self) -> u64 {
        let cities = self.roads.cities() as u64;
        (2 * cities).min(100 + cities / 4)
    }

    /// The length of a tour; or NaN, the worst fitness, unless it has each city once.
    pub fn length(&self, tour: &[usize]) -> f64 {
        if !self.orders.has(tour) {
            return f64::NAN;
        }
        legs(tour).fold(0.0, |sum, (from, to)| sum + self.roads.length(from, to))
    }

    /// 2-opt, as a hook for [`Genes::improved_by`]: reverses stretches of a tour for as long as that
    /// shortens it. Returns how many reversals it weighed. A list that is not a tour is left alone.
    ///
    /// Where distances differ by direction, it counts the cost of going backwards along the stretch,
    /// but weighs only the reversals that take some city to a nearer one.
    ///
    /// ```
    /// use quandary::evolve::{Genes, Permutations, Tours};
    ///
    /// let tours = Tours::new(4, |from, to| if from.abs_diff(to) == 2 { 14 } else { 10 })?;
    /// let mut crossed = [0, 2, 1, 3];
    /// tours.two_opt(&mut crossed);
    /// assert_eq!(tours.length(&crossed), 40.0);
    ///
    /// let genes = Permutations::new(4).order_crossover().improved_by(|tour, _| tours.two_opt(tour));
    /// # Ok::<(), quandary::evolve::TourError>(())
    /// ```
    pub fn two_opt(&self, tour: &mut [usize]) -> u64 {
        if self.orders.has(tour) { LocalSearch::new(&self.roads, tour).two_opt() } else { 0 }
    }

    /// Writes a round trip in just one way, so that rounding cannot give it two lengths.
    fn normalise(&self, tour: &mut [usize]) {
        start_at(0, tour);
        if self.roads.is_symmetric() && tour.len() > 2 && tour[1] > tour[tour.len() - 1] {
            tour[1..].reverse();
        }
    }
}

/// Each city of a tour, with the next.
fn legs(tour: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    tour.iter().copied().zip(tour.iter().copied().cycle().skip(1))
}

fn start_at(city: usize, tour: &mut [usize]) {
    tour.rotate_left(tour.iter().position(|&stop| stop == city).unwrap_or(0));
}

impl Genes for Tours {
    type Genome = Vec<usize>;

    fn random(&self, random: &mut Random) -> Vec<usize> {
        self.orders.random(random)
    }

    /// Keeps a stretch of the child, and goes on from its last city in the other's order.
    fn cross(&self, child: &mut Vec<usize>, other: &Vec<usize>, random: &mut Random) {
        let cities = child.len();
        child.rotate_left(random.below(cities));
        child.truncate(1 + random.below(cities));
        let mut is_kept = vec![false; cities];
        child.iter().for_each(|&city| is_kept[city] = true);
        let join = other.iter().position(|city| Some(city) == child.last()).unwrap_or(0);
        child.extend(other[join..].iter().chain(&other[..join]).filter(|&&city| !is_kept[city]));
    }

    /// The double bridge: stretches A B C become C B A, which no one move of the local search undoes.
    /// They are short, so that the rest of a long tour is not spoilt.
    fn mutate(&self, tour: &mut Vec<usize>, random: &mut Random) {
        const LONGEST_STRETCH: usize = 30;
        let cities = tour.len();
        if cities >= 4 {
            tour.rotate_left(random.below(cities));
            let longest = LONGEST_STRETCH.min((cities - 1) / 3);
            let [a, b, c] = [(); 3].map(|()| 1 + random.below(longest));
            tour[..a + b + c].rotate_left(a);
            tour[..b + c].rotate_left(b);
        }
    }

    fn improve(&self, tour: &mut Vec<usize>, _: &mut Random) -> u64 {
        let weighed = LocalSearch::new(&self.roads, tour).reverse_and_exchange();
        self.normalise(tour);
        weighed
    }

    /// The share of one tour's legs that the other lacks.
    fn distance(&self, a: &Vec<usize>, b: &Vec<usize>) -> f64 {
        let mut next = vec![0; a.len()];
        legs(a).for_each(|(from, to)| next[from] = to);
        let is_shared = |&(from, to): &(usize, usize)| {
            next[from] == to || self.roads.is_symmetric() && next[to] == from
        };
        legs(b).filter(|leg| !is_shared(leg)).count() as f64 / a.len().max(1) as f64
    }

    fn could_make(&self, tour: &Vec<usize>) -> bool {
        self.orders.has(tour)
    }
}

impl Storable for Tours {
    fn store(&self, tour: &Vec<usize>) -> Vec<u8> {
        self.orders.store(tour)
    }

    fn restore(&self, bytes: &[u8]) -> Option<Vec<usize>> {
        self.orders.restore(bytes)
    }
}

impl fmt::Debug for Tours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tours").field("cities", &self.roads.cities()).finish_non_exhaustive()
    }
}
