//! A soup on a dish, with the spaceships that have been lifted off it.
//!
//! A lone ship needs no stepping: where it will be is known. So it is lifted off the dish, and flies above it.
//! It lands again as soon as anything comes near enough to reach it before the next look, which keeps the run
//! exact, even if a glider is overtaken or is on its way back to the ash.

use crate::life::Rule;
use crate::life::engine::{Dish, Spilt};
use crate::life::study::ash::{Cluster, Placed, Separator, are_near, will_meet, will_touch};
use crate::life::study::object::{Point, extent, moved};
use crate::{Budget, VectorLevel};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The generations between looks. The standard ships all have period 4, so they are always in the same phase.
pub(super) const BETWEEN_LOOKS: u64 = 16;
const PERIODS: i32 = BETWEEN_LOOKS as i32 / 4;
const STANDARD_SHIPS: [&str; 4] = ["xq4_153", "xq4_6frc", "xq4_27dee6", "xq4_27deee6"];
/// The cells of the heavyweight spaceship, at its largest.
const LARGEST_SHIP: usize = 18;

pub(super) struct Flight {
    pub(super) dish: Dish,
    pub(super) ships: Vec<Placed>,
    pub(super) generation: u64,
    /// Every phase of every standard ship, facing every way, with its first cell at the origin.
    known: FxHashMap<Vec<Point>, Arc<Cluster>>,
    /// The small clusters of ash that have been met, each placed from the corner of its patch.
    pub(super) patches: FxHashMap<u128, Placed>,
    /// Buffers, which mean nothing between uses.
    suspects: Vec<Point>,
    taken: Vec<Point>,
    shape: Vec<Point>,
}

impl Flight {
    pub(super) fn new(level: VectorLevel) -> Self {
        let (mut separator, mut known) = (Separator::new(Rule::LIFE), FxHashMap::default());
        let mut cluster = |mut cells: Vec<Point>| {
            cells.sort_unstable();
            separator.cluster(&cells, 4, &Budget::unlimited()).ok().flatten()
        };
        for ship in STANDARD_SHIPS.into_iter().filter_map(crate::life::study::decode) {
            for turn in crate::life::symmetry::D8 {
                let turned = ship.iter().map(|&(x, y)| turn.apply((x as i32, y as i32)));
                let phases = cluster(turned.collect()).map(|ship| ship.orbit.phases.clone());
                let ships = phases.into_iter().flatten().filter_map(&mut cluster);
                known.extend(ships.map(|ship| (ship.orbit.phases[0].clone(), ship)));
            }
        }
        let (ships, patches, suspects, taken, shape) = Default::default();
        Self {
            dish: Dish::new(level),
            ships,
            generation: 0,
            known,
            patches,
            suspects,
            taken,
            shape,
        }
    }

    /// The dish must be empty.
    pub(super) fn start(&mut self, soup: &[Point]) -> Result<(), Spilt> {
        self.ships.clear();
        self.generation = 0;
        self.dish.add(soup.iter().copied(), extent(soup.iter().copied().chain([(0, 0)])))
    }

    /// Runs to the next look.
    pub(super) fn advance(&mut self) -> Result<(), Spilt> {
        self.generation += BETWEEN_LOOKS;
        for (ship, (x, y)) in &mut self.ships {
            let (dx, dy) = ship.orbit.displacement;
            (*x, *y) = (*x + PERIODS * dx, *y + PERIODS * dy);
        }
        if !self.dish.is_asleep() {
            self.dish.run(PERIODS as u32)?;
            // Nearly every ship is a glider with a window to itself, and those are cheap to look for.
            if self.generation.is_multiple_of(512) {
                self.lift(|population, _| population <= 60);
            } else if self.generation.is_multiple_of(32) {
                self.lift(|population, width| population == 5 && width == 3);
            }
        }
        // One that lands may be in the way of another.
        while let Some(at) = self.ship_in_danger() {
            let (ship, place) = self.ships.swap_remove(at);
            let cells = moved(&ship.orbit.phases[0], place);
            self.dish.add(cells.clone(), extent(cells))?;
        }
        Ok(())
    }

    /// Cells interact when they are two apart. What sleeps may reach one further in its other phase, and what
    /// is awake may spread at the speed of light.
    fn ship_in_danger(&self) -> Option<usize> {
        let bounds = self.ships.first().map(|_| self.dish.bounds())?;
        self.ships.iter().position(|ship| {
            let airspace = course(ship, BETWEEN_LOOKS as i32 + 3);
            are_near(airspace, bounds, 0)
                && !(self.dish.is_quiet(airspace) && self.dish.is_clear(course(ship, 3)))
        })
    }

    fn lift(&mut self, is_likely: impl Fn(u32, u32) -> bool) {
        let Self { dish, ships, known, suspects, taken, shape, .. } = self;
        dish.list_windows(is_likely, suspects);
        for suspect in suspects.drain(..) {
            let first = taken.len();
            dish.take_cluster(suspect, LARGEST_SHIP, taken);
            if !(5..=LARGEST_SHIP).contains(&(taken.len() - first)) {
                continue;
            }
            taken[first..].sort_unstable();
            let (x, y) = taken[first];
            shape.clear();
            shape.extend(moved(&taken[first..], (-x, -y)));
            let Some(ship) = known.get(shape).map(|ship| (Arc::clone(ship), (x, y))) else {
                continue;
            };
            if !ships.iter().any(|other| will_meet(&ship, other) || will_touch(&ship, other)) {
                ships.push(ship);
                taken.truncate(first);
            }
        }
        dish.put_back(taken.drain(..));
    }

    /// Whether every ship has left behind all that is on the dish.
    pub(super) fn have_ships_escaped(&self) -> bool {
        let [left, top, right, bottom] = self.dish.bounds();
        self.ships.iter().all(|ship| {
            let ((dx, dy), space) = (ship.0.orbit.displacement, course(ship, 3));
            dx < 0 && space[2] < left
                || dy < 0 && space[3] < top
                || dx > 0 && space[0] > right
                || dy > 0 && space[1] > bottom
        })
    }
}

/// The box that holds a ship until the next look, with a margin.
fn course((ship, (x, y)): &Placed, margin: i32) -> [i32; 4] {
    let ([left, top, right, bottom], (dx, dy)) = (ship.reach, ship.orbit.displacement);
    [
        x + left + PERIODS * dx.min(0) - margin,
        y + top + PERIODS * dy.min(0) - margin,
        x + right + PERIODS * dx.max(0) + margin,
        y + bottom + PERIODS * dy.max(0) + margin,
    ]
}
