//! `quandary life census`.

mod saves;
mod show;

use super::files;
use crate::context::Context;
use crate::failure::{Failure, Status};
use crate::input::Input;
use crate::{progress, report, watchdog};
use quandary::life::{
    Census, CensusFile, Format, MergeError, Merger, Rule, Soups, Surveyor, Symmetry, Topology,
    World,
};
use quandary::parallel::Shard;
use quandary::{Budget, Natural};
use saves::Saves;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Run random soups until they settle, and count the objects that they leave
///
/// With `--root` the soups and the codes are Catagolue's; nothing is uploaded. With `-o` it saves a census
/// file as it goes, which `--resume` and `--merge` read.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  quandary life census --root k_abc --soups 10000
  quandary life census --root k_abc --soups 1e9 --symmetry D8_1 -o haul.json
  quandary life census --resume haul.json
  seq 8 | parallel quandary life census --root k_abc --soups 1e7 --shard {}/8 -o {}.json
  quandary life census --merge ?.json
  quandary life census --seed 1 --soup 4242 | quandary life identify")]
#[command(group = clap::ArgGroup::new("job").required(true).args(["soups", "soup", "merge", "resume"]))]
pub struct Args {
    /// How many soups in all: 10000, 1e7
    #[arg(long, value_name = "N")]
    soups: Option<Natural>,
    /// Use Catagolue's soups, whose ids are this and then 0, 1, 2 and so on
    #[arg(long, conflicts_with_all = ["merge", "resume"])]
    root: Option<String>,
    /// Their symmetry, as Catagolue names it: C2_4, D2_+1, D8_1, 8x32 [default: C1]
    #[arg(long, requires = "root")]
    symmetry: Option<Symmetry>,
    /// Do the Kth of N parts; it needs --root or --seed
    #[arg(long, value_name = "K/N", requires = "soups", conflicts_with = "resume")]
    shard: Option<Shard>,
    /// The rule
    #[arg(long, default_value = "B3/S23", conflicts_with_all = ["merge", "resume"])]
    rule: World,
    /// Print the soup with this number instead; it needs --root or --seed
    #[arg(long, value_name = "K")]
    soup: Option<u64>,
    /// Add up census files instead
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Go on with a census that was stopped, and keep its file up to date
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

impl Args {
    fn source(&self, context: &Context) -> Result<Soups, Failure> {
        match &self.root {
            Some(root) => Soups::catagolue(root, self.symmetry.unwrap_or_default())
                .map_err(|error| Failure::Usage(error.message().into())),
            None if (self.shard.is_some() || self.soup.is_some()) && context.given_seed.is_none() => {
                Err(Failure::Usage(
                    "`--shard` and `--soup` need `--seed` or `--root`, so that every run means the same soups".into(),
                ))
            }
            None => Ok(context.seed().into()),
        }
    }
}

fn surveyor(rule: Rule, source: Soups, context: &Context) -> Result<Surveyor, Failure> {
    let surveyor = Surveyor::within(rule, source, context.budget.clone());
    surveyor.map_err(|error| Failure::Usage(format!("{rule}: {error}")))
}

pub fn run(args: &Args, context: &mut Context) -> Result<(), Failure> {
    let World { rule, topology } = args.rule;
    if topology != Topology::PLANE {
        return Err(Failure::Usage(format!("a census runs on the plane; leave out `:{topology}`")));
    } else if context.given_seed.is_some() && (args.root.is_some() || args.resume.is_some()) {
        return Err(Failure::Usage(
            "`--root` and `--resume` fix the soups; leave out `--seed`".into(),
        ));
    }
    if let Some(number) = args.soup {
        let format = files::output_format(context)?.unwrap_or(Format::Rle);
        let soup = surveyor(rule, args.source(context)?, context)?.soup(number);
        files::write(&soup, format, context)
    } else if let Some(path) = &args.resume {
        survey(read(path, &context.budget)?.1, Some(path), context)
    } else if let Some(planned) = &args.soups {
        let (source, shard) = (args.source(context)?, args.shard.unwrap_or(Shard::WHOLE));
        let file =
            planned.to_u64().and_then(|planned| CensusFile::new(rule, source, planned, shard));
        survey(file.ok_or(Failure::Usage("`--soups` may be at most 1e13".into()))?, None, context)
    } else {
        let merger = merge(&args.merge, &context.budget)?;
        for gap in merger.gaps() {
            report::note(&gap);
            context.raise(Status::Stopped);
        }
        write(&merger.finish(), context)
    }
}

fn survey(
    mut file: CensusFile,
    resumed: Option<&Path>,
    context: &mut Context,
) -> Result<(), Failure> {
    let mut surveyor = surveyor(file.rule, file.source.clone(), context)?;
    let (mut saves, soups, first) =
        (Saves::new(context, resumed), file.remaining(), file.soups().start);
    saves.iter_mut().for_each(|saves| saves.now_and_then(|| file.clone()));
    progress::start("soups", Some(soups.end - soups.start));
    let (mut census, mut next) = (std::mem::take(&mut file.census), soups.start);
    let ended =
        surveyor.survey_on_threads(soups, context.threads, &mut census, |census: &Census| {
            show::announce(&file, census, next);
            progress::advance(
                first + census.soups - std::mem::replace(&mut next, first + census.soups),
            );
            let so_far = || {
                let mut file = file.clone();
                file.census.clone_from(census);
                file
            };
            saves.iter_mut().for_each(|saves| saves.now_and_then(so_far));
        });
    watchdog::allow_for_saving();
    progress::clear();
    show::announce(&file, &census, next);
    file.census = census;
    match saves {
        Some(saves) if context.output_path.is_some() => {
            context.out.abandon();
            saves.finish(&file)?;
        }
        saves => saves.map_or(Ok(()), |saves| saves.finish(&file)).and(write(&file, context))?,
    }
    Ok(ended?)
}

fn read(path: &Path, budget: &Budget) -> Result<(String, CensusFile), Failure> {
    let (name, text) = Input::open(path, budget)?.into_text()?;
    let file = text.parse().map_err(|error| Failure::Usage(format!("{name} {error}")))?;
    Ok((name, file))
}

fn merge(paths: &[PathBuf], budget: &Budget) -> Result<Merger, Failure> {
    let refuse = |error: MergeError| Failure::Usage(error.to_string());
    let mut merger = None::<Merger>;
    for path in paths {
        let (name, file) = read(path, budget)?;
        match &mut merger {
            Some(merger) => merger.add(&name, &file).map_err(refuse)?,
            None => merger = Some(Merger::new(&name, file).map_err(refuse)?),
        }
    }
    merger.ok_or(Failure::Usage("there is nothing to merge".into()))
}

fn write(file: &CensusFile, context: &mut Context) -> Result<(), Failure> {
    if context.json || context.output_path.is_some() {
        return Ok(writeln!(context.out, "{file}")?);
    }
    show::print(file, context)
}
