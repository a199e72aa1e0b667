//! Building a set of cells from runs and rows.

use super::cells::{Block, Cells, locate};
use super::leaf::{LEAF_SIDE, Leaf};
use rustc_hash::FxHashMap;

/// Cells gathered in any order.
#[derive(Default)]
pub(super) struct Canvas {
    leaves: Vec<(Block, Leaf)>,
    index: FxHashMap<Block, usize>,
    /// The leaf drawn on last. Rows are mostly drawn from left to right, over leaves made in that order.
    last: usize,
}

/// A pattern has more leaves than can be listed.
pub(super) struct TooLarge;

impl Canvas {
    /// Enough for a soup 32,768 cells a side.
    pub(super) const MOST_LEAVES: usize = (1 << 22) + (1 << 13);

    /// Brings to life a run of cells, which must be within the range of coordinates.
    #[inline]
    pub(super) fn add_run(
        &mut self,
        mut x: i128,
        y: i128,
        mut length: i128,
    ) -> Result<(), TooLarge> {
        if length > (Self::MOST_LEAVES * LEAF_SIDE) as i128 {
            return Err(TooLarge);
        }
        while length > 0 {
            let part = length.min(64) as usize;
            self.add_bits(x, y, crate::bits::lowest(part))?;
            (x, length) = (x + 64, length - 64);
        }
        Ok(())
    }

    /// Brings to life the cells from `x` on whose bits are set.
    #[inline]
    pub(super) fn add_bits(&mut self, x: i128, y: i128, bits: u64) -> Result<(), TooLarge> {
        let (mut block, column, row) = locate(x, y);
        let mut bits = u128::from(bits) << column;
        while bits != 0 {
            if bits as u16 != 0 {
                *self.leaf(block)?.row_mut(row) |= bits as u16;
            }
            (bits, block.0) = (bits >> 16, block.0 + 1);
        }
        Ok(())
    }

    #[inline]
    fn leaf(&mut self, block: Block) -> Result<&mut Leaf, TooLarge> {
        let near = [self.last, self.last + 1]
            .into_iter()
            .find(|&at| self.leaves.get(at).is_some_and(|leaf| leaf.0 == block));
        self.last = near.unwrap_or_else(|| *self.index.entry(block).or_insert(self.leaves.len()));
        if self.last == self.leaves.len() {
            (self.last < Self::MOST_LEAVES).then_some(()).ok_or(TooLarge)?;
            self.leaves.push((block, Leaf::EMPTY));
        }
        Ok(&mut self.leaves[self.last].1)
    }

    pub(super) fn finish(self) -> Cells {
        let mut cells = Cells::new();
        drop(self.index);
        cells.rebuild(self.leaves.into_iter());
        cells
    }
}
