//! Selecting a box of cells, and what can be done with one.

use super::app::{App, Mode};
use super::camera::Point;
use super::worker::Inquiry;
use quandary::life::{Pattern, Rect};
use std::sync::Arc;

/// The most cells that can be held, to be placed or cut out.
const MOST_CELLS: u64 = 100_000;

/// The cells of a pattern, measured from its middle, if it has a number that can be held.
pub fn held(pattern: &Pattern) -> Result<Vec<Point>, String> {
    let refusal = || format!("A pattern to place needs from 1 to {MOST_CELLS} cells");
    let rect = pattern.bounds().and_then(|bounds| bounds.to_rect());
    let rect = rect.filter(|_| pattern.population() <= MOST_CELLS.into()).ok_or_else(refusal)?;
    let (u, v) = (rect.left + rect.width() / 2, rect.top + rect.height() / 2);
    Ok(pattern.cells().map_err(|_| refusal())?.map(|(x, y)| (x - u, y - v)).collect())
}

impl App {
    /// The cells of the dots from an anchor to the cursor.
    pub fn selection(&self, anchor: Point) -> Rect {
        self.camera.cells_of_dot(anchor).union(self.camera.cells_of_dot(self.cursor))
    }

    fn selected(&self, anchor: Point) -> Pattern {
        let mut selected = Pattern::clone(&self.pattern);
        selected.crop(self.selection(anchor));
        selected
    }

    pub fn select_all(&mut self) {
        match self.pattern.bounds().and_then(|bounds| bounds.to_rect()) {
            Some(all) => {
                self.fit();
                self.cursor = (all.right - 1, all.bottom - 1);
                self.select_from((all.left, all.top));
            }
            None => self.message = "There is nothing to select".into(),
        }
    }

    pub fn select_from(&mut self, anchor: Point) {
        self.cancel_job();
        (self.mode, self.is_playing, self.is_following) = (Mode::Selecting(anchor), false, false);
    }

    /// Copies the selection, or removes it, or both.
    pub fn take_selection(&mut self, anchor: Point, copies: bool, removes: bool) {
        let selected = self.selected(anchor);
        let (Ok(cells), Ok(mut places)) = (held(&selected), selected.cells()) else {
            self.mode = Mode::Selecting(anchor);
            self.message = format!("Select from 1 to {MOST_CELLS} live cells");
            return;
        };
        self.message = match copies {
            true => format!(
                "{} {} cells; P pastes them",
                if removes { "Cut" } else { "Copied" },
                cells.len()
            ),
            false => format!("Deleted {} cells; u brings them back", cells.len()),
        };
        if copies {
            self.clipboard = cells;
        }
        if removes {
            let mut remove = |pattern: &mut Pattern| places.all(|(x, y)| pattern.set(x, y, false));
            self.edit(|pattern| {
                remove(pattern).then_some(()).ok_or("That is outside the grid".into())
            });
        }
    }

    pub fn paste(&mut self) {
        match self.clipboard.is_empty() {
            true => self.message = "There is nothing to paste; v selects, and c copies".into(),
            false => self.hold(self.clipboard.clone(), None),
        }
    }

    /// Asks what the selection is, or without one the whole pattern.
    pub fn identify(&mut self, anchor: Option<Point>) {
        let mut pattern =
            anchor.map_or_else(|| Pattern::clone(&self.pattern), |it| self.selected(it));
        // A part is taken by itself, and not as it would run round the grid.
        if anchor.is_some() {
            let world = quandary::life::World { topology: Default::default(), ..pattern.world() };
            _ = pattern.set_world(world);
        }
        let cancel = Arc::default();
        self.inquiry = Some(Inquiry { pattern, cancel: Arc::clone(&cancel) });
        self.mode = Mode::Identifying(super::worker::Pending(cancel));
    }
}
