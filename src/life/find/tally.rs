//! Counting live cells in clauses.

use crate::constraint::{Lit, Model};
use crate::life::study::object::{Point, extent};

/// Booleans that hold only if at least 1, 2, 3 and so on of some cells are alive. The box is halved again and
/// again, with a count for each part, so that the search can learn how dense a part can be.
pub(super) fn tally(model: &mut Model, mut cells: Vec<(Point, Lit)>) -> Vec<Lit> {
    if cells.len() <= 1 {
        return cells.into_iter().map(|cell| cell.1).collect();
    }
    let [left, top, right, bottom] = extent(cells.iter().map(|cell| cell.0));
    let is_first = |&((x, y), _): &(Point, Lit)| match right - left >= bottom - top {
        true => 2 * x <= left + right,
        false => 2 * y <= top + bottom,
    };
    let half = cells.extract_if(.., |cell| is_first(cell)).collect();
    let (one, other) = (tally(model, half), tally(model, cells));
    let both = model.bools(one.len() + other.len());
    for (i, j) in (0..=one.len()).flat_map(|i| (0..=other.len()).map(move |j| (i, j))) {
        if let Some(&more) = both.get(i + j) {
            model.clause([one.get(i), other.get(j)].into_iter().flatten().copied().chain([!more]));
        }
    }
    both.windows(2).for_each(|pair| _ = model.clause([pair[0], !pair[1]]));
    both
}
