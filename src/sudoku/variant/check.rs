//! Whether a finished grid keeps the rules. This is the definition that the solver is tested against, so it is
//! plain arithmetic on digits, and uses nothing of [`rules`](super::rules).

use super::{Clue, Kind, Square, Variant};
use crate::sudoku::Cell;

impl Variant {
    /// Whether a grid, given as its digits row by row, is a solution.
    pub fn is_solution(&self, digits: &[u8]) -> bool {
        let finished = Finished { puzzle: self, grid: self.givens.holding(digits.iter().copied()) };
        let is_allowed = |(cell, &digit)| self.marks(cell).any(|mark| mark.get() == digit);
        digits.len() == self.regions.len()
            && self.givens.cells().zip(digits).all(is_allowed)
            && finished.differ_where(|a, b| {
                let share_a_region = self.region(a).is_some() && self.region(a) == self.region(b);
                a.row() == b.row() || a.column() == b.column() || share_a_region
            })
            && self.clues.iter().all(|clue| finished.keeps(clue))
    }

    /// In a grid that may have blanks: the cells of each clue that is filled, and not kept. A clue that looks beyond
    /// its own cells waits until the grid is full.
    pub(in crate::sudoku) fn cells_of_broken_clues(&self, digits: &[u8]) -> Vec<Cell> {
        use Kind::*;
        let finished = Finished { puzzle: self, grid: self.givens.holding(digits.iter().copied()) };
        let is_filled = |clue: &&Clue| match clue.kind {
            Minimum | Maximum | RowIndexer | ColumnIndexer | BoxIndexer => !digits.contains(&0),
            _ => {
                !clue.cells.is_empty()
                    && clue.cells.iter().chain(&clue.head).all(|&it| finished.at(it) > 0)
            }
        };
        let broken = self.clues.iter().filter(is_filled).filter(|clue| !finished.keeps(clue));
        broken.flat_map(|clue| clue.cells.iter().chain(&clue.head)).copied().collect()
    }
}

struct Finished<'a> {
    puzzle: &'a Variant,
    grid: Square,
}

/// The distances between two cells in rows and in columns, the smaller first.
fn apart(a: Cell, b: Cell) -> (usize, usize) {
    let (rows, columns) = (a.row().abs_diff(b.row()), a.column().abs_diff(b.column()));
    (rows.min(columns), rows.max(columns))
}

/// Whether a test holds of every two items that are at most `reach` places apart.
fn pairwise<T: Copy>(items: &[T], reach: usize, test: impl Fn(T, T) -> bool) -> bool {
    (0..items.len()).all(|i| items[i + 1..].iter().take(reach).all(|&later| test(items[i], later)))
}

fn all_equal(sums: impl Iterator<Item = u64>) -> bool {
    pairwise(&Vec::from_iter(sums), 1, |x, y| x == y)
}

fn sum(digits: &[u64]) -> u64 {
    digits.iter().sum()
}

const ANY: usize = usize::MAX;

impl Finished<'_> {
    fn at(&self, cell: Cell) -> u64 {
        self.grid.get(cell).map_or(0, |digit| digit.get().into())
    }

    fn digits(&self, cells: &[Cell]) -> Vec<u64> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    fn cells_where(&self, test: impl Fn(Cell) -> bool) -> Vec<Cell> {
        self.grid.cells().filter(|&cell| test(cell)).collect()
    }

    fn differ_where(&self, are_linked: impl Fn(Cell, Cell) -> bool) -> bool {
        let cells = self.cells_where(|_| true);
        pairwise(&cells, ANY, |a, b| self.at(a) != self.at(b) || !are_linked(a, b))
    }

    fn region_of(&self, cell: Cell) -> Vec<Cell> {
        let region = self.puzzle.region(cell);
        self.cells_where(|other| region.is_some() && self.puzzle.region(other) == region)
    }

    /// Whether every two neighbours pass a test, or have a clue of some kinds between them.
    fn neighbours(&self, unless: &[Kind], test: impl Fn(u64, u64) -> bool) -> bool {
        let is_between = |clue: &Clue, a, b| {
            let is_blank = clue.kind == Kind::Xv && clue.values.is_empty();
            unless.contains(&clue.kind)
                && !is_blank
                && [[a, b], [b, a]].iter().any(|it| clue.cells == it)
        };
        pairwise(&self.cells_where(|_| true), ANY, |a, b| {
            apart(a, b) != (0, 1)
                || test(self.at(a), self.at(b))
                || self.puzzle.clues.iter().any(|clue| is_between(clue, a, b))
        })
    }

    /// Whether each cell of a clue and the cell that it points at, in its house, point at each other.
    fn indexes(&self, clue: &Clue, house_of: impl Fn(Cell) -> Vec<Cell>) -> bool {
        clue.cells.iter().all(|&cell| {
            let house = house_of(cell);
            let target = |from: Cell| house[self.at(from) as usize - 1];
            house.is_empty() || target(target(cell)) == cell
        })
    }

    fn keeps(&self, clue: &Clue) -> bool {
        const DOTS: [Kind; 2] = [Kind::Difference, Kind::Ratio];
        let (size, value) = (self.grid.size() as u64, clue.value().map(u64::from));
        let (digits, set) = (&self.digits(&clue.cells)[..], &self.digits(&clue.cell_set())[..]);
        let is_value = |found: u64| value.is_none_or(|value| value == found);
        let in_ratio = |x: u64, y: u64, ratio: u64| x == ratio * y || y == ratio * x;
        let (ends, inner) = match digits {
            [first, inner @ .., last] => ([*first, *last], inner),
            _ => ([0, 0], &[][..]),
        };
        match clue.kind {
            Kind::RisingDiagonal => self.differ_where(|a, b| {
                [a, b].iter().all(|cell| cell.row() + cell.column() + 1 == self.grid.size())
            }),
            Kind::FallingDiagonal => {
                self.differ_where(|a, b| a.row() == a.column() && b.row() == b.column())
            }
            Kind::AntiKnight => self.differ_where(|a, b| apart(a, b) == (1, 2)),
            Kind::AntiKing => self.differ_where(|a, b| apart(a, b) == (1, 1)),
            Kind::DisjointGroups => {
                let place = |cell| self.region_of(cell).iter().position(|&it| it == cell);
                self.differ_where(|a, b| place(a).is_some() && place(a) == place(b))
            }
            Kind::NonConsecutive => self.neighbours(&DOTS, |x, y| x.abs_diff(y) != 1),
            Kind::NegativeRatio => {
                let dots = self.puzzle.of_kind(Kind::Ratio);
                let ratios = dots.iter().map(|dot| dot.value().unwrap_or(2));
                let ratios = Vec::from_iter(ratios.chain(dots.is_empty().then_some(2)));
                self.neighbours(&DOTS, |x, y| ratios.iter().all(|&it| !in_ratio(x, y, it.into())))
            }
            Kind::NegativeXv => self.neighbours(&[Kind::Xv], |x, y| x + y != 5 && x + y != 10),
            Kind::Killer | Kind::ExtraRegion => {
                pairwise(digits, ANY, |x, y| x != y) && is_value(sum(digits))
            }
            Kind::Clone => digits == self.digits(&clue.head),
            Kind::Quadruple => clue.values.iter().all(|&wanted| {
                let found = digits.iter().filter(|&&digit| digit == u64::from(wanted));
                found.count() >= clue.values.iter().filter(|&&it| it == wanted).count()
            }),
            Kind::Odd => digits[0] % 2 == 1,
            Kind::Even => digits[0] % 2 == 0,
            Kind::Minimum | Kind::Maximum => {
                let is_marked =
                    |cell| self.puzzle.of_kind(clue.kind).iter().any(|it| it.cells == [cell]);
                let around =
                    self.cells_where(|it| apart(it, clue.cells[0]) == (0, 1) && !is_marked(it));
                self.digits(&around)
                    .iter()
                    .all(|&it| (it > digits[0]) == (clue.kind == Kind::Minimum))
            }
            Kind::RowIndexer => {
                self.indexes(clue, |cell| self.cells_where(|it| it.column() == cell.column()))
            }
            Kind::ColumnIndexer => {
                self.indexes(clue, |cell| self.cells_where(|it| it.row() == cell.row()))
            }
            Kind::BoxIndexer => self.indexes(clue, |cell| self.region_of(cell)),
            Kind::Difference => digits[0].abs_diff(digits[1]) == value.unwrap_or(1),
            Kind::Ratio => in_ratio(digits[0], digits[1], value.unwrap_or(2)),
            Kind::Xv | Kind::LittleKiller => is_value(sum(digits)),
            Kind::Thermometer => pairwise(digits, 1, |x, y| x < y),
            Kind::SlowThermometer => digits.is_sorted(),
            Kind::Arrow => {
                let written = String::from_iter(self.digits(&clue.head).iter().map(u64::to_string));
                digits.len() == 1 || written == sum(&digits[1..]).to_string()
            }
            Kind::DoubleArrow => inner.is_empty() || sum(inner) == sum(&ends),
            Kind::BetweenLine => {
                inner.iter().all(|&it| ends[0].min(ends[1]) < it && it < ends[0].max(ends[1]))
            }
            Kind::Palindrome => digits.iter().eq(digits.iter().rev()),
            Kind::Renban => {
                pairwise(set, ANY, |x, y| (1..set.len() as u64).contains(&x.abs_diff(y)))
            }
            Kind::Nabner => pairwise(set, ANY, |x, y| x.abs_diff(y) > 1),
            Kind::Whispers => {
                pairwise(digits, 1, |x, y| x.abs_diff(y) >= value.unwrap_or(size.div_ceil(2)))
            }
            Kind::RegionSumLine => {
                let region = |&cell: &Cell| self.puzzle.region(cell);
                let cells =
                    Vec::from_iter(clue.cells.iter().copied().filter(|it| region(it).is_some()));
                all_equal(
                    cells.chunk_by(|a, b| region(a) == region(b)).map(|run| sum(&self.digits(run))),
                )
            }
            Kind::EntropicLine => {
                let band = |digit: u64| (digit <= (size + 1) / 3, size - digit < (size + 1) / 3);
                pairwise(digits, 2, |x, y| band(x) != band(y))
            }
            Kind::ModularLine => pairwise(digits, 2, |x, y| x % 3 != y % 3),
            Kind::ZipperLine => {
                let pairs = clue.cells.iter().zip(clue.cells.iter().rev());
                all_equal(pairs.map(|(&a, &b)| self.at(a) + if a == b { 0 } else { self.at(b) }))
            }
            Kind::Sandwich => {
                let filling = digits.split(|&digit| digit == 1 || digit == size).nth(1);
                filling.is_some_and(|filling| is_value(sum(filling)))
            }
            Kind::XSum => is_value(sum(&digits[..digits[0] as usize])),
            Kind::Skyscraper => {
                let is_seen = |&place: &usize| digits[..place].iter().all(|&it| it < digits[place]);
                is_value((0..digits.len()).filter(is_seen).count() as u64)
            }
        }
    }
}
