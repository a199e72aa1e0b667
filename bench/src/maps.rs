//! Many short A* queries on small game maps, beside the `pathfinding` crate.

use crate::clock::time;
use crate::table::{self, figure, median, ratio};
use anyhow::{Result, ensure};
use pathfinding::prelude::astar;
use quandary::Budget;
use quandary::search::{self, Search, Strategy};

pub struct Lcg(pub u64);

impl Lcg {
    pub fn below(&mut self, end: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 24) % end
    }
}

type Square = (i32, i32);

const STEPS: [Square; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A grid with walls. With four ways to move a step costs 1, and with eight it costs 10 or 14.
struct Map<const WAYS: usize> {
    side: i32,
    walls: Vec<bool>,
}

impl<const WAYS: usize> Map<WAYS> {
    fn is_open(&self, (x, y): Square) -> bool {
        let inside = 0..self.side;
        inside.contains(&x) && inside.contains(&y) && !self.walls[(y * self.side + x) as usize]
    }

    fn beside(&self, (x, y): Square) -> impl Iterator<Item = Square> {
        STEPS[..WAYS].iter().map(move |(dx, dy)| (x + dx, y + dy)).filter(|&to| self.is_open(to))
    }

    fn step(from: Square, to: Square) -> u64 {
        match WAYS {
            4 => 1,
            _ if from.0 == to.0 || from.1 == to.1 => 10,
            _ => 14,
        }
    }

    fn distance(from: Square, to: Square) -> u64 {
        let (across, down) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
        if WAYS == 4 { across + down } else { 10 * across.max(down) + 4 * across.min(down) }.into()
    }

    fn ours(&self, &[from, to]: &[Square; 2]) -> Option<u64> {
        let space = search::from_fn(from, |&at, next| next.extend(self.beside(at)))
            .goal(|&at| at == to)
            .cost(|&at, &next| Self::step(at, next))
            .estimate(|&at| Self::distance(at, to));
        Some(Search::graph(space, Strategy::AStar).solve(&Budget::unlimited()).ok()?.cost())
    }

    /// The peer's successors are an iterator, so that it allocates no more than it must.
    fn theirs(&self, &[from, to]: &[Square; 2]) -> Option<u64> {
        let successors = |&at: &Square| self.beside(at).map(move |to| (to, Self::step(at, to)));
        Some(astar(&from, successors, |&at| Self::distance(at, to), |&at| at == to)?.1)
    }

    fn row(side: i32, percent: u64, rounds: usize) -> Result<()> {
        const QUERIES: usize = 1000;
        let mut random = Lcg(1);
        let map =
            Self { side, walls: (0..side * side).map(|_| random.below(100) < percent).collect() };
        let mut coordinate = || random.below(side as u64) as i32;
        let ends = std::iter::repeat_with(|| [(); 2].map(|()| (coordinate(), coordinate())));
        let queries: Vec<_> =
            ends.filter(|ends| ends.iter().all(|&end| map.is_open(end))).take(QUERIES).collect();
        let mut times = [const { Vec::new() }; 2];
        for _ in 0..rounds {
            let ours = time(|| queries.iter().map(|ends| map.ours(ends)).collect::<Vec<_>>());
            let theirs = time(|| queries.iter().map(|ends| map.theirs(ends)).collect::<Vec<_>>());
            ensure!(ours.0 == theirs.0, "the costs differ on the map of side {side}");
            times[0].push(ours.1);
            times[1].push(theirs.1);
        }
        let [ours, theirs] = times.map(|times| median(times) * 1e6 / QUERIES as f64);
        let name = format!("{side}×{side}, {percent}% walls, {WAYS} ways");
        table::row(&[name, figure(ours), ratio(theirs / ours)]);
        Ok(())
    }
}

pub fn run(rounds: usize) -> Result<()> {
    table::header(&["A* between random squares", "µs a query", "Lead over `pathfinding`"]);
    for side in [16, 32, 64, 128] {
        for percent in [5, 25] {
            Map::<4>::row(side, percent, rounds)?;
            Map::<8>::row(side, percent, rounds)?;
        }
    }
    Ok(())
}
