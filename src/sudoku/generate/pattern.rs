//! Puzzles whose givens are in set cells.
//!
//! Few full grids leave one solution under a sparse pattern. So a try starts from one and goes downhill: it changes a
//! given or two in many ways at once, and moves to the change with fewest solutions. Now and then it lets itself go
//! some way up, to get out of a dip.

use super::fill;
use crate::budget::Meter;
use crate::evolve::Random;
use crate::sudoku::geometry::Geometry;
use crate::sudoku::lanes::Goal;
use crate::sudoku::{Grid, Shape, Solver};
use crate::{ParseError, Stop};
use std::fmt;
use std::str::FromStr;

/// The steps of one try, and the changes that each looks at.
const STEPS: usize = 300;
const CHANGES: usize = 48;

/// The cells that are to hold givens. As text, each is `x` and each of the others `.`, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    pub(super) shape: Shape,
    pub(super) cells: Vec<usize>,
}

impl FromStr for Pattern {
    type Err = ParseError;

    /// A digit counts as `x`, so that a puzzle can lend its pattern. Spaces and borders are passed over.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_given =
            crate::text::words_in_picture(text).flat_map(str::chars).map(|symbol| match symbol {
                'x' | 'X' | '1'..='9' => Ok(true),
                '.' | '0' | '_' | '-' => Ok(false),
                _ => Err(ParseError::new(format!(
                    "a pattern has `x` for a given and `.` for a blank, not `{symbol}`"
                ))),
            });
        let is_given = is_given.collect::<Result<Vec<_>, _>>()?;
        let shape = Shape::of_area(is_given.len()).ok_or_else(|| {
            ParseError::new(format!(
                "this pattern has {} cells, where a 9×9 grid has 81",
                is_given.len()
            ))
        })?;
        Ok(Self { shape, cells: (0..is_given.len()).filter(|&cell| is_given[cell]).collect() })
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(
            (0..self.shape.area()).map(|it| if self.cells.contains(&it) { 'x' } else { '.' }),
        ))
    }
}

impl Pattern {
    /// Whether two rows of a band or two columns of a stack are blank, and so could be swapped in any solution.
    pub(super) fn has_twin_lines(&self) -> bool {
        let size = self.shape.size();
        let has_twins = |together: usize, line_of: &dyn Fn(usize) -> usize| {
            let blank = Vec::from_iter(
                (0..size).filter(|&line| self.cells.iter().all(|&it| line_of(it) != line)),
            );
            blank.windows(2).any(|pair| pair[0] / together == pair[1] / together)
        };
        has_twins(self.shape.box_height(), &|cell| cell / size)
            || has_twins(self.shape.box_width(), &|cell| cell % size)
    }

    /// One try at a puzzle with one solution.
    pub(super) fn attempt(
        &self,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Grid>, Stop> {
        let (geometry, mut puzzle) = (Geometry::of(self.shape), Grid::empty(self.shape));
        let full = fill(geometry, random);
        self.cells.iter().for_each(|&cell| puzzle.values_mut()[cell] = full.values()[cell]);
        // Only 9×9 can be counted quickly enough to tell so many solutions from more.
        let most = if self.shape == Shape::CLASSIC { 20_000 } else { 100 };
        let mut count = counts(std::slice::from_ref(&puzzle), most, meter)?[0];
        for _ in 0..STEPS {
            if count == 1 {
                break;
            }
            let mut changes =
                Vec::from_iter((0..CHANGES).map(|_| self.changed(&puzzle, geometry, random)));
            changes.retain(|changed| *changed != puzzle);
            let limit = most.min(count * [1, 1, 1, 2, 4][random.below(5)] + 1);
            let found = counts(&changes, limit, meter)?.into_iter().zip(changes);
            let best = found
                .filter(|it| it.0 > 0 && (it.0 < limit || count == most))
                .min_by_key(|it| it.0);
            (count, puzzle) = best.unwrap_or((count, puzzle));
        }
        Ok((count == 1).then_some(puzzle))
    }

    /// The puzzle with one or two givens taken out, and then filled with any digits that do not clash.
    fn changed(&self, puzzle: &Grid, geometry: &Geometry, random: &mut Random) -> Grid {
        let mut changed = puzzle.clone();
        let cells = Vec::from_iter(
            (0..=random.below(2)).map(|_| self.cells[random.below(self.cells.len())]),
        );
        cells.iter().for_each(|&cell| changed.values_mut()[cell] = 0);
        for cell in cells {
            let peers =
                geometry.units_of(cell).into_iter().flat_map(|unit| geometry.cells_of(unit));
            let seen = peers.fold(0_u32, |seen, &peer| seen | 1 << changed.values()[peer]);
            let free = Vec::from_iter(
                (1..=self.shape.size() as u8).filter(|digit| seen >> digit & 1 == 0),
            );
            let Some(&digit) = free.get(random.below(free.len())) else { return puzzle.clone() };
            changed.values_mut()[cell] = digit;
        }
        changed
    }
}

fn counts(puzzles: &[Grid], limit: u64, meter: &mut Meter) -> Result<Vec<u64>, Stop> {
    let mut counts = Vec::new();
    meter.poll(|| 0)?;
    Solver::new().search(puzzles, Goal { limit, in_order: false }, meter, |found, _| {
        counts.push(found.min(limit))
    })?;
    Ok(counts)
}
