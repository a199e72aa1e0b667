//! `quandary life render`.

use super::files::PatternArgs;
use super::run::{advance_to, target};
use crate::context::Context;
use crate::failure::Failure;
use crate::progress;
use quandary::Natural;
use quandary::life::{Pattern, Rect, RenderError, Renderer, Universe};

/// Draw a pattern as a PNG, or as an animated GIF
///
/// Left to itself, the GIF of an oscillator or a spaceship loops cleanly, and follows the ship.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life render lwss -o lwss.gif
  quandary life render acorn -g 5206 -o ash.png
  quandary life render gosper-glider-gun -g 120 --cell 6 -o gun.gif
  quandary life render acorn -g 1000 --crop -40,-30,80,60 -o middle.png
  quandary life render puffer.rle -g 400 --crop -60,-20,80,60 --follow -o puffer.gif")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    /// For a PNG, the generation to draw; for a GIF, how many to show [default: 0; a period, or 100]
    #[arg(short, long, value_name = "N")]
    generations: Option<Natural>,
    /// The side of a cell in pixels [default: to suit the pattern]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u8).range(1..=64))]
    cell: Option<u8>,
    /// Draw only these cells: the left, top, width and height
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_rect, allow_hyphen_values = true)]
    crop: Option<Rect>,
    /// In a GIF, keep pace with a ship, a puffer or a rake, or else stay centred on the cells
    #[arg(long)]
    follow: bool,
}

fn parse_rect(text: &str) -> Result<Rect, &'static str> {
    let numbers =
        text.trim_matches(['[', ']']).split([',', 'x']).map(|number| number.trim().parse());
    match numbers.collect::<Result<Vec<i128>, _>>().as_deref() {
        Ok(&[x, y, width, height]) if width.min(height) > 0 => Ok(Rect::new(x, y, width, height)),
        _ => Err("expected a left, a top, a width and a height, such as -10,-10,40,30"),
    }
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    let extension = context
        .output_path
        .as_ref()
        .and_then(|path| Some(path.extension()?.to_str()?.to_lowercase()));
    let draw = match extension.as_deref() {
        Some("png") if args.follow => {
            return Err(Failure::Usage(
                "`--follow` is for a GIF; a PNG is centred on the cells already".into(),
            ));
        }
        Some("png") => picture,
        Some("gif") => animation,
        _ => {
            return Err(Failure::Usage(
                "say where the picture goes with `-o FILE.png` or `-o FILE.gif`".into(),
            ));
        }
    };
    progress::start_waiting("drawing");
    draw(args, args.pattern.load(context)?, context)
}

fn renderer(args: &Args, context: &Context) -> Renderer {
    let renderer = Renderer::new().threads(context.threads).budget(context.budget.clone());
    let renderer = args.crop.into_iter().fold(renderer.follow(args.follow), Renderer::crop);
    args.cell.into_iter().fold(renderer, Renderer::cell)
}

fn picture(args: &Args, pattern: Pattern, context: &mut Context) -> Result<(), Failure> {
    let target = target(&pattern, &args.generations.clone().unwrap_or_default())?;
    let mut universe = Universe::new(pattern).threads(context.threads);
    advance_to(&mut universe, &target, &context.budget)?;
    Ok(renderer(args, context).png(universe.pattern(), &mut context.out)?)
}

fn animation(args: &Args, pattern: Pattern, context: &mut Context) -> Result<(), Failure> {
    Ok(renderer(args, context).gif(&pattern, args.generations.as_ref(), &mut context.out)?)
}

impl From<RenderError> for Failure {
    fn from(error: RenderError) -> Self {
        match error {
            RenderError::Stopped(stop) => Self::Stopped(stop),
            RenderError::Io(error) => Self::Write(error),
            RenderError::TooLarge => {
                Self::Usage(format!("{error}; make `--cell` smaller, or leave it out"))
            }
            _ => Self::Usage(error.to_string()),
        }
    }
}
