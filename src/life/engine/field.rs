//! The dense engine on a bounded grid: rows of bits, a vector at a time.
//!
//! A ring of ghost cells surrounds the grid. Before each generation they copy whatever the topology
//! shows there, and the kernel itself then needs to know nothing of edges.

use super::sheet::{Layout, Sheet, Stepper};
use super::square::Kernel;
use crate::life::cells::{Cells, corner, locate};
use crate::life::leaf::Leaf;
use crate::life::{Rect, Topology};
use crate::workers::Workers;
use rayon::prelude::*;

pub(super) struct Field {
    /// The grid or, where that is endless, as much of it as is in use.
    pub(super) window: Rect,
    layout: Layout,
    now: Sheet,
    next: Sheet,
    ghosts: Ghosts,
}

enum Ghosts {
    /// Whether the sides, and the ends, show their opposites.
    Plain([bool; 2]),
    /// Each ghost's bit, and the bit that it copies.
    Listed(Vec<(usize, usize)>),
}

impl Field {
    /// The memory for a window, counting a third sheet for spotting a cycle.
    pub(super) fn bytes(window: Rect) -> i128 {
        (window.width() / 8 + 128)
            .saturating_mul(window.height() + 2)
            .saturating_mul(3)
            .saturating_add(32 * window.width())
    }

    pub(super) fn new(cells: &Cells, window: Rect, topology: Topology, kernel: &Kernel) -> Self {
        let layout = Layout::new(window.width() as usize, window.height() as usize, kernel);
        let Layout { weave, stride, .. } = layout;
        let row_start = |y: i128| (y - window.top + 1) as usize * 64 * stride;
        let ghosts = match topology.wraps_plainly() {
            Some(wraps) => {
                Ghosts::Plain(topology.is_bounded().map(|is_bounded| is_bounded && wraps))
            }
            None => {
                let bits = |(x, y): (i128, i128)| {
                    weave.places((x - window.left) as isize).map(move |bit| row_start(y) + bit)
                };
                let copies = |(x, y)| {
                    let source = topology.source(x, y).and_then(|source| bits(source).next());
                    bits((x, y)).filter_map(move |ghost| Some((ghost, source?)))
                };
                Ghosts::Listed(window.ring().flat_map(copies).collect())
            }
        };
        let (mut now, mut plain) = (Sheet::new(layout), Sheet::new(layout));
        let rows = plain.rows_mut();
        cells.each_leaf(window, |block, leaf| {
            let (x, top) = corner(block);
            for y in (0..16).filter(|&y| leaf.row(y) != 0) {
                let at = row_start(top + y as i128) + (x - window.left + 64) as usize;
                let spread = u128::from(leaf.row(y)) << (at % 64);
                rows[at / 64] |= spread as u64;
                rows[at / 64 + 1] |= (spread >> 64) as u64;
            }
        });
        for (plain, woven) in rows.chunks(stride).zip(now.rows_mut().chunks_mut(stride)) {
            if plain.iter().any(|&word| word != 0) {
                weave.weave(plain, woven);
            }
        }
        Self { window, layout, now, next: plain, ghosts }
    }

    /// Nothing but the cells, so equal slices mean equal cells.
    pub(super) fn cells(&self) -> &[u64] {
        &self.now.rows()[self.layout.stride..][..self.layout.height * self.layout.stride]
    }

    pub(super) fn population(&self) -> u64 {
        self.cells().iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub(super) fn store_in(&mut self, cells: &mut Cells) {
        let Layout { weave, height, stride } = self.layout;
        let plain = &mut self.next.rows_mut()[stride..][..height * stride];
        for (woven, plain) in self.now.rows()[stride..].chunks(stride).zip(plain.chunks_mut(stride))
        {
            weave.unweave(woven, plain);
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
        mut generations: usize,
        mut is_odd: bool,
        workers: &Workers,
    ) {
        // Two bands of this size fit the second-level cache.
        const WORDS_A_BAND: usize = 24_000;
        const WORTH_SHARING: usize = 16_000;
        let Layout { height, stride, weave } = self.layout;
        let pool = if height * stride > WORTH_SHARING { workers.pool() } else { None };
        let threads = pool.map_or(1, |pool| pool.current_num_threads().min(height * stride / 8000));
        let bands = (height * stride).div_ceil(WORDS_A_BAND + 1000).next_multiple_of(threads);
        let band_height = height.div_ceil(bands);
        let (wraps, most_at_once) = match self.ghosts {
            Ghosts::Plain(wraps) if bands > 1 => (wraps, (band_height / 16).max(1)),
            Ghosts::Plain(wraps) => (wraps, 1),
            Ghosts::Listed(_) => ([false; 2], 1),
        };
        let stepper = Stepper { layout: self.layout, kernel, wraps, band_height };
        let spare = || {
            let height = if most_at_once > 1 { band_height + 2 * most_at_once } else { 0 };
            [0, 1].map(|_| Sheet::new(Layout { height, ..stepper.layout }))
        };
        let mut spares = Vec::from_iter(std::iter::repeat_with(spare).take(threads));
        let share = height.div_ceil(band_height).div_ceil(threads) * band_height;
        self.now.rows_mut().chunks_mut(stride).for_each(|row| weave.mend(row, wraps[0]));
        let mut run = || {
            while generations > 0 {
                let at_once = generations.min(most_at_once);
                self.mend_ends();
                let (source, target) = (self.now.rows(), &mut self.next.rows_mut()[stride..]);
                let target = &mut target[..height * stride];
                let run_share = |(index, (target, spare))| {
                    stepper.run(source, index * share, target, spare, at_once, is_odd);
                };
                match pool {
                    Some(_) => target
                        .par_chunks_mut(share * stride)
                        .zip(&mut spares)
                        .enumerate()
                        .for_each(run_share),
                    None => run_share((0, (target, &mut spares[0]))),
                }
                std::mem::swap(&mut self.now, &mut self.next);
                (generations, is_odd) = (generations - at_once, is_odd ^ (at_once % 2 == 1));
            }
        };
        match pool {
            Some(pool) => pool.install(run),
            None => run(),
        }
        let masks = Vec::from_iter(weave.masks().take(stride));
        for row in self.now.rows_mut().chunks_mut(stride) {
            row.iter_mut().zip(&masks).for_each(|(word, mask)| *word &= mask);
        }
    }

    /// Sets the ghosts that do not come from their own row.
    fn mend_ends(&mut self) {
        let (Layout { height, stride, .. }, rows) = (self.layout, self.now.rows_mut());
        match &self.ghosts {
            Ghosts::Plain([_, false]) => {}
            Ghosts::Plain([_, true]) => {
                rows.copy_within(height * stride..(height + 1) * stride, 0);
                rows.copy_within(stride..2 * stride, (height + 1) * stride);
            }
            Ghosts::Listed(ghosts) => {
                for &(ghost, source) in ghosts {
                    rows[ghost / 64] = rows[ghost / 64] & !(1 << (ghost % 64))
                        | (rows[source / 64] >> (source % 64) & 1) << (ghost % 64);
                }
            }
        }
    }
}
