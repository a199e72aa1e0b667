//! The period of a gun or a puffer.
//!
//! The population does not give the period. The growth of a gun of period 165 repeats every 330
//! generations if its ships change size every other generation, and that of a puffer which comes back
//! mirrored repeats twice a period.
//!
//! So the period is found from the *machinery*: the clusters that do not repeat on their own. A
//! cluster that does repeat is *idle*. A *view* is a cluster of machinery with the cells around it,
//! in coordinates relative to that cluster. The views repeat with the machine's period, however fast
//! it travels.

use super::ash::clusters;
use super::object::{Orbit, Point, extent, moved, points};
use crate::life::{Pattern, Rect, Rule, Universe};
use crate::{Budget, Stop};
use rustc_hash::FxHashMap;

/// What takes longer than this to repeat on its own counts as machinery.
const LONGEST_IDLE_PERIOD: usize = 30;
/// How far a view reaches beyond its cluster: far enough to include the oscillators that act on it.
const MARGIN: i32 = 12;
/// The machinery's period is taken to divide n times the period of growth, for some n up to this.
const MOST_MULTIPLES: u64 = 8;

/// Each cluster of machinery with the cells around it, measured from its first cell; sorted.
type Views = Vec<Vec<Point>>;

struct Watcher<'a> {
    rules: [Rule; 2],
    /// Where machinery is looked for.
    window: Rect,
    is_idle: FxHashMap<Vec<Point>, bool>,
    budget: &'a Budget,
}

/// The period of a pattern that began as `start` and by `now`, an even generation, is gaining the same
/// number of cells every `growth` generations.
pub(super) fn period(
    start: &Pattern,
    now: &Pattern,
    growth: u64,
    budget: &Budget,
) -> Result<u64, Stop> {
    let rules = start.world.rule.phases();
    // A B0 rule that is emulated by two alternating rules can be compared only at even generations.
    let tick = if rules[0] == rules[1] { 1 } else { 2 };
    let divides = |period: &u64| (1..=MOST_MULTIPLES).any(|n| (n * growth).is_multiple_of(*period));
    let periods: Vec<u64> =
        (tick..=MOST_MULTIPLES * growth).step_by(tick as usize).filter(divides).collect();
    let mut later = Universe::new(now.clone()).threads(1);
    later.advance(&(MOST_MULTIPLES * growth).into(), budget)?;
    let later = later.into_pattern();
    // A gun's ships may have too long a period to count as idle, and then the views never repeat. So
    // the second try looks only where the pattern started.
    let home = start.cells.rect().map(|rect| rect.grown(MARGIN.into()));
    for window in [Rect::EVERYWHERE].into_iter().chain(home) {
        let mut watcher = Watcher { rules, window, is_idle: FxHashMap::default(), budget };
        if let Some(period) = watcher.least_period(&later, &periods, (growth / 4 + 7) * tick)? {
            return Ok(period);
        }
    }
    Ok(growth)
}

impl Watcher<'_> {
    /// The least of the ascending `periods` with which the views repeat at each of several sample
    /// generations, `between` apart.
    fn least_period(
        &mut self,
        pattern: &Pattern,
        periods: &[u64],
        between: u64,
    ) -> Result<Option<u64>, Stop> {
        /// One sample is not enough: in some phase, machinery may look idle or like another phase.
        const MOMENTS: usize = 4;
        let (mut periods, mut has_machinery) = (periods.to_vec(), false);
        let mut moment = Universe::new(pattern.clone()).threads(1);
        for _ in 0..MOMENTS {
            let Some(first) = self.views(moment.pattern())? else { return Ok(None) };
            has_machinery |= !first.is_empty();
            let (mut future, mut ahead) = (Universe::new(moment.pattern().clone()).threads(1), 0);
            // Each moment goes on from the least period that has held so far.
            while let Some(&period) = periods.first() {
                future.advance(
                    &(period - std::mem::replace(&mut ahead, period)).into(),
                    self.budget,
                )?;
                if self.views(future.pattern())?.as_ref() == Some(&first) {
                    break;
                }
                periods.remove(0);
            }
            moment.advance(&between.into(), self.budget)?;
        }
        Ok(periods.first().copied().filter(|_| has_machinery))
    }

    /// `None` if the cells are too many to list.
    fn views(&mut self, pattern: &Pattern) -> Result<Option<Views>, Stop> {
        let Some((cells, origin)) = points(pattern, None) else { return Ok(None) };
        let mut views = Vec::new();
        let window = self.window;
        let is_watched =
            |&(x, y): &Point| window.contains(origin.0 + i128::from(x), origin.1 + i128::from(y));
        let passed_over = |cluster: &[Point]| {
            Ok((!cluster.iter().any(is_watched) || self.is_idle(cluster)?).then_some(()))
        };
        for (cluster, _) in
            clusters(&cells, &[4, 8], passed_over)?.into_iter().filter(|found| found.1.is_none())
        {
            let (x, y) = cluster[0];
            let [left, top, right, bottom] = extent(cluster);
            let from = cells.partition_point(|cell| cell.0 < left - MARGIN);
            let columns = cells[from..].iter().take_while(|cell| cell.0 <= right + MARGIN);
            let view = columns.filter(|cell| (top - MARGIN..=bottom + MARGIN).contains(&cell.1));
            views.push(view.map(|cell| (cell.0 - x, cell.1 - y)).collect());
        }
        views.sort_unstable();
        Ok(Some(views))
    }

    fn is_idle(&mut self, cluster: &[Point]) -> Result<bool, Stop> {
        let shape: Vec<Point> = moved(cluster, (-cluster[0].0, -cluster[0].1)).collect();
        if let Some(&known) = self.is_idle.get(&shape) {
            return Ok(known);
        }
        self.budget.check()?;
        let is_idle = Orbit::find(&shape, &self.rules, LONGEST_IDLE_PERIOD, self.budget)?.is_some();
        Ok(*self.is_idle.entry(shape).or_insert(is_idle))
    }
}
