//! What a zipper has cut out of its tree.
//!
//! The cuts form a trie that mirrors the part of the tree above them. Cutting a node forgets the
//! cuts inside it, so a walk that prunes as it goes needs memory only for its current path.

use std::collections::BTreeMap;

type TrieNode = u64;

#[derive(Clone, Copy, PartialEq)]
enum Cut {
    Whole,
    Inside(TrieNode),
}

#[derive(Clone, Default)]
pub(super) struct Pruned {
    /// Keyed by a node and the position of one of its moves.
    cuts: BTreeMap<(TrieNode, usize), Cut>,
    /// The trie nodes of the states on the zipper's path, for as far down as there are any.
    path: Vec<TrieNode>,
    nodes_made: TrieNode,
}

impl Pruned {
    #[inline]
    pub(super) fn is_cut(&self, depth: usize, position: usize) -> bool {
        depth < self.path.len() && self.find(depth, position) == Some(Cut::Whole)
    }

    /// Follows the zipper as it takes a move from its state at `depth`.
    #[inline]
    pub(super) fn enter(&mut self, depth: usize, position: usize) {
        if depth < self.path.len() {
            self.leave_to(depth);
            if let Some(Cut::Inside(node)) = self.find(depth, position) {
                self.path.push(node);
            }
        }
    }

    /// Follows the zipper up to `depth`.
    #[inline]
    pub(super) fn leave_to(&mut self, depth: usize) {
        self.path.truncate(depth + 1);
    }

    /// Cuts the move taken at `depth`. `taken` gives the position taken at each depth.
    pub(super) fn cut(&mut self, depth: usize, taken: impl Fn(usize) -> usize) {
        self.leave_to(depth);
        while self.path.len() <= depth {
            self.nodes_made += 1;
            if let Some(&above) = self.path.last() {
                self.cuts.insert((above, taken(self.path.len() - 1)), Cut::Inside(self.nodes_made));
            }
            self.path.push(self.nodes_made);
        }
        let mut stale =
            Vec::from_iter(self.cuts.insert((self.path[depth], taken(depth)), Cut::Whole));
        while let Some(cut) = stale.pop() {
            let Cut::Inside(node) = cut else { continue };
            while let Some((&key, _)) = self.cuts.range((node, 0)..(node + 1, 0)).next() {
                stale.extend(self.cuts.remove(&key));
            }
        }
    }

    #[cold]
    fn find(&self, depth: usize, position: usize) -> Option<Cut> {
        self.cuts.get(&(self.path[depth], position)).copied()
    }
}
