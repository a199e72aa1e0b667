//! The pattern that is running, and the window on it.

use crate::files::macrocell;
use engine::{Fault, Reply, budget, js};
use js_sys::Uint32Array;
use quandary::life::{Pattern, Universe, Viewport};
use quandary::{Natural, Stop};
use serde_json::json;
use std::mem;
use std::time::Duration;
use wasm_bindgen::prelude::*;

struct Session {
    /// The pattern as it was last edited, from which the past is replayed.
    start: Pattern,
    universe: Universe,
    target: Natural,
    viewport: Viewport,
}

thread_local! {
    static SESSION: std::cell::RefCell<Session> = Session {
        start: Pattern::default(),
        universe: Universe::new(Pattern::default()),
        target: Natural::default(),
        viewport: Viewport::new([1, 1]),
    }
    .into();
}

fn with<T>(work: impl FnOnce(&mut Session) -> T) -> T {
    SESSION.with_borrow_mut(work)
}

impl Session {
    fn edit<T>(&mut self, change: impl FnOnce(&mut Pattern) -> T) -> T {
        let mut pattern =
            mem::replace(&mut self.universe, Universe::new(Pattern::default())).into_pattern();
        let result = change(&mut pattern);
        (self.target, self.universe) = (pattern.generation().clone(), Universe::new(pattern));
        result
    }

    fn aim_after(&mut self, generations: &Natural) -> Reply<()> {
        let target = self.universe.generation() + generations;
        if target > Natural::power_of_two(1024) {
            return Err(Fault::new("the run would pass the limit of generation 2^1024"));
        }
        self.target = target;
        Ok(())
    }
}

#[wasm_bindgen]
pub fn load(pattern: &str) -> Reply<()> {
    let start: Pattern = pattern.parse()?;
    with(|it| {
        it.edit(|pattern| pattern.clone_from(&start));
        it.start = start;
    });
    Ok(())
}

/// Sets the target so many generations on.
#[wasm_bindgen(js_name = aimAfter)]
pub fn aim_after(generations: &str) -> Reply<()> {
    with(|it| it.aim_after(&generations.parse()?))
}

/// Sets the target to a generation, or to the start if that is later.
#[wasm_bindgen(js_name = aimAt)]
pub fn aim_at(generation: &str) -> Reply<()> {
    let generation: Natural = generation.parse()?;
    with(|it| {
        if generation < *it.universe.generation() {
            it.universe = Universe::new(it.start.clone());
        }
        it.aim_after(&generation.saturating_sub(it.universe.generation()))
    })
}

/// Runs towards the target for at most about so long, and says whether it is there.
#[wasm_bindgen]
pub fn advance(milliseconds: u32) -> Reply<bool> {
    let budget = budget().time(Duration::from_millis(milliseconds.into()));
    match with(|it| {
        it.universe.advance(&it.target.saturating_sub(it.universe.generation()), &budget)
    }) {
        Err(Stop::Time) => Ok(false),
        ended => Ok(ended.map(|()| true)?),
    }
}

#[wasm_bindgen(unchecked_return_type = "Replies.Census")]
pub fn status() -> JsValue {
    with(|it| {
        js(json!({
            "generation": it.universe.generation().to_string(),
            "population": it.universe.population().to_string(),
            "rule": it.start.world().to_string(),
            "scale": it.viewport.to_string(),
            "showsCells": it.viewport.shows_cells(),
        }))
    })
}

#[wasm_bindgen]
pub fn comments() -> Vec<String> {
    with(|it| it.start.comments().to_vec())
}

/// Sets each pixel to one of the palette's four. A new array for each frame would cost more than the painting.
#[wasm_bindgen]
pub fn paint(pixels: Uint32Array, width: usize, palette: &[u32]) -> Reply<Uint32Array> {
    let palette = palette.try_into()?;
    with(|it| {
        it.viewport.resize([width, pixels.length() as usize / width]);
        pixels.copy_from(&it.viewport.paint(it.universe.pattern(), palette));
    });
    Ok(pixels)
}

#[wasm_bindgen]
pub fn pan(across: i32, down: i32) {
    with(|it| it.viewport.pan([across, down]));
}

#[wasm_bindgen]
pub fn zoom(steps: i32, x: i32, y: i32) {
    with(|it| it.viewport.zoom(steps, [x, y]));
}

#[wasm_bindgen]
pub fn fit(width: usize, height: usize) {
    with(|it| {
        it.viewport.resize([width, height]);
        it.viewport.fit(it.universe.pattern());
    });
}

#[wasm_bindgen(js_name = isAlive)]
pub fn is_alive(x: i32, y: i32) -> bool {
    with(|it| {
        let (x, y) = it.viewport.cell_at([x, y]);
        it.universe.pattern().get(x, y)
    })
}

/// Changes the cells under a line from one pixel to another.
#[wasm_bindgen]
pub fn draw(x: i32, y: i32, to_x: i32, to_y: i32, is_alive: bool) {
    let length = (to_x - x).abs().max((to_y - y).abs()).max(1);
    let point = |along| [x + (to_x - x) * along / length, y + (to_y - y) * along / length];
    with(|it| {
        let mut cells = Vec::from_iter((0..=length).map(|along| it.viewport.cell_at(point(along))));
        cells.dedup();
        it.edit(|pattern| cells.into_iter().for_each(|(x, y)| _ = pattern.set(x, y, is_alive)));
    });
}

#[wasm_bindgen(js_name = setRule)]
pub fn set_rule(rule: &str) -> Reply<()> {
    let world = rule.parse()?;
    Ok(with(|it| it.edit(|pattern| pattern.set_world(world)))?)
}

/// Makes the pattern as it is now the start, and gives its text.
#[wasm_bindgen]
pub fn commit() -> Reply<String> {
    with(|it| {
        it.start = it.universe.pattern().clone();
        macrocell(&it.start)
    })
}

/// The text of the pattern as it is now.
#[wasm_bindgen]
pub fn current() -> Reply<String> {
    with(|it| macrocell(it.universe.pattern()))
}

/// The power of two next above or below a number of generations, as it may be typed.
#[wasm_bindgen(js_name = nextStep)]
pub fn next_step(step: &str, is_up: bool) -> Reply<String> {
    let step: Natural = step.parse()?;
    let is_past = |power: Natural| if is_up { power > step } else { power >= step };
    let past = (0..1000).find(|&exponent| is_past(Natural::power_of_two(exponent))).unwrap_or(1000);
    Ok(match past.saturating_sub(u32::from(!is_up)) {
        exponent @ ..=10 => (1 << exponent).to_string(),
        exponent => format!("2^{exponent}"),
    })
}
