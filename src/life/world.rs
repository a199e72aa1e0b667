//! A rule on a grid.

use super::{Rule, Topology};
use crate::ParseError;
use std::fmt;
use std::str::FromStr;

/// A rule and a grid, written together as Golly writes them: `B3/S23`, or `B3/S23:T30,20`.
///
/// ```
/// use quandary::life::{Rule, Topology, World};
///
/// let world: World = "B3/S23:T30,20".parse()?;
/// assert_eq!((world.rule, Some(world.topology)), (Rule::LIFE, Topology::torus(30, 20)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct World {
    /// The rule.
    pub rule: Rule,
    /// The grid.
    pub topology: Topology,
}

impl FromStr for World {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (rule, grid) = text.split_once(':').unwrap_or((text, "P0,0"));
        Ok(Self {
            rule: if rule.is_empty() && !text.is_empty() { Rule::LIFE } else { rule.parse()? },
            topology: grid.parse()?,
        })
    }
}

impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.topology {
            Topology::PLANE => write!(f, "{}", self.rule),
            grid => write!(f, "{}:{grid}", self.rule),
        }
    }
}
