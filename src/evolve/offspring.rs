//! Making and scoring a generation's offspring, on several threads when that is faster.

use super::island::Member;
use crate::clock::Instant;
use crate::parallel::Workers;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// Room for one new member. Between generations it holds the member that was replaced, whose memory
/// the next one reuses.
pub(super) struct Slot<Genome> {
    pub(super) member: Option<Member<Genome>>,
    pub(super) evaluations: u64,
}

/// The slots of a generation's offspring, and the threads that fill them.
pub(super) struct Offspring<Genome> {
    slots: Vec<Slot<Genome>>,
    workers: Workers,
    /// What it took to fill one slot, when that was last timed.
    time_each: Duration,
    batches: u64,
}

impl<Genome: Send> Offspring<Genome> {
    /// Waking another thread takes about as long as this much work.
    const WORTH_SHARING: Duration = Duration::from_micros(150);
    const BATCHES_BETWEEN_TIMINGS: u64 = 32;
    /// Enough that the threads finish together, and few enough that they seldom take the lock.
    const CHUNKS_PER_THREAD: usize = 8;

    /// 0 threads means one for each core.
    pub(super) fn new(threads: usize) -> Self {
        let workers = if threads == 0 { Workers::default() } else { Workers::new(threads) };
        Self { slots: Vec::new(), workers, time_each: Duration::ZERO, batches: 0 }
    }

    /// Fills `count` slots by `make`, which is given each one's number and says whether the new member
    /// has reached the target. The first that does ends the batch, however many threads there are.
    pub(super) fn fill(
        &mut self,
        count: usize,
        make: impl Fn(usize, &mut Slot<Genome>) -> bool + Sync,
    ) -> &mut [Slot<Genome>] {
        let empty = || Slot { member: None, evaluations: 0 };
        self.slots.resize_with(self.slots.len().max(count), empty);
        let end = AtomicUsize::new(count);
        let fill = |(first, slots): (usize, &mut [Slot<Genome>])| {
            for (number, slot) in (first..).zip(slots) {
                if number < end.load(Ordering::Relaxed) && make(number, slot) {
                    end.fetch_min(number + 1, Ordering::Relaxed);
                }
            }
        };
        // Now and then the first few are timed, on this thread, to learn whether sharing would help.
        let mut timed = 0;
        if self.batches.is_multiple_of(Self::BATCHES_BETWEEN_TIMINGS) {
            let began = Instant::now();
            while timed < count.min(16) && began.elapsed() < Self::WORTH_SHARING {
                fill((timed, &mut self.slots[timed..=timed]));
                timed += 1;
            }
            self.time_each = began.elapsed() / timed.max(1) as u32;
        }
        self.batches += 1;
        let rest = &mut self.slots[timed..count];
        if self.time_each.saturating_mul(rest.len() as u32) > Self::WORTH_SHARING {
            let size = rest.len().div_ceil(Self::CHUNKS_PER_THREAD * self.workers.threads());
            self.workers.for_each((timed..).step_by(size).zip(rest.chunks_mut(size)), fill);
        } else {
            fill((timed, rest));
        }
        &mut self.slots[..end.into_inner()]
    }
}
