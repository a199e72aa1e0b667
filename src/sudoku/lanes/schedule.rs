//! Keeping every lane supplied with work.

use super::{Goal, Layout, Question, Tally};
use crate::Stop;
use crate::bits::ones;
use crate::budget::Meter;
use fearless_simd::prelude::*;

const MOST_LANES: usize = 16;

pub(super) struct Work<'a, 'g> {
    pub(super) questions: &'a mut dyn Iterator<Item = Question<'g>>,
    pub(super) goal: Goal,
    pub(super) meter: &'a mut Meter,
    pub(super) tallies: &'a mut Vec<Tally>,
    /// Is told how many solutions a sweep found, and may end the whole search.
    pub(super) wants_more: &'a mut dyn FnMut(u32) -> bool,
}

#[inline(always)]
pub(super) fn run<S: Simd, L: Layout<S>>(simd: S, work: Work) -> Result<(), Stop> {
    let Work { questions, goal, meter, tallies, wants_more } = work;
    let mut lanes = L::new(simd);
    let mut jobs = Jobs { tallies, puzzle: [0; MOST_LANES], stacks: Default::default(), busy: 0 };
    let all = (1 << S::u32s::LEN) - 1;
    loop {
        for lane in ones(all & !jobs.busy) {
            if let Some((question, values)) = jobs.start_next(lane, questions) {
                meter.poll(|| 0)?;
                lanes.load(lane, &L::board(simd, question, values));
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
        let solved = verdict.solved & !verdict.dead & jobs.busy;
        let mut ended = solved | verdict.dead;
        let mut found = solved.count_ones();
        for lane in ones(solved) {
            jobs.record(
                lane,
                1,
                goal,
                #[inline(always)]
                |values| lanes.write_solution(simd, lane, values),
            );
        }
        let mut twins = 0;
        for lane in ones(verdict.stalled & !ended & jobs.busy) {
            meter.spend(|| 0)?;
            if lanes.has_two_solutions(lane) {
                twins |= 1 << lane;
                continue;
            }
            // The board is written where it will stay: copying it straight after would stall the processor.
            let (depth, stack) = (jobs.stacks[lane].len(), &mut jobs.stacks[lane]);
            stack.push(L::Board::default());
            lanes.guess(lane, &mut stack[depth]);
        }
        for lane in ones(twins) {
            jobs.record(lane, 2, goal, |_| {});
            (found, ended) = (found + 2, ended | 1 << lane);
        }
        if found > 0 && !wants_more(found) {
            return Ok(());
        }
        for lane in ones(ended & jobs.busy) {
            if let Some(branch) = jobs.stacks[lane].last() {
                lanes.load(lane, branch);
                jobs.stacks[lane].pop();
            } else {
                jobs.release(lane);
            }
        }
    }
}

/// Which lane works on which puzzle.
struct Jobs<'a, Board> {
    /// One for each puzzle started.
    tallies: &'a mut Vec<Tally>,
    /// For each lane, the index of its puzzle's tally.
    puzzle: [usize; MOST_LANES],
    /// Each lane's untried branches, the nearest to the root first.
    stacks: [Vec<Board>; MOST_LANES],
    /// A bit for each lane that has a puzzle.
    busy: u64,
}

impl<Board> Jobs<'_, Board> {
    /// Adds a lane's solutions to its tally, unless another lane has just finished the same puzzle.
    #[inline(always)]
    fn record(&mut self, lane: usize, count: u64, goal: Goal, write: impl FnOnce(&mut [u8; 81])) {
        if self.busy >> lane & 1 == 0 {
            return;
        }
        let tally = &mut self.tallies[self.puzzle[lane]];
        tally.found = (tally.found + count).min(goal.limit);
        if tally.found == 1 || goal.in_order {
            write(&mut tally.solution);
        }
        if tally.found == goal.limit {
            self.finish_puzzle(lane);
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
