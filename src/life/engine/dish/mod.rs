//! A small plane for Conway's Life, on which a soup runs with almost no bookkeeping.
//!
//! The dish is one array, cut into upright *strips* 24 cells wide, and each strip into *blocks* of four rows.
//! A bit for each block says whether it is *awake*. A *window* is eight blocks of a strip, with four columns
//! from either side: 32×32 cells, of which the middle 24×24 are still right after four generations. Windows
//! are not tiles. Each is put wherever the awake blocks are, so few cells are stepped for nothing.
//!
//! ```text
//! to step four generations:
//!     cover the awake blocks of each strip with the middles of windows
//!     run each window, and note the cells in which generations 2 and 4 differ
//!     store the middles, and wake the blocks within four cells of a difference
//! ```
//!
//! A row of a strip is bits 4 to 27 of a word. The four rows of a block lie in four separate *planes*, so a
//! window is four vectors, and only the first and the last need a neighbour from another lane:
//!
//! ```text
//! plane 0:  row 0  row 4  row 8 … row 28
//! plane 1:  row 1  row 5  row 9 … row 29        and so on
//! ```
//!
//! Invariants:
//!
//! 1. Every cell within four of a sleeping block is as it was two generations ago, so the block will be the
//!    same in four more.
//! 2. Only blocks that have been *seen*, which is to say awake at some time, have live cells.

mod cells;
mod window;

pub(in crate::life) use cells::Piece;

use crate::VectorLevel;
use crate::bits::ones;
use crate::vector::with_simd;
use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x8};
use std::hash::BuildHasher;
use window::{Outcome, Window, four_generations};

const STRIP_WIDTH: usize = 24;
const MARGIN: usize = 4;
const OWN_COLUMNS: u32 = 0x0fff_fff0;
const STRIPS: usize = 64;
/// A *storey* is the 64 blocks of each strip whose bits share a word. The first and the last stay empty, and
/// so do the two outermost strips on either side.
const STOREYS: usize = 7;
const INNER_STRIPS: u64 = u64::MAX >> 4 << 2;
/// The words from one plane to the next. The extra ones spread the strips over the cache.
const PITCH: usize = 64 * STOREYS + 16;

/// A set of blocks.
#[derive(Clone)]
struct Blocks {
    words: [[u64; STRIPS]; STOREYS],
    /// For each storey, the strips whose word is not 0.
    strips: [u64; STOREYS],
}

impl Blocks {
    const NONE: Self = Self { words: [[0; STRIPS]; STOREYS], strips: [0; STOREYS] };

    fn add(&mut self, strip: usize, block: usize) {
        self.add_abreast(block / 64, strip, [1 << (block % 64)]);
    }

    /// Adds blocks of some strips, from one eastwards.
    #[inline(always)]
    fn add_abreast<const N: usize>(&mut self, storey: usize, first: usize, blocks: [u64; N]) {
        let (words, mut strips) = (&mut self.words[storey][first..first + N], 0);
        for at in 0..N {
            words[at] |= blocks[at];
            strips |= u64::from(blocks[at] != 0) << at;
        }
        self.strips[storey] |= strips << first;
    }

    /// Empties the set, and shows `see` the strip and the number of each block.
    fn drain(&mut self, mut see: impl FnMut(usize, usize)) {
        for storey in 0..STOREYS {
            for strip in ones(std::mem::take(&mut self.strips[storey])) {
                let word = std::mem::take(&mut self.words[storey][strip]);
                ones(word).for_each(|block| see(strip, 64 * storey + block));
            }
        }
    }
}

pub(in crate::life) struct Dish {
    cells: Vec<u32>,
    awake: Box<Blocks>,
    seen: Box<Blocks>,
    /// For each storey, the blocks that have been seen in any strip.
    seen_rows: [u64; STOREYS],
    /// Those of the last step.
    windows: Vec<Window>,
    outcomes: Vec<Outcome>,
    level: Level,
}

/// The cells have come too near the edge of the dish to go on.
pub(in crate::life) struct Spilt;

impl Dish {
    pub(in crate::life) fn new(level: VectorLevel) -> Self {
        Self {
            cells: vec![0; STRIPS * 4 * PITCH],
            awake: Box::new(Blocks::NONE),
            seen: Box::new(Blocks::NONE),
            seen_rows: [0; STOREYS],
            windows: Vec::new(),
            outcomes: Vec::new(),
            level: level.proof(),
        }
    }

    pub(in crate::life) fn is_asleep(&self) -> bool {
        self.awake.strips == [0; STOREYS]
    }

    /// Runs four generations for each step. In up to five steps, nothing can cross a strip at the edge.
    pub(in crate::life) fn run(&mut self, steps: u32) -> Result<(), Spilt> {
        debug_assert!(steps <= 5);
        with_simd!(self.level, simd => {
            for _ in 0..steps {
                self.place_windows();
                self.run_windows(simd);
                self.store_windows(simd);
            }
        });
        let strips = &self.awake.strips;
        let outer = strips.iter().fold(0, |all, strips| all | strips) & !INNER_STRIPS;
        if outer | strips[0] | strips[STOREYS - 1] == 0 { Ok(()) } else { Err(Spilt) }
    }

    #[inline(always)]
    fn place_windows(&mut self) {
        let Self { awake, seen, seen_rows, windows, .. } = self;
        windows.clear();
        for (storey, seen_rows) in seen_rows.iter_mut().enumerate().take(STOREYS - 1).skip(1) {
            let mut strips = std::mem::take(&mut awake.strips[storey]);
            seen.strips[storey] |= strips;
            // One loop for the strips and their windows has one end to mispredict.
            while strips != 0 {
                let strip = strips.trailing_zeros() as usize;
                let word = &mut awake.words[storey][strip];
                let first = word.trailing_zeros() as usize % 64;
                seen.words[storey][strip] |= *word;
                *seen_rows |= *word;
                *word &= !(0b11_1111 << first);
                strips &= strips - u64::from(*word == 0);
                windows.push(Window { strip: strip as u16, top: (64 * storey + first - 1) as u16 });
            }
        }
    }

    #[inline(always)]
    fn run_windows<S: Simd>(&mut self, simd: S) {
        let Self { cells, windows, outcomes, .. } = self;
        if outcomes.len() <= windows.len() {
            outcomes.resize(windows.len() + 1, Outcome::default());
        }
        if S::u32s::LEN < 16 {
            for (&window, outcome) in windows.iter().zip(outcomes) {
                outcome.set(four_generations(window.read(simd, cells)));
            }
            return;
        }
        // Two windows share a vector. Each spoils only the other's margin.
        for (pair, outcomes) in windows.chunks(2).zip(outcomes.as_chunks_mut::<2>().0) {
            let ([a, b, c, d], [e, f, g, h]) =
                (pair[0].read(simd, cells), pair[pair.len() - 1].read(simd, cells));
            let [a, b, c, d, e] =
                four_generations([a.combine(e), b.combine(f), c.combine(g), d.combine(h)]);
            let (a, b, c, d, e) = (a.split(), b.split(), c.split(), d.split(), e.split());
            outcomes[0].set([a.0, b.0, c.0, d.0, e.0]);
            outcomes[1].set([a.1, b.1, c.1, d.1, e.1]);
        }
    }

    #[inline(always)]
    fn store_windows<S: Simd>(&mut self, simd: S) {
        for (window, outcome) in self.windows.iter().zip(&self.outcomes) {
            let (strip, top) = (usize::from(window.strip), usize::from(window.top));
            let words = &mut self.cells[strip * 4 * PITCH + top..][..3 * PITCH + 8];
            for (plane, rows) in outcome.planes.iter().enumerate() {
                words[plane * PITCH + 1..][..6].copy_from_slice(&rows[1..7]);
            }
            let changes = u32x8::from_slice(simd, &outcome.changes);
            let mut woken = [0; 3];
            for (woken, columns) in woken.iter_mut().zip([0xf0, OWN_COLUMNS, 0xf << 24]) {
                let changed = !(changes & columns).simd_eq(0).to_bitmask() & 0b0111_1110;
                *woken = changed << 1 | changed | changed >> 1;
            }
            let ([west, own, east], shift) = (woken, top % 64);
            self.awake.add_abreast(
                top / 64,
                strip - 1,
                [west << shift, own << shift, east << shift],
            );
            if shift > 56 {
                self.awake.add_abreast(top / 64 + 1, strip - 1, woken.map(|it| it >> (64 - shift)));
            }
        }
    }

    /// A number that comes round again when whatever is awake does.
    pub(in crate::life) fn signature(&self) -> u64 {
        let hash = |(window, outcome): (&Window, &Outcome)| {
            rustc_hash::FxBuildHasher.hash_one((window, &outcome.changes[1..7]))
        };
        self.windows.iter().zip(&self.outcomes).map(hash).fold(0, u64::wrapping_add)
    }
}
