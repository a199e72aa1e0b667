//! The smallest square that is stored: 16 by 16 cells in 32 bytes.

pub(super) const LEAF_LEVEL: u32 = 4;
pub(super) const LEAF_SIDE: usize = 16;

/// A row's lowest bit is its leftmost cell. Rows are kept in the order 0, 4, 8, 12, 1, 5 and so on,
/// which is how [the kernel](super::engine) wants them in its vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Leaf(pub(super) [[u16; 4]; 4]);

impl Leaf {
    pub(super) const EMPTY: Self = Self([[0; 4]; 4]);

    #[inline]
    pub(super) fn from_rows(mut row: impl FnMut(usize) -> u16) -> Self {
        Self(std::array::from_fn(|phase| std::array::from_fn(|group| row(4 * group + phase))))
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> u16 {
        self.0[y % 4][y / 4]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut u16 {
        &mut self.0[y % 4][y / 4]
    }

    #[inline]
    pub(super) fn words(&self) -> [u64; 4] {
        self.0.map(|[a, b, c, d]| {
            u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
        })
    }

    #[inline(always)]
    pub(super) fn from_words(words: [u64; 4]) -> Self {
        Self(words.map(|word| [word, word >> 16, word >> 32, word >> 48].map(|row| row as u16)))
    }

    /// Two rows to a word: the one that [`Leaf::first_row_of`] gives, and the fourth below it.
    #[inline(always)]
    pub(super) fn pairs(&self) -> [u32; 8] {
        let rows = self.0.as_flattened();
        std::array::from_fn(|pair| u32::from(rows[2 * pair]) | u32::from(rows[2 * pair + 1]) << 16)
    }

    #[inline(always)]
    pub(super) fn from_pairs(pairs: &[u32; 8]) -> Self {
        Self(std::array::from_fn(|phase| {
            let (a, b) = (pairs[2 * phase], pairs[2 * phase + 1]);
            [a, a >> 16, b, b >> 16].map(|row| row as u16)
        }))
    }

    pub(super) const fn first_row_of(pair: usize) -> usize {
        pair / 2 + pair % 2 * 8
    }

    #[inline]
    pub(super) fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// The columns, and the rows, that have a live cell, as bits.
    pub(super) fn shadows(&self) -> [u16; 2] {
        (0..LEAF_SIDE).fold([0, 0], |[columns, rows], y| {
            [columns | self.row(y), rows | u16::from(self.row(y) != 0) << y]
        })
    }

    /// The live cells, as `(x, y)`.
    pub(super) fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..LEAF_SIDE).flat_map(move |y| crate::bits::ones(self.row(y).into()).map(move |x| (x, y)))
    }

    /// The middle of the square that four leaves make.
    #[inline]
    pub(super) fn centre(leaves: [Self; 4]) -> Self {
        const WEST: u64 = 0x00ff_00ff_00ff_00ff;
        let [nw, ne, sw, se] = leaves.map(|leaf| leaf.words());
        // A word's high half is its rows from the lower half of the leaf.
        Self::from_words(std::array::from_fn(|at| {
            let (west, east) = (nw[at] >> 32 | sw[at] << 32, ne[at] >> 32 | se[at] << 32);
            west >> 8 & WEST | east << 8 & !WEST
        }))
    }
}
