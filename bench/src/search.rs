//! Optimal search beside the `pathfinding` crate, on the same packed states and estimates. Each run
//! is a process of its own, so that its memory can be measured.

use crate::Options;
use crate::process::{Program, race};
use crate::table::{self, figure, ratio};
use anyhow::{Result, ensure};
use hanoi::Hanoi;
use pathfinding::prelude::{astar, bfs, idastar};
use quandary::Budget;
use quandary::search::{Cost, Search, Space, Strategy};
use sliding_tiles::Tiles;
use std::hash::Hash;

#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/hanoi.rs"]
mod hanoi;
#[allow(dead_code, reason = "its `main` is not called here")]
#[path = "../../examples/sliding_tiles.rs"]
mod sliding_tiles;

#[derive(clap::Args)]
pub struct Args {
    /// Do one row in this process, and print its costs
    #[arg(long, hide = true)]
    row: Option<String>,
    #[arg(long, hide = true)]
    peer: bool,
}

const ROWS: [(&str, &str); 3] = [
    ("hanoi", "Breadth-first, Hanoi with 4 pegs and 11 discs"),
    ("grid", "A*, weighted 1000×1000 grid"),
    ("fifteen", "IDA*, seven 15-puzzles"),
];

pub fn run(args: &Args, options: &Options) -> Result<()> {
    if let Some(row) = &args.row {
        println!("{:?}", costs(row, args.peer, options)?);
        return Ok(());
    }
    table::header(&["Search", "Seconds", "Lead over `pathfinding`", "MB", "Its MB"]);
    for (row, name) in ROWS.into_iter().filter(|row| row.0.contains(&options.only)) {
        let ours = Program::new(std::env::current_exe()?)
            .args(["search", "--row", row, "--data"])
            .args([&options.data]);
        let both = [ours.clone(), ours.args(["--peer"])];
        let [our_costs, their_costs] = [both[0].output()?.0, both[1].output()?.0];
        ensure!(our_costs.contains("Some("), "{row} gave no costs");
        ensure!(our_costs == their_costs, "the costs differ on {row}");
        let times = race(&both, options.rounds)?;
        table::row(&[
            name.into(),
            figure(times[0]),
            ratio(times[1] / times[0]),
            figure(both[0].megabytes()?),
            figure(both[1].megabytes()?),
        ]);
    }
    Ok(())
}

fn ours(space: impl Space<State: Hash + Eq>, strategy: Strategy) -> Option<Cost> {
    Some(Search::graph(space, strategy).run(&Budget::unlimited()).into_result().ok()??.cost())
}

/// The peer's successors come from arrays, so that it allocates no more than it must.
fn costs(row: &str, peer: bool, options: &Options) -> Result<Vec<Option<Cost>>> {
    Ok(match row {
        "hanoi" => {
            let towers = Hanoi::<4> { discs: 11 };
            let successors = |&pegs: &u32| {
                let (mut next, mut count) = ([0; 6], 0);
                towers.each_move(pegs, |flip| (next[count], count) = (pegs ^ flip, count + 1));
                next.into_iter().take(count)
            };
            let theirs = || {
                bfs(&0, successors, |pegs| towers.is_goal(pegs)).map(|path| path.len() as Cost - 1)
            };
            vec![if peer { theirs() } else { ours(&towers, Strategy::BreadthFirst) }]
        }
        "grid" => {
            let grid = &Terrain::new();
            let successors =
                |&at: &u32| Terrain::beside(at).map(move |next| (next, grid.cost(&at, &next)));
            let theirs = || {
                astar(&0, successors, |at| grid.estimate(at), |at| grid.is_goal(at))
                    .map(|found| found.1)
            };
            vec![if peer { theirs() } else { ours(grid, Strategy::AStar) }]
        }
        _ => {
            let table = std::fs::read_to_string(options.data.join("search/fifteen-puzzle.tsv"))?;
            let solve = |row: &str| {
                let tiles =
                    &Tiles::<4>(row.split_whitespace().take(16).flat_map(str::parse).collect());
                let successors = |&board: &sliding_tiles::Board| {
                    Tiles::<4>::beside(board.gap)
                        .filter_map(move |square| Some((tiles.apply(&board, &square)?, 1)))
                };
                let theirs = || {
                    idastar(
                        &tiles.start(),
                        successors,
                        |board| tiles.estimate(board),
                        |board| tiles.is_goal(board),
                    )
                };
                if peer { theirs().map(|found| found.1) } else { ours(tiles, Strategy::IdaStar) }
            };
            table.lines().skip(1).map(solve).collect()
        }
    })
}

/// From corner to corner of a grid whose squares cost from 1 to 9 to enter.
struct Terrain(Vec<u8>);

impl Terrain {
    const SIDE: u32 = 1000;

    fn new() -> Self {
        let lcg = std::iter::successors(Some(1_u64), |x| {
            Some(x.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407))
        });
        Self(lcg.map(|x| 1 + ((x >> 33) % 9) as u8).take(Self::SIDE.pow(2) as usize).collect())
    }

    fn beside(at: u32) -> impl Iterator<Item = u32> {
        let (row, column, last) = (at / Self::SIDE, at % Self::SIDE, Self::SIDE - 1);
        let sides = [
            (row > 0, at.wrapping_sub(Self::SIDE)),
            (column > 0, at.wrapping_sub(1)),
            (column < last, at + 1),
            (row < last, at + Self::SIDE),
        ];
        sides.into_iter().filter_map(|(exists, square)| exists.then_some(square))
    }
}

impl Space for Terrain {
    type State = u32;
    type Move = u32;

    fn start(&self) -> u32 {
        0
    }
    fn moves(&self, &at: &u32, moves: &mut Vec<u32>) {
        Self::beside(at).for_each(|next| moves.push(next));
    }
    fn apply(&self, _: &u32, &next: &u32) -> Option<u32> {
        Some(next)
    }
    fn is_goal(&self, &at: &u32) -> bool {
        at == Self::SIDE.pow(2) - 1
    }
    fn cost(&self, _: &u32, &next: &u32) -> Cost {
        self.0[next as usize].into()
    }
    fn estimate(&self, &at: &u32) -> Cost {
        (2 * (Self::SIDE - 1) - at / Self::SIDE - at % Self::SIDE).into()
    }
}
