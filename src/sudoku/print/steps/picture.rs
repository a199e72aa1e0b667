//! A step drawn on its grid. Nothing rests on colour: each part has a shape of its own, a victim is struck through,
//! a strong link is solid and a weak one dashed.

use crate::sudoku::print::canvas::{Canvas, centre};
use crate::sudoku::print::grid::{FILLED, QUIET, WRONG, span};
use crate::sudoku::print::prose::Ruler;
use crate::sudoku::print::sheet::{Anchor, BLACK, Colour, Pen, Point, Sheet, WHITE};
use crate::sudoku::{Cell, Digit, Lesson, Link, Step};
use std::f32::consts::{FRAC_1_SQRT_2, TAU};

const AREA: Colour = 0xf0efe6;
const PLACED: Colour = 0x146c2c;
const LINK: Colour = 0x7a2ea0;

/// By part: the corners of its shape, the turn of the first from the top, its reach, its fill and its outline.
const SHAPES: [(u8, f32, f32, Colour, Colour); 5] = [
    (20, 0.0, 0.52, 0xb8dcff, 0x145ca8),
    (4, 0.125, 0.66, 0xffe08c, 0x8c6400),
    (4, 0.0, 0.68, 0xc4f0c4, 0x1c7c34),
    (6, 1.0 / 12.0, 0.58, 0xf0d0f8, 0x84349c),
    (5, 0.0, 0.6, 0xe0e0e0, 0x404040),
];

#[derive(Clone, Copy)]
enum Sign {
    Part(usize),
    Victim,
    Placed,
    Link { is_strong: bool },
}

/// Draws the candidates before a step in a square, with the step marked and a key below. Returns the height of both.
pub fn draw(
    sheet: &mut Sheet,
    before: &Lesson,
    step: Option<&Step>,
    (left, top): Point,
    side: f32,
    ruler: Ruler,
) -> f32 {
    let puzzle = before.puzzle();
    let (edge, cells) = (side / 24.0, puzzle.givens().cells());
    let mut canvas = Canvas::new(sheet, puzzle, (left + edge, top + edge), side - 1.2 * edge);
    for cell in step.iter().flat_map(|step| step.area()) {
        canvas.polygon(centre(cell), FRAC_1_SQRT_2, false, Some(AREA), None);
    }
    canvas.clues();
    canvas.borders();
    canvas.is_over = true;
    let (size, margin) = (0.62 * edge / canvas.pitch, (span(puzzle) - puzzle.size() as f32) / 2.0);
    for line in 0..puzzle.size() {
        let (along, outside) = (line as f32 + 0.5, -margin - 0.85 * size);
        canvas.text(&format!("c{}", line + 1), (along, outside), size).coloured(QUIET);
        canvas
            .small(&format!("r{}", line + 1), (outside - 0.05 * size, along), size, 1.35 * size)
            .coloured(QUIET);
    }
    step.into_iter().for_each(|step| canvas.links(step));
    for cell in cells {
        if let Some(digit) = before.get(cell) {
            canvas.digit(cell, digit).coloured(if puzzle.givens().get(cell).is_some() {
                BLACK
            } else {
                FILLED
            });
        }
        for digit in before.candidates(cell) {
            let (signs, at) = (
                step.map_or(Vec::new(), |step| signs(step, (cell, digit))),
                canvas.spot(cell, digit),
            );
            signs.iter().for_each(|&sign| canvas.sign(sign, at, canvas.slot()));
            let colour = match signs.last() {
                None => QUIET,
                Some(Sign::Placed) => WHITE,
                Some(_) => BLACK,
            };
            canvas
                .mark(cell, digit)
                .coloured(colour)
                .bold(matches!(signs.last(), Some(Sign::Placed)));
        }
    }
    // The key is measured in the height of its lines.
    let mut key = Canvas { corner: (left + edge, top + side), pitch: 1.15 * edge, ..canvas };
    side + key.pitch * step.map_or(0.0, |step| key.key(step, (side - edge) / key.pitch, ruler))
}

/// What a candidate is marked with: its first part's shape, and what becomes of it.
fn signs(step: &Step, candidate: (Cell, Digit)) -> Vec<Sign> {
    let part = step.parts().position(|(_, members)| members.contains(&candidate)).map(Sign::Part);
    let fates = [(step.eliminations(), Sign::Victim), (step.placements(), Sign::Placed)];
    part.into_iter()
        .chain(fates.into_iter().filter(|fate| fate.0.contains(&candidate)).map(|fate| fate.1))
        .collect()
}

fn drawn_links(step: &Step) -> impl Iterator<Item = &Link> {
    step.links().iter().filter(|link| link.depth == 0 && !link.from.is_empty())
}

fn distance(a: Point, b: Point) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Canvas<'_> {
    fn sign(&mut self, sign: Sign, (x, y): Point, slot: f32) {
        let pen = |width: f32, colour| Some(Pen { width: width * slot, colour, is_dashed: false });
        match sign {
            Sign::Part(index) => {
                let (corners, turn, reach, fill, outline) = SHAPES[index % SHAPES.len()];
                let corner = |corner: u8| {
                    let (sin, cos) =
                        (TAU * (turn + f32::from(corner) / f32::from(corners))).sin_cos();
                    (x + reach * slot * sin, y - reach * slot * cos)
                };
                self.draw(
                    &Vec::from_iter((0..=corners).map(corner)),
                    pen(0.06, outline),
                    Some(fill),
                );
            }
            Sign::Victim => {
                self.stroke(&[(x, y)], 0.9 * slot, 0xffd8d4);
                let reach = 0.48 * slot;
                self.draw(
                    &[(x - reach, y + reach), (x + reach, y - reach)],
                    pen(0.09, WRONG),
                    None,
                );
            }
            Sign::Placed => self.stroke(&[(x, y)], 1.15 * slot, PLACED),
            Sign::Link { is_strong } => {
                self.link(&[(x - 0.7 * slot, y), (x + 0.7 * slot, y)], is_strong, slot)
            }
        }
    }

    fn link(&mut self, line: &[Point], is_strong: bool, slot: f32) {
        self.draw(
            line,
            Some(Pen {
                width: slot * if is_strong { 0.1 } else { 0.07 },
                colour: LINK,
                is_dashed: !is_strong,
            }),
            None,
        );
    }

    /// A link between groups joins their nearest members. What follows from a supposition has an arrow from each premise.
    fn links(&mut self, step: &Step) {
        let is_directed = step.links().first().is_some_and(|link| link.from.is_empty());
        for link in drawn_links(step) {
            let [from, to] = [&link.from, &link.to]
                .map(|all| Vec::from_iter(all.iter().map(|&(cell, digit)| self.spot(cell, digit))));
            let nearest = |pairs: &mut dyn Iterator<Item = [Point; 2]>| {
                pairs.min_by(|a, b| distance(a[0], a[1]).total_cmp(&distance(b[0], b[1])))
            };
            let mut pairs =
                from.iter().filter_map(|&start| nearest(&mut to.iter().map(|&end| [start, end])));
            let pairs = if is_directed {
                Vec::from_iter(pairs)
            } else {
                Vec::from_iter(nearest(&mut pairs))
            };
            pairs.into_iter().for_each(|ends| self.arc(ends, link.is_strong, is_directed));
        }
    }

    /// It is bowed towards the middle of the grid, so as not to run along a row of other candidates, and stops short of both ends.
    fn arc(&mut self, [start, end]: [Point; 2], is_strong: bool, has_head: bool) {
        const PIECES: u8 = 12;
        let (slot, length) = (self.slot(), distance(start, end));
        if length < 1.3 * slot {
            return;
        }
        let ((dx, dy), middle) =
            ((end.0 - start.0, end.1 - start.1), self.puzzle.size() as f32 / 2.0);
        let inwards = dy * (middle - start.0) - dx * (middle - start.1);
        let (bow, gap) =
            (((0.12 * length).min(1.6 * slot) / length).copysign(inwards), 0.55 * slot / length);
        let point = |piece: u8| {
            let along = gap + (1.0 - 2.0 * gap) * f32::from(piece) / f32::from(PIECES);
            let aside = 4.0 * bow * along * (1.0 - along);
            (start.0 + along * dx + aside * dy, start.1 + along * dy - aside * dx)
        };
        let line = Vec::from_iter((0..=PIECES).map(point));
        self.link(&line, is_strong, slot);
        if has_head {
            self.arrow(&line[line.len() - 2..], 0.08 * slot, 0.3 * slot, LINK);
        }
    }

    /// Lists the signs that a step uses, in lines of some width, and returns their height.
    fn key(&mut self, step: &Step, width: f32, ruler: Ruler) -> f32 {
        const SIZE: f32 = 0.58;
        let has = |is_strong| drawn_links(step).any(|link| link.is_strong == is_strong);
        let others = [
            (Sign::Link { is_strong: true }, "strong link", has(true)),
            (Sign::Link { is_strong: false }, "weak link", has(false)),
            (Sign::Placed, "placed", !step.placements().is_empty()),
            (Sign::Victim, "ruled out", !step.eliminations().is_empty()),
        ];
        let parts = step.parts().enumerate().map(|(index, (name, _))| (Sign::Part(index), name));
        let (mut x, mut y) = (0.0, 0.5);
        for (sign, name) in parts.chain(others.into_iter().filter(|it| it.2).map(|it| (it.0, it.1)))
        {
            let length = 1.1 + SIZE * ruler(name);
            if x > 0.0 && x + length > width {
                (x, y) = (0.0, y + 1.0);
            }
            self.sign(sign, (x + 0.45, y), 0.6);
            self.text(name, (x + 1.05, y), SIZE).anchor = Anchor::Start;
            x += length + 0.5;
        }
        y + 0.6
    }
}
