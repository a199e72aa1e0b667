//! Quandary's own part of a row: one thread, two, two processes at once, and the released binary.

use crate::Options;
use crate::process::Program;
use crate::table::{figure, median, ratio};
use anyhow::Result;

pub struct Ours {
    pub one: Program,
    two: Program,
    released: Option<Program>,
    counts_instructions: bool,
}

/// The seconds of one round.
pub struct Round {
    pub one: f64,
    two: f64,
    /// Until the later of two processes ends, each with one thread and all the work.
    side_by_side: f64,
    released: Option<f64>,
}

impl Ours {
    /// `args` adds the command to a binary.
    pub fn new(options: &Options, args: impl Fn(Program) -> Program) -> Result<Self> {
        let with = |binary: Program, threads| args(binary).args(["--threads", threads]);
        let (binary, released) = (Program::quandary()?, options.released.as_deref());
        Ok(Self {
            one: with(binary.clone(), "1"),
            two: with(binary, "2"),
            released: released.map(Program::released).transpose()?.map(|it| with(it, "1")),
            counts_instructions: options.instructions,
        })
    }

    pub fn headings(options: &Options) -> Vec<String> {
        let mut headings = vec!["Two threads", "Two processes", "MB"];
        headings.extend(options.released.is_some().then_some("Lead over the release"));
        headings.extend(options.instructions.then_some("Million instructions"));
        headings.extend(
            (options.instructions && options.released.is_some()).then_some("The release's"),
        );
        headings.into_iter().map(String::from).collect()
    }

    /// What it prints, which must not depend on the threads or the release.
    pub fn output(&self) -> Result<String> {
        let output = self.one.output()?.0;
        for other in std::iter::once(&self.two).chain(&self.released) {
            anyhow::ensure!(other.output()?.0 == output, "two runs of Quandary differ");
        }
        Ok(output)
    }

    pub fn round(&self) -> Result<Round> {
        let released = self.released.as_ref().map(Program::seconds).transpose()?;
        let (side_by_side, two) = (self.one.beside(&self.one)?, self.two.seconds()?);
        Ok(Round { released, side_by_side, two, one: self.one.seconds()? })
    }

    /// A cell for each heading.
    pub fn cells(&self, rounds: &[Round]) -> Result<Vec<String>> {
        let lead = |lead: fn(&Round) -> Option<f64>| {
            rounds.iter().map(lead).collect::<Option<_>>().map(median).map(ratio)
        };
        let leads =
            [lead(|it| Some(it.one / it.two)), lead(|it| Some(2.0 * it.one / it.side_by_side))];
        let mut cells = Vec::from_iter(leads.into_iter().flatten());
        cells.push(figure(self.one.megabytes()?));
        cells.extend(lead(|it| Some(it.released? / it.one)));
        for program in
            std::iter::once(&self.one).chain(&self.released).filter(|_| self.counts_instructions)
        {
            cells.push(figure(program.instructions()? / 1e6));
        }
        Ok(cells)
    }
}

/// The median of a peer's time over ours in the same round, since the machine's speed drifts between rounds.
pub fn lead(ours: &[Round], theirs: impl Iterator<Item = Option<f64>>) -> String {
    let leads: Option<_> =
        ours.iter().zip(theirs).map(|(ours, theirs)| Some(theirs? / ours.one)).collect();
    leads.map_or("–".into(), |leads| ratio(median(leads)))
}
