//! Replaying someone's solution.

use super::{Game, Puzzle, moves};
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
        let (mut game, mut breach) = (Game::new(self), None);
        for (line, number) in crate::text::lines(crossings).zip(1..) {
            let Some(written) = moves::read(self, number, line)? else { continue };
            let place = Place::new(number, line, 0..line.len());
            let to = match (written.to, &Vec::from_iter(game.destinations())[..]) {
                (Some(to), _) | (None, &[to]) => to,
                (None, choices) => {
                    let help =
                        format!("end the line with `-> {}`, for example", self.places[choices[0]]);
                    return Err(ParseError::new(format!(
                        "the boat has a choice of routes from {}",
                        self.places[game.boat]
                    ))
                    .at(place)
                    .with_help(help));
                }
            };
            if let Err(words) = game.cross(&written.load, to) {
                breach = Some((place, words));
                break;
            }
        }
        let solved = breach.is_none() && game.is_solved();
        Ok(Verdict { crossings: game.crossings(), cost: game.cost(), solved, breach })
    }
}
