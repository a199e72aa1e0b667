//! The orders in which a space can be searched.

/// The order in which a [`Search`](super::Search) visits nodes.
///
/// | Strategy | The first solution has | Memory grows with |
/// |---|---|---|
/// | `DepthFirst`, `DepthLimited` | no guarantee | depth |
/// | `BreadthFirst` | the fewest moves | nodes |
/// | `IterativeDeepening` | the fewest moves | depth |
/// | `BestFirst` | no guarantee | nodes |
/// | `UniformCost` | the least cost | nodes |
/// | `AStar` | the least cost, if the estimate is never too high | nodes |
/// | `IdaStar` | the least cost, if the estimate is never too high | depth |
/// | `Beam` | no guarantee, and may be missed | width × depth |
///
/// In a graph search `DepthFirst` also keeps every state that it has met. `DepthLimited`,
/// `IterativeDeepening` and `IdaStar` never do: they refuse only a state already on their path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Strategy {
    /// Follows the first move as far as it goes, then backs up.
    DepthFirst,
    /// Depth-first, to at most this many moves.
    DepthLimited(usize),
    /// Every node one move from the start, then two, and so on. Fair on an endless tree.
    BreadthFirst,
    /// Depth-first to one move, then to two, and so on. Fair on an endless tree.
    IterativeDeepening,
    /// Always the open node with the least estimate.
    BestFirst,
    /// Always the open node with the least cost so far: Dijkstra's algorithm.
    UniformCost,
    /// Always the open node with the least cost plus estimate.
    AStar,
    /// Depth-first under a rising bound on cost plus estimate.
    IdaStar,
    /// Breadth-first, keeping this many nodes a level: those with the least cost plus estimate.
    Beam(usize),
}
