//! Sharing work between threads and between machines, without changing its results.
//!
//! [`map`] suits a list, and [`in_order`] a stream too long to hold. A [`Shard`] is one machine's part
//! of some numbered work. Where no thread can be started, as in a browser, the calling thread does
//! everything.
//!
//! ```
//! use quandary::parallel;
//!
//! let numbers = parallel::map(2, ["1", "20", "300"], str::parse::<u32>)?;
//! assert_eq!(numbers, [1, 20, 300]);
//! # Ok::<(), std::num::ParseIntError>(())
//! ```

mod pipeline;
#[cfg(feature = "life")]
mod rounds;
mod shard;
mod workers;

pub use pipeline::{in_order, map};
#[cfg(feature = "life")]
pub(crate) use rounds::Apart;
pub use shard::{ParseShardError, Shard};
pub use workers::cores;
pub(crate) use workers::{Workers, lock};
