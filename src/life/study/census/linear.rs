//! Catagolue's codes for what grows at a steady rate, such as a switch engine.
//!
//! The code is `yl<p>_<q>_<m1>_<hash>`. The gain in population over `p` generations repeats every `p`, and
//! indeed every `q`. The rest comes from the gains over `q` generations at each phase of `p`: `m1` is their
//! sum, and the hash is the MD5 of the sums of their squares and their cubes.

use crate::life::study::ash::{Separator, are_near};
use crate::life::study::object::{Point, extent};
use crate::life::study::union_find::UnionFind;
use crate::{Budget, Stop};
use md5::{Digest, Md5};
use std::sync::Arc;

const LONGEST_PERIOD: usize = 4800;
/// How many generations' populations a code needs.
pub(super) const SAMPLES: usize = 3 * LONGEST_PERIOD;

pub(super) fn code(populations: &[i64]) -> Option<String> {
    let gain = |at: usize, over: usize| populations[at + over] - populations[at];
    let repeats = |p, every| (0..LONGEST_PERIOD).all(|at| gain(at + every, p) == gain(at, p));
    let p = (1..LONGEST_PERIOD).find(|&p| repeats(p, p))?;
    let q = (1..=p).find(|&q| repeats(p, q))?;
    let moment = |power| {
        (0..p).map(|at| (gain(at, q) as i32).wrapping_pow(power)).fold(0, i32::wrapping_add)
    };
    let hash = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    let hash = u128::from_be_bytes(hash.into());
    (moment(1) > 0).then(|| format!("yl{p}_{q}_{}_{hash:032x}", moment(1)))
}

/// What [`engines`] finds: the cells of each engine, and the codes of the objects.
type Survey = (Vec<Vec<Point>>, Vec<Arc<str>>);

/// Cuts out of some sorted cells each group of clusters that do not repeat, with the debris that it may need.
pub(super) fn engines(
    cells: &[Point],
    separator: &mut Separator,
    budget: &Budget,
) -> Result<Survey, Stop> {
    const REACH: i32 = 48;
    let clusters = separator.judge(cells, 64, budget)?;
    let boxes = Vec::from_iter(clusters.iter().map(|it| extent(it.0.iter().copied())));
    let mut groups = UnionFind::new(clusters.len());
    for busy in (0..clusters.len()).filter(|&at| clusters[at].1.is_none()) {
        let near = (0..clusters.len()).filter(|&at| are_near(boxes[at], boxes[busy], REACH));
        near.for_each(|at| groups.join(busy, at));
    }
    let groups = groups.split(&Vec::from_iter(&clusters)).into_iter();
    let engines = groups.filter(|group| group.iter().any(|it| it.1.is_none()));
    let engines = engines.map(|group| group.iter().flat_map(|it| &it.0).copied().collect());
    let objects = clusters.iter().flat_map(|it| &it.1).flat_map(|cluster| &cluster.apgcodes);
    Ok((engines.collect(), objects.cloned().collect()))
}
