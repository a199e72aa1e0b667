//! A census in words.

use crate::context::Context;
use crate::failure::Failure;
use crate::life::identify;
use crate::report;
use quandary::life::{Census, CensusFile, Rule, Soups, built_in, common_name};
use std::collections::BTreeSet;
use std::io::Write;

/// A seed's census names only the built-in patterns, since what a seed prints must never change.
fn name(file: &CensusFile, code: &str) -> Option<&'static str> {
    let is_seeded = matches!(file.source, Soups::Seeded(_));
    let name = common_name(code).filter(|_| file.rule == Rule::LIFE);
    name.filter(|&name| !is_seeded || built_in().any(|known| known.0 == name))
}

/// The arguments that print a soup.
fn recipe(file: &CensusFile, soup: u64) -> String {
    let rule =
        if file.rule == Rule::LIFE { String::new() } else { format!("--rule {} ", file.rule) };
    match &file.source {
        Soups::Catagolue { symmetry, .. } => {
            format!("life soup {rule}--id {} --symmetry {symmetry}", file.source.id(soup))
        }
        Soups::Seeded(seed) => format!("{rule}--seed {seed} --soup {soup}"),
        _ => unreachable!("the command makes no other soups"),
    }
}

pub fn print(file: &CensusFile, context: &mut Context) -> Result<(), Failure> {
    let Census { soups, unsettled, unsettled_soups, objects, longest_lived, .. } = &file.census;
    let total: u128 = objects.values().map(|object| u128::from(object.count)).sum();
    let (each, source) = (total as f64 / (soups - unsettled).max(1) as f64, &file.source);
    writeln!(
        context.out,
        "{soups} soups of {}, {source}: {total} objects, {each:.2} a soup; {unsettled} did not settle",
        file.rule
    )?;
    let objects = file.census.commonest_first();
    let counts = Vec::from_iter(objects.iter().map(|&(code, seen)| (code, seen.count)));
    for (line, (_, seen)) in identify::table(&counts, |code| name(file, code)).iter().zip(objects) {
        match seen.count <= CensusFile::RARE {
            true => writeln!(context.out, "{line}, in soup {}", source.id(seen.first_soup))?,
            false => writeln!(context.out, "{line}")?,
        }
    }
    if let Some(longest) = longest_lived.first() {
        writeln!(context.out, "longest lived:")?;
        let width = longest.generations.to_string().len();
        for life in longest_lived {
            writeln!(
                context.out,
                "  {:>width$} generations, soup {}",
                life.generations,
                source.id(life.soup)
            )?;
        }
    }
    if let Some(&first) = unsettled_soups.first() {
        const NAMED: usize = 20;
        let ids = Vec::from_iter(unsettled_soups.iter().take(NAMED).map(|&soup| source.id(soup)));
        let more =
            if *unsettled > ids.len() as u64 { " and more, which `--json` lists" } else { "" };
        context.out.flush()?;
        report::note(&format!(
            "soups that did not settle: {}{more}; `{}` prints one",
            ids.join(", "),
            recipe(file, first)
        ));
    }
    Ok(())
}

/// Announces the rare finds among the soups from a number on: the first of each object, and very long lives.
pub fn announce(file: &CensusFile, census: &Census, since: u64) {
    const METHUSELAH: u64 = 25_000;
    let source = &file.source;
    let objects =
        census.objects.iter().filter(|it| it.1.first_soup >= since && source.is_rare(it.0));
    let objects = objects.filter(|_| file.rule == Rule::LIFE).map(|(code, seen)| {
        let name = common_name(code).map_or(String::new(), |name| format!(" ({name})"));
        (seen.first_soup, format!("{code}{name}"))
    });
    let lives =
        census.longest_lived.iter().filter(|it| it.soup >= since && it.generations >= METHUSELAH);
    let lives = lives.map(|it| (it.soup, format!("a life of {} generations", it.generations)));
    for (soup, find) in BTreeSet::from_iter(objects.chain(lives)) {
        report::note(&format!("rare find: {find}, in soup {}", source.id(soup)));
    }
}
