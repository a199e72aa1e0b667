//! Where a bounded grid's rows are kept.
//!
//! The grid is cut into *bands* of [interleaved](super::interleave) rows, and each lane of a vector holds one
//! band. A vector is the same word of a whole *group* of bands, so its neighbours in every direction
//! are other vectors.
//!
//! Each band also has a *halo*: copies of some rows above and below it. Each generation makes one more
//! of them wrong at each end, and until all are wrong a group needs nothing from any other. So it can
//! stay in the cache, on a thread of its own.

use super::interleave::Interleaving;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) interleaving: Interleaving,
    pub(super) height: usize,
    pub(super) lanes: usize,
    /// The words of a row. It is even, since the kernel takes two at a time.
    pub(super) stride: usize,
    band_height: usize,
    pub(super) halo: usize,
    pub(super) groups: usize,
}

/// A row as it is kept. Its words are a vector apart.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) y: isize,
    pub(super) start: usize,
}

impl Layout {
    /// `threads` is asked only for a grid that is worth sharing.
    pub(super) fn new(
        [width, height]: [usize; 2],
        lanes: usize,
        widest_halo: usize,
        threads: impl FnOnce() -> usize,
    ) -> Self {
        // Two generations of a group of this size fit the second-level cache.
        const WORDS_A_GROUP: usize = 36_000;
        const LEAST_FOR_A_THREAD: usize = 8000;
        const LOW_BAND: usize = 64;
        let interleaving = Interleaving::new(width);
        let stride = interleaving.words.next_multiple_of(2) + 2;
        let most_threads = (height * stride / LEAST_FOR_A_THREAD).min(height / lanes);
        let threads = if most_threads > 1 { threads().min(most_threads) } else { 1 };
        let tallest = (WORDS_A_GROUP / (lanes * stride)).max(LOW_BAND);
        let groups = height.div_ceil(lanes * tallest).next_multiple_of(threads);
        let band_height = height.div_ceil(groups * lanes);
        let groups = height.div_ceil(band_height * lanes);
        let halo = if groups > 1 { (band_height / 12).clamp(1, widest_halo) } else { 1 };
        Self { interleaving, height, lanes, stride, band_height, halo, groups }
    }

    /// The words of one row of every band in a group.
    pub(super) fn row_length(self) -> usize {
        self.stride * self.lanes
    }

    pub(super) fn group_length(self) -> usize {
        (self.band_height + 2 * self.halo) * self.row_length()
    }

    /// Where a row starts in its own band. The rows just off the grid are in the outermost halos.
    pub(super) fn row_start(self, y: isize) -> usize {
        self.slot(y.clamp(0, self.height as isize - 1) as usize / self.band_height, y).start
    }

    /// The rows in every band's halos.
    pub(super) fn halos(self) -> impl Iterator<Item = Slot> {
        (0..self.height).step_by(self.band_height).enumerate().flat_map(move |(band, top)| {
            let (top, end) = (top as isize, (top + self.band_height).min(self.height) as isize);
            let rows = (1..=self.halo as isize).flat_map(move |out| [top - out, end - 1 + out]);
            rows.map(move |y| self.slot(band, y))
        })
    }

    fn slot(self, band: usize, y: isize) -> Slot {
        let row = (y + self.halo as isize) as usize - band * self.band_height;
        let (group, lane) = (band / self.lanes, band % self.lanes);
        Slot { y, start: group * self.group_length() + row * self.row_length() + lane }
    }

    /// The indices of the words of the row that starts here.
    pub(super) fn words(self, start: usize) -> impl Iterator<Item = usize> {
        (0..self.stride).map(move |word| start + word * self.lanes)
    }
}

/// The words of one generation, aligned for vectors.
pub(super) struct Buffer {
    words: Vec<u64>,
    start: usize,
}

impl Buffer {
    const SLACK: usize = 7;

    pub(super) fn new(layout: Layout) -> Self {
        let words = vec![0; layout.groups * layout.group_length() + Self::SLACK];
        Self { start: words.as_ptr().align_offset(64).min(Self::SLACK), words }
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words[self.start..][..self.words.len() - Self::SLACK]
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        let length = self.words.len() - Self::SLACK;
        &mut self.words[self.start..][..length]
    }
}
