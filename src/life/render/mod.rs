//! Pictures of patterns: a PNG of one generation, or an animated GIF of many.

mod camera;

use super::{Pattern, Rect, Topology, Universe, equal_steps};
use crate::{Budget, Natural, Stop};
use camera::{Camera, LONGEST_SIDE, PALETTE};
use std::io::{self, Write};

const MOST_FRAMES: u64 = 500;
/// What is shown of a pattern with no cells.
const EMPTY_VIEW: Rect = Rect { left: 0, top: 0, right: 5, bottom: 5 };

/// Why a pattern cannot be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// With the size of cell that was asked for, the picture is too large.
    #[error("the picture would be more than {LONGEST_SIDE} pixels a side")]
    TooLarge,
    /// The cells are too far out to be named.
    #[error("the pattern reaches too far to be drawn: the limit is 2^124 cells from the origin")]
    TooFar,
    /// The animation would go on past the last generation that can be run.
    #[error("the run would pass the limit of generation 2^1024")]
    TooLate,
    /// The budget ran out.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The picture could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Draws patterns, at a size that suits them. Each method gives a [`RenderError`] if it cannot.
///
/// ```
/// use quandary::life::{Pattern, Renderer};
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let (mut png, mut gif) = (Vec::new(), Vec::new());
/// Renderer::new().cell(8).png(&glider, &mut png)?;
/// Renderer::new().gif(&glider, None, &mut gif)?;
/// assert!(png.starts_with(b"\x89PNG") && gif.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Renderer {
    cell: Option<u8>,
    threads: Option<usize>,
    budget: Budget,
}

impl Renderer {
    /// A renderer with no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes each cell this many pixels a side, and at least one.
    pub fn cell(self, pixels: u8) -> Self {
        Self { cell: Some(pixels.max(1)), ..self }
    }

    /// Runs an animation on this many threads, and not on all cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Limits each animation. Its nodes are for each frame.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Writes a PNG of the pattern as it is.
    pub fn png(&self, pattern: &Pattern, out: &mut dyn Write) -> Result<(), RenderError> {
        let camera = Camera::on(view(pattern)?, self.cell).ok_or(RenderError::TooLarge)?;
        let mut png = png::Encoder::new(out, camera.size().0.into(), camera.size().1.into());
        png.set_color(png::ColorType::Indexed);
        png.set_palette(&PALETTE[..]);
        let image = camera.pixels(pattern, (0, 0));
        let mut png = png.write_header().map_err(io::Error::from)?;
        Ok(png.write_image_data(&image).and_then(|()| png.finish()).map_err(io::Error::from)?)
    }

    /// Writes a GIF of this many generations, in at most 500 frames. Given `None`, that of an oscillator
    /// or a spaceship loops cleanly and follows the ship, and any other has 100 generations.
    pub fn gif(
        &self,
        pattern: &Pattern,
        generations: Option<&Natural>,
        out: &mut dyn Write,
    ) -> Result<(), RenderError> {
        let animation = Animation::new(pattern, generations, self)?;
        // The run is made twice, to find the window and then to draw it, so that no frame need be kept.
        let camera = Camera::on(animation.window()?, self.cell).ok_or(RenderError::TooLarge)?;
        let ((width, height), delay) =
            (camera.size(), (120 / animation.frames).clamp(6, 40) as u16);
        let mut gif = gif::Encoder::new(out, width, height, &PALETTE).map_err(io::Error::other)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        animation.each_frame(&mut |pattern, frame| {
            let (x, y) = animation.travel(frame, camera.dot_side);
            let buffer = camera.pixels(pattern, (x >> camera.scale, y >> camera.scale)).into();
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            Ok(gif.write_frame(&frame).map_err(io::Error::other)?)
        })?;
        Ok(gif.into_inner().map(drop).map_err(io::Error::other)?)
    }
}

/// A closed grid of modest size, or else the cells with a margin.
fn view(pattern: &Pattern) -> Result<Rect, RenderError> {
    let grid = pattern.world().topology.extent();
    match pattern.bounds() {
        _ if grid.width().max(grid.height()) <= 4096 => Ok(grid),
        Some(bounds) => Ok(bounds.to_rect().ok_or(RenderError::TooFar)?.grown(2)),
        None => Ok(EMPTY_VIEW),
    }
}

struct Animation<'a> {
    start: &'a Pattern,
    frames: u64,
    /// The generations from one frame to the next.
    stride: Natural,
    /// How far the view moves over all the frames, to follow a spaceship.
    displacement: (i64, i64),
    threads: Option<usize>,
    budget: Budget,
}

type ShowFrame<'a> = &'a mut dyn FnMut(&Pattern, u64) -> Result<(), RenderError>;

impl<'a> Animation<'a> {
    fn new(
        start: &'a Pattern,
        generations: Option<&Natural>,
        renderer: &Renderer,
    ) -> Result<Self, RenderError> {
        let budget = renderer.budget.started();
        let identity = match generations {
            None => start.identify(MOST_FRAMES, &budget)?,
            Some(_) => Default::default(),
        };
        let orbit = identity.period.zip(identity.displacement);
        let length = generations.cloned().unwrap_or(orbit.map_or(100, |orbit| orbit.0).into());
        start.generation_after(&length).ok_or(RenderError::TooLate)?;
        let (frames, stride) = equal_steps(&length, MOST_FRAMES);
        let on_plane = orbit.filter(|_| start.world().topology == Topology::PLANE);
        let displacement = on_plane.map_or((0, 0), |orbit| orbit.1);
        let (frames, threads) = (frames.max(1), renderer.threads);
        Ok(Self { start, frames, stride, displacement, threads, budget })
    }

    /// How far the view has moved by a frame, in units of which a cell has `unit`.
    fn travel(&self, frame: u64, unit: i128) -> (i128, i128) {
        let along =
            |cells: i64| i128::from(cells) * unit * i128::from(frame) / i128::from(self.frames);
        (along(self.displacement.0), along(self.displacement.1))
    }

    fn each_frame(&self, show: ShowFrame) -> Result<(), RenderError> {
        let universe = Universe::new(self.start.clone());
        let mut universe = self.threads.into_iter().fold(universe, Universe::threads);
        (0..self.frames).try_for_each(|frame| {
            self.budget.check()?;
            if frame > 0 {
                universe.advance(&self.stride, &self.budget)?;
            }
            show(universe.pattern(), frame)
        })
    }

    /// The view of the first frame that, as it moves, holds every frame's cells.
    fn window(&self) -> Result<Rect, RenderError> {
        let mut window = None::<Rect>;
        self.each_frame(&mut |pattern, frame| {
            let (rect, (x, y)) = (view(pattern)?, self.travel(frame, 1));
            let rect = Rect::new(rect.left - x, rect.top - y, rect.width(), rect.height());
            window = Some(match window {
                Some(window) if pattern.bounds().is_none() => window,
                Some(window) => window.union(rect),
                None => rect,
            });
            Ok(())
        })?;
        Ok(window.unwrap_or(EMPTY_VIEW))
    }
}
