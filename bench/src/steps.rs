//! Every solution of Langford's problem and of the pentominoes through `Steps`, beside plain recursion
//! on the same state. Each problem is written in several ways, and each way has its own recursion.

use crate::clock::time;
use crate::table::{self, figure, median, ratio};
use anyhow::{Result, ensure};
use quandary::search::{Backtrack, Chooser, Steps};
use std::collections::BTreeSet;
use std::hint::black_box;

pub fn run(rounds: usize, only: &str) -> Result<()> {
    let board = &Placements::new();
    let (n, row) = (black_box(11), Row::new(black_box(11)));
    let rows: [(&str, u64, &Count, &Count); 6] = [
        ("Langford 11, `choose_bit`", 35_584, &|| langford_by_bits(row), &|| {
            count(row, Row::is_full, |row, c| Ok(row.with(c.choose_bit(row.openings())?)))
        }),
        ("Langford 11, `guard`", 35_584, &|| langford_by_tests(row, n), &|| {
            count(row, Row::is_full, |row, c| {
                let at = c.choose(row.places(n))?;
                c.guard(row.fits(at))?;
                Ok(row.with(at))
            })
        }),
        ("Langford 11, `filter`", 35_584, &|| langford_by_tests(row, n), &|| {
            count(row, Row::is_full, |row, c| {
                Ok(row.with(c.choose(row.places(n).filter(|&at| row.fits(at)))?))
            })
        }),
        ("Pentominoes 6×10, by piece, `guard`", 9356, &|| board.by_piece(Tiling::EMPTY), &|| {
            count(Tiling::EMPTY, Tiling::is_full, |tiling, c| {
                let piece = c.choose_bit(tiling.unused)?;
                let &cells = c.choose(&board.of_piece[tiling.first_gap()][piece as usize])?;
                c.guard(tiling.covered & cells == 0)?;
                Ok(tiling.with(1 << piece, cells))
            })
        }),
        ("Pentominoes 6×10, one list, `guard`", 9356, &|| board.by_list(Tiling::EMPTY), &|| {
            count(Tiling::EMPTY, Tiling::is_full, |tiling, c| {
                let &(piece, cells) = c.choose(&board.all[tiling.first_gap()])?;
                c.guard(tiling.fits(piece, cells))?;
                Ok(tiling.with(piece, cells))
            })
        }),
        ("Pentominoes 6×10, one list, `filter`", 9356, &|| board.by_list(Tiling::EMPTY), &|| {
            count(Tiling::EMPTY, Tiling::is_full, |tiling, c| {
                let all = board.all[tiling.first_gap()].iter();
                let &(piece, cells) = c.choose(all.filter(|way| tiling.fits(way.0, way.1)))?;
                Ok(tiling.with(piece, cells))
            })
        }),
    ];
    table::header(&["`Steps`, all solutions", "ms", "Recursion's ms", "Time against recursion"]);
    for (name, expected, plain, ours) in rows.into_iter().filter(|row| row.0.contains(only)) {
        let mut times = [const { Vec::new() }; 2];
        for _ in 0..rounds {
            for (times, (found, seconds)) in times.iter_mut().zip([time(ours), time(plain)]) {
                ensure!(found == expected, "{name}: {found} solutions, not {expected}");
                times.push(seconds * 1e3);
            }
        }
        let [ours, plain] = times.map(median);
        table::row(&[name.into(), figure(ours), figure(plain), ratio(ours / plain)]);
    }
    Ok(())
}

type Count<'a> = dyn Fn() -> u64 + 'a;

fn count<S: Clone + Send + Sync>(
    start: S,
    is_goal: impl Fn(&S) -> bool + Sync,
    step: impl Fn(&S, &mut Chooser) -> Result<S, Backtrack> + Sync,
) -> u64 {
    Steps::new(start, is_goal, step).threads(1).count().unwrap_or(0)
}

/// A Langford row: the largest number still to place, and a bit for each empty place.
#[derive(Clone, Copy)]
struct Row {
    next: u32,
    empty: u32,
}

impl Row {
    fn new(n: u32) -> Self {
        Self { next: n, empty: (1 << (2 * n)) - 1 }
    }
    fn is_full(&self) -> bool {
        self.next == 0
    }
    fn pair(self, at: u32) -> u32 {
        (1 | 2 << self.next) << at
    }
    fn places(self, n: u32) -> std::ops::Range<u32> {
        0..2 * n - self.next - 1
    }
    fn fits(self, at: u32) -> bool {
        self.pair(at) & !self.empty == 0
    }
    fn openings(self) -> u32 {
        self.empty & self.empty >> (self.next + 1)
    }
    fn with(self, at: u32) -> Self {
        Self { next: self.next - 1, empty: self.empty ^ self.pair(at) }
    }
}

fn langford_by_bits(row: Row) -> u64 {
    if row.is_full() {
        return 1;
    }
    let (mut untried, mut count) = (row.openings(), 0);
    while untried != 0 {
        count += langford_by_bits(row.with(untried.trailing_zeros()));
        untried &= untried - 1;
    }
    count
}

fn langford_by_tests(row: Row, n: u32) -> u64 {
    if row.is_full() {
        return 1;
    }
    let mut count = 0;
    for at in row.places(n) {
        if row.fits(at) {
            count += langford_by_tests(row.with(at), n);
        }
    }
    count
}

/// A bit for each covered cell, in rows of six, and one for each unused piece.
#[derive(Clone, Copy)]
struct Tiling {
    covered: u64,
    unused: u32,
}

impl Tiling {
    const EMPTY: Self = Self { covered: 0, unused: 0xfff };

    fn is_full(&self) -> bool {
        self.unused == 0
    }
    fn first_gap(self) -> usize {
        self.covered.trailing_ones() as usize
    }
    fn fits(self, piece: u32, cells: u64) -> bool {
        (self.covered & cells) | u64::from(piece & !self.unused) == 0
    }
    fn with(self, piece: u32, cells: u64) -> Self {
        Self { covered: self.covered | cells, unused: self.unused ^ piece }
    }
}

/// For each cell, the ways to lay a piece with that as its first cell.
struct Placements {
    of_piece: Vec<[Vec<u64>; 12]>,
    all: Vec<Vec<(u32, u64)>>,
}

impl Placements {
    fn new() -> Self {
        const PIECES: [&str; 12] = [
            ".## ##. .#.",
            "#####",
            "#### #",
            "##.. .###",
            "## ## #",
            "### .#. .#.",
            "#.# ###",
            "# # ###",
            "# ## .##",
            ".#. ### .#.",
            "#### .#",
            "## .#. .##",
        ];
        let mut of_piece = vec![<[Vec<u64>; 12]>::default(); 60];
        for (piece, picture) in PIECES.iter().enumerate() {
            let rows = picture.split(' ').zip(0_i32..);
            let marks =
                rows.flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as i32, y)));
            let (mut shape, mut ways): (Vec<_>, _) = (marks.collect(), BTreeSet::new());
            for turn in 0..8 {
                shape
                    .iter_mut()
                    .for_each(|(x, y)| (*x, *y) = if turn == 4 { (*y, *x) } else { (-*y, *x) });
                for (left, top) in (-4..10).flat_map(|left| (-4..14).map(move |top| (left, top))) {
                    let cell = |&(x, y): &(i32, i32)| {
                        let (x, y) = (x + left, y + top);
                        ((0..6).contains(&x) && (0..10).contains(&y)).then(|| 1 << (6 * y + x))
                    };
                    ways.extend(shape.iter().map(cell).sum::<Option<u64>>());
                }
            }
            ways.into_iter()
                .for_each(|cells| of_piece[cells.trailing_zeros() as usize][piece].push(cells));
        }
        let in_one_list = |pieces: &[Vec<u64>; 12]| {
            (0..12)
                .flat_map(|piece| pieces[piece].iter().map(move |&cells| (1 << piece, cells)))
                .collect()
        };
        Self { all: of_piece.iter().map(in_one_list).collect(), of_piece }
    }

    fn by_piece(&self, tiling: Tiling) -> u64 {
        if tiling.is_full() {
            return 1;
        }
        let (ways, mut untried, mut count) = (&self.of_piece[tiling.first_gap()], tiling.unused, 0);
        while untried != 0 {
            let piece = untried.trailing_zeros();
            untried &= untried - 1;
            for &cells in &ways[piece as usize] {
                if tiling.covered & cells == 0 {
                    count += self.by_piece(tiling.with(1 << piece, cells));
                }
            }
        }
        count
    }

    fn by_list(&self, tiling: Tiling) -> u64 {
        if tiling.is_full() {
            return 1;
        }
        let mut count = 0;
        for &(piece, cells) in &self.all[tiling.first_gap()] {
            if tiling.fits(piece, cells) {
                count += self.by_list(tiling.with(piece, cells));
            }
        }
        count
    }
}
