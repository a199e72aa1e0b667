//! Small patterns as lists of cells, and the orbits of those that repeat.

use crate::life::{Pattern, Rule, World};
use crate::{Budget, Stop};
use rustc_hash::FxHashMap;

pub(in crate::life) type Point = (i32, i32);

/// The left, top, right and bottom of some cells, all included.
pub(in crate::life) fn extent(cells: impl IntoIterator<Item = Point>) -> [i32; 4] {
    cells.into_iter().fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], |[l, t, r, b], (x, y)| {
        [l.min(x), t.min(y), r.max(x), b.max(y)]
    })
}

pub(in crate::life) fn moved(
    cells: &[Point],
    (dx, dy): Point,
) -> impl Iterator<Item = Point> + Clone {
    cells.iter().map(move |&(x, y)| (x + dx, y + dy))
}

/// The sorted cells relative to `origin`, which defaults to the first cell, and that origin. `None`
/// if the cells are too many or too far apart.
pub(in crate::life) fn points(
    pattern: &Pattern,
    origin: Option<(i128, i128)>,
) -> Option<(Vec<Point>, (i128, i128))> {
    const MOST_CELLS: u64 = 2_000_000;
    let mut cells =
        pattern.cells().ok().filter(|_| pattern.population() <= MOST_CELLS.into())?.peekable();
    let origin = origin.or(cells.peek().copied()).unwrap_or_default();
    let near = |offset: i128| i32::try_from(offset).ok().filter(|offset| offset.abs() < 1 << 28);
    let mut points = cells
        .map(|(x, y)| near(x - origin.0).zip(near(y - origin.1)))
        .collect::<Option<Vec<_>>>()?;
    points.sort_unstable();
    Some((points, origin))
}

/// Some cells on the plane.
pub(in crate::life) fn pattern(rule: Rule, cells: &[Point]) -> Pattern {
    let cells = cells.iter().map(|&(x, y)| (x.into(), y.into()));
    Pattern::from_cells(World { rule, ..World::default() }, cells).unwrap_or_default()
}

/// Whether the centre of a 3×3 square, whose cells are bits in reading order, is alive next.
pub(in crate::life) fn lives(square: u16, rule: &Rule) -> bool {
    rule.next(square >> 4 & 1 == 1, [0, 1, 2, 3, 5, 6, 7, 8].map(|at| square >> at & 1 == 1))
}

/// The next generation, sorted.
pub(in crate::life) fn step(cells: &[Point], rule: &Rule) -> Vec<Point> {
    let mut squares: FxHashMap<Point, u16> =
        FxHashMap::with_capacity_and_hasher(4 * cells.len(), Default::default());
    for (&(x, y), at) in cells.iter().flat_map(|cell| (0..9).map(move |at| (cell, at))) {
        *squares.entry((x + 1 - at % 3, y + 1 - at / 3)).or_default() |= 1 << at;
    }
    let mut next: Vec<Point> =
        squares.into_iter().filter(|it| lives(it.1, rule)).map(|(cell, _)| cell).collect();
    next.sort_unstable();
    next
}

/// A still life, an oscillator or a spaceship: its phases, and how far it moves in a period.
#[derive(Clone, Debug)]
pub(in crate::life) struct Orbit {
    /// Sorted cells for each generation of a period, from an even one.
    pub(in crate::life) phases: Vec<Vec<Point>>,
    pub(in crate::life) displacement: Point,
}

impl Orbit {
    /// The orbit of some sorted cells, if they return within a number of generations. `rules` are for
    /// even and odd generations.
    pub(in crate::life) fn find(
        cells: &[Point],
        rules: &[Rule; 2],
        longest: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        /// The cells stepped between checks of the budget, since a check reads the clock.
        const POLL_INTERVAL: usize = 2000;
        let mut stepped = 0;
        let mut phases = vec![cells.to_vec()];
        while phases.len() <= longest {
            let next = step(&phases[phases.len() - 1], &rules[(phases.len() - 1) % 2]);
            let Some(first) = next.first().filter(|_| next.len() <= 4 * cells.len() + 40) else {
                break;
            };
            stepped += next.len();
            if stepped > POLL_INTERVAL {
                stepped = budget.check().map(|()| 0)?;
            }
            let displacement = (first.0 - cells[0].0, first.1 - cells[0].1);
            if moved(cells, displacement).eq(next.iter().copied())
                && (rules[0] == rules[1] || phases.len().is_multiple_of(2))
            {
                return Ok(Some(Self { phases, displacement }));
            }
            phases.push(next);
        }
        Ok(None)
    }

    /// Its cells at any generation, before or after its first.
    pub(in crate::life) fn at(&self, generation: i64) -> impl Iterator<Item = Point> + Clone {
        let period = self.phases.len() as i64;
        let turns = generation.div_euclid(period) as i32;
        moved(
            &self.phases[generation.rem_euclid(period) as usize],
            (turns * self.displacement.0, turns * self.displacement.1),
        )
    }
}
