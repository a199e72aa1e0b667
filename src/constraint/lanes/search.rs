//! Keeping the lanes at work.

use super::branching::Branching;
use super::program::{Program, Work};
use super::rows::{LANES, Mask, Row, Vector};
use super::sweep::{Room, sweep};
use crate::bits::ones;
use crate::budget::Meter;
use crate::constraint::{Effort, Lit, Model, Solution};
use crate::vector::with_simd;
use crate::{Stop, VectorLevel};
use fearless_simd::prelude::*;

/// A lane has stalled if a sweep narrows no more masks than this. What little more would follow does so after the
/// guess, in sweeps that are needed anyway.
const FEW_CHANGES: i16 = 8;

/// The sweeps after which the search begins again. Its first guesses matter most, and are made knowing least.
const RESTARTS: [u64; 7] = [100, 250, 500, 800, 1300, 2000, 3200];

pub struct Lanes {
    program: Program,
    work: Work,
    level: VectorLevel,
    /// By variable: now, and before the last sweep.
    masks: Vec<Row>,
    before: Vec<Row>,
    room: Room,
    branching: Branching,
    /// Branches, each followed by the variable that was guessed last on the way to it.
    stack: Vec<Mask>,
    /// By lane: that variable.
    guessed: Row,
    /// The stack as it was at first, while no solution has been given.
    root: Option<Vec<Mask>>,
    /// As bits: the lanes that have a branch, and those of them that are yet to be dealt with after the last sweep.
    busy: u64,
    due: u64,
    outcome: Outcome,
    /// The lane of the last solution.
    solved: usize,
    /// Its `propagations` are sweeps.
    pub effort: Effort,
}

/// What a sweep has come to in each lane.
#[derive(Default)]
struct Outcome {
    /// The scope of the filter that failed, or -1.
    culprits: Row,
    /// The variable to guess, or -1.
    choices: Row,
    /// As bits, the lanes that have failed, stalled or been solved.
    ended: u64,
}

impl Lanes {
    /// It is `None` unless the model suits.
    pub fn new(model: &Model, level: VectorLevel) -> Option<Self> {
        let program = Program::new(model)?;
        let (stack, guessed, busy, due, outcome, solved, effort) = Default::default();
        let masks = vec![Row::default(); program.start.len()];
        let (before, room, branching) =
            (masks.clone(), Room::new(&program), Branching::new(&program));
        Some(Self {
            work: program.work(),
            program,
            level,
            masks,
            before,
            room,
            branching,
            stack,
            root: None,
            guessed,
            busy,
            due,
            outcome,
            solved,
            effort,
        })
    }

    pub fn work(&self) -> Work {
        self.work
    }

    pub fn begin(&mut self, assumptions: &[Lit]) {
        self.stack.clone_from(&self.program.start);
        for lit in assumptions.iter().map(|&lit| self.program.among(lit)) {
            self.stack[lit.var] &= lit.values;
        }
        match self.stack.contains(&0) {
            true => self.stack.clear(),
            false => self.stack.push(-1),
        }
        (self.busy, self.due) = (0, 0);
        self.root = Some(self.stack.clone());
    }

    /// Goes on to the next solution, and says whether there is one. It is `None` if there have been so many sweeps
    /// in all first.
    pub fn next(&mut self, meter: &mut Meter, sweeps: u64) -> Result<Option<bool>, Stop> {
        loop {
            while let Some(lane) = ones(self.due).next() {
                let is_solved = self.attend(lane, meter)?;
                self.due &= self.due - 1;
                if is_solved {
                    self.root = None;
                    return Ok(Some(true));
                }
            }
            self.refill();
            if self.busy == 0 {
                return Ok(Some(false));
            } else if self.effort.propagations >= sweeps {
                return Ok(None);
            }
            meter.poll(|| size_of_val(&*self.stack))?;
            self.effort.propagations += 1;
            with_simd!(self.level.proof(), simd => self.advance(simd));
            if let Some(root) =
                self.root.as_ref().filter(|_| RESTARTS.contains(&self.effort.propagations))
            {
                self.stack.clone_from(root);
                (self.busy, self.effort.restarts) = (0, self.effort.restarts + 1);
            }
            self.due = self.busy & self.outcome.ended;
        }
    }

    pub fn solution(&self) -> Solution {
        let value =
            |(mask, base): (&Row, &i64)| base + i64::from(mask.0[self.solved].trailing_zeros());
        Vec::from_iter(self.masks.iter().zip(&self.program.bases).map(value)).into()
    }

    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S) {
        self.before.copy_from_slice(&self.masks);
        let culprits = sweep(simd, &self.program, &mut self.masks, &mut self.room);
        let choices = self.branching.choose(simd, &self.masks);
        let mut changes = Vector::splat(simd, 0);
        for (now, before) in self.masks.iter().zip(&self.before) {
            changes = now.get(simd).simd_eq(before.get(simd)).select(changes, changes + 1);
        }
        let has_stalled = changes.simd_le(FEW_CHANGES) & choices.simd_ge(0) | changes.simd_eq(0);
        self.outcome.ended = (culprits.simd_ge(0) | has_stalled).to_bitmask();
        self.outcome.culprits.set(culprits);
        self.outcome.choices.set(choices);
    }

    /// Deals with a lane that can go no further, and says whether it is solved.
    fn attend(&mut self, lane: usize, meter: &mut Meter) -> Result<bool, Stop> {
        let lane = lane % LANES;
        let (culprit, choice) = (self.outcome.culprits.0[lane], self.outcome.choices.0[lane]);
        if let Ok(scope) = usize::try_from(culprit) {
            let vars = self.program.scopes.get(scope).iter().map(|&var| var as usize);
            let was_open = |&var: &usize| self.before[var].0[lane].count_ones() > 1;
            self.branching.blame(vars.filter(was_open), self.guessed.0[lane].try_into().ok());
            self.effort.conflicts += 1;
        } else if let Ok(var) = usize::try_from(choice) {
            meter.spend(|| size_of_val(&*self.stack))?;
            self.effort.guesses += 1;
            let (start, mask) = (self.stack.len(), self.masks[var].0[lane]);
            self.stack.extend(self.masks.iter().map(|row| row.0[lane]).chain([choice]));
            let rest = mask & mask.wrapping_sub(1);
            (self.stack[start + var], self.masks[var].0[lane]) = (rest, mask ^ rest);
            self.guessed.0[lane] = choice;
            return Ok(false);
        }
        (self.busy, self.solved) = (self.busy & !(1 << lane), lane);
        Ok(culprit < 0)
    }

    fn refill(&mut self) {
        for lane in ones(!self.busy & u64::from(u32::MAX)).map(|lane| lane % LANES) {
            let Some(guessed) = self.stack.pop() else { return };
            let branch = self.stack.drain(self.stack.len() - self.masks.len()..);
            self.masks.iter_mut().zip(branch).for_each(|(row, mask)| row.0[lane] = mask);
            (self.guessed.0[lane], self.busy) = (guessed, self.busy | 1 << lane);
        }
    }
}
