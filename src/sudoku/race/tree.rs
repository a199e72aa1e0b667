//! The part of a search tree that has been seen, and where its nodes stand.

use rustc_hash::FxHashMap;

pub(super) const MOST_NODES: usize = 5000;

/// Nodes are numbered from 0, the root, as they are first seen. So a parent comes before its children.
pub(super) struct Tree {
    /// By node. The root is its own.
    pub parents: Vec<usize>,
    /// By parent and move.
    children: FxHashMap<(usize, u32), usize>,
    /// The node that was visited last, or if the tree is full its nearest ancestor.
    pub focus: usize,
}

impl Default for Tree {
    fn default() -> Self {
        Self { parents: vec![0], children: FxHashMap::default(), focus: 0 }
    }
}

impl Tree {
    /// Notes a visit to the end of some moves.
    pub fn visit(&mut self, moves: impl Iterator<Item = u32>) {
        self.focus = 0;
        for step in moves {
            self.focus = match self.children.get(&(self.focus, step)) {
                Some(&child) => child,
                None if self.parents.len() == MOST_NODES => return,
                None => {
                    self.children.insert((self.focus, step), self.parents.len());
                    self.parents.push(self.focus);
                    self.parents.len() - 1
                }
            };
        }
    }

    /// The number of leaves, and each node's place. Each leaf has a strip of width 1, and a node stands in the middle
    /// of those below it, at its depth.
    pub fn layout(&self) -> (f64, Vec<(f64, f64)>) {
        let mut widths = vec![0.0_f64; self.parents.len()];
        for (node, &parent) in self.parents.iter().enumerate().rev() {
            widths[node] = widths[node].max(1.0);
            widths[parent] += if node > 0 { widths[node] } else { 0.0 };
        }
        // Where each node's next child starts.
        let (mut free, mut places) = (vec![0.0], vec![(widths[0] / 2.0, 0.0)]);
        for (&parent, width) in self.parents.iter().zip(&widths).skip(1) {
            let left = free[parent];
            free[parent] += width;
            free.push(left);
            places.push((left + width / 2.0, places[parent].1 + 1.0));
        }
        (widths[0], places)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_stands_over_the_middle_of_its_leaves() {
        let mut tree = Tree::default();
        for path in [&[1, 1][..], &[2], &[1, 2], &[1, 1]] {
            tree.visit(path.iter().copied());
        }
        let places = vec![(1.5, 0.0), (1.0, 1.0), (0.5, 2.0), (2.5, 1.0), (1.5, 2.0)];
        assert_eq!((tree.focus, tree.layout()), (2, (3.0, places)));
    }

    #[test]
    fn a_full_tree_keeps_to_the_nodes_that_it_has() {
        let mut tree = Tree::default();
        (0..9000).for_each(|step| tree.visit([7, step].into_iter()));
        assert_eq!((tree.parents.len(), tree.focus), (MOST_NODES, 1));
    }
}
