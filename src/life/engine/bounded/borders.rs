//! What each [group of bands](super::layout) needs from the others, or from itself: its halos and its ghosts.
//!
//! When a group has run, it *posts* the rows and cells that another group copies, and before it runs again it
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

#[derive(Clone, Default)]
struct Border {
    /// From the start of a row to that of its copy in a halo.
    rows: Copies,
    /// Where the edges are joined with a twist: from a cell's bit to a ghost's.
    cells: Copies,
    /// The starts of the rows just above and below the grid, unless those simply wrap round.
    dead_rows: Vec<usize>,
}

/// Pairs of from and to, where each is a place in the group or that of a post.
#[derive(Clone, Default)]
struct Copies {
    within: Vec<(usize, usize)>,
    posted: Vec<(usize, usize)>,
    fetched: Vec<(usize, usize)>,
}

impl Borders {
    pub(super) fn new(layout: Layout, window: Rect, topology: Topology, ends_wrap: bool) -> Self {
        let (height, length) = (layout.height as isize, layout.group_length());
        let (mut groups, mut posts) = (vec![Border::default(); layout.groups], 0);
        // A group has `length` places, and a copy takes `words` of the posts.
        let mut copy =
            |kind: fn(&mut Border) -> &mut Copies, length: usize, words, from: usize, to: usize| {
                if from / length == to / length {
                    kind(&mut groups[to / length]).within.push((from % length, to % length));
                } else {
                    kind(&mut groups[from / length]).posted.push((from % length, posts));
                    kind(&mut groups[to / length]).fetched.push((posts, to % length));
                    posts += words;
                }
            };
        for slot in layout.halos().filter(|slot| ends_wrap || (0..height).contains(&slot.y)) {
            let source = layout.row_start(slot.y.rem_euclid(height));
            copy(|it| &mut it.rows, length, layout.stride, source, slot.start);
        }
        if topology.wraps_plainly().is_none() {
            each_ghost(layout, window, topology, |ghost, source| {
                copy(|it| &mut it.cells, 64 * length, 1, source, ghost)
            });
        }
        for slot in layout.halos().filter(|slot| !ends_wrap && [-1, height].contains(&slot.y)) {
            groups[slot.start / length].dead_rows.push(slot.start % length);
        }
        Self { layout, groups, posts: [(); 2].map(|()| (0..posts).map(|_| 0.into()).collect()) }
    }

    pub(super) fn post(&self, group: usize, words: &[u64], turn: usize) {
        let (border, posts) = (&self.groups[group], &self.posts[turn % 2]);
        for &(start, post) in &border.rows.posted {
            self.layout
                .words(start)
                .zip(&posts[post..])
                .for_each(|(at, post)| post.store(words[at], Relaxed));
        }
        for &(bit, post) in &border.cells.posted {
            posts[post].store(words[bit / 64] >> (bit % 64) & 1, Relaxed);
        }
    }

    pub(super) fn fetch(&self, group: usize, words: &mut [u64], turn: usize) {
        let (border, posts) = (&self.groups[group], &self.posts[turn % 2]);
        let set = |words: &mut [u64], bit: usize, cell: u64| {
            words[bit / 64] = words[bit / 64] & !(1 << (bit % 64)) | cell << (bit % 64);
        };
        for &(from, to) in &border.rows.within {
            self.layout.words(0).for_each(|at| words[to + at] = words[from + at]);
        }
        for &(post, start) in &border.rows.fetched {
            let row = self.layout.words(start).zip(&posts[post..]);
            row.for_each(|(at, post)| words[at] = post.load(Relaxed));
        }
        for &(from, to) in &border.cells.within {
            let cell = words[from / 64] >> (from % 64) & 1;
            set(words, to, cell);
        }
        for &(post, bit) in &border.cells.fetched {
            set(words, bit, posts[post].load(Relaxed));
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
