//! The ways in which people spell a rule, and the one in which Golly does.

use super::{HEXAGONAL, Rule, VON_NEUMANN};
use crate::ParseError;
use std::fmt;
use std::str::FromStr;

const NEIGHBOURHOODS: [(&str, u8); 3] = [("h", HEXAGONAL), ("v", VON_NEUMANN), ("", u8::MAX)];

const NAMED: [(&str, &str); 22] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("ConwaysLife", "B3/S23"),
    ("HistoricalLife", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("DayNight", "B3678/S34678"),
    ("DayAndNight", "B3678/S34678"),
    ("LifeWithoutDeath", "B3/S012345678"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("2x2", "B36/S125"),
    ("Replicator", "B1357/S1357"),
    ("Diamoeba", "B35678/S5678"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Anneal", "B4678/S35678"),
    ("34Life", "B34/S34"),
    ("Coral", "B3/S45678"),
    ("DryLife", "B37/S23"),
    ("JustFriends", "B2-a/S12"),
    ("TLife", "B3/S2-i34q"),
];

/// Suffixes of rules such as LifeHistory, whose extra states only mark cells. Odd states are alive.
const MARKING_SUFFIXES: [&str; 2] = ["history", "super"];

impl Rule {
    /// Whether a rule's name, ignoring any `:` and grid after it, is of a rule with marking states.
    pub(in crate::life) fn has_marking_states(written: &str) -> bool {
        let name = written.split(':').next().unwrap_or("").trim().to_lowercase();
        name == "historicallife" || MARKING_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
    }

    /// Reads births and survivals, in lower case.
    fn from_counts(text: &str) -> Result<Self, String> {
        let (text, neighbourhood) = NEIGHBOURHOODS
            .iter()
            .find_map(|&(suffix, neighbourhood)| Some((text.strip_suffix(suffix)?, neighbourhood)))
            .unwrap_or((text, u8::MAX));
        let second_label = text.rfind(['b', 's']).filter(|&at| at > 0).map(|at| text.split_at(at));
        let (first, second) = text.split_once(['/', '_']).or(second_label).unwrap_or((text, ""));
        let births_first = first.starts_with('b') || second.starts_with('s');
        let (births, survivals) = if births_first { (first, second) } else { (second, first) };
        if !text.contains(['/', '_', 'b', 's']) {
            return Err(format!(
                "`{text:.80}` does not say which counts are births and which are survivals"
            ));
        }
        let mut rule = Self::all_dead(neighbourhood);
        rule.read_counts(false, births.strip_prefix('b').unwrap_or(births))?;
        rule.read_counts(true, survivals.strip_prefix('s').unwrap_or(survivals))?;
        Ok(rule)
    }
}

fn has_number_after(text: &str, prefix: &str) -> bool {
    text.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

fn is_counts(text: &str) -> bool {
    text.contains('/')
        || ["b", "s", ""].iter().any(|prefix| has_number_after(text, prefix))
        || ["bs", "b_s", "b", "s", ""].contains(&text)
}

/// The family of a rule that is not run here, by the look of its name in lower case.
fn foreign_family(text: &str) -> Option<&'static str> {
    let is_range = has_number_after(text, "r") && text.contains(['b', ',']);
    Some(if text.matches(',').count() >= 3 || is_range {
        "a Larger than Life rule"
    } else if text.contains('|') {
        "a pair of alternating rules"
    } else if text.matches('/').count() >= 2 || has_number_after(text, "g") {
        "a Generations rule"
    } else if text.ends_with("investigator") {
        "an Investigator rule"
    } else if has_number_after(text, "m") && text.contains([',', ';']) {
        "a Margolus rule"
    } else if is_counts(text) && ["l", "le", "lv", "li", "lo"].iter().any(|end| text.ends_with(end))
    {
        "a rule on a triangular grid"
    } else {
        return None;
    })
}

fn refusal(reason: String) -> ParseError {
    ParseError::new(reason)
        .with_help("expected a two-state rule such as B3/S23, B2-a/S12, B2/S34H or HighLife")
}

fn unknown_name(written: &str, bare: &str) -> ParseError {
    let distance = |name: &str| strsim::osa_distance(&name.to_lowercase(), &format!("{bare:.80}"));
    let names = NAMED.iter().map(|known| known.0).chain(["LifeHistory", "LifeSuper"]);
    let nearest = names.min_by_key(|name| distance(name));
    refusal(match nearest.filter(|name| distance(name) <= name.len().div_ceil(4)) {
        Some(name) => format!("unknown rule `{written:.80}`; did you mean `{name}`?"),
        None => format!(
            "`{written:.80}` is a rule table, or a name that is not known, which is not supported"
        ),
    })
}

impl FromStr for Rule {
    type Err = ParseError;

    /// Reads `B3/S23`, `b3s23`, `23/3`, `B2/S`, `B2-a/S12`, `B245/S3H`, `B13/S012V`, `MAP…`, `W30` or
    /// a name. `History` or `Super` may follow.
    fn from_str(written: &str) -> Result<Self, ParseError> {
        let (written, packed) = (written.trim(), written.replace(char::is_whitespace, ""));
        let lower = packed.to_ascii_lowercase();
        let text =
            MARKING_SUFFIXES.iter().find_map(|end| lower.strip_suffix(end)).unwrap_or(&lower);
        let bare = text.replace(|c: char| !c.is_alphanumeric(), "");
        if let Some((_, rule)) = NAMED.iter().find(|known| known.0.eq_ignore_ascii_case(&bare)) {
            return rule.parse();
        } else if let Some((rule, grid)) = written.split_once(':') {
            return Err(ParseError::new(format!(
                "expected a rule without a grid, such as `{rule:.80}`"
            ))
            .with_help(format!("leave out `:{grid:.80}`")));
        } else if text.starts_with("map") {
            let family = "a MAP rule has 86, 22 or 6 characters of base 64, and only two states";
            return Self::from_map(&packed[3..text.len()]).ok_or_else(|| refusal(family.into()));
        } else if has_number_after(text, "w") {
            let number = text[1..].parse().ok().filter(|number| number % 2 == 0);
            let family = "a Wolfram rule must have an even number, from W0 to W254";
            return number.map(Self::wolfram).ok_or_else(|| refusal(family.into()));
        }
        // A Generations rule with two states is an ordinary one.
        let two_states = ["/2", "/c2", "/g2"].iter().find_map(|end| text.strip_suffix(end));
        let text = two_states.filter(|rest| rest.contains('/')).unwrap_or(text);
        match foreign_family(text) {
            Some(family) => {
                Err(refusal(format!("`{written:.80}` is {family}, which is not supported")))
            }
            None if is_counts(text) => Self::from_counts(text).map_err(refusal),
            None => Err(unknown_name(written, &bare)),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = |f: &mut fmt::Formatter<'_>| {
            for (label, alive) in [("B", false), ("/S", true)] {
                f.write_str(label)?;
                self.write_counts(alive, f)?;
            }
            let mut suffixes = NEIGHBOURHOODS.iter().filter(|known| known.1 == self.neighbourhood);
            suffixes.try_for_each(|known| f.write_str(&known.0.to_uppercase()))
        };
        // Hensel's letters do not cover the von Neumann neighbourhood.
        if self.is_totalistic() || self.neighbourhood != VON_NEUMANN && self.is_isotropic() {
            return counts(f);
        }
        match self.wolfram_number() {
            Some(number) => write!(f, "W{number}"),
            None => write!(f, "MAP{}", self.to_map()),
        }
    }
}
