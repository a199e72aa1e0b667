//! Which propagators to run when a bit comes true.

use super::{Bit, Network, Propagate};
use std::collections::VecDeque;
use std::sync::Arc;

/// Propagators listen to *signals*. A ladder has one for a rise in its lower bound and one for a fall in
/// its upper bound, whichever rung that is at. Any other bit is its own signal.
#[derive(Clone, Default)]
pub struct Agenda {
    pub propagators: Vec<Arc<dyn Propagate>>,
    /// By unknown: the signal that its coming true gives.
    signals: Vec<Bit>,
    /// By signal.
    listeners: Vec<Vec<u32>>,
}

impl Agenda {
    pub fn extend(&mut self, network: &Network) {
        self.signals.extend((self.signals.len()..network.unknowns).map(Bit::of));
        for ladder in &network.ladders {
            self.signals[ladder.first.unknown()..][..ladder.rungs as usize].fill(ladder.first);
        }
        for propagator in &network.propagators {
            self.listeners.resize(2 * network.unknowns, Vec::new());
            for trigger in propagator.triggers() {
                let signal = self.signal(trigger);
                self.listeners[signal].push(self.propagators.len() as u32);
            }
            self.propagators.push(propagator.clone());
        }
    }

    /// Drops all but the first few propagators.
    pub fn truncate(&mut self, kept: usize) {
        for trigger in self.propagators.split_off(kept).iter().flat_map(|it| it.triggers()) {
            let signal = self.signal(trigger);
            self.listeners[signal].retain(|&number| (number as usize) < kept);
        }
    }

    #[inline]
    fn signal(&self, bit: Bit) -> usize {
        self.signals[bit.unknown()].negated_if(bit.is_negated()).index()
    }

    #[inline]
    pub fn wake(&self, bit: Bit, waiting: &mut Waiting) {
        for &number in self.listeners.get(self.signal(bit)).into_iter().flatten() {
            waiting.push(number as usize);
        }
    }
}

/// A queue of propagators, in which none stands twice.
#[derive(Default)]
pub struct Waiting {
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
}

impl Waiting {
    #[inline]
    pub fn push(&mut self, number: usize) {
        if number >= self.is_queued.len() {
            self.is_queued.resize(number + 1, false);
        }
        if !std::mem::replace(&mut self.is_queued[number], true) {
            self.queue.push_back(number);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        self.queue.pop_front().inspect(|&number| self.is_queued[number] = false)
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
