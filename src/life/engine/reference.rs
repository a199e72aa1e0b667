//! The plain statement of Life, which the other engines are tested against.

use super::task::Task;
use crate::Stop;
use crate::comonad::Torus;
use crate::life::cells::Cells;
use crate::life::{Pattern, Rect, Rule, Topology, World};

/// One generation of every cell.
fn step(torus: &Torus<bool>, rule: Rule) -> Torus<bool> {
    torus.extend(|here| rule.next(*here.extract(), here.neighbours().map(|&alive| alive)))
}

/// Runs a few generations: about four million cells' worth, so that the budget is looked at often.
pub(super) fn run(pattern: &mut Pattern, task: &mut Task) -> Result<(), Stop> {
    let (cells, world) = (&pattern.cells, pattern.world);
    let area = super::window(cells, world.topology, 0).map_or(1, |window| window.area());
    let generations = task.left_up_to(((1 << 22) / area).clamp(1, 8) as u64);
    if let Some(cells) =
        run_for(cells, world, generations, task.is_odd(), task.meter.memory_limit())?
    {
        pattern.cells = cells;
    }
    task.count(generations);
    Ok(())
}

/// Runs some generations on a torus with a border: wide enough that the cells cannot reach it where
/// the grid is endless, and elsewhere one cell wide and showing what the topology does.
fn run_for(
    cells: &Cells,
    world: World,
    generations: u64,
    is_odd: bool,
    most_bytes: usize,
) -> Result<Option<Cells>, Stop> {
    let Some(window) = super::window(cells, world.topology, generations.into()) else {
        return Ok(None);
    };
    let frame = window.grown(1);
    if frame.area() > most_bytes.min(1 << 30) as i128 / 4 {
        return Err(Stop::Memory);
    }
    let mut torus = Torus::from_fn(frame.width() as usize, frame.height() as usize, |_, _| false)
        .ok_or(Stop::Memory)?;
    cells.each_cell(window, |x, y| {
        torus.set((x - frame.left) as isize, (y - frame.top) as isize, true)
    });
    let rules = world.rule.phases();
    for generation in 0..generations {
        set_border(&mut torus, window, world.topology);
        torus = step(&torus, rules[(generation as usize + usize::from(is_odd)) % 2]);
    }
    let places =
        (frame.top..frame.bottom).flat_map(|y| (frame.left..frame.right).map(move |x| (x, y)));
    let live = places
        .zip(torus.cells())
        .filter(|&((x, y), &alive)| alive && window.contains(x, y))
        .map(|cell| cell.0);
    Ok(Some(Pattern::from_cells(world, live).map_err(|_| Stop::Memory)?.cells))
}

fn set_border(torus: &mut Torus<bool>, window: Rect, topology: Topology) {
    let offset = |x: i128, y: i128| ((x - window.left + 1) as isize, (y - window.top + 1) as isize);
    for (x, y) in window.ring() {
        let source = topology
            .source(x, y)
            .filter(|&(x, y)| window.contains(x, y))
            .map(|(x, y)| offset(x, y));
        let ((dx, dy), alive) = (offset(x, y), source.is_some_and(|(dx, dy)| *torus.get(dx, dy)));
        torus.set(dx, dy, alive);
    }
}
