//! The generations of a sought pattern, as unknowns of a model.

use super::cubes::Cell;
use super::law::Law;
use crate::constraint::{Lit, Model, Solution};
use crate::life::rule::Isometry;
use crate::life::study::object::Point;
use crate::life::{Rule, Topology};
use crate::{Budget, Stop};
use std::collections::{BTreeMap, BTreeSet};

/// The most cells, over all generations.
pub(super) const MOST_CELLS: usize = 40_000;

/// One generation. A cell that is not listed is dead.
#[derive(Clone, Default)]
pub(super) struct Layer(pub BTreeMap<Point, Cell>);

impl Layer {
    pub fn get(&self, place: Point) -> Cell {
        self.0.get(&place).copied().unwrap_or(Cell::Known(false))
    }

    /// Its unknowns, of which some may come more than once.
    pub fn unknowns(&self) -> impl Iterator<Item = Lit> {
        self.0.values().filter_map(|cell| cell.unknown())
    }

    pub fn live_cells(&self, solution: &Solution) -> Vec<Point> {
        let is_alive = |cell| match cell {
            Cell::Known(alive) => alive,
            Cell::Open(lit) => solution[lit],
        };
        self.0.iter().filter(|it| is_alive(*it.1)).map(|it| *it.0).collect()
    }
}

/// Turns and reflections about a centre, whose coordinates are doubled.
pub(super) struct Mirrors {
    pub group: Vec<Isometry>,
    pub centre: [i32; 2],
}

pub(super) struct History {
    pub model: Model,
    /// From the first generation to the last, which may be the first again.
    pub layers: Vec<Layer>,
    /// For even and odd layers.
    pub rules: [Rule; 2],
}

impl History {
    /// The generations after which the rule is the same again: 2 if it inverts the plane, and otherwise 1.
    pub fn tick(&self) -> usize {
        if self.rules[0] == self.rules[1] { 1 } else { 2 }
    }

    /// A layer that may be alive at some places. Cells that are each other's images share an unknown, so
    /// symmetry makes a search smaller.
    pub fn layer(
        &mut self,
        places: &BTreeSet<Point>,
        Mirrors { group, centre }: &Mirrors,
    ) -> Layer {
        let mut layer = Layer::default();
        for &place in places {
            let images = || group.iter().map(|it| it.about(*centre, place));
            if !layer.0.contains_key(&place) && images().all(|image| places.contains(&image)) {
                let cell = Cell::Open(self.model.bool());
                layer.0.extend(images().map(|image| (image, cell)));
            }
        }
        layer
    }

    /// Requires each layer to follow from the one before.
    pub fn obey_rule(&mut self, grid: Topology, budget: &Budget) -> Result<(), Stop> {
        let (mut laws, tick) = (self.rules.map(Law::new), self.tick());
        for (generation, pair) in self.layers.windows(2).enumerate() {
            let law = &mut laws[generation % tick];
            let mut places = reached(pair[0].0.keys().copied(), grid);
            places.extend(pair[1].0.keys());
            for place in places {
                budget.check()?;
                let cells = square(place, grid)
                    .map(|seen| seen.map_or(Cell::Known(false), |it| pair[0].get(it)));
                law.require(&mut self.model, place, cells, pair[1].get(place));
            }
        }
        Ok(())
    }

    pub fn fix(&mut self, cell: Cell, alive: bool) {
        match cell {
            Cell::Known(known) if known == alive => {}
            Cell::Known(_) => _ = self.model.clause([]),
            Cell::Open(lit) => _ = self.model.clause([if alive { lit } else { !lit }]),
        }
    }

    /// Requires that no layer of a cycle is the same as the one `lag` later.
    ///
    /// It also states that a cell can differ only if one of its square differed a generation before. That follows
    /// from the rule, but the search would have to learn it afresh for every cell and every state of its square.
    pub fn differ(&mut self, lag: usize) {
        let (period, model) = (self.layers.len() - 1, &mut self.model);
        let mut marks = BTreeMap::new();
        let mut mark = |one: Lit, other: Lit| {
            *marks.entry((one.min(other), one.max(other))).or_insert_with(|| {
                let differ = model.bool();
                for (one, other) in [(one, other), (!one, !other)] {
                    model.clause([!differ, one, other]);
                    model.clause([differ, !one, other]);
                }
                differ
            })
        };
        let differences = Vec::from_iter((0..period).map(|phase| {
            let (now, later) = (&self.layers[phase], &self.layers[(phase + lag) % period]);
            let marks = now
                .unknowns()
                .zip(later.unknowns())
                .map(|(now, later)| Cell::Open(mark(now, later)));
            Layer(now.0.keys().copied().zip(marks).collect())
        }));
        for (before, now) in differences.iter().zip(differences.iter().cycle().skip(1)) {
            model.clause(BTreeSet::from_iter(now.unknowns()));
            for (&place, differs) in now.0.keys().zip(now.unknowns()) {
                let causes = square(place, Topology::PLANE).into_iter().flatten();
                let causes = causes.filter_map(|cause| before.get(cause).unknown());
                model.clause(BTreeSet::from_iter(causes.chain([!differs])));
            }
        }
    }
}

/// The cells that are seen in the 3×3 square round a place, in reading order.
fn square((x, y): Point, grid: Topology) -> [Option<Point>; 9] {
    std::array::from_fn(|at| {
        let seen = grid.source((x + at as i32 % 3 - 1).into(), (y + at as i32 / 3 - 1).into());
        seen.map(|(x, y)| (x as i32, y as i32))
    })
}

/// The places that some cells can affect in one generation.
pub(super) fn reached(places: impl Iterator<Item = Point>, grid: Topology) -> BTreeSet<Point> {
    places.flat_map(|place| square(place, grid)).flatten().collect()
}
