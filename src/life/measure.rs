//! How many cells there are, and how far they reach, at any size.

use super::Rect;
use super::cells::Cells;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::store::{EMPTY, Id};
use crate::Natural;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

/// The least rectangle round a pattern's cells, however far away they are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounds(pub(super) [BigInt; 4]);

impl Bounds {
    /// The rectangle, if it lies within [`Rect::EVERYWHERE`].
    pub fn to_rect(&self) -> Option<Rect> {
        let [x, y, width, height] = self.0.each_ref().map(BigInt::to_i128);
        Some(Rect::new(x?, y?, width?, height?)).filter(|&rect| Rect::EVERYWHERE.covers(rect))
    }

    /// The left column, the top row, the width and the height, in decimal.
    pub fn to_decimal(&self) -> [String; 4] {
        self.0.each_ref().map(BigInt::to_string)
    }
}

impl Cells {
    pub(super) fn population(&self) -> Natural {
        let of_leaf = |leaf: Option<&Leaf>| leaf.map_or(0, Leaf::population);
        let (small, _) = self.fold(&mut |leaf| of_leaf(leaf).into(), &mut |_, parts| {
            parts.into_iter().fold(0, u64::saturating_add)
        });
        if small < u64::MAX {
            return small.into();
        }
        Natural(
            self.fold(&mut |leaf| BigUint::from(of_leaf(leaf)), &mut |_, parts| {
                parts.into_iter().sum()
            })
            .0,
        )
    }

    /// The number of leaves that have cells, and of distinct squares.
    pub(super) fn leaf_count(&self) -> (u64, usize) {
        self.fold(&mut |leaf| leaf.is_some().into(), &mut |_, parts| {
            parts.into_iter().fold(0, u64::saturating_add)
        })
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        (self.root != EMPTY).then(|| {
            let half = BigInt::from(1) << (self.level - 1);
            let [left, right, top, bottom] = [(0, false), (0, true), (1, false), (1, true)]
                .map(|(axis, far)| self.margin(axis, far));
            let (width, height) = (2 * &half - &left - right, 2 * &half - &top - bottom);
            Bounds([left - &half, top - &half + 1, width, height])
        })
    }

    /// The bounds if they can be named, or else everywhere; `None` if there are no cells.
    pub(super) fn rect(&self) -> Option<Rect> {
        Some(self.bounds()?.to_rect().unwrap_or(Rect::EVERYWHERE))
    }

    /// The empty columns (axis 0) or rows (axis 1) at the near or the far side of the root.
    fn margin(&self, axis: usize, far: bool) -> BigInt {
        let (mut squares, mut margin): (Vec<Id>, _) = (vec![self.root], BigInt::ZERO);
        for level in (LEAF_LEVEL..self.level).rev() {
            let halves = |far: bool| {
                let quarters =
                    squares.iter().flat_map(|&id| self.store.quarters(id).into_iter().enumerate());
                quarters
                    .filter(|&(index, id)| id != EMPTY && (index >> axis & 1 == 1) == far)
                    .map(|(_, id)| id)
                    .collect::<Vec<_>>()
            };
            let outer = halves(far);
            margin.set_bit(level.into(), outer.is_empty());
            squares = if outer.is_empty() { halves(!far) } else { outer };
            squares.sort_unstable();
            squares.dedup();
        }
        let shadow =
            squares.iter().fold(0, |shadow, &id| shadow | self.store.leaf(id).shadows()[axis]);
        margin + if far { shadow.leading_zeros() } else { shadow.trailing_zeros() }
    }
}
