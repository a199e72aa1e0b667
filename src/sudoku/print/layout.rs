//! Where everything goes on the pages.

use super::font::Font;
use super::sheet::{Anchor, Point, Sheet};
use crate::sudoku::Grid;
use crate::sudoku::variant::{Square, Variant};

const MARGIN: f32 = 48.0;
/// Above the grids: the title. Below them: the page's number.
const HEAD: f32 = 36.0;
const FOOT: f32 = 14.0;
/// Above each grid: its number and difficulty.
const CAPTION: f32 = 18.0;
const GAP: f32 = 22.0;

/// From one line of rules to the next, in sizes of the text.
const LEADING: f32 = 1.3;

pub struct Entry {
    pub contents: Contents,
    /// What stands above its right corner: its difficulty, or its title and its setter.
    pub caption: String,
}

/// A puzzle, and its solution.
pub enum Contents {
    Classic(Grid, Grid),
    Variant(Box<Variant>, Square),
}

impl Entry {
    pub fn is_large(&self) -> bool {
        match &self.contents {
            Contents::Classic(puzzle, _) => puzzle.shape().size() > 9,
            Contents::Variant(puzzle, _) => puzzle.size() > 9,
        }
    }

    fn draw(&self, is_solved: bool, corner: Point, side: f32, sheet: &mut Sheet) {
        match &self.contents {
            Contents::Classic(puzzle, solution) => {
                sheet.grid(puzzle, if is_solved { solution } else { puzzle }, corner, side);
            }
            Contents::Variant(puzzle, solution) => {
                sheet.variant(
                    puzzle,
                    if is_solved { solution } else { puzzle.givens() },
                    corner,
                    side,
                );
            }
        }
    }

    /// A variant's rules, at the largest size, up to a limit, at which they fit a width and a height.
    fn rules(&self, width: f32, height: f32, largest: f32) -> Paragraph {
        let Contents::Variant(puzzle, _) = &self.contents else { return Paragraph::default() };
        let (rules, mut size) = (puzzle.rules(), largest);
        loop {
            let lines = rules.iter().flat_map(|rule| wrapped(rule, width / size)).collect();
            let paragraph = Paragraph { lines, size };
            if paragraph.height() <= height {
                return paragraph;
            }
            size *= 0.95;
        }
    }
}

#[derive(Default)]
struct Paragraph {
    lines: Vec<String>,
    size: f32,
}

impl Paragraph {
    /// With the gap above it.
    fn height(&self) -> f32 {
        (self.lines.len() + 1) as f32 * LEADING * self.size
    }

    fn draw(&self, (left, top): Point, sheet: &mut Sheet) {
        for (line, number) in self.lines.iter().zip(1..) {
            let at = (left, top + (number as f32 + 0.6) * LEADING * self.size);
            sheet.label(line, at, Anchor::Start, Font::Regular, self.size);
        }
    }
}

/// A text in lines that are no wider than so many of its sizes.
fn wrapped(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if Font::width(&format!("{line} {word}")) <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

pub struct Pages<'a> {
    pub title: &'a str,
    pub paper: (f32, f32),
    pub per_page: usize,
    pub has_solutions: bool,
}

impl Pages<'_> {
    pub fn sheets(&self, entries: &[Entry]) -> impl Iterator<Item = Sheet> {
        let is_large = entries.iter().any(Entry::is_large);
        let solved = if self.has_solutions { entries } else { &[] };
        let parts =
            [(entries, self.per_page, false), (solved, if is_large { 6 } else { 12 }, true)];
        let pages = parts.into_iter().flat_map(move |(entries, per_page, is_solved)| {
            let pages = entries.chunks(per_page).zip((1..).step_by(per_page));
            pages.map(move |(entries, first)| self.sheet(entries, first, per_page, is_solved))
        });
        pages.zip(1..).map(|(mut sheet, number)| {
            let foot = (sheet.width / 2.0, sheet.height - MARGIN + FOOT);
            sheet.label(number, foot, Anchor::Middle, Font::Regular, 9.0);
            sheet
        })
    }

    fn sheet(&self, entries: &[Entry], first: usize, per_page: usize, is_solved: bool) -> Sheet {
        let mut sheet = Sheet::new(self.paper);
        let (width, height) =
            (sheet.width - 2.0 * MARGIN, sheet.height - 2.0 * MARGIN - HEAD - FOOT);
        let columns = match per_page {
            ..=2 => 1,
            3..=6 => 2,
            _ => 3,
        };
        let rows = per_page.div_ceil(columns);
        let share = |length: f32, parts: usize| (length + GAP) / parts as f32 - GAP;
        // Rules go beside the grid if there is room. Under it, they are as wide as it could be at its smallest.
        let (room, widest) = (share(height, rows) - CAPTION, share(width, columns));
        let is_beside = widest > 1.4 * room
            && entries.iter().any(|it| matches!(it.contents, Contents::Variant(..)));
        let rules = |entry: &Entry, largest| match (is_solved, is_beside) {
            (true, _) => Paragraph::default(),
            (_, true) => entry.rules(widest - room - GAP, room, largest),
            (_, false) => entry.rules(widest.min(0.75 * room), 0.25 * room, largest),
        };
        let sizes = entries.iter().map(|entry| rules(entry, 11.0).size).filter(|&size| size > 0.0);
        let size = sizes.fold(11.0, f32::min);
        let rules = Vec::from_iter(entries.iter().map(|entry| rules(entry, size)));
        let below = rules.iter().filter(|_| !is_beside).map(Paragraph::height).fold(0.0, f32::max);
        let side = widest.min(room - below);
        let (across, down) = (share(width, columns) + GAP, share(height, rows) + GAP);
        let indent = if is_beside { 0.0 } else { (across - GAP - side) / 2.0 };
        let inset = (indent, ((down - GAP - CAPTION - side - below) / 2.0).min(60.0));

        let heading =
            if is_solved { format!("{}: solutions", self.title) } else { self.title.into() };
        let heading = heading.trim_start_matches(": ");
        let (top, size) = ((sheet.width / 2.0, MARGIN + 14.0), fitted(heading, width, 20.0));
        sheet.label(heading, top, Anchor::Middle, Font::Regular, size);
        for (index, entry) in entries.iter().enumerate() {
            let left = MARGIN + (index % columns) as f32 * across + inset.0;
            let top = MARGIN + HEAD + (index / columns) as f32 * down + inset.1 + CAPTION;
            let size = if is_solved { 9.0 } else { 12.0 };
            sheet.label(first + index, (left, top - 6.0), Anchor::Start, Font::Bold, size);
            if !is_solved && !entry.caption.is_empty() {
                let size = fitted(&entry.caption, side - 36.0, 11.0);
                sheet.label(
                    &entry.caption,
                    (left + side, top - 6.0),
                    Anchor::End,
                    Font::Regular,
                    size,
                );
            }
            entry.draw(is_solved, (left, top), side, &mut sheet);
            let corner =
                if is_beside { (left + side + GAP, top - 10.0) } else { (left, top + side) };
            rules[index].draw(corner, &mut sheet);
        }
        sheet
    }
}

/// One grid on a sheet of its own size.
pub fn lone(title: Option<&str>, entry: &Entry, is_solved: bool) -> Sheet {
    const BORDER: f32 = 10.0;
    let side = match &entry.contents {
        Contents::Classic(puzzle, _) => (puzzle.shape().size() as f32 * 40.0).max(240.0),
        Contents::Variant(puzzle, _) => (puzzle.size() as f32 * 50.0).max(300.0),
    };
    // A reader without Helvetica may take a font that is a sixth wider.
    let (head, rules) =
        (if title.is_some() { HEAD } else { 0.0 }, entry.rules(0.85 * side, f32::MAX, 11.0));
    let mut sheet =
        Sheet::new((side + 2.0 * BORDER, head + side + rules.height().ceil() + 2.0 * BORDER));
    if let Some(title) = title {
        let at = (sheet.width / 2.0, BORDER + 20.0);
        sheet.label(title, at, Anchor::Middle, Font::Regular, fitted(title, side, 20.0));
    }
    entry.draw(is_solved, (BORDER, head + BORDER), side, &mut sheet);
    rules.draw((BORDER, head + BORDER + side), &mut sheet);
    sheet
}

/// The size, at most `largest`, at which a text fits a width.
fn fitted(text: &str, width: f32, largest: f32) -> f32 {
    largest.min(width / Font::width(text))
}
