//! The array of a bounded grid: filling it, reading it back, and setting its ghosts and halos.

use super::borders::Borders;
use super::layout::{Buffer, Layout};
use crate::life::cells::{Cells, corner, locate};
use crate::life::engine::Kernel;
use crate::life::leaf::Leaf;
use crate::life::{Rect, Topology};
use crate::parallel::Workers;

pub(in crate::life::engine) struct Grid {
    /// The grid or, where that is endless, as much of it as is in use.
    pub(super) window: Rect,
    layout: Layout,
    now: Buffer,
    next: Buffer,
    /// Whether the sides show their opposites.
    wraps: bool,
    borders: Borders,
    /// Which set of posts has the borders as they are now.
    turn: usize,
}

impl Grid {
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
        let mut grid = Self {
            window,
            layout,
            now: Buffer::new(layout),
            next: Buffer::new(layout),
            wraps,
            borders: Borders::new(layout, window, topology, ends_wrap),
            turn: 0,
        };
        grid.load(cells);
        for (group, words) in grid.now.words().chunks(layout.group_length()).enumerate() {
            grid.borders.post(group, words, grid.turn);
        }
        grid
    }

    /// The cells are first gathered as plain rows, in the buffer for the next generation.
    fn load(&mut self, cells: &Cells) {
        let (Layout { interleaving, height, stride, .. }, window) = (self.layout, self.window);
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
        let (mut interleaved, now) = (vec![0; stride], self.now.words_mut());
        for (plain, y) in plain.chunks(stride).zip(0..height as isize) {
            if plain.iter().any(|&word| word != 0) {
                interleaving.interleave(plain, &mut interleaved);
                for (word, edge) in interleaving.edge_words(|word| interleaved[word], self.wraps) {
                    interleaved[word] = edge;
                }
                self.layout
                    .words(self.layout.row_start(y))
                    .zip(&interleaved)
                    .for_each(|(at, &word)| now[at] = word);
            }
        }
    }

    /// The interleaved rows without their ghosts, so equal words mean equal cells.
    pub(super) fn cells(&self) -> impl Iterator<Item = u64> {
        (0..self.layout.height).flat_map(|y| interleaved_row(self.layout, &self.now, y))
    }

    pub(in crate::life::engine) fn population(&self) -> u64 {
        self.cells().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(in crate::life::engine) fn store_in(&mut self, cells: &mut Cells) {
        let Layout { interleaving, height, stride, .. } = self.layout;
        let (plain, mut interleaved) = (self.next.words_mut(), Vec::new());
        for (plain, y) in plain.chunks_mut(stride).zip(0..height) {
            interleaved.clear();
            interleaved.extend(interleaved_row(self.layout, &self.now, y));
            interleaving.deinterleave(&interleaved, plain);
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
        let Self { layout, wraps, turn, ref borders, .. } = *self;
        let (length, row) = (layout.group_length(), layout.row_length());
        let (now, next) = (self.now.words_mut(), self.next.words_mut());
        let mut groups =
            Vec::from_iter(now.chunks_mut(length).zip(next.chunks_mut(length)).enumerate());
        // A round takes each group through as many generations as its halos allow, or fewer.
        let rounds = generations.div_ceil(layout.halo);
        workers.in_rounds(&mut groups, rounds, |(group, (now, next)), round| {
            let (first, end) = (round * layout.halo, generations.min((round + 1) * layout.halo));
            borders.fetch(*group, now, turn + round);
            for done in first..end {
                // The outer rows of the halo cannot reach the band in the generations that are left.
                let skipped = (layout.halo - (end - done - 1)) * row;
                let (source, target) =
                    (&now[skipped - row..], &mut next[skipped..length - skipped]);
                kernel.step_bands(layout, source, target, is_odd ^ (done % 2 == 1), wraps);
                borders.clear_dead_rows(*group, next);
                std::mem::swap(now, next);
            }
            borders.post(*group, now, turn + round + 1);
        });
        self.turn = (turn + rounds) % 2;
        if generations % 2 == 1 {
            std::mem::swap(&mut self.now, &mut self.next);
        }
    }
}

fn interleaved_row(layout: Layout, buffer: &Buffer, y: usize) -> impl Iterator<Item = u64> {
    let words = layout.words(layout.row_start(y as isize));
    words.zip(layout.interleaving.masks()).map(|(at, mask)| buffer.words()[at] & mask)
}
