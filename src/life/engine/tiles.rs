//! The dense engine on the open plane: leaves that sleep while nothing near them changes.
//!
//! A step takes each four neighbouring leaves to their middle, eight generations on. That moves the
//! lattice by half a leaf, and the next step moves it back, so each tile has a leaf for either phase:
//!
//! ```text
//! phase 0 → 1:  from this tile and those east, south and south-east of it
//! phase 1 → 0:  from this tile and those west, north and north-west of it
//! ```
//!
//! A leaf that comes out as it did two steps ago wakes nobody. So still lifes, and oscillators whose
//! period divides 16, cost nothing.

use super::square::{Kernel, REACH};
use crate::life::Rect;
use crate::life::cells::Cells;
use crate::life::leaf::Leaf;
use crate::parallel::Workers;
use rustc_hash::FxHashMap;

type Spot = (i64, i64);

/// Tile 0 is always empty, and stands for every tile that does not exist.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Tile {
    leaves: [Leaf; 2],
    /// For each phase, the four tiles that a step from it reads, in reading order.
    reads: [[u32; 4]; 2],
    spot: Spot,
    is_awake: bool,
}

pub(in crate::life) struct Tiles {
    tiles: Vec<Tile>,
    index: FxHashMap<Spot, u32>,
    awake: Vec<u32>,
    /// The last list of awake tiles, kept for its memory.
    spare: Vec<u32>,
    /// The leaves of a step, until they are settled.
    fresh: Vec<Leaf>,
    phase: usize,
    /// The last step from each phase: its generations, and whether it began on an odd one.
    last_steps: [Option<(u32, bool)>; 2],
    /// Empty tiles are dropped when there are this many tiles in all.
    tidy_at: usize,
}

impl Tiles {
    pub(super) const BYTES_EACH: usize = 2 * size_of::<Tile>();
    /// The highest root whose leaves can be numbered, with room to spread for ever in practice.
    pub(super) const HIGHEST_LEVEL: u32 = 64;

    pub(super) fn new(cells: &Cells) -> Self {
        let mut tiles = Self::empty();
        cells.each_leaf(Rect::EVERYWHERE, |(i, j), leaf| tiles.put((i as i64, j as i64), *leaf));
        tiles.tidy_at += 2 * tiles.tiles.len();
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
            tidy_at: 4096,
        }
    }

    /// Starts again from one leaf, keeping the memory.
    pub(in crate::life) fn restart(&mut self, leaf: Leaf) {
        self.tiles.truncate(1);
        self.index.clear();
        self.awake.clear();
        (self.phase, self.last_steps, self.tidy_at) = (0, [None; 2], 4096);
        self.put((0, 0), leaf);
    }

    /// Shows `see` each live cell, measured from some fixed origin.
    pub(in crate::life) fn each_cell(&self, mut see: impl FnMut(i64, i64)) {
        for tile in self.tiles.iter().filter(|tile| tile.leaves[self.phase] != Leaf::EMPTY) {
            tile.leaves[self.phase]
                .cells()
                .for_each(|(x, y)| see(16 * tile.spot.0 + x as i64, 16 * tile.spot.1 + y as i64));
        }
    }

    fn put(&mut self, spot: Spot, leaf: Leaf) {
        let tile = self.tile_at(spot);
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
                .map(|tile| ((tile.spot.0.into(), tile.spot.1.into()), tile.leaves[0])),
        );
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
        if self.tiles.len() > self.tidy_at {
            self.tidy();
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
        awake.iter().for_each(|&tile| self.tiles[tile as usize].is_awake = false);
        let run = |tiles: &[Tile], batch: &[u32], leaves: &mut [Leaf]| {
            let square = |at: usize| {
                tiles[batch[at] as usize].reads[from].map(|read| &tiles[read as usize].leaves[from])
            };
            kernel.run_all(square, leaves, generations, is_odd);
        };
        let mut leaves = std::mem::take(&mut self.fresh);
        let is_shared = awake.len() >= WORTH_SHARING && workers.threads() > 1;
        // Alone, a batch is settled while its tiles are still in the cache.
        for batch in awake.chunks(if is_shared { usize::MAX } else { BATCH }) {
            leaves.resize(leaves.len().max(batch.len()), Leaf::EMPTY);
            let fresh = &mut leaves[..batch.len()];
            if is_shared {
                let batches = batch.chunks(BATCH).zip(fresh.chunks_mut(BATCH));
                workers.for_each(batches, |(batch, fresh)| run(&self.tiles, batch, fresh));
            } else {
                run(&self.tiles, batch, fresh);
            }
            batch.iter().zip(&leaves).for_each(|(&tile, &leaf)| self.settle(tile, to, leaf));
        }
        self.fresh = leaves;
        (self.phase, self.spare) = (to, awake);
        self.spare.len()
    }

    #[inline]
    fn settle(&mut self, tile: u32, phase: usize, leaf: Leaf) {
        if std::mem::replace(&mut self.tiles[tile as usize].leaves[phase], leaf) != leaf {
            self.wake_readers(tile, phase);
        }
    }

    /// The tiles that read a leaf are those that its tile reads in the other phase.
    #[inline]
    fn wake_readers(&mut self, tile: u32, phase: usize) {
        for (at, reader) in self.tiles[tile as usize].reads[1 - phase].into_iter().enumerate() {
            let reader = if reader == 0 {
                self.tile_at(read_spot(self.tiles[tile as usize].spot, 1 - phase, at))
            } else {
                reader
            };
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

    /// The tile at a spot, made and linked to its neighbours if it is new.
    #[inline(never)]
    fn tile_at(&mut self, spot: Spot) -> u32 {
        let new = self.tiles.len() as u32;
        let tile = *self.index.entry(spot).or_insert(new);
        if tile == new {
            self.tiles.push(Tile { spot, ..Tile::default() });
            for (phase, at) in (0..8).map(|n| (n / 4, n % 4)) {
                if let Some(&other) = self.index.get(&read_spot(spot, phase, at)) {
                    self.tiles[new as usize].reads[phase][at] = other;
                    self.tiles[other as usize].reads[1 - phase][3 - at] = new;
                }
            }
        }
        tile
    }

    /// Drops the empty tiles that spaceships leave behind them.
    fn tidy(&mut self) {
        let old = std::mem::replace(self, Self { phase: self.phase, ..Self::empty() });
        old.tiles
            .iter()
            .filter(|tile| tile.leaves[old.phase] != Leaf::EMPTY)
            .for_each(|tile| self.put(tile.spot, tile.leaves[old.phase]));
        self.tidy_at += 4 * self.tiles.len();
    }
}

fn read_spot((i, j): Spot, phase: usize, at: usize) -> Spot {
    (i + at as i64 % 2 - phase as i64, j + at as i64 / 2 - phase as i64)
}
