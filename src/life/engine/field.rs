//! The dense engine on a bounded grid: rows of bits, a vector at a time.
//!
//! A ring of ghost cells surrounds the grid. Before each generation they copy whatever the topology
//! shows there, and the kernel itself then needs to know nothing of edges.

use super::layout::{Layout, Sheet};
use super::square::Kernel;
use crate::life::cells::{Cells, corner, locate};
use crate::life::leaf::Leaf;
use crate::life::{Rect, Topology};
use crate::parallel::Workers;

pub(super) struct Field {
    /// The grid or, where that is endless, as much of it as is in use.
    pub(super) window: Rect,
    layout: Layout,
    now: Sheet,
    next: Sheet,
    /// Whether the sides show their opposites.
    wraps: bool,
    /// The starts of the rows just past an end that does not plainly wrap. Each generation clears them.
    walls: Vec<usize>,
    /// Where the edges are joined with a twist: each ghost's bit, and the bit that it copies.
    ghosts: Vec<(usize, usize)>,
    /// The start of each row in a margin, and of the row that it copies.
    copies: Vec<(usize, usize)>,
}

impl Field {
    /// The memory for a window, counting a third copy for spotting a cycle, and a list of ghosts.
    pub(super) fn bytes(window: Rect) -> i128 {
        (window.width() / 8 + 32)
            .saturating_mul(window.height() + window.height() / 8 + 16)
            .saturating_mul(3)
            .saturating_add((window.width() + 2 * window.height()).saturating_mul(32))
    }

    pub(super) fn new(
        cells: &Cells,
        window: Rect,
        topology: Topology,
        kernel: &Kernel,
        workers: &Workers,
    ) -> Self {
        let plainly = topology.wraps_plainly();
        let [wraps, ends_wrap] = topology.is_bounded().map(|is| is && plainly == Some(true));
        let layout = Layout::new(
            [window.width() as usize, window.height() as usize],
            kernel.lanes(),
            if plainly.is_some() { 16 } else { 1 },
            || workers.threads(),
        );
        let height = layout.height as isize;
        let walls = layout.margins().filter(|slot| !ends_wrap && [-1, height].contains(&slot.y));
        let copies = layout.margins().filter(|slot| ends_wrap || (0..height).contains(&slot.y));
        let mut field = Self {
            window,
            layout,
            now: Sheet::new(layout),
            next: Sheet::new(layout),
            wraps,
            walls: walls.map(|slot| slot.start).collect(),
            ghosts: if plainly.is_some() { Vec::new() } else { ghosts(layout, window, topology) },
            copies: copies
                .map(|slot| (slot.start, layout.home(slot.y.rem_euclid(height))))
                .collect(),
        };
        field.load(cells);
        field
    }

    /// The sheet for the next generation serves to gather plain rows.
    fn load(&mut self, cells: &Cells) {
        let (Layout { weave, height, stride, .. }, window) = (self.layout, self.window);
        let plain = self.next.words_mut();
        cells.each_leaf(window, |block, leaf| {
            let (x, top) = corner(block);
            for y in (0..16).filter(|&y| leaf.row(y) != 0) {
                let row = (top + y as i128 - window.top) as usize;
                let at = row * 64 * stride + (x - window.left + 64) as usize;
                let spread = u128::from(leaf.row(y)) << (at % 64);
                plain[at / 64] |= spread as u64;
                plain[at / 64 + 1] |= (spread >> 64) as u64;
            }
        });
        let (mut woven, now) = (vec![0; stride], self.now.words_mut());
        for (plain, y) in plain.chunks(stride).zip(0..height as isize) {
            if plain.iter().any(|&word| word != 0) {
                weave.weave(plain, &mut woven);
                for (word, mended) in weave.mended(|word| woven[word], self.wraps) {
                    woven[word] = mended;
                }
                self.layout
                    .words(self.layout.home(y))
                    .zip(&woven)
                    .for_each(|(at, &word)| now[at] = word);
            }
        }
    }

    /// The woven rows without their ghosts, so equal words mean equal cells.
    pub(super) fn cells(&self) -> impl Iterator<Item = u64> {
        (0..self.layout.height).flat_map(|y| woven_row(self.layout, &self.now, y))
    }

    pub(super) fn population(&self) -> u64 {
        self.cells().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(super) fn store_in(&mut self, cells: &mut Cells) {
        let Layout { weave, height, stride, .. } = self.layout;
        let (plain, mut woven) = (self.next.words_mut(), Vec::new());
        for (plain, y) in plain.chunks_mut(stride).zip(0..height) {
            woven.clear();
            woven.extend(woven_row(self.layout, &self.now, y));
            weave.unweave(&woven, plain);
        }
        let Rect { left, top, right, bottom } = self.window;
        let (first, last) = (locate(left, top).0, locate(right - 1, bottom - 1).0);
        let leaf = |block| {
            let (x, y) = corner(block);
            let at = (x - left + 64) as usize;
            Leaf::from_rows(|dy| {
                let row = usize::try_from(y + dy as i128 - top).ok().filter(|&row| row < height);
                let words = row.map_or(&[0, 0][..], |row| &plain[row * stride + at / 64..]);
                ((u128::from(words[0]) | u128::from(words[1]) << 64) >> (at % 64)) as u16
            })
        };
        cells.rebuild(
            (first.1..=last.1)
                .flat_map(|j| (first.0..=last.0).map(move |i| ((i, j), leaf((i, j))))),
        );
    }

    /// Runs some generations.
    pub(super) fn run(
        &mut self,
        kernel: &Kernel,
        generations: usize,
        is_odd: bool,
        workers: &Workers,
    ) {
        for done in (0..generations).step_by(self.layout.margin) {
            self.fill_margins();
            let at_once = self.layout.margin.min(generations - done);
            self.run_groups(kernel, at_once, is_odd ^ (done % 2 == 1), workers);
        }
    }

    fn fill_margins(&mut self) {
        let (layout, now) = (self.layout, self.now.words_mut());
        for &(ghost, source) in &self.ghosts {
            let cell = now[source / 64] >> (source % 64) & 1;
            now[ghost / 64] = now[ghost / 64] & !(1 << (ghost % 64)) | cell << (ghost % 64);
        }
        for &(copy, source) in &self.copies {
            layout.words(0).for_each(|at| now[copy + at] = now[source + at]);
        }
    }

    /// Takes each group through as many generations as its margins allow, or fewer.
    fn run_groups(&mut self, kernel: &Kernel, generations: usize, is_odd: bool, workers: &Workers) {
        let layout = self.layout;
        let (length, row) = (layout.group_length(), layout.row_length());
        let run = |(group, (now, next)): (usize, (&mut [u64], &mut [u64]))| {
            let (mut now, mut next) = (now, next);
            for done in 0..generations {
                let spoilt = (layout.margin - (generations - done - 1)) * row;
                let (source, target) = (&now[spoilt - row..], &mut next[spoilt..length - spoilt]);
                kernel.step_bands(layout, source, target, is_odd ^ (done % 2 == 1), self.wraps);
                for wall in self.walls.iter().filter(|&wall| wall / length == group) {
                    layout.words(wall % length).for_each(|at| next[at] = 0);
                }
                std::mem::swap(&mut now, &mut next);
            }
        };
        let (now, next) = (self.now.words_mut(), self.next.words_mut());
        let groups = now.chunks_mut(length).zip(next.chunks_mut(length)).enumerate();
        if layout.groups > 1 {
            workers.for_each(groups, run)
        } else {
            groups.for_each(run)
        }
        if generations % 2 == 1 {
            std::mem::swap(&mut self.now, &mut self.next);
        }
    }
}

fn woven_row(layout: Layout, sheet: &Sheet, y: usize) -> impl Iterator<Item = u64> {
    let words = layout.words(layout.home(y as isize));
    words.zip(layout.weave.masks()).map(|(at, mask)| sheet.words()[at] & mask)
}

fn ghosts(layout: Layout, window: Rect, topology: Topology) -> Vec<(usize, usize)> {
    let bits = |(x, y): (i128, i128)| {
        let start = layout.home((y - window.top) as isize);
        let places = layout.weave.places((x - window.left) as isize);
        places.map(move |(word, bit)| 64 * (start + word * layout.lanes) + bit)
    };
    let copies = |(x, y)| {
        let source = topology.source(x, y).and_then(|source| bits(source).next());
        bits((x, y)).filter_map(move |ghost| Some((ghost, source?)))
    };
    window.ring().flat_map(copies).collect()
}
