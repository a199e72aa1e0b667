//! A nonogram: the clue of each row and column lists the lengths of its runs of filled cells.

use quandary::Budget;
use quandary::constraint::{Lit, Method, Model, Solver, Uniqueness};

pub(crate) type Clue = Vec<usize>;

/// The model, and its cells row by row.
pub(crate) fn model(rows: &[Clue], columns: &[Clue]) -> (Model, Vec<Vec<Lit>>) {
    let mut model = Model::new();
    let grid = Vec::from_iter(rows.iter().map(|_| model.bools(columns.len())));
    for (clue, row) in rows.iter().zip(&grid) {
        line(&mut model, clue, row.clone());
    }
    for (x, clue) in columns.iter().enumerate() {
        line(&mut model, clue, grid.iter().map(|row| row[x]).collect());
    }
    (model, grid)
}

/// The clue 2 1 is the pattern 0 1 1 0 1 0. Each cell moves on through it, or lingers on a 0.
fn line(model: &mut Model, clue: &Clue, cells: Vec<Lit>) {
    let mut pattern = vec![0];
    clue.iter().for_each(|&run| pattern.extend(std::iter::repeat_n(1, run).chain([0])));
    let step = |&at: &usize, cell| match pattern.get(at + 1) {
        Some(&next) if next == cell => Some(at + 1),
        _ => (cell == 0 && pattern[at] == 0).then_some(at),
    };
    model.sequence(cells, 0, step, |&at| at + 2 >= pattern.len());
}

/// The clues of a picture's rows, and those of its columns.
pub(crate) fn clues(picture: &[Vec<bool>]) -> [Vec<Clue>; 2] {
    let clue = |line: &[bool]| {
        line.split(|filled| !filled).map(<[_]>::len).filter(|&run| run > 0).collect()
    };
    let column = |x: usize| Vec::from_iter(picture.iter().map(|row| row[x]));
    [
        picture.iter().map(|row| clue(row)).collect(),
        (0..picture[0].len()).map(|x| clue(&column(x))).collect(),
    ]
}

const KETTLE: &str = "\
.......######.......
.....##......##.....
....##........##....
....#....##....#....
....#..######..#...#
....############..##
...##############.##
..###..###########.#
..##..##############
..##.##############.
..##.#############..
..################..
...##############...
..################..";

fn picture() -> Vec<Vec<bool>> {
    KETTLE.lines().map(|row| row.chars().map(|cell| cell == '#').collect()).collect()
}

/// The picture that some clues give, if they give just one.
fn solve(
    [rows, columns]: &[Vec<Clue>; 2],
) -> Result<Option<Vec<Vec<bool>>>, Box<dyn std::error::Error>> {
    let (model, grid) = model(rows, columns);
    let answer = Solver::new(&model, Method::Learning)?.unique(&Budget::unlimited())?;
    let Uniqueness::Unique(solution) = answer else { return Ok(None) };
    Ok(Some(grid.iter().map(|row| row.iter().map(|&cell| solution[cell]).collect()).collect()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let clues = clues(&picture());
    for (row, clue) in solve(&clues)?.ok_or("the clues fit several pictures")?.iter().zip(&clues[0])
    {
        println!(
            "{}  {clue:?}",
            String::from_iter(row.iter().map(|&filled| if filled { "██" } else { "· " }))
        );
    }
    Ok(())
}

#[test]
fn the_clues_give_back_their_picture_unless_they_fit_two() {
    assert_eq!(solve(&clues(&picture())).unwrap(), Some(picture()));
    assert_eq!(solve(&clues(&[vec![true, false], vec![false, true]])).unwrap(), None);
}
