//! A pattern in motion, held in whichever form its engine needs.

use super::field::Field;
use super::hashlife::{Abandoned, Leap};
use super::race::Race;
use super::square::{Kernel, REACH};
use super::tiles::Tiles;
use super::{Engine, edges, reference, window};
use crate::budget::Meter;
use crate::life::store::EMPTY;
use crate::life::{Pattern, Topology};
use crate::opaque::opaque;
use crate::parallel::Workers;
use crate::{Budget, Natural, Stop, VectorLevel};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

/// Runs a [`Pattern`]. See the [module's example](crate::life).
#[must_use]
pub struct Universe {
    pattern: Pattern,
    /// The cells in a dense engine's form, and whether they have moved on from the pattern's.
    dense: Option<Dense>,
    is_ahead: bool,
    wanted: Engine,
    last_used: Engine,
    kernel: Kernel,
    /// Whether odd generations have a rule of their own.
    strobes: bool,
    workers: Workers,
    race: Race,
    /// The exponent of HashLife's next leap. It rises, so that a long run shows progress.
    stride: u32,
}

opaque!([] Universe);

enum Dense {
    Tiles(Tiles),
    /// With the generations that it can still run before the cells might leave its window.
    Field(Field, u64),
}

/// What one call of `advance` has left to do.
struct Task {
    left: BigUint,
    meter: Meter,
}

impl Task {
    fn left_up_to(&self, most: u64) -> u64 {
        self.left.to_u64().map_or(most, |left| left.min(most))
    }
}

impl Universe {
    const FIRST_STRIDE: u32 = 6;
    /// HashLife recurses once for each doubling of the pattern's side.
    const MOST_BITS: u64 = 1024;

    /// A universe that chooses its own engine, and uses all cores where that pays.
    pub fn new(pattern: Pattern) -> Self {
        let (rule, [even, odd]) = (pattern.world.rule, pattern.world.rule.phases());
        Self {
            pattern,
            dense: None,
            is_ahead: false,
            wanted: Engine::Auto,
            last_used: Engine::Dense,
            kernel: Kernel::new(rule),
            strobes: even != odd,
            workers: Workers::default(),
            race: Race::default(),
            stride: Self::FIRST_STRIDE,
        }
    }

    /// Uses this engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.drop_dense();
        Self {
            wanted: engine,
            last_used: if engine == Engine::Auto { self.last_used } else { engine },
            ..self
        }
    }

    /// Uses this many threads.
    pub fn threads(mut self, threads: usize) -> Self {
        self.drop_dense();
        Self { workers: Workers::new(threads), ..self }
    }

    /// Uses this vector level, or the highest below it that the processor has.
    pub fn vector_level(mut self, level: VectorLevel) -> Self {
        self.drop_dense();
        self.kernel.level = level.proof();
        self
    }

    /// The engine that ran last. It is never [`Engine::Auto`].
    pub fn last_engine(&self) -> Engine {
        self.last_used
    }

    /// The generation.
    pub fn generation(&self) -> &Natural {
        &self.pattern.generation
    }

    /// The number of live cells. This is cheaper than asking the [`pattern`](Self::pattern).
    pub fn population(&self) -> Natural {
        match &self.dense {
            Some(Dense::Tiles(tiles)) => tiles.population().into(),
            Some(Dense::Field(field, _)) => field.population().into(),
            None => self.pattern.population(),
        }
    }

    /// The pattern as it is now.
    pub fn pattern(&mut self) -> &Pattern {
        if std::mem::take(&mut self.is_ahead) {
            let cells = &mut self.pattern.cells;
            match &mut self.dense {
                Some(Dense::Tiles(tiles)) => tiles.store_in(cells, &self.kernel, &self.workers),
                Some(Dense::Field(field, _)) => field.store_in(cells),
                None => {}
            }
        }
        &self.pattern
    }

    /// The pattern as it is now, by value.
    pub fn into_pattern(mut self) -> Pattern {
        self.pattern();
        self.pattern
    }

    /// Runs some more generations. The budget's memory is a cap that HashLife collects garbage to
    /// stay under, and its nodes are steps whose size depends on the engine.
    ///
    /// # Errors
    /// If the budget runs out, or the run would pass generation 2^1024, which counts as running out of
    /// memory. The universe is then whole, at some generation on the way, and can be advanced again.
    pub fn advance(&mut self, generations: &Natural, budget: &Budget) -> Result<(), Stop> {
        let mut task = Task { left: generations.0.clone(), meter: budget.meter() };
        if (&self.pattern.generation.0 + &task.left).bits().max(self.pattern.cells.level.into())
            > Self::MOST_BITS + 1
        {
            return Err(Stop::Memory);
        }
        // Each time that a dense engine's cells are stored, the last ones become garbage.
        let cells = &mut self.pattern.cells;
        if self.dense.is_some()
            && cells.store.bytes() > (task.meter.memory_limit() / 4).min(1 << 28)
        {
            cells.store.collect(&[cells.root], false);
        }
        while !task.left.is_zero() {
            task.meter.spend(|| 0)?;
            match self.wanted {
                _ if self.dense.is_none() && self.pattern.cells.root == EMPTY => {
                    self.moved_on(task.left.clone(), &mut task)
                }
                Engine::Reference => self.run_reference(&mut task)?,
                _ if self.pattern.world.topology == Topology::PLANE => {
                    self.run_on_plane(&mut task)?
                }
                _ => self.run_on_grid(&mut task)?,
            }
        }
        Ok(())
    }

    fn is_odd(&self) -> bool {
        self.strobes && self.pattern.generation.0.bit(0)
    }

    fn moved_on(&mut self, generations: impl Into<BigUint>, task: &mut Task) {
        let generations = generations.into();
        task.left -= &generations;
        self.pattern.generation.0 += generations;
    }

    fn drop_dense(&mut self) {
        self.pattern();
        self.dense = None;
    }

    fn run_reference(&mut self, task: &mut Task) -> Result<(), Stop> {
        let (is_odd, pattern) = (self.is_odd(), &mut self.pattern);
        let area =
            window(&pattern.cells, pattern.world.topology, 0).map_or(1, |window| window.area());
        let generations = task.left_up_to(((1 << 22) / area).clamp(1, 8) as u64);
        if let Some(cells) = reference::run(
            &pattern.cells,
            pattern.world,
            generations,
            is_odd,
            task.meter.memory_limit(),
        )? {
            pattern.cells = cells;
        }
        self.moved_on(generations, task);
        Ok(())
    }

    fn run_on_plane(&mut self, task: &mut Task) -> Result<(), Stop> {
        let most_tiles = task.meter.memory_limit() / Tiles::BYTES_EACH;
        let left = task.left.to_f64().unwrap_or(f64::MAX);
        if let Some(Dense::Tiles(tiles)) = &self.dense {
            let (count, is_auto) = (tiles.len(), self.wanted == Engine::Auto);
            if count > most_tiles && !is_auto {
                return Err(Stop::Memory);
            } else if !is_auto
                || count <= most_tiles && !self.race.try_hashlife(count / 2, left, 0.0)
            {
                self.run_tiles(task);
                return Ok(());
            }
            self.drop_dense();
            self.stride = Self::FIRST_STRIDE;
        }
        if self.wanted == Engine::HashLife {
            return self.leap(u32::MAX, u64::MAX, task).map(drop);
        } else if self.race.credit > 0.0 {
            let exponent = self.exponent(u32::MAX, task);
            let allowance_left = self.leap(exponent, self.race.allowance(exponent), task)?;
            self.race.leapt(allowance_left.unwrap_or(0));
            return Ok(());
        }
        let (leaves, squares) = self.pattern.cells.leaf_count();
        let tiles_fit =
            leaves <= most_tiles as u64 / 4 && self.pattern.cells.level <= Tiles::HIGHEST_LEVEL;
        let has_grown = self.race.survey(leaves) && self.last_used == Engine::HashLife;
        match self.wanted {
            Engine::Dense
                if leaves > most_tiles as u64
                    || self.pattern.cells.level > Tiles::HIGHEST_LEVEL =>
            {
                return Err(Stop::Memory);
            }
            Engine::Auto if !tiles_fit => self.race.credit = f64::MAX,
            Engine::Auto if has_grown => self.race.credit = 1.0,
            Engine::Auto if self.race.try_hashlife(squares, left, 8.0 * leaves as f64) => {}
            _ => {
                self.dense = Some(Dense::Tiles(Tiles::new(&self.pattern.cells)));
                self.run_tiles(task);
            }
        }
        Ok(())
    }

    fn run_tiles(&mut self, task: &mut Task) {
        const WORK_AT_ONCE: usize = 2000;
        let is_odd = self.is_odd();
        let Some(Dense::Tiles(tiles)) = &mut self.dense else { return };
        let (wanted, mut done, mut work) = (task.left_up_to(u64::MAX), 0, 0);
        while done < wanted && work < WORK_AT_ONCE {
            let generations = (wanted - done).min(REACH.into());
            let awake = tiles.step(&self.kernel, generations as u32, is_odd, &self.workers);
            self.race.ran_tiles(awake, tiles.len());
            (done, work) = (done + generations, work + awake + 1);
        }
        (self.is_ahead, self.last_used) = (true, Engine::Dense);
        self.moved_on(done, task);
    }

    /// The short leaps that a run needs come first, before the pattern has had time to grow. The exception
    /// is a single generation, which would leave a strobing rule on the wrong foot.
    fn exponent(&self, most: u32, task: &Task) -> u32 {
        let left = &task.left >> u8::from(self.strobes) << u8::from(self.strobes);
        let shortest = left.trailing_zeros().unwrap_or(0) as u32;
        if self.is_odd() { 0 } else { most.min(self.stride).min(shortest) }
    }

    /// One leap of HashLife. Returns what is left of the allowance, or `None` if that was too little.
    fn leap(&mut self, most: u32, allowance: u64, task: &mut Task) -> Result<Option<u64>, Stop> {
        let exponent = self.exponent(most, task);
        let mut leap = Leap {
            kernel: &self.kernel,
            exponent,
            is_odd: self.is_odd(),
            allowance,
            purges: 0,
            meter: &mut task.meter,
        };
        let (made, allowance_left, was_roomy) =
            (leap.make(&mut self.pattern.cells), leap.allowance, leap.purges == 0);
        self.last_used = Engine::HashLife;
        match made {
            Ok(()) => {
                self.moved_on(BigUint::from(1_u8) << exponent, task);
                self.stride += u32::from(exponent == self.stride && was_roomy);
                Ok(Some(allowance_left))
            }
            Err(Abandoned::TooDear) => Ok(None),
            // A shorter leap has fewer squares in use at once.
            Err(Abandoned::Stopped(Stop::Memory)) if exponent > 0 => {
                self.stride = exponent.saturating_sub(2);
                Ok(Some(allowance_left))
            }
            Err(Abandoned::Stopped(stop)) => {
                self.stride = if was_roomy { self.stride } else { exponent.saturating_sub(1) };
                Err(stop)
            }
        }
    }

    fn run_on_grid(&mut self, task: &mut Task) -> Result<(), Stop> {
        const MARGIN: u64 = 128;
        let topology = self.pattern.world.topology;
        if matches!(self.dense, Some(Dense::Field(_, 0))) {
            self.drop_dense();
        }
        let cells = &mut self.pattern.cells;
        if self.dense.is_none()
            && self.wanted != Engine::HashLife
            && let Some(window) = window(cells, topology, MARGIN.into())
        {
            let fits =
                Field::bytes(window) <= task.meter.memory_limit().min(isize::MAX as usize) as i128;
            // A tree's step near an edge costs as much for each leaf as a field's does for 2^15 cells.
            let is_crowded = window.area() <= (1 << 24).max(i128::from(cells.leaf_count().0) << 15);
            if fits && (is_crowded || self.wanted == Engine::Dense) {
                let lasts = if topology.is_bounded() == [true; 2] { u64::MAX } else { MARGIN };
                let field = Field::new(cells, window, topology, &self.kernel, &self.workers);
                self.dense = Some(Dense::Field(field, lasts));
            } else if self.wanted == Engine::Dense {
                return Err(Stop::Memory);
            }
        }
        if self.dense.is_some() {
            return self.run_field(task);
        }
        let clearance = edges::clearance(cells, topology);
        if clearance > 0 {
            return self.leap(clearance.ilog2(), u64::MAX, task).map(drop);
        }
        edges::add_ghosts(cells, topology);
        let leapt = self.leap(0, u64::MAX, task);
        self.pattern.crop(topology.extent());
        leapt.map(drop)
    }

    /// A closed grid must repeat sooner or later, and a long run looks out for that by Brent's method.
    fn run_field(&mut self, task: &mut Task) -> Result<(), Stop> {
        const LONG_RUN: u64 = 1 << 14;
        let (mut saved, mut since, mut horizon) = (Vec::new(), 0_u64, 0);
        while let is_odd = self.is_odd()
            && let Some(Dense::Field(field, lasts @ 1..)) = &mut self.dense
            && !task.left.is_zero()
        {
            task.meter.spend(|| 0)?;
            let at_once = ((1 << 30) / field.window.area()).clamp(1, 64) as u64;
            let generations = task.left_up_to(at_once.min(*lasts));
            field.run(&self.kernel, generations as usize, is_odd, &self.workers);
            (*lasts, since) = (*lasts - generations, since + generations);
            let has_repeated = since % 2 == 0 && field.cells().eq(saved.iter().copied());
            if since > horizon && !has_repeated && task.left_up_to(LONG_RUN) == LONG_RUN {
                (saved, since, horizon) = (field.cells().collect(), 0, 2 * since);
            }
            (self.is_ahead, self.last_used) = (true, Engine::Dense);
            self.moved_on(generations, task);
            if has_repeated {
                self.moved_on(&task.left - &task.left % since, task);
            }
        }
        Ok(())
    }
}
