//! Many short lists in one allocation.

#[derive(Clone)]
pub struct Lists<T> {
    items: Vec<T>,
    /// Where each list starts, and where the last ends.
    bounds: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T: Copy> Lists<T> {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn push(&mut self, list: &[T]) {
        self.items.extend_from_slice(list);
        self.bounds.push(self.items.len());
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[T] {
        &self.items[self.bounds[index]..self.bounds[index + 1]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| self.get(index))
    }
}
