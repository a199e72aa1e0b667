//! Where a running pattern's cells are: in its own quadtree, or in a dense engine's arrays.

use super::bounded::Bounded;
use super::kernel::Kernel;
use super::tiles::Plane;
use crate::Natural;
use crate::life::Pattern;
use crate::life::store::Keep;
use crate::parallel::Workers;

pub(super) enum Dense {
    Tiles(Plane),
    Bounded(Box<Bounded>),
}

pub(super) struct Storage {
    pub(super) pattern: Pattern,
    /// While this is present, it has the true cells.
    pub(super) dense: Option<Dense>,
    /// Whether the dense engine has run since its cells were last copied to the pattern.
    pub(super) is_stale: bool,
    /// The bytes that those copies have added to the pattern's store since it was last collected.
    pub(super) copied: usize,
}

impl Storage {
    pub(super) fn population(&self) -> Natural {
        match &self.dense {
            Some(Dense::Tiles(tiles)) => tiles.population().into(),
            Some(Dense::Bounded(bounded)) => bounded.grid.population().into(),
            None => self.pattern.population(),
        }
    }

    /// Brings the pattern's cells up to date.
    pub(super) fn refresh(&mut self, kernel: &Kernel, workers: &Workers) {
        let cells = &mut self.pattern.cells;
        let before = cells.store.bytes();
        match self.dense.as_mut().filter(|_| std::mem::take(&mut self.is_stale)) {
            Some(Dense::Tiles(tiles)) => tiles.store_in(cells, kernel, workers),
            Some(Dense::Bounded(bounded)) => bounded.grid.store_in(cells),
            None => {}
        }
        self.copied = self.copied.saturating_add(cells.store.bytes().saturating_sub(before));
    }

    /// Goes back to the quadtree alone.
    pub(super) fn drop_dense(&mut self, kernel: &Kernel, workers: &Workers) {
        self.refresh(kernel, workers);
        self.dense = None;
    }

    /// Each refresh leaves the tree of the one before as garbage. This frees it once it is a quarter
    /// of the memory allowed, or 256 MiB; or sooner if it is most of the store, which HashLife then hardly uses. A
    /// small store stays in the cache, and is collected between two frames of an animation.
    pub(super) fn collect_garbage(&mut self, memory: usize) {
        let cells = &mut self.pattern.cells;
        let bytes = cells.store.bytes();
        let is_littered = self.copied > (bytes / 4 * 3).max(1 << 22);
        if self.dense.is_some() && (is_littered || bytes > (memory / 4).min(1 << 28)) {
            self.copied = 0;
            cells.store.collect(&[cells.root], Keep::ResultsOfRoots);
        }
    }
}
