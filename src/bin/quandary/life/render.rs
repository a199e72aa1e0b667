//! `quandary life render`.

use super::files::PatternArgs;
use super::run::{advance_to, target};
use crate::context::Context;
use crate::failure::Failure;
use crate::progress;
use quandary::Natural;
use quandary::life::{Pattern, Rect, Topology, Universe};
use std::io;

/// Draw a pattern as a PNG, or as an animated GIF
///
/// Left to itself, the GIF of an oscillator or a spaceship loops cleanly, and follows the ship.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life render lwss -o lwss.gif
  quandary life render acorn -g 5206 -o ash.png
  quandary life render gosper-glider-gun -g 120 --cell 6 -o gun.gif")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    /// For a PNG, the generation to draw; for a GIF, how many to show [default: 0; a period, or 100]
    #[arg(short, long, value_name = "N")]
    generations: Option<Natural>,
    /// The side of a cell in pixels [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u8).range(1..=64))]
    cell: Option<u8>,
}

/// The background, the lines between cells, and a live cell.
const PALETTE: [u8; 9] = [255, 255, 255, 226, 230, 236, 20, 40, 80];
const USUAL_SIDE: i128 = 900;
const LONGEST_SIDE: i128 = 8000;
const MOST_FRAMES: u64 = 500;

/// A window on the plane, in dots of 2^`scale` cells, each `pixels` wide.
struct Camera {
    dots: Rect,
    scale: u32,
    pixels: i128,
}

impl Camera {
    fn on(cells: Rect, pixels: Option<u8>) -> Result<Self, Failure> {
        let side = cells.width().max(cells.height());
        let scale = if pixels.is_some() {
            0
        } else {
            (0..120).find(|scale| side >> scale <= USUAL_SIDE).unwrap_or(120)
        };
        let pixels = pixels.map_or((USUAL_SIDE / (side >> scale).max(1)).clamp(1, 16), i128::from);
        if (side >> scale).saturating_mul(pixels) > LONGEST_SIDE {
            return Err(Failure::Usage(format!(
                "the picture would be more than {LONGEST_SIDE} pixels a side; make `--cell` \
                 smaller, or leave it out"
            )));
        }
        let dots = Rect {
            left: cells.left >> scale,
            top: cells.top >> scale,
            right: cells.right >> scale,
            bottom: cells.bottom >> scale,
        };
        Ok(Self { dots: dots.grown(if scale > 0 { 4 } else { 0 }), scale, pixels })
    }

    fn size(&self) -> (u16, u16) {
        let line = i128::from(self.pixels >= 5);
        (
            (self.dots.width() * self.pixels + line) as u16,
            (self.dots.height() * self.pixels + line) as u16,
        )
    }

    /// Indices into the palette, with the window moved by some pixels.
    fn shoot(&self, pattern: &Pattern, (dx, dy): (i128, i128)) -> Vec<u8> {
        let ((width, height), pixels, has_lines) = (self.size(), self.pixels, self.pixels >= 5);
        let (width, height) = (i128::from(width), i128::from(height));
        let is_line = |at: i128| {
            has_lines && ((at % width + dx) % pixels == 0 || (at / width + dy) % pixels == 0)
        };
        let mut image: Vec<u8> = (0..width * height).map(|at| is_line(at).into()).collect();
        pattern.each_dot(
            self.dots.grown(dx.abs().max(dy.abs()) / pixels + 1),
            self.scale,
            |u, v| {
                let span = |start: i128, end| {
                    (start + i128::from(has_lines)).max(0)..(start + pixels).min(end)
                };
                for y in span((v - self.dots.top) * pixels - dy, height) {
                    span((u - self.dots.left) * pixels - dx, width)
                        .for_each(|x| image[(y * width + x) as usize] = 2);
                }
            },
        );
        image
    }
}

/// A closed grid of modest size, or else the cells with a margin.
fn frame(pattern: &Pattern) -> Result<Rect, Failure> {
    let grid = pattern.world().topology.extent();
    let too_far = || {
        Failure::Usage(
            "the pattern reaches too far to be drawn: the limit is 2^124 cells from the origin"
                .into(),
        )
    };
    match pattern.bounds() {
        _ if grid.width().max(grid.height()) <= 4096 => Ok(grid),
        Some(bounds) => Ok(bounds.to_rect().ok_or_else(too_far)?.grown(2)),
        None => Ok(Rect::new(0, 0, 5, 5)),
    }
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    let extension = context
        .output_path
        .as_ref()
        .and_then(|path| Some(path.extension()?.to_str()?.to_lowercase()));
    let draw = match extension.as_deref() {
        Some("png") => picture,
        Some("gif") => film,
        _ => {
            return Err(Failure::Usage(
                "say where the picture goes with `-o FILE.png` or `-o FILE.gif`".into(),
            ));
        }
    };
    progress::start_waiting("drawing");
    draw(args, args.pattern.load(context)?, context)
}

fn picture(args: &Args, pattern: Pattern, context: &mut Context) -> Result<(), Failure> {
    let target = target(pattern.generation(), &args.generations.clone().unwrap_or_default())?;
    let mut universe = Universe::new(pattern).threads(context.threads);
    advance_to(&mut universe, &target, &context.budget)?;
    let camera = Camera::on(frame(universe.pattern())?, args.cell)?;
    let mut png =
        png::Encoder::new(&mut context.out, camera.size().0.into(), camera.size().1.into());
    png.set_color(png::ColorType::Indexed);
    png.set_palette(&PALETTE[..]);
    let image = camera.shoot(universe.pattern(), (0, 0));
    Ok(png
        .write_header()
        .and_then(|mut png| png.write_image_data(&image).and_then(|()| png.finish()))
        .map_err(io::Error::from)?)
}

fn film(args: &Args, pattern: Pattern, context: &mut Context) -> Result<(), Failure> {
    let identity = if args.generations.is_none() {
        pattern.identify(MOST_FRAMES, &context.budget)?
    } else {
        Default::default()
    };
    let orbit = identity.period.zip(identity.displacement);
    let length = args.generations.clone().unwrap_or(orbit.map_or(100, |orbit| orbit.0).into());
    target(pattern.generation(), &length)?;
    let (frames, stride) = super::run::samples(&length, MOST_FRAMES);
    let (dx, dy) = orbit
        .filter(|_| pattern.world().topology == Topology::PLANE)
        .map_or((0, 0), |orbit| orbit.1);
    // How far the ship has come by a frame, in units of which a cell has `unit`.
    let travel =
        |frame: u64, unit: i128| {
            <(i128, i128)>::from([dx, dy].map(|cells| {
                i128::from(cells) * unit * i128::from(frame) / i128::from(frames.max(1))
            }))
        };

    // The run is made twice, to find the window and then to film it, so that no frame need be kept.
    let (budget, threads, frames) = (context.budget.clone(), context.threads, frames.max(1));
    let each_scene = |show: &mut dyn FnMut(&Pattern, u64) -> Result<(), Failure>| {
        let mut universe = Universe::new(pattern.clone()).threads(threads);
        (0..frames).try_for_each(|index| {
            budget.check()?;
            if index > 0 {
                universe.advance(&stride, &budget)?;
            }
            show(universe.pattern(), index)
        })
    };
    let mut window = None::<Rect>;
    each_scene(&mut |scene, index| {
        let (rect, (x, y)) = (frame(scene)?, travel(index, 1));
        let rect = Rect::new(rect.left - x, rect.top - y, rect.width(), rect.height());
        let is_empty = scene.bounds().is_none();
        window =
            Some(window.map_or(rect, |window| if is_empty { window } else { window.union(rect) }));
        Ok(())
    })?;
    let camera = Camera::on(window.unwrap_or(Rect::new(0, 0, 5, 5)), args.cell)?;
    let ((width, height), delay) = (camera.size(), (120 / frames).clamp(6, 40) as u16);
    let mut gif =
        gif::Encoder::new(&mut context.out, width, height, &PALETTE).map_err(io::Error::other)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    each_scene(&mut |scene, index| {
        let (x, y) = travel(index, camera.pixels);
        let buffer = camera.shoot(scene, (x >> camera.scale, y >> camera.scale)).into();
        let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
        Ok(gif.write_frame(&frame).map_err(io::Error::other)?)
    })?;
    Ok(gif.into_inner().map(drop).map_err(io::Error::other)?)
}
