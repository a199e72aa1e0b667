//! Finding out what a pattern is: one at a time, or by the million.

mod apgcode;
mod ash;
mod census;
mod census_file;
mod identify;
mod machinery;
mod merge;
mod names;
mod object;
#[cfg(feature = "serde")]
mod stored;
mod surveyor;

pub use census::{Census, Sightings};
pub use census_file::{CensusFile, CensusFileError};
pub use identify::{Identity, Kind};
pub use merge::{MergeError, Merger};
pub use names::common_name;
pub use surveyor::{CensusError, Surveyor};

pub(super) use apgcode::decode;
