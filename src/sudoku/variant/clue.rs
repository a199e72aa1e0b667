//! One clue of a variant, and what makes it fit a grid.

use super::kind::Layout;
use super::{Kind, Square};
use crate::ParseError;
use crate::sudoku::Cell;
use std::fmt;

/// The most cells of one clue, and of the head of an arrow.
const LONGEST: usize = 300;
const LONGEST_PILL: usize = 6;

/// The directions of a little killer, as rows down and columns across.
pub(super) const SLANTS: [(&str, (isize, isize)); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];

/// A cage, a line, a dot, a number outside the grid, or a rule for the whole of it. It is shown as its kind and
/// then as it is typed in TOML: `killer 15: r1c1 r1c2`.
///
/// | Kind | Cells | Values |
/// |---|---|---|
/// | For the whole grid | None | |
/// | A cage, a region, an indexer or a mark | In any order | A killer's sum; a quadruple's digits |
/// | A dot, an X or a V | Two | The difference, the ratio, or 10 for X and 5 for V |
/// | A line | In order, from the bulb if it has one | The least difference of whispers |
/// | An arrow | In order, from a cell of its circle or pill | |
/// | A number outside | The whole row, column or diagonal, nearest first | That number |
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Clue {
    pub(super) kind: Kind,
    pub(super) cells: Vec<Cell>,
    pub(super) head: Vec<Cell>,
    pub(super) values: Vec<u32>,
    /// For a number outside: the step from there into the grid.
    pub(crate) step: (isize, isize),
}

impl Clue {
    /// A clue on some cells, with no number.
    pub fn new(kind: Kind, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = Vec::from_iter(cells);
        let step = match (kind.layout(), &cells[..]) {
            (Layout::Straight | Layout::Slant, [first, second, ..]) => (
                second.row() as isize - first.row() as isize,
                second.column() as isize - first.column() as isize,
            ),
            (Layout::Slant, [corner]) => {
                (if corner.row() == 0 { 1 } else { -1 }, if corner.column() == 0 { -1 } else { 1 })
            }
            _ => (0, 0),
        };
        let head = Vec::from_iter(cells.first().copied().filter(|_| kind == Kind::Arrow));
        Self { kind, cells, head, values: Vec::new(), step }
    }

    /// Gives it a number, or a quadruple one more.
    pub fn with_value(mut self, value: u32) -> Self {
        self.values.push(value);
        self
    }

    /// Gives an arrow a pill, with its leading digit first, or gives a clone its other copy.
    pub fn with_head(self, head: impl IntoIterator<Item = Cell>) -> Self {
        Self { head: head.into_iter().collect(), ..self }
    }

    /// Its kind.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its cells.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// An arrow's circle or pill, or a clone's other copy.
    pub fn head(&self) -> &[Cell] {
        &self.head
    }

    /// Its numbers.
    pub fn values(&self) -> &[u32] {
        &self.values
    }

    /// Its number. A 0 counts as none, except beside a row or a column.
    pub(crate) fn value(&self) -> Option<u32> {
        self.values.first().copied().filter(|&it| it > 0 || self.kind.layout() == Layout::Straight)
    }

    /// A number that stands outside a grid, at a row and a column counted from 1. Only a little killer has a
    /// `slant`.
    pub(super) fn outside(
        kind: Kind,
        (row, column): (usize, usize),
        slant: Option<&str>,
        grid: &Square,
    ) -> Result<Self, ParseError> {
        let inward = |place| isize::from(place == 0) - isize::from(place == grid.size() + 1);
        let step = match (kind.layout(), slant.unwrap_or("")) {
            (Layout::Slant, name) => {
                let found = SLANTS.iter().find(|slant| slant.0.eq_ignore_ascii_case(name));
                found.ok_or(ParseError::new("expected a direction: UL, UR, DL or DR"))?.1
            }
            _ => (inward(row), inward(column)),
        };
        let inside = |place: usize, step: isize| place.checked_add_signed(step - 1);
        let first = inside(row, step.0).zip(inside(column, step.1));
        let first = first.and_then(|(row, column)| Cell::new(row, column));
        let is_outside = (inward(row), inward(column)) != (0, 0);
        let Some(first) = first.filter(|&cell| is_outside && grid.contains(cell)) else {
            let last = grid.size() + 1;
            return Err(ParseError::new(format!(
                "r{row}c{column} does not look into the grid from row or column 0 or {last}"
            )));
        };
        Ok(Self { step, ..Self::new(kind, ray(first, step, grid)) })
    }

    /// Where a number outside stands, as a row and a column counted from 1.
    pub(crate) fn spot(&self) -> (isize, isize) {
        let first = self.cells.first().map_or((0, 0), |cell| (cell.row(), cell.column()));
        (first.0 as isize + 1 - self.step.0, first.1 as isize + 1 - self.step.1)
    }

    pub(super) fn slant(&self) -> Option<&'static str> {
        SLANTS.iter().find(|slant| slant.1 == self.step).map(|slant| slant.0)
    }

    /// Its cells, each once. A closed line names its first twice.
    pub(super) fn cell_set(&self) -> Vec<Cell> {
        let mut cells = self.cells.clone();
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Why it cannot be in a grid, if there is a reason.
    pub(super) fn misfit(&self, grid: &Square) -> Option<String> {
        let (Self { kind, cells, head, values, step }, size) = (self, grid.size());
        if let Some(cell) = cells.iter().chain(head).find(|&&cell| !grid.contains(cell)) {
            return Some(format!("{cell} is outside a {size}×{size} grid"));
        }
        let is_ray = |reach: isize| {
            step.0.abs() + step.1.abs() == reach
                && step.0.abs().max(step.1.abs()) == 1
                && grid.step(cells[0], (-step.0, -step.1)).is_none()
                && ray(cells[0], *step, grid).eq(cells.iter().copied())
        };
        let fault = match (kind, kind.layout()) {
            _ if cells.len() > LONGEST => &format!("has more than the limit of {LONGEST} cells"),
            (_, Layout::Whole) if !cells.is_empty() => "takes no cells",
            (_, Layout::Mark) if cells.len() != 1 => "takes one cell",
            (_, Layout::Pair) if cells.len() != 2 || cells[0] == cells[1] => "takes two cells",
            (_, layout) if cells.is_empty() && layout != Layout::Whole => "has no cells",
            (_, Layout::Straight) if !is_ray(1) => "takes a whole row or column",
            (_, Layout::Slant) if !is_ray(2) => "takes a whole diagonal",
            (_, Layout::Group) if self.cell_set().len() < cells.len() => "names a cell twice",
            (Kind::Clone, _) if head.len() != cells.len() => "takes two copies of one size",
            (Kind::Arrow, _) if !(1..=LONGEST_PILL).contains(&head.len()) => {
                &format!("takes a circle or pill of 1 to {LONGEST_PILL} cells")
            }
            (Kind::Arrow, _) if !head.contains(&cells[0]) => "does not start in its circle or pill",
            (_, layout) if layout != Layout::Headed && !head.is_empty() => {
                "takes one list of cells"
            }
            _ if kind.most_values() == 0 && !values.is_empty() => "takes no number",
            _ if values.len() > kind.most_values() => "has too many numbers",
            (Kind::Xv, _) if !matches!(values[..], [] | [5 | 10]) => "takes X or V",
            (Kind::Quadruple, _) if values.iter().any(|&it| it == 0 || it > size as u32) => {
                &format!("takes digits from 1 to {size}")
            }
            _ => return None,
        };
        Some(format!("this {kind} {fault}"))
    }

    /// What follows its kind when it is shown.
    pub(super) fn text(&self) -> String {
        let listed = |cells: &[Cell]| Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ");
        let (row, column) = self.spot();
        let place = match (self.kind, self.kind.layout()) {
            (_, Layout::Straight) => format!("r{row}c{column}"),
            (_, Layout::Slant) => format!("r{row}c{column} {}", self.slant().unwrap_or_default()),
            (Kind::Arrow, _) if self.cells.get(..1) == Some(&self.head) => listed(&self.cells),
            (_, Layout::Headed) => format!("{} -> {}", listed(&self.head), listed(&self.cells)),
            _ => listed(&self.cells),
        };
        match self.numbers() {
            numbers if numbers.is_empty() => place,
            numbers => format!("{numbers}: {place}"),
        }
    }

    /// Its numbers as they are drawn.
    pub(crate) fn numbers(&self) -> String {
        match (self.kind, &self.values[..]) {
            (Kind::Xv, [5]) => "V".into(),
            (Kind::Xv, [10]) => "X".into(),
            (_, values) => Vec::from_iter(values.iter().map(u32::to_string)).join(" "),
        }
    }
}

pub(super) fn ray(first: Cell, step: (isize, isize), grid: &Square) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(first), move |&cell| grid.step(cell, step))
}

/// The row and the column, from 1, of a name such as `R2C7`.
pub(super) fn spot(name: &str) -> Result<(usize, usize), ParseError> {
    let read = |name: &str| {
        let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        Some((row.parse::<u8>().ok()?.into(), column.parse::<u8>().ok()?.into()))
    };
    read(name.trim())
        .ok_or_else(|| ParseError::new(format!("expected a cell such as r3c7, found `{name:.40}`")))
}

/// The cell of a name.
pub(super) fn cell(name: &str, grid: &Square) -> Result<Cell, ParseError> {
    let ((row, column), size) = (spot(name)?, grid.size());
    let cell = Cell::new(row.wrapping_sub(1), column.wrapping_sub(1));
    cell.filter(|&cell| grid.contains(cell))
        .ok_or_else(|| ParseError::new(format!("r{row}c{column} is outside a {size}×{size} grid")))
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{} {}", self.kind, self.text()).trim_end())
    }
}
