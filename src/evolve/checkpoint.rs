//! A run, stored so that it can go on.
//!
//! A word is eight bytes, lowest first, and a string is a word of length and then its bytes. Format 1:
//!
//! ```text
//! "quandary checkpoint\n"  format  label  settings (a string of words)  generation  evaluations
//! best member  number of islands  islands  checksum (64-bit FNV-1a of all before it)
//!
//! island:  record  stale  number of members  members          member:  fitness  genome (a string)
//! ```

use super::evolution::State;
use super::island::{Island, Member};
use super::{Evolution, Settings, SettingsError, Storable};
use crate::Draft;
use std::io::{self, Write};
use std::path::Path;

const MAGIC: &[u8] = b"quandary checkpoint\n";
const FORMAT: u64 = 1;

/// Everything that an [`Evolution`] needs to go on exactly as if it had never stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    label: String,
    bytes: Vec<u8>,
}

/// Why a run cannot be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckpointError {
    /// The bytes are something else.
    #[error("it is not a checkpoint")]
    NotACheckpoint,
    /// It is of this format, which is a later release's.
    #[error("it is a checkpoint of format {0}, and this release reads only format {FORMAT}")]
    Format(u64),
    /// It has been cut short or changed.
    #[error("the checkpoint is damaged")]
    Damaged,
    /// Its genomes do not fit these genes, or do not score what they did.
    #[error("the checkpoint is for another problem")]
    OtherProblem,
    /// The settings or the seed differ.
    #[error("the checkpoint was made with other settings")]
    OtherSettings,
    /// The settings cannot be run at all.
    #[error(transparent)]
    Settings(#[from] SettingsError),
}

impl Checkpoint {
    /// Checks some stored bytes.
    ///
    /// # Errors
    /// If they are not a whole checkpoint of a format that this release knows.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, CheckpointError> {
        use CheckpointError::{Damaged, Format, NotACheckpoint};
        let mut reader = Reader(bytes.strip_prefix(MAGIC).ok_or(NotACheckpoint)?);
        let format = reader.word().ok_or(Damaged)?;
        let is_whole = bytes
            .split_last_chunk()
            .is_some_and(|(body, sum)| checksum(body).to_le_bytes() == *sum);
        match (is_whole, format) {
            (false, _) => Err(Damaged),
            (true, FORMAT) => Ok(Self {
                label: String::from_utf8_lossy(reader.string().ok_or(Damaged)?).into(),
                bytes,
            }),
            (true, later) => Err(Format(later)),
        }
    }

    /// The bytes to store.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The label that it was given.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Writes a file by way of a [`Draft`], so that an earlier one is never damaged.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let mut draft = Draft::beside(path)?;
        draft.write_all(&self.bytes)?;
        draft.commit().map(drop)
    }
}

impl<G: Storable, F: Fn(&G::Genome) -> f64 + Sync> Evolution<G, F> {
    /// The run as it stands, with any text that will help to set it up again.
    pub fn checkpoint(&self, label: &str) -> Checkpoint {
        let (state, mut out) = (&self.state, Writer(MAGIC.to_vec()));
        let put = |out: &mut Writer, member: &Member<G::Genome>| {
            out.words([member.fitness.to_bits()]);
            out.string(&self.genes.store(&member.genome));
        };
        out.words([FORMAT]);
        out.string(label.as_bytes());
        out.string(&fingerprint(&self.settings));
        out.words([state.generation, state.evaluations]);
        put(&mut out, &state.best);
        out.words([state.islands.len() as u64]);
        for island in &state.islands {
            out.words([island.record.to_bits(), island.stale, island.members.len() as u64]);
            island.members.iter().for_each(|member| put(&mut out, member));
        }
        out.words([checksum(&out.0)]);
        Checkpoint { label: label.into(), bytes: out.0 }
    }

    /// Goes on from a checkpoint. Every member is scored again, to see that the problem is the same, so
    /// the fitness function must be repeatable. Of the settings, only the threads and the target may differ.
    ///
    /// # Errors
    /// If the checkpoint is for another problem, or other settings.
    pub fn resume(
        genes: G,
        fitness: F,
        settings: Settings,
        checkpoint: &Checkpoint,
    ) -> Result<Self, CheckpointError> {
        settings.check()?;
        let mut reader = Reader(&checkpoint.bytes[MAGIC.len() + 8..]);
        reader.string();
        if reader.string() != Some(&fingerprint(&settings)) {
            return Err(CheckpointError::OtherSettings);
        }
        let member = |reader: &mut Reader| {
            let (stored, genome) =
                (f64::from_bits(reader.word()?), genes.restore(reader.string()?)?);
            (settings.merit(fitness(&genome)) == settings.merit(stored))
                .then_some(Member { genome, fitness: stored })
        };
        let island = |reader: &mut Reader| {
            let (record, stale) = (f64::from_bits(reader.word()?), reader.word()?);
            let mut island = Island::new(
                (0..reader.word()?).map(|_| member(reader)).collect::<Option<_>>()?,
                &settings,
            );
            (island.record, island.stale) = (record, stale);
            Some(island)
        };
        let mut read = || {
            let (generation, evaluations, best) =
                (reader.word()?, reader.word()?, member(&mut reader)?);
            let islands: Vec<_> =
                (0..reader.word()?).map(|_| island(&mut reader)).collect::<Option<_>>()?;
            // A run that reached its target in generation 0 stopped short of a full population.
            let is_full = islands.len() == settings.islands
                && islands.iter().all(|island| island.members.len() == settings.population);
            (is_full || settings.is_reached_by(best.fitness)).then_some(State {
                generation,
                evaluations,
                best,
                islands,
            })
        };
        let state = read().ok_or(CheckpointError::OtherProblem)?;
        Ok(Self::at(state, genes, fitness, settings))
    }
}

fn fingerprint(settings: &Settings) -> Vec<u8> {
    settings.fingerprint().into_iter().flat_map(u64::to_le_bytes).collect()
}

fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, &byte| {
        (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

struct Writer(Vec<u8>);

impl Writer {
    fn words<const N: usize>(&mut self, words: [u64; N]) {
        self.0.extend(words.into_iter().flat_map(u64::to_le_bytes));
    }

    fn string(&mut self, bytes: &[u8]) {
        self.words([bytes.len() as u64]);
        self.0.extend(bytes);
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn word(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let length = usize::try_from(self.word()?).ok()?;
        self.0.split_off(..length)
    }
}
