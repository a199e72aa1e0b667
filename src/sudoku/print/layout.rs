//! Where everything goes on the pages.

use super::font::Font;
use super::sheet::{Anchor, Sheet};
use crate::sudoku::{Difficulty, Grid};

const MARGIN: f32 = 48.0;
/// Above the grids: the title. Below them: the page's number.
const HEAD: f32 = 36.0;
const FOOT: f32 = 14.0;
/// Above each grid: its number and difficulty.
const CAPTION: f32 = 18.0;
const GAP: f32 = 22.0;

pub struct Entry {
    pub puzzle: Grid,
    pub solution: Grid,
    pub difficulty: Option<Difficulty>,
}

pub struct Pages<'a> {
    pub title: &'a str,
    pub paper: (f32, f32),
    pub per_page: usize,
    pub has_solutions: bool,
}

impl Pages<'_> {
    pub fn sheets(&self, entries: &[Entry]) -> impl Iterator<Item = Sheet> {
        let is_large = entries.iter().any(|entry| entry.puzzle.shape().size() > 9);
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
        let side = share(width, columns).min(share(height, rows) - CAPTION);
        let (across, down) = (share(width, columns) + GAP, share(height, rows) + GAP);
        let inset = ((across - GAP - side) / 2.0, ((down - GAP - CAPTION - side) / 2.0).min(60.0));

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
            if let Some(difficulty) = entry.difficulty.filter(|_| !is_solved) {
                sheet.label(difficulty, (left + side, top - 6.0), Anchor::End, Font::Regular, 11.0);
            }
            let grid = if is_solved { &entry.solution } else { &entry.puzzle };
            sheet.grid(&entry.puzzle, grid, (left, top), side);
        }
        sheet
    }
}

/// One grid on a sheet of its own size.
pub fn lone(title: Option<&str>, puzzle: &Grid, grid: &Grid) -> Sheet {
    const BORDER: f32 = 10.0;
    let side = (grid.shape().size() as f32 * 40.0).max(240.0);
    let head = if title.is_some() { HEAD } else { 0.0 };
    let mut sheet = Sheet::new((side + 2.0 * BORDER, head + side + 2.0 * BORDER));
    if let Some(title) = title {
        let at = (sheet.width / 2.0, BORDER + 20.0);
        sheet.label(title, at, Anchor::Middle, Font::Regular, fitted(title, side, 20.0));
    }
    sheet.grid(puzzle, grid, (BORDER, head + BORDER), side);
    sheet
}

/// The size, at most `largest`, at which a text fits a width.
fn fitted(text: &str, width: f32, largest: f32) -> f32 {
    largest.min(width / Font::width(text))
}
