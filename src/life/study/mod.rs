//! Finding out what a pattern is: one at a time, or by the million.

mod anatomy;
pub(super) mod apgcode;
mod ash;
mod census;
mod identify;
mod machinery;
mod names;
pub(super) mod object;
mod parts;
#[cfg(feature = "serde")]
mod stored;
mod trend;
mod union_find;

pub use anatomy::{Anatomy, Growth};
pub use census::{
    Census, CensusError, CensusFile, CensusFileError, Lifespan, MergeError, Merger, Sightings,
    Soups, Surveyor,
};
pub use identify::{Identity, Kind};
pub use names::common_name;

pub(super) use apgcode::decode;
