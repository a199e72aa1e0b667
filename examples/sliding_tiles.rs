//! The 8-puzzle under every strategy, and the 15-puzzle under IDA*.

use quandary::Budget;
use quandary::search::{Cost, GaveUp, Search, Space, Strategy};

/// The tiles row by row, with 0 for the gap. The goal is 0, 1, 2 and so on.
pub struct Tiles<const SIDE: u8>(pub Vec<u8>);

/// A position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Four bits for each square.
    tiles: u64,
    /// The empty square.
    pub gap: u8,
    /// The sum of each tile's distance from home, which a slide changes by one.
    distance: u8,
}

impl<const SIDE: u8> Tiles<SIDE> {
    fn steps(a: u8, b: u8) -> u8 {
        (a / SIDE).abs_diff(b / SIDE) + (a % SIDE).abs_diff(b % SIDE)
    }

    /// The squares beside the gap.
    pub fn beside(gap: u8) -> impl Iterator<Item = u8> {
        let (row, column) = (gap / SIDE, gap % SIDE);
        let sides = [
            (row > 0, gap.wrapping_sub(SIDE)),
            (column > 0, gap.wrapping_sub(1)),
            (column + 1 < SIDE, gap + 1),
            (row + 1 < SIDE, gap + SIDE),
        ];
        sides.into_iter().filter_map(|(exists, square)| exists.then_some(square))
    }
}

impl<const SIDE: u8> Space for Tiles<SIDE> {
    type State = Board;
    /// The square whose tile slides into the gap.
    type Move = u8;

    fn start(&self) -> Board {
        let mut board = Board { tiles: 0, gap: 0, distance: 0 };
        for (&tile, square) in self.0.iter().zip(0..) {
            board.tiles |= u64::from(tile) << (4 * square);
            match tile {
                0 => board.gap = square,
                _ => board.distance += Self::steps(square, tile),
            }
        }
        board
    }

    fn moves(&self, board: &Board, moves: &mut Vec<u8>) {
        Self::beside(board.gap).for_each(|square| moves.push(square));
    }

    fn apply(&self, &Board { tiles, gap, distance }: &Board, &square: &u8) -> Option<Board> {
        let tile = tiles >> (4 * square) & 15;
        let distance = distance + Self::steps(gap, tile as u8) - Self::steps(square, tile as u8);
        Some(Board {
            tiles: tiles ^ tile << (4 * square) ^ tile << (4 * gap),
            gap: square,
            distance,
        })
    }

    fn is_goal(&self, board: &Board) -> bool {
        board.distance == 0
    }

    fn estimate(&self, board: &Board) -> Cost {
        board.distance.into()
    }
}

/// The nodes visited, and the cost of the first solution.
fn race(
    space: impl Space<State = Board>,
    strategy: Strategy,
) -> Result<(u64, Option<Cost>), GaveUp> {
    let mut search = Search::graph(space, strategy);
    let solution = search.run(&Budget::unlimited()).into_result()?;
    Ok((search.stats().visited, solution.map(|path| path.cost())))
}

fn eight() -> Tiles<3> {
    Tiles(vec![7, 2, 4, 5, 0, 6, 8, 3, 1])
}

fn fifteen() -> Tiles<4> {
    Tiles(vec![0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15])
}

fn main() -> Result<(), GaveUp> {
    use Strategy::*;
    println!("{:20} {:>9} {:>6}", "8-puzzle", "nodes", "cost");
    for strategy in [
        DepthFirst,
        DepthLimited(30),
        BreadthFirst,
        IterativeDeepening,
        BestFirst,
        UniformCost,
        AStar,
        IdaStar,
        Beam(20),
    ] {
        if let (nodes, Some(cost)) = race(eight(), strategy)? {
            println!("{:20} {nodes:>9} {cost:>6}", format!("{strategy:?}"));
        }
    }
    if let (nodes, Some(cost)) = race(fifteen(), IdaStar)? {
        println!("\n{:20} {nodes:>9} {cost:>6}", "15-puzzle, IdaStar");
    }
    Ok(())
}

#[test]
fn the_published_optima_are_found() {
    for strategy in
        [Strategy::BreadthFirst, Strategy::UniformCost, Strategy::AStar, Strategy::IdaStar]
    {
        assert_eq!(race(eight(), strategy).unwrap().1, Some(26));
    }
    assert_eq!(race(fifteen(), Strategy::IdaStar).unwrap().1, Some(42));
}

#[test]
fn half_of_all_arrangements_can_be_reached() {
    let mut walk = quandary::search::Reachable::new(eight());
    assert_eq!(walk.count(&Budget::unlimited()), Ok(181_440));
}
