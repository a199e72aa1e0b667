//! Breaking symmetry: a search need not look at both a pattern and its *image* under a turn, a reflection or a
//! delay that leaves the question unchanged.
//!
//! Read the unknowns in some fixed order as the digits of a number, and call a pattern a *leader* if no image has
//! a higher one. Every pattern has a leader among its images, so a proof that there are no leaders will do, and
//! it is shorter by up to the number of images (Crawford, Ginsberg, Luks and Roy, 1996).

use super::cubes::Cell;
use super::history::{History, Layer};
use crate::constraint::Lit;
use crate::life::rule::Isometry;
use crate::life::study::object::{Point, extent};
use crate::life::symmetry::D8;
use rustc_hash::{FxHashMap, FxHashSet};

/// The digits of a leader that are compared. Later ones would hardly ever decide.
const DIGITS: usize = 30;
/// The most delays that are tried.
const MOST_DELAYS: usize = 16;

impl History {
    /// Leaves only leaders. If `is_cycle`, the last layer is the first, and the history may start at any.
    pub fn keep_leaders(&mut self, is_cycle: bool) {
        let layers = &self.layers[..self.layers.len() - usize::from(is_cycle)];
        let [left, top, right, bottom] =
            extent(layers.iter().flat_map(|layer| layer.0.keys().copied()));
        let centre = [left + right, top + bottom];
        let (order, symmetries) = (reading_order(layers, centre), self.rules[0].symmetries());
        let delays =
            (0..if is_cycle { layers.len() } else { 1 }).step_by(self.tick()).take(MOST_DELAYS);
        let turns = D8.iter().filter(|turn| symmetries.contains(turn));
        let maps = turns.flat_map(|&turn| {
            delays.clone().filter_map(move |delay| map(layers, turn, centre, delay))
        });
        for images in maps {
            let (mut compared, mut is_decided) = (FxHashSet::default(), None::<Lit>);
            let pairs = order.iter().map(|lit| (*lit, images[lit]));
            let pairs = pairs.filter(|&(a, b)| a != b && compared.insert((a.min(b), a.max(b))));
            for (own, image) in pairs.take(DIGITS) {
                let is_higher = self.model.bool();
                for while_tied in [[own, !image], [own, !is_higher], [!image, !is_higher]] {
                    self.model.clause(is_decided.into_iter().chain(while_tied));
                }
                self.model.clause([!own, image, is_higher]);
                is_decided
                    .into_iter()
                    .for_each(|before| _ = self.model.clause([!before, is_higher]));
                is_decided = Some(is_higher);
            }
        }
    }
}

/// Each unknown once: cell by cell from the centre outwards, with all the generations of a cell together.
fn reading_order(layers: &[Layer], [u, v]: [i32; 2]) -> Vec<Lit> {
    let mut cells = Vec::from_iter(layers.iter().flat_map(|layer| &layer.0));
    let distance = |&(x, y): &Point| i64::from(2 * x - u).pow(2) + i64::from(2 * y - v).pow(2);
    cells.sort_by_key(|(place, _)| (distance(place), *place));
    let mut seen = FxHashSet::default();
    cells.into_iter().filter_map(|it| it.1.unknown()).filter(|&lit| seen.insert(lit)).collect()
}

/// The image of each unknown under a turn and a delay, if they take the history to itself.
fn map(
    layers: &[Layer],
    turn: Isometry,
    centre: [i32; 2],
    delay: usize,
) -> Option<FxHashMap<Lit, Lit>> {
    let mut images = FxHashMap::default();
    // A quarter turn about the middle of an edge would take cells to corners.
    (turn.0[0].0 != 0 || (centre[0] + centre[1]) % 2 == 0).then_some(())?;
    for (layer, later) in layers.iter().zip(layers.iter().cycle().skip(delay)) {
        for (&place, &cell) in &layer.0 {
            let fits = match (cell, later.get(turn.about(centre, place))) {
                (Cell::Open(lit), Cell::Open(image)) => {
                    *images.entry(lit).or_insert(image) == image
                }
                (cell, image) => cell == image,
            };
            fits.then_some(())?;
        }
    }
    Some(images)
}
