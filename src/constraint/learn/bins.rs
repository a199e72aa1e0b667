//! Many growing lists in one array, which is far quicker to build and to free than a `Vec` for each.
//!
//! A list that outgrows its room moves to the end of the array, with twice as much. What it leaves behind
//! is less than it has now, so at most half of the array is wasted.

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    len: u32,
    room: u32,
}

pub(super) struct Bins<T> {
    spans: Vec<Span>,
    items: Vec<T>,
}

impl<T> Default for Bins<T> {
    fn default() -> Self {
        Self { spans: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy + Default> Bins<T> {
    pub fn grow(&mut self, bins: usize) {
        self.spans.resize(bins, Span::default());
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn is_empty(&self, bin: usize) -> bool {
        self.spans[bin].len == 0
    }

    #[inline]
    pub fn get(&self, bin: usize) -> &[T] {
        let Span { start, len, .. } = self.spans[bin];
        &self.items[start as usize..start as usize + len as usize]
    }

    /// Lets a function rearrange a list, and say how many of its items to keep.
    #[inline]
    pub fn edit(&mut self, bin: usize, edit: impl FnOnce(&mut [T]) -> usize) {
        let Span { start, len, .. } = &mut self.spans[bin];
        *len = edit(&mut self.items[*start as usize..*start as usize + *len as usize]) as u32;
    }

    #[inline(always)]
    pub fn push(&mut self, bin: usize, item: T) {
        if self.spans[bin].len == self.spans[bin].room {
            self.reserve(bin, 1);
        }
        let Span { start, len, .. } = &mut self.spans[bin];
        self.items[*start as usize + *len as usize] = item;
        *len += 1;
    }

    /// Lengthens a list, and returns its new items to be filled in.
    #[inline]
    pub fn extend(&mut self, bin: usize, count: usize) -> &mut [T] {
        self.reserve(bin, count);
        let Span { start, len, .. } = &mut self.spans[bin];
        *len += count as u32;
        &mut self.items[*start as usize + *len as usize - count..][..count]
    }

    #[inline(never)]
    pub fn reserve(&mut self, bin: usize, more: usize) {
        let Span { start, len, room } = self.spans[bin];
        if (len as usize + more) > room as usize {
            let (end, room) = (self.items.len(), (len + more as u32).max(2 * room).max(4));
            self.items.extend_from_within(start as usize..(start + len) as usize);
            self.items.resize(end + room as usize, T::default());
            self.spans[bin] = Span { start: end as u32, len, room };
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.spans[..]) + size_of_val(&self.items[..])
    }
}
