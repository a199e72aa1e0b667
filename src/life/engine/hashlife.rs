//! HashLife: Gosper's algorithm, on the [store](crate::life::store) of squares.
//!
//! Nothing travels faster than a cell a generation. So a square of side 2^n settles what its central
//! half will be for up to 2^(n−2) generations, whatever lies outside. To find that future, cut the
//! square into nine overlapping squares of half its side, and find their futures. Those make four
//! overlapping squares, whose futures in turn are the quarters of the answer:
//!
//! ```text
//! ┌─┬─┬─┬─┐
//! ├─┼─┼─┼─┤      ┌─┬─┬─┐
//! ├─┼─┼─┼─┤  →   ├─┼─┼─┤   →   ┌─┬─┐
//! ├─┼─┼─┼─┤      ├─┼─┼─┤       ├─┼─┤
//! └─┴─┴─┴─┘      └─┴─┴─┘       └─┴─┘
//! ```
//!
//! Each stage covers half the time. For a shorter leap, the first stage takes centres and no time.
//! Every square remembers its future, and equal squares are one, so whatever repeats in space or in
//! time is worked out once.
//!
//! Nearly all the time goes in waiting for memory. So each stage is taken for a whole batch of squares
//! together, whose look-ups can then all be under way at once.

use super::race;
use super::square::Kernel;
use crate::Stop;
use crate::budget::Meter;
use crate::life::cells::Cells;
use crate::life::leaf::{LEAF_LEVEL, Leaf};
use crate::life::store::{EMPTY, Future, Id, Quarters, Store};

/// Why a leap was abandoned. The futures found on the way are kept for the next try.
pub(super) enum Abandoned {
    Stopped(Stop),
    TooDear,
}

/// One leap of 2^`exponent` generations.
pub(super) struct Leap<'a> {
    pub(super) kernel: &'a Kernel,
    pub(super) meter: &'a mut Meter,
    pub(super) exponent: u32,
    /// Only a leap of one generation may start from an odd one, unless the rule is the same for both.
    pub(super) is_odd: bool,
    /// How much more work may be done, in the [race]'s units.
    pub(super) allowance: u64,
    /// How often it has had to forget futures for want of memory.
    pub(super) purges: u32,
}

struct Run<'a, 'b> {
    leap: &'b mut Leap<'a>,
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

impl Leap<'_> {
    /// Moves the cells on. If it is abandoned, they are as they were.
    pub(super) fn make(&mut self, cells: &mut Cells) -> Result<(), Abandoned> {
        // Two doublings leave the cells enough room to spread within the root's central half.
        let level = cells.level.max(self.exponent + 1) + 2;
        while cells.level < level {
            cells.grow();
        }
        // The rest is for the table of marks, and for the two arenas not peaking together.
        let most_bytes = (self.meter.memory_limit() / 4 * 3).min(Store::MOST_BYTES);
        let mut run = Run {
            // A batch has more squares in use at once, which a small memory cannot spare.
            batch: (most_bytes >> 18).clamp(1, 128),
            leap: self,
            store: &mut cells.store,
            stack: vec![cells.root],
            to_join: Vec::new(),
            to_add: Vec::new(),
            most_bytes,
        };
        let moved = run.replace_with_futures(0, level);
        if moved.is_ok() {
            (cells.root, cells.level) = (run.stack[0], level - 1);
        }
        cells.shrink();
        moved
    }
}

impl Run<'_, '_> {
    /// Recurses once for each level.
    fn replace_with_futures(&mut self, mut from: usize, level: u32) -> Result<(), Abandoned> {
        let leap = 2 * self.leap.exponent.min(level - 2) + 2 + u32::from(self.leap.is_odd);
        let top = self.stack.len();
        while from < top {
            let seen = self.claim_batch(from, leap);
            let batch = top..self.stack.len();
            if !batch.is_empty() {
                if let Err(why) = self.work_out(top, level) {
                    self.stack[batch]
                        .iter()
                        .for_each(|&id| self.store.remember(id, Future::default()));
                    return Err(why);
                }
                let (squares, centres) = self.stack[top..].split_at(batch.len());
                for (&id, &centre) in squares.iter().zip(centres) {
                    self.store.remember(id, Future { centre, leap });
                }
                self.stack.truncate(top);
            }
            for square in &mut self.stack[from..seen] {
                *square = self.store.future(*square).centre;
            }
            from = seen;
        }
        Ok(())
    }

    /// Pushes squares whose futures are unknown, and returns how far it looked. Each is marked as known
    /// from now on, so that it is pushed only once.
    #[inline(always)]
    fn claim_batch(&mut self, from: usize, leap: u32) -> usize {
        let top = self.stack.len();
        for at in from..top {
            let id = self.stack[at];
            if (self.store.future(id).leap != leap) & (id != EMPTY) {
                if self.stack.len() - top == self.batch {
                    return at;
                }
                self.store.remember(id, Future { centre: EMPTY, leap });
                self.stack.push(id);
            }
        }
        top
    }

    /// Pushes the future of each square.
    #[inline(always)]
    fn work_out(&mut self, from: usize, level: u32) -> Result<(), Abandoned> {
        let top = self.stack.len();
        let price = (top - from) as u64 * race::price_of_future(level);
        self.leap.allowance = self.leap.allowance.checked_sub(price).ok_or(Abandoned::TooDear)?;
        self.make_room().map_err(Abandoned::Stopped)?;
        if level == LEAF_LEVEL + 1 {
            self.run_kernel(from);
            return Ok(());
        }
        for &id in &self.stack[from..] {
            self.store.quarters(id).into_iter().for_each(|quarter| self.store.fetch(quarter));
        }
        if self.leap.exponent >= level - 2 {
            self.push_ninths(from);
            self.replace_with_futures(top, level - 1)?;
        } else {
            self.push_centres_of_ninths(from, level);
        }
        for &[a, b, c, d, e, f, g, h, i] in self.stack[top..].as_chunks().0 {
            self.to_join.extend([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        }
        self.stack.truncate(top);
        self.push_joined();
        self.replace_with_futures(top, level - 1)?;
        self.to_join.extend(self.stack[top..].as_chunks().0);
        self.stack.truncate(top);
        self.push_joined();
        Ok(())
    }

    #[inline(always)]
    fn run_kernel(&mut self, from: usize) {
        let (store, squares) = (&*self.store, &self.stack[from..]);
        self.to_add.resize(squares.len(), Leaf::EMPTY);
        self.leap.kernel.run_all(
            |at| store.quarters(squares[at]).map(|leaf| store.leaf(leaf)),
            &mut self.to_add,
            1 << self.leap.exponent.min(LEAF_LEVEL - 1),
            self.leap.is_odd,
        );
        self.push_added();
    }

    /// The four corners are the square's own quarters, so only the five between need looking up.
    #[inline(always)]
    fn push_ninths(&mut self, from: usize) {
        let top = self.stack.len();
        for &id in &self.stack[from..] {
            let [_, n, _, w, middle, e, _, s, _] = ninths(self.store, id);
            self.to_join.extend([n, w, middle, e, s]);
        }
        self.push_joined();
        self.stack.resize(top + 9 * (top - from), EMPTY);
        for at in (0..top - from).rev() {
            let [n, w, middle, e, s] = self.stack[top..].as_chunks().0[at];
            let [nw, ne, sw, se] = self.store.quarters(self.stack[from + at]);
            self.stack[top..].as_chunks_mut().0[at] = [nw, n, ne, w, middle, e, sw, s, se];
        }
    }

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
        self.push_added();
        self.push_joined();
    }

    fn push_joined(&mut self) {
        self.store.join_all(&self.to_join, &mut self.stack);
        self.to_join.clear();
    }

    fn push_added(&mut self) {
        self.store.add_leaves(&self.to_add, &mut self.stack);
        self.to_add.clear();
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<(), Stop> {
        self.leap.meter.spend(|| 0)?;
        if self.store.bytes() > self.most_bytes { self.collect() } else { Ok(()) }
    }

    /// Keeps all that the squares in use lead to if that frees enough, and otherwise only their own futures.
    #[cold]
    fn collect(&mut self) -> Result<(), Stop> {
        self.store.collect(&self.stack, true);
        if self.store.bytes() > self.most_bytes / 4 * 3 {
            self.store.collect(&self.stack, false);
            (self.leap.purges, self.batch) = (self.leap.purges + 1, 1);
        }
        // What is forgotten must be worked out again, and in a long leap again and again.
        let is_thrashing = self.leap.purges > 8 && self.leap.exponent > 3;
        if is_thrashing || self.store.bytes() > self.most_bytes / 8 * 7 {
            Err(Stop::Memory)
        } else {
            Ok(())
        }
    }
}

/// The quarters of the nine overlapping squares in a square, in reading order.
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
