//! Choosing between tiles and HashLife on the plane.
//!
//! Tiles cost the same each generation. HashLife costs several times more in chaos and next to
//! nothing once things repeat, and only trying it tells which. So it is given some credit, earns more
//! for each leap at the rate that tiles would have charged, and hands back when the credit runs out.
//! Tiles then run until they have done several times that work, so that failed tries stay a small
//! share of the whole. Work is counted, not timed, so a run makes the same choices on any machine.

use crate::life::leaf::LEAF_LEVEL;

/// The unit of work is one tile's step, and any future takes a few. But only the smallest squares are
/// charged in full: many new ones mean chaos, while larger ones made of known parts tend to pay back.
pub(super) fn price_of_future(level: u32) -> u64 {
    if level == LEAF_LEVEL + 1 { 4 } else { 1 }
}

#[derive(Default)]
pub(super) struct Race {
    /// The work of tiles for each generation, as last seen or guessed.
    rate: f64,
    /// The share of leaves that were awake, if tiles have run.
    awake_share: Option<f64>,
    tile_work: f64,
    next_try: f64,
    pub(super) credit: f64,
}

impl Race {
    /// Guesses the rate from the number of leaves, and says whether it has much risen.
    pub(super) fn survey(&mut self, leaves: u64) -> bool {
        let rate = leaves as f64 * self.awake_share.unwrap_or(1.0) / 8.0;
        rate > 1.5 * std::mem::replace(&mut self.rate, rate)
    }

    pub(super) fn ran_tiles(&mut self, awake: usize, tiles: usize) {
        self.rate = (awake + 1) as f64 / 8.0;
        self.awake_share = Some((2.0 * (awake + 1) as f64 / tiles as f64).min(1.0));
        self.tile_work += awake as f64 + 2.0;
    }

    /// Whether HashLife should have a try now, on a pattern of this many distinct squares. Starting
    /// the tiles would cost `setup`.
    pub(super) fn try_hashlife(
        &mut self,
        squares: usize,
        generations_left: f64,
        setup: f64,
    ) -> bool {
        let credit = (self.tile_work / 8.0).max(24.0 * squares as f64).max(1000.0);
        let is_worth_it =
            self.tile_work >= self.next_try && self.rate * generations_left + setup > 12.0 * credit;
        if is_worth_it {
            (self.credit, self.next_try) = (credit, self.tile_work + 4.0 * credit);
        }
        is_worth_it
    }

    /// The work that a leap may do.
    pub(super) fn allowance(&self, exponent: u32) -> u64 {
        (self.credit + self.rate * 2_f64.powi(exponent as i32)) as u64
    }

    pub(super) fn leapt(&mut self, allowance_left: u64) {
        self.credit = allowance_left as f64;
    }
}
