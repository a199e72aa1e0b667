//! Tiles on several threads. Each *zone* is a run of rows, with tiles of its own and copies of those in the
//! row on either side.
//!
//! A step reads only one of those two rows, as the lattice moves to and fro. So after each step, a zone passes
//! the leaves that changed along one edge to its neighbour there, and takes those of its other neighbour.

use super::{Position, Tiles};
use crate::life::engine::Kernel;
use crate::life::leaf::Leaf;
use crate::parallel::{Apart, Workers, lock};
use std::sync::Mutex;

/// A zone with fewer tiles awake would spend more time waiting than it saves.
const LEAST_AWAKE: usize = 24;
/// Moving a tile to a new zone costs about as much as stepping it twice.
const WORK_TO_MOVE: usize = 2;

type Edge = Vec<(Position, Leaf)>;

pub(super) struct Zones {
    /// From the top down. There is at least one.
    pub(super) zones: Vec<Tiles>,
    /// By how much work better zones would have shortened the steps since these were drawn.
    regret: usize,
    /// How many were wanted then, and the busiest one's share of what was awake.
    drawn: (usize, f64),
}

impl Zones {
    /// No zone prunes itself, since the moment would then depend on the number of threads.
    pub(super) fn new(tiles: Tiles) -> Self {
        Self { zones: vec![Tiles { prune_at: usize::MAX, ..tiles }], regret: 0, drawn: (1, 1.0) }
    }

    pub(super) fn count(&self) -> usize {
        self.zones.iter().map(|zone| zone.owned).sum()
    }

    pub(super) fn awake(&self) -> usize {
        self.zones.iter().map(|zone| zone.awake.len()).sum()
    }

    fn busiest(&self) -> usize {
        self.zones.iter().map(|zone| zone.awake.len()).max().unwrap_or(0)
    }

    /// Redraws the zones, if by now that would have paid. `steps` are about to be made.
    pub(super) fn balance(&mut self, steps: usize, workers: &Workers) {
        let (awake, (now, share)) = (self.awake(), self.drawn);
        let wanted = match awake / (2 * LEAST_AWAKE) {
            most if (most..=2 * most + 1).contains(&now) => now,
            0 | 1 => 1,
            most => most.min(workers.threads()),
        };
        // New zones would soon be a little uneven too.
        let share = 1.1 * if wanted == now { share } else { 1.0 / wanted as f64 };
        let time = |busiest: usize, zones: usize| busiest + LEAST_AWAKE * usize::from(zones > 1);
        let best = time((share.min(1.0) * awake as f64) as usize, wanted);
        self.regret += steps * time(self.busiest(), now).saturating_sub(best);
        if self.regret > WORK_TO_MOVE * self.count() {
            self.redraw(wanted, workers);
        }
    }

    /// Gives each of so many zones an equal share of the tiles that are awake, as nearly as whole rows allow.
    fn redraw(&mut self, count: usize, workers: &Workers) {
        let rows = |zone: &Tiles| {
            Vec::from_iter(zone.awake.iter().map(|&it| zone.positions[it as usize].1))
        };
        let mut rows = Vec::from_iter(self.zones.iter().flat_map(rows));
        rows.sort_unstable();
        let mut tops = vec![Tiles::EVERY_ROW.start];
        tops.extend((1..count).filter_map(|zone| rows.get(zone * rows.len() / count)));
        tops.push(Tiles::EVERY_ROW.end);
        tops.dedup();
        let mut zones = Vec::from_iter(tops[1..].iter().map(|_| Tiles::empty()));
        let gather = |(zone, rows): (&mut Tiles, &[i64])| {
            *zone = Tiles::gathered(&self.zones, rows[0]..rows[1]);
        };
        let parts = zones.iter_mut().zip(tops.windows(2));
        if count > 1 {
            workers.for_each(parts, gather)
        } else {
            parts.for_each(gather)
        }
        (self.zones, self.regret) = (zones, 0);
        self.drawn = (count, (self.busiest() + 1) as f64 / (rows.len() + 1) as f64);
    }

    /// Makes some equal steps, and returns how many tiles were stepped.
    pub(super) fn run(
        &mut self,
        steps: usize,
        kernel: &Kernel,
        generations: u32,
        is_odd: bool,
        workers: &Workers,
    ) -> usize {
        if let [zone] = &mut self.zones[..] {
            return (0..steps).map(|_| zone.step(kernel, generations, is_odd)).sum();
        }
        // Each zone's last edge in each phase.
        let edges: Vec<[Apart<Mutex<Edge>>; 2]> =
            self.zones.iter().map(|_| Default::default()).collect();
        let mut parts = Vec::from_iter(
            self.zones.iter_mut().enumerate().map(|(at, zone)| Apart((at, zone, 0))),
        );
        workers.in_rounds(&mut parts, steps + 1, |Apart((at, zone, work)), round| {
            let neighbour = if zone.phase == 0 { *at + 1 } else { at.wrapping_sub(1) };
            if let Some(edges) = edges.get(neighbour).filter(|_| round > 0) {
                zone.change(lock(&edges[zone.phase].0).drain(..), |leaf, new| *leaf = new);
            }
            if round < steps {
                *work += zone.step(kernel, generations, is_odd);
                note_edge(zone, &mut lock(&edges[*at][zone.phase].0));
            }
        });
        parts.iter().map(|Apart((.., work))| work).sum()
    }
}

/// The leaves that the last step changed, and that a neighbour will read.
fn note_edge(zone: &Tiles, edge: &mut Edge) {
    let row = if zone.phase == 0 { zone.rows.start } else { zone.rows.end - 1 };
    let changed = zone.changed.iter().map(|&tile| tile as usize);
    let on_edge = changed.filter(|&tile| zone.positions[tile].1 == row);
    edge.clear();
    edge.extend(on_edge.map(|tile| (zone.positions[tile], zone.leaves[zone.phase][tile])));
}
