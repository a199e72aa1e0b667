//! Cells in a world, at a generation.

use super::canvas::{Canvas, TooLarge};
use super::cells::{Block, Cells, corner};
use super::comments::Comments;
use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf};
use super::{Bounds, Rect, World};
use crate::Natural;
use crate::bits::{lowest, ones};
use std::fmt;

/// Why a pattern cannot be made or changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// Some cells would lie outside the grid. They are never clipped silently.
    #[error("the pattern does not fit on its grid")]
    OutsideGrid,
    /// The cells are too many or too far away to be listed one by one.
    #[error(
        "the pattern is too large to list cell by cell: the limit is four million blocks of \
         16×16, within 2^124 of the origin"
    )]
    TooLarge,
}

impl From<TooLarge> for PatternError {
    fn from(_: TooLarge) -> Self {
        Self::TooLarge
    }
}

/// Live cells, with their world, generation and comments. The default is empty, in Life on the plane.
///
/// The cells are a quadtree that stores equal squares once, so a pattern can be far larger than
/// memory. It is parsed from any text that a [`Reader`](super::Reader) takes, and shown as RLE or, if it
/// is too large for that, as macrocell. Two are equal if they have the same cells in the same places, the
/// same world and the same generation; comments do not count.
///
/// ```
/// use quandary::life::Pattern;
///
/// let mut glider: Pattern = "bo$2bo$3o!".parse()?;
/// glider.add_comment("Found in 1969");
/// glider.set_generation(100.into());
/// assert!(glider.population() == 5 && *glider.generation() == 100);
/// assert_eq!(glider.comments(), ["Found in 1969"]);
/// assert_eq!(glider.world().to_string(), "B3/S23");
/// assert!(glider.to_string().ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!"));
/// assert_eq!(glider.to_string().parse::<Pattern>()?, glider);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    pub(super) cells: Cells,
    pub(super) world: World,
    pub(super) generation: Natural,
    pub(super) comments: Comments,
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            cells: Cells::new(),
            world: World::default(),
            generation: Natural::default(),
            comments: Comments::default(),
        }
    }
}

impl Pattern {
    /// These cells in a world, at generation 0.
    ///
    /// ```
    /// use quandary::life::{Pattern, World};
    ///
    /// let blinker = Pattern::from_cells(World::default(), [(-1, 0), (0, 0), (1, 0)])?;
    /// assert_eq!(blinker.population(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If they do not fit its grid, or are too many.
    pub fn from_cells(
        world: World,
        cells: impl IntoIterator<Item = (i128, i128)>,
    ) -> Result<Self, PatternError> {
        let (mut canvas, grid) = (Canvas::default(), world.topology.extent());
        for (x, y) in cells {
            grid.contains(x, y).then_some(()).ok_or(PatternError::OutsideGrid)?;
            canvas.add_bits(x, y, 1)?;
        }
        Ok(Self { cells: canvas.finish(), world, ..Self::default() })
    }

    /// Its rule and grid.
    pub fn world(&self) -> World {
        self.world
    }

    /// Moves the cells to another rule or grid.
    ///
    /// ```
    /// use quandary::life::{Pattern, PatternError};
    ///
    /// let mut row: Pattern = "8o!".parse()?;
    /// row.set_world("HighLife:T64,64".parse()?)?;
    /// assert_eq!(row.set_world("B3/S23:T4,4".parse()?), Err(PatternError::OutsideGrid));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If they do not fit that grid. To cut them to fit, [`crop`](Self::crop) them first.
    pub fn set_world(&mut self, world: World) -> Result<(), PatternError> {
        let is_bounded = world.topology.is_bounded() != [false; 2];
        if is_bounded && self.cells.rect().is_some_and(|rect| !world.topology.extent().covers(rect))
        {
            return Err(PatternError::OutsideGrid);
        }
        self.cells.store.forget();
        self.world = world;
        Ok(())
    }

    /// The generation.
    pub fn generation(&self) -> &Natural {
        &self.generation
    }

    /// The generation that comes so many after this one, unless that is past 2^1024, the last that
    /// can be run.
    ///
    /// ```
    /// use quandary::life::Pattern;
    /// use quandary::Natural;
    ///
    /// assert_eq!(Pattern::default().generation_after(&5.into()), Some(5.into()));
    /// assert_eq!(Pattern::default().generation_after(&Natural::power_of_two(1025)), None);
    /// ```
    pub fn generation_after(&self, generations: &Natural) -> Option<Natural> {
        Some(&self.generation + generations).filter(|later| *later <= Natural::power_of_two(1024))
    }

    /// Changes the generation's number, and nothing else.
    pub fn set_generation(&mut self, generation: Natural) {
        self.generation = generation;
    }

    /// The comments from its file, a line each. A name or an author keeps its mark, as `#N Glider`.
    /// Bytes that were not UTF-8 show here as U+FFFD, and are written out as they came.
    pub fn comments(&self) -> &[String] {
        &self.comments.texts
    }

    /// Adds a comment for each line of some text.
    pub fn add_comment(&mut self, text: &str) {
        crate::text::lines(text).for_each(|line| self.comments.add_text(line.as_bytes()));
    }

    /// The number of live cells.
    pub fn population(&self) -> Natural {
        self.cells.population()
    }

    /// Where the live cells are, if there are any.
    ///
    /// ```
    /// use quandary::life::{Pattern, Rect};
    ///
    /// let bounds = "2bo2$5bo!".parse::<Pattern>()?.bounds().expect("it has cells");
    /// assert_eq!(bounds.to_rect(), Some(Rect::new(2, 0, 4, 3)));
    /// assert_eq!(bounds.to_decimal(), ["2", "0", "4", "3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bounds(&self) -> Option<Bounds> {
        self.cells.bounds()
    }

    /// Whether the same cells are alive in both, whatever their worlds and generations.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.cells == other.cells
    }

    /// Whether a cell is alive.
    pub fn get(&self, x: i128, y: i128) -> bool {
        let mut alive = false;
        self.cells.each_cell(Rect::new(x, y, 1, 1), |_, _| alive = true);
        alive
    }

    /// Changes a cell. Returns `false`, and changes nothing, if it is outside the grid.
    ///
    /// ```
    /// let mut pattern = quandary::life::Pattern::default();
    /// assert!(pattern.set(-3, 1 << 100, true));
    /// assert!(pattern.get(-3, 1 << 100) && !pattern.get(0, 0));
    /// ```
    pub fn set(&mut self, x: i128, y: i128, alive: bool) -> bool {
        self.world.topology.extent().contains(x, y).then(|| self.cells.set(x, y, alive)).is_some()
    }

    /// Removes the cells outside a rectangle. It has no effect on a pattern that reaches beyond
    /// [`Rect::EVERYWHERE`].
    ///
    /// ```
    /// use quandary::life::{Pattern, Rect};
    ///
    /// let mut row: Pattern = "10o!".parse()?;
    /// row.crop(Rect::new(0, 0, 3, 1));
    /// assert_eq!(row.population(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn crop(&mut self, window: Rect) {
        self.cells.crop(window);
        self.cells.shrink();
    }

    /// The live cells, row by row.
    ///
    /// ```
    /// let glider: quandary::life::Pattern = "bo$2bo$3o!".parse()?;
    /// assert!(glider.cells()?.eq([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If they are too many or too far away.
    pub fn cells(&self) -> Result<impl Iterator<Item = (i128, i128)> + use<>, PatternError> {
        let rows = self.rows()?;
        Ok(rows
            .flat_map(|(x, y, bits)| ones(bits.into()).map(move |offset| (x + offset as i128, y))))
    }

    /// Each 16 cells that have a live one, row by row: the first one's place, and their bits.
    pub(super) fn rows(
        &self,
    ) -> Result<impl Iterator<Item = (i128, i128, u16)> + use<>, PatternError> {
        if self.cells.leaf_count().0 > Canvas::MOST_LEAVES as u64
            || self.bounds().is_some_and(|bounds| bounds.to_rect().is_none())
        {
            return Err(PatternError::TooLarge);
        }
        let mut leaves: Vec<(Block, Leaf)> = Vec::new();
        self.cells.each_leaf(Rect::EVERYWHERE, |block, leaf| leaves.push((block, *leaf)));
        leaves.sort_unstable_by_key(|&((i, j), _)| (j, i));
        let mut leaves = leaves.into_iter().peekable();
        let strips = std::iter::from_fn(move || {
            let top = leaves.peek()?.0.1;
            Some(std::iter::from_fn(|| leaves.next_if(|leaf| leaf.0.1 == top)).collect::<Vec<_>>())
        });
        let rows = strips.flat_map(|strip| {
            (0..LEAF_SIDE * strip.len()).map(move |at| {
                let ((block, leaf), y) = (&strip[at % strip.len()], at / strip.len());
                (corner(*block).0, corner(*block).1 + y as i128, leaf.row(y))
            })
        });
        Ok(rows.filter(|row| row.2 != 0))
    }

    /// Draws the pattern small. A dot stands for a square of 2^`scale` cells a side, and cell `(x, y)`
    /// is in dot `(⌊x / 2^scale⌋, ⌈y / 2^scale⌉)`.
    /// `mark` is told of each dot within `dots` that has a live cell, perhaps more than once. The time
    /// taken depends on the number of dots, not of cells.
    ///
    /// ```
    /// use quandary::life::{Pattern, Rect};
    ///
    /// let (pattern, mut dots): (Pattern, _) = ("o20bo!".parse()?, [' '; 8]);
    /// pattern.each_dot(Rect::new(0, 0, 8, 1), 2, |u, _| dots[u as usize] = '*');
    /// assert_eq!(String::from_iter(dots), "*    *  ");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn each_dot(&self, dots: Rect, scale: u32, mut mark: impl FnMut(i128, i128)) {
        let scale = scale.min(120);
        let cell = |dot: i128| dot.saturating_mul(1 << scale);
        let window = Rect {
            left: cell(dots.left),
            top: cell(dots.top.saturating_sub(1)).saturating_add(1),
            right: cell(dots.right),
            bottom: cell(dots.bottom.saturating_sub(1)).saturating_add(1),
        };
        self.cells.visit(window, &mut |id, level, (x, y)| {
            let (u, v) = (x >> scale, ((y - 1) >> scale) + 1);
            if level <= scale && window.contains(x, y) {
                mark(u, v);
            } else if level > scale && level == LEAF_LEVEL {
                // The leaf is cut to the window first, so that each cell needs only small numbers.
                let inside =
                    |edge: i128, from: i128| edge.saturating_sub(from).clamp(0, 16) as usize;
                let columns = lowest(inside(window.right, x)) & !lowest(inside(window.left, x));
                let leaf = self.cells.store.leaf(id);
                for dy in inside(window.top, y)..inside(window.bottom, y) {
                    for dx in ones(u64::from(leaf.row(dy)) & columns) {
                        mark(u + (dx >> scale) as i128, v + (dy >> scale) as i128);
                    }
                }
            }
            level > scale
        });
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.world == other.world
            && self.generation == other.generation
            && self.has_same_cells(other)
    }
}

impl Eq for Pattern {}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Pattern({} cells at generation {} in {})",
            self.population(),
            self.generation,
            self.world
        )
    }
}
