//! What a lane does when deduction stalls.

use super::Lanes;
use super::board::{Bands, Board};
use crate::sudoku::lanes::word::{FIELD, FIELDS, Peers, STARTS, Words, in_lane};
use fearless_simd::Simd;

static PEERS: Peers = {
    let (mut peers, mut cell) = (Peers::NONE, 0);
    while cell < 27 {
        let (row, column) = (cell / 9, cell % 9);
        let in_band = FIELD << (10 * row) | (0b111 * STARTS) << (column / 3 * 3);
        peers.set(10 * row + column, in_band, STARTS << column);
        cell += 1;
    }
    peers
};

/// A digit to try in a cell, which is a bit of its band's word.
pub(super) struct Choice {
    pub(super) digit: usize,
    pub(super) band: usize,
    pub(super) cell: u32,
}

/// `taken` are the filled cells, and `pairs` those with two candidates.
#[inline(always)]
pub(super) fn choose(places: &[Bands<u32>; 9], taken: Bands<u32>, pairs: Bands<u32>) -> Choice {
    let open = [taken[0] ^ FIELDS, taken[1] ^ FIELDS, taken[2] ^ FIELDS];
    let pairs = [pairs[0] & open[0], pairs[1] & open[1], pairs[2] & open[2]];
    if pairs == [0; 3] {
        return fewest_places(places, open);
    }
    let (band, bit) = PEERS.most_connected(pairs, open);
    let candidates = places.iter().rfold(0, |digits, places| digits << 1 | places[band] >> bit & 1);
    Choice { digit: candidates.trailing_zeros() as usize, band, cell: 1 << bit }
}

/// Places a digit in a lane. `other` starts as a copy of the lane, and loses that candidate.
#[inline(always)]
pub(super) fn guess<S: Simd, V: Words<S>>(lanes: &mut Lanes<V>, lane: usize, other: &mut Board) {
    let pairs = in_lane(&lanes.pairs, lane);
    let Choice { digit, band, cell } = choose(&other.places, in_lane(&lanes.taken, lane), pairs);
    // The lane keeps the candidate and the other board loses it, so they share no solution.
    debug_assert!(other.places[digit][band] & cell != 0);
    other.places[digit][band] ^= cell;
    other.singles[band] |= cell & pairs[band];
    // The next sweep removes the other digits from a taken cell, and a single's digit from its row.
    lanes.fixed[digit][band][lane] |= cell;
    lanes.taken[band][lane] |= cell;
    lanes.singles[band][lane] |= cell;
}

/// With no cell down to two candidates: a place for the digit that has the fewest in some row or
/// box. Going by digits finds the contradictions of nearly empty grids, which going by cells can
/// miss for minutes.
#[inline(always)]
fn fewest_places(places: &[Bands<u32>; 9], open: Bands<u32>) -> Choice {
    const BOX: u32 = 0b111 * STARTS;
    let (mut least, mut best) = (u32::MAX, Choice { digit: 0, band: 0, cell: 0 });
    for (digit, places) in places.iter().enumerate() {
        for (band, word) in places.iter().enumerate() {
            let word = word & open[band];
            for unit in [FIELD, FIELD << 10, FIELD << 20, BOX, BOX << 3, BOX << 6] {
                // An empty unit wraps round to the worst score.
                let score = (word & unit).count_ones().wrapping_sub(1);
                if score < least {
                    let cell = 1 << (word & unit).trailing_zeros();
                    (least, best) = (score, Choice { digit, band, cell });
                }
            }
        }
        if least <= 1 {
            break;
        }
    }
    best
}
