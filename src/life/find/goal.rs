//! What is sought, and its statement as a [`History`].

use super::cubes::Cell;
use super::history::{History, Layer, MOST_CELLS, Mirrors, reached};
use super::{FindError, Finder};
use crate::Budget;
use crate::constraint::{Method, Model, Solver};
use crate::life::rule::Isometry;
use crate::life::study::object::{Point, extent, points};
use crate::life::symmetry::D8;
use crate::life::{Pattern, Symmetry, Topology};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
pub(super) enum Goal {
    Predecessor {
        target: Box<Pattern>,
        margin: u32,
    },
    /// It comes back, perhaps somewhere else.
    Repeats {
        size: (u32, u32),
        displacement: Point,
    },
    Eater,
}

/// A history, and where on the grid its cell (0, 0) is.
pub(super) struct Statement {
    pub history: History,
    pub origin: (i128, i128),
}

impl Statement {
    pub fn solver(&self) -> Result<Solver, FindError> {
        Solver::new(&self.history.model, Method::Learning).map_err(|_| FindError::TooLarge)
    }
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, FindError> {
    Err(FindError::Unsuitable(reason.into()))
}

impl Finder {
    pub(super) fn state(&self, budget: &Budget) -> Result<Statement, FindError> {
        let (mut rules, generations) = (self.world.rule.phases(), self.generations as usize);
        rules.rotate_left(self.first_generation() as usize);
        let is_predecessor = matches!(self.goal, Goal::Predecessor { .. });
        if generations == 0 {
            return refuse("a period or a number of generations must be at least 1");
        } else if !is_predecessor && self.world.topology != Topology::PLANE {
            return refuse("only a predecessor can be sought on a bounded grid");
        } else if !is_predecessor && rules[0] != rules[1] && generations % 2 == 1 {
            return refuse(
                "this rule inverts the plane at each generation, so a period must be even",
            );
        }
        let mut history = History { model: Model::new(), layers: Vec::new(), rules };
        let (origin, frame) = match &self.goal {
            Goal::Predecessor { target, margin } => {
                self.predecessor_of(target, *margin, &mut history)?
            }
            &Goal::Repeats { size, displacement } => {
                ((0, 0), self.orbit(size, displacement, &mut history)?)
            }
            Goal::Eater => ((0, 0), self.eater_of_food(&mut history)?),
        };
        self.apply_template(frame, &mut history)?;
        history.obey_rule(self.world.topology, budget)?;
        Ok(Statement { history, origin })
    }

    /// The same, with symmetry broken. A template or a bounded grid may tell a pattern from its images.
    pub(super) fn state_leaders(
        &self,
        in_any_phase: bool,
        budget: &Budget,
    ) -> Result<Statement, FindError> {
        let mut statement = self.state(budget)?;
        if self.template.is_none() && self.world.topology == Topology::PLANE {
            statement.history.keep_leaders(self.is_cycle() && in_any_phase);
        }
        Ok(statement)
    }

    pub(super) fn is_cycle(&self) -> bool {
        matches!(self.goal, Goal::Repeats { displacement: (0, 0), .. })
    }

    /// The generation of a find. Under a rule that inverts the plane, a predecessor may need an odd one.
    pub(super) fn first_generation(&self) -> u64 {
        let [even, odd] = self.world.rule.phases();
        match &self.goal {
            Goal::Predecessor { target, .. } if even != odd => {
                u64::from(target.generation.0.bit(0) ^ (self.generations % 2 == 1))
            }
            _ => 0,
        }
    }

    fn predecessor_of(
        &self,
        target: &Pattern,
        margin: u32,
        history: &mut History,
    ) -> Result<((i128, i128), [i32; 4]), FindError> {
        let grid = self.world.topology;
        let Some(bounds) = target.bounds() else { return refuse("the target has no live cells") };
        let rect = bounds.to_rect().filter(|rect| rect.area() <= MOST_CELLS as i128);
        let rect = rect.ok_or(FindError::TooLarge)?;
        if !grid.extent().covers(rect) {
            return refuse("the target does not fit on the grid");
        }
        let origin = if grid == Topology::PLANE { (rect.left, rect.top) } else { (0, 0) };
        let cells = points(target, Some(origin)).ok_or(FindError::TooLarge)?.0;
        let margin = margin.min(MOST_CELLS as u32) as i32;
        let [left, top, right, bottom] = extent(cells.iter().copied());
        let frame = [left - margin, top - margin, right + margin, bottom + margin];
        // A margin that runs off a torus comes back on its other side.
        self.places(frame)?;
        let mut places = self.places([left, top, right, bottom])?;
        (0..margin).for_each(|_| places = reached(places.iter().copied(), grid));
        let (mut mirrors, mut total) = (self.mirrors(frame, (0, 0))?, 0);
        for _ in 0..self.generations {
            total += places.len();
            (total <= MOST_CELLS).then_some(()).ok_or(FindError::TooLarge)?;
            let layer = history.layer(&places, &mirrors);
            history.layers.push(layer);
            places = reached(places.into_iter(), grid);
            mirrors.group.truncate(1);
        }
        history
            .layers
            .push(Layer(cells.into_iter().map(|cell| (cell, Cell::Known(true))).collect()));
        Ok((origin, frame))
    }

    fn orbit(
        &self,
        size: (u32, u32),
        (dx, dy): Point,
        history: &mut History,
    ) -> Result<[i32; 4], FindError> {
        let (frame, period) = (frame_of(size)?, self.generations as usize);
        let (places, mirrors) = (self.places(frame)?, self.mirrors(frame, (dx, dy))?);
        (places.len().saturating_mul(period) <= MOST_CELLS)
            .then_some(())
            .ok_or(FindError::TooLarge)?;
        let stays =
            |&(x, y): &Point| places.contains(&(x.saturating_add(dx), y.saturating_add(dy)));
        let first = history.layer(&places.iter().copied().filter(stays).collect(), &mirrors);
        let last = Layer(first.0.iter().map(|(&(x, y), &cell)| ((x + dx, y + dy), cell)).collect());
        history.model.clause(BTreeSet::from_iter(first.unknowns()));
        let between = Vec::from_iter((1..period).map(|_| history.layer(&places, &mirrors)));
        history.layers = [vec![first], between, vec![last]].concat();
        let tick = history.tick();
        let is_shorter = |it: &usize| period.is_multiple_of(*it) && (dx, dy) == (0, 0);
        let shorter = Vec::from_iter((tick..period).step_by(tick).filter(is_shorter));
        // What repeats with a period repeats with its multiples, so only the longest need be ruled out.
        let is_longest =
            |&&one: &&usize| !shorter.iter().any(|&it| it > one && it.is_multiple_of(one));
        shorter.iter().filter(is_longest).for_each(|&it| history.differ(it));
        Ok(frame)
    }

    /// The last layer is a still life, so one more follows it. The first is that with the food.
    fn eater_of_food(&self, history: &mut History) -> Result<[i32; 4], FindError> {
        let Some(template) = &self.template else { return refuse("an eater needs a template") };
        let (frame, last) = (frame_of(template.size())?, self.generations as usize);
        let (mut places, mut mirrors) = (self.places(frame)?, self.mirrors(frame, (0, 0))?);
        (places.len().saturating_mul(last) <= MOST_CELLS)
            .then_some(())
            .ok_or(FindError::TooLarge)?;
        let is_on =
            |when: usize| template.known().filter(move |it| it.0 == when && it.2).map(|it| it.1);
        let food = &BTreeSet::from_iter(is_on(0)) - &BTreeSet::from_iter(is_on(last));
        if food.is_empty() {
            return refuse("the template has nothing to eat: draw that in generation 0");
        } else if history.tick() == 2 {
            return refuse(
                "this rule inverts the plane at each generation, so it has no still lifes",
            );
        }
        let eater = history.layer(&(&places - &food), &mirrors);
        history.model.clause(BTreeSet::from_iter(eater.unknowns()));
        let mut first = eater.clone();
        first.0.extend(food.iter().map(|&place| (place, Cell::Known(true))));
        mirrors.group.truncate(1);
        places.extend(food);
        let between = Vec::from_iter((1..last).map(|_| history.layer(&places, &mirrors)));
        history.layers = [vec![first], between, vec![eater.clone(), eater]].concat();
        Ok(frame)
    }

    fn apply_template(&self, frame: [i32; 4], history: &mut History) -> Result<(), FindError> {
        let Some(template) = &self.template else { return Ok(()) };
        let ([left, top, right, bottom], (width, height)) = (frame, template.size());
        let room = ((right - left + 1) as u32, (bottom - top + 1) as u32);
        if width > room.0 || height > room.1 {
            return refuse(format!(
                "the template is {width}x{height}, and the box is only {}x{}",
                room.0, room.1
            ));
        } else if template.last_generation() > self.generations {
            let [drawn, last] = [template.last_generation(), self.generations];
            return refuse(format!(
                "the template has generation {drawn}, and the search ends at {last}"
            ));
        }
        for (generation, (x, y), alive) in template.known() {
            let place = self.world.topology.source((left + x).into(), (top + y).into());
            let cell = place.map(|(x, y)| history.layers[generation].get((x as i32, y as i32)));
            history.fix(cell.unwrap_or(Cell::Known(false)), alive);
        }
        Ok(())
    }

    fn places(&self, [left, top, right, bottom]: [i32; 4]) -> Result<BTreeSet<Point>, FindError> {
        let area = i64::from(right - left + 1) * i64::from(bottom - top + 1);
        (area <= MOST_CELLS as i64).then_some(()).ok_or(FindError::TooLarge)?;
        Ok((left..=right).flat_map(|x| (top..=bottom).map(move |y| (x, y))).collect())
    }

    /// The symmetry, turned so that it keeps a displacement and if possible is about the middle of the box.
    fn mirrors(&self, frame: [i32; 4], displacement: Point) -> Result<Mirrors, FindError> {
        let keeps = |it: &(Mirrors, bool)| {
            it.0.group.iter().all(|it| it.apply(displacement) == displacement)
        };
        let ways = D8.iter().take(if self.symmetry.soup_width.is_some() { 8 } else { 1 });
        let ways = ways.map(|&turn| turned(self.symmetry, turn, frame)).filter(keeps);
        match ways.min_by_key(|&(_, is_off_centre)| is_off_centre) {
            Some((mirrors, _)) => Ok(mirrors),
            None => {
                refuse(format!("nothing with the symmetry {} can move that way", self.symmetry))
            }
        }
    }
}

fn frame_of((width, height): (u32, u32)) -> Result<[i32; 4], FindError> {
    match width.max(height) as usize {
        _ if width.min(height) == 0 => refuse("the box has no cells"),
        ..=MOST_CELLS => Ok([0, 0, width as i32 - 1, height as i32 - 1]),
        _ => Err(FindError::TooLarge),
    }
}

/// A symmetry, turned, about the middle of a box. If it cannot have its centre there, it has the nearest above
/// and to the left, and says so. Whatever has that symmetry and fits the box can be moved to that centre.
fn turned(
    symmetry: Symmetry,
    turn: Isometry,
    [left, top, right, bottom]: [i32; 4],
) -> (Mirrors, bool) {
    let [(a, b), (c, d)] = turn.0;
    let back = Isometry([(a, c), (b, d)]);
    let conjugate = |it: &Isometry| Isometry(back.0.map(|axis| turn.apply(it.apply(axis))));
    let group = Vec::from_iter(symmetry.group.iter().map(conjugate));
    let (mut sides, mut is_between) = ([right - left, bottom - top], symmetry.is_between);
    if a == 0 {
        is_between.reverse();
    }
    if group.iter().any(|it| it.0[0].0 == 0) {
        sides = [sides[0].min(sides[1]); 2];
    }
    let misfits =
        [0, 1].map(|axis| is_between[axis].is_some_and(|it| it != (sides[axis] % 2 == 1)));
    let centre = [0, 1].map(|axis| 2 * [left, top][axis] + sides[axis] - i32::from(misfits[axis]));
    (Mirrors { group, centre }, misfits != [false; 2])
}
