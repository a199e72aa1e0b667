//! A model in Boolean form, which is what propagation and learning work on.
//!
//! A network has *bits*, and three ways to tie them together: clauses, groups of which at most one
//! holds, and [propagators](Propagate) for whatever would take too many of those. Every bit follows
//! by propagation from the values of the model's variables, so a network has exactly as many
//! solutions as its model.

mod agenda;
mod bit;
mod encoder;
mod ladder;
mod lists;

pub(super) use agenda::{Agenda, Waiting};
pub(super) use bit::{Bit, Known, Truth};
pub(super) use encoder::{Digit, Encoder, FEW_VALUES, View};
pub(super) use ladder::Ladder;
pub(super) use lists::Lists;

use super::ModelError;
use std::sync::Arc;

/// A constraint that works out its consequences when asked. It keeps no state, so a search has nothing
/// to undo in it, and can ask for a reason long afterwards.
///
/// It is called only when the clauses and groups have nothing to add.
pub(super) trait Propagate: Send + Sync {
    /// The bits whose coming true may give it something to say. A ladder's first rung stands for all.
    fn triggers(&self) -> Vec<Bit>;

    /// Pushes bits that follow from what is known. A false one among them is a contradiction.
    fn propagate(&self, known: Known, implied: &mut Vec<Bit>);

    /// Pushes true bits that force one that [`propagate`](Self::propagate) gave for the same `known`.
    fn explain(&self, known: Known, implied: Bit, reason: &mut Vec<Bit>);
}

#[derive(Clone, Default)]
pub(super) struct Network {
    /// The number of unknowns, each of which is a bit and its negation. The first is [`Bit::TRUE`].
    pub unknowns: usize,
    pub clauses: Lists<Bit>,
    pub groups: Lists<Bit>,
    pub ladders: Vec<Ladder>,
    pub propagators: Vec<Arc<dyn Propagate>>,
    /// Propagators that only hasten what the rest would find in the end, and so need not be run.
    pub audits: Vec<Arc<dyn Propagate>>,
    sorted: Vec<Bit>,
}

impl Network {
    pub const MOST_UNKNOWNS: u64 = 1 << 24;

    pub fn new() -> Self {
        Self { unknowns: 1, ..Self::default() }
    }

    /// Hands over all that has been added, and goes on numbering bits from the same place.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self { unknowns: self.unknowns, ..Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.clauses.len() + self.groups.len() + self.propagators.len() + self.audits.len() == 0
    }

    /// The first of some new bits, which are numbered in a row.
    pub fn fresh(&mut self, count: u64) -> Result<Bit, ModelError> {
        if self.unknowns as u64 + count > Self::MOST_UNKNOWNS {
            return Err(ModelError::TooLarge);
        }
        let first = Bit::of(self.unknowns);
        self.unknowns += count as usize;
        Ok(first)
    }

    /// At least one of the bits holds.
    pub fn clause(&mut self, bits: impl IntoIterator<Item = Bit>) {
        self.sort(bits);
        self.sorted.dedup();
        let always_holds = self.sorted.first() == Some(&Bit::TRUE)
            || self.sorted.windows(2).any(|pair| pair[0] == !pair[1]);
        if !always_holds {
            self.clauses.push(&self.sorted);
        }
    }

    /// At most one of the bits holds, where one that is listed twice counts twice.
    pub fn group(&mut self, bits: impl IntoIterator<Item = Bit>) {
        self.sort(bits);
        for pair in self.sorted.windows(2).filter(|pair| pair[0] == pair[1]) {
            self.clauses.push(&[!pair[0]]);
        }
        self.sorted.dedup();
        if self.sorted.len() > 1 {
            self.groups.push(&self.sorted);
        }
    }

    /// `all` holds exactly when all of the parts do.
    pub fn conjoin(&mut self, all: Bit, parts: &[Bit]) {
        parts.iter().for_each(|&part| self.clause([!all, part]));
        self.clause(parts.iter().map(|&part| !part).chain([all]));
    }

    fn sort(&mut self, bits: impl IntoIterator<Item = Bit>) {
        self.sorted.clear();
        self.sorted.extend(bits.into_iter().filter(|&bit| bit != Bit::FALSE));
        self.sorted.sort_unstable();
    }
}
