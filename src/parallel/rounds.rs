//! Parts of one job that advance in step, as the pieces of a grid do.

use super::{Workers, lock};
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// In cache lines of its own, so that writing it does not slow the readers of its neighbours.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Apart<T>(pub(crate) T);

impl Workers {
    /// Gives `work` each part and the number of the round, and starts no round before the last has ended.
    /// A thread takes the same parts each time, so they stay in its cache, and then helps any that is behind.
    /// Nobody sleeps between rounds, so a round may be a few microseconds.
    pub(crate) fn in_rounds<T: Send>(
        &self,
        parts: &mut [T],
        rounds: usize,
        work: impl Fn(&mut T, usize) + Sync,
    ) {
        if parts.len() == 1 || self.threads() == 1 {
            return (0..rounds)
                .for_each(|round| parts.iter_mut().for_each(|part| work(part, round)));
        }
        let parts = Vec::from_iter(parts.iter_mut().map(|part| Apart(Mutex::new(part))));
        self.share_rounds(parts.len(), rounds, &|part, round| {
            work(&mut lock(&parts[part].0), round)
        });
    }

    fn share_rounds(&self, parts: usize, rounds: usize, work: &(dyn Fn(usize, usize) + Sync)) {
        /// Some microseconds. After that, the thread that is awaited may need this core.
        const SPINS_BEFORE_YIELDING: usize = 200;
        let started = Vec::from_iter((0..parts).map(|_| Apart(AtomicUsize::new(0))));
        let Apart(done) = &Apart(AtomicUsize::new(0));
        self.on_each_thread(&|| {
            let _ending = Ending(done, parts * rounds);
            let [first, end] = [0, 1].map(|next| (self.rank() + next) * parts / self.threads());
            let mut round = done.load(Acquire) / parts;
            while round < rounds {
                for part in (first..end).chain((0..first).rev()).chain((end..parts).rev()) {
                    let started = &started[part].0;
                    if started.load(Relaxed) == round
                        && started.compare_exchange(round, round + 1, Relaxed, Relaxed).is_ok()
                    {
                        work(part, round);
                        done.fetch_add(1, Release);
                    }
                }
                for spins in (0..).take_while(|_| done.load(Relaxed) < (round + 1) * parts) {
                    if spins < SPINS_BEFORE_YIELDING {
                        std::hint::spin_loop()
                    } else {
                        std::thread::yield_now()
                    }
                }
                round = done.load(Acquire) / parts;
            }
        });
    }
}

/// If a thread panics, this marks every round as done, so that the others do not wait for it.
struct Ending<'a>(&'a AtomicUsize, usize);

impl Drop for Ending<'_> {
    fn drop(&mut self) {
        self.0.fetch_max(self.1, Release);
    }
}
