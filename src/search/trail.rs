//! The states on a zipper's path, as a set that grows and shrinks like a stack.
//!
//! Each bucket is a chain through the depths whose states hash to it, deepest first. The deepest
//! state is therefore always at the head of its chain, and leaves in constant time.

pub(super) struct Trail {
    /// For each bucket, the depth of its deepest state plus one, or 0 if the bucket is empty.
    heads: Vec<u32>,
    /// For each depth, its state's hash and the next link of its chain.
    links: Vec<(u32, u32)>,
}

impl Trail {
    pub(super) fn new() -> Self {
        Self { heads: vec![0; 1024], links: Vec::new() }
    }

    #[inline]
    fn bucket(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.heads.len() as u64) >> 32) as usize
    }

    /// Whether `matches` holds for the depth of some state with this hash.
    #[inline]
    pub(super) fn contains(&self, hash: u64, matches: impl Fn(usize) -> bool) -> bool {
        let mut link = self.heads[self.bucket((hash >> 32) as u32)];
        while let Some(depth) = (link as usize).checked_sub(1) {
            if matches(depth) {
                return true;
            }
            link = self.links[depth].1;
        }
        false
    }

    #[inline]
    pub(super) fn push(&mut self, hash: u64) {
        if self.links.len() == self.heads.len() {
            self.grow();
        }
        self.link((hash >> 32) as u32);
    }

    #[inline]
    fn link(&mut self, hash: u32) {
        let bucket = self.bucket(hash);
        self.links.push((hash, self.heads[bucket]));
        self.heads[bucket] = self.links.len() as u32;
    }

    #[inline]
    pub(super) fn truncate(&mut self, depth: usize) {
        while self.links.len() > depth
            && let Some((hash, next)) = self.links.pop()
        {
            let bucket = self.bucket(hash);
            self.heads[bucket] = next;
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.heads = vec![0; self.heads.len() * 4];
        for (hash, _) in std::mem::take(&mut self.links) {
            self.link(hash);
        }
    }
}
