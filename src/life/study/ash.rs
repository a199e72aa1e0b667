//! Separating what a pattern leaves into objects.
//!
//! Cells near enough to affect each other make a cluster, which must repeat on its own. A cluster is
//! then split wherever its parts would run just the same without each other: so two blocks side by
//! side are two blocks, and a pulsar's quarters stay one pulsar. Nearly every cluster has been seen
//! before, and is looked up.

use super::apgcode;
use super::object::{Orbit, Point, extent, moved, step};
use crate::life::Rule;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A cluster that repeats, placed with its first cell at the origin.
pub(super) struct Cluster {
    pub(super) orbit: Orbit,
    pub(super) apgcodes: Vec<Arc<str>>,
    /// Round all its phases.
    reach: [i32; 4],
}

/// A cluster, and where it is.
pub(super) type Placed = (Arc<Cluster>, Point);

pub(super) struct Sieve {
    rules: [Rule; 2],
    /// A cluster, or the longest period that it has been shown not to have.
    known: FxHashMap<Vec<Point>, Result<Arc<Cluster>, usize>>,
}

/// Joins items into groups.
struct Groups(Vec<usize>);

impl Groups {
    fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// Joins the sorted cells that are near enough to affect each other.
    fn of_neighbours(cells: &[Point]) -> Self {
        let mut groups = Self::new(cells.len());
        for (index, &(x, y)) in cells.iter().enumerate() {
            let later = (index + 1..cells.len()).take_while(|&at| cells[at].0 <= x + 2);
            later
                .filter(|&at| (cells[at].1 - y).abs() <= 2)
                .for_each(|other| groups.join(index, other));
        }
        groups
    }

    fn leader(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The cells of each group, in their first order.
    fn split(&mut self, cells: &[Point]) -> Vec<Vec<Point>> {
        let mut members: Vec<(usize, Point)> =
            cells.iter().enumerate().map(|(index, &cell)| (self.leader(index), cell)).collect();
        members.sort_by_key(|member| member.0);
        members
            .chunk_by(|a, b| a.0 == b.0)
            .map(|group| group.iter().map(|member| member.1).collect())
            .collect()
    }
}

/// The indices of the sorted cells that are within a distance of a point.
fn near(cells: &[Point], (x, y): Point, distance: i32) -> impl Iterator<Item = usize> {
    let start = cells.partition_point(|cell| cell.0 < x - distance);
    (start..cells.len())
        .take_while(move |&at| cells[at].0 <= x + distance)
        .filter(move |&at| (cells[at].1 - y).abs() <= distance)
}

impl Sieve {
    pub(super) fn new(rule: Rule) -> Self {
        Self { rules: rule.phases(), known: FxHashMap::default() }
    }

    /// The clusters of some sorted cells at an even generation, if each repeats within `longest`
    /// generations and no spaceship will ever come near another cluster.
    pub(super) fn separate(&mut self, cells: &[Point], longest: usize) -> Option<Vec<Placed>> {
        let mut groups = Groups::of_neighbours(cells);
        // Part of an oscillator may be far from the rest just now, so what does not repeat reaches further.
        for distance in [4, 8, 16, 0] {
            let (mut placed, mut is_whole) = (Vec::new(), true);
            for group in groups.split(cells) {
                if let Some(cluster) = self.cluster(&group, longest) {
                    placed.push((cluster, group[0]));
                    continue;
                }
                is_whole = false;
                let first = cells.partition_point(|&cell| cell < group[0]);
                group
                    .iter()
                    .flat_map(|&cell| near(cells, cell, distance))
                    .for_each(|other| groups.join(first, other));
            }
            if is_whole {
                let ships = placed.iter().filter(|ship| ship.0.orbit.displacement != (0, 0));
                return ships
                    .flat_map(|ship| placed.iter().map(move |other| (ship, other)))
                    .all(|(ship, other)| !will_meet(ship, other))
                    .then_some(placed);
            }
        }
        None
    }

    /// The shapes, sorted, of the clusters that do not soon repeat: the working parts of a gun or puffer.
    pub(super) fn restless(&mut self, cells: &[Point]) -> Vec<Vec<Point>> {
        let mut groups = Groups::of_neighbours(cells).split(cells);
        groups.retain(|group| self.cluster(group, 30).is_none());
        let mut shapes: Vec<Vec<Point>> =
            groups.iter().map(|group| moved(group, (-group[0].0, -group[0].1)).collect()).collect();
        shapes.sort_unstable();
        shapes
    }

    fn cluster(&mut self, cells: &[Point], longest: usize) -> Option<Arc<Cluster>> {
        const MOST_KNOWN: usize = 100_000;
        let shape: Vec<Point> = moved(cells, (-cells[0].0, -cells[0].1)).collect();
        match self.known.get(&shape) {
            Some(Ok(cluster)) => {
                return (cluster.orbit.phases.len() <= longest).then(|| Arc::clone(cluster));
            }
            Some(&Err(tried)) if tried >= longest => return None,
            _ if self.known.len() > MOST_KNOWN => self.known.clear(),
            _ => {}
        }
        let cluster = Orbit::find(&shape, &self.rules, longest).map(|orbit| {
            let apgcodes = self
                .parts(&orbit)
                .iter()
                .map(|part| apgcode::encode(part, &self.rules[0]).into())
                .collect();
            Arc::new(Cluster {
                reach: extent(orbit.phases.iter().flatten().copied()),
                orbit,
                apgcodes,
            })
        });
        self.known.insert(shape, cluster.clone().ok_or(longest));
        cluster
    }

    /// The least parts of an orbit that each run on their own as they do together.
    fn parts(&self, whole: &Orbit) -> Vec<Orbit> {
        const MOST_TRIES: usize = 5000;
        let mut islands = self.islands(whole);
        let (mut rest, mut parts) = (whole.clone(), Vec::new());
        'peel: while islands.len() > 1 {
            // Sets of islands, the smallest first, each in ascending order.
            let mut sets: Vec<Vec<usize>> = (0..islands.len()).map(|island| vec![island]).collect();
            for index in 0..MOST_TRIES {
                let Some(set) =
                    sets.get(index).filter(|set| 2 * set.len() <= islands.len()).cloned()
                else {
                    break;
                };
                let mut cells: Vec<Point> =
                    set.iter().flat_map(|&island| islands[island].clone()).collect();
                cells.sort_unstable();
                if let Some([part, others]) = self.split(&rest, &cells) {
                    parts.push(part);
                    rest = others;
                    set.iter().rev().for_each(|&island| drop(islands.remove(island)));
                    continue 'peel;
                }
                let larger = (set[set.len() - 1] + 1..islands.len())
                    .map(|island| [&set[..], &[island]].concat());
                sets.extend(larger.take(MOST_TRIES.saturating_sub(sets.len())));
            }
            break;
        }
        parts.push(rest);
        parts
    }

    /// The cells of the first phase, grouped by whether they or their offspring ever touch.
    fn islands(&self, orbit: &Orbit) -> Vec<Vec<Point>> {
        let first = &orbit.phases[0];
        let (mut groups, mut cells, mut owners) =
            (Groups::new(first.len()), first.clone(), Vec::from_iter(0..first.len()));
        for generation in 0..=orbit.phases.len() {
            for (&cell, &owner) in cells.iter().zip(&owners) {
                near(&cells, cell, 1).for_each(|other| groups.join(owner, owners[other]));
            }
            let next = step(&cells, &self.rules[generation % 2]);
            let owner = |&cell: &Point| {
                near(&cells, cell, 1)
                    .map(|parent| owners[parent])
                    .reduce(|a, b| (groups.join(a, b), a).1)
                    .unwrap_or(0)
            };
            owners = next.iter().map(owner).collect();
            cells = next;
        }
        groups.split(first)
    }

    /// Some of an orbit's cells and the others as two orbits, if together they make it.
    fn split(&self, whole: &Orbit, some: &[Point]) -> Option<[Orbit; 2]> {
        let others: Vec<Point> = whole.phases[0]
            .iter()
            .copied()
            .filter(|cell| some.binary_search(cell).is_err())
            .collect();
        let period = whole.phases.len();
        let parts =
            [Orbit::find(some, &self.rules, period)?, Orbit::find(&others, &self.rules, period)?];
        let agrees = |generation: i64| {
            let mut both: Vec<Point> = parts.iter().flat_map(|part| part.at(generation)).collect();
            both.sort_unstable();
            both.into_iter().eq(whole.at(generation))
        };
        (1..=period as i64).all(agrees).then_some(parts)
    }
}

/// Whether two clusters' boxes will ever come near enough to interact.
fn will_meet((a, at_a): &Placed, (b, at_b): &Placed) -> bool {
    let velocity = |cluster: &Cluster| {
        <[i32; 2]>::from(cluster.orbit.displacement)
            .map(|cells| f64::from(cells) / cluster.orbit.phases.len() as f64)
    };
    let (speeds_a, speeds_b, apart) =
        (velocity(a), velocity(b), [at_b.0 - at_a.0, at_b.1 - at_a.1]);
    // A ship's box slides by up to one displacement beyond its steady course.
    let slack = 2 + [a, b]
        .iter()
        .map(|cluster| cluster.orbit.displacement.0.abs().max(cluster.orbit.displacement.1.abs()))
        .sum::<i32>();
    let (mut from, mut until) = (0.0_f64, f64::INFINITY);
    for axis in 0..2 {
        let speed = speeds_a[axis] - speeds_b[axis];
        let (near, far) = (
            apart[axis] + b.reach[axis] - a.reach[axis + 2] - slack,
            apart[axis] + b.reach[axis + 2] - a.reach[axis] + slack,
        );
        if speed != 0.0 {
            let (enters, leaves) = (f64::from(near) / speed, f64::from(far) / speed);
            (from, until) = (from.max(enters.min(leaves)), until.min(enters.max(leaves)));
        } else if near > 0 || far < 0 {
            return false;
        }
    }
    speeds_a != speeds_b && from <= until
}
