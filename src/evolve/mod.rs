//! A genetic-algorithm engine, for any problem whose answers can be scored.
//!
//! [`Genes`] say how genomes are made and varied: [`Bits`], [`Permutations`], [`Numbers`], or a type of
//! your own. A function scores them. [`Settings`] say who breeds and who dies, and an [`Evolution`]
//! takes all three through the generations. For a travelling salesman, [`Tours`] has all three ready.
//!
//! ```
//! use quandary::Budget;
//! use quandary::evolve::{Bits, Evolution, Settings};
//!
//! let settings = Settings::maximise().target(100.0);
//! let mut run = Evolution::new(Bits::new(100), |bits| bits.count_ones() as f64, settings)?;
//! run.run(&Budget::unlimited().nodes(1000))?;
//! assert_eq!(run.best().genome.count_ones(), 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each new member draws on a random stream of its own, named by the seed and its place in the run. So
//! threads cannot change a result, and a [`Checkpoint`] need hold only the population.

mod checkpoint;
mod evolution;
mod genes;
mod island;
mod lcg;
mod offspring;
mod random;
mod settings;
#[cfg(feature = "serde")]
mod stored;
mod tours;
mod wheel;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use evolution::{Evolution, Report, StartError};
pub use genes::{BitString, Bits, Genes, Improved, Numbers, Permutations, Storable};
pub use island::Member;
pub use lcg::Lcg;
pub use random::{Generator, Random};
pub use settings::{Replacement, Selection, Settings, SettingsError};
pub use tours::{Distance, TourError, Tours};
