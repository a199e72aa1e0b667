//! What every format's reader collects besides cells (rule, generation, comments, warnings), and
//! where it puts a pattern that gives no position.

use super::Line;
use crate::life::canvas::{Canvas, TooLarge};
use crate::life::cells::{Cells, corner};
use crate::life::comments::Comments;
use crate::life::{Rect, Rule, World};
use crate::{Natural, ParseError};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Draft {
    /// The caller's choice, which overrules the file's.
    forced: Option<World>,
    pub(super) stated: World,
    /// Whether the file's rule has states that only mark cells, as LifeHistory does.
    pub(super) has_marking_states: bool,
    has_boundary: bool,
    pub(super) generation: Natural,
    pub(super) comments: Comments,
    pub(super) warnings: Vec<ParseError>,
}

impl Draft {
    /// The one state of LifeHistory and LifeSuper that affects other cells: it kills its neighbours.
    const BOUNDARY: u64 = 6;
    const HIGHEST_MARK: u64 = 25;

    pub(super) fn new(forced: Option<World>) -> Self {
        Self { forced, ..Self::default() }
    }

    pub(super) fn world(&self) -> World {
        self.forced.unwrap_or(self.stated)
    }

    pub(super) fn is_in_own_world(&self) -> bool {
        self.forced.is_none()
    }

    /// Fails with an error about the file's rule, unless the caller has chosen another.
    pub(super) fn refuse_rule(&self, error: ParseError) -> Result<(), ParseError> {
        if self.is_in_own_world() { Err(error) } else { Ok(()) }
    }

    pub(super) fn read_world(&mut self, line: Line, text: &str) -> Result<(), ParseError> {
        self.has_marking_states = Rule::has_marking_states(text);
        match text.parse() {
            Ok(world) => self.stated = world,
            Err(error) => self.refuse_rule(error.at(line.place_of(text.trim())))?,
        }
        Ok(())
    }

    pub(super) fn read_generation(&mut self, line: Line, text: &str) -> Result<(), ParseError> {
        self.generation = text.parse().map_err(|_| line.expected("a generation", text))?;
        Ok(())
    }

    /// Whether a cell in a numbered state is alive.
    pub(super) fn is_alive(
        &mut self,
        state: u64,
        line: Line,
        span: Range<usize>,
    ) -> Result<bool, ParseError> {
        if state > if self.has_marking_states { Self::HIGHEST_MARK } else { 1 } {
            return Err(line.error(
                format!("this cell is in state {state}, and only two states can be run"),
                span,
            ));
        } else if state == Self::BOUNDARY && !std::mem::replace(&mut self.has_boundary, true) {
            let error = line.error(
                "a cell in state 6 is a boundary that kills its neighbours, which is not supported",
                span,
            );
            self.refuse_rule(
                error.clone().with_help("`--rule Life` runs the pattern without such cells"),
            )?;
            self.warnings.push(error.with_help("such cells are left out"));
        }
        Ok(state % 2 == 1)
    }

    /// Keeps a comment line from a format that is never written, so that only its text matters.
    pub(super) fn comment(&mut self, line: Line) {
        self.comments.add_line(line.bytes, None);
    }

    /// Where the top left cell goes if a pattern of this size does not say: as in Golly, it is centred
    /// on a bounded grid if both its sides are known to fit, and otherwise put in the corner.
    pub(super) fn corner(&self, size: [i128; 2]) -> [i128; 2] {
        let (grid, [has_sides, has_ends]) =
            (self.world().topology.extent(), self.world().topology.is_bounded());
        let fits = (1..=grid.width()).contains(&size[0]) && (1..=grid.height()).contains(&size[1]);
        if fits && (has_sides || has_ends) {
            size.map(|side| -(side / 2))
        } else {
            [if has_sides { grid.left } else { 0 }, if has_ends { grid.top } else { 0 }]
        }
    }

    /// Moves cells that were drawn from (0, 0), before their size was known, to their corner.
    pub(super) fn place(&self, cells: Cells) -> Result<Cells, TooLarge> {
        let size = cells.rect().map_or([0; 2], |rect| [rect.right, rect.bottom]);
        moved(cells, self.corner(size))
    }
}

pub(super) fn moved(cells: Cells, [dx, dy]: [i128; 2]) -> Result<Cells, TooLarge> {
    if [dx, dy] == [0; 2] {
        return Ok(cells);
    }
    let (mut canvas, mut drawn) = (Canvas::default(), Ok(()));
    cells.each_leaf(Rect::EVERYWHERE, |block, leaf| {
        let (x, y) = corner(block);
        let draw = |row| canvas.add_bits(x + dx, y + dy + row as i128, leaf.row(row).into());
        if drawn.is_ok() {
            drawn = (0..16).try_for_each(draw);
        }
    });
    drawn.map(|()| canvas.finish())
}

/// Adds a run of live cells, or fails if it goes beyond the range of coordinates.
#[inline]
pub(super) fn add_run(canvas: &mut Canvas, x: i128, y: i128, length: i128) -> Result<(), TooLarge> {
    if Rect::EVERYWHERE.covers(Rect::new(x, y, length, 1)) {
        canvas.add_run(x, y, length)
    } else {
        Err(TooLarge)
    }
}
