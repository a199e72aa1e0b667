//! Making puzzles from a list of words.
//!
//! A candidate must first have few enough letters and a total of the right length. A sum of two
//! words then goes to a [search of its own](super::pair), and any other to the general solver.

use super::pair::{self, PairSearch};
use super::{MAX_BASE, Puzzle, Rules, Solution, SolveError, WordList, solver};
use crate::Budget;
use crate::budget::Meter;
use crate::opaque::opaque;
use std::ops::Range;

struct Word {
    text: String,
    /// As numbers in the list's alphabet.
    spelling: Vec<u8>,
    letters: u128,
}

/// Finds the sums of listed words that have exactly one solution.
///
/// Addends come in list order and may repeat; the total is a different word from each of them. The
/// work is cut into numbered parts, one for each first two addends, to share between threads or
/// machines. Searching the parts in order gives the puzzles in list order.
///
/// ```
/// use quandary::alphametic::{Finder, Rules, WordList};
///
/// let finder = Finder::new(&WordList::parse("send more money")?, 2, Rules::default()).unwrap();
/// let mut found = Vec::new();
/// finder.find(0..finder.parts(), &mut found)?;
/// assert_eq!(found[0].0.to_string(), "send + more = money");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Finder {
    words: Vec<Word>,
    addends: usize,
    rules: Rules,
    budget: Budget,
}

opaque!([] Finder);

/// The state of one call.
struct Search<'a> {
    finder: &'a Finder,
    addends: Vec<usize>,
    pair: PairSearch,
    meter: Meter,
    found: &'a mut Vec<(Puzzle, Solution)>,
}

impl Finder {
    const MOST_ADDENDS: usize = 100;

    /// A finder of sums with this many addends, if that is from 2 to 100.
    pub fn new(words: &WordList, addends: usize, rules: Rules) -> Option<Self> {
        let word = |(text, spelling): &(String, Vec<u8>)| {
            let letters = spelling.iter().fold(0, |set, letter| set | 1 << letter);
            Word { text: text.clone(), spelling: spelling.clone(), letters }
        };
        let usable = |word: &Word| word.letters.count_ones() <= rules.base.into();
        (2..=Self::MOST_ADDENDS).contains(&addends).then(|| Self {
            words: words.words.iter().map(word).filter(usable).collect(),
            addends,
            rules,
            budget: Budget::unlimited(),
        })
    }

    /// Limits each call.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The number of parts.
    pub fn parts(&self) -> u64 {
        self.parts_before(self.words.len())
    }

    /// The number of parts whose first addend comes before this one.
    fn parts_before(&self, first: usize) -> u64 {
        let (words, first) = (self.words.len() as u64, first as u64);
        first * (2 * words + 1 - first) / 2
    }

    /// Appends the puzzles in some parts, each with its solution.
    ///
    /// # Errors
    /// If the budget runs out. The puzzles found until then have been appended.
    pub fn find(
        &self,
        parts: Range<u64>,
        found: &mut Vec<(Puzzle, Solution)>,
    ) -> Result<(), SolveError> {
        let pair = PairSearch::new(self.rules.base);
        let mut search =
            Search { finder: self, addends: Vec::new(), pair, meter: self.budget.meter(), found };
        let mut first = 0;
        for part in parts.start..parts.end.min(self.parts()) {
            while self.parts_before(first + 1) <= part {
                first += 1;
            }
            let second = first + (part - self.parts_before(first)) as usize;
            search.addends.splice(.., [first, second]);
            search.extend(self.words[first].letters | self.words[second].letters)?;
        }
        Ok(())
    }
}

impl Search<'_> {
    /// Tries every way to finish the addends, which have these letters so far.
    fn extend(&mut self, letters: u128) -> Result<(), SolveError> {
        let Finder { words, addends, rules, .. } = self.finder;
        self.meter.poll(|| 0)?;
        if letters.count_ones() > rules.base.into() {
            return Ok(());
        } else if self.addends.len() == *addends {
            return self.try_totals(letters);
        }
        for (next, word) in words.iter().enumerate().skip(self.addends[self.addends.len() - 1]) {
            self.addends.push(next);
            self.extend(letters | word.letters)?;
            self.addends.pop();
        }
        Ok(())
    }

    fn try_totals(&mut self, letters: u128) -> Result<(), SolveError> {
        let Finder { words, addends, rules, .. } = self.finder;
        let longest =
            self.addends.iter().map(|&addend| words[addend].spelling.len()).max().unwrap_or(0);
        let carries = (addends - 1).ilog(rules.base.into()) as usize + 1;
        let zeros_may_lead = rules.first_digits(2) & 1 == 1;
        let lengths = if zeros_may_lead { 0..=usize::MAX } else { longest..=longest + carries };
        for (index, total) in words.iter().enumerate() {
            if !lengths.contains(&total.spelling.len())
                || (letters | total.letters).count_ones() > rules.base.into()
                || self.addends.contains(&index)
            {
                continue;
            }
            // The search for pairs cannot be interrupted, so it gets only the bases where it is quick.
            let is_small =
                rules.base <= 12 && longest.max(total.spelling.len()) <= pair::LONGEST_WORD;
            match self.addends[..] {
                [a, b] if is_small => self.try_pair([&words[a], &words[b], total])?,
                _ => self.try_any(total)?,
            }
        }
        Ok(())
    }

    fn try_pair(&mut self, words: [&Word; 3]) -> Result<(), SolveError> {
        self.meter.spend(|| 0)?;
        // Letters are numbered as the puzzle numbers them: in order of first appearance.
        const UNSEEN: u8 = u8::MAX;
        let (mut numbers, mut letters) = ([UNSEEN; WordList::MOST_LETTERS], 0);
        let mut spellings = [[0; pair::LONGEST_WORD]; 3];
        let mut domains = [self.finder.rules.all_digits(); MAX_BASE];
        for (word, spelling) in words.iter().zip(&mut spellings) {
            for (&letter, slot) in word.spelling.iter().zip(&mut *spelling) {
                let number = &mut numbers[usize::from(letter)];
                *slot = letters.min(*number);
                letters += u8::from(*number == UNSEEN);
                *number = *slot;
            }
            domains[usize::from(spelling[0])] &=
                self.finder.rules.first_digits(word.spelling.len());
        }
        let spellings = std::array::from_fn(|word| &spellings[word][..words[word].spelling.len()]);
        if let Some(digits) = self.pair.unique(spellings, &domains[..letters.into()]) {
            let solution = Solution(digits.to_vec());
            self.found.extend(self.puzzle(words[2]).map(|puzzle| (puzzle, solution)));
        }
        Ok(())
    }

    fn try_any(&mut self, total: &Word) -> Result<(), SolveError> {
        let mut solutions = Vec::new();
        if let Some(puzzle) = self.puzzle(total)
            && solver::search(&puzzle, 2, &mut self.meter, Some(&mut solutions))? == 1
        {
            self.found.push((puzzle, solutions.remove(0)));
        }
        Ok(())
    }

    fn puzzle(&self, total: &Word) -> Option<Puzzle> {
        let addends: Vec<&str> =
            self.addends.iter().map(|&addend| &*self.finder.words[addend].text).collect();
        Puzzle::parse(&format!("{}={}", addends.join("+"), total.text), self.finder.rules).ok()
    }
}
