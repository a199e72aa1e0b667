//! The stages of a [step](super::step), each done for the batch of squares at the top of a stack.
//!
//! The results of a batch's ninths are kept as two runs: first every square's four corners, and then every
//! square's other five. Each later stage then writes over the start of what it reads.

use crate::bits::ones;
use crate::life::arena::Wanted;
use crate::life::engine::Kernel;
use crate::life::leaf::Leaf;
use crate::life::store::{EMPTY, Halves, Id, Store, Supplies, halves, pair, sides};
use std::hint::select_unpredictable;

/// The most look-ups that wait for memory together.
const AT_ONCE: usize = 64;

pub(super) struct Stack {
    /// The squares in use on the way down, which a collection must spare.
    pub(super) ids: Vec<Id>,
    /// The places in `ids` of squares that are still to be replaced with their results.
    pub(super) pending: Vec<u32>,
    supplies: Supplies,
    /// What is about to be looked up.
    squares: [Wanted<2>; AT_ONCE],
    leaves: [Wanted<4>; AT_ONCE],
    /// What the kernel has just made.
    middles: [Leaf; AT_ONCE],
}

impl Stack {
    pub(super) fn new(root: Id, is_shared: bool) -> Self {
        Self {
            ids: vec![root],
            pending: vec![0],
            supplies: Supplies::new(is_shared),
            squares: [Wanted::NONE; AT_ONCE],
            leaves: [Wanted::NONE; AT_ONCE],
            middles: [Leaf::EMPTY; AT_ONCE],
        }
    }

    /// Makes the stack higher, and returns where the top `count` squares start and end.
    #[inline(always)]
    fn raise(&mut self, count: usize, each: usize) -> (usize, usize) {
        let top = self.ids.len();
        self.ids.resize(top + each * count, EMPTY);
        (top - count, top)
    }

    /// Pushes the result of each square of four leaves.
    pub(super) fn push_kernel_results(
        &mut self,
        store: &Store,
        count: usize,
        kernel: &Kernel,
        generations: u32,
        is_odd: bool,
    ) {
        let view = store.squares();
        let (from, top) = self.raise(count, 1);
        for done in (0..count).step_by(AT_ONCE) {
            let squares = &self.ids[from + done..top];
            let length = squares.len().min(AT_ONCE);
            let square = |at: usize| view.quarters(squares[at]).map(|leaf| view.leaf(leaf));
            kernel.run_all(square, &mut self.middles[..length], generations, is_odd);
            for (wanted, middle) in self.leaves.iter_mut().zip(&self.middles[..length]) {
                *wanted = view.want_leaf(middle);
            }
            self.add_leaves(store, length, top + done);
        }
    }

    fn add_leaves(&mut self, store: &Store, count: usize, to: usize) {
        let view = store.squares();
        view.add_leaves(
            &mut self.leaves[..count],
            &mut self.ids[to..][..count],
            &mut self.supplies,
        );
    }

    /// Pushes the results of each square's ninths. The corners are its own quarters, and need no looking up.
    #[inline(never)]
    pub(super) fn push_ninths(&mut self, store: &Store, count: usize, tag: u32) {
        const SQUARES: usize = AT_ONCE / 5;
        let view = store.squares();
        let (from, top) = self.raise(count, 9);
        for done in (0..count).step_by(SQUARES) {
            let (squares, corners) = self.ids.split_at_mut(top);
            let (squares, corners) = (&squares[from + done..], &mut corners[4 * done..]);
            let (mut missed, length) = (0, squares.len().min(SQUARES));
            let rows = squares[..length].iter().zip(corners.as_chunks_mut::<4>().0);
            for ((&id, corners), others) in rows.zip(self.squares.as_chunks_mut::<5>().0).rev() {
                let quarters = view.quarters(id);
                let [nw, ne, sw, se] = quarters;
                let known = [view.recall(nw), view.recall(ne), view.recall(sw), view.recall(se)];
                for at in (0..4).rev() {
                    let memo = known[at].1;
                    corners[at] = select_unpredictable(memo.serves(tag), memo.result, quarters[at]);
                    missed = 2 * missed + u64::from(!memo.serves(tag));
                }
                let between = between([known[0].0, known[1].0, known[2].0, known[3].0]);
                (0..5).for_each(|at| others[at] = view.want(between[at]));
            }
            self.note_pending(missed, top + 4 * done);
            self.recall(store, 5 * length, tag, top + 4 * count + 5 * done);
        }
    }

    /// Pushes the central half of each ninth of each square.
    pub(super) fn push_centres_of_ninths(&mut self, store: &Store, count: usize, are_leaves: bool) {
        const SQUARES: usize = AT_ONCE / 5;
        let view = store.squares();
        let (from, top) = self.raise(count, 9);
        for done in (0..count).step_by(SQUARES) {
            for (each, to) in [(4, top + 4 * done), (5, top + 4 * count + 5 * done)] {
                let mut length = 0;
                for &id in self.ids[from + done..top].iter().take(SQUARES) {
                    let corners = view.quarters(id).map(|quarter| view.halves(quarter));
                    let others = between(corners);
                    for &[north, south] in if each == 4 { &corners[..] } else { &others } {
                        let ([nw, ne], [sw, se]) = (sides(north), sides(south));
                        if are_leaves {
                            self.leaves[length] =
                                view.want_leaf(&view.central_leaf([nw, ne, sw, se]));
                        } else {
                            self.squares[length] =
                                view.want(halves(view.central_quarters([nw, ne, sw, se])));
                        }
                        length += 1;
                    }
                }
                if are_leaves {
                    self.add_leaves(store, length, to)
                } else {
                    self.join(store, length, to)
                }
            }
        }
    }

    /// Replaces each square's nine with the results of the four overlapping squares that they make.
    #[inline(never)]
    pub(super) fn recall_fours(&mut self, store: &Store, count: usize, tag: u32) {
        const SQUARES: usize = AT_ONCE / 4;
        let view = store.squares();
        let top = self.ids.len() - 9 * count;
        for done in (0..count).step_by(SQUARES) {
            let corners = self.ids[top + 4 * done..].as_chunks().0;
            let others = self.ids[top + 4 * count + 5 * done..].as_chunks().0;
            for ((&[nw, ne, sw, se], &[n, w, middle, e, s]), fours) in
                corners.iter().zip(others).zip(self.squares.as_chunks_mut().0)
            {
                let (west, east) = (pair(w, middle), pair(middle, e));
                *fours = [
                    view.want([pair(nw, n), west]),
                    view.want([pair(n, ne), east]),
                    view.want([west, pair(sw, s)]),
                    view.want([east, pair(s, se)]),
                ];
            }
            self.recall(store, 4 * others.len().min(SQUARES), tag, top + 4 * done);
        }
        self.ids.truncate(top + 4 * count);
    }

    /// Replaces each square's four with the square that they make.
    #[inline(never)]
    pub(super) fn join_fours(&mut self, store: &Store, count: usize) {
        let view = store.squares();
        let top = self.ids.len() - 4 * count;
        for done in (0..count).step_by(AT_ONCE) {
            let fours = self.ids[top + 4 * done..].as_chunks().0;
            fours
                .iter()
                .zip(&mut self.squares)
                .for_each(|(&four, square)| *square = view.want(halves(four)));
            self.join(store, fours.len().min(AT_ONCE), top + done);
        }
        self.ids.truncate(top + count);
    }

    #[inline(never)]
    fn join(&mut self, store: &Store, count: usize, to: usize) {
        let view = store.squares();
        view.join_all(&mut self.squares[..count], &mut self.ids[to..][..count], &mut self.supplies);
    }

    #[inline(never)]
    fn recall(&mut self, store: &Store, count: usize, tag: u32, to: usize) {
        let view = store.squares();
        let ids = &mut self.ids[to..][..count];
        let missed = view.recall_all(&mut self.squares[..count], tag, ids, &mut self.supplies);
        self.note_pending(missed, to);
    }

    #[inline(always)]
    fn note_pending(&mut self, missed: u64, first: usize) {
        ones(missed).for_each(|at| self.pending.push((first + at) as u32));
    }
}

/// The five ninths between a square's quarters: north, west, middle, east and south.
#[inline(always)]
fn between([nw, ne, sw, se]: [Halves; 4]) -> [Halves; 5] {
    let across = |west: u64, east: u64| west >> 32 | east << 32;
    let (upper, lower) = (across(nw[1], ne[1]), across(sw[0], se[0]));
    [
        [across(nw[0], ne[0]), upper],
        [nw[1], sw[0]],
        [upper, lower],
        [ne[1], se[0]],
        [lower, across(sw[1], se[1])],
    ]
}
