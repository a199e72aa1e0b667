//! Keeping every lane supplied with work.

use super::board::{self, Board};
use super::guess::guess;
use super::sweep::{Lanes, Words, in_lane};
use super::{Goal, Question, Tally};
use crate::Stop;
use crate::bits::ones;
use crate::budget::Meter;
use fearless_simd::prelude::*;

const MOST_LANES: usize = 16;

#[inline(always)]
pub(super) fn run<'g, S: Simd>(
    simd: S,
    questions: &mut dyn Iterator<Item = Question<'g>>,
    goal: Goal,
    meter: &mut Meter,
    tallies: &mut Vec<Tally>,
) -> Result<(), Stop> {
    let mut lanes = Lanes::<S::u32s>::new(simd);
    let mut jobs = Jobs { tallies, puzzle: [0; MOST_LANES], stacks: Default::default(), busy: 0 };
    let all = (1 << S::u32s::LEN) - 1;
    loop {
        for lane in ones(all & !jobs.busy) {
            if let Some((question, values)) = jobs.start_next(lane, questions) {
                meter.poll(|| 0)?;
                lanes.load(lane, &Board::new(simd, question.grid, values).without(question.known));
            } else if !goal.in_order
                && let Some(branch) = jobs.share_with(lane)
            {
                lanes.load(lane, &branch);
            } else {
                break;
            }
        }
        if jobs.busy == 0 {
            return Ok(());
        }

        debug_assert!(ones(all & !jobs.busy).all(|lane| jobs.stacks[lane].is_empty()));
        let verdict = lanes.sweep(simd);
        let solved = verdict.solved & !verdict.dead;
        if solved & jobs.busy != 0 {
            jobs.record(simd, &lanes, solved, goal);
        }
        let ended = solved | verdict.dead;
        for lane in ones(ended & jobs.busy) {
            if let Some(branch) = jobs.stacks[lane].last() {
                lanes.load(lane, branch);
                jobs.stacks[lane].pop();
            } else {
                jobs.release(lane);
            }
        }
        for lane in ones(verdict.stalled & !ended & jobs.busy) {
            meter.spend(|| 0)?;
            jobs.stacks[lane].push(guess(&mut lanes, lane));
        }
    }
}

/// Which lane works on which puzzle.
struct Jobs<'a> {
    /// One for each puzzle started.
    tallies: &'a mut Vec<Tally>,
    /// For each lane, the index of its puzzle's tally.
    puzzle: [usize; MOST_LANES],
    /// Each lane's untried branches, the nearest to the root first.
    stacks: [Vec<Board>; MOST_LANES],
    /// A bit for each lane that has a puzzle.
    busy: u64,
}

impl Jobs<'_> {
    /// Adds the solutions in some lanes to their tallies.
    #[inline(always)]
    fn record<S: Simd, V: Words<S>>(&mut self, simd: S, lanes: &Lanes<V>, solved: u64, goal: Goal) {
        let planes = board::planes(&lanes.places);
        for lane in ones(solved & self.busy) {
            // Another lane may just have finished the same puzzle.
            if self.busy >> lane & 1 == 0 {
                continue;
            }
            let tally = &mut self.tallies[self.puzzle[lane]];
            tally.found += 1;
            if tally.found == 1 || goal.in_order {
                let mut own = [[0; 3]; 4];
                own.iter_mut().zip(&planes).for_each(|(own, all)| *own = in_lane(all, lane));
                board::write_values(simd, &own, &mut tally.solution);
            }
            if tally.found == goal.limit {
                self.finish_puzzle(lane);
            }
        }
    }

    /// Gives a lane the next 9×9 puzzle.
    #[inline(always)]
    fn start_next<'g>(
        &mut self,
        lane: usize,
        questions: &mut dyn Iterator<Item = Question<'g>>,
    ) -> Option<(Question<'g>, &'g [u8; 81])> {
        loop {
            let puzzle = self.tallies.len();
            let question = questions.next()?;
            self.tallies.push(Tally::new(question.known.is_some().into()));
            if let Some(values) = question.grid.as_classic() {
                self.assign(lane, puzzle);
                return Some((question, values));
            }
        }
    }

    /// Gives a lane the branch nearest the root from the lane that has the most waiting.
    #[inline(always)]
    fn share_with(&mut self, lane: usize) -> Option<Board> {
        let donor = ones(self.busy).max_by_key(|&donor| self.stacks[donor].len())?;
        (!self.stacks[donor].is_empty()).then(|| {
            self.assign(lane, self.puzzle[donor]);
            self.stacks[donor].remove(0)
        })
    }

    #[inline(always)]
    fn assign(&mut self, lane: usize, puzzle: usize) {
        self.puzzle[lane] = puzzle;
        self.tallies[puzzle].lanes += 1;
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    fn release(&mut self, lane: usize) {
        self.stacks[lane].clear();
        self.tallies[self.puzzle[lane]].lanes -= 1;
        self.busy &= !(1 << lane);
    }

    /// Releases every lane that works on the same puzzle as this one.
    #[inline(always)]
    fn finish_puzzle(&mut self, lane: usize) {
        let puzzle = self.puzzle[lane];
        self.release(lane);
        if self.tallies[puzzle].lanes > 0 {
            for helper in ones(self.busy) {
                if self.puzzle[helper] == puzzle {
                    self.release(helper);
                }
            }
        }
    }
}
