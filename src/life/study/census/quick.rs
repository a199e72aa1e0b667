//! The quick way with a soup of Conway's Life: run it on a dish until that sleeps.
//!
//! It does not guess that a soup has settled. It gives the ash once that is proved, and otherwise nothing: the
//! few soups that spill off the dish are left to the [patient](super::patient) way, which is also the
//! reference that this is tested against.

use super::flight::{BETWEEN_LOOKS, Flight};
use super::patient::LONGEST_LIFE;
use crate::life::engine::{Piece, Spilt};
use crate::life::study::ash::{Ash, Separator, cells_after};
use crate::life::study::object::Point;
use crate::{Budget, Stop};
use std::sync::Arc;

/// An oscillator that never sleeps is noticed if its period divides a multiple of this, up to `REMEMBERED`.
const BETWEEN_SIGNATURES: u64 = 48;
const REMEMBERED: usize = 24;
const LONGEST_PERIOD: usize = 256;

impl Flight {
    /// What a soup leaves, if that can be shown on the dish.
    pub(super) fn settle(
        &mut self,
        soup: &[Point],
        separator: &mut Separator,
        budget: &Budget,
    ) -> Result<Option<Ash>, Stop> {
        let Ok(Some(settled_by)) = self.run_until_calm(soup) else {
            self.dish.drain(|_| {});
            return Ok(None);
        };
        // If the whole dish has period 2, then clusters that have it on their own do not affect each other.
        let (mut clusters, mut awkward, mut ended) = (Vec::with_capacity(64), Vec::new(), Ok(()));
        let is_asleep = self.dish.is_asleep();
        let mut judge = |cells: &mut [Point]| {
            cells.sort_unstable();
            let cluster = separator.cluster(cells, 2, budget).map_err(|stop| ended = Err(stop));
            let placed = cluster.ok().flatten().map(|cluster| (cluster, cells[0]));
            if placed.is_none() {
                awkward.extend_from_slice(cells);
            }
            placed
        };
        self.dish.drain(|piece| match piece {
            Piece::Large(cells) => clusters.extend(judge(cells)),
            Piece::Small(patch) => {
                let (left, top) = patch.corner;
                if let Some((cluster, (x, y))) = self.patches.get(&patch.bits) {
                    clusters.push((Arc::clone(cluster), (left + x, top + y)));
                } else if let Some((cluster, (x, y))) = judge(&mut Vec::from_iter(patch.cells())) {
                    self.patches.insert(patch.bits, (Arc::clone(&cluster), (x - left, y - top)));
                    clusters.push((cluster, (x, y)));
                }
            }
        });
        ended?;
        if !awkward.is_empty() || !is_asleep {
            awkward.extend(cells_after(&clusters, 0));
            awkward.sort_unstable();
            let Some(all) = separator.separate(&awkward, LONGEST_PERIOD, budget)? else {
                return Ok(None);
            };
            clusters = all;
        }
        clusters.append(&mut self.ships);
        Ok(Some(Ash { clusters, generation: self.generation, settled_by }))
    }

    /// Runs until the dish sleeps or repeats and the ships are gone, and says since when it has.
    fn run_until_calm(&mut self, soup: &[Point]) -> Result<Option<u64>, Spilt> {
        let (mut signatures, mut busy_until) = ([0; REMEMBERED], 0);
        self.start(soup)?;
        while self.generation < LONGEST_LIFE {
            let was_asleep = self.dish.is_asleep();
            self.advance()?;
            let mut is_calm = self.dish.is_asleep();
            if !was_asleep {
                busy_until = self.generation;
                if !is_calm && self.generation.is_multiple_of(BETWEEN_SIGNATURES) {
                    let (signature, turn) =
                        (self.dish.signature(), self.generation / BETWEEN_SIGNATURES);
                    is_calm = signatures.contains(&signature);
                    signatures[turn as usize % REMEMBERED] = signature;
                }
            }
            if is_calm && self.have_ships_escaped() {
                return Ok(Some(busy_until));
            }
        }
        Ok(None)
    }

    /// A soup's sorted cells at the last look up to some generation, and the generation of that look.
    pub(super) fn cells_by(
        &mut self,
        soup: &[Point],
        generation: u64,
    ) -> Option<(Vec<Point>, u64)> {
        let ran = self.start(soup);
        let ran =
            ran.and_then(|()| (0..generation / BETWEEN_LOOKS).try_for_each(|_| self.advance()));
        let mut cells = cells_after(&self.ships, 0);
        self.dish.drain(|piece| match piece {
            Piece::Small(patch) => cells.extend(patch.cells()),
            Piece::Large(cluster) => cells.extend_from_slice(cluster),
        });
        cells.sort_unstable();
        ran.ok().map(|()| (cells, self.generation))
    }
}
