//! Spaceships that are far from everything else, which need no stepping.
//!
//! A soup throws out gliders, and soon they are most of what is awake. So before each *leg* of a run:
//!
//! ```text
//! rest = the rectangle round the tiles that are asleep or crowded
//! group the other tiles outside it into islands, at least two tiles apart
//! an island is a ship if a step only moves it;  add any other to rest
//! add to rest the ships, flying or not, that may come near each other in this leg
//! a ship flies if its path is further from rest than light can go in this leg
//! ```
//!
//! Compare the pattern with one that has only the ships that meet no other. They differ only within `rest`, so
//! in this leg they can differ only as far from it as light can go. Beyond that, each ship just moves.

use super::{Position, Tiles};
use crate::life::Rect;
use crate::life::engine::kernel::{Kernel, REACH};
use crate::life::leaf::Leaf;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Things that are this far apart have no cell near both within a step.
const APART: i128 = 2 * REACH as i128 + 2;
/// A heavyweight spaceship has at most 18 cells.
const MOST_CELLS_IN_A_TILE: u32 = 24;
const MOST_CELLS: usize = 200;
/// Beyond these numbers, the pattern is HashLife's kind, and no more ships are sought.
const MOST_STRAYS: usize = 1024;
const MOST_SHIPS: usize = 4096;
const MOST_SHAPES: usize = 4096;

type Shape = Arc<[(i32, i32)]>;

pub(super) struct Ship {
    /// Its cells, from its top left corner.
    shape: Shape,
    rect: Rect,
    /// For each step.
    velocity: (i128, i128),
    is_flying: bool,
}

impl Ship {
    pub(super) fn cells(&self) -> impl Iterator<Item = (i128, i128)> {
        self.shape
            .iter()
            .map(|&(x, y)| (self.rect.left + i128::from(x), self.rect.top + i128::from(y)))
    }

    fn after(&self, steps: usize) -> Rect {
        let (x, y) = (self.velocity.0 * steps as i128, self.velocity.1 * steps as i128);
        Rect::new(self.rect.left + x, self.rect.top + y, self.rect.width(), self.rect.height())
    }

    /// With half the distance that it must keep from anything else.
    fn path(&self, steps: usize) -> Rect {
        self.rect.union(self.after(steps)).grown(APART / 2)
    }
}

/// The ships that are flying, and so are not on the tiles.
#[derive(Default)]
pub(super) struct Fleet {
    pub(super) ships: Vec<Ship>,
    /// How many tiles the last plan looked at closely.
    pub(super) strays: usize,
    /// The velocity of each shape that has been tried, if it moves.
    tried: FxHashMap<Shape, Option<(i128, i128)>>,
}

impl Fleet {
    pub(super) fn fly(&mut self, steps: usize) {
        self.ships.iter_mut().for_each(|ship| ship.rect = ship.after(steps));
    }

    /// Gives up all its ships. The next leg may start from the other parity, so it forgets their shapes too.
    pub(super) fn land(&mut self) -> Vec<(i128, i128)> {
        self.tried.clear();
        std::mem::take(&mut self.ships).iter().flat_map(Ship::cells).collect()
    }

    /// Decides which ships fly for the next steps, and returns the cells of those that take off or land.
    pub(super) fn plan(
        &mut self,
        zones: &[Tiles],
        steps: usize,
        kernel: &Kernel,
        is_odd: bool,
    ) -> Vec<(i128, i128)> {
        let (mut rest, strays) = survey(zones, self.ships.len() < MOST_SHIPS);
        let core = rest;
        self.strays = strays.len();
        let mut widen = |rect: Rect| rest = Some(rest.map_or(rect, |rest| rest.union(rect)));
        for cells in islands(strays, zones[0].phase) {
            let rects = cells.iter().map(|&(x, y)| Rect::new(x, y, 1, 1));
            let Some(rect) = rects.reduce(Rect::union) else { continue };
            let is_clear = core.is_none_or(|core| core.grown(APART).intersection(rect).is_none());
            match (is_clear && cells.len() <= MOST_CELLS)
                .then(|| self.identify(&cells, rect, kernel, is_odd))
            {
                Some(Some(ship)) => self.ships.push(ship),
                _ => widen(rect),
            }
        }
        self.ships.sort_unstable_by_key(|ship| ship.path(steps).left);
        let paths = Vec::from_iter(self.ships.iter().map(|ship| (ship.path(steps), ship.velocity)));
        for (at, &(path, velocity)) in paths.iter().enumerate() {
            let abreast = paths[at + 1..].iter().take_while(|other| other.0.left < path.right);
            let crossing =
                abreast.filter(|other| other.1 != velocity && other.0.intersection(path).is_some());
            crossing.for_each(|other| widen(other.0.union(path)));
        }
        let reach = rest.map(|rest| rest.grown(steps as i128 * i128::from(REACH) + APART / 2));
        let mut toggled = Vec::new();
        self.ships.retain_mut(|ship| {
            let flies = reach.is_none_or(|reach| reach.intersection(ship.path(steps)).is_none());
            if std::mem::replace(&mut ship.is_flying, flies) != flies {
                toggled.extend(ship.cells());
            }
            flies
        });
        toggled
    }

    fn identify(
        &mut self,
        cells: &[(i128, i128)],
        rect: Rect,
        kernel: &Kernel,
        is_odd: bool,
    ) -> Option<Ship> {
        let mut shape = Vec::from_iter(
            cells.iter().map(|(x, y)| ((x - rect.left) as i32, (y - rect.top) as i32)),
        );
        shape.sort_unstable();
        if self.tried.len() == MOST_SHAPES {
            self.tried.clear();
        }
        let shape = Shape::from(shape);
        let tried = self.tried.entry(shape.clone());
        let velocity = (*tried.or_insert_with(|| velocity(&shape, kernel, is_odd)))?;
        Some(Ship { shape, rect, velocity, is_flying: false })
    }
}

/// The cells of a tile's leaf, in a phase.
fn rect_of((i, j): Position, phase: usize) -> Rect {
    let shift = 8 * phase as i128;
    Rect::new(16 * i128::from(i) + shift, 16 * i128::from(j) + shift, 16, 16)
}

/// The rectangle round the tiles that are taken to hold no ship, and the leaves outside it.
fn survey(zones: &[Tiles], wants_ships: bool) -> (Option<Rect>, FxHashMap<Position, Leaf>) {
    let (mut least, mut most, mut strays) =
        ((i64::MAX, i64::MAX), (i64::MIN, i64::MIN), Vec::new());
    let is_within = |(i, j): Position, least: Position, most: Position| {
        (least.0..=most.0).contains(&i) && (least.1..=most.1).contains(&j)
    };
    for zone in zones {
        for tile in zone.own() {
            let (position, leaf) = (zone.positions[tile], &zone.leaves[zone.phase][tile]);
            if is_within(position, least, most) || *leaf == Leaf::EMPTY {
                continue;
            } else if wants_ships
                && zone.is_awake[tile]
                && leaf.population() <= MOST_CELLS_IN_A_TILE
            {
                strays.push((position, *leaf));
            } else {
                least = (least.0.min(position.0), least.1.min(position.1));
                most = (most.0.max(position.0), most.1.max(position.1));
            }
        }
    }
    strays.retain(|stray| !is_within(stray.0, least, most));
    let rect = |position| rect_of(position, zones[0].phase);
    let core = (least.0 <= most.0).then(|| rect(least).union(rect(most)));
    if strays.len() > MOST_STRAYS {
        return (
            strays.iter().map(|it| rect(it.0)).chain(core).reduce(Rect::union),
            FxHashMap::default(),
        );
    }
    (core, strays.into_iter().collect())
}

/// The cells of each group of leaves that has two empty ones between it and any other.
fn islands(mut leaves: FxHashMap<Position, Leaf>, phase: usize) -> Vec<Vec<(i128, i128)>> {
    let mut islands = Vec::new();
    for start in Vec::from_iter(leaves.keys().copied()) {
        let (mut cells, mut open) = (Vec::new(), Vec::from_iter(leaves.remove_entry(&start)));
        while let Some(((i, j), leaf)) = open.pop() {
            let Rect { left, top, .. } = rect_of((i, j), phase);
            cells.extend(leaf.cells().map(|(x, y)| (left + x as i128, top + y as i128)));
            open.extend(
                (0..25).filter_map(|at| leaves.remove_entry(&(i + at % 5 - 2, j + at / 5 - 2))),
            );
        }
        islands.push(cells);
    }
    islands
}

/// How far a step moves some sorted cells, if that is all that it does to them.
fn velocity(shape: &[(i32, i32)], kernel: &Kernel, is_odd: bool) -> Option<(i128, i128)> {
    let (mut tiles, mut later) = (Tiles::of_cells(shape), Vec::new());
    tiles.step(kernel, REACH, is_odd);
    tiles.each_cell(|x, y| later.push((x as i32 + 8, y as i32 + 8)));
    later.sort_unstable();
    let (dx, dy) = (later.first()?.0 - shape[0].0, later[0].1 - shape[0].1);
    let is_moved = shape.iter().map(|(x, y)| (x + dx, y + dy)).eq(later);
    (is_moved && (dx, dy) != (0, 0)).then_some((dx.into(), dy.into()))
}
