//! Choosing an engine. Nothing here runs one.
//!
//! On a bounded grid the choice is by density: an array for a grid that is small or well filled, and
//! HashLife for a large one that is nearly empty.
//!
//! On the plane it is between tiles, which cost about the same each generation, and HashLife, which
//! costs several times more in chaos and next to nothing once things repeat. Only trying HashLife
//! tells which, so it runs on *credit*:
//!
//! ```text
//! when a trial is due, the run is long enough to repay it, and the pattern is not dying down:
//!     credit = a small share of the work that tiles have done so far
//!     while HashLife has credit:
//!         credit += what tiles would have spent on the next step
//!         credit -= what HashLife spends on it
//! run tiles until they have done several times the last trial's first credit
//! ```
//!
//! Failed trials thus stay a small share of the whole. *Work* is counted and not timed, so a run makes
//! the same choices on any machine. Its unit is one step of one tile.

use super::bounded::Bounded;
use super::kernel::REACH;
use super::task::Task;
use super::tiles::{Plane, Stretch};
use super::{Engine, window};
use crate::Stop;
use crate::life::{Pattern, Rect, Topology};
use num_traits::ToPrimitive;

/// A trial may waste this share of the work that tiles have done.
const TRIAL_SHARE: f64 = 1.0 / 8.0;
/// HashLife's first steps find nothing in its table, so a trial with less credit than this for each
/// distinct square would fail even on a pattern that repeats.
const CREDIT_PER_SQUARE: f64 = 24.0;
/// A trial this small takes well under a millisecond, which nobody notices.
const LEAST_CREDIT: f64 = 1000.0;
/// After a trial, tiles do this many times its credit before the next, which bounds the waste.
const WAIT_PER_CREDIT: f64 = 4.0;
/// Tiles must still need this many times a trial's credit, so that failing adds under a tenth to the rest
/// of the run.
const WORK_LEFT_PER_CREDIT: f64 = 12.0;
/// A soup's leaves all differ, and it dies down by itself. So unless the run is this many times the credit,
/// tiles go first on such a pattern, and a trial waits while their work for each generation keeps falling.
const WORK_LEFT_TO_TRY_AT_ONCE: f64 = 256.0;
/// It is falling if it drops to this share between two trials that are due.
const DYING_DOWN: f64 = 0.85;
/// A machine repeats only after HashLife has learnt its parts. So a trial may have this share of what
/// tiles would need for the rest of the run, up to some tens of milliseconds.
const SHARE_OF_WORK_LEFT: f64 = 1.0 / 4096.0;
const AMPLE_CREDIT: f64 = 500_000.0;
/// Making a tile takes seven look-ups in a hash table, which cost about as much as stepping it 8 times.
const SETUP_PER_LEAF: f64 = 8.0;
/// If the pattern has grown by this much since tiles were last priced, HashLife ran out of credit only
/// because the price was too low, and it goes on.
const GROWTH_THAT_REPRICES: f64 = 1.5;
/// About half of all tiles are empty ones beside the live ones.
const TILES_PER_LEAF: f64 = 2.0;
/// A lone leaf makes four tiles, so tiles are not started on more leaves than would surely fit.
const MOST_TILES_PER_LEAF: u64 = 4;

/// An array of this many cells takes a few megabytes and steps in under a millisecond, however empty.
const SMALL_GRID: i128 = 1 << 24;
/// Near an edge HashLife goes a generation at a time, and a leaf then costs as much as this many cells
/// of an array.
const CELLS_PER_LEAF: i128 = 1 << 15;

pub(super) enum Choice {
    Reference,
    Tiles,
    /// An array that covers this much of the grid.
    Bounded(Rect),
    HashLife,
    /// HashLife, for as long as it has [credit](Policy::allowance).
    Trial,
}

#[derive(Default)]
pub(super) struct Policy {
    pub(super) wanted: Engine,
    /// The work of tiles for each generation, as last seen or estimated.
    rate: f64,
    /// The share of leaves that were awake, if tiles have run.
    awake_share: Option<f64>,
    tile_work: f64,
    /// The `tile_work` at which the next trial is due.
    next_trial: f64,
    /// The `rate` when a trial was last due, if that one was put off.
    rate_when_put_off: Option<f64>,
    credit: f64,
}

impl Policy {
    /// The engine for cells that are in their quadtree. `last` is the one that ran last.
    pub(super) fn choose(
        &mut self,
        pattern: &Pattern,
        last: Engine,
        task: &Task,
    ) -> Result<Choice, Stop> {
        match self.wanted {
            Engine::Reference => Ok(Choice::Reference),
            Engine::HashLife => Ok(Choice::HashLife),
            _ if pattern.world.topology != Topology::PLANE => self.on_bounded_grid(pattern, task),
            _ if self.credit > 0.0 => Ok(Choice::Trial),
            _ => self.on_plane(pattern, last, task),
        }
    }

    fn on_bounded_grid(&self, pattern: &Pattern, task: &Task) -> Result<Choice, Stop> {
        let window = window(&pattern.cells, pattern.world.topology, Bounded::MARGIN.into());
        let Some(window) = window else { return Ok(Choice::HashLife) };
        let fits =
            Bounded::bytes(window) <= task.meter.memory_limit().min(isize::MAX as usize) as i128;
        let is_dense = || {
            window.area()
                <= SMALL_GRID.max(i128::from(pattern.cells.leaf_count().0) * CELLS_PER_LEAF)
        };
        match self.wanted {
            Engine::Dense if !fits => Err(Stop::Memory),
            Engine::Auto if !fits || !is_dense() => Ok(Choice::HashLife),
            _ => Ok(Choice::Bounded(window)),
        }
    }

    fn on_plane(&mut self, pattern: &Pattern, last: Engine, task: &Task) -> Result<Choice, Stop> {
        let (leaves, squares) = pattern.cells.leaf_count();
        let tiles_fit = |tiles_per_leaf: u64| {
            leaves <= most_tiles(task) as u64 / tiles_per_leaf
                && pattern.cells.level <= Plane::HIGHEST_LEVEL
        };
        let rate = leaves as f64 * self.awake_share.unwrap_or(1.0) / f64::from(REACH);
        let has_grown = rate > GROWTH_THAT_REPRICES * std::mem::replace(&mut self.rate, rate);
        if self.wanted == Engine::Dense {
            return tiles_fit(1).then_some(Choice::Tiles).ok_or(Stop::Memory);
        } else if !tiles_fit(MOST_TILES_PER_LEAF) {
            self.credit = f64::MAX;
        } else if has_grown && last == Engine::HashLife {
            self.credit = 1.0;
        } else if !self.starts_trial(squares, leaves, task) {
            return Ok(Choice::Tiles);
        }
        Ok(Choice::Trial)
    }

    /// Whether this many tiles, which are running, should go on.
    pub(super) fn keeps_tiles(&mut self, tiles: usize, task: &Task) -> Result<bool, Stop> {
        let (fit, squares) = (tiles <= most_tiles(task), (tiles as f64 / TILES_PER_LEAF) as usize);
        match self.wanted {
            Engine::Auto => Ok(fit && !self.starts_trial(squares, 0, task)),
            _ => fit.then_some(true).ok_or(Stop::Memory),
        }
    }

    /// Gives HashLife credit, if a trial is due and could repay it. `leaves` are those that it would
    /// save putting on tiles.
    fn starts_trial(&mut self, squares: usize, leaves: u64, task: &Task) -> bool {
        let setup = SETUP_PER_LEAF * leaves as f64;
        let work_left = self.rate * task.left.to_f64().unwrap_or(f64::MAX) + setup;
        let least = (CREDIT_PER_SQUARE * squares as f64).max(LEAST_CREDIT);
        let affordable = work_left / WORK_LEFT_PER_CREDIT;
        if self.tile_work < self.next_trial || affordable <= least {
            return false;
        }
        let wanted =
            (SHARE_OF_WORK_LEFT * work_left).min(AMPLE_CREDIT).max(TRIAL_SHARE * self.tile_work);
        let credit = wanted.clamp(least, affordable);
        let may_die_down = match self.rate_when_put_off {
            Some(before) => self.rate < DYING_DOWN * before,
            None => self.tile_work == 0.0 && leaves <= squares as u64,
        };
        let starts = !may_die_down || work_left > WORK_LEFT_TO_TRY_AT_ONCE * credit;
        self.rate_when_put_off = (!starts).then_some(self.rate);
        self.credit = if starts { credit } else { 0.0 };
        self.next_trial = self.tile_work + WAIT_PER_CREDIT * credit;
        starts
    }

    /// Records some steps of so many tiles. Even with none awake, a step costs a tile or two.
    pub(super) fn stepped_tiles(&mut self, Stretch { steps, work }: Stretch, tiles: usize) {
        let each = (work + steps) as f64 / steps as f64;
        self.rate = each / f64::from(REACH);
        self.awake_share = Some((TILES_PER_LEAF * each / tiles as f64).min(1.0));
        self.tile_work += (work + 2 * steps) as f64;
    }

    /// The work that HashLife may do, in a trial, on a step of 2^`exponent` generations.
    pub(super) fn allowance(&self, exponent: u32) -> u64 {
        (self.credit + self.rate * 2_f64.powi(exponent as i32)) as u64
    }

    /// Records what that step left of its allowance.
    pub(super) fn stepped_hashlife(&mut self, allowance_left: u64) {
        self.credit = allowance_left as f64;
    }
}

fn most_tiles(task: &Task) -> usize {
    task.meter.memory_limit() / Plane::BYTES_EACH
}
