//! A crossing that someone is playing. This keeps plain counts and shares no code with the search but the rules
//! themselves, so it also serves to test the search.

use super::puzzle::{KindId, Rule};
use super::{Crossing, Puzzle, River};
use crate::search::Cost;

/// Where everyone is, after some crossings. A *load* is how many of each of the puzzle's
/// [travellers](Puzzle::travellers) are in the boat.
///
/// ```
/// use quandary::river::{Game, Puzzle};
///
/// let puzzle: Puzzle = quandary::river::built_in().next().unwrap().1.parse()?;
/// let mut game = Game::new(&puzzle);
/// let breach = game.cross(&[1, 0, 0, 1], 1).unwrap_err();
/// assert!(breach.ends_with("never goat with wolf or cabbage, unless farmer is there"));
/// game.cross(&[1, 0, 1, 0], 1)?;
/// assert_eq!((game.crossings(), game.is_solved()), (1, false));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// By place, and then by kind.
    pub(super) banks: Vec<Vec<u32>>,
    pub(super) boat: usize,
    crossings: usize,
    cost: Cost,
}

impl<'a> Game<'a> {
    /// Everyone is at the first place.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut banks = vec![vec![0; puzzle.kinds.len()]; puzzle.places.len()];
        banks[0] = puzzle.kinds.iter().map(|kind| kind.count).collect();
        Self { puzzle, banks, boat: 0, crossings: 0, cost: 0 }
    }

    /// The places that the boat can go to next.
    pub fn destinations(&self) -> impl Iterator<Item = usize> {
        self.puzzle.across_from(self.boat)
    }

    /// The number of crossings so far.
    pub fn crossings(&self) -> usize {
        self.crossings
    }

    /// Their cost.
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Whether everyone is across.
    pub fn is_solved(&self) -> bool {
        self.banks[..self.banks.len() - 1].iter().flatten().all(|&count| count == 0)
    }

    /// Takes a load to a place.
    ///
    /// # Errors
    /// The rule that this would break, in words. Nobody has then moved.
    pub fn cross(&mut self, load: &[u32], to: usize) -> Result<(), String> {
        let (Puzzle { kinds, places, rules, capacity, .. }, from) = (self.puzzle, self.boat);
        if load.len() != kinds.len() || to >= places.len() {
            return Err("this is not a crossing of this puzzle".into());
        }
        let (here, there) = (&places[from], &places[to]);
        let aboard = || kinds.iter().zip(load).filter(|(_, count)| **count > 0);
        let weight: u64 = aboard().map(|(kind, &count)| kind.weight * u64::from(count)).sum();
        if !self.destinations().any(|place| place == to) {
            return Err(format!("the boat is at {here}, and no route leads from there to {there}"));
        } else if let Some(id) = (0..load.len()).find(|&id| load[id] > self.banks[from][id]) {
            let (name, present) = (&kinds[id].name, self.banks[from][id]);
            return Err(if present == 0 {
                format!("there is no {name} at {here}")
            } else {
                format!("{here} has only {present} of {name}")
            });
        } else if weight > *capacity {
            return Err(format!("the load weighs {weight}, and the boat's capacity is {capacity}"));
        } else if !aboard().any(|(kind, _)| kind.rows) {
            return Err("nobody in the boat can row".into());
        }
        let mut banks = self.banks.clone();
        for (id, count) in load.iter().enumerate() {
            banks[from][id] -= count;
            banks[to][id] += count;
        }
        let groups = [
            (&banks[from][..], format!("at {here}"), false),
            (load, "in the boat".into(), true),
            (&banks[to], format!("at {there}"), false),
        ];
        for (group, at, in_boat) in groups {
            let is_broken =
                |rule: &Rule| (rule.in_boat || !in_boat) && rule.is_broken(|id| group[id]);
            if let Some(index) = rules.iter().position(is_broken) {
                let rule = self.puzzle.describe(&rules[index]);
                return Err(format!("rule {} is broken {at}: {rule}", index + 1));
            }
        }
        self.cost += aboard().map(|(kind, _)| kind.time).max().unwrap_or(0);
        (self.banks, self.boat, self.crossings) = (banks, to, self.crossings + 1);
        Ok(())
    }
}

impl River<'_> {
    /// A crossing's load, as a [`Game`] takes it.
    pub fn counts(&self, crossing: Crossing) -> Vec<u32> {
        let count = |name| self.load(crossing).find(|it| it.0 == name).map_or(0, |it| it.1);
        self.puzzle.travellers().map(count).collect()
    }
}

impl Puzzle {
    /// The name of each kind of traveller.
    pub fn travellers(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().map(|kind| &*kind.name)
    }

    /// What the boat carries and who can row it, in sentences.
    pub fn terms(&self) -> Vec<String> {
        let (kinds, capacity) = (&self.kinds, self.capacity);
        let listed = |text: &dyn Fn(KindId) -> Option<String>| {
            Vec::from_iter((0..kinds.len()).filter_map(text)).join(", ")
        };
        let mut terms = vec![match kinds.iter().all(|kind| kind.weight == 1) {
            true => format!("The boat holds {capacity}."),
            false => {
                let weights =
                    listed(&|id| Some(format!("{} {}", kinds[id].name, kinds[id].weight)));
                format!("The boat carries a weight of {capacity}: {weights}.")
            }
        }];
        if !kinds.iter().all(|kind| kind.rows) {
            terms.push(format!(
                "Who can row: {}.",
                listed(&|id| kinds[id].rows.then(|| kinds[id].name.clone()))
            ));
        }
        if kinds.iter().any(|kind| kind.time != 1) {
            let times = listed(&|id| Some(format!("{} {}", kinds[id].name, kinds[id].time)));
            terms.push(format!("A crossing takes as long as its slowest: {times}."));
        }
        terms
    }

    /// Who may not be together, in words, in the order by which a breach numbers them.
    pub fn rules(&self) -> Vec<String> {
        self.rules.iter().map(|rule| self.describe(rule)).collect()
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
