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
//! Nearly all the time goes in waiting for the hash table's memory. So each stage is done for up to 128
//! squares of one level before the next stage starts, and their look-ups wait together. A stack of ids
//! holds the squares of every batch on the way down:
//!
//! ```text
//! replace_with_results(the squares at the top of the stack, level):
//!     until all are replaced:
//!         push a batch: the next of them whose memo has another tag, each only once
//!         push_results(the batch, level)
//!         write each result in its square's memo, and pop the results and the batch
//!         replace the squares looked at so far with the results in their memos
//!
//! push_results(k squares, level n):                             Stack above the k squares:
//!     at level 5, run the kernel on their leaves, and return    k results
//!     push their ninths, and replace_with_results(n − 1)        9k squares of level n − 2
//!         or, for a short step, push the centres of their ninths
//!     join these in overlapping fours                           4k squares of level n − 1
//!     replace_with_results(n − 1)                               4k squares of level n − 2
//!     join these in fours                                       k results, of level n − 1
//! ```
//!
//! # Invariants
//!
//! - Whenever garbage may be collected, every square in use is on the stack, and nothing is waiting to
//!   be looked up.
//! - The collector always spares the squares on the stack *and their results*, so a memo that was good
//!   when a batch was chosen is still good after it.
//! - If they succeed, `replace_with_results` leaves the stack as high as it was, and `push_results` adds
//!   one id for each square.
//! - A square in a batch is *claimed*: its memo has the tag, and `EMPTY` for a result. The work for a
//!   batch looks only at the memos of lower levels, so no claim is mistaken for a result, and claims are
//!   withdrawn if the step is abandoned.
//! - One id, `EMPTY`, is the empty square of every level. It is its own result, and is never claimed.

use crate::Stop;
use crate::budget::Meter;
use crate::life::cells::Cells;
use crate::life::engine::Kernel;
use crate::life::leaf::{LEAF_LEVEL, Leaf};
use crate::life::store::{EMPTY, Id, Keep, Memo, Quarters, Store};

/// Why a step was abandoned. The results found on the way stay in their memos for the next try.
pub(super) enum Abandoned {
    Stopped(Stop),
    OverAllowance,
}

/// One step of 2^`exponent` generations.
pub(super) struct Step<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) meter: &'a mut Meter,
    pub(super) exponent: u32,
    /// Whether it starts from an odd generation of a rule that treats those differently, as most with
    /// B0 do. Only a step of one generation may.
    pub(super) is_odd: bool,
    /// How much more work may be done, in the units of [`work_of_result`].
    pub(super) allowance: u64,
    /// How often it has had to [purge](Evaluation::collect) results for want of memory.
    pub(super) purges: u32,
}

/// A step in progress.
struct Evaluation<'a, 'b> {
    step: &'b mut Step<'a>,
    store: &'b mut Store,
    /// The squares in use on the way down, which a collection must spare. A method that is given a
    /// place in this stack works on all the squares from there up.
    stack: Vec<Id>,
    /// Squares, and leaves, that are about to be looked up.
    to_join: Vec<Quarters>,
    to_add: Vec<Leaf>,
    most_bytes: usize,
    /// The most squares that are worked out together.
    batch: usize,
}

impl Step<'_> {
    /// One more than the exponent that a square of this level really runs for, and then a bit for the
    /// parity. Every step of 2^(level − 2) or more has the same tag, and tag 0 is left for no result.
    fn tag(&self, level: u32) -> u32 {
        (self.exponent.min(level - 2) + 1) << 1 | u32::from(self.is_odd)
    }

    /// Moves the cells on. If it is abandoned, they are as they were.
    pub(super) fn make(&mut self, cells: &mut Cells) -> Result<(), Abandoned> {
        debug_assert!(!self.is_odd || self.exponent == 0);
        // The cells lie in a square of some level m > exponent. The result of a root of level m + 2 has
        // a margin of 2^(m − 1) round that square, which is as far as they can spread in the step.
        let level = cells.level.max(self.exponent + 1) + 2;
        while cells.level < level {
            cells.grow();
        }
        // 25% is held back for the collector's marks, and because the store's two arrays, of leaves and
        // of larger squares, each stay as long as they have ever been.
        let most_bytes = (self.meter.memory_limit() / 4 * 3).min(Store::MOST_BYTES);
        let mut evaluation = Evaluation {
            // A batch keeps more squares in use at once, so each of its squares needs 256 KiB of room.
            batch: (most_bytes >> 18).clamp(1, 128),
            step: self,
            store: &mut cells.store,
            stack: vec![cells.root],
            to_join: Vec::new(),
            to_add: Vec::new(),
            most_bytes,
        };
        let moved = evaluation.replace_with_results(0, level);
        if moved.is_ok() {
            (cells.root, cells.level) = (evaluation.stack[0], level - 1);
        }
        cells.shrink();
        moved
    }
}

impl Evaluation<'_, '_> {
    /// Replaces each square in `stack[from..]`, all of this level, with its result. The recursion is one
    /// call deep for each level.
    fn replace_with_results(&mut self, mut from: usize, level: u32) -> Result<(), Abandoned> {
        debug_assert!(level > LEAF_LEVEL);
        let tag = self.step.tag(level);
        let top = self.stack.len();
        while from < top {
            let end = self.claim_batch(from, tag);
            let batch = top..self.stack.len();
            if !batch.is_empty() {
                if let Err(why) = self.push_results(top, level) {
                    self.stack[batch]
                        .iter()
                        .for_each(|&id| self.store.remember(id, Memo::default()));
                    return Err(why);
                }
                let (squares, results) = self.stack[top..].split_at(batch.len());
                debug_assert_eq!(squares.len(), results.len());
                for (&id, &result) in squares.iter().zip(results) {
                    debug_assert!(id != EMPTY && self.store.memo(id).tag == tag);
                    self.store.remember(id, Memo { result, tag });
                }
                self.stack.truncate(top);
            }
            for square in &mut self.stack[from..end] {
                debug_assert!(*square == EMPTY || self.store.memo(*square).tag == tag);
                *square = self.store.memo(*square).result;
            }
            from = end;
        }
        debug_assert_eq!(self.stack.len(), top);
        Ok(())
    }

    /// Pushes and claims squares whose results are unknown, until the batch is full, and returns the
    /// place of the first square that it did not deal with. The claim keeps a repeat from being pushed.
    #[inline(always)]
    fn claim_batch(&mut self, from: usize, tag: u32) -> usize {
        let top = self.stack.len();
        for at in from..top {
            let id = self.stack[at];
            // `&` makes this one branch, and not two that are each hard to predict.
            if (self.store.memo(id).tag != tag) & (id != EMPTY) {
                if self.stack.len() - top == self.batch {
                    return at;
                }
                self.store.remember(id, Memo { result: EMPTY, tag });
                self.stack.push(id);
            }
        }
        top
    }

    /// Pushes the result of each square in `stack[from..]`.
    #[inline(always)]
    fn push_results(&mut self, from: usize, level: u32) -> Result<(), Abandoned> {
        let top = self.stack.len();
        let work = (top - from) as u64 * work_of_result(level);
        self.step.allowance =
            self.step.allowance.checked_sub(work).ok_or(Abandoned::OverAllowance)?;
        // The budget's clock and cancel flag are checked here, and its memory by `make_room`.
        self.step.meter.spend(|| 0).map_err(Abandoned::Stopped)?;
        self.make_room().map_err(Abandoned::Stopped)?;
        if level == LEAF_LEVEL + 1 {
            self.run_kernel(from);
            return Ok(());
        }
        // Making the ninths will read each quarter.
        for &id in &self.stack[from..] {
            self.store.quarters(id).into_iter().for_each(|quarter| self.store.prefetch(quarter));
        }
        if self.step.exponent >= level - 2 {
            self.push_ninths(from);
            self.replace_with_results(top, level - 1)?;
        } else {
            self.push_centres_of_ninths(from, level);
        }
        debug_assert_eq!(self.stack.len() - top, 9 * (top - from));
        for &[a, b, c, d, e, f, g, h, i] in self.stack[top..].as_chunks().0 {
            self.to_join.extend([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        }
        self.stack.truncate(top);
        self.push_joined();
        self.replace_with_results(top, level - 1)?;
        self.to_join.extend(self.stack[top..].as_chunks().0);
        self.stack.truncate(top);
        self.push_joined();
        Ok(())
    }

    /// Pushes the result of each square of four leaves.
    #[inline(always)]
    fn run_kernel(&mut self, from: usize) {
        let (store, squares) = (&*self.store, &self.stack[from..]);
        self.to_add.resize(squares.len(), Leaf::EMPTY);
        self.step.kernel.run_all(
            |at| store.quarters(squares[at]).map(|leaf| store.leaf(leaf)),
            &mut self.to_add,
            1 << self.step.exponent.min(LEAF_LEVEL - 1),
            self.step.is_odd,
        );
        self.push_added();
    }

    /// Pushes the ninths of each square. The four corners are the square's own quarters, so only the five between need looking up.
    #[inline(always)]
    fn push_ninths(&mut self, from: usize) {
        let top = self.stack.len();
        for &id in &self.stack[from..] {
            let [_, n, _, w, middle, e, _, s, _] = ninths(self.store, id);
            self.to_join.extend([n, w, middle, e, s]);
        }
        self.push_joined();
        // Spread each five out to nine, from the last, so that none is overwritten before it is read.
        self.stack.resize(top + 9 * (top - from), EMPTY);
        for at in (0..top - from).rev() {
            let [n, w, middle, e, s] = self.stack[top..].as_chunks().0[at];
            let [nw, ne, sw, se] = self.store.quarters(self.stack[from + at]);
            self.stack[top..].as_chunks_mut().0[at] = [nw, n, ne, w, middle, e, sw, s, se];
        }
    }

    /// Pushes the central half of each ninth of each square. At level 6 those are leaves.
    #[inline(always)]
    fn push_centres_of_ninths(&mut self, from: usize, level: u32) {
        let store = &*self.store;
        for &id in &self.stack[from..] {
            let ninths = ninths(store, id);
            if level == LEAF_LEVEL + 2 {
                self.to_add.extend(ninths.iter().map(|&ninth| store.central_leaf(ninth)));
            } else {
                self.to_join.extend(ninths.iter().map(|&ninth| store.central_quarters(ninth)));
            }
        }
        // One of the two lists is empty.
        self.push_added();
        self.push_joined();
    }

    /// Looks up all of `to_join` together, and pushes their ids.
    fn push_joined(&mut self) {
        self.store.join_all(&self.to_join, &mut self.stack);
        self.to_join.clear();
    }

    /// The same for the leaves in `to_add`.
    fn push_added(&mut self) {
        self.store.add_leaves(&self.to_add, &mut self.stack);
        self.to_add.clear();
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<(), Stop> {
        debug_assert!(self.to_join.is_empty() && self.to_add.is_empty());
        if self.store.bytes() > self.most_bytes { self.collect() } else { Ok(()) }
    }

    /// Frees the squares that those on the stack do not lead to, by quarters or by results. If that is not
    /// enough it *purges*: it keeps only the squares on the stack, their own results and the quarters of
    /// all these, and forgets the other results. After `Stop::Memory` the caller tries a shorter step.
    #[cold]
    fn collect(&mut self) -> Result<(), Stop> {
        self.store.collect(&self.stack, Keep::AllResults);
        // With less than 25% free, the next collection would come too soon to repay its cost.
        if self.store.bytes() > self.most_bytes / 4 * 3 {
            self.store.collect(&self.stack, Keep::ResultsOfRoots);
            self.step.purges += 1;
            self.batch = 1;
        }
        // A purged result must be worked out again, and a long step does that at every level. A step of
        // up to 2^3 generations is the kernel's alone, and has nothing to gain by being shorter.
        let is_thrashing = self.step.purges > 8 && self.step.exponent > 3;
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

/// The quarters of each of a square's ninths, in reading order.
#[inline(always)]
fn ninths(store: &Store, id: Id) -> [Quarters; 9] {
    let [nw, ne, sw, se] = store.quarters(id).map(|quarter| store.quarters(quarter));
    [
        nw,
        [nw[1], ne[0], nw[3], ne[2]],
        ne,
        [nw[2], nw[3], sw[0], sw[1]],
        [nw[3], ne[2], sw[1], se[0]],
        [ne[2], ne[3], se[0], se[1]],
        sw,
        [sw[1], se[0], sw[3], se[2]],
        se,
    ]
}
