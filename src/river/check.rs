//! Replaying someone's solution. This keeps plain counts and shares no code with the search but the
//! rules themselves, so it also serves to test the search.

use super::puzzle::{KindId, Rule};
use super::{Puzzle, moves};
use crate::search::Cost;
use crate::{ParseError, Place};

/// What a list of crossings comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Verdict {
    /// The number of legal crossings, before any breach.
    pub crossings: usize,
    /// Their cost.
    pub cost: Cost,
    /// Whether all the crossings are legal, and leave everyone across.
    pub solved: bool,
    /// The first illegal crossing: its line, and in words the rule that it breaks.
    pub breach: Option<(Place, String)>,
}

impl Puzzle {
    /// Replays crossings, one a line: the names of those in the boat and, where the boat has a choice
    /// of routes, `-> place`. A number before a name takes several, as in `2 cannibals`.
    ///
    /// # Errors
    /// If a line is not a crossing of this puzzle. An illegal one is no error, but a [`Verdict`].
    pub fn check(&self, crossings: &str) -> Result<Verdict, ParseError> {
        let mut banks = vec![vec![0; self.kinds.len()]; self.places.len()];
        banks[0] = self.kinds.iter().map(|kind| kind.count).collect();
        let (mut boat, mut verdict) =
            (0, Verdict { crossings: 0, cost: 0, solved: false, breach: None });
        for (line, number) in crate::text::lines(crossings).zip(1..) {
            let Some(written) = moves::read(self, number, line)? else { continue };
            let place = Place::new(number, line, 0..line.len());
            let to = match (written.to, &self.across_from(boat).collect::<Vec<_>>()[..]) {
                (Some(to), _) | (None, &[to]) => to,
                (None, choices) => {
                    let help =
                        format!("end the line with `-> {}`, for example", self.places[choices[0]]);
                    return Err(ParseError::new(format!(
                        "the boat has a choice of routes from {}",
                        self.places[boat]
                    ))
                    .at(place)
                    .with_help(help));
                }
            };
            if let Err(breach) = self.cross(&mut banks, &written.load, boat, to) {
                return Ok(Verdict { breach: Some((place, breach)), ..verdict });
            }
            let aboard = self.kinds.iter().zip(&written.load).filter(|(_, count)| **count > 0);
            verdict.cost += aboard.map(|(kind, _)| kind.time).max().unwrap_or(0);
            verdict.crossings += 1;
            boat = to;
        }
        verdict.solved = banks[..banks.len() - 1].iter().flatten().all(|&count| count == 0);
        Ok(verdict)
    }

    fn cross(
        &self,
        banks: &mut [Vec<u32>],
        load: &[u32],
        from: usize,
        to: usize,
    ) -> Result<(), String> {
        let (here, there) = (&self.places[from], &self.places[to]);
        let aboard = || self.kinds.iter().zip(load).filter(|(_, count)| **count > 0);
        let weight: u64 = aboard().map(|(kind, &count)| kind.weight * u64::from(count)).sum();
        if !self.across_from(from).any(|place| place == to) {
            return Err(format!("the boat is at {here}, and no route leads from there to {there}"));
        } else if let Some(id) = (0..load.len()).find(|&id| load[id] > banks[from][id]) {
            let (name, present) = (&self.kinds[id].name, banks[from][id]);
            return Err(if present == 0 {
                format!("there is no {name} at {here}")
            } else {
                format!("{here} has only {present} of {name}")
            });
        } else if weight > self.capacity {
            return Err(format!(
                "the load weighs {weight}, and the boat's capacity is {}",
                self.capacity
            ));
        } else if !aboard().any(|(kind, _)| kind.rows) {
            return Err("nobody in the boat can row".into());
        }
        for (id, count) in load.iter().enumerate() {
            banks[from][id] -= count;
            banks[to][id] += count;
        }
        let groups = [
            (&banks[from][..], format!("at {here}"), false),
            (load, "in the boat".into(), true),
            (&banks[to], format!("at {there}"), false),
        ];
        groups.into_iter().try_for_each(|(group, at, in_boat)| {
            let broken = self
                .rules
                .iter()
                .zip(1..)
                .find(|(rule, _)| (rule.in_boat || !in_boat) && rule.is_broken(|id| group[id]));
            broken.map_or(Ok(()), |(rule, number)| {
                Err(format!("rule {number} is broken {at}: {}", self.describe(rule)))
            })
        })
    }

    fn describe(&self, rule: &Rule) -> String {
        let names = |ids: &[KindId], joint| {
            ids.iter().map(|&id| &*self.kinds[id].name).collect::<Vec<_>>().join(joint)
        };
        let (relation, joint) =
            if rule.by_number { ("outnumbered by", " and ") } else { ("with", " or ") };
        let unless = if rule.unless.is_empty() {
            String::new()
        } else {
            format!(", unless {} is there", names(&rule.unless, " or "))
        };
        format!(
            "never {} {relation} {}{unless}",
            names(&rule.never, joint),
            names(&rule.others, joint)
        )
    }
}
