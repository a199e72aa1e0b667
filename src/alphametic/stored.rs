//! The forms in which serde stores rules, puzzles, solutions and lists of words.

use super::{MAX_BASE, MOST_UNKNOWNS, Puzzle, Rules, Solution, WordList};
use crate::bits;
use crate::stored::{require, stored};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Rules", deny_unknown_fields)]
struct RulesForm {
    base: u8,
    leading_zeros: bool,
    lone_zeros: bool,
}

stored!([] Rules,
    |rules| {
        let Rules { base, leading_zeros, lone_zeros } = *rules;
        RulesForm { base, leading_zeros, lone_zeros }
    },
    |form: RulesForm| {
        let rules = Rules::in_base(form.base).ok_or("the base must be from 2 to 36")?;
        Ok(rules.leading_zeros(form.leading_zeros).lone_zeros(form.lone_zeros))
    }
);

/// The text alone would lose the rules, and what [`Puzzle::fix`] has done.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct PuzzleForm {
    text: String,
    #[serde(default)]
    rules: Rules,
    #[serde(default)]
    fixed: Vec<(char, u8)>,
}

/// The calls of `fix` that leave each letter the digits that it has.
fn fixed(puzzle: &Puzzle) -> Vec<(char, u8)> {
    let mut fixed = Vec::new();
    for (&letter, &digits) in puzzle.letters().iter().zip(&puzzle.domains) {
        match digits.count_ones() {
            // A letter that is fixed in two ways has no digit left.
            0 => fixed.extend([(letter, 0), (letter, 1)]),
            1 => fixed.extend(bits::ones(digits).map(|digit| (letter, digit as u8))),
            _ => {}
        }
    }
    fixed
}

stored!([] Puzzle,
    |puzzle| PuzzleForm { text: puzzle.text.clone(), rules: puzzle.rules, fixed: fixed(puzzle) },
    |form: PuzzleForm| {
        let mut puzzle = Puzzle::parse(&form.text, form.rules)?;
        let are_known = form.fixed.iter().all(|&(letter, digit)| puzzle.fix(letter, digit));
        require(are_known, "a fixed letter is not in the puzzle, or its digit not in the base")?;
        Ok(puzzle)
    }
);

stored!([] Solution, |solution| solution.digits(), |digits: Vec<u8>| {
    require(digits.len() <= MOST_UNKNOWNS, "a solution has at most 64 digits")?;
    require(digits.iter().all(|&digit| usize::from(digit) < MAX_BASE), "a digit must be below 36")?;
    Ok(Solution(digits))
});

#[derive(Serialize, Deserialize)]
#[serde(rename = "WordList", deny_unknown_fields)]
struct WordsForm {
    words: Vec<String>,
    #[serde(default)]
    skipped: Vec<String>,
}

stored!([] WordList,
    |list| WordsForm {
        words: list.words.iter().map(|word| word.0.clone()).collect(),
        skipped: list.skipped.clone(),
    },
    |form: WordsForm| {
        let list = WordList::parse(&form.words.join("\n"))?;
        let is_as_given = list.words.iter().map(|word| &word.0).eq(&form.words);
        require(is_as_given, "each word must be only letters, and be listed once")?;
        Ok(WordList { skipped: form.skipped, ..list })
    }
);
