//! A whole book, described in TOML. See `docs/books.md`.

use super::supply::{Plan, Recipe};
use super::{Booklet, Order, Section};
use crate::sudoku::print::{Font, Length, Paper, PrintError, prose};
use crate::sudoku::variant::Variant;
use crate::sudoku::variant::forms::toml::{Entry, File, items, number, string, table};
use crate::sudoku::{Difficulty, Rating, Reader};
use crate::text::{capitalised, look_up, place_in};
use crate::{ParseError, decode};
use std::io;
use std::str::FromStr;
use toml::de::{DeTable, DeValue};

const FORMAT: usize = 1;

/// Enough, with the margin, for a book of 700 pages.
const GUTTER: Length = Length::millimetres(6.35);

const KEYS: [&str; 15] = [
    "format",
    "title",
    "subtitle",
    "author",
    "font",
    "paper",
    "gutter",
    "large",
    "per-page",
    "order",
    "title-page",
    "solutions",
    "difficulties",
    "seed",
    "section",
];
const SECTION_KEYS: [&str; 11] = [
    "title",
    "files",
    "count",
    "difficulty",
    "rating",
    "technique",
    "variant",
    "size",
    "symmetry",
    "givens",
    "seed",
];

/// A book's settings, and where its puzzles come from.
///
/// ```
/// use quandary::sudoku::Book;
///
/// let text = r#"
///     title = "A week of Sudoku"
///     paper = "a5"
///
///     [[section]]
///     count = 7
///     difficulty = "easy"
/// "#;
/// let book = Book::read(text, |path| std::fs::read(path))?;
/// let booklet = book.booklet();
/// assert!(booklet.lay_out(book.sections(&booklet)?)?.to_pdf()?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    booklet: Booklet,
    seed: u64,
    plans: Vec<Plan>,
}

type Load<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

impl Book {
    /// Whether a text is meant as a book, and not as puzzles: it has a `[[section]]`.
    pub fn is_meant(text: &str) -> bool {
        let is_header =
            |line: &str| line.trim_start_matches(['[', ' ']).to_lowercase().starts_with("section");
        text.split(['\n', '\r']).map(str::trim).any(|line| line.starts_with('[') && is_header(line))
    }

    /// Reads a book's file. `load` gives the bytes of each font and each file of puzzles that it names.
    ///
    /// # Errors
    /// If it has a mistake, or any of those files has.
    pub fn read(
        text: &str,
        mut load: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, ParseError> {
        let (file, table) = (File(text), table(text)?);
        let booklet = Booklet::new().title_page(true).gutter(GUTTER).order(Order::Rising);
        let mut book = Self { booklet, seed: 0, plans: Vec::new() };
        for (key, entry) in entries(table.get_ref(), &KEYS, text)? {
            for item in if matches!(key, "font" | "section") {
                items(entry)
            } else {
                std::slice::from_ref(entry)
            } {
                match key {
                    "section" => book.plans.push(plan(item, text, &mut load)?),
                    _ => file.at(item, |item| book.set(key, item, &mut load))?,
                }
            }
        }
        match book.plans.iter().map(Plan::len).fold(0, usize::saturating_add) {
            0 => Err(ParseError::new("a book needs a `[[section]]` with a `count` or `files`")),
            1..=Booklet::MOST_PUZZLES => Ok(book),
            _ => Err(ParseError::new(format!(
                "a book takes at most {} puzzles",
                Booklet::MOST_PUZZLES
            ))),
        }
    }

    /// Makes the puzzles from this seed, but for a section that has its own.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Its settings.
    pub fn booklet(&self) -> Booklet {
        self.booklet.clone()
    }

    /// Its puzzles, made on a booklet's threads and within its budget. None that is made is equivalent to another.
    ///
    /// # Errors
    /// If a section asks for puzzles that cannot be found, or the budget runs out.
    pub fn sections(&self, booklet: &Booklet) -> Result<Vec<Section>, PrintError> {
        self.watch_sections(booklet, &|_| {})
    }

    /// The same, and tells `progress` what share of the puzzles is ready, after each try at one.
    ///
    /// # Errors
    /// As for [`sections`](Self::sections).
    pub fn watch_sections(
        &self,
        booklet: &Booklet,
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Vec<Section>, PrintError> {
        let budget = booklet.budget.started();
        super::supply::sections(&self.plans, self.seed, booklet.threads, &budget, progress)
    }

    fn set(&mut self, key: &str, entry: &Entry, load: Load) -> Result<(), ParseError> {
        let (booklet, refused) =
            (self.booklet.clone(), |error: PrintError| ParseError::new(error.to_string()));
        self.booklet = match key {
            "format" if number(entry) != Ok(FORMAT) => {
                return Err(ParseError::new(format!(
                    "this release reads only format {FORMAT}; a later one may read this file"
                )));
            }
            "title" => booklet.title(&words(entry)?).map_err(refused)?,
            "subtitle" => {
                Booklet { subtitle: prose::checked(&words(entry)?).map_err(refused)?, ..booklet }
            }
            "author" => {
                Booklet { author: prose::checked(&words(entry)?).map_err(refused)?, ..booklet }
            }
            "font" => booklet.font(Font::new(loaded(entry, load)?).map_err(refused)?),
            "paper" => booklet.paper(parsed::<Paper>(entry)?),
            "gutter" => booklet.gutter(parsed(entry)?),
            "large" => booklet.large(switch(entry)?),
            "per-page" if !(1..=12).contains(&number(entry)?) => {
                return Err(ParseError::new("expected from 1 to 12"));
            }
            "per-page" => booklet.per_page(number(entry)?),
            "order" => booklet.order(parsed(entry)?),
            "title-page" => booklet.title_page(switch(entry)?),
            "solutions" => booklet.solutions(switch(entry)?),
            "difficulties" => booklet.difficulties(switch(entry)?),
            "seed" => (self.seed = seed(entry)?, booklet).1,
            _ => booklet,
        };
        Ok(())
    }
}

/// A table's entries, each under its key as that is listed, and in the order of the list. A key may be in any case,
/// with `_` for `-`, and singular or plural.
fn entries<'a, 'b>(
    table: &'a DeTable<'b>,
    keys: &[&'static str],
    text: &str,
) -> Result<Vec<(&'static str, &'a Entry<'b>)>, ParseError> {
    let mut found = vec![None; keys.len()];
    for (key, entry) in table {
        let (name, at) = (key.get_ref().to_lowercase().replace('_', "-"), |error: ParseError| {
            error.at(place_in(text, key.span()))
        });
        let index =
            keys.iter().position(|known| known.trim_end_matches('s') == name.trim_end_matches('s'));
        let index =
            index.map_or_else(|| look_up(&name, "key", keys.iter().copied()), Ok).map_err(at)?;
        if found[index].replace((keys[index], entry)).is_some() {
            return Err(at(ParseError::new("this key is given twice")));
        }
    }
    Ok(found.into_iter().flatten().collect())
}

fn plan(section: &Entry, text: &str, load: Load) -> Result<Plan, ParseError> {
    let (file, mut plan) = (File(text), Plan::default());
    let refuse =
        |entry: &Entry, message: &str| ParseError::new(message).at(place_in(text, entry.span()));
    let table = section
        .get_ref()
        .as_table()
        .ok_or_else(|| refuse(section, "expected a table: `[[section]]`"))?;
    let (entries, recipe) = (entries(table, &SECTION_KEYS, text)?, &mut Recipe::default());
    let has = |key| entries.iter().any(|entry| entry.0 == key);
    for &(key, entry) in &entries {
        file.at(entry, |entry| {
            match key {
                "title" => {
                    plan.title = prose::checked(&words(entry)?)
                        .map_err(|it| ParseError::new(it.to_string()))?
                }
                "files" => {
                    for item in items(entry) {
                        plan.given.extend(puzzles(item, load)?);
                    }
                }
                _ if has("files") => {
                    return Err(ParseError::new(
                        "a section with `files` makes no puzzles of its own",
                    ));
                }
                "count" => recipe.count = number(entry)?,
                "difficulty" => {
                    let difficulty: Difficulty = parsed(entry)?;
                    recipe.ratings = Some(difficulty.ratings());
                    if !has("title") {
                        plan.title = capitalised(&difficulty.to_string());
                    }
                }
                "rating" if has("difficulty") => {
                    return Err(ParseError::new("give a `difficulty` or a `rating`, not both"));
                }
                "rating" => recipe.ratings = Some(Rating::parse_range(&words(entry)?)?),
                "technique" => recipe.technique = Some(parsed(entry)?),
                "variant" => recipe.style = Some(parsed(entry)?),
                "size" => recipe.size = Some(number(entry)?),
                "symmetry" => recipe.symmetry = parsed(entry)?,
                "givens" => recipe.givens = Some(number(entry)?),
                _ => recipe.seed = Some(seed(entry)?),
            }
            Ok(())
        })?;
    }
    plan.recipe = recipe.clone();
    if plan.len() == 0 {
        Err(refuse(section, "this section has no puzzles: give it a `count` or `files`"))
    } else {
        Ok(plan)
    }
}

fn loaded(entry: &Entry, load: Load) -> Result<Vec<u8>, ParseError> {
    let path = string(entry)?;
    load(path).map_err(|error| ParseError::new(format!("cannot read {path}: {error}")))
}

fn puzzles(entry: &Entry, load: Load) -> Result<Vec<Variant>, ParseError> {
    let (bytes, path) = (loaded(entry, load)?, string(entry)?);
    let fault = |error: &dyn std::fmt::Display| ParseError::new(format!("in {path}: {error}"));
    let mut reader = Reader::new(decode(&bytes[..]).map_err(|error| fault(&error))?);
    let puzzles = std::iter::from_fn(|| reader.next_puzzle()).take(Booklet::MOST_PUZZLES + 1);
    puzzles.map(|puzzle| puzzle.map(Variant::from).map_err(|error| fault(&error))).collect()
}

/// Text, or a number as it was typed.
fn words(entry: &Entry) -> Result<String, ParseError> {
    match entry.get_ref() {
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        _ => string(entry).map(String::from),
    }
}

fn parsed<T: FromStr<Err = ParseError>>(entry: &Entry) -> Result<T, ParseError> {
    words(entry)?.parse()
}

fn seed(entry: &Entry) -> Result<u64, ParseError> {
    words(entry)?.parse().map_err(|_| ParseError::new("expected a whole number"))
}

fn switch(entry: &Entry) -> Result<bool, ParseError> {
    entry.get_ref().as_bool().ok_or_else(|| ParseError::new("expected true or false"))
}
