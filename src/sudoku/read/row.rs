//! A line split into cells.

use super::symbols::is_bar;
use crate::Place;
use std::ops::Range;

pub(super) struct Row {
    number: usize,
    text: String,
    /// In bytes of the text. A spreadsheet's empty cell has an empty span.
    pub(super) cells: Vec<Range<usize>>,
    /// What separates the cells, if it is a spreadsheet's separator.
    pub(super) delimiter: Option<char>,
    pub(super) after_gap: bool,
    /// Whether the cells are pencilmarks with highlighting signs among them, such as `*125` and `3-4`.
    pub(super) is_annotated: bool,
}

impl Row {
    pub(super) fn new(number: usize, text: &str, cells: Vec<Range<usize>>) -> Self {
        Self {
            number,
            text: text.to_owned(),
            cells,
            delimiter: None,
            after_gap: false,
            is_annotated: false,
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn symbol(&self, cell: usize) -> &str {
        &self.text[self.cells[cell].clone()]
    }

    pub(super) fn symbols(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.cells.len()).map(|cell| self.symbol(cell))
    }

    pub(super) fn place_of(&self, cell: usize) -> Place {
        Place::new(self.number, &self.text, self.cells[cell].clone())
    }

    /// From the first cell to the last.
    pub(super) fn place(&self) -> Place {
        let end = self.cells.last().map_or(0, |cell| cell.end);
        Place::new(self.number, &self.text, self.cells.first().map_or(0, |cell| cell.start)..end)
    }

    /// Adds empty cells up to `width`.
    pub(super) fn pad(&mut self, width: usize) {
        self.cells.resize(width.max(self.cells.len()), self.text.len()..self.text.len());
    }

    /// The width of the boxes, if bars divide the row evenly.
    pub(super) fn drawn_box_width(&self) -> Option<usize> {
        let barred = |&cell: &usize| {
            self.text[self.cells[cell - 1].end..self.cells[cell].start].contains(is_bar)
        };
        let bars: Vec<usize> = (1..self.cells.len()).filter(barred).collect();
        let width = *bars.first()?;
        (1..).map(|n| n * width).take_while(|&at| at < self.cells.len()).eq(bars).then_some(width)
    }
}
