//! The search for a sum of just two words, which takes its columns in any order.
//!
//! A column's *balance* is its two upper digits less the lower. A carry is 0 or 1, so in a solution a
//! balance is one of four numbers, and each names both of the column's carries:
//!
//! ```text
//!                carry in 0   carry in 1
//! carry out 0        0           -1
//! carry out 1       base       base - 1
//! ```
//!
//! So any column can be tested as soon as its letters are known, wherever it lies. The search takes
//! next whichever column needs the fewest new letters, and reads the digits that its last letter can
//! have from a table.
//!
//! ```text
//! plan the order of the letters, and note which columns each one completes
//! search(letter, each column's balance so far, unused digits):
//!     if no letter is left:  the digits are a solution
//!     digits = the letter's unused digits
//!     for each column that the letter completes:
//!         carries = those in and out that the finished columns beside it allow
//!         keep the digits that the table gives for this weight, balance and carries
//!     for each of the digits:
//!         search(next letter, balances with this digit added, unused digits without it)
//! ```
//!
//! This is the schoolbook method of columns and carries, except that the carries are never guessed.
//!
//! **Invariants:** every letter is planned once, just before it is first needed. The tests never reject
//! a solution, and the whole sum is checked after the last letter.

use super::{DigitSet, MAX_BASE};
use crate::bits;

/// An empty column at each end stands for "no carry".
const COLUMNS: usize = 16;
pub(super) const LONGEST_WORD: usize = COLUMNS - 2;

/// A weight or a balance for each column, the rightmost first.
type Row = [i8; COLUMNS];

/// What is asked of a letter in one column that it completes.
#[derive(Clone, Copy, Default)]
struct Test {
    column: u8,
    /// The start of the table's entries for the letter's weight in the column.
    table: u16,
    /// For the neighbour on each side, [`EITHER`] if its balance is not yet known.
    right_unknown: u8,
    left_unknown: u8,
}

/// A set of carries: bit 0 for no carry, and bit 1 for a carry.
const EITHER: u8 = 0b11;

#[derive(Clone, Copy, Default)]
struct Level {
    letter: usize,
    tests: [Test; LONGEST_WORD],
    test_count: usize,
}

/// Reused from one sum to the next. Letters are numbered from 0.
pub(super) struct PairSearch {
    base: i8,
    /// By weight, carries in, carries out and the balance so far: the digits that make it right.
    table: Vec<DigitSet>,
    weights: [Row; MAX_BASE],
    domains: [DigitSet; MAX_BASE],
    letters: usize,
    /// The letters that each column still needs, after those of the levels planned so far.
    needs: [u64; COLUMNS],
    unplanned: u64,
    levels: [Level; MAX_BASE],
    planned: usize,
    digits: [u8; MAX_BASE],
    solution: [u8; MAX_BASE],
    found: u32,
}

impl PairSearch {
    pub(super) fn new(base: u8) -> Self {
        let mut table = vec![0; 4 << 12];
        for (weight, entries) in (-1..=2).zip(table.chunks_mut(1 << 12)) {
            for carries in 0..16 {
                let allowed = (0..4)
                    .filter(|pair| carries >> (2 + pair / 2) & carries >> (pair % 2) & 1 == 1);
                for balance in allowed.map(|pair| i32::from(base) * (pair % 2) - pair / 2) {
                    for digit in 0..i32::from(base) {
                        entries[(carries as usize) << 8
                            | usize::from((balance - weight * digit) as u8)] |= 1 << digit;
                    }
                }
            }
        }
        Self {
            base: base as i8,
            table,
            weights: [[0; COLUMNS]; MAX_BASE],
            domains: [0; MAX_BASE],
            letters: 0,
            needs: [0; COLUMNS],
            unplanned: 0,
            levels: [Level::default(); MAX_BASE],
            planned: 0,
            digits: [0; MAX_BASE],
            solution: [0; MAX_BASE],
            found: 0,
        }
    }

    /// The digits of the sum's solution, by letter, if it has exactly one. The words are its two
    /// addends and its total, and each letter has a domain.
    pub(super) fn unique(&mut self, words: [&[u8]; 3], domains: &[DigitSet]) -> Option<&[u8]> {
        self.letters = domains.len();
        self.domains[..self.letters].copy_from_slice(domains);
        self.weights[..self.letters].fill([0; COLUMNS]);
        self.needs = [0; COLUMNS];
        for (word, sign) in words.into_iter().zip([1, 1, -1]) {
            for (&letter, column) in word.iter().rev().zip(1..) {
                let weight = &mut self.weights[usize::from(letter)][column];
                *weight += sign;
                self.needs[column] =
                    self.needs[column] & !(1 << letter) | u64::from(*weight != 0) << letter;
            }
        }
        (self.unplanned, self.planned, self.found) = (bits::lowest(self.letters), 0, 0);
        self.plan();
        let all_digits = bits::lowest(self.base as usize);
        self.descend(0, [0; COLUMNS], all_digits, self.candidates(0, &[0; COLUMNS]));
        (self.found == 1).then(|| &self.solution[..self.letters])
    }

    /// Chooses the next level's letter. Most sums fail early, so this is done only when needed.
    fn plan(&mut self) {
        let is_known = |column: usize| self.needs[column] == 0;
        let (mut best, mut letters) = (u32::MAX, self.unplanned);
        for column in 1..COLUMNS - 1 {
            let needs = self.needs[column];
            let second = needs & needs.wrapping_sub(1);
            let more = u32::from(second != 0) + u32::from(second & second.wrapping_sub(1) != 0);
            // A known neighbour fixes a carry, which halves what passes.
            let cost =
                4 * more + u32::from(!is_known(column - 1)) + u32::from(!is_known(column + 1));
            if needs != 0 && cost <= best {
                (best, letters) = (cost, needs);
            }
        }
        let letter = letters.trailing_zeros() as usize;
        let level = &mut self.levels[self.planned];
        (level.letter, level.test_count) = (letter, 0);
        for column in (1..COLUMNS - 1).filter(|&column| self.needs[column] == 1 << letter) {
            let unknown = |column: usize| if self.needs[column] == 0 { 0 } else { EITHER };
            let table = ((self.weights[letter][column] + 1) as u16) << 12;
            level.tests[level.test_count] = Test {
                column: column as u8,
                table,
                right_unknown: unknown(column - 1),
                left_unknown: unknown(column + 1),
            };
            level.test_count += 1;
        }
        self.needs.iter_mut().for_each(|needs| *needs &= !(1 << letter));
        debug_assert!(self.unplanned >> letter & 1 == 1);
        self.unplanned ^= 1 << letter;
        self.planned += 1;
    }

    #[inline(always)]
    fn candidates(&self, depth: usize, balances: &Row) -> DigitSet {
        let level = &self.levels[depth];
        level.tests[..level.test_count].iter().fold(self.domains[level.letter], |digits, test| {
            let column = usize::from(test.column);
            let [right, here, left] =
                [column - 1, column, column + 1].map(|column| balances[column % COLUMNS]);
            let carry_in = 1 << u8::from(right > 0) | test.right_unknown;
            let carry_out = 1 << u8::from(left != 0 && left != self.base) | test.left_unknown;
            digits
                & self.table[usize::from(test.table)
                    | usize::from(carry_in << 2 | carry_out) << 8
                    | usize::from(here as u8)]
        })
    }

    /// Tries some digits for a level's letter. Recurses once for each letter.
    fn descend(&mut self, depth: usize, balances: Row, unused: DigitSet, candidates: DigitSet) {
        let (letter, is_last) = (self.levels[depth].letter, depth + 1 == self.letters);
        if !is_last && self.planned == depth + 1 && candidates != 0 {
            self.plan();
        }
        let weights = self.weights[letter];
        for digit in bits::ones(candidates) {
            self.digits[letter] = digit as u8;
            let balances: Row =
                std::array::from_fn(|column| balances[column] + weights[column] * digit as i8);
            let unused = unused ^ 1 << digit;
            if !is_last {
                let candidates = self.candidates(depth + 1, &balances) & unused;
                if candidates != 0 {
                    self.descend(depth + 1, balances, unused, candidates);
                }
            // Neighbours completed by the same letter have not been compared with each other.
            } else if balances
                .iter()
                .rfold(0, |total, &balance| total * i128::from(self.base) + i128::from(balance))
                == 0
            {
                self.solution = self.digits;
                self.found += 1;
            }
            if self.found > 1 {
                return;
            }
        }
    }
}
