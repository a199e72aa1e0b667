//! Numbered items, joined into groups.

/// Each item's parent, which for a root is itself. The root of a group is its least item.
pub(super) struct UnionFind(Vec<usize>);

impl UnionFind {
    pub(super) fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub(super) fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Sorts things that are numbered as the items are into their groups, and keeps their order.
    pub(super) fn split<T: Clone>(&mut self, things: &[T]) -> Vec<Vec<T>> {
        let mut members = Vec::from_iter((0..things.len()).map(|item| (self.root(item), item)));
        members.sort_unstable();
        members
            .chunk_by(|a, b| a.0 == b.0)
            .map(|group| group.iter().map(|member| things[member.1].clone()).collect())
            .collect()
    }
}
