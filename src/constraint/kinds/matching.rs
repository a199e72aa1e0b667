//! The audit of an all-different constraint: can its variables still be matched to different values?
//!
//! By Hall's theorem they cannot exactly when some *n* of them have fewer than *n* values between them.
//! Clauses take exponential time to see that. A search for a matching meets such a crowd when it
//! fails, and the reason is the values outside it that its members have lost.

use crate::constraint::network::{Bit, Known, Lists, Propagate};

pub(super) struct Matching {
    /// For each variable, the numbers of its values with their bits.
    pub options: Lists<(u32, Bit)>,
    pub values: usize,
    pub condition: Bit,
}

/// Variables with too few values between them.
struct Crowd {
    members: Vec<usize>,
    /// By value: the member through which it was reached, if any has it.
    reached_from: Vec<Option<usize>>,
}

impl Matching {
    /// Matches the variables in turn, each by a breadth-first search for a chain of exchanges that
    /// ends at a free value.
    fn crowd(&self, known: Known) -> Option<Crowd> {
        let (mut owners, mut owned) = (vec![None; self.values], vec![None; self.options.len()]);
        let mut crowd = Crowd { members: Vec::new(), reached_from: vec![None; self.values] };
        let mut reached: Vec<usize> = Vec::new();
        for newcomer in 0..self.options.len() {
            reached.drain(..).for_each(|value| crowd.reached_from[value] = None);
            crowd.members.clear();
            crowd.members.push(newcomer);
            let (mut free, mut searched) = (None, 0);
            while free.is_none() {
                let Some(&member) = crowd.members.get(searched) else { return Some(crowd) };
                searched += 1;
                for &(value, bit) in self.options.get(member) {
                    let value = value as usize;
                    if crowd.reached_from[value].is_none() && !known.is_false(bit) {
                        crowd.reached_from[value] = Some(member);
                        reached.push(value);
                        crowd.members.extend(owners[value]);
                        if owners[value].is_none() {
                            free = Some(value);
                            break;
                        }
                    }
                }
            }
            while let Some((value, Some(taker))) = free.map(|it| (it, crowd.reached_from[it])) {
                owners[value] = Some(taker);
                free = owned[taker].replace(value);
            }
        }
        None
    }
}

impl Propagate for Matching {
    fn triggers(&self) -> Vec<Bit> {
        self.options.iter().flatten().map(|&(_, bit)| !bit).collect()
    }

    fn propagate(&self, known: Known, implied: &mut Vec<Bit>) {
        if !known.is_false(self.condition) && self.crowd(known).is_some() {
            implied.push(!self.condition);
        }
    }

    fn explain(&self, known: Known, _: Bit, reason: &mut Vec<Bit>) {
        let crowd = self.crowd(known).expect("there was a crowd");
        let options = crowd.members.iter().flat_map(|&member| self.options.get(member));
        let lost = options.filter(|&&(value, _)| crowd.reached_from[value as usize].is_none());
        reason.extend(lost.map(|&(_, bit)| !bit));
    }
}
