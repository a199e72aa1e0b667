//! Pictures of patterns: a PNG of one generation, or an animated GIF of many.

mod animation;
mod camera;
mod raster;
mod viewport;

pub use viewport::Viewport;

use super::{Pattern, Rect};
use crate::{Budget, Natural, Stop};
use animation::Animation;
use camera::{Camera, LONGEST_SIDE, PALETTE};
use std::io::{self, Write};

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
    /// There is nothing left after cropping.
    #[error("the part to be drawn has no cells")]
    EmptyCrop,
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
    crop: Option<Rect>,
    follows: bool,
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

    /// Draws only these cells. In an animation that [follows](Self::follow), they are those of the first frame.
    pub fn crop(self, cells: Rect) -> Self {
        Self { crop: Some(cells), ..self }
    }

    /// Makes an animation keep pace with a spaceship, a puffer or a rake, and otherwise stay centred on the cells.
    pub fn follow(self, follows: bool) -> Self {
        Self { follows, ..self }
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
        let camera = self.camera(|| view(pattern))?;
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
        let camera = self.camera(|| animation.window())?;
        let ((width, height), delay) =
            (camera.size(), (120 / animation.frames).clamp(6, 40) as u16);
        let mut gif = gif::Encoder::new(out, width, height, &PALETTE).map_err(io::Error::other)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        animation.each_frame(&mut |pattern, frame| {
            let (x, y) = animation.travel(pattern, frame, camera.dot_side)?;
            let buffer = camera.pixels(pattern, (x >> camera.scale, y >> camera.scale)).into();
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            Ok(gif.write_frame(&frame).map_err(io::Error::other)?)
        })?;
        Ok(gif.into_inner().map(drop).map_err(io::Error::other)?)
    }

    fn camera(
        &self,
        whole: impl FnOnce() -> Result<Rect, RenderError>,
    ) -> Result<Camera, RenderError> {
        let cells = match self.crop {
            Some(crop) => crop.intersection(Rect::EVERYWHERE).ok_or(RenderError::EmptyCrop)?,
            None => whole()?,
        };
        Camera::on(cells, self.cell).ok_or(RenderError::TooLarge)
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
