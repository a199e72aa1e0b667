//! Rectangles of cells.

/// The farthest that a cell can be named, so that sums of coordinates never overflow.
pub(super) const FAR: i128 = 1 << 124;

/// The cells from `left` up to `right` and from `top` down to `bottom`, the last of each not included.
///
/// ```
/// use quandary::life::Rect;
///
/// let (a, b) = (Rect::new(0, 0, 4, 4), Rect::new(2, 2, 4, 1));
/// assert_eq!(a.intersection(b), Some(Rect::new(2, 2, 2, 1)));
/// assert_eq!((a.union(b).width(), a.union(b).height()), (6, 4));
/// assert!(!a.contains(4, 0) && a.grown(1).contains(4, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Rect {
    /// The first column.
    pub left: i128,
    /// The first row.
    pub top: i128,
    /// One past the last column.
    pub right: i128,
    /// One past the last row.
    pub bottom: i128,
}

impl Rect {
    /// Every cell that can be named: 2^124 in each direction from the origin.
    pub const EVERYWHERE: Self = Self { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

    /// The rectangle with this top left cell and size.
    pub fn new(left: i128, top: i128, width: i128, height: i128) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// The number of columns.
    pub fn width(self) -> i128 {
        self.right.saturating_sub(self.left)
    }

    /// The number of rows.
    pub fn height(self) -> i128 {
        self.bottom.saturating_sub(self.top)
    }

    /// Whether a cell is inside.
    pub fn contains(self, x: i128, y: i128) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The same with a margin all round.
    #[must_use]
    pub fn grown(self, margin: i128) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left.saturating_sub(margin),
            top: top.saturating_sub(margin),
            right: right.saturating_add(margin),
            bottom: bottom.saturating_add(margin),
        }
    }

    /// The least rectangle round both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The cells in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (both.width() > 0 && both.height() > 0).then_some(both)
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The cells just outside.
    pub(super) fn ring(self) -> impl Iterator<Item = (i128, i128)> {
        let ends =
            (self.left - 1..=self.right).flat_map(move |x| [(x, self.top - 1), (x, self.bottom)]);
        ends.chain((self.top..self.bottom).flat_map(move |y| [(self.left - 1, y), (self.right, y)]))
    }

    pub(super) fn area(self) -> i128 {
        self.width().saturating_mul(self.height())
    }
}
