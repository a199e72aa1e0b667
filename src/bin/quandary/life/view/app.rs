//! The viewer's state, and what can be done to it.

use super::camera::{Camera, Point};
use super::selection::held;
use super::worker::{Answer, Done, Inquiry, Job, Pending};
use quandary::life::{Pattern, Rect, Rule, Topology, World};
use quandary::{Natural, ParseError};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[derive(Debug, PartialEq)]
pub enum Mode {
    Normal,
    Help,
    /// Choosing from the built-in patterns.
    List(usize),
    /// Cells that follow the cursor until they are put down.
    Placing(Vec<Point>),
    /// The box from this anchor to the cursor.
    Selecting(Point),
    Identifying(Pending),
    Identified(Vec<String>),
    Prompt(Question, String),
    ConfirmQuit,
    ConfirmReplace(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Generation,
    Rule,
    Save,
    Open,
}

pub struct App {
    pub pattern: Arc<Pattern>,
    pub population: Natural,
    /// The latest populations, oldest first.
    pub trend: VecDeque<f64>,
    pub camera: Camera,
    pub cursor: Point,
    pub mode: Mode,
    pub message: String,
    /// 2^this generations a second.
    pub speed: u32,
    pub is_playing: bool,
    pub is_following: bool,
    pub has_edits: bool,
    pub has_colour: bool,
    pub has_quit: bool,
    /// What was last copied or cut, measured from its middle.
    pub clipboard: Vec<Point>,
    /// What is yet to be sent off to be identified.
    pub inquiry: Option<Inquiry>,
    /// The pattern as last edited, and then recent frames: the past is replayed from these.
    history: Vec<Arc<Pattern>>,
    /// What each edit replaced, with the first of its history.
    undo: Vec<[Arc<Pattern>; 2]>,
    /// The same for what each undo replaced.
    redo: Vec<[Arc<Pattern>; 2]>,
    /// The generation being worked towards, and the flag of its job once that has been sent.
    target: Option<(Natural, Option<Arc<AtomicBool>>)>,
    /// The rule that came with the cells being placed, if one did.
    pasted_rule: Option<Rule>,
    next_frame: Instant,
    seed: u64,
}

impl App {
    /// Up to this speed each frame is one generation, and above it the steps double.
    const SMOOTHEST: u32 = 5;
    pub const STATUS_ROWS: u16 = 2;

    pub fn new(pattern: Pattern, (width, height): (u16, u16), seed: u64) -> Self {
        let (population, pattern) = (pattern.population(), Arc::new(pattern));
        let mut app = Self {
            history: vec![Arc::clone(&pattern)],
            trend: [population.to_f64()].into(),
            pattern,
            population,
            camera: Camera {
                centre: (0, 0),
                zoom: 0,
                size: (width, height.saturating_sub(Self::STATUS_ROWS)),
            },
            cursor: (0, 0),
            mode: Mode::Normal,
            message: String::new(),
            speed: 4,
            is_playing: false,
            is_following: false,
            has_edits: false,
            has_colour: false,
            has_quit: false,
            clipboard: Vec::new(),
            inquiry: None,
            undo: Vec::new(),
            redo: Vec::new(),
            target: None,
            pasted_rule: None,
            next_frame: Instant::now(),
            seed,
        };
        app.fit();
        app
    }

    /// The generations in a frame.
    pub fn stride(&self) -> Natural {
        Natural::power_of_two(self.speed.saturating_sub(Self::SMOOTHEST))
    }

    /// The generation being worked towards, or else the one shown.
    pub fn heading_for(&self) -> &Natural {
        self.target.as_ref().map_or(self.pattern.generation(), |target| &target.0)
    }

    pub fn go_to(&mut self, generation: Natural) {
        self.cancel_job();
        let first = self.history[0].generation();
        if generation < *first {
            self.message =
                format!("The past goes back only to generation {first}; u undoes an edit");
        }
        self.target = Some((generation.max(first.clone()), None));
    }

    pub fn cancel_job(&mut self) {
        if let Some((_, Some(flag))) = self.target.take() {
            flag.store(true, Ordering::Relaxed);
        }
    }

    /// When the next frame is due, if one is being waited for.
    pub fn wake_at(&self) -> Option<Instant> {
        (self.is_playing && self.target.is_none()).then_some(self.next_frame)
    }

    pub fn next_job(&mut self, now: Instant) -> Option<Job> {
        if self.wake_at().is_some_and(|due| now >= due) {
            self.next_frame = now + Duration::from_secs(1) / (1 << self.speed.min(Self::SMOOTHEST));
            self.go_to(self.pattern.generation() + &self.stride());
        }
        let (target, flag @ None) = self.target.as_mut()? else { return None };
        let from = self
            .history
            .iter()
            .filter(|past| past.generation() <= target)
            .max_by_key(|past| past.generation())?;
        Some(Job {
            from: Arc::clone(from),
            target: target.clone(),
            cancel: Arc::clone(flag.insert(Arc::default())),
        })
    }

    pub fn finish_job(&mut self, Done { job, result }: Done) {
        const FRAMES_KEPT: usize = 16;
        if job.cancel.load(Ordering::Relaxed) {
            return;
        }
        self.target = None;
        match result {
            Ok((pattern, population)) => {
                self.history.retain(|past| past.generation() < pattern.generation());
                self.history.push(Arc::clone(&pattern));
                if self.history.len() > FRAMES_KEPT {
                    self.history.remove(1);
                }
                self.show(pattern, population);
            }
            Err(stop) => (self.is_playing, self.message) = (false, format!("Stopped: {stop}")),
        }
    }

    pub fn hear(&mut self, Answer { to, lines }: Answer) {
        if self.mode == Mode::Identifying(to) {
            self.mode = Mode::Identified(lines);
        }
    }

    fn show(&mut self, pattern: Arc<Pattern>, population: Natural) {
        self.trend.push_back(population.to_f64());
        self.trend.drain(..self.trend.len().saturating_sub(60));
        (self.pattern, self.population) = (pattern, population);
        if self.is_following
            && let Some(cells) = self.pattern.bounds().and_then(|bounds| bounds.to_rect())
        {
            self.camera.fit(cells, self.camera.zoom);
            self.cursor = self.camera.centre;
        }
    }

    /// Shows a closed grid whole, and otherwise the cells.
    pub fn fit(&mut self) {
        let grid = Some(self.pattern.world().topology.extent())
            .filter(|grid| grid.width().max(grid.height()) < 5000);
        if let Some(cells) = grid.or_else(|| self.pattern.bounds()?.to_rect()) {
            self.camera.fit(cells, 0);
            self.cursor = self.camera.centre;
        }
    }

    /// Makes a change that can be undone, or says why it cannot be made.
    pub fn edit(&mut self, change: impl FnOnce(&mut Pattern) -> Result<(), String>) {
        const EDITS_KEPT: usize = 200;
        let mut pattern = Pattern::clone(&self.pattern);
        if let Err(reason) = change(&mut pattern) {
            self.message = reason;
            return;
        }
        self.undo.push(self.present());
        self.redo.clear();
        self.undo.drain(..self.undo.len().saturating_sub(EDITS_KEPT));
        let pattern = Arc::new(pattern);
        self.start_from([Arc::clone(&pattern), pattern]);
    }

    pub fn undo(&mut self) {
        match self.undo.pop() {
            Some(before) => {
                self.redo.push(self.present());
                self.start_from(before);
            }
            None => self.message = "There is nothing to undo".into(),
        }
    }

    pub fn redo(&mut self) {
        match self.redo.pop() {
            Some(after) => {
                self.undo.push(self.present());
                self.start_from(after);
            }
            None => self.message = "There is nothing to redo".into(),
        }
    }

    fn present(&self) -> [Arc<Pattern>; 2] {
        [Arc::clone(&self.pattern), Arc::clone(&self.history[0])]
    }

    fn start_from(&mut self, [pattern, first]: [Arc<Pattern>; 2]) {
        self.cancel_job();
        (self.history, self.has_edits) = (vec![first, Arc::clone(&pattern)], true);
        let population = pattern.population();
        self.show(pattern, population);
    }

    pub fn toggle(&mut self) {
        let (x, y) = self.cursor;
        self.edit(|pattern| {
            pattern
                .set(x, y, !pattern.get(x, y))
                .then_some(())
                .ok_or("That is outside the grid".into())
        });
    }

    pub fn place(&mut self, cells: &[Point]) {
        let ((x, y), mut world) = (self.cursor, self.pattern.world());
        match self.pasted_rule.filter(|&rule| rule != world.rule) {
            Some(rule) if self.population == 0 => {
                (world.rule, self.message) =
                    (rule, format!("The rule is now the pattern's, {rule}"))
            }
            Some(rule) => self.message = format!("That pattern is for {rule}; R changes the rule"),
            None => {}
        }
        self.edit(|pattern| {
            pattern.set_world(world).map_err(|error| error.to_string())?;
            cells
                .iter()
                .all(|cell| pattern.set(x + cell.0, y + cell.1, true))
                .then_some(())
                .ok_or("It does not fit on the grid there".into())
        });
    }

    /// Takes up a pattern's text, to be placed.
    pub fn pick_up(&mut self, text: &str) {
        let not_a_pattern =
            |error: ParseError| format!("That is not a pattern: {}", error.message());
        let names_rule = |&rule: &Rule| rule != Rule::LIFE || text.to_lowercase().contains("rule");
        let pattern = text.parse::<Pattern>().map_err(not_a_pattern);
        match pattern.and_then(|pattern| Ok((held(&pattern)?, pattern.world().rule))) {
            Ok((cells, rule)) => self.hold(cells, Some(rule).filter(names_rule)),
            Err(reason) => self.message = reason,
        }
    }

    /// Takes up some cells, to be placed. They may be meant for a rule.
    pub fn hold(&mut self, cells: Vec<Point>, rule: Option<Rule>) {
        (self.mode, self.pasted_rule, self.is_following) = (Mode::Placing(cells), rule, false);
    }

    /// Replaces the cells with a soup of this density over what is in view, or with nothing.
    pub fn fill(&mut self, density: f64) {
        let ((x, y), world) = (self.camera.centre, self.pattern.world());
        let area = self
            .camera
            .cells()
            .intersection(Rect::new(x, y, 0, 0).grown(1024))
            .and_then(|area| area.intersection(world.topology.extent()));
        self.seed = self.seed.wrapping_add(1);
        let soup = Pattern::soup(world, area.unwrap_or(Rect::new(0, 0, 0, 0)), density, self.seed);
        self.edit(|pattern| soup.map(|soup| *pattern = soup).map_err(|error| error.to_string()));
    }

    /// Empties the grid, and comes back from wherever the old pattern had led the view.
    pub fn clear(&mut self) {
        self.fill(0.0);
        if self.camera.scale() > 0 {
            (self.camera.centre, self.camera.zoom, self.cursor) = ((0, 0), 0, (0, 0));
            self.fit();
        }
    }

    /// Changes the rule and the grid, cutting the cells to fit.
    pub fn set_world(&mut self, world: World) {
        let before = self.population.clone();
        self.edit(|pattern| {
            pattern.crop(world.topology.extent());
            pattern.set_world(world).map_err(|error| error.to_string())
        });
        if self.population < before {
            self.message = format!(
                "{} cells were outside the grid; u brings them back",
                before.saturating_sub(&self.population)
            );
        }
    }

    /// Switches between the plane and a torus that holds the view and the cells.
    pub fn switch_grid(&mut self) {
        let (world, view) = (self.pattern.world(), self.camera.cells().grown(-1));
        let all = self
            .pattern
            .bounds()
            .and_then(|bounds| bounds.to_rect())
            .map_or(view, |cells| cells.union(view));
        match world.topology {
            Topology::PLANE => {
                self.set_torus(2 * all.right.max(-all.left), 2 * all.bottom.max(-all.top));
                let grid = self.pattern.world().topology.extent();
                if grid.intersection(view) != Some(view) {
                    self.camera.fit(grid, 0);
                    self.cursor = self.camera.centre;
                }
            }
            _ => self.set_world(World { topology: Topology::PLANE, ..world }),
        }
    }

    pub fn resize_torus(&mut self, sign: i128) {
        let grid = self.pattern.world().topology.extent();
        if Topology::torus(grid.width() as u32, grid.height() as u32)
            != Some(self.pattern.world().topology)
        {
            self.message = "Only a torus can be resized; t makes one".into();
            return;
        }
        let resized = |side: i128| side + sign * 2 * (side / 20).max(1);
        self.set_torus(resized(grid.width()), resized(grid.height()));
    }

    fn set_torus(&mut self, width: i128, height: i128) {
        let side = |side: i128| side.clamp(1, 16_384) as u32;
        if let Some(topology) = Topology::torus(side(width), side(height)) {
            self.set_world(World { topology, ..self.pattern.world() });
        }
    }
}
