//! Unknowns in order of activity.

/// A binary heap that can find each of its members, with the most active at the top.
#[derive(Default)]
pub(super) struct Heap {
    /// By unknown, whether it is in the heap or not.
    activities: Vec<f64>,
    members: Vec<u32>,
    /// By unknown: its place in `members`.
    places: Vec<u32>,
}

const ABSENT: u32 = u32::MAX;

impl Heap {
    pub fn unknowns(&self) -> usize {
        self.places.len()
    }

    /// Adds the next unknown.
    pub fn add(&mut self, activity: f64) {
        self.activities.push(activity);
        self.places.push(ABSENT);
        self.insert(self.places.len() - 1);
    }

    #[inline]
    pub fn raise(&mut self, unknown: usize, amount: f64) {
        self.activities[unknown] += amount;
        if self.places[unknown] != ABSENT {
            self.rise(unknown as u32, self.places[unknown] as usize);
        }
    }

    pub fn scale(&mut self, factor: f64) {
        self.activities.iter_mut().for_each(|activity| *activity *= factor);
    }

    #[inline]
    pub fn insert(&mut self, unknown: usize) {
        if self.places[unknown] == ABSENT {
            self.members.push(unknown as u32);
            self.rise(unknown as u32, self.members.len() - 1);
        }
    }

    #[inline]
    pub fn top(&self) -> Option<usize> {
        self.members.first().map(|&top| top as usize)
    }

    /// The gap sinks to the bottom, and the last member rises from there. It seldom goes far, and this
    /// spares an unpredictable comparison at every level.
    pub fn remove_top(&mut self) {
        self.places[self.members.swap_remove(0) as usize] = ABSENT;
        let Some(&last) = self.members.first() else { return };
        let mut gap = 0;
        while let Some(&[left, right]) = self.members.get(2 * gap + 1..2 * gap + 3) {
            let is_right = self.activities[right as usize] > self.activities[left as usize];
            self.put(if is_right { right } else { left }, gap);
            gap = 2 * gap + 1 + usize::from(is_right);
        }
        if let Some(&only_child) = self.members.get(2 * gap + 1) {
            self.put(only_child, gap);
            gap = 2 * gap + 1;
        }
        self.rise(last, gap);
    }

    #[inline]
    fn rise(&mut self, rising: u32, mut place: usize) {
        let activity = self.activities[rising as usize];
        while place > 0
            && let parent = self.members[(place - 1) / 2]
            && self.activities[parent as usize] < activity
        {
            self.put(parent, place);
            place = (place - 1) / 2;
        }
        self.put(rising, place);
    }

    #[inline]
    fn put(&mut self, unknown: u32, place: usize) {
        self.members[place] = unknown;
        self.places[unknown as usize] = place as u32;
    }
}
