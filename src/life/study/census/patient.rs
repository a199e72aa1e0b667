//! The patient way with a soup, in any rule: run it on tiles, and whenever its population looks steady, try to
//! separate it into objects that will never meet.

use super::linear;
use crate::life::Rule;
use crate::life::engine::{Kernel, Tiles};
use crate::life::study::ash::{Ash, Separator};
use crate::life::study::object::Point;
use crate::life::study::trend::gaining_period;
use crate::{Budget, Stop};
use std::sync::Arc;

pub(super) const LONGEST_LIFE: u64 = 100_000;
/// Generations between looks at the population: a multiple of the commonest periods.
const BETWEEN_LOOKS: u64 = 48;
const MOST_AWAKE: usize = 2000;
const MOST_TILES: usize = 30_000;

pub(super) enum Fate {
    Settled(Ash),
    /// It grows for ever. These are the codes of its engines, and of what else it has so far.
    Growing(Vec<Arc<str>>),
    Unsettled,
}

pub(super) struct Patient {
    kernel: Kernel,
    tiles: Tiles,
    is_strobing: bool,
}

impl Patient {
    pub(super) fn new(rule: Rule) -> Self {
        let [even, odd] = rule.phases();
        Self { kernel: Kernel::new(rule), tiles: Tiles::empty(), is_strobing: even != odd }
    }

    /// Unless `names_growth`, a soup that grows is unsettled.
    pub(super) fn settle(
        &mut self,
        soup: &[Point],
        separator: &mut Separator,
        names_growth: bool,
        budget: &Budget,
    ) -> Result<Fate, Stop> {
        let looks = LONGEST_LIFE / BETWEEN_LOOKS;
        self.tiles = Tiles::of_cells(soup);
        let (mut populations, mut steady, mut wait, mut next_try) = (vec![0], 0, 1, 8192);
        for look in 1..looks {
            let generation = look * BETWEEN_LOOKS;
            let step = |_, _| self.tiles.step(&self.kernel, 8, false);
            let awake = (0..BETWEEN_LOOKS / 8).fold(0, step);
            if awake > MOST_AWAKE || self.tiles.len() > MOST_TILES {
                break;
            } else if look % 16 == 0 {
                budget.check()?;
            }
            let population = self.tiles.population() as i64;
            steady = if populations.last() == Some(&population) { steady + 1 } else { 0 };
            populations.push(population);
            // An unusual period keeps the population from looking steady, so now and then try anyway.
            let (is_due, is_last) = (generation >= next_try, look == looks - 1);
            if awake == 0 || steady > wait || is_due {
                let longest = if is_due { (generation / 128).min(256) } else { BETWEEN_LOOKS };
                if let Some(clusters) =
                    separator.separate(&self.cells(), longest as usize, budget)?
                {
                    return Ok(Fate::Settled(Ash { clusters, generation, settled_by: generation }));
                }
                (steady, wait) = (0, wait + 1);
            }
            if is_due {
                next_try *= 2;
            }
            if names_growth
                && (is_last || is_due && gaining_period(&populations).is_some())
                && let Some(codes) = self.growth(separator, budget)?
            {
                return Ok(Fate::Growing(codes));
            }
        }
        Ok(Fate::Unsettled)
    }

    fn cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        self.tiles.each_cell(|x, y| cells.push((x as i32, y as i32)));
        cells.sort_unstable();
        cells
    }

    /// The codes of all that is there, if whatever does not repeat grows steadily on its own.
    fn growth(
        &self,
        separator: &mut Separator,
        budget: &Budget,
    ) -> Result<Option<Vec<Arc<str>>>, Stop> {
        let (engines, mut codes) = linear::engines(&self.cells(), separator, budget)?;
        for engine in &engines {
            let Some(populations) = self.populations(engine, budget)? else { return Ok(None) };
            let Some(code) = linear::code(&populations) else { return Ok(None) };
            codes.push(code.into());
        }
        Ok((!engines.is_empty()).then_some(codes))
    }

    /// Those of some cells on their own, once they have got over being cut out, unless they explode.
    fn populations(&self, cells: &[Point], budget: &Budget) -> Result<Option<Vec<i64>>, Stop> {
        const RECOVERY: usize = 2048;
        let (mut tiles, mut populations) = (Tiles::of_cells(cells), Vec::new());
        for generation in 0..RECOVERY + linear::SAMPLES {
            if generation >= RECOVERY {
                populations.push(tiles.population() as i64);
            }
            let is_odd = self.is_strobing && generation % 2 == 1;
            if tiles.step(&self.kernel, 1, is_odd) > MOST_AWAKE {
                return Ok(None);
            } else if generation % 256 == 0 {
                budget.check()?;
            }
        }
        Ok(Some(populations))
    }
}
