//! A lesson with a picture for every step.

mod html;
mod pages;
mod picture;

use super::sheet::Sheet;
use super::write::{self, Font, Typesetter};
use super::{PrintError, prose};
use crate::sudoku::{Lesson, Step};
use crate::{Budget, Stop};

/// The side of a picture, in points, for each nine cells.
const SIDE: f32 = 500.0;

/// Steps, each with a picture of the candidates before it.
///
/// ```
/// use quandary::sudoku::{Handout, Tutor};
///
/// let lesson = Tutor::new().explain(&"1... ..2. .3.. ...4".parse()?)?;
/// let html = Handout::of(lesson)?.to_html();
/// assert!(html.contains("In box 1, only r1c2 can hold 2."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Handout {
    /// Never empty. The last may have no step, and shows the solution.
    slides: Vec<(Lesson, Option<Step>)>,
    fonts: Vec<Font>,
}

impl Handout {
    /// Every step that is left in a lesson, and then the solution.
    ///
    /// # Errors
    /// If the lesson's budget runs out.
    pub fn of(mut lesson: Lesson) -> Result<Self, Stop> {
        let mut slides = Vec::<(_, Option<_>)>::new();
        while slides.last().is_none_or(|last| last.1.is_some()) {
            slides.push((lesson.clone(), lesson.next().transpose()?));
        }
        Ok(Self { slides, fonts: Vec::new() })
    }

    /// One step, and the lesson as it stood before that.
    pub fn of_step(before: Lesson, step: Step) -> Self {
        Self { slides: vec![(before, Some(step))], fonts: Vec::new() }
    }

    /// Adds a [`Font`], for a PDF.
    pub fn font(mut self, font: Font) -> Self {
        self.fonts.push(font);
        self
    }

    /// One page that needs no other file, and shows a step at a time. The arrow keys move through it.
    pub fn to_html(&self) -> String {
        html::page(self)
    }

    /// The bytes of a PDF, on A4.
    ///
    /// # Errors
    /// If the fonts lack a character of the puzzle's title.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PrintError> {
        let setter = Typesetter::new(&self.fonts);
        let sheets = pages::sheets(self, &|text| setter.width(text));
        write::pdf([&self.title(), ""], sheets.into_iter(), &setter, &Budget::unlimited())
    }

    /// Each picture as an SVG, with its key.
    pub fn pictures(&self) -> impl Iterator<Item = String> {
        self.slides.iter().map(|(before, step)| write::svg(&sheet(before, step.as_ref())))
    }

    fn title(&self) -> String {
        Some(prose::credit(self.slides[0].0.puzzle()))
            .filter(|it| !it.is_empty())
            .unwrap_or("Sudoku, step by step".into())
    }

    /// A variant's rules. A classic puzzle needs none.
    fn rules(&self) -> Vec<String> {
        let puzzle = self.slides[0].0.puzzle();
        if puzzle.to_grid().is_some() {
            Vec::new()
        } else {
            prose::rules(puzzle).into_iter().map(|rule| rule.1).collect()
        }
    }
}

impl Lesson {
    /// The candidates as they stand, with the next step marked on them if it is given. It is an SVG for a web page,
    /// whose `color-scheme` it follows.
    pub fn picture(&self, step: Option<&Step>) -> String {
        write::themed_svg(&sheet(self, step))
    }
}

fn sheet(before: &Lesson, step: Option<&Step>) -> Sheet {
    let side = SIDE * (before.puzzle().size() as f32 / 9.0).max(1.0);
    let mut sheet = Sheet::new((side.round(), 0.0), 0.3);
    sheet.height =
        picture::draw(&mut sheet, before, step, (0.0, 0.0), side, &write::likely_width).ceil();
    sheet
}

fn heading(index: usize, step: Option<&Step>) -> String {
    step.map_or("The solution".into(), |step| format!("{}. {}", index + 1, step.heading()))
}

fn parts(before: &Lesson, step: &Step) -> Vec<String> {
    step.parts()
        .map(|(name, candidates)| format!("{name}: {}", before.describe(candidates)))
        .collect()
}
