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
//! That is all that the census needs. A [`Plane`] adds two things: it lifts spaceships off the tiles once
//! they are [far from the rest](ships), and it gives each thread a [zone](zones) of rows.
//!
//! **Invariants:** tile 0 is empty. A tile of its own rows is in the list `awake`, once, exactly if its flag
//! is set; tile 0 and any other always have the flag, so they are never stepped. A tile reads another in one
//! phase exactly if that one reads it in the other.
//!
//! A staggered lattice and sleeping regions are also the ideas of Golly's QuickLife, which draws on Alan
//! Hensel's Life applet.

mod plane;
mod ships;
mod zones;

pub(super) use plane::{Plane, Stretch};

use super::kernel::{Kernel, REACH};
use crate::life::leaf::Leaf;
use rustc_hash::FxHashMap;
use std::ops::{Range, RangeInclusive};

/// A tile's column and row.
type Position = (i64, i64);

/// A tile is an index into each of these lists. Tile 0 stands for every tile that does not exist.
#[repr(align(128))] // Those of different threads lie side by side.
pub(in crate::life) struct Tiles {
    /// For each phase, a tile's leaf, and the four tiles that a step from that phase reads, in reading order.
    leaves: [Vec<Leaf>; 2],
    reads: [Vec<[u32; 4]>; 2],
    positions: Vec<Position>,
    is_awake: Vec<bool>,
    index: FxHashMap<Position, u32>,
    awake: Vec<u32>,
    /// The tiles whose leaves the last step changed.
    changed: Vec<u32>,
    /// The rows of tiles that it steps.
    rows: Range<i64>,
    /// How many tiles those have.
    owned: usize,
    phase: usize,
    /// The last step from each phase: its generations, and whether it began on an odd one.
    last_steps: [Option<(u32, bool)>; 2],
    /// Empty tiles are dropped when there are this many tiles in all.
    prune_at: usize,
}

impl Tiles {
    const EVERY_ROW: Range<i64> = i64::MIN..i64::MAX;
    const LEAST_TO_PRUNE: usize = 4096;

    pub(in crate::life) fn empty() -> Self {
        Self {
            leaves: [vec![Leaf::EMPTY], vec![Leaf::EMPTY]],
            reads: [vec![[0; 4]], vec![[0; 4]]],
            positions: vec![(0, 0)],
            is_awake: vec![true],
            index: FxHashMap::default(),
            awake: Vec::new(),
            changed: Vec::new(),
            rows: Self::EVERY_ROW,
            owned: 0,
            phase: 0,
            last_steps: [None; 2],
            prune_at: Self::LEAST_TO_PRUNE,
        }
    }

    pub(in crate::life) fn of_cells(cells: &[(i32, i32)]) -> Self {
        let mut tiles = Self::empty();
        for &(x, y) in cells {
            let tile = tiles.tile_at(((x >> 4).into(), (y >> 4).into()));
            *tiles.leaves[0][tile as usize].row_mut((y & 15) as usize) |= 1 << (x & 15);
        }
        tiles
    }

    /// The tiles in some rows of others, which are in step.
    fn gathered(parts: &[Self], rows: Range<i64>) -> Self {
        let Self { phase, last_steps, prune_at, .. } = parts[0];
        let mut tiles = Self { rows, phase, last_steps, prune_at, ..Self::empty() };
        let near = tiles.near_rows();
        for part in parts {
            for old in part.own().filter(|&old| near.contains(&part.positions[old].1)) {
                let new = tiles.tile_at(part.positions[old]);
                (0..2)
                    .for_each(|phase| tiles.leaves[phase][new as usize] = part.leaves[phase][old]);
                if part.is_awake[old] {
                    tiles.wake(new);
                }
            }
        }
        tiles
    }

    /// Drops the tiles that are empty and asleep, such as spaceships leave behind them.
    fn prune(&mut self) {
        self.index.clear();
        self.awake.clear();
        let mut kept = 1;
        for old in 1..self.len() {
            let (position, is_awake) = (self.positions[old], self.is_awake[old]);
            let is_due = is_awake && self.rows.contains(&position.1);
            if is_due || self.leaves.iter().any(|leaves| leaves[old] != Leaf::EMPTY) {
                self.leaves.iter_mut().for_each(|leaves| leaves[kept] = leaves[old]);
                (self.positions[kept], self.is_awake[kept]) = (position, is_awake);
                self.awake.extend(is_due.then_some(kept as u32));
                self.index.insert(position, kept as u32);
                self.link(kept as u32);
                kept += 1;
            }
        }
        self.leaves.iter_mut().for_each(|leaves| leaves.truncate(kept));
        self.reads.iter_mut().for_each(|reads| reads.truncate(kept));
        self.positions.truncate(kept);
        self.is_awake.truncate(kept);
        self.owned = self.own().count();
    }

    /// Its own rows, and those that they read.
    fn near_rows(&self) -> RangeInclusive<i64> {
        self.rows.start.saturating_sub(1)..=self.rows.end
    }

    /// The tiles of its own rows.
    fn own(&self) -> impl Iterator<Item = usize> {
        (1..self.len()).filter(|&tile| self.rows.contains(&self.positions[tile].1))
    }

    /// Those of them that have cells now.
    fn live(&self) -> impl Iterator<Item = (Position, &Leaf)> {
        let tiles = self.positions.iter().zip(&self.leaves[self.phase]);
        let live =
            tiles.filter(|&(&(_, row), leaf)| *leaf != Leaf::EMPTY && self.rows.contains(&row));
        live.map(|(&position, leaf)| (position, leaf))
    }

    /// Shows `see` each live cell, in its true place after an even number of steps.
    pub(in crate::life) fn each_cell(&self, mut see: impl FnMut(i64, i64)) {
        for ((i, j), leaf) in self.live() {
            leaf.cells().for_each(|(x, y)| see(16 * i + x as i64, 16 * j + y as i64));
        }
    }

    pub(in crate::life) fn len(&self) -> usize {
        self.positions.len()
    }

    pub(in crate::life) fn population(&self) -> u64 {
        self.live().map(|(_, leaf)| u64::from(leaf.population())).sum()
    }

    /// Runs up to [`REACH`] generations, and returns how many tiles were awake.
    pub(in crate::life) fn step(
        &mut self,
        kernel: &Kernel,
        generations: u32,
        is_odd: bool,
    ) -> usize {
        debug_assert!(generations <= REACH && self.leaves.iter().all(|it| it[0] == Leaf::EMPTY));
        if self.len() > self.prune_at {
            self.prune();
            self.prune_at = Self::LEAST_TO_PRUNE + 4 * self.len();
        }
        // A sleeping tile's old leaf is right only if it came from the same kind of step.
        if self.last_steps[self.phase].replace((generations, is_odd)) != Some((generations, is_odd))
        {
            self.changed.clear();
            for tile in 1..self.len() as u32 {
                self.wake(tile);
                let has_cells = self.leaves[self.phase][tile as usize] != Leaf::EMPTY;
                self.changed.extend(has_cells.then_some(tile));
            }
            self.wake_readers();
        }
        let stepped = self.awake.len();
        self.run_awake(kernel, generations, is_odd);
        self.phase = 1 - self.phase;
        self.wake_readers();
        stepped
    }

    /// Sets the other phase's leaf of each tile that is awake, and puts it to sleep.
    fn run_awake(&mut self, kernel: &Kernel, generations: u32, is_odd: bool) {
        const BATCH: usize = 64;
        let [first, second] = &mut self.leaves;
        let (now, next) = if self.phase == 0 {
            (&first[..], &mut second[..])
        } else {
            (&second[..], &mut first[..])
        };
        let (reads, is_awake) = (&self.reads[self.phase][..], &mut self.is_awake[..]);
        let (mut fresh, mut changed) = ([Leaf::EMPTY; BATCH], 0);
        self.changed.resize(self.awake.len(), 0);
        for batch in self.awake.chunks(BATCH) {
            let square = move |at: usize| reads[batch[at] as usize].map(|read| now[read as usize]);
            kernel.run_all(square, &mut fresh[..batch.len()], generations, is_odd);
            for (&tile, leaf) in batch.iter().zip(&fresh) {
                debug_assert!(tile != 0 && is_awake[tile as usize]);
                // Writing always, and counting only sometimes, spares a branch that cannot be predicted.
                (self.changed[changed], is_awake[tile as usize]) = (tile, false);
                changed += usize::from(std::mem::replace(&mut next[tile as usize], *leaf) != *leaf);
            }
        }
        self.changed.truncate(changed);
        self.awake.clear();
    }

    /// Wakes the tiles that read the changed leaves. They are those that each leaf's tile reads in the other phase.
    fn wake_readers(&mut self) {
        let other = 1 - self.phase;
        for at in 0..self.changed.len() {
            let tile = self.changed[at] as usize;
            if self.reads[other][tile].iter().fold(false, |any, &read| any | (read == 0)) {
                (0..4).for_each(|at| {
                    _ = self.tile_at(read_position(self.positions[tile], other, at))
                });
            }
        }
        let mut count = self.awake.len();
        self.awake.resize(count + 4 * self.changed.len(), 0);
        let (awake, is_awake, reads) =
            (&mut self.awake[..], &mut self.is_awake[..], &self.reads[other][..]);
        for &tile in &self.changed {
            for reader in reads[tile as usize] {
                debug_assert!(self.reads[self.phase][reader as usize].contains(&tile));
                awake[count] = reader;
                count += usize::from(!std::mem::replace(&mut is_awake[reader as usize], true));
            }
        }
        self.awake.truncate(count);
    }

    fn wake(&mut self, tile: u32) {
        if !std::mem::replace(&mut self.is_awake[tile as usize], true) {
            self.awake.push(tile);
        }
    }

    /// Changes some leaves between steps. Their tiles are not woken, so no step may bring the old leaves back.
    fn change<T>(
        &mut self,
        changes: impl IntoIterator<Item = (Position, T)>,
        change: impl Fn(&mut Leaf, T),
    ) {
        self.changed.clear();
        for (position, how) in changes {
            let tile = self.tile_at(position);
            change(&mut self.leaves[self.phase][tile as usize], how);
            self.changed.push(tile);
        }
        self.wake_readers();
    }

    /// The tile at a position, made and linked to its neighbours if it is new.
    #[inline(never)]
    fn tile_at(&mut self, position: Position) -> u32 {
        let new = self.len() as u32;
        let tile = *self.index.entry(position).or_insert(new);
        if tile == new {
            self.leaves.iter_mut().for_each(|leaves| leaves.push(Leaf::EMPTY));
            self.reads.iter_mut().for_each(|reads| reads.push([0; 4]));
            self.positions.push(position);
            self.owned += usize::from(self.rows.contains(&position.1));
            self.is_awake.push(!self.rows.contains(&position.1));
            self.link(new);
        }
        tile
    }

    /// Has a tile read its neighbours that are in the index, and them read it.
    fn link(&mut self, tile: u32) {
        self.reads.iter_mut().for_each(|reads| reads[tile as usize] = [tile; 4]);
        for (phase, at) in [(0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2)] {
            let position = read_position(self.positions[tile as usize], phase, at);
            let other = self.index.get(&position).map_or(0, |&other| other);
            self.reads[phase][tile as usize][at] = other;
            self.reads[1 - phase][other as usize][3 - at] = tile;
        }
    }
}

fn read_position((i, j): Position, phase: usize, at: usize) -> Position {
    (i + at as i64 % 2 - phase as i64, j + at as i64 / 2 - phase as i64)
}
