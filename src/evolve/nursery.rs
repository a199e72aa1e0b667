//! Making and scoring a generation's newborns, on several threads when that pays.

use super::island::Member;
use crate::workers::Workers;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Room for a newborn. It keeps the genome that was last pushed out, for its memory.
pub(super) struct Cot<Genome> {
    pub(super) member: Option<Member<Genome>>,
    pub(super) evaluations: u64,
}

pub(super) struct Nursery<Genome> {
    cots: Vec<Cot<Genome>>,
    workers: Workers,
    /// What a birth took when last timed.
    pace: Duration,
    litters: u64,
}

impl<Genome: Send> Nursery<Genome> {
    /// Waking another thread takes about as long as this much work.
    const WORTH_SHARING: Duration = Duration::from_micros(150);
    const LITTERS_BETWEEN_TIMINGS: u64 = 32;

    pub(super) fn new(threads: usize) -> Self {
        let workers = if threads == 0 { Workers::default() } else { Workers::new(threads) };
        Self { cots: Vec::new(), workers, pace: Duration::ZERO, litters: 0 }
    }

    /// Fills `count` cots by `bear`, which is given each one's number and says whether the newborn has
    /// reached the target. The first that does is the last of the litter, however many threads there are.
    pub(super) fn litter(
        &mut self,
        count: usize,
        bear: impl Fn(usize, &mut Cot<Genome>) -> bool + Sync,
    ) -> &mut [Cot<Genome>] {
        self.cots.resize_with(self.cots.len().max(count), || Cot { member: None, evaluations: 0 });
        let end = AtomicUsize::new(count);
        let fill = |(number, cot): (usize, &mut Cot<Genome>)| {
            if number < end.load(Ordering::Relaxed) && bear(number, cot) {
                end.fetch_min(number + 1, Ordering::Relaxed);
            }
        };
        // Now and then the first few are timed, on this thread, until it is plain how dear they are.
        let mut timed = 0;
        if self.litters.is_multiple_of(Self::LITTERS_BETWEEN_TIMINGS) {
            let began = Instant::now();
            while timed < count.min(16) && began.elapsed() < Self::WORTH_SHARING {
                fill((timed, &mut self.cots[timed]));
                timed += 1;
            }
            self.pace = began.elapsed() / timed.max(1) as u32;
        }
        self.litters += 1;
        let rest = &mut self.cots[timed..count];
        let is_dear = self.pace.saturating_mul(rest.len() as u32) > Self::WORTH_SHARING;
        match is_dear.then(|| self.workers.pool()).flatten() {
            Some(pool) => pool.install(|| (timed..count).into_par_iter().zip(rest).for_each(fill)),
            None => (timed..count).zip(rest).for_each(fill),
        }
        &mut self.cots[..end.into_inner()]
    }
}
