//! What each [group of bands](super::layout) needs from the others, or from itself: its halos and its ghosts.
//!
//! When a group has run, it *posts* the rows and cells that anyone copies, and before it runs again it
//! *fetches* its own copies. So no thread touches another's group. Two sets of posts are used by turns.

use super::layout::Layout;
use crate::life::{Rect, Topology};
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(super) struct Borders {
    layout: Layout,
    groups: Vec<Border>,
    posts: [Vec<AtomicU64>; 2],
}

/// Each pair is a place in the group, and the place of its post.
#[derive(Clone, Default)]
struct Border {
    /// The start of each row that is copied, and of each row in a halo.
    rows_out: Vec<(usize, usize)>,
    rows_in: Vec<(usize, usize)>,
    /// Where the edges are joined with a twist: each bit that a ghost copies, and each ghost's bit.
    cells_out: Vec<(usize, usize)>,
    cells_in: Vec<(usize, usize)>,
    /// The starts of the rows just above and below the grid, unless those simply wrap round.
    dead_rows: Vec<usize>,
}

impl Borders {
    pub(super) fn new(layout: Layout, window: Rect, topology: Topology, ends_wrap: bool) -> Self {
        let (height, length) = (layout.height as isize, layout.group_length());
        let (mut groups, mut posts) = (vec![Border::default(); layout.groups], 0);
        for slot in layout.halos() {
            if ends_wrap || (0..height).contains(&slot.y) {
                let source = layout.row_start(slot.y.rem_euclid(height));
                groups[source / length].rows_out.push((source % length, posts));
                groups[slot.start / length].rows_in.push((slot.start % length, posts));
                posts += layout.stride;
            } else if [-1, height].contains(&slot.y) {
                groups[slot.start / length].dead_rows.push(slot.start % length);
            }
        }
        if topology.wraps_plainly().is_none() {
            let bits = 64 * length;
            each_ghost(layout, window, topology, |ghost, source| {
                groups[source / bits].cells_out.push((source % bits, posts));
                groups[ghost / bits].cells_in.push((ghost % bits, posts));
                posts += 1;
            });
        }
        Self { layout, groups, posts: [(); 2].map(|()| (0..posts).map(|_| 0.into()).collect()) }
    }

    pub(super) fn post(&self, group: usize, words: &[u64], turn: usize) {
        let (border, posts) = (&self.groups[group], &self.posts[turn % 2]);
        for &(start, post) in &border.rows_out {
            self.layout
                .words(start)
                .zip(&posts[post..])
                .for_each(|(at, post)| post.store(words[at], Relaxed));
        }
        for &(bit, post) in &border.cells_out {
            posts[post].store(words[bit / 64] >> (bit % 64) & 1, Relaxed);
        }
    }

    pub(super) fn fetch(&self, group: usize, words: &mut [u64], turn: usize) {
        let (border, posts) = (&self.groups[group], &self.posts[turn % 2]);
        for &(start, post) in &border.rows_in {
            self.layout
                .words(start)
                .zip(&posts[post..])
                .for_each(|(at, post)| words[at] = post.load(Relaxed));
        }
        for &(bit, post) in &border.cells_in {
            words[bit / 64] =
                words[bit / 64] & !(1 << (bit % 64)) | posts[post].load(Relaxed) << (bit % 64);
        }
    }

    /// Each generation must end with this.
    pub(super) fn clear_dead_rows(&self, group: usize, words: &mut [u64]) {
        for &start in &self.groups[group].dead_rows {
            self.layout.words(start).for_each(|at| words[at] = 0);
        }
    }
}

/// Shows `see` each bit that holds a ghost, in a halo too, and the bit that it copies.
fn each_ghost(layout: Layout, window: Rect, topology: Topology, mut see: impl FnMut(usize, usize)) {
    let mut in_halos = FxHashMap::<isize, Vec<usize>>::default();
    layout.halos().for_each(|slot| in_halos.entry(slot.y).or_default().push(slot.start));
    let bits = |start: usize, x: i128| {
        let places = layout.interleaving.places((x - window.left) as isize);
        places.map(move |(word, bit)| 64 * (start + word * layout.lanes) + bit)
    };
    let row = |y: i128| (y - window.top) as isize;
    for (x, y) in window.ring() {
        let source =
            topology.source(x, y).and_then(|(x, y)| bits(layout.row_start(row(y)), x).next());
        let Some(source) = source else { continue };
        let own = (0..layout.height as isize).contains(&row(y)).then(|| layout.row_start(row(y)));
        for &start in own.iter().chain(in_halos.get(&row(y)).into_iter().flatten()) {
            bits(start, x).for_each(|ghost| see(ghost, source));
        }
    }
}
