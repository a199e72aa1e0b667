//! Separating *ash*, which is what remains once a pattern has settled, into objects.
//!
//! Cells near enough to affect each other make a cluster, which must repeat on its own. A cluster is
//! then split into its [parts](super::parts). Nearly every cluster has been seen before, and is looked up.

use super::apgcode;
use super::object::{Orbit, Point, extent, moved};
use super::parts::parts;
use super::union_find::UnionFind;
use crate::life::Rule;
use crate::life::rule::Isometry;
use crate::{Budget, Stop};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// A cluster that repeats, placed with its first cell at the origin.
pub(super) struct Cluster {
    pub(super) orbit: Orbit,
    pub(super) apgcodes: Vec<Arc<str>>,
    /// The bounding box of all its phases: left, top, right and bottom.
    pub(super) reach: [i32; 4],
}

/// A cluster, and where it is.
pub(super) type Placed = (Arc<Cluster>, Point);

/// The sorted cells of some clusters, so many generations after they were placed, or before.
pub(super) fn cells_after(clusters: &[Placed], generations: i64) -> Vec<Point> {
    let mut cells = Vec::new();
    for (cluster, (x, y)) in clusters {
        cells.extend(cluster.orbit.at(generations).map(|cell| (cell.0 + x, cell.1 + y)));
    }
    cells.sort_unstable();
    cells
}

/// All that a pattern leaves.
pub(super) struct Ash {
    pub(super) clusters: Vec<Placed>,
    /// When they were where they are placed.
    pub(super) generation: u64,
    /// A generation by which there was nothing else.
    pub(super) settled_by: u64,
}

impl Ash {
    pub(super) fn cells_at(&self, generation: u64) -> Vec<Point> {
        cells_after(&self.clusters, generation as i64 - self.generation as i64)
    }

    pub(super) fn apgcodes(&self) -> impl Iterator<Item = &Arc<str>> {
        self.clusters.iter().flat_map(|placed| &placed.0.apgcodes)
    }
}

pub(super) struct Separator {
    rules: [Rule; 2],
    symmetries: Vec<Isometry>,
    /// By shape: its cluster if it repeats, or else the period up to which it was tried in vain.
    known: FxHashMap<Vec<Point>, Result<Arc<Cluster>, usize>>,
    /// One copy of each apgcode.
    codes: FxHashSet<Arc<str>>,
    /// A buffer for looking those up.
    shape: Vec<Point>,
}

/// Joins the sorted cells that are near enough to affect each other.
fn neighbours(cells: &[Point]) -> UnionFind {
    let mut groups = UnionFind::new(cells.len());
    for (index, &(x, y)) in cells.iter().enumerate() {
        let later = (index + 1..cells.len()).take_while(|&at| cells[at].0 <= x + 2);
        later
            .filter(|&at| (cells[at].1 - y).abs() <= 2)
            .for_each(|other| groups.join(index, other));
    }
    groups
}

/// A cluster's cells, and what is known of it if it repeats.
pub(super) type Judged<T> = (Vec<Point>, Option<T>);

/// Splits sorted cells into clusters, each with the answer of `repeats`. An oscillator's parts may be
/// far apart in this phase, so a cluster that does not repeat is merged with the cells within each
/// distance of `reaches` in turn, and tried again.
pub(super) fn clusters<T>(
    cells: &[Point],
    reaches: &[i32],
    mut repeats: impl FnMut(&[Point]) -> Result<Option<T>, Stop>,
) -> Result<Vec<Judged<T>>, Stop> {
    let (mut groups, mut reaches) = (neighbours(cells), reaches.iter());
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
        let (known, codes, shape) = Default::default();
        Self { rules: rule.phases(), symmetries: rule.symmetries(), known, codes, shape }
    }

    /// The clusters of some sorted cells at an even generation, if each repeats within `longest`
    /// generations and no spaceship will ever come near another cluster.
    pub(super) fn separate(
        &mut self,
        cells: &[Point],
        longest: usize,
        budget: &Budget,
    ) -> Result<Option<Vec<Placed>>, Stop> {
        let place = |(group, cluster): Judged<_>| Some((cluster?, group[0]));
        let judged = self.judge(cells, longest, budget)?.into_iter();
        let Some(mut placed) = judged.map(place).collect::<Option<Vec<Placed>>>() else {
            return Ok(None);
        };
        // Clusters that are apart in this phase may not be in another.
        while let Some(groups) = touching(&mut placed) {
            placed.clear();
            for mut group in groups {
                if group.len() > 1 {
                    let cells = cells_after(&group, 0);
                    let period = common_period(&group).min(MOST_COMMON_PERIOD) as usize;
                    let Some(all) = self.cluster(&cells, longest.max(period), budget)? else {
                        return Ok(None);
                    };
                    group = vec![(all, cells[0])];
                }
                placed.append(&mut group);
            }
        }
        for ship in placed.iter().filter(|ship| ship.0.orbit.displacement != (0, 0)) {
            budget.check()?;
            if placed.iter().any(|other| will_meet(ship, other)) {
                return Ok(None);
            }
        }
        Ok(Some(placed))
    }

    /// The clusters of some sorted cells, whether or not they repeat within `longest` generations.
    pub(super) fn judge(
        &mut self,
        cells: &[Point],
        longest: usize,
        budget: &Budget,
    ) -> Result<Vec<Judged<Arc<Cluster>>>, Stop> {
        clusters(cells, &[4, 8, 16], |group| self.cluster(group, longest, budget))
    }

    /// Some sorted cells as one cluster, if they repeat within `longest` generations.
    pub(super) fn cluster(
        &mut self,
        cells: &[Point],
        longest: usize,
        budget: &Budget,
    ) -> Result<Option<Arc<Cluster>>, Stop> {
        const MOST_KNOWN: usize = 100_000;
        self.shape.clear();
        self.shape.extend(moved(cells, (-cells[0].0, -cells[0].1)));
        match self.known.get(&self.shape) {
            Some(Ok(cluster)) => {
                return Ok((cluster.orbit.phases.len() <= longest).then(|| Arc::clone(cluster)));
            }
            Some(&Err(tried)) if tried >= longest => return Ok(None),
            _ if self.known.len() > MOST_KNOWN => self.known.clear(),
            _ => {}
        }
        budget.check()?;
        let mut cluster = None;
        if let Some(orbit) = Orbit::find(&self.shape, &self.rules, longest, budget)? {
            let encode = |part: &Orbit| {
                let code = apgcode::encode(part, &self.symmetries);
                let code = self.codes.get(&*code).cloned().unwrap_or_else(|| code.into());
                self.codes.insert(Arc::clone(&code));
                code
            };
            let apgcodes = parts(&orbit, &self.rules, budget)?.iter().map(encode).collect();
            let reach = extent(orbit.phases.iter().flatten().copied());
            cluster = Some(Arc::new(Cluster { orbit, apgcodes, reach }));
        }
        self.known.insert(self.shape.clone(), cluster.clone().ok_or(longest));
        Ok(cluster)
    }
}

/// Clusters are compared for at most this many generations.
const MOST_COMMON_PERIOD: u64 = 10_000;

/// The least period of some clusters together, or 2^32 if it is more.
pub(super) fn common_period<'a>(clusters: impl IntoIterator<Item = &'a Placed>) -> u64 {
    let periods = clusters.into_iter().map(|placed| placed.0.orbit.phases.len() as u64);
    periods.fold(1, |all, period| num_integer::lcm(all, period).min(1 << 32))
}

/// Whether two boxes are within a distance of each other.
#[inline]
pub(super) fn are_near(a: [i32; 4], b: [i32; 4], distance: i32) -> bool {
    (0..2).all(|axis| a[axis] <= b[axis + 2] + distance && b[axis] <= a[axis + 2] + distance)
}

/// The box that a cluster stays within for a period.
fn reach((cluster, (x, y)): &Placed) -> [i32; 4] {
    let [left, top, right, bottom] = cluster.reach;
    [left + x, top + y, right + x, bottom + y]
}

/// The clusters in groups that touch, unless none do.
fn touching(placed: &mut [Placed]) -> Option<Vec<Vec<Placed>>> {
    placed.sort_by_key(|placed| reach(placed)[0]);
    let (mut groups, mut any) = (UnionFind::new(placed.len()), false);
    for (at, one) in placed.iter().enumerate() {
        let later =
            (at + 1..placed.len()).take_while(|&it| reach(&placed[it])[0] <= reach(one)[2] + 2);
        for other in later.filter(|&other| will_touch(one, &placed[other])) {
            groups.join(at, other);
            any = true;
        }
    }
    any.then(|| groups.split(placed))
}

fn velocity(cluster: &Cluster) -> [f64; 2] {
    <[i32; 2]>::from(cluster.orbit.displacement)
        .map(|cells| f64::from(cells) / cluster.orbit.phases.len() as f64)
}

/// Whether two clusters keep pace with each other, and in some phase are near enough to interact.
pub(super) fn will_touch(a: &Placed, b: &Placed) -> bool {
    let touch = |generation: u64| {
        let [one, other] =
            [a, b].map(|it| cells_after(std::slice::from_ref(it), generation as i64));
        one.iter().any(|&cell| near(&other, cell, 2).next().is_some())
    };
    are_near(reach(a), reach(b), 2)
        && velocity(&a.0) == velocity(&b.0)
        && (0..common_period([a, b]).min(MOST_COMMON_PERIOD)).any(touch)
}

/// Whether two clusters move differently, and their boxes will come near enough to interact.
pub(super) fn will_meet((a, at_a): &Placed, (b, at_b): &Placed) -> bool {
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
