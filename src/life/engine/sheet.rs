//! [Woven](super::weave) rows of cells, and the kernel that steps them a vector at a time.

use super::logic::{Logic, Row, with_logic};
use super::square::Kernel;
use super::weave::Weave;
use crate::vector::with_simd;
use fearless_simd::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) weave: Weave,
    pub(super) height: usize,
    /// The words from one row to the next.
    pub(super) stride: usize,
}

/// Rows of words, placed so that each row's first cells are aligned for vectors.
pub(super) struct Sheet {
    words: Vec<u64>,
    start: usize,
}

impl Sheet {
    pub(super) fn new(layout: Layout) -> Self {
        let words = vec![0; (layout.height + 2) * layout.stride + 16];
        Self { start: words.as_ptr().align_offset(64).min(7) + 7, words }
    }

    pub(super) fn rows(&self) -> &[u64] {
        &self.words[self.start..][..self.words.len() - 16]
    }

    pub(super) fn rows_mut(&mut self) -> &mut [u64] {
        let length = self.words.len() - 16;
        &mut self.words[self.start..][..length]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stepper<'a> {
    pub(super) layout: Layout,
    pub(super) kernel: &'a Kernel,
    /// Whether the sides, and the ends, show their opposites.
    pub(super) wraps: [bool; 2],
    pub(super) band_height: usize,
}

impl Stepper<'_> {
    /// Fills `target` with the rows from `top` down, as they will be after some generations.
    pub(super) fn run(
        self,
        source: &[u64],
        top: usize,
        target: &mut [u64],
        spare: &mut [Sheet; 2],
        generations: usize,
        is_odd: bool,
    ) {
        let stride = self.layout.stride;
        if generations == 1 {
            return self.step(&source[top * stride..], target, is_odd);
        }
        for (index, band) in target.chunks_mut(self.band_height * stride).enumerate() {
            self.run_band(source, top + index * self.band_height, band, spare, generations, is_odd);
        }
    }

    /// Fills the rows of `target` from those of `source`, which starts one row higher.
    fn step(self, source: &[u64], target: &mut [u64], is_odd: bool) {
        with_simd!(self.kernel.level, simd => self.step_with(simd, source, target, is_odd));
    }

    #[inline(always)]
    fn step_with<S: Simd>(self, simd: S, source: &[u64], target: &mut [u64], is_odd: bool) {
        with_logic!(self.kernel.circuit, S::u64s::splat(simd, 0), logic => {
            self.layout.step::<S, S::u64s>(simd, logic, source, target, is_odd, self.wraps[0])
        });
    }

    /// Runs the band that starts at row `top` for several generations while it is in the cache. It
    /// takes as many extra rows on each side, and loses one of them each generation.
    fn run_band(
        self,
        source: &[u64],
        top: usize,
        target: &mut [u64],
        [now, next]: &mut [Sheet; 2],
        generations: usize,
        is_odd: bool,
    ) {
        let Layout { height, stride, .. } = self.layout;
        let rows = target.len() / stride + 2 * generations;
        let on_grid = match self.wraps[1] {
            true => 0..rows,
            false => generations.saturating_sub(top)..rows.min(height + generations - top),
        };
        let (mut now, mut next) = (now.rows_mut(), next.rows_mut());
        for row in 0..rows {
            let words = row * stride..(row + 1) * stride;
            if on_grid.contains(&row) {
                now[words].copy_from_slice(
                    &source[((top + row + height - generations) % height + 1) * stride..][..stride],
                );
            } else {
                now[words.clone()].fill(0);
                next[words].fill(0);
            }
        }
        for done in 1..generations {
            let (first, end) = (done.max(on_grid.start), (rows - done).min(on_grid.end));
            self.step(
                &now[(first - 1) * stride..],
                &mut next[first * stride..end * stride],
                is_odd ^ (done % 2 == 0),
            );
            std::mem::swap(&mut now, &mut next);
        }
        self.step(
            &now[(generations - 1) * stride..],
            target,
            is_odd ^ generations.is_multiple_of(2),
        );
    }
}

fn lanes<S: Simd>(_: S) -> usize {
    S::u64s::LEN
}

impl Layout {
    pub(super) fn new(width: usize, height: usize, kernel: &Kernel) -> Self {
        let (weave, lanes) = (Weave::new(width), with_simd!(kernel.level, simd => lanes(simd)));
        let stride = (weave.words.next_multiple_of(lanes) + 2).next_multiple_of(lanes);
        Self { weave, height, stride }
    }

    /// Goes down a strip one vector wide, so that each row is summed once and not three times, but
    /// only for a few rows, so that the next strip finds them still in the cache.
    #[inline(always)]
    fn step<S: Simd, V: SimdInt<S, Element = u64>>(
        self,
        simd: S,
        logic: &mut impl Logic<S, V>,
        source: &[u64],
        target: &mut [u64],
        is_odd: bool,
        wraps: bool,
    ) {
        let stride = self.stride;
        let rows_at_once = (1500 / stride).clamp(8, 64) & !1;
        for (index, block) in target.chunks_mut(rows_at_once * stride).enumerate() {
            let source = &source[index * rows_at_once * stride..][..block.len() + 2 * stride];
            for word in (0..self.weave.words).step_by(V::LEN) {
                let (mut above, mut row) =
                    (load(simd, source, word), load(simd, &source[stride..], word));
                for (target, source) in
                    block.chunks_exact_mut(stride).zip(source[2 * stride..].chunks_exact(stride))
                {
                    let below = load(simd, source, word);
                    logic
                        .next(is_odd, &above, &row, &below)
                        .store_slice(&mut target[word + 1..][..V::LEN]);
                    (above, row) = (row, below);
                }
            }
            block.chunks_exact_mut(stride).for_each(|row| self.weave.mend(row, wraps));
        }
    }
}

#[inline(always)]
fn load<S: Simd, V: SimdInt<S, Element = u64>>(simd: S, row: &[u64], word: usize) -> Row<V> {
    let words = &row[word..][..V::LEN + 2];
    let (before, here, after) = (
        V::from_slice(simd, &words[..V::LEN]),
        V::from_slice(simd, &words[1..][..V::LEN]),
        V::from_slice(simd, &words[2..]),
    );
    Row::new(before, here, after)
}
