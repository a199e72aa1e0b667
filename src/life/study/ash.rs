//! Separating *ash*, which is what remains once a pattern has settled, into objects.
//!
//! Cells near enough to affect each other make a cluster, which must repeat on its own. A cluster is
//! then split wherever its parts would run just the same without each other: so two blocks side by
//! side are two blocks, and a pulsar's quarters stay one pulsar. Nearly every cluster has been seen
//! before, and is looked up.

use super::apgcode;
use super::object::{Orbit, Point, extent, moved, step};
use crate::life::Rule;
use crate::life::rule::Symmetry;
use crate::{Budget, Stop};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A cluster that repeats, placed with its first cell at the origin.
pub(super) struct Cluster {
    pub(super) orbit: Orbit,
    pub(super) apgcodes: Vec<Arc<str>>,
    /// The bounding box of all its phases: left, top, right and bottom.
    reach: [i32; 4],
}

/// A cluster, and where it is.
pub(super) type Placed = (Arc<Cluster>, Point);

pub(super) struct Separator {
    rules: [Rule; 2],
    symmetries: Vec<Symmetry>,
    /// By shape: its cluster if it repeats, or else the period up to which it was tried in vain.
    known: FxHashMap<Vec<Point>, Result<Arc<Cluster>, usize>>,
}

/// A union-find structure: each item's parent, which for a root is itself.
struct UnionFind(Vec<usize>);

impl UnionFind {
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

    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The cells of each group, in their original order.
    fn split(&mut self, cells: &[Point]) -> Vec<Vec<Point>> {
        let mut members: Vec<(usize, Point)> =
            cells.iter().enumerate().map(|(index, &cell)| (self.root(index), cell)).collect();
        members.sort_by_key(|member| member.0);
        members
            .chunk_by(|a, b| a.0 == b.0)
            .map(|group| group.iter().map(|member| member.1).collect())
            .collect()
    }
}

/// A cluster's cells, and what is known of it if it repeats.
type Judged<T> = (Vec<Point>, Option<T>);

/// Splits sorted cells into clusters, each with the answer of `repeats`. An oscillator's parts may be
/// far apart in this phase, so a cluster that does not repeat is merged with the cells within each
/// distance of `reaches` in turn, and tried again.
pub(super) fn clusters<T>(
    cells: &[Point],
    reaches: &[i32],
    mut repeats: impl FnMut(&[Point]) -> Result<Option<T>, Stop>,
) -> Result<Vec<Judged<T>>, Stop> {
    let (mut groups, mut reaches) = (UnionFind::of_neighbours(cells), reaches.iter());
    loop {
        let judge = |group: Vec<Point>| repeats(&group).map(|found| (group, found));
        let judged = groups.split(cells).into_iter().map(judge).collect::<Result<Vec<_>, _>>()?;
        let mut aperiodic = judged.iter().filter(|group| group.1.is_none()).peekable();
        let Some((_, &reach)) = aperiodic.peek().zip(reaches.next()) else { return Ok(judged) };
        for (group, _) in aperiodic {
            let first = cells.partition_point(|&cell| cell < group[0]);
            let others = group.iter().flat_map(|&cell| near(cells, cell, reach));
            others.for_each(|other| groups.join(first, other));
        }
    }
}

/// The indices of the sorted cells that are within a distance of a point.
fn near(cells: &[Point], (x, y): Point, distance: i32) -> impl Iterator<Item = usize> {
    let start = cells.partition_point(|cell| cell.0 < x - distance);
    (start..cells.len())
        .take_while(move |&at| cells[at].0 <= x + distance)
        .filter(move |&at| (cells[at].1 - y).abs() <= distance)
}

impl Separator {
    pub(super) fn new(rule: Rule) -> Self {
        Self { rules: rule.phases(), symmetries: rule.symmetries(), known: FxHashMap::default() }
    }

    /// The clusters of some sorted cells at an even generation, if each repeats within `longest`
    /// generations and no spaceship will ever come near another cluster.
    pub(super) fn separate(
        &mut self,
        cells: &[Point],
        longest: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Placed>>, Stop> {
        let clusters = clusters(cells, &[4, 8, 16], |group| self.cluster(group, longest, budget))?;
        let place = |(group, cluster): (Vec<Point>, Option<_>)| Some((cluster?, group[0]));
        let Some(placed) = clusters.into_iter().map(place).collect::<Option<Vec<Placed>>>() else {
            return Ok(None);
        };
        for ship in placed.iter().filter(|ship| ship.0.orbit.displacement != (0, 0)) {
            budget.check()?;
            if placed.iter().any(|other| will_meet(ship, other)) {
                return Ok(None);
            }
        }
        Ok(Some(placed))
    }

    fn cluster(
        &mut self,
        cells: &[Point],
        longest: usize,
        budget: &Budget,
    ) -> Result<Option<Arc<Cluster>>, Stop> {
        const MOST_KNOWN: usize = 100_000;
        let shape: Vec<Point> = moved(cells, (-cells[0].0, -cells[0].1)).collect();
        match self.known.get(&shape) {
            Some(Ok(cluster)) => {
                return Ok((cluster.orbit.phases.len() <= longest).then(|| Arc::clone(cluster)));
            }
            Some(&Err(tried)) if tried >= longest => return Ok(None),
            _ if self.known.len() > MOST_KNOWN => self.known.clear(),
            _ => {}
        }
        budget.check()?;
        let mut cluster = None;
        if let Some(orbit) = Orbit::find(&shape, &self.rules, longest, budget)? {
            let encode = |part: &Orbit| apgcode::encode(part, &self.symmetries).into();
            let apgcodes = self.parts(&orbit, budget)?.iter().map(encode).collect();
            let reach = extent(orbit.phases.iter().flatten().copied());
            cluster = Some(Arc::new(Cluster { orbit, apgcodes, reach }));
        }
        self.known.insert(shape, cluster.clone().ok_or(longest));
        Ok(cluster)
    }

    /// Splits an orbit into the smallest parts that each run alone just as they do together.
    fn parts(&self, whole: &Orbit, budget: &Budget) -> Result<Vec<Orbit>, Stop> {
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
                if let Some([part, others]) = self.split(&rest, &cells, budget)? {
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
        Ok(parts)
    }

    /// The cells of the first phase, grouped by whether they or their offspring ever touch.
    fn islands(&self, orbit: &Orbit) -> Vec<Vec<Point>> {
        let first = &orbit.phases[0];
        let (mut groups, mut cells, mut owners) =
            (UnionFind::new(first.len()), first.clone(), Vec::from_iter(0..first.len()));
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

    /// The orbits of `some` cells and of the rest, if each repeats alone and together they match the
    /// whole.
    fn split(
        &self,
        whole: &Orbit,
        some: &[Point],
        budget: &Budget,
    ) -> Result<Option<[Orbit; 2]>, Stop> {
        budget.check()?;
        let others: Vec<Point> = whole.phases[0]
            .iter()
            .copied()
            .filter(|cell| some.binary_search(cell).is_err())
            .collect();
        let period = whole.phases.len();
        let orbit = |cells: &[Point]| Orbit::find(cells, &self.rules, period, budget);
        let Some(first) = orbit(some)? else { return Ok(None) };
        let Some(second) = orbit(&others)? else { return Ok(None) };
        let parts = [first, second];
        let agrees = |generation: i64| {
            let mut both: Vec<Point> = parts.iter().flat_map(|part| part.at(generation)).collect();
            both.sort_unstable();
            both.into_iter().eq(whole.at(generation))
        };
        Ok((1..=period as i64).all(agrees).then_some(parts))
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
