//! The dense engine on the open plane: tiles that sleep while nothing near them changes.
//!
//! A *leaf* is 16×16 cells. The [kernel](super::kernel) takes four neighbouring leaves to their middle,
//! eight generations on. That moves the lattice of leaves by half a leaf, and the next step moves it
//! back. So a *tile* holds a leaf for each of two *phases*:
//!
//! ```text
//! phase 0 → 1:  a tile reads itself and the tiles east, south and south-east of it
//! phase 1 → 0:  a tile reads itself and the tiles west, north and north-west of it
//! ```
//!
//! ```text
//! step:
//!     if the last step from this phase was of another length:  wake every tile
//!     for each tile that is awake, in batches:
//!         leaf = kernel(the four leaves that the tile reads)
//!         if leaf differs from the one that the tile holds for the new phase:
//!             store it
//!             wake the four tiles that will read it, making any that do not exist
//!     change phase
//!     now and then, drop the empty tiles
//! ```
//!
//! A leaf that comes out as it did two steps ago wakes no tile. So still lifes, and oscillators whose
//! period divides 16, cost nothing.
//!
//! **Invariants:** tile 0 is empty and never awake. A tile is in the list `awake`, once, exactly if
//! its flag is set. A tile reads another in one phase exactly if that one reads it in the other.
//!
//! A staggered lattice and sleeping regions are also the ideas of Golly's QuickLife, which draws on Alan
//! Hensel's Life applet.

use super::kernel::{Kernel, REACH};
use super::task::Task;
use crate::life::Rect;
use crate::life::cells::Cells;
use crate::life::leaf::Leaf;
use crate::parallel::Workers;
use rustc_hash::FxHashMap;

/// A tile's column and row.
type Position = (i64, i64);

/// Tile 0 is always empty, and stands for every tile that does not exist.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Tile {
    leaves: [Leaf; 2],
    /// For each phase, the four tiles that a step from it reads, in reading order.
    reads: [[u32; 4]; 2],
    position: Position,
    is_awake: bool,
}

pub(in crate::life) struct Tiles {
    tiles: Vec<Tile>,
    index: FxHashMap<Position, u32>,
    awake: Vec<u32>,
    /// The last list of awake tiles, kept for its memory.
    spare: Vec<u32>,
    /// The leaves of a step, until they are stored in their tiles.
    fresh: Vec<Leaf>,
    phase: usize,
    /// The last step from each phase: its generations, and whether it began on an odd one.
    last_steps: [Option<(u32, bool)>; 2],
    /// Empty tiles are dropped when there are this many tiles in all.
    prune_at: usize,
}

impl Tiles {
    pub(super) const BYTES_EACH: usize = 2 * size_of::<Tile>();
    /// The level of the largest quadtree whose leaves fit a [`Position`], with more room to spread than any
    /// run can use.
    pub(super) const HIGHEST_LEVEL: u32 = 64;

    pub(super) fn new(cells: &Cells) -> Self {
        let mut tiles = Self::empty();
        cells.each_leaf(Rect::EVERYWHERE, |(i, j), leaf| tiles.put((i as i64, j as i64), *leaf));
        tiles.prune_at += 2 * tiles.tiles.len();
        tiles
    }

    pub(in crate::life) fn empty() -> Self {
        Self {
            tiles: vec![Tile::default()],
            index: FxHashMap::default(),
            awake: Vec::new(),
            spare: Vec::new(),
            fresh: Vec::new(),
            phase: 0,
            last_steps: [None; 2],
            prune_at: 4096,
        }
    }

    /// Starts again from some cells, keeping the memory.
    pub(in crate::life) fn restart(&mut self, cells: &[(i32, i32)]) {
        self.tiles.truncate(1);
        self.index.clear();
        self.awake.clear();
        (self.phase, self.last_steps, self.prune_at) = (0, [None; 2], 4096);
        let mut leaves = std::collections::BTreeMap::<Position, [u16; 16]>::new();
        for &(x, y) in cells {
            let rows = leaves.entry(((x >> 4).into(), (y >> 4).into())).or_default();
            rows[(y & 15) as usize] |= 1 << (x & 15);
        }
        leaves.into_iter().for_each(|(at, rows)| self.put(at, Leaf::from_rows(|y| rows[y])));
    }

    /// Shows `see` each live cell, in its true place after an even number of steps.
    pub(in crate::life) fn each_cell(&self, mut see: impl FnMut(i64, i64)) {
        for tile in self.tiles.iter().filter(|tile| tile.leaves[self.phase] != Leaf::EMPTY) {
            tile.leaves[self.phase].cells().for_each(|(x, y)| {
                see(16 * tile.position.0 + x as i64, 16 * tile.position.1 + y as i64)
            });
        }
    }

    fn put(&mut self, position: Position, leaf: Leaf) {
        let tile = self.tile_at(position);
        self.tiles[tile as usize].leaves[self.phase] = leaf;
    }

    pub(in crate::life) fn len(&self) -> usize {
        self.tiles.len()
    }

    pub(in crate::life) fn population(&self) -> u64 {
        let leaves = self
            .tiles
            .iter()
            .map(|tile| &tile.leaves[self.phase])
            .filter(|&leaf| *leaf != Leaf::EMPTY);
        leaves.map(|leaf| u64::from(leaf.population())).sum()
    }

    pub(super) fn store_in(&mut self, cells: &mut Cells, kernel: &Kernel, workers: &Workers) {
        if self.phase == 1 {
            self.step(kernel, 0, false, workers);
        }
        cells.rebuild(
            self.tiles[1..]
                .iter()
                .map(|tile| ((tile.position.0.into(), tile.position.1.into()), tile.leaves[0])),
        );
    }

    /// Runs for a short while, and tells `report` after each step how many tiles were awake, of how many.
    pub(super) fn run(&mut self, task: &mut Task, mut report: impl FnMut(usize, usize)) {
        /// Enough that looking at the budget and the policy in between costs next to nothing.
        const TILES_AT_ONCE: usize = 2000;
        let (wanted, mut done, mut work) = (task.left_up_to(u64::MAX), 0, 0);
        while done < wanted && work < TILES_AT_ONCE {
            // Every step but the last is even, so all start as the first does.
            let generations = (wanted - done).min(REACH.into());
            let awake = self.step(task.kernel, generations as u32, task.is_odd(), task.workers);
            report(awake, self.len());
            (done, work) = (done + generations, work + awake + 1);
        }
        task.count(done);
    }

    /// Runs up to [`REACH`] generations, and returns how many tiles were awake.
    pub(in crate::life) fn step(
        &mut self,
        kernel: &Kernel,
        generations: u32,
        is_odd: bool,
        workers: &Workers,
    ) -> usize {
        const WORTH_SHARING: usize = 8192;
        const BATCH: usize = 128;
        debug_assert!(generations <= REACH);
        if self.tiles.len() > self.prune_at {
            self.prune();
        }
        let (from, to) = (self.phase, 1 - self.phase);
        // A sleeping tile's old leaf is right only if it came from the same kind of step.
        if self.last_steps[from].replace((generations, is_odd)) != Some((generations, is_odd)) {
            for tile in 1..self.tiles.len() as u32 {
                self.wake(tile);
                if self.tiles[tile as usize].leaves[from] != Leaf::EMPTY {
                    self.wake_readers(tile, from);
                }
            }
        }
        self.spare.clear();
        let awake = std::mem::replace(&mut self.awake, std::mem::take(&mut self.spare));
        for &tile in &awake {
            debug_assert!(tile != 0 && self.tiles[tile as usize].is_awake);
            self.tiles[tile as usize].is_awake = false;
        }
        debug_assert!(self.tiles[0].leaves == [Leaf::EMPTY; 2]);
        let run = |tiles: &[Tile], batch: &[u32], leaves: &mut [Leaf]| {
            let square = |at: usize| {
                tiles[batch[at] as usize].reads[from].map(|read| &tiles[read as usize].leaves[from])
            };
            kernel.run_all(square, leaves, generations, is_odd);
        };
        let mut leaves = std::mem::take(&mut self.fresh);
        let is_shared = awake.len() >= WORTH_SHARING && workers.threads() > 1;
        // On one thread, a batch's leaves are stored while its tiles are still in the cache.
        for batch in awake.chunks(if is_shared { usize::MAX } else { BATCH }) {
            leaves.resize(leaves.len().max(batch.len()), Leaf::EMPTY);
            let fresh = &mut leaves[..batch.len()];
            if is_shared {
                let batches = batch.chunks(BATCH).zip(fresh.chunks_mut(BATCH));
                workers.for_each(batches, |(batch, fresh)| run(&self.tiles, batch, fresh));
            } else {
                run(&self.tiles, batch, fresh);
            }
            batch.iter().zip(&leaves).for_each(|(&tile, &leaf)| self.store_leaf(tile, to, leaf));
        }
        self.fresh = leaves;
        (self.phase, self.spare) = (to, awake);
        self.spare.len()
    }

    #[inline]
    fn store_leaf(&mut self, tile: u32, phase: usize, leaf: Leaf) {
        if std::mem::replace(&mut self.tiles[tile as usize].leaves[phase], leaf) != leaf {
            self.wake_readers(tile, phase);
        }
    }

    /// The tiles that read a leaf are those that its tile reads in the other phase.
    #[inline]
    fn wake_readers(&mut self, tile: u32, phase: usize) {
        for (at, reader) in self.tiles[tile as usize].reads[1 - phase].into_iter().enumerate() {
            let reader = if reader == 0 {
                self.tile_at(read_position(self.tiles[tile as usize].position, 1 - phase, at))
            } else {
                reader
            };
            debug_assert_eq!(self.tiles[reader as usize].reads[phase][3 - at], tile);
            self.wake(reader);
        }
    }

    #[inline]
    fn wake(&mut self, tile: u32) {
        // Pushing always, and then taking it back, spares a branch that cannot be predicted.
        let was_awake = std::mem::replace(&mut self.tiles[tile as usize].is_awake, true);
        self.awake.push(tile);
        self.awake.truncate(self.awake.len() - usize::from(was_awake));
    }

    /// The tile at a position, made and linked to its neighbours if it is new.
    #[inline(never)]
    fn tile_at(&mut self, position: Position) -> u32 {
        let new = self.tiles.len() as u32;
        let tile = *self.index.entry(position).or_insert(new);
        if tile == new {
            self.tiles.push(Tile { position, ..Tile::default() });
            for (phase, at) in (0..8).map(|n| (n / 4, n % 4)) {
                if let Some(&other) = self.index.get(&read_position(position, phase, at)) {
                    self.tiles[new as usize].reads[phase][at] = other;
                    self.tiles[other as usize].reads[1 - phase][3 - at] = new;
                }
            }
        }
        tile
    }

    /// Drops the empty tiles that spaceships leave behind them.
    fn prune(&mut self) {
        let old = std::mem::replace(self, Self { phase: self.phase, ..Self::empty() });
        old.tiles
            .iter()
            .filter(|tile| tile.leaves[old.phase] != Leaf::EMPTY)
            .for_each(|tile| self.put(tile.position, tile.leaves[old.phase]));
        self.prune_at += 4 * self.tiles.len();
    }
}

fn read_position((i, j): Position, phase: usize, at: usize) -> Position {
    (i + at as i64 % 2 - phase as i64, j + at as i64 / 2 - phase as i64)
}
