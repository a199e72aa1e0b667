//! The two questions that take many searches, each under its own assumptions. Both find the backend
//! begun on the caller's assumptions, and can be stopped in any of their searches and run again.

use super::backend::Backend;
use super::network::FEW_VALUES;
use super::solver::too_large;
use super::{Lit, Model, Var};
use crate::Stop;
use crate::budget::Meter;
use std::collections::BTreeSet;

/// The values that occur in some solution. One solution shows a value of every variable at once, so a
/// search is made only for values that none has shown yet. First a few are listed: if that is all of them, one
/// proof does for every other value.
pub(super) struct Possible {
    pub vars: Vec<Var>,
    seen: Vec<BTreeSet<i64>>,
    /// The place of the variable in hand, and how many of its values are settled, from the lowest up.
    place: usize,
    settled: u64,
    /// The search in hand is for a value from the first unsettled one up to this one. The very first
    /// search is for any solution.
    sought: Option<i64>,
    listed: usize,
    /// What the searches so far have shown to hold in every solution.
    proved: Vec<Lit>,
}

const MOST_LISTED: usize = 200;

impl Possible {
    pub fn new(vars: &[Var]) -> Self {
        let seen = vec![BTreeSet::new(); vars.len()];
        Self {
            vars: vars.into(),
            seen,
            place: 0,
            settled: 0,
            sought: None,
            listed: 0,
            proved: Vec::new(),
        }
    }

    pub fn run(
        &mut self,
        backend: &mut dyn Backend,
        model: &Model,
        assumptions: &[Lit],
        meter: &mut Meter,
    ) -> Result<Vec<Vec<i64>>, Stop> {
        loop {
            if backend.next(meter)? {
                let solution = backend.solution();
                self.seen
                    .iter_mut()
                    .zip(&self.vars)
                    .for_each(|(seen, &var)| _ = seen.insert(solution[var]));
                self.listed += 1;
                if self.sought.is_none() && self.listed < MOST_LISTED {
                    continue;
                }
            } else if let Some(highest) = self.sought {
                let var = self.vars[self.place];
                let domain = &model.domains[var.index()];
                self.settled = domain.up_to(highest);
                self.proved.extend((domain.size() <= FEW_VALUES).then(|| !var.is(highest)));
            } else {
                break;
            }
            let Some(wanted) = self.seek(model) else { break };
            backend.begin(&[assumptions, &self.proved, &wanted].concat()).map_err(too_large)?;
        }
        Ok(self.seen.iter().map(|seen| seen.iter().copied().collect()).collect())
    }

    /// Moves on to the next unseen value, or of a wide variable the next run of them, and says what to assume.
    fn seek(&mut self, model: &Model) -> Option<Vec<Lit>> {
        loop {
            let (&var, seen) = self.vars.get(self.place).zip(self.seen.get(self.place))?;
            let domain = &model.domains[var.index()];
            if self.settled == domain.size() {
                (self.place, self.settled) = (self.place + 1, 0);
                continue;
            }
            let lowest = domain.value(self.settled);
            let highest = seen.range(lowest..).next().map_or(domain.max, |above| above - 1);
            if highest < lowest {
                self.settled += 1;
            } else if domain.size() <= FEW_VALUES {
                self.sought = Some(lowest);
                return Some(vec![var.is(lowest)]);
            } else {
                self.sought = Some(highest);
                return Some(vec![var.at_least(lowest), var.at_most(highest)]);
            }
        }
    }
}

/// A set of assumptions that clash, with none to spare. Each suspect is left out in turn: if the rest have a
/// solution it was needed, and if not, only those that the search blames remain suspects.
#[derive(Default)]
pub(super) struct Clash {
    needed: Vec<Lit>,
    suspects: Vec<Lit>,
    left_out: Option<Lit>,
}

impl Clash {
    pub fn run(
        &mut self,
        backend: &mut dyn Backend,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Lit>>, Stop> {
        loop {
            if backend.next(meter)? {
                let Some(lit) = self.left_out else { return Ok(None) };
                self.needed.insert(0, lit);
            } else {
                let mut taken = BTreeSet::from_iter(self.needed.iter().copied());
                self.suspects =
                    backend.blamed().into_iter().filter(|&lit| taken.insert(lit)).collect();
            }
            self.left_out = self.suspects.pop();
            if self.left_out.is_none() {
                return Ok(Some(std::mem::take(&mut self.needed)));
            }
            backend.begin(&[&self.suspects[..], &self.needed].concat()).map_err(too_large)?;
        }
    }
}
