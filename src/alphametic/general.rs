//! The tuned search for any puzzle: backtracking, with modular and interval tests at each letter.
//!
//! ```text
//! drop each letter's digits that fail on magnitude alone
//! order the letters from the right or from the left, whichever a few random probes find cheaper
//! search(letter, unused digits):
//!     if no letter is left:  the digits are a solution
//!     for each unused digit of the letter:
//!         skip it unless the columns that this letter completes are right
//!         skip it unless each comparison's magnitudes can still agree
//!         skip it unless each comparison that this letter completes holds exactly
//!         search(next letter, unused digits without it)
//! ```
//!
//! - The last *k* [*columns*](super::residue) of an equation are the equation modulo base^*k*.
//! - A side's [*magnitude*](super::interval) is an interval that holds its value whatever the remaining
//!   letters are.
//!
//! **Invariant:** those two tests never reject a solution, and every comparison is confirmed exactly
//! at one level, so neither has to be precise. The probes are Knuth's estimate of a search tree's size.

use super::expression::{Comparison, Letter, Relation, Symbol};
use super::form::{Linear, Step};
use super::halt::{Halt, Visit};
use super::interval::{Interval, Magnitude};
use super::residue::{Columns, Pair};
use super::{DigitSet, MOST_UNKNOWNS, Puzzle};
use crate::bits;
use crate::budget::Meter;
use std::hash::BuildHasher;

/// A comparison, ready for the search.
struct Test<'a> {
    comparison: &'a Comparison,
    letters: u64,
    magnitude: Magnitude,
    columns: Vec<Columns>,
}

/// A letter, and what can be asked once it has a digit.
struct Level<'a> {
    letter: Letter,
    /// Columns that give the letter's digits directly, and those that each digit must be tried in.
    solved: Vec<&'a Columns>,
    tried: Vec<&'a Columns>,
    bounded: Vec<&'a Magnitude>,
    confirmed: Vec<&'a Comparison>,
}

struct Search<'a> {
    base: u8,
    /// The unknowns from this number on are wildcards, which use up no digit.
    letters: usize,
    domains: Vec<DigitSet>,
    digits: [u8; MOST_UNKNOWNS],
    ranges: [Interval; MOST_UNKNOWNS],
    intervals: Vec<Interval>,
    residues: Vec<(Pair, u64)>,
    meter: &'a mut Meter,
    visit: Visit<'a>,
}

pub(super) fn search(
    puzzle: &Puzzle,
    forms: &[Vec<Step<Linear>>],
    meter: &mut Meter,
    visit: Visit,
) -> Result<(), Halt> {
    let base = puzzle.base();
    let tests: Vec<Test> = puzzle
        .comparisons
        .iter()
        .zip(forms)
        .map(|(comparison, steps)| Test::new(comparison, steps, base))
        .collect();
    let mut search = Search {
        base,
        letters: puzzle.letters().len(),
        domains: puzzle.domains.clone(),
        digits: [0; MOST_UNKNOWNS],
        ranges: [Interval::default(); MOST_UNKNOWNS],
        intervals: Vec::new(),
        residues: Vec::new(),
        meter,
        visit,
    };
    if !search.narrow_domains(&tests)? {
        return Ok(());
    }
    for test in tests.iter().filter(|test| test.letters == 0) {
        if !test.comparison.holds(&[], base)? {
            return Ok(());
        }
    }
    let mut orders = orders(puzzle, &search.domains, &tests).map(|order| levels(&order, &tests));
    // With few letters, any order is quicker than finding the best.
    if puzzle.domains.len() > 8 {
        let sizes = [
            search.estimate(&orders[0])?,
            search.estimate(&orders[1])?,
            search.estimate(&orders[2])?,
        ];
        orders.swap(0, (0..3).min_by_key(|&order| sizes[order]).unwrap_or(0));
    }
    debug_assert_eq!(
        orders[0].iter().map(|level| level.confirmed.len()).sum::<usize>(),
        tests.iter().filter(|test| test.letters != 0).count()
    );
    search.descend(&orders[0], puzzle.rules.all_digits())
}

impl<'a> Test<'a> {
    fn new(comparison: &'a Comparison, steps: &[Step<Linear>], base: u8) -> Self {
        let mut letters = 0;
        comparison.visit_words(|word| {
            letters = word.iter().fold(letters, |set, symbol| {
                if let Symbol::Letter(letter) = symbol { set | 1 << letter } else { set }
            });
        });
        let columns = if comparison.relation == Relation::EQUAL {
            Columns::all(steps, base)
        } else {
            Vec::new()
        };
        Self {
            comparison,
            letters,
            magnitude: Magnitude::new(steps, comparison.relation, base),
            columns,
        }
    }
}

/// From the right: repeatedly the letters that complete some test at the least cost. From the left:
/// the letters in the highest columns first. And from the left after a start from the right.
fn orders(puzzle: &Puzzle, domains: &[DigitSet], tests: &[Test]) -> [Vec<Letter>; 3] {
    // A letter that leads a long word narrows the magnitudes the most.
    let mut height = vec![0; domains.len()];
    for comparison in &puzzle.comparisons {
        comparison.visit_words(|word| {
            for (column, symbol) in word.iter().rev().enumerate() {
                if let Symbol::Letter(letter) = *symbol {
                    height[letter] = height[letter].max(column);
                }
            }
        });
    }
    let goals = tests
        .iter()
        .flat_map(|test| test.columns.iter().map(|columns| columns.letters).chain([test.letters]));
    let forced = (0..domains.len())
        .filter(|&letter| domains[letter].count_ones() == 1)
        .map(|letter| 1 << letter);
    let goals: Vec<u64> = forced.chain(goals).collect();
    let cost = |letters: &u64| {
        bits::ones(*letters)
            .map(|letter| domains[letter].count_ones().into())
            .fold(1, u64::saturating_mul)
    };
    let (mut order, mut known) = (Vec::new(), 0);
    while let Some(next) =
        goals.iter().map(|goal| goal & !known).filter(|&next| next != 0).min_by_key(cost)
    {
        let start = order.len();
        order.extend(bits::ones(next));
        order[start..].sort_by_key(|&letter| {
            (domains[letter].count_ones() > 4, std::cmp::Reverse(height[letter]))
        });
        known |= next;
    }
    [order.len(), 0, order.len().min(3)].map(|from_right| {
        let mut order = order.clone();
        order[from_right..].sort_by_key(|&letter| std::cmp::Reverse(height[letter]));
        order
    })
}

fn levels<'a>(order: &[Letter], tests: &'a [Test]) -> Vec<Level<'a>> {
    let mut known = 0;
    let level = |&letter: &Letter| {
        known |= 1 << letter;
        let completes = |letters: u64| letters >> letter & 1 == 1 && letters & !known == 0;
        let columns = tests
            .iter()
            .flat_map(|test| &test.columns)
            .filter(|columns| completes(columns.letters));
        let (solved, tried) = columns.partition(|columns| columns.is_linear_in(letter));
        let touched = tests.iter().filter(|test| test.letters >> letter & 1 == 1);
        let confirmed = touched
            .clone()
            .filter(|test| completes(test.letters))
            .map(|test| test.comparison)
            .collect();
        Level {
            letter,
            solved,
            tried,
            bounded: touched.map(|test| &test.magnitude).collect(),
            confirmed,
        }
    };
    order.iter().map(level).collect()
}

fn range(digits: DigitSet) -> Interval {
    Interval {
        low: digits.trailing_zeros().into(),
        high: f64::from(63 - digits.leading_zeros().min(63)),
    }
}

impl Search<'_> {
    /// Drops each digit that fails on magnitude alone, as any but 1 does for the M of MONEY.
    /// Returns whether every letter still has one.
    fn narrow_domains(&mut self, tests: &[Test]) -> Result<bool, Halt> {
        for (slot, &domain) in self.ranges.iter_mut().zip(&self.domains) {
            *slot = range(domain);
        }
        for letter in 0..self.domains.len() {
            for digit in bits::ones(self.domains[letter]) {
                self.meter.poll(|| 0)?;
                self.ranges[letter] = range(1 << digit);
                if !tests
                    .iter()
                    .all(|test| test.magnitude.is_possible(&self.ranges, &mut self.intervals))
                {
                    self.domains[letter] ^= 1 << digit;
                }
            }
            self.ranges[letter] = range(self.domains[letter]);
        }
        Ok(!self.domains.contains(&0))
    }

    /// The digits that a level's letter can take, now that those above it have theirs.
    fn passing(
        &mut self,
        level: &Level,
        deeper: &[Level],
        unused: DigitSet,
    ) -> Result<DigitSet, Halt> {
        self.meter.spend(|| 0)?;
        let mut passing = self.open(level.letter, unused);
        for columns in &level.solved {
            if passing != 0 {
                passing =
                    columns.solve_for(level.letter, passing, &mut self.digits, &mut self.residues);
            }
        }
        for digit in bits::ones(passing) {
            self.assign(level.letter, digit);
            if !self.passes(level, deeper, self.after(level.letter, digit, unused))? {
                passing ^= 1 << digit;
            }
        }
        Ok(passing)
    }

    fn passes(&mut self, level: &Level, deeper: &[Level], unused: DigitSet) -> Result<bool, Halt> {
        if level.tried.iter().any(|columns| columns.residue(&self.digits, &mut self.residues) != 0)
        {
            return Ok(false);
        }
        for later in deeper {
            match self.open(later.letter, unused) {
                0 => return Ok(false),
                left => self.ranges[later.letter] = range(left),
            }
        }
        let mut passes = level
            .bounded
            .iter()
            .all(|magnitude| magnitude.is_possible(&self.ranges, &mut self.intervals));
        for comparison in &level.confirmed {
            passes = passes && {
                self.meter.poll(|| 0)?;
                comparison.holds(&self.digits, self.base)?
            };
        }
        Ok(passes)
    }

    /// The digits that a letter may be, when the other letters have left these.
    fn open(&self, letter: Letter, unused: DigitSet) -> DigitSet {
        self.domains[letter] & if letter < self.letters { unused } else { DigitSet::MAX }
    }

    /// The digits that are left once a letter has one.
    fn after(&self, letter: Letter, digit: usize, unused: DigitSet) -> DigitSet {
        unused ^ DigitSet::from(letter < self.letters) << digit
    }

    fn assign(&mut self, letter: Letter, digit: usize) {
        self.digits[letter] = digit as u8;
        self.ranges[letter] = range(1 << digit);
    }

    /// Knuth's estimate of the size of the search, in no particular unit: a few walks down it, each
    /// taking one digit a level to stand for all that pass.
    fn estimate(&mut self, levels: &[Level]) -> Result<u64, Halt> {
        const WALKS: usize = 16;
        let mut size = 0_u64;
        for walk in 0..WALKS {
            let (mut width, mut unused) = (1_u64, bits::lowest(self.base.into()));
            for (depth, level) in levels.iter().enumerate() {
                size = size.saturating_add(width);
                let passing = self.passing(level, &levels[depth + 1..], unused)?;
                let pick = (rustc_hash::FxBuildHasher.hash_one((walk, depth)) >> 32)
                    % u64::from(passing.count_ones().max(1));
                let Some(digit) = bits::ones(passing).nth(pick as usize) else { break };
                self.assign(level.letter, digit);
                (width, unused) = (
                    width.saturating_mul(passing.count_ones().into()),
                    self.after(level.letter, digit, unused),
                );
            }
        }
        Ok(size)
    }

    /// Recurses once for each letter, so at most 64 deep.
    fn descend(&mut self, levels: &[Level], unused: DigitSet) -> Result<(), Halt> {
        let Some((level, deeper)) = levels.split_first() else {
            return (self.visit)(&self.digits[..self.domains.len()]);
        };
        for digit in bits::ones(self.passing(level, deeper, unused)?) {
            self.assign(level.letter, digit);
            self.descend(deeper, self.after(level.letter, digit, unused))?;
        }
        Ok(())
    }
}
