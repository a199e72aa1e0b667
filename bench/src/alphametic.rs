//! Alphametics: counting beside CP-SAT and beside trying every permutation, and `find` beside
//! solving each candidate. Our times include parsing.

use crate::Options;
use crate::clock::time;
use crate::process::{BENCH, Program};
use crate::table::{self, figure, median, ratio};
use anyhow::{Context, Result, ensure};
use quandary::alphametic::{Finder, Puzzle, Rules, Solver, WordList};
use std::collections::BTreeSet;
use std::fs;

pub fn run(options: &Options) -> Result<()> {
    let table = fs::read_to_string(options.data.join("alphametic/puzzles.tsv"))?;
    let rows = table.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let puzzles: Vec<String> =
        rows.filter(|row| row[1] == "10").map(|row| row[0].replace(' ', "")).collect();
    table::header(&["Work", "Cases", "Our median µs", "Median lead", "Least lead"]);
    if "sums".contains(&options.only) {
        sums(&puzzles)?;
    }
    if "products".contains(&options.only) {
        products(&puzzles)?;
    }
    if "find".contains(&options.only) {
        find(options)?;
    }
    Ok(())
}

fn count(text: &str, limit: u64) -> u64 {
    Solver::new().count(&text.parse::<Puzzle>().expect("a valid puzzle"), limit).expect("no budget")
}

fn letters(text: &str) -> BTreeSet<char> {
    text.chars().filter(|c| !c.is_ascii() || c.is_alphabetic()).collect()
}

/// `times` holds our seconds and the peer's.
fn summarise(name: &str, times: &[(f64, f64)]) {
    let leads: Vec<f64> = times.iter().map(|(ours, theirs)| theirs / ours).collect();
    let ours = median(times.iter().map(|time| time.0 * 1e6).collect());
    let least = leads.iter().copied().fold(f64::MAX, f64::min);
    table::row(&[
        name.into(),
        times.len().to_string(),
        figure(ours),
        ratio(median(leads)),
        ratio(least),
    ]);
}

fn sums(puzzles: &[String]) -> Result<()> {
    // CP-SAT's coefficients are 64-bit.
    let is_sum = |text: &&String| {
        text.split(['+', '=']).all(|word| {
            letters(word).len() == word.chars().collect::<BTreeSet<_>>().len()
                && word.chars().count() < 18
        })
    };
    let sums: Vec<&str> = puzzles
        .iter()
        .filter(is_sum)
        .filter(|text| letters(text).len() >= 8)
        .map(|text| &**text)
        .collect();
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, sums.join("\n"))?;
    let output = Program::new("python3")
        .args([format!("{BENCH}/peers/cp_sat.py")])
        .reading(file.path())
        .output()?
        .0;
    ensure!(output.lines().count() == sums.len(), "CP-SAT failed; is `ortools` installed?");
    let mut times = Vec::new();
    for (text, line) in sums.iter().zip(output.lines()) {
        let (theirs, seconds) = line.split_once(' ').context("CP-SAT printed no time")?;
        let (ours, our_seconds) = time(|| count(text, u64::MAX));
        ensure!(ours == theirs.parse::<u64>()?, "the counts of {text} differ");
        times.push((our_seconds, seconds.parse()?));
    }
    summarise("Sums of eight or more letters, against CP-SAT", &times);
    Ok(())
}

fn products(puzzles: &[String]) -> Result<()> {
    let mut times = Vec::new();
    for text in
        puzzles.iter().filter(|text| text.contains('*') && !text.contains(['^', '/', '%', '(']))
    {
        let (ours, theirs) =
            (time(|| count(text, u64::MAX)), time(|| Permutations::new(text).count(0, 0)));
        ensure!(ours.0 == theirs.0, "the counts of {text} differ");
        times.push((ours.1, theirs.1));
    }
    summarise("Products, against trying every permutation", &times);
    Ok(())
}

/// A plain solver for equations between sums of products, in machine words.
struct Permutations {
    /// For each equation, its terms: a sign and words. A symbol is an index into `values`.
    equations: Vec<Vec<(i64, Vec<Vec<usize>>)>>,
    /// The ten literal digits, and then the letters.
    values: Vec<i64>,
    leading: u64,
}

impl Permutations {
    fn new(text: &str) -> Self {
        let symbols: Vec<char> = ('0'..='9').chain(letters(text)).collect();
        let word = |word: &str| {
            word.chars().filter_map(|c| symbols.iter().position(|&symbol| symbol == c)).collect()
        };
        let equation = |equation: &str| {
            let sides = equation.split('=').zip([1, -1]);
            let terms = |(side, sign): (&str, i64)| {
                let term = |term: &str| {
                    (
                        if term.starts_with('-') { -sign } else { sign },
                        term.split('*').map(word).collect(),
                    )
                };
                side.replace('-', "+-").split('+').map(term).collect::<Vec<_>>()
            };
            sides.flat_map(terms).collect()
        };
        let equations: Vec<Vec<(i64, Vec<Vec<usize>>)>> = text.split(';').map(equation).collect();
        let long_words =
            equations.iter().flatten().flat_map(|term| &term.1).filter(|word| word.len() > 1);
        Self {
            leading: long_words.fold(0, |set, word| set | 1 << word[0]),
            equations,
            values: (0..symbols.len() as i64).collect(),
        }
    }

    fn count(&mut self, letter: usize, used: u32) -> u64 {
        let symbol = 10 + letter;
        if symbol == self.values.len() {
            let word = |word: &Vec<usize>| {
                word.iter().fold(0, |value, &symbol| 10 * value + self.values[symbol])
            };
            let total = |terms: &Vec<(i64, Vec<Vec<usize>>)>| {
                terms
                    .iter()
                    .map(|(sign, words)| sign * words.iter().map(word).product::<i64>())
                    .sum::<i64>()
            };
            return self.equations.iter().all(|terms| total(terms) == 0).into();
        }
        let digits =
            ((self.leading >> symbol & 1) as i64..10).filter(|digit| used >> digit & 1 == 0);
        digits.fold(0, |found, digit| {
            self.values[symbol] = digit;
            found + self.count(letter + 1, used | 1 << digit)
        })
    }
}

/// Both sides take the same even sample of the pairs of addends, with every total.
fn find(options: &Options) -> Result<()> {
    const RUN: usize = 32;
    const ONE_PAIR_IN: usize = 100;
    let path = options.data.join("alphametic/words-1000.txt");
    let text = fs::read_to_string(&path)?;
    let set = |word: &str| word.bytes().fold(0_u32, |set, letter| set | 1 << (letter % 32));
    let words: Vec<(&str, u32)> = text
        .lines()
        .map(|word| (word, set(word)))
        .filter(|word| word.1.count_ones() <= 10)
        .collect();
    let finder =
        Finder::new(&WordList::parse(&text)?, 2, Rules::default()).context("two addends")?;
    let (ours, our_seconds) = time(|| {
        let mut found = Vec::new();
        for part in (0..finder.parts()).step_by(RUN * ONE_PAIR_IN) {
            finder.find(part..part + RUN as u64, &mut found).expect("no budget");
        }
        found.iter().map(|found| found.0.as_written().to_owned()).collect::<Vec<_>>()
    });
    let (theirs, their_seconds) = time(|| {
        let pairs = (0..words.len())
            .flat_map(|a| (a..words.len()).map(move |b| (a, b)))
            .enumerate()
            .filter(|(part, _)| part % (RUN * ONE_PAIR_IN) < RUN);
        let candidates = pairs.map(|(_, (a, b))| (words[a], words[b])).flat_map(|(a, b)| {
            let longest = a.0.len().max(b.0.len());
            let passes = move |c: &&(&str, u32)| {
                (a.1 | b.1 | c.1).count_ones() <= 10
                    && (longest..=longest + 1).contains(&c.0.len())
                    && c.0 != a.0
                    && c.0 != b.0
            };
            words.iter().filter(passes).map(move |c| format!("{}+{}={}", a.0, b.0, c.0))
        });
        candidates.filter(|text| count(text, 2) == 1).collect::<Vec<_>>()
    });
    ensure!(ours == theirs, "the puzzles found differ");
    summarise(
        "`find` on a hundredth of 1,000 words' pairs, against solving each candidate",
        &[(our_seconds, their_seconds)],
    );

    let shard = Program::quandary()?.args(["alphametic", "find", "--shard", "3/40"]).args([&path]);
    let times = crate::process::race(
        &["1", "2"].map(|threads| shard.args(["--threads", threads])),
        options.rounds,
    )?;
    summarise("`find --shard 3/40` on two threads, against one", &[(times[1], times[0])]);
    Ok(())
}
