//! A set of live cells, as one square of a [`Store`].
//!
//! The root's south-east quarter starts at cell (0, 1), as in a macrocell file. So the leaf at
//! [`Block`] `(i, j)` starts at cell (16·i, 16·j + 1).

use super::Rect;
use super::leaf::{LEAF_LEVEL, Leaf};
use super::store::{EMPTY, Id, Store};
use rustc_hash::FxHashMap;

/// A leaf's column and row in the grid of 16×16 leaves.
pub(super) type Block = (i128, i128);

pub(super) struct Cells {
    pub(super) store: Store,
    pub(super) root: Id,
    /// At least [`Cells::LOWEST`].
    pub(super) level: u32,
}

/// The leaf that a cell is in, and its place there.
#[inline]
pub(super) fn locate(x: i128, y: i128) -> (Block, usize, usize) {
    ((x >> 4, (y - 1) >> 4), (x & 15) as usize, ((y - 1) & 15) as usize)
}

/// A leaf's top left cell.
#[inline]
pub(super) fn corner((i, j): Block) -> (i128, i128) {
    (i << 4, (j << 4) + 1)
}

/// The top left cells of a square's quarters.
fn quarter_corners((x, y): (i128, i128), level: u32) -> [(i128, i128); 4] {
    let half = 1 << (level - 1);
    [(x, y), (x + half, y), (x, y + half), (x + half, y + half)]
}

fn square((x, y): (i128, i128), level: u32) -> Rect {
    Rect::new(x, y, 1 << level, 1 << level)
}

impl Cells {
    const LOWEST: u32 = LEAF_LEVEL + 2;
    /// The highest level at which the root's corners are within the range of `i128` coordinates.
    const HIGHEST_ADDRESSABLE: u32 = 126;

    pub(super) fn new() -> Self {
        Self { store: Store::new(), root: EMPTY, level: Self::LOWEST }
    }

    /// Replaces the cells with these leaves, each at its own place.
    pub(super) fn rebuild(&mut self, leaves: impl Iterator<Item = (Block, Leaf)>) {
        let mut squares: Vec<(Block, Id)> = leaves
            .map(|(at, leaf)| (at, self.store.add_leaf(leaf)))
            .filter(|square| square.1 != EMPTY)
            .collect();
        self.level = LEAF_LEVEL + 1;
        let is_central =
            |&((i, j), _): &(Block, Id)| (-1..=0).contains(&i) && (-1..=0).contains(&j);
        while self.level < Self::LOWEST || !squares.iter().all(is_central) {
            let mut parents: FxHashMap<Block, [Id; 4]> =
                FxHashMap::with_capacity_and_hasher(squares.len() / 4, Default::default());
            for ((i, j), id) in squares {
                parents.entry((i >> 1, j >> 1)).or_default()[(i & 1 | (j & 1) << 1) as usize] = id;
            }
            squares =
                parents.into_iter().map(|(at, quarters)| (at, self.store.join(quarters))).collect();
            self.level += 1;
        }
        let quarter =
            |at| squares.iter().find(|square| square.0 == at).map_or(EMPTY, |square| square.1);
        self.root = self.store.join([(-1, -1), (0, -1), (-1, 0), (0, 0)].map(quarter));
    }

    /// Doubles the root's side, round the same centre.
    pub(super) fn grow(&mut self) {
        let [nw, ne, sw, se] = self.store.quarters(self.root);
        let quarters = [[0, 0, 0, nw], [0, 0, ne, 0], [0, sw, 0, 0], [se, 0, 0, 0]]
            .map(|quarters| self.store.join(quarters));
        (self.root, self.level) = (self.store.join(quarters), self.level + 1);
    }

    /// Makes the root the least that holds every cell.
    pub(super) fn shrink(&mut self) {
        while self.level < Self::LOWEST {
            self.grow();
        }
        let has_empty_border = |store: &Store, root| {
            (0..4).all(|at| {
                (0..4).all(|inner| {
                    inner == 3 - at || store.quarters(store.quarters(root)[at])[inner] == EMPTY
                })
            })
        };
        while self.level > Self::LOWEST && has_empty_border(&self.store, self.root) {
            let centre = self.store.squares().central_quarters(self.store.quarters(self.root));
            (self.root, self.level) = (self.store.join(centre), self.level - 1);
        }
    }

    /// Calls `enter` on each square that has cells and meets the window, with its level and top left
    /// cell. It goes inside a square only if `enter` returns `true`.
    pub(super) fn visit(
        &self,
        window: Rect,
        enter: &mut impl FnMut(Id, u32, (i128, i128)) -> bool,
    ) {
        fn descend(
            store: &Store,
            id: Id,
            level: u32,
            at: (i128, i128),
            window: Rect,
            enter: &mut impl FnMut(Id, u32, (i128, i128)) -> bool,
        ) {
            if id != EMPTY
                && square(at, level).intersection(window).is_some()
                && enter(id, level, at)
                && level > LEAF_LEVEL
            {
                for (quarter, at) in store.quarters(id).into_iter().zip(quarter_corners(at, level))
                {
                    descend(store, quarter, level - 1, at, window, enter);
                }
            }
        }
        let level = self.level.min(Self::HIGHEST_ADDRESSABLE);
        for (index, at) in
            quarter_corners(Self::corner_of_root(level), level).into_iter().enumerate()
        {
            let inmost = (level..self.level)
                .fold(self.store.quarters(self.root)[index], |id, _| {
                    self.store.quarters(id)[3 - index]
                });
            descend(&self.store, inmost, level - 1, at, window, enter);
        }
    }

    fn corner_of_root(level: u32) -> (i128, i128) {
        (-(1 << (level - 1)), 1 - (1 << (level - 1)))
    }

    /// Calls `see` on each leaf that has cells and meets the window.
    pub(super) fn each_leaf(&self, window: Rect, mut see: impl FnMut(Block, &Leaf)) {
        self.visit(window, &mut |id, level, (x, y)| {
            if level == LEAF_LEVEL {
                see(locate(x, y).0, &self.store.leaf(id));
            }
            true
        });
    }

    pub(super) fn each_cell(&self, window: Rect, mut see: impl FnMut(i128, i128)) {
        self.each_leaf(window, |block, leaf| {
            let (left, top) = corner(block);
            leaf.cells()
                .map(|(x, y)| (left + x as i128, top + y as i128))
                .filter(|&(x, y)| window.contains(x, y))
                .for_each(|(x, y)| see(x, y));
        });
    }

    /// Changes a cell, which must be within the range of coordinates.
    pub(super) fn set(&mut self, x: i128, y: i128, alive: bool) {
        while self.level < Self::HIGHEST_ADDRESSABLE
            && !square(Self::corner_of_root(self.level), self.level).contains(x, y)
        {
            self.grow();
        }
        let (y, mut path, mut id) = (y - 1, Vec::new(), self.root);
        for level in (LEAF_LEVEL..self.level).rev() {
            // Each bit of a coordinate picks a half. At the root that is the sign bit, and negative
            // coordinates are in the first half, so it is inverted.
            let half = |at: i128| {
                (at >> level.min(127) & 1) as usize ^ usize::from(level + 1 == self.level)
            };
            path.push((self.store.quarters(id), half(x) | half(y) << 1));
            id = self.store.quarters(id)[half(x) | half(y) << 1];
        }
        let mut leaf = self.store.leaf(id);
        let (row, bit) = (leaf.row_mut((y & 15) as usize), 1 << (x & 15));
        *row = if alive { *row | bit } else { *row & !bit };
        self.root =
            path.into_iter().rfold(self.store.add_leaf(leaf), |id, (mut quarters, index)| {
                quarters[index] = id;
                self.store.join(quarters)
            });
    }

    /// Removes the cells outside a window. It does nothing if the root is above
    /// [`Self::HIGHEST_ADDRESSABLE`].
    pub(super) fn crop(&mut self, window: Rect) {
        fn keep(store: &mut Store, id: Id, level: u32, at: (i128, i128), window: Rect) -> Id {
            match square(at, level).intersection(window).filter(|_| id != EMPTY) {
                None => EMPTY,
                Some(part) if part == square(at, level) => id,
                Some(part) if level == LEAF_LEVEL => {
                    let (leaf, columns) =
                        (store.leaf(id), (u16::MAX >> (16 - part.width())) << (part.left - at.0));
                    store.add_leaf(Leaf::from_rows(|y| {
                        if part.contains(part.left, at.1 + y as i128) {
                            leaf.row(y) & columns
                        } else {
                            0
                        }
                    }))
                }
                Some(_) => {
                    let (quarters, corners) = (store.quarters(id), quarter_corners(at, level));
                    let kept = std::array::from_fn(|index| {
                        keep(store, quarters[index], level - 1, corners[index], window)
                    });
                    store.join(kept)
                }
            }
        }
        if self.level <= Self::HIGHEST_ADDRESSABLE {
            self.root = keep(
                &mut self.store,
                self.root,
                self.level,
                Self::corner_of_root(self.level),
                window,
            );
        }
    }

    /// A value for the root from values for its leaves, and the number of distinct squares. Each is
    /// visited once. `of_leaf` gets `None` for an empty square of any level.
    pub(super) fn fold<T: Clone>(
        &self,
        of_leaf: &mut impl FnMut(Option<&Leaf>) -> T,
        of_quarters: &mut impl FnMut(u32, [T; 4]) -> T,
    ) -> (T, usize) {
        fn value<T: Clone>(
            store: &Store,
            (id, level): (Id, u32),
            known: &mut FxHashMap<Id, T>,
            of_leaf: &mut impl FnMut(Option<&Leaf>) -> T,
            of_quarters: &mut impl FnMut(u32, [T; 4]) -> T,
        ) -> T {
            if let Some(value) = known.get(&id) {
                return value.clone();
            }
            let found = if id == EMPTY || level == LEAF_LEVEL {
                of_leaf((id != EMPTY).then(|| store.leaf(id)).as_ref())
            } else {
                let quarters = store
                    .quarters(id)
                    .map(|quarter| value(store, (quarter, level - 1), known, of_leaf, of_quarters));
                of_quarters(level, quarters)
            };
            known.insert(id, found.clone());
            found
        }
        let mut known = FxHashMap::default();
        (value(&self.store, (self.root, self.level), &mut known, of_leaf, of_quarters), known.len())
    }

    /// Copies the cells into another store, and nothing else that their own holds.
    fn copied_into(&self, store: Store) -> Self {
        let store = std::cell::RefCell::new(store);
        let mut leaf =
            |leaf: Option<&Leaf>| leaf.map_or(EMPTY, |leaf| store.borrow_mut().add_leaf(*leaf));
        let (root, _) = self.fold(&mut leaf, &mut |_, quarters| store.borrow_mut().join(quarters));
        Self { store: store.into_inner(), root, level: self.level }
    }
}

impl Clone for Cells {
    fn clone(&self) -> Self {
        self.copied_into(Store::new())
    }
}

impl PartialEq for Cells {
    /// Within one store equal squares have one number, so no cell is listed however many there are.
    fn eq(&self, other: &Self) -> bool {
        let mut mine = self.clone();
        mine.shrink();
        let mut theirs = other.copied_into(mine.store);
        theirs.shrink();
        (mine.root, mine.level) == (theirs.root, theirs.level)
    }
}
