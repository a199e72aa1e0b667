//! `quandary life find`.

use super::files::{self, PatternArgs};
use super::parse_size;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::{progress, report};
use quandary::life::{FindError, Finder, Format, Pattern, Symmetry, Template, World};
use serde_json::json;
use std::io::Write;
use std::path::PathBuf;

/// Search for a pattern, or prove that there is none
///
/// The status is 0 if one was found, 1 if there is none, and 3 if the search gave up.
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  quandary life find predecessor glider
  quandary life find still-life --size 7x7 --densest
  quandary life find oscillator --size 8x8 --period 5 --symmetry D8
  quandary life find spaceship --size 7x5 --period 4 --move 2,0")]
pub enum Command {
    /// A pattern whose next generation is exactly the target
    #[command(after_help = "\
Examples:
  quandary life find predecessor glider
  quandary life find predecessor word.rle --margin 2 --generations 2")]
    Predecessor {
        #[command(flatten)]
        target: PatternArgs,
        /// How far it may reach beyond the target's box
        #[arg(long, value_name = "N", default_value_t = 1)]
        margin: u32,
        /// How far back to go
        #[arg(short, long, value_name = "N", default_value_t = 1)]
        generations: u32,
        #[command(flatten)]
        options: Options,
    },
    /// A pattern that never changes
    #[command(after_help = "\
Examples:
  quandary life find still-life --size 4x4 --all
  quandary life find still-life --size 6x6 --count
  quandary life find still-life --template 'oo???$o.???$.o???$?????'")]
    StillLife {
        #[command(flatten)]
        room: Room,
    },
    /// A pattern that comes back, and whose every phase fits the box
    #[command(after_help = "\
Examples:
  quandary life find oscillator --size 7x7 --period 3
  quandary life find oscillator --size 4x4 --period 2 --all")]
    Oscillator {
        /// Its least period
        #[arg(long, value_name = "P")]
        period: u32,
        #[command(flatten)]
        room: Room,
    },
    /// A pattern that comes back elsewhere, and fits the box at every generation until then
    #[command(after_help = "\
Examples:
  quandary life find spaceship --size 4x4 --period 4 --move 1,1
  quandary life find spaceship --size 6x16 --period 3 --move 1,0")]
    Spaceship {
        /// The generations that the move takes
        #[arg(long, value_name = "P")]
        period: u32,
        /// How far it goes, to the right and downwards
        #[arg(long = "move", value_name = "DX,DY", value_parser = parse_move, allow_hyphen_values = true)]
        displacement: (i32, i32),
        #[command(flatten)]
        room: Room,
    },
    /// A still life that destroys what is on in the template, and recovers
    #[command(after_help = "\
Examples:
  quandary life find eater -g 8 --template '.o......$..o.....$ooo.....$...?????$...?????$...?????$...?????$...?????'")]
    Eater {
        /// The generations within which it must be whole again
        #[arg(short, long, value_name = "N")]
        generations: u32,
        /// The rule
        #[arg(long, default_value = "B3/S23")]
        rule: World,
        #[command(flatten)]
        options: Options,
    },
}

#[derive(clap::Args)]
pub struct Room {
    /// The width and height of the box [default: the template's]
    #[arg(long, value_name = "WxH", value_parser = parse_size, required_unless_present = "template")]
    size: Option<(u32, u32)>,
    /// The rule
    #[arg(long, default_value = "B3/S23")]
    rule: World,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct Options {
    /// C2, C4, D2-, D2|, D2\, D2/, D4+, D4x, D8, or one of Catagolue's, such as D4_+1
    #[arg(long, default_value = "C1")]
    symmetry: Symmetry,
    /// A file, or rows joined by `$`, of cells that are on (o), off (.) or unknown (?)
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// List each one once, whatever its position, orientation or phase
    #[arg(long)]
    all: bool,
    /// List at most this many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Find one with the most live cells; if it gives up, it prints the best so far
    #[arg(long, conflicts_with_all = ["all", "limit"])]
    densest: bool,
    /// Count them, in every position, orientation and phase
    #[arg(long, conflicts_with_all = ["all", "limit", "densest"])]
    count: bool,
}

fn parse_move(text: &str) -> Result<(i32, i32), &'static str> {
    let pair = text.trim_matches(['(', ')']).split_once(',');
    match pair.and_then(|(dx, dy)| dx.trim().parse().ok().zip(dy.trim().parse().ok())) {
        Some((0, 0)) => {
            Err("what does not move is an oscillator; `life find oscillator` seeks those")
        }
        moved => moved.ok_or("expected two whole numbers, such as 2,0"),
    }
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        let (Self::Predecessor { options, .. }
        | Self::Eater { options, .. }
        | Self::StillLife { room: Room { options, .. } }
        | Self::Oscillator { room: Room { options, .. }, .. }
        | Self::Spaceship { room: Room { options, .. }, .. }) = &self;
        let (format, template) = (files::output_format(context)?, options.template(context)?);
        let size =
            |room: &Room| room.size.or(template.as_ref().map(Template::size)).unwrap_or_default();
        let finder = match &self {
            Self::Predecessor { target, margin, generations, .. } => {
                Finder::predecessor(&target.load(context)?, *margin, *generations)
            }
            Self::StillLife { room } => Finder::still_life(size(room)).world(room.rule),
            Self::Oscillator { period, room } => {
                Finder::oscillator(size(room), *period).world(room.rule)
            }
            Self::Spaceship { period, displacement, room } => {
                Finder::spaceship(size(room), *period, *displacement).world(room.rule)
            }
            Self::Eater { generations, rule, .. } => {
                let missing =
                    || Failure::Usage("an eater needs `--template`, with what it is to eat".into());
                Finder::eater(template.clone().ok_or_else(missing)?, *generations).world(*rule)
            }
        };
        let finder = template.into_iter().fold(finder, Finder::template);
        options.answer(
            &finder.symmetry(options.symmetry).budget(context.budget.clone()),
            format,
            context,
        )
    }
}

impl Options {
    fn template(&self, context: &Context) -> Result<Option<Template>, Failure> {
        let Some(path) = &self.template else { return Ok(None) };
        let input = match path.to_str().filter(|text| text.contains(['$', '?']) && !path.exists()) {
            Some(typed) => Input::typed(typed),
            None => Input::open(path, &context.budget)?,
        };
        let (name, text) = input.into_text()?;
        text.parse().map(Some).map_err(|error| Failure::Parse(name, error))
    }

    fn answer(
        &self,
        finder: &Finder,
        format: Option<Format>,
        context: &mut Context,
    ) -> Result<(), Failure> {
        let most = self.limit.unwrap_or(if self.all { u64::MAX } else { 1 });
        if most > 1 && format.is_some_and(|format| format != Format::Rle) {
            return Err(Failure::Usage("several patterns can be written only as RLE".into()));
        }
        progress::start_waiting("searching");
        let mut found = 0;
        let ended = self.print_finds(finder, most, &mut |pattern| {
            found += 1;
            print(pattern, format, context)
        });
        let nothing =
            |found: Option<bool>| json!({ "found": found, "rle": null, "population": null });
        match ended {
            Ok(Some(count)) => {
                let mut object = nothing(Some(count > 0));
                object["count"] = count.into();
                context.print(object, count)?;
            }
            // A pattern's file is no place for the word.
            Ok(None) if found == 0 && format.is_some() && !context.json => {
                return Err(Failure::Unsolvable("there is no such pattern".into()));
            }
            Ok(None) if found == 0 => {
                context.raise(Status::NoSolution);
                context.print(nothing(Some(false)), "none")?;
            }
            Ok(None) if found == most && most > 1 => {
                report::later(format!("stopped at the limit of {most}; there may be more"));
            }
            Err(Failure::Stopped(_)) if found == 0 && context.json => {
                context.print(nothing(None), "")?
            }
            _ => {}
        }
        ended.map(drop)
    }

    /// Gives the count instead, if that is what was asked for.
    fn print_finds(
        &self,
        finder: &Finder,
        most: u64,
        print: &mut dyn FnMut(&Pattern) -> Result<(), Failure>,
    ) -> Result<Option<u64>, Failure> {
        if self.count {
            return Ok(Some(finder.count()?));
        } else if self.densest {
            let mut best = None;
            let ended = finder.ever_denser()?.try_for_each(|denser| {
                progress::say(format!("{} cells so far", best.insert(denser?).population()));
                Ok::<_, FindError>(())
            });
            best.iter().try_for_each(print)?;
            ended?;
        } else if most == 1 {
            finder.first()?.iter().try_for_each(print)?;
        } else {
            for (found, pattern) in (1..=most).zip(finder.all()?) {
                print(&pattern?)?;
                progress::say(format!("{found} found"));
            }
        }
        Ok(None)
    }
}

fn print(pattern: &Pattern, format: Option<Format>, context: &mut Context) -> Result<(), Failure> {
    if context.json {
        let (rle, population) = (format!("{pattern}\n"), pattern.population().to_u64());
        return context.print(json!({ "found": true, "rle": rle, "population": population }), "");
    }
    files::write(pattern, format.unwrap_or(Format::Rle), context)?;
    Ok(context.out.flush()?)
}

impl From<FindError> for Failure {
    fn from(error: FindError) -> Self {
        match error {
            FindError::Stopped(stop) => Self::Stopped(stop),
            FindError::Unconfirmed => Self::GaveUp(error.to_string()),
            _ => Self::Usage(error.to_string()),
        }
    }
}
