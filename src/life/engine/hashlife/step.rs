//! One step of Gosper's HashLife, worked out for many squares at a time.
//!
//! # Terms
//!
//! - A *square* of *level* n is 2^n cells a side. At level 4 it is a *leaf*, and above that it is four
//!   *quarters*. The [store](crate::life::store) keeps equal squares once, and knows each by an [`Id`].
//! - To *join* four quarters is to find or create the square that they make, in a hash table.
//! - The *kernel* runs the cells of a square of level 5 directly, for up to eight generations.
//! - A *step* is 2^`exponent` generations.
//! - A square's *result* is its central half, 2^min(exponent, n − 2) generations later. Nothing
//!   travels faster than a cell a generation, so cells outside the square cannot affect it.
//! - A square's *memo* holds its result, and a *tag* that says which kind of step it is for. So whatever
//!   repeats, in space or in time, is worked out once.
//! - A square's *ninths* are the nine overlapping squares of half its side, a quarter of its side apart.
//!
//! # One square
//!
//! ```text
//! ┌─┬─┬─┬─┐
//! ├─┼─┼─┼─┤      ┌─┬─┬─┐
//! ├─┼─┼─┼─┤  →   ├─┼─┼─┤   →   ┌─┬─┐       the square, in sixteenths; the results of its
//! ├─┼─┼─┼─┤      ├─┼─┼─┤       ├─┼─┤       ninths; and the results of the four overlapping
//! └─┴─┴─┴─┘      └─┴─┴─┘       └─┴─┘       squares that those make, which are its own result
//! ```
//!
//! Each arrow covers half the time. If the step is shorter than 2^(n − 2), the first arrow only crops each
//! ninth to its centre, with no generations passing, and the second covers the whole step.
//!
//! # A batch
//!
//! Most of the time goes in the hash table. So each stage is done for many squares of one level before the
//! next starts, and their look-ups wait for memory together. A [`Stack`] holds the squares of every batch on
//! the way down. A look-up that finds a result leaves it there, and otherwise leaves the square, *pending*:
//!
//! ```text
//! settle(the pending squares, level):
//!     until none is pending:
//!         replace each one whose memo has the tag with its result
//!         claim a batch of the others, each only once
//!         push_results(the batch, level), and write each result in its square's memo
//!
//! push_results(k squares, level n):                             Stack above the k squares:
//!     at level 5, run the kernel on their leaves, and return    k results
//!     look up their ninths, and settle(n − 1)                   9k squares of level n − 2
//!         or, for a short step, push the centres of their ninths
//!     look up these in overlapping fours, and settle(n − 1)     4k squares of level n − 2
//!     join these in fours                                       k results, of level n − 1
//! ```
//!
//! # Threads
//!
//! Every thread works out the root, in the same store. It claims only its share of the pending squares at a
//! time, and passes over those that another has claimed. When only those are left it *steals* them, and so
//! follows that thread down to where there is work to share. No thread waits for another's result: at worst
//! both work it out, and they get the same id.
//!
//! # Invariants
//!
//! - Whenever garbage may be collected, only one thread is at work, and every square in use is on its stack.
//! - A *claim* is a memo with a thread's own tag, and `EMPTY` for a result. It never replaces a result with
//!   the step's tag, and it is withdrawn if the step is abandoned.
//! - If they succeed, `settle` leaves the stack as high as it was, and `push_results` adds one id for each
//!   square.
//! - One id, `EMPTY`, is the empty square of every level. It is its own result, and is never claimed.

use super::access::{Access, Shared};
use super::stack::Stack;
use crate::Stop;
use crate::budget::Meter;
use crate::life::arena::Supply;
use crate::life::cells::Cells;
use crate::life::engine::Kernel;
use crate::life::leaf::LEAF_LEVEL;
use crate::life::store::{EMPTY, Id, Keep, Memo, Store};
use crate::parallel::{Workers, lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

/// The most squares that are worked out together.
const LARGEST_BATCH: usize = 512;
/// A claim's tag is its thread's number, from 1. Any other tag but 0 is greater than this.
const LAST_CLAIM: u32 = u16::MAX as u32;

/// Why a step was abandoned. The results found on the way stay in their memos for the next try.
#[derive(Clone, Copy)]
pub(super) enum Abandoned {
    Stopped(Stop),
    OverAllowance,
}

/// One step of 2^`exponent` generations.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) exponent: u32,
    /// Whether it starts from an odd generation of a rule that treats those differently, as most with
    /// B0 do. Only a step of one generation may.
    pub(super) is_odd: bool,
    /// How much work may be done, in the units of [`work_of_result`].
    pub(super) allowance: u64,
}

/// What a step took.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) work: u64,
    pub(super) has_collected: bool,
    /// How often it had to [purge](Evaluation::collect) results for want of memory.
    pub(super) purges: u32,
}

/// One thread's part in a step.
struct Evaluation<'a, 's> {
    step: Step<'a>,
    store: Access<'a, 's>,
    stack: Stack,
    /// The thread that has the meter leads, and the step is over when it is done.
    meter: Option<&'a mut Meter>,
    is_over: &'a AtomicBool,
    threads: usize,
    claim: Memo,
    batch: usize,
    most_bytes: usize,
    cost: Cost,
}

impl Step<'_> {
    /// The exponent that a square of this level really runs for, and a bit for the parity; and above them
    /// their complement, so that no tag has all the bits of another. Every step of 2^(level − 2) or more
    /// has the same tag.
    fn tag(&self, level: u32) -> u32 {
        let kind = self.exponent.min(level - 2) << 1 | u32::from(self.is_odd);
        kind | !kind << 16
    }

    /// Moves the cells on, with the help of `workers` if there are any. If it is abandoned, they are as they were.
    pub(super) fn make(
        self,
        cells: &mut Cells,
        meter: &mut Meter,
        workers: Option<&Workers>,
    ) -> (Result<(), Abandoned>, Cost) {
        debug_assert!(!self.is_odd || self.exponent == 0);
        // The cells lie in a square of some level m > exponent. The result of a root of level m + 2 has
        // a margin of 2^(m − 1) round that square, which is as far as they can spread in the step.
        let level = cells.level.max(self.exponent + 1) + 2;
        while cells.level < level {
            cells.grow();
        }
        // Threads cannot collect garbage. If they fill the memory, one goes on from their results.
        let has_room = cells.store.bytes() + (16 << 20) < most_bytes(meter);
        let (result, cost) = match workers.filter(|workers| has_room && workers.threads() > 1) {
            Some(workers) => match self.evaluate(cells, meter, workers) {
                (Err(Abandoned::Stopped(Stop::Memory)), _) => {
                    self.evaluate(cells, meter, &Workers::new(1))
                }
                ended => ended,
            },
            None => self.evaluate(cells, meter, &Workers::new(1)),
        };
        let moved = result.map(|result| (cells.root, cells.level) = (result, level - 1));
        cells.shrink();
        (moved, cost)
    }

    /// The root's result.
    fn evaluate(
        self,
        cells: &mut Cells,
        meter: &mut Meter,
        workers: &Workers,
    ) -> (Result<Id, Abandoned>, Cost) {
        let (root, level, threads, most_bytes) =
            (cells.root, cells.level, workers.threads(), most_bytes(meter));
        // A batch keeps more squares in use at once, so each of its squares needs 256 KiB of room.
        let batch = (most_bytes >> 18).clamp(1, LARGEST_BATCH);
        let (shared, is_over) = (Shared::new(&mut cells.store), AtomicBool::new(false));
        let (claims, work) = (AtomicU32::new(1), AtomicU64::new(0));
        let (meter, outcome) = (Mutex::new(Some(meter)), Mutex::new((Ok(EMPTY), Cost::default())));
        workers.on_each_thread(&|| {
            let meter = lock(&meter).take();
            let mut own = Evaluation {
                step: self,
                meter: meter.map(|meter| &mut *meter),
                store: shared.access(),
                stack: Stack::new(root, threads > 1),
                is_over: &is_over,
                threads,
                claim: Memo { result: EMPTY, tag: claims.fetch_add(1, Relaxed) },
                batch,
                most_bytes,
                cost: Cost::default(),
            };
            let settled = own.settle(0, level);
            work.fetch_add(own.cost.work, Relaxed);
            if own.meter.is_some() {
                is_over.store(true, Relaxed);
                *lock(&outcome) = (settled.map(|()| own.stack.ids[0]), own.cost);
            }
        });
        let ((result, cost), work) = (*lock(&outcome), work.into_inner());
        let result =
            if work > self.allowance { result.and(Err(Abandoned::OverAllowance)) } else { result };
        (result, Cost { work, ..cost })
    }
}

/// 25% is held back for the collector's marks, and because the store's two arrays, of leaves and of larger
/// squares, each stay as long as they have ever been.
fn most_bytes(meter: &Meter) -> usize {
    (meter.memory_limit() / 4 * 3).min(Store::MOST_BYTES)
}

impl Evaluation<'_, '_> {
    /// Replaces the squares that are pending from `first` on, all of this level, with their results. The
    /// recursion is one call deep for each level.
    fn settle(&mut self, first: usize, level: u32) -> Result<(), Abandoned> {
        debug_assert!(level > LEAF_LEVEL);
        let (tag, top, mut steals) = (self.step.tag(level), self.stack.ids.len(), false);
        while self.stack.pending.len() > first {
            self.claim_batch(first, level, steals);
            let count = self.stack.ids.len() - top;
            steals = count == 0;
            if count == 0 {
                continue;
            }
            let pushed = self.push_results(top, level);
            let (squares, results) = self.stack.ids[top..].split_at(count);
            if let Err(why) = pushed {
                squares.iter().for_each(|&id| {
                    _ = self.store.squares().exchange(id, self.claim, Memo::default())
                });
                return Err(why);
            }
            debug_assert_eq!(squares.len(), results.len());
            let store = self.store.squares();
            for (&id, &result) in squares.iter().zip(results) {
                store.remember(id, Memo { result, tag });
            }
            self.stack.ids.truncate(top);
        }
        Ok(())
    }

    /// Replaces the pending squares whose results are known, and pushes and claims some of the others. The
    /// claim keeps a repeat from being pushed.
    #[inline(never)]
    fn claim_batch(&mut self, first: usize, level: u32, steals: bool) {
        /// So few are not worth sharing out.
        const LEAST_SHARE: usize = 16;
        let (store, Stack { ids, pending, .. }) = (self.store.squares(), &mut self.stack);
        let share = (pending.len() - first).div_ceil(self.threads).max(LEAST_SHARE);
        let (tag, full) = (self.step.tag(level), ids.len() + share.min(self.batch));
        // It works from the end, so the squares that it passes over or claims are the next that it looks at.
        let (mut at, mut kept, mut new) = (pending.len(), pending.len(), 0);
        while at > first && ids.len() < full {
            at -= 1;
            let place = pending[at];
            let (id, memo) = (ids[place as usize], store.memo(ids[place as usize]));
            if memo.serves(tag) {
                ids[place as usize] = memo.result;
                continue;
            }
            kept -= 1;
            pending[kept] = place;
            let is_new = !(1..=LAST_CLAIM).contains(&memo.tag);
            if is_new || steals && memo != self.claim {
                if self.threads == 1 {
                    store.remember(id, self.claim);
                } else if !store.exchange(id, memo, self.claim) {
                    continue;
                }
                store.prefetch_quarters(id, level == LEAF_LEVEL + 1);
                ids.push(id);
                new += u64::from(is_new);
            }
        }
        pending.drain(at..kept);
        self.cost.work += new * work_of_result(level);
    }

    /// Pushes the result of each square from `from` on.
    #[inline(always)]
    fn push_results(&mut self, from: usize, level: u32) -> Result<(), Abandoned> {
        let (top, first) = (self.stack.ids.len(), self.stack.pending.len());
        let count = top - from;
        self.check_limits()?;
        if level == LEAF_LEVEL + 1 {
            self.make_room(count);
            let Step { kernel, exponent, is_odd, .. } = self.step;
            let generations = 1 << exponent.min(LEAF_LEVEL - 1);
            self.stack.push_kernel_results(&self.store, count, kernel, generations, is_odd);
            return Ok(());
        }
        let tag = self.step.tag(level - 1);
        self.make_room(9 * count);
        if self.step.exponent >= level - 2 {
            self.stack.push_ninths(&self.store, count, tag);
            self.settle(first, level - 1)?;
        } else {
            self.stack.push_centres_of_ninths(&self.store, count, level == LEAF_LEVEL + 2);
        }
        self.make_room(4 * count);
        self.stack.recall_fours(&self.store, count, tag);
        self.settle(first, level - 1)?;
        self.make_room(count);
        self.stack.join_fours(&self.store, count);
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, squares: usize) {
        // Each other thread may be in the middle of a stage of any size.
        let others = (self.threads - 1) * 9 * self.batch;
        let unused = if self.threads > 1 { self.threads * Supply::SHARED_DRAW } else { 0 };
        self.store.make_room(squares + others + unused);
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Abandoned> {
        if self.cost.work > self.step.allowance {
            return Err(Abandoned::OverAllowance);
        }
        let checked = match &mut self.meter {
            Some(meter) => meter.spend(|| 0),
            None if self.is_over.load(Relaxed) => Err(Stop::Cancelled),
            None => Ok(()),
        };
        let is_full = self.store.bytes() > self.most_bytes;
        checked
            .and_then(|()| if is_full { self.collect() } else { Ok(()) })
            .map_err(Abandoned::Stopped)
    }

    /// Frees the squares that those on the stack do not lead to, by quarters or by results. If that is not
    /// enough it *purges*: it keeps only the squares on the stack, their own results and the quarters of
    /// all these, and forgets the other results. After `Stop::Memory` the caller tries a shorter step.
    #[cold]
    fn collect(&mut self) -> Result<(), Stop> {
        if self.threads > 1 {
            return Err(Stop::Memory);
        }
        self.store.alone(|store| store.collect(&self.stack.ids, Keep::AllResults));
        self.cost.has_collected = true;
        // With less than 25% free, the next collection would come too soon to repay its cost.
        if self.store.bytes() > self.most_bytes / 4 * 3 {
            self.store.alone(|store| store.collect(&self.stack.ids, Keep::ResultsOfRoots));
            self.cost.purges += 1;
            self.batch = 1;
        }
        // A purged result must be worked out again, and a long step does that at every level. A step of
        // up to 2^3 generations is the kernel's alone, and has nothing to gain by being shorter.
        let is_thrashing = self.cost.purges > 8 && self.step.exponent > 3;
        if is_thrashing || self.store.bytes() > self.most_bytes / 8 * 7 {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }
}

/// What one result takes from the allowance, with which the [policy](crate::life::engine::policy) learns
/// whether HashLife beats the tile engine. The unit is that engine's cost for one leaf, and a result
/// costs about four. Larger squares are charged less, since their results are likelier to be used
/// again, whereas many new squares of level 5 mean chaos.
fn work_of_result(level: u32) -> u64 {
    if level == LEAF_LEVEL + 1 { 4 } else { 1 }
}
