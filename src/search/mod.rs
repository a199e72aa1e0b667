//! Describe the choices once, as a [`Space`]; then pick the [`Strategy`].
//!
//! A space unfolds into a tree that is never built. A [`Zipper`] walks it by hand, and a
//! [`Search`] walks it in the order of a strategy. A search is a value: it runs under a
//! [`Budget`](crate::Budget), pauses, and goes on from the same place. Nothing recurses on depth.
//!
//! ```
//! use quandary::Budget;
//! use quandary::search::{self, Outcome, Search, Strategy};
//!
//! // From 1 to 100, by adding one or doubling.
//! let space = search::from_fn(1_u32, |&n, next| next.extend([n + 1, n * 2])).goal(|&n| n == 100);
//!
//! let mut search = Search::graph(&space, Strategy::BreadthFirst);
//! assert!(matches!(search.run(&Budget::unlimited().nodes(10)), Outcome::Paused(_)));
//! let Outcome::Found(path) = search.run(&Budget::unlimited()) else { panic!("100 is reachable") };
//! assert_eq!(path.states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
//! ```

mod all_optimal;
mod beam;
mod best_first;
mod breadth_first;
mod choices;
mod closures;
mod depth_first;
mod distances;
mod explored;
mod measure;
mod open_list;
mod outcome;
mod path;
mod pruned;
mod reachable;
mod repeats;
mod routes;
mod run;
mod shortest_paths;
mod space;
mod store;
mod strategy;
mod trail;
mod zipper;

pub use all_optimal::AllOptimal;
pub use choices::{
    Backtrack, ChoiceError, Choices, Chooser, Odds, Pool, Replay, Source, Stage, Steps,
};
pub use closures::{FnSpace, from_edges, from_fn};
pub use distances::Distances;
pub use measure::Measure;
pub use outcome::{GaveUp, Outcome, Stats, Unsolved};
pub use path::Path;
pub use reachable::Reachable;
pub use repeats::{Graph, Repeats, Tree};
pub use routes::Routes;
pub use run::Search;
pub use shortest_paths::ShortestPaths;
pub use space::{Cost, Space};
pub use strategy::Strategy;
pub use zipper::Zipper;

use crate::Stop;
use run::Progress;
