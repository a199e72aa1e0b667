//! A whole pattern on tiles: its [zones](super::zones), and the [ships](super::ships) that fly beside them.

use super::ships::Fleet;
use super::zones::Zones;
use super::{Position, Tiles};
use crate::life::Rect;
use crate::life::cells::Cells;
use crate::life::engine::kernel::{Kernel, REACH};
use crate::life::engine::task::Task;
use crate::life::leaf::Leaf;
use crate::parallel::Workers;
use rustc_hash::FxHashMap;

pub(in crate::life::engine) struct Plane {
    zones: Zones,
    fleet: Fleet,
    /// The steps for which the fleet's plan still holds.
    leg: usize,
    /// How many tiles there may be before the empty ones go.
    prune_at: usize,
}

/// Some steps, and their work, in steps of one tile. Neither depends on the number of threads.
pub(in crate::life::engine) struct Stretch {
    pub(in crate::life::engine) steps: usize,
    pub(in crate::life::engine) work: usize,
}

impl Plane {
    /// With its place in the index and the lists, and their room to grow.
    pub(in crate::life::engine) const BYTES_EACH: usize = 256;
    /// The level of the largest quadtree whose leaves fit a [`Position`], with more room to spread than any
    /// run can use.
    pub(in crate::life::engine) const HIGHEST_LEVEL: u32 = 64;

    pub(in crate::life::engine) fn new(cells: &Cells) -> Self {
        let mut tiles = Tiles::empty();
        cells.each_leaf(Rect::EVERYWHERE, |(i, j), leaf| {
            let tile = tiles.tile_at((i as i64, j as i64));
            tiles.leaves[0][tile as usize] = *leaf;
        });
        let prune_at = crowded(tiles.len());
        Self { zones: Zones::new(tiles), fleet: Fleet::default(), leg: 0, prune_at }
    }

    pub(in crate::life::engine) fn len(&self) -> usize {
        self.zones.count()
    }

    pub(in crate::life::engine) fn population(&self) -> u64 {
        let flying = self.fleet.ships.iter().map(|ship| ship.cells().count() as u64);
        self.zones.zones.iter().map(Tiles::population).chain(flying).sum()
    }

    pub(in crate::life::engine) fn store_in(
        &mut self,
        cells: &mut Cells,
        kernel: &Kernel,
        workers: &Workers,
    ) {
        self.land();
        if self.zones.zones[0].phase == 1 {
            self.zones.run(1, kernel, 0, false, workers);
        }
        let leaves = self.zones.zones.iter().flat_map(Tiles::live);
        cells.rebuild(leaves.map(|((i, j), &leaf)| ((i.into(), j.into()), leaf)));
    }

    /// Runs for a short while.
    pub(in crate::life::engine) fn run(&mut self, task: &mut Task) -> Stretch {
        /// A millisecond or two: enough to repay starting the threads, and to look at the policy.
        const WORK_AT_ONCE: usize = 1 << 15;
        const SHORTEST_LEG: usize = 16;
        const LONGEST_LEG: usize = 128;
        /// Planning looks at this many tiles, or one ship, in the time that it takes to step a tile.
        const PLANNED_PER_STEPPED: usize = 16;
        /// Looking closely at a tile takes as long as stepping it this often.
        const WORK_PER_STRAY: usize = 8;
        if self.len() > self.prune_at {
            self.zones.zones.iter_mut().for_each(Tiles::prune);
            self.prune_at = crowded(self.len());
        }
        // Until a step has been made, every tile is as good as awake.
        let has_run = self.zones.zones[0].last_steps[0].is_some();
        let awake = if has_run { self.zones.awake() } else { self.len() };
        let (kernel, is_odd) = (task.kernel, task.is_odd());
        let (whole_steps, mut work) = ((task.left_up_to(1 << 20) / u64::from(REACH)) as usize, 0);
        if self.leg == 0 && whole_steps >= SHORTEST_LEG {
            let (ships, strays) = (&self.fleet.ships, self.fleet.strays);
            work = self.len() / PLANNED_PER_STEPPED + ships.len() + WORK_PER_STRAY * strays;
            self.leg = (8 * work / (awake + 1)).clamp(SHORTEST_LEG, LONGEST_LEG);
            let toggled = self.fleet.plan(&self.zones.zones, self.leg, kernel, is_odd);
            self.toggle(toggled);
        } else if self.leg == 0 || whole_steps == 0 {
            self.land();
        }
        let most = if self.leg == 0 { whole_steps } else { whole_steps.min(self.leg) };
        let steps = most.min(WORK_AT_ONCE / (awake + 1)).max(1);
        // Every step but the last is even, so all start as the first does.
        let generations = task.left_up_to(REACH.into()) as u32;
        self.zones.balance(steps, task.workers);
        work += self.zones.run(steps, kernel, generations, is_odd, task.workers);
        self.fleet.fly(steps);
        self.leg = self.leg.saturating_sub(steps);
        task.count(steps as u64 * u64::from(generations));
        Stretch { steps, work }
    }

    fn land(&mut self) {
        let cells = self.fleet.land();
        self.toggle(cells);
        self.leg = 0;
    }

    /// Kills the cells that are alive, and brings the others to life.
    fn toggle(&mut self, cells: Vec<(i128, i128)>) {
        let (shift, mut flips) =
            (8 * self.zones.zones[0].phase as i128, FxHashMap::<Position, Leaf>::default());
        for (x, y) in cells.into_iter().map(|(x, y)| (x - shift, y - shift)) {
            *flips
                .entry(((x >> 4) as i64, (y >> 4) as i64))
                .or_default()
                .row_mut((y & 15) as usize) ^= 1 << (x & 15);
        }
        for zone in &mut self.zones.zones {
            let near = zone.near_rows();
            let flips =
                flips.iter().filter(|flip| near.contains(&flip.0.1)).map(|(&at, flip)| (at, flip));
            zone.change(flips, |leaf, flip| *leaf = Leaf::from_rows(|y| leaf.row(y) ^ flip.row(y)));
        }
    }
}

/// How many tiles there may be before they are pruned, if there were so many after the last time.
fn crowded(tiles: usize) -> usize {
    1024 + tiles + tiles / 4
}
