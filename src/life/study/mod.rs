//! Finding out what a pattern is: one at a time, or by the million.

mod apgcode;
mod ash;
mod census;
mod identify;
mod machinery;
mod object;

pub use census::{Census, CensusError, Sightings, Surveyor};
pub use identify::{Identity, Kind};

pub(super) use apgcode::decode;
pub use object::common_name;
