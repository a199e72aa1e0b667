//! What a lane does when deduction stalls.

use super::board::Board;
use super::{Lanes, word_of};
use crate::bits::ones;
use crate::sudoku::lanes::word::{FIELD, Peers, STARTS, Words, in_lane};
use fearless_simd::Simd;

static PEERS: Peers = {
    let (mut peers, mut cell) = (Peers::NONE, 0);
    while cell < 27 {
        let (band, row, column) = (cell / 9, cell % 9 / 3, cell % 3);
        let in_stack = FIELD << (10 * band) | (0b001_001_001 * STARTS) << column;
        peers.set(10 * band + cell % 9, in_stack, 0b111 << (10 * band + 3 * row));
        cell += 1;
    }
    peers
};

/// For each bit of a set of cells: the cell's word, counted from its stack's first, and its field.
static PLACES: [(u32, u32); 32] = {
    let (mut places, mut cell) = ([(0, 0); 32], 0);
    while cell < 27 {
        places[cell + cell / 9] = (word_of(0, cell % 9) as u32, FIELD << (cell / 9 * 10));
        cell += 1;
    }
    places
};

struct Choice {
    stack: usize,
    /// Counted from the stack's first.
    word: usize,
    /// The cell's candidates, and the one of them to place.
    candidates: u32,
    digit: u32,
}

/// Places a digit in a lane. `other` starts as a copy of the lane, and loses that candidate.
#[inline(always)]
pub(super) fn guess<S: Simd, V: Words<S>>(lanes: &mut Lanes<V>, lane: usize, other: &mut Board) {
    let (pairs, open) = (in_lane(&lanes.pairs, lane), in_lane(&lanes.open, lane));
    let (choice, has_pair) = match pairs {
        [0, 0, 0] => (without_a_pair(&other.cells, open), false),
        _ => (in_best_cell(&other.cells, pairs, open), true),
    };
    let Choice { stack, word, candidates, digit } = choice;
    debug_assert!(candidates & digit != 0);
    // The second candidate of a pair is placed in the other board.
    let second = if has_pair { candidates ^ digit } else { 0 };
    let (own, others) = (&mut lanes.cells[3 * stack..][..21], &mut other.cells[3 * stack..][..21]);
    let before = others[word];
    for cell in 0..9 {
        own[word_of(0, cell)][lane] = others[word_of(0, cell)] & !digit;
        others[word_of(0, cell)] &= !second;
    }
    (own[word][lane], others[word]) = (before ^ candidates | digit, before ^ digit);
    lanes.placed[stack][lane] |= digit;
    other.placed[stack] |= second;
}

/// The lowest candidate of one of some cells.
#[inline(always)]
fn in_best_cell(cells: &[u32; 27], among: [u32; 3], open: [u32; 3]) -> Choice {
    let (stack, bit) = PEERS.most_connected(among, open);
    let (word, field) = (PLACES[bit].0 as usize, PLACES[bit].1);
    let candidates = cells[3 * stack + word] & field;
    Choice { stack, word, candidates, digit: candidates & candidates.wrapping_neg() }
}

/// In a hard puzzle a cell with three candidates makes the smaller tree. But going by digits finds the
/// contradictions of nearly empty grids, which going by cells can miss for minutes.
#[inline(never)]
fn without_a_pair(cells: &[u32; 27], open: [u32; 3]) -> Choice {
    /// The hardest puzzles have about 21 givens.
    const MOST_OPEN: u32 = 60;
    if open.map(u32::count_ones).iter().sum::<u32>() <= MOST_OPEN {
        let triples = [0, 1, 2].map(|stack| {
            let candidates = |bit: usize| cells[3 * stack + PLACES[bit].0 as usize] & PLACES[bit].1;
            ones(open[stack].into())
                .filter(|&bit| candidates(bit).count_ones() == 3)
                .map(|bit| 1 << bit)
                .sum()
        });
        if triples != [0; 3] {
            return in_best_cell(cells, triples, open);
        }
    }
    fewest_places(cells)
}

/// A place for a digit that has two in some box, or else as few as may be.
fn fewest_places(cells: &[u32; 27]) -> Choice {
    // For each stack, the digits that have at least two places in a box, at least three, and so on.
    let mut at_least = [[0; 5]; 3];
    for (stack, at_least) in at_least.iter_mut().enumerate() {
        let [mut one, mut two, mut three, mut four, mut five] = [0; 5];
        for cell in (0..9).map(|cell| cells[word_of(stack, cell)]) {
            (five, four, three) = (five | four & cell, four | three & cell, three | two & cell);
            (two, one) = (two | one & cell, one | cell);
        }
        *at_least = [two, three, four, five, 0];
    }
    let with_so_many =
        |n: usize| (0..3).map(move |stack| (stack, at_least[stack][n] & !at_least[stack][n + 1]));
    let fewest = (0..4).flat_map(with_so_many).find(|&(_, digits)| digits != 0);
    let (stack, digits) = fewest.expect("a box that has stalled has a digit with several places");
    let (digit, field) =
        (digits & digits.wrapping_neg(), FIELD << (digits.trailing_zeros() / 10 * 10));
    let places = (0..9).fold(0_u32, |places, cell| {
        places | u32::from(cells[word_of(stack, cell)] & digit != 0) << cell
    });
    let word = PLACES[places.trailing_zeros() as usize].0 as usize;
    Choice { stack, word, candidates: cells[3 * stack + word] & field, digit }
}
