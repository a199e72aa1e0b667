//! Shortening one tour by small changes, until none helps. There are two moves:
//!
//! ```text
//! reversal (2-opt)    a [b … c] d            becomes   a [c … b] d
//! exchange            a [b … c] [d … e] f    becomes   a [d … e] [b … c] f
//! ```
//!
//! An exchange turns nothing round, so it does most of the work where distances differ by direction.
//!
//! A move can help only if one of its new roads is shorter than the old road from the same city. So each
//! city looks only at those nearer than its neighbour in the tour, and in a fair tour they are few.

use super::roads::Roads;

/// How many of a city's nearest an exchange tries, for each of its first two roads.
const BREADTH: usize = 8;

pub(super) struct LocalSearch<'a> {
    roads: &'a Roads,
    tour: &'a mut [usize],
    /// Where each city is in the tour.
    places: Vec<usize>,
    weighed: u64,
}

impl<'a> LocalSearch<'a> {
    /// The tour must have each city once.
    pub(super) fn new(roads: &'a Roads, tour: &'a mut [usize]) -> Self {
        let mut places = vec![0; tour.len()];
        tour.iter().enumerate().for_each(|(place, &city)| places[city] = place);
        Self { roads, tour, places, weighed: 0 }
    }

    /// Makes reversals, and returns how many it weighed.
    pub(super) fn two_opt(mut self) -> u64 {
        self.settle(Self::reverse_at);
        self.weighed
    }

    /// Makes both kinds of move, and returns how many it weighed.
    pub(super) fn reverse_and_exchange(mut self) -> u64 {
        self.settle(|search, city| search.reverse_at(city) || search.exchange_at(city));
        self.weighed
    }

    /// Goes round the cities until each in turn has failed to shorten the tour.
    fn settle(&mut self, shorten_at: impl Fn(&mut Self, usize) -> bool) {
        let (mut city, mut failures) = (0, 0);
        while failures < self.tour.len() {
            if shorten_at(self, city) {
                failures = 0;
            } else {
                (city, failures) = (self.wrap(city + 1), failures + 1);
            }
        }
    }

    /// Makes the first reversal that helps, of those that take `city` to a nearer one.
    fn reverse_at(&mut self, city: usize) -> bool {
        let (roads, before, after) = (self.roads, self.before(city), self.after(city));
        roads.within(roads.length(city, after), city).any(|near| self.try_reversal(after, near))
            || roads
                .within(roads.length(before, city), city)
                .any(|near| self.try_reversal(city, self.before(near)))
    }

    fn try_reversal(&mut self, b: usize, c: usize) -> bool {
        let (a, d, roads) = (self.before(b), self.after(c), self.roads);
        let (start, count) = (self.places[b], self.steps(b, c) + 1);
        let ends =
            [roads.length(a, b) - roads.length(a, c), roads.length(c, d) - roads.length(b, d)];
        let turned = (1..if roads.is_symmetric() { 0 } else { count }).map(|step| {
            let [from, to] = [step - 1, step].map(|step| self.tour[self.wrap(start + step)]);
            roads.length(from, to) - roads.length(to, from)
        });
        let helps = is_a_saving(ends.into_iter().chain(turned));
        self.weighed += 1;
        if helps && roads.is_symmetric() && 2 * count > self.tour.len() {
            // Reversing the rest is less work, and gives the same trip the other way round.
            self.reverse(self.places[d], self.tour.len() - count);
        } else if helps {
            self.reverse(start, count);
        }
        helps
    }

    /// Makes the first exchange that helps, of those that take `a` to a nearer city.
    fn exchange_at(&mut self, a: usize) -> bool {
        let (roads, b) = (self.roads, self.after(a));
        for d in roads.within(roads.length(a, b), a).take(BREADTH) {
            let (c, at_a) = (self.before(d), roads.length(a, b) - roads.length(a, d));
            for f in roads.within(roads.length(c, d) + at_a, c).take(BREADTH) {
                let (e, first, both) = (self.before(f), self.steps(b, d), self.steps(b, f));
                if both <= first {
                    continue;
                }
                let at_c = roads.length(c, d) - roads.length(c, f);
                let at_e = roads.length(e, f) - roads.length(e, b);
                self.weighed += 1;
                if is_a_saving([at_a, at_c, at_e]) {
                    // Reversing each stretch and then both together leaves each facing as it did.
                    let start = self.places[b];
                    self.reverse(start, first);
                    self.reverse(self.wrap(start + first), both - first);
                    self.reverse(start, both);
                    return true;
                }
            }
        }
        false
    }

    /// Reverses so many cities from a place on, going round the end if need be.
    fn reverse(&mut self, start: usize, count: usize) {
        for step in 0..count / 2 {
            let (left, right) = (self.wrap(start + step), self.wrap(start + count - 1 - step));
            self.tour.swap(left, right);
            (self.places[self.tour[left]], self.places[self.tour[right]]) = (left, right);
        }
    }

    fn after(&self, city: usize) -> usize {
        self.tour[self.wrap(self.places[city] + 1)]
    }

    fn before(&self, city: usize) -> usize {
        self.tour[self.wrap(self.places[city] + self.tour.len() - 1)]
    }

    /// The legs of the tour from one city on to another.
    fn steps(&self, from: usize, to: usize) -> usize {
        self.wrap(self.places[to] + self.tour.len() - self.places[from])
    }

    /// The remainder by the tour's length, of a number below twice that. It is faster than dividing.
    fn wrap(&self, place: usize) -> usize {
        if place < self.tour.len() { place } else { place - self.tour.len() }
    }
}

/// Whether some savings, of which any may be negative, come to more than rounding could explain.
/// Otherwise two moves that each seemed to help could undo each other for ever.
fn is_a_saving(savings: impl IntoIterator<Item = f64>) -> bool {
    let (mut total, mut size, mut terms) = (0.0, 0.0, 0.0);
    for saving in savings {
        (total, size, terms) = (total + saving, size + saving.abs(), terms + 1.0);
    }
    total > f64::EPSILON * terms * size
}
