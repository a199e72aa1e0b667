//! A variant's clues, drawn as solvers expect them.

use super::canvas::{Canvas, Step, centre, middle, moved};
use super::sheet::{BLACK, Colour, FIXED, Pen, Point, WHITE};
use crate::sudoku::Cell;
use crate::sudoku::variant::kind::Layout;
use crate::sudoku::variant::{Clue, Kind};
use std::f32::consts::FRAC_1_SQRT_2;

const LIGHT: Colour = 0xcccccc;
const GREY: Colour = 0x8c8c8c;

/// The shades of extra regions, so that two which touch can be told apart.
const SHADES: [Colour; 4] = [0xe4e4e4, 0xf6ecd0, 0xdcecf8, 0xe2f2dc];

/// Shading is drawn first, then wide lines, then what is thin.
fn layer(kind: Kind) -> u8 {
    use Kind::*;
    match kind {
        ExtraRegion => 0,
        Clone | Minimum | Maximum | RowIndexer | ColumnIndexer | BoxIndexer => 1,
        Odd | Even | Thermometer | SlowThermometer => 2,
        _ if kind.colour().is_some() => 3,
        _ => 4,
    }
}

/// The letter on a coloured line, by which it is known without its colour.
pub fn letter(kind: Kind) -> Option<String> {
    kind.colour()?;
    Some(if kind == Kind::RegionSumLine {
        "S".into()
    } else {
        kind.to_string()[..1].to_uppercase()
    })
}

impl Canvas<'_> {
    pub fn clues(&mut self) {
        let mut clues = Vec::from_iter(self.puzzle.clues().iter().enumerate());
        clues.sort_by_key(|(_, clue)| layer(clue.kind()));
        clues.into_iter().for_each(|(index, clue)| self.clue(clue, index));
    }

    fn clue(&mut self, clue: &Clue, index: usize) {
        let (kind, cells, size) = (clue.kind(), clue.cells(), self.puzzle.size() as f32);
        let (line, number) = (Vec::from_iter(cells.iter().map(centre)), clue.numbers());
        let among_kind = index - self.puzzle.clues().partition_point(|it| it.kind() < kind);
        self.is_over = kind.layout() == Layout::Pair || kind == Kind::Quadruple;
        match kind {
            Kind::RisingDiagonal => self.stroke(&[(0.0, size), (size, 0.0)], 0.035, 0x6c9cd8),
            Kind::FallingDiagonal => self.stroke(&[(0.0, 0.0), (size, size)], 0.035, 0x6c9cd8),
            Kind::AntiKnight | Kind::AntiKing | Kind::DisjointGroups => {}
            Kind::NonConsecutive | Kind::NegativeRatio | Kind::NegativeXv => {}
            Kind::Killer => self.cage(clue),
            Kind::ExtraRegion => self.shade(cells, SHADES[among_kind % SHADES.len()], ""),
            Kind::Clone => {
                let letter = char::from(b'a' + (among_kind % 26) as u8).to_string();
                [cells, clue.head()]
                    .into_iter()
                    .for_each(|copy| self.shade(copy, SHADES[0], &letter));
            }
            Kind::RowIndexer => self.shade(cells, 0xd8e6fa, "R"),
            Kind::ColumnIndexer => self.shade(cells, 0xfadcdc, "C"),
            Kind::BoxIndexer => self.shade(cells, 0xdaf2da, "B"),
            Kind::Quadruple => self.quadruple(clue),
            Kind::Odd => self.stroke(&line, 0.76, LIGHT),
            Kind::Even => self.polygon(line[0], 0.5, false, Some(LIGHT), None),
            Kind::Minimum | Kind::Maximum => self.extreme(clue),
            Kind::Difference | Kind::Ratio => self.dot(clue),
            Kind::Xv => {
                self.stroke(&[middle(cells)], 0.32 * f32::from(!number.is_empty()), WHITE);
                self.text(&number, middle(cells), 0.3).bold(true);
            }
            Kind::Thermometer => {
                self.stroke(&line, 0.3, LIGHT);
                self.stroke(&line[..1], 0.78, LIGHT);
            }
            Kind::SlowThermometer => {
                for (inset, colour) in [(0.0, GREY), (0.07, WHITE)] {
                    self.stroke(&line, 0.3 - inset, colour);
                    self.stroke(&line[..1], 0.78 - inset, colour);
                }
            }
            Kind::Arrow => {
                self.arrow(&line, 0.04, 0.2, GREY);
                self.ring(&Vec::from_iter(clue.head().iter().map(centre)), 0.8, GREY);
            }
            Kind::BetweenLine | Kind::DoubleArrow => {
                self.stroke(&line, 0.07, 0xb4b4b4);
                for end in [line[0], line[line.len() - 1]] {
                    match kind {
                        Kind::BetweenLine => self.ring(&[end], 0.8, GREY),
                        _ => self.polygon(end, 0.46, true, Some(WHITE), Some(GREY)),
                    }
                }
            }
            Kind::LittleKiller | Kind::Sandwich | Kind::XSum | Kind::Skyscraper => {
                self.outside(clue)
            }
            _ => self.coloured_line(clue, &line),
        }
    }

    /// Each cell gets the letter in a corner of its own kind's, since a cell may be shaded for several.
    fn shade(&mut self, cells: &[Cell], colour: Colour, letter: &str) {
        let corner = match letter {
            "R" => (1, -1),
            "C" => (1, 1),
            _ => (-1, 1),
        };
        for at in cells.iter().map(centre) {
            self.polygon(at, FRAC_1_SQRT_2, false, Some(colour), None);
            self.text(letter, moved(at, corner, 0.35), 0.17);
        }
    }

    /// Dashes just inside its edges, which stop short at an outer corner and run on at an inner one.
    fn cage(&mut self, clue: &Clue) {
        const REACH: f32 = 0.41;
        let grid = self.puzzle.givens();
        let has = |cell, step| grid.step(cell, step).is_some_and(|it| clue.cells().contains(&it));
        for &cell in clue.cells() {
            for out in [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter().filter(|&out| !has(cell, out))
            {
                let end = |along: Step| {
                    let reach =
                        match (has(cell, along), has(cell, (along.0 + out.0, along.1 + out.1))) {
                            (false, _) => REACH,
                            (true, false) => 0.5,
                            (true, true) => 1.0 - REACH,
                        };
                    moved(moved(centre(&cell), out, REACH), along, reach)
                };
                let ends = [end((out.1, out.0)), end((-out.1, -out.0))];
                self.draw(&ends, Some(Pen { width: 0.018, colour: BLACK, is_dashed: true }), None);
            }
        }
        if let (Some(sum), Some(first)) = (clue.value(), clue.cells().iter().min()) {
            // Cages that start in one cell put their sums side by side.
            let earlier =
                self.puzzle.of_kind(Kind::Killer).iter().take_while(|it| !std::ptr::eq(*it, clue));
            let shift = 0.36
                * earlier
                    .filter(|it| it.value().is_some() && it.cells().iter().min() == Some(first))
                    .count() as f32;
            let ((x, y), half) = (centre(first), (0.08 * sum.to_string().len() as f32).min(0.4));
            let (left, right, top, bottom) =
                (x + shift - 0.45, x + shift - 0.41 + 2.0 * half, y - 0.45, y - 0.21);
            self.is_over = true;
            self.draw(
                &[(left, top), (right, top), (right, bottom), (left, bottom)],
                None,
                Some(WHITE),
            );
            self.small(&sum.to_string(), ((left + right) / 2.0, (top + bottom) / 2.0), 0.26, 0.8);
        }
    }

    fn quadruple(&mut self, clue: &Clue) {
        let (at, digits) =
            (middle(clue.cells()), Vec::from_iter(clue.values().iter().map(u32::to_string)));
        self.ring(&[at], 0.56, BLACK);
        for (row, place) in digits.chunks(2).zip(0..) {
            let down = if digits.len() > 2 { 0.18 * place as f32 - 0.09 } else { 0.0 };
            self.small(&row.join(" "), (at.0, at.1 + down), 0.19, 0.36);
        }
    }

    fn extreme(&mut self, clue: &Clue) {
        let (at, (tip, back)) = (
            centre(&clue.cells()[0]),
            if clue.kind() == Kind::Maximum { (0.44, 0.35) } else { (0.35, 0.44) },
        );
        self.shade(clue.cells(), SHADES[0], "");
        for (out, _) in self.puzzle.compared_with(clue) {
            let wing = |side| moved(moved(at, out, back), (out.1, out.0), side);
            self.stroke(&[wing(-0.12), moved(at, out, tip), wing(0.12)], 0.025, BLACK);
        }
    }

    /// A number that is not the usual one is written in it.
    fn dot(&mut self, clue: &Clue) {
        let (at, is_white) = (middle(clue.cells()), clue.kind() == Kind::Difference);
        let number = clue.value().filter(|&value| value != if is_white { 1 } else { 2 });
        let width = if number.is_some() { 0.34 } else { 0.24 };
        let [inside, text] = if is_white { [WHITE, BLACK] } else { [BLACK, WHITE] };
        self.disc(&[at], width, BLACK, FIXED | inside);
        if let Some(number) = number {
            self.small(&number.to_string(), at, 0.24, 0.26).coloured(FIXED | text);
        }
    }

    fn coloured_line(&mut self, clue: &Clue, line: &[Point]) {
        // Lines of several kinds may share cells, so each is narrower than those under it.
        let mut kinds = Vec::from_iter(
            self.puzzle.clues().iter().map(Clue::kind).filter(|it| it.colour().is_some()),
        );
        kinds.dedup();
        let depth = kinds.iter().take_while(|&&kind| kind != clue.kind()).count();
        self.stroke(
            line,
            0.26 * 0.85_f32.powi(depth as i32),
            clue.kind().colour().unwrap_or(LIGHT),
        );
        let is_usual =
            clue.value().is_none_or(|gap| gap as usize == self.puzzle.size().div_ceil(2));
        let tag = letter(clue.kind()).unwrap_or_default()
            + &if is_usual { String::new() } else { clue.numbers() };
        let at = middle(&clue.cells()[..line.len().min(2)]);
        self.is_over = true;
        self.stroke(&[at], 0.28, clue.kind().colour().unwrap_or(LIGHT));
        self.small(&tag, at, 0.22, 0.3);
    }

    /// Clues that share a place stand one behind the other, smaller.
    fn outside(&mut self, clue: &Clue) {
        let sharing = Vec::from_iter(
            self.puzzle.clues().iter().filter(|it| it.step != (0, 0) && it.spot() == clue.spot()),
        );
        let place = sharing.iter().position(|it| std::ptr::eq(*it, clue)).unwrap_or(0) as f32;
        let (scale, (row, column)) = (1.0 / (sharing.len() as f32).max(1.0), clue.spot());
        let sideways =
            if (1..=self.puzzle.size() as isize).contains(&row) { (1, 0) } else { (0, 1) };
        let at =
            moved((column as f32 - 0.5, row as f32 - 0.5), sideways, (place + 0.5) * scale - 0.5);
        match clue.kind() {
            Kind::XSum => self.ring(&[at], 0.76 * scale, GREY),
            Kind::Skyscraper => self.polygon(at, 0.46 * scale, false, None, Some(GREY)),
            Kind::LittleKiller => {
                self.arrow(
                    &[0.24, 0.43].map(|it| moved(at, clue.step, it * scale)),
                    0.025,
                    0.09 * scale,
                    BLACK,
                );
            }
            _ => {}
        }
        self.small(&clue.numbers(), at, 0.42 * scale.sqrt(), 0.54 * scale);
    }
}
