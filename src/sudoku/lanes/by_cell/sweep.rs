//! A *sweep*: one round of deductions, with a field for each cell.
//!
//! ```text
//! apply the permutation rule to the row triads of the three bands
//! for each stack:
//!     apply the permutation rule to its column triads
//!     a cell that is a digit's only place in its box loses its other candidates
//!     placed = the digits of the cells that have one candidate;  the other cells of the box lose them
//! dead    = a cell has no candidate, or a box has no place for a digit, or has it placed twice,
//!           or needs two digits in one cell
//! solved  = every cell has one candidate, and every row and column has every digit
//! stalled = no digit was newly placed
//! ```
//!
//! Only boxes are looked at directly. The [permutation rule](crate::sudoku::lanes) clears a placed digit
//! from its row and column, and makes a digit's only place in a line its only place in a box.
//!
//! **Invariants:** a sweep only removes candidates, and never one that a solution uses. Guard bits, and
//! the top two bits of a word, are clear.

use super::{Lanes, word_of};
use crate::sudoku::lanes::Verdict;
use crate::sudoku::lanes::word::{
    FIELD, FIELDS, GUARDS, STARTS, Words, any, next_field, occupied, several, whole_fields,
};
use crate::vector::gate::gate;
use fearless_simd::prelude::*;

#[inline(always)]
pub(super) fn sweep<S: Simd, V: Words<S>>(simd: S, lanes: &mut Lanes<V>) -> Verdict {
    let zero = V::splat(simd, 0);
    let allowed = permutable_in_rows(&lanes.cells);
    // Any bit in `faults` is a contradiction.
    let (mut faults, mut open, mut newly_placed) = (zero, zero, zero);
    for (stack, allowed) in allowed.iter().enumerate() {
        let Some(words) = lanes.cells[3 * stack..].first_chunk_mut() else { break };
        let [present, shared] = keep_permutations(words, allowed);
        let boxes = place_singles(words, shared);
        // A digit with one place is left unplaced only if another needs the same cell.
        let placed = boxes.placed;
        let homeless = gate!(present, shared, placed => !(present & (shared | placed))) & FIELDS;
        faults = any(faults, homeless, boxes.faults);
        open |= boxes.open;
        newly_placed |= placed ^ lanes.placed[stack];
        (lanes.placed[stack], lanes.open[stack]) = (placed, boxes.open);
        lanes.pairs[stack] = boxes.pairs;
    }
    debug_assert!(lanes.cells.iter().all(|&word| (word & !FIELDS).simd_eq(zero).all_true()));
    let mut dead = (!faults.simd_eq(zero)).to_bitmask();
    let solved = open.simd_eq(zero).to_bitmask() & !dead;
    if solved != 0 {
        dead |= solved & !has_full_lines(&lanes.cells);
    }
    Verdict { dead, solved, stalled: newly_placed.simd_eq(zero).to_bitmask() }
}

/// For each stack and row, the digits whose triad there could be part of a permutation of the band: those
/// for which the other two rows can share the other two boxes.
#[inline(always)]
fn permutable_in_rows<S: Simd, V: Words<S>>(cells: &[V; 27]) -> [[V; 3]; 3] {
    let mut triads = [[cells[0]; 3]; 3];
    for (at, &[a, b, c]) in cells.as_chunks().0.iter().enumerate() {
        triads[at % 3][at / 3] = any(a, b, c);
    }
    let mut allowed = triads;
    for (stack, allowed) in allowed.iter_mut().enumerate() {
        let (left, right) = (triads[(stack + 1) % 3], triads[(stack + 2) % 3]);
        for (row, allowed) in allowed.iter_mut().enumerate() {
            let (upper, lower) = ((row + 1) % 3, (row + 2) % 3);
            *allowed = either_diagonal([left[upper], right[lower]], [left[lower], right[upper]]);
        }
    }
    allowed
}

/// The words from a stack's first to its last.
type Stack<V> = [V; 21];

/// Keeps what the rows allow, and then applies the same rule to the stack, in which the other two boxes are
/// the other two fields. Returns the digits that have a place in each box, and those that have several.
#[inline(always)]
fn keep_permutations<S: Simd, V: Words<S>>(words: &mut Stack<V>, in_rows: &[V; 3]) -> [V; 2] {
    let (mut triads, mut repeats) = (*in_rows, *in_rows);
    for column in 0..3 {
        for row in 0..3 {
            words[9 * row + column] &= in_rows[row];
        }
        let [a, b, c] = [words[column], words[9 + column], words[18 + column]];
        (triads[column], repeats[column]) = (any(a, b, c), several(a, b, c));
    }
    let below = [next_field(triads[0]), next_field(triads[1]), next_field(triads[2])];
    let (mut kept, mut repeated) = (triads, V::splat(triads[0].token(), 0));
    for column in 0..3 {
        let (left, right) = ((column + 1) % 3, (column + 2) % 3);
        let blocks = either_diagonal([triads[left], below[right]], [triads[right], below[left]]);
        kept[column] &= next_field(blocks);
        repeated |= repeats[column] & kept[column];
        for row in 0..3 {
            words[9 * row + column] &= kept[column];
        }
    }
    let [a, b, c] = kept;
    [any(a, b, c), several(a, b, c) | repeated]
}

#[inline(always)]
fn either_diagonal<S: Simd, V: Words<S>>([a, b]: [V; 2], [c, d]: [V; 2]) -> V {
    let first = a & b;
    gate!(first, c, d => first | c & d)
}

/// What is known of a stack's three boxes, as in [`Lanes`].
struct Boxes<V> {
    placed: V,
    open: V,
    pairs: V,
    faults: V,
}

/// `shared` are the digits that have several places in their box.
#[inline(always)]
fn place_singles<S: Simd, V: Words<S>>(words: &mut Stack<V>, shared: V) -> Boxes<V> {
    let zero = V::splat(shared.token(), 0);
    let (mut placed, mut sum, mut borrows, mut crowded) = (zero, zero, zero, zero);
    let mut open_fields = [[zero; 3]; 3];
    for (row, open_fields) in open_fields.iter_mut().enumerate() {
        for (column, is_open) in open_fields.iter_mut().enumerate() {
            let all = words[9 * row + column];
            let has_hidden = whole_fields(all & !shared);
            let cell = gate!(all, has_hidden, shared => all & !(has_hidden & shared));
            // Subtracting 1 clears a field's lowest bit, and borrows from the guard if it has none.
            let (less, others) = (cell - STARTS, cell & (cell - STARTS));
            (words[9 * row + column], *is_open) = (cell, whole_fields(others));
            let single = cell & !*is_open;
            (placed, sum, borrows) = (placed | single, sum + single, borrows | less);
            // Adding a field of ones subtracts 1 too. Each cell's flag enters at the guard, and moves
            // down as the later ones follow.
            crowded = crowded >> 1 | occupied(others & (others + *is_open));
        }
    }
    let mut open = zero;
    for (at, &is_open) in open_fields.as_flattened().iter().enumerate() {
        let (cell, flag) = (words[word_of(0, at)], V::splat(zero.token(), STARTS << at));
        words[word_of(0, at)] = gate!(cell, is_open, placed => cell & !(is_open & placed));
        open = gate!(open, is_open, flag => open | is_open & flag);
    }
    Boxes { placed, open, pairs: open ^ crowded >> 1, faults: (sum ^ placed) | borrows & GUARDS }
}

/// The lanes in which each row and each column has every digit, if each cell has one.
#[inline(always)]
fn has_full_lines<S: Simd, V: Words<S>>(cells: &[V; 27]) -> u64 {
    let mut in_every_line = V::splat(cells[0].token(), FIELDS);
    for &[a, b, c, d, e, f, g, h, i] in cells.as_chunks().0 {
        in_every_line &= any(any(a, b, c), any(d, e, f), any(g, h, i));
    }
    for column in 0..9 {
        let triads = any(cells[column], cells[9 + column], cells[18 + column]);
        in_every_line &= any(triads, triads >> 10, triads >> 20) | !FIELD;
    }
    in_every_line.simd_eq(FIELDS).to_bitmask()
}
