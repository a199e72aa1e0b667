//! Every rule, and every question of the workbench, against brute force: all the grids that fit the givens, sifted
//! by the checker.

use crate::support::shared_table;
use quandary::constraint::Method;
use quandary::evolve::Random;
use quandary::sudoku::variant::{Answer, Clue, Diagnosis, Form, Kind, Part, Variant, Workbench};
use quandary::sudoku::{Cell, Digit, Generator, Shape};
use std::collections::BTreeSet;

type Digits = Vec<u8>;

/// The grids that keep the givens, the rows, the columns and the regions.
fn fillings(puzzle: &Variant) -> Vec<Digits> {
    fn fill(puzzle: &Variant, cells: &[Cell], digits: &mut Digits, found: &mut Vec<Digits>) {
        let Some(blank) = digits.iter().position(|&digit| digit == 0) else {
            return found.push(digits.clone());
        };
        let (cell, region) = (cells[blank], puzzle.region(cells[blank]));
        let sees = |it: &Cell| {
            it.row() == cell.row()
                || it.column() == cell.column()
                || region.is_some() && puzzle.region(*it) == region
        };
        let seen = cells
            .iter()
            .zip(&*digits)
            .filter(|it| sees(it.0))
            .fold(0_u32, |seen, it| seen | 1 << it.1);
        for digit in (1..=puzzle.size() as u8).filter(|digit| seen >> digit & 1 == 0) {
            digits[blank] = digit;
            fill(puzzle, cells, digits, found);
        }
        digits[blank] = 0;
    }
    let mut found = Vec::new();
    fill(
        puzzle,
        &Vec::from_iter(puzzle.givens().cells()),
        &mut puzzle.givens().values().into(),
        &mut found,
    );
    found
}

fn brute_force(puzzle: &Variant) -> Vec<Digits> {
    fillings(puzzle).into_iter().filter(|it| puzzle.is_solution(it)).collect()
}

pub struct Maker {
    random: Random,
    /// It has givens and regions, and no other clue.
    bare: Variant,
    fillings: Vec<Digits>,
}

impl Maker {
    /// Blanks cells of a full grid until it has some dozens of fillings.
    pub fn new(size: usize, seed: u64) -> Self {
        let (mut random, mut bare) = (Random::new(seed), Variant::new(size).unwrap());
        let full = Shape::of_size(size).map(|shape| {
            Generator::new().shape(shape).seed(seed).givens(size * size).puzzle(0).unwrap()
        });
        let full = full.map_or(
            (0..size * size).map(|it| (1 + (it + it / size * 2) % size) as u8).collect(),
            |it| it.values().to_vec(),
        );
        let mut cells =
            Vec::from_iter(bare.givens().cells().zip(full.iter().map(|&it| Digit::new(it))));
        cells.iter().for_each(|&(cell, digit)| _ = bare.set(cell, digit));
        if seed % 3 == 1 {
            // Two cells with one digit swap regions, and the last region is none.
            let mut regions = Vec::from_iter(
                cells.iter().map(|it| bare.region(it.0).filter(|&it| it + 1 < size)),
            );
            regions.swap(0, full.iter().rposition(|&it| it == full[0]).unwrap());
            bare.set_regions(&regions).unwrap();
        }
        random.shuffle(&mut cells);
        // In a large grid, blanks among a few digits leave many fillings, and yet are quick to fill.
        cells.sort_by_key(|it| size > 6 && ![1, 2, 9, size as u8].contains(&it.1.unwrap().get()));
        for some in cells.chunks(size / 2) {
            some.iter().for_each(|it| _ = bare.set(it.0, None));
            if fillings(&bare).len() >= if size > 6 { 12 } else { 40 } {
                break;
            }
        }
        Self { fillings: fillings(&bare), random, bare }
    }

    fn cell(&mut self) -> Cell {
        let size = self.bare.size();
        let cells = Vec::from_iter(
            (0..4).map(|_| Cell::new(self.random.below(size), self.random.below(size)).unwrap()),
        );
        cells.iter().copied().find(|&it| self.bare.givens().get(it).is_none()).unwrap_or(cells[0])
    }

    /// A king's walk, which may come back to a cell.
    fn walk(&mut self, length: usize) -> Vec<Cell> {
        let (mut cells, last) = (vec![self.cell()], self.bare.size() - 1);
        while cells.len() < length {
            let from = cells[cells.len() - 1];
            let [row, column] = [from.row(), from.column()]
                .map(|it| (it + self.random.below(3)).clamp(1, last + 1) - 1);
            cells.extend(
                Cell::new(row, column)
                    .filter(|it| *it != from && (!cells.contains(it) || self.random.chance(0.1))),
            );
        }
        cells
    }

    fn ray(&mut self, is_slanted: bool) -> Vec<Cell> {
        let (size, at, [flip, turn, mirror]) = (
            self.bare.size(),
            self.random.below(self.bare.size()),
            [(); 3].map(|()| self.random.chance(0.5)),
        );
        let places = (0..size)
            .map(|step| (step, at + step * usize::from(is_slanted)))
            .filter(|it| it.1 < size);
        let placed = places.map(|(a, b)| {
            (if flip { size - 1 - a } else { a }, if mirror { size - 1 - b } else { b })
        });
        placed.map(|(a, b)| if turn { Cell::new(a, b) } else { Cell::new(b, a) }.unwrap()).collect()
    }

    /// It may not fit its kind.
    fn clue(&mut self, kind: Kind) -> Clue {
        use Kind::*;
        let (size, length) = (self.bare.size(), 1 + self.random.below(6));
        let cells = match kind {
            _ if kind <= NegativeXv => Vec::new(),
            Odd | Even | Minimum | Maximum => self.walk(1),
            Difference | Ratio | Xv => self.walk(2),
            Quadruple => self.walk(4),
            LittleKiller | Sandwich | XSum | Skyscraper => self.ray(kind == LittleKiller),
            Arrow => self.walk(length * size / 4 + 1),
            _ => self.walk(length),
        };
        let clue = match kind {
            Clone => Clue::new(kind, cells).with_head(self.walk(length)),
            Arrow if self.random.chance(0.4) => {
                Clue::new(kind, cells.clone()).with_head([self.cell(), cells[0]])
            }
            _ => Clue::new(kind, cells),
        };
        let (count, most) = match kind {
            _ if self.random.chance(0.05) => (0, 0),
            Xv => return clue.with_value([5, 10][self.random.below(2)]),
            Quadruple => (1 + self.random.below(3), size),
            Difference | Ratio | Whispers => (self.random.below(2), size / 2),
            Skyscraper => (1, size),
            Killer | LittleKiller | Sandwich | XSum => (1, size * (size + 1) / 2),
            _ => (0, 0),
        };
        (0..count).fold(clue, |clue, _| clue.with_value(self.random.below(most + 1) as u32))
    }

    /// Adds a clue that one of the fillings keeps, if that is soon found.
    fn add(&mut self, kind: Kind, puzzle: &mut Variant, planted: usize) {
        for tries_left in (0..if self.random.chance(0.2) { 1 } else { 60 }).rev() {
            let mut fuller = puzzle.clone();
            if fuller.add(self.clue(kind)).is_ok()
                && (tries_left == 0 || fuller.is_solution(&self.fillings[planted]))
            {
                *puzzle = fuller;
                return;
            }
        }
    }

    pub fn puzzle(&mut self, kinds: &[Kind]) -> (Variant, Vec<Digits>) {
        let (mut puzzle, planted) = (self.bare.clone(), self.random.below(self.fillings.len()));
        let (cell, size) = (self.cell(), puzzle.size());
        if self.random.chance(0.2) && puzzle.givens().get(cell).is_none() {
            puzzle.set_marks(
                cell,
                (1..=size as u8).filter(|_| self.random.chance(0.8)).filter_map(Digit::new),
            );
        }
        kinds.iter().for_each(|&kind| self.add(kind, &mut puzzle, planted));
        let solutions = self.fillings.iter().filter(|it| puzzle.is_solution(it)).cloned().collect();
        (puzzle, solutions)
    }

    pub fn kind(&mut self) -> Kind {
        Kind::ALL[self.random.below(Kind::ALL.len())]
    }
}

#[track_caller]
fn solutions_are(puzzle: &Variant, expected: &[Digits], method: Method) {
    let found = Workbench::new().method(method).solutions(puzzle).unwrap();
    let mut found = Vec::from_iter(found.map(|it| it.unwrap().values().to_vec()));
    found.sort();
    assert!(
        found == expected,
        "{method:?} found {} of {}:\n{}",
        found.len(),
        expected.len(),
        puzzle.write(Form::Toml).unwrap()
    );
}

#[test]
fn each_rule_has_the_solutions_that_the_checker_accepts() {
    let mut sifting = BTreeSet::new();
    for (size, seed) in [4, 4, 4, 4, 4, 5, 6, 6, 6, 7, 9, 9, 12, 16].into_iter().zip(0..) {
        let mut maker = Maker::new(size, seed);
        for &kind in Kind::ALL {
            let with = if kind <= Kind::NegativeXv {
                [Kind::Ratio, Kind::Xv, Kind::Difference][maker.random.below(3)]
            } else {
                kind
            };
            for kinds in
                [&[kind][..], &[with, with, kind]].into_iter().take(if size > 9 { 1 } else { 2 })
            {
                let (puzzle, expected) = maker.puzzle(kinds);
                [Method::Adaptive, Method::Learning]
                    .into_iter()
                    .for_each(|it| solutions_are(&puzzle, &expected, it));
                sifting.extend(
                    (kinds.len() == 1 && (1..maker.fillings.len()).contains(&expected.len()))
                        .then_some(kind),
                );
            }
        }
    }
    let untried = Vec::from_iter(
        Kind::ALL.iter().filter(|it| **it > Kind::NegativeXv && !sifting.contains(it)),
    );
    assert!(untried.is_empty(), "these never kept some fillings and lost others: {untried:?}");
}

/// Few fillings keep these, so random puzzles say little about them. The counts are published ones.
#[test]
fn the_rules_of_the_whole_grid_leave_the_known_numbers_of_grids() {
    let count = |rules: &str| Workbench::new().count(&rules.parse().unwrap(), 100_000).unwrap();
    assert_eq!(count("size = 4\nrising-diagonal = true\nfalling-diagonal = true"), 48);
    assert_eq!(count("size = 4\ndisjoint-groups = true"), 168);
    assert_eq!(count("size = 4\nanti-king = true"), 0);
    assert_eq!(count("size = 4\nregions = '................'"), 576);
    assert_eq!(count("size = 6\nnon-consecutive = true"), 48);
    // The miracle Sudoku has 72 grids.
    assert_eq!(count("anti-knight = true\nanti-king = true\nnon-consecutive = true"), 72);
}

#[test]
fn a_count_too_long_to_remember_has_no_solution_twice() {
    let latin: Variant = "size = 5\ngivens = '1.... ..... ..... ..... .....'".parse().unwrap();
    assert_eq!(Workbench::new().count(&latin, u64::MAX), Ok(161_280 / 5));
}

#[test]
fn mixed_rules_agree_with_brute_force_and_survive_every_form() {
    for seed in 0..10 {
        let mut maker = Maker::new([4, 6, 5][seed as usize % 3], 100 + seed);
        for _ in 0..12 {
            let kinds = [(); 4].map(|()| maker.kind());
            let (puzzle, expected) = maker.puzzle(&kinds);
            [Method::Adaptive, Method::Propagation]
                .into_iter()
                .for_each(|it| solutions_are(&puzzle, &expected, it));
            for form in [Form::Json, Form::Link, Form::SudokuPad, Form::Toml] {
                let text = puzzle.write(form).unwrap();
                assert_eq!(text.parse().as_ref(), Ok(&puzzle), "{text}");
            }
        }
    }
}

#[test]
fn sums_that_are_derived_from_many_cages_lose_no_solution() {
    for seed in 0..12 {
        let mut maker = Maker::new([4, 6][seed as usize % 2], 200 + seed);
        let (mut puzzle, planted) = (maker.bare.clone(), maker.fillings[0].clone());
        for _ in 0..12 {
            let (kind, length) = (
                [Kind::Killer, Kind::LittleKiller][maker.random.below(4) / 3],
                2 + maker.random.below(3),
            );
            let cells = if kind == Kind::Killer { maker.walk(length) } else { maker.ray(true) };
            let sum = cells
                .iter()
                .map(|it| u32::from(planted[it.row() * puzzle.size() + it.column()]))
                .sum();
            let mut fuller = puzzle.clone();
            if fuller.add(Clue::new(kind, cells).with_value(sum)).is_ok()
                && fuller.is_solution(&planted)
            {
                puzzle = fuller;
                solutions_are(&puzzle, &brute_force(&puzzle), Method::Adaptive);
            }
        }
    }
}

fn with_only(puzzle: &Variant, parts: &[&Part]) -> Variant {
    let mut fewer = puzzle.clone();
    for part in puzzle.parts().iter().filter(|part| !parts.contains(part)) {
        assert!(fewer.remove(part));
    }
    fewer
}

#[test]
fn the_workbench_answers_as_brute_force_does() {
    let (bench, mut met) = (Workbench::new(), [0; 3]);
    for seed in 0..90 {
        let mut maker = Maker::new(4, 300 + seed);
        // A dot exempts its edge from a negative rule whether it is in a clash or not, so those rules are left out.
        let kinds = Vec::from_iter(
            (0..seed % 7)
                .map(|_| maker.kind())
                .filter(|it| !(Kind::NonConsecutive..=Kind::NegativeXv).contains(it)),
        );
        let (mut puzzle, solutions) = maker.puzzle(&kinds);
        let source = solutions.first().unwrap_or(&maker.fillings[0]).clone();
        for _ in 0..seed % 4 * 3 {
            let cell = maker.cell();
            puzzle.set(cell, Digit::new(source[cell.row() * 4 + cell.column()]));
        }
        let (all, parts, case) =
            (brute_force(&puzzle), puzzle.parts(), puzzle.write(Form::Toml).unwrap());
        if parts.iter().enumerate().any(|(index, part)| parts[..index].contains(part)) {
            continue;
        }
        let count_without = |among: &[Part], gone: &Part| {
            brute_force(&with_only(&puzzle, &Vec::from_iter(among.iter().filter(|it| *it != gone))))
                .len()
        };
        met[all.len().min(2)] += 1;

        let taken = |cell: usize| {
            Vec::from_iter(BTreeSet::from_iter(all.iter().filter_map(|it| Digit::new(it[cell]))))
        };
        assert_eq!(
            bench.candidates(&puzzle).unwrap(),
            Vec::from_iter((0..16).map(taken)),
            "{case}"
        );

        let leaving = |cell: usize, digit| all.iter().filter(|it| it[cell] == digit).count();
        let mut counts = Vec::from_iter(
            (0..64).map(|it| (leaving(it / 4, it as u8 % 4 + 1), it / 4, it as u8 % 4 + 1)),
        );
        counts.retain(|it| (1..all.len()).contains(&it.0));
        counts.sort();
        let suggested = bench.suggest(&puzzle, 5, 1000).unwrap();
        let suggested = suggested
            .iter()
            .map(|it| (it.count as usize, it.cell.row() * 4 + it.cell.column(), it.digit.get()));
        assert_eq!(Vec::from_iter(suggested), counts[..counts.len().min(5)], "{case}");

        match bench.check(&puzzle).unwrap() {
            Diagnosis::Clash(clash) => {
                assert_eq!(
                    brute_force(&with_only(&puzzle, &Vec::from_iter(&clash))).len(),
                    0,
                    "{case}"
                );
                assert!(clash.iter().all(|gone| count_without(&clash, gone) > 0), "{case}");
            }
            Diagnosis::Multiple(two) => {
                assert!(two[0] != two[1] && two.iter().all(|it| all.contains(&it.values().into())))
            }
            Diagnosis::Unique { solution, redundant, .. } => {
                assert_eq!(all, [solution.values()], "{case}");
                let spare = parts.iter().filter(|gone| count_without(&parts, gone) == 1);
                assert_eq!(redundant, Vec::from_iter(spare.cloned()), "{case}");
                let minimal = bench.minimise(&puzzle).unwrap().unwrap();
                let left = minimal.parts();
                assert_eq!(
                    (brute_force(&minimal), minimal.clues()),
                    (all, puzzle.clues()),
                    "{case}"
                );
                assert!(
                    left.iter()
                        .all(|gone| !matches!(gone, Part::Given(..))
                            || count_without(&left, gone) > 1),
                    "{case}"
                );
            }
        }
    }
    assert!(met.iter().all(|&count| count >= 8), "{met:?}");
}

#[test]
fn a_dot_is_not_spare_where_its_absence_would_be_a_clue() {
    let puzzle = quandary::sudoku::variant::Generator::new("kropki".parse().unwrap())
        .size(6)
        .puzzle(0)
        .unwrap();
    let Ok(Diagnosis::Unique { redundant, .. }) = Workbench::new().check(&puzzle) else {
        panic!("it is proper")
    };
    assert!(
        !redundant
            .iter()
            .any(|part| matches!(part, Part::Clue(dot) if dot.kind() == Kind::Difference))
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_published_variant_has_its_solution_and_survives_every_form() {
    let rows = shared_table("variants/variants.tsv");
    let solved = quandary::parallel::map(2, rows.iter(), |row| {
        let puzzle: Variant = row[6].parse().unwrap();
        for form in [Form::Json, Form::Link, Form::Toml] {
            assert_eq!(puzzle.write(form).unwrap().parse().as_ref(), Ok(&puzzle), "{}", row[0]);
        }
        let Answer::Unique(solution) = Workbench::new().solve(&puzzle)? else {
            panic!("{}", row[0])
        };
        assert!(puzzle.is_solution(solution.values()), "{}", row[0]);
        Ok::<_, quandary::Stop>(solution.to_string())
    });
    assert_eq!(solved.unwrap(), Vec::from_iter(rows.iter().map(|row| row[3].clone())));
}
