//! `quandary life`.

mod census;
mod files;
mod find;
mod identify;
mod render;
mod run;
mod view;

use crate::context::Context;
use crate::failure::Failure;
use files::PatternArgs;
use quandary::life::{self, Format, Pattern, Rect, Soups, Symmetry, World};
use serde_json::json;

/// Run, convert and study the Game of Life and its relatives
#[derive(clap::Subcommand)]
#[command(after_help = "\
Examples:
  quandary life run r-pentomino -g 1103
  quandary life run breeder.mc.gz -g 2^40 -o later.mc
  quandary life soup --size 64x64 | quandary life run -g 1e6")]
pub enum Command {
    Run(run::Args),
    View(view::Args),
    Identify(identify::Args),
    Render(render::Args),
    Census(census::Args),
    #[command(subcommand)]
    Find(find::Command),
    /// Write a pattern in the format of the output file: .rle, .mc, .cells or .lif, and .gz
    #[command(after_help = "\
Examples:
  quandary life convert pattern.lif -o pattern.rle
  quandary life convert gosper-glider-gun")]
    Convert(PatternArgs),
    /// Make a random pattern, or one of Catagolue's soups
    #[command(after_help = "\
Examples:
  quandary life soup --size 16x16 --seed 1
  quandary life soup --id k_abc12 --symmetry D8_1
  quandary life soup --size 200x100 --density 0.3 --rule B36/S23:T200,100 -o soup.rle")]
    Soup {
        /// The width and the height
        #[arg(long, value_name = "WxH", value_parser = parse_size, required_unless_present = "id")]
        size: Option<(u32, u32)>,
        /// The soup that Catagolue knows by this id, such as k_abc12
        #[arg(long, conflicts_with_all = ["size", "density"])]
        id: Option<String>,
        /// Its symmetry, as Catagolue names it: C2_4, D2_+1, D8_1, 8x32 [default: C1]
        #[arg(long, conflicts_with = "size")]
        symmetry: Option<Symmetry>,
        /// The chance that each cell is alive: 0.3 or 30%
        #[arg(long, value_name = "P", default_value = "0.5", value_parser = parse_chance)]
        density: f64,
        /// The rule, with a bounded grid if you like
        #[arg(long, default_value = "B3/S23")]
        rule: World,
    },
    /// List the built-in patterns
    #[command(after_help = "Examples:\n  quandary life list")]
    List,
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|&side| side > 0);
    side(width).zip(side(height)).ok_or("expected a width and a height, such as 64x48")
}

fn parse_chance(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let chance = number.parse::<f64>().ok().map(|number| number / whole);
    chance
        .filter(|chance| (0.0..=1.0).contains(chance))
        .ok_or("expected a chance from 0 to 1, or a percentage such as 30%")
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Failure> {
        match self {
            Self::Run(args) => run::run(&args, context),
            Self::View(args) => view::run(&args, context),
            Self::Identify(args) => identify::run(&args, context),
            Self::Render(args) => render::run(&args, context),
            Self::Census(args) => census::run(&args, context),
            Self::Convert(args) => {
                let format = files::output_format(context)?;
                files::write(&args.load(context)?, format.unwrap_or(Format::Rle), context)
            }
            Self::Find(command) => command.run(context),
            Self::Soup { id: Some(id), symmetry, rule, .. } => {
                let (format, symmetry) =
                    (files::output_format(context)?, symmetry.unwrap_or_default());
                let mut soup = Soups::by_id(rule.rule, &id, symmetry)
                    .map_err(|error| Failure::Usage(error.message().into()))?;
                soup.set_world(rule).map_err(|error| Failure::Usage(error.to_string()))?;
                soup.add_comment(&format!("The soup {id}, symmetry {symmetry}"));
                files::write(&soup, format.unwrap_or(Format::Rle), context)
            }
            Self::Soup { size, density, rule, .. } => {
                let (width, height) = size.unwrap_or_default();
                let (format, seed) = (files::output_format(context)?, context.seed());
                let (width, height) = (i128::from(width), i128::from(height));
                let area = Rect::new(-(width / 2), -(height / 2), width, height);
                let mut soup = Pattern::soup(rule, area, density, seed)
                    .map_err(|error| Failure::Usage(error.to_string()))?;
                soup.add_comment(&format!(
                    "A soup of {width}x{height}, density {density}, seed {seed}"
                ));
                files::write(&soup, format.unwrap_or(Format::Rle), context)
            }
            Self::List => life::built_in().try_for_each(|(name, what, rle)| {
                context.print(
                    json!({ "name": name, "what": what, "rle": rle }),
                    format!("{name:20}{what}"),
                )
            }),
        }
    }
}
