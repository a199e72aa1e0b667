//! The frames of an animation, and how the view moves between them.

use super::{EMPTY_VIEW, RenderError, Renderer, view};
use crate::life::{Pattern, Rect, Topology, Universe, equal_steps};
use crate::{Budget, Natural};

const MOST_FRAMES: u64 = 500;
/// How long a pattern that is to be followed is watched for a speed of its own.
const LONGEST_WATCH: u64 = 20_000;

#[derive(Clone, Copy)]
enum Motion {
    Still,
    /// This far in so many generations.
    Steady((i64, i64), u64),
    /// With the middle of the cells.
    Centred,
}

pub(super) struct Animation<'a> {
    start: &'a Pattern,
    pub frames: u64,
    /// The generations from one frame to the next.
    stride: Natural,
    motion: Motion,
    threads: Option<usize>,
    budget: Budget,
}

type ShowFrame<'a> = &'a mut dyn FnMut(&Pattern, u64) -> Result<(), RenderError>;

impl<'a> Animation<'a> {
    pub fn new(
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
        let motion = match orbit {
            _ if start.world().topology != Topology::PLANE => Motion::Still,
            Some((period, displacement)) if renderer.follows || renderer.crop.is_none() => {
                Motion::Steady(displacement, period)
            }
            _ if renderer.follows => {
                let anatomy = start.examine(LONGEST_WATCH, &budget)?;
                let steady =
                    anatomy.travel.or(anatomy.identity.displacement).zip(anatomy.identity.period);
                steady.map_or(Motion::Centred, |(travel, period)| Motion::Steady(travel, period))
            }
            _ => Motion::Still,
        };
        let (frames, threads) = (frames.max(1), renderer.threads);
        Ok(Self { start, frames, stride, motion, threads, budget })
    }

    /// How far the view has moved by a frame, in units of which a cell has `unit`.
    pub fn travel(
        &self,
        pattern: &Pattern,
        frame: u64,
        unit: i128,
    ) -> Result<(i128, i128), RenderError> {
        let middle = |rect: Rect| (rect.left.midpoint(rect.right), rect.top.midpoint(rect.bottom));
        let (x, y, share) = match self.motion {
            Motion::Steady((dx, dy), period) if (dx, dy) != (0, 0) => {
                let generations = self.stride.to_u64().and_then(|stride| stride.checked_mul(frame));
                let generations = i128::from(generations.ok_or(RenderError::TooFar)?);
                (i128::from(dx) * generations, i128::from(dy) * generations, period.into())
            }
            Motion::Centred if pattern.bounds().is_some() => {
                let (from, to) = (middle(view(self.start)?), middle(view(pattern)?));
                (to.0 - from.0, to.1 - from.1, 1)
            }
            _ => (0, 0, 1),
        };
        let scaled =
            |cells: i128| cells.checked_mul(unit).map(|it| it / share).ok_or(RenderError::TooFar);
        Ok((scaled(x)?, scaled(y)?))
    }

    pub fn each_frame(&self, show: ShowFrame) -> Result<(), RenderError> {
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
    pub fn window(&self) -> Result<Rect, RenderError> {
        let mut window = None::<Rect>;
        self.each_frame(&mut |pattern, frame| {
            let (rect, (x, y)) = (view(pattern)?, self.travel(pattern, frame, 1)?);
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
