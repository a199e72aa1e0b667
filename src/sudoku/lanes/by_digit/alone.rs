//! One puzzle on its own: each lane holds a digit, and not a search.
//!
//! The deductions are those of a [sweep](super::sweep), but all nine digits make them at once, so a
//! round is over far sooner. Most puzzles need a few dozen rounds, too few to share between lanes.
//!
//! ```text
//! loop:
//!     until no word changes:
//!         find the singles and the taken cells, by combining all nine lanes
//!         in each lane, place that digit's singles and apply the permutation rule
//!     if there is a contradiction, or a solution (which is counted):
//!         pop a branch, or stop if there is none or the limit is reached
//!     else if 16 guesses have been made:
//!         give up, so that the puzzle is searched in all the lanes after all
//!     else:
//!         place a digit, and push the words in which it does not go there
//! ```
//!
//! **Invariant:** the lanes past the ninth are empty.

use super::board::{self, Bands, Board};
use super::guess::choose;
use super::sweep::{alone_in_row, keep_permutations, place_singles};
use crate::Stop;
use crate::budget::Meter;
use crate::sudoku::lanes::Tally;
use crate::sudoku::lanes::word::{FIELDS, in_lane};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

const MOST_GUESSES: usize = 16;

type Digits<S> = Bands<u32x16<S>>;
const DIGIT_LANES: u64 = 0x1ff;

/// Counts solutions up to a limit, unless that takes too many guesses.
#[inline(always)]
pub(in crate::sudoku::lanes) fn search<S: Simd>(
    simd: S,
    puzzle: &Board,
    limit: u64,
    meter: &mut Meter,
) -> Result<Option<Tally>, Stop> {
    let (mut tally, mut guesses) = (Tally::new(0), 0);
    let mut words = [u32x16::splat(simd, 0); 3];
    for (digit, places) in puzzle.places.iter().enumerate() {
        (0..3).for_each(|band| words[band][digit] = places[band]);
    }
    let mut untried = Vec::new();
    loop {
        match deduce(simd, &mut words) {
            Some(taken) if taken != [FIELDS; 3] => {
                if guesses == MOST_GUESSES {
                    return Ok(None);
                }
                guesses += 1;
                meter.spend(|| 0)?;
                untried.reserve(MOST_GUESSES - guesses);
                untried.push(guess(simd, &mut words, taken));
                continue;
            }
            Some(_) => {
                tally.found += 1;
                if tally.found == 1 {
                    board::write_values(simd, &places(&words), &mut tally.solution);
                }
            }
            None => {}
        }
        match untried.pop() {
            Some(branch) if tally.found < limit => words = branch,
            _ => return Ok(Some(tally)),
        }
    }
}

/// Deduces until nothing changes, and returns the cells that are filled; or `None` at a contradiction.
#[inline(always)]
fn deduce<S: Simd>(simd: S, words: &mut Digits<S>) -> Option<Bands<u32>> {
    let zero = u32x16::splat(simd, 0);
    loop {
        let (mut next, mut taken) = (*words, [zero; 3]);
        let (mut empty_cells, mut mismatched) = (zero, zero);
        for band in 0..3 {
            let (fixed, (once, twice)) = (alone_in_row(words[band]), count(words[band]));
            taken[band] = count(fixed).0;
            next[band] = place_singles(words[band], taken[band] ^ fixed, once ^ twice);
            empty_cells |= once ^ FIELDS;
            mismatched |= taken[band] ^ once ^ twice;
        }
        next = keep_permutations(next);
        let changes = (next[0] ^ words[0]) | (next[1] ^ words[1]) | (next[2] ^ words[2]);
        if empty_cells[0] != 0 || next[0].simd_eq(zero).to_bitmask() & DIGIT_LANES != 0 {
            return None;
        } else if changes.simd_eq(zero).all_true() {
            // By now the taken cells should be exactly the singles. They differ only if two digits need
            // one cell, or two cells of a row need one digit.
            return (mismatched[0] == 0).then_some([taken[0][0], taken[1][0], taken[2][0]]);
        }
        debug_assert_eq!((next[0] | next[1] | next[2]).simd_eq(zero).to_bitmask() >> 9, 0x7f);
        *words = next;
    }
}

/// In every lane: the cells that are in any lane's word, and those that are in several.
#[inline(always)]
fn count<S: Simd>(word: u32x16<S>) -> (u32x16<S>, u32x16<S>) {
    #[inline(always)]
    fn merge<S: Simd, const APART: usize>(
        (once, twice): (u32x16<S>, u32x16<S>),
    ) -> (u32x16<S>, u32x16<S>) {
        let other = once.rotate_elements_left::<APART>();
        (once | other, twice | twice.rotate_elements_left::<APART>() | once & other)
    }
    let none = u32x16::splat(word.token(), 0);
    merge::<S, 1>(merge::<S, 2>(merge::<S, 4>(merge::<S, 8>((word, none)))))
}

/// Places a digit, and returns the words in which that digit does not go there.
#[inline(always)]
fn guess<S: Simd>(simd: S, words: &mut Digits<S>, taken: Bands<u32>) -> Digits<S> {
    let places = places(words);
    let mut pairs = [0; 3];
    for (band, pairs) in pairs.iter_mut().enumerate() {
        let (_, twice, thrice) = places.iter().fold((0, 0, 0), |(once, twice, thrice), words| {
            (once | words[band], twice | once & words[band], thrice | twice & words[band])
        });
        *pairs = twice & !thrice;
    }
    let choice = choose(&places, taken, pairs);
    let lanes = u32x16::simd_from(simd, std::array::from_fn(|lane| lane as u32));
    let (is_chosen, mut other) = (lanes.simd_eq(choice.digit as u32), *words);
    for band in 0..3 {
        let without = words[band] & !(u32::from(band == choice.band) * choice.cell);
        other[band] = is_chosen.select(without, words[band]);
        words[band] = is_chosen.select(words[band], without);
    }
    other
}

#[inline(always)]
fn places<S: Simd>(words: &Digits<S>) -> [Bands<u32>; 9] {
    let mut places = [[0; 3]; 9];
    for (digit, places) in places.iter_mut().enumerate() {
        *places = in_lane(words, digit);
    }
    places
}
