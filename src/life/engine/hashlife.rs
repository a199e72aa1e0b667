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

use super::square::Kernel;
use crate::Stop;
use crate::budget::Meter;
use crate::life::cells::Cells;
use crate::life::leaf::LEAF_LEVEL;
use crate::life::store::{EMPTY, Future, Id, Store};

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
    /// How many more futures may be worked out.
    pub(super) allowance: u64,
    /// How often it has had to forget futures for want of memory.
    pub(super) purges: u32,
}

struct Run<'a, 'b> {
    leap: &'b mut Leap<'a>,
    store: &'b mut Store,
    /// The squares in use on the way down, which a collection must spare.
    pinned: Vec<Id>,
    most_bytes: usize,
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
        let future = Run { leap: self, store: &mut cells.store, pinned: Vec::new(), most_bytes }
            .future(cells.root, level);
        let moved = future.map(|centre| (cells.root, cells.level) = (centre, level - 1));
        cells.shrink();
        moved
    }
}

impl Run<'_, '_> {
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Abandoned> {
        let leap = 2 * self.leap.exponent.min(level - 2) + 2 + u32::from(self.leap.is_odd);
        match self.store.future(id) {
            known if known.leap == leap || id == EMPTY => Ok(known.centre),
            _ => self.work_out(id, level, leap),
        }
    }

    /// Recurses once for each level.
    fn work_out(&mut self, id: Id, level: u32, leap: u32) -> Result<Id, Abandoned> {
        self.leap.allowance = self.leap.allowance.checked_sub(1).ok_or(Abandoned::TooDear)?;
        let centre = if level == LEAF_LEVEL + 1 {
            let leaves = self.store.quarters(id).map(|leaf| self.store.leaf(leaf));
            let leaf = self.leap.kernel.run(
                leaves,
                1 << self.leap.exponent.min(level - 2),
                self.leap.is_odd,
            );
            self.store.add_leaf(leaf)
        } else {
            let pinned = self.pinned.len();
            self.pinned.push(id);
            self.make_room().map_err(Abandoned::Stopped)?;
            let centre = self.in_two_stages(id, level)?;
            self.pinned.truncate(pinned);
            centre
        };
        self.store.remember(id, Future { centre, leap });
        Ok(centre)
    }

    #[inline(always)]
    fn in_two_stages(&mut self, id: Id, level: u32) -> Result<Id, Abandoned> {
        let corners = self.store.quarters(id);
        let [nw, ne, sw, se] = corners.map(|quarter| self.store.quarters(quarter));
        let between = [
            [nw[1], ne[0], nw[3], ne[2]],
            [nw[2], nw[3], sw[0], sw[1]],
            [nw[3], ne[2], sw[1], se[0]],
            [ne[2], ne[3], se[0], se[1]],
            [sw[1], se[0], sw[3], se[2]],
        ];
        let [a, b, c, d, e, f, g, h, i] = if self.leap.exponent >= level - 2 {
            let [n, w, middle, e, s] = self.store.join_all(between);
            self.futures(
                [corners[0], n, corners[1], w, middle, e, corners[2], s, corners[3]],
                level - 1,
            )?
        } else {
            let [n, w, middle, e, s] = between;
            [nw, n, ne, w, middle, e, sw, s, se].map(|quarters| self.store.centre(quarters))
        };
        let four = self.store.join_all([[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        let quarters = self.futures(four, level - 1)?;
        Ok(self.store.join(quarters))
    }

    #[inline(always)]
    fn futures<const N: usize>(
        &mut self,
        mut squares: [Id; N],
        level: u32,
    ) -> Result<[Id; N], Abandoned> {
        // Nothing is collected while the smallest squares are run.
        let may_collect = level > LEAF_LEVEL + 1;
        if may_collect {
            self.pinned.extend(squares);
        }
        for square in &mut squares {
            *square = self.future(*square, level)?;
            if may_collect {
                self.pinned.push(*square);
            }
        }
        Ok(squares)
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<(), Stop> {
        self.leap.meter.spend(|| 0)?;
        if self.store.bytes() > self.most_bytes { self.collect() } else { Ok(()) }
    }

    /// Keeps the futures of the squares in use if that frees enough, and otherwise only the squares.
    #[cold]
    fn collect(&mut self) -> Result<(), Stop> {
        self.store.collect(&self.pinned, true);
        if self.store.bytes() > self.most_bytes / 4 * 3 {
            self.store.collect(&self.pinned, false);
            self.leap.purges += 1;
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
