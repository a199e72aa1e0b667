//! What to look at when a bit comes true.

use super::clauses::Place;
use crate::constraint::network::{Bit, Lists};

/// A clause in which a watched bit is now false.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    /// Another of its bits. If that is true, the clause need not be fetched.
    pub blocker: Bit,
    pub place: Place,
}

/// A small group is quicker to follow as its pairs, and a larger one than this would have too many.
const MOST_PAIRED: usize = 25;

#[derive(Default)]
pub(super) struct Watches {
    /// By bit: the bits that it implies alone.
    pub implied: Vec<Vec<Bit>>,
    /// The groups that are too large to be listed there.
    pub groups: Lists<Bit>,
    /// By bit, as far as the last that has any: those of them that it is in.
    pub groups_of: Vec<Vec<u32>>,
    /// By bit: the clauses that watch its negation.
    pub clauses: Vec<Vec<Watch>>,
    /// How many entries `implied` has.
    entries: usize,
}

impl Watches {
    pub fn grow(&mut self, unknowns: usize) {
        self.implied.resize(2 * unknowns, Vec::new());
        self.clauses.resize(2 * unknowns, Vec::new());
    }

    pub fn add_pair(&mut self, one: Bit, other: Bit) {
        self.implied[(!one).index()].push(other);
        self.implied[(!other).index()].push(one);
        self.entries += 2;
    }

    pub fn add_group(&mut self, members: &[Bit]) {
        if members.len() > MOST_PAIRED {
            for member in members {
                self.groups_of.resize(self.groups_of.len().max(member.index() + 1), Vec::new());
                self.groups_of[member.index()].push(self.groups.len() as u32);
            }
            self.entries += 2 * members.len();
            return self.groups.push(members);
        }
        for (place, member) in members.iter().enumerate() {
            let implied = &mut self.implied[member.index()];
            // A member of one group is often in a few more.
            implied.reserve(if implied.is_empty() { 4 * members.len() } else { 0 });
            implied.extend(members[..place].iter().map(|&other| !other));
            implied.extend(members[place + 1..].iter().map(|&other| !other));
            self.entries += members.len();
        }
    }

    /// Watches the first two bits of a clause.
    pub fn add_clause(&mut self, bits: &[Bit], place: Place) {
        self.clauses[(!bits[0]).index()].push(Watch { blocker: bits[1], place });
        self.clauses[(!bits[1]).index()].push(Watch { blocker: bits[0], place });
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.implied[..]) + self.entries * size_of::<Bit>()
    }
}
