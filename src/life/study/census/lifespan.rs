//! The generation from which a soup is only what it leaves.
//!
//! Running the ash backwards gives what the cells would be if they had always been settled. The lifespan is the
//! first generation at which the soup agrees with that, and it is found by halving.

use super::flight::Flight;
use crate::life::study::ash::Ash;
use crate::life::study::object::{Point, pattern, points};
use crate::life::{Engine, Pattern, Rule, Universe};
use crate::{Budget, Stop};

pub(super) fn lifespan(
    rule: Rule,
    soup: &[Point],
    ash: &Ash,
    flight: Option<&mut Flight>,
) -> Result<u64, Stop> {
    /// How long a soup usually runs on after it has settled, until its last glider is lifted.
    const USUAL_SLACK: u64 = 512;
    let is_ash = |pattern: &Pattern, generation| {
        points(pattern, Some((0, 0))).is_some_and(|(cells, _)| cells == ash.cells_at(generation))
    };
    // The dish is a quick way to a generation shortly before the end.
    let late = flight.and_then(|it| it.cells_by(soup, ash.settled_by.saturating_sub(USUAL_SLACK)));
    let late = late.filter(|(cells, generation)| *cells != ash.cells_at(*generation));
    let (cells, mut unsettled) = late.unwrap_or_else(|| (soup.to_vec(), 0));
    let (mut before, mut settled) = (pattern(rule, &cells), ash.settled_by);
    if is_ash(&before, unsettled) {
        return Ok(0);
    }
    while settled > unsettled + 1 {
        let middle = unsettled.midpoint(settled);
        let mut universe = Universe::new(before.clone()).engine(Engine::Dense).threads(1);
        universe.advance(&(middle - unsettled).into(), &Budget::unlimited())?;
        match is_ash(universe.pattern(), middle) {
            true => settled = middle,
            false => (before, unsettled) = (universe.into_pattern(), middle),
        }
    }
    Ok(settled)
}
