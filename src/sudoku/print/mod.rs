//! Puzzles on paper: a PDF [`Booklet`], or one grid as an SVG [`Figure`].
//!
//! [`layout`] puts grids and captions on [`sheet`]s, which know no file format. [`pdf`] and [`svg`]
//! write them.

mod canvas;
mod clues;
mod font;
mod layout;
mod pdf;
mod sheet;
mod svg;

use super::variant::{self, Variant, Workbench};
use super::{Answer, Grid, RateError, Solver};
use crate::{Budget, Stop, parallel, plot};
use font::Font;
use layout::{Contents, Entry, Pages};
use unicode_normalization::UnicodeNormalization;

const LONGEST_TITLE: usize = 100;

/// Why something cannot be printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// The title has this character, which cannot be shown.
    #[error(
        "the title has `{0}` (U+{code:04X}), which the font cannot show: a booklet's has the \
         letters of Western Europe, and an SVG may have those of any script",
        code = u32::from(*.0)
    )]
    Character(char),
    /// The title is too long.
    #[error("a title may have at most {LONGEST_TITLE} characters")]
    LongTitle,
    /// A booklet was given no puzzles.
    #[error("a booklet needs at least one puzzle")]
    NoPuzzles,
    /// A puzzle does not have exactly one solution.
    #[error("number {number}: {reason}")]
    Improper {
        /// Which puzzle, from 1.
        number: usize,
        /// Whether it has none or several.
        reason: RateError,
    },
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// The size of a [`Booklet`]'s pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8½ by 11 inches.
    Letter,
}

/// Lays out numbered puzzles as a PDF, with their difficulties, and their solutions at the back.
///
/// ```
/// use quandary::sudoku::{Booklet, Generator, Paper};
///
/// let mut puzzles = Vec::new();
/// Generator::new().seed(1).generate(0..6, &mut puzzles)?;
/// let pdf = Booklet::new().title("Café puzzles")?.paper(Paper::Letter).to_pdf(&puzzles)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Booklet {
    title: String,
    paper: Paper,
    per_page: Option<usize>,
    has_solutions: bool,
    has_difficulties: bool,
    threads: Option<usize>,
    budget: Budget,
}

impl Default for Booklet {
    fn default() -> Self {
        Self {
            title: "Sudoku".into(),
            paper: Paper::default(),
            per_page: None,
            has_solutions: true,
            has_difficulties: true,
            threads: None,
            budget: Budget::unlimited(),
        }
    }
}

impl Booklet {
    /// A booklet on A4, headed "Sudoku".
    pub fn new() -> Self {
        Self::default()
    }

    /// Heads each page with this.
    ///
    /// # Errors
    /// If it has more than 100 characters, or any that are not of Western Europe.
    pub fn title(self, title: &str) -> Result<Self, PrintError> {
        Ok(Self { title: checked_title(title, Font::has)?, ..self })
    }

    /// Uses pages of this size.
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Puts this many puzzles on a page, kept from 1 to 12. The default is 4, or 2 if they are larger
    /// than 9×9, or fewer if there are no more.
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: Some(puzzles.clamp(1, 12)), ..self }
    }

    /// Whether the solutions are at the back.
    pub fn solutions(self, has_solutions: bool) -> Self {
        Self { has_solutions, ..self }
    }

    /// Whether each puzzle's difficulty is given.
    pub fn difficulties(self, has_difficulties: bool) -> Self {
        Self { has_difficulties, ..self }
    }

    /// Solves and rates on this many threads, and not on all cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Limits each call. Its nodes are for each puzzle.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The bytes of the PDF.
    ///
    /// # Errors
    /// If there are no puzzles, if one does not have exactly one solution, or if the budget runs out.
    pub fn to_pdf(&self, puzzles: &[Grid]) -> Result<Vec<u8>, PrintError> {
        self.write(puzzles, |puzzle, number, budget| {
            entry(puzzle, number, budget, self.has_difficulties)
        })
    }

    /// The same for variants, of which some may be classic. A variant has its title and its setter in place of a
    /// difficulty, with `?` for any character that the font lacks, and its rules under it. The default is two to a
    /// page.
    ///
    /// # Errors
    /// As for [`to_pdf`](Self::to_pdf).
    pub fn variants_to_pdf(&self, puzzles: &[Variant]) -> Result<Vec<u8>, PrintError> {
        self.write(puzzles, |puzzle, number, budget| {
            variant_entry(puzzle, number, budget, self.has_difficulties, Font::has)
        })
    }

    fn write<T: Sync>(
        &self,
        puzzles: &[T],
        entry: impl Fn(&T, usize, &Budget) -> Result<Entry, PrintError> + Sync,
    ) -> Result<Vec<u8>, PrintError> {
        if puzzles.is_empty() {
            return Err(PrintError::NoPuzzles);
        }
        let budget = self.budget.started();
        let threads = self.threads.unwrap_or_else(parallel::cores);
        let entries = parallel::map(threads, puzzles.iter().zip(1..), |(puzzle, number)| {
            entry(puzzle, number, &budget)
        })?;
        let is_large =
            entries.iter().any(|it| it.is_large() || matches!(it.contents, Contents::Variant(..)));
        let usual = if is_large || puzzles.len() <= 2 { puzzles.len().min(2) } else { 4 };
        let pages = Pages {
            title: &self.title,
            paper: match self.paper {
                Paper::A4 => (595.28, 841.89),
                Paper::Letter => (612.0, 792.0),
            },
            per_page: self.per_page.unwrap_or(usual),
            has_solutions: self.has_solutions,
        };
        Ok(pdf::write(&self.title, pages.sheets(&entries)))
    }
}

/// Draws one puzzle as an SVG, with its pencilmarks if it has any.
///
/// ```
/// use quandary::sudoku::Figure;
///
/// let svg = Figure::new().title("数独")?.to_svg(&"1... ..2. .3.. ...4".parse()?)?;
/// assert!(svg.starts_with("<svg") && svg.contains(">数独</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Figure {
    title: Option<String>,
    is_solved: bool,
    budget: Budget,
}

impl Figure {
    /// A figure of the givens, with no title.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts this above the grid.
    ///
    /// # Errors
    /// If it has more than 100 characters, or any that XML forbids.
    pub fn title(self, title: &str) -> Result<Self, PrintError> {
        Ok(Self { title: Some(checked_title(title, plot::suits_svg)?), ..self })
    }

    /// Whether the solution is drawn, with the givens in bold.
    pub fn solved(self, is_solved: bool) -> Self {
        Self { is_solved, ..self }
    }

    /// Limits each call.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The text of the SVG.
    ///
    /// # Errors
    /// If the puzzle does not have exactly one solution, or if the budget runs out.
    pub fn to_svg(&self, puzzle: &Grid) -> Result<String, PrintError> {
        let entry = entry(puzzle, 1, &self.budget, false)?;
        Ok(svg::write(&layout::lone(self.title.as_deref(), &entry, self.is_solved)))
    }

    /// The same for a variant, with its rules under it. The default title is its own.
    ///
    /// # Errors
    /// As for [`to_svg`](Self::to_svg).
    pub fn variant_to_svg(&self, puzzle: &Variant) -> Result<String, PrintError> {
        let entry = variant_entry(puzzle, 1, &self.budget, false, plot::suits_svg)?;
        let title = self.title.as_deref().or(Some(&*entry.caption).filter(|it| !it.is_empty()));
        Ok(svg::write(&layout::lone(title, &entry, self.is_solved)))
    }
}

fn checked_title(title: &str, is_allowed: fn(char) -> bool) -> Result<String, PrintError> {
    let title: String = title.nfc().collect();
    match title.chars().find(|&c| !is_allowed(c)) {
        Some(c) => Err(PrintError::Character(c)),
        None if title.chars().count() > LONGEST_TITLE => Err(PrintError::LongTitle),
        None => Ok(title),
    }
}

fn entry(
    puzzle: &Grid,
    number: usize,
    budget: &Budget,
    is_rated: bool,
) -> Result<Entry, PrintError> {
    let solver = Solver::new().budget(budget.clone());
    let refuse = |reason| match reason {
        RateError::Stopped(stop) => PrintError::Stopped(stop),
        _ => PrintError::Improper { number, reason },
    };
    let solution = match solver.solve(puzzle)? {
        Answer::Unique(solution) => solution,
        Answer::None => return Err(refuse(RateError::NoSolution)),
        Answer::Multiple => return Err(refuse(RateError::Multiple)),
    };
    let difficulty = is_rated.then(|| solver.difficulty(puzzle).map_err(refuse)).transpose()?;
    let caption = difficulty.map(|difficulty| difficulty.to_string()).unwrap_or_default();
    Ok(Entry { contents: Contents::Classic(puzzle.clone(), solution), caption })
}

fn variant_entry(
    puzzle: &Variant,
    number: usize,
    budget: &Budget,
    is_rated: bool,
    is_allowed: fn(char) -> bool,
) -> Result<Entry, PrintError> {
    let refuse = |reason| Err(PrintError::Improper { number, reason });
    let Entry { contents, caption } = match puzzle.to_grid() {
        Some(grid) => entry(&grid, number, budget, is_rated)?,
        None => match Workbench::new().budget(budget.clone()).solve(puzzle)? {
            variant::Answer::Unique(solution) => Entry {
                contents: Contents::Variant(Box::new(puzzle.clone()), solution),
                caption: String::new(),
            },
            variant::Answer::None => return refuse(RateError::NoSolution),
            variant::Answer::Multiple => return refuse(RateError::Multiple),
        },
    };
    let shown = |text: &str| {
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        String::from_iter(
            words.nfc().take(LONGEST_TITLE).map(|c| if is_allowed(c) { c } else { '?' }),
        )
    };
    let by = Some(shown(puzzle.author())).filter(|it| !it.is_empty()).map(|it| format!("by {it}"));
    let parts = [shown(puzzle.title()), by.unwrap_or_default(), caption];
    Ok(Entry {
        contents,
        caption: Vec::from_iter(parts.into_iter().filter(|it| !it.is_empty())).join(", "),
    })
}
