//! Setting by hand: what a stroke through some cells means for each kind of clue.

use super::clue::ray;
use super::forms::toml::read_values;
use super::kind::Layout;
use super::{Clue, Kind, Variant};
use crate::ParseError;
use crate::sudoku::Cell;

impl Variant {
    /// Draws a kind of clue along a path, with a number as it would be typed, or with `""`. It replaces any of that
    /// kind on the same cells, and rubs out one that is just the same.
    ///
    /// | Kind | The path |
    /// |---|---|
    /// | For the whole grid | Is ignored |
    /// | A cage, a region or a line | Is its cells, from a bulb or a circle |
    /// | A mark; a dot, an X or a V | Gets one in each cell; between each cell and the next |
    /// | A clone | Is one copy and then the other |
    /// | A number outside | Starts at the edge, and its second cell gives the direction |
    ///
    /// ```
    /// use quandary::sudoku::variant::{Kind, Variant};
    ///
    /// let (mut puzzle, path) = (Variant::new(4)?, ["r1c4".parse()?, "r2c4".parse()?]);
    /// puzzle.draw(Kind::Killer, &path, "3")?;
    /// puzzle.draw(Kind::Killer, &path, "7")?;
    /// puzzle.draw(Kind::Sandwich, &path, "5")?;
    /// let clues = Vec::from_iter(puzzle.clues().iter().map(|clue| clue.to_string()));
    /// assert_eq!(clues, ["killer 7: r1c4 r2c4", "sandwich 5: r0c4"]);
    /// # Ok::<(), quandary::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// If the path or the number does not suit the kind. The puzzle is then unchanged.
    pub fn draw(&mut self, kind: Kind, path: &[Cell], number: &str) -> Result<(), ParseError> {
        let (values, mut drawn) = (read_values(kind, number, self.size())?, self.clone());
        let needs_number = matches!(kind, Kind::Xv | Kind::Quadruple)
            || matches!(kind.layout(), Layout::Straight | Layout::Slant);
        let refuse = |need: &str| ParseError::new(format!("this {kind} needs {need}"));
        for clue in self.clues_along(kind, path).map_err(refuse)? {
            if needs_number && values.is_empty() {
                return Err(refuse(if kind == Kind::Xv { "X or V" } else { "a number" }));
            }
            let clue = Clue { values: values.clone(), ..clue };
            let is_in_its_place = |old: &mut Clue| {
                (old.kind, old.step, old.cell_set()) == (kind, clue.step, clue.cell_set())
            };
            let old = drawn.clues.extract_if(.., is_in_its_place).last();
            let is_ordered = matches!(kind.layout(), Layout::Line | Layout::Headed);
            if old.is_none_or(|old| old.values != values || is_ordered && old != clue) {
                drawn.add(clue)?;
            }
        }
        *self = drawn;
        Ok(())
    }

    /// Makes some cells a region. The cells of any region that it cuts into are left in none.
    ///
    /// # Errors
    /// Unless they are as many as a row's.
    pub fn draw_region(&mut self, cells: &[Cell]) -> Result<(), ParseError> {
        let is_cut = |region| cells.iter().any(|&cell| self.region(cell) == Some(region));
        let region = |cell| match cells.contains(&cell) {
            true => Some(self.size()),
            false => self.region(cell).filter(|&region| !is_cut(region)),
        };
        self.set_regions(&Vec::from_iter(self.givens.cells().map(region)))
    }

    /// The clues of a stroke, or what its path lacks.
    fn clues_along(&self, kind: Kind, path: &[Cell]) -> Result<Vec<Clue>, &'static str> {
        let clue = |cells: &[Cell]| Clue::new(kind, cells.iter().copied());
        let spread = |cells: &[Cell]| {
            [Cell::row, Cell::column].map(|line| {
                let lines = cells.iter().copied().map(line);
                lines.clone().max().unwrap_or(0) - lines.min().unwrap_or(0)
            })
        };
        let set = clue(path).cell_set();
        Ok(match kind.layout() {
            Layout::Whole => vec![clue(&[])],
            _ if path.is_empty() => return Err("a cell"),
            Layout::Mark => set.chunks(1).map(clue).collect(),
            Layout::Group
                if kind == Kind::Quadruple && (set.len(), spread(&set)) != (4, [1, 1]) =>
            {
                return Err("four cells round a corner");
            }
            Layout::Group => vec![clue(&set)],
            _ if set.len() < 2 => return Err("at least two cells"),
            Layout::Pair if path.windows(2).any(|pair| spread(pair).iter().sum::<usize>() != 1) => {
                return Err("cells that share an edge");
            }
            Layout::Pair => path.windows(2).map(clue).collect(),
            Layout::Headed if kind == Kind::Clone => {
                let (one, other) = path.split_at(path.len() / 2);
                vec![clue(one).with_head(other.iter().copied())]
            }
            Layout::Line | Layout::Headed => vec![clue(path)],
            Layout::Straight | Layout::Slant => {
                let (first, step) = (path[0], clue(path).step);
                if step == (0, 0) || self.givens.step(first, (-step.0, -step.1)).is_some() {
                    return Err("a path that starts at the edge and leads inwards");
                }
                vec![Clue { step, ..Clue::new(kind, ray(first, step, &self.givens)) }]
            }
        })
    }
}
