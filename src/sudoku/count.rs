//! Counting one puzzle's solutions on several threads: it is cut into parts, and each thread counts one part
//! at a time in all its lanes.

use super::lanes;
use super::{Candidates, Grid, Sudoku};
use crate::budget::Meter;
use crate::parallel::{Workers, lock};
use crate::search::Space;
use crate::{Stop, VectorLevel};
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Parts differ greatly in size, so there are enough that the last to end is seldom a large one.
const PARTS_PER_THREAD: usize = 64;
/// A thread adds to the total only this many solutions at a time, so threads seldom meet there.
const SOLUTIONS_AT_ONCE: u64 = 512;

/// The number of solutions of a 9×9 puzzle, or `limit` if there are at least that many.
pub(super) fn shared(
    puzzle: &Grid,
    limit: u64,
    level: VectorLevel,
    workers: &Workers,
    meter: &Meter,
) -> Result<u64, Stop> {
    let parts = Mutex::new(parts(puzzle, PARTS_PER_THREAD * workers.threads()));
    let (total, stop) = (AtomicU64::new(0), Mutex::new(None));
    workers.on_each_thread(&|| {
        let (mut meter, mut own) = (meter.clone(), 0);
        while total.load(Relaxed) < limit {
            let Some(Candidates(marks)) = lock(&parts).pop_front() else { break };
            let part = Grid::from_marks(puzzle.shape(), marks.into());
            let ended = lanes::count(level, &part, &mut meter, &mut |found| {
                own += u64::from(found);
                own < SOLUTIONS_AT_ONCE
                    || total.fetch_add(std::mem::take(&mut own), Relaxed) < limit
            });
            total.fetch_add(std::mem::take(&mut own), Relaxed);
            if let Err(why) = ended {
                *lock(&stop) = Some(why);
                lock(&parts).clear();
            }
        }
    });
    let total = total.into_inner().min(limit);
    lock(&stop).filter(|_| total < limit).map_or(Ok(total), Err)
}

/// The frontier of a breadth-first search, once it is so wide or all solved.
fn parts(puzzle: &Grid, wanted: usize) -> VecDeque<Candidates> {
    let sudoku = Sudoku::new(puzzle);
    let (mut open, mut solved) = (VecDeque::from([sudoku.start()]), Vec::new());
    let mut moves = Vec::new();
    while open.len() + solved.len() < wanted
        && let Some(state) = open.pop_front()
    {
        sudoku.moves(&state, &mut moves);
        open.extend(moves.drain(..).filter_map(|choice| sudoku.apply(&state, &choice)));
        solved.extend(sudoku.is_goal(&state).then_some(state));
    }
    open.extend(solved);
    open
}
