//! Which cells lie in which units and see which others, worked out once for each shape.
//!
//! Cells are indices, row by row. Units are indices too: the rows, then the columns, then the boxes.

use super::cell_set::CellSet;
use crate::bits::ones;
use crate::sudoku::{Shape, Unit};
use std::ops::Range;
use std::sync::OnceLock;

pub(in crate::sudoku) struct Map {
    pub shape: Shape,
    pub size: usize,
    pub names: Vec<Unit>,
    /// Each unit's cells in reading order. A cell's *position* is its place in this list.
    pub units: Vec<Vec<usize>>,
    pub inside: Vec<CellSet>,
    /// Each cell's row, column and box, with its position in each.
    pub homes: Vec<[(usize, usize); 3]>,
    /// The other cells that share a unit with each.
    pub peers: Vec<CellSet>,
    /// For each line, the positions that it shares with each box; and for each box, with each line.
    pub crossings: Vec<Vec<u32>>,
}

impl Map {
    pub fn of(shape: Shape) -> &'static Self {
        const SIDES: usize = Shape::MAX_SIZE / 2 + 1;
        static MAPS: [OnceLock<Box<Map>>; SIDES * SIDES] =
            [const { OnceLock::new() }; SIDES * SIDES];
        MAPS[shape.box_height() * SIDES + shape.box_width()]
            .get_or_init(|| Box::new(Self::new(shape)))
    }

    fn new(shape: Shape) -> Self {
        let (size, names) = (shape.size(), Vec::from_iter(shape.units()));
        let cells = |&unit| shape.cells_of(unit).map(|cell| shape.index(cell)).collect();
        let units: Vec<Vec<usize>> = names.iter().map(cells).collect();
        let inside: Vec<CellSet> =
            units.iter().map(|unit| unit.iter().copied().collect()).collect();
        let mut homes = vec![[(0, 0); 3]; shape.area()];
        let mut peers = vec![CellSet::default(); shape.area()];
        for (unit, cells) in units.iter().enumerate() {
            for (position, &cell) in cells.iter().enumerate() {
                homes[cell][unit / size] = (unit, position);
                peers[cell] = peers[cell] | inside[unit];
                peers[cell].remove(cell);
            }
        }
        let crossings_of = |unit: usize| {
            let others = if unit < 2 * size { 2 * size..3 * size } else { 0..2 * size };
            let shared = |other: usize| {
                let cells = units[unit].iter();
                cells.rfold(0, |set, &cell| set << 1 | u32::from(inside[other].contains(cell)))
            };
            others.map(shared).filter(|&positions| positions != 0).collect()
        };
        let crossings = (0..units.len()).map(crossings_of).collect();
        Self { shape, size, names, units, inside, homes, peers, crossings }
    }

    pub fn lines(&self) -> Range<usize> {
        0..2 * self.size
    }

    pub fn boxes(&self) -> Range<usize> {
        2 * self.size..3 * self.size
    }

    /// The boxes first, since people look there first.
    pub fn boxes_then_lines(&self) -> impl Iterator<Item = usize> + use<> {
        self.boxes().chain(self.lines())
    }

    pub fn units_of(&self, cell: usize) -> [usize; 3] {
        self.homes[cell].map(|(unit, _)| unit)
    }

    /// The cells at some positions in a unit.
    pub fn at(&self, unit: usize, positions: u32) -> impl Iterator<Item = usize> + Clone {
        ones(positions.into()).map(move |position| self.units[unit][position])
    }

    /// The units that hold all of these cells.
    pub fn around(&self, cells: CellSet) -> impl Iterator<Item = usize> {
        let units = cells.iter().next().into_iter().flat_map(|cell| self.units_of(cell));
        units.filter(move |&unit| (cells - self.inside[unit]).is_empty())
    }

    /// The cells that see all of these.
    pub fn seeing(&self, cells: impl IntoIterator<Item = usize>) -> CellSet {
        cells.into_iter().map(|cell| self.peers[cell]).reduce(|a, b| a & b).unwrap_or_default()
    }
}
