//! The Game of Life and its relatives: rules, grids, files and three engines.
//!
//! A [`Pattern`] is some cells in a [`World`], which is a [`Rule`] on a [`Topology`]. A [`Universe`]
//! runs one. `x` runs to the right and `y` downwards, as in Golly.
//!
//! ```
//! use quandary::life::{Pattern, Universe};
//! use quandary::{Budget, Natural};
//!
//! let r_pentomino: Pattern = "b2o$2o$bo!".parse()?;
//! let mut universe = Universe::new(r_pentomino);
//! universe.advance(&"2^100".parse::<Natural>()?, &Budget::unlimited())?;
//! assert_eq!(universe.population(), 116);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
mod built_in;
mod canvas;
mod cells;
mod comments;
mod engine;
mod find;
mod format;
mod leaf;
mod measure;
mod pattern;
mod rect;
#[cfg(feature = "draw")]
mod render;
mod rule;
mod soup;
mod store;
#[cfg(feature = "serde")]
mod stored;
mod study;
mod symmetry;
mod topology;
mod world;

pub use built_in::built_in;
pub use engine::{Engine, Universe, equal_steps};
pub use find::{FindError, Finder, Template};
pub use format::{Format, ReadError, Reader};
pub use measure::Bounds;
pub use pattern::{Pattern, PatternError};
pub use rect::Rect;
#[cfg(feature = "draw")]
pub use render::{RenderError, Renderer, Viewport};
pub use rule::Rule;
pub use study::{
    Anatomy, Census, CensusError, CensusFile, CensusFileError, Growth, Identity, Kind, Lifespan,
    MergeError, Merger, Sightings, Soups, Surveyor, common_name,
};
pub use symmetry::Symmetry;
pub use topology::Topology;
pub use world::World;
