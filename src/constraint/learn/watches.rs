//! What to look at when a bit comes true.

use super::bins::Bins;
use super::clauses::Place;
use crate::constraint::network::{Bit, Lists};

/// A small group is quicker to follow as its pairs, and a larger one than this would have too many.
const MOST_PAIRED: usize = 25;

/// A clause in which a watched bit is now false.
#[derive(Clone, Copy, Default)]
pub(super) struct Watch {
    /// Another of its bits. If that is true, the clause need not be fetched.
    pub blocker: Bit,
    pub place: Place,
}

/// The bins are by bit.
#[derive(Default)]
pub(super) struct Watches {
    /// The bits that it implies by itself.
    pub implied: Bins<Bit>,
    /// The groups that are too large to be listed there.
    pub groups: Lists<Bit>,
    /// Those of them that it is in.
    pub groups_of: Bins<u32>,
    /// The clauses that watch its negation.
    pub clauses: Bins<Watch>,
}

impl Watches {
    pub fn grow(&mut self, unknowns: usize) {
        self.implied.grow(2 * unknowns);
        self.groups_of.grow(2 * unknowns);
        self.clauses.grow(2 * unknowns);
    }

    /// Makes room for the pairs of some groups, so that no list has to move as they are added.
    pub fn expect(&mut self, groups: &Lists<Bit>) {
        let mut pairs = vec![0; self.implied.len()];
        for group in groups.iter().filter(|group| group.len() <= MOST_PAIRED) {
            group.iter().for_each(|member| pairs[member.index()] += group.len() - 1);
        }
        pairs.into_iter().enumerate().for_each(|(bit, more)| self.implied.reserve(bit, more));
    }

    pub fn add_pair(&mut self, one: Bit, other: Bit) {
        self.implied.push((!one).index(), other);
        self.implied.push((!other).index(), one);
    }

    pub fn add_group(&mut self, members: &[Bit]) {
        if members.len() > MOST_PAIRED {
            members.iter().for_each(|it| self.groups_of.push(it.index(), self.groups.len() as u32));
            return self.groups.push(members);
        }
        for (place, member) in members.iter().enumerate() {
            let implied = self.implied.extend(member.index(), members.len() - 1);
            for (index, other) in implied.iter_mut().enumerate() {
                *other = !members[index + usize::from(index >= place)];
            }
        }
    }

    /// Watches the first two bits of a clause.
    pub fn add_clause(&mut self, bits: &[Bit], place: Place) {
        self.clauses.push((!bits[0]).index(), Watch { blocker: bits[1], place });
        self.clauses.push((!bits[1]).index(), Watch { blocker: bits[0], place });
    }

    pub fn bytes(&self) -> usize {
        self.implied.bytes() + 2 * self.groups_of.bytes() + self.clauses.bytes()
    }
}
