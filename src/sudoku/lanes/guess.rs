//! What a lane does when deduction stalls.

use super::board::{Bands, Board, CELLS, ROW, ROW_STARTS};
use super::sweep::{Lanes, Words, in_lane};
use fearless_simd::Simd;

/// A cell, as 32 times its band plus its bit.
type CellBit = usize;

/// Each cell's row, column and box, by band and bit. Bit 32 stands for no cell, and has none.
static PEERS: [[u128; 33]; 3] = {
    let mut peers = [[0; 33]; 3];
    let mut cell_bit = 0;
    while cell_bit < 96 {
        let (band, row, column) = (cell_bit / 32, cell_bit % 32 / 10 % 3, cell_bit % 32 % 10 % 9);
        let in_band = ROW << (10 * row) | (0b111 * ROW_STARTS) << (column / 3 * 3);
        let in_column = (ROW_STARTS << column) as u128 * (1 | 1 << 32 | 1 << 64);
        peers[band][cell_bit % 32] = (in_band as u128) << (32 * band) | in_column;
        cell_bit += 1;
    }
    peers
};

#[inline(always)]
fn as_bits(bands: Bands<u32>) -> u128 {
    u128::from(bands[0]) | u128::from(bands[1]) << 32 | u128::from(bands[2]) << 64
}

/// A digit to try in a cell, which is a bit of its band's word.
pub(super) struct Choice {
    pub(super) digit: usize,
    pub(super) band: usize,
    pub(super) cell: u32,
}

/// `taken` are the filled cells, and `pairs` those with two candidates.
#[inline(always)]
pub(super) fn choose(places: &[Bands<u32>; 9], taken: Bands<u32>, pairs: Bands<u32>) -> Choice {
    let open = as_bits(taken) ^ as_bits([CELLS; 3]);
    let (cell_bit, digit) = match as_bits(pairs) & open {
        0 => fewest_places(places, open),
        pairs => {
            let cell_bit = most_connected(pairs, open);
            (cell_bit, candidates(places, cell_bit).trailing_zeros() as usize)
        }
    };
    Choice { digit, band: cell_bit / 32, cell: 1 << (cell_bit % 32) }
}

/// Places a digit in a lane, and returns the board on which that digit does not go there.
#[inline(always)]
pub(super) fn guess<S: Simd, V: Words<S>>(lanes: &mut Lanes<V>, lane: usize) -> Board {
    let mut other = Board { places: lanes.places_in(lane), singles: in_lane(&lanes.singles, lane) };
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
    other
}

/// Of the first few `cells` in each band, the one that has the most open peers. Looking at a fixed
/// number costs a few more guesses than looking at all, and saves a mispredicted branch in each.
#[inline(always)]
fn most_connected(cells: u128, open: u128) -> CellBit {
    const FEW: usize = 3;
    let mut best = 0;
    for (band, peers) in PEERS.iter().enumerate() {
        let mut cells = (cells >> (32 * band)) as u32;
        for _ in 0..FEW {
            let bit = cells.trailing_zeros() as usize;
            cells &= cells.wrapping_sub(1);
            let score = (peers[bit] & open).count_ones() as usize;
            best = best.max((score << 8) + 32 * band + bit);
        }
    }
    best & 0xff
}

/// The digits that a cell may hold, as bits.
#[inline(always)]
fn candidates(places: &[Bands<u32>; 9], cell_bit: CellBit) -> u32 {
    places
        .iter()
        .rfold(0, |digits, places| digits << 1 | places[cell_bit / 32] >> (cell_bit % 32) & 1)
}

/// With no cell down to two candidates: a place for the digit that has the fewest in some row or
/// box. Going by digits finds the contradictions of nearly empty grids, which going by cells can
/// miss for minutes.
#[inline(always)]
fn fewest_places(places: &[Bands<u32>; 9], open: u128) -> (CellBit, usize) {
    const BOX: u32 = 0b111 * ROW_STARTS;
    let mut best = (u32::MAX, 0, 0);
    for (digit, places) in places.iter().enumerate() {
        for (band, word) in places.iter().enumerate() {
            let word = word & (open >> (32 * band)) as u32;
            for unit in [ROW, ROW << 10, ROW << 20, BOX, BOX << 3, BOX << 6] {
                // An empty unit wraps round to the worst score.
                let score = (word & unit).count_ones().wrapping_sub(1);
                if score < best.0 {
                    best = (score, 32 * band + (word & unit).trailing_zeros() as CellBit, digit);
                }
            }
        }
        if best.0 <= 1 {
            break;
        }
    }
    (best.1, best.2)
}
